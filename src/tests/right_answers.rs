//! A figure is right, or it is not given.

use std::sync::Arc;

use super::{
    harness::{Game, Mod, assert_about, base, chance, fraction, rules_with, trial},
    odds::assert_dice_agree_with_odds,
};
use crate::{
    game::{GameEvent, NewGame, PlayerAction, events::FountainRecord, headless::TrialCounts},
    rules::{Rules, Verb, odds::Until},
};

fn quaffing(steps: &str) -> Mod {
    Mod::new(&format!(r#"(rules: [Patch(id: "quaff_fountain", then: [{steps}])])"#))
}

#[track_caller]
fn assert_until_dry(rules: Arc<Rules>, verb: Verb, settings: &[&str], expected: &[(&str, &str)]) {
    const TRIALS: usize = 2000;
    let (mut trial, mut counts) = (trial(rules, verb, settings), TrialCounts::default());
    let odds = trial.odds_until(Until::Dry).unwrap();
    (0..TRIALS).for_each(|_| trial.run_until(Until::Dry, &mut counts).unwrap());
    for (id, chance) in expected {
        assert_eq!(odds.chance(id), Some(fraction(chance)), "{id}");
        let chance = num_traits::ToPrimitive::to_f64(&fraction(chance)).unwrap();
        assert_about(counts.outcomes.get(*id).copied().unwrap_or(0) as usize, TRIALS, chance);
    }
}

#[test]
fn repeating_follows_the_item_as_it_rusts_dilutes_and_is_used_up() {
    let sword = ["item=long sword", "xl=5"];
    assert_until_dry(
        rules_with(&["nethack-3.6.7"]),
        Verb::Dip,
        &sword,
        &[("excalibur", "60761/124416")],
    );
    assert_until_dry(
        base(),
        Verb::Dip,
        &["item=potion of healing"],
        &[("diluted", "1"), ("watered", "2/3")],
    );
    // The first dip washes off the grease, if the fountain lasts to see the second.
    assert_until_dry(
        base(),
        Verb::Dip,
        &["item=greased potion of acid"],
        &[("acid_blast", "2/3"), ("dry_up", "1/3")],
    );
    // A try that can only be refused is the last.
    let refusals = r#"Roll([(id: "a", label: "A", then: [Refuse("No.")]), (id: "b", label: "B", then: [Refuse("No.")])])"#;
    assert_until_dry(quaffing(refusals).rules(), Verb::Quaff, &[], &[("a", "1/2"), ("b", "1/2")]);
    // Each of two charges fails half the time, and a fifth of failures explode.
    let ball = ["item=crystal ball", "charges=2"];
    assert_until_dry(base(), Verb::Apply, &ball, &[("explode", "19/100"), ("no_charge", "81/100")]);
    assert_until_dry(
        base(),
        Verb::Eat,
        &["item=2 yeti corpses"],
        &[("gain:cold_resistance:permanent", "5/9")],
    );
}

#[test]
fn death_has_its_exact_chance_and_nothing_is_counted_after_it() {
    let cases: [(Verb, &[&str], &[(&str, &str)]); 7] = [
        (
            Verb::Apply,
            &["item=cursed crystal ball", "hp=5"],
            &[("death", "13/75"), ("gain:trance:temporary", "62/75")],
        ),
        // One face of a d10, in one row of thirty.
        (Verb::Quaff, &["hp=10"], &[("death", "1/300"), ("dry_up", "299/900")]),
        // System shock at 9/20, for d30.
        (Verb::Eat, &["item=chameleon corpse", "hp=10"], &[("death", "63/200")]),
        (Verb::Eat, &["item=cockatrice corpse"], &[("death", "1")]),
        (Verb::Zap, &["item=wand of death"], &[("death", "1")]),
        (Verb::Zap, &["item=wand of magic missile", "hp=11"], &[("death", "1/12")]),
        (Verb::Apply, &["item=cursed crystal ball", "hp=5", "form=jackal"], &[("death", "0")]),
    ];
    for (verb, settings, expected) in cases {
        for (id, exact) in expected {
            assert_eq!(chance(&base(), verb, settings, id), *exact, "{id} with {settings:?}");
        }
        assert_dice_agree_with_odds(trial(base(), verb, settings), 3000);
    }
    // Each point of Strength below 3 costs dice of its own.
    assert_dice_agree_with_odds(
        trial(rules_with(&["nethack-3.7"]), Verb::Quaff, &["hp=25", "str=3"]),
        9000,
    );
}

#[test]
fn the_luck_of_a_game_counts_nothing_after_its_death() {
    let rules = quaffing(r#"Die, First([(id: "late", label: "Late")])"#).rules();
    let mut game = Game::start(rules, NewGame::descent(1), &["feature=fountain"]);
    game.act(PlayerAction::Quaff);
    let fortune = game.app.world().resource::<FountainRecord>();
    assert!(fortune.tries == 1 && fortune.draws.is_empty(), "{fortune:?}");
}

#[test]
fn a_row_is_marked_if_any_of_its_branches_can_kill() {
    let rows = r#"Roll([
        (id: "drain", label: "", then: [Add("hp", -5000)]),
        (id: "inverse", label: "", then: [Damage("30 - d30")]),
        (id: "outer", label: "", then: [Roll([(id: "inner", label: "", then: [Die]), (id: "spared", label: "")])]),
        (id: "drained_first", label: "", then: [Add("hp", "-d14"), Damage(1)]),
        (id: "healed_first", label: "", then: [Damage(14), Add("hp", 14), Damage(14)]),
    ])"#;
    let odds = trial(quaffing(rows).rules(), Verb::Quaff, &["hp=15"]).odds().unwrap();
    let deadly: Vec<_> =
        odds.rows.iter().filter(|row| row.deadly).map(|row| row.id.as_str()).collect();
    assert_eq!(deadly, ["inverse", "outer", "inner", "drained_first", "death"]);
    assert_eq!(odds.chance("death"), Some(fraction("3/14")));
}

#[test]
fn a_role_brings_its_alignment_unless_one_is_given() {
    let sword = |more: &[&str]| {
        chance(&base(), Verb::Dip, &[&["item=long sword", "xl=5"], more].concat(), "excalibur")
    };
    assert_eq!(
        [sword(&["role=rogue"]), sword(&["align=lawful", "role=rogue"]), sword(&["role=knight"])],
        ["0", "1/6", "1/6"]
    );
}

fn generating(steps: &str) -> Mod {
    Mod::new(&format!(r#"(features: [Patch(id: "fountain", on: {{Generate: [{steps}]}})])"#))
}

#[test]
fn an_untried_fountain_is_weighed_as_it_is_generated() {
    // 120 of the million falls of three hundred-sided dice come to 10 or less.
    let rules = generating(
        r#"Set("fountain.magic", "3d100 > 10"), Set("fountain.looted", "chance(1, 4)")"#,
    )
    .rules();
    let game = Game::start(rules.clone(), NewGame::empty_room(1), &["fountain=unknown"]);
    assert_eq!(game.known().magic_chance(), Some(&fraction("24997/25000")));
    assert_eq!(chance(&rules, Verb::Dip, &["item=ruby", "fountain=unknown"], "coins"), "1/40");
    assert_eq!(
        chance(&rules, Verb::Dip, &["item=ruby", "looted=false", "fountain=unknown"], "coins"),
        "1/30"
    );
}

#[test]
fn dice_that_led_to_a_refusal_are_spent() {
    let pack = Mod::new(
        r#"(rules: [Patch(id: "quaff_plain", rows: [(id: "cold", label: "Cold", weight: 30, then: [Refuse("Too cold.")])])])"#,
    );
    assert_eq!(chance(&pack.rules(), Verb::Quaff, &[], "cold"), "1/2");
    assert_dice_agree_with_odds(trial(pack.rules(), Verb::Quaff, &[]), 3000);

    for seed in 0..10 {
        let mut game = Game::start(pack.rules(), NewGame::empty_room(seed), &[]);
        assert!(
            (0..30).any(
                |_| game.act(PlayerAction::Quaff).count(|it| *it == GameEvent::TimePassed) == 1
            )
        );
    }
}

#[test]
fn a_fountain_whose_magic_cannot_be_weighed_keeps_the_odds_that_do_not_depend_on_it() {
    let rules = generating(r#"Set("fountain.magic", "d300 + d300 > 20")"#).rules();
    let game = Game::start(rules.clone(), NewGame::empty_room(1), &["fountain=unknown"]);
    let odds = game.known().odds(&rules, Verb::Quaff, None).unwrap().unwrap();
    assert_eq!((game.known().magic_chance(), odds.chance("magic_boon")), (None, None));
    assert_eq!(odds.chance("refresh"), Some(fraction("3/10")));
}
