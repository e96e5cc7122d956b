//! Spawns one monster, with its level, hit points and belongings rolled.

use bevy::prelude::*;

use crate::{
    game::{
        agenda::{FormulaRoller, WorkDone},
        items::spawn_random_item,
        scripts::call_with_facts,
        world::{CarriedBy, Health, Map, Mind, Monster, Rulebook, UidIndex},
    },
    rules::{
        Id, Item,
        defs::{EngineFormula, Expr, FormulaInput, ItemDef, MonsterDef},
        eval::Facts,
    },
};

const WORK_PER_MONSTER: usize = 2000;

pub(crate) fn spawn_monster(world: &mut World, kind: Id<MonsterDef>, square: IVec2) -> Entity {
    world.resource_mut::<WorkDone>().0 += WORK_PER_MONSTER;
    let (body, items) = call_with_facts(world, default(), roll_monster, kind);
    let (_, monster) = UidIndex::spawn(world, (body, world.resource::<Map>().place(square)));
    for item in items {
        spawn_random_item(world, item, CarriedBy(monster));
    }
    monster
}

fn roll_monster(
    In((kind, facts)): In<(Id<MonsterDef>, Facts)>,
    rules: Res<Rulebook>,
    mut roller: FormulaRoller,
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
    roller: &mut FormulaRoller,
    chances: impl IntoIterator<Item = (&'a Id<ItemDef>, &'a Expr)>,
    facts: &Facts,
) -> Vec<Item> {
    let rules = roller.rules.clone();
    let rolled = chances.into_iter().map(|(&kind, count)| (kind, roller.roll(count, facts, &[])));
    let present = rolled.filter(|(_, count)| *count > 0);
    present
        .map(|(kind, count)| Item::plain(&rules.items[kind]).with(|it| it.count = count))
        .collect()
}
