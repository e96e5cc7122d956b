//! Formats the results of `odds` and `sim` as text tables with bar charts.

use std::{cmp::Ordering, collections::BTreeMap, ops::Range};

use comfy_table::{CellAlignment, Table, presets::NOTHING};
use num_traits::{One, Zero};

use crate::{
    game::headless::TrialCounts,
    rules::{
        Fault, Id, Rules,
        defs::Outcome,
        odds::{
            Chance, Odds, OddsRow, Repetition, approximate, fraction_and_percent,
            percent_or_question_mark, percent_text,
        },
        text::{capitalised, plural},
    },
};

const BAR_WIDTH: f64 = 30.0;
/// A histogram with more distinct values than this is printed as a one-line summary.
const MAX_HISTOGRAM_ROWS: usize = 12;
/// Printed under the table of a repeated action.
const HELD_FIXED: &str = "\
From try to try, as in play, these change: the feature, the item, what is left of any item that
bends or reacts, and all counters but the hero's.
Held fixed: the hero, who begins each try as given, with the same hit points, gold and the rest of
the same inventory; and the room, where monsters and pools are put back and no time passes.";

fn bar(share: f64) -> String {
    let eighths = (share * BAR_WIDTH * 8.0).ceil() as usize;
    let tip = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
    "█".repeat(eighths / 8) + tip
}

/// Lays out `rows` as a table. The columns in `figures` are aligned to the right.
pub(super) fn columns(rows: &[Vec<String>], figures: Range<usize>) -> String {
    let mut table = Table::new();
    table.load_style(NOTHING).add_rows(rows);
    for (nth, column) in table.column_iter_mut().enumerate() {
        let alignment =
            if figures.contains(&nth) { CellAlignment::Right } else { CellAlignment::Left };
        column.set_padding((0, 2)).set_cell_alignment(alignment);
    }
    table.trim_fmt()
}

/// Two columns of words, then figures, then a bar.
fn aligned(rows: &[Vec<String>]) -> String {
    columns(rows, 2..rows.first().map_or(0, |row| row.len() - 1))
}

fn label(rules: &Rules, row: &OddsRow) -> String {
    let (nested, deadly) =
        (if row.nested { "  …" } else { "" }, if row.deadly { " ☠" } else { "" });
    format!("{nested}{}{deadly}", row.name(rules))
}

pub(super) fn header(titles: &[&str]) -> Vec<String> {
    titles.iter().map(|&title| title.to_owned()).collect()
}

/// One line of a table of odds: an outcome, or a part of the rest.
struct Line {
    label: String,
    id: &'static str,
    chance: Option<Chance>,
    is_apart: bool,
    /// What bends it, and what its chance was.
    bent: Option<String>,
}

/// The main table, then what makes it add up, then the rows apart from it.
fn lines(rules: &Rules, odds: &Odds) -> Vec<Line> {
    let is_main = odds.is_in_the_main_table();
    let rows = odds.rows.iter().filter(|row| row.is_possible() || row.unbent.is_some());
    let rows = rows.map(|row| Line {
        bent: row.bent_by(rules, ToString::to_string),
        label: label(rules, row),
        id: row.id.as_str(),
        chance: row.chance.clone(),
        is_apart: !is_main(row),
    });
    let rest = odds.rest.iter().map(|(rest, chance)| Line {
        label: format!("({})", odds.name_of_rest(rules, *rest)),
        id: "",
        chance: Some(chance.clone()),
        is_apart: false,
        bent: None,
    });
    let mut lines: Vec<_> = rows.chain(rest).collect();
    lines.sort_by_key(|line| line.is_apart);
    lines
}

/// A row of cells for each line, with a heading over those that are apart from the main table.
fn body(lines: &[Line], cells: impl Fn(&Line) -> Vec<String>) -> Vec<Vec<String>> {
    let mut rows: Vec<_> = lines.iter().map(cells).collect();
    if let Some(first_apart @ 1..) = lines.iter().position(|line| line.is_apart) {
        rows.splice(first_apart..first_apart, [header(&[""]), header(&["As well:"])]);
    }
    rows
}

fn exactly(chance: Option<&Chance>) -> String {
    chance.map_or("?".to_owned(), ToString::to_string)
}

/// How long a repeated action goes on.
fn length(
    odds: &Odds,
    Repetition { tries, endless, used_up, goal, fountains, feature_name }: &Repetition,
) -> String {
    let mean = |it: &Chance| match it.is_integer() {
        true => it.to_string(),
        false => format!("{:.2} ({it})", approximate(it)),
    };
    let fountains = fountains.iter().filter(|it| !it.is_zero());
    let noun = |it: &Chance| if it.is_one() { feature_name.clone() } else { plural(feature_name) };
    let at: String = fountains.map(|it| format!(", at {} {}", mean(it), noun(it))).collect();
    let length = match tries {
        Some(tries) => format!("On average it takes {} tries{at}.", mean(tries)),
        None if endless.is_one() => "These are the odds of trying for ever.".to_owned(),
        None => {
            format!("With chance {}, it goes on for ever.", fraction_and_percent(Some(endless)))
        }
    };
    let caveat = match goal.and_then(|goal| odds.chance(goal.as_str())) {
        Some(chance) if chance.is_one() => String::new(),
        Some(chance) => {
            format!("The goal comes only with chance {}. ", fraction_and_percent(Some(&chance)))
        }
        None if used_up.is_zero() => "It never dries, and nothing is used up. ".to_owned(),
        None => String::new(),
    };
    caveat + &length
}

/// What the rows of a repeated action mean.
fn meaning(repetition: &Repetition) -> String {
    let by = repetition.goal.map(|goal| format!(", by the time that `{goal}` comes"));
    format!("Each row is for at least once{}.", by.unwrap_or_default())
}

/// The table, if it has any rows under its header, and then the notes on `odds`.
fn with_notes(rules: &Rules, rows: &[Vec<String>], odds: &Odds) -> Vec<String> {
    let table = (rows.len() > 1).then(|| aligned(rows));
    let repetition = odds.repetition.iter();
    let repetition =
        repetition.map(|it| format!("{} {}\n{HELD_FIXED}", meaning(it), length(odds, it)));
    let notes = odds.notes(rules, table.is_some());
    table.into_iter().chain(odds.bent_by(rules)).chain(notes).chain(repetition).collect()
}

pub(super) fn odds(rules: &Rules, odds: &Odds) -> String {
    let mut rows = vec![header(&["Outcome", "Id", "Exactly", "Chance", ""])];
    rows.extend(body(&lines(rules, odds), |line| {
        let chance = line.chance.as_ref();
        let bar = [bar(chance.map_or(0.0, approximate))].into_iter().chain(line.bent.clone());
        let bar = Vec::from_iter(bar).join(" ").trim_start().to_owned();
        vec![
            line.label.clone(),
            line.id.to_owned(),
            exactly(chance),
            percent_or_question_mark(chance),
            bar,
        ]
    }));
    with_notes(rules, &rows, odds).join("\n\n")
}

/// The odds without and with `pack`, side by side. A row that differs is marked.
pub(super) fn comparison(sides: &[(Odds, &Rules); 2], pack: &str) -> String {
    let is_alike = |a: &Line, b: &Line| a.id == b.id && (!a.id.is_empty() || a.label == b.label);
    let each = sides.each_ref().map(|(odds, rules)| lines(rules, odds));
    let mut all = lines(sides[0].1, &sides[0].0);
    let news = lines(sides[1].1, &sides[1].0).into_iter();
    all.extend(news.filter(|new| !each[0].iter().any(|old| is_alike(old, new))));
    all.sort_by_key(|line| (line.is_apart, line.id.is_empty()));
    let with_pack = format!("With {pack}");
    let mut rows = vec![header(&["Outcome", "Id", "Without", "", &with_pack, "", ""])];
    rows.extend(body(&all, |line| {
        let [old, new] = each.each_ref().map(|side| {
            let own = side.iter().find(|it| is_alike(it, line));
            own.map_or(Some(Chance::zero()), |it| it.chance.clone())
        });
        let change = match old.as_ref().zip(new.as_ref()).map(|(old, new)| new.cmp(old)) {
            Some(Ordering::Greater) => "▲",
            Some(Ordering::Less) => "▼",
            _ => "",
        };
        let figures = [old, new]
            .into_iter()
            .flat_map(|it| [exactly(it.as_ref()), percent_or_question_mark(it.as_ref())]);
        [line.label.clone(), line.id.to_owned()]
            .into_iter()
            .chain(figures)
            .chain([change.to_owned()])
            .collect()
    }));
    let notes = sides.iter().zip(["Without it", &with_pack]).flat_map(|((odds, rules), side)| {
        let length = odds.repetition.iter().map(|it| length(odds, it));
        let notes =
            odds.bent_by(rules).into_iter().chain(odds.notes(rules, !all.is_empty())).chain(length);
        notes.map(move |note| format!("{side}: {note}"))
    });
    let meaning = sides[0].0.repetition.iter().map(|it| format!("{}\n{HELD_FIXED}", meaning(it)));
    let notes: Vec<_> = notes.chain(meaning).collect();
    format!("{}\n\n{}", aligned(&rows), notes.join("\n")).trim_end().to_owned()
}

pub(super) fn counts(
    rules: &Rules,
    counts: &TrialCounts,
    odds: &Result<Odds, Fault>,
    is_repeated: bool,
) -> String {
    let weighed = odds.as_ref().ok();
    let cells = |Line { label, id, chance, .. }: &Line| {
        let count = counts.outcomes.get(*id).copied().unwrap_or_default();
        let share = count as f64 / counts.trials as f64;
        let counted = [count.to_string(), percent_text(share)];
        // The rest of a table is no outcome, so nothing counts it.
        let [count, percent] = if id.is_empty() { Default::default() } else { counted };
        let expected = percent_or_question_mark(chance.as_ref());
        vec![label.clone(), (*id).to_owned(), count, percent, expected, bar(share)]
    };
    let mut lines = weighed.map(|odds| lines(rules, odds)).unwrap_or_default();
    let unlisted = counts.outcomes.keys().filter(|id| lines.iter().all(|line| line.id != *id));
    let unlisted: Vec<_> = unlisted
        .map(|id| Line {
            label: String::new(),
            id: Id::<Outcome>::new(id).as_str(),
            chance: weighed.and_then(|odds| odds.chance(id)),
            is_apart: true,
            bent: None,
        })
        .collect();
    lines.extend(unlisted);
    let mut rows = vec![header(&["Outcome", "Id", "Count", "Share", "Odds", ""])];
    rows.extend(body(&lines, cells));

    let mut sections = vec![format!("{} trials", counts.trials)];
    match odds {
        Ok(odds) => sections.extend(with_notes(rules, &rows, odds)),
        Err(fault) => {
            sections.extend([aligned(&rows), capitalised(fault.message()) + "."]);
            sections.extend(is_repeated.then(|| HELD_FIXED.to_owned()));
        }
    }
    let unit = |name: &str| {
        if is_repeated && !["tries", "fountains"].contains(&name) { "tries" } else { "trials" }
    };
    sections.extend(
        counts
            .amounts
            .iter()
            .filter(|(name, values)| *name != "fountains" || values.keys().any(|&it| it > 0))
            .map(|(name, values)| histogram(name, values, unit(name))),
    );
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
