//! What a square does to whoever is on it, however they got there: doors open, and creatures fall into water.

use bevy::prelude::*;

use super::{
    agenda::{Agenda, Task},
    intrinsics::Intrinsics,
    world::{Board, Health, Map, Monster, Position, Rulebook, Uid, UidIndex},
};
use crate::rules::defs::{Ability, EngineRule, Footing};

/// The one check for falling into water, after a move, a flood or the end of levitation.
/// `monster` is `None` for the hero. Returns whether the creature falls in.
pub(crate) fn fall_if_over_water(
    board: &Board,
    square: IVec2,
    abilities: &[Ability],
    monster: Option<Uid>,
    agenda: &mut Agenda,
) -> bool {
    let falls = board.footing(square) == Footing::Water && !Ability::afloat(abilities);
    if falls {
        agenda.then(
            monster.map_or(Task::engine_rule(EngineRule::HeroFallsIn, default()), Task::Drown),
        );
    }
    falls
}

/// Checks whether a creature falls into water when it has not moved, but its square or abilities have changed.
pub(crate) fn check_for_water(
    In(uid): In<Uid>,
    board: Board,
    uids: Res<UidIndex>,
    creatures: Query<(&Position, AnyOf<(&Monster, &Intrinsics)>)>,
    mut agenda: ResMut<Agenda>,
) {
    let Some((at, (monster, hero))) = uids.entity(uid).and_then(|it| creatures.get(it).ok()) else {
        return;
    };
    let abilities = monster
        .map(|it| &board.rules.monsters[it.kind].abilities[..])
        .or(hero.map(Intrinsics::abilities));
    fall_if_over_water(
        &board,
        at.square,
        abilities.unwrap_or_default(),
        monster.map(|_| uid),
        &mut agenda,
    );
}

/// Opens every closed door in which a creature stands.
pub(crate) fn open_doors(
    rules: Res<Rulebook>,
    creatures: Query<&Position, With<Health>>,
    mut map: ResMut<Map>,
) {
    for at in &creatures {
        if let Some(open) = map.terrain(at.square).and_then(|id| rules.terrains[id].opens) {
            map.set_terrain(at.square, open);
        }
    }
}
