//! How a fountain dries up or vanishes: the `Become` and `Vanish` steps, which suit any feature.
//!
//! The rule `drying`, in `assets/rules/fountain.ron`, decides when.
//! `view::world::fountains_and_basins` shows the dry basin.

use bevy::prelude::*;

use super::state::{Features, Fountain, insert_feature};
use crate::{
    game::{
        agenda::{Agenda, CurrentEffect, RuleContext},
        world::{Rulebook, UidIndex},
    },
    rules::{
        Id,
        defs::{FeatureDef, RuleEvent},
        eval::FeatureFacts,
    },
};

/// Triggered on a fountain, for observers, just before it dries up or vanishes.
#[derive(EntityEvent, Debug, Clone, Copy)]
#[non_exhaustive]
pub struct FountainDried {
    /// The fountain. It lives on as a dry basin, unless it vanishes.
    pub entity: Entity,
}

/// Turns the feature into another kind. A fountain that becomes a dry basin loses its [`Fountain`].
pub(crate) fn change_feature(
    In(kind): In<Id<FeatureDef>>,
    rules: Res<Rulebook>,
    current: Res<CurrentEffect>,
    uids: Res<UidIndex>,
    features: Features,
    mut agenda: ResMut<Agenda>,
    mut commands: Commands,
) {
    let Some(entity) = current.feature.and_then(|uid| uids.entity(uid)) else { return };
    let Some(old) = features.facts(entity) else { return };
    if rules.features[old.kind].fountain && !rules.features[kind].fountain {
        commands.trigger(FountainDried { entity });
        agenda.announce(&rules, RuleEvent::Dried, RuleContext { value: None, ..current.context });
    }
    commands.entity(entity).queue(insert_feature(FeatureFacts { kind, ..old }));
}

/// Removes the feature, as a fountain goes when it gives up Excalibur.
pub(crate) fn remove_feature(
    rules: Res<Rulebook>,
    current: Res<CurrentEffect>,
    uids: Res<UidIndex>,
    fountains: Query<(), With<Fountain>>,
    mut agenda: ResMut<Agenda>,
    mut commands: Commands,
) {
    let Some(entity) = current.feature.and_then(|uid| uids.entity(uid)) else { return };
    if fountains.contains(entity) {
        commands.trigger(FountainDried { entity });
        agenda.announce(&rules, RuleEvent::Dried, RuleContext { value: None, ..current.context });
    }
    commands.entity(entity).despawn();
}
