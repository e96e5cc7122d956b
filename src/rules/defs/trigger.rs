//! Triggers: the keys of a definition's `on` map, which say when its steps run.

use std::{collections::BTreeMap, fmt, sync::LazyLock};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, VariantAccess},
};
use strum::{IntoStaticStr, VariantArray};

use super::{
    engine_ids::EngineRule,
    step::Step,
    verb::{Verb, VerbSpec},
};
use crate::rules::text::{Named, capitalised};

/// Something that happens to a thing without the hero choosing it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Hook {
    /// A game begins.
    Start,
    /// The hero steps on to a feature.
    Enter,
    /// A feature or an item is made.
    Generate,
    /// A turn passes for an intrinsic or a monster.
    Turn,
    /// An intrinsic is gained.
    Gain,
    /// An intrinsic's time runs out.
    Expire,
    /// The hero strikes a monster.
    Struck,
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
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let verbs = Verb::VARIANTS.iter().copied().map(Self::Verb);
        verbs.chain(Hook::VARIANTS.iter().copied().map(Self::Hook))
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Verb(verb) => verb.name(),
            Self::Hook(hook) => hook.name(),
        }
    }

    pub(crate) fn verb(self) -> Option<Verb> {
        if let Self::Verb(verb) = self { Some(verb) } else { None }
    }

    /// The verb's spec. A hook borrows a verb's, so that a trial can run one such as `Generate` as if it were a verb.
    pub(crate) fn spec(self) -> VerbSpec {
        match self {
            Self::Verb(verb) => verb.spec(),
            Self::Hook(Hook::Start) => {
                VerbSpec { rule: Some(EngineRule::HeroStarts), ..Verb::Pray.spec() }
            }
            Self::Hook(Hook::Generate) => Verb::Quaff.spec(),
            Self::Hook(_) => Verb::Apply.spec(),
        }
    }
}

/// The steps of a feature, item, monster or intrinsic for each trigger: its `on` field.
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

/// How files write each of [`Trigger::all`].
static SPELLINGS: LazyLock<Vec<&str>> =
    LazyLock::new(|| Trigger::all().map(|it| &*capitalised(it.name()).leak()).collect());

impl Serialize for Trigger {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let nth = Self::all().position(|it| it == *self).unwrap_or_default();
        serializer.serialize_unit_variant("Trigger", nth as u32, SPELLINGS[nth])
    }
}

impl<'de> Deserialize<'de> for Trigger {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum("Trigger", &SPELLINGS, TriggerVisitor)
    }
}

/// The serde visitor that reads a [`Trigger`] as one flat enum, which serde cannot derive for a nested one.
struct TriggerVisitor;

impl<'de> de::DeserializeSeed<'de> for TriggerVisitor {
    type Value = Trigger;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Trigger, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl<'de> de::Visitor<'de> for TriggerVisitor {
    type Value = Trigger;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a verb or a hook")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Trigger, E> {
        let found = Trigger::all().zip(&*SPELLINGS).find(|(_, spelling)| **spelling == name);
        found.map(|(trigger, _)| trigger).ok_or_else(|| E::unknown_variant(name, &SPELLINGS))
    }

    fn visit_enum<A: de::EnumAccess<'de>>(self, data: A) -> Result<Trigger, A::Error> {
        let (trigger, variant) = data.variant_seed(self)?;
        variant.unit_variant().map(|()| trigger)
    }
}
