//! Turns a demo's acts into the player's actions.

use bevy::prelude::*;

use super::{
    Rulebook,
    action::{self, Direction, PlayerAction},
    flow::{self, Attempt, Call},
    hero::Backpack,
    world::Uid,
};
use crate::rules::{
    Id, Verb,
    defs::{DemoDef, DemoStep},
    odds::ForcedOutcome,
};

pub(super) fn perform(world: &mut World, demo: Id<DemoDef>, nth: usize) {
    let rules = world.resource::<Rulebook>().clone();
    let Some(act) = rules.demos.get(demo).and_then(|demo| demo.acts.get(nth)) else { return };
    let intrinsic = Id::new(demo.as_str());
    let action = match act {
        DemoStep::Use(verb, item) => {
            world.call(find, item.as_str()).map(|item| PlayerAction::Use(*verb, item))
        }
        DemoStep::Equip(item) => world.call(find, item.as_str()).map(PlayerAction::Equip),
        DemoStep::Take => Some(PlayerAction::PickUp),
        &DemoStep::Step(x, y) => {
            Direction::of(IVec2::new(x.into(), y.into())).map(PlayerAction::Move)
        }
        DemoStep::Quaff => Some(PlayerAction::Quaff),
        DemoStep::Wait => Some(PlayerAction::Wait),
        DemoStep::Power => Some(PlayerAction::Power(intrinsic)),
        &DemoStep::Donate(gold) => Some(PlayerAction::Donate(gold.into())),
        &DemoStep::Stir(outcome) => {
            return flow::act(
                world,
                Attempt::Intrinsic(intrinsic, Verb::Turn),
                Some(ForcedOutcome { outcome, plainly: true }),
            );
        }
    };
    action.into_iter().for_each(|action| action::begin(world, action));
}

fn find(InRef(name): InRef<str>, rules: Res<Rulebook>, pack: Backpack) -> Option<Uid> {
    let kind = rules.parse_item(name).ok()?.kind;
    pack.contents().iter().find(|packed| packed.item.kind == kind).map(|packed| packed.uid)
}
