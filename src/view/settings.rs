//! The player's preferences, kept between runs.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{prelude::*, window::WindowMode};
use serde::{Deserialize, Serialize};

use super::{Frame, ui::Log};
use crate::{game::Home, rules::Tone};

const FILE: &str = "settings.ron";

pub(super) fn plugin(app: &mut App) {
    let recalled =
        app.world().get_resource::<Home>().map_or(Ok(default()), |home| home.recall(FILE));
    let settings: Settings = recalled.inspect_err(|error| warn!("{error}")).unwrap_or_default();
    let edited = resource_changed::<Settings>.and_then(not(resource_added::<Settings>));
    app.insert_resource(settings.within_bounds()).add_systems(
        Update,
        (fill_screen.run_if(resource_changed::<Settings>), keep.run_if(edited))
            .after(Frame::Decide),
    );
}

/// A field that is missing from the file takes its default, and an unknown one is ignored.
#[derive(Resource, Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    /// In percent, as is the interface's scale.
    pub animation_speed: u32,
    pub interface_scale: u32,
    /// Interface units to an art pixel.
    pub zoom: u32,
    pub reduced_motion: bool,
    pub reduced_flashing: bool,
    pub full_screen: bool,
    pub tips: bool,
    /// Empty for the one that the rules name.
    pub fruit: String,
    /// By the id of a command, for those that are not on their usual keys.
    pub keys: BTreeMap<String, String>,
    pub tips_seen: BTreeSet<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            animation_speed: 100,
            interface_scale: 100,
            zoom: 3,
            reduced_motion: false,
            reduced_flashing: false,
            full_screen: false,
            tips: true,
            fruit: String::new(),
            keys: default(),
            tips_seen: default(),
        }
    }
}

impl Settings {
    pub const SPEEDS: [u32; 6] = [50, 75, 100, 150, 200, 400];
    pub const SCALES: [u32; 6] = [70, 80, 90, 100, 110, 125];
    pub const ZOOMS: [u32; 4] = [2, 3, 4, 5];

    /// The one of `steps` that is `by` places on from `value`.
    pub fn nudge(steps: &[u32], value: u32, by: isize) -> u32 {
        steps[steps
            .partition_point(|&step| step < value)
            .saturating_add_signed(by)
            .min(steps.len() - 1)]
    }

    fn within_bounds(mut self) -> Self {
        let bound = |value: u32, steps: &[u32]| value.clamp(steps[0], steps[steps.len() - 1]);
        self.animation_speed = bound(self.animation_speed, &Self::SPEEDS);
        self.interface_scale = bound(self.interface_scale, &Self::SCALES);
        self.zoom = bound(self.zoom, &Self::ZOOMS);
        self.fruit = self.fruit.replace(char::is_control, " ");
        self
    }

    pub fn pace(&self) -> f32 {
        self.animation_speed as f32 / 100.0
    }

    pub fn with(&self, change: impl FnOnce(&mut Self)) -> Box<Self> {
        let mut changed = Box::new(self.clone());
        change(&mut changed);
        changed
    }
}

fn keep(settings: Res<Settings>, home: Option<Res<Home>>, mut log: ResMut<Log>) {
    if let Some(Err(error)) = home.map(|home| home.keep(FILE, &*settings)) {
        log.note(format!("The settings could not be kept: {error}."), Tone::Bad);
    }
}

fn fill_screen(settings: Res<Settings>, mut window: Single<&mut Window>) {
    let full = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    let mode = if settings.full_screen { full } else { WindowMode::Windowed };
    if window.mode != mode {
        window.mode = mode;
    }
}
