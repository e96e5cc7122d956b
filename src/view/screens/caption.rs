//! Says what is being watched: a scene of the Gallery, or a replay.

use bevy::prelude::*;

use crate::{
    rules::defs::ThemeColor,
    view::{
        hud::CaptionLayer,
        screen::Screen,
        widgets::{TextStyle, Theme, column},
    },
};

/// The three lines of a caption.
#[derive(PartialEq)]
pub(super) struct Caption {
    pub title: String,
    pub sentence: String,
    pub footnote: String,
}

/// Pipe a screen's caption into this. The plate goes when that screen is left.
pub(super) fn draw_caption(
    In(wanted): In<Option<Caption>>,
    theme: Theme,
    screen: Res<State<Screen>>,
    layer: Single<Entity, With<CaptionLayer>>,
    mut drawn: Local<Option<Caption>>,
    mut commands: Commands,
) {
    if std::mem::replace(&mut *drawn, wanted) == *drawn
        && !theme.rules.is_changed()
        && !screen.is_changed()
    {
        return;
    }
    let mut layer = commands.entity(*layer);
    layer.despawn_children();
    let Some(Caption { title, sentence, footnote }) = &*drawn else { return };
    let node = Node {
        position_type: PositionType::Absolute,
        left: px(12),
        bottom: px(12),
        max_width: px(520),
        padding: UiRect::axes(px(12), px(8)),
        ..column(3.0)
    };
    layer.with_child((
        DespawnOnExit(**screen),
        theme.plate(node, ThemeColor::Panel, ThemeColor::Edge),
        children![
            theme.text(title, TextStyle::Title, ThemeColor::Gold),
            theme.prose(sentence, TextStyle::Body, ThemeColor::Bright),
            theme.text(footnote, TextStyle::Small, ThemeColor::Faint),
        ],
    ));
}
