//! The two buttons of a passing mode: picking a square, looking around, or reading the map.

use bevy::prelude::*;

use super::{arrangement::MenuShape, slots::ModeSlot};
use crate::{
    rules::defs::Label,
    view::{
        intent::Intent,
        screen::Screen,
        settings::Settings,
        state::{FloorMap, LookCursor, SquarePrompt},
        system_order::ViewSystems,
        widgets::{BlocksClicks, Theme, column},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_mode_buttons.in_set(ViewSystems::Draw));
}

fn draw_mode_buttons(
    theme: Theme,
    (settings, screen, menu): (Res<Settings>, Res<State<Screen>>, Res<MenuShape>),
    (look_cursor, square_prompt, floor_map): (Res<LookCursor>, Res<SquarePrompt>, Res<FloorMap>),
    slot: Single<Entity, With<ModeSlot>>,
    mut drawn: Local<Vec<(Label, Intent)>>,
    mut commands: Commands,
) {
    let buttons = match () {
        () if screen.is_watched() || *menu != MenuShape::Closed => Vec::new(),
        () if square_prompt.0.is_some() => {
            vec![(Label::GoThere, Intent::Choose), (Label::Cancel, Intent::Back)]
        }
        () if look_cursor.0.is_some() => {
            vec![(Label::WalkThere, Intent::Choose), (Label::StopLooking, Intent::Back)]
        }
        () if floor_map.0 => {
            vec![(Label::PickAPlace, Intent::Look), (Label::CloseTheMap, Intent::Back)]
        }
        () => Vec::new(),
    };
    if buttons == *drawn && !theme.rules.is_changed() {
        return;
    }
    commands.entity(*slot).despawn_children().with_children(|slot| {
        if !buttons.is_empty() {
            slot.spawn((BlocksClicks, theme.plate(column(2.0)))).with_children(|plate| {
                for (label, intent) in &buttons {
                    plate.spawn(theme.hint(
                        &settings.keymap(&theme.rules).key_for(intent),
                        theme.rules.label(*label),
                        intent.clone(),
                    ));
                }
            });
        }
    });
    *drawn = buttons;
}
