//! The odds of repeating an action, until its fountain or its item is gone or until an outcome comes:
//! a Markov chain over the states of those things.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexSet;
use num_traits::{One, Zero};
use pathfinding::prelude::bfs_reach;

use super::{
    aftermath::BranchEnd,
    branches::{cost_of, too_many_branches, unweighable},
    chance::Chance,
    explorer::MAX_WORK,
    game_mode::GameMode,
    items_and_feature::ItemsAndFeature,
    query::{FeatureCases, OddsQuery, UNKNOWN_MAGIC},
    table::{Odds, Repetition},
};
use crate::rules::{
    defs::{ItemRole, Outcome},
    eval::ItemFacts,
    fault::Fault,
    id::Id,
    rule_set::Rules,
    script_id::ScriptId,
};

const MAX_STATES: usize = 1000;

/// When a repeated action stops. It also stops if the hero dies or an item is gone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Until {
    /// When the fountain is gone.
    Dry,
    /// When this outcome comes. A fountain that is gone is replaced by a fresh one.
    Outcome(Id<Outcome>),
}

impl Until {
    pub(crate) fn goal(self) -> Option<Id<Outcome>> {
        if let Self::Outcome(id) = self { Some(id) } else { None }
    }
}

/// Where one try of a repeated action leads: to a state, by its index, or to the end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Transition {
    State(usize),
    /// The goal comes, the hero dies or wins, or the action can only be refused.
    Over,
}

/// A node of the Markov chain: the results of one try in that state. With no edges, there is nothing left to try.
#[derive(Default)]
struct ChainState {
    edges: BTreeMap<(BTreeSet<Id<Outcome>>, Transition), Chance>,
    /// The chance that the try is not refused.
    goes_ahead: Chance,
    /// Whether the feature is gone, so that this is no try, but the walk to a fresh one.
    renews: bool,
}

/// The states of the feature and items that repeating an action can reach, with the chances of moving between them.
pub(crate) struct MarkovChain {
    script: ScriptId,
    until: Until,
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
    /// `fresh` is what takes the place of a feature that is gone.
    pub(crate) fn of(
        rules: &Rules,
        first: &OddsQuery,
        until: Until,
        fresh: &FeatureCases,
        mut query_in: impl FnMut(&ItemsAndFeature) -> Option<OddsQuery>,
    ) -> Result<Self, Fault> {
        let script = first.script;
        if first.cases_are_guessed {
            return Err(unweighable(script, UNKNOWN_MAGIC));
        }
        let start = |(feature, _): &(_, _)| ItemsAndFeature {
            feature: *feature,
            ..ItemsAndFeature::of(rules, &first.facts)
        };
        let mut chain = Self {
            script,
            until,
            states: first.cases.iter().map(start).collect(),
            nodes: Vec::new(),
            starts: first.cases.iter().map(|(_, chance)| chance.clone()).collect(),
            is_endless: Vec::new(),
            table: first.weigh(rules)?,
            work: 0,
        };
        while let Some(state) = chain.states.get_index(chain.nodes.len()).cloned() {
            if chain.states.len() > MAX_STATES {
                return Err(unweighable(
                    script,
                    &format!(
                        "its feature, items and counters can be in more than {MAX_STATES} states"
                    ),
                ));
            }
            let renewed = || {
                fresh
                    .iter()
                    .map(|(it, chance)| (ItemsAndFeature { feature: *it, ..state.clone() }, chance))
            };
            let node = match query_in(&state) {
                Some(query) => chain.node(rules, &query)?,
                None if until != Until::Dry && renewed().any(|(it, _)| query_in(&it).is_some()) => {
                    chain.renewal(renewed())
                }
                None => ChainState::default(),
            };
            chain.nodes.push(node);
        }
        chain.is_endless = chain.find_endless();
        Ok(chain)
    }

    fn renewal<'a>(
        &mut self,
        fresh: impl Iterator<Item = (ItemsAndFeature, &'a Chance)>,
    ) -> ChainState {
        let edges = fresh.map(|(things, chance)| {
            let next = Transition::State(self.states.insert_full(things).0);
            ((BTreeSet::new(), next), chance.clone())
        });
        ChainState { edges: edges.collect(), goes_ahead: Chance::zero(), renews: true }
    }

    fn node(&mut self, rules: &Rules, query: &OddsQuery) -> Result<ChainState, Fault> {
        let (mut node, weighed) =
            (ChainState::default(), query.explore(rules, true, &mut self.work)?);
        self.table.list(rules, query.script);
        weighed.list_bends(rules, &mut self.table);
        let branches = weighed.branches;
        let is_refused = branches.iter().all(|(_, branch)| branch.evaluation.refusal.is_some());
        for (_, branch) in branches {
            let outcomes = branch.outcomes();
            let is_the_goal = self.until.goal().is_some_and(|goal| outcomes.contains(&goal));
            let next = match (branch.result.end, &branch.result.things) {
                (BranchEnd::InDoubt(why), _) => return Err(unweighable(self.script, why)),
                (BranchEnd::Dies | BranchEnd::Wins, _) => Transition::Over,
                _ if is_refused || is_the_goal => Transition::Over,
                (BranchEnd::Lives, Some(things)) => {
                    Transition::State(self.states.insert_full((**things).clone()).0)
                }
                (BranchEnd::Lives, None) => {
                    let why = "what becomes of the item or the fountain depends on the map, or on an earlier step";
                    return Err(unweighable(self.script, why));
                }
            };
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

    /// Whether `outcome` can come up on any try.
    pub(crate) fn can_give(&self, outcome: Id<Outcome>) -> bool {
        self.nodes.iter().flat_map(|node| node.edges.keys()).any(|(it, _)| it.contains(&outcome))
    }

    /// The chance that each outcome happens at least once before the repetition ends.
    pub(crate) fn odds(mut self, rules: &Rules) -> Result<Odds, Fault> {
        let mut odds = std::mem::take(&mut self.table);
        for row in &mut odds.rows {
            let gives = |outcomes: &BTreeSet<_>| outcomes.contains(&row.id);
            let at_once = |_, node: &ChainState| {
                node.edges.iter().filter(|((it, _), _)| gives(it)).map(|(_, chance)| chance).sum()
            };
            // The table began as that of one try, whose old figures do not hold for many.
            row.unbent = None;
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
        let goal = self.until.goal();
        let first = certain_if(matches!(self.script, ScriptId::Feature(..)));
        let fountains = (goal.is_some() && (endless.is_zero() || first.is_zero()))
            .then(|| self.expected(|_, node| certain_if(node.renews), |_, _| false))
            .transpose()?
            .map(|later| first + later);
        let feature_name = match self.script {
            ScriptId::Feature(id, _) if !rules.features[id].fountain => {
                rules.features[id].name.clone()
            }
            _ => "fountain".to_owned(),
        };
        let repetition =
            Some(Repetition { tries, endless, used_up, goal, fountains, feature_name });
        Ok(Odds { repetition, rest: Vec::new(), overlaps: false, ..odds })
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

impl OddsQuery {
    /// The odds of repeating the action, with the hero held as they are now and each later feature a new one.
    pub(crate) fn weigh_repeated(&self, rules: &Rules, until: Until) -> Result<Odds, Fault> {
        let fresh = match (until, self.script) {
            (Until::Outcome(_), ScriptId::Feature(kind, _)) => self
                .new_feature(rules, kind)
                .ok_or_else(|| unweighable(self.script, UNKNOWN_MAGIC))?,
            _ => Vec::new(),
        };
        self.with_unbent(|first| {
            MarkovChain::of(rules, first, until, &fresh, |things| first.with_things(rules, things))?
                .odds(rules)
        })
    }

    /// What `weigh` makes of this query. If anything is bent, each row also gets what it makes of the query unbent.
    pub(crate) fn with_unbent(
        &self,
        mut weigh: impl FnMut(&Self) -> Result<Odds, Fault>,
    ) -> Result<Odds, Fault> {
        let mut odds = weigh(self)?;
        self.add_unbent_chances(&mut odds, weigh);
        Ok(odds)
    }

    /// The same action on `things`, unless one of them is gone or no longer takes it.
    fn with_things(&self, rules: &Rules, things: &ItemsAndFeature) -> Option<Self> {
        let (mut facts, mut carried) =
            (self.facts.clone().beside(things.feature), self.facts.hero.carried.to_vec());
        things
            .worn_down(rules, &self.facts)
            .into_iter()
            .for_each(|(at, item)| carried[at].item = item);
        carried.retain(|held| held.item.count > 0);
        for (role, now) in [ItemRole::Item, ItemRole::With].into_iter().zip(things.items) {
            let Some(&was) = self.facts.item(role) else { continue };
            let now = ItemFacts { item: now?, ..was };
            carried.iter_mut().rfind(|it| **it == was).into_iter().for_each(|it| *it = now);
            facts = facts.holding(role, Some(now));
        }
        facts.hero_mut().carried = carried.into();
        facts.foe.iter_mut().for_each(|foe| foe.counters = things.foe_counters);
        facts.hero_mut().world_counters.clone_from(&things.world_counters);
        let script = match self.script {
            ScriptId::Feature(_, trigger) => ScriptId::Feature(things.feature?.kind, trigger),
            ScriptId::Item(_, trigger) => {
                let mut own =
                    things.items.iter().rev().flatten().map(|it| ScriptId::Item(it.kind, trigger));
                own.find(|it| !it.steps(rules).is_empty())?
            }
            other => other,
        };
        (!script.steps(rules).is_empty()).then(|| Self::certain(script, facts, GameMode::Trial))
    }
}
