//! Making monsters, and sending visitors away.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Mind, Monster};
use crate::{
    game::{
        Rulebook,
        flow::{self, Call, Context, Effort, Focus, GameDice, Roller, Stage},
        hero::Health,
        world::{Board, CarriedBy, Map, Uid, Uids, spawn_item},
    },
    rules::{
        Id, Item,
        defs::{EngineFormula, Expr, FormulaInput, ItemDef, MonsterDef, Report},
        eval::{Facts, Summons},
    },
};

const MAX_SUMMONS: i64 = 200;
const EFFORT_OF_A_MONSTER: usize = 2000;

/// On a monster that stays only until the rule that summoned it dismisses it.
#[derive(Component, Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Visitor;

pub(crate) fn spawn_monster(world: &mut World, kind: Id<MonsterDef>, square: IVec2) -> Entity {
    world.resource_mut::<Effort>().0 += EFFORT_OF_A_MONSTER;
    let facts = flow::facts(world, Context::default());
    let (body, items) = world.call(roll_monster, (kind, facts));
    let (_, monster) = Uids::spawn(world, (body, world.resource::<Map>().place(square)));
    for item in items {
        spawn_item(world, item, CarriedBy(monster));
    }
    monster
}

fn roll_monster(
    In((kind, facts)): In<(Id<MonsterDef>, Facts)>,
    rules: Res<Rulebook>,
    mut roller: Roller,
) -> ((Monster, Mind, Health), Vec<Item>) {
    let def = &rules.monsters[kind];
    let level = roller.formula(
        EngineFormula::MonsterLevel,
        &facts,
        &[(FormulaInput::Value, def.level.into())],
    );
    let health = Health::full(roller.formula(
        EngineFormula::MonsterHp,
        &facts,
        &[(FormulaInput::Value, level)],
    ));
    let mind = Mind { hostile: !def.peaceful, hidden: def.hides, ..default() };
    ((Monster { kind, level }, mind, health), roll_items(&mut roller, &def.carries, &facts))
}

pub(super) fn roll_items<'a>(
    roller: &mut Roller,
    chances: impl IntoIterator<Item = (&'a Id<ItemDef>, &'a Expr)>,
    facts: &Facts,
) -> Vec<Item> {
    let rules = roller.rules.clone();
    let rolled = chances.into_iter().map(|(&kind, count)| (kind, roller.roll(count, facts, &[])));
    let present = rolled.filter(|(_, count)| *count > 0);
    present.map(|(kind, count)| Item { count, ..Item::plain(&rules.items[kind]) }).collect()
}

/// Puts up to `count` monsters on the free squares nearest `centre`.
pub(crate) fn spawn_near(
    world: &mut World,
    kind: Id<MonsterDef>,
    centre: IVec2,
    count: i64,
) -> Vec<Entity> {
    let find = |In((kind, centre, count)): In<(Id<MonsterDef>, IVec2, usize)>,
                rules: Res<Rulebook>,
                board: Board,
                mut dice: ResMut<GameDice>| {
        board.nearest_free(centre, count, &rules.monsters[kind].abilities, &mut dice)
    };
    let squares = world.call(find, (kind, centre, count.min(MAX_SUMMONS) as usize));
    squares.into_iter().map(|square| spawn_monster(world, kind, square)).collect()
}

pub(crate) fn summon(world: &mut World, summons: Summons) {
    let Summons { monster: kind, count, visiting, tame, report } = summons;
    let centre = world.call(|stage: Stage| stage.source(), ());
    let monsters = spawn_near(world, kind, centre, count);
    for &monster in monsters.iter().filter(|_| visiting || tame) {
        world.entity_mut(monster).insert(Mind { tame, ..default() });
        if visiting {
            world.entity_mut(monster).insert(Visitor);
        }
    }
    let announce = |In((monsters, report)): In<(Vec<Entity>, Report)>, mut stage: Stage| {
        let found = stage.among(&monsters);
        stage.report(report, found);
    };
    world.call(announce, (monsters, report));
}

pub(crate) fn dismiss_visitors(
    In(report): In<Report>,
    visitors: Query<(&Uid, Entity), With<Visitor>>,
    mut stage: Stage,
    mut commands: Commands,
) {
    let leaving: Vec<_> = visitors.iter().sort::<&Uid>().map(|(_, visitor)| visitor).collect();
    let found = stage.among(&leaving);
    stage.report(report, found);
    leaving.into_iter().for_each(|visitor| commands.entity(visitor).despawn());
}

/// The foe becomes another kind of monster, with its wounds and its level.
pub(crate) fn change_shape(
    In(kind): In<Id<MonsterDef>>,
    focus: Res<Focus>,
    uids: Res<Uids>,
    mut monsters: Query<&mut Monster>,
) {
    if let Some(mut monster) = focus.foe.and_then(|foe| monsters.get_mut(uids.entity(foe)?).ok()) {
        monster.kind = kind;
    }
}
