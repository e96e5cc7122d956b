//! How monsters die, and what they leave.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::{combat::make_foe_current, spawn::roll_items};
use crate::{
    game::{
        agenda::{Agenda, CallSystem, Death, FormulaRoller, Task},
        effect_context::EffectContext,
        items::{let_fall, spawn_random_item},
        scripts::{call_with_facts, reactions_to, run_script},
        world::{Carrying, Health, Map, Monster, Position, Rulebook, Uid, UidIndex},
    },
    rules::{
        Item,
        defs::{EngineAnimation, EngineMessage, EngineRule, Hook, RuleEvent},
        eval::Facts,
        script_id::ScriptId,
    },
};

/// A monster dies, once it has run any `Die` steps.
pub(crate) fn die(world: &mut World, foe: Uid, death: Death) {
    let Some((entity, context)) = make_foe_current(world, foe) else { return };
    world.get_mut::<Health>(entity).into_iter().for_each(|mut health| health.hp = 0);
    let last_steps =
        world.get::<Monster>(entity).map(|it| ScriptId::Monster(it.kind, Hook::Die.into()));
    match last_steps.filter(|it| !it.steps(world.resource::<Rulebook>()).is_empty()) {
        Some(script) => {
            let mut agenda = world.resource_mut::<Agenda>();
            agenda.then(Task::Run(script, context));
            agenda.then(Task::Fall(foe, death));
        }
        None => fall(world, foe, death),
    }
}

/// Runs the rule for a kill, and the reactions to it, while the monster still exists for them to read.
pub(crate) fn fall(world: &mut World, foe: Uid, death: Death) {
    let Some((entity, context)) = make_foe_current(world, foe) else { return };
    if death != Death::Drowned && world.get::<Health>(entity).is_some_and(|it| it.hp > 0) {
        return;
    }
    let mut reactions = Vec::new();
    if death == Death::Slain {
        run_script(world, ScriptId::Rule(EngineRule::HeroKills.id()), context);
        reactions = reactions_to(world, RuleEvent::Killed, context);
    }
    if reactions.is_empty() {
        return remove(world, foe, death);
    }
    let reactions = reactions.into_iter().map(|(script, context)| Task::Run(script, context));
    world.resource_mut::<Agenda>().next.extend(reactions.chain([Task::Remove(foe, death)]));
}

/// Takes a dead monster off the map. Unless it drowned, it leaves its remains.
pub(crate) fn remove(world: &mut World, foe: Uid, death: Death) {
    let Some((entity, context)) = make_foe_current(world, foe) else { return };
    if death != Death::Drowned
        && let Some((remains, at)) = call_with_facts(world, context, roll_remains, entity)
    {
        for item in remains {
            let made = spawn_random_item(world, item, ());
            if let Some(entity) = made.and_then(|uid| world.resource::<UidIndex>().entity(uid)) {
                let_fall(at).apply(world.entity_mut(entity));
            }
        }
    }
    world.call(despawn, (entity, death));
}

fn despawn(
    In((foe, death)): In<(Entity, Death)>,
    map: Res<Map>,
    monsters: Query<(&Position, Option<&Carrying>)>,
    items: Query<(&Uid, Entity)>,
    mut cx: EffectContext,
    mut commands: Commands,
) {
    let Ok((&at, loot)) = monsters.get(foe) else { return };
    if cx.visible_sprite(foe).is_some() {
        let (found, name) = (cx.result_for_monsters(&[foe]), cx.name(foe));
        let terrain = map.terrain(at.square);
        let splash = terrain
            .and_then(|id| cx.narrator.rules.terrains[id].splash)
            .unwrap_or(EngineAnimation::Drown.id());
        cx.animate_result(
            if death == Death::Drowned { splash } else { EngineAnimation::FoeDies.id() },
            found,
        );
        match death {
            Death::Slain => {}
            Death::Perished => cx.narrator.say_of(EngineMessage::Perishes, &name),
            Death::Drowned => cx.narrator.say_on(terrain, EngineMessage::Drowns, &name),
        }
    }
    let loot = items.iter_many(loot.into_iter().flat_map(|loot| loot.iter()));
    for (_, item) in loot.collect::<BTreeSet<_>>() {
        commands.entity(item).queue(let_fall(at));
    }
    commands.entity(foe).despawn();
}

/// What the monster leaves besides what it carries, and where.
fn roll_remains(
    In((foe, facts)): In<(Entity, Facts)>,
    monsters: Query<(&Monster, &Position)>,
    mut roller: FormulaRoller,
) -> Option<(Vec<Item>, Position)> {
    let (monster, &at) = monsters.get(foe).ok()?;
    let rules = roller.rules.clone();
    Some((roll_items(&mut roller, &rules.monsters[monster.kind].leaves, &facts), at))
}
