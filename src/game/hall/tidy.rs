//! Tidies the Hall: its fountains, floods and monsters go back to how they began, and the hero is mended.

use bevy::prelude::*;

use super::refill::{drain_floods, level, renew_features, spent_features};
use crate::{
    game::{
        agenda::{Agenda, CallSystem, Task},
        dungeon::LevelPlan,
        events::{ActorEventKind, HeroNarrator, say},
        hero,
        intrinsics::IntrinsicSources,
        setup::set_town,
        world::{
            CarriedBy, Carrying, Health, Hero, Map, Monster, Nutrition, Position, Rulebook, Uid,
        },
    },
    rules::{
        ItemStack, Magic, Stat,
        defs::{Ability, EngineFormula, EngineMessage},
    },
};

pub(super) fn tidy(world: &mut World) {
    drain_floods(world);
    world.call(clear_monsters, ());
    let spent = world.call(spent_features, ());
    renew_features(world, &spent, Magic::Unknown);
    put_residents_back(world);
    world.call(hero::revert, ());
    world.call(come_to_earth, ());
    mend_hero(world);
    world.call(say, EngineMessage::Tidied);
}

/// Restores hit points, food and attributes.
pub(super) fn mend_hero(world: &mut World) {
    world.call(heal, ());
    world.call(hero::restore_attributes, ());
}

fn heal(hero: Single<(&mut Health, &mut Nutrition)>, mut narrator: HeroNarrator) {
    let (mut health, mut nutrition) = hero.into_inner();
    narrator.tell_of_hero(ActorEventKind::StatChanged(Stat::Hp, health.max - health.hp));
    health.hp = health.max;
    nutrition.0 = nutrition.0.max(narrator.rules.constant(EngineFormula::FullStomach));
}

/// Ends every timed intrinsic. A permanent one may have been set on purpose, and stays unless it is airborne,
/// and so keeps the hero from the fountains.
pub(super) fn come_to_earth(rules: Res<Rulebook>, mut sources: Single<&mut IntrinsicSources>) {
    sources.timed.clear();
    sources.permanent.retain(|&id| !rules.intrinsics[id].abilities.contains(&Ability::Airborne));
}

/// Removes every monster. Whatever one holds that is not of its own kinds was stolen, and goes back to the hero.
fn clear_monsters(
    rules: Res<Rulebook>,
    monsters: Query<(Entity, &Monster, Option<&Carrying>)>,
    items: Query<(Entity, &Uid, &ItemStack)>,
    mut agenda: ResMut<Agenda>,
    mut commands: Commands,
) {
    for (entity, monster, load) in &monsters {
        for (item, &uid, stack) in items.iter_many(load.iter().flat_map(|load| load.iter())) {
            if !rules.monsters[monster.kind].carries.contains_key(&stack.kind) {
                commands.entity(item).remove::<CarriedBy>();
                agenda.then(Task::Stow(uid));
            }
        }
        commands.entity(entity).despawn();
    }
}

fn put_residents_back(world: &mut World) {
    let rules = world.resource::<Rulebook>().clone();
    let (size, town) = (world.resource::<Map>().size, world.resource::<Map>().site.town);
    // A map that has been redrawn since this game began does not fit it.
    let plan = level(world, &rules).map(LevelPlan::drawn).filter(|plan| plan.size == size);
    if let Some(mut plan) = plan {
        let hero = world.call(|hero: Single<&Position, With<Hero>>| hero.square, ());
        plan[hero].monster = None;
        plan.spawn_monsters(world);
    }
    set_town(world, town);
}
