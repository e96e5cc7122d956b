//! Which odds the panel shows.

use bevy::prelude::*;

use crate::{
    game::{
        Action, Aim, Uid,
        perception::{InventoryEntry, Perception},
    },
    rules::{
        Rules, Verb,
        defs::{AimKind, Label},
    },
};

/// The verbs whose odds the panel can show for an item, in the order in which Tab goes through them.
const ITEM_VERBS: [Verb; 3] = [Verb::Dip, Verb::Apply, Verb::Eat];

/// The verb and the item whose odds the player has asked to see.
#[derive(Resource, Debug, Clone, Copy, PartialEq)]
pub(crate) struct OddsSelection {
    pub verb: Verb,
    pub item: Option<Uid>,
}

impl Default for OddsSelection {
    fn default() -> Self {
        Self::of(Verb::Quaff)
    }
}

impl OddsSelection {
    pub(crate) fn of(verb: Verb) -> Self {
        Self { verb, item: None }
    }

    /// The odds of doing `verb` to an item, if the panel has such a table.
    pub(crate) fn on(verb: Verb, item: Uid) -> Option<Self> {
        ITEM_VERBS.contains(&verb).then_some(Self { verb, item: Some(item) })
    }

    /// What the panel and the Hall's controls call the verb. The only `Apply` that they weigh is a gaze.
    pub(crate) fn label(self) -> Label {
        if self.verb == Verb::Apply { Label::VerbGaze } else { self.verb.into() }
    }

    /// Whether it is done at the feature beside the hero.
    pub(crate) fn needs_a_feature(self) -> bool {
        self.verb.spec().takes.runs_the_features_steps()
    }

    /// The carried items for which the panel has this verb's odds.
    pub(crate) fn items<'a>(
        self,
        rules: &'a Rules,
        shown: &'a Perception,
    ) -> impl Iterator<Item = InventoryEntry> + 'a {
        let items =
            shown.items_for(rules, self.verb).filter(move |_| ITEM_VERBS.contains(&self.verb));
        items.filter(move |it| {
            self.verb != Verb::Apply
                || rules.items[it.item.kind].takes_aim(self.verb, AimKind::Symbol)
        })
    }

    /// The item selected, or else the first that will do.
    fn entry(self, rules: &Rules, shown: &Perception) -> Option<InventoryEntry> {
        let selected = self.items(rules, shown).find(|entry| Some(entry.uid) == self.item);
        selected.or_else(|| self.items(rules, shown).next())
    }

    /// What can be weighed as things are. With no item to use, that is whatever the feature offers.
    pub(crate) fn possible(
        self,
        rules: &Rules,
        shown: &Perception,
    ) -> (Verb, Option<InventoryEntry>) {
        match self
            .entry(rules, shown)
            .filter(|_| !self.needs_a_feature() || shown.offers(rules, self.verb))
        {
            Some(entry) => (self.verb, Some(entry)),
            None if shown.offers(rules, Verb::Sit) => (Verb::Sit, None),
            None => (Verb::Quaff, None),
        }
    }

    pub(crate) fn select_next_item(&mut self, rules: &Rules, shown: &Perception) {
        let now = self.entry(rules, shown);
        self.item = self
            .items(rules, shown)
            .skip_while(|&entry| Some(entry) != now)
            .nth(1)
            .map(|entry| entry.uid);
    }

    /// Moves on to the next verb that can be weighed here, and after the last to a quaff.
    pub(crate) fn select_next_verb(&mut self, rules: &Rules, shown: &Perception) {
        let now = ITEM_VERBS.iter().position(|&verb| verb == self.possible(rules, shown).0);
        let mut later = ITEM_VERBS.into_iter().skip(now.map_or(0, |nth| nth + 1));
        let next = later.find(|&verb| Self { verb, ..*self }.possible(rules, shown).0 == verb);
        self.verb = next.unwrap_or(Verb::Quaff);
    }

    /// Follows what the player has just done, so that its row can light up.
    pub(crate) fn follow(&mut self, Action { verb, item, aim }: Action) {
        let has_a_table = verb != Verb::Apply && aim.is_none();
        match (item, aim) {
            (Some(ball), Some(Aim::Symbol(_))) => {
                *self = Self { verb: Verb::Apply, item: Some(ball) }
            }
            (Some(item), _) if has_a_table => *self = Self::on(verb, item).unwrap_or(*self),
            (None, _) if verb.spec().takes.runs_the_features_steps() => self.verb = Verb::Quaff,
            _ => {}
        }
    }
}
