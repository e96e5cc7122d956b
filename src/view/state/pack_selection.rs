//! Which packs the player has switched on.

use bevy::prelude::*;

use crate::rules::{Fault, Packs, Rules, load::AvailablePack};

/// The packs that the player wants, whether or not they load.
#[derive(Resource)]
pub(crate) struct PackSelection {
    pub packs: Packs,
    /// What the Mods menu lists.
    pub offers: Vec<AvailablePack>,
    /// A warning for each two packs that change the same thing.
    pub clashes: Vec<Fault>,
    /// Why the packs are to be loaded next, though their files may not have changed.
    pub load_request: Option<LoadRequest>,
}

/// A reason to load the rules other than a changed file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum LoadRequest {
    /// The player pressed F5, or switched a pack.
    Asked,
    /// A save has brought these packs into force already, so the load changes nothing unless they differ.
    CatchUp,
}

impl PackSelection {
    pub(crate) fn new(packs: Packs, rules: &Rules) -> Self {
        Self { packs, offers: Vec::new(), clashes: rules.warnings().to_vec(), load_request: None }
    }

    /// Loads these packs soon, and watches their files from then on.
    pub(crate) fn load(&mut self, chosen: Vec<String>, why: LoadRequest) {
        (self.packs.chosen, self.load_request) = (chosen, Some(why));
    }
}
