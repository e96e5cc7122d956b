//! Kinds of item.

use std::sync::OnceLock;

use bevy::reflect::Reflect;
use serde::Deserialize;

use super::{
    art::{Appearance, SpriteDef},
    class::{ClassDef, TagDef},
    expr::Expr,
    influence::{Bend, Reaction},
    intrinsic::IntrinsicDef,
    step::Choice,
    template::Template,
    trigger::Triggers,
    verb::Verb,
};
use crate::rules::id::Id;

/// The definition of a kind of item, such as `long_sword`.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ItemDef {
    pub(crate) id: Id<ItemDef>,
    pub(crate) name: String,
    pub(crate) plural: Option<String>,
    /// What it does, in a line. If left out, a line is made from its steps.
    pub(crate) about: Option<Template>,
    /// The article to use in place of "a" or "an": "the" for the Amulet, and empty for Excalibur.
    pub(crate) article: Option<String>,
    #[serde(default)]
    pub(crate) aliases: Vec<String>,
    pub(crate) class: Id<ClassDef>,
    pub(crate) sprite: Id<SpriteDef>,
    #[serde(default)]
    pub(crate) looks: Vec<Appearance>,
    #[serde(default)]
    pub(crate) tags: Vec<Id<TagDef>>,
    /// The item's relative chance of being picked by a `Find` step, among the items that share a tag.
    #[serde(default)]
    pub(crate) frequency: u32,
    #[serde(default)]
    pub(crate) stacks: bool,
    /// Whether the item is added to the hero's gold instead of the inventory.
    #[serde(default)]
    pub(crate) currency: bool,
    #[serde(default)]
    pub(crate) unique: bool,
    /// Whether auto-explore ignores the item.
    #[serde(default)]
    pub(crate) clutter: bool,
    /// The largest count that one wish gives. 0 means that the item cannot be wished for.
    #[serde(default = "one")]
    pub(crate) wish: u32,
    pub(crate) charges: Option<u32>,
    /// The equipment slot that the item is worn in. The hero fights with the item in `weapon`.
    pub(crate) slot: Option<String>,
    /// How many items fit in that slot.
    #[serde(default = "one")]
    pub(crate) slot_holds: u32,
    #[serde(default = "Expr::zero")]
    pub(crate) damage: Expr,
    #[serde(default = "Expr::zero")]
    pub(crate) accuracy: Expr,
    /// The armour that the item gives while it is worn.
    pub(crate) armour: Option<Expr>,
    /// The Luck that the item gives while it is carried. Only items that go in slots add up.
    pub(crate) luck: Option<Expr>,
    /// Intrinsics held while it is worn or wielded.
    #[serde(default)]
    pub(crate) worn: Vec<Id<IntrinsicDef>>,
    /// Intrinsics held while it is anywhere in the inventory.
    #[serde(default)]
    pub(crate) carried: Vec<Id<IntrinsicDef>>,
    /// Intrinsics held while it is in the inventory and `item.invoked` is set.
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
    /// A crystal ball: when it is applied or invoked, and the rule needs one, the player picks a symbol to seek.
    #[serde(default)]
    pub(crate) seeks: bool,
    #[serde(default)]
    pub(crate) on: Triggers,
    #[serde(default)]
    pub(crate) bends: Vec<Bend>,
    #[serde(default)]
    pub(crate) reactions: Vec<Reaction>,
    /// The names that packs have changed, by which other files may still call it.
    #[serde(skip)]
    pub(crate) former_names: Vec<String>,
    /// A cache of every way of writing the item's name, as words in lower case. The first is the name itself.
    #[serde(skip)]
    pub(crate) spellings: OnceLock<Vec<Vec<String>>>,
}

/// A multiple-choice question put to the player before an item is used. Rules read the answer with `chose`.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ItemQuestion {
    #[serde(default = "Expr::one")]
    pub when: Expr,
    pub text: String,
    /// The possible answers. The first is the default.
    pub options: Vec<Id<Choice>>,
}

fn one() -> u32 {
    1
}

impl ItemDef {
    pub(crate) fn is_influential(&self) -> bool {
        !self.bends.is_empty() || !self.reactions.is_empty()
    }

    pub(crate) const WEAPON_SLOT: &str = "weapon";

    /// Whether the item is the goal of a Descent (the dungeon game), which is any item that cannot be wished for.
    pub(crate) fn is_descent_goal(&self) -> bool {
        self.wish == 0
    }

    /// Whether doing `verb` to the item is a gaze, for which there is a symbol to seek.
    pub(crate) fn is_gazed_into_by(&self, verb: Verb) -> bool {
        self.seeks && (verb == Verb::Apply || verb == Verb::Invoke && self.invoked.is_empty())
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
