//! How the hero gets about.

use bevy::math::IVec2;

use super::{CELL, compare, walled_in};
use crate::{
    game::{Action, Aim, Answer, Direction, NewGame, PlayerAction, world::Nutrition},
    rules::Verb,
    tests::harness::{Game, HERO, base, furnished},
};

#[test]
fn speed_has_two_levels() {
    let turns = |game: &mut Game| (900 - game.wait(600).hero::<Nutrition>().0) as f64;
    let [slow, fast] = compare("speed", &base(), &[], turns);
    Game::room(1, &["has=speed", "carry=speed boots"])
        .apply(Verb::Equip, "speed boots")
        .assert_said("speed up a bit more.");
    let booted = turns(&mut Game::room(1, &["wear=speed boots"]));
    assert!(
        slow == 600.0 && (fast - 450.0).abs() < 20.0 && (booted - 360.0).abs() < 15.0,
        "{fast}, {booted}"
    );
}

#[test]
fn jumping_clears_a_pool_and_a_knight_goes_in_an_l() {
    let jump = |game: &mut Game, x, y| {
        game.act(PlayerAction::Do(
            Action::new(Verb::Invoke).aimed(Aim::Intrinsic("jumping".into())),
        ))
        .act(PlayerAction::Answer(Answer::Square(HERO + IVec2::new(x, y))));
        game.square() != HERO
    };
    assert_eq!(
        compare("jumping", &furnished(&[(9, 9, r#"terrain: "pool""#)]), &[], |game| jump(
            game, -3, 0
        )),
        [false, true]
    );
    let reach = |settings: &[&str]| {
        [(-2, 1), (-2, 0), (-3, 1)].map(|(x, y)| jump(&mut Game::room(1, settings), x, y))
    };
    assert_eq!(
        [reach(&["role=knight"]), reach(&["role=knight", "wear=jumping boots"])],
        [[true, false, false], [true, true, false]]
    );
    let mut game = Game::room(1, &["has=jumping"]);
    game.act(PlayerAction::Do(Action::new(Verb::Invoke).aimed(Aim::Intrinsic("jumping".into()))))
        .act(PlayerAction::Answer(Answer::No));
    assert_eq!(game.hero::<Nutrition>().0, 900);
}

#[test]
fn levitation_clears_traps_and_puts_the_floor_out_of_reach_but_flight_does_not() {
    let rules = furnished(&[(9, 9, r#"feature: "pit", items: ["ruby"]"#)]);
    let cross = |game: &mut Game| {
        (
            game.step(Direction::West).hp() < 1000,
            game.act(PlayerAction::Do(Action::new(Verb::Take))).inventory().len(),
        )
    };
    assert_eq!(compare("levitation", &rules, &[], cross), [(true, 1), (false, 0)]);
    assert_eq!(
        cross(&mut Game::start(rules, NewGame::empty_room(1), &["form=killer_bee"])),
        (false, 1)
    );
}

#[test]
fn teleport_moves_you_now_and_then_and_control_picks_where() {
    assert_eq!(
        compare("teleport", &base(), &[], |game| game
            .wait_until(600, |game| game.square() != HERO)),
        [false, true]
    );
    let aim = |game: &mut Game| {
        game.apply(Verb::Zap, "wand of teleportation")
            .act(PlayerAction::Answer(Answer::Square(CELL)))
            .square()
            == CELL
    };
    assert_eq!(
        compare("teleport_control", &walled_in(""), &["carry=wand of teleportation"], aim),
        [false, true]
    );
    let at_will = |level| {
        Game::room(1, &["has=teleport", level])
            .act(PlayerAction::Do(
                Action::new(Verb::Invoke).aimed(Aim::Intrinsic("teleport".into())),
            ))
            .square()
            != HERO
    };
    assert_eq!([at_will("xl=11"), at_will("xl=12")], [false, true]);
}
