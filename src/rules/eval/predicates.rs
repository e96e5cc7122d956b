//! Evaluates predicates: the yes-or-no functions in expressions, such as `has(levitation)`.

use super::expressions::ExprEvaluator;
use crate::rules::{defs::Predicate, item::Item};

impl ExprEvaluator<'_> {
    pub(super) fn test(&self, test: Predicate) -> bool {
        let Self { rules, facts, .. } = self;
        let hero = &facts.hero;
        let item = |role| facts.item(role).map(|held| &rules.items[held.item.kind]);
        let foe = facts.foe.as_ref().map(|foe| &rules.monsters[foe.kind]);
        let mut equipped = hero
            .carried
            .iter()
            .filter(|held| held.equipped)
            .map(|held| &rules.items[held.item.kind]);
        match test {
            Predicate::Has(intrinsic) => hero.intrinsics.contains(intrinsic.index()),
            Predicate::Innate(intrinsic) => hero.innate.contains(intrinsic.index()),
            Predicate::Wears(intrinsic) => equipped.any(|def| def.worn.contains(&intrinsic)),
            Predicate::Wearing(tag) => equipped.any(|def| def.tags.contains(&tag)),
            Predicate::RoomFor(tag) => {
                let slots = rules.tags.get(tag).and_then(|def| def.slots);
                let is_tagged =
                    |item: &Item| item.count > 0 && rules.items[item.kind].tags.contains(&tag);
                let held = hero.carried.iter().filter(|held| is_tagged(&held.item)).count();
                slots.is_none_or(|slots| held < slots.into())
            }
            Predicate::Carries(kind, state) => (hero.carried.iter()).any(|held| {
                held.item.kind == kind
                    && held.item.count > 0
                    && state.is_none_or(|it| it == held.item.beatitude)
            }),
            Predicate::Exists(kind) => hero.made.contains(&kind),
            Predicate::Role(role) => hero.role == Some(role),
            Predicate::Sees(tag) => hero.sees.contains(&tag),
            Predicate::WatchedBy(tag) => hero.watchers.contains(&tag),
            Predicate::Chose(choice) => facts.choice == Some(choice),
            Predicate::FormIs(kind) => hero.form == Some(kind),
            Predicate::FormHas(tag) => {
                hero.form.is_some_and(|form| rules.monsters[form].tags.contains(&tag))
            }
            Predicate::FeatureIs(kind) => facts.feature.is_some_and(|feature| feature.kind == kind),
            Predicate::ItemIs(role, kind) => item(role).is_some_and(|def| def.id == kind),
            Predicate::ItemHas(role, tag) => item(role).is_some_and(|def| def.tags.contains(&tag)),
            Predicate::ItemIn(role, class) => item(role).is_some_and(|def| def.class == class),
            Predicate::FloorIs(floor) => facts.hero.floor == Some(floor),
            Predicate::TerrainIs(kind) => facts.ground() == Some(kind),
            Predicate::Doing(verb) => facts.verb.is_some_and(|it| it.id() == verb.as_str()),
            Predicate::FoeIs(kind) => foe.is_some_and(|def| def.id == kind),
            Predicate::FoeHas(tag) => foe.is_some_and(|def| def.tags.contains(&tag)),
            Predicate::FoeResists(intrinsic) => {
                foe.is_some_and(|def| def.intrinsics.contains(&intrinsic))
            }
        }
    }
}
