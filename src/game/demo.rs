//! Turns a demo's acts into the player's actions.

use bevy::prelude::*;

use super::{
    Direction, PlayerAction, Rulebook, Uid, action,
    flow::{self, Attempt, Call},
    hero::Backpack,
};
use crate::rules::{DemoDef, Id, Verb, defs::Act, odds::Steer};

pub(super) fn perform(world: &mut World, demo: Id<DemoDef>, nth: usize) {
    let rules = world.resource::<Rulebook>().clone();
    let Some(act) = rules.demos.get(demo).and_then(|demo| demo.acts.get(nth)) else { return };
    let intrinsic = Id::new(demo.as_str());
    let action = match act {
        Act::Use(verb, item) => {
            world.call(find, item.as_str()).map(|item| PlayerAction::Use(*verb, item))
        }
        Act::Equip(item) => world.call(find, item.as_str()).map(PlayerAction::Equip),
        Act::Take => Some(PlayerAction::PickUp),
        &Act::Step(x, y) => Direction::of(IVec2::new(x.into(), y.into())).map(PlayerAction::Move),
        Act::Quaff => Some(PlayerAction::Quaff),
        Act::Wait => Some(PlayerAction::Wait),
        Act::Power => Some(PlayerAction::Power(intrinsic)),
        &Act::Donate(gold) => Some(PlayerAction::Donate(gold.into())),
        &Act::Stir(outcome) => {
            return flow::act(
                world,
                Attempt::Intrinsic(intrinsic, Verb::Turn),
                Some(Steer { outcome, plainly: true }),
            );
        }
    };
    action.into_iter().for_each(|action| action::begin(world, action));
}

fn find(InRef(name): InRef<str>, rules: Res<Rulebook>, pack: Backpack) -> Option<Uid> {
    let kind = rules.parse_item(name).ok()?.kind;
    pack.contents().iter().find(|packed| packed.item.kind == kind).map(|packed| packed.uid)
}
