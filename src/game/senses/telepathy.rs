//! Perceiving monsters by other means than the eyes, as ESP and telepathy do.

use bevy::{platform::collections::HashSet, prelude::*};

use crate::{
    game::{
        agenda::RuleContext,
        grid::distance,
        intrinsics::Intrinsics,
        scripts::FactsQuery,
        world::{Monster, Position, Rulebook, Uid},
    },
    rules::{defs::FormulaInput, eval::ExprEvaluator},
};

pub(super) fn sensed_squares(
    rules: Res<Rulebook>,
    facts_query: FactsQuery,
    hero: Single<(&Intrinsics, &Position)>,
    monsters: Query<(&Uid, &Position), With<Monster>>,
) -> HashSet<IVec2> {
    let (intrinsics, eye) = *hero;
    let senses: Vec<_> =
        intrinsics.held().iter().flat_map(|&(id, _)| &rules.intrinsics[id].senses).collect();

    let mut facts = facts_query.facts(RuleContext::default());
    let sensed = monsters.iter().filter(|(uid, at)| {
        facts.foe = facts_query.foe(**uid);
        facts.set_local(FormulaInput::Distance.id(), distance(eye.square, at.square).into());
        senses.iter().any(|sense| ExprEvaluator::peek(&rules, facts.clone(), sense) != 0)
    });
    sensed.map(|(_, at)| at.square).collect()
}
