//! The `Fountain` component, and the system that sets its flags.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    game::{
        agenda::CurrentEffect,
        world::{Board, Feature, Hidden, MagicEstimate, OwnCounters, Rulebook, UidIndex},
    },
    rules::{defs::FountainFlag, eval::FeatureFacts},
};

/// The state of a [`Feature`] that is a working fountain.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq, Reflect)]
#[reflect(Component)]
#[require(MagicEstimate)]
#[non_exhaustive]
pub struct Fountain {
    /// Whether it is magic. The player is never told.
    pub magic: bool,
    /// Whether its coins have been found.
    pub looted: bool,
    /// Whether the town watch has warned the hero not to use it.
    pub warned: bool,
}

/// Reads features as the rules see them: each one's kind, and a fountain's flags.
#[derive(SystemParam)]
pub(crate) struct Features<'w, 's> {
    features: Query<
        'w,
        's,
        (&'static Feature, Option<&'static Fountain>, Option<&'static OwnCounters>, Has<Hidden>),
    >,
}

impl Features<'_, '_> {
    pub(crate) fn facts(&self, entity: Entity) -> Option<FeatureFacts> {
        let (feature, fountain, counters, _) = self.features.get(entity).ok()?;
        let Fountain { magic, looted, warned } = fountain.copied().unwrap_or_default();
        Some(FeatureFacts {
            kind: feature.kind,
            flags: [magic, looted, warned],
            counters: counters.copied().unwrap_or_default().0,
        })
    }

    /// The feature on a square, unless it is hidden.
    pub(crate) fn visible_at(&self, board: &Board, square: IVec2) -> Option<FeatureFacts> {
        let is_visible =
            |&entity: &Entity| self.features.get(entity).is_ok_and(|(.., is_hidden)| !is_hidden);
        self.facts(board.occupants(square).find(is_visible)?)
    }
}

/// Applies a step such as `Set("fountain.looted", 1)`.
pub(crate) fn set_flag(
    In((flag, on)): In<(FountainFlag, bool)>,
    current: Res<CurrentEffect>,
    uids: Res<UidIndex>,
    mut fountains: Query<&mut Fountain>,
) {
    if let Some(mut fountain) =
        current.feature.and_then(|uid| fountains.get_mut(uids.entity(uid)?).ok())
    {
        match flag {
            FountainFlag::Magic => fountain.magic = on,
            FountainFlag::Looted => fountain.looted = on,
            FountainFlag::Warned => fountain.warned = on,
        }
    }
}

/// Gives a feature exactly this kind and these flags. Only a kind with `fountain: true` keeps a [`Fountain`].
pub(crate) fn insert_feature(state: FeatureFacts) -> impl EntityCommand<Out = ()> {
    move |mut entity: EntityWorldMut| {
        let ([magic, looted, warned], kind) = (state.flags, state.kind);
        if entity.resource::<Rulebook>().features[kind].fountain {
            entity.insert((Feature { kind }, Fountain { magic, looted, warned }));
        } else {
            entity.insert(Feature { kind }).remove_with_requires::<Fountain>();
        }
        OwnCounters::put(state.counters).apply(entity);
    }
}
