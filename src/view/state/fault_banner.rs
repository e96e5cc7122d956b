//! Which faults are on show, and which wait their turn.

use bevy::prelude::*;

use crate::rules::{Fault, Faults, defs::Label};

/// As many faults as fit in the banner.
pub(crate) const FAULTS_PER_PAGE: usize = 3;

/// What the red banner over the world is showing: faults in the rules or in the player's files.
#[derive(Resource, Debug, Default, PartialEq)]
pub(crate) enum FaultBanner {
    #[default]
    Hidden,
    /// A reload failed. The number is the place of the first fault on show.
    NotLoaded(Faults, usize),
    /// A rule went wrong as it ran.
    InPlay(Fault),
    /// A title, faults in one of the player's files, and the place of the first on show.
    Notice(Label, Faults, usize),
}

impl FaultBanner {
    /// Shows the result of a reload. A notice that this covers comes back afterwards.
    pub(crate) fn show_reload(&mut self, faults: Option<Faults>, notices: &mut Notices) {
        let result = faults.map_or(Self::Hidden, |faults| Self::NotLoaded(faults, 0));
        if let Self::Notice(title, covered, _) = std::mem::replace(self, result) {
            notices.0.insert(0, (title, covered));
        }
    }

    pub(crate) fn turn_page(&mut self) {
        if let Self::NotLoaded(faults, first) | Self::Notice(_, faults, first) = self {
            *first = Some(*first + FAULTS_PER_PAGE)
                .filter(|&next| next < faults.iter().len())
                .unwrap_or(0);
        }
    }
}

/// Faults in the player's own files, each under a title, which wait until the banner is free.
#[derive(Resource, Default)]
pub(crate) struct Notices(pub(crate) Vec<(Label, Faults)>);

impl Notices {
    /// Queues faults for the banner, in place of any earlier ones under this title.
    pub(crate) fn report(&mut self, title: Label, faults: Vec<Fault>) {
        self.0.retain(|(waiting, _)| *waiting != title);
        let faults = Faults::of(faults).inspect(|faults| warn!("{faults}"));
        // An empty list takes down a banner whose faults have been fixed.
        self.0.push((title, faults.unwrap_or(Faults(Vec::new()))));
    }
}
