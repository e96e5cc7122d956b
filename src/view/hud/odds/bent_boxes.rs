//! Draws the box that sets a bend apart in a table of odds, with its cause's picture.

use bevy::prelude::*;

use super::bent_lines::BentLines;
use crate::{
    rules::{
        Id,
        defs::{Keep, Label, SpriteDef, ThemeColor},
        odds::Cause,
        text::capitalised,
    },
    view::widgets::{TextStyle, Theme, column, row, stretchy},
};

pub(super) const CAUSE_HEIGHT: f32 = 18.0;
pub(super) const BENT_FILL: ThemeColor = ThemeColor::Chosen;
/// The gap between the cells of a row.
pub(super) const CELL_GAP: f32 = 3.0;
const ICON_SIDE: f32 = 32.0;

fn frame(theme: &Theme, height: f32) -> impl Bundle + use<> {
    let node = Node {
        height: px(height),
        flex_shrink: 0.0,
        border: UiRect::all(px(1)),
        padding: UiRect::horizontal(px(1)),
        ..row(CELL_GAP)
    };
    (node, theme.fill(BENT_FILL), BorderColor::all(theme.color(ThemeColor::ChosenEdge)))
}

fn picture(theme: &Theme, icon: Id<SpriteDef>, side: f32) -> impl Bundle + use<> {
    let node = Node {
        width: px(side),
        flex_shrink: 0.0,
        justify_content: JustifyContent::Center,
        ..row(0.0)
    };
    (node, children![theme.icon_within(icon, side)])
}

/// Text that gives way to what is beside it.
fn clipped(theme: &Theme, text: &str, color: ThemeColor) -> impl Bundle + use<> {
    let node = Node { overflow: Overflow::clip_x(), ..stretchy() };
    (node, children![theme.text(text, TextStyle::Small, color)])
}

/// Makes `drawn` a bent row: the line that `cells` draws, `height` high, and the causes under it, which end `margin` sooner.
pub(super) fn draw_bent_row(
    drawn: &mut EntityCommands,
    theme: &Theme,
    bent: &BentLines,
    (height, margin): (f32, f32),
    cells: impl FnOnce(&mut ChildSpawnerCommands),
) {
    let line = |height, margin| Node {
        height: px(height),
        flex_shrink: 0.0,
        padding: UiRect::right(px(margin)).with_top(px(2)),
        ..row(CELL_GAP)
    };
    drawn.insert(frame(theme, height + bent.causes.len() as f32 * CAUSE_HEIGHT));
    let side = if bent.causes.is_empty() { ICON_SIDE / 2.0 } else { ICON_SIDE };
    drawn.with_child(picture(theme, bent.icon, side)).with_children(|drawn| {
        let lines = Node { flex_grow: 1.0, flex_basis: px(0), min_width: px(0), ..column(0.0) };
        drawn.spawn(lines).with_children(|lines| {
            lines.spawn(line(height, 0.0)).with_children(cells);
            for (nth, cause) in bent.causes.iter().enumerate() {
                let was = if nth == 0 { &bent.was } else { "" };
                let figure = Node {
                    max_width: percent(60),
                    overflow: Overflow::clip_x(),
                    flex_shrink: 0.0,
                    ..row(0.0)
                };
                lines.spawn((
                    line(CAUSE_HEIGHT, margin),
                    children![
                        clipped(theme, cause, ThemeColor::Arcane),
                        (figure, children![theme.text(was, TextStyle::Small, ThemeColor::Arcane)])
                    ],
                ));
            }
        });
    });
}

/// The box of a cause that has no row of its own, as one that rolls the whole table twice.
pub(super) fn cause_of_the_table(theme: &Theme, cause: &Cause) -> impl Bundle + use<> {
    let does = match cause.keeps {
        Some(Keep::Better) => Label::KeepsTheBetter,
        Some(Keep::Worse) => Label::KeepsTheWorse,
        None => Label::BendsTheseOdds,
    };
    let lines =
        Node { flex_grow: 1.0, min_width: px(0), overflow: Overflow::clip_x(), ..column(0.0) };
    let line = |text: &str, color| theme.text(text, TextStyle::Small, color);
    (
        frame(theme, 2.0 * CAUSE_HEIGHT + 2.0),
        children![
            picture(theme, cause.icon, ICON_SIDE),
            (
                lines,
                children![
                    line(theme.rules.label(does), ThemeColor::Bright),
                    line(&capitalised(&cause.name), ThemeColor::Arcane)
                ]
            )
        ],
    )
}
