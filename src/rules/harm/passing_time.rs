//! What the passing of time could do to the hero: hunger, sickness, stoning, and whatever else counts down.

use super::{amount::Harm, forecast::Forecast};
use crate::rules::{
    defs::{EngineRule, Hook, IntrinsicDef, IntrinsicSource, ItemRole, Stat, Var},
    eval::Facts,
    id::Id,
    rule_set::Rules,
    script_id::ScriptId,
};

impl Harm {
    /// What the next `turns` could do to a hero who has these intrinsics.
    ///
    /// `damage` is that of the worst single turn, since rare mishaps do not come on every one.
    pub(crate) fn of_passing_time(
        rules: &Rules,
        facts: Facts,
        held: &[(Id<IntrinsicDef>, IntrinsicSource)],
        turns: i64,
    ) -> Self {
        let now = facts.hero.stat(Stat::Turn);
        let carried = facts
            .hero
            .carried
            .iter()
            .map(|it| (ScriptId::Item(it.item.kind, Hook::Turn.into()), Some(*it)));
        let ground =
            facts.hero.underfoot.map(|id| (ScriptId::Terrain(id, Hook::Turn.into()), None));
        let ticking = rules.usage().ticks.then(|| carried.chain(ground)).into_iter().flatten();
        let ticking: Vec<_> =
            ticking.filter(|(script, _)| !script.steps(rules).is_empty()).collect();
        let (mut forecast, mut all) = (Forecast::new(rules, facts), Self::default());
        for turn in 1..=turns {
            forecast.ranges.assume(Var::Stat(Stat::Turn), (now + turn).into());
            forecast.blame = None;
            let mut harm = forecast.follow(ScriptId::Rule(EngineRule::EachTurn.id()), true);
            for &(id, source) in held {
                let own = match source {
                    IntrinsicSource::Timed(left) if left < turn => continue,
                    IntrinsicSource::Timed(left) if left == turn => forecast.hook(id, Hook::Expire),
                    _ => forecast.hook(id, Hook::Turn),
                };
                harm = harm.and(own);
            }
            harm = ticking.iter().fold(harm, |harm, &(script, item)| {
                forecast.ranges.facts.hold(ItemRole::Item, item);
                harm.and(forecast.follow(script, true))
            });
            all = Self { damage: all.damage.max(harm.damage), ..all.and(harm) };
            if all.kills {
                break;
            }
        }
        let outlasting = held.iter().filter(|(_, source)| *source > IntrinsicSource::Timed(turns));
        outlasting.fold(all, |all, &(id, _)| all.or_else(forecast.hook(id, Hook::Expire).perhaps()))
    }
}

impl Forecast<'_> {
    fn hook(&mut self, intrinsic: Id<IntrinsicDef>, hook: Hook) -> Harm {
        let def = &self.rules.intrinsics[intrinsic];
        if !def.on.has(hook) {
            return Harm::default();
        }
        self.blame = Some(def.name.to_lowercase());
        self.follow(ScriptId::Intrinsic(intrinsic, hook.into()), true)
    }
}
