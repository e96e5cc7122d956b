//! `Bank`: sounds are rendered when they are first wanted, off the main thread, and forgotten when they are not.

use std::{sync::Arc, time::Duration};

use bevy::{
    platform::collections::HashMap,
    tasks::{IoTaskPool, Task, block_on},
};
use kira::{Frame, sound::static_sound::StaticSoundData};

use super::synth::render;
use crate::rules::{Id, Rules, defs::SoundDef};

const KEPT_FOR: Duration = Duration::from_secs(120);

/// The takes of each sound that has been wanted lately.
#[derive(Default)]
pub(super) struct Bank {
    sounds: HashMap<Id<SoundDef>, Takes>,
    now: Duration,
    checksum: u32,
    /// Whether a frame waits for a sound to be rendered, so that a recording is the same on every run.
    pub is_awaited: bool,
}

struct Takes {
    rendering: Option<Task<Vec<StaticSoundData>>>,
    rendered: Vec<StaticSoundData>,
    played: usize,
    wanted_at: Duration,
}

impl Bank {
    /// Begins to render a sound, unless that has been done.
    pub(super) fn prepare(&mut self, rules: &Arc<Rules>, id: Id<SoundDef>) {
        let takes = self.sounds.entry(id).or_insert_with(|| {
            let rules = rules.clone();
            // The other pool may be busy for seconds, weighing odds.
            let task = IoTaskPool::get().spawn(async move { render_takes(&rules, id) });
            Takes {
                rendering: Some(task),
                rendered: Vec::new(),
                played: 0,
                wanted_at: Duration::ZERO,
            }
        });
        takes.wanted_at = self.now;
    }

    /// The take whose turn it is, if the sound is ready.
    pub(super) fn next_take(
        &mut self,
        rules: &Arc<Rules>,
        id: Id<SoundDef>,
    ) -> Option<StaticSoundData> {
        self.prepare(rules, id);
        let takes = self.sounds.get_mut(&id)?;
        if let Some(task) = takes.rendering.take_if(|it| it.is_finished() || self.is_awaited) {
            takes.rendered = block_on(task);
        }
        let take = takes.rendered.get(takes.played.checked_rem(takes.rendered.len())?)?;
        takes.played += 1;
        Some(take.clone())
    }

    pub(super) fn forget_the_unused(&mut self, now: Duration) {
        self.now = now;
        self.sounds.retain(|_, takes| now < takes.wanted_at + KEPT_FOR);
    }

    /// Forgets every sound, if these rules' sounds differ from the last ones.
    pub(super) fn follow(&mut self, rules: &Rules) {
        if std::mem::replace(&mut self.checksum, rules.media.sounds) != self.checksum {
            self.sounds.clear();
        }
    }
}

fn render_takes(rules: &Rules, id: Id<SoundDef>) -> Vec<StaticSoundData> {
    let Some(sound) = rules.sounds.get(id) else { return Vec::new() };
    let takes = (0..sound.take_count()).map(|take| render(sound, take));
    takes
        .filter(|samples| !samples.frames.is_empty())
        .map(|samples| StaticSoundData {
            sample_rate: samples.rate,
            frames: samples.frames.iter().map(|&[left, right]| Frame { left, right }).collect(),
            settings: Default::default(),
            slice: None,
        })
        .collect()
}
