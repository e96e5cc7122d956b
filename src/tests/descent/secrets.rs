//! What each floor hides for a crystal ball to find.

use std::collections::BTreeSet;

use bevy::math::IVec2;

use super::on;
use crate::{
    game::{Action, Aim, Answer, Direction, PlayerAction},
    rules::{Id, Verb, defs::Footing},
    tests::harness::{FLOORS, Game, base},
};

#[test]
fn each_floor_has_a_secret_that_a_gaze_for_the_rumoured_class_shows() {
    let (rules, mut secrets) = (base(), BTreeSet::new());
    for floor in FLOORS.into_iter().filter(|&it| it != "wellspring") {
        for seed in 0..6 {
            let mut game = on(floor, seed, &["carry=crystal ball", "int=25", "has=reflection"]);
            let class =
                game.known().rumoured_class(&rules).unwrap_or_else(|| panic!("{floor} {seed}"));
            secrets.extend(game.known().secret.map(|it| it.as_str()));
            let ball = game.item("crystal ball");
            game.act(
                Action::on(Verb::Apply, ball)
                    .aimed(Aim::Symbol(rules.classes[class].symbol))
                    .into(),
            );
            assert!(
                game.came_up("search") && !game.log().contains("unclear"),
                "{floor} {seed}: {}",
                game.log()
            );
        }
    }
    assert_eq!(secrets, ["cache", "mimic", "oyster", "vault"].into());
}

#[test]
fn a_vault_holds_pearls_and_a_phial_and_an_oyster_lies_by_a_shore() {
    let (rules, mut met) = (base(), BTreeSet::new());
    for floor in ["middle_cistern", "delphi", "minetown", "medusa"] {
        for seed in 0..12 {
            let mut game = on(floor, seed, &[]);
            let secret = game.known().secret.unwrap().as_str();
            met.insert((floor, secret));
            if secret == "vault" {
                let found =
                    ["pearls", "phial_of_first_water"].map(|it| super::lying(&mut game, it));
                assert!(found.iter().all(|it| it.len() == 1), "{seed}");
            }
            for oyster in game.features("oyster") {
                let is_firm = |at| {
                    rules.terrains[Id::new(super::terrain(&game, at))].footing == Footing::Firm
                };
                assert!(Direction::around(oyster).any(is_firm), "{floor} {seed}");
            }
        }
    }
    assert!(met.contains(&("medusa", "oyster")));
    met.retain(|(_, secret)| *secret == "vault");
    assert_eq!(met, [("middle_cistern", "vault")].into(), "a drawn map has no rock to dig in");
}

#[test]
fn the_first_floor_has_a_fountain_at_hand_a_ball_and_a_cache() {
    for seed in 0..40 {
        let mut game = on("first", seed, &[]);
        let here = game.square();
        assert!(
            game.features("fountain").iter().any(|at| (*at - here).abs().max_element() <= 3),
            "{seed}"
        );
        assert!(!super::lying(&mut game, "crystal_ball").is_empty());
        let (cache, before) = (game.features("cache")[0], game.counter("pearls_held"));
        walk_into(&mut game, cache);
        assert!(game.counter("pearls_held") > before, "{seed}: {}", game.log());
    }
}

#[test]
fn a_rumour_ends_when_its_secret_is_found_and_only_on_that_floor() {
    let (rules, mut met) = (base(), BTreeSet::new());
    for seed in 0..16 {
        let mut game = on("middle_cistern", seed, &["xl=20"]);
        let secret = game.known().unfound_secret(&rules).unwrap().id.as_str();
        met.insert(secret);
        if let Some(&at) = game.features(secret).first() {
            walk_into(&mut game, at);
            if secret == "oyster" {
                game.act(PlayerAction::Answer(Answer::Yes));
            }
        } else {
            while let Some(&at) = game.monsters("hoarding_mimic").first() {
                walk_into(&mut game, at);
            }
            assert!(game.known().unfound_secret(&rules).is_some(), "{secret} {seed}");
            let heap = super::lying(&mut game, "pearls")[0];
            // The heap may lie under a corpse, a phial and gold.
            for _ in 0..4 {
                game.place_hero(heap).act(Action::new(Verb::Take).into());
            }
        }
        assert!(game.known().unfound_secret(&rules).is_none(), "{secret} {seed}: {}", game.log());
        // The pearls bring an offer of charms, which waits for an answer.
        game.act(PlayerAction::Answer(Answer::No));
        assert_eq!(super::floor(super::take(&mut game, "stairs_up")), "first");
        assert!(game.known().unfound_secret(&rules).is_some(), "{secret} {seed}");
        assert_eq!(super::floor(super::take(&mut game, "stairs_down")), "middle_cistern");
        assert!(game.known().unfound_secret(&rules).is_none(), "{secret} {seed}");
    }
    assert_eq!(met, ["cache", "mimic", "oyster", "vault"].into());
}

/// Steps onto a square from the floor beside it, or attacks what is there.
fn walk_into(game: &mut Game, at: IVec2) {
    let is_floor = |way: &Direction| super::terrain(game, at - way.offset()) == "floor";
    let way = Direction::ALL.into_iter().find(is_floor).unwrap();
    game.place_hero(at - way.offset()).step(way);
}
