//! Repeating a trial's action, until its feature or its item is gone or until an outcome comes.
//! Those two things, the counters and what is left of any charms carry over from one try to the next, and the hero and the room are set up afresh.

use bevy::prelude::*;

use super::{
    counts::TrialCounts,
    single::{Trial, carried_entities},
};
use crate::{
    game::{
        agenda::{CallSystem, GameDice, RuleContext},
        counters::set_counter,
        events::{Ending, GameEvent},
        fountain::insert_feature,
        items::insert_item,
        scripts::gather_facts,
        turn::{query_for_action, resolve},
        world::{OwnCounters, UidIndex},
    },
    rules::{
        Fault, Id,
        defs::Outcome,
        odds::{GameMode, ItemsAndFeature, MarkovChain, Odds, OddsQuery, Until},
    },
};

/// The most tries in one trial. A repetition that lasts longer is taken to be endless.
const MAX_TRIES: usize = 10_000;
/// The same with a goal, which may be rare.
const MAX_TRIES_FOR_A_GOAL: usize = 1_000_000;

impl Trial {
    /// Sets up the next try, with the feature and the items as the last one left them.
    /// Returns `None` if any of them is gone, or the action can no longer be done to it.
    fn prepare_with(&mut self, things: &ItemsAndFeature) -> Option<(OddsQuery, RuleContext)> {
        let (prepared, rules, world) = (self.prepare(), self.rules(), &mut self.world);
        let (first, context) = prepared.query.as_ref().ok()?;
        if *things == ItemsAndFeature::of(&rules, &first.facts) {
            return Some((first.clone(), *context));
        }
        let carried = world.call(carried_entities, ());
        for (at, item) in things.worn_down(&rules, &first.facts) {
            insert_item(item).apply(world.entity_mut(carried[at]));
        }
        if let Some(feature) =
            context.feature.and_then(|uid| world.resource::<UidIndex>().entity(uid))
        {
            insert_feature(things.feature?).apply(world.entity_mut(feature));
        }
        for (uid, item) in [context.item, context.with].into_iter().zip(things.items) {
            let Some(entity) = uid.and_then(|uid| world.resource::<UidIndex>().entity(uid)) else {
                continue;
            };
            insert_item(item?).apply(world.entity_mut(entity));
        }
        if let Some(foe) = context.foe.and_then(|uid| world.resource::<UidIndex>().entity(uid)) {
            OwnCounters::put(things.foe_counters).apply(world.entity_mut(foe));
        }
        for &id in first.facts.hero.world_counters.keys().chain(things.world_counters.keys()) {
            let value =
                things.world_counters.get(&id).copied().unwrap_or(rules.counters[id].start.into());
            world.call(set_counter, (id, value));
        }
        resolve(world);
        world.resource_mut::<Messages<GameEvent>>().clear();
        query_for_action(world, prepared.action).ok()
    }

    fn chain_from(&mut self, first: &OddsQuery, until: Until) -> Result<MarkovChain, Fault> {
        MarkovChain::of(&self.rules(), first, until, &first.cases, |things| {
            let (query, _) = self.prepare_with(things)?;
            let query = OddsQuery::certain(query.script, query.facts, GameMode::Trial);
            Some(if first.facts.ignores_bends { query.unbent() } else { query })
        })
    }

    /// The chain of states, if it can be worked out. It is kept for the next call.
    fn chain(&mut self, until: Until) -> Option<&MarkovChain> {
        if self.chain.as_ref().is_none_or(|(kept, _)| *kept != until) {
            let weigh = |trial: &mut Self| {
                trial.query().ok()?.ok().and_then(|it| trial.chain_from(&it, until).ok())
            };
            self.chain = Some((until, self.with_dice_restored(weigh)));
        }
        self.chain.as_ref()?.1.as_ref()
    }

    /// Whether `outcome` is sure never to come, however often the action is repeated.
    pub(crate) fn never_gives(&mut self, outcome: Id<Outcome>) -> bool {
        let is_refused = matches!(self.with_dice_restored(Self::query), Ok(Err(_)));
        is_refused || self.chain(Until::Outcome(outcome)).is_some_and(|it| !it.can_give(outcome))
    }

    /// The chance of each outcome at least once, as the action is repeated.
    pub(crate) fn odds_until(&mut self, until: Until) -> Result<Odds, Fault> {
        self.with_dice_restored(|trial| match trial.query()? {
            Ok(first) => {
                first.with_unbent(|first| trial.chain_from(first, until)?.odds(&trial.rules()))
            }
            Err(why) => Ok(trial.refusal(why)),
        })
    }

    /// Sets up the next try at a fresh feature, with the items as the last one left them.
    fn prepare_renewed(&mut self, things: &ItemsAndFeature) -> Option<(OddsQuery, RuleContext)> {
        let feature = self.prepare().query.as_ref().ok()?.0.facts.feature;
        self.prepare_with(&ItemsAndFeature { feature, ..things.clone() })
    }

    /// Plays the repetition of [`odds_until`](Self::odds_until) once, and adds what happened to `counts`.
    /// A repetition with no end stops once it has given every outcome that it can.
    pub(crate) fn run_until(
        &mut self,
        until: Until,
        counts: &mut TrialCounts,
    ) -> Result<(), Fault> {
        self.chain(until);
        let (mut next, mut seen, mut tries) = (self.prepare().query.clone().ok(), Vec::new(), 0);
        let mut fountains = i64::from(next.as_ref().is_some_and(|(_, it)| it.feature.is_some()));
        let rules = self.rules();
        let most = if until == Until::Dry { MAX_TRIES } else { MAX_TRIES_FOR_A_GOAL };
        for _ in 0..most {
            let Some((query, context)) = next else {
                counts.add_amounts([("tries".to_owned(), tries)]);
                counts.add_amounts(until.goal().map(|_| ("fountains".to_owned(), fountains)));
                counts.add_trial(&seen);
                return Ok(());
            };
            let dice = self.world.resource::<GameDice>().0.clone();
            let mut record = self.play(&query, context)?;
            tries += i64::from(record.went_ahead);
            record.outcomes.retain(|id| !seen.contains(id));
            seen.extend(record.outcomes);
            counts.add_amounts(record.amounts);

            let things = ItemsAndFeature::of(&rules, &gather_facts(&mut self.world, context));
            let (is_unrolled, has_ended) = (
                self.world.resource::<GameDice>().0 == dice,
                self.world.contains_resource::<Ending>(),
            );
            let chain = self.chain(until);
            let is_always_refused = !record.went_ahead
                && (is_unrolled
                    || chain.is_some_and(|it| {
                        it.always_refuses(&ItemsAndFeature::of(&rules, &query.facts))
                    }));
            let is_over = is_always_refused
                || has_ended
                || until.goal().is_some_and(|goal| seen.contains(&goal));
            if !is_over && chain.is_some_and(|it| it.has_nothing_new(&things, &seen)) {
                counts.add_trial(&seen);
                return Ok(());
            }
            next = if is_over { None } else { self.prepare_with(&things) };
            if next.is_none() && !is_over && until != Until::Dry {
                next = self.prepare_renewed(&things);
                fountains += i64::from(next.is_some());
            }
        }
        Err(Fault::new(format!(
            "this cannot be played to its end: it had not ended after {most} tries"
        )))
    }
}
