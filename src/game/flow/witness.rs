//! Gathers the facts that rules may read.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};
use strum::VariantArray;

use super::{call::Call, resolve::Effort, task::Context, turn::Clock};
use crate::{
    game::{
        Rulebook,
        hero::{Equipped, Fruit, Health, HeroView},
        monster::{Mind, Monster},
        world::{CarriedBy, Feature, Fountain, ItemState, Made, Map, Position, Sight, Uid, Uids},
    },
    rules::{
        Attribute, Rules, Stat,
        defs::{Ability, Alignment, FoeField, FormulaInput, ItemRole},
        eval::{Facts, FeatureFacts, FoeFacts, HeroFacts, ItemFacts},
    },
};

#[derive(SystemParam)]
pub(crate) struct Witness<'w, 's> {
    rules: Res<'w, Rulebook>,
    map: Res<'w, Map>,
    pub clock: Res<'w, Clock>,
    made: Res<'w, Made>,
    fruit: Res<'w, Fruit>,
    pub sight: Res<'w, Sight>,
    pub uids: Res<'w, Uids>,
    pub hero: Single<'w, 's, HeroView>,
    items: Query<'w, 's, (ItemState, Has<Equipped>, Option<&'static CarriedBy>)>,
    features: Query<'w, 's, (&'static Feature, Option<&'static Fountain>)>,
    monsters: Query<'w, 's, (&'static Monster, &'static Mind, &'static Position, &'static Health)>,
}

pub(crate) fn facts(world: &mut World, context: Context) -> Facts {
    let gather = |In(context), witness: Witness, mut effort: ResMut<Effort>| {
        effort.0 += witness.monsters.count();
        witness.facts(context)
    };
    world.call(gather, context)
}

impl Witness<'_, '_> {
    pub fn facts(&self, context: Context) -> Facts {
        let mut facts = Facts::of_hero(Arc::new(self.hero_facts()))
            .holding(ItemRole::Item, context.item.and_then(|uid| self.item(uid)))
            .holding(ItemRole::With, context.with.and_then(|uid| self.item(uid)))
            .beside(context.feature.and_then(|uid| self.feature(uid)));
        (facts.sought, facts.choice) = (context.sought, context.choice);
        facts.locals.extend(context.value.map(|value| (FormulaInput::Value.id(), value)));
        facts.foe = context.foe.and_then(|uid| self.foe(uid));
        facts
    }

    pub fn hero_facts(&self) -> HeroFacts {
        let (hero, rules): (_, &Rules) = (&*self.hero, &self.rules);
        let (mut sees, mut danger) = (Vec::new(), 0);
        for (monster, mind, at, _) in &self.monsters {
            let def = &rules.monsters[monster.kind];
            if self.sight.shows(def, at.square) {
                sees.extend(&def.tags);
            } else if mind.hostile && !mind.asleep {
                danger = monster.level.max(danger);
            }
        }
        sees.sort();
        sees.dedup();
        let role = hero.calling.role.map(|role| &rules.roles[role]);
        let form = hero.form.map(|form| &rules.monsters[form.kind]);
        let stat = |stat| match stat {
            Stat::OwnLuck => hero.luck.0,
            Stat::Airborne => hero.intrinsics.can(Ability::Airborne).into(),
            Stat::Polymorphed => form.is_some().into(),
            Stat::FormAc => form.map_or(0, |form| form.ac.into()),
            Stat::FormSpeed => form.map_or(0, |form| form.speed.into()),
            Stat::Danger => danger,
            Stat::Hp => hero.health.hp,
            Stat::MaxHp => hero.health.max,
            Stat::Xl => hero.experience.level,
            Stat::Experience => hero.experience.points,
            Stat::Luck => hero.luck.0 + hero.kit.luck,
            Stat::Gold => hero.purse.0,
            Stat::Nutrition => hero.nutrition.0,
            Stat::Depth => self.map.site.depth,
            Stat::Deepest => self.map.site.deepest.max(self.map.site.depth),
            Stat::Height => self.map.site.height,
            Stat::Town => self.map.site.town.into(),
            Stat::Turn => self.clock.turn,
            Stat::Armour => hero.kit.armour,
            Stat::Helpless => hero.intrinsics.can(Ability::Helpless).into(),
            Stat::Lawful => (hero.calling.alignment == Alignment::Lawful).into(),
            Stat::Neutral => (hero.calling.alignment == Alignment::Neutral).into(),
            Stat::Chaotic => (hero.calling.alignment == Alignment::Chaotic).into(),
            Stat::RoleHp => role.map_or(0, |role| role.hp.into()),
            Stat::RoleHpDie => role.map_or(0, |role| role.hp_die.into()),
        };
        let mut attributes =
            std::array::from_fn(|index| hero.attributes.get(Attribute::VARIANTS[index]));
        attributes[Attribute::Str as usize] += rules.strength_from_hunger(hero.nutrition.0);

        HeroFacts {
            stats: std::array::from_fn(|index| stat(Stat::VARIANTS[index])),
            attributes,
            peaks: std::array::from_fn(|index| hero.attributes.peak(Attribute::VARIANTS[index])),
            own_health: hero.form.map(|form| (form.own.hp, form.own.max)),
            role: hero.calling.role,
            branch: self.map.site.branch,
            intrinsics: hero.intrinsics.bits().clone(),
            innate: hero.intrinsics.innate().clone(),
            form: form.map(|form| form.id),
            counters: hero.counters.0.iter().map(|(&id, &value)| (id, value)).collect(),
            carried: hero.kit.carried.clone(),
            made: self.made.0.clone(),
            sees,
            fruit: self.fruit.0.clone(),
        }
    }

    fn item(&self, uid: Uid) -> Option<ItemFacts> {
        let (state, equipped, carrier) = self.items.get(self.uids.entity(uid)?).ok()?;
        Some(ItemFacts {
            item: state.get(),
            equipped,
            carried: carrier.is_some_and(|by| by.0 == self.hero.entity),
        })
    }

    fn feature(&self, uid: Uid) -> Option<FeatureFacts> {
        let (feature, fountain) = self.features.get(self.uids.entity(uid)?).ok()?;
        Some(feature.facts(fountain))
    }

    pub fn foe(&self, uid: Uid) -> Option<FoeFacts> {
        let (monster, mind, at, health) = self.monsters.get(self.uids.entity(uid)?).ok()?;
        let def = &self.rules.monsters[monster.kind];
        let is_seen = self.sight.shows(def, at.square);
        let hero_hidden = self.hero.intrinsics.can(Ability::Invisible);
        let field = |field| match field {
            FoeField::Level => monster.level,
            FoeField::Ac => def.ac.into(),
            FoeField::Experience => def.experience.into(),
            FoeField::Wounded => (health.hp < health.max).into(),
            FoeField::Innocent => (!mind.hostile || mind.wronged).into(),
            FoeField::Tame => mind.tame.into(),
            FoeField::Willpower => def.willpower.into(),
            FoeField::Seen => is_seen.into(),
            FoeField::Asleep => mind.asleep.into(),
            FoeField::Fleeing => (mind.fleeing > 0).into(),
            FoeField::Peaceful => (!mind.hostile).into(),
            FoeField::Blinded => {
                (hero_hidden && !def.abilities.contains(&Ability::SeesInvisible)).into()
            }
        };
        let fields = std::array::from_fn(|index| field(FoeField::VARIANTS[index]));
        let seems = is_seen.then(|| self.sight.mistake(&self.rules, def, at.square).id);
        Some(FoeFacts { kind: monster.kind, seems, fields })
    }
}
