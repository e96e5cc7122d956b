//! Charms, by their exact odds.

use std::collections::BTreeSet;

use crate::{
    game::{Action, Aim, Direction},
    rules::{
        Id, Item, Stat, Verb,
        eval::{FeatureFacts, FoeFacts},
        odds::approximate,
    },
    tests::harness::{Game, assert_about, base, chance, counts, trial},
};

fn charms() -> Vec<String> {
    let rules = base();
    let charms = rules.items.values().filter(|def| rules.slot_tag_of(def).is_some());
    charms.map(|def| def.name.clone()).collect()
}

#[test]
fn there_are_over_thirty_and_each_role_begins_with_its_own() {
    let rules = base();
    let own = rules.roles.names().map(|role| {
        let mut held = Game::descent(1, &[&format!("role={role}")]).inventory();
        held.retain(|(_, it)| rules.slot_tag_of(&rules.items[it.kind]).is_some());
        assert_eq!(held.len(), 1, "{role}");
        held[0].1.kind
    });
    assert!(charms().len() > 30 && BTreeSet::from_iter(own).len() == 12);
}

#[test]
fn charms_strike_out_weigh_replace_and_combine() {
    for (carried, outcome, expected) in [
        ("pouch of salt", "snakes", "0"),
        ("pouch of salt", "tepid", "9/28"),
        ("silver cup", "gem", "2/17"),
        ("bone flute", "snakes_by_bone_flute", "3/31"),
        ("bone flute, raven feather", "snakes_by_bone_flute", "3/17"),
        ("jar of leeches, drinking horn", "foul_by_leech_jar", "9/38"),
        ("willow twig", "dry_up", "0"),
    ] {
        let carry = format!("carry={carried}");
        assert_eq!(chance(&base(), Verb::Quaff, &[&carry], outcome), expected, "{carried}");
    }
}

#[test]
fn charms_that_change_the_same_row_all_work() {
    let mut game = Game::room(1, &["carry=drinking horn, rosary, turtle shell"]);
    let log = game.quaff("tepid_by_turtle_shell").log();
    assert!(["blood boils", "tell a bead", "hardens"].iter().all(|it| log.contains(it)), "{log}");
}

#[test]
fn leeches_heal_fully_after_a_sip_that_has_healed_already() {
    let mut game = Game::room(1, &["descent=1", "carry=jar of leeches", "hp=60"]);
    assert_eq!(game.quaff("foul_by_leech_jar").hp(), 63);
}

#[test]
fn the_luck_of_charms_adds_up_and_that_of_stones_does_not() {
    let luck = |carry| Game::room(1, &[carry]).known().stat(Stat::Luck);
    assert_eq!(luck("carry=luckstone, luckstone"), 3);
    assert_eq!(luck("carry=luckstone, pressed clover, black pearl"), 4);
}

#[test]
fn foresight_lasts_two_sips_outside_a_descent_too() {
    let mut game = Game::room(1, &["carry=scrying lens, crystal ball", "int=25"]);
    let ball = game.item("crystal ball");
    game.act(Action::on(Verb::Apply, ball).aimed(Aim::Symbol('>')).into());
    assert!(game.quaff("tepid").has("foresight") && !game.quaff("tepid").has("foresight"));
}

#[test]
fn the_odds_of_every_charm_agree_with_the_dice() {
    const TRIALS: usize = 600;
    for some in charms().chunks(3) {
        let carry = format!("carry={}", some.join(", "));
        for (verb, item) in [(Verb::Quaff, "xl=5"), (Verb::Dip, "item=mace")] {
            let mut trial = trial(base(), verb, &[&carry, item]);
            let (odds, counts) = (trial.odds().unwrap(), counts(&mut trial, TRIALS));
            for row in odds.possible().filter(|row| row.is_listed) {
                let Some(chance) = &row.chance else { continue };
                let came = counts.outcomes.get(row.id.as_str()).copied().unwrap_or(0);
                assert_about(came as usize, TRIALS, approximate(chance));
            }
        }
    }
}

#[test]
fn a_comb_lets_the_hero_swim_in_the_gush_that_it_calls() {
    let mut game = Game::room(1, &["carry=mermaid's comb"]);
    let pool = game.force(Action::new(Verb::Quaff), "gush_by_mermaid_comb").pools()[0];
    let shore = pool + Direction::North.offset();
    assert_eq!(game.place_hero(shore).step(Direction::South).square(), pool);
}

#[test]
fn every_item_monster_and_usable_feature_says_what_it_does() {
    let (rules, game) = (base(), Game::descent(1, &[]));
    let describer = game.known().describer(&rules);
    let items = rules.items.values().filter(|def| describer.item(Item::plain(def)).is_empty());
    let features = rules
        .features
        .values()
        .filter(|def| def.is_usable() && describer.feature(FeatureFacts::blank(def.id)).is_empty());
    let silent = items.map(|def| def.id.as_str()).chain(features.map(|def| def.id.as_str()));
    assert_eq!(Vec::from_iter(silent), [""; 0]);
    let eye = FoeFacts::fresh(&rules.monsters[Id::new("floating_eye")], 9);
    assert!(describer.monster(eye).join(" ").contains("elepathy"));
    let breath = |id| describer.monster(FoeFacts::fresh(&rules.monsters[Id::new(id)], 9)).join(" ");
    assert!(breath("hell_hound").contains("costs 18 HP"), "{}", breath("hell_hound"));
    assert!(breath("winter_wolf").contains("cannot hurt you"), "a Valkyrie resists cold");
}

#[test]
fn water_is_told_as_a_gain_and_two_gains_add_up() {
    let about = |carry| {
        let (rules, game) = (base(), Game::descent(1, &[carry]));
        game.known().about_item(&rules, rules.parse_item("jackal corpse").unwrap(), false).join(" ")
    };
    let (plain, with_a_spoon) = (about("carry=apple"), about("carry=wooden spoon"));
    assert!(plain.contains("gives 2 Water"), "{plain}");
    assert!(with_a_spoon.contains("gives 4 Water"), "{with_a_spoon}");
    assert!(with_a_spoon.contains("gives 1 Pearl."), "{with_a_spoon}");
}

#[test]
fn gear_is_compared_with_what_is_in_use() {
    let (rules, game) = (base(), Game::descent(1, &[]));
    let about =
        |name| game.known().about_item(&rules, rules.parse_item(name).unwrap(), false).join(" ");
    assert!(about("+3 long sword").contains("▲ 3"), "{}", about("+3 long sword"));
    assert!(about("shield of reflection").contains("+ Reflection"));
}
