//! What a monster does with its move.

use bevy::prelude::*;
use pathfinding::prelude::astar;

use super::{Mind, Monster};
use crate::{
    game::{
        Direction, Health, Map, Position, Rulebook, Uid,
        flow::{self, Call, Context, Roller, Stage, Task},
        world::{Board, Uids, distance},
    },
    rules::{
        defs::Ability,
        engine::{Formula, Given, Line},
        lang::Facts,
    },
};

pub(in crate::game) fn act(world: &mut World, uid: Uid) {
    if let Some(monster) = world.resource::<Uids>().entity(uid) {
        let facts = flow::facts(world, Context { foe: Some(uid), ..default() });
        world.call(take_move, (monster, facts));
    }
}

fn take_move(
    In((entity, facts)): In<(Entity, Facts)>,
    rules: Res<Rulebook>,
    board: Board,
    mut monsters: Query<(&Uid, &Monster, &Position, &mut Mind)>,
    mut roller: Roller,
    mut stage: Stage,
    mut commands: Commands,
) {
    let Ok((&uid, monster, &Position { square, .. }, mut mind)) = monsters.get_mut(entity) else {
        return;
    };
    let (def, hero) = (&rules.monsters[monster.kind], stage.hero());
    let (in_line, gap) = (stage.sight.is_in_line(square), distance(square, hero));
    let mut happens =
        |formula| roller.formula(formula, &facts, &[(Given::Distance, gap.into())]) != 0;
    if mind.asleep {
        mind.asleep = !(in_line && happens(Formula::MonsterWakes));
        if !mind.asleep && stage.glimpse(entity).is_some() {
            stage.narrator.say_of(Line::Wakes, &def.name);
        }
        return;
    }
    if mind.fleeing > 0 && happens(Formula::MonsterCalms) {
        mind.fleeing = 0;
    }
    let finds_hero = mind.hostile && in_line && happens(Formula::MonsterFindsYou);
    mind.quarry = Some(hero).filter(|_| finds_hero).or(mind.quarry).filter(|&at| at != square);

    let free: Vec<_> =
        Direction::around(square).filter(|&at| board.is_free(at, &def.abilities)).collect();
    let step = if mind.fleeing > 0 {
        let further =
            free.iter().filter(|at| at.distance_squared(hero) > square.distance_squared(hero));
        further.max_by_key(|at| at.distance_squared(hero)).copied()
    } else if finds_hero && gap == 1 {
        (0..def.attacks.len()).for_each(|nth| stage.agenda.then(Task::MonsterAttacks(uid, nth)));
        None
    } else if let Some(quarry) = mind.quarry {
        first_step(&board, square, quarry, &def.abilities).filter(|at| free.contains(at))
    } else if happens(Formula::MonsterWanders) {
        roller.dice.one_of(&free)
    } else {
        None
    };
    if let Some(step) = step {
        commands.entity(entity).insert(board.map.place(step));
    }
}

/// The start of the best path. Others in the way cost extra, so that a pack spreads round its prey.
fn first_step(board: &Board, from: IVec2, goal: IVec2, abilities: &[Ability]) -> Option<IVec2> {
    const STRAIGHT: i32 = 10;
    const DIAGONAL: i32 = 11;
    const OCCUPIED: i32 = 40;
    let steps = |&square: &IVec2| {
        let open = Direction::around(square).filter(|&at| at == goal || board.suits(at, abilities));
        open.map(move |at| {
            let stride = if at.x == square.x || at.y == square.y { STRAIGHT } else { DIAGONAL };
            (at, stride + if at != goal && board.actor_at(at).is_some() { OCCUPIED } else { 0 })
        })
    };
    let (path, _) = astar(&from, steps, |&at| STRAIGHT * distance(at, goal), |&at| at == goal)?;
    path.get(1).copied()
}

/// At the end of a round, wounds heal and fright wears off.
pub(in crate::game) fn recover(
    In(facts): In<Facts>,
    map: Res<Map>,
    mut roller: Roller,
    mut monsters: Query<(&Position, &mut Mind, &mut Health)>,
) {
    let healed = roller.formula(Formula::MonsterHeals, &facts, &[]).max(0);
    for (_, mut mind, mut health) in monsters.iter_mut().filter(|(at, ..)| at.level == map.id) {
        mind.fleeing = (mind.fleeing - 1).max(0);
        health.hp = (health.hp + healed).min(health.max);
    }
}
