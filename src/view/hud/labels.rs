//! Text over the world, at full resolution: the texts of animations, and marks on what is detected.

use bevy::prelude::*;

use super::slots::LabelLayer;
use crate::{
    game::{grid::grid_squares, perception::Perception},
    rules::{
        Rules,
        defs::{Label, ThemeColor},
    },
    view::{
        playback::{Shown, shown_or_rules_changed},
        state::FloorMap,
        system_order::ViewSystems,
        widgets::{TextStyle, Theme},
        world::{AnimationOutput, CameraView, centre_of},
    },
};

/// The room that a label is centred in.
const BOX: Vec2 = Vec2::new(300.0, 40.0);

pub(super) fn plugin(app: &mut App) {
    let mark_detected =
        mark_detected.run_if(shown_or_rules_changed.or_eager(resource_changed::<FloorMap>));
    app.add_systems(
        Update,
        (mark_detected, write_captions, place_labels).chain().in_set(ViewSystems::Draw),
    );
}

/// The point of the world that a label sits on.
#[derive(Component)]
pub(super) struct WorldAnchor(pub Vec2);

/// On a label that marks a detected thing, or a landmark on the map of the floor.
#[derive(Component)]
pub(crate) struct DetectionMark;

/// On a label that shows an animation's `Text` part.
#[derive(Component)]
struct AnimationLabel;

pub(super) fn world_label(layer: Entity, place: Vec2, content: impl Bundle) -> impl Bundle {
    (label_box(layer, place), children![content])
}

fn label_box(layer: Entity, place: Vec2) -> impl Bundle {
    let node = Node {
        position_type: PositionType::Absolute,
        width: px(BOX.x),
        height: px(BOX.y),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..default()
    };
    (WorldAnchor(place), node, ChildOf(layer))
}

/// What the map of the floor names.
fn landmarks<'a>(
    rules: &'a Rules,
    shown: &'a Perception,
) -> impl Iterator<Item = (IVec2, &'a str)> {
    let stairs =
        grid_squares(shown.size).filter_map(|at| Some((at, shown.way_at(at)?.name(rules))));
    stairs
        .filter(|(at, _)| *at != shown.hero.square)
        .chain([(shown.hero.square, rules.label(Label::YouAreHere))])
}

fn mark_detected(
    theme: Theme,
    floor_map: Res<FloorMap>,
    shown: Res<Shown>,
    layer: Single<Entity, With<LabelLayer>>,
    old: Query<Entity, With<DetectionMark>>,
    mut commands: Commands,
) {
    old.iter().for_each(|mark| commands.entity(mark).despawn());
    for (square, name) in landmarks(&theme.rules, &shown).filter(|_| floor_map.0) {
        let color = if square == shown.hero.square { ThemeColor::Bright } else { ThemeColor::Gold };
        commands.spawn((
            DetectionMark,
            world_label(
                *layer,
                centre_of(square - IVec2::Y * 2) - Vec2::Y * 8.0,
                theme.outlined(name, TextStyle::Body, theme.color(color)),
            ),
        ));
    }
    let squares = grid_squares(shown.size);
    for (square, class) in squares.filter_map(|at| Some((at, shown.detected_at(at)?))) {
        let color =
            if shown.monster_at(square).is_some() { ThemeColor::Arcane } else { ThemeColor::Gold };
        let node = Node {
            min_width: px(28),
            min_height: px(28),
            align_items: AlignItems::Center,
            justify_content: JustifyContent::Center,
            ..default()
        };
        let symbol = theme.text(theme.rules.classes[class].symbol, TextStyle::Body, color);
        let label = commands.spawn((DetectionMark, label_box(*layer, centre_of(square)))).id();
        let mut mark =
            commands.spawn((ChildOf(label), theme.highlight(node, ThemeColor::Panel, color)));
        // The picture of one monster would pass for another of its class.
        match theme.rules.picture_of(class).filter(|_| shown.monster_at(square).is_none()) {
            Some(picture) => mark.with_child(theme.icon_within(picture, 32.0)),
            None => mark.with_child(symbol),
        };
    }
}

fn write_captions(
    theme: Theme,
    output: Res<AnimationOutput>,
    layer: Single<Entity, With<LabelLayer>>,
    old: Query<Entity, With<AnimationLabel>>,
    mut commands: Commands,
) {
    old.iter().for_each(|caption| commands.entity(caption).despawn());
    for caption in &output.captions {
        commands.spawn((
            AnimationLabel,
            world_label(
                *layer,
                caption.place,
                theme.outlined(&caption.text, TextStyle::Body, caption.color.into()),
            ),
        ));
    }
}

/// What is detected beyond the stage waits at its edge, in the right direction.
pub(super) fn place_labels(
    camera_view: Res<CameraView>,
    (floor_map, output): (Res<FloorMap>, Res<AnimationOutput>),
    mut labels: Query<(&WorldAnchor, &mut Node, Has<DetectionMark>)>,
) {
    // The corners of the stage are left to the panels that lie there.
    let middle = camera_view.stage.center();
    let reach = (camera_view.stage.half_size() - Vec2::new(24.0, 90.0)).max(Vec2::ONE);
    for (anchor, mut node, is_a_mark) in &mut labels {
        let mut offset = camera_view.to_viewport(anchor.0) - middle;
        if is_a_mark
            && !floor_map.0
            && !Rect::from_center_half_size(Vec2::ZERO, reach).contains(offset)
        {
            offset /= (offset / reach).length();
        }
        let corner = (middle + offset - BOX / 2.0).round();
        // While the camera flies, its animation shows what was found.
        let display =
            if is_a_mark && output.shot.is_some() { Display::None } else { Display::Flex };
        let placed = Node { display, left: px(corner.x), top: px(corner.y), ..node.clone() };
        node.set_if_neq(placed);
    }
}
