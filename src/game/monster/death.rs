//! How monsters die, and what they leave.

use bevy::prelude::*;

use super::{Monster, arrival::roll_items, combat::focus_on};
use crate::{
    game::{
        flow::{self, Call, Roller, Stage},
        world::{CarriedBy, Carrying, Position, Uid, spawn_item},
    },
    rules::{
        defs::{EngineAnimation, EngineMessage, EngineRule},
        eval::Facts,
        script::Script,
    },
};

/// The hero has killed it.
pub(crate) fn slay(world: &mut World, foe: Uid) {
    let Some((_, context)) = focus_on(world, foe) else { return };
    // Read now, while there is still a foe to ask about.
    flow::run_script(world, Script::Rule(EngineRule::HeroKills.id()), context);
    fall(world, foe, None);
}

pub(crate) fn perish(world: &mut World, foe: Uid) {
    fall(world, foe, Some(EngineMessage::Perishes));
}

fn fall(world: &mut World, foe: Uid, line: Option<EngineMessage>) {
    let Some((entity, context)) = focus_on(world, foe) else { return };
    let facts = flow::facts(world, context);
    let roll_remains = |In((foe, facts)): In<(Entity, Facts)>,
                        monsters: Query<(&Monster, &Position)>,
                        mut roller: Roller| {
        let (monster, &at) = monsters.get(foe).ok()?;
        let rules = roller.rules.clone();
        Some((roll_items(&mut roller, &rules.monsters[monster.kind].leaves, &facts), at))
    };
    if let Some((remains, at)) = world.call(roll_remains, (entity, facts)) {
        for item in remains {
            spawn_item(world, item, at);
        }
    }
    world.call(remove, (entity, EngineAnimation::FoeDies, line));
}

pub(crate) fn drown(world: &mut World, foe: Uid) {
    if let Some((entity, _)) = focus_on(world, foe) {
        world.call(remove, (entity, EngineAnimation::Drown, Some(EngineMessage::Drowns)));
    }
}

fn remove(
    In((foe, cue, line)): In<(Entity, EngineAnimation, Option<EngineMessage>)>,
    monsters: Query<(&Position, Option<&Carrying>)>,
    mut stage: Stage,
    mut commands: Commands,
) {
    let Ok((&at, loot)) = monsters.get(foe) else { return };
    if stage.glimpse(foe).is_some() {
        let (found, name) = (stage.among(&[foe]), stage.name(foe));
        stage.show_with(cue.id(), found);
        line.into_iter().for_each(|line| stage.narrator.say_of(line, &name));
    }
    for item in loot.into_iter().flat_map(|loot| loot.iter()) {
        commands.entity(item).remove::<CarriedBy>().insert(at);
    }
    commands.entity(foe).despawn();
}
