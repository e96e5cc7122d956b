//! Gazing, charging and making crystal balls.

use std::collections::BTreeSet;

use bevy::math::IVec2;

use super::{
    harness::{Game, HERO, Mod, assert_about, base, fraction, trial, values},
    odds::assert_dice_agree_with_odds,
};
use crate::{
    game::{
        Action, Aim, Control, CrystalBall, Direction, GameEvent, Map, NewGame, PlayerAction,
        Position, perception::Sighting, world::Nutrition,
    },
    rules::{Verb, defs::Hook},
};

const FAILURES: [&str; 5] = ["too_much", "confused", "blinded", "hallucinate", "explode"];
const BALL: &str = "item=crystal ball";

/// Gazes into the newest item in the inventory.
fn gaze<'a>(game: &'a mut Game, symbol: char, outcome: &str) -> &'a mut Game {
    let ball = game.inventory().last().unwrap().0;
    game.force(Action::on(Verb::Apply, ball).aimed(Aim::Symbol(symbol)), outcome)
}

fn charges(game: &mut Game) -> Option<i64> {
    game.app
        .world_mut()
        .query::<&CrystalBall>()
        .iter(game.app.world())
        .next()
        .map(|ball| ball.charges)
}

fn rounds(game: &Game) -> usize {
    game.count(|event| matches!(event, GameEvent::Animated(it) if it.id() == "trance")) + 1
}

#[test]
fn the_check_is_d20_against_intelligence_and_a_curse_always_fails() {
    for (settings, search, each_failure) in [
        (&[BALL][..], "1/2", "1/10"),
        (&[BALL, "int=18"], "9/10", "1/50"),
        (&["item=cursed crystal ball", "int=18"], "0", "1/5"),
        (&[BALL, "charges=0"], "0", "0"),
        (&[BALL, "has=blind"], "0", "0"),
        (&[BALL, "has=hallucinating"], "0", "1/10"),
    ] {
        for verb in [Verb::Apply, Verb::Invoke] {
            let odds = trial(base(), verb, settings).odds().unwrap();
            assert_eq!(odds.chance("search").unwrap(), fraction(search), "{settings:?}");
            assert!(
                FAILURES.iter().all(|id| odds.chance(id).unwrap() == fraction(each_failure)),
                "{settings:?}"
            );
        }
    }
    let artifact = trial(base(), Verb::Apply, &["item=orb of fate"]).odds().unwrap();
    assert_eq!(
        (artifact.chance("explode").unwrap(), artifact.chance("confused").unwrap()),
        (fraction("0"), fraction("1/8"))
    );
}

#[test]
fn pass_or_fail_a_charge_goes_but_not_when_blind_or_empty() {
    for outcome in ["search", "too_much", "blinded"] {
        assert_eq!(charges(gaze(&mut Game::room(1, &[BALL]), '^', outcome)), Some(2));
    }
    assert_eq!(charges(gaze(&mut Game::room(1, &[BALL, "charges=0"]), '^', "no_charge")), Some(0));
    let mut blind = Game::room(1, &[BALL, "has=blind"]);
    assert_eq!(charges(gaze(&mut blind, '^', "blind")), Some(3));
    assert_eq!(blind.hero::<Nutrition>().0, 899);
}

#[test]
fn the_trance_lasts_d10_turns_in_which_monsters_act_free_action_or_not() {
    let lengths = values(120, |seed| {
        let mut game = Game::room(seed, &[BALL, "charges=0", "has=free_action"]);
        game.control(Control::Summon("jackal".into()));
        let attacks = gaze(&mut game, '^', "no_charge").log().matches("The jackal").count();
        assert_eq!(attacks, rounds(&game));
        attacks
    });
    assert_eq!(lengths, (1..=10).collect());
}

#[test]
fn an_explosion_destroys_the_ball_for_d30_or_half_rounded_up() {
    let damage = |settings: &[&str]| -> Vec<i64> {
        let counts = assert_dice_agree_with_odds(trial(base(), Verb::Apply, settings), 3000);
        counts.amounts["hp_lost"].keys().copied().collect()
    };
    assert_eq!(damage(&["item=cursed crystal ball"]), Vec::from_iter(1..=30));
    assert_eq!(
        damage(&["item=cursed crystal ball", "has=half_physical_damage"]),
        Vec::from_iter(1..=15)
    );
    assert_eq!(charges(gaze(&mut Game::room(1, &[BALL]), '^', "explode")), None);
}

#[test]
fn a_search_shows_every_one_of_the_class_sought_and_nothing_else() {
    let found = |symbol| {
        let mut game = Game::hall(1, &["carry=crystal ball"]);
        let squares: Vec<_> = game.app.world().resource::<Map>().squares().collect();
        let known = gaze(&mut game, symbol, "search").known();
        let detected = squares
            .into_iter()
            .filter_map(|at| Some((known.detected_at(at)?.as_str(), at.to_array())));
        (detected.collect::<Vec<_>>(), game)
    };
    let (kobolds, mut game) = found('k');
    assert_eq!(kobolds, [("kobold", game.monsters("kobold")[0].to_array())]);
    for (symbol, class, count) in
        [('E', "elemental", 1), ('[', "armour", 3), ('+', "spellbook", 1), ('^', "trap", 6)]
    {
        assert_eq!(
            found(symbol).0.iter().map(|(class, _)| *class).collect::<Vec<_>>(),
            vec![class; count]
        );
    }
    // Two traps are in plain sight, and count as well.
    found('^').1.assert_said("eight places");
    let (dragons, mut game) = found('D');
    assert!(dragons.is_empty() && game.assert_said("nothing of the kind").showed("search_empty"));
}

/// Every ending of the hint about Medusa's lair, which is at depth 22 of the main branch.
fn hints(gap: i64, branch: &str) -> Vec<String> {
    // As deep as in NetHack, so that there is room above it for every band.
    let rules = Mod::new(r#"(floors: [Patch(id: "medusa", depth: 22, stages: [])])"#).rules();
    let settings = [BALL, &format!("depth={}", 22 - gap), &format!("branch={branch}")];
    let logs = (0..240).map(|seed| {
        gaze(&mut Game::start(rules.clone(), NewGame::empty_room(seed), &settings), '>', "search")
            .log()
    });
    logs.filter_map(|log| Some(log.split_once("Medusa's lair, ")?.1.split('.').next()?.to_owned()))
        .collect()
}

#[test]
fn the_level_hint_follows_every_band_of_the_distance_table() {
    for (gap, same_branch, other_branch) in [
        (0, "on this very level", "off to one side"),
        (1, "just below", "off to one side"),
        (-1, "just above", "off to one side"),
        (2, "some way below", "some way below"),
        (-8, "some way above", "some way above"),
        (11, "far below", "far away"),
        (-11, "far above", "far away"),
    ] {
        for (branch, wording) in [("main", same_branch), ("tower", other_branch)] {
            let hints = hints(gap, branch);
            assert_about(hints.len(), 240, 1.0 / 4.0);
            assert_eq!(
                BTreeSet::from_iter(hints),
                [wording.to_owned()].into(),
                "{gap} in {branch}"
            );
        }
    }
    for (gap, remote) in [(9, 1.0 / 3.0), (10, 2.0 / 3.0)] {
        let hints = hints(gap, "main");
        let far = hints.iter().filter(|hint| *hint == "far below").count();
        assert!(0 < far && far < hints.len() && (far * 2 > hints.len()) == (remote > 0.5));
        assert_about(far, hints.len(), remote);
    }
}

#[test]
fn charging_follows_the_scroll_and_uses_it_up() {
    for (ball, scroll, after) in [
        ("crystal ball (2)", "uncursed", 3),
        ("crystal ball (5)", "uncursed", 5),
        ("crystal ball (2)", "blessed", 6),
        ("crystal ball (2)", "cursed", 0),
        ("blessed crystal ball (2)", "cursed", 2),
    ] {
        let mut game = Game::room(1, &[&format!("carry={ball}, {scroll} scroll of charging")]);
        let [ball, scroll] = [0, 1].map(|nth| game.inventory()[nth].0);
        assert_eq!(
            charges(
                game.act(PlayerAction::Do(Action::on(Verb::Read, scroll).aimed(Aim::Item(ball))))
            ),
            Some(after)
        );
        assert_eq!(game.inventory().len(), 1);
    }
}

#[test]
fn a_new_ball_has_d5_charges_and_is_blessed_or_cursed_a_quarter_of_the_time_each() {
    let odds = trial(base(), Hook::Generate, &[BALL]).odds().unwrap();
    assert_eq!(
        ["blessed", "uncursed", "cursed"].map(|id| odds.chance(id).unwrap()),
        ["1/4", "1/2", "1/4"].map(fraction)
    );
    let counts = assert_dice_agree_with_odds(trial(base(), Hook::Generate, &[BALL]), 300);
    assert_eq!(Vec::from_iter(counts.amounts["charges"].keys().copied()), [1, 2, 3, 4, 5]);
}

#[test]
fn confusion_blindness_and_hallucination_change_play() {
    let ends = |has| {
        values(60, |seed| {
            Game::room(seed, &[has]).step(Direction::West).hero::<Position>().square.to_array()
        })
    };
    assert!(ends("has=confused").len() > 4 && ends("has=stealth").len() == 1);

    let mut game = Game::room(1, &["has=blind"]);
    assert!(!game.known().sees(HERO + IVec2::new(-2, 0)));
    let jackal = game.control(Control::Summon("jackal".into())).monsters("jackal")[0];
    assert_eq!(game.known().monster_at(jackal), None);

    let mut game = Game::room(1, &["has=hallucinating"]);
    let jackal = game.control(Control::Summon("jackal".into())).monsters("jackal")[0];
    let seen = |_| match game.wait(1).known().monster_at(jackal) {
        Some(Sighting::Seen(kind, ..)) => kind,
        other => panic!("{other:?}"),
    };
    assert!((0..12).map(seen).collect::<BTreeSet<_>>().len() > 3);
}
