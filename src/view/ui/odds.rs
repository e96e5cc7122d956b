//! The odds of what the hero is beside or has picked out; failing those, the pack.

use bevy::prelude::*;
use num_traits::{One, Zero};

use super::{
    Hoverable, Stake, Style, Theme, is_stale,
    ledger::{self, LastTry, Ledger},
    mark_of, row, stretchy,
};
use crate::{
    game::perception::PackEntry,
    rules::{Chance, Id, OddsRow, Outcome, Tone, engine::Shade, odds},
    view::{Frame, Shown, dialog::Dialog, input::Intent},
};

const ROW_HEIGHT: f32 = 24.0;
const BAR_WIDTH: f32 = 52.0;
/// More could not be seen.
const MAX_ROWS: usize = 40;
const MAX_PACK_ROWS: usize = 13;

pub(super) fn plugin(app: &mut App) {
    let weigh = ledger::weigh.run_if(is_stale.or_eager(resource_changed::<Stake>));
    let draw = draw_panel.run_if(is_stale.or_eager(resource_changed::<Ledger>));
    app.init_resource::<Stake>().init_resource::<Ledger>().add_systems(
        Update,
        (ledger::note_outcomes, ledger::follow_the_hero, weigh, draw).chain().in_set(Frame::Draw),
    );
}

#[derive(Component)]
pub(super) struct OddsPanel;

fn draw_panel(
    theme: Theme,
    shown: Res<Shown>,
    stake: Res<Stake>,
    ledger: Res<Ledger>,
    panel: Single<Entity, With<OddsPanel>>,
    mut commands: Commands,
) {
    let LastTry { bet, rows, lit, .. } = &ledger.last;
    commands.entity(*panel).despawn_children().with_children(|panel| {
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
        let magic = shown.magic_chance().filter(|_| {
            ledger.bet.needs_feature()
                && shown.facts.feature.is_some_and(|it| theme.rules.features[it.kind].fountain)
        });
        panel.spawn((Button, Intent::SwitchOdds, heading(&theme, &title, suspicion(magic))));
        if let Some(entry) = ledger.item {
            panel.spawn((Button, Hoverable, Intent::NextStaked, item_row(&theme, &entry)));
        }
        if let Some(why) =
            odds.as_ref().map_or_else(|fault| Some(fault.to_string()), |odds| odds.refusal.clone())
        {
            panel.spawn((
                theme.prose(why, Style::Body, Shade::Plain),
                Node { margin: UiRect::all(px(5)), ..default() },
            ));
        }
        if odds.as_ref().is_ok_and(|odds| {
            odds.refusal.is_none() && odds.possible().all(|row| row.label.is_none())
        }) {
            let node = Node { margin: UiRect::all(px(5)), ..default() };
            panel.spawn((
                theme.prose("Nothing is left to chance.", Style::Body, Shade::Plain),
                node,
            ));
        }
        let lit = if *bet == ledger.bet { &lit[..] } else { &[] };
        let mut listed: Vec<_> = odds
            .iter()
            .flat_map(|odds| &odds.rows)
            .filter(|row| !row.chance.is_zero() || lit.contains(&row.id))
            .collect();
        let before = ledger.before.as_deref();
        let gone = before
            .into_iter()
            .flatten()
            .filter(|was| !was.chance.is_zero() && listed.iter().all(|row| row.id != was.id));
        let gone: Vec<_> =
            gone.map(|was| OddsRow { chance: Chance::zero(), ..was.clone() }).collect();
        listed.extend(&gone);
        // A row that has just come up may now be impossible. It stays, with the chance that it had.
        let is_spent = |row: &OddsRow| row.chance.is_zero() && lit.contains(&row.id);
        draw_rows(
            panel,
            &theme,
            &listed,
            lit,
            |row| if is_spent(row) { Some(rows) } else { before },
        );
    });
}

fn suspicion(magic: Option<&Chance>) -> String {
    match magic {
        Some(chance) if chance.is_zero() => "known not magic".to_owned(),
        Some(chance) if chance.is_one() => "known magic".to_owned(),
        Some(chance) => format!("magic? {}", odds::percent(odds::approximate(chance))),
        None => String::new(),
    }
}

fn heading(theme: &Theme, title: &str, note: String) -> impl Bundle + use<> {
    (
        Node { padding: UiRect::axes(px(5), px(4)), ..row(0.0) },
        children![
            (stretchy(), children![theme.text(title, Style::Title, Shade::Accent)]),
            theme.text(note, Style::Small, Shade::Faint),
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
    let widest = table.iter().map(|row| odds::approximate(&row.chance)).fold(0.3, f64::max);
    let line = |listed: &OddsRow| {
        let was = before(listed).map(|rows| {
            rows.iter()
                .find(|was| was.id == listed.id)
                .map(|was| was.chance.clone())
                .unwrap_or_default()
        });
        odds_row(
            theme,
            listed,
            lit.contains(&listed.id),
            widest,
            was.filter(|was| *was != listed.chance),
        )
    };
    for listed in table.iter().take(MAX_ROWS) {
        panel.spawn(line(listed));
    }
    if !table.is_empty() && !aside.is_empty() {
        panel.spawn(theme.rule());
    }
    for listed in aside.iter().take(MAX_ROWS) {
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
    let (share, bare) = (odds::approximate(&listed.chance), listed.nested || listed.aside);
    let name = listed.label.as_deref().unwrap_or_default();
    let label = format!(
        "{}{name}{}",
        if listed.nested { "…" } else { "" },
        if listed.deadly { " ☠" } else { "" }
    );
    let (style, ink) = match () {
        () if lit => (Style::Strong, Shade::Bright),
        () if was.is_some() => (Style::Body, Shade::Accent),
        () if listed.tone == Tone::Great => (Style::Body, Shade::Gold),
        () => (Style::Body, Shade::Plain),
    };
    let style = if label.chars().count() > if bare && was.is_none() { 24 } else { 17 } {
        Style::Small
    } else {
        style
    };
    let (fill, edge) = match (lit, listed.tone) {
        (false, _) => (Shade::Panel, Shade::Panel),
        (true, Tone::Bad) => (Shade::Blood, Shade::Warm),
        (true, _) => (Shade::Raised, Shade::Gold),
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
        Some(was) => format!("{} →", odds::percent(odds::approximate(was))),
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
                theme.text(if bare { "" } else { mark }, Style::Small, shade)
            ),
            (stretchy(), children![theme.text(label, style, ink)]),
            (track, children![(bar, theme.fill(shade))]),
            theme.text(change, Style::Small, Shade::Faint),
            (
                Node { min_width: px(56), justify_content: JustifyContent::End, ..row(0.0) },
                children![theme.text(odds::percent(share), Style::Body, ink)]
            ),
        ],
    )
}

fn item_row(theme: &Theme, entry: &PackEntry) -> impl Bundle + use<> {
    let shade = if entry.equipped { Shade::Bright } else { Shade::Plain };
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
            theme.text(if entry.equipped { "in use" } else { "" }, Style::Small, Shade::Faint),
        ],
    )
}

fn draw_pack(panel: &mut ChildSpawnerCommands, theme: &Theme, shown: &Shown, room: usize) {
    let unlisted = shown.pack.len().saturating_sub(room);
    let note = if unlisted > 0 {
        format!("and {unlisted} more")
    } else {
        "odds show beside a fountain".to_owned()
    };
    panel.spawn((Button, Intent::Open(Dialog::Pack), heading(theme, "Pack", note)));
    for entry in shown.pack.iter().take(room) {
        panel.spawn((
            Button,
            Hoverable,
            Intent::Open(Dialog::Item(entry.uid)),
            item_row(theme, entry),
        ));
    }
}
