//! Rules, formulas and messages, and how the game refers to a list of steps.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{FeatureDef, IntrinsicDef, ItemDef, MonsterDef};
use crate::rules::{
    Id, Kind, Rules,
    lang::{Expr, Step, Template},
    named::named_enum,
};

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RuleDef {
    pub id: Id<RuleDef>,
    pub then: Vec<Step>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FormulaDef {
    pub id: Id<FormulaDef>,
    pub value: Expr,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MessageDef {
    #[serde(rename = "id")]
    _id: Id<MessageDef>,
    pub text: Template,
    #[serde(default)]
    pub tone: Tone,
}

/// Whether something is welcome news.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Tone {
    /// Worth hoping for.
    Good,
    /// Neither here nor there.
    #[default]
    Neutral,
    /// Worth fearing.
    Bad,
    /// A rare prize.
    Great,
}

named_enum! {
    /// Something that is done or happens to a thing, for which the thing may have steps.
    #[non_exhaustive]
    pub enum Verb {
        Quaff = "quaff",
        Dip = "dip",
        Apply = "apply",
        Invoke = "invoke",
        Read = "read",
        Eat = "eat",
        Zap = "zap",
        Sit = "sit",
        Equip = "equip",
        Take = "take",
        Pray = "pray",
        Donate = "donate",
        Start = "start",
        Enter = "enter",
        Generate = "generate",
        Turn = "turn",
        Gain = "gain",
        Expire = "expire",
        Struck = "struck",
    }
}

impl Verb {
    /// Whether the hero does it on purpose. The others happen to things.
    pub(crate) fn is_chosen(self) -> bool {
        self < Self::Start
    }
}

pub(crate) type Triggers = BTreeMap<Verb, Vec<Step>>;

/// Names a list of steps, so that work in progress can be stored as data.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Script {
    Rule(Id<RuleDef>),
    Feature(Id<FeatureDef>, Verb),
    Item(Id<ItemDef>, Verb),
    Intrinsic(Id<IntrinsicDef>, Verb),
    Monster(Id<MonsterDef>, Verb),
    Attack(Id<MonsterDef>, usize),
}

impl Script {
    pub fn all(rules: &Rules) -> impl Iterator<Item = Self> {
        let features = rules.features.values();
        let features =
            features.flat_map(|def| def.on.keys().map(|&verb| Self::Feature(def.id, verb)));
        let items = rules.items.values();
        let items = items.flat_map(|def| def.on.keys().map(|&verb| Self::Item(def.id, verb)));
        let intrinsics = rules.intrinsics.values();
        let intrinsics =
            intrinsics.flat_map(|def| def.on.keys().map(|&verb| Self::Intrinsic(def.id, verb)));
        let monsters = rules.monsters.values();
        let monsters =
            monsters.flat_map(|def| def.on.keys().map(|&verb| Self::Monster(def.id, verb)));
        let attacks = rules.monsters.values();
        let attacks =
            attacks.flat_map(|def| (0..def.attacks.len()).map(|nth| Self::Attack(def.id, nth)));
        rules
            .rules
            .values()
            .map(|def| Self::Rule(def.id))
            .chain(features)
            .chain(items)
            .chain(intrinsics)
            .chain(monsters)
            .chain(attacks)
    }

    /// Empty if its owner has no such steps.
    pub fn steps(self, rules: &Rules) -> &[Step] {
        let steps = match self {
            Self::Rule(id) => Some(&rules.rules[id].then),
            Self::Feature(id, verb) => rules.features[id].on.get(&verb),
            Self::Item(id, verb) => rules.items[id].on.get(&verb),
            Self::Intrinsic(id, verb) => rules.intrinsics[id].on.get(&verb),
            Self::Monster(id, verb) => rules.monsters[id].on.get(&verb),
            Self::Attack(id, nth) => rules.monsters[id].attacks.get(nth).map(|attack| &attack.then),
        };
        steps.map_or(&[], Vec::as_slice)
    }

    /// The kind and id of the definition in which the steps are written.
    pub fn owner(self) -> (&'static str, &'static str) {
        match self {
            Self::Rule(id) => (RuleDef::KIND, id.as_str()),
            Self::Feature(id, _) => (FeatureDef::KIND, id.as_str()),
            Self::Item(id, _) => (ItemDef::KIND, id.as_str()),
            Self::Intrinsic(id, _) => (IntrinsicDef::KIND, id.as_str()),
            Self::Attack(id, _) | Self::Monster(id, _) => (MonsterDef::KIND, id.as_str()),
        }
    }
}
