//! Items and features, and the ways of grouping them.

use std::sync::OnceLock;

use bevy::math::IVec2;
use serde::{Deserialize, Serialize};

use super::{EffectDef, IntrinsicDef, LightDef, SpriteDef, Triggers, Verb};
use crate::rules::{
    Id, Rules,
    engine::Given,
    lang::{Choice, Expr, Facts, Scope},
};

/// A word that rules can ask about, such as `iron`. Declared, so that a misspelling is an error.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TagDef {
    #[serde(rename = "id")]
    _id: Id<TagDef>,
}

/// A family of monsters, objects or traps that share a NetHack symbol. Detection shows no more than this.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClassDef {
    pub(crate) id: Id<ClassDef>,
    pub(crate) symbol: char,
    /// A second symbol that seeks it.
    pub(crate) also: Option<char>,
    pub(crate) name: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Realm {
    Monsters,
    Objects,
}

impl Rules {
    /// The class that `symbol` seeks, if it seeks one.
    pub(crate) fn class_of(&self, symbol: char) -> Option<&ClassDef> {
        self.classes.values().find(|class| class.symbol == symbol || class.also == Some(symbol))
    }
}

/// Another appearance, used while its condition holds.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Look {
    pub when: Expr,
    pub sprite: Id<SpriteDef>,
    pub light: Option<LightDef>,
}

impl Look {
    /// The place of the first that applies.
    pub fn first(looks: &[Look], rules: &Rules, facts: impl Fn() -> Facts) -> Option<usize> {
        looks.iter().position(|look| Scope::peek(rules, facts(), &look.when) != 0)
    }
}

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
    pub(crate) looks: Vec<Look>,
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
    pub(crate) asks: Option<Question>,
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
pub(crate) struct Question {
    #[serde(default = "Expr::one")]
    pub when: Expr,
    pub text: String,
    /// Unless one is picked, the first is meant.
    pub options: Vec<Id<Choice>>,
}

/// Keeps the hero from stepping on to a feature.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Bar {
    /// Given the step, as `$x` and `$y`.
    pub when: Expr,
    pub say: String,
    pub show: Option<Id<EffectDef>>,
}

impl Bar {
    pub fn stops(&self, rules: &Rules, mut facts: Facts, step: IVec2) -> bool {
        facts.set_local(Given::X.id(), step.x.into());
        facts.set_local(Given::Y.id(), step.y.into());
        Scope::peek(rules, facts, &self.when) != 0
    }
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

    pub(crate) fn is_weapon(&self) -> bool {
        self.slot.as_deref() == Some(Self::WEAPON_SLOT)
    }
}

/// A kind of fixture: a fountain, a trap, a torch, a pillar.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FeatureDef {
    pub(crate) id: Id<FeatureDef>,
    pub(crate) name: String,
    pub(crate) sprite: Id<SpriteDef>,
    pub(crate) light: Option<LightDef>,
    #[serde(default)]
    pub(crate) looks: Vec<Look>,
    /// What a crystal ball finds it by.
    pub(crate) class: Option<Id<ClassDef>>,
    /// Nobody can stand on its square.
    #[serde(default)]
    pub(crate) blocks: bool,
    pub(crate) bars: Option<Bar>,
    /// Lies on the floor, under whatever stands there.
    #[serde(default)]
    pub(crate) flat: bool,
    /// A flood removes it. Any other feature keeps its square dry.
    #[serde(default)]
    pub(crate) washes_away: bool,
    /// Keeps `fountain.magic`, `fountain.looted` and `fountain.warned`.
    #[serde(default)]
    pub(crate) fountain: bool,
    #[serde(default)]
    pub(crate) on: Triggers,
}
