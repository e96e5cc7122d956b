//! Kinds of monster, which are also the forms that a hero can take.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{
    art::{Appearance, SpriteDef},
    class::{ClassDef, TagDef},
    expr::Expr,
    feature::FeatureDef,
    influence::{Bend, Reaction},
    intrinsic::{Ability, IntrinsicDef},
    item::ItemDef,
    step::Step,
    template::Template,
    trigger::Triggers,
};
use crate::rules::{id::Id, text::with_own_article};

/// The definition of a kind of monster, which is also a form that the hero can polymorph into.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MonsterDef {
    pub(crate) id: Id<MonsterDef>,
    pub(crate) name: String,
    /// What it does, in a line. Its blows and its corpse are described by themselves.
    pub(crate) about: Option<Template>,
    /// The article to use in place of "a" or "the". It is empty for a proper name such as Medusa.
    pub(crate) article: Option<String>,
    pub(crate) class: Id<ClassDef>,
    pub(crate) sprite: Id<SpriteDef>,
    #[serde(default)]
    pub(crate) looks: Vec<Appearance>,
    pub(crate) level: i32,
    /// Its hit points, in place of the formula `monster_hp`.
    pub(crate) hp: Option<Expr>,
    pub(crate) speed: u8,
    pub(crate) ac: i32,
    pub(crate) experience: u32,
    #[serde(default)]
    pub(crate) attacks: Vec<Attack>,
    #[serde(default)]
    pub(crate) abilities: Vec<Ability>,
    #[serde(default)]
    pub(crate) tags: Vec<Id<TagDef>>,
    #[serde(default)]
    pub(crate) peaceful: bool,
    /// The monster's intrinsics, which the hero also has while in its form.
    #[serde(default)]
    pub(crate) intrinsics: Vec<Id<IntrinsicDef>>,
    /// The monster's percentage chance to resist an enchantment.
    #[serde(default)]
    pub(crate) willpower: u8,
    /// Whether a polymorph can pick this monster as the hero's form.
    #[serde(default = "yes")]
    pub(crate) form: bool,
    /// Whether the monster lies in wait, unseen or looking like its `disguise`.
    #[serde(default)]
    pub(crate) hides: bool,
    pub(crate) disguise: Option<Id<FeatureDef>>,
    #[serde(default)]
    pub(crate) on: Triggers,
    /// Its bends and reactions hold while the hero has its form.
    #[serde(default)]
    pub(crate) bends: Vec<Bend>,
    #[serde(default)]
    pub(crate) reactions: Vec<Reaction>,
    /// Items that the monster may be created with, each with how many: 0 for none.
    #[serde(default)]
    pub(crate) carries: BTreeMap<Id<ItemDef>, Expr>,
    /// Items that the monster may drop on death, besides those that it carries. It drops none if it drowns.
    #[serde(default)]
    pub(crate) leaves: BTreeMap<Id<ItemDef>, Expr>,
}

/// One of a monster's attacks: its range, its damage and the steps that follow a hit.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Attack {
    #[serde(default)]
    pub reach: AttackRange,
    /// The condition for making the attack, tested each time.
    #[serde(default = "Expr::one")]
    pub when: Expr,
    pub say: Option<Template>,
    #[serde(default = "Expr::zero")]
    pub damage: Expr,
    /// Runs after the damage, on a hit.
    #[serde(default)]
    pub then: Vec<Step>,
}

/// Where the hero must be for an attack to be made.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum AttackRange {
    /// Beside the monster. Only these attacks roll to hit.
    #[default]
    Touch,
    /// In sight, along a row, a column or a diagonal.
    Line,
    Sight,
}

impl MonsterDef {
    pub(crate) fn definite(&self) -> String {
        with_own_article(self.article.as_deref().or(Some("the")), &self.name)
    }

    pub(crate) fn indefinite(&self) -> String {
        with_own_article(self.article.as_deref(), &self.name)
    }

    /// The monster's melee attacks, each with its index in `attacks`.
    pub(crate) fn blows(&self) -> impl Iterator<Item = (usize, &Attack)> {
        self.attacks.iter().enumerate().filter(|(_, attack)| attack.reach == AttackRange::Touch)
    }
}

fn yes() -> bool {
    true
}
