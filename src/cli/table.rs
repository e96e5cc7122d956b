//! Odds and counts as tables with bars.

use std::collections::BTreeMap;

use crate::{
    game::Counts,
    rules::{
        Odds, OddsRow,
        odds::{approximate, percent},
    },
};

const BAR_WIDTH: f64 = 30.0;
/// An amount with more values than this is summed up in one line.
const MAX_HISTOGRAM_ROWS: usize = 12;

fn bar(share: f64) -> String {
    let eighths = (share * BAR_WIDTH * 8.0).ceil() as usize;
    let tip = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
    "█".repeat(eighths / 8) + tip
}

/// Two columns of words, then figures, then a bar.
fn aligned(rows: &[Vec<String>]) -> String {
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let line = |row: &Vec<String>| {
        let cell = |(column, text): (usize, &String)| match column {
            _ if column < 2 || column + 1 == row.len() => format!("{text:<0$}", width(column)),
            _ => format!("{text:>0$}", width(column)),
        };
        row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn label(row: &OddsRow) -> String {
    let label = row.label.as_deref().unwrap_or("An intrinsic");
    if row.nested { format!("  …{label}") } else { label.to_owned() }
}

fn header(titles: &[&str]) -> Vec<String> {
    titles.iter().map(|&title| title.to_owned()).collect()
}

fn nothing(odds: &Odds) -> String {
    odds.refusal.clone().unwrap_or_else(|| "Nothing here is left to chance.".to_owned())
}

pub(super) fn odds(odds: &Odds) -> String {
    let mut rows = vec![header(&["Outcome", "Id", "Exactly", "Chance", ""])];
    rows.extend(odds.possible().map(|row| {
        let share = approximate(&row.chance);
        vec![label(row), row.id.to_string(), row.chance.to_string(), percent(share), bar(share)]
    }));
    if rows.len() == 1 { nothing(odds) } else { aligned(&rows) }
}

pub(super) fn counts(counts: &Counts, odds: &Odds) -> String {
    let row = |label: String, id: &str| {
        let count = counts.outcomes.get(id).copied().unwrap_or_default();
        let (share, expected) =
            (count as f64 / counts.trials as f64, approximate(&odds.chance(id)));
        vec![label, id.to_owned(), count.to_string(), percent(share), percent(expected), bar(share)]
    };
    let mut rows = vec![header(&["Outcome", "Id", "Count", "Share", "Odds", ""])];
    rows.extend(odds.possible().map(|listed| row(label(listed), listed.id.as_str())));
    let unlisted =
        counts.outcomes.keys().filter(|id| odds.possible().all(|row| row.id.as_str() != *id));
    rows.extend(unlisted.map(|id| row(String::new(), id)));

    let outcomes = if rows.len() == 1 { nothing(odds) } else { aligned(&rows) };
    let mut sections = vec![format!("{} trials", counts.trials), outcomes];
    sections.extend(counts.amounts.iter().map(|(name, values)| histogram(name, values)));
    sections.join("\n\n")
}

fn histogram(name: &str, values: &BTreeMap<i64, u64>) -> String {
    let samples: u64 = values.values().sum();
    let mean = values.iter().map(|(&value, &count)| value as f64 * count as f64).sum::<f64>()
        / samples as f64;
    let (least, most) = (values.keys().min().unwrap_or(&0), values.keys().max().unwrap_or(&0));
    let mut text = format!("{name}: {least} to {most}, {mean:.2} on average, in {samples} trials");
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
