//! The work left in this turn. It is plain data, so a prompt can suspend it and a save can keep it.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{
    paused_rule::PausedRule,
    rule_context::RuleContext,
    task::{ChangeExtent, Task},
};
use crate::{
    game::actions::{Answer, Prompt},
    rules::{Rules, defs::RuleEvent},
};

/// The queue of tasks left in this turn, and any prompt that has suspended it.
#[derive(Resource, Debug, Default)]
pub(crate) struct Agenda {
    pub(crate) queue: VecDeque<Task>,
    /// Tasks added by the current task. They run before the rest of the queue.
    pub(crate) next: Vec<Task>,
    /// Reactions, which wait for the rules under way to finish.
    pub(crate) reactions: VecDeque<Task>,
    /// The events of the current task, whose reactions have yet to be found.
    pub(crate) events: Vec<(RuleEvent, RuleContext)>,
    /// The length of the chain of reactions that led to the rule under way.
    pub(crate) chain: u8,
    pub prompt: Option<Prompt>,
    /// The player's answer, kept for the task that asked, which runs next.
    pub answer: Option<Answer>,

    /// How much may have changed since derived state was last updated ("settled").
    pub(crate) unsettled: ChangeExtent,
}

/// Written out so that undoing a trial keeps the lists' memory, which the derived `clone_from` does not.
impl Clone for Agenda {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        let Self { queue, next, events, reactions, chain, prompt, answer, unsettled } = source;
        self.reactions.clone_from(reactions);
        self.chain = *chain;
        self.events.clone_from(events);
        self.queue.clone_from(queue);
        self.next.clone_from(next);
        (self.prompt, self.answer, self.unsettled) = (prompt.clone(), answer.clone(), *unsettled);
    }
}

impl Agenda {
    pub(crate) fn then(&mut self, task: Task) {
        self.next.push(task);
    }

    /// Drops the tasks that fail `is_sound`. If the next task fails, the whole turn is dropped.
    pub(crate) fn retain_valid(&mut self, is_sound: impl Fn(&Task) -> bool) {
        if !self.queue.front().is_none_or(&is_sound) {
            self.abandon();
        }
        self.queue.retain(&is_sound);
        self.reactions.retain(is_sound);
    }

    pub(crate) fn abandon(&mut self) {
        *self = Self { unsettled: self.unsettled, ..default() };
    }

    /// The rule that waits for the answer to its question, if one does.
    pub(crate) fn paused_rule(&self) -> Option<&PausedRule> {
        let mut tasks =
            self.prompt.iter().flat_map(|_| self.next.iter().chain(&self.queue).take(1));
        tasks.find_map(|task| if let Task::Ask(paused) = task { Some(&**paused) } else { None })
    }

    /// Takes the question that has been answered off the agenda.
    pub(crate) fn end_question(&mut self) {
        self.prompt = None;
        self.queue.pop_front_if(|task| matches!(task, Task::Ask(_)));
    }

    /// Notes that `event` has happened to what `context` is about. The reactions to it are found before the next task.
    pub(crate) fn announce(&mut self, rules: &Rules, event: RuleEvent, context: RuleContext) {
        if rules.usage().reacts_to(event) {
            self.events.push((event, context));
        }
    }

    /// The amount of the damage that waits for the reactions to it, if any does.
    pub(crate) fn incoming_damage(&mut self) -> Option<&mut i64> {
        self.queue.iter_mut().find_map(|task| match task {
            Task::LandDamage(amount, ..) => Some(amount),
            _ => None,
        })
    }

    /// Whether the current task has added others.
    pub(crate) fn has_new_tasks(&self) -> bool {
        !self.next.is_empty()
    }

    pub(crate) fn note(&mut self, change: ChangeExtent) {
        self.unsettled = self.unsettled.max(change);
    }

    pub(crate) fn pop(&mut self) -> AgendaStep {
        if !self.events.is_empty() {
            return AgendaStep::FindReactions(std::mem::take(&mut self.events));
        }
        // A task is large, so where it can, the queue takes over the whole list and moves none.
        if self.queue.is_empty() && !self.next.is_empty() {
            let spare = std::mem::take(&mut self.queue).into();
            self.queue = std::mem::replace(&mut self.next, spare).into();
        }
        while let Some(task) = self.next.pop() {
            self.queue.push_front(task);
        }
        if !self.reactions.is_empty()
            && self.prompt.is_none()
            && !self.queue.iter().any(Task::is_part_of_a_rule)
        {
            // Settling may find an intrinsic gained, whose `Gain` steps belong to the rule that gave it.
            if self.unsettled > ChangeExtent::Nothing {
                return AgendaStep::Settle(std::mem::take(&mut self.unsettled));
            }
            self.reactions.pop_front().into_iter().for_each(|it| self.queue.push_front(it));
        }
        let task = self.queue.front().filter(|_| self.prompt.is_none());
        // Settling, and the tasks that it adds, come first, unless the next task has an answer waiting for it.
        let must_be_settled = task
            .is_none_or(|task| task.needs_settling_first(self.unsettled) && self.answer.is_none());
        if must_be_settled && self.unsettled > ChangeExtent::Nothing {
            return AgendaStep::Settle(std::mem::take(&mut self.unsettled));
        }
        let Some(task) = self.queue.pop_front_if(|_| self.prompt.is_none()) else {
            return AgendaStep::Nothing;
        };
        self.note(task.change());
        AgendaStep::Task(task)
    }
}

/// What the agenda does next: run a task, update derived state (`Settle`), find who reacts, or stop.
#[allow(
    clippy::large_enum_variant,
    reason = "it is never stored, and a box would cost each task an allocation"
)]
pub(crate) enum AgendaStep {
    Task(Task),
    Settle(ChangeExtent),
    FindReactions(Vec<(RuleEvent, RuleContext)>),
    Nothing,
}
