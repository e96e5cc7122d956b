//! Fountains and other fixtures.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    map::Map,
    uid::{Uid, Uids},
};
use crate::{
    game::{
        Rulebook,
        flow::{self, Agenda, Context, Focus, Task},
        setup::NewGame,
    },
    rules::{
        Id, Magic, Verb,
        defs::{FeatureDef, FountainFlag},
        eval::FeatureFacts,
        odds::{Chance, GameMode, OddsQuery},
        script::Script,
    },
};

/// A fixture on a square, such as a fountain, a dry basin or a torch.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Feature {
    /// What it is.
    pub kind: Id<FeatureDef>,
}

impl Feature {
    pub(crate) fn facts(self, fountain: Option<&Fountain>) -> FeatureFacts {
        let Fountain { magic, looted, warned } = fountain.copied().unwrap_or_default();
        FeatureFacts { kind: self.kind, flags: [magic, looted, warned] }
    }
}

/// The state of a [`Feature`] that is a working fountain.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[require(Suspicion)]
#[non_exhaustive]
pub struct Fountain {
    /// Whether it is magic. The player is never told.
    pub magic: bool,
    /// Whether its coins have been found.
    pub looted: bool,
    /// Whether the watch has warned the hero off it.
    pub warned: bool,
}

/// The chance that a fountain is magic, for all that the player knows, unless it cannot be weighed.
#[derive(Component, Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Suspicion(pub Option<Chance>);

impl Suspicion {
    const UNKNOWN: &str = "?";
}

impl Default for Suspicion {
    fn default() -> Self {
        Self(Some(Chance::default()))
    }
}

impl From<Suspicion> for String {
    fn from(suspicion: Suspicion) -> Self {
        suspicion.0.map_or_else(|| Suspicion::UNKNOWN.to_owned(), |chance| chance.to_string())
    }
}

impl TryFrom<String> for Suspicion {
    type Error = num_rational::ParseRatioError;

    fn try_from(fraction: String) -> Result<Self, Self::Error> {
        (fraction != Self::UNKNOWN).then(|| fraction.parse()).transpose().map(Self)
    }
}

pub(crate) fn spawn_feature(
    world: &mut World,
    kind: Id<FeatureDef>,
    square: IVec2,
    magic: Magic,
) -> Entity {
    let at = world.resource::<Map>().place(square);
    let (uid, entity) = Uids::spawn(world, (Feature { kind }, at));
    if world.resource::<Rulebook>().features[kind].fountain {
        world.entity_mut(entity).insert(Fountain::default());
        set_magic(world, uid, kind, magic);
    }
    entity
}

/// Makes a fountain magic or plain and tells the player, or rolls it in secret as at generation.
pub(crate) fn set_magic(world: &mut World, uid: Uid, kind: Id<FeatureDef>, magic: Magic) {
    let Some(entity) = world.resource::<Uids>().entity(uid) else { return };
    let Some(mut fountain) = world.get_mut::<Fountain>(entity) else { return };
    fountain.magic = magic == Magic::Magic;
    let mut suspicion = Some(Chance::from_integer(u8::from(fountain.magic).into()));
    if magic == Magic::Unknown {
        let script = Script::Feature(kind, Verb::Generate);
        let context = Context { feature: Some(uid), quiet: true, ..default() };
        // A trial weighs its own odds, and would otherwise do this at every try.
        suspicion = match world.resource::<NewGame>().mode() {
            GameMode::Trial => None,
            mode => {
                let making = OddsQuery::certain(script, flow::facts(world, context), mode);
                making.chance_of_leaving_magic(world.resource::<Rulebook>())
            }
        };
        world.resource_mut::<Agenda>().then(Task::Run(script, context));
    }
    world.entity_mut(entity).insert(Suspicion(suspicion));
}

/// Gives a feature exactly this kind and these flags.
pub(crate) fn put_feature(world: &mut World, uid: Uid, state: FeatureFacts) {
    let Some(entity) = world.resource::<Uids>().entity(uid) else { return };
    let ([magic, looted, warned], kind) = (state.flags, state.kind);
    if world.resource::<Rulebook>().features[kind].fountain {
        world.entity_mut(entity).insert((Feature { kind }, Fountain { magic, looted, warned }));
    } else {
        world.entity_mut(entity).insert(Feature { kind }).remove_with_requires::<Fountain>();
    }
}

pub(crate) fn suspect(
    In((fountain, chance)): In<(Uid, Suspicion)>,
    uids: Res<Uids>,
    mut suspicions: Query<&mut Suspicion>,
) {
    if let Some(mut suspicion) = uids.entity(fountain).and_then(|at| suspicions.get_mut(at).ok()) {
        *suspicion = chance;
    }
}

fn in_focus(focus: &Focus, uids: &Uids) -> Option<Entity> {
    uids.entity(focus.feature?)
}

pub(crate) fn set_fountain_flag(
    In((flag, on)): In<(FountainFlag, bool)>,
    focus: Res<Focus>,
    uids: Res<Uids>,
    mut fountains: Query<&mut Fountain>,
) {
    if let Some(mut fountain) = in_focus(&focus, &uids).and_then(|at| fountains.get_mut(at).ok()) {
        match flag {
            FountainFlag::Magic => fountain.magic = on,
            FountainFlag::Looted => fountain.looted = on,
            FountainFlag::Warned => fountain.warned = on,
        }
    }
}

pub(crate) fn change_feature(
    In(kind): In<Id<FeatureDef>>,
    rules: Res<Rulebook>,
    focus: Res<Focus>,
    uids: Res<Uids>,
    mut commands: Commands,
) {
    let Some(entity) = in_focus(&focus, &uids) else { return };
    let mut feature = commands.entity(entity);
    feature.insert(Feature { kind });
    if rules.features[kind].fountain {
        feature.insert_if_new(Fountain::default());
    } else {
        feature.remove_with_requires::<Fountain>();
    }
}

pub(crate) fn remove_feature(focus: Res<Focus>, uids: Res<Uids>, mut commands: Commands) {
    if let Some(entity) = in_focus(&focus, &uids) {
        commands.entity(entity).despawn();
    }
}
