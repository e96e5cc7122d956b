//! How fast the clock runs, and how often frames are drawn.

use std::time::Duration;

use bevy::{
    prelude::*,
    winit::{UpdateMode, WinitSettings},
};

use crate::{
    game::Rulebook,
    view::{
        attention::Attention,
        background::BackgroundWork,
        files::{Autosave, HotReload},
        playback::Playback,
        screen::Screen,
        settings::Settings,
        state::FaultBanner,
    },
};

/// The time between frames of a window that nobody is using. Input and reloads wake it sooner.
const IDLE_FRAME_TIME: Duration = Duration::from_secs(1);
/// After anything has happened, the window stays awake for long enough to draw the result.
const FRAMES_AWAKE: u8 = 6;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, set_clock.run_if(|screen: Res<State<Screen>>| !screen.is_watched()))
        .add_systems(Last, slow_down_when_idle.run_if(resource_exists::<WinitSettings>));
}

/// Animations play at the speed in the settings. The Gallery and replays set the clock themselves.
fn set_clock(settings: Res<Settings>, playback: Res<Playback>, mut clock: ResMut<Time<Virtual>>) {
    clock.set_relative_speed(if playback.is_showing() { settings.pace() } else { 1.0 });
}

fn slow_down_when_idle(
    screen: Res<State<Screen>>,
    reload: Res<HotReload>,
    rules: Res<Rulebook>,
    banner: Res<FaultBanner>,
    playback: Res<Playback>,
    autosave: Res<Autosave>,
    mut work: ResMut<BackgroundWork>,
    attention: Res<Attention>,
    mut quiet_frames: Local<u8>,
    mut winit: ResMut<WinitSettings>,
) {
    let is_lively = std::mem::take(&mut work.is_under_way)
        || !attention.has_had_focus
        || screen.is_watched() && !attention.is_covered
        || reload.is_loading()
        || playback.is_showing() && !attention.is_covered
        || autosave.is_behind()
        || rules.is_changed()
        || banner.is_changed();
    *quiet_frames = if is_lively { 0 } else { quiet_frames.saturating_add(1) };
    winit.unfocused_mode = if *quiet_frames < FRAMES_AWAKE {
        winit.focused_mode
    } else {
        UpdateMode::reactive_low_power(IDLE_FRAME_TIME)
    };
}
