//! Says what is being watched: a scene of the Gallery, or a replay.

use bevy::prelude::*;

use crate::{
    rules::defs::ThemeColor,
    view::{
        hud::CaptionSlot,
        screen::Screen,
        widgets::{TextStyle, Theme, column},
    },
};

/// A sentence of more letters than this is set small, to keep the caption off the stage.
const LONG: usize = 100;

/// The lines of a caption.
#[derive(PartialEq)]
pub(super) struct Caption {
    pub title: String,
    pub sentence: String,
    /// Left out if it is empty.
    pub detail: String,
    pub footnote: String,
}

/// Pipe a screen's caption into this. The plate goes when that screen is left.
pub(super) fn draw_caption(
    In(wanted): In<Option<Caption>>,
    theme: Theme,
    screen: Res<State<Screen>>,
    slot: Single<Entity, With<CaptionSlot>>,
    mut drawn: Local<Option<Caption>>,
    mut commands: Commands,
) {
    if std::mem::replace(&mut *drawn, wanted) == *drawn
        && !theme.rules.is_changed()
        && !screen.is_changed()
    {
        return;
    }
    let mut slot = commands.entity(*slot);
    slot.despawn_children();
    let Some(Caption { title, sentence, detail, footnote }) = &*drawn else { return };
    slot.with_child((
        DespawnOnExit(**screen),
        theme.plate(column(2.0)),
        children![
            theme.prose(title, TextStyle::Title, ThemeColor::Gold),
            theme.prose(
                sentence,
                if sentence.len() > LONG { TextStyle::Small } else { TextStyle::Body },
                ThemeColor::Bright
            ),
            (
                Node {
                    display: if detail.is_empty() { Display::None } else { Display::Flex },
                    ..default()
                },
                theme.prose(detail, TextStyle::Small, ThemeColor::Accent)
            ),
            theme.prose(footnote, TextStyle::Small, ThemeColor::Faint),
        ],
    ));
}
