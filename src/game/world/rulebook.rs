//! The rules in force, as a resource.

use std::sync::Arc;

use bevy::prelude::{Deref, *};

use crate::rules::Rules;

/// The rules in force.
#[derive(Resource, Deref, Clone)]
pub struct Rulebook(pub(crate) Arc<Rules>);
