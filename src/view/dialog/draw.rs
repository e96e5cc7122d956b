//! Draws the open menu.

use bevy::prelude::*;

use super::{
    menu::{Menu, OpenMenu, Row},
    stack::Dialogs,
};
use crate::{
    rules::defs::ThemeColor,
    view::{
        input::Intent,
        ui::{DialogLayer, Hoverable, Style, Theme, column, row, stretchy},
    },
};

const ICON_SIZE: f32 = 32.0;

pub(super) fn draw_menu(
    theme: Theme,
    open: Res<OpenMenu>,
    dialogs: Res<Dialogs>,
    layer: Single<Entity, With<DialogLayer>>,
    mut commands: Commands,
) {
    let mut layer = commands.entity(*layer);
    layer.despawn_children();
    let Some(menu) = &open.0 else { return };
    // Narrow menus keep to the left, clear of the hero and the fountain.
    let (width, left) = if menu.wide { (760.0, auto()) } else { (384.0, px(12)) };
    // One whose height changes hangs from the top, so that it holds still.
    let top = if menu.typed.is_some() || !menu.footer.is_empty() { px(24) } else { auto() };
    let margin = UiRect { left, top, right: auto(), bottom: auto() };
    let node = Node {
        width: px(width),
        max_width: percent(98),
        max_height: percent(98),
        margin,
        padding: UiRect::all(px(12)),
        ..column(0.0)
    };
    layer.with_children(|layer| {
        layer
            .spawn((Button, theme.plate(node, ThemeColor::Panel, ThemeColor::Faint)))
            .with_children(|plate| {
                let spaced = || Node {
                    margin: UiRect::new(px(6), px(6), px(0), px(8)),
                    flex_shrink: 0.0,
                    ..default()
                };
                let (style, shade) = if menu.grand {
                    (Style::Logo, ThemeColor::Gold)
                } else {
                    (Style::Title, ThemeColor::Accent)
                };
                plate.spawn((spaced(), theme.prose(&menu.title, style, shade)));
                if let Some(note) = &menu.note {
                    plate.spawn((spaced(), theme.prose(note, Style::Body, ThemeColor::Faint)));
                }
                if let Some(typed) = &menu.typed {
                    let field = Node {
                        padding: UiRect::all(px(7)),
                        overflow: Overflow::clip_x(),
                        ..spaced()
                    };
                    plate.spawn((
                        theme.plate(field, ThemeColor::Ink, ThemeColor::Accent),
                        children![theme.text(format!("{typed}▏"), Style::Body, ThemeColor::Bright)],
                    ));
                }
                draw_page(plate, &theme, menu, dialogs.cursor());
                for line in &menu.footer {
                    let node = Node { margin: UiRect::new(px(6), px(6), px(8), px(0)), ..spaced() };
                    plate.spawn((node, theme.prose(line, Style::Body, ThemeColor::Plain)));
                }
            });
    });
}

fn draw_page(plate: &mut ChildSpawnerCommands, theme: &Theme, menu: &Menu, cursor: usize) {
    let (page, pages) = (cursor / menu.page(), menu.rows.len().div_ceil(menu.page()));
    for (index, listed) in menu.rows.iter().enumerate().skip(page * menu.page()).take(menu.page()) {
        let node = Node {
            height: px(menu.row_height()),
            min_height: px(22),
            flex_shrink: 1.0,
            padding: UiRect::horizontal(px(6)),
            ..row(8.0)
        };
        let (fill, edge) = if index == cursor {
            (ThemeColor::Raised, ThemeColor::Gold)
        } else {
            (ThemeColor::Panel, ThemeColor::Panel)
        };
        plate
            .spawn((Button, Intent::ChooseRow(index), theme.plate(node, fill, edge)))
            .with_children(|line| draw_row(line, theme, listed, menu.wide));
    }
    if pages > 1 {
        let turn = menu.page() as isize;
        plate.spawn((
            Node {
                justify_content: JustifyContent::Center,
                margin: UiRect::top(px(6)),
                ..row(12.0)
            },
            children![
                theme.hint("PgUp", "", Intent::Cursor(-turn)),
                theme.text(format!("{} / {pages}", page + 1), Style::Small, ThemeColor::Faint),
                theme.hint("PgDn", "", Intent::Cursor(turn)),
            ],
        ));
    }
}

fn draw_row(line: &mut ChildSpawnerCommands, theme: &Theme, listed: &Row, wide: bool) {
    if let Some(key) = listed.key.map(String::from).or(listed.keycap.clone()) {
        line.spawn(theme.keycap(&key));
    }
    if let Some(sprite) = listed.icon {
        line.spawn(theme.icon(sprite, ICON_SIZE));
    }
    let shade = listed.shade.unwrap_or(ThemeColor::Bright);
    // A long name goes on two small lines sooner than be cut off.
    let style =
        if listed.icon.is_some() && listed.label.chars().count() > if wide { 56 } else { 28 } {
            Style::Small
        } else {
            Style::Body
        };
    line.spawn((stretchy(), children![theme.prose(&listed.label, style, shade)]));
    let Some([less, more]) = listed.adjust.clone() else {
        line.spawn(theme.text(&listed.detail, Style::Small, ThemeColor::Faint));
        return;
    };
    let arrow = |sign: &str, intent: Intent| {
        let node = Node {
            padding: UiRect::axes(px(9), px(3)),
            border_radius: BorderRadius::all(px(5)),
            ..default()
        };
        (
            Button,
            Hoverable,
            intent,
            node,
            children![theme.text(sign, Style::Body, ThemeColor::Gold)],
        )
    };
    line.spawn(arrow("◀", less));
    line.spawn((
        Node { width: px(72), justify_content: JustifyContent::Center, ..default() },
        children![theme.text(&listed.detail, Style::Strong, ThemeColor::Bright)],
    ));
    line.spawn(arrow("▶", more));
}
