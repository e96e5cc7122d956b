//! Repeating a trial's action until its feature or its item is gone. Those two carry over from
//! one try to the next, and the hero and the room are set up afresh.

use bevy::prelude::*;

use super::{counts::TrialCounts, single::Trial};
use crate::{
    game::{
        agenda::{GameDice, RuleContext},
        events::{Ending, GameEvent},
        fountain::insert_feature,
        items::insert_item,
        scripts::gather_facts,
        turn::{query_for_action, resolve},
        world::UidIndex,
    },
    rules::{
        Fault,
        odds::{GameMode, ItemsAndFeature, MarkovChain, Odds, OddsQuery},
    },
};

/// The most tries in one trial. A repetition that lasts longer is taken to be endless.
const MAX_TRIES: usize = 10_000;

impl Trial {
    /// Sets up the next try, with the feature and the items as the last one left them.
    /// Returns `None` if any of them is gone, or the action can no longer be done to it.
    fn prepare_with(&mut self, things: &ItemsAndFeature) -> Option<(OddsQuery, RuleContext)> {
        let (prepared, world) = (self.prepare(), &mut self.world);
        let (first, context) = prepared.query.as_ref().ok()?;
        if *things == ItemsAndFeature::of(&first.facts) {
            return Some((first.clone(), *context));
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
        resolve(world);
        world.resource_mut::<Messages<GameEvent>>().clear();
        query_for_action(world, prepared.action).ok()
    }

    fn chain_from(&mut self, first: &OddsQuery) -> Result<MarkovChain, Fault> {
        MarkovChain::of(&self.rules(), first, |things| {
            let (query, _) = self.prepare_with(things)?;
            Some(OddsQuery::certain(query.script, query.facts, GameMode::Trial))
        })
    }

    /// The chance of each outcome at least once, repeating the action until the feature or the item is gone.
    pub fn odds_until_dry(&mut self) -> Result<Odds, Fault> {
        self.with_dice_restored(|trial| match trial.query()? {
            Ok(first) => trial.chain_from(&first)?.odds(),
            Err(why) => Ok(trial.refusal(why)),
        })
    }

    /// Plays the repetition of [`odds_until_dry`](Self::odds_until_dry) once, and adds what happened to `counts`.
    /// A repetition with no end stops once it has given every outcome that it can.
    pub fn run_until_dry(&mut self, counts: &mut TrialCounts) -> Result<(), Fault> {
        if self.chain.is_none() {
            let weigh = |trial: &mut Self| {
                trial.query().ok()?.ok().and_then(|it| trial.chain_from(&it).ok())
            };
            self.chain = Some(self.with_dice_restored(weigh));
        }
        let (mut next, mut seen, mut tries) = (self.prepare().query.clone().ok(), Vec::new(), 0);
        for _ in 0..MAX_TRIES {
            let Some((query, context)) = next else {
                counts.add_amounts([("tries".to_owned(), tries)]);
                counts.add_trial(&seen);
                return Ok(());
            };
            let dice = self.world.resource::<GameDice>().0.clone();
            let mut record = self.play(&query, context)?;
            tries += i64::from(record.went_ahead);
            record.outcomes.retain(|id| !seen.contains(id));
            seen.extend(record.outcomes);
            counts.add_amounts(record.amounts);

            let things = ItemsAndFeature::of(&gather_facts(&mut self.world, context));
            let chain = self.chain.iter().flatten().next();
            let is_always_refused = !record.went_ahead
                && (self.world.resource::<GameDice>().0 == dice
                    || chain
                        .is_some_and(|it| it.always_refuses(&ItemsAndFeature::of(&query.facts))));
            let is_over = is_always_refused || self.world.contains_resource::<Ending>();
            if !is_over && chain.is_some_and(|it| it.has_nothing_new(&things, &seen)) {
                counts.add_trial(&seen);
                return Ok(());
            }
            next = if is_over { None } else { self.prepare_with(&things) };
        }
        Err(Fault::new(format!(
            "this cannot be played until dry: it had not ended after {MAX_TRIES} tries"
        )))
    }
}
