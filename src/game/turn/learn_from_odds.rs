//! What the player learns from an action: the odds that it had, and how likely a fountain now is to be magic.

use std::collections::BTreeSet;

use bevy::prelude::*;

use crate::{
    game::{
        agenda::{RuleContext, Task},
        events::{FormatOneReplaying, FountainRecord, GameEvent, Watcher},
        world::{MagicEstimate, Rulebook, Uid},
    },
    rules::{
        Id, Rules,
        defs::Outcome,
        eval::Evaluation,
        odds::{Odds, OddsQuery, WeighedBranches},
    },
};

/// Whoever watches an action, as far as that decides what is weighed.
#[derive(Clone, Copy)]
pub(super) struct Learner {
    fountain: Option<Uid>,
    is_a_program: bool,
    counts_as_format_one: bool,
}

/// What one action has taught.
pub(super) struct Lesson {
    fountain: Option<Uid>,
    odds: Option<Odds>,
    /// What a replay in format 1 counts instead: the odds ignoring death, and all that was rolled.
    format_one: Option<(Odds, BTreeSet<Id<Outcome>>)>,
    estimate: MagicEstimate,
}

impl Learner {
    /// `None` if nobody is watching.
    pub(super) fn of(world: &World, query: &OddsQuery, context: RuleContext) -> Option<Self> {
        let watcher = Some(world.resource::<Watcher>()).filter(|it| it.is_present)?;
        let features = &world.resource::<Rulebook>().features;
        Some(Self {
            fountain: query
                .facts
                .feature
                .filter(|it| features[it.kind].fountain)
                .and(context.feature),
            is_a_program: watcher.is_a_program,
            counts_as_format_one: world.contains_resource::<FormatOneReplaying>(),
        })
    }

    pub(super) fn wants_odds(self) -> bool {
        self.fountain.is_some() || !self.is_a_program
    }

    /// A refusal that was certain teaches nothing.
    pub(super) fn lesson(
        self,
        rules: &Rules,
        weighing: Option<&WeighedBranches>,
        evaluation: &Evaluation,
    ) -> Option<Lesson> {
        let (odds, seen) = (weighing.map(|it| it.odds(rules)), evaluation.outcomes().collect());
        let was_refused = evaluation.refusal.is_some();
        if was_refused && odds.as_ref().is_none_or(Odds::is_refused) {
            return None;
        }
        let estimate =
            MagicEstimate(weighing.and_then(|it| it.magic_afterwards(&seen, was_refused)));
        let format_one = weighing
            .filter(|_| self.counts_as_format_one)
            .map(|it| (it.odds_ignoring_death(rules), seen));
        Some(Lesson { fountain: self.fountain, odds, format_one, estimate })
    }
}

impl Lesson {
    /// Sends the odds, and adds them to the `FountainRecord`. For a fountain, returns the task that updates its estimate.
    pub(super) fn note(self, world: &mut World) -> Option<Task> {
        match self.format_one {
            _ if self.fountain.is_none() => {}
            Some((odds, seen)) => {
                world.resource_mut::<FountainRecord>().note_as_format_one(&odds, &seen)
            }
            None => world.resource_mut::<FountainRecord>().note_try(self.odds.as_ref()),
        }
        world.write_message(GameEvent::Tried(self.odds.map(Box::new)));
        Some(Task::SetMagicEstimate(self.fountain?, self.estimate))
    }
}
