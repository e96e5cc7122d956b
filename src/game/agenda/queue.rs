//! The work left in this turn. It is plain data, so a prompt can suspend it and a save can keep it.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::task::{ChangeExtent, Task};
use crate::game::actions::{Answer, Prompt};

#[derive(Resource, Debug, Clone, Default)]
pub(crate) struct Agenda {
    pub(crate) queue: VecDeque<Task>,
    /// What the task in hand has led to, which comes before the rest of the queue.
    pub(crate) next: Vec<Task>,
    pub prompt: Option<Prompt>,
    /// For the task that asked, which comes next.
    pub answer: Option<Answer>,

    pub(crate) unsettled: ChangeExtent,
}

impl Agenda {
    pub(crate) fn then(&mut self, task: Task) {
        self.next.push(task);
    }

    /// Drops the tasks that are not `sound`. If the next is one, the whole turn goes with it.
    pub(crate) fn retain_sound(&mut self, is_sound: impl Fn(&Task) -> bool) {
        if !self.queue.front().is_none_or(&is_sound) {
            self.abandon();
        }
        self.queue.retain(is_sound);
    }

    pub(crate) fn abandon(&mut self) {
        *self = Self { unsettled: self.unsettled, ..default() };
    }

    /// Whether the task in hand has led to others.
    pub(crate) fn has_grown(&self) -> bool {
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
        // What settling leads to comes first, unless the task is taking up the answer that it waited for.
        let must_be_settled = task.is_none_or(|task| task.may_animate() && self.answer.is_none());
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

pub(crate) enum AgendaStep {
    Task(Task),
    Settle(ChangeExtent),
    Nothing,
}
