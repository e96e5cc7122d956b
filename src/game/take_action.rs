//! Where every `PlayerAction` comes in, from the window, the bot or a replay.

use bevy::prelude::*;

use super::{
    actions::{Control, PlayerAction},
    agenda::{Agenda, CallSystem},
    dungeon,
    events::{Ending, GameEvent},
    hall, hero, inventory,
    new_game::NewGame,
    recording::{add_to_memoir, is_recording, record_action},
    turn::{after_any_weighing, begin_action, resolve, take_answer, work_through_agenda},
    world::Trace,
};
use crate::rules::Setting;

/// Performs one action, and all that follows from it until the player is needed again.
pub(crate) fn take_action(world: &mut World, action: PlayerAction) {
    let recorded = is_recording(world).then(|| action.clone());
    // A move or a wait only adds tasks, so nothing derived can be out of date yet.
    let only_adds_tasks = matches!(action, PlayerAction::Move(_) | PlayerAction::Wait);
    begin(world, action);
    after_any_weighing(world, move |world| {
        if only_adds_tasks {
            work_through_agenda(world)
        } else {
            resolve(world)
        }
        recorded.into_iter().for_each(|action| record_action(world, action));
        add_to_memoir(world);
        world.write_message(GameEvent::Waiting);
    });
}

fn begin(world: &mut World, action: PlayerAction) {
    let is_halted =
        world.contains_resource::<Ending>() || world.resource::<Agenda>().prompt.is_some();
    if !is_halted && !matches!(action, PlayerAction::Answer(_)) {
        world.get_resource_mut::<Trace>().into_iter().for_each(|mut trace| trace.clear());
        hall::end_show(world, action == PlayerAction::Control(Control::EndShow(true)));
    }
    match action {
        PlayerAction::Control(control)
            if world.resource::<NewGame>().is_descent()
                && !matches!(control, Control::Set(Setting::Fruit(_))) => {}
        PlayerAction::Control(Control::Restart) => hall::apply_control(world, Control::Restart),
        PlayerAction::Answer(answer) => take_answer(world, answer),
        _ if is_halted => {}
        PlayerAction::Control(control) => hall::apply_control(world, control),
        PlayerAction::Move(direction) => hero::step(world, direction),
        PlayerAction::Wait => hero::wait(&mut world.resource_mut()),
        PlayerAction::Do(action) => begin_action(world, action),
        PlayerAction::TakeStairs => dungeon::take_stairs(world),
        PlayerAction::Drop(item) => world.call(inventory::drop_item, item),
    }
}
