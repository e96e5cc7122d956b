//! The rows of a table of odds.

use bevy::prelude::*;
use num_traits::Zero;

use super::motion::MarkerStop;
use crate::{
    rules::{
        Id, Tone,
        defs::{Label, Outcome, ThemeColor},
        odds::{Chance, OddsRow, approximate, percent_or_question_mark, percent_text},
    },
    view::widgets::{ART_SCALE, TextStyle, Theme, mark_of, row, stretchy},
};

pub(super) const ROW_HEIGHT: f32 = 24.0;
const BAR_WIDTH: f32 = 44.0;

/// `before` gives the table to compare a row with, if any.
pub(super) fn draw_rows<'a>(
    panel: &mut ChildSpawnerCommands,
    theme: &Theme,
    rows: &[&OddsRow],
    lit: &[Id<Outcome>],
    height: f32,
    before: impl Fn(&OddsRow) -> Option<&'a [OddsRow]>,
) {
    let (aside, table): (Vec<&OddsRow>, Vec<_>) =
        rows.iter().filter(|row| row.label.is_some()).partition(|row| row.aside);
    let widest = table.iter().flat_map(|row| &row.chance).map(approximate).fold(0.3, f64::max);
    for (nth, listed) in table.iter().chain(&aside).enumerate() {
        if nth == table.len() && nth > 0 {
            panel.spawn(theme.divider());
        }
        let was = before(listed).and_then(|rows| {
            rows.iter()
                .find(|was| was.id == listed.id)
                .map_or(Some(Chance::zero()), |was| was.chance.clone())
        });
        let was = was.filter(|was| Some(was) != listed.chance.as_ref());
        let is_lit = lit.contains(&listed.id);
        let node = Node {
            height: px(height),
            padding: UiRect::horizontal(px(4)).with_top(px(2)),
            ..row(4.0)
        };
        let is_cramped = was.is_some() || height < TextStyle::Body.line_height();
        let style = if is_cramped { TextStyle::Small } else { TextStyle::Body };
        let mut line = panel.spawn((node, cells(theme, listed, style, is_lit, widest, was)));
        if is_lit {
            let (fill, edge) = match listed.tone {
                Tone::Bad => (ThemeColor::Blood, ThemeColor::Warm),
                _ => (ThemeColor::Chosen, ThemeColor::Gold),
            };
            // An outline lies outside the row, clear of its letters, and moves no other row.
            let outline = Outline::new(px(ART_SCALE), Val::ZERO, theme.color(edge));
            line.insert((theme.fill(fill), outline));
        } else if nth < table.len() {
            line.insert(MarkerStop(nth));
        }
    }
}

/// A row whose chance has just changed shows what it `was`, in place of its bar.
fn cells(
    theme: &Theme,
    listed: &OddsRow,
    style: TextStyle,
    is_lit: bool,
    widest: f64,
    was: Option<Chance>,
) -> impl Bundle + use<> {
    let (rules, (mark, color)) = (&*theme.rules, mark_of(listed.tone));
    let (share, is_bare) =
        (listed.chance.as_ref().map_or(0.0, approximate), listed.nested || listed.aside);
    let label = listed.label.as_deref().unwrap_or_default();
    let ink = match () {
        () if was.is_some() && !is_lit => ThemeColor::Accent,
        () if listed.tone == Tone::Great => ThemeColor::Gold,
        () if listed.aside && !is_lit => ThemeColor::Plain,
        () => ThemeColor::Bright,
    };
    let change = match &was {
        Some(was) if was.is_zero() => rules.label(Label::NewRow).to_owned(),
        Some(was) => format!("{} →", percent_text(approximate(was))),
        None => String::new(),
    };
    let only = |is_shown: bool| if is_shown { Display::Flex } else { Display::None };
    let track = Node {
        display: only(!is_bare && was.is_none()),
        width: px(BAR_WIDTH),
        height: px(10),
        ..row(0.0)
    };
    let figure_width = if style == TextStyle::Small { 48 } else { 62 };
    children![
        (
            Node { width: px(16), flex_shrink: 0.0, ..default() },
            // In the margin, where no label is long enough to push it out of sight.
            match () {
                () if listed.deadly => theme.text("☠", TextStyle::Small, ThemeColor::Bright),
                () if listed.nested => theme.text("…", TextStyle::Small, ink),
                () => theme.text(if is_bare { "" } else { mark }, TextStyle::Small, color),
            }
        ),
        (stretchy(), children![theme.fitted(label, style, ink, false)]),
        theme.bar(track, (share / widest) as f32, color),
        (
            Node { display: only(was.is_some()), ..default() },
            theme.text(change, TextStyle::Small, ThemeColor::Plain)
        ),
        (
            Node { min_width: px(figure_width), justify_content: JustifyContent::End, ..row(0.0) },
            children![theme.text(percent_or_question_mark(listed.chance.as_ref()), style, ink)]
        ),
    ]
}
