//! Draws the odds panel.

use bevy::prelude::*;
use num_traits::{One, Zero};

use super::{
    pages::{OddsPage, VisibleRows},
    panel_state::{LastTry, OddsPanelState},
    rows::draw_rows,
};
use crate::{
    game::perception::InventoryEntry,
    rules::{
        Fault,
        defs::ThemeColor,
        odds::{Chance, Odds, OddsRow, approximate, percent_text},
        text::capitalised,
    },
    view::{
        hud::slots::OddsPanel,
        intent::{Dialog, Intent, OddsSelection},
        playback::Shown,
        widgets::{Hoverable, TextStyle, Theme, column, height_of, row, stretchy},
    },
};

/// Rows shrink to this before they are split into pages.
const LEAST_ROW_HEIGHT: f32 = 16.0;
const ITEM_HEIGHT: f32 = 32.0;
/// What the line between a table and its asides takes.
const RULE_HEIGHT: f32 = 9.0;

/// The node that takes whatever height the heading and the notes leave.
#[derive(Component)]
#[require(Node = Node { flex_basis: px(0), flex_grow: 1.0, min_height: px(0), ..column(0.0) })]
pub(super) struct RowsNode;

/// The height of the [`RowsNode`], as last laid out.
#[derive(Resource, Default, PartialEq)]
pub(super) struct RoomForRows(f32);

pub(super) fn measure_room(
    rows: Single<&ComputedNode, With<RowsNode>>,
    mut room: ResMut<RoomForRows>,
) {
    room.set_if_neq(RoomForRows(height_of(&rows)));
}

pub(super) fn draw_panel(
    theme: Theme,
    shown: Res<Shown>,
    selection: Res<OddsSelection>,
    state: Res<OddsPanelState>,
    page: Res<OddsPage>,
    room: Res<RoomForRows>,
    panel: Single<Entity, With<OddsPanel>>,
    mut commands: Commands,
) {
    // The item that was used may be gone, and its result matters more than another item's table.
    let is_item_gone = selection.verb == state.last.tried.verb
        && !selection.needs_a_feature()
        && state.item.map(|it| it.uid) != selection.item
        && !state.last.lit.is_empty();
    commands.entity(*panel).despawn_children().with_children(|panel| {
        panel.spawn(theme.divider());
        match state.odds.as_ref().filter(|_| !is_item_gone) {
            Some(odds) => {
                draw_heading(panel, &theme, &shown, &state, odds);
                panel
                    .spawn(RowsNode)
                    .with_children(|rows| draw_table(rows, &theme, &state, &page, room.0));
            }
            None => {
                draw_what_came_up(panel, &theme, &state.last);
                draw_inventory(panel, &theme, &shown, (room.0 / ITEM_HEIGHT) as usize);
            }
        }
    });
}

/// The verb, the item that it is done to, and any notes on the odds.
fn draw_heading(
    panel: &mut ChildSpawnerCommands,
    theme: &Theme,
    shown: &Shown,
    state: &OddsPanelState,
    odds: &Result<Odds, Fault>,
) {
    let is_at_a_fountain = state.weighed.needs_a_feature()
        && shown.facts.feature.is_some_and(|it| theme.rules.features[it.kind].fountain);
    let magic = if is_at_a_fountain { magic_note(shown.magic_chance()) } else { String::new() };
    panel.spawn((
        Intent::SwitchOdds,
        heading(theme, &format!("If you {}", state.weighed.name()), magic),
    ));
    if let Some(entry) = state.item {
        panel.spawn((Hoverable, Intent::NextOddsItem, item_row(theme, &entry)));
    }
    let has_rows = odds.as_ref().is_ok_and(|odds| odds.possible().any(|row| row.label.is_some()));
    let notes = match odds {
        Ok(odds) => odds.notes(has_rows),
        Err(fault) => vec![capitalised(fault.message())],
    };
    for note in notes {
        let node = Node { margin: UiRect::all(px(5)), flex_shrink: 0.0, ..default() };
        let style = if has_rows { TextStyle::Small } else { TextStyle::Body };
        panel.spawn((theme.prose(note, style, ThemeColor::Plain), node));
    }
}

/// One page of the rows that can happen, have just come up, or have just been taken out by a reload.
fn draw_table(
    panel: &mut ChildSpawnerCommands,
    theme: &Theme,
    state: &OddsPanelState,
    page: &OddsPage,
    room: f32,
) {
    let lit = if state.last.tried.verb == state.weighed.verb { &state.last.lit[..] } else { &[] };
    let rows = state.odds.iter().flatten().flat_map(|odds| &odds.rows);
    let mut listed: Vec<_> =
        rows.filter(|row| row.is_possible() || lit.contains(&row.id)).collect();
    let before = state.before.as_deref();
    let gone = before
        .into_iter()
        .flatten()
        .filter(|was| was.is_possible() && listed.iter().all(|row| row.id != was.id));
    let gone: Vec<_> = gone
        .map(|was| OddsRow { chance: Some(Chance::zero()), deadly: false, ..was.clone() })
        .collect();
    listed.extend(&gone);
    listed.retain(|row| row.label.is_some());
    let page = page.of(&listed, lit, ((room - RULE_HEIGHT) / LEAST_ROW_HEIGHT) as usize);
    // A row that has just come up may now be impossible. It stays, with the chance that it had.
    let is_spent = |row: &OddsRow| !row.is_possible() && lit.contains(&row.id);
    draw_rows(panel, theme, &page.rows, lit, |row| {
        if is_spent(row) { Some(&state.last.rows) } else { before }
    });
    if page.number.1 > 1 {
        panel.spawn(page_turner(theme, &page));
    }
}

fn draw_what_came_up(panel: &mut ChildSpawnerCommands, theme: &Theme, last: &LastTry) {
    let came_up: Vec<_> =
        last.rows.iter().filter(|row| row.label.is_some() && last.lit.contains(&row.id)).collect();
    if !came_up.is_empty() {
        panel.spawn(heading(theme, "What came up", String::new()));
        draw_rows(panel, theme, &came_up, &last.lit, |_| None);
        panel.spawn(theme.divider());
    }
}

/// As many items as there is `room` for.
fn draw_inventory(panel: &mut ChildSpawnerCommands, theme: &Theme, shown: &Shown, room: usize) {
    let note = match shown.inventory.len().saturating_sub(room) {
        0 => "odds show beside a fountain".to_owned(),
        unlisted => format!("and {unlisted} more"),
    };
    panel.spawn((Intent::Open(Dialog::Inventory), heading(theme, "Pack", note)));
    panel.spawn(RowsNode).with_children(|rows| {
        for entry in shown.inventory.iter().take(room) {
            rows.spawn((Hoverable, Intent::Open(Dialog::Item(entry.uid)), item_row(theme, entry)));
        }
    });
}

fn magic_note(magic: Option<&Chance>) -> String {
    match magic {
        Some(chance) if chance.is_zero() => "known not magic".to_owned(),
        Some(chance) if chance.is_one() => "known magic".to_owned(),
        Some(chance) => format!("magic? {}", percent_text(approximate(chance))),
        None => "magic? cannot be weighed".to_owned(),
    }
}

fn page_turner(theme: &Theme, page: &VisibleRows) -> impl Bundle + use<> {
    let (nth, pages) = page.number;
    let warning = match page.deadly_elsewhere {
        0 => String::new(),
        count => format!(" · {count} more ☠"),
    };
    let node =
        Node { height: px(LEAST_ROW_HEIGHT), justify_content: JustifyContent::Center, ..row(0.0) };
    let text = format!("Page {nth} of {pages}{warning} · F6 or click for more");
    (
        Hoverable,
        Intent::TurnOdds(1),
        node,
        children![theme.text(text, TextStyle::Small, ThemeColor::Gold)],
    )
}

fn heading(theme: &Theme, title: &str, note: String) -> impl Bundle + use<> {
    (
        Node { padding: UiRect::axes(px(5), px(4)), ..row(0.0) },
        children![
            (stretchy(), children![theme.text(title, TextStyle::Title, ThemeColor::Accent)]),
            theme.text(note, TextStyle::Small, ThemeColor::Faint),
        ],
    )
}

fn item_row(theme: &Theme, entry: &InventoryEntry) -> impl Bundle + use<> {
    let color = if entry.equipped { ThemeColor::Bright } else { ThemeColor::Plain };
    (
        Node {
            height: px(ITEM_HEIGHT),
            padding: UiRect::horizontal(px(4)),
            border_radius: BorderRadius::all(px(5)),
            ..row(6.0)
        },
        children![
            theme.icon(entry.item.sprite(&theme.rules), ITEM_HEIGHT),
            (
                stretchy(),
                children![theme.prose(entry.item.describe(&theme.rules), TextStyle::Small, color)]
            ),
            theme.text(
                if entry.equipped { "in use" } else { "" },
                TextStyle::Small,
                ThemeColor::Faint
            ),
        ],
    )
}
