//! The mouse.

use bevy::{input::mouse::MouseWheel, prelude::*, ui::RelativeCursorPosition};

use super::{Intent, Press, Presses};
use crate::{
    game::grid::grid_index,
    view::{
        dialog::Dialogs,
        playback::Shown,
        scene::{Lens, square_at},
        ui::{OddsPanel, Viewport},
    },
};

/// The square under the pointer. It clears when a key is pressed, until the pointer moves again.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct Hovered(pub Option<IVec2>);

pub(super) fn hover(
    window: Single<&Window>,
    (lens, scale, shown): (Res<Lens>, Res<UiScale>, Res<Shown>),
    presses: Res<Presses>,
    buttons: Res<ButtonInput<MouseButton>>,
    viewport: Single<&Interaction, With<Viewport>>,
    rows: Query<(&Interaction, &Intent)>,
    mut moves: MessageReader<CursorMoved>,
    mut dialogs: ResMut<Dialogs>,
    mut hovered: ResMut<Hovered>,
) {
    let moved = moves.read().count() > 0 || buttons.just_pressed(MouseButton::Left);
    let typing = presses.0.iter().any(|press| matches!(press, Press::Key(_)));
    let pointing = (moved || hovered.0.is_some())
        && !typing
        && **viewport != Interaction::None
        && dialogs.top().is_none();
    let square = window
        .cursor_position()
        .filter(|_| pointing)
        .map(|at| square_at(lens.to_world(at / scale.0)));
    hovered.set_if_neq(Hovered(square.filter(|&square| grid_index(shown.size, square).is_some())));
    for (interaction, intent) in rows.iter().filter(|_| moved) {
        if let (Interaction::Hovered, &Intent::ChooseRow(row)) = (interaction, intent)
            && dialogs.cursor() != row
        {
            dialogs.point_at(row);
        }
    }
}

pub(super) fn listen(
    hovered: Res<Hovered>,
    dialogs: Res<Dialogs>,
    buttons: Res<ButtonInput<MouseButton>>,
    viewport: Single<&Interaction, With<Viewport>>,
    pressed: Query<(&Interaction, &Intent), Changed<Interaction>>,
    odds: Single<&RelativeCursorPosition, With<OddsPanel>>,
    mut wheel: MessageReader<MouseWheel>,
    mut presses: ResMut<Presses>,
) {
    let button = pressed.iter().find(|(interaction, _)| **interaction == Interaction::Pressed);
    let on_world = buttons.just_pressed(MouseButton::Left) && **viewport == Interaction::Pressed;
    let scrolled: f32 = wheel.read().map(|turn| turn.y).sum();
    let intent = match button {
        Some((_, intent)) => Some(intent.clone()),
        None if buttons.just_pressed(MouseButton::Right) => Some(Intent::Back),
        // A stray click must not answer a question.
        None if on_world && dialogs.top().is_some_and(|dialog| !dialog.is_question()) => {
            Some(Intent::Back)
        }
        None if on_world => hovered.0.map(Intent::ClickSquare),
        None if scrolled != 0.0 && odds.cursor_over() => {
            Some(Intent::TurnOdds(-scrolled.signum() as isize))
        }
        None if scrolled != 0.0 && dialogs.top().is_some() => {
            Some(Intent::Cursor(-scrolled.signum() as isize))
        }
        None if scrolled != 0.0 && **viewport != Interaction::None => {
            Some(Intent::Zoom(scrolled.signum() as isize))
        }
        None => None,
    };
    presses.0.extend(intent.map(Press::Click));
}
