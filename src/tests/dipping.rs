//! Wetting, the dip table, and the long sword.

use std::collections::BTreeSet;

use super::harness::{Draft, FOUNTAIN, Game, assert_about, base, fraction, values};
use crate::{
    game::{
        Action, Aim, Control, Direction, GameEvent, Health, NewGame, PlayerAction, Position,
        world::{Attributes, Purse},
    },
    rules::{Attribute, Magic, Verb},
};

fn dipped(seed: u64, item: &str, settings: &[&str], outcome: &str) -> Game {
    let mut game = Game::room(seed, &[&[&*format!("item={item}")], settings].concat());
    game.dip(outcome);
    game
}

fn wisdom(item: &str, settings: &[&str], outcome: &str) -> BTreeSet<i64> {
    values(40, |seed| {
        dipped(seed, item, settings, outcome).hero::<Attributes>().training(Attribute::Wis)
    })
}

#[test]
fn water_does_to_each_kind_of_thing_what_it_should() {
    for (before, after) in [
        ("dagger", "rusty dagger"),
        ("very rusty chain mail", "thoroughly rusty chain mail"),
        ("thoroughly rusty helmet", "thoroughly rusty helmet"),
        ("rustproof dagger", "rustproof dagger"),
        ("greased dagger", "dagger"),
        ("greased scroll of remove curse", "scroll of remove curse"),
        ("greased potion of acid", "potion of acid"),
        ("2 blessed scrolls of remove curse", "2 blessed scrolls of blank paper"),
        ("spellbook of light", "spellbook of blank paper"),
        ("potion of healing", "diluted potion of healing"),
        ("blessed diluted potion of healing", "potion of water"),
        ("holy water", "blessed potion of water"),
        ("lit oil lamp", "oil lamp"),
        ("lit candle", "wax candle"),
        ("quarterstaff", "quarterstaff"),
        ("ruby", "ruby"),
    ] {
        assert_eq!(dipped(1, before, &[], "nothing").inventory_names(), [after]);
    }
}

#[test]
fn acid_explodes_for_d10_once_and_ends_the_dip() {
    let damage = values(120, |seed| {
        let mut game = dipped(seed, "potion of acid", &[], "acid_blast");
        assert!(game.inventory().is_empty() && game.fountain().is_some());
        assert_eq!(game.count(|event| matches!(event, GameEvent::Outcome(_))), 1);
        1000 - game.hero::<Health>().hp
    });
    assert_eq!(damage, (1..=10).collect());
    assert_eq!(
        dipped(1, "3 potions of acid", &[], "acid_blast").inventory_names(),
        ["2 potions of acid"]
    );
}

#[test]
fn steps_that_name_a_destroyed_item_do_nothing() {
    let draft = Draft::new();
    let rules = draft
        .edit("rules/wetting.ron", "Stop,", r#"Set("item.count", 5), Transform("excalibur"),"#)
        .rules();
    let mut game = Game::start(
        rules,
        NewGame::empty_room(1),
        &["item=potion of acid", "carry=long sword", "xl=5"],
    );
    assert_eq!(game.dip("curse").inventory_names(), ["long sword"]);
    game.control(Control::Refill(Magic::Plain)).dip("excalibur");
}

#[test]
fn the_table_curses_and_uncurses() {
    assert_eq!(dipped(1, "blessed ruby", &[], "curse").inventory_names(), ["cursed ruby"]);
    assert_eq!(dipped(1, "cursed ruby", &[], "uncurse").inventory_names(), ["ruby"]);
    assert_eq!(
        dipped(1, "blessed ruby", &[], "loss").assert_said("feeling of loss").inventory_names(),
        ["blessed ruby"]
    );
}

#[test]
fn tingling_and_chill_are_only_words() {
    for (outcome, words) in [
        ("tingling", "A strange tingling runs up your arm."),
        ("chill", "You feel a sudden chill."),
    ] {
        let mut game = dipped(1, "ruby", &[], outcome);
        assert_eq!(game.assert_said(words).inventory_names(), ["ruby"]);
        assert_eq!(game.hero::<Health>().hp, 1000);
    }
}

#[test]
fn a_dip_summons_floods_and_finds_as_a_quaff_does() {
    for (outcome, monster) in [("snakes", "water_moccasin"), ("nymph", "water_nymph")] {
        assert!(!dipped(1, "ruby", &[], outcome).monsters(monster).is_empty());
    }
    assert!(!dipped(1, "ruby", &["depth=20"], "demon").monsters("water_demon").is_empty());
    assert!(!dipped(1, "ruby", &[], "gush").pools().is_empty());
    assert_eq!(dipped(1, "mirror", &[], "gem").inventory().len(), 2);
}

#[test]
fn coins_are_twice_a_die_of_height_plus_one_and_five() {
    assert_eq!(
        values(60, |seed| dipped(seed, "ruby", &["height=3"], "coins").hero::<Purse>().0),
        [7, 9, 11, 13].into()
    );
    assert_eq!(
        values(5, |seed| dipped(seed, "ruby", &["height=0"], "coins").hero::<Purse>().0),
        [7].into()
    );
    assert_eq!(wisdom("ruby", &[], "coins"), [0, 1].into());
}

#[test]
fn coins_come_once_until_a_bath_recharges_them() {
    let looted = |settings: &[&str], outcome| -> Vec<bool> {
        values(20, |seed| dipped(seed, "ruby", settings, outcome).fountain().map(|it| it.looted))
            .into_iter()
            .flatten()
            .collect()
    };
    assert_eq!(looted(&[], "coins"), [true]);
    assert_eq!(looted(&[], "gem"), [false]);
    assert_eq!(looted(&["looted=true", "gold=0"], "bath"), [false]);
    assert_eq!(wisdom("ruby", &["gold=0"], "bath"), [-1, 0].into());
}

#[test]
fn a_bath_costs_gold_by_four_bands() {
    let lost = |gold: i64| {
        values(150, |seed| {
            gold - dipped(seed, "ruby", &[&format!("gold={gold}")], "bath").hero::<Purse>().0
        })
    };
    assert_eq!(lost(10), [0].into());
    assert_eq!(lost(11), [1].into());
    assert_eq!(lost(99), [9].into());
    assert!(lost(100).is_superset(&(0..=9).collect()) && lost(100).last() <= Some(&10));
    assert!((900..=1000).contains(lost(10_000).last().unwrap()));
    assert!((900..=1000).contains(lost(1_000_000).last().unwrap()));
}

#[test]
fn a_lawful_hero_draws_a_perfect_excalibur_and_the_fountain_goes() {
    let mut game = dipped(1, "cursed very rusty +2 long sword", &["xl=5"], "excalibur");
    assert_eq!(game.inventory_names(), ["blessed rustproof +2 Excalibur"]);
    assert_eq!((game.feature_at(FOUNTAIN), game.came_up("dry_up")), (None, false));
    assert!(game.known().magic_chance().is_none());
    assert_eq!(game.step(Direction::East).hero::<Position>().square, FOUNTAIN);
    assert_eq!(wisdom("long sword", &["xl=5"], "excalibur"), [0, 1].into());
}

#[test]
fn the_unworthy_get_a_cursed_sword_that_may_lose_a_plus() {
    let unworthy = ["xl=5", "align=chaotic"];
    let sword =
        |seed, item| dipped(seed, item, &unworthy, "sword_cursed").inventory_names().remove(0);
    let swords: Vec<_> =
        (0..200).map(|seed| sword(seed, "blessed rustproof +2 long sword")).collect();
    assert!(
        swords
            .iter()
            .all(|sword| ["cursed +2 long sword", "cursed +1 long sword"].contains(&&**sword))
    );
    assert_about(swords.iter().filter(|sword| sword.contains("+1")).count(), 200, 1.0 / 3.0);
    assert_eq!(
        values(30, |seed| sword(seed, "-6 long sword")),
        ["cursed -6 long sword".to_owned()].into()
    );
    assert_eq!(dipped(1, "long sword", &unworthy, "sword_cursed").feature_at(FOUNTAIN), None);
    assert_eq!(wisdom("long sword", &unworthy, "sword_cursed"), [-1, 0].into());
}

#[test]
fn excalibur_still_exists_once_dropped_or_stolen() {
    let chance_of_another = |game: &mut Game| {
        let sword = base().parse_item("long sword").ok();
        game.control(Control::Refill(Magic::Plain))
            .known()
            .odds(&base(), Verb::Dip, sword)
            .unwrap()
            .unwrap()
            .chance("excalibur")
            .unwrap()
    };
    assert_eq!(chance_of_another(&mut Game::room(1, &["xl=5"])), fraction("1/6"));

    let mut game = dipped(1, "long sword", &["xl=5"], "excalibur");
    let excalibur = game.inventory()[0].0;
    assert_eq!(chance_of_another(game.act(PlayerAction::Drop(excalibur))), fraction("0"));

    let mut game = dipped(1, "long sword", &["xl=5"], "excalibur");
    assert!(game.control(Control::Summon("water_nymph".into())).wait(10).inventory().is_empty());
    assert_eq!(chance_of_another(&mut game), fraction("0"));
}

#[test]
fn a_cursed_weapon_cannot_be_put_away() {
    let mut game = Game::room(1, &["wear=cursed dagger"]);
    let dagger = game.inventory()[0].0;
    assert_eq!(game.act(PlayerAction::Drop(dagger)).assert_said("curse").inventory().len(), 1);
    game.dip("uncurse").act(PlayerAction::Drop(dagger));
    assert!(game.inventory().is_empty());
    assert_eq!(game.act(PlayerAction::Do(Action::new(Verb::Take))).inventory()[0].0, dagger);
}

#[test]
fn applying_lights_lamps_and_greases_things() {
    let mut game = Game::room(1, &["carry=oil lamp, can of grease (1), dagger"]);
    let [lamp, can, dagger] = [0, 1, 2].map(|nth| game.inventory()[nth].0);
    game.act(PlayerAction::Do(Action::on(Verb::Apply, lamp)))
        .act(PlayerAction::Do(Action::on(Verb::Apply, can).aimed(Aim::Item(dagger))));
    game.act(PlayerAction::Do(Action::on(Verb::Apply, can).aimed(Aim::Item(lamp))))
        .assert_said("is empty");
    assert_eq!(game.inventory_names(), ["lit oil lamp", "can of grease (0)", "greased dagger"]);
}
