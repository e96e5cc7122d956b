//! Slow work, such as weighing odds, done on another thread so that no frame waits for it.

use std::sync::Arc;

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, block_on},
};

use crate::{game::Rulebook, rules::Rules};

/// How background work stands, for the whole view.
#[derive(Resource, Default)]
pub(crate) struct BackgroundWork {
    /// Whether a frame waits for it after all, so that a recording is the same on every run.
    pub is_awaited: bool,
    /// Set whenever some is under way, to keep the window awake.
    pub is_under_way: bool,
}

/// One question at a time, worked out in the background. Keep it in a `Local`.
pub(crate) struct Job<Q, A> {
    /// The latest question that was begun, and the rules that it was asked under.
    asked: Option<(Q, Arc<Rules>)>,
    task: Option<Task<A>>,
}

impl<Q, A> Default for Job<Q, A> {
    fn default() -> Self {
        Self { asked: None, task: None }
    }
}

/// A system parameter that runs [`Job`]s.
#[derive(SystemParam)]
pub(crate) struct Background<'w> {
    rules: Res<'w, Rulebook>,
    work: ResMut<'w, BackgroundWork>,
}

impl Background<'_> {
    /// Call this on every frame. It gives the answer once, when that is ready.
    ///
    /// The work begins again whenever the question or the rules change, and a stale answer is dropped.
    pub(crate) fn answer<Q: Clone + PartialEq + Send + 'static, A: Send + 'static>(
        &mut self,
        job: &mut Job<Q, A>,
        question: &Q,
        work: impl FnOnce(&Arc<Rules>, Q) -> A + Send + 'static,
    ) -> Option<A> {
        let is_current =
            |(asked, rules): &(Q, _)| asked == question && Arc::ptr_eq(rules, &self.rules.0);
        if !job.asked.as_ref().is_some_and(is_current) {
            let (question, rules) =
                job.asked.insert((question.clone(), self.rules.0.clone())).clone();
            // Dropping the old task cancels it, unless it has begun.
            job.task =
                Some(AsyncComputeTaskPool::get().spawn(async move { work(&rules, question) }));
        }
        self.work.is_under_way |= job.task.is_some();
        job.task.take_if(|task| task.is_finished() || self.work.is_awaited).map(block_on)
    }
}
