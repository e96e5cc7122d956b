//! Says what is being watched: a scene of the Gallery, or a replay.

use bevy::prelude::*;

use super::theme::{Style, Theme, column};
use crate::{
    rules::defs::ThemeColor,
    view::{Frame, Seat},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_caption.in_set(Frame::Draw));
}

#[derive(Component)]
pub(super) struct CaptionLayer;

fn draw_caption(
    theme: Theme,
    seat: Seat,
    layer: Single<Entity, With<CaptionLayer>>,
    mut drawn: Local<Option<[String; 3]>>,
    mut commands: Commands,
) {
    let wanted =
        seat.gallery.and_then(|it| it.caption()).or_else(|| Some(seat.screening?.caption()));
    if std::mem::replace(&mut *drawn, wanted) == *drawn && !theme.rules.is_changed() {
        return;
    }
    let mut layer = commands.entity(*layer);
    layer.despawn_children();
    let Some([title, sentence, footnote]) = &*drawn else { return };
    let node = Node {
        position_type: PositionType::Absolute,
        left: px(12),
        bottom: px(12),
        max_width: px(520),
        padding: UiRect::axes(px(12), px(8)),
        ..column(3.0)
    };
    layer.with_child((
        theme.plate(node, ThemeColor::Panel, ThemeColor::Edge),
        children![
            theme.text(title, Style::Title, ThemeColor::Gold),
            theme.prose(sentence, Style::Body, ThemeColor::Bright),
            theme.text(footnote, Style::Small, ThemeColor::Faint),
        ],
    ));
}
