//! The fountain's burble, and the acoustics of each place and state.

use std::collections::BTreeSet;

use crate::{
    game::{Direction, NewGame, headless::Scene},
    tests::harness::{Draft, Ear, FLOORS, Heard, Mod, base, decibels_of},
    view::sound::CueSource,
};

fn side(heard: &Heard, side: usize) -> f32 {
    decibels_of(&heard.frames.iter().map(|it| [it[side]; 2]).collect::<Vec<_>>())
}

/// The level of the high notes, which are the water and not the air or a drone.
fn brightness(heard: &Heard) -> f32 {
    let changes = heard
        .frames
        .windows(3)
        .map(|it| [0, 1].map(|side| it[0][side] - 2.0 * it[1][side] + it[2][side]));
    decibels_of(&changes.collect::<Vec<_>>())
}

#[test]
fn a_fountain_is_heard_from_its_side_and_louder_from_near() {
    let mut ear = Ear::room(base(), &[]);
    let beside = ear.hear(3.0);
    assert!(side(&beside, 1) > side(&beside, 0) + 2.0);
    let mut levels = vec![brightness(&beside)];
    for _ in 0..2 {
        (0..3).for_each(|_| drop(ear.step(Direction::West)));
        ear.hear(1.0);
        levels.push(brightness(&ear.hear(3.0)));
    }
    assert!(levels.windows(2).all(|pair| pair[1] < pair[0] - 3.0), "{levels:?}");

    let mut ear = Ear::room(base(), &[]);
    ear.step(Direction::NorthEast);
    ear.step(Direction::SouthEast);
    ear.hear(1.0);
    let beyond = ear.hear(3.0);
    assert!(side(&beyond, 0) > side(&beyond, 1) + 2.0);
}

#[test]
fn a_fountain_coughs_and_stops_when_it_dries_and_trickles_once_warned() {
    let mut ear = Ear::room(base(), &[]);
    let before = brightness(&ear.hear(2.0));
    assert!(ear.act(Ear::forced_quaff("dry_up")).has("sputter"));
    ear.hear(3.0);
    let after = ear.hear(2.0);
    assert!(!after.has("burble") && brightness(&after) < before - 15.0);

    let mut ear = Ear::room(base(), &["town=true"]);
    ear.act(Ear::forced_quaff("town_warning"));
    let warned = ear.hear(0.1);
    assert!(warned.has("trickle") && !warned.has("burble"));
}

#[test]
fn a_fountain_is_not_heard_until_it_is_known_and_then_only_round_walls() {
    let draft = Draft::new();
    let map = ["#######", "#@.#{.#", "#..#..#", "#..+..#", "#######"];
    let mut ear = Ear::room(draft.room(r#"'+': (terrain: "side_door"),"#, &map).rules(), &[]);
    assert!(!ear.hear(0.1).has("burble"));
    use Direction::*;
    let walk = |ear: &mut Ear, way: &[Direction]| {
        way.iter().for_each(|&step| drop(ear.step(step)));
        ear.hear(0.1).cue("burble").unwrap().gain
    };
    let in_the_doorway = walk(&mut ear, &[SouthEast, South, East]);
    // Nearer as the crow flies, and further as sound goes.
    assert!(walk(&mut ear, &[West, North, North]) < 0.7 * in_the_doorway);
}

#[test]
fn each_region_has_its_own_air_and_echo() {
    let (mut airs, mut echoes) = (BTreeSet::new(), BTreeSet::new());
    for floor in FLOORS {
        let mut ear = Ear::start(base(), NewGame::descent(1), &[&format!("floor={floor}")]);
        let cues = ear.hear(0.1).cues;
        airs.insert(cues.iter().find(|(_, it)| it.source == CueSource::Air).unwrap().1.sound);
        let room = ear.acoustics();
        echoes.insert([room.echo, room.decay].map(f32::to_bits));
    }
    assert!(!airs.contains(&"air_of_the_hall".into()));
    assert_eq!((airs.len(), echoes.len()), (9, 10));
}

#[test]
fn blindness_hallucination_and_the_trance_change_the_mix() {
    let hear = |settings: &[&str]| {
        let mut ear = Ear::room(base(), settings);
        (ear.hear(3.0), ear.acoustics())
    };
    let (usual, room) = hear(&[]);
    let (blind, blind_room) = hear(&["has=blind"]);
    assert!(brightness(&blind) > brightness(&usual) + 2.0 && blind_room.echo > room.echo);
    let (delirious, wavering) = hear(&["has=hallucinating"]);
    assert!(delirious.has("air_of_delirium") && wavering.waver > 0.0 && room.waver == 0.0);

    let pack = Mod::new(r#"(intrinsics: [Patch(id: "luck", acoustics: "trance")])"#);
    let entranced = Ear::room(pack.rules(), &["has=luck"]).hear(3.0);
    assert!(brightness(&entranced) < brightness(&usual) - 8.0);
    let gaze = Scene::all(&base()).into_iter().find(|it| it.id == "gaze/search").unwrap();
    let mut ear = Ear::room(base(), &[]);
    ear.begin(&gaze);
    assert!(!ear.hear(1.0).has("air_of_the_trance") && ear.hear(2.0).has("air_of_the_trance"));
}
