//! Reads what the hero carries.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    game::{
        items::ItemQuery,
        world::{Carrying, Equipped, Hero, Rulebook, Uid},
    },
    rules::{Item, defs::Beatitude},
};

/// The letter that selects an item in the hero's inventory.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Reflect)]
#[reflect(Component)]
pub(crate) struct InventoryLetter(pub char);

/// Marks an item that nothing may stack with, because a trial tracks it from one try to the next.
#[derive(Component)]
pub(crate) struct NeverStacks;

/// A copy of one item in the hero's inventory, with its entity, its letter and whether it is equipped.
#[derive(Clone, Copy)]
pub(crate) struct CarriedItem {
    pub entity: Entity,
    pub uid: Uid,
    pub item: Item,
    pub letter: char,
    pub equipped: bool,
}

impl CarriedItem {
    pub(crate) fn is_stuck(&self) -> bool {
        self.equipped && self.item.beatitude == Beatitude::Cursed
    }
}

/// Read-only access to the items that the hero carries.
#[derive(SystemParam)]
pub(crate) struct Inventory<'w, 's> {
    rules: Res<'w, Rulebook>,
    hero: Single<'w, 's, Option<&'static Carrying>, With<Hero>>,
    items:
        Query<'w, 's, (Entity, &'static Uid, ItemQuery, &'static InventoryLetter, Has<Equipped>)>,
    kept_apart: Query<'w, 's, (), With<NeverStacks>>,
}

impl Inventory<'_, '_> {
    /// Every carried item, oldest first.
    pub(crate) fn contents(&self) -> Vec<CarriedItem> {
        let items = self.items.iter_many(self.hero.iter().flat_map(|inventory| inventory.iter()));
        let mut contents: Vec<_> = items
            .map(|(entity, &uid, state, &InventoryLetter(letter), equipped)| CarriedItem {
                entity,
                uid,
                item: state.get(),
                letter,
                equipped,
            })
            .collect();
        contents.sort_by_key(|held| held.uid);
        contents
    }

    pub(crate) fn find(&self, uid: Uid) -> Option<CarriedItem> {
        self.contents().into_iter().find(|held| held.uid == uid)
    }

    pub(crate) fn in_slot(&self, slot: &str) -> Vec<CarriedItem> {
        let fits =
            |held: &CarriedItem| self.rules.items[held.item.kind].slot.as_deref() == Some(slot);
        self.contents().into_iter().filter(|held| held.equipped && fits(held)).collect()
    }

    pub(crate) fn stack_for(&self, item: &Item) -> Option<CarriedItem> {
        let mut open =
            self.contents().into_iter().filter(|it| !self.kept_apart.contains(it.entity));
        open.find(|held| held.item.stacks_with(item, &self.rules))
    }

    pub(crate) fn free_letter(&self) -> Option<char> {
        let contents = self.contents();
        ('a'..='z')
            .chain('A'..='Z')
            .find(|&letter| contents.iter().all(|held| held.letter != letter))
    }

    pub(crate) fn has_room_for(&self, item: &Item) -> bool {
        self.rules.items[item.kind].currency
            || self.stack_for(item).is_some()
            || self.free_letter().is_some()
    }
}
