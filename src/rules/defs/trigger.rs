//! Triggers: the keys of a definition's `on` map, which say when its steps run.

use std::{collections::BTreeMap, fmt, str::FromStr};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, VariantAccess},
};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{step::Step, verb::Verb};
use crate::rules::text::Named;

/// Something that happens to a thing without the hero choosing it.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[non_exhaustive]
pub enum Hook {
    /// A game begins.
    Start,
    /// The hero steps on to a feature or a terrain.
    Enter,
    /// A feature or an item is made.
    Generate,
    /// A turn passes.
    Turn,
    /// An intrinsic is gained.
    Gain,
    /// An intrinsic's time runs out.
    Expire,
    /// The hero strikes a monster.
    Struck,
    /// A monster comes into the game.
    Arrive,
    /// A monster is about to die.
    Die,
    /// The hero falls into a terrain that is not firm.
    FallIn,
    /// An item falls into such a terrain.
    ItemSinks,
    /// A monster walks on to a feature or a terrain.
    Trodden,
    /// The hero attacks a monster. As with `Start`, a rule has the steps.
    Attack,
}

/// What makes a definition's steps run: a verb or a hook.
///
/// Files write either by its bare name, as in `on: {Quaff: [], Generate: []}`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Trigger {
    /// Something that the hero chooses to do.
    Verb(Verb),
    /// Something that happens without the hero choosing it.
    Hook(Hook),
}

impl From<Verb> for Trigger {
    fn from(verb: Verb) -> Self {
        Self::Verb(verb)
    }
}

impl From<Hook> for Trigger {
    fn from(hook: Hook) -> Self {
        Self::Hook(hook)
    }
}

impl Trigger {
    /// The serde type name by which the loader recognises a trigger.
    pub(crate) const TYPE_NAME: &str = "Trigger";

    pub(crate) fn spelt(spelling: &str) -> Self {
        Hook::from_str(spelling).map_or_else(|_| Verb::spelt(spelling).into(), Self::Hook)
    }

    /// How files write it.
    pub(crate) fn spelling(self) -> &'static str {
        match self {
            Self::Verb(verb) => verb.spelling(),
            Self::Hook(hook) => hook.name(),
        }
    }

    pub(crate) fn verb(self) -> Option<Verb> {
        if let Self::Verb(verb) = self { Some(verb) } else { None }
    }
}

/// The steps of a feature, item, monster, terrain or intrinsic for each trigger: its `on` field.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(transparent)]
pub(crate) struct Triggers(BTreeMap<Trigger, Vec<Step>>);

impl Triggers {
    pub(crate) fn get(&self, trigger: Trigger) -> Option<&Vec<Step>> {
        self.0.get(&trigger)
    }

    pub(crate) fn has(&self, trigger: impl Into<Trigger>) -> bool {
        self.0.contains_key(&trigger.into())
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = Trigger> {
        self.0.keys().copied()
    }

    /// What the hero can choose to do with the thing.
    pub(crate) fn verbs(&self) -> impl Iterator<Item = Verb> {
        self.keys().filter_map(Trigger::verb)
    }
}

impl Serialize for Trigger {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit_variant(Self::TYPE_NAME, 0, self.spelling())
    }
}

impl<'de> Deserialize<'de> for Trigger {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum(Self::TYPE_NAME, &[], BareName(Self::spelt))
    }
}

/// The serde visitor that reads any bare name. Packs add verbs, so the names are not known in advance.
pub(super) struct BareName<T>(pub fn(&str) -> T);

impl<'de, T> de::DeserializeSeed<'de> for BareName<T> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl<'de, T> de::Visitor<'de> for BareName<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a verb or a hook")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<T, E> {
        Ok(self.0(name))
    }

    fn visit_enum<A: de::EnumAccess<'de>>(self, data: A) -> Result<T, A::Error> {
        let (value, variant) = data.variant_seed(self)?;
        variant.unit_variant().map(|()| value)
    }
}
