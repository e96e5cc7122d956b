//! Works through the agenda, and keeps derived state (intrinsics, sight, the inventory summary) up to date.

use bevy::prelude::*;

use super::{apply_effect::apply_effect, questions::put_question, rounds};
use crate::{
    game::{
        agenda::{
            Agenda, AgendaStep, CallSystem, ChangeExtent, CurrentEffect, Death, LastScript,
            MAX_WORK_PER_ACTION, Task, WorkDone,
        },
        events::{FountainRecord, GameEvent, Movement, Watcher},
        fountain, ground, hero, intrinsics, inventory, monster,
        scripts::{queue_reactions, react, run_script},
        senses,
        world::Rulebook,
    },
    rules::Fault,
};

const WORK_PER_TASK: usize = 40;
/// How many tasks run between checks of the work limit. Most actions finish before the first check.
const BATCH: usize = 16;

/// Works through the agenda, assuming that any derived state may be out of date.
pub(crate) fn resolve(world: &mut World) {
    world.resource_mut::<Agenda>().note(ChangeExtent::Anything);
    world.call(inventory::summarise_inventory, ());
    work_through_agenda(world);
}

/// Works through the agenda until it is empty or waits on a prompt.
pub(crate) fn work_through_agenda(world: &mut World) {
    world.resource_mut::<WorkDone>().0 = 0;
    let mut charged = 0;
    loop {
        for _ in 0..BATCH {
            match world.resource_mut::<Agenda>().pop() {
                AgendaStep::Task(task) => perform(world, task),
                // Settling can itself add to the agenda: levitation may end over water.
                AgendaStep::Settle(change) => update_derived_state(world, change),
                AgendaStep::FindReactions(events) => queue_reactions(world, events),
                AgendaStep::Nothing => return,
            }
        }
        let mut done = world.resource_mut::<WorkDone>();
        done.0 += BATCH * WORK_PER_TASK;
        let (is_spent, uncharged) = (done.is_spent(), done.0.saturating_sub(charged));
        charged = done.0;
        // `check` has only so much work to spend on playing scenes.
        let rules = world.resource::<Rulebook>();
        rules.spend(uncharged);
        if is_spent || !rules.has_work_left() {
            break;
        }
    }
    let cause =
        format!("one action led to more than {MAX_WORK_PER_ACTION} operations, and was cut short");
    let last = world.resource::<LastScript>().0;
    let fault = last
        .map_or_else(|| Fault::new(&cause), |it| it.fault(world.resource::<Rulebook>(), &cause));
    world.write_message(GameEvent::Faulted(fault));
    update_derived_state(world, ChangeExtent::Anything);
    world.resource_mut::<Agenda>().abandon();
}

/// Brings derived state up to date, and sends a new `Perception` if it has changed.
fn update_derived_state(world: &mut World, mut change: ChangeExtent) {
    let is_in_play = world.resource::<Watcher>().is_present;
    if is_in_play && world.call(intrinsics::end_broken_holds, ()) {
        change = ChangeExtent::Anything;
    }
    if change == ChangeExtent::Anything {
        world.call(intrinsics::derive_intrinsics, ());
    }
    // Seeing to one creature is a change in itself, so the next is found in the settling that follows.
    if change >= ChangeExtent::Scenery
        && let Some(creature) = world.call(ground::find_stranded, ())
    {
        world.resource_mut::<Agenda>().then(Task::MeetGround(creature));
    }
    // Doors and sight matter only in play: not while a level is being built, nor in a trial.
    if is_in_play {
        world.call(ground::open_doors, ());
        senses::update_senses(world, change);
    }
}

fn perform(world: &mut World, task: Task) {
    let may_touch_the_inventory = task.change() == ChangeExtent::Anything;
    match task {
        Task::Run(script, context) => run_script(world, script, context),
        Task::Apply(effect, tone, context) => {
            *world.resource_mut() = CurrentEffect { context, tone };
            apply_effect(world, effect, context);
        }
        Task::Ask(paused) => put_question(world, paused),
        Task::React(script, context, chain) => react(world, script, context, chain),
        Task::EndReaction => world.resource_mut::<Agenda>().chain = 0,
        Task::MeetDamage(script, context) => hero::meet_damage(world, script, context),
        Task::LandDamage(amount, cause, context) => {
            *world.resource_mut() = CurrentEffect { context, ..default() };
            world.call(hero::land_damage, (amount, cause));
        }
        Task::SetMagicEstimate(fountain, estimate) => {
            world.call(fountain::set_magic_estimate, (fountain, estimate))
        }
        Task::CountOutcome(outcome) => world.resource_mut::<FountainRecord>().note_outcome(outcome),
        Task::Arrive(square) => world.call(hero::arrive, (square, Movement::Step)),
        Task::Land(square, how) => world.call(hero::arrive, (square, how)),
        Task::MeetGround(creature) => world.call(ground::meet_ground, creature),
        Task::Present(item, report, tone, context) => {
            *world.resource_mut() = CurrentEffect { context, tone };
            inventory::present(world, item, report);
        }
        Task::Stow(item) => world.call(inventory::stow, item),
        Task::Strike(foe) => world.call(monster::strike, foe),
        Task::Rouse(foe) => world.call(monster::rouse, foe),
        Task::Slay(foe) => monster::die(world, foe, Death::Slain),
        Task::Fall(foe, death) => monster::fall(world, foe, death),
        Task::Remove(foe, death) => monster::remove(world, foe, death),
        Task::Perish(foe) => monster::die(world, foe, Death::Perished),
        Task::Brawl(attacker, victim) => monster::brawl(world, attacker, victim),
        Task::Drown(foe) => monster::die(world, foe, Death::Drowned),
        Task::SpendTurn => world.call(rounds::spend_turn, ()),
        Task::Round(count) => rounds::round(world, count),
        Task::EndRound => rounds::end_round(world),
        Task::MonstersAct(movers) => monster::take_moves(world, movers, None),
        Task::MonsterAttacks(foe, nth) => monster::attack(world, foe, nth),
    }
    if may_touch_the_inventory {
        world.call(inventory::summarise_inventory, ());
    }
}
