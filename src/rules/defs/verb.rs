//! Verbs, which the hero does on purpose, and hooks, which happen to things.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::step::Step;

/// Something that is done or happens to a thing, for which the thing may have steps.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is named as in the rules reference")]
pub enum Verb {
    Quaff,
    Dip,
    Apply,
    Invoke,
    Read,
    Eat,
    Zap,
    Sit,
    Equip,
    Take,
    Pray,
    Donate,
    Start,
    Enter,
    Generate,
    Turn,
    Gain,
    Expire,
    Struck,
}

impl Verb {
    /// Whether the hero does it on purpose. The others happen to things.
    pub(crate) fn is_chosen(self) -> bool {
        self < Self::Start
    }
}

pub(crate) type Triggers = BTreeMap<Verb, Vec<Step>>;
