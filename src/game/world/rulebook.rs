//! The rules in force, as a resource.

use std::sync::Arc;

use bevy::prelude::{Deref, *};

use crate::rules::Rules;

/// The loaded `Rules` that the game is being played by.
#[derive(Resource, Deref, Clone)]
pub struct Rulebook(pub(crate) Arc<Rules>);
