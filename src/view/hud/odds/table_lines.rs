//! Decides which lines the odds panel has, and what each says.

use num_traits::Zero;

use super::{
    bent_lines::{BentLines, is_replaced, notably_unbent},
    last_try::LastTry,
    weighing::{ShownTable, WeighedTable},
};
use crate::rules::{
    Id, Rules, Tone,
    defs::{IntrinsicDuration, Outcome},
    odds::{Chance, Odds, OddsRow},
};

/// One line of the panel: an outcome, or a part of the rest that makes the table add up.
#[derive(Clone, Default)]
pub(super) struct TableLine {
    pub outcome: Option<Id<Outcome>>,
    pub name: String,
    pub chance: Option<Chance>,
    pub other: Option<OtherChance>,
    pub bent: Option<BentLines>,
    pub tone: Tone,
    pub is_deadly: bool,
    pub is_nested: bool,
    /// Whether it is listed under the main table.
    pub is_apart: bool,
    pub is_lit: bool,
}

/// A figure to set beside a line's own.
#[derive(Clone)]
pub(super) enum OtherChance {
    /// What it was before a reload or the last try changed it, or would be with no other row bent.
    Before(Chance),
    /// What it is under the rules being compared, if that can be weighed.
    Compared(Option<Chance>),
}

impl TableLine {
    fn of(rules: &Rules, row: &OddsRow, is_apart: bool) -> Self {
        Self {
            outcome: Some(row.id),
            name: row.name(rules),
            chance: row.chance.clone(),
            tone: row.shown_tone(rules),
            is_deadly: row.deadly,
            is_nested: row.nested,
            is_apart,
            ..Self::default()
        }
    }

    /// How many lines its causes take, under its own.
    pub(super) fn cause_lines(&self) -> usize {
        self.bent.as_ref().map_or(0, |it| it.causes.len())
    }

    /// The same on one line: a bend's cause goes by its picture alone, and the old figure stands beside the new.
    pub(super) fn folded(&self) -> Self {
        let bent = self.bent.clone().map(|it| BentLines { causes: Vec::new(), ..it });
        let unbent = bent.as_ref().and_then(|it| it.unbent.clone()).map(OtherChance::Before);
        Self { other: self.other.clone().or(unbent), bent, ..self.clone() }
    }

    pub(super) fn is_possible(&self) -> bool {
        !self.chance.as_ref().is_some_and(Chance::is_zero)
    }
}

/// A passing condition, such as a trance, gets no line of its own beside a table.
fn is_worth_a_line(rules: &Rules, row: &OddsRow) -> bool {
    let gain = IntrinsicDuration::of(row.id).map(|(id, _)| rules.intrinsics.get(id));
    !row.restates && gain.is_none_or(|def| def.is_some_and(|def| def.about.is_some()))
}

/// The lines of what came up, for when their table has gone.
pub(super) fn lines_that_came_up(rules: &Rules, last: &LastTry) -> Vec<TableLine> {
    let has_a_label = last.came_up().any(|row| row.label.is_some());
    let rows = last
        .came_up()
        .filter(|row| row.label.is_some() || !has_a_label && is_worth_a_line(rules, row));
    rows.map(|row| TableLine { is_lit: true, ..TableLine::of(rules, row, row.aside) }).collect()
}

/// The main table, the rest, and then what is apart. With `keeps_places`, a row stays though it cannot come up,
/// and one that says what it needs is there from the start.
pub(super) fn table_lines(
    rules: &Rules,
    state: &ShownTable,
    (table, odds): (&WeighedTable, &Odds),
    last: &LastTry,
    keeps_places: bool,
) -> Vec<TableLine> {
    let is_lit = |id| {
        last.lit.contains(&id)
            && last.tried.is_some_and(|it| it.trigger == table.selection.gamble.trigger)
    };
    let chance_in = |rows: &[OddsRow], id| {
        rows.iter().find(|row| row.id == id).map_or(Some(Chance::zero()), |row| row.chance.clone())
    };
    let compared = table.compared.as_ref().and_then(|it| it.as_ref().ok());
    let others = compared.map(|it| &it.rows).or(state.before.as_ref());
    let others = others.into_iter().flatten().filter(|row| row.is_possible());
    let only_elsewhere: Vec<_> = (others.clone().filter(|row| odds.row(row.id).is_none()))
        .map(|row| OddsRow { chance: Some(Chance::zero()), deadly: false, ..row.clone() })
        .filter(|row| row.label.is_some() || is_worth_a_line(rules, row))
        .collect();
    let is_main = odds.is_in_the_main_table();
    let is_shown = |row: &&OddsRow| {
        let can_be_arranged = row.needs.is_some() || row.is_listed && odds.is_refused();
        let has_a_place =
            keeps_places && (!row.aside && can_be_arranged || state.kept.contains(&row.id));
        let is_news = is_lit(row.id) || others.clone().any(|other| other.id == row.id);
        let would_be_missed = (has_a_place || row.unbent.is_some()) && !is_replaced(odds, row);
        (row.is_possible() || would_be_missed || is_news)
            && (is_main(row) || is_worth_a_line(rules, row))
    };
    let rows = odds.rows.iter().filter(is_shown).chain(&only_elsewhere).map(|row| {
        let is_spent = is_lit(row.id) && !row.is_possible();
        let before = if is_spent { Some(&last.rows) } else { state.before.as_ref() };
        let bent = BentLines::of(rules, odds, row);
        let before = before
            .and_then(|rows| chance_in(rows, row.id))
            .filter(|was| Some(was) != row.chance.as_ref())
            .or(notably_unbent(odds, row).filter(|_| bent.is_none()));
        TableLine {
            bent,
            other: compared
                .map(|it| OtherChance::Compared(chance_in(&it.rows, row.id)))
                .or(before.map(OtherChance::Before)),
            is_lit: is_lit(row.id),
            ..TableLine::of(rules, row, !is_main(row))
        }
    });
    let mut rests: Vec<_> =
        [odds].into_iter().chain(compared).flat_map(|it| &it.rest).map(|it| it.0).collect();
    rests.sort();
    rests.dedup();
    let rests = rests.into_iter().map(|rest| {
        let chance =
            |odds: &Odds| Some(odds.rest.iter().filter(|it| it.0 == rest).map(|it| &it.1).sum());
        TableLine {
            name: odds.name_of_rest(rules, rest),
            chance: chance(odds),
            other: compared.map(|it| OtherChance::Compared(chance(it))),
            ..TableLine::default()
        }
    });
    let mut lines: Vec<_> = rows.chain(rests).collect();
    lines.sort_by_key(|line| line.is_apart);
    lines
}
