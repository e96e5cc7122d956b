//! Decides what the odds panel says of bends: the causes under a row, and the old figure beside them.

use num_traits::Zero;

use crate::rules::{
    Id, Rules,
    defs::{Label, SpriteDef},
    odds::{Cause, Chance, Odds, OddsRow, approximate, percent_text},
    text::capitalised,
};

/// The most lines that a row's causes take. Its card names them all.
pub(super) const MAX_CAUSE_LINES: usize = 3;
/// A row that only other rows' bends have moved shows its old figure, if that differs by more than this share.
const NOTABLE_SHIFT: f64 = 0.45;

/// What is written under a row that is bent.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct BentLines {
    /// The picture of the first cause.
    pub icon: Id<SpriteDef>,
    /// A line for each cause. Empty once it is folded into its row's own line.
    pub causes: Vec<String>,
    /// The old figure, or the old row if only that differs. Empty if neither does.
    pub was: String,
    /// The old figure, if it differs.
    pub unbent: Option<Chance>,
    /// Whether the bends leave it no chance.
    pub is_struck: bool,
}

impl BentLines {
    pub(super) fn of(rules: &Rules, odds: &Odds, row: &OddsRow) -> Option<Self> {
        let replaced = row.replaces.and_then(|id| odds.row(id));
        // A replacement has the causes of its row too, unless that has a line of its own.
        let old = replaced.filter(|old| is_replaced(odds, old)).unwrap_or(row);
        let own: Vec<_> = old.causes.iter().filter(|it| it.keeps.is_none()).collect();
        let icon = own.first()?.icon;
        let mut causes: Vec<_> = own.iter().map(|it| capitalised(&it.name)).collect();
        if causes.len() > MAX_CAUSE_LINES {
            let unnamed = causes.split_off(MAX_CAUSE_LINES - 1).len();
            causes.push(rules.label_with(Label::MoreItems, &[&unnamed]));
        }
        let was = |what: String| rules.label_with(Label::BentWithout, &[&what]);
        let was = match &old.unbent {
            None => String::new(),
            Some(chance) if chance.is_zero() => rules.label(Label::NewRow).to_owned(),
            // The name of a row that is apart, such as "Then it dries up", does not follow "was".
            Some(chance) if row.chance.as_ref() == Some(chance) && old.aside => String::new(),
            Some(chance) if row.chance.as_ref() == Some(chance) => was(old.name(rules)),
            Some(chance) => was(percent_text(approximate(chance))),
        };
        let is_struck = !row.is_possible() && row.unbent.is_some();
        let unbent = old.unbent.clone().filter(|it| Some(it) != row.chance.as_ref());
        Some(Self { icon, causes, was, unbent, is_struck })
    }
}

/// Whether another row now always comes up in this one's place, so that one line will do for both.
pub(super) fn is_replaced(odds: &Odds, row: &OddsRow) -> bool {
    !row.is_possible() && odds.possible().any(|it| it.replaces == Some(row.id))
}

/// A row's chance with nothing bent, if that is worth the room: it is far from its chance now, or the table is rolled twice.
pub(super) fn notably_unbent(odds: &Odds, row: &OddsRow) -> Option<Chance> {
    let (was, now) = row.unbent.as_ref().zip(row.chance.as_ref())?;
    let is_notable = was.is_zero() || (approximate(&(now / was)) - 1.0).abs() > NOTABLE_SHIFT;
    let is_rolled_twice = odds.causes.iter().any(|it| it.keeps.is_some());
    let [before, after] = [was, now].map(|it| percent_text(approximate(it)));
    (is_notable || is_rolled_twice && before != after).then(|| was.clone())
}

/// The causes that belong to no one row: those that roll twice, and those that bend a row with no label.
pub(super) fn causes_of_the_table(odds: &Odds) -> impl Iterator<Item = &Cause> {
    let has_a_row = |cause| odds.rows.iter().any(|row| row.causes.contains(cause));
    odds.causes.iter().filter(move |&it| it.keeps.is_some() || !has_a_row(it))
}
