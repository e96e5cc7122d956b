//! Draws the open menu.

use std::mem::{Discriminant, discriminant};

use bevy::prelude::*;

use super::menu::{Menu, MenuRow, OpenMenu};
use crate::{
    rules::defs::ThemeColor,
    view::{
        hud::DialogLayer,
        intent::{Dialog, Intent},
        state::DialogStack,
        widgets::{
            BlocksClicks, Hoverable, TextField, TextStyle, Theme, column, height_of, row, stretchy,
        },
        world::CameraView,
    },
};

const ICON_SIZE: f32 = 32.0;

/// The node that holds a page of rows. It asks for room for them all, and is given what there is.
#[derive(Component)]
pub(super) struct MenuRows {
    wanted_height: f32,
}

/// The height that the open menu's rows may take, as the layout has found it.
#[derive(Resource, Default, PartialEq)]
pub(super) struct RoomInMenu(pub f32);

/// The room only shrinks while a dialog is open, so that pages hold still as its footer changes.
pub(super) fn measure_menu(
    dialogs: Res<DialogStack>,
    camera_view: Res<CameraView>,
    rows: Query<(&MenuRows, &ComputedNode)>,
    mut measured_for: Local<(Option<Discriminant<Dialog>>, f32)>,
    mut room: ResMut<RoomInMenu>,
) {
    let now = (dialogs.top().map(discriminant), camera_view.viewport.y);
    if std::mem::replace(&mut *measured_for, now) != now {
        room.0 = camera_view.viewport.y;
    } else if let Ok((rows, node)) = rows.single()
        && height_of(node) < rows.wanted_height.min(room.0) - 1.0
    {
        room.0 = height_of(node);
    }
}

pub(super) fn draw_menu(
    theme: Theme,
    open: Res<OpenMenu>,
    dialogs: Res<DialogStack>,
    layer: Single<Entity, With<DialogLayer>>,
    field: Option<Single<Entity, With<TextField>>>,
    mut commands: Commands,
) {
    let takes_text = open.0.as_ref().is_some_and(|menu| menu.takes_text);
    let field = takes_text.then(|| match field {
        Some(field) => commands.entity(*field).remove::<ChildOf>().id(),
        None => commands.spawn(theme.text_field()).id(),
    });
    let mut layer = commands.entity(*layer);
    layer.despawn_children();
    let Some(menu) = &open.0 else { return };
    // Narrow menus keep to the left, clear of the hero and the fountain.
    let (width, left) = if menu.wide { (760.0, auto()) } else { (384.0, px(12)) };
    // A menu whose height changes hangs from the top, so that it holds still.
    let hangs = menu.takes_text || !menu.footer.is_empty();
    let node = Node {
        width: px(width),
        max_width: percent(98),
        max_height: percent(if hangs { 95 } else { 98 }),
        margin: UiRect {
            left,
            top: if hangs { px(24) } else { auto() },
            right: auto(),
            bottom: auto(),
        },
        padding: UiRect::all(px(12)),
        ..column(0.0)
    };
    layer.with_children(|layer| {
        layer
            .spawn((BlocksClicks, theme.plate(node, ThemeColor::Panel, ThemeColor::Faint)))
            .with_children(|plate| draw_contents(plate, &theme, menu, field, dialogs.cursor()));
    });
}

fn draw_contents(
    plate: &mut ChildSpawnerCommands,
    theme: &Theme,
    menu: &Menu,
    field: Option<Entity>,
    cursor: usize,
) {
    let spaced =
        || Node { margin: UiRect::new(px(6), px(6), px(0), px(8)), flex_shrink: 0.0, ..default() };
    let (style, color) = if menu.has_logo {
        (TextStyle::Logo, ThemeColor::Gold)
    } else {
        (TextStyle::Title, ThemeColor::Accent)
    };
    plate.spawn((spaced(), theme.prose(&menu.title, style, color)));
    if let Some(note) = &menu.note {
        plate.spawn((spaced(), theme.prose(note, TextStyle::Body, ThemeColor::Faint)));
    }
    if let Some(field) = field {
        let node = Node { padding: UiRect::all(px(7)), ..spaced() };
        plate.spawn(theme.plate(node, ThemeColor::Ink, ThemeColor::Accent)).add_child(field);
    }
    draw_page(plate, theme, menu, cursor);
    for line in &menu.footer {
        let node = Node { margin: UiRect::new(px(6), px(6), px(8), px(0)), ..spaced() };
        plate.spawn((node, theme.prose(line, TextStyle::Body, ThemeColor::Plain)));
    }
}

fn draw_page(plate: &mut ChildSpawnerCommands, theme: &Theme, menu: &Menu, cursor: usize) {
    let (page, pages) = (cursor / menu.page(), menu.rows.len().div_ceil(menu.page()));
    let wanted_height = menu.rows.len().min(menu.page()) as f32 * menu.row_height();
    let node = Node {
        height: px(wanted_height),
        min_height: px(0),
        flex_shrink: 1.0,
        overflow: Overflow::clip(),
        ..column(0.0)
    };
    plate.spawn((MenuRows { wanted_height }, node)).with_children(|rows| {
        for (index, listed) in
            menu.rows.iter().enumerate().skip(page * menu.page()).take(menu.page())
        {
            let node = Node {
                height: px(menu.row_height()),
                padding: UiRect::horizontal(px(6)),
                ..row(8.0)
            };
            let (fill, edge) = if index == cursor {
                (ThemeColor::Raised, ThemeColor::Gold)
            } else {
                (ThemeColor::Panel, ThemeColor::Panel)
            };
            rows.spawn((Intent::ChooseRow(index), theme.plate(node, fill, edge)))
                .with_children(|line| draw_row(line, theme, listed));
        }
    });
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
                theme.text(format!("{} / {pages}", page + 1), TextStyle::Small, ThemeColor::Faint),
                theme.hint("PgDn", "", Intent::Cursor(turn)),
            ],
        ));
    }
}

fn draw_row(line: &mut ChildSpawnerCommands, theme: &Theme, listed: &MenuRow) {
    if let Some(key) = listed.key.map(String::from).or(listed.keycap.clone()) {
        line.spawn(theme.keycap(&key));
    }
    if let Some(sprite) = listed.icon {
        line.spawn(theme.icon(sprite, ICON_SIZE));
    }
    let color = listed.color.unwrap_or(ThemeColor::Bright);
    // A long name goes on two small lines sooner than be cut off.
    line.spawn((stretchy(), children![theme.fitted(&listed.label, TextStyle::Body, color, true)]));
    let Some([less, more]) = listed.adjust.clone() else {
        line.spawn(theme.text(&listed.detail, TextStyle::Small, ThemeColor::Faint));
        return;
    };
    let arrow = |sign: &str, intent: Intent| {
        let node = Node {
            padding: UiRect::axes(px(9), px(3)),
            border_radius: BorderRadius::all(px(5)),
            ..default()
        };
        (Hoverable, intent, node, children![theme.text(sign, TextStyle::Body, ThemeColor::Gold)])
    };
    line.spawn(arrow("◀", less));
    line.spawn((
        Node { width: px(72), justify_content: JustifyContent::Center, ..default() },
        children![theme.text(&listed.detail, TextStyle::Strong, ThemeColor::Bright)],
    ));
    line.spawn(arrow("▶", more));
}
