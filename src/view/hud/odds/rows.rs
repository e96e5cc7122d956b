//! The rows of a table of odds.

use bevy::prelude::*;
use num_traits::Zero;

use crate::{
    rules::{
        Id, Tone,
        defs::{Outcome, ThemeColor},
        odds::{Chance, OddsRow, approximate, percent_or_question_mark, percent_text},
    },
    view::widgets::{TextStyle, Theme, mark_of, row, stretchy},
};

const ROW_HEIGHT: f32 = 24.0;
const BAR_WIDTH: f32 = 52.0;

/// `before` gives the table to compare a row with, if any.
pub(super) fn draw_rows<'a>(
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
        panel.spawn(theme.divider());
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
    let (mark, color) = mark_of(listed.tone);
    let (share, bare) =
        (listed.chance.as_ref().map_or(0.0, approximate), listed.nested || listed.aside);
    let name = listed.label.as_deref().unwrap_or_default();
    let label = format!("{}{name}", if listed.nested { "…" } else { "" });
    let (style, ink) = match () {
        () if lit => (TextStyle::Strong, ThemeColor::Bright),
        () if was.is_some() => (TextStyle::Body, ThemeColor::Accent),
        () if listed.tone == Tone::Great => (TextStyle::Body, ThemeColor::Gold),
        () => (TextStyle::Body, ThemeColor::Plain),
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
                    () if listed.deadly => theme.text("☠", TextStyle::Body, ThemeColor::Bright),
                    () => theme.text(if bare { "" } else { mark }, TextStyle::Small, color),
                }
            ),
            (stretchy(), children![theme.fitted(&label, style, ink, false)]),
            (track, children![(bar, theme.fill(color))]),
            theme.text(change, TextStyle::Small, ThemeColor::Faint),
            (
                Node { min_width: px(56), justify_content: JustifyContent::End, ..row(0.0) },
                children![theme.text(
                    percent_or_question_mark(listed.chance.as_ref()),
                    TextStyle::Body,
                    ink
                )]
            ),
        ],
    )
}
