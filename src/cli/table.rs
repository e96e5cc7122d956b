//! Formats the results of `odds` and `sim` as text tables with bar charts.

use std::collections::BTreeMap;

use comfy_table::{CellAlignment, Table, presets::NOTHING};
use num_traits::{One, Zero};

use crate::{
    game::headless::TrialCounts,
    rules::{
        Fault,
        odds::{
            Odds, OddsRow, Repetition, approximate, fraction_and_percent, percent_or_question_mark,
            percent_text,
        },
        text::capitalised,
    },
};

const BAR_WIDTH: f64 = 30.0;
/// A histogram with more distinct values than this is printed as a one-line summary.
const MAX_HISTOGRAM_ROWS: usize = 12;
/// Printed under the table of a repeated action.
const HELD_FIXED: &str = "\
The fountain and the item change from try to try, as they would in play.
Held fixed: the hero, who begins each try as given, with the same hit points and the rest of the
same inventory; and the room, where no monster or pool stays and no time passes.";

fn bar(share: f64) -> String {
    let eighths = (share * BAR_WIDTH * 8.0).ceil() as usize;
    let tip = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
    "█".repeat(eighths / 8) + tip
}

/// Lays out `rows` as a table: two columns of words, then right-aligned figures, then a bar.
fn aligned(rows: &[Vec<String>]) -> String {
    let mut table = Table::new();
    table.load_style(NOTHING).add_rows(rows);
    let figures = 2..table.column_count() - 1;
    for (nth, column) in table.column_iter_mut().enumerate() {
        let alignment =
            if figures.contains(&nth) { CellAlignment::Right } else { CellAlignment::Left };
        column.set_padding((0, 2)).set_cell_alignment(alignment);
    }
    table.trim_fmt()
}

fn label(row: &OddsRow) -> String {
    let label = row.label.as_deref().unwrap_or("An intrinsic");
    format!("{}{label}{}", if row.nested { "  …" } else { "" }, if row.deadly { " ☠" } else { "" })
}

fn header(titles: &[&str]) -> Vec<String> {
    titles.iter().map(|&title| title.to_owned()).collect()
}

/// How long a repeated action goes on, and what stays the same meanwhile.
fn repetition(Repetition { tries, endless, used_up }: &Repetition) -> String {
    let length = match tries {
        Some(tries) => format!("It takes {:.2} tries on average.", approximate(tries)),
        None if endless.is_one() => "These are the odds of trying for ever.".to_owned(),
        None => {
            format!("With chance {}, it goes on for ever.", fraction_and_percent(Some(endless)))
        }
    };
    let never = if used_up.is_zero() { "It never dries, and nothing is used up. " } else { "" };
    format!("Each row is for at least once. {never}{length}\n{HELD_FIXED}")
}

/// The table, if it has any rows under its header, and then the notes on `odds`.
fn with_notes(rows: &[Vec<String>], odds: &Odds) -> Vec<String> {
    let table = (rows.len() > 1).then(|| aligned(rows));
    let notes =
        odds.notes(table.is_some()).into_iter().chain(odds.repetition.iter().map(repetition));
    table.into_iter().chain(notes).collect()
}

pub(super) fn odds(odds: &Odds) -> String {
    let mut rows = vec![header(&["Outcome", "Id", "Exactly", "Chance", ""])];
    rows.extend(odds.possible().map(|row| {
        let chance = row.chance.as_ref();
        let exactly = chance.map_or("?".to_owned(), ToString::to_string);
        vec![
            label(row),
            row.id.to_string(),
            exactly,
            percent_or_question_mark(chance),
            bar(chance.map_or(0.0, approximate)),
        ]
    }));
    with_notes(&rows, odds).join("\n\n")
}

pub(super) fn counts(
    counts: &TrialCounts,
    odds: &Result<Odds, Fault>,
    is_repeated: bool,
) -> String {
    let weighed = odds.as_ref().ok();
    let row = |label: String, id: &str| {
        let count = counts.outcomes.get(id).copied().unwrap_or_default();
        let (share, expected) =
            (count as f64 / counts.trials as f64, weighed.and_then(|it| it.chance(id)));
        vec![
            label,
            id.to_owned(),
            count.to_string(),
            percent_text(share),
            percent_or_question_mark(expected.as_ref()),
            bar(share),
        ]
    };
    let listed = || weighed.into_iter().flat_map(Odds::possible);
    let mut rows = vec![header(&["Outcome", "Id", "Count", "Share", "Odds", ""])];
    rows.extend(listed().map(|listed| row(label(listed), listed.id.as_str())));
    let unlisted = counts.outcomes.keys().filter(|id| listed().all(|row| row.id.as_str() != *id));
    rows.extend(unlisted.map(|id| row(String::new(), id)));

    let mut sections = vec![format!("{} trials", counts.trials)];
    match odds {
        Ok(odds) => sections.extend(with_notes(&rows, odds)),
        Err(fault) => {
            sections.extend([aligned(&rows), capitalised(fault.message()) + "."]);
            sections.extend(is_repeated.then(|| HELD_FIXED.to_owned()));
        }
    }
    let unit = |name: &str| if is_repeated && name != "tries" { "tries" } else { "trials" };
    sections
        .extend(counts.amounts.iter().map(|(name, values)| histogram(name, values, unit(name))));
    sections.join("\n\n")
}

fn histogram(name: &str, values: &BTreeMap<i64, u64>, unit: &str) -> String {
    let samples: u64 = values.values().sum();
    let mean = values.iter().map(|(&value, &count)| value as f64 * count as f64).sum::<f64>()
        / samples as f64;
    let (least, most) = (values.keys().min().unwrap_or(&0), values.keys().max().unwrap_or(&0));
    let mut text = format!("{name}: {least} to {most}, {mean:.2} on average, in {samples} {unit}");
    if (2..=MAX_HISTOGRAM_ROWS).contains(&values.len()) {
        let row = |(value, &count): (&i64, &u64)| {
            vec![
                String::new(),
                value.to_string(),
                count.to_string(),
                bar(count as f64 / samples as f64),
            ]
        };
        text = text + "\n" + &aligned(&values.iter().map(row).collect::<Vec<_>>());
    }
    text
}
