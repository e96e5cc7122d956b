//! How a game's luck at the fountains compares with the odds.

use std::collections::BTreeSet;

use bevy::prelude::*;

use crate::rules::{
    Id, Tone,
    defs::Outcome,
    odds::{Odds, approximate},
};

/// How often each fountain outcome came up in this game, and how often the odds predicted.
#[derive(Resource, Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct FountainRecord {
    /// The quaffs and dips made.
    pub tries: u32,
    /// Every outcome that could have come up.
    pub draws: Vec<OutcomeTally>,
}

impl FountainRecord {
    /// Counts one quaff or dip. An outcome whose chance cannot be calculated adds nothing to its expected count.
    pub(crate) fn note_try(&mut self, odds: Option<&Odds>) {
        self.tries += 1;
        let mut outer = "";
        for row in odds.into_iter().flat_map(Odds::possible).filter(|row| row.is_listed) {
            let Some((own, chance)) = row.label.as_ref().zip(row.chance.as_ref()) else { continue };
            // A nested row's label carries on from that of the row above.
            let label = if row.nested { format!("{outer} {own}") } else { own.clone() };
            outer = if row.nested { outer } else { own };
            let nth = self.draws.iter().position(|draw| draw.id == row.id).unwrap_or_else(|| {
                self.draws.push(OutcomeTally {
                    id: row.id,
                    label,
                    tone: row.tone,
                    came: 0,
                    promised: 0.0,
                });
                self.draws.len() - 1
            });
            self.draws[nth].promised += approximate(chance);
        }
    }

    pub(crate) fn note_outcome(&mut self, id: Id<Outcome>) {
        self.draws.iter_mut().filter(|draw| draw.id == id).for_each(|draw| draw.came += 1);
    }

    pub(crate) fn note_as_format_one(&mut self, odds: &Odds, rolled: &BTreeSet<Id<Outcome>>) {
        self.note_try(Some(odds));
        rolled.iter().for_each(|&id| self.note_outcome(id));
    }
}

/// The actual and expected counts of one outcome in a [`FountainRecord`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct OutcomeTally {
    /// The outcome.
    pub id: Id<Outcome>,
    /// Its display name.
    pub label: String,
    /// Whether it is good or bad for the hero.
    pub tone: Tone,
    /// How often it came up.
    pub came: u32,
    /// The expected count: the sum of its chances, as the player knew them at each try.
    pub promised: f64,
}
