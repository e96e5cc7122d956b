//! The Hall's odds as controls, in the whole view. Run these with `cargo window-tests`.

use bevy::{input::keyboard::Key, prelude::*, ui::UiGlobalTransform};

use super::harness::Stage;
use crate::{
    game::NewGame,
    rules::Id,
    view::{
        playback::Shown,
        state::{OddsPart, SeenOutcomes},
        world::{CameraView, centre_of},
    },
};

fn rows(stage: &mut Stage) -> Vec<(&'static str, Entity, Vec2)> {
    let mut parts = stage.world().query::<(Entity, &OddsPart, &UiGlobalTransform)>();
    let rows = parts.iter(stage.world()).filter_map(|(node, part, at)| match part {
        OddsPart::Row(id) => Some((id.as_str(), node, at.translation)),
        _ => None,
    });
    let mut rows: Vec<_> = rows.collect();
    rows.sort_by_key(|(id, ..)| *id);
    rows
}

fn has_seen(stage: &mut Stage, outcome: &str) -> bool {
    stage.world().resource::<SeenOutcomes>().contains(&Id::new(outcome))
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn one_key_makes_the_tour_and_no_row_of_the_fountain_moves() {
    let mut stage = Stage::new(&[]);
    let places =
        |stage: &mut Stage| Vec::from_iter(rows(stage).into_iter().map(|(id, _, at)| (id, at)));
    let first = places(stage.begin(NewGame::hall, &[]).play(""));
    for outcome in ["demon", "snakes", "nymph", "gush", "dry_up"] {
        assert!(!has_seen(&mut stage, outcome) && has_seen(stage.play("Space"), outcome));
        assert_eq!(places(&mut stage), first, "after {outcome}");
    }
    (0..6).for_each(|_| _ = stage.play("Space").tick(20));
    assert!(
        has_seen(&mut stage, "search")
            && stage.world().resource::<Shown>().hero.has("fire_resistance")
    );
    assert!(stage.says("The Gallery has"));
    assert!(!stage.play("o Esc").says("Show me"));
    // The last hint says to quaff, though the hero is far from a fountain.
    assert!(stage.play("q").says("From the nearest fountain"));
    assert!(stage.play("Enter").says("If you quaff"));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn the_arrows_read_a_row_and_enter_makes_it_happen() {
    let mut stage = Stage::new(&[]);
    let square = stage.begin(NewGame::hall, &[]).world().resource::<Shown>().hero.square;
    assert!(
        stage.play("Enter Up").says("Summons 2 to 6 water moccasins")
            && stage.says("rules/quaff.ron:")
    );
    assert!(stage.play("Enter").says("over the rim") && has_seen(&mut stage, "snakes"));
    assert!(
        stage
            .play("Right Esc Enter")
            .says("Left to chance: 6.0 tries on average, at 2.7 fountains")
    );
    assert!(stage.says("Esc: walk"));
    assert!(stage.play("Esc Down").world().resource::<Shown>().hero.square == square + IVec2::Y);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_gaze_flies_the_view_to_what_it_finds_and_back() {
    const THRONE_ROOM_GOLD: IVec2 = IVec2::new(16, 28);
    let mut stage = Stage::new(&[]);
    let in_the_middle = |stage: &mut Stage, square| {
        let camera = stage.world().resource::<CameraView>();
        camera.to_viewport(centre_of(square)).distance(camera.stage.center()) < 150.0
    };
    let is_the_gold_on_a_floor = |stage: &mut Stage| {
        stage.world().resource::<Shown>().terrain_at(THRONE_ROOM_GOLD).is_some()
    };
    for is_calm in [false, true] {
        stage.settings().reduced_motion = is_calm;
        stage
            .begin(NewGame::hall, &["carry=crystal ball", "int=25"])
            .play("a l")
            .press(Key::Character("$".into()));
        assert!((0..100).any(|_| in_the_middle(stage.tick(1), THRONE_ROOM_GOLD)));
        assert!(is_the_gold_on_a_floor(&mut stage));
        let hero = stage.tick(80).world().resource::<Shown>().hero.square;
        assert!(in_the_middle(&mut stage, hero) && !is_the_gold_on_a_floor(&mut stage));
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn the_dials_change_the_odds() {
    let mut stage = Stage::new(&[]);
    stage.begin(NewGame::hall, &["int=10"]).play("Tab Tab");
    assert!(stage.says("If you gaze") && stage.says("50.0%") && !stage.says("☠"));
    assert!(stage.play("c Tab Left Left").says("☠"));
    assert!(stage.play("Down Down Down Down Down Down Right").says("55.0%"));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn the_arrows_are_for_walking_again_once_a_hint_has_been_followed() {
    for keys in ["Enter Enter Down", "Enter Up Space Down"] {
        let mut stage = Stage::new(&[]);
        let square = stage.begin(NewGame::hall, &[]).world().resource::<Shown>().hero.square;
        assert!(has_seen(stage.play(keys), "demon"));
        assert_eq!(stage.world().resource::<Shown>().hero.square, square + IVec2::Y, "{keys}");
    }
}
