//! Keyboards, trackpads and file systems other than the usual.

use std::{collections::BTreeSet, io, time::Duration};

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
        mouse::MouseScrollUnit,
    },
    prelude::*,
};

use super::harness::{Lab, Mod, Stage, load};
use crate::{
    game::{NewGame, Rulebook, rule_reload::NextRules},
    platform::writing::retry_while_in_use,
    view::{
        input::{keyboard::Modifiers, wheel::Wheel},
        world::{FrameChoice, Sheets},
    },
};

fn event(key_code: KeyCode, logical_key: Key, state: ButtonState) -> KeyboardInput {
    KeyboardInput {
        key_code,
        logical_key,
        state,
        text: None,
        repeat: false,
        window: Entity::PLACEHOLDER,
    }
}

/// What a key that types `text` stands for, `seconds` after each of `held` went down.
fn meaning(held: &[(KeyCode, Key)], code: KeyCode, text: &str, seconds: u64) -> Option<char> {
    let mut modifiers = Modifiers::default();
    for (code, key) in held {
        assert_eq!(
            modifiers.read(&event(*code, key.clone(), ButtonState::Pressed), Duration::ZERO),
            None
        );
    }
    let key = if code == KeyCode::Space { Key::Space } else { Key::Character(text.into()) };
    let press = KeyboardInput { text: Some(text.into()), ..event(code, key, ButtonState::Pressed) };
    modifiers.read(&press, Duration::from_secs(seconds))?.ascii
}

#[test]
fn a_key_means_the_same_on_any_layout() {
    use KeyCode::*;
    let shift = &[(ShiftLeft, Key::Shift)][..];
    for (layout, held, code, text, meant) in [
        ("Greek", &[][..], KeyQ, ";", Some('q')),
        ("Hebrew", &[], KeyW, "'", Some('w')),
        ("Russian", &[], KeyF, "а", Some('f')),
        ("Russian", shift, KeyD, "В", Some('D')),
        ("Russian", shift, Period, "Ю", Some('>')),
        ("Russian", shift, Digit7, "?", Some('?')),
        ("French", &[], KeyA, "q", Some('q')),
        ("French", &[], KeyM, ",", Some(',')),
        ("Dvorak", &[], KeyQ, "'", Some('\'')),
        ("Turkish", &[], Period, "ç", None),
        ("a dead key, then Space", &[], Space, "^", Some('^')),
        ("Caps Lock", &[], KeyY, "Y", Some('y')),
        ("Caps Lock", shift, KeyY, "y", Some('Y')),
        (
            "AltGr on Windows",
            &[(ControlLeft, Key::Control), (AltRight, Key::Alt)],
            KeyQ,
            "@",
            Some('@'),
        ),
    ] {
        assert_eq!(meaning(held, code, text, 0), meant, "{layout}: {text}");
    }
}

#[test]
fn a_modifier_whose_release_never_came_is_not_believed_for_long() {
    let command = [(KeyCode::SuperLeft, Key::Super)];
    assert_eq!(
        [0, 5].map(|seconds| meaning(&command, KeyCode::KeyQ, "q", seconds)),
        [None, Some('q')]
    );
}

#[test]
fn scrolling_adds_up_to_steps_by_its_unit() {
    let steps = |unit, turns: &[f32]| {
        let mut wheel = Wheel::default();
        let turns = turns.iter().zip((0..).step_by(8));
        Vec::from_iter(
            turns.filter_map(|(&by, at)| wheel.turn(by, unit, Duration::from_millis(at))),
        )
    };
    assert_eq!(steps(MouseScrollUnit::Line, &[1.0, 1.0, -1.0]), [1, 1, -1]);
    assert_eq!(steps(MouseScrollUnit::Line, &[0.1; 20]), [1, 1]);
    assert_eq!(steps(MouseScrollUnit::Pixel, &[2.0; 10]), [0; 0]);
    assert_eq!(steps(MouseScrollUnit::Pixel, &[-200.0; 30]), [-1, -1]);
}

#[test]
fn a_file_that_is_held_for_a_moment_is_still_replaced() {
    let attempts = |kind: io::ErrorKind, failures| {
        let mut tried = 0;
        let done = retry_while_in_use(|| {
            tried += 1;
            if tried > failures { Ok(()) } else { Err(kind.into()) }
        });
        (done.is_ok(), tried)
    };
    assert_eq!(attempts(io::ErrorKind::PermissionDenied, 2), (true, 3));
    assert_eq!(attempts(io::ErrorKind::PermissionDenied, 99), (false, 5));
    assert_eq!(attempts(io::ErrorKind::StorageFull, 99), (false, 1));
}

#[test]
fn of_equally_good_steps_a_monster_takes_the_first_by_the_compass() {
    // A pillar stands squarely in the way, so that the ways round it are mirror images.
    let map = ["#########", "#.......#", "#@....Ix#", "#.......#", "#########"];
    let legend = [('I', r#"feature: "pillar""#), ('x', r#"monster: "jackal""#)];
    assert_eq!(Lab::new(&map, &legend, "", &[]).wait(1).monsters("jackal"), [IVec2::new(6, 3)]);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn no_size_of_window_and_no_reload_leaves_a_texture_behind() {
    let mut stage = Stage::new(&[]);
    // A sprite gets its texture when it is first drawn, which a new size of window may bring about.
    let world = stage.world();
    for sprite in world.resource::<Rulebook>().sprites.values_with_retired() {
        let sheet = &world.resource::<Sheets>()[&sprite.id];
        for state in sprite.states.keys().copied().map(Some).chain([None]) {
            sheet.frame_in(state, FrameChoice::Nth(0), 0.0).0.image();
        }
    }
    let textures = |stage: &mut Stage| stage.tick(6).world().resource::<Assets<Image>>().len();
    let before = textures(stage.begin(NewGame::hall, &[]).play(""));
    for width in (700..=1280).step_by(58) {
        stage.resize(width, 720);
        stage.tick(3);
    }
    assert!(textures(&mut stage) <= before);

    let tilesets = |stage: &mut Stage| {
        let world = stage.world();
        let mut layers = world.query::<&bevy_ecs_tilemap::map::TilemapTexture>();
        BTreeSet::from_iter(layers.iter(world).map(|it| it.image_handles()[0].id()))
    };
    let before = tilesets(&mut stage);
    stage.world().resource_mut::<NextRules>().set(load(&["frog-king"]).unwrap());
    assert!(tilesets(stage.tick(6)) == before && stage.says("reloaded"));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn particles_give_way_before_anything_in_the_room() {
    let part =
        "(time: (0, 9), play: Particles(count: 1000, life: 9, colors: [\"fire3\"])),".repeat(100);
    let pack = Mod::new(&format!(
        r#"(effects: [(id: "storm", length: 9, parts: [{part}])], rules: [Patch(id: "hero_waits", then: [Show("storm")])])"#
    ));
    let mut stage = Stage::new(&[pack.key()]);
    let count = |stage: &mut Stage| {
        let world = stage.world();
        let mut sprites = world.query::<(&Sprite, &Visibility)>();
        let shown = sprites.iter(world).filter(|(_, it)| **it != Visibility::Hidden);
        shown.fold((0, 0), |(pictures, all), (it, _)| {
            (pictures + usize::from(it.rect.is_some()), all + 1)
        })
    };
    let (calm, _) = count(stage.begin(NewGame::empty_room, &[]).play(""));
    stage.press(Key::Character("s".into()));
    let (in_the_storm, all) = count(stage.tick(4));
    assert!(
        all > 5000 && calm > 0 && in_the_storm * 10 >= calm * 9,
        "{calm}, {in_the_storm}, {all}"
    );
}
