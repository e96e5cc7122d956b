//! The inventory at a glance. It is read far more often than it changes.

use std::sync::Arc;

use bevy::prelude::*;

use super::uid::Uid;
use crate::rules::{Item, eval::ItemFacts};

/// A cache of the hero's items and the armour, Luck and light that they give. Derived, and never saved.
#[derive(Component, Debug, Clone, Default, PartialEq)]
pub(crate) struct InventorySummary {
    /// The items, in the order of their letters.
    pub entries: Arc<[InventoryEntry]>,
    pub carried: Arc<[ItemFacts]>,
    pub armour: i64,
    pub luck: i64,
    /// How many squares the best carried light reveals in the dark.
    pub lamplight: u8,
}

/// One line of the inventory as the player sees it: an item, its letter and whether it is equipped.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct InventoryEntry {
    pub uid: Uid,
    pub letter: char,
    pub item: Item,
    pub equipped: bool,
}

impl InventoryEntry {
    pub(crate) fn facts(&self) -> ItemFacts {
        ItemFacts { item: self.item, carried: true, equipped: self.equipped }
    }
}
