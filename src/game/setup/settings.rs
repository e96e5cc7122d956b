//! Applies one setting, such as `luck=4`, for a new game, a trial or one of the Hall's controls.

use std::mem::replace;

use bevy::prelude::*;

use super::{
    surroundings::{lay_terrain, move_to_aim, set_any_counter, set_foe_hp},
    town::set_town,
};
use crate::{
    game::{
        agenda::{Agenda, CallSystem, FormulaRoller, RuleContext, Task},
        dungeon::spawn_feature,
        effect_context::EffectContext,
        events::{ActorEventKind, HeroNarrator},
        fountain,
        grid::Direction,
        hero, intrinsics,
        inventory::{self, Inventory, conjure_item},
        items::{Items, SituationItem, insert_item, spawn_item, unmake},
        new_game::NewGame,
        scripts::{call_with_facts, gather_facts},
        summon::spawn_near,
        world::{
            Attributes, Board, Equipped, Experience, FavouriteFruit, Health, Hero, HeroRole, Luck,
            Map, Monster, Nutrition, Position, Purse, Rulebook, Uid, UidIndex,
        },
    },
    rules::{
        Attribute, Id, Item, ItemStack, Magic, Reply, Setting, Stat,
        defs::{EngineFormula, FeatureDef, FountainFlag, Influence, MonsterDef},
        eval::{Effect, Facts},
        odds::GameMode,
    },
};

/// Returns whether the setting had anything to apply to.
pub(crate) fn apply_setting(world: &mut World, setting: Setting) -> bool {
    let (beside, mode) = (world.call(feature_beside_hero, ()), world.resource::<NewGame>().mode());
    let is_a_fountain = |(_, kind)| world.resource::<Rulebook>().features[kind].fountain;
    if setting.is_about_the_fountain() && !beside.is_some_and(is_a_fountain) {
        return false;
    }
    let on_feature = |world: &mut World, effect| {
        let context = RuleContext { feature: beside.map(|(uid, _)| uid), ..default() };
        world.resource_mut::<Agenda>().then(Task::effect(effect, context));
    };
    match setting {
        Setting::Feature(kind) => {
            let Some(at) = world.call(place_for_feature, ()) else { return false };
            // A trial's fountain is plain and untouched, unless its situation says otherwise.
            spawn_feature(
                world,
                kind,
                at,
                if mode == GameMode::Trial { Magic::Plain } else { Magic::Unknown },
            );
        }
        Setting::Looted(on) => on_feature(world, Effect::SetFountain(FountainFlag::Looted, on)),
        Setting::Warned(on) => on_feature(world, Effect::SetFountain(FountainFlag::Warned, on)),
        Setting::Fountain(magic) => {
            if let Some((uid, _)) = beside {
                let context = RuleContext { feature: Some(uid), ..default() };
                call_with_facts(world, context, fountain::set_magic, (uid, magic));
            }
        }
        Setting::Town(town) => set_town(world, town),
        Setting::Role(role) => {
            world.call(|In(role), mut hero: Single<&mut HeroRole>| hero.id = role, Some(role))
        }
        Setting::Align(side) => {
            world.call(|In(side), mut hero: Single<&mut HeroRole>| hero.alignment = side, side)
        }
        Setting::Attribute(attribute, value) => {
            world.call(set_attribute, (attribute, value));
        }
        Setting::Stat(stat, value) => {
            world.call(set_stat, (stat, value));
            if stat == Stat::Xl {
                call_with_facts(world, default(), suit_body_to_level, ());
            }
        }
        Setting::Has(intrinsic) => world.call(intrinsics::grant, (intrinsic, None)),
        Setting::Carry(item) | Setting::With(item) => conjure_item(world, item, ()),
        Setting::Branch(branch) => world.resource_mut::<Map>().site.branch = Some(branch),
        Setting::Reply(Reply::Item(item)) if mode == GameMode::Trial => {
            let is_carried = |In(item): In<Item>, all: Inventory| {
                all.contents().iter().any(|it| it.item.is_like(&item))
            };
            if !world.call(is_carried, item) {
                conjure_item(world, item, ());
            }
        }
        Setting::Seek(_) | Setting::Choose(_) | Setting::Reply(_) => {
            return mode == GameMode::Trial;
        }
        Setting::Aim(offset) => {
            return move_to_aim(world, offset) && mode == GameMode::Trial;
        }
        Setting::Terrain(kind) => return lay_terrain(world, kind),
        Setting::FoeHp(hp) => return set_foe_hp(world, hp),
        Setting::Floor(floor) if mode == GameMode::Trial => {
            let (bends, reactions) =
                Influence::Floor(floor).bends_and_reactions(world.resource::<Rulebook>());
            let has_a_say = bends.len() + reactions.len() > 0;
            world.resource_mut::<Map>().site.floor = Some(floor);
            return has_a_say;
        }
        Setting::Floor(_) => return mode == GameMode::Descent,
        Setting::Counter(id, value) => {
            return set_any_counter(world, id, value, beside.map(|(uid, _)| uid));
        }
        Setting::Form(kind) => hero::polymorph(world, Some(kind), false, default()),
        Setting::Monster(kind) => return summon_beside_hero(world, kind),
        Setting::Underfoot(item) => {
            let at = world.call(|hero: Single<&Position, With<Hero>>| **hero, ());
            world.call(unmake, item.kind);
            spawn_item(world, item, (at, SituationItem));
        }
        Setting::Wear(item) => {
            world.call(inventory::make_room_for, item);
            conjure_item(world, item, Equipped);
        }
        Setting::Item(item) => conjure_item(world, item, SituationItem),
        Setting::Charges(charges) => return world.call(set_situation_item_charges, charges),
        Setting::Fruit(fruit) => world.insert_resource(FavouriteFruit(fruit.into())),
    }
    true
}

/// Returns whether there was room.
pub(crate) fn summon_beside_hero(world: &mut World, kind: Id<MonsterDef>) -> bool {
    let hero = world.call(|cx: EffectContext| cx.hero(), ());
    let Some(monster) = spawn_near(world, kind, hero, 1).pop() else { return false };
    if let Some(&Monster { level, .. }) =
        world.get(monster).filter(|_| world.resource::<NewGame>().trial)
    {
        let (facts, rules) = (gather_facts(world, default()), world.resource::<Rulebook>().clone());
        world
            .entity_mut(monster)
            .insert(Health::full(rules.monsters[kind].typical_hp(&rules, facts, level)));
    }
    true
}

fn feature_beside_hero(
    board: Board,
    hero: Single<&Position, With<Hero>>,
) -> Option<(Uid, Id<FeatureDef>)> {
    let beside = board.usable_features(hero.square).map(|(_, uid, kind)| (uid, kind));
    beside.min_by_key(|(_, kind)| !board.rules.features[*kind].fountain)
}

/// A square for a new feature: that of the feature beside the hero, which is despawned, or else a bare neighbour.
fn place_for_feature(
    uids: Res<UidIndex>,
    board: Board,
    items: Items,
    hero: Single<&Position, With<Hero>>,
    mut commands: Commands,
) -> Option<IVec2> {
    if let Some((at, uid, _)) = board.usable_features(hero.square).next() {
        commands.entity(uids.entity(uid)?).despawn();
        return Some(at);
    }
    let is_bare = |&at: &IVec2| {
        board.is_free(at, &[])
            && board.feature_at(at).is_none()
            && items.lying_at(&board, at).is_empty()
    };
    Direction::around(hero.square).find(is_bare)
}

/// Sets the charges of the situation's own item (its `SituationItem`). Returns whether there is one.
fn set_situation_item_charges(
    In(charges): In<i64>,
    subjects: Query<(Entity, &ItemStack), With<SituationItem>>,
    mut commands: Commands,
) -> bool {
    for (entity, &stack) in &subjects {
        commands.entity(entity).queue(insert_item(Item { stack, charges }));
    }
    !subjects.is_empty()
}

fn set_stat(
    In((stat, value)): In<(Stat, i64)>,
    mut map: ResMut<Map>,
    hero: Single<(&mut Health, &mut Experience, &mut Luck, &mut Purse, &mut Nutrition)>,
    mut narrator: HeroNarrator,
) {
    let (mut health, mut experience, mut luck, mut purse, mut nutrition) = hero.into_inner();
    let (least, most) = narrator.rules.settable_range(stat);
    let value = value.clamp(least, most);
    let before = match stat {
        Stat::Hp | Stat::MaxHp => replace(&mut *health, Health::full(value)).hp,
        Stat::Xl => replace(&mut experience.level, value),
        Stat::Experience => replace(&mut experience.points, value),
        Stat::Luck => replace(&mut luck.0, value),
        Stat::Gold => replace(&mut purse.0, value),
        Stat::Nutrition => replace(&mut nutrition.0, value),
        Stat::Depth => replace(&mut map.site.depth, value),
        Stat::Deepest => replace(&mut map.site.deepest, value),
        Stat::Height => replace(&mut map.site.height, value),
        _ => value,
    };
    narrator.tell_of_hero(ActorEventKind::StatChanged(stat, value - before));
}

fn suit_body_to_level(
    In(((), facts)): In<((), Facts)>,
    mut roller: FormulaRoller,
    hero: Single<(&mut Health, &mut Experience)>,
) {
    let (mut health, mut experience) = hero.into_inner();
    *health = Health::full(roller.formula(EngineFormula::StartingHp, &facts, &[]));
    experience.points = roller.rules.experience_for(experience.level);
}

fn set_attribute(
    In((attribute, value)): In<(Attribute, i64)>,
    mut attributes: Single<&mut Attributes>,
    mut narrator: HeroNarrator,
) {
    let (least, most) = narrator.rules.settable_attribute_range(attribute);
    let value = value.clamp(least, most);
    narrator.tell_of_hero(ActorEventKind::AttributeChanged(
        attribute,
        value - attributes.get(attribute),
    ));
    attributes.set(attribute, value);
}
