//! Updates a running rule's copy of the facts with its own effects, so that its later conditions see them.

use std::sync::Arc;

use super::{effect::Effect, expressions::ExprEvaluator, steps::StepEvaluator};
use crate::rules::defs::{FoeField, ItemRole};

impl StepEvaluator<'_> {
    pub(super) fn update_facts(&mut self, effect: &Effect) {
        let ExprEvaluator { rules, facts, .. } = &mut self.scope;
        let facts = facts.to_mut();
        match *effect {
            Effect::ChangeStat(stat, by) => facts.hero_mut().change_stat(rules, stat, by),
            Effect::SetItem(role, field, value) => {
                facts
                    .item_mut(role)
                    .into_iter()
                    .for_each(|item| *item = item.with(|it| it.set(field, value)).fitted(rules));
            }
            Effect::Transform(kind) => {
                facts.item_mut(ItemRole::Item).into_iter().for_each(|item| item.kind = kind);
                facts.hero_mut().made.extend(Some(kind).filter(|_| rules.items[kind].unique));
            }
            Effect::Give(kind) if rules.items[kind].unique => facts.hero_mut().made.push(kind),
            Effect::SetFountain(flag, value) => {
                facts.feature.iter_mut().for_each(|feature| feature.flags[flag as usize] = value);
            }
            Effect::Become(kind) => {
                facts.feature.iter_mut().for_each(|feature| feature.kind = kind)
            }
            Effect::SetCounter(id, value) => facts.hero_mut().counters.push((id, value)),
            Effect::Add { ref expected, .. } => self.update_facts(expected),
            Effect::PickItem(role, place) => self.places[role as usize] = place,
            Effect::Toss => {
                facts.item_mut(ItemRole::Item).into_iter().for_each(|item| item.count -= 1)
            }
            Effect::ChangeFoeHp(by) => facts.foe.iter_mut().for_each(|foe| {
                let [hp, most] = [FoeField::Hp, FoeField::MaxHp].map(|it| foe.fields[it as usize]);
                foe.fields[FoeField::Hp as usize] = (hp + by).min(most).max(1);
            }),
            Effect::Vanish => facts.feature = None,
            Effect::Grant(intrinsic, _) => {
                Arc::make_mut(&mut facts.hero_mut().intrinsics).grow_and_insert(intrinsic.index())
            }
            _ => {}
        }
    }
}
