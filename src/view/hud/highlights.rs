//! Frames round the part of the odds that the cursor is on, and round the button that the tour points at.

use bevy::prelude::*;

use super::slots::HighlightLayer;
use crate::{
    rules::defs::{IconSprite, ThemeColor},
    view::{
        intent::Intent,
        state::{DialogStack, OddsCursor, OddsPart, TourHint},
        system_order::ViewSystems,
        widgets::{ART_SCALE, NodeArea, Theme},
        window_layout::SIDE_WIDTH,
        world::CameraView,
    },
};

pub(super) fn plugin(app: &mut App) {
    // Before the panels are rebuilt, since new nodes have no place until they have been laid out.
    app.add_systems(Update, draw_highlights.in_set(ViewSystems::Light));
}

fn frame(theme: &Theme, area: Rect, color: ThemeColor) -> impl Bundle + use<> {
    let node = Node {
        position_type: PositionType::Absolute,
        left: px(area.min.x),
        top: px(area.min.y),
        width: px(area.width()),
        height: px(area.height()),
        border: UiRect::all(px(ART_SCALE)),
        ..default()
    };
    (Pickable::IGNORE, node, BorderColor::all(theme.color(color)))
}

fn draw_highlights(
    theme: Theme,
    (cursor, hint, dialogs, camera): (
        Res<OddsCursor>,
        Res<TourHint>,
        Res<DialogStack>,
        Res<CameraView>,
    ),
    parts: Query<(&OddsPart, NodeArea)>,
    buttons: Query<(&Intent, NodeArea)>,
    layer: Single<Entity, With<HighlightLayer>>,
    mut drawn: Local<[Option<Rect>; 2]>,
    mut commands: Commands,
) {
    let pointed =
        parts.iter().find(|(part, _)| Some(**part) == cursor.on && dialogs.top().is_none());
    let hinted = buttons.iter().filter(|(intent, _)| Some(*intent) == hint.button.as_ref());
    let hinted = hinted.map(|(_, node)| node.rect()).filter(|it| !it.is_empty());
    let wanted = [pointed.map(|(_, node)| node.rect()), hinted.max_by_key(|it| it.min.y as i32)];
    if std::mem::replace(&mut *drawn, wanted) == wanted {
        return;
    }
    commands.entity(*layer).despawn_children().with_children(|layer| {
        if let Some(area) = wanted[1] {
            layer.spawn(frame(&theme, area.inflate(ART_SCALE), ThemeColor::Gold));
            let (image, size) = theme.icon(IconSprite::Arrow.id(), 1.5 * ART_SCALE);
            // The arrow points in at the side of the odds, and down at the bar of buttons.
            let panel_edge = camera.viewport.x - SIDE_WIDTH;
            let (middle, turn) =
                match area.center().x > panel_edge && area.max.y < camera.stage.max.y - 40.0 {
                    true => (Vec2::new(panel_edge - 14.0, area.center().y), Rot2::IDENTITY),
                    false => (Vec2::new(area.center().x, area.min.y - 28.0), Rot2::FRAC_PI_2),
                };
            let node = Node {
                position_type: PositionType::Absolute,
                left: px(middle.x),
                top: px(middle.y),
                ..size
            };
            let centred =
                UiTransform { translation: Val2::percent(-50, -50), rotation: turn, ..default() };
            layer.spawn((Pickable::IGNORE, image, node, centred));
        }
        if let Some(area) = wanted[0] {
            layer.spawn(frame(&theme, area, ThemeColor::Accent));
        }
    });
}
