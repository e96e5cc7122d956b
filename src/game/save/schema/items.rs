//! How items are stored.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    macros::schema,
    stored::{IdVisitor, Saved, Stored},
};
use crate::rules::{
    Id, Item, ItemStack,
    defs::{Beatitude, CounterValues, ItemDef},
};

schema! {
    enum Beatitude { "Blessed" => Blessed, "Uncursed" => Uncursed, "Cursed" => Cursed }
}

/// An item in a file: its stack and its charges, side by side.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedItem {
    kind: Id<ItemDef>,
    count: i64,
    beatitude: Saved<Beatitude>,
    plus: i64,
    rust: i64,
    rustproof: bool,
    greased: bool,
    diluted: bool,
    lit: bool,
    invoked: bool,
    rests_until: i64,
    price: i64,
    wetness: i64,
    pub charges: i64,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    counters: Saved<CounterValues>,
}

impl Stored for Item {
    type Saved = SavedItem;

    fn store(&self) -> SavedItem {
        SavedItem {
            kind: self.kind,
            count: self.count,
            beatitude: self.beatitude.store(),
            plus: self.plus,
            rust: self.rust,
            rustproof: self.rustproof,
            greased: self.greased,
            diluted: self.diluted,
            lit: self.lit,
            invoked: self.invoked,
            rests_until: self.rests_until,
            price: self.price,
            wetness: self.wetness,
            charges: self.charges,
            counters: self.counters.store(),
        }
    }

    fn restore(saved: SavedItem) -> Self {
        let stack = ItemStack {
            kind: saved.kind,
            count: saved.count,
            beatitude: Stored::restore(saved.beatitude),
            plus: saved.plus,
            rust: saved.rust,
            rustproof: saved.rustproof,
            greased: saved.greased,
            diluted: saved.diluted,
            lit: saved.lit,
            invoked: saved.invoked,
            rests_until: saved.rests_until,
            price: saved.price,
            wetness: saved.wetness,
            counters: Stored::restore(saved.counters),
        };
        Self { stack, charges: saved.charges }
    }

    fn visit_ids(&self, visit: &mut IdVisitor) {
        self.kind.visit_ids(visit);
    }
}

impl Stored for ItemStack {
    type Saved = SavedItem;

    fn store(&self) -> SavedItem {
        Item { stack: *self, charges: 0 }.store()
    }

    fn restore(saved: SavedItem) -> Self {
        Item::restore(saved).stack
    }

    fn visit_ids(&self, visit: &mut IdVisitor) {
        self.kind.visit_ids(visit);
    }
}
