//! The work left in this turn. It is plain data, so a prompt can suspend it and a save can keep it.

use std::collections::VecDeque;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::task::{Change, Task};
use crate::{
    game::{action::Answer, event::Prompt},
    rules::Rules,
};

#[derive(Resource, Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Agenda {
    queue: VecDeque<Task>,
    /// What the task in hand has led to, which comes before the rest of the queue.
    next: Vec<Task>,
    pub prompt: Option<Prompt>,
    /// For the task that asked, which comes next.
    pub answer: Option<Answer>,
    #[serde(skip)]
    unsettled: Change,
}

impl Agenda {
    pub fn then(&mut self, task: Task) {
        self.next.push(task);
    }

    pub fn abandon(&mut self) {
        *self = Self { unsettled: self.unsettled, ..default() };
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

    /// Whether the task in hand has led to others.
    pub fn has_grown(&self) -> bool {
        !self.next.is_empty()
    }

    pub fn note(&mut self, change: Change) {
        self.unsettled = self.unsettled.max(change);
    }

    pub(super) fn pop(&mut self) -> Next {
        while let Some(task) = self.next.pop() {
            self.queue.push_front(task);
        }
        let task = self.queue.front().filter(|_| self.prompt.is_none());
        // What settling leads to comes first, unless the task is taking up the answer that it waited for.
        let must_be_settled = task.is_none_or(|task| task.is_staged() && self.answer.is_none());
        if must_be_settled && self.unsettled > Change::Nothing {
            return Next::Settle(std::mem::replace(&mut self.unsettled, Change::Nothing));
        }
        let Some(task) = self.queue.pop_front_if(|_| self.prompt.is_none()) else {
            return Next::Nothing;
        };
        self.note(task.change());
        Next::Task(task)
    }
}

pub(super) enum Next {
    Task(Task),
    Settle(Change),
    Nothing,
}
