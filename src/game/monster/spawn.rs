//! Spawns one monster, with its level, hit points and belongings rolled.

use bevy::prelude::*;

use crate::{
    game::{
        agenda::{Agenda, CallSystem, FormulaRoller, RuleContext, Task, WorkDone},
        items::spawn_random_item,
        scripts::gather_facts,
        world::{CarriedBy, Health, Map, Mind, Monster, Rulebook, UidIndex},
    },
    rules::{
        Id, Item,
        defs::{EngineFormula, Expr, FormulaInput, Hook, ItemDef, MonsterDef},
        eval::Facts,
        script_id::ScriptId,
    },
};

const WORK_PER_MONSTER: usize = 2000;

pub(crate) fn spawn_monster(world: &mut World, kind: Id<MonsterDef>, square: IVec2) -> Entity {
    let facts = gather_facts(world, default());
    spawn_one_of_many(world, kind, square, facts)
}

/// Gathering facts reads every monster, so a level's monsters share one set.
pub(crate) fn spawn_one_of_many(
    world: &mut World,
    kind: Id<MonsterDef>,
    square: IVec2,
    facts: Facts,
) -> Entity {
    world.resource_mut::<WorkDone>().0 += WORK_PER_MONSTER;
    let (body, items) = world.call(roll_monster, (kind, facts));
    let (uid, monster) = UidIndex::spawn(world, (body, world.resource::<Map>().place(square)));
    for item in items {
        spawn_random_item(world, item, CarriedBy(monster));
    }
    if world.resource::<Rulebook>().monsters[kind].on.has(Hook::Arrive) {
        let arrives =
            Task::Run(ScriptId::Monster(kind, Hook::Arrive.into()), RuleContext::foe(uid, square));
        world.resource_mut::<Agenda>().then(arrives);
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
    let hp = def.hp.as_ref().unwrap_or(rules.formula(EngineFormula::MonsterHp));
    let health = Health::full(roller.roll(hp, &facts, &[(FormulaInput::Value, level)]));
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
