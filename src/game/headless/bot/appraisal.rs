//! How the careful bot scores items and actions. A point is worth about one hit point.

use strum::VariantArray;

use super::careful::CarefulBot;
use crate::rules::{
    Attribute, Id, Item, Stat, Tone, Verb,
    defs::{Ability, Beatitude, IntrinsicDef, ItemRole},
    eval::{Dice, Effect, ExprEvaluator, Facts, ItemFacts, evaluate},
    script_id::ScriptId,
};

/// How many times a script is sampled to estimate its worth.
const REHEARSALS: i64 = 6;
const FATAL: i64 = 1000;

impl CarefulBot<'_> {
    /// The effects of one sample run of `script`, rolled with the bot's own dice and not applied. It words no message.
    pub(super) fn sample_effects(&mut self, script: ScriptId, facts: Facts) -> Vec<Effect> {
        let scope = ExprEvaluator::new(self.rules, facts, self.dice).narrating(false);
        match evaluate(scope, script).0 {
            Ok(it) if it.refusal.is_none() => {
                it.effects.into_iter().map(|(effect, _)| effect).collect()
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn holding(&self, item: Item) -> Facts {
        self.known.facts.clone().holding(ItemRole::Item, Some(ItemFacts::in_inventory(item)))
    }

    /// The mean worth of `script` over several sample runs.
    pub(super) fn expected_worth(&mut self, script: ScriptId, facts: &Facts) -> i64 {
        let mut sum = 0;
        for _ in 0..REHEARSALS {
            let effects = self.sample_effects(script, facts.clone());
            sum += effects.iter().map(|effect| self.worth_of_effect(effect)).sum::<i64>();
        }
        sum / REHEARSALS
    }

    pub(super) fn is_hungry(&self) -> bool {
        self.rules
            .hunger_at(self.known.stat(Stat::Nutrition))
            .is_some_and(|state| state.say.is_some())
    }

    pub(super) fn is_afflicted_by(&self, id: Id<IntrinsicDef>) -> bool {
        self.known.hero.has(id) && self.rules.intrinsics[id].tone == Tone::Bad
    }

    fn worth_of_effect(&self, effect: &Effect) -> i64 {
        let (hp, max) = (self.known.stat(Stat::Hp), self.known.stat(Stat::MaxHp));
        let is_desperate = self.is_in_danger() && (hp * 3 <= max || hp <= 6);
        let hero = &self.known.hero;
        match *effect {
            Effect::ChangeStat(Stat::Hp, by) if is_desperate => 4 * by.min(max - hp),
            Effect::ChangeStat(Stat::Nutrition, by) if self.is_hungry() => 10 + by.min(600) / 20,
            Effect::ChangeStat(Stat::Luck, by) => 20 * by,
            Effect::Damage { amount, .. } => {
                if amount * 2 >= hp {
                    -FATAL
                } else {
                    -2 * amount
                }
            }
            Effect::Die { .. } => -FATAL,
            Effect::Lose { amount, .. } => -10 * amount,
            Effect::Raise(count) => 15 * count,
            Effect::Restore => {
                let lost = |&it| hero.attributes.peak(it) - hero.attributes.get(it);
                5 * Attribute::VARIANTS.iter().map(lost).sum::<i64>()
            }
            Effect::Grant(id, _) if self.rules.intrinsics[id].tone != Tone::Good => -100,
            Effect::Grant(id, turns) if !hero.has(id) && (turns.is_none() || is_desperate) => 25,
            Effect::Cure(id) if self.is_afflicted_by(id) => 40,
            Effect::Frighten { .. } if is_desperate => 15,
            Effect::Polymorph { .. } | Effect::Teleport { .. } | Effect::Beam(_) => -100,
            _ => 0,
        }
    }

    /// The worth of wearing or wielding `item`.
    pub(super) fn worth_of_gear(&self, item: Item) -> i64 {
        const SWINGS: i64 = 32;
        let def = &self.rules.items[item.kind];
        let gift = |&id: &Id<IntrinsicDef>| match &self.rules.intrinsics[id] {
            def if def.tone != Tone::Good => -FATAL,
            def if def.abilities.contains(&Ability::Reflects) => 30,
            _ => 3,
        };
        let mut worth = 4 * item.evaluate_expr(self.rules, def.armour.as_ref())
            + def.worn.iter().map(gift).sum::<i64>();
        if def.is_weapon() {
            let mut dice = Dice::new(0);
            let mut scope = ExprEvaluator::new(self.rules, self.holding(item), &mut dice);
            let damage: i64 = (0..SWINGS).flat_map(|_| scope.value(&def.damage)).sum();
            worth += 4 * damage / SWINGS + 5 * item.plus - 4 * item.rust;
        }
        worth
    }

    /// How much better off the hero would be for equipping `item`.
    pub(super) fn gain_from(&self, item: Item) -> i64 {
        let def = &self.rules.items[item.kind];
        if def.slot.is_none() || item.beatitude == Beatitude::Cursed {
            return 0;
        }
        let worn = self
            .known
            .inventory
            .iter()
            .filter(|it| it.equipped && self.rules.items[it.item.kind].slot == def.slot);
        match &worn.collect::<Vec<_>>()[..] {
            worn if worn.len() < def.slot_holds as usize => self.worth_of_gear(item),
            [old] if old.item.beatitude != Beatitude::Cursed => {
                self.worth_of_gear(item) - self.worth_of_gear(old.item)
            }
            _ => 0,
        }
    }

    pub(super) fn wants(&self, item: Item) -> bool {
        const ENOUGH_THINGS: usize = 40;
        let def = &self.rules.items[item.kind];
        let is_consumable =
            def.stacks && [Verb::Quaff, Verb::Eat, Verb::Read].iter().any(|&verb| def.on.has(verb));
        let is_handy = is_consumable
            || def.seeks && self.uses_fountains_and_balls
            || def.luck.is_some()
            || def.is_influential()
            || self.gain_from(item) > 0;
        // A tag that all clutter of its class has is no mark of danger.
        let alike = || self.rules.items.values().filter(|it| it.clutter && it.class == def.class);
        let is_safe =
            !def.clutter || def.tags.iter().all(|tag| alike().all(|it| it.tags.contains(tag)));
        item.price <= self.known.stat(Stat::Gold)
            && (def.currency
                || def.unique
                || is_handy && is_safe && self.known.inventory.len() < ENOUGH_THINGS)
    }
}
