//! The Descent's floors, and what it adds to the rules.

use std::collections::BTreeSet;

use bevy::prelude::*;
use pathfinding::prelude::bfs_reach;

use super::harness::{FLOORS, Game, Mod, base, fraction, furnished, values};
use crate::{
    game::{
        Action, Aim, Answer, Control, Direction, Feature, GameEvent, Map, NewGame, PlayerAction,
        events::FountainRecord, world::Mind,
    },
    rules::{Id, Verb},
};

const WAYS: [&str; 6] =
    ["stairs_down", "stairs_up", "mine_shaft", "mine_ladder", "portal", "portal_back"];
const HARMLESS: [&str; 7] = ["fern", "bones", "rubble", "rails", "mushrooms", "shop_mat", "lily"];

fn on(floor: &str, seed: u64, more: &[&str]) -> Game {
    Game::descent(seed, &[&[&*format!("floor={floor}"), "hp=5000"], more].concat())
}

fn floor(game: &Game) -> &'static str {
    game.app.world().resource::<Map>().floor().unwrap().as_str()
}

fn terrain(game: &Game, at: IVec2) -> &'static str {
    game.app.world().resource::<Map>().terrain(at).map_or("wall", Id::as_str)
}

fn take<'a>(game: &'a mut Game, way: &str) -> &'a mut Game {
    let stairs = game.features(way)[0];
    game.place_hero(stairs).act(PlayerAction::TakeStairs)
}

fn lying(game: &mut Game, kind: &str) -> Vec<IVec2> {
    game.lying_items()
        .into_iter()
        .filter(|(_, it)| it.kind.as_str() == kind)
        .map(|(at, _)| at)
        .collect()
}

/// With no swimming, no searching and no trap set off.
fn reachable(game: &mut Game) -> Vec<IVec2> {
    let (start, mut obstacles) = (game.square(), game.all::<Feature>());
    obstacles.retain(|(_, it)| {
        !WAYS.contains(&it.kind.as_str()) && !HARMLESS.contains(&it.kind.as_str())
    });
    let is_open = |at: &IVec2| {
        !["wall", "secret", "pool"].iter().any(|it| terrain(game, *at).contains(it))
            && obstacles.iter().all(|(there, _)| there != at)
    };
    bfs_reach(start, |&at| Direction::ALL.map(|way| at + way.offset()).into_iter().filter(is_open))
        .collect()
}

#[test]
fn every_floor_can_be_completed() {
    let ways_of = [1, 2, 3, 2, 1, 2, 2, 2, 2, 3, 1, 1];
    for (floor, ways) in FLOORS.into_iter().zip(ways_of) {
        for seed in 0..25 {
            let mut game = on(floor, seed, &[]);
            let reached = reachable(&mut game);
            let stairs: Vec<_> = WAYS.iter().flat_map(|way| game.features(way)).collect();
            assert_eq!(stairs.len(), ways, "{floor}, seed {seed}");
            let prizes = ["amulet_of_yendor", "towel", "shield_of_reflection"]
                .map(|kind| lying(&mut game, kind));
            assert!(
                stairs.iter().chain(prizes.iter().flatten()).all(|at| reached.contains(at)),
                "{floor}, seed {seed}"
            );
            let fountains = [game.features("fountain"), game.features("last_fountain")].concat();
            let is_usable = |at: &IVec2| {
                Direction::ALL.iter().any(|way| reached.contains(&(at + way.offset())))
            };
            assert!(
                !fountains.is_empty() && fountains.iter().all(is_usable),
                "{floor}, seed {seed}"
            );
        }
    }
}

#[test]
fn the_places_that_the_spoilers_name_are_real() {
    let mut delphi = on("delphi", 1, &[]);
    assert_eq!((delphi.features("fountain").len(), delphi.monsters("oracle").len()), (4, 1));
    let mut town = on("minetown", 1, &[]);
    assert_eq!(
        ["watchman", "watch_captain", "aligned_priest", "shopkeeper"]
            .map(|it| town.monsters(it).len()),
        [4, 1, 1, 1]
    );
    assert_eq!(["fountain", "altar"].map(|it| town.features(it).len()), [2, 1]);
    let mut castle = on("castle", 1, &[]);
    assert_eq!((castle.features("throne").len(), castle.monsters("elvenking").len()), (1, 1));
    let mut tower = on("tower", 1, &[]);
    assert_eq!(
        (lying(&mut tower, "amulet_of_yendor").len(), tower.monsters("wizard_of_yendor").len()),
        (1, 1)
    );
}

#[test]
fn one_of_medusas_four_islands_has_a_drowned_ball_that_can_be_recovered() {
    let mut islands = BTreeSet::new();
    for seed in 0..40 {
        let mut game = on("medusa", seed, &[]);
        let balls = lying(&mut game, "crystal_ball");
        islands.insert((
            game.monsters("medusa")[0].to_array(),
            balls.len(),
            game.monsters("kraken").len(),
        ));
        for ball in balls {
            assert_eq!([terrain(&game, ball), terrain(&game, ball - IVec2::Y)], ["pool", "door"]);
            game.place_hero(ball + IVec2::Y)
                .step(Direction::North)
                .act(PlayerAction::Answer(Answer::Yes));
            assert!(
                game.inventory_names().iter().any(|name| name.contains("crystal ball")),
                "{}",
                game.log()
            );
        }
    }
    let mut contents: Vec<_> =
        islands.into_iter().map(|(_, balls, krakens)| (balls, krakens)).collect();
    contents.sort();
    assert_eq!(contents, [(0, 0), (0, 0), (0, 0), (1, 1)]);
}

#[test]
fn a_balls_hints_agree_with_the_stairs() {
    let hints = values(60, |seed| {
        let mut game = on("crypt", seed, &["carry=crystal ball", "int=25"]);
        let ball = game.item("crystal ball");
        game.act(PlayerAction::Do(Action::on(Verb::Apply, ball).aimed(Aim::Symbol('>'))))
            .log()
            .split('.')
            .find(|it| it.contains("You see"))
            .unwrap()
            .trim()
            .to_owned()
    });
    let expected = [
        "Delphi, just above",
        "Medusa's lair, just below",
        "the Wizard of Yendor's tower, some way below",
        "the castle, some way below",
    ];
    assert_eq!(hints, expected.map(|it| format!("You see {it}")).into());
    assert_eq!(floor(take(&mut on("crypt", 1, &[]), "stairs_up")), "delphi");
    assert_eq!(floor(take(&mut on("crypt", 1, &[]), "stairs_down")), "medusa");
}

#[test]
fn a_floor_is_as_it_was_left_and_the_same_however_it_is_reached() {
    let mut game = on("first", 3, &[]);
    let (spot, ration) = (game.square(), game.item("food ration"));
    game.act(PlayerAction::Drop(ration));
    let features = game.all::<Feature>();
    assert_eq!(floor(take(&mut game, "stairs_down")), "middle_cistern");
    assert_eq!(game.features("fountain"), on("middle_cistern", 3, &[]).features("fountain"));
    assert_eq!([game.square()], *game.features("stairs_up"));
    assert_eq!(floor(take(&mut game, "stairs_up")), "first");
    assert!(
        lying(&mut game, "food_ration").contains(&spot) && game.known().terrain_at(spot).is_some()
    );
    assert_eq!(game.all::<Feature>(), features);
}

#[test]
fn depth_feeds_the_demons_wish() {
    for (floor, wish) in [("first", "19/3000"), ("delphi", "1/200")] {
        let mut game = on(floor, 1, &["luck=-1"]);
        let fountain = game.features("fountain")[0];
        let odds =
            game.place_hero(fountain + IVec2::X).wait(1).known().odds(&base(), Verb::Quaff, None);
        assert_eq!(odds.unwrap().unwrap().chance("demon_wish").unwrap(), fraction(wish));
    }
}

#[test]
fn thirst_comes_in_a_descent_and_a_fountain_ends_it() {
    let mut game = on("minetown", 1, &[]);
    assert!(!game.wait(400).has("thirsty") && game.wait(60).has("thirsty"));
    let fountain = game.features("fountain")[0];
    assert!(!game.place_hero(fountain + IVec2::X).act(PlayerAction::Quaff).has("thirsty"));
    assert!(!Game::room(1, &[]).wait(460).has("thirsty"));
}

#[test]
fn only_the_amulet_opens_the_last_stairs_and_wins() {
    let mut game = on("castle", 1, &[]);
    assert_eq!(floor(take(&mut game, "stairs_down").assert_said("seal")), "castle");
    let amulet = lying(take(&mut game, "portal"), "amulet_of_yendor")[0];
    game.place_hero(amulet).act(PlayerAction::Do(Action::new(Verb::Take))).wait(2);
    assert!(game.all::<Mind>().iter().all(|(_, mind)| !mind.asleep));
    assert_eq!(floor(take(take(&mut game, "portal_back"), "stairs_down")), "wellspring");
    let fountain = game.features("last_fountain")[0];
    let [sword, amulet] = ["long sword", "Amulet of Yendor"].map(|name| game.item(name));
    game.place_hero(fountain + IVec2::X)
        .act(PlayerAction::Do(Action::on(Verb::Dip, sword)))
        .assert_said("Amulet alone");
    game.act(PlayerAction::Do(Action::on(Verb::Dip, amulet)));
    assert_eq!(game.count(|event| matches!(event, GameEvent::Ended(ending, _) if ending.won)), 1);
}

#[test]
fn the_end_tells_what_the_fountains_gave_and_promised() {
    let mut game = on("minetown", 2, &["luck=-1"]);
    let fountain = game.features("fountain")[0];
    game.place_hero(fountain + IVec2::X).act(PlayerAction::Quaff);
    let fortune = game.app.world().resource::<FountainRecord>();
    let tepid = fortune.draws.iter().find(|draw| draw.id.as_str() == "tepid").unwrap();
    assert_eq!((fortune.tries, tepid.promised), (1, 0.3));
    assert!(
        fortune.draws.iter().all(|draw| draw.came == u32::from(game.came_up(draw.id.as_str())))
    );
}

#[test]
fn the_halls_controls_do_nothing_in_a_descent() {
    let mut game = on("first", 1, &[]);
    let pack = game.inventory();
    assert_eq!(game.control(Control::Amulet(true)).control(Control::Restart).inventory(), pack);
}

#[test]
fn the_chances_to_hit_and_be_hit_are_exact() {
    // Level 1, against armour class 7: d20 < 10. A level-0 jackal, against armour class 10: d20 < 20.
    let mut game = Game::room(1, &["monster=jackal"]);
    let jackal = game.monsters("jackal")[0];
    assert_eq!(
        game.known().hit_chances_at(&base(), jackal),
        Some((fraction("9/20"), Some(fraction("19/20"))))
    );
}

#[test]
fn a_kraken_keeps_to_the_water_and_drowns_whom_it_holds() {
    let rules = furnished(&[(9, 9, r#"terrain: "pool", monster: "kraken""#)]);
    let mut game = Game::start(rules, NewGame::empty_room(1), &["hp=100000"]);
    assert!(game.wait_until(800, |game| game.log().contains("drags you under")) && game.hp() == 0);
    assert_eq!(game.monsters("kraken"), [IVec2::new(9, 9)]);
}

#[test]
fn a_floor_that_cannot_be_made_is_a_fault() {
    for (patch, cause) in [
        (r#"floors: [Patch(id: "delphi", maps: ["tower"])]"#, "needs a `stairs_up` on this map"),
        (
            r#"floors: [Patch(id: "first", above: "crypt", entrance: "portal")]"#,
            "lies above itself",
        ),
        (r#"regions: [Patch(id: "crypt", rooms: (0, 2))]"#, "1 to 8 rooms a side"),
        (r#"lots: [Patch(id: "food", items: {"fod ration": 1})]"#, "did you mean `food ration`"),
    ] {
        let report = Mod::new(&format!("({patch})")).report();
        assert!(report.contains(cause), "{report}");
    }
}

#[test]
fn chance_never_teleports_the_hero_into_a_sealed_vault() {
    let mut game = on("castle", 1, &["carry=wand of teleportation (60)"]);
    let (open, start) = (reachable(&mut game), game.square());
    let traps = game.all::<Feature>();
    let landings = (0..60).map(|_| game.apply(Verb::Zap, "wand of teleportation").square());
    let landings: Vec<_> = landings.collect();
    assert!(
        landings.iter().all(|at| open.contains(at) || traps.iter().any(|(there, _)| there == at))
    );
    assert!(landings.iter().any(|at| at.distance_squared(start) > 400));
}

#[test]
fn what_a_situation_wears_displaces_the_roles_own() {
    let mut game = on("first", 1, &["wear=Excalibur"]);
    let sword = game.item("long sword");
    game.act(PlayerAction::Do(Action::on(Verb::Equip, sword))).assert_said("Excalibur");
}
