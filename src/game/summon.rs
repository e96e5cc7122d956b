//! The `Summon` step: spawns the water moccasins, demons and nymphs that come out of a fountain.
//!
//! Which monsters come, and how many, is in `assets/rules/fountain.ron`.

use bevy::prelude::*;

use super::{
    agenda::{CallSystem, GameDice, RuleContext},
    effect_context::EffectContext,
    monster::spawn_monster,
    world::{Board, Mind, Position, Show, Uid},
};
use crate::rules::{
    Id,
    defs::{MonsterDef, Report, RuleEvent},
    eval::Summons,
};

const MAX_SUMMONS: i64 = 200;

/// Marks a monster that stays only until the rule that summoned it dismisses it, or until a show ends.
#[derive(Component, Debug, Clone, PartialEq, Reflect)]
#[reflect(Component)]
pub(crate) struct Visiting;

/// Puts up to `count` monsters on the free squares nearest `centre`.
///
/// It takes the whole world because each monster is rolled with the earlier ones already there.
pub(crate) fn spawn_near(
    world: &mut World,
    kind: Id<MonsterDef>,
    centre: IVec2,
    count: i64,
) -> Vec<Entity> {
    let squares = world.call(find_free_squares, (kind, centre, count.min(MAX_SUMMONS) as usize));
    squares.into_iter().map(|square| spawn_monster(world, kind, square)).collect()
}

/// Spawns the monsters round the fountain, or whatever else the rule is about.
pub(crate) fn summon(world: &mut World, summons: Summons) {
    let centre = world.call(|cx: EffectContext| cx.source(), ());
    let monsters = spawn_near(world, summons.monster, centre, summons.count);
    world.call(introduce_summoned, (monsters, summons));
}

pub(crate) fn dismiss_visitors(
    In(report): In<Report>,
    visitors: Query<(&Uid, Entity), With<Visiting>>,
    mut cx: EffectContext,
    mut commands: Commands,
) {
    let leaving: Vec<_> = visitors.iter().sort::<&Uid>().map(|(_, visitor)| visitor).collect();
    let found = cx.result_for_monsters(&leaving);
    cx.report(report, found);
    leaving.into_iter().for_each(|visitor| commands.entity(visitor).despawn());
}

/// The foe leaves the game, with whatever it holds.
pub(crate) fn dismiss_foe(In(report): In<Report>, mut cx: EffectContext, mut commands: Commands) {
    let foe = cx.foe();
    let found = cx.result_for_monsters(foe.as_slice());
    cx.report(report, found);
    foe.into_iter().for_each(|foe| commands.entity(foe).despawn());
}

/// Triggered on each monster that a rule summons, for observers.
#[derive(EntityEvent, Debug, Clone, Copy)]
#[non_exhaustive]
pub struct MonsterSummoned {
    /// The new monster.
    pub entity: Entity,
}

fn find_free_squares(
    In((kind, centre, count)): In<(Id<MonsterDef>, IVec2, usize)>,
    board: Board,
    mut dice: ResMut<GameDice>,
) -> Vec<IVec2> {
    board.nearest_free(centre, count, &board.rules.monsters[kind].abilities, &mut dice)
}

/// Makes visitors and pets peaceful, and reports the new monsters.
fn introduce_summoned(
    In((monsters, Summons { visiting, tame, report, .. })): In<(Vec<Entity>, Summons)>,
    show: Res<Show>,
    placed: Query<(&Uid, &Position)>,
    mut cx: EffectContext,
    mut commands: Commands,
) {
    let visiting = visiting || show.is_on() && !tame;
    for &entity in &monsters {
        let mut monster = commands.entity(entity);
        monster
            .insert_if(Mind { tame, ..default() }, || visiting || tame)
            .insert_if(Visiting, || visiting);
        commands.trigger(MonsterSummoned { entity });
    }
    for (&uid, at) in placed.iter_many(&monsters) {
        let context = RuleContext {
            foe: Some(uid),
            source: Some(at.square),
            square: None,
            value: None,
            ..cx.current.context
        };
        cx.agenda.announce(&cx.narrator.rules, RuleEvent::Summoned, context);
    }
    let found = cx.result_for_monsters(&monsters);
    cx.report(report, found);
}
