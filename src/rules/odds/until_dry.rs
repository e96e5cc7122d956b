//! The odds of repeating an action until its fountain or its item is gone: a Markov chain over
//! their states.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexSet;
use num_traits::{One, Zero};
use pathfinding::prelude::bfs_reach;

use super::{
    aftermath::BranchEnd,
    branches::{cost_of, too_many_branches, unweighable},
    chance::Chance,
    explorer::MAX_WORK,
    items_and_feature::ItemsAndFeature,
    query::{OddsQuery, UNKNOWN_MAGIC},
    table::{Odds, Repetition},
};
use crate::rules::{defs::Outcome, fault::Fault, id::Id, rule_set::Rules, script_id::ScriptId};

const MAX_STATES: usize = 1000;

/// Where one try of a repeated action leads: to a state, by its index, or to the end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Transition {
    State(usize),
    /// The hero dies or wins, or the action can only be refused.
    Over,
}

/// A node of the Markov chain: the results of one try in that state. With no edges, there is nothing left to try.
#[derive(Default)]
struct ChainState {
    edges: BTreeMap<(BTreeSet<Id<Outcome>>, Transition), Chance>,
    /// The chance that the try is not refused.
    goes_ahead: Chance,
}

/// The states of the feature and items that repeating an action can reach, with the chances of moving between them.
pub(crate) struct MarkovChain {
    script: ScriptId,
    states: IndexSet<ItemsAndFeature>,
    nodes: Vec<ChainState>,
    /// The chance of beginning in each of the first few states.
    starts: Vec<Chance>,
    /// For each state, whether the repetition can never end from there.
    is_endless: Vec<bool>,
    /// The rows of the odds table, whose chances `odds` fills in.
    table: Odds,
    work: usize,
}

impl MarkovChain {
    /// Builds the chain. `query_in` gives the next try in a state, or `None` if the action can no longer be tried.
    pub(crate) fn of(
        rules: &Rules,
        first: &OddsQuery,
        mut query_in: impl FnMut(&ItemsAndFeature) -> Option<OddsQuery>,
    ) -> Result<Self, Fault> {
        let script = first.script;
        if first.cases_are_guessed {
            return Err(unweighable(script, UNKNOWN_MAGIC));
        }
        let start = |(feature, _): &(_, _)| ItemsAndFeature {
            feature: *feature,
            ..ItemsAndFeature::of(&first.facts)
        };
        let mut chain = Self {
            script,
            states: first.cases.iter().map(start).collect(),
            nodes: Vec::new(),
            starts: first.cases.iter().map(|(_, chance)| chance.clone()).collect(),
            is_endless: Vec::new(),
            table: first.weigh(rules)?,
            work: 0,
        };
        while let Some(&state) = chain.states.get_index(chain.nodes.len()) {
            if chain.states.len() > MAX_STATES {
                return Err(unweighable(
                    script,
                    &format!("its fountain and item can be in more than {MAX_STATES} states"),
                ));
            }
            let node = query_in(&state).map(|query| chain.node(rules, &query)).transpose()?;
            chain.nodes.push(node.unwrap_or_default());
        }
        chain.is_endless = chain.find_endless();
        Ok(chain)
    }

    fn node(&mut self, rules: &Rules, query: &OddsQuery) -> Result<ChainState, Fault> {
        let (mut node, branches) =
            (ChainState::default(), query.explore(rules, true, &mut self.work)?.branches);
        let is_refused = branches.iter().all(|(_, branch)| branch.evaluation.refusal.is_some());
        self.table.list(rules, query.script);
        for (_, branch) in branches {
            let next = match (branch.result.end, &branch.result.things) {
                (BranchEnd::InDoubt(why), _) => return Err(unweighable(self.script, why)),
                (BranchEnd::Dies | BranchEnd::Wins, _) => Transition::Over,
                _ if is_refused => Transition::Over,
                (BranchEnd::Lives, Some(things)) => {
                    Transition::State(self.states.insert_full(**things).0)
                }
                (BranchEnd::Lives, None) => {
                    let why = "what becomes of the item or the fountain depends on the map, or on an earlier step";
                    return Err(unweighable(self.script, why));
                }
            };
            let outcomes = branch.outcomes();
            outcomes.iter().for_each(|&id| {
                self.table.row_mut(id).deadly |= branch.result.end == BranchEnd::Dies
            });
            if branch.evaluation.refusal.is_none() {
                node.goes_ahead += &branch.chance;
            }
            *node.edges.entry((outcomes, next)).or_default() += branch.chance;
        }
        Ok(node)
    }

    fn successors(&self, state: usize) -> impl Iterator<Item = usize> {
        self.nodes[state].edges.keys().filter_map(|(_, next)| match next {
            Transition::State(state) => Some(*state),
            Transition::Over => None,
        })
    }

    fn find_endless(&self) -> Vec<bool> {
        let ends = |node: &ChainState| {
            node.edges.is_empty() || node.edges.keys().any(|(_, next)| *next == Transition::Over)
        };
        let is_endless = |state| {
            bfs_reach(state, |&state| self.successors(state)).all(|state| !ends(&self.nodes[state]))
        };
        (0..self.nodes.len()).map(is_endless).collect()
    }

    /// Whether a try with `things` is refused however the dice fall, which ends the repetition.
    pub(crate) fn always_refuses(&self, things: &ItemsAndFeature) -> bool {
        self.states.get_index_of(things).is_some_and(|it| self.nodes[it].goes_ahead.is_zero())
    }

    /// Whether playing on from `things` can neither use them up nor give an outcome not yet `seen`.
    pub(crate) fn has_nothing_new(&self, things: &ItemsAndFeature, seen: &[Id<Outcome>]) -> bool {
        let Some(state) = self.states.get_index_of(things) else { return false };
        self.is_endless[state]
            && bfs_reach(state, |&state| self.successors(state)).all(|state| {
                let mut outcomes =
                    self.nodes[state].edges.keys().flat_map(|(outcomes, _)| outcomes);
                outcomes.all(|id| seen.contains(id))
            })
    }

    /// The chance that each outcome happens at least once before the repetition ends.
    pub(crate) fn odds(mut self) -> Result<Odds, Fault> {
        let mut odds = std::mem::take(&mut self.table);
        for row in &mut odds.rows {
            let gives = |outcomes: &BTreeSet<_>| outcomes.contains(&row.id);
            let at_once = |_, node: &ChainState| {
                node.edges.iter().filter(|((it, _), _)| gives(it)).map(|(_, chance)| chance).sum()
            };
            row.chance = Some(self.expected(at_once, |_, outcomes| gives(outcomes))?);
        }
        let certain_if = |holds: bool| if holds { Chance::one() } else { Chance::zero() };
        let is_endless = self.is_endless.clone();
        let used_up = self.expected(|_, node| certain_if(node.edges.is_empty()), |_, _| false)?;
        let endless =
            self.expected(|state, _| certain_if(is_endless[state]), |state, _| is_endless[state])?;
        let tries = endless
            .is_zero()
            .then(|| self.expected(|_, node| node.goes_ahead.clone(), |_, _| false))
            .transpose()?;
        Ok(Odds { repetition: Some(Repetition { tries, endless, used_up }), ..odds })
    }

    /// Solves `x = reward + onward · x` by elimination, and gives `x` at the start. An edge is not
    /// followed if `stop` is true of its state and its outcomes.
    fn expected(
        &mut self,
        reward: impl Fn(usize, &ChainState) -> Chance,
        stop: impl Fn(usize, &BTreeSet<Id<Outcome>>) -> bool,
    ) -> Result<Chance, Fault> {
        let equation = |(state, node): (usize, &ChainState)| {
            let mut onward = BTreeMap::<usize, Chance>::new();
            for ((outcomes, next), chance) in &node.edges {
                if let Transition::State(next) = next
                    && !stop(state, outcomes)
                {
                    *onward.entry(*next).or_default() += chance;
                }
            }
            (reward(state, node), onward)
        };
        let start = (Chance::zero(), self.starts.iter().cloned().enumerate().collect());
        let mut equations: Vec<_> =
            [start].into_iter().chain(self.nodes.iter().enumerate().map(equation)).collect();
        // The states found last lead to few others, so taking them first keeps the equations short.
        for state in (0..self.nodes.len()).rev() {
            let Some((mut reward, mut onward)) = equations.pop() else { break };
            let leaving = Chance::one() - onward.remove(&state).unwrap_or_default();
            // A state that only ever returns to itself has no reward.
            if !leaving.is_zero() {
                onward.values_mut().chain([&mut reward]).for_each(|term| *term /= &leaving);
            }
            for (own_reward, own) in &mut equations {
                let Some(factor) = own.remove(&state) else { continue };
                *own_reward += &factor * &reward;
                for (next, chance) in &onward {
                    let term = own.entry(*next).or_default();
                    *term += &factor * chance;
                    self.work += 1 + cost_of(term.denom());
                }
                self.work += 1 + cost_of(own_reward.denom());
            }
            if self.work > MAX_WORK {
                return Err(too_many_branches(self.script));
            }
        }
        Ok(equations.swap_remove(0).0)
    }
}
