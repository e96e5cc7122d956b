//! Whether damage, or the loss of an attribute, kills the hero.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::One;

use super::{Aftermath, BranchEnd, Flow, RuleSubject, Stop, TOO_MANY_DICE, doubt};
use crate::rules::{
    defs::{Attribute, Expr, RuleEvent, Stat},
    eval::{Bounds, Chooser, ExprEvaluator, Facts},
    odds::{explorer::distribution, hero_bounds::WoundResult},
};

const HIDDEN_DICE: &str = "whether the hero survives depends on what an earlier step leaves to chance, such as a form's hit points or what a kill brings";

impl Aftermath<'_, '_> {
    /// Returns how much of `amount` lands, if the hero lives.
    pub(super) fn take_damage(&mut self, amount: Bounds, about: RuleSubject) -> Flow<Bounds> {
        let amount = self.meet_damage(amount, about)?;
        match self.body.wound(amount) {
            WoundResult::Survived => {}
            WoundResult::Reverting => self.facts_are_stale = true,
            WoundResult::Fatal => return Err(Stop::Ended(BranchEnd::Dies)),
            WoundResult::Unclear => {
                self.require_exact(self.unrolled_in_body.clone())?;
                return doubt(HIDDEN_DICE);
            }
        }
        Ok(amount)
    }

    pub(super) fn lose(
        &mut self,
        attribute: Attribute,
        amount: Bounds,
        about: RuleSubject,
    ) -> Flow {
        let points = self.body.lose(self.rules, attribute, amount);
        if points.most == 0 {
            return Ok(());
        }
        let hp_lost_below_minimum =
            self.hp_lost_below_minimum(points, &self.rules.attribute(attribute).overdraft_hp)?;
        let hp_lost_below_minimum = hp_lost_below_minimum.map(|hp| hp.max(0));
        if self.take_damage(hp_lost_below_minimum, about)?.most > 0 {
            self.allow_for_reactions(RuleEvent::Damaged);
        }
        self.body.change(
            Stat::MaxHp,
            Bounds { least: -hp_lost_below_minimum.most, most: -hp_lost_below_minimum.least },
        );
        Ok(())
    }

    /// The hit points lost when an attribute would fall `points` below its minimum, at `each` a point.
    fn hp_lost_below_minimum(&mut self, points: Bounds, each: &Expr) -> Flow<Bounds> {
        let (rules, facts) = (self.rules, Facts::default());
        let Some(count) = points.exact().filter(|_| self.explorer.tracks(each, false)) else {
            let Some(range) = ExprEvaluator::over(rules, &facts, &[], self.explorer).bounds(each)
            else {
                return doubt(HIDDEN_DICE);
            };
            if range.exact().is_none() && !self.explorer.tracks(each, false) {
                self.unrolled_in_body.push(each.clone());
            }
            return Ok(points.combine(range, |points, each| points * each));
        };
        // One fork for the total: a fork for each point would soon pass the limit on branches.
        let Some(chances) = distribution(rules, each, &facts) else { return doubt(TOO_MANY_DICE) };
        let common = chances.values().fold(BigInt::one(), |common, it| common.lcm(it.denom()));
        let [least, most] =
            [chances.keys().min(), chances.keys().max()].map(|it| it.copied().unwrap_or(0));
        let weight = |above: u64| {
            let chance = chances.get(&(least + above as i64));
            chance.map(|it| (it * &common).to_integer()).unwrap_or_default()
        };
        let above = self.explorer.total_of(count as u64, (most - least + 1) as u64, weight);
        Ok((count * least + above as i64).into())
    }
}
