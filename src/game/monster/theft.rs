//! Stealing from the hero, and getting away.

use bevy::prelude::*;

use super::Monster;
use crate::{
    game::{
        Rulebook,
        flow::{Found, GameDice, Roller, Stage},
        hero::{Backpack, InPack},
        world::{Board, CarriedBy, Sensed},
    },
    rules::{
        defs::{EngineFormula, FormulaInput, Report},
        eval::Facts,
    },
};

pub(crate) fn steal(
    In(report): In<Report>,
    pack: Backpack,
    mut roller: Roller,
    mut stage: Stage,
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
        pack.contents().into_iter().map(|it| (it, weight(it.equipped) as u64)).collect();
    let (Some(thief), Some(loot)) = (stage.foe(), roller.dice.weighted(&options)) else {
        return stage.report(report, Found::default());
    };
    commands.entity(loot.entity).remove::<InPack>().insert(CarriedBy(thief));
    let (thing, subject) =
        (loot.item.definite(&roller.rules, true), Some(loot.item.sprite(&roller.rules)));
    stage.report(report, Found { count: 1, thing, subject, ..default() });
}

pub(crate) fn teleport(
    In(report): In<Report>,
    rules: Res<Rulebook>,
    board: Board,
    monsters: Query<(Entity, &Monster)>,
    mut dice: ResMut<GameDice>,
    mut stage: Stage,
    mut commands: Commands,
) {
    let Some((foe, monster)) = stage.foe().and_then(|foe| monsters.get(foe).ok()) else { return };
    let def = &rules.monsters[monster.kind];
    let free: Vec<_> =
        board.map.squares().filter(|&at| board.is_free(at, &def.abilities)).collect();
    let Some(landing) = dice.one_of(&free) else { return stage.report(report, Found::default()) };
    commands.entity(foe).insert(board.map.place(landing)).remove::<Sensed>();
    let targets = Vec::from_iter(stage.sight.shows(def, landing).then_some(landing));
    stage.report(report, Found { count: 1, targets, ..default() });
}
