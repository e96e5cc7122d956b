//! Plays the steps of a demo: a scripted scene in which the Gallery shows what an intrinsic does.

use bevy::prelude::*;

use crate::{
    game::{
        actions::{Action, Aim},
        agenda::CallSystem,
        grid::Direction,
        hero,
        inventory::Inventory,
        turn::{attempt, begin_action},
        world::{Rulebook, Uid},
    },
    rules::{
        Id, Verb,
        defs::{DemoDef, DemoStep, Hook},
        odds::ForcedOutcome,
    },
};

pub(super) fn play_demo_step(world: &mut World, demo: Id<DemoDef>, nth: usize) {
    let rules = world.resource::<Rulebook>().clone();
    let Some(step) = rules.demos.get(demo).and_then(|demo| demo.acts.get(nth)) else { return };
    let intrinsic = Id::new(demo.as_str());
    let mut on_item =
        |verb, name: &str| world.call(find_carried, name).map(|item| Action::on(verb, item));
    let action = match step {
        DemoStep::Use(verb, item) => on_item(*verb, item),
        DemoStep::Equip(item) => on_item(Verb::Equip, item),
        DemoStep::Take => Some(Action::new(Verb::Take)),
        DemoStep::Quaff => Some(Action::new(Verb::Quaff)),
        DemoStep::Power => Some(Action::new(Verb::Invoke).aimed(Aim::Intrinsic(intrinsic))),
        &DemoStep::Donate(gold) => Some(Action::new(Verb::Donate).aimed(Aim::Gold(gold.into()))),
        DemoStep::Wait => return hero::wait(&mut world.resource_mut()),
        &DemoStep::Step(x, y) => {
            let direction = Direction::of(IVec2::new(x.into(), y.into()));
            return direction.into_iter().for_each(|direction| hero::step(world, direction));
        }
        &DemoStep::Stir(outcome) => {
            let turn = Action::new(Hook::Turn.into()).aimed(Aim::Intrinsic(intrinsic));
            return attempt(
                world,
                turn,
                Some(ForcedOutcome { outcome, plainly: true, reply: None }),
            );
        }
    };
    action.into_iter().for_each(|action| begin_action(world, action));
}

fn find_carried(
    InRef(name): InRef<str>,
    rules: Res<Rulebook>,
    inventory: Inventory,
) -> Option<Uid> {
    let kind = rules.parse_item(name).ok()?.kind;
    inventory.contents().iter().find(|held| held.item.kind == kind).map(|held| held.uid)
}
