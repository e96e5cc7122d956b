//! The odds of what the hero is beside or has picked out; failing those, the pack.

use bevy::prelude::*;
use num_traits::{One, Zero};

use super::{
    is_stale,
    ledger::{self, LastTry, Ledger},
    odds_pages::{OddsPage, Page},
    stake::Stake,
    theme::{Hoverable, Style, Theme, mark_of, row, stretchy},
};
use crate::{
    game::perception::InventoryEntry,
    rules::{
        Id, Tone,
        defs::{Outcome, ThemeColor},
        odds::{Chance, OddsRow, approximate, percent_or_doubt, percent_text},
        text::capitalised,
    },
    view::{Frame, dialog::Dialog, input::Intent, playback::Shown},
};

const ROW_HEIGHT: f32 = 24.0;
const BAR_WIDTH: f32 = 52.0;
/// Rows shrink to this before they are split into pages.
const LEAST_ROW_HEIGHT: f32 = 16.0;
/// What the heading and the lines between tables take; an item's row; and a line of a note.
const HEADING_HEIGHT: f32 = 52.0;
const ITEM_HEIGHT: f32 = 32.0;
const NOTE_LINE: (usize, f32) = (40, 15.0);
const MAX_PACK_ROWS: usize = 13;

pub(super) fn plugin(app: &mut App) {
    let weigh = ledger::weigh.run_if(is_stale.or_eager(resource_changed::<Stake>));
    let draw = draw_panel.run_if(
        is_stale
            .or_eager(resource_changed::<Ledger>)
            .or_eager(resource_changed::<OddsPage>)
            .or_eager(is_resized),
    );
    app.init_resource::<OddsPage>().init_resource::<Stake>().init_resource::<Ledger>().add_systems(
        Update,
        (ledger::note_outcomes, ledger::follow_the_hero, weigh, draw).chain().in_set(Frame::Draw),
    );
}

#[derive(Component)]
pub(crate) struct OddsPanel;

fn height_of(panel: &ComputedNode) -> f32 {
    panel.size.y * panel.inverse_scale_factor
}

fn is_resized(panel: Single<&ComputedNode, With<OddsPanel>>, mut height: Local<f32>) -> bool {
    std::mem::replace(&mut *height, height_of(&panel)) != *height
}

fn draw_panel(
    theme: Theme,
    shown: Res<Shown>,
    stake: Res<Stake>,
    ledger: Res<Ledger>,
    page: Res<OddsPage>,
    panel: Single<(Entity, &ComputedNode), With<OddsPanel>>,
    mut commands: Commands,
) {
    let (panel, mut height) = (panel.0, height_of(panel.1) - HEADING_HEIGHT);
    let LastTry { bet, rows, lit, .. } = &ledger.last;
    commands.entity(panel).despawn_children().with_children(|panel| {
        panel.spawn(theme.rule());
        // What was staked may be gone, and its last result matters more than another table.
        let orphaned = !bet.needs_feature()
            && ledger.item.map(|it| it.uid) != stake.item
            && stake.bet == *bet
            && !lit.is_empty();
        let Some(odds) = ledger.odds.as_ref().filter(|_| !orphaned) else {
            let came_up: Vec<_> =
                rows.iter().filter(|row| row.label.is_some() && lit.contains(&row.id)).collect();
            if !came_up.is_empty() {
                panel.spawn(heading(&theme, "What came up", String::new()));
                draw_rows(panel, &theme, &came_up, lit, |_| None);
                panel.spawn(theme.rule());
            }
            return draw_pack(
                panel,
                &theme,
                &shown,
                MAX_PACK_ROWS.saturating_sub(2 * came_up.len()),
            );
        };
        let title = format!("If you {}", ledger.bet.name());
        let is_at_a_fountain = ledger.bet.needs_feature()
            && shown.facts.feature.is_some_and(|it| theme.rules.features[it.kind].fountain);
        let magic = if is_at_a_fountain { suspicion(shown.magic_chance()) } else { String::new() };
        panel.spawn((Button, Intent::SwitchOdds, heading(&theme, &title, magic)));
        if let Some(entry) = ledger.item {
            panel.spawn((Button, Hoverable, Intent::NextStaked, item_row(&theme, &entry)));
            height -= ITEM_HEIGHT;
        }
        let has_rows =
            odds.as_ref().is_ok_and(|odds| odds.possible().any(|row| row.label.is_some()));
        let notes = match odds {
            Ok(odds) => odds.notes(has_rows),
            Err(fault) => vec![capitalised(fault.message())],
        };
        for note in notes {
            height -= (note.chars().count() / NOTE_LINE.0 + 2) as f32 * NOTE_LINE.1;
            let node = Node { margin: UiRect::all(px(5)), flex_shrink: 0.0, ..default() };
            panel.spawn((
                theme.prose(
                    note,
                    if has_rows { Style::Small } else { Style::Body },
                    ThemeColor::Plain,
                ),
                node,
            ));
        }
        let lit = if *bet == ledger.bet { &lit[..] } else { &[] };
        let mut listed: Vec<_> = odds
            .iter()
            .flat_map(|odds| &odds.rows)
            .filter(|row| row.is_possible() || lit.contains(&row.id))
            .collect();
        let before = ledger.before.as_deref();
        let gone = before
            .into_iter()
            .flatten()
            .filter(|was| was.is_possible() && listed.iter().all(|row| row.id != was.id));
        let gone: Vec<_> = gone
            .map(|was| OddsRow { chance: Some(Chance::zero()), deadly: false, ..was.clone() })
            .collect();
        listed.extend(&gone);
        listed.retain(|row| row.label.is_some());
        let page = page.of(&listed, lit, (height / LEAST_ROW_HEIGHT) as usize);
        // A row that has just come up may now be impossible. It stays, with the chance that it had.
        let is_spent = |row: &OddsRow| !row.is_possible() && lit.contains(&row.id);
        draw_rows(
            panel,
            &theme,
            &page.rows,
            lit,
            |row| if is_spent(row) { Some(rows) } else { before },
        );
        if page.number.1 > 1 {
            panel.spawn(page_turner(&theme, &page));
        }
    });
}

fn suspicion(magic: Option<&Chance>) -> String {
    match magic {
        Some(chance) if chance.is_zero() => "known not magic".to_owned(),
        Some(chance) if chance.is_one() => "known magic".to_owned(),
        Some(chance) => format!("magic? {}", percent_text(approximate(chance))),
        None => "magic? cannot be weighed".to_owned(),
    }
}

fn page_turner(theme: &Theme, page: &Page) -> impl Bundle + use<> {
    let (nth, pages) = page.number;
    let warning = match page.deadly_elsewhere {
        0 => String::new(),
        count => format!(" · {count} more ☠"),
    };
    let node =
        Node { height: px(LEAST_ROW_HEIGHT), justify_content: JustifyContent::Center, ..row(0.0) };
    let text = format!("Page {nth} of {pages}{warning} · F6 or click for more");
    (
        Button,
        Hoverable,
        Intent::TurnOdds(1),
        node,
        children![theme.text(text, Style::Small, ThemeColor::Gold)],
    )
}

fn heading(theme: &Theme, title: &str, note: String) -> impl Bundle + use<> {
    (
        Node { padding: UiRect::axes(px(5), px(4)), ..row(0.0) },
        children![
            (stretchy(), children![theme.text(title, Style::Title, ThemeColor::Accent)]),
            theme.text(note, Style::Small, ThemeColor::Faint),
        ],
    )
}

/// `before` gives the table to compare a row with, if any.
fn draw_rows<'a>(
    panel: &mut ChildSpawnerCommands,
    theme: &Theme,
    rows: &[&OddsRow],
    lit: &[Id<Outcome>],
    before: impl Fn(&OddsRow) -> Option<&'a [OddsRow]>,
) {
    let (aside, table): (Vec<&OddsRow>, Vec<_>) =
        rows.iter().filter(|row| row.label.is_some()).partition(|row| row.aside);
    let widest = table.iter().flat_map(|row| &row.chance).map(approximate).fold(0.3, f64::max);
    let line = |listed: &OddsRow| {
        let was = before(listed).map(|rows| {
            rows.iter()
                .find(|was| was.id == listed.id)
                .map_or(Some(Chance::zero()), |was| was.chance.clone())
        });
        odds_row(
            theme,
            listed,
            lit.contains(&listed.id),
            widest,
            was.filter(|was| *was != listed.chance).flatten(),
        )
    };
    for listed in &table {
        panel.spawn(line(listed));
    }
    if !table.is_empty() && !aside.is_empty() {
        panel.spawn(theme.rule());
    }
    for listed in &aside {
        panel.spawn(line(listed));
    }
}

/// A row whose chance has just changed shows what it `was`, in place of its bar.
fn odds_row(
    theme: &Theme,
    listed: &OddsRow,
    lit: bool,
    widest: f64,
    was: Option<Chance>,
) -> impl Bundle + use<> {
    let (mark, shade) = mark_of(listed.tone);
    let (share, bare) =
        (listed.chance.as_ref().map_or(0.0, approximate), listed.nested || listed.aside);
    let name = listed.label.as_deref().unwrap_or_default();
    let label = format!("{}{name}", if listed.nested { "…" } else { "" });
    let (style, ink) = match () {
        () if lit => (Style::Strong, ThemeColor::Bright),
        () if was.is_some() => (Style::Body, ThemeColor::Accent),
        () if listed.tone == Tone::Great => (Style::Body, ThemeColor::Gold),
        () => (Style::Body, ThemeColor::Plain),
    };
    let style = if label.chars().count() > if bare && was.is_none() { 24 } else { 17 } {
        Style::Small
    } else {
        style
    };
    let (fill, edge) = match (lit, listed.tone) {
        (false, _) => (ThemeColor::Panel, ThemeColor::Panel),
        (true, Tone::Bad) => (ThemeColor::Blood, ThemeColor::Warm),
        (true, _) => (ThemeColor::Raised, ThemeColor::Gold),
    };
    let node = Node {
        height: px(ROW_HEIGHT),
        min_height: px(14),
        flex_shrink: 1.0,
        padding: UiRect::horizontal(px(4)),
        ..row(4.0)
    };
    let change = match &was {
        Some(was) if was.is_zero() => "new".to_owned(),
        Some(was) => format!("{} →", percent_text(approximate(was))),
        None => String::new(),
    };
    let track = Node { width: px(if bare || was.is_some() { 0.0 } else { BAR_WIDTH }), ..row(0.0) };
    let bar =
        Node { width: percent(100.0 * (share / widest).min(1.0)), height: px(9), ..default() };
    (
        theme.plate(node, fill, edge),
        children![
            (
                Node { width: px(15), ..default() },
                // In the margin, where no label is long enough to push it out of sight.
                match () {
                    () if listed.deadly => theme.text("☠", Style::Body, ThemeColor::Bright),
                    () => theme.text(if bare { "" } else { mark }, Style::Small, shade),
                }
            ),
            (stretchy(), children![theme.text(label, style, ink)]),
            (track, children![(bar, theme.fill(shade))]),
            theme.text(change, Style::Small, ThemeColor::Faint),
            (
                Node { min_width: px(56), justify_content: JustifyContent::End, ..row(0.0) },
                children![theme.text(percent_or_doubt(listed.chance.as_ref()), Style::Body, ink)]
            ),
        ],
    )
}

fn item_row(theme: &Theme, entry: &InventoryEntry) -> impl Bundle + use<> {
    let shade = if entry.equipped { ThemeColor::Bright } else { ThemeColor::Plain };
    (
        Node {
            height: px(32),
            padding: UiRect::horizontal(px(4)),
            border_radius: BorderRadius::all(px(5)),
            ..row(6.0)
        },
        children![
            theme.icon(entry.item.sprite(&theme.rules), 32.0),
            (
                stretchy(),
                children![theme.prose(entry.item.describe(&theme.rules), Style::Small, shade)]
            ),
            theme.text(if entry.equipped { "in use" } else { "" }, Style::Small, ThemeColor::Faint),
        ],
    )
}

fn draw_pack(panel: &mut ChildSpawnerCommands, theme: &Theme, shown: &Shown, room: usize) {
    let unlisted = shown.inventory.len().saturating_sub(room);
    let note = if unlisted > 0 {
        format!("and {unlisted} more")
    } else {
        "odds show beside a fountain".to_owned()
    };
    panel.spawn((Button, Intent::Open(Dialog::Pack), heading(theme, "Pack", note)));
    for entry in shown.inventory.iter().take(room) {
        panel.spawn((
            Button,
            Hoverable,
            Intent::Open(Dialog::Item(entry.uid)),
            item_row(theme, entry),
        ));
    }
}
