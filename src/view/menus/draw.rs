//! Draws the open menu: its frame, title, notes and pages.

use std::mem::{Discriminant, discriminant};

use bevy::prelude::*;

use super::{
    draw_rows::{draw_row, draw_scene, draw_slot, empty_slot},
    menu::{Menu, MenuLayout, OpenMenu},
};
use crate::{
    rules::defs::{IconSprite, SkinSprite, ThemeColor},
    view::{
        hud::{DialogSlot, MenuShape},
        intent::{Dialog, Intent},
        state::DialogStack,
        widgets::{
            ART_SCALE, BlocksClicks, Skin, TextField, TextStyle, Theme, column, height_of, row,
        },
        window_layout::PANEL_PADDING,
        world::CameraView,
    },
};

const PICTURE_WIDTH: f32 = 208.0;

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
    (open, dialogs, camera_view): (Res<OpenMenu>, Res<DialogStack>, Res<CameraView>),
    slot: Single<Entity, With<DialogSlot>>,
    field: Option<Single<Entity, With<TextField>>>,
    mut commands: Commands,
) {
    let takes_text = open.0.as_ref().is_some_and(|menu| menu.takes_text);
    let field = takes_text.then(|| match field {
        Some(field) => commands.entity(*field).remove::<ChildOf>().id(),
        None => commands.spawn(theme.text_field()).id(),
    });
    let mut slot = commands.entity(*slot);
    slot.despawn_children();
    let Some(menu) = &open.0 else { return };
    slot.with_children(|slot| {
        if menu.layout == MenuLayout::OnThePainting {
            return draw_on_the_painting(slot, &theme, menu, dialogs.cursor(), &camera_view);
        }
        let node = Node {
            width: px(menu.shape().width()),
            max_width: percent(100),
            max_height: percent(100),
            align_self: if menu.shape() == MenuShape::Full {
                AlignSelf::Center
            } else {
                AlignSelf::Auto
            },
            padding: UiRect::all(px(PANEL_PADDING)),
            ..column(0.0)
        };
        slot.spawn((BlocksClicks, Skin(SkinSprite::Panel), node))
            .with_children(|panel| draw_contents(panel, &theme, menu, field, &dialogs));
    });
}

fn draw_contents(
    panel: &mut ChildSpawnerCommands,
    theme: &Theme,
    menu: &Menu,
    field: Option<Entity>,
    dialogs: &DialogStack,
) {
    if let Some(picture) = menu.picture {
        let frame = Node { padding: UiRect::all(px(4)), ..row(0.0) };
        let words = Node { flex_basis: px(0), flex_grow: 1.0, min_width: px(0), ..column(0.0) };
        panel.spawn(spaced(row(10.0))).with_children(|top| {
            let picture = theme.icon_within(picture, PICTURE_WIDTH);
            top.spawn((Skin(SkinSprite::Portrait), frame, children![picture]));
            top.spawn(words).with_children(|it| draw_heading(it, theme, menu, dialogs));
        });
    } else {
        draw_heading(panel, theme, menu, dialogs);
    }
    if !menu.tabs.is_empty() {
        panel.spawn(Node { flex_wrap: FlexWrap::Wrap, ..spaced(row(2.0)) }).with_children(|tabs| {
            tabs.spawn(theme.keycap("Tab"));
            for tab in &menu.tabs {
                tabs.spawn(theme.tab(&tab.label, tab.is_current, Intent::Swap(tab.dialog.clone())));
            }
        });
    }
    if let Some(field) = field {
        panel
            .spawn((
                Skin(SkinSprite::SlotLit),
                Node { padding: UiRect::all(px(8)), ..spaced(default()) },
            ))
            .add_child(field);
    }
    draw_page(panel, theme, menu, dialogs.cursor());
    for line in &menu.footer {
        let node =
            Node { margin: UiRect::new(px(4), px(4), px(6), px(0)), flex_shrink: 0.0, ..default() };
        panel.spawn((node, theme.prose(line, TextStyle::Body, ThemeColor::Plain)));
    }
    if !menu.small_print.is_empty() {
        let node =
            Node { margin: UiRect::new(px(4), px(4), px(4), px(0)), flex_shrink: 0.0, ..default() };
        panel.spawn((
            node,
            theme.prose(menu.small_print.join("\n"), TextStyle::Small, ThemeColor::Plain),
        ));
    }
}

fn spaced(node: Node) -> Node {
    Node { margin: UiRect::new(px(4), px(4), px(0), px(6)), flex_shrink: 0.0, ..node }
}

/// The title, the way out and the note.
fn draw_heading(
    panel: &mut ChildSpawnerCommands,
    theme: &Theme,
    menu: &Menu,
    dialogs: &DialogStack,
) {
    panel.spawn(Node { align_items: AlignItems::Start, ..spaced(row(6.0)) }).with_children(
        |heading| {
            let title = Node { flex_basis: px(0), flex_grow: 1.0, min_width: px(0), ..default() };
            heading.spawn((title, theme.prose(&menu.title, TextStyle::Title, ThemeColor::Accent)));
            if let Some(label) = dialogs.top().and_then(Dialog::way_out) {
                heading.spawn(theme.hint("Esc", theme.rules.label(label), Intent::Back));
            }
        },
    );
    if let Some(note) = &menu.note {
        let style = if menu.picture.is_some() { TextStyle::Body } else { TextStyle::Small };
        panel.spawn((spaced(default()), theme.prose(note, style, ThemeColor::Plain)));
    }
}

fn draw_page(panel: &mut ChildSpawnerCommands, theme: &Theme, menu: &Menu, cursor: usize) {
    let (page, pages) = (cursor / menu.page(), menu.rows.len().div_ceil(menu.page()));
    let listed = menu.rows.iter().enumerate().skip(page * menu.page()).take(menu.page());
    let lines = menu.rows.len().min(menu.page()).div_ceil(menu.columns());
    let wanted_height = lines as f32 * menu.row_height();
    let node = Node {
        height: px(wanted_height),
        min_height: px(0),
        display: Display::Grid,
        grid_template_columns: RepeatedGridTrack::flex(menu.columns() as u16, 1.0),
        grid_auto_rows: GridTrack::px(menu.row_height()),
        overflow: Overflow::clip(),
        ..default()
    };
    panel.spawn((MenuRows { wanted_height }, node)).with_children(|rows| {
        let count = listed.len();
        for (index, row) in listed {
            let mut row_node = rows.spawn(Intent::ChooseRow(index));
            match menu.layout {
                MenuLayout::Grid => draw_slot(&mut row_node, theme, row, index == cursor, 48.0),
                MenuLayout::Symbols => draw_slot(&mut row_node, theme, row, index == cursor, 32.0),
                MenuLayout::Scenes => draw_scene(&mut row_node, theme, row, index == cursor),
                _ => draw_row(&mut row_node, theme, row, index == cursor),
            }
        }
        if menu.layout == MenuLayout::Grid {
            for _ in count..lines * menu.columns() {
                rows.spawn(empty_slot());
            }
        }
    });
    if pages > 1 {
        let turn = menu.page() as isize;
        panel.spawn((
            Node {
                justify_content: JustifyContent::Center,
                margin: UiRect::top(px(4)),
                ..row(12.0)
            },
            children![
                theme.hint("PgUp", "", Intent::Cursor(-turn)),
                theme.text(format!("{} / {pages}", page + 1), TextStyle::Small, ThemeColor::Plain),
                theme.hint("PgDn", "", Intent::Cursor(turn)),
            ],
        ));
    }
}

/// The title's menu has no frame, and keeps to its place in the painting, under the logo.
fn draw_on_the_painting(
    slot: &mut ChildSpawnerCommands,
    theme: &Theme,
    menu: &Menu,
    cursor: usize,
    camera_view: &CameraView,
) {
    /// The menu's top left corner, in art pixels from the middle of the painting.
    const CORNER: Vec2 = Vec2::new(-196.0, 12.0);
    let corner = camera_view.to_viewport(camera_view.centre + CORNER);
    let node = Node {
        margin: UiRect::new(px(corner.x), auto(), px(corner.y), px(8)),
        min_height: px(0),
        flex_shrink: 1.0,
        ..column(0.0)
    };
    slot.spawn((BlocksClicks, node)).with_children(|rows| {
        for (index, listed) in menu.rows.iter().enumerate() {
            let (mut pointer, pointer_node) = theme.icon(IconSprite::Pointer.id(), ART_SCALE);
            pointer.color = if index == cursor { Color::WHITE } else { Color::NONE };
            let color = if index == cursor { ThemeColor::Gold } else { ThemeColor::Bright };
            let key = listed.key.map(String::from).unwrap_or_default();
            rows.spawn((
                Intent::ChooseRow(index),
                Node { height: px(42), min_height: px(28), flex_shrink: 1.0, ..row(10.0) },
                children![
                    (pointer, pointer_node),
                    theme.outlined(&listed.label, TextStyle::Title, theme.color(color)),
                    theme.outlined(&key, TextStyle::Small, theme.color(ThemeColor::Faint)),
                    theme.outlined(
                        if index == cursor { &listed.detail } else { "" },
                        TextStyle::Small,
                        theme.color(ThemeColor::Accent)
                    ),
                ],
            ));
        }
    });
}
