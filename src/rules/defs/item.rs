//! Kinds of item.

use std::sync::OnceLock;

use bevy::reflect::Reflect;
use serde::Deserialize;

use super::{
    art::{Appearance, SpriteDef},
    class::{ClassDef, TagDef},
    expr::Expr,
    intrinsic::IntrinsicDef,
    step::Choice,
    trigger::Triggers,
    verb::{AimKind, Takes, Verb},
};
use crate::rules::id::Id;

/// A kind of item.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ItemDef {
    pub(crate) id: Id<ItemDef>,
    pub(crate) name: String,
    pub(crate) plural: Option<String>,
    /// In place of "a" or "an": "the" for the Amulet, and none for Excalibur.
    pub(crate) article: Option<String>,
    #[serde(default)]
    pub(crate) aliases: Vec<String>,
    pub(crate) class: Id<ClassDef>,
    pub(crate) sprite: Id<SpriteDef>,
    #[serde(default)]
    pub(crate) looks: Vec<Appearance>,
    #[serde(default)]
    pub(crate) tags: Vec<Id<TagDef>>,
    /// Its weight in a `Find` among the items that share a tag.
    #[serde(default)]
    pub(crate) frequency: u32,
    #[serde(default)]
    pub(crate) stacks: bool,
    /// Goes to the purse instead of the pack.
    #[serde(default)]
    pub(crate) currency: bool,
    #[serde(default)]
    pub(crate) unique: bool,
    /// Exploring passes it by.
    #[serde(default)]
    pub(crate) clutter: bool,
    /// The most that one wish brings.
    #[serde(default = "one")]
    pub(crate) wish: u32,
    pub(crate) charges: Option<u32>,
    /// Where it is worn. The item in `weapon` is fought with.
    pub(crate) slot: Option<String>,
    /// How many items fit in that slot.
    #[serde(default = "one")]
    pub(crate) slot_holds: u32,
    #[serde(default = "Expr::zero")]
    pub(crate) damage: Expr,
    #[serde(default = "Expr::zero")]
    pub(crate) accuracy: Expr,
    /// Counts while it is worn.
    pub(crate) armour: Option<Expr>,
    /// Counts while it is carried. Several do not add up.
    pub(crate) luck: Option<Expr>,
    /// Intrinsics held while it is worn or wielded.
    #[serde(default)]
    pub(crate) worn: Vec<Id<IntrinsicDef>>,
    /// Intrinsics held while it is anywhere in the pack.
    #[serde(default)]
    pub(crate) carried: Vec<Id<IntrinsicDef>>,
    /// Intrinsics held while it is in the pack and `item.invoked` is set.
    #[serde(default)]
    pub(crate) invoked: Vec<Id<IntrinsicDef>>,
    #[serde(default)]
    pub(crate) nutrition: u32,
    /// Before it is zapped, the player picks a direction.
    #[serde(default)]
    pub(crate) aims: bool,
    pub(crate) asks: Option<ItemQuestion>,
    /// The verb for which the player first picks another item to use this one on.
    pub(crate) targets: Option<Verb>,
    /// A crystal ball: before it is applied or invoked, the player picks a symbol to seek.
    #[serde(default)]
    pub(crate) seeks: bool,
    #[serde(default)]
    pub(crate) on: Triggers,
    /// Every way of writing its name, in lower case.
    #[serde(skip)]
    pub(crate) spellings: OnceLock<Vec<String>>,
}

/// Put to the player before an item is used. Rules read the answer with `chose`.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ItemQuestion {
    #[serde(default = "Expr::one")]
    pub when: Expr,
    pub text: String,
    /// Unless one is picked, the first is meant.
    pub options: Vec<Id<Choice>>,
}

fn one() -> u32 {
    1
}

impl ItemDef {
    pub(crate) const WEAPON_SLOT: &str = "weapon";

    /// Whether it is what a Descent is for: no wish can bring it.
    pub(crate) fn is_the_prize(&self) -> bool {
        self.wish == 0
    }

    /// Whether `verb` can be done to it while it is carried.
    pub(crate) fn takes(&self, verb: Verb) -> bool {
        match verb.spec().takes {
            Takes::Item | Takes::FeatureOrItem => self.on.has(verb),
            Takes::ItemAndFeature => true,
            Takes::Gear => self.slot.is_some(),
            Takes::ItemUnderfoot | Takes::Gold | Takes::Nothing => false,
        }
    }

    /// Whether doing `verb` to it can be given this kind of aim.
    pub(crate) fn takes_aim(&self, verb: Verb, kind: AimKind) -> bool {
        match kind {
            AimKind::Choice => self.asks.is_some(),
            AimKind::Direction => self.aims && verb == Verb::Zap,
            AimKind::Symbol => {
                self.seeks
                    && (verb == Verb::Apply || verb == Verb::Invoke && self.invoked.is_empty())
            }
            AimKind::Item => self.targets == Some(verb),
        }
    }

    pub(crate) fn is_weapon(&self) -> bool {
        self.slot.as_deref() == Some(Self::WEAPON_SLOT)
    }
}

/// Whether an item is blessed, cursed or neither.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Reflect)]
pub enum Beatitude {
    /// Blessed.
    Blessed,
    /// Neither.
    #[default]
    Uncursed,
    /// Cursed.
    Cursed,
}
