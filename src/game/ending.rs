//! How a game ends, and how its luck compares with the odds.

use std::collections::BTreeSet;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{event::GameEvent, flow::Agenda, setup::NewGame};
use crate::rules::{
    Id, Tone,
    defs::Outcome,
    odds::{Odds, approximate},
};

/// Present once the game is over.
#[derive(Resource, Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ending {
    /// Whether the hero won, or died.
    pub won: bool,
    /// Of what.
    pub cause: String,
}

/// What the fountains gave, beside what the odds promised.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fortune {
    /// The quaffs and dips made.
    pub tries: u32,
    /// Every outcome that could have come up.
    pub draws: Vec<Draw>,
}

/// One outcome's share of a game's [`Fortune`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Draw {
    /// The outcome.
    pub id: Id<Outcome>,
    /// Its name for people.
    pub label: String,
    /// Whether it is welcome.
    pub tone: Tone,
    /// How often it came up.
    pub came: u32,
    /// The sum of its chances, as the player knew them at each try.
    pub promised: f64,
}

/// Present while a replay in format 1 plays. Its digest covers the [`Fortune`], which that format
/// counted as if the hero always survived.
#[derive(Resource)]
pub(super) struct FormatOneFortune;

impl Fortune {
    /// Outcomes whose chances cannot be weighed are promised nothing.
    pub(super) fn note_try(&mut self, odds: Option<&Odds>) {
        self.tries += 1;
        let mut outer = "";
        for row in odds.into_iter().flat_map(Odds::possible).filter(|row| row.is_listed) {
            let Some((own, chance)) = row.label.as_ref().zip(row.chance.as_ref()) else { continue };
            // A nested row's label carries on from that of the row above.
            let label = if row.nested { format!("{outer} {own}") } else { own.clone() };
            outer = if row.nested { outer } else { own };
            let nth = self.draws.iter().position(|draw| draw.id == row.id).unwrap_or_else(|| {
                self.draws.push(Draw { id: row.id, label, tone: row.tone, came: 0, promised: 0.0 });
                self.draws.len() - 1
            });
            self.draws[nth].promised += approximate(chance);
        }
    }

    pub(super) fn note_outcome(&mut self, id: Id<Outcome>) {
        self.draws.iter_mut().filter(|draw| draw.id == id).for_each(|draw| draw.came += 1);
    }

    pub(super) fn note_as_format_one(&mut self, odds: &Odds, rolled: &BTreeSet<Id<Outcome>>) {
        self.note_try(Some(odds));
        rolled.iter().for_each(|&id| self.note_outcome(id));
    }
}

/// Whatever was under way stops here. Outside a Descent, there is nothing to win.
pub(super) fn end(world: &mut World, won: bool, cause: String) {
    let (ending, is_descent) = (Ending { won, cause }, world.resource::<NewGame>().is_descent());
    if won && !is_descent {
        return;
    }
    world.resource_mut::<Agenda>().abandon();
    if is_descent {
        world.write_message(GameEvent::Ended(ending.clone(), world.resource::<Fortune>().clone()));
    }
    world.insert_resource(ending);
}
