//! What a square does to whoever is on it, however they came to be there as they are.
//!
//! A step, a teleport, a flood, a change of shape and the end of levitation all end in [`meet_ground`].

use bevy::prelude::*;

use super::{
    agenda::{Agenda, ChangeExtent, GameDice, RuleContext, Task},
    grid::Direction,
    intrinsics::Intrinsics,
    world::{Board, Health, Hero, Hidden, Map, Monster, Position, Rulebook, Uid, UidIndex},
};
use crate::rules::{
    defs::{Ability, EngineRule, Footing, Hook},
    script_id::ScriptId,
};

/// The hero falls in or sets off a trap, a monster drowns, and anyone with no room to stand is pushed aside.
pub(crate) fn meet_ground(
    In(uid): In<Uid>,
    board: Board,
    uids: Res<UidIndex>,
    creatures: Query<(Entity, &Position, AnyOf<(&Monster, &Intrinsics)>)>,
    mut dice: ResMut<GameDice>,
    mut agenda: ResMut<Agenda>,
    mut commands: Commands,
) {
    let found = uids.entity(uid).and_then(|it| creatures.get(it).ok());
    let Some((entity, &Position { square, .. }, body)) = found else { return };
    let is_over_water = board.footing(square) == Footing::Water;
    let terrain = board.map.terrain(square);
    let on_it = RuleContext { terrain, ..default() };
    match body {
        (Some(monster), _) => {
            let abilities = &board.rules.monsters[monster.kind].abilities;
            if board.bears(square, abilities) {
                return;
            }
            let beside = Direction::around(square).filter(|&at| board.is_free(at, abilities));
            if is_over_water {
                agenda.then(Task::Drown(uid));
            } else if let Some(refuge) = dice.one_of(&Vec::from_iter(beside)) {
                commands.entity(entity).insert(board.map.place(refuge));
                agenda.note(ChangeExtent::Scenery);
            } else {
                agenda.then(Task::Perish(uid));
            }
        }
        _ if board.is_blocked(square) => {
            let refuge = board.nearest_free(square, 1, &[], &mut dice).pop();
            refuge.into_iter().for_each(|refuge| agenda.then(Task::Arrive(refuge)));
        }
        (_, Some(hero)) if is_over_water && !Ability::afloat(hero.abilities()) => {
            let is_there_to_enter = |(_, kind)| board.rules.features[kind].on.has(Hook::Enter);
            if board.feature_at(square).is_some_and(is_there_to_enter) {
                enter_feature(&board, square, &mut agenda, &mut commands);
            }
            let falls_in =
                board.rules.terrain_script(terrain, Hook::FallIn, EngineRule::HeroFallsIn);
            agenda.then(Task::Run(
                falls_in,
                if matches!(falls_in, ScriptId::Rule(_)) { default() } else { on_it },
            ));
        }
        _ => {
            if let Some(id) = terrain.filter(|&id| board.rules.terrains[id].on.has(Hook::Enter)) {
                agenda.then(Task::Run(ScriptId::Terrain(id, Hook::Enter.into()), on_it));
            }
            enter_feature(&board, square, &mut agenda, &mut commands);
        }
    }
}

/// Brings the feature on the hero's square to light, and runs its `Enter` steps.
fn enter_feature(board: &Board, square: IVec2, agenda: &mut Agenda, commands: &mut Commands) {
    let Some((feature, kind)) = board.feature_at(square) else { return };
    if let Some(found) = board.hidden_feature_at(square) {
        commands.entity(found).remove::<Hidden>();
        agenda.note(ChangeExtent::Scenery);
    }
    let context = RuleContext { feature: Some(feature), source: Some(square), ..default() };
    agenda.then(Task::Run(ScriptId::Feature(kind, Hook::Enter.into()), context));
}

/// Runs the `Trodden` steps of the square that the monster `uid` has walked on to.
pub(crate) fn tread_on(board: &Board, agenda: &mut Agenda, uid: Uid, square: IVec2) {
    let by_it = RuleContext { is_not_the_heros_doing: true, ..RuleContext::foe(uid, square) };
    let (rules, terrain) = (&board.rules, board.map.terrain(square));
    if let Some(id) = terrain.filter(|&id| rules.terrains[id].on.has(Hook::Trodden)) {
        let context = RuleContext { terrain, ..by_it };
        agenda.then(Task::Run(ScriptId::Terrain(id, Hook::Trodden.into()), context));
    }
    let feature = board.feature_at(square);
    if let Some((uid, kind)) = feature.filter(|it| rules.features[it.1].on.has(Hook::Trodden)) {
        let context = RuleContext { feature: Some(uid), ..by_it };
        agenda.then(Task::Run(ScriptId::Feature(kind, Hook::Trodden.into()), context));
    }
}

/// The oldest monster that its square cannot bear, or else the hero if theirs has closed round them.
pub(crate) fn find_stranded(
    board: Board,
    monsters: Query<(&Uid, &Position, &Monster)>,
    hero: Single<(&Uid, &Position), With<Hero>>,
) -> Option<Uid> {
    let stranded = monsters
        .iter()
        .filter(|(_, at, it)| !board.bears(at.square, &board.rules.monsters[it.kind].abilities));
    stranded.map(|(&uid, ..)| uid).min().or(board.is_blocked(hero.1.square).then_some(*hero.0))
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
