//! `Tap`: where the speakers draw their samples, from another thread.

use std::sync::{Mutex, MutexGuard, PoisonError};

use bevy::prelude::Resource;
use kira::backend::Renderer;

/// Samples a second, unless a device has a rate of its own.
pub(crate) const MIXING_RATE: u32 = 48_000;
/// How long all sound takes to come and go, with the focus or the mute key.
const FADE_SECONDS: f32 = 0.15;

/// Whether there is anything to play on, as far as is known.
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum SpeakerStatus {
    #[default]
    Present,
    Missing,
}

/// What the game and the speakers share.
#[derive(Default)]
pub(crate) struct Tap {
    flow: Mutex<Flow>,
    /// Apart from `flow`, since this one is held while samples are worked out, and no frame should wait for that.
    source: Mutex<Option<Source>>,
}

/// How things stand between the game and the speakers.
#[derive(Clone, Copy, Default)]
pub(super) struct Flow {
    /// Whether the game wants to be heard.
    pub is_wanted: bool,
    /// Whether samples are being drawn.
    pub is_drawn: bool,
    /// Whether there is a mixer to draw them from.
    pub is_fed: bool,
    pub status: SpeakerStatus,
}

struct Source {
    renderer: Renderer,
    rate: u32,
    gain: f32,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Tap {
    /// Says whether the game wants to be heard, and gives how things stood before.
    pub(super) fn want(&self, is_wanted: bool) -> Flow {
        let mut flow = lock(&self.flow);
        Flow { is_wanted: std::mem::replace(&mut flow.is_wanted, is_wanted), ..*flow }
    }

    pub(super) fn feed(&self, renderer: Renderer) {
        *lock(&self.source) = Some(Source { renderer, rate: MIXING_RATE, gain: 0.0 });
        lock(&self.flow).is_fed = true;
    }

    pub(crate) fn is_wanted(&self) -> bool {
        lock(&self.flow).is_wanted
    }

    /// Fills `samples`, whose channels are interleaved.
    pub(crate) fn fill(&self, samples: &mut [f32], channels: u16, rate: u32) {
        let way = {
            let mut flow = lock(&self.flow);
            (flow.is_drawn, flow.status) = (true, SpeakerStatus::Present);
            if flow.is_wanted { 1.0 } else { -1.0 }
        };
        let mut source = lock(&self.source);
        let Some(source) = &mut *source else { return samples.fill(0.0) };
        if std::mem::replace(&mut source.rate, rate) != rate {
            source.renderer.on_change_sample_rate(rate);
        }
        source.renderer.on_start_processing();
        source.renderer.process(samples, channels);
        for frame in samples.chunks_mut(channels.into()) {
            source.gain = (source.gain + way / (FADE_SECONDS * rate as f32)).clamp(0.0, 1.0);
            frame.iter_mut().for_each(|it| *it *= source.gain * source.gain);
        }
    }

    /// Whether sound is not wanted and has faded away, so that the speakers can be let go.
    pub(crate) fn has_run_dry(&self) -> bool {
        !self.is_wanted() && lock(&self.source).as_ref().is_none_or(|it| it.gain == 0.0)
    }

    /// Says that samples are no longer drawn. What was playing is dropped, since it would be stale by the time that they are.
    pub(crate) fn stop(&self, status: SpeakerStatus) {
        *lock(&self.source) = None;
        let mut flow = lock(&self.flow);
        *flow = Flow { is_drawn: false, is_fed: false, status, ..*flow };
    }
}
