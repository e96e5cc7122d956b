//! How monsters die, and what they leave.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::{combat::make_foe_current, spawn::roll_items};
use crate::{
    game::{
        agenda::{CallSystem, FormulaRoller},
        effect_context::EffectContext,
        items::{let_fall, spawn_random_item},
        scripts::{call_with_facts, run_script},
        world::{Carrying, Monster, Position, Uid, UidIndex},
    },
    rules::{
        Item,
        defs::{EngineAnimation, EngineMessage, EngineRule},
        eval::Facts,
        script_id::ScriptId,
    },
};

/// Removes a monster that the hero has killed, and runs the rule for a kill.
pub(crate) fn slay(world: &mut World, foe: Uid) {
    let Some((_, context)) = make_foe_current(world, foe) else { return };
    // Run the rule first, while the foe still exists for it to read.
    run_script(world, ScriptId::Rule(EngineRule::HeroKills.id()), context);
    fall(world, foe, None);
}

pub(crate) fn perish(world: &mut World, foe: Uid) {
    fall(world, foe, Some(EngineMessage::Perishes));
}

fn fall(world: &mut World, foe: Uid, line: Option<EngineMessage>) {
    let Some((entity, context)) = make_foe_current(world, foe) else { return };
    if let Some((remains, at)) = call_with_facts(world, context, roll_remains, entity) {
        for item in remains {
            let made = spawn_random_item(world, item, ());
            if let Some(entity) = made.and_then(|uid| world.resource::<UidIndex>().entity(uid)) {
                let_fall(at).apply(world.entity_mut(entity));
            }
        }
    }
    world.call(remove, (entity, EngineAnimation::FoeDies, line));
}

pub(crate) fn drown(world: &mut World, foe: Uid) {
    if let Some((entity, _)) = make_foe_current(world, foe) {
        world.call(remove, (entity, EngineAnimation::Drown, Some(EngineMessage::Drowns)));
    }
}

fn remove(
    In((foe, cue, line)): In<(Entity, EngineAnimation, Option<EngineMessage>)>,
    monsters: Query<(&Position, Option<&Carrying>)>,
    items: Query<(&Uid, Entity)>,
    mut cx: EffectContext,
    mut commands: Commands,
) {
    let Ok((&at, loot)) = monsters.get(foe) else { return };
    if cx.visible_sprite(foe).is_some() {
        let (found, name) = (cx.result_for_monsters(&[foe]), cx.name(foe));
        cx.animate_result(cue.id(), found);
        line.into_iter().for_each(|line| cx.narrator.say_of(line, &name));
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
