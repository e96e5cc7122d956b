//! How fast the clock runs, and how often frames are drawn.

use std::time::Duration;

use bevy::{
    prelude::*,
    window::WindowFocused,
    winit::{UpdateMode, WinitSettings},
};

use super::{Seat, autosave::Keeper, playback::Playback, settings::Settings, ui::FaultBanner};
use crate::game::Rulebook;

/// Between frames of a window that nobody is using. Input and reloads wake it sooner.
const DOZE: Duration = Duration::from_secs(1);
/// After anything has happened, it stays awake for long enough to draw the result.
const FRAMES_AWAKE: u8 = 6;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, set_speed)
        .add_systems(Last, doze.run_if(resource_exists::<WinitSettings>));
}

fn set_speed(
    seat: Seat,
    settings: Res<Settings>,
    playback: Res<Playback>,
    mut clock: ResMut<Time<Virtual>>,
) {
    clock.set_relative_speed(match (&seat.gallery, &seat.screening) {
        (Some(gallery), _) => gallery.speed(),
        (_, Some(screening)) => screening.speed(),
        _ if playback.is_showing() => settings.pace(),
        _ => 1.0,
    });
}

fn doze(
    seat: Seat,
    rules: Res<Rulebook>,
    banner: Res<FaultBanner>,
    playback: Res<Playback>,
    keeper: Res<Keeper>,
    mut focus: MessageReader<WindowFocused>,
    mut has_had_focus: Local<bool>,
    mut quiet_frames: Local<u8>,
    mut winit: ResMut<WinitSettings>,
) {
    // With no window manager, a window in full use may never be given the focus.
    *has_had_focus |= focus.read().any(|change| change.focused);
    let is_lively = !*has_had_focus
        || seat.is_watching()
        || playback.is_showing()
        || keeper.is_behind()
        || rules.is_changed()
        || banner.is_changed();
    *quiet_frames = if is_lively { 0 } else { quiet_frames.saturating_add(1) };
    winit.unfocused_mode = if *quiet_frames < FRAMES_AWAKE {
        UpdateMode::Continuous
    } else {
        UpdateMode::reactive_low_power(DOZE)
    };
}
