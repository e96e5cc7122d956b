//! Which odds the panel shows.

use bevy::prelude::*;

use crate::{
    game::{Perception, Uid, perception::PackEntry},
    rules::{Rules, Verb},
};

/// Which odds the player has asked to see.
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq)]
pub(in crate::view) struct Stake {
    pub bet: Bet,
    pub item: Option<Uid>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::view) enum Bet {
    #[default]
    Quaff,
    Dip,
    Gaze,
}

impl Bet {
    pub fn verb(self) -> Verb {
        match self {
            Self::Quaff => Verb::Quaff,
            Self::Dip => Verb::Dip,
            Self::Gaze => Verb::Apply,
        }
    }

    pub fn name(self) -> &'static str {
        if self == Self::Gaze { "gaze" } else { self.verb().name() }
    }

    /// Whether it can be made with this item.
    pub fn takes(self, rules: &Rules, entry: &PackEntry) -> bool {
        self == Self::Dip || self == Self::Gaze && rules.items[entry.item.kind].seeks
    }

    pub fn on(self, item: Uid) -> Stake {
        Stake { bet: self, item: Some(item) }
    }
}

impl Stake {
    pub fn of(verb: Verb) -> Self {
        let bet = [Bet::Dip, Bet::Gaze].into_iter().find(|bet| bet.verb() == verb);
        Self { bet: bet.unwrap_or_default(), item: None }
    }

    /// The item selected, or else the first that will do.
    pub fn entry(&self, rules: &Rules, shown: &Perception) -> Option<PackEntry> {
        let fitting = || shown.pack.iter().filter(|entry| self.bet.takes(rules, entry));
        fitting().find(|entry| Some(entry.uid) == self.item).or(fitting().next()).copied()
    }

    pub fn select_next(&mut self, rules: &Rules, shown: &Perception) {
        let (now, fitting) = (
            self.entry(rules, shown),
            shown.pack.iter().filter(|entry| self.bet.takes(rules, entry)),
        );
        self.item = fitting.skip_while(|&&entry| Some(entry) != now).nth(1).map(|entry| entry.uid);
    }

    /// Moves on to the next bet that can be made here. Away from a fountain, a quaff shows the pack.
    pub fn switch(&mut self, rules: &Rules, shown: &Perception) {
        let open = |bet| Self { bet, ..*self }.entry(rules, shown).is_some();
        self.bet = match self.bet {
            Bet::Quaff if shown.beside.is_some() && open(Bet::Dip) => Bet::Dip,
            Bet::Quaff | Bet::Dip if open(Bet::Gaze) => Bet::Gaze,
            _ => Bet::Quaff,
        };
    }
}
