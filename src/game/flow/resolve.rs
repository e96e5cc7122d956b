//! Works through the agenda, and keeps what is derived in step with it.

use bevy::prelude::*;

use super::{
    agenda::{Agenda, Next},
    apply,
    attempt::run_script,
    call::Call,
    task::{Change, Focus, Task},
    turn,
};
use crate::{
    game::{audience, ending::Fortune, event::GameEvent, hero, monster, world},
    rules::Fault,
};

/// Far beyond any real turn; it turns rules that feed on each other into an error.
const MAX_EFFORT: usize = 20_000_000;
const EFFORT_OF_A_TASK: usize = 40;
/// Most actions are fewer tasks than this, and are done before anyone need count.
const BATCH: usize = 16;

/// The work that the action in hand has taken, in the units of one operation in an expression.
#[derive(Resource, Debug, Default)]
pub(crate) struct Effort(pub usize);

impl Effort {
    fn affords(&mut self, work: usize) -> bool {
        self.0 += work;
        !self.is_spent()
    }

    pub fn is_spent(&self) -> bool {
        self.0 > MAX_EFFORT
    }
}

/// Works through the agenda, after anything at all may have been done to the game.
pub(crate) fn resolve(world: &mut World) {
    world.resource_mut::<Agenda>().note(Change::Anything);
    world.call(hero::take_stock, ());
    carry_on(world);
}

/// Works through the agenda until it is empty or waits on a prompt.
pub(crate) fn carry_on(world: &mut World) {
    world.resource_mut::<Effort>().0 = 0;
    loop {
        for _ in 0..BATCH {
            match world.resource_mut::<Agenda>().pop() {
                Next::Task(task) => perform(world, task),
                // Settling can itself add to the agenda: levitation may end over water.
                Next::Settle(change) => settle(world, change),
                Next::Nothing => return,
            }
        }
        if !world.resource_mut::<Effort>().affords(BATCH * EFFORT_OF_A_TASK) {
            break;
        }
    }
    let fault = Fault::new(format!(
        "one action led to more than {MAX_EFFORT} operations, and was cut short"
    ));
    world.write_message(GameEvent::Faulted(fault));
    settle(world, Change::Anything);
    world.resource_mut::<Agenda>().abandon();
}

/// Brings what is derived up to date, and tells the watcher.
fn settle(world: &mut World, change: Change) {
    if change == Change::Anything {
        world.call(hero::derive_intrinsics, ());
    }
    audience::publish(world, change);
}

fn perform(world: &mut World, task: Task) {
    let may_touch_the_pack = task.change() == Change::Anything;
    match task {
        Task::Run(script, context) => run_script(world, script, context),
        Task::Apply(effect, tone, context) => {
            *world.resource_mut() = Focus { context, tone };
            apply::apply(world, effect, context);
        }
        Task::Suspect(fountain, chance) => world.call(world::suspect, (fountain, chance)),
        Task::CountLuck(outcome) => world.resource_mut::<Fortune>().note_outcome(outcome),
        Task::Arrive(square) => world.call(hero::arrive, square),
        Task::Stow(item) => world.call(hero::stow, item),
        Task::Strike(foe) => world.call(monster::strike, foe),
        Task::Rouse(foe) => world.call(monster::rouse, foe),
        Task::Slay(foe) => monster::slay(world, foe),
        Task::Perish(foe) => monster::perish(world, foe),
        Task::Brawl(attacker, victim) => monster::brawl(world, attacker, victim),
        Task::Drown(foe) => monster::drown(world, foe),
        Task::SpendTurn => world.call(turn::spend_turn, ()),
        Task::Round(count) => turn::round(world, count),
        Task::EndRound => turn::end_round(world),
        Task::MonstersAct(movers) => monster::take_moves(world, movers, None),
        Task::MonsterAttacks(foe, nth) => monster::attack(world, foe, nth),
    }
    if may_touch_the_pack {
        world.call(hero::take_stock, ());
    }
}
