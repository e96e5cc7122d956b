//! Stealing from the hero, and getting away.

use bevy::prelude::*;

use crate::{
    game::{
        agenda::{EffectResult, FormulaRoller, GameDice},
        effect_context::EffectContext,
        events::{ActorEventKind, Movement},
        inventory::{Inventory, leave_inventory},
        world::{Board, CarriedBy, Monster, Position, Rulebook, Sensed, Uid},
    },
    rules::{
        defs::{EngineFormula, FormulaInput, Report},
        eval::Facts,
    },
};

pub(crate) fn steal(
    In(report): In<Report>,
    inventory: Inventory,
    mut roller: FormulaRoller,
    mut cx: EffectContext,
    mut commands: Commands,
) {
    let mut weight = |worn: bool| {
        roller
            .formula(
                EngineFormula::TheftWeight,
                &Facts::default(),
                &[(FormulaInput::Worn, worn.into())],
            )
            .max(0)
    };
    let options: Vec<_> =
        inventory.contents().into_iter().map(|it| (it, weight(it.equipped) as u64)).collect();
    let (Some(thief), Some(loot)) = (cx.foe(), roller.dice.weighted(&options)) else {
        return cx.report(report, EffectResult::default());
    };
    commands.entity(loot.entity).queue(leave_inventory).insert(CarriedBy(thief));
    let (thing, subject) =
        (loot.item.definite(&roller.rules, true), Some(loot.item.sprite(&roller.rules)));
    cx.report(report, EffectResult { count: 1, thing, subject, ..default() });
}

pub(crate) fn teleport(
    In(report): In<Report>,
    rules: Res<Rulebook>,
    board: Board,
    monsters: Query<(Entity, &Uid, &Monster, &Position)>,
    mut dice: ResMut<GameDice>,
    mut cx: EffectContext,
    mut commands: Commands,
) {
    let Some((foe, &uid, monster, from)) = cx.foe().and_then(|foe| monsters.get(foe).ok()) else {
        return;
    };
    let def = &rules.monsters[monster.kind];
    let free: Vec<_> =
        board.map.squares().filter(|&at| board.is_free(at, &def.abilities)).collect();
    let Some(landing) = dice.one_of(&free) else {
        return cx.report(report, EffectResult::default());
    };
    commands.entity(foe).insert(board.map.place(landing)).remove::<Sensed>();
    let targets = Vec::from_iter(cx.sight.shows(def, landing).then_some(landing));
    let is_seen = !targets.is_empty();
    cx.report(report, EffectResult { count: 1, targets, mover: Some(uid), ..default() });
    if is_seen {
        cx.narrator.tell(uid, landing, ActorEventKind::Moved(from.square, Movement::Teleport));
    }
}
