//! Gathers `Facts`: the copy of game state that rules may read.

use std::sync::Arc;

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};
use smallvec::SmallVec;
use strum::VariantArray;

use crate::{
    game::{
        agenda::{CallSystem, RuleContext, WorkDone},
        fountain::Features,
        grid::distance,
        intrinsics::Intrinsics,
        items::{ItemQuery, UniqueItemsMade},
        new_game::NewGame,
        world::{
            Attributes, CarriedBy, Clock, Counters, Equipped, Experience, FavouriteFruit, Form,
            Health, HeroRole, InventorySummary, Luck, Map, Mind, Monster, Nutrition, OwnCounters,
            Position, Purse, Rulebook, Sight, Uid, UidIndex,
        },
    },
    rules::{
        Attribute, Id, Rules, Stat,
        defs::{Ability, Alignment, FoeField, FormulaInput, ItemRole, MonsterDef, TagDef},
        eval::{Facts, FoeFacts, HeroFacts, ItemFacts},
    },
};

/// Reads the ECS to build `Facts`, the copy of game state that rules may read.
#[derive(SystemParam)]
pub(crate) struct FactsQuery<'w, 's> {
    rules: Res<'w, Rulebook>,
    game: Res<'w, NewGame>,
    map: Res<'w, Map>,
    pub clock: Res<'w, Clock>,
    made: Res<'w, UniqueItemsMade>,
    fruit: Res<'w, FavouriteFruit>,
    pub sight: Res<'w, Sight>,
    pub uids: Res<'w, UidIndex>,
    pub hero: Single<'w, 's, HeroQuery>,
    items: Query<'w, 's, (ItemQuery, Has<Equipped>, Option<&'static CarriedBy>)>,
    features: Features<'w, 's>,
    monsters: Query<'w, 's, (&'static Monster, &'static Mind, &'static Position, &'static Health)>,
    counters: Query<'w, 's, &'static OwnCounters>,
}

/// What the hero's facts say of the monsters on the level.
#[derive(Default)]
struct Company {
    sees: Vec<Id<TagDef>>,
    watchers: Vec<Id<TagDef>>,
    /// The level of the worst that is hunting the hero unseen.
    danger: i64,
}

type Kinds = SmallVec<[Id<MonsterDef>; 8]>;

pub(crate) fn gather_facts(world: &mut World, context: RuleContext) -> Facts {
    let gather = |In(context), facts_query: FactsQuery, mut work: ResMut<WorkDone>| {
        work.0 += facts_query.monsters.count();
        facts_query.facts(context)
    };
    world.call(gather, context)
}

/// The facts for one monster's move. They leave out the other monsters, unless the rules may ask about those.
pub(crate) fn gather_facts_for_a_move(world: &mut World, context: RuleContext) -> Facts {
    if world.resource::<Rulebook>().usage().moves_read_company {
        return gather_facts(world, context);
    }
    world
        .call(|In(context), query: FactsQuery| query.facts_in(Company::default(), context), context)
}

impl FactsQuery<'_, '_> {
    pub(crate) fn facts(&self, context: RuleContext) -> Facts {
        self.facts_in(self.company(), context)
    }

    fn facts_in(&self, company: Company, context: RuleContext) -> Facts {
        let mut facts = Facts::of_hero(Arc::new(self.hero_facts(company)))
            .holding(ItemRole::Item, context.item.and_then(|uid| self.item(uid)))
            .holding(ItemRole::With, context.with.and_then(|uid| self.item(uid)))
            .beside(context.feature.and_then(|uid| self.features.facts(self.uids.entity(uid)?)));
        facts.hold(ItemRole::Own, context.own.and_then(|uid| self.item(uid)));
        (facts.sought, facts.choice) = (context.sought, context.choice);
        (facts.verb, facts.terrain) = (context.verb, context.terrain);
        let gap = context.square.map(|square| distance(square, self.hero.at.square));
        facts.locals.extend(gap.map(|gap| (FormulaInput::Distance.id(), gap.into())));
        facts.locals.extend(context.value.map(|value| (FormulaInput::Value.id(), value)));
        facts.foe = context.foe.and_then(|uid| self.foe(uid));
        facts.foe.iter_mut().for_each(|foe| {
            foe.fields[FoeField::Attacking as usize] = context.is_the_foes_attack.into()
        });
        facts
    }

    fn hero_facts(&self, Company { sees, watchers, danger }: Company) -> HeroFacts {
        let (hero, rules): (_, &Rules) = (&*self.hero, &self.rules);
        let role = hero.role.id.map(|role| &rules.roles[role]);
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
            Stat::Luck => hero.luck.0 + hero.summary.luck,
            Stat::Gold => hero.purse.0,
            Stat::Nutrition => hero.nutrition.0,
            Stat::Depth => self.map.site.depth,
            Stat::Deepest => self.map.site.deepest.max(self.map.site.depth),
            Stat::Height => self.map.site.height,
            Stat::Town => self.map.site.town.into(),
            Stat::Turn => self.clock.turn,
            Stat::Armour => hero.summary.armour,
            Stat::Helpless => hero.intrinsics.can(Ability::Helpless).into(),
            Stat::Lawful => (hero.role.alignment == Alignment::Lawful).into(),
            Stat::Neutral => (hero.role.alignment == Alignment::Neutral).into(),
            Stat::Chaotic => (hero.role.alignment == Alignment::Chaotic).into(),
            Stat::RoleHp => role.map_or(0, |role| role.hp.into()),
            Stat::RoleHpDie => role.map_or(0, |role| role.hp_die.into()),
        };
        let mut attributes =
            std::array::from_fn(|index| hero.attributes.get(Attribute::VARIANTS[index]));
        attributes[Attribute::Str as usize] += rules.strength_from_hunger(hero.nutrition.0);
        let counters = hero.counters.0.iter().map(|(&id, &value)| (id, value));
        let world_counters = hero.counters.of_the_world(rules, &self.map);

        HeroFacts {
            stats: std::array::from_fn(|index| stat(Stat::VARIANTS[index])),
            attributes,
            peaks: std::array::from_fn(|index| hero.attributes.peak(Attribute::VARIANTS[index])),
            own_health: hero.form.map(|form| (form.own.hp, form.own.max)),
            role: hero.role.id,
            branch: self.map.site.branch,
            floor: self.map.floor(),
            underfoot: self.map.terrain(hero.at.square),
            intrinsics: hero.intrinsics.bits().clone(),
            innate: hero.intrinsics.innate().clone(),
            form: form.map(|form| form.id),
            counters: counters.filter(|(id, _)| !world_counters.contains_key(id)).collect(),
            world_counters,
            carried: hero.summary.carried.clone(),
            made: self.made.0.clone(),
            sees,
            watchers,
            fruit: self.fruit.0.clone(),
            dungeon_seed: self.game.seed,
        }
    }

    fn company(&self) -> Company {
        let (mut seen, mut watching, mut danger) = (Kinds::new(), Kinds::new(), 0);
        // A crowd is of few kinds, so tags are gathered for each kind and not for each monster.
        let note = |kinds: &mut Kinds, kind| {
            if !kinds.contains(&kind) {
                kinds.push(kind);
            }
        };
        for (monster, mind, at, _) in &self.monsters {
            if !mind.asleep && self.sight.is_in_line(at.square) {
                note(&mut watching, monster.kind);
            }
            if self.sight.shows(&self.rules.monsters[monster.kind], at.square) {
                note(&mut seen, monster.kind);
            } else if mind.hostile && !mind.asleep {
                danger = monster.level.max(danger);
            }
        }
        let tags_of = |kinds: Kinds| {
            let mut tags = Vec::new();
            kinds.into_iter().for_each(|kind| tags.extend(&self.rules.monsters[kind].tags));
            tags.sort();
            tags.dedup();
            tags
        };
        Company { sees: tags_of(seen), watchers: tags_of(watching), danger }
    }

    fn item(&self, uid: Uid) -> Option<ItemFacts> {
        let (state, equipped, carrier) = self.items.get(self.uids.entity(uid)?).ok()?;
        Some(ItemFacts {
            item: state.get(),
            equipped,
            carried: carrier.is_some_and(|by| by.0 == self.hero.entity),
        })
    }

    pub(crate) fn foe(&self, uid: Uid) -> Option<FoeFacts> {
        let entity = self.uids.entity(uid)?;
        let (monster, mind, at, health) = self.monsters.get(entity).ok()?;
        let def = &self.rules.monsters[monster.kind];
        let is_seen = self.sight.shows(def, at.square);
        let hero_hidden = self.hero.intrinsics.can(Ability::Invisible);
        let field = |field| match field {
            FoeField::Hp => health.hp,
            FoeField::MaxHp => health.max,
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
            FoeField::Airborne => def.abilities.contains(&Ability::Airborne).into(),
            FoeField::Attacking => 0,
            FoeField::Blinded => {
                (hero_hidden && !def.abilities.contains(&Ability::SeesInvisible)).into()
            }
        };
        let fields = std::array::from_fn(|index| field(FoeField::VARIANTS[index]));
        let seems = is_seen.then(|| self.sight.apparent_monster(&self.rules, def, at.square).id);
        let counters = self.counters.get(entity).copied().unwrap_or_default().0;
        Some(FoeFacts { kind: monster.kind, seems, fields, counters })
    }
}

/// The hero's components that facts and `Perception` snapshots are built from.
#[derive(QueryData)]
pub(crate) struct HeroQuery {
    pub entity: Entity,
    pub uid: &'static Uid,
    pub at: &'static Position,
    pub role: &'static HeroRole,
    pub health: &'static Health,
    pub experience: &'static Experience,
    pub luck: &'static Luck,
    pub purse: &'static Purse,
    pub nutrition: &'static Nutrition,
    pub attributes: &'static Attributes,
    pub intrinsics: &'static Intrinsics,
    pub counters: &'static Counters,
    pub form: Option<&'static Form>,
    pub summary: &'static InventorySummary,
}

/// Calls a system that also takes the facts about `context`.
pub(crate) fn call_with_facts<I: 'static, O: 'static, M>(
    world: &mut World,
    context: RuleContext,
    system: impl IntoSystem<In<(I, Facts)>, O, M> + 'static,
    input: I,
) -> O {
    let facts = gather_facts(world, context);
    world.call(system, (input, facts))
}
