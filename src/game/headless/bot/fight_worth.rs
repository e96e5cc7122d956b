//! What the careful bot expects a fight to cost.

use super::appraisal::{Appraiser, FATAL};
use crate::rules::{
    Stat,
    defs::{EngineFormula, EngineRule, FormulaInput},
    eval::{Dice, Effect, ExprEvaluator, Facts, FoeFacts, Summons, evaluate},
    script_id::ScriptId,
};

const SAMPLES: usize = 24;
/// The most rounds that a fight is taken to last, and the most monsters that reach the hero at once.
const LONGEST_FIGHT: f64 = 12.0;
const MOST_AT_ONCE: i64 = 3;

impl Appraiser<'_> {
    /// The hit points that the hero can expect to lose in killing `foe`, which has `hp`.
    pub(super) fn toll_of(self, foe: FoeFacts, hp: i64) -> f64 {
        let key = (foe.kind, self.known.stat(Stat::Xl), self.known.stat(Stat::Armour));
        let (taken, dealt) =
            *self.verdicts.rounds.borrow_mut().entry(key).or_insert_with(|| self.round_with(foe));
        (hp as f64 / dealt.max(0.1)).min(LONGEST_FIGHT) * taken
    }

    /// The mean damage that the hero takes in one round, and that they deal. A fight is no gamble, so samples will do.
    fn round_with(self, foe: FoeFacts) -> (f64, f64) {
        let (rules, facts, mut dice) =
            (self.rules, self.known.facing(self.rules, foe), Dice::new(0));
        let (def, mut taken, mut dealt) = (&rules.monsters[foe.kind], 0, 0);
        let armour =
            ExprEvaluator::peek(rules, facts.clone(), rules.formula(EngineFormula::ArmourClass));
        for _ in 0..SAMPLES {
            for (nth, blow) in def.blows() {
                let mut roll = |expr, damage| {
                    let given = [
                        (FormulaInput::Value, armour),
                        (FormulaInput::Nth, nth as i64),
                        (FormulaInput::Damage, damage),
                    ];
                    ExprEvaluator::over(rules, &facts, &given, &mut dice)
                        .value(expr)
                        .unwrap_or_default()
                };
                let damage =
                    roll(rules.formula(EngineFormula::MonsterHits), 0) * roll(&blow.damage, 0);
                taken += if damage > 0 {
                    roll(rules.formula(EngineFormula::DamageTaken), damage)
                } else {
                    0
                };
            }
            let scope = ExprEvaluator::new(rules, facts.clone(), &mut dice).narrating(false);
            for (effect, _) in evaluate(scope, ScriptId::Rule(EngineRule::HeroAttacks.id()))
                .0
                .into_iter()
                .flat_map(|it| it.effects)
            {
                dealt += if let Effect::Hurt(amount) = effect { amount } else { 0 };
            }
        }
        let moves = f64::from(def.speed) / rules.constant(EngineFormula::ActionCost).max(1) as f64;
        (moves * taken as f64 / SAMPLES as f64, dealt as f64 / SAMPLES as f64)
    }

    /// What having `count` of a summons appear is worth, to the hero in `facts`.
    pub(super) fn worth_of_summons(self, facts: &Facts, summons: &Summons, count: i64) -> f64 {
        let def = &self.rules.monsters[summons.monster];
        if summons.tame || summons.visiting || def.peaceful {
            return if summons.tame { 12.0 * count.min(MOST_AT_ONCE) as f64 } else { 0.0 };
        }
        let own_hp = def.typical_hp(self.rules, facts.clone(), def.level.into());
        let foe = FoeFacts::fresh(def, own_hp);
        let toll = self.toll_of(foe, own_hp) * (count * (count.min(MOST_AT_ONCE) + 1)) as f64 / 2.0;
        let mut hp = facts.hero.stat(Stat::Hp);
        let risk = ((toll / hp.max(1) as f64 - 0.5) / 3.0).clamp(0.0, 0.5);
        let steals = def.blows().all(|(_, it)| it.damage.constant() == Some(0));
        self.change_hp(&mut hp, -toll as i64) - FATAL * risk - 30.0 * f64::from(steals)
    }
}
