//! The work left in this turn. It is plain data, so a prompt can suspend it and a save can keep it.

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Call, apply, run_script, turn};
use crate::{
    game::{Answer, Direction, GameEvent, Prompt, Uid, audience, hero, monster, world},
    rules::{
        Choice, Fault, Id, Rules, Tone,
        defs::*,
        engine::Hook,
        lang::{Effect, HeroFacts},
    },
};

/// Far beyond any real turn; it turns rules that feed on each other into an error.
const MAX_EFFORT: usize = 20_000_000;
const EFFORT_OF_A_TASK: usize = 40;

/// The work that the action in hand has taken, in the units of one operation in an expression.
#[derive(Resource, Debug, Default)]
pub(in crate::game) struct Effort(pub usize);

impl Effort {
    fn affords(&mut self, work: usize) -> bool {
        self.0 += work;
        !self.is_spent()
    }

    pub fn is_spent(&self) -> bool {
        self.0 > MAX_EFFORT
    }
}

/// What a rule is about.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::game) struct Context {
    pub item: Option<Uid>,
    pub with: Option<Uid>,
    pub feature: Option<Uid>,
    pub foe: Option<Uid>,
    pub sought: Option<char>,
    pub choice: Option<Id<Choice>>,
    pub direction: Option<Direction>,
    /// What the rule reads as `$value`.
    pub value: Option<i64>,
    /// A foe that dies of this was not killed by the hero.
    pub blameless: bool,
    /// Where the feature or foe was, which outlasts them.
    pub source: Option<IVec2>,
    /// Only the rule that the player set going records outcomes.
    pub wagered: bool,
    /// A rule run for each of many things shows no animations.
    pub quiet: bool,
}

impl Context {
    pub fn foe(foe: Uid, at: IVec2) -> Self {
        Self { foe: Some(foe), source: Some(at), ..default() }
    }

    pub fn in_passing(item: Uid) -> Self {
        Self { item: Some(item), quiet: true, ..default() }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(in crate::game) enum Task {
    Run(Script, Context),
    Apply(Effect, Tone, Context),
    /// The player's new estimate that a fountain is magic.
    Suspect(Uid, world::Suspicion),
    Arrive(IVec2),
    Stow(Uid),
    Strike(Uid),
    Rouse(Uid),
    Slay(Uid),
    /// It dies, at no one's hand that counts.
    Perish(Uid),
    Drown(Uid),
    SpendTurn,
    /// Plays rounds until the hero can act; counts them, in case that is never.
    Round(u32),
    EndRound,
    MonsterActs(Uid),
    MonsterAttacks(Uid, usize),
    /// The first attacks the second.
    Brawl(Uid, Uid),
}

impl Task {
    pub fn rule(rule: Id<RuleDef>, context: Context) -> Self {
        Self::Run(Script::Rule(rule), context)
    }

    pub fn hook(hook: Hook, context: Context) -> Self {
        Self::rule(hook.id(), context)
    }

    pub fn effect(effect: Effect, context: Context) -> Self {
        Self::Apply(effect, Tone::Neutral, context)
    }

    /// Whether it may start an animation, before which the watcher must be up to date.
    fn is_staged(&self) -> bool {
        match self {
            Self::Apply(effect, ..) => apply::is_staged(effect),
            Self::Slay(_)
            | Self::Perish(_)
            | Self::Brawl(..)
            | Self::Drown(_)
            | Self::SpendTurn => true,
            Self::MonsterAttacks(..) | Self::Strike(_) => true,
            _ => false,
        }
    }
}

#[derive(Resource, Debug, Clone, Default, Serialize, Deserialize)]
pub(in crate::game) struct Agenda {
    queue: VecDeque<Task>,
    /// What the task in hand has led to, which comes before the rest of the queue.
    next: Vec<Task>,
    pub prompt: Option<Prompt>,
    /// For the task that asked, which comes next.
    pub answer: Option<Answer>,
    /// The hero as the monsters find them. It is worked out once for all that move one after another.
    #[serde(skip)]
    pub onlookers: Option<Arc<HeroFacts>>,
}

impl Agenda {
    pub fn then(&mut self, task: Task) {
        self.next.push(task);
    }

    pub fn abandon(&mut self) {
        *self = Self::default();
    }

    /// Drops the work that names things which `rules` no longer define.
    pub fn mend(&mut self, rules: &Rules) {
        if let Some(Prompt::Form(options)) = &mut self.prompt {
            options.retain(|&kind| rules.monsters.get(kind).is_some());
        }
        let is_sound = |task: &Task| rules.missing_from(task).is_empty();
        if !self.queue.front().is_none_or(is_sound) {
            self.abandon();
        }
        self.queue.retain(is_sound);
    }

    /// Takes up the next task, if that is a monster's move.
    pub fn next_mover(&mut self) -> Option<Uid> {
        let &Task::MonsterActs(mover) = self.queue.front().filter(|_| self.next.is_empty())? else {
            return None;
        };
        self.queue.pop_front();
        Some(mover)
    }

    fn pop(&mut self) -> Option<Task> {
        while let Some(task) = self.next.pop() {
            self.queue.push_front(task);
        }
        let task = if self.prompt.is_some() { None } else { self.queue.pop_front() };
        self.onlookers.take_if(|_| !matches!(task, Some(Task::MonsterActs(_))));
        task
    }
}

/// The context and tone of the effect being applied.
#[derive(Resource, Debug, Default, Deref)]
pub(in crate::game) struct Focus {
    #[deref]
    pub context: Context,
    pub tone: Tone,
}

/// Works through the agenda until it is empty or waits on a prompt.
pub(in crate::game) fn resolve(world: &mut World) {
    world.resource_mut::<Effort>().0 = 0;
    while world.resource_mut::<Effort>().affords(EFFORT_OF_A_TASK) {
        match world.resource_mut::<Agenda>().pop() {
            Some(task) => perform(world, task),
            // Settling can itself add to the agenda: levitation may end over water.
            None if settle(world) => {}
            None => return,
        }
    }
    let fault = Fault::new(format!(
        "one action led to more than {MAX_EFFORT} operations, and was cut short"
    ));
    world.write_message(GameEvent::Faulted(fault));
    settle(world);
    world.resource_mut::<Agenda>().abandon();
}

/// Brings what is derived up to date and tells the watcher. Returns whether that made more to do.
fn settle(world: &mut World) -> bool {
    world.call(hero::derive_intrinsics, ());
    audience::publish(world);
    !world.resource::<Agenda>().next.is_empty()
}

fn perform(world: &mut World, task: Task) {
    // What settling leads to comes first, unless the task is taking up the answer that it waited for.
    if task.is_staged() && world.resource::<Agenda>().answer.is_none() && settle(world) {
        return world.resource_mut::<Agenda>().then(task);
    }
    match task {
        Task::Run(script, context) => run_script(world, script, context),
        Task::Apply(effect, tone, context) => {
            *world.resource_mut() = Focus { context, tone };
            apply::apply(world, effect, context);
        }
        Task::Suspect(fountain, chance) => world.call(world::suspect, (fountain, chance)),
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
        Task::MonsterActs(foe) => world.call(monster::take_moves, foe),
        Task::MonsterAttacks(foe, nth) => monster::attack(world, foe, nth),
    }
}
