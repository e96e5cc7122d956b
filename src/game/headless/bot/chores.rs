//! The careful bot's upkeep: remedies, meals, equipment and rest.

use bevy::prelude::*;

use super::{appraisal::Appraiser, careful::CarefulBot};
use crate::{
    game::actions::{Action, PlayerAction},
    rules::{Item, Stat, Tone, Verb, script_id::ScriptId},
};

/// The least benefit, in the points of `appraisal.rs`, for which the bot uses an item up, or troubles its god.
const MIN_WORTH_TO_USE: f64 = 35.0;
const MIN_WORTH_TO_PRAY: f64 = 60.0;
const ENOUGH_THINGS: usize = 40;

impl CarefulBot<'_> {
    /// Quaffs, eats, reads or prays, if that is worth more now than it is likely to be later.
    pub(super) fn remedy(&mut self) -> Option<PlayerAction> {
        let (rules, known, appraiser) = (self.rules, self.known, self.appraiser());
        let is_well = known.stat(Stat::Hp) * 2 > known.stat(Stat::MaxHp) && !self.is_ailing();
        let prayer = rules.fallback(Verb::Pray.into()).filter(|_| !is_well).map(|rule| {
            let worth = appraiser.worth_of_script(ScriptId::Rule(rule), known.facts.clone());
            (worth - MIN_WORTH_TO_PRAY, Action::new(Verb::Pray))
        });
        let mut uses = Vec::from_iter(prayer);
        for entry in known.inventory.iter().filter(|it| !it.equipped) {
            let def = &rules.items[entry.item.kind];
            let verbs =
                [Verb::Quaff, Verb::Eat, Verb::Read].into_iter().filter(|&verb| def.on.has(verb));
            for verb in
                verbs.filter(|_| def.targets.is_none() && !self.habits.shuns_item(rules, def))
            {
                let appraiser = Appraiser { is_rough: is_well, ..appraiser };
                let worth = appraiser.worth_of_script(
                    ScriptId::Item(def.id, verb.into()),
                    appraiser.holding(entry.item),
                );
                // A corpse is not worth keeping for later.
                let is_spare = def.clutter && !appraiser.is_in_danger;
                uses.push((
                    worth - if is_spare { 1.0 } else { MIN_WORTH_TO_USE },
                    Action::on(verb, entry.uid),
                ));
            }
        }
        let (_, action) = uses
            .into_iter()
            .filter(|(worth, _)| *worth > 0.0)
            .max_by(|a, b| a.0.total_cmp(&b.0))?;
        if action.verb == Verb::Pray {
            self.notes.verdicts = default();
        }
        Some(action.into())
    }

    fn is_ailing(&self) -> bool {
        let mut held = self.known.hero.held.iter();
        held.any(|&(id, _)| self.rules.intrinsics[id].tone == Tone::Bad)
            || self.appraiser().is_hungry()
    }

    pub(super) fn equip_best(&mut self) -> Option<PlayerAction> {
        let (rules, appraiser) = (self.rules, self.appraiser());
        let mut carried = self.known.inventory.iter().filter(|_| !self.is_in_danger());
        carried.find_map(|it| match &rules.items[it.item.kind] {
            def if def.is_influential() && self.habits.shuns_item(rules, def) => {
                Some(PlayerAction::Drop(it.uid))
            }
            _ if !it.equipped && appraiser.gain_from(it.item) > 0.0 => {
                Some(Action::on(Verb::Equip, it.uid).into())
            }
            _ => None,
        })
    }

    /// Waits for the senses to clear, and for the worst of its wounds to heal while nothing else ails it.
    pub(super) fn rest(&mut self) -> Option<PlayerAction> {
        let (hp, max) = (self.known.stat(Stat::Hp), self.known.stat(Stat::MaxHp));
        let is_hurt = hp * 10 < max * if self.notes.resting { 6 } else { 4 };
        self.notes.resting =
            is_hurt && !self.is_ailing() && !self.is_in_danger() && !self.is_fleeing();
        self.notes.resting.then_some(PlayerAction::Wait)
    }

    pub(super) fn wait_for_clear_senses(&mut self) -> Option<PlayerAction> {
        let is_pressed = self.is_in_danger() || self.is_fleeing() || self.is_running_low();
        let waits = self.known.has_impaired_senses() && !is_pressed;
        self.notes.resting |= waits;
        waits.then_some(PlayerAction::Wait)
    }

    pub(super) fn wants(&self, item: Item) -> bool {
        let (rules, def) = (self.rules, &self.rules.items[item.kind]);
        let is_consumable =
            def.stacks && [Verb::Quaff, Verb::Eat, Verb::Read].iter().any(|&verb| def.on.has(verb));
        let is_handy = is_consumable
            || def.seeks
            || def.aims
            || def.luck.is_some()
            || def.is_influential()
            || def.on.has(Verb::Take)
            || self.appraiser().gain_from(item) > 0.0;
        let is_wanted =
            def.currency || def.unique || is_handy && self.known.inventory.len() < ENOUGH_THINGS;
        is_wanted
            && !self.habits.shuns_item(rules, def)
            && item.price <= self.known.stat(Stat::Gold)
            && {
                let harm = self.known.harm_of_taking(rules, item);
                harm.refusal.is_none() && !harm.may_kill
            }
    }
}
