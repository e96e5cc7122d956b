//! How a game's luck at the fountains compares with the odds.

use std::collections::BTreeSet;

use bevy::prelude::*;

use crate::rules::{
    Id, Tone,
    defs::Outcome,
    odds::{Odds, approximate},
};

/// What the fountains gave, beside what the odds promised.
#[derive(Resource, Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct LuckRecord {
    /// The quaffs and dips made.
    pub tries: u32,
    /// Every outcome that could have come up.
    pub draws: Vec<OutcomeTally>,
}

impl LuckRecord {
    /// Outcomes whose chances cannot be weighed are promised nothing.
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

/// One outcome's share of a game's [`LuckRecord`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct OutcomeTally {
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

/// Present while a replay in format 1 plays. Its digest covers the [`LuckRecord`], which that format
/// counted as if the hero always survived.
#[derive(Resource)]
pub(crate) struct FormatOneLuck;
