//! How the view stages what happens. Run these with `cargo window-tests`.

use std::time::Duration;

use bevy::{input::keyboard::Key, prelude::*};
use bevy_ecs_tilemap::tiles::TileVisible;

use super::harness::{Mod, Stage};
use crate::{
    game::{Action, Control, NewGame, PlayerAction, Rulebook, headless::Programme},
    rules::Verb,
    view::{
        intent::GoTo,
        playback::Shown,
        screens::{Gallery, go_to},
        world::{AnimationOutput, CameraView, Figure, FigureKey, centre_of},
    },
};

/// The fountain beside which the Hall begins.
const FOUNTAIN: IVec2 = IVec2::new(21, 7);

fn force(stage: &mut Stage, outcome: &str) {
    stage.world().write_message(PlayerAction::Control(Control::Force(
        Action::new(Verb::Quaff),
        outcome.into(),
    )));
}

/// The hero's figure, and the state that an animation has her in.
fn hero(stage: &mut Stage) -> (Figure, Option<&'static str>) {
    let world = stage.world();
    let key = FigureKey::Actor(world.resource::<Shown>().hero.uid);
    let figure = world.query::<&Figure>().iter(world).find(|it| it.key == key).unwrap().clone();
    (
        figure,
        world.resource::<AnimationOutput>().poses.get(&key).and_then(|it| Some(it.state?.as_str())),
    )
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn from_any_side_the_hero_steps_to_the_rim_faces_the_water_drinks_and_steps_back() {
    let mut stage = Stage::new(&[]);
    for (keys, side) in
        [("", -1.0), ("k", -1.0), ("u", -1.0), ("u l", 1.0), ("u n", 1.0), ("n l", 1.0)]
    {
        let before = hero(stage.begin(NewGame::hall, &["fountain=plain"]).play(keys)).0.place();
        force(&mut stage, "tepid");
        let (figure, state) = hero(stage.tick(7));
        assert_eq!(figure.place() - centre_of(FOUNTAIN), Vec2::new(24.0 * side, 0.0), "{keys}");
        assert_eq!((figure.faces_left, state), (side > 0.0, Some("drink")), "{keys}");
        assert_eq!(hero(stage.tick(100)).0.place(), before, "{keys}");
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_monster_behind_her_makes_way_as_she_does_for_the_fountain() {
    let mut stage = Stage::new(&[]);
    stage.begin(NewGame::hall, &["fountain=plain", "hp=900"]);
    for _ in 0..8 {
        stage.world().write_message(PlayerAction::Control(Control::Summon("kitten".into())));
        stage.tick(30);
    }
    let her = hero(&mut stage).0;
    let world = stage.world();
    let mut figures = world.query::<&Figure>();
    let behind = figures.iter(world).find(|it| it.square == her.square - IVec2::X).unwrap();
    assert_eq!(her.place() - behind.place(), Vec2::new(16.0, 0.0));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_key_pressed_during_an_animation_acts_at_once() {
    let mut stage = Stage::new(&[]);
    force(stage.begin(NewGame::hall, &["fountain=plain"]), "gem");
    stage.tick(3).press(Key::ArrowLeft);
    let (figure, state) = hero(stage.tick(2));
    assert_eq!((figure.square, state), (FOUNTAIN - 2 * IVec2::X, None));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn she_turns_the_way_that_she_zaps() {
    let mut stage = Stage::new(&[]);
    for (key, faces_left) in [(Key::ArrowLeft, true), (Key::ArrowRight, false)] {
        stage.begin(NewGame::hall, &["item=wand of sleep"]).play("z Enter").press(key);
        let (figure, state) = hero(stage.tick(4));
        assert_eq!((figure.faces_left, state), (faces_left, Some("hold")));
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_dry_basin_is_four_tiles() {
    let mut stage = Stage::new(&[]);
    let tiles = |stage: &mut Stage| {
        let world = stage.tick(120).world();
        world.query::<&TileVisible>().iter(world).filter(|it| it.0).count()
    };
    let before = tiles(stage.begin(NewGame::hall, &["fountain=magic"]));
    force(&mut stage, "dry_up");
    assert_eq!(tiles(&mut stage), before + 4);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn the_real_watchman_runs_up_to_warn_her() {
    let mut stage = Stage::new(&[]);
    force(stage.begin(NewGame::hall, &["fountain=magic", "town=true"]), "town_warning");
    let is_a_monster_pointing = |stage: &mut Stage| {
        let world = stage.tick(1).world();
        let mut poses = world.resource::<AnimationOutput>().poses.values();
        poses.any(|pose| {
            pose.state.is_some_and(|it| it.as_str() == "point") && pose.offset != Vec2::ZERO
        })
    };
    assert!((0..120).any(|_| is_a_monster_pointing(&mut stage)));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_hero_whose_sprite_lacks_a_state_shows_her_idle_frames() {
    let pack = Mod::new(
        r#"(colors: [(id: "loud", key: '!', hex: "ff00ff")],
        sprites: [Patch(id: "valkyrie", glow: "!", frames: [["!!!!", "!!!!", "!!!!", "!!!!"]])])"#,
    );
    let mut stage = Stage::new(&[pack.key()]);
    force(stage.begin(NewGame::hall, &["fountain=plain"]), "tepid");
    assert_eq!(hero(stage.tick(3)).1, Some("drink"));
    let picture = stage.capture(Duration::ZERO).unwrap();
    assert_eq!(picture.pixels().filter(|it| it.0 == [255, 0, 255, 255]).count(), 4 * 4 * 3 * 3);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn reduced_motion_stills_the_title_and_the_gallerys_camera() {
    let mut stage = Stage::new(&[]);
    stage.begin(NewGame::hall, &[]);
    for is_reduced in [false, true] {
        stage.settings().reduced_motion = is_reduced;
        go_to(stage.world(), GoTo::Title);
        let [first, second] = [(); 2].map(|()| stage.tick(10).capture(Duration::ZERO).unwrap());
        assert_eq!(first == second, is_reduced);

        let rules = stage.world().resource::<Rulebook>().clone();
        Gallery::with(&rules, Programme::of(&rules), Some("quaff/nymph".into()))
            .open(stage.world());
        let [far, near] =
            [6, 30].map(|ticks| stage.tick(ticks).world().resource::<CameraView>().zoom);
        assert_eq!(near > far, !is_reduced);
    }
}
