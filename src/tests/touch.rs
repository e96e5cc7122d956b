//! Fingers, in the whole view. Run these with `cargo window-tests`.

use bevy::{
    camera::NormalizedRenderTarget,
    input::touch::TouchPhase,
    picking::{
        backend::HitData,
        pointer::{Location, PointerId},
    },
    prelude::*,
    ui::UiGlobalTransform,
};

use super::harness::Stage;
use crate::{
    game::NewGame,
    rules::Id,
    view::{
        intent::Intent,
        state::{DialogStack, OddsPart, SeenOutcomes},
    },
};

fn node_with<T: Component + PartialEq>(stage: &mut Stage, wanted: T) -> (Entity, Vec2) {
    let mut nodes = stage.world().query::<(Entity, &T, &UiGlobalTransform)>();
    let (node, _, at) = nodes.iter(stage.world()).find(|it| *it.1 == wanted).unwrap();
    (node, at.translation)
}

fn touch(stage: &mut Stage, id: u64, phase: TouchPhase, position: Vec2) {
    let window = Entity::PLACEHOLDER;
    stage.world().write_message(TouchInput { phase, position, window, force: None, id });
}

/// A film has no window for picking to look in, so this says what the finger is on.
fn put_down(stage: &mut Stage, (node, position): (Entity, Vec2)) {
    let target = NormalizedRenderTarget::None { width: 1280, height: 720 };
    let hit = HitData::new(Entity::PLACEHOLDER, 0.0, None, None);
    let press = Press { button: PointerButton::Primary, hit, count: 1 };
    stage.world().trigger(Pointer::new(
        PointerId::Touch(0),
        Location { target, position },
        press,
        node,
    ));
    touch(stage, 0, TouchPhase::Started, position);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_finger_rests_on_a_row_to_read_it_and_taps_to_make_it_happen() {
    let mut stage = Stage::new(&[]);
    stage.begin(NewGame::hall, &[]).play("");
    // The quickest tap begins and ends within one frame.
    for (ticks, happens) in [(20, false), (0, true)] {
        let row = node_with(&mut stage, OddsPart::Row(Id::new("gush")));
        put_down(&mut stage, row);
        assert!(happens || stage.tick(ticks).says("Floods squares up to 7 away"));
        touch(&mut stage, 0, TouchPhase::Ended, row.1);
        let seen = stage.tick(80).world().resource::<SeenOutcomes>();
        assert_eq!(seen.contains(&Id::new("gush")), happens);
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_swipe_turns_a_menus_page_and_chooses_nothing() {
    let mut stage = Stage::new(&[]);
    stage.begin(NewGame::hall, &[]).play("?");
    let open = stage.world().resource::<DialogStack>().top().cloned();
    let row = node_with(&mut stage, Intent::ChooseRow(3));
    put_down(&mut stage, row);
    touch(stage.tick(2), 0, TouchPhase::Ended, row.1 - 100.0 * Vec2::Y);
    let dialogs = stage.play("").world().resource::<DialogStack>();
    assert!(dialogs.top() == open.as_ref() && dialogs.cursor() > 10);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn two_fingers_pinch_to_zoom() {
    let mut stage = Stage::new(&[]);
    stage.begin(NewGame::hall, &[]).play("");
    touch(&mut stage, 0, TouchPhase::Started, Vec2::new(400.0, 300.0));
    touch(&mut stage, 1, TouchPhase::Started, Vec2::new(500.0, 300.0));
    for (x, zoom) in [(510.0, 3), (560.0, 4), (490.0, 3)] {
        touch(stage.tick(1), 1, TouchPhase::Moved, Vec2::new(x, 300.0));
        assert_eq!(stage.tick(2).settings().zoom, zoom);
    }
}
