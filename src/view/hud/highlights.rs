//! Marks the part of the odds that the cursor is on, and the button that the tour points at.

use bevy::prelude::*;

use super::slots::HighlightLayer;
use crate::{
    rules::defs::{IconSprite, ThemeColor},
    view::{
        intent::{HallCommand, Intent},
        state::{DialogStack, OddsCursor, OddsPart, TourHint},
        system_order::ViewSystems,
        widgets::{ART_SCALE, NodeArea, Theme},
        window_layout::SIDE_WIDTH,
        world::CameraView,
    },
};

/// How strongly a row is tinted.
const ROW_WASH: f32 = 0.1;

pub(super) fn plugin(app: &mut App) {
    // Before the panels are rebuilt, since new nodes have no place until they have been laid out.
    app.add_systems(Update, draw_highlights.in_set(ViewSystems::Light));
}

/// A row's letters reach its top and bottom, so it is washed and marked at its ends. Anything else is framed.
fn frame(theme: &Theme, (area, is_a_row): (Rect, bool), color: ThemeColor) -> impl Bundle + use<> {
    let (border, wash) = match is_a_row {
        true => (UiRect::horizontal(px(ART_SCALE)), ROW_WASH),
        false => (UiRect::all(px(ART_SCALE)), 0.0),
    };
    let node = Node {
        position_type: PositionType::Absolute,
        left: px(area.min.x),
        top: px(area.min.y),
        width: px(area.width()),
        height: px(area.height()),
        border,
        ..default()
    };
    let color = theme.color(color);
    (Pickable::IGNORE, node, BorderColor::all(color), BackgroundColor(color.with_alpha(wash)))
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
    mut drawn: Local<[Option<(Rect, bool)>; 2]>,
    mut commands: Commands,
) {
    // A row that has just been clicked keeps the colour of its result.
    let is_shown = dialogs.top().is_none() && (cursor.is_keyed || !cursor.has_chosen);
    let pointed = parts.iter().find(|(part, _)| is_shown && Some(**part) == cursor.on);
    let hinted = buttons.iter().filter(|(intent, _)| Some(*intent) == hint.button.as_ref());
    let hinted = hinted.map(|(_, node)| node.rect()).filter(|it| !it.is_empty());
    let is_a_row_hinted = matches!(hint.button, Some(Intent::Hall(HallCommand::Stage(..))));
    let wanted = [
        pointed.map(|(part, node)| (node.rect(), matches!(part, OddsPart::Row(_)))),
        hinted.max_by_key(|it| it.min.y as i32).map(|area| (area, is_a_row_hinted)),
    ];
    if std::mem::replace(&mut *drawn, wanted) == wanted {
        return;
    }
    commands.entity(*layer).despawn_children().with_children(|layer| {
        if let Some(hinted @ (area, _)) = wanted[1] {
            layer.spawn(frame(&theme, hinted, ThemeColor::Gold));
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
        if let Some(pointed) = wanted[0] {
            layer.spawn(frame(&theme, pointed, ThemeColor::Accent));
        }
    });
}
