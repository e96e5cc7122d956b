//! The state of one item or stack, and its name in messages.

use std::fmt::Display;

use bevy::{
    ecs::component::Component,
    prelude::{Deref, DerefMut, Reflect, ReflectComponent},
};

use super::{
    defs::{Beatitude, Choice, CounterValues, IntrinsicDef, ItemDef, ItemField},
    id::Id,
    rule_set::Rules,
    text::{plural, with_own_article},
};

/// An item, or a stack of identical items, as a plain value. Make one with [`Rules::parse_item`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deref, DerefMut)]
pub struct Item {
    /// Everything about the item but its charges.
    #[deref]
    pub stack: ItemStack,
    /// The uses left in it.
    pub charges: i64,
}

/// The component that holds an item's state, except its charges, which are in `CrystalBall` or `Charges`.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Hash, Reflect)]
#[reflect(Component)]
#[non_exhaustive]
pub struct ItemStack {
    /// The item's definition in the rules.
    pub kind: Id<ItemDef>,
    /// How many are in the stack.
    pub count: i64,
    /// Its blessing or curse.
    pub beatitude: Beatitude,
    /// Its enchantment, such as the 2 of a +2 long sword.
    pub plus: i64,
    /// How rusty it is: 0 for not at all, and 3 for thoroughly.
    pub rust: i64,
    /// Whether it is proof against rust.
    pub rustproof: bool,
    /// Whether it is greased.
    pub greased: bool,
    /// Whether it is diluted.
    pub diluted: bool,
    /// Whether it is burning.
    pub lit: bool,
    /// Whether its power is switched on.
    pub invoked: bool,
    /// The turn until which its power cannot be invoked.
    pub rests_until: i64,
    /// The gold that it costs to pick up, or 0 if it is not for sale.
    pub price: i64,
    /// How much water it has soaked up.
    pub wetness: i64,
    /// The counters that the rules keep on it.
    pub counters: CounterValues,
}

impl Item {
    pub(crate) const RUST: [&str; 4] = ["", "rusty", "very rusty", "thoroughly rusty"];

    pub(crate) fn plain(def: &ItemDef) -> Self {
        let stack = ItemStack {
            kind: def.id,
            count: 1,
            beatitude: Beatitude::Uncursed,
            plus: 0,
            rust: 0,
            rustproof: false,
            greased: false,
            diluted: false,
            lit: false,
            invoked: false,
            rests_until: 0,
            price: 0,
            wetness: 0,
            counters: CounterValues::default(),
        };
        Self { stack, charges: def.charges.unwrap_or_default().into() }
    }

    /// A copy with some of its fields changed.
    pub(crate) fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    pub(crate) fn get(&self, field: ItemField) -> i64 {
        match field {
            ItemField::Count => self.count,
            ItemField::Blessed => (self.beatitude == Beatitude::Blessed).into(),
            ItemField::Cursed => (self.beatitude == Beatitude::Cursed).into(),
            ItemField::Plus => self.plus,
            ItemField::Rust => self.rust,
            ItemField::Rustproof => self.rustproof.into(),
            ItemField::Greased => self.greased.into(),
            ItemField::Diluted => self.diluted.into(),
            ItemField::Lit => self.lit.into(),
            ItemField::Invoked => self.invoked.into(),
            ItemField::RestsUntil => self.rests_until,
            ItemField::Price => self.price,
            ItemField::Wetness => self.wetness,
            ItemField::Charges => self.charges,
            _ => 0,
        }
    }

    pub(crate) fn set(&mut self, field: ItemField, value: i64) {
        let (on, value) = (value != 0, field.bounded(value));
        match field {
            ItemField::Count => self.count = value,
            ItemField::Blessed if on => self.beatitude = Beatitude::Blessed,
            ItemField::Cursed if on => self.beatitude = Beatitude::Cursed,
            ItemField::Blessed | ItemField::Cursed if self.get(field) != 0 => {
                self.beatitude = Beatitude::Uncursed;
            }
            ItemField::Plus => self.plus = value,
            ItemField::Rust => self.rust = value,
            ItemField::Rustproof => self.rustproof = on,
            ItemField::Greased => self.greased = on,
            ItemField::Diluted => self.diluted = on,
            ItemField::Lit => self.lit = on,
            ItemField::Invoked => self.invoked = on,
            ItemField::RestsUntil => self.rests_until = value,
            ItemField::Price => self.price = value,
            ItemField::Wetness => self.wetness = value,
            ItemField::Charges => self.charges = value,
            _ => {}
        }
    }

    /// The item as it can exist: there is never more than one of a unique item.
    pub(crate) fn fitted(self, rules: &Rules) -> Self {
        let most = if rules.items[self.kind].unique { 1 } else { self.count };
        self.with(|it| it.count = it.count.min(most))
    }

    pub(crate) fn stacks_with(&self, other: &Self, rules: &Rules) -> bool {
        rules.items[self.kind].stacks && self.is_like(other)
    }

    /// Whether the two differ at most in how many there are.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        *self == other.with(|it| it.count = self.count)
    }

    fn noun(&self, rules: &Rules) -> String {
        let def = &rules.items[self.kind];
        if self.count > 1 { def.plural_name() } else { def.name.clone() }
    }

    /// The item's full name, without an article, such as "2 cursed diluted potions of healing".
    pub fn describe(&self, rules: &Rules) -> String {
        let def = &rules.items[self.kind];
        let rust = Self::RUST[self.rust.clamp(0, 3) as usize];
        let enchantable = def.is_weapon() || def.armour.is_some();
        let words: [(bool, &dyn Display); _] = [
            (self.count > 1, &self.count),
            (self.beatitude == Beatitude::Blessed, &"blessed"),
            (self.beatitude == Beatitude::Cursed, &"cursed"),
            (self.greased, &"greased"),
            (self.rust > 0, &rust),
            (self.rustproof, &"rustproof"),
            (self.diluted, &"diluted"),
            (self.wetness > 0, &"wet"),
            (self.lit, &"lit"),
            (self.plus != 0 || enchantable && def.unique, &format_args!("{:+}", self.plus)),
            (true, &self.noun(rules)),
            (def.charges.is_some(), &format_args!("({})", self.charges)),
            (self.invoked, &"(invoked)"),
            (self.price > 0, &format_args!("(for sale, {} gold)", self.price)),
        ];
        let shown = words.into_iter().filter(|(shown, _)| *shown);
        shown.map(|(_, word)| word.to_string()).collect::<Vec<_>>().join(" ")
    }

    /// The item's full name as it reads in a sentence, such as "a blessed long sword".
    pub(crate) fn indefinite(&self, rules: &Rules) -> String {
        let described = self.describe(rules);
        if self.count > 1 {
            described
        } else {
            let def = &rules.items[self.kind];
            // An item's own "a" or "an" suits its name, and not an adjective before that.
            let suits =
                |own: &&str| !matches!(*own, "a" | "an") || described.starts_with(&def.name);
            with_own_article(def.article.as_deref().filter(suits), &described)
        }
    }

    /// The item's short name, such as "your long sword".
    pub(crate) fn definite(&self, rules: &Rules, carried: bool) -> String {
        let def = &rules.items[self.kind];
        let article = match &def.article {
            Some(article) if def.unique => article,
            _ if carried => "your",
            _ => "the",
        };
        with_own_article(Some(article), &self.noun(rules))
    }
}

impl ItemDef {
    pub(crate) fn indefinite(&self) -> String {
        with_own_article(self.article.as_deref(), &self.name)
    }

    pub(crate) fn first_choice(&self) -> Option<Id<Choice>> {
        self.asks.as_ref()?.options.first().copied()
    }

    /// The intrinsics that a carried `item` gives, which depend on whether it is `equipped` or invoked.
    pub(crate) fn intrinsics_given(
        &self,
        item: &ItemStack,
        equipped: bool,
    ) -> impl Iterator<Item = Id<IntrinsicDef>> {
        let lists = [(&self.carried, true), (&self.worn, equipped), (&self.invoked, item.invoked)];
        lists.into_iter().filter(|(_, applies)| *applies).flat_map(|(list, _)| list.iter().copied())
    }

    pub(crate) fn plural_name(&self) -> String {
        self.plural.clone().unwrap_or_else(|| plural(&self.name))
    }
}
