//! The odds of repeating an action until the fountain is gone: a Markov chain over its states.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use num_traits::{One, Zero};

use super::{
    Chance, Odds, Wager,
    branches::{branches, too_intricate},
};
use crate::rules::{Fault, Id, Outcome, Rules, defs::Script, lang::FeatureFacts};

const MAX_STATES: usize = 32;

/// One way in which a single try can go.
struct Edge {
    chance: Chance,
    outcomes: BTreeSet<Id<Outcome>>,
    /// The fountain's next state, unless it is gone.
    next: Option<usize>,
}

impl Wager {
    /// The chance of each outcome at least once, while the hero and the item stay as they are.
    pub fn weigh_until_gone(&self, rules: &Rules) -> Result<Odds, Fault> {
        let mut odds = self.weigh(rules)?;
        let Script::Feature(_, verb) = self.script else { return Ok(odds) };
        let starts: Vec<_> =
            self.cases().filter_map(|(_, prior, facts)| Some((facts.feature?, prior))).collect();
        let mut states: IndexSet<FeatureFacts> = starts.iter().map(|(state, _)| *state).collect();
        let mut chain: Vec<Vec<Edge>> = Vec::new();
        while let Some(&state) = states.get_index(chain.len()) {
            if states.len() > MAX_STATES {
                return Err(too_intricate(self.script));
            }
            let facts = self.facts.clone().beside(Some(state));
            let mut edges = Vec::new();
            for branch in branches(rules, Script::Feature(state.kind, verb), &facts)? {
                let outcomes = branch.outcomes();
                for &id in &outcomes {
                    odds.row_mut(id);
                }
                let after = branch.result.ok().and_then(|verdict| verdict.feature);
                let usable =
                    after.filter(|after| rules.features[after.kind].on.contains_key(&verb));
                let next = usable.map(|after| states.insert_full(after).0);
                edges.push(Edge { chance: branch.chance, outcomes, next });
            }
            chain.push(edges);
        }
        for row in &mut odds.rows {
            let from_each = chance_of_ever(row.id, &chain);
            row.chance =
                starts.iter().zip(from_each).map(|((_, prior), chance)| prior * chance).sum();
        }
        Ok(odds)
    }
}

/// Solves `x = hit + onward · x` by elimination, giving the chance from each state.
fn chance_of_ever(outcome: Id<Outcome>, chain: &[Vec<Edge>]) -> Vec<Chance> {
    let hit = chain.len();
    let mut equations = vec![vec![Chance::zero(); hit + 1]; hit];
    for (equation, edges) in equations.iter_mut().zip(chain) {
        for edge in edges {
            let column = if edge.outcomes.contains(&outcome) { Some(hit) } else { edge.next };
            column.into_iter().for_each(|column| equation[column] += &edge.chance);
        }
    }
    for state in 0..hit {
        // A state that only ever returns to itself never sees the outcome: its row is all zeros.
        let leaving = Chance::one() - std::mem::take(&mut equations[state][state]);
        if !leaving.is_zero() {
            equations[state].iter_mut().for_each(|term| *term /= &leaving);
        }
        let solved = equations[state].clone();
        for equation in &mut equations {
            let factor = std::mem::take(&mut equation[state]);
            equation.iter_mut().zip(&solved).for_each(|(term, part)| *term += &factor * part);
        }
    }
    equations.into_iter().filter_map(|mut equation| equation.pop()).collect()
}
