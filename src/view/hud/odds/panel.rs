//! Draws the odds panel.

use bevy::prelude::*;
use num_traits::{One, Zero};

use super::{
    pages::{OddsPage, VisibleRows},
    panel_state::{LastTry, OddsPanelState},
    rows::{ROW_HEIGHT, draw_rows},
};
use crate::{
    game::perception::InventoryEntry,
    rules::{
        Fault, Rules,
        defs::{Label, ThemeColor},
        odds::{Chance, Odds, OddsRow, approximate, percent_text},
        text::capitalised,
    },
    view::{
        hud::slots::{OddsPanel, OddsSlot},
        intent::{Intent, OddsSelection},
        playback::Shown,
        widgets::{ART_SCALE, Hoverable, TextStyle, Theme, column, height_of, row, stretchy},
    },
};

/// Rows shrink to this before they are split into pages.
const LEAST_ROW_HEIGHT: f32 = 18.0;
const ITEM_HEIGHT: f32 = 36.0;
/// What the line between a table and its asides takes.
const RULE_HEIGHT: f32 = 8.0;

/// The node that holds the table. It clips a little way out, to spare the outline of a lit row.
#[derive(Component)]
#[require(Node = Node {
    min_height: px(0),
    flex_shrink: 1.0,
    overflow: Overflow::clip(),
    overflow_clip_margin: OverflowClipMargin::padding_box().with_margin(ART_SCALE),
    ..column(0.0)
})]
pub(super) struct RowsNode;

/// The height that the frame, the heading and the notes leave for the [`RowsNode`], as last laid out.
#[derive(Resource, Default, PartialEq)]
pub(super) struct RoomForRows(f32);

pub(super) fn measure_room(
    slot: Single<&ComputedNode, With<OddsSlot>>,
    panel: Single<&ComputedNode, With<OddsPanel>>,
    rows: Single<&ComputedNode, With<RowsNode>>,
    mut room: ResMut<RoomForRows>,
) {
    /// Layout rounds to whole pixels, so a difference this small is no change.
    const SLACK: f32 = 3.0;
    let measured = height_of(&slot) - height_of(&panel) + height_of(&rows);
    if height_of(&slot) > 0.0 && (measured - SLACK - room.0).abs() > SLACK {
        room.0 = measured - SLACK;
    }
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
    // A panel that is sliding away keeps its last contents.
    if state.odds.is_none() && state.last.came_up().is_empty() && shown.floor.is_some() {
        return;
    }
    commands.entity(*panel).despawn_children().with_children(|panel| {
        match state.odds.as_ref().filter(|_| !is_item_gone) {
            Some(odds) => {
                draw_heading(panel, &theme, &shown, &state, odds);
                panel
                    .spawn(RowsNode)
                    .with_children(|rows| draw_table(rows, &theme, &state, &page, room.0));
            }
            None => draw_what_came_up(panel, &theme, &state.last),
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
    let rules = &*theme.rules;
    let is_at_a_fountain = state.weighed.needs_a_feature()
        && shown.facts.feature.is_some_and(|it| theme.rules.features[it.kind].fountain);
    let magic =
        if is_at_a_fountain { magic_note(rules, shown.magic_chance()) } else { String::new() };
    panel.spawn((
        Intent::SwitchOdds,
        heading(
            theme,
            &rules.label_with(Label::OddsTitle, &[&rules.label(state.weighed.label())]),
            magic,
        ),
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
        let node = Node { margin: UiRect::all(px(4)), flex_shrink: 0.0, ..default() };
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
    let lines = page.rows.len() + usize::from(page.number.1 > 1);
    let height = ((room - RULE_HEIGHT) / lines as f32).floor().clamp(LEAST_ROW_HEIGHT, ROW_HEIGHT);
    draw_rows(panel, theme, &page.rows, lit, height, |row| {
        if is_spent(row) { Some(&state.last.rows) } else { before }
    });
    if page.number.1 > 1 {
        panel.spawn(page_turner(theme, &page));
    }
}

fn draw_what_came_up(panel: &mut ChildSpawnerCommands, theme: &Theme, last: &LastTry) {
    let (rules, came_up) = (&*theme.rules, last.came_up());
    if came_up.is_empty() {
        panel.spawn(heading(theme, rules.label(Label::NoOddsTitle), String::new()));
        let note = rules.label(Label::NoOddsNote);
        panel.spawn((
            Node { margin: UiRect::all(px(4)), ..default() },
            theme.prose(note, TextStyle::Small, ThemeColor::Plain),
        ));
    } else {
        panel.spawn(heading(theme, rules.label(Label::WhatCameUp), String::new()));
        draw_rows(panel, theme, &came_up, &last.lit, ROW_HEIGHT, |_| None);
    }
}

fn magic_note(rules: &Rules, magic: Option<&Chance>) -> String {
    match magic {
        Some(chance) if chance.is_zero() => rules.label(Label::KnownNotMagic).to_owned(),
        Some(chance) if chance.is_one() => rules.label(Label::KnownMagic).to_owned(),
        Some(chance) => rules.label_with(Label::MaybeMagic, &[&percent_text(approximate(chance))]),
        None => rules.label(Label::MagicUnweighed).to_owned(),
    }
}

fn page_turner(theme: &Theme, page: &VisibleRows) -> impl Bundle + use<> {
    let rules = &*theme.rules;
    let (nth, pages) = page.number;
    let warning = match page.deadly_elsewhere {
        0 => String::new(),
        count => rules.label_with(Label::DeadlyElsewhere, &[&count]),
    };
    let node =
        Node { height: px(LEAST_ROW_HEIGHT), justify_content: JustifyContent::Center, ..row(0.0) };
    let text = rules.label_with(Label::OddsPage, &[&nth, &pages, &warning]);
    (
        Hoverable,
        Intent::TurnOdds(1),
        node,
        children![theme.text(text, TextStyle::Small, ThemeColor::Gold)],
    )
}

fn heading(theme: &Theme, title: &str, note: String) -> impl Bundle + use<> {
    (
        Node {
            padding: UiRect::axes(px(6), px(2)),
            margin: UiRect::bottom(px(4)),
            flex_wrap: FlexWrap::Wrap,
            justify_content: JustifyContent::SpaceBetween,
            ..row(6.0)
        },
        theme.fill(ThemeColor::Heading),
        children![
            theme.text(title, TextStyle::Title, ThemeColor::Accent),
            theme.text(note, TextStyle::Small, ThemeColor::Plain)
        ],
    )
}

fn item_row(theme: &Theme, entry: &InventoryEntry) -> impl Bundle + use<> {
    let name = theme.prose(entry.item.describe(&theme.rules), TextStyle::Small, ThemeColor::Bright);
    (
        Node { min_height: px(ITEM_HEIGHT), padding: UiRect::horizontal(px(4)), ..row(6.0) },
        children![
            theme.icon_within(entry.item.sprite(&theme.rules), 32.0),
            (stretchy(), children![name])
        ],
    )
}
