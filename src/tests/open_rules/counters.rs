//! Counters on features, items, monsters, floors and the game.

use bevy::ecs::system::Command;

use super::{room, rules_of};
use crate::{
    game::{Action, Aim, Direction, NewGame, PlayerAction, Save},
    rules::{Verb, odds::Until},
    tests::harness::{Game, Mod, assert_about, chance, counts, fraction, lab_pack, trial},
};

const TAPPING: &str = r#"
    verbs: [(id: "tap", name: "tap", key: 'P', takes: [Feature])],
    counters: [
        (id: "rings", of: Feature, range: (0, 9)), (id: "nicks", of: Item, range: (0, 9)), (id: "bumps", of: Monster, range: (0, 9)),
        (id: "echoes", of: Floor, range: (0, 99)), (id: "taps", of: Game, start: 10, range: (0, 99)),
    ],
    rules: [(id: "tapped", then: [Add("floor.echoes", 1), Add("game.taps", 1), Say("{floor.echoes} of {game.taps}.")])],
    features: [Patch(id: "urn", on: {Tap: [Add("feature.rings", 1), Say("Urn {feature.rings}."), Run("tapped")]})],
    items: [Patch(id: "mirror", on: {Tap: [Add("item.nicks", 1), Say("Mirror {item.nicks}."), Run("tapped")]})],
    monsters: [Patch(id: "shopkeeper", on: {Tap: [Add("foe.bumps", 1), Say("Keeper {foe.bumps}."), Run("tapped")]})]"#;

#[test]
fn each_thing_keeps_its_own_count_through_a_save() {
    let legend = [('u', r#"feature: "urn""#), ('K', r#"monster: "shopkeeper""#)];
    let rules = lab_pack(&["#####", "##K##", "#u@u#", "##>##", "#####"], &legend, TAPPING).rules();
    let mut game = Game::start(rules.clone(), NewGame::descent(1), &["carry=mirror"]);
    let tap = |way| PlayerAction::from(Action::new(Verb::new("tap")).aimed(Aim::Direction(way)));
    let tap_mirror = PlayerAction::from(Action::on(Verb::new("tap"), game.item("mirror")));
    game.act(tap(Direction::West)).act(tap(Direction::West)).assert_said("Urn 2. 2 of 12.");
    game.act(tap(Direction::North)).act(tap_mirror.clone()).assert_said("Mirror 1. 4 of 14.");

    let written = Save::of(game.app.world()).unwrap().written();
    let mut reopened = Game::start(rules, NewGame::descent(2), &[]);
    Save::read(written.as_bytes()).unwrap().apply(reopened.app.world_mut());
    reopened
        .act(tap(Direction::East))
        .assert_said("Urn 1.")
        .act(tap(Direction::West))
        .assert_said("Urn 3.");
    reopened
        .act(tap(Direction::North))
        .assert_said("Keeper 2.")
        .act(tap_mirror.clone())
        .assert_said("Mirror 2.");
    reopened
        .step(Direction::South)
        .act(PlayerAction::TakeStairs)
        .act(tap_mirror)
        .assert_said("1 of 19.");
}

#[test]
fn odds_follow_a_counter_from_the_situation_and_from_try_to_try() {
    let rules = rules_of(
        r#"counters: [(id: "sips", of: Feature, range: (0, 9))],
        features: [Patch(id: "fountain", on: {Quaff: [Add("feature.sips", 1), Roll([
            (id: "fine", label: "Fine", weight: "3 - feature.sips"),
            (id: "spent", label: "Spent", then: [Vanish]),
        ])]})]"#,
    );
    assert_eq!(chance(&rules, Verb::Quaff, &["sips=1"], "spent"), "1/2");
    let odds = trial(rules, Verb::Quaff, &[]).odds_until(Until::Dry).unwrap();
    assert_eq!(odds.repetition.unwrap().tries, Some(fraction("2")));
}

#[test]
fn a_look_follows_its_features_counter() {
    let rules = rules_of(
        r#"counters: [(id: "sips", of: Feature, range: (0, 9))],
        features: [Patch(id: "fountain", looks: [(when: "feature.sips", sprite: "urn")], on: {Quaff: [Add("feature.sips", 1)]})]"#,
    );
    let mut game = room(&rules, &[]);
    let sprite = |game: &Game| {
        game.known().square((11, 9).into()).unwrap().feature.unwrap().appearance(&rules).0
    };
    assert_eq!(sprite(&game), "fountain".into());
    assert_eq!(sprite(game.act(Action::new(Verb::Quaff).into())), "urn".into());
}

#[test]
fn a_counter_is_named_only_by_its_own_kind_of_holder() {
    let pack = r#"(counters: [(id: "sips", of: Feature, range: (0, 9))], rules: [Patch(id: "slake", then: [Add("hero.sips", 1)])])"#;
    let report = Mod::new(pack).report();
    assert!(report.contains("feature.sips") && report.contains("pack.ron:1:"), "{report}");
}

#[test]
fn an_add_keeps_what_other_steps_did_in_the_middle_of_its_rule() {
    for var in ["hero.n", "game.m", "item.charges", "item.nicks"] {
        for meanwhile in
            [r#"Grant("marked"), Show("tepid")"#, r#"EachCarried("bump")"#, "Damage(1)"]
        {
            let is_the_items = var.starts_with("item.");
            // A `Gain` has no item.
            if is_the_items && meanwhile.starts_with("Grant") {
                continue;
            }
            let bump = format!(r#"Add("{var}", 2), Add("hp", 1)"#);
            let rules = rules_of(&format!(
                r#"counters: [(id: "n", range: (0, 9)), (id: "m", of: Game, range: (0, 9)), (id: "nicks", of: Item, range: (0, 9))],
                rules: [(id: "bump", then: [{bump}])], intrinsics: [(id: "marked", name: "Marked", on: {{Gain: [{bump}]}})],
                items: [Patch(id: "mace", on: {{Apply: [{meanwhile}, Add("{var}", "d2"), First([(id: "done", label: "")])]}}, reactions: [
                    (to: IncomingDamage, then: [{bump}]),
                    (to: Outcome("done"), then: [If(when: "{var} == 4", then: [Die])]),
                ])]"#
            ));
            let mut trial = trial(rules.clone(), Verb::Apply, &["item=mace"]);
            assert_eq!(
                trial.odds().unwrap().chance("death"),
                Some(fraction("1/2")),
                "{var}, {meanwhile}"
            );
            assert_about(counts(&mut trial, 200).outcomes["death"] as usize, 200, 0.5);
        }
    }
}

#[test]
fn using_one_up_spares_another_that_has_just_joined_its_stack() {
    let rules = rules_of(
        r#"items: [Patch(id: "apple", on: {Apply: [Give("apple"), Give("apple"), Add("item.count", -1)]})]"#,
    );
    assert_eq!(
        room(&rules, &["carry=apple"]).apply(Verb::Apply, "apple").inventory_names(),
        ["2 apples"]
    );
}
