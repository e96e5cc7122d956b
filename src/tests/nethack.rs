//! The version packs, against counts from the real games.

use std::collections::BTreeMap;

use num_traits::ToPrimitive;
use serde::Deserialize;

use super::harness::{Game, assert_about, chance, counts, rules_with, trial};
use crate::{
    game::{Action, Aim, NewGame, headless::TrialCounts},
    rules::{Verb, situation::NamedAction},
};

#[derive(Deserialize)]
struct Measurements {
    trials: usize,
    /// The outcomes that were counted, for each action. One that a case leaves out never came up.
    ids: BTreeMap<String, Vec<String>>,
    games: Vec<RealGame>,
}

#[derive(Deserialize)]
struct RealGame {
    pack: String,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    args: Vec<String>,
    outcomes: BTreeMap<String, usize>,
    amounts: BTreeMap<String, BTreeMap<i64, u64>>,
    #[serde(default)]
    absent: Vec<String>,
}

/// The widest gap between two cumulative distributions, in units of what chance alone gives.
fn kolmogorov_smirnov(ours: &BTreeMap<i64, u64>, theirs: &BTreeMap<i64, u64>) -> f64 {
    let up_to = |counts: &BTreeMap<i64, u64>, value| {
        counts.range(..=value).map(|(_, n)| *n as f64).sum::<f64>()
    };
    let (n, m) = (up_to(ours, i64::MAX), up_to(theirs, i64::MAX));
    let gaps = ours
        .keys()
        .chain(theirs.keys())
        .map(|&at| (up_to(ours, at) / n - up_to(theirs, at) / m).abs());
    gaps.fold(0.0, f64::max) / (1.0 / n + 1.0 / m).sqrt()
}

fn agrees_with_the_real_game(pack: &str) {
    const TRIALS: usize = 6000;
    let data: Measurements =
        serde_json::from_str(include_str!("../../tests/data/nethack.json")).unwrap();
    let (rules, game) =
        (rules_with(&[pack]), data.games.iter().find(|game| game.pack == pack).unwrap());
    assert_eq!(game.cases.len(), 30);
    for Case { args, outcomes, amounts, absent } in &game.cases {
        println!("{args:?}");

        let settings: Vec<&str> = args[1..].iter().map(String::as_str).collect();
        let mut trial =
            trial(rules.clone(), NamedAction::parse(&rules, &args[0]).unwrap().trigger, &settings);
        let (odds, ours) = (trial.odds().unwrap(), counts(&mut trial, TRIALS));
        for id in data.ids.get(&args[0]).into_iter().flatten().chain(outcomes.keys()) {
            let chance = odds.chance(id).unwrap().to_f64().unwrap();
            assert_about(outcomes.get(id).copied().unwrap_or(0), data.trials, chance);
            assert_about(ours.outcomes.get(id).copied().unwrap_or(0) as usize, TRIALS, chance);
        }
        for (name, theirs) in amounts {
            assert!(kolmogorov_smirnov(&ours.amounts[name], theirs) < 2.8, "{name}");
            let is_complete = theirs.values().all(|&count| count >= 30);
            assert!(
                !is_complete || ours.amounts[name].keys().all(|value| theirs.contains_key(value)),
                "{name}"
            );
        }
        assert!(absent.iter().all(|name| !ours.amounts.contains_key(name)));
    }
}

#[test]
fn nethack_3_4_0() {
    agrees_with_the_real_game("nethack-3.4.0");
}

#[test]
fn nethack_3_6_7() {
    agrees_with_the_real_game("nethack-3.6.7");
}

#[test]
fn nethack_3_7() {
    agrees_with_the_real_game("nethack-3.7");
}

#[test]
fn the_versions_differ_where_the_real_games_do() {
    let versions =
        ["nethack-3.4.0", "nethack-3.6.7", "nethack-3.7"].map(|pack| rules_with(&[pack]));
    let (quaff, dip, gaze) = (Verb::Quaff, Verb::Dip, Verb::Apply);
    for (verb, settings, outcome, expected) in [
        (quaff, "fountain=magic;luck=-1", "dry_up", ["7/30"; 3]),
        (quaff, "carry=amulet of yendor;deepest=20", "demon_wish", ["0"; 3]),
        (dip, "item=ruby;looted=true", "gush", ["1/15"; 3]),
        (dip, "item=ruby;town=true;warned=true", "coins", ["0", "1/30", "1/30"]),
        (dip, "item=dagger", "rusted", ["1/2", "1", "1"]),
        (dip, "item=blessed dagger", "rusted", ["1/2", "3/4", "3/4"]),
        (dip, "item=blessed dagger", "dry_up", ["1/3", "5/24", "5/24"]),
        (dip, "item=rustproof dagger", "dry_up", ["1/3"; 3]),
        (dip, "item=pick-axe", "rusted", ["0", "1", "1"]),
        (dip, "item=greased helmet", "degreased", ["1/2"; 3]),
        (dip, "item=greased helmet", "dry_up", ["1/3", "1/6", "1/6"]),
        (dip, "item=potion of acid", "dry_up", ["0", "1/6", "0"]),
        (dip, "item=greased potion of acid", "dry_up", ["0", "0", "1/12"]),
        (dip, "item=lit brass lantern", "doused", ["1", "1", "0"]),
        (dip, "item=towel", "dry_up", ["1/3"; 3]),
        (gaze, "item=orb of fate;role=valkyrie;int=4", "search", ["1/5", "1/5", "1/2"]),
    ] {
        let settings: Vec<_> = settings.split(';').collect();
        assert_eq!(
            versions.each_ref().map(|rules| chance(rules, verb, &settings, outcome)),
            expected,
            "{settings:?}"
        );
    }
    let most = |verb, settings: &[&str], amount: &str| {
        let most = |counts: TrialCounts| {
            counts.amounts.get(amount).and_then(|it| it.keys().max().copied())
        };
        versions
            .each_ref()
            .map(|rules| most(counts(&mut trial(rules.clone(), verb, settings), 2000)))
    };
    assert_eq!(
        most(gaze, &["item=cursed crystal ball", "has=half_physical_damage"], "hp_lost"),
        [30, 15, 15].map(Some)
    );
    assert_eq!(
        most(gaze, &["item=crystal ball", "charges=-1"], "charges"),
        [Some(-1), Some(-1), None]
    );
}

#[test]
fn seeking_stairs_maps_them_only_in_3_7() {
    for (pack, mapped) in [("nethack-3.6.7", false), ("nethack-3.7", true)] {
        let mut game = Game::start(rules_with(&[pack]), NewGame::hall(1), &["carry=crystal ball"]);
        let ball = game.inventory().pop().unwrap().0;
        game.force(Action::on(Verb::Apply, ball).aimed(Aim::Symbol('<')), "search");
        assert_eq!((game.showed("search"), game.showed("level_hint")), (mapped, !mapped));
    }
}
