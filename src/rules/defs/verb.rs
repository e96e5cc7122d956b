//! Verbs, and the one table of what each is done to. The menus, the bot and trials all read it.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::engine_ids::{EngineMessage, EngineRule};

/// Something that the hero does on purpose, and whose result the rules decide.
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
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Verb {
    /// Drink from a fountain or a sink, or drink a potion.
    Quaff,
    /// Dip an item in a fountain.
    Dip,
    /// Use a tool, or gaze into a crystal ball.
    Apply,
    /// Call on the power of an artifact or an intrinsic.
    Invoke,
    /// Read a scroll or a spellbook.
    Read,
    /// Eat an item.
    Eat,
    /// Zap a wand.
    Zap,
    /// Sit on a throne.
    Sit,
    /// Wear or wield an item, or stop doing so.
    Equip,
    /// Pick an item up.
    Take,
    /// Pray.
    Pray,
    /// Give gold to a peaceful monster.
    Donate,
}

/// What a verb is done to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Takes {
    /// A carried item or, if none is given, the feature beside the hero. That thing's own steps run.
    FeatureOrItem,
    /// A carried item and the feature beside the hero. The feature's steps run.
    ItemAndFeature,
    /// A carried item, whose steps run.
    Item,
    /// A carried item that can be worn or wielded.
    Gear,
    ItemUnderfoot,
    /// An amount of gold, for the peaceful monster beside the hero, whose steps run.
    Gold,
    Nothing,
}

/// The fixed facts about a verb: its menu key, what it is done to, and its fallback rule and message.
#[derive(Debug, Clone, Copy)]
pub(crate) struct VerbSpec {
    /// The key that picks the verb in a menu.
    pub key: char,
    pub takes: Takes,
    /// The rule that runs, if no item, feature or monster has steps for the verb.
    pub rule: Option<EngineRule>,
    /// The message shown when there is nothing to do the verb to.
    pub if_absent: EngineMessage,
}

impl Verb {
    pub(crate) fn spec(self) -> VerbSpec {
        use {EngineMessage::*, EngineRule::*, Takes::*};
        let (key, takes, rule, if_absent) = match self {
            Self::Quaff => ('q', FeatureOrItem, None, NoFeature),
            Self::Dip => ('d', ItemAndFeature, None, NoFeature),
            Self::Apply => ('a', Item, None, NotCarried),
            Self::Invoke => ('v', Item, None, NotCarried),
            Self::Read => ('r', Item, None, NotCarried),
            Self::Eat => ('e', Item, None, NotCarried),
            Self::Zap => ('z', Item, None, NotCarried),
            Self::Sit => ('t', FeatureOrItem, None, NoSeat),
            Self::Equip => ('w', Gear, Some(HeroEquips), NotCarried),
            Self::Take => ('g', ItemUnderfoot, Some(HeroTakes), NothingHere),
            Self::Pray => ('p', Nothing, Some(HeroPrays), CannotDo),
            Self::Donate => ('d', Gold, None, NobodyThere),
        };
        VerbSpec { key, takes, rule, if_absent }
    }
}

impl Takes {
    pub(crate) fn needs_an_item(self) -> bool {
        matches!(self, Self::ItemAndFeature | Self::Item | Self::Gear | Self::ItemUnderfoot)
    }

    pub(crate) fn may_use_an_item(self) -> bool {
        self.needs_an_item() || self == Self::FeatureOrItem
    }

    pub(crate) fn runs_the_items_steps(self) -> bool {
        matches!(self, Self::FeatureOrItem | Self::Item)
    }

    /// Whether the steps that run are a feature's, given whether the action has an item.
    pub(crate) fn is_at_a_feature(self, has_an_item: bool) -> bool {
        self == Self::ItemAndFeature || self == Self::FeatureOrItem && !has_an_item
    }

    pub(crate) fn runs_the_features_steps(self) -> bool {
        matches!(self, Self::FeatureOrItem | Self::ItemAndFeature)
    }
}

/// The extra input that an item may need from the player before use. The first that applies is asked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
pub(crate) enum AimKind {
    Choice,
    Direction,
    Item,
}
