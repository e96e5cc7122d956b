//! Drawing only the changed part of the interface. Run these with `cargo window-tests`.

use std::time::Duration;

use bevy::prelude::*;
use image::RgbaImage;

use super::harness::Stage;
use crate::{game::NewGame, view::recorder::KeyScript};

/// The picture once it has come to rest, with the clock stopped.
fn at_rest(stage: &mut Stage) -> RgbaImage {
    (0..3).map(|_| stage.capture(Duration::ZERO).unwrap()).reduce(|_, later| later).unwrap()
}

/// The same, after a sheet has been laid over the whole window and taken away.
fn drawn_afresh(stage: &mut Stage) -> RgbaImage {
    let node = Node { width: percent(100), height: percent(100), ..default() };
    let looks = (BackgroundColor(Color::WHITE), GlobalZIndex(i32::MAX));
    let sheet = stage.world().spawn((node, looks, Pickable::IGNORE)).id();
    assert!(stage.capture(Duration::ZERO).unwrap().iter().all(|&channel| channel == 255));
    stage.world().despawn(sheet);
    at_rest(stage)
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn the_interface_looks_the_same_as_if_all_of_it_were_drawn_in_every_frame() {
    let mut stage = Stage::new(&[]);
    stage.begin(NewGame::hall, &[]);
    // The tour's arrow, floating labels, the log, a menu's cursor, and the cards of the odds.
    for key in "Space 1 q i Down Esc Enter Down Esc x Left Esc".parse::<KeyScript>().unwrap().0 {
        stage.press(key.clone());
        for millis in [40, 240, 240, 240] {
            stage.capture(Duration::from_millis(millis)).unwrap();
            assert!(at_rest(&mut stage) == drawn_afresh(&mut stage), "after {key:?}");
        }
    }
    // What changes while the cameras are off is drawn once they are on.
    stage.play("i").tick(10);
    assert!(at_rest(&mut stage) == drawn_afresh(&mut stage));
}
