//! Nothing in the interface is clipped or overlaps, at any size of window or scale. Run these with `cargo window-tests`.

use bevy::{
    input::keyboard::Key,
    prelude::*,
    ui::{CalculatedClip, UiGlobalTransform},
};

use super::{
    harness::{Mod, Stage},
    open_rules::window::CHARMS_AND_VERBS,
};
use crate::{
    game::{Ending, NewGame},
    view::{
        intent::GoTo,
        playback::Shown,
        screens::{begin_game, go_to},
        settings::Settings,
        state::PointerKind,
        world::{CameraView, centre_of},
    },
};

/// Layout rounds to whole pixels.
const SLACK: f32 = 1.5;

/// A node that is in sight: where it is, and what it says if it is text.
struct Seen {
    entity: Entity,
    area: Rect,
    clip: Option<Rect>,
    text: Option<String>,
    is_framed: bool,
    ancestors: Vec<Entity>,
}

fn nodes_in_sight(world: &mut World) -> Vec<Seen> {
    let mut nodes =
        world.query::<(Entity, &ComputedNode, &UiGlobalTransform, &InheritedVisibility)>();
    let nodes = nodes.iter(world).filter(|(_, node, _, visible)| visible.get() && !node.is_empty());
    let seen = |(entity, node, at, _): (Entity, &ComputedNode, &UiGlobalTransform, _)| Seen {
        entity,
        area: Rect::from_center_size(at.translation, node.size),
        clip: world.get::<CalculatedClip>(entity).map(|it| it.clip),
        text: world.get::<Text>(entity).map(|it| it.0.clone()).filter(|it| !it.is_empty()),
        is_framed: world.get::<ImageNode>(entity).is_some_and(|it| it.image_mode.uses_slices()),
        ancestors: std::iter::successors(Some(entity), |&it| {
            Some(world.get::<ChildOf>(it)?.parent())
        })
        .skip(1)
        .collect(),
    };
    nodes.map(seen).collect()
}

fn holds(outer: Rect, inner: Rect) -> bool {
    outer.inflate(SLACK).contains(inner.min) && outer.inflate(SLACK).contains(inner.max)
}

fn overlap(a: Rect, b: Rect) -> bool {
    a.intersect(b).size().min_element() > SLACK
}

/// Text that is cut off or runs out of its frame, frames and texts that overlap, and frames over the hero.
fn flaws(world: &mut World, shows_the_hero: bool) -> Vec<String> {
    let nodes = nodes_in_sight(world);
    let name = |node: &Seen| {
        let inner = nodes
            .iter()
            .filter(|it| it.entity == node.entity || it.ancestors.contains(&node.entity));
        inner.filter_map(|it| it.text.clone()).min().unwrap_or_default()
    };
    let (camera, scale) = (world.resource::<CameraView>(), world.resource::<UiScale>().0);
    let window = Rect::from_corners(Vec2::ZERO, camera.viewport * scale);
    let hero = camera.to_viewport(centre_of(world.resource::<Shown>().hero.square)) * scale;
    let mut flaws = Vec::new();
    let parts: Vec<_> = nodes.iter().filter(|it| it.is_framed || it.text.is_some()).collect();
    for (nth, node) in parts.iter().enumerate() {
        let frames =
            parts.iter().filter(|it| node.ancestors.contains(&it.entity)).map(|it| it.area);
        if !frames.chain(node.clip).chain([window]).all(|it| holds(it, node.area)) {
            flaws.push(format!("{:?} is cut off", name(node)));
        }
        if shows_the_hero
            && node.is_framed
            && node.area.inflate(8.0 * camera.zoom * scale).contains(hero)
        {
            flaws.push(format!("{:?} covers the hero", name(node)));
        }
        for other in parts[..nth].iter().filter(|other| overlap(other.area, node.area)) {
            let is_nested =
                node.ancestors.contains(&other.entity) || other.ancestors.contains(&node.entity);
            // The copies that outline a text are its siblings.
            let is_an_outline =
                node.text == other.text && node.text.is_some() && node.ancestors == other.ancestors;
            if !is_nested && !is_an_outline {
                flaws.push(format!("{:?} overlaps {:?}", name(node), name(other)));
            }
        }
    }
    flaws
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn nothing_is_clipped_or_overlaps_at_any_size_or_scale() {
    const LADEN: &str = "carry=crystal ball, wand of fire, blessed greased rustproof +3 black dragon scale mail, yeti corpse";
    let [least, .., most] = Settings::SCALES;
    let mut stage = Stage::new(&[]);
    let mut found = Vec::new();
    const PHONE: (u32, u32, u32) = (690, 390, 100);
    let windows = [
        (960, 540, most),
        (960, 540, least),
        (1366, 768, 100),
        (1366, 768, most),
        (3840, 2160, 110),
        (3840, 2160, most),
        PHONE,
    ];
    for (nth, (width, height, scale)) in windows.into_iter().enumerate() {
        stage.resize(width, height);
        if (width, height, scale) == PHONE {
            stage.world().insert_resource(PointerKind::Finger);
        }
        *stage.settings() = Settings { interface_scale: scale, smooth_font: nth == 3, ..default() };
        let mut look = |stage: &mut Stage, keys: &str, shows_the_hero| {
            let flaws = flaws(stage.play(keys).world(), shows_the_hero);
            found.extend(
                flaws
                    .into_iter()
                    .map(|it| format!("{width} × {height} at {scale}%, after {keys:?}: {it}")),
            );
        };
        stage.begin(
            NewGame::hall,
            &[
                LADEN,
                "has=speed, see_invisible, warning, luck, jumping, conflict, searching",
                "hp=900",
            ],
        );
        let in_the_hall = [
            "",
            "i",
            "a",
            "Esc Esc d",
            "Esc z Enter",
            "Esc Esc Tab Tab c",
            "Tab",
            "c",
            "Esc Tab",
            "Tab g",
            "Esc Esc a l",
            "Esc Esc o",
            "Enter Down",
            "Esc Esc ?",
            "Esc p",
            "Esc x",
            "Esc Esc",
            "s",
            "Esc m",
        ];
        in_the_hall.into_iter().for_each(|keys| look(&mut stage, keys, true));

        // Each table, with the card of a row, and then until dry. A card is a tooltip, and may cover the hero.
        stage.begin(NewGame::hall, &["hp=9"]);
        ["Enter", "Right", "Up Up", "Up Up Enter", "Right Down", "Right", "Esc"]
            .into_iter()
            .for_each(|keys| look(&mut stage, keys, false));

        // A quaff lights its rows in the odds.
        stage.begin(NewGame::hall, &["town=true", "fountain=magic", "luck=4"]);
        look(&mut stage, "q", true);

        stage.begin(NewGame::descent, &["floor=delphi", "hp=1", "carry=potion of acid"]);
        ["", "q f"].into_iter().for_each(|keys| look(&mut stage, keys, true));
        assert!(stage.world().contains_resource::<Ending>());
        look(&mut stage, "d", true);

        let charms = "carry=loaded die, demon's contract, silk ribbon, mermaid's comb";
        stage.begin(NewGame::descent, &["feature=fountain", charms, "pearls_held=9"]);
        ["", "p c", "Down", "Enter", "Esc i", "Esc"]
            .into_iter()
            .for_each(|keys| look(&mut stage, keys, true));

        go_to(stage.world(), GoTo::Title);
        ["", "a", "Tab", "Tab", "Tab", "Esc r", "Tab Tab"]
            .into_iter()
            .for_each(|keys| look(&mut stage, keys, false));
        go_to(stage.world(), GoTo::Gallery);
        ["Space", "l", "Tab Tab", "Tab Tab Tab Tab Tab"]
            .into_iter()
            .for_each(|keys| look(&mut stage, keys, false));
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn on_a_phone_no_panel_or_tip_covers_the_hero_whichever_way_the_camera_leans() {
    let mut stage = Stage::new(&[]);
    stage.resize(690, 390);
    stage.world().insert_resource(PointerKind::Finger);
    for seed in 1..=24 {
        // The settings remember which tips have been given.
        *stage.settings() = Settings::default();
        begin_game(stage.world(), NewGame::descent, Some(seed), default());
        stage.settle();
        assert!(stage.play("").says("explores"), "seed {seed} gave no tip");
        assert_eq!(flaws(stage.world(), true), [""; 0], "seed {seed}");
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn on_a_phone_no_hint_of_the_tour_covers_the_hero() {
    let mut stage = Stage::new(&[]);
    stage.resize(690, 390);
    stage.world().insert_resource(PointerKind::Finger);
    stage.begin(NewGame::hall, &[]);
    for stop in 1..=11 {
        assert!(stage.play("Space").tick(20).says("Show me"), "no hint after stop {stop}");
        assert_eq!(flaws(stage.world(), true), [""; 0], "after stop {stop}");
    }
    assert!(stage.says("The Gallery has"));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn bent_rows_and_many_verbs_fit_at_any_scale() {
    let pack = Mod::new(CHARMS_AND_VERBS);
    let mut stage = Stage::new(&[pack.key()]);
    let mut found = Vec::new();
    for scale in [100, 110, 125] {
        stage.settings().interface_scale = scale;
        for game in [NewGame::hall, NewGame::descent] {
            stage.begin(
                game,
                &["carry=cup, sieve, flute, veil, plug, paw, thorn", "feature=fountain"],
            );
            for page in 1..=3 {
                let flaws = flaws(stage.play("").world(), true);
                found.extend(flaws.into_iter().map(|it| format!("page {page} at {scale}%: {it}")));
                stage.press(Key::F6);
            }
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}
