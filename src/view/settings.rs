//! The player's preferences, kept between runs.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{prelude::*, window::WindowMode};

use super::system_order::ViewSystems;
use crate::platform::IS_A_DESKTOP;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Settings>().add_systems(
        Update,
        fill_screen.run_if(resource_changed::<Settings>).after(ViewSystems::Decide),
    );
}

/// The player's preferences, as `settings.ron` holds them.
#[derive(Resource, Debug, Clone, PartialEq)]
pub(crate) struct Settings {
    /// In percent, as is the interface's scale.
    pub animation_speed: u32,
    pub interface_scale: u32,
    /// Interface units to an art pixel.
    pub zoom: u32,
    /// In percent. The ambience is features, the air and the themes; the effects are all the rest.
    pub master_volume: u32,
    pub effects_volume: u32,
    pub ambience_volume: u32,
    pub mute: bool,
    pub reduced_motion: bool,
    pub reduced_flashing: bool,
    pub smooth_font: bool,
    pub full_screen: bool,
    pub tips: bool,
    /// The favourite fruit, or empty for the one that the rules name.
    pub fruit: String,
    /// The key of each command that is not on its usual one, by the id of the command.
    pub keys: BTreeMap<String, String>,
    pub tips_seen: BTreeSet<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            animation_speed: 100,
            interface_scale: 100,
            zoom: 3,
            master_volume: 100,
            effects_volume: 100,
            ambience_volume: 100,
            mute: false,
            reduced_motion: false,
            reduced_flashing: false,
            smooth_font: false,
            full_screen: false,
            tips: true,
            fruit: String::new(),
            keys: default(),
            tips_seen: default(),
        }
    }
}

impl Settings {
    pub(crate) const SPEEDS: [u32; 6] = [50, 75, 100, 150, 200, 400];
    pub(crate) const SCALES: [u32; 6] = [70, 80, 90, 100, 110, 125];
    pub(crate) const ZOOMS: [u32; 4] = [2, 3, 4, 5];
    pub(crate) const VOLUMES: [u32; 11] = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100];

    /// The one of `steps` that is `by` places on from `value`.
    pub(crate) fn nudge(steps: &[u32], value: u32, by: isize) -> u32 {
        steps[steps
            .partition_point(|&step| step < value)
            .saturating_add_signed(by)
            .min(steps.len() - 1)]
    }

    pub(crate) fn pace(&self) -> f32 {
        self.animation_speed as f32 / 100.0
    }

    pub(crate) fn with(&self, change: impl FnOnce(&mut Self)) -> Box<Self> {
        let mut changed = Box::new(self.clone());
        change(&mut changed);
        changed
    }
}

fn fill_screen(settings: Res<Settings>, mut window: Single<&mut Window>) {
    let full = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    let mode = if settings.full_screen && IS_A_DESKTOP { full } else { WindowMode::Windowed };
    if window.mode != mode {
        window.mode = mode;
    }
}
