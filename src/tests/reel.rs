//! The Gallery as a film: its reel, its loop and its pictures. Run these with `cargo window-tests`.

use std::collections::BTreeSet;

use bevy::{input::keyboard::Key, prelude::*};

use super::harness::{Mod, Stage};
use crate::{
    game::{NewGame, Perception, Rulebook, headless::Programme, rule_reload::NextRules},
    view::{
        intent::GoTo,
        playback::{Playback, Shown},
        screens::{Gallery, go_to},
    },
};

fn scene(stage: &mut Stage) -> Option<(String, u64)> {
    let gallery = stage.world().get_resource::<Gallery>()?;
    Some((gallery.scene()?.id.clone(), gallery.begun))
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn the_idle_title_plays_a_minute_of_all_three_subjects_with_no_dead_air_and_comes_back() {
    let mut stage = Stage::new(&[]);
    go_to(stage.world(), GoTo::Title);
    assert!(scene(stage.tick(19 * 20)).is_none() && scene(stage.tick(30)).is_some());
    let (mut ticks, mut still, mut square, mut subjects) = (0, 0, None, BTreeSet::new());
    while let Some((id, _)) = scene(stage.tick(1)) {
        let now = stage.world().resource::<Shown>().hero.square;
        let has_walked = square.replace(now) != Some(now);
        still = if has_walked || stage.world().resource::<Playback>().is_busy() {
            0
        } else {
            still + 1
        };
        assert!(still < 20, "{id} is still for a second");
        ticks += 1;
        subjects.insert(id.split('/').next().unwrap().to_owned());
        assert!(ticks < 70 * 20);
    }
    assert!(ticks > 50 * 20, "{ticks}");
    assert!(["quaff", "gaze", "intrinsic"].iter().all(|it| subjects.contains(*it)));
    assert!(stage.tick(5).says("Enter the Hall"));

    assert!(stage.tick(21 * 20).says("press any key"));
    stage.press(Key::Character("q".into()));
    assert!(stage.tick(5).says("Enter the Hall") && stage.app.should_exit().is_none());

    assert!(stage.tick(21 * 20).says("press any key"));
    let moved = CursorMoved { window: Entity::PLACEHOLDER, position: Vec2::ONE, delta: None };
    stage.world().write_message(moved);
    assert!(stage.tick(5).says("Enter the Hall"));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn from_the_hall_the_gallery_opens_on_something_new_and_leads_back_to_the_same_hall() {
    let mut stage = Stage::new(&[]);
    let before = Perception::clone(
        stage.begin(NewGame::hall, &[]).play("Space").world().resource::<Shown>(),
    );
    stage.press(Key::Character("3".into()));
    assert_eq!(scene(stage.tick(10)).unwrap().0, "quaff/snakes");
    assert_eq!(**stage.play("Esc").world().resource::<Shown>(), before);
    // The demon was on show, and still leaves at the next action.
    let monsters = stage.play("Down").world().resource::<Shown>().monsters.len();
    assert_eq!(monsters + 1, before.monsters.len());

    go_to(stage.world(), GoTo::Title);
    assert!(stage.play("").play("g Esc").says("Enter the Hall"));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_named_scene_loops_and_starts_again_under_new_rules() {
    let mut stage = Stage::new(&[]);
    let rules = stage.world().resource::<Rulebook>().clone();
    Gallery::with(&rules, Programme::of(&rules.0), Some("quaff/snakes".into())).open(stage.world());
    let (id, begun) = scene(stage.tick(300)).unwrap();
    assert!(
        id == "quaff/snakes" && begun > 1 && stage.says("Summons 2 to 6") && stage.says("1/30")
    );

    let (_, begun) = scene(stage.play("r").tick(5)).unwrap();
    let pack =
        r#"(rules: [Patch(id: "snakes", then: [Summon(monster: "water_moccasin", count: 9)])])"#;
    stage.world().resource_mut::<NextRules>().set(Mod::new(pack).load().unwrap());
    assert_eq!(scene(stage.tick(4)), Some((id, begun + 1)));
    assert!(stage.says("Summons 9 water moccasins"));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn every_scene_of_a_chapter_has_a_picture_of_its_own() {
    let mut stage = Stage::new(&["frog-king"]);
    go_to(stage.world(), GoTo::Gallery);
    stage.play("Space l Tab");
    let world = stage.world();
    let mut nodes = world.query::<&ImageNode>();
    let pictures = nodes.iter(world).filter(|node| node.rect.is_none());
    let pictures = pictures.filter_map(|node| world.resource::<Assets<Image>>().get(&node.image));
    let pictures = Vec::from_iter(pictures.filter(|it| it.width() > 1).map(|it| &it.data));
    assert_eq!((pictures.len(), BTreeSet::from_iter(&pictures).len()), (10, 10));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn the_scene_of_a_hook_or_of_an_aimed_verb_plays_beside_its_own_odds() {
    let pack = Mod::new(
        r#"(features: [(id: "plate", name: "loose plate", sprite: "urn", on: {Enter: [Roll([
            (id: "clicks", label: "It clicks", then: [Show("tepid")]), (id: "sticks", label: "It sticks", weight: 6)])]})],
        exhibits: [(id: "plate", verb: Enter, situation: ["feature=plate"]),
                   (id: "far", verb: Throw, level: "bare_room", situation: ["item=mace", "monster=jackal", "aim=-4,0", "xl=1"])])"#,
    );
    let mut stage = Stage::new(&[pack.key()]);
    let rules = stage.world().resource::<Rulebook>().clone();
    for (scene, words) in [
        ("plate/clicks", ["What can happen", "loose plate", "85.7%"]),
        ("far/throw_hits", ["If you throw", "jackal", "75.0%"]),
    ] {
        Gallery::with(&rules, Programme::of(&rules.0), Some(scene.into())).open(stage.world());
        stage.tick(10);
        assert_eq!(words.map(|it| stage.says(it)), [true; 3], "{scene}");
        assert!(!stage.says("If you quaff"));
    }
}
