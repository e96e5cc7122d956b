//! Keeps typed text in order with the keys that work a menu.
//!
//! While no press is waiting, the text field has the focus and Bevy edits it. Otherwise letters wait
//! their turn in the queue, so that a fast "ruby", Tab, Enter does each thing in that order.

use bevy::{
    ecs::system::SystemParam,
    input::keyboard::Key,
    input_focus::{FocusCause, InputFocus},
    prelude::*,
    text::{EditableText, TextEdit},
};

use super::{
    keyboard::KeyPress,
    press_queue::{PressQueue, QueuedPress},
};
use crate::view::{state::DialogStack, widgets::TextField};

/// A system parameter for typing into the open dialog's text field, if it has one.
#[derive(SystemParam)]
pub(super) struct Typing<'w, 's> {
    field: Option<Single<'w, 's, (Entity, &'static mut EditableText), With<TextField>>>,
    focus: Res<'w, InputFocus>,
}

impl Typing<'_, '_> {
    /// Whether the field has taken all of this frame's keys. If some are the menu's, it gives the rest back.
    pub(super) fn keeps<'a>(&mut self, mut keys: impl Iterator<Item = &'a KeyPress>) -> bool {
        use Key::*;
        let Some(field) = self.field.as_mut().filter(|field| self.focus.get() == Some(field.0))
        else {
            return false;
        };
        let is_the_menus = |key: &KeyPress| {
            matches!(
                key.key,
                Escape | Enter | Tab | ArrowUp | ArrowDown | PageUp | PageDown | F5 | F6 | F8
            )
        };
        let has_menu_keys = keys.any(is_the_menus);
        if has_menu_keys {
            field.1.pending_edits.retain(|edit| *edit == TextEdit::TextEnd(false));
        }
        !has_menu_keys
    }

    /// Types a press that has waited its turn. Returns false if it is not one that edits text.
    pub(super) fn type_in(&mut self, press: &QueuedPress) -> bool {
        let (Some(field), QueuedPress::Key(key)) = (&mut self.field, press) else { return false };
        field.1.queue_edit(match &key.key {
            Key::Character(text) => TextEdit::Insert(text.clone()),
            Key::Space => TextEdit::Insert(" ".into()),
            Key::Backspace => TextEdit::Backspace,
            _ => return false,
        });
        true
    }

    /// Whether the dialog's menu has yet to be built for what has been typed.
    pub(super) fn is_unsettled(&self, dialogs: &Res<DialogStack>) -> bool {
        self.field
            .as_ref()
            .is_some_and(|field| !field.1.pending_edits.is_empty() || dialogs.is_changed())
    }
}

pub(super) fn focus_text_field(
    field: Single<Entity, With<TextField>>,
    presses: Res<PressQueue>,
    mut focus: ResMut<InputFocus>,
) {
    match (presses.0.is_empty(), focus.get() == Some(*field)) {
        (true, false) => focus.set(*field, FocusCause::Navigated),
        (false, true) => focus.clear(),
        _ => {}
    }
}
