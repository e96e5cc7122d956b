//! What the careful bot thinks an item is worth: as gear, as a crystal ball, or as a charm that bends the odds.

use std::sync::Arc;

use super::appraisal::{Appraiser, FATAL};
use crate::rules::{
    Id, Item, Stat, Tone, Verb,
    defs::{
        Ability, Beatitude, FormulaInput, Influence, IntrinsicDef, ItemDef, ItemRole, RuleEvent,
    },
    eval::{Facts, FeatureFacts, FoeFacts, ItemFacts, RangeEvaluator},
    odds::{GameMode, OddsQuery},
    script_id::ScriptId,
};

/// About how often each of these is still to come in a game, for valuing what bends or follows it.
const FOUNTAINS_AHEAD: f64 = 12.0;
const BLOWS_AHEAD: f64 = 60.0;
const KILLS_AHEAD: f64 = 20.0;
const RARITIES_AHEAD: f64 = 3.0;
/// How many tries at one fountain are looked at.
const TRIES: usize = 2;
/// What a crystal ball's charge is worth, up to the few that will be used.
const CHARGE: f64 = 24.0;
const CHARGES_WANTED: i64 = 3;

impl Appraiser<'_> {
    /// The worth of wearing or wielding `item`.
    pub(super) fn worth_of_gear(self, item: Item) -> f64 {
        let def = &self.rules.items[item.kind];
        let gift = |&id: &Id<IntrinsicDef>| match &self.rules.intrinsics[id] {
            def if def.tone != Tone::Good => -FATAL,
            def if def.abilities.contains(&Ability::Reflects) => 120.0,
            _ => self.worth_of_intrinsic(id, None) / 4.0,
        };
        let mut worth = 12.0 * item.evaluate_expr(self.rules, def.armour.as_ref()) as f64
            + def.worn.iter().map(gift).sum::<f64>();
        if def.is_weapon() {
            let damage = RangeEvaluator::new(self.rules, self.holding(item)).of(&def.damage);
            worth += (10 * (damage.least + damage.most) + 25 * item.plus - 20 * item.rust) as f64;
        }
        worth
    }

    /// How much better off the hero would be for equipping `item`.
    pub(super) fn gain_from(self, item: Item) -> f64 {
        let def = &self.rules.items[item.kind];
        if def.slot.is_none() || item.beatitude == Beatitude::Cursed {
            return 0.0;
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
            _ => 0.0,
        }
    }

    /// The worth of having `item`, apart from its bends and reactions. Gear that would not be used has none.
    pub(super) fn worth_of_owning(self, item: Item) -> f64 {
        let def = &self.rules.items[item.kind];
        let is_cursed = item.beatitude == Beatitude::Cursed;
        let is_in_use =
            self.known.inventory.iter().any(|it| it.equipped && it.item.kind == item.kind);
        let carried: f64 = def.carried.iter().map(|&id| self.worth_of_intrinsic(id, None)).sum();
        carried
            + match () {
                () if item.count == 0 => return 0.0,
                () if def.seeks && (is_cursed || !self.gazes) => 0.0,
                () if def.seeks => CHARGE * (1 + item.charges.min(CHARGES_WANTED)) as f64,
                () if def.slot.is_some() && (is_in_use || self.gain_from(item) > 0.0) => {
                    self.worth_of_gear(item) - 5.0 * f64::from(is_cursed)
                }
                () => 0.0,
            }
    }

    /// How much better `item` could be made: uncursed, and charged.
    pub(super) fn need_of(self, item: Item) -> f64 {
        let mended =
            item.with(|it| (it.beatitude, it.charges) = (Beatitude::Uncursed, CHARGES_WANTED));
        (self.worth_of_owning(mended) - self.worth_of_owning(item)).max(0.0)
    }

    /// What carrying one of `def` adds, through the odds that it bends and the events that it reacts to.
    pub(super) fn worth_of_influence(self, def: &ItemDef) -> f64 {
        let appraiser = Self { is_in_danger: false, ..self };
        let [with, without] = [true, false].map(|is_carried| {
            let mut facts = Facts::of_hero(self.known.facts.hero.clone());
            let hero = facts.hero_mut();
            let others = hero.carried.iter().copied().filter(|it| it.item.kind != def.id);
            hero.carried = Arc::from_iter(
                others.chain(is_carried.then(|| ItemFacts::in_inventory(Item::plain(def)))),
            );
            // An ordinary day: somewhat hurt, with each counter that matters half way up.
            hero.stats[Stat::Hp as usize] = hero.stat(Stat::MaxHp) * 3 / 4;
            hero.stats[Stat::Town as usize] = 0;
            hero.intrinsics = hero.innate.clone();
            let valued = self.rules.counters.values().filter(|it| it.is_a_supply());
            hero.counters.extend(valued.map(|it| (it.id, i64::from(it.start) / 2)));
            appraiser.worth_of_the_fountains_ahead(facts)
        });
        with - without + appraiser.worth_of_reactions(def)
    }

    fn typical_foe(self) -> Option<FoeFacts> {
        let level = self.known.stat(Stat::Xl);
        let def =
            self.rules.monsters.values().min_by_key(|def| (i64::from(def.level) - level).abs())?;
        Some(FoeFacts::fresh(def, def.typical_hp(self.rules, self.known.facts.clone(), level)))
    }

    fn worth_of_the_fountains_ahead(self, facts: Facts) -> f64 {
        let rules = self.rules;
        let weapon = facts
            .hero
            .carried
            .iter()
            .copied()
            .find(|it| it.equipped && rules.items[it.item.kind].is_weapon());
        let fountain =
            rules.features.values().find(|def| def.fountain).map(|def| FeatureFacts::blank(def.id));
        let at_a_fountain = |verb, item| {
            let mut facts = facts.clone().holding(ItemRole::Item, item).beside(fountain);
            facts.verb = Some(verb);
            self.worth_of_several_tries(verb, facts)
        };
        let fountains = at_a_fountain(Verb::Quaff, None).max(at_a_fountain(Verb::Dip, weapon));
        FOUNTAINS_AHEAD * fountains
    }

    /// The worth of doing `verb` at the feature in `facts` for as long as that pays, along its likeliest course.
    pub(super) fn worth_of_several_tries(self, verb: Verb, mut facts: Facts) -> f64 {
        let (mut worths, mut reach) = (Vec::new(), 1.0);
        while let Some(feature) = facts.feature.filter(|_| worths.len() < TRIES) {
            let query = OddsQuery::certain(
                ScriptId::Feature(feature.kind, verb.into()),
                facts.clone(),
                GameMode::Descent,
            );
            let verdict = self.verdict_on(&query);
            worths.push(reach * verdict.worth);
            (reach, facts.feature) = (reach * verdict.lasts, verdict.feature);
            if verdict.worth < 0.0 && worths.len() == 1 {
                break;
            }
        }
        worths.iter().rfold(0.0, |later, worth| (worth + later).max(0.0))
    }

    fn worth_of_reactions(self, def: &ItemDef) -> f64 {
        let mut facts = Facts::of_hero(self.known.facts.hero.clone());
        facts.hold(ItemRole::Own, Some(ItemFacts::in_inventory(Item::plain(def))));
        facts.set_local(FormulaInput::Value.id(), self.known.stat(Stat::Xl));
        facts.hero_mut().stats[Stat::Hp as usize] = self.known.stat(Stat::MaxHp) * 3 / 4;
        facts.foe = self.typical_foe();
        let reactions = def.reactions.iter().enumerate().map(|(nth, reaction)| {
            let times = match reaction.to {
                RuleEvent::IncomingDamage | RuleEvent::Damaged => BLOWS_AHEAD,
                RuleEvent::Killed => KILLS_AHEAD,
                RuleEvent::Dried => FOUNTAINS_AHEAD / 2.0,
                RuleEvent::Outcome(_) | RuleEvent::Summoned | RuleEvent::Gained(_) => {
                    RARITIES_AHEAD
                }
            };
            times
                * self.worth_of_script(
                    ScriptId::Reaction(Influence::Item(def.id), nth),
                    facts.clone(),
                )
        });
        reactions.sum()
    }
}
