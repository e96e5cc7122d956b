//! The odds of an attack, and of a verb that is aimed from afar.

use bevy::math::IVec2;

use super::{room, rules_of};
use crate::{
    game::headless::Trial,
    rules::{
        Verb,
        defs::{FoeField, Hook},
        odds::Until,
        situation::{Gamble, NamedAction},
    },
    tests::harness::{Game, HERO, assert_about, base, chance, counts, fraction, trial},
};

#[test]
fn an_attack_has_odds_and_dice_with_the_weapon_named_or_wielded() {
    let rules = rules_of(r#"items: [Patch(id: "mace", accuracy: 5)]"#);
    // A jackal's armour class of 7, and 3 for a hero of level 1, are what the d20 must come under.
    for (weapon, hits, share) in
        [("carry=mace", "9/20", 0.45), ("item=mace", "7/10", 0.7), ("wear=+1 mace", "3/4", 0.75)]
    {
        let settings = ["monster=jackal", weapon];
        assert_eq!(chance(&rules, Hook::Attack, &settings, "attack_hits"), hits);
        let counts = counts(&mut trial(rules.clone(), Hook::Attack, &settings), 1000);
        assert_about(counts.outcomes["attack_hits"] as usize, 1000, share);
    }
}

#[test]
fn what_is_named_stands_on_the_square_aimed_at() {
    let row = |id, when| format!(r#"(id: "{id}", label: "", when: "$distance == 3 and {when}"),"#);
    let rows = [
        ("foe", "foe.is(jackal)"),
        ("urn", "feature.is(urn)"),
        ("pool", "terrain.is(pool)"),
        ("floor", "true"),
    ];
    let rules = rules_of(&format!(
        r#"verbs: [(id: "mark", name: "mark", key: 'Z', takes: [Square], reach: 4, rule: "mark")],
        rules: [(id: "mark", then: [First([{}])])]"#,
        String::from_iter(rows.map(|(id, when)| row(id, when)))
    ));
    for (named, outcome) in [
        ("monster=jackal", "foe"),
        ("feature=urn", "urn"),
        ("terrain=pool", "pool"),
        ("gold=0", "floor"),
    ] {
        assert_eq!(
            chance(&rules, Verb::new("mark"), &[named, "aim=-3,1"], outcome),
            "1",
            "{named}"
        );
    }
    let throw = |aim| {
        chance(&base(), Verb::new("throw"), &["item=mace", "monster=jackal", aim], "throw_hits")
    };
    assert_eq!([throw("aim=0,1"), throw("aim=-4,4")], ["2/5", "1/4"]);
}

#[test]
fn what_could_not_be_aimed_swung_or_set_off_is_refused() {
    let try_out = |action, settings: &[&str]| {
        let (rules, settings) = (base(), Vec::from_iter(settings.iter().map(ToString::to_string)));
        let action = NamedAction::parse(&rules, action)?;
        Trial::new(rules.clone(), action.trigger, action.situation(&rules, &settings)?, 0)?.check()
    };
    for (action, settings, cause) in [
        ("quaff", &["aim=1,0"][..], "`aim` would have no effect"),
        ("throw", &["item=mace", "aim=2,1"], "`aim` would have no effect"),
        ("throw", &["item=mace", "aim=0,9"], "`aim` would have no effect"),
        ("throw", &["item=mace", "monster=jackal", "aim=5,0"], "in the way"),
        ("throw", &["item=mace", "aim=far"], "such as 3,-1"),
        ("struck", &["monster=jackal"], "nothing here has steps for `Struck`"),
        ("attack", &["item=mace"], "monster=jackal"),
        ("attack", &["item=apple", "monster=jackal"], "`item` would have no effect"),
    ] {
        let error = try_out(action, settings).unwrap_err().to_string();
        assert!(error.contains(cause), "{action} {settings:?}: {error}");
    }
    try_out("throw", &["item=mace", "monster=jackal", "aim=0,8"]).unwrap();
}

#[test]
fn the_weapon_named_is_in_hand_and_can_be_swung_until_it_breaks() {
    let rules = rules_of(
        r#"items: [Patch(id: "mace", bends: [(row: "attack_hits", when: "self.equipped", does: Also([
            If(when: "chance(1, 3)", then: [Set("item.count", 0)])]))])]"#,
    );
    let mut trial = trial(rules, Hook::Attack, &["monster=jackal", "item=mace", "wear=dagger"]);
    assert_eq!(
        trial.odds_until(Until::Dry).unwrap().repetition.unwrap().tries,
        Some(fraction("20/3"))
    );
}

#[test]
fn the_odds_know_whether_a_foe_lives_to_strike_back() {
    let rules = rules_of(
        r#"monsters: [Patch(id: "jackal", on: {Struck: [Damage("d3 + (foe.hp == 1)")]})]"#,
    );
    // A fist hits 9 times in 20, for d2.
    for (foe, death, share) in
        [("foe.hp=50", "3/10", 0.3), ("foe.hp=2", "9/40", 0.225), ("foe.hp=1", "0", 0.0)]
    {
        let settings = ["monster=jackal", foe, "hp=2"];
        assert_eq!(chance(&rules, Hook::Attack, &settings, "death"), death);
        let counts = counts(&mut trial(rules.clone(), Hook::Attack, &settings), 2000);
        assert_about(counts.outcomes.get("death").map_or(0, |it| *it as usize), 2000, share);
    }
}

#[test]
fn a_monster_that_is_out_of_reach_does_not_lend_the_panel_its_state() {
    let rules = rules_of(r#"monsters: [Patch(id: "jackal", on: {Sit: [Say("Oof.")]})]"#);
    let mut game = room(&rules, &["monster=jackal", "foe.hp=77"]);
    let sit = Gamble { monster: Some("jackal".into()), ..Gamble::new(Verb::Sit) };
    let is_read = |game: &Game| {
        game.known().query(&rules, sit).unwrap().facts.foe.unwrap().fields[FoeField::Hp as usize]
            == 77
    };
    assert!(is_read(&game));
    assert!(!is_read(game.place_hero(HERO - IVec2::X * 5).wait(1)));
}
