//! Gushes, and the pools that they leave.

use super::harness::{Draft, FOUNTAIN, Game, HERO, assert_about, base};
use crate::{
    game::{
        Action, Answer, Control, Direction, GameEvent, Health, Monster, NewGame, PlayerAction,
        Position, Prompt,
    },
    rules::{Magic, Verb},
};

#[test]
fn a_gush_floods_even_squares_in_a_circle_by_their_distance() {
    const REACH: [i32; 8] = [7, 7, 7, 6, 6, 5, 4, 2];
    let pools: Vec<_> = (0..200)
        .flat_map(|seed| Game::room(seed, &[]).quaff("gush").pools())
        .map(|at| at - FOUNTAIN)
        .collect();
    assert!(
        pools
            .iter()
            .all(|gap| (gap.x + gap.y) % 2 == 0
                && gap.x.abs() <= REACH[gap.y.unsigned_abs() as usize])
    );
    for (gap, distance) in
        [((1, 1), 1.0), ((-2, 0), 2.0), ((3, -3), 3.0), ((1, 7), 7.0), ((-7, 1), 7.0)]
    {
        assert_about(
            pools.iter().filter(|&&pool| pool == gap.into()).count(),
            200,
            1.0 / (1.0 + distance),
        );
    }
}

#[test]
fn a_gush_never_floods_the_hero() {
    for seed in 0..30 {
        assert!(
            !Game::room(seed, &[])
                .step(Direction::North)
                .quaff("gush")
                .pools()
                .contains(&(HERO - bevy::math::IVec2::Y))
        );
    }
}

fn certain_flood(legend: &str, map: &[&str]) -> Game {
    let draft = Draft::new();
    draft.room(legend, map).edit("rules/fountain.ron", " and chance(1, 1 + $distance)", "");
    let mut game = Game::start(draft.rules(), NewGame::empty_room(1), &["has=stealth"]);
    game.quaff("gush");
    game
}

#[test]
fn whatever_is_on_a_flooded_square_is_settled() {
    let legend = r#"'^': (terrain: "floor", feature: "dart_trap"), '>': (terrain: "stairs"), 'O': (terrain: "floor", feature: "boulder"),
        '?': (terrain: "floor", items: ["scroll of remove curse", "potion of acid", "dagger"]),
        'k': (terrain: "floor", monster: "watch_captain", asleep: true), 'S': (terrain: "floor", monster: "water_moccasin", asleep: true),"#;
    let mut game =
        certain_flood(legend, &["#########", "#^.>.?.O#", "#..@{...#", "#k.S....#", "#########"]);
    let flooded = |game: &Game, x, y| game.pools().contains(&(x, y).into());
    assert!(flooded(&game, 1, 1) && game.feature_at((1, 1).into()).is_none());
    assert!(!flooded(&game, 3, 1) && !flooded(&game, 7, 1));
    assert!(game.monsters("watch_captain").is_empty() && game.showed("drown"));
    assert!(flooded(&game, 3, 3) && game.monsters("water_moccasin").len() == 1);
    let mut lying = |x, y| {
        game.lying_items()
            .iter()
            .filter(|(at, _)| *at == (x, y).into())
            .map(|(_, it)| it.describe(&base()))
            .collect::<Vec<_>>()
    };
    assert_eq!(lying(5, 1), ["scroll of blank paper", "rusty dagger"]);
    assert!(lying(1, 3).contains(&"rusty long sword".to_owned()));
    assert_eq!(game.hero::<Health>().hp, 1000);
}

#[test]
fn a_gush_stays_in_sight_of_the_fountain_and_clear_of_doors() {
    let game = certain_flood(
        r#"'+': (terrain: "doorway"),"#,
        &["##+######", "#....#..#", "#.@{.#..#", "#....#..#", "#########"],
    );
    assert_eq!(game.pools(), [(4, 2), (1, 3), (3, 3)].map(Into::into));
}

#[test]
fn a_gush_or_a_summons_with_no_room_still_says_and_shows_something() {
    let rules = Draft::new().room("", &["####", "#@{#", "####"]).rules();
    for outcome in ["gush", "snakes", "nymph", "demon", "detect_monsters"] {
        let mut game = Game::start(rules.clone(), NewGame::empty_room(1), &["depth=20"]);
        game.quaff(outcome);
        assert!(game.showed("fizzle") && !game.log().is_empty(), "{outcome}");
        assert!(game.pools().is_empty() && game.all::<Monster>().is_empty());
    }
}

fn pond(settings: &[&str]) -> Game {
    let rules =
        Draft::new().room(r#"'~': (terrain: "pool"),"#, &["######", "#@~~~#", "######"]).rules();
    Game::start(rules, NewGame::empty_room(1), settings)
}

#[test]
fn walking_into_water_asks_first_then_soaks_the_pack() {
    let mut game = pond(&["carry=dagger", "luck=-5"]);
    assert_eq!(
        game.step(Direction::East)
            .count(|event| matches!(event, GameEvent::Asked(Prompt::Confirm(_)))),
        1
    );
    assert_eq!(game.act(PlayerAction::Answer(Answer::No)).inventory_names(), ["dagger"]);
    assert_eq!(
        game.step(Direction::East).act(PlayerAction::Answer(Answer::Yes)).inventory_names(),
        ["rusty dagger"]
    );
    assert_eq!(game.hero::<Position>().square, (1, 1).into());
}

#[test]
fn levitation_that_ends_far_from_shore_drowns() {
    let mut game = pond(&["wear=ring of levitation"]);
    let ring = game.inventory()[0].0;
    game.step(Direction::East)
        .step(Direction::East)
        .act(PlayerAction::Do(Action::on(Verb::Equip, ring)));
    assert!(game.events.contains(&GameEvent::Died("drowning".to_owned())));
}

#[test]
fn refilling_drains_floods_and_moves_aside_whoever_is_in_the_way() {
    let mut game = Game::room(1, &["item=long sword", "xl=5"]);
    game.quaff("gush").control(Control::Refill(Magic::Plain));
    assert!(game.pools().is_empty());
    game.dip("excalibur").step(Direction::East).control(Control::Refill(Magic::Magic));
    assert!(game.fountain().unwrap().magic);
    assert_eq!((game.hero::<Position>().square - FOUNTAIN).abs().max_element(), 1);
}
