//! Draws the lines of a table of odds.

use bevy::prelude::*;
use num_traits::Zero;

use super::{
    bent_boxes::{BENT_FILL, CELL_GAP, draw_bent_row},
    motion::MarkerStop,
    table_lines::{OtherChance, TableLine},
};
use crate::{
    rules::{
        Tone,
        defs::{IconSprite, Label, ThemeColor},
        odds::{approximate, percent_or_question_mark, percent_text},
    },
    view::{
        intent::{HallCommand, Intent, OddsSelection},
        state::{OddsPart, SeenOutcomes},
        widgets::{ART_SCALE, TextStyle, Theme, mark_of, row, stretchy},
    },
};

pub(super) const ROW_HEIGHT: f32 = 24.0;
const BAR_WIDTH: f32 = 44.0;
const TICK_WIDTH: f32 = 14.0;
/// A bent row whose name is longer than this gives up its bar.
const LONGEST_BENT_NAME: usize = 14;

/// How a table's lines are drawn.
pub(super) struct RowStyle<'a> {
    pub height: f32,
    /// The gamble that a click on a row stages, if rows can be clicked.
    pub stages: Option<OddsSelection>,
    /// The outcomes to tick, if there is a column for ticks.
    pub seen: Option<&'a SeenOutcomes>,
}

pub(super) fn draw_rows(
    panel: &mut ChildSpawnerCommands,
    theme: &Theme,
    lines: &[&TableLine],
    style: &RowStyle,
) {
    let main = lines.iter().filter(|line| !line.is_apart);
    let widest = main.flat_map(|line| &line.chance).map(approximate).fold(0.3, f64::max);
    let first_apart = lines.iter().position(|line| line.is_apart);
    // A second column of figures takes the room of the ticks.
    let has_two_columns = lines.iter().filter(|line| line.other.is_some()).count() > 1;
    let style = &RowStyle { seen: style.seen.filter(|_| !has_two_columns), ..*style };
    let ticks = style.seen.map_or(0.0, |_| TICK_WIDTH + CELL_GAP);
    let mut stops = 0;
    for (nth, line) in lines.iter().enumerate() {
        if Some(nth) == first_apart && nth > 0 {
            panel.spawn(theme.divider());
        }
        let node = Node {
            height: px(style.height),
            padding: UiRect::horizontal(px(2)).with_top(px(2)),
            ..row(CELL_GAP)
        };
        let mut drawn = panel.spawn(node);
        let cells =
            |cells: &mut ChildSpawnerCommands| draw_cells(cells, theme, line, style, widest);
        match &line.bent {
            Some(bent) => draw_bent_row(&mut drawn, theme, bent, (style.height, ticks), cells),
            None => _ = drawn.with_children(cells),
        }
        if let Some(outcome) = line.outcome {
            drawn.insert(OddsPart::Row(outcome));
            style
                .stages
                .map(|it| drawn.insert(Intent::Hall(HallCommand::Stage(it.into(), outcome))));
        }
        if line.is_lit {
            let (fill, edge) = match line.tone {
                Tone::Bad => (ThemeColor::Blood, ThemeColor::Warm),
                _ => (ThemeColor::Chosen, ThemeColor::Gold),
            };
            // An outline lies outside the row, and moves no other. Shrunken rows leave no gap for it.
            let width = if style.height < ROW_HEIGHT { 0.0 } else { ART_SCALE };
            let edge = theme.color(edge);
            drawn.insert((
                theme.fill(fill),
                BorderColor::all(edge),
                Outline::new(px(width), Val::ZERO, edge),
            ));
        } else if !line.is_apart && line.is_possible() {
            let unmarked = if line.bent.is_some() { theme.color(BENT_FILL) } else { Color::NONE };
            drawn.insert(MarkerStop { place: stops, unmarked });
            stops += 1;
        }
    }
}

/// A line with a second figure shows that in place of its bar.
fn draw_cells(
    cells: &mut ChildSpawnerCommands,
    theme: &Theme,
    line: &TableLine,
    style: &RowStyle,
    widest: f64,
) {
    let (rules, (mark, color)) = (&*theme.rules, mark_of(line.tone));
    let is_cramped = line.other.is_some() || style.height < TextStyle::Body.line_height();
    let size = if is_cramped { TextStyle::Small } else { TextStyle::Body };
    let own = percent_or_question_mark(line.chance.as_ref());
    let (first, last, differs) = match &line.other {
        Some(OtherChance::Before(was)) if was.is_zero() => {
            (rules.label(Label::NewRow).to_owned(), own, true)
        }
        Some(OtherChance::Before(was)) => {
            (format!("{} →", percent_text(approximate(was))), own, true)
        }
        Some(OtherChance::Compared(other)) => {
            let differs = *other != line.chance;
            (
                format!("{own} {}", if differs { "→" } else { "=" }),
                percent_or_question_mark(other.as_ref()),
                differs,
            )
        }
        None => (String::new(), own, false),
    };
    let is_struck = line.bent.as_ref().is_some_and(|it| it.is_struck);
    let ink = match () {
        () if line.is_lit => ThemeColor::Bright,
        () if differs => ThemeColor::Accent,
        () if is_struck => ThemeColor::Plain,
        () if !line.is_possible() || line.outcome.is_none() => ThemeColor::Faint,
        () if line.tone == Tone::Great => ThemeColor::Gold,
        () if line.is_apart => ThemeColor::Plain,
        () => ThemeColor::Bright,
    };
    let is_bare = line.is_nested || line.is_apart;
    // A bent row is set in by its picture already, and needs no empty margin.
    let is_unmarked = line.bent.is_some() && line.is_apart && !line.is_deadly && !line.is_nested;
    cells.spawn((
        Node {
            width: px(15),
            flex_shrink: 0.0,
            display: if is_unmarked { Display::None } else { Display::Flex },
            ..default()
        },
        // In the margin, where no label is long enough to push it out of sight.
        match () {
            () if line.is_deadly => theme.text("☠", TextStyle::Small, ThemeColor::Bright),
            () if line.is_nested => theme.text("…", TextStyle::Small, ink),
            () if is_bare || line.outcome.is_none() => theme.text("", TextStyle::Small, ink),
            () => theme.text(mark, TextStyle::Small, if line.is_possible() { color } else { ink }),
        },
    ));
    let name = Node { overflow: Overflow::clip_x(), ..stretchy() };
    let mut name = cells.spawn((name, children![theme.fitted(&line.name, size, ink, false)]));
    if is_struck {
        let rule = Node {
            position_type: PositionType::Absolute,
            top: percent(50),
            width: percent(100),
            height: px(1),
            ..default()
        };
        name.with_child((rule, theme.fill(ThemeColor::Bad)));
    }
    let has_room_for_a_bar = line.bent.is_none() || line.name.chars().count() <= LONGEST_BENT_NAME;
    if line.other.is_some() {
        cells.spawn(theme.text(first, TextStyle::Small, ThemeColor::Plain));
    } else if !is_bare && !is_struck && line.outcome.is_some() && has_room_for_a_bar {
        let width = BAR_WIDTH - style.seen.map_or(0.0, |_| TICK_WIDTH);
        let share = line.chance.as_ref().map_or(0.0, approximate) / widest;
        cells.spawn(theme.bar(
            Node { width: px(width), height: px(10), ..row(0.0) },
            share as f32,
            color,
        ));
    }
    let figure = Node {
        min_width: px(if is_cramped { 48 } else { 62 }),
        justify_content: JustifyContent::End,
        ..row(0.0)
    };
    cells.spawn((figure, children![theme.text(last, size, ink)]));
    if let Some(seen) = style.seen {
        let mut slot = cells.spawn(Node { width: px(TICK_WIDTH), ..row(0.0) });
        if line.outcome.is_some_and(|id| seen.contains(&id)) {
            slot.with_child(theme.icon(IconSprite::Tick.id(), ART_SCALE));
        }
    }
}
