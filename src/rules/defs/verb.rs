//! Verbs: what the hero can choose to do, and what each is done to.

use std::fmt;

use heck::{ToSnakeCase, ToUpperCamelCase};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{
    art::SpriteDef,
    engine_ids::ButtonSprite,
    rule::{MessageDef, RuleDef},
    sound::SoundDef,
    trigger::BareName,
};
use crate::rules::id::Id;

/// Something that the hero does on purpose, and whose result the rules decide. The section `verbs` defines them.
///
/// The constants are those that every rule set has. [`Verb::new`] names any other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Verb(&'static str);

#[expect(non_upper_case_globals, reason = "they are written as in the rules")]
impl Verb {
    /// Drink from a fountain or a sink, or drink a potion.
    pub const Quaff: Self = Self("quaff");
    /// Dip an item in a fountain.
    pub const Dip: Self = Self("dip");
    /// Use a tool, or gaze into a crystal ball.
    pub const Apply: Self = Self("apply");
    /// Call on the power of an artifact or an intrinsic.
    pub const Invoke: Self = Self("invoke");
    /// Read a scroll or a spellbook.
    pub const Read: Self = Self("read");
    /// Eat an item.
    pub const Eat: Self = Self("eat");
    /// Zap a wand.
    pub const Zap: Self = Self("zap");
    /// Sit on a throne.
    pub const Sit: Self = Self("sit");
    /// Wear or wield an item, or stop doing so.
    pub const Equip: Self = Self("equip");
    /// Pick an item up.
    pub const Take: Self = Self("take");
    /// Pray.
    pub const Pray: Self = Self("pray");
    /// Give gold to a peaceful monster.
    pub const Donate: Self = Self("donate");
}

impl Verb {
    /// The serde type name by which the loader recognises a verb.
    pub(crate) const TYPE_NAME: &str = "Verb";
    /// Those that the engine itself names, and that the rules must therefore define.
    pub(crate) const REQUIRED: [Self; 12] = [
        Self::Quaff,
        Self::Dip,
        Self::Apply,
        Self::Invoke,
        Self::Read,
        Self::Eat,
        Self::Zap,
        Self::Sit,
        Self::Equip,
        Self::Take,
        Self::Pray,
        Self::Donate,
    ];

    pub(crate) fn is_required(self) -> bool {
        Self::REQUIRED.contains(&self)
    }

    /// The verb with this id, such as `"throw"`, whether or not any rules define it.
    pub fn new(id: &str) -> Self {
        Self(Id::<VerbDef>::new(id).as_str())
    }

    /// Its id in the rules.
    pub fn id(self) -> &'static str {
        self.0
    }

    /// The verb that files write as `spelling`: `PourOut` for the id `pour_out`.
    pub(crate) fn spelt(spelling: &str) -> Self {
        Self::new(&spelling.to_snake_case())
    }

    pub(crate) fn spelling(self) -> &'static str {
        Self::new(&self.0.to_upper_camel_case()).0
    }
}

impl fmt::Debug for Verb {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.spelling())
    }
}

impl Serialize for Verb {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit_variant(Self::TYPE_NAME, 0, self.spelling())
    }
}

impl<'de> Deserialize<'de> for Verb {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum(Self::TYPE_NAME, &[], BareName(Self::spelt))
    }
}

/// The definition of a verb: its words, its key, and what it is done to.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct VerbDef {
    pub id: Id<VerbDef>,
    pub name: String,
    pub key: char,
    /// The menu in which `key` picks the verb, if it is not a key of its own.
    pub menu: Option<VerbMenu>,
    pub help: Option<String>,
    /// What the player is first asked, in place of "Dip what?" and the like.
    pub prompt: Option<String>,
    /// The picture on its button.
    pub icon: Option<Id<SpriteDef>>,
    /// What is heard when it is done with no animation at a feature.
    pub sound: Option<Id<SoundDef>>,
    #[serde(default)]
    pub takes: Takes,
    /// How many squares off a direction or a square can be.
    #[serde(default = "one")]
    pub reach: u8,
    /// The rule that runs if nothing has steps of its own for the verb.
    pub rule: Option<Id<RuleDef>>,
    /// What is said if there is nothing to do it to.
    pub if_absent: Option<Id<MessageDef>>,
}

fn one() -> u8 {
    1
}

impl VerbDef {
    pub(crate) const MAX_VERBS: usize = 64;

    pub(crate) fn verb(&self) -> Verb {
        Verb(self.id.as_str())
    }

    pub(crate) fn button_icon(&self) -> Id<SpriteDef> {
        self.icon.unwrap_or(ButtonSprite::Powers.id())
    }
}

/// A menu that offers verbs which have no key of their own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub(crate) enum VerbMenu {
    Powers,
    Inventory,
}

/// One entry of a verb's `takes`, as it is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub(crate) enum VerbTarget {
    Item,
    SecondItem,
    Gear,
    ItemUnderfoot,
    Feature,
    Direction,
    Square,
    Gold,
}

/// What the player must give for a verb.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Vec<VerbTarget>")]
pub(crate) struct Takes {
    pub items: ItemsTaken,
    pub place: PlaceTaken,
    /// An amount of gold, which only a peaceful monster will take.
    pub gold: bool,
}

/// The items that a verb needs. One that needs none can still be done to an item that has steps for it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum ItemsTaken {
    #[default]
    None,
    One,
    Two,
    /// A carried item that can be worn or wielded.
    Gear,
    Underfoot,
}

/// Where a verb is done.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum PlaceTaken {
    /// Nowhere in particular. With no item, anything beside the hero that has steps for it still answers.
    #[default]
    None,
    Beside,
    Direction,
    Square,
}

impl TryFrom<Vec<VerbTarget>> for Takes {
    type Error = &'static str;

    fn try_from(mut targets: Vec<VerbTarget>) -> Result<Self, Self::Error> {
        use VerbTarget::*;
        targets.sort_by_key(|&it| it as u8);
        let (items, rest) = match &targets[..] {
            [Gear] => (ItemsTaken::Gear, &[][..]),
            [ItemUnderfoot] => (ItemsTaken::Underfoot, &[][..]),
            [Item, SecondItem, rest @ ..] => (ItemsTaken::Two, rest),
            [Item, rest @ ..] => (ItemsTaken::One, rest),
            rest => (ItemsTaken::None, rest),
        };
        let (place, gold) = match rest {
            [] => (PlaceTaken::None, false),
            [Feature] => (PlaceTaken::Beside, false),
            [Direction] if items != ItemsTaken::Two => (PlaceTaken::Direction, false),
            [Square] if items != ItemsTaken::Two => (PlaceTaken::Square, false),
            [Gold] if items == ItemsTaken::None => (PlaceTaken::Beside, true),
            _ => {
                return Err(
                    "a verb takes an `Item`, one of `Feature`, `Direction` and `Square`, or both; \
                    or `Item` and `SecondItem`, with or without `Feature`; or else `Gear`, `ItemUnderfoot` or `Gold` alone",
                );
            }
        };
        Ok(Self { items, place, gold })
    }
}

impl Takes {
    pub(crate) fn needs_an_item(self) -> bool {
        self.items != ItemsTaken::None
    }

    /// Whether the verb only moves an item, on to the hero or into the inventory.
    pub(crate) fn only_moves_an_item(self) -> bool {
        matches!(self.items, ItemsTaken::Gear | ItemsTaken::Underfoot)
    }

    /// Whether the player points it somewhere.
    pub(crate) fn is_aimed(self) -> bool {
        matches!(self.place, PlaceTaken::Direction | PlaceTaken::Square)
    }

    /// Whether it needs both an item and something beside the hero, as a dip does.
    pub(crate) fn brings_an_item_to_a_feature(self) -> bool {
        self.needs_an_item() && self.place == PlaceTaken::Beside
    }

    /// Whether it is done to something beside the hero, given whether the action has an item.
    pub(crate) fn looks_beside(self, has_an_item: bool) -> bool {
        !self.is_aimed() && (!has_an_item || self.brings_an_item_to_a_feature())
    }
}

/// The extra input that an action needs from the player before it is done.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum AimKind {
    /// The answer to the item's question.
    Choice,
    Direction,
    /// The item that a tool is used on.
    Item,
    /// The second of a verb's two items.
    SecondItem,
    Gold,
}
