//! Draws one row of a menu: as a line of a list, or as a slot of a grid.

use bevy::prelude::*;

use super::menu::MenuRow;
use crate::{
    rules::defs::{SkinSprite, ThemeColor},
    view::{
        intent::Intent,
        widgets::{Hoverable, Skin, TextStyle, Theme, centred, column, row, stretchy},
        window_layout::SCENE_PICTURE_SIZE,
    },
};

const ICON_SIZE: f32 = 32.0;
/// Letters stand high in their line, where capitals would touch the chosen row's frame.
const HEADROOM: UiRect = UiRect::top(Val::Px(4.0));

pub(super) fn draw_row(
    node: &mut EntityCommands,
    theme: &Theme,
    listed: &MenuRow,
    is_chosen: bool,
) {
    node.insert_if(Skin(SkinSprite::ButtonLit), || is_chosen);
    if listed.about.is_empty() {
        return draw_line(node, theme, listed);
    }
    let card =
        Node { justify_content: JustifyContent::Center, overflow: Overflow::clip(), ..column(0.0) };
    node.insert(card).with_children(|card| {
        draw_line(&mut card.spawn_empty(), theme, listed);
        let words = Node { margin: UiRect::horizontal(px(10)), ..default() };
        card.spawn((words, theme.prose(&listed.about, TextStyle::Small, ThemeColor::Plain)));
    });
}

/// A row's key, icon, label and detail.
fn draw_line(node: &mut EntityCommands, theme: &Theme, listed: &MenuRow) {
    node.insert(Node { padding: UiRect::horizontal(px(6)), ..row(8.0) }).with_children(|line| {
        if let Some(key) = listed.key.map(String::from).or(listed.keycap.clone()) {
            line.spawn(theme.keycap(&key));
        }
        if let Some(sprite) = listed.icon {
            line.spawn((centred(ICON_SIZE), children![theme.icon_within(sprite, ICON_SIZE)]));
        }
        let color = listed.color.unwrap_or(ThemeColor::Bright);
        // A long name goes on two small lines sooner than be cut off.
        line.spawn((
            Node {
                padding: if listed.icon.is_some() { default() } else { HEADROOM },
                ..stretchy()
            },
            children![theme.fitted(&listed.label, TextStyle::Body, color, listed.icon.is_some())],
        ));
        let Some([less, more]) = listed.adjust.clone() else {
            line.spawn(theme.text(&listed.detail, TextStyle::Small, ThemeColor::Faint));
            return;
        };
        let arrow = |sign: &str, intent: Intent| {
            let node = Node { padding: UiRect::horizontal(px(10)), ..row(0.0) };
            (
                Hoverable,
                intent,
                node,
                children![theme.text(sign, TextStyle::Small, ThemeColor::Gold)],
            )
        };
        let reading = Node {
            min_width: px(72),
            padding: HEADROOM,
            justify_content: JustifyContent::Center,
            ..row(0.0)
        };
        // The arrows are as tall as the row, to be easy to hit.
        line.spawn((
            Node { align_self: AlignSelf::Stretch, ..default() },
            children![
                arrow("◀", less),
                (
                    reading,
                    children![theme.text(&listed.detail, TextStyle::Body, ThemeColor::Bright)]
                ),
                arrow("▶", more)
            ],
        ));
    });
}

pub(super) fn empty_slot() -> impl Bundle {
    (
        Skin(SkinSprite::Slot),
        Node { margin: UiRect::all(px(1)), justify_content: JustifyContent::Center, ..row(0.0) },
    )
}

/// An icon, with its key in one corner and its `corner` text in another.
pub(super) fn draw_slot(
    node: &mut EntityCommands,
    theme: &Theme,
    listed: &MenuRow,
    is_chosen: bool,
    icon_size: f32,
) {
    node.insert(empty_slot()).insert_if(Skin(SkinSprite::SlotLit), || is_chosen).with_children(
        |slot| {
            if let Some(sprite) = listed.icon {
                slot.spawn(theme.icon_within(sprite, icon_size));
            }
            let in_a_corner = Node { position_type: PositionType::Absolute, ..default() };
            let key = listed.key.map(String::from).unwrap_or_default();
            slot.spawn((
                Node { left: px(5), top: px(2), ..in_a_corner.clone() },
                children![theme.outlined(&key, TextStyle::Small, theme.color(ThemeColor::Gold))],
            ));
            let color = theme.color(listed.color.unwrap_or(ThemeColor::Bright));
            slot.spawn((
                Node { right: px(3), bottom: px(2), ..in_a_corner },
                children![theme.outlined(&listed.corner, TextStyle::Small, color)],
            ));
        },
    );
}

/// On the node that is to show the picture of the Gallery's scene at this index.
#[derive(Component)]
pub(crate) struct ScenePicture(pub usize);

pub(super) fn draw_scene(
    node: &mut EntityCommands,
    theme: &Theme,
    listed: &MenuRow,
    is_chosen: bool,
) {
    let cell = Node {
        margin: UiRect::all(px(1)),
        padding: UiRect::top(px(4)),
        align_items: AlignItems::Center,
        min_width: px(0),
        ..column(1.0)
    };
    let picture = Node {
        width: px(SCENE_PICTURE_SIZE.x),
        height: px(SCENE_PICTURE_SIZE.y),
        flex_shrink: 0.0,
        ..default()
    };
    let name =
        Node { max_width: px(SCENE_PICTURE_SIZE.x), overflow: Overflow::clip_x(), ..row(0.0) };
    node.insert((Skin(if is_chosen { SkinSprite::SlotLit } else { SkinSprite::Slot }), cell))
        .with_children(|cell| {
            listed.scene.map(|index| {
                cell.spawn((ScenePicture(index), picture, theme.fill(ThemeColor::Ink)))
            });
            let color = listed.color.unwrap_or(ThemeColor::Bright);
            cell.spawn((name, children![theme.text(&listed.label, TextStyle::Small, color)]));
        });
}
