//! Which odds the panel shows.

use bevy::prelude::*;

use crate::{
    game::{
        Uid,
        perception::{InventoryEntry, Perception},
    },
    rules::{Rules, Verb, text::Named},
};

/// Which odds the player has asked to see.
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Stake {
    pub bet: Bet,
    pub item: Option<Uid>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Bet {
    #[default]
    Quaff,
    Dip,
    Gaze,
    Eat,
    Sit,
}

impl Bet {
    pub fn verb(self) -> Verb {
        match self {
            Self::Quaff => Verb::Quaff,
            Self::Dip => Verb::Dip,
            Self::Gaze => Verb::Apply,
            Self::Eat => Verb::Eat,
            Self::Sit => Verb::Sit,
        }
    }

    pub fn name(self) -> &'static str {
        if self == Self::Gaze { "gaze" } else { self.verb().name() }
    }

    /// Whether it can be made with this item.
    pub fn takes(self, rules: &Rules, entry: &InventoryEntry) -> bool {
        let def = &rules.items[entry.item.kind];
        match self {
            Self::Dip => true,
            Self::Gaze => def.seeks,
            Self::Eat => def.on.has(Verb::Eat),
            Self::Quaff | Self::Sit => false,
        }
    }

    /// Whether it is made at the feature beside the hero.
    pub fn needs_feature(self) -> bool {
        !matches!(self, Self::Gaze | Self::Eat)
    }

    pub fn on(self, item: Uid) -> Stake {
        Stake { bet: self, item: Some(item) }
    }
}

impl Stake {
    pub fn of(verb: Verb) -> Self {
        let bet = [Bet::Dip, Bet::Gaze, Bet::Eat].into_iter().find(|bet| bet.verb() == verb);
        Self { bet: bet.unwrap_or_default(), item: None }
    }

    /// The item selected, or else the first that will do.
    pub fn entry(&self, rules: &Rules, shown: &Perception) -> Option<InventoryEntry> {
        let fitting = || shown.inventory.iter().filter(|entry| self.bet.takes(rules, entry));
        fitting().find(|entry| Some(entry.uid) == self.item).or(fitting().next()).copied()
    }

    /// The bet that can be made as things are: with nothing to stake, whatever the feature offers.
    pub fn placed(&self, rules: &Rules, shown: &Perception) -> (Bet, Option<InventoryEntry>) {
        let entry = self
            .entry(rules, shown)
            .filter(|_| !self.bet.needs_feature() || shown.offers(rules, self.bet.verb()));
        match entry {
            Some(_) => (self.bet, entry),
            None if shown.offers(rules, Verb::Sit) => (Bet::Sit, None),
            None => (Bet::Quaff, None),
        }
    }

    pub fn select_next(&mut self, rules: &Rules, shown: &Perception) {
        let (now, fitting) = (
            self.entry(rules, shown),
            shown.inventory.iter().filter(|entry| self.bet.takes(rules, entry)),
        );
        self.item = fitting.skip_while(|&&entry| Some(entry) != now).nth(1).map(|entry| entry.uid);
    }

    /// Moves on to the next bet that can be made here. Away from a fountain, a quaff shows the pack.
    pub fn switch(&mut self, rules: &Rules, shown: &Perception) {
        const ORDER: [Bet; 3] = [Bet::Dip, Bet::Gaze, Bet::Eat];
        let now = ORDER.iter().position(|&bet| bet == self.placed(rules, shown).0);
        let mut later = ORDER.into_iter().skip(now.map_or(0, |nth| nth + 1));
        self.bet = later
            .find(|&bet| Self { bet, ..*self }.placed(rules, shown).0 == bet)
            .unwrap_or_default();
    }
}
