//! Makes a table of odds add up, by finding where the rest of the chance went.

use std::collections::BTreeMap;

use super::{
    aftermath::BranchEnd,
    branches::Branch,
    chance::Chance,
    table::{Odds, OddsRow, Rest},
};
use crate::rules::{defs::IntrinsicDuration, eval::Effect};

/// Sets `rest`, `overlaps` and each row's `restates`.
pub(super) fn account_for_the_rest<'a>(
    odds: &mut Odds,
    branches: impl Iterator<Item = &'a Branch> + Clone,
) {
    branches.clone().for_each(|branch| mark_restated_gains(odds, branch));
    let is_main = odds.is_in_the_main_table();
    let main: Vec<_> = odds.possible().filter(|row| is_main(row) && !row.nested).collect();
    if main.is_empty() || main.iter().any(|row| row.chance.is_none()) {
        return;
    }
    let (mut rest, mut overlaps) = (BTreeMap::<_, Chance>::new(), false);
    for branch in branches {
        let outcomes = branch.outcomes();
        match main.iter().filter(|row| outcomes.contains(&row.id)).count() {
            0 => *rest.entry(why_no_row(branch)).or_default() += &branch.chance,
            count => overlaps |= count > 1,
        }
    }
    (odds.rest, odds.overlaps) = (rest.into_iter().collect(), overlaps);
}

fn why_no_row(branch: &Branch) -> Rest {
    match branch.evaluation.rows.iter().find(|row| row.end.is_none()) {
        _ if branch.evaluation.refusal.is_some() => Rest::Refused,
        Some(stopped) if stopped.start < branch.result.reached => Rest::EndedBy(stopped.id),
        _ if branch.result.end == BranchEnd::Dies => Rest::EndedBy(OddsRow::death()),
        _ => Rest::Nothing,
    }
}

fn mark_restated_gains(odds: &mut Odds, Branch { evaluation, .. }: &Branch) {
    for (nth, (effect, _)) in evaluation.effects.iter().enumerate() {
        let &Effect::Outcome(id) = effect else { continue };
        let Some(gain) = odds.row(id).filter(|_| IntrinsicDuration::of(id).is_some()) else {
            continue;
        };
        let mut around = evaluation.rows.iter().filter(|row| row.holds(nth));
        if around.any(|row| odds.row(row.id).is_some_and(|row| row.chance == gain.chance)) {
            odds.row_mut(id).restates = true;
        }
    }
}
