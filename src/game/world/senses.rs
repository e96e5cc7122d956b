//! Perceiving monsters by other means than the eyes, as ESP and telepathy do.

use bevy::{platform::collections::HashSet, prelude::*};

use super::{board::Position, grid::distance, sight::Sight, uid::Uid};
use crate::{
    game::{
        Rulebook,
        flow::{Call, Context, Witness},
        hero::Intrinsics,
        monster::Monster,
    },
    rules::{defs::FormulaInput, eval::ExprEvaluator},
};

pub(crate) fn feel_around(world: &mut World) {
    world.resource_mut::<Sight>().sensed = world.call(sensed_squares, ());
}

fn sensed_squares(
    rules: Res<Rulebook>,
    witness: Witness,
    hero: Single<(&Intrinsics, &Position)>,
    monsters: Query<(&Uid, &Position), With<Monster>>,
) -> HashSet<IVec2> {
    let (intrinsics, eye) = *hero;
    let senses: Vec<_> =
        intrinsics.held().iter().flat_map(|&(id, _)| &rules.intrinsics[id].senses).collect();

    let mut facts = witness.facts(Context::default());
    let sensed = monsters.iter().filter(|(uid, at)| {
        facts.foe = witness.foe(**uid);
        facts.set_local(FormulaInput::Distance.id(), distance(eye.square, at.square).into());
        senses.iter().any(|sense| ExprEvaluator::peek(&rules, facts.clone(), sense) != 0)
    });
    sensed.map(|(_, at)| at.square).collect()
}
