//! The Descent's floors.

use std::collections::BTreeSet;

use bevy::prelude::*;
use pathfinding::prelude::bfs_reach;

use super::{floor, lying, on, take, terrain};
use crate::{
    game::{
        Action, Aim, Answer, Control, Direction, Feature, GameEvent, PlayerAction,
        autopilot::AutoMove, world::Mind,
    },
    rules::Verb,
    tests::harness::{FLOORS, Game, Lab, Mod},
    view::intent::OddsSelection,
};

const WAYS: [&str; 6] =
    ["stairs_down", "stairs_up", "mine_shaft", "mine_ladder", "portal", "portal_back"];
const HARMLESS: [&str; 8] =
    ["cache", "fern", "bones", "rubble", "rails", "mushrooms", "shop_mat", "lily"];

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
    for floor in FLOORS {
        for seed in 0..25 {
            let mut game = on(floor, seed, &[]);
            let reached = reachable(&mut game);
            let stairs: Vec<_> = WAYS.iter().flat_map(|way| game.features(way)).collect();
            assert_eq!(stairs.len(), game.known().ways.len(), "{floor}, seed {seed}");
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
fn the_amulet_cannot_be_lost_in_water_or_behind_its_own_seal() {
    let mut lab = Lab::new(&["#####", "#@~~#", "#####"], &[], "", &["carry=Amulet of Yendor"]);
    let throw = Action::on(Verb::new("throw"), lab.item("Amulet of Yendor"));
    lab.act(throw.aimed(Aim::Direction(Direction::East)).into()).assert_said("will not sink");
    assert!(lab.carries("Amulet of Yendor"));

    let mut game = on("wellspring", 1, &["carry=Amulet of Yendor"]);
    let amulet = game.item("Amulet of Yendor");
    game.wait(2).act(PlayerAction::Drop(amulet));
    assert_eq!(floor(take(take(&mut game, "stairs_up"), "stairs_down")), "wellspring");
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
fn exploring_leads_to_the_last_fountain_whose_odds_are_the_amulets() {
    let map = ["##########", "#........#", "#@x.....{#", "#........#", "##########"];
    let legend = [('x', r#"items: ["Amulet of Yendor"]"#), ('{', r#"feature: "last_fountain""#)];
    let mut lab = Lab::new(&map, &legend, r#"rules: [Replace(id: "hunt", then: [])]"#, &[]);
    let amulet =
        lab.step(Direction::East).act(Action::new(Verb::Take).into()).item("Amulet of Yendor");
    assert_eq!(lab.stops(AutoMove::Explore, "last fountain").square().x, 7);
    let odds = OddsSelection::of_feature(&lab.rules(), lab.known());
    assert_eq!(odds.and_then(|it| it.carried), Some(amulet));
}

#[test]
fn the_halls_controls_do_nothing_in_a_descent() {
    let mut game = on("first", 1, &[]);
    let pack = game.inventory();
    assert_eq!(game.control(Control::Amulet(true)).control(Control::Restart).inventory(), pack);
}

#[test]
fn a_floor_that_cannot_be_made_is_a_fault() {
    for (patch, cause) in [
        (r#"floors: [Patch(id: "delphi", maps: ["tower"])]"#, "needs a `stairs_up` on this map"),
        (r#"floors: [Patch(id: "castle", above: "tower")]"#, "lies above itself"),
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
