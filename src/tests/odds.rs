//! Exact odds against the spoiler's tables, and the dice against the odds.

use std::collections::BTreeMap;

use num_traits::ToPrimitive;

use super::harness::{Game, assert_about, base, counts, fraction, trial};
use crate::{
    game::headless::{Trial, TrialCounts},
    rules::{
        Verb,
        defs::{Hook, Trigger},
        odds::Until,
    },
};

const QUAFF_ROWS: &str = "self_knowledge foul contaminated snakes demon nymph curse_items see_invisible detect_monsters gem bad_breath gush";
const DIP_ROWS: &str = "curse demon nymph snakes gem gush bath coins tingling chill";

#[track_caller]
fn assert_odds(verb: impl Into<Trigger>, settings: &[&str], expected: &[(&str, &str)]) {
    let odds = trial(base(), verb, settings).odds().unwrap();
    for (ids, chance) in expected {
        for id in ids.split(' ') {
            assert_eq!(odds.chance(id).unwrap(), fraction(chance), "{id} with {settings:?}");
        }
    }
}

#[test]
fn a_plain_fountain_follows_the_thirty_row_table() {
    let table =
        [("refresh tepid", "9/30"), (QUAFF_ROWS, "1/30"), ("magic_boon", "0"), ("dry_up", "1/3")];
    assert_odds(Verb::Quaff, &[], &table);
    assert_odds(Verb::Quaff, &["fountain=magic", "luck=-1"], &table);
}

#[test]
fn a_magic_fountain_has_two_rows_unless_luck_is_negative() {
    let table = [("refresh", "3/10"), ("magic_boon", "7/10"), (QUAFF_ROWS, "0"), ("dry_up", "1/3")];
    assert_odds(Verb::Quaff, &["fountain=magic"], &table);
    assert_odds(Verb::Quaff, &["fountain=magic", "luck=-3", "carry=luckstone"], &table);
    assert_odds(
        Verb::Quaff,
        &["fountain=magic", "luck=2", "carry=cursed luckstone"],
        &[("magic_boon", "0")],
    );
}

#[test]
fn one_fountain_in_seven_is_magic() {
    assert_odds(Hook::Generate, &["feature=fountain"], &[("magic", "1/7"), ("plain", "6/7")]);
    assert_odds(
        Verb::Quaff,
        &["fountain=unknown"],
        &[("magic_boon", "1/10"), (QUAFF_ROWS, "1/35")],
    );
}

#[test]
fn a_situation_may_go_beyond_what_play_reaches() {
    assert_odds(Verb::Quaff, &["fountain=magic", "luck=13", "int=25"], &[("magic_boon", "7/10")]);
}

#[test]
fn the_dip_table_follows_the_curse_and_the_coins() {
    assert_odds(
        Verb::Dip,
        &["item=ruby"],
        &[(DIP_ROWS, "1/30"), ("loss", "4/30"), ("uncurse", "0"), ("nothing", "16/30")],
    );
    assert_odds(Verb::Dip, &["item=cursed ruby"], &[("loss", "0"), ("uncurse", "4/30")]);
    assert_odds(
        Verb::Dip,
        &["item=ruby", "looted=true"],
        &[("coins", "0"), ("gem", "1/30"), ("nothing", "17/30")],
    );
}

#[test]
fn the_table_sees_the_item_as_wetting_left_it() {
    assert_odds(
        Verb::Dip,
        &["item=cursed diluted potion of healing"],
        &[("uncurse", "0"), ("loss", "4/30")],
    );
    assert_odds(Verb::Dip, &["item=potion of acid"], &[(DIP_ROWS, "0"), ("nothing dry_up", "0")]);
    assert_odds(
        Verb::Dip,
        &["item=greased potion of acid"],
        &[(DIP_ROWS, "1/30"), ("dry_up", "1/3")],
    );
}

#[test]
fn a_demon_is_grateful_twenty_less_depth_percent_of_the_time() {
    for (setting, chance) in [
        ("depth=1", "19/3000"),
        ("depth=19", "1/3000"),
        ("depth=20", "0"),
        ("depth=45", "0"),
        ("carry=Amulet of Yendor", "0"),
    ] {
        assert_odds(Verb::Quaff, &[setting], &[("demon_wish", chance), ("demon", "1/30")]);
    }
}

#[test]
fn the_long_sword_event_needs_one_sword_level_five_and_no_excalibur() {
    assert_odds(
        Verb::Dip,
        &["item=long sword", "xl=5"],
        &[("excalibur", "1/6"), (DIP_ROWS, "1/36"), ("dry_up", "5/18")],
    );
    assert_odds(
        Verb::Dip,
        &["item=long sword", "xl=5", "align=neutral"],
        &[("sword_cursed", "1/6"), ("excalibur", "0")],
    );
    for spoiler in
        ["xl=4", "item=2 long swords", "item=excalibur", "carry=excalibur", "item=dagger"]
    {
        assert_odds(
            Verb::Dip,
            &["item=long sword", "xl=5", spoiler],
            &[("excalibur sword_cursed", "0")],
        );
    }
}

#[test]
fn a_town_fountain_warns_once_and_then_dries_for_certain() {
    assert_odds(Verb::Quaff, &["town=true"], &[("town_warning", "1/3"), ("dry_up", "0")]);
    assert_odds(
        Verb::Quaff,
        &["town=true", "warned=true"],
        &[("town_warning", "0"), ("dry_up", "1")],
    );
    assert_odds(Verb::Quaff, &["warned=true"], &[("town_warning", "0"), ("dry_up", "1/3")]);
}

#[test]
fn repeating_until_dry_follows_the_fountain_through_its_states() {
    let until_dry = |verb, settings: &[&str], id| {
        trial(base(), verb, settings).odds_until(Until::Dry).unwrap().chance(id).unwrap()
    };
    assert_eq!(until_dry(Verb::Dip, &["item=long sword", "xl=5"], "excalibur"), fraction("3/8"));
    assert_eq!(until_dry(Verb::Quaff, &[], "demon_wish"), fraction("57/3038"));
    assert_eq!(until_dry(Verb::Quaff, &["fountain=magic"], "tepid"), fraction("21/64"));
    assert_eq!(until_dry(Verb::Quaff, &["town=true"], "town_warning"), fraction("1"));
    // Acid never reaches the drying roll, and is gone after one dip.
    assert_eq!(until_dry(Verb::Dip, &["item=potion of acid"], "dry_up"), fraction("0"));
}

#[test]
fn rows_that_could_kill_are_marked() {
    let deadly = |settings: &[&str]| -> Vec<_> {
        let odds = trial(base(), Verb::Quaff, settings).odds().unwrap();
        odds.rows.iter().filter(|row| row.deadly).map(|row| row.id.as_str()).collect()
    };
    assert_eq!(deadly(&["hp=10"]), ["contaminated", "death"]);
    assert_eq!(deadly(&["hp=46", "str=3"]), ["contaminated", "death"]);
    assert!(deadly(&["hp=11"]).is_empty());
    assert!(deadly(&["hp=5", "has=poison_resistance"]).is_empty());
}

pub(crate) fn assert_dice_agree_with_odds(mut trial: Trial, trials: usize) -> TrialCounts {
    let (odds, mut counts) = (trial.odds().unwrap(), TrialCounts::default());
    (0..trials).for_each(|_| trial.run(&mut counts).unwrap());
    let listed = odds.rows.iter().map(|row| row.id.as_str());
    for id in listed.chain(counts.outcomes.keys().map(String::as_str)) {
        assert_about(
            counts.outcomes.get(id).copied().unwrap_or(0) as usize,
            trials,
            odds.chance(id).unwrap().to_f64().unwrap(),
        );
    }
    counts
}

#[test]
fn the_dice_agree_with_the_odds() {
    let quaffs =
        assert_dice_agree_with_odds(trial(base(), Verb::Quaff, &["fountain=unknown"]), 8000);
    let range = |amount: &BTreeMap<i64, u64>| amount.keys().copied().collect::<Vec<_>>();
    assert_eq!(range(&quaffs.amounts["snakes"]), [2, 3, 4, 5, 6]);
    assert_eq!(range(&quaffs.amounts["str_lost"]), [3, 4, 5, 6]);
    assert_dice_agree_with_odds(
        trial(base(), Verb::Dip, &["item=long sword", "xl=5", "town=true"]),
        8000,
    );
}

#[test]
fn the_estimate_of_magic_follows_what_was_seen() {
    let estimate_after = |outcome, luck| {
        let survivor = (0..).find_map(|seed| {
            let mut game = Game::room(seed, &["fountain=unknown", luck]);
            assert_eq!(game.known().magic_chance(), Some(&fraction("1/7")));
            game.quaff(outcome).known().magic_chance().cloned()
        });
        survivor.unwrap()
    };
    // A draught is as likely from either kind, and with bad Luck the kinds behave alike.
    assert_eq!(estimate_after("refresh", "luck=0"), fraction("1/7"));
    assert_eq!(estimate_after("tepid", "luck=-1"), fraction("1/7"));
    assert_eq!(estimate_after("tepid", "luck=0"), fraction("0"));
    assert_eq!(estimate_after("magic_boon", "luck=0"), fraction("0"));
}

#[test]
fn no_trial_inherits_the_harm_of_the_one_before() {
    let counts = counts(&mut trial(base(), Verb::Quaff, &["hp=11", "str=18"]), 6000);
    assert!(counts.amounts["str_lost"].keys().eq(&[3, 4, 5, 6]));
    assert_eq!(counts.amounts["str_lost"].values().sum::<u64>(), counts.outcomes["contaminated"]);
    assert_about(counts.outcomes["dry_up"] as usize, 6000, 1.0 / 3.0);
}
