//! At the end of a round, monsters heal and their fright wears off.

use bevy::prelude::*;

use crate::{
    game::{
        agenda::{CallSystem, FormulaRoller},
        scripts::call_with_facts,
        world::{Health, Mind},
    },
    rules::{defs::EngineFormula, eval::Facts},
};

pub(crate) fn recover(world: &mut World) {
    if world.call(calm_down, ()) {
        call_with_facts(world, default(), heal, ());
    }
}

/// Counts down each monster's fright. Returns whether any monster is wounded.
fn calm_down(mut monsters: Query<(&mut Mind, &Health)>) -> bool {
    let mut any_is_wounded = false;
    for (mut mind, health) in &mut monsters {
        mind.fleeing = (mind.fleeing - 1).max(0);
        any_is_wounded |= health.hp < health.max;
    }
    any_is_wounded
}

fn heal(
    In(((), facts)): In<((), Facts)>,
    mut roller: FormulaRoller,
    mut monsters: Query<&mut Health, With<Mind>>,
) {
    let healed = roller.formula(EngineFormula::MonsterHeals, &facts, &[]).max(0);
    for mut health in &mut monsters {
        health.hp = (health.hp + healed).min(health.max);
    }
}
