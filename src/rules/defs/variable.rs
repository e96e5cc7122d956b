//! The numbers that rules can read and change, by name.

use std::{fmt, str::FromStr};

use serde::Deserialize;
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{
    counter::{CounterDef, CounterOwner},
    hero::Attribute,
};
use crate::rules::{
    fault::Fault,
    id::{Id, Kind},
    text::{BadInput, Named, suggest},
};

/// No stored number is further from zero than this, so sums of them cannot overflow.
pub(crate) const STAT_LIMIT: i64 = 1_000_000_000;

/// A built-in variable about the hero or their surroundings, such as `luck` or `depth`. True is 1 and false is 0.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is named as in the rules reference")]
pub enum Stat {
    Hp,
    MaxHp,
    Xl,
    Experience,
    Luck,
    Gold,
    Nutrition,
    Depth,
    OwnLuck,
    Deepest,
    Height,
    Town,
    Turn,
    Armour,
    Helpless,
    Airborne,
    Polymorphed,
    Danger,
    Lawful,
    Neutral,
    Chaotic,
    #[strum(serialize = "role.hp")]
    RoleHp,
    #[strum(serialize = "role.hp_die")]
    RoleHpDie,
    #[strum(serialize = "form.ac")]
    FormAc,
    #[strum(serialize = "form.speed")]
    FormSpeed,
}

impl Stat {
    /// Whether rules can set the stat. The read-only ones follow from the level, the inventory, the role and the like.
    fn is_assignable(self) -> bool {
        self <= Self::Nutrition
    }
}

/// Which of an action's items is meant: the one acted on, the tool used on it, or the one that bends or reacts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum ItemRole {
    Item,
    With,
    #[strum(serialize = "self")]
    Own,
}

/// A property of an item that rules can read, such as the `rust` in `item.rust`.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum ItemField {
    Count,
    Blessed,
    Cursed,
    Plus,
    Rust,
    Rustproof,
    Greased,
    Diluted,
    Lit,
    Wetness,
    Invoked,
    RestsUntil,
    Price,
    Charges,
    Carried,
    Equipped,
    Nutrition,
    Unique,
    Damage,
    Accuracy,
}

impl ItemField {
    /// The nearest number to `value` that the field can hold.
    pub(crate) fn bounded(self, value: i64) -> i64 {
        let is_a_quantity = matches!(self, Self::Count | Self::Rust | Self::Price | Self::Wetness);
        if is_a_quantity { value.max(0) } else { value }
    }

    fn is_assignable(self) -> bool {
        self <= Self::Charges
    }
}

/// A true-or-false property of a fountain that rules can read and set, such as `fountain.looted`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum FountainFlag {
    Magic,
    Looted,
    Warned,
}

/// A property of the monster that a rule is about, such as `foe.level`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum FoeField {
    Hp,
    MaxHp,
    Level,
    Ac,
    Experience,
    Wounded,
    Asleep,
    Fleeing,
    Innocent,
    Tame,
    Willpower,
    Seen,
    Peaceful,
    Airborne,
    #[strum(serialize = "cannot_see_you")]
    Blinded,
    /// Whether the rule runs on account of one of its `attacks`.
    Attacking,
}

/// Whose counter a variable names: the `feature` of `feature.kicks`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Holder {
    Hero,
    Game,
    Floor,
    Feature,
    Foe,
    Item(ItemRole),
}

impl Holder {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let items = ItemRole::VARIANTS.iter().copied().map(Self::Item);
        [Self::Hero, Self::Game, Self::Floor, Self::Feature, Self::Foe].into_iter().chain(items)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Hero => "hero",
            Self::Game => "game",
            Self::Floor => "floor",
            Self::Feature => "feature",
            Self::Foe => "foe",
            Self::Item(role) => role.name(),
        }
    }

    pub(crate) fn owner(self) -> CounterOwner {
        match self {
            Self::Hero => CounterOwner::Hero,
            Self::Game => CounterOwner::Game,
            Self::Floor => CounterOwner::Floor,
            Self::Feature => CounterOwner::Feature,
            Self::Foe => CounterOwner::Monster,
            Self::Item(_) => CounterOwner::Item,
        }
    }
}

/// Marks the `Id` of a local variable, written `$name`: a number that lasts while one rule runs.
#[derive(Debug)]
pub(crate) enum LocalVariable {}

impl Kind for LocalVariable {
    const KIND: &'static str = "variable";
}

/// Any variable that rules can name, such as `luck`, `item.rust` or `$coins`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) enum Var {
    Stat(Stat),
    Attribute(Attribute),
    Item(ItemRole, ItemField),
    Fountain(FountainFlag),
    Foe(FoeField),
    /// Whether the symbol sought stands for a class of things.
    SeeksClass,
    /// Whether the rule is about any feature at all.
    FeaturePresent,
    /// The melee damage of the form that the hero is in, rolled at each reading.
    FormDamage,
    /// The experience points that the hero's next level needs.
    NextLevel,
    Counter(Holder, Id<CounterDef>),
    Local(Id<LocalVariable>),
}

impl Var {
    /// The kind under which the loader notes a counter that an expression names, with its holder.
    pub(crate) const COUNTER_KIND: &str = "held counter";

    fn built_in() -> impl Iterator<Item = Self> {
        let fields = |&role| ItemField::VARIANTS.iter().map(move |&field| Self::Item(role, field));
        (Stat::VARIANTS.iter().copied().map(Self::Stat))
            .chain(Attribute::VARIANTS.iter().copied().map(Self::Attribute))
            .chain(ItemRole::VARIANTS.iter().flat_map(fields))
            .chain(FountainFlag::VARIANTS.iter().copied().map(Self::Fountain))
            .chain(FoeField::VARIANTS.iter().copied().map(Self::Foe))
            .chain([Self::SeeksClass, Self::FeaturePresent, Self::FormDamage, Self::NextLevel])
    }

    pub(crate) fn names() -> impl Iterator<Item = String> {
        Self::built_in().map(|var| var.to_string())
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        if let Some(local) = name.strip_prefix('$') {
            let is_word =
                !local.is_empty() && local.chars().all(|c| c.is_alphanumeric() || c == '_');
            return is_word.then(|| Self::Local(Id::new(local)));
        }
        let built_in = match name.split_once('.') {
            Some(("fountain", flag)) => FountainFlag::from_str(flag).ok().map(Self::Fountain),
            Some(("feature", "present")) => Some(Self::FeaturePresent),
            Some(("sought", "is_class")) => Some(Self::SeeksClass),
            Some(("form", "damage")) => Some(Self::FormDamage),
            Some(("foe", field)) => FoeField::from_str(field).ok().map(Self::Foe),
            Some((role, field)) if let Ok(role) = ItemRole::from_str(role) => {
                ItemField::from_str(field).ok().map(|field| Self::Item(role, field))
            }
            None if name == "next_level" => Some(Self::NextLevel),
            _ => Stat::from_str(name)
                .ok()
                .map(Self::Stat)
                .or(Attribute::from_str(name).ok().map(Self::Attribute)),
        };
        built_in.or_else(|| {
            let (holder, id) = name.split_once('.')?;
            Some(Self::Counter(Holder::all().find(|it| it.name() == holder)?, Id::new(id)))
        })
    }

    /// The fault for an unknown `name`. If it has a dot, only those of `known` that begin alike are offered.
    pub(crate) fn unknown(name: &str, known: impl Iterator<Item = String>) -> Fault {
        let (known, start) =
            (Vec::from_iter(known), name.split_inclusive('.').next().unwrap_or(name));
        let fields =
            known.iter().filter_map(|it| it.strip_prefix(start)).filter(|_| start.ends_with('.'));
        match suggest(&name[start.len()..], fields) {
            Some(help) => Fault::new(format!("unknown variable `{name}`"))
                .help(format!("after `{start}`, {help}")),
            None => Fault::unknown("variable", name, known),
        }
    }

    /// Whether the variable stands for dice, such as a weapon's damage, which are rolled at each reading.
    pub(crate) fn is_rolled_afresh(self) -> bool {
        matches!(self, Self::FormDamage | Self::Item(_, ItemField::Damage | ItemField::Accuracy))
    }

    /// What one roll of those dice adds to the variable. A form's attack never does negative damage.
    pub(crate) fn counted(self, roll: i64) -> i64 {
        if self == Self::FormDamage { roll.clamp(0, STAT_LIMIT) } else { roll }
    }

    /// Whether the odds calculation may store dice in this variable without rolling them. That is safe only for a
    /// plain number: setting a level, a count or a curse changes what other things read as.
    pub(crate) fn can_hold_unrolled_dice(self) -> bool {
        use ItemField::*;
        match self {
            Self::Stat(stat) => stat != Stat::Xl,
            Self::Item(ItemRole::Item | ItemRole::With, field) => {
                matches!(field, Plus | Rust | Wetness | RestsUntil | Price | Charges)
            }
            Self::Counter(Holder::Hero, _) | Self::Local(_) => true,
            _ => false,
        }
    }

    /// The variable to set in order to change this one: `own_luck` is changed through `luck`.
    pub(crate) fn set_through(self) -> Self {
        if self == Self::Stat(Stat::OwnLuck) { Self::Stat(Stat::Luck) } else { self }
    }

    fn is_assignable(self) -> bool {
        match self {
            Self::Stat(stat) => stat.is_assignable(),
            Self::Item(_, field) => field.is_assignable(),
            Self::Fountain(_) | Self::Counter(..) | Self::Local(_) | Self::Foe(FoeField::Hp) => {
                true
            }
            Self::Attribute(_)
            | Self::Foe(_)
            | Self::SeeksClass
            | Self::FeaturePresent
            | Self::FormDamage
            | Self::NextLevel => false,
        }
    }
}

impl fmt::Display for Var {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Stat(stat) => f.write_str(stat.name()),
            Self::Attribute(attribute) => f.write_str(attribute.name()),
            Self::Item(role, field) => write!(f, "{}.{}", role.name(), field.name()),
            Self::Fountain(flag) => write!(f, "fountain.{}", flag.name()),
            Self::Foe(field) => write!(f, "foe.{}", field.name()),
            Self::FeaturePresent => f.write_str("feature.present"),
            Self::SeeksClass => f.write_str("sought.is_class"),
            Self::FormDamage => f.write_str("form.damage"),
            Self::NextLevel => f.write_str("next_level"),
            Self::Counter(holder, id) => write!(f, "{}.{id}", holder.name()),
            Self::Local(name) => write!(f, "${name}"),
        }
    }
}

impl FromStr for Var {
    type Err = BadInput;

    fn from_str(name: &str) -> Result<Self, BadInput> {
        Self::from_name(name).ok_or_else(|| BadInput::unknown("variable", name, Self::names()))
    }
}

/// A variable stands alone in a file only as the target of `Set` or `Add`.
impl TryFrom<String> for Var {
    type Error = BadInput;

    fn try_from(name: String) -> Result<Self, BadInput> {
        let var: Self = name.parse()?;
        let help = if matches!(var, Self::Attribute(_)) {
            "; `Lose` and `Raise` change attributes"
        } else {
            ""
        };
        var.is_assignable()
            .then_some(var)
            .ok_or_else(|| BadInput(format!("`{name}` is read-only{help}")))
    }
}
