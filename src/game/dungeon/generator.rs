//! Generates a floor's `LevelPlan` from the game's seed. `dig.rs` lays it out, and `stock.rs` fills it.

use bevy::prelude::*;

use super::plan::LevelPlan;
use crate::{
    game::{
        events::GameEvent,
        new_game::NewGame,
        world::{LevelLocation, Rulebook},
    },
    rules::{
        Fault, Rules,
        defs::{Expr, FloorDef},
        eval::{Dice, DungeonLayout, ExprEvaluator, Facts},
    },
};

/// Generates one floor of the dungeon, with dice of its own that depend on nothing that happens in play.
pub(super) struct FloorGenerator<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) dice: Dice,
    faults: Vec<Fault>,
}

impl FloorGenerator<'_> {
    pub(crate) fn roll(&mut self, expr: &Expr) -> i64 {
        let value = ExprEvaluator::new(self.rules, Facts::default(), &mut self.dice).value(expr);
        value.map_err(|fault| self.faults.push(fault)).unwrap_or_default()
    }

    pub(crate) fn between(&mut self, least: i32, most: i32) -> i32 {
        least + self.dice.below((most - least + 1).max(1) as u64) as i32
    }
}

/// Generates a floor. A seed gives the same floor, however the hero comes to it.
pub(crate) fn plan_floor(world: &mut World, floor: &FloorDef) -> LevelPlan {
    let rules = world.resource::<Rulebook>().clone();
    let salt = u64::from(crc32fast::hash(floor.id.as_str().as_bytes())) << 32;
    let seed = world.resource::<NewGame>().seed;
    let (dice, layout) = (Dice::new(seed ^ salt), DungeonLayout::of(&rules, seed));
    let mut generator = FloorGenerator { rules: &rules, dice, faults: Vec::new() };
    let mut plan = match (generator.dice.one_of(&floor.maps), floor.region) {
        (Some(map), _) => LevelPlan::drawn(&rules.levels[map]),
        (None, region) => generator.dig(
            &layout.ways(&rules, floor.id, &[]),
            region.map(|id| &rules.regions[id]).expect("a floor with no map has a region"),
        ),
    };
    let (secret, place) = (generator.stock(&mut plan, floor), layout.place(floor.id));
    plan.site = LevelLocation {
        floor: Some(floor.id),
        branch: place.map(|it| it.branch),
        depth: place.map_or(1, |it| it.depth),
        deepest: 0,
        height: place.map_or(0, |it| layout.height_of(it)),
        secret,
        town: floor.town,
    };
    world.write_message_batch(generator.faults.into_iter().take(1).map(GameEvent::Faulted));
    plan
}
