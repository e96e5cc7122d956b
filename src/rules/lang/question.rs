//! Answers the questions that expressions ask about named things.

use super::{Scope, expr::Test};

impl Scope<'_> {
    pub(super) fn test(&self, test: Test) -> bool {
        let Self { rules, facts, .. } = self;
        let hero = &facts.hero;
        let item = |hand| facts.item(hand).map(|held| &rules.items[held.item.kind]);
        let foe = facts.foe.map(|foe| &rules.monsters[foe.kind]);
        let mut equipped = hero
            .carried
            .iter()
            .filter(|held| held.equipped)
            .map(|held| &rules.items[held.item.kind]);
        match test {
            Test::Has(intrinsic) => hero.intrinsics.contains(intrinsic.index()),
            Test::Innate(intrinsic) => hero.innate.contains(intrinsic.index()),
            Test::Wears(intrinsic) => equipped.any(|def| def.worn.contains(&intrinsic)),
            Test::Wearing(tag) => equipped.any(|def| def.tags.contains(&tag)),
            Test::Carries(kind, state) => (hero.carried.iter()).any(|held| {
                held.item.kind == kind && state.is_none_or(|it| it == held.item.beatitude)
            }),
            Test::Exists(kind) => hero.made.contains(&kind),
            Test::Role(role) => hero.role == Some(role),
            Test::Sees(tag) => hero.sees.contains(&tag),
            Test::Chose(choice) => facts.choice == Some(choice),
            Test::FormIs(kind) => hero.form == Some(kind),
            Test::FormHas(tag) => {
                hero.form.is_some_and(|form| rules.monsters[form].tags.contains(&tag))
            }
            Test::FeatureIs(kind) => facts.feature.is_some_and(|feature| feature.kind == kind),
            Test::ItemIs(hand, kind) => item(hand).is_some_and(|def| def.id == kind),
            Test::ItemHas(hand, tag) => item(hand).is_some_and(|def| def.tags.contains(&tag)),
            Test::ItemIn(hand, class) => item(hand).is_some_and(|def| def.class == class),
            Test::FoeIs(kind) => foe.is_some_and(|def| def.id == kind),
            Test::FoeHas(tag) => foe.is_some_and(|def| def.tags.contains(&tag)),
            Test::FoeResists(intrinsic) => {
                foe.is_some_and(|def| def.intrinsics.contains(&intrinsic))
            }
        }
    }
}
