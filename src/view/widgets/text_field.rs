//! The field of a dialog that takes text. It is Bevy's `EditableText`, kept in step with the dialog.

use bevy::{
    prelude::*,
    text::{EditableText, EditableTextFilter, TextCursorStyle, TextEdit},
};

use super::{fonts::TextStyle, theme::Theme};
use crate::{
    rules::defs::ThemeColor,
    view::{intent::Dialog, state::DialogStack, system_order::ViewSystems},
};

const MAX_TYPED: usize = 80;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, sync_text_field.in_set(ViewSystems::ReadInput));
}

/// The one text field. It outlasts redraws of its menu, and so keeps its caret.
#[derive(Component, Default)]
pub(crate) struct TextField {
    /// The text that the field and the dialog last agreed on, which tells which of them has changed.
    agreed: String,
}

impl Theme<'_> {
    pub(crate) fn text_field(&self) -> impl Bundle + use<> {
        let (color, selection_color) =
            (self.color(ThemeColor::Bright), self.color(ThemeColor::Edge));
        (
            TextField::default(),
            EditableText { max_characters: Some(MAX_TYPED), ..default() },
            EditableTextFilter::new(|letter| !letter.is_control()),
            Node { flex_grow: 1.0, ..default() },
            (TextStyle::Body, TextColor(color), TextLayout::no_wrap()),
            TextCursorStyle { color, selection_color, ..default() },
        )
    }
}

fn sync_text_field(
    field: Single<(&mut TextField, &mut EditableText)>,
    mut dialogs: ResMut<DialogStack>,
) {
    let (mut field, mut editable) = field.into_inner();
    let Some(typed) = dialogs.top().and_then(Dialog::typed) else { return };
    if typed != field.agreed {
        field.agreed = typed.to_owned();
        editable.editor.set_text(typed);
        editable.pending_edits.insert(0, TextEdit::TextEnd(false));
    } else if editable.value() != typed {
        field.agreed = editable.value().to_string();
        dialogs.set_typed(field.agreed.clone());
    }
}
