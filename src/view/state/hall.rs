//! What the window remembers of the Hall, the sandbox, from one game there to the next.

use std::collections::BTreeSet;

use bevy::prelude::*;

use crate::{
    rules::{Id, defs::Outcome},
    view::intent::Intent,
};

/// Whether an outcome that is picked from the odds is for real, and not a show.
#[derive(Resource, Default)]
pub(crate) struct RealFights(pub bool);

/// The outcomes that have come up in the Hall since the window opened. Their rows are ticked.
#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct SeenOutcomes(BTreeSet<Id<Outcome>>);

/// The newcomer's tour, as the rest of the view needs to know it.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct TourHint {
    pub is_touring: bool,
    /// What the hint asks for, while one is in sight.
    pub action: Option<Intent>,
    /// The hint points at the button that has this intent, or at this square.
    pub button: Option<Intent>,
    pub square: Option<IVec2>,
}

impl TourHint {
    /// The tour's name among the tips that have been seen.
    pub(crate) const TIP_ID: &str = "hall_tour";
}
