//! Which packs the player has switched on.

use bevy::prelude::*;

use crate::{
    rules::{Fault, Packs, Rules, load::AvailablePack},
    view::intent::PackCommand,
};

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

/// Sent for each change that the player makes in the Mods menu.
#[derive(Event)]
pub(crate) enum PackSwitched {
    On(String),
    Off(String),
    /// The first now comes just before the second.
    Reordered(String, String),
}

impl PackSelection {
    pub(crate) fn new(packs: Packs, rules: &Rules) -> Self {
        Self { packs, offers: Vec::new(), clashes: rules.warnings().to_vec(), load_request: None }
    }

    /// Loads these packs soon, and watches their files from then on.
    pub(crate) fn load(&mut self, chosen: Vec<String>, why: LoadRequest) {
        (self.packs.chosen, self.load_request) = (chosen, Some(why));
    }

    /// Carries out a command. The caller triggers the change, so that it is remembered.
    #[must_use]
    pub(crate) fn obey(&mut self, request: &PackCommand) -> Option<PackSwitched> {
        let mut chosen = self.packs.chosen.clone();
        let switch = apply_switch(request, &mut chosen);
        if chosen != self.packs.chosen || *request == PackCommand::Reload {
            self.load(chosen, LoadRequest::Asked);
        }
        self.offers = self.packs.offers();
        switch
    }
}

/// Changes the list of `chosen` packs, and says what is to be remembered.
fn apply_switch(request: &PackCommand, chosen: &mut Vec<String>) -> Option<PackSwitched> {
    let place = |key: &str| chosen.iter().position(|it| it == key);
    match request {
        PackCommand::Switch(key, true) => {
            chosen.extend(place(key).is_none().then(|| key.clone()));
            Some(PackSwitched::On(key.clone()))
        }
        PackCommand::Switch(key, false) => {
            chosen.retain(|it| it != key);
            Some(PackSwitched::Off(key.clone()))
        }
        PackCommand::Shift(key, by) => {
            let at = place(key)?;
            let to = at.saturating_add_signed(*by).min(chosen.len() - 1);
            chosen.swap(at, to);
            (at != to).then(|| {
                PackSwitched::Reordered(chosen[at.min(to)].clone(), chosen[at.max(to)].clone())
            })
        }
        PackCommand::Reload | PackCommand::Browse => None,
    }
}
