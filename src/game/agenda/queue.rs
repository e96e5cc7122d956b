//! The work left in this turn. It is plain data, so a prompt can suspend it and a save can keep it.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::task::{ChangeExtent, Task};
use crate::game::actions::{Answer, Prompt};

/// The queue of tasks left in this turn, and any prompt that has suspended it.
#[derive(Resource, Debug, Default)]
pub(crate) struct Agenda {
    pub(crate) queue: VecDeque<Task>,
    /// Tasks added by the current task. They run before the rest of the queue.
    pub(crate) next: Vec<Task>,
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
        let Self { queue, next, prompt, answer, unsettled } = source;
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
        self.queue.retain(is_sound);
    }

    pub(crate) fn abandon(&mut self) {
        *self = Self { unsettled: self.unsettled, ..default() };
    }

    /// Whether the current task has added others.
    pub(crate) fn has_new_tasks(&self) -> bool {
        !self.next.is_empty()
    }

    pub(crate) fn note(&mut self, change: ChangeExtent) {
        self.unsettled = self.unsettled.max(change);
    }

    pub(crate) fn pop(&mut self) -> AgendaStep {
        while let Some(task) = self.next.pop() {
            self.queue.push_front(task);
        }
        let task = self.queue.front().filter(|_| self.prompt.is_none());
        // Settling, and the tasks that it adds, come first, unless the next task has an answer waiting for it.
        let must_be_settled = task
            .is_none_or(|task| task.needs_settling_first(self.unsettled) && self.answer.is_none());
        if must_be_settled && self.unsettled > ChangeExtent::Nothing {
            return AgendaStep::Settle(std::mem::replace(
                &mut self.unsettled,
                ChangeExtent::Nothing,
            ));
        }
        let Some(task) = self.queue.pop_front_if(|_| self.prompt.is_none()) else {
            return AgendaStep::Nothing;
        };
        self.note(task.change());
        AgendaStep::Task(task)
    }
}

/// What the agenda does next: run a task, update derived state (`Settle`), or stop.
pub(crate) enum AgendaStep {
    Task(Task),
    Settle(ChangeExtent),
    Nothing,
}
