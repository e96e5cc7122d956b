//! What one move of a monster could do to the hero.

use super::{amount::Harm, forecast::Forecast};
use crate::rules::{
    defs::{AttackRange, EngineFormula, FoeField, FormulaInput, Hook, MonsterDef},
    eval::Facts,
    rule_set::Rules,
    script_id::ScriptId,
};

/// The furthest from which an attack is taken to be made.
const LONGEST_RANGE: i32 = 40;

/// What one move of a monster could do, from beside the hero and from further off.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Menace {
    pub beside: Harm,
    pub from_afar: Harm,
    /// How far `from_afar` reaches.
    pub range: i32,
    /// Whether that is in any direction, and not only along a row, a column or a diagonal.
    pub is_by_sight: bool,
}

impl Menace {
    /// That of the foe in `facts`.
    pub(crate) fn of(rules: &Rules, facts: &Facts) -> Self {
        let Some(def) = facts.foe.map(|foe| &rules.monsters[foe.kind]).filter(|def| def.speed > 0)
        else {
            return Self::default();
        };
        let own_steps =
            Harm::of(rules, ScriptId::Monster(def.id, Hook::Turn.into()), facts.clone());
        let (mut menace, mut facts) = (Self::default(), facts.clone());
        facts.foe.iter_mut().for_each(|foe| foe.fields[FoeField::Attacking as usize] = 1);
        if !own_steps.is_none() {
            (menace.range, menace.is_by_sight) = (LONGEST_RANGE, true);
        }
        let ranged =
            def.attacks.iter().enumerate().filter(|(_, it)| it.reach != AttackRange::Touch);
        for (nth, attack) in ranged {
            let mut forecast = Forecast::new(rules, facts.clone());
            let range = (1..=LONGEST_RANGE).rfind(|&distance| {
                forecast.ranges.give(FormulaInput::Distance, i64::from(distance).into());
                forecast.ranges.holds(&attack.when) != Some(false)
            });
            let harm = forecast.follow(ScriptId::Attack(def.id, nth), true);
            if let Some(range) = range.filter(|_| !harm.is_none()) {
                menace.from_afar = menace.from_afar.or_else(harm);
                menace.range = menace.range.max(range);
                menace.is_by_sight |= attack.reach == AttackRange::Sight;
            }
        }

        let mut forecast = Forecast::new(rules, facts);
        // One move can prepare the next, as a kraken takes hold before it drowns.
        let blows = forecast.blows(def);
        let may_kill = blows.may_kill || forecast.blows(def).may_kill;
        menace.beside =
            Harm { may_kill, ..blows }.or_else(menace.from_afar.clone()).and(own_steps.clone());
        menace.from_afar = menace.from_afar.and(own_steps);
        menace
    }
}

impl Forecast<'_> {
    /// What a monster's blows could do, if they all hit.
    fn blows(&mut self, def: &MonsterDef) -> Harm {
        let (rules, mut all) = (self.rules, Harm::default());
        let armour_class = self.ranges.of(rules.formula(EngineFormula::ArmourClass));
        for (nth, blow) in def.blows() {
            if self.ranges.holds(&blow.when) == Some(false) {
                continue;
            }
            let most = self.ranges.of(&blow.damage).most;
            if most > 0 {
                self.ranges.give(FormulaInput::Damage, most.into());
                self.ranges.give(FormulaInput::Value, armour_class);
                let taken = self.ranges.of(rules.formula(EngineFormula::DamageTaken)).most;
                // What a charm spends on a blow is the player's own bargain, and no cause for a warning.
                let reactions = Harm { costs: false, ..self.reactions_to_damage(taken) };
                all = all.and(Harm::damage(taken)).and(reactions);
            }
            all = all.and(self.follow(ScriptId::Attack(def.id, nth), false));
        }
        all
    }
}
