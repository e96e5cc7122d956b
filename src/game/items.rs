//! Making, changing and destroying items, wherever they are.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};

use super::{
    agenda::CurrentEffect,
    crystal_ball::{Charges, CrystalBall},
    world::{Board, Rulebook, Uid, UidIndex},
};
use crate::rules::{
    Id, Item, ItemStack,
    defs::{ItemDef, ItemField, ItemRole},
};

/// The unique items made so far. They count as existing whatever has become of them since.
#[derive(Resource, Debug, Clone, Default)]
pub(crate) struct UniqueItemsMade(pub Vec<Id<ItemDef>>);

impl UniqueItemsMade {
    fn note(&mut self, def: &ItemDef) {
        if def.unique && !self.0.contains(&def.id) {
            self.0.push(def.id);
        }
    }
}

/// Spawns an item. `place` is a `Position`, a `CarriedBy`, or `()` for an item about to enter the inventory.
pub(crate) fn spawn_item(world: &mut World, item: Item, place: impl Bundle) -> Uid {
    let (uid, entity) = UidIndex::spawn(world, place);
    insert_item(item).apply(world.entity_mut(entity));
    uid
}

/// The components of an item, which together make an [`Item`].
#[derive(QueryData)]
pub(crate) struct ItemQuery {
    stack: &'static ItemStack,
    ball: Option<&'static CrystalBall>,
    charges: Option<&'static Charges>,
}

impl ItemQueryItem<'_, '_> {
    pub(crate) fn get(&self) -> Item {
        let charges = self.ball.map(|ball| ball.charges).or(self.charges.map(|it| it.0));
        Item { stack: *self.stack, charges: charges.unwrap_or_default() }
    }
}

/// Reads whole items, by entity or by square.
#[derive(SystemParam)]
pub(crate) struct Items<'w, 's> {
    items: Query<'w, 's, (&'static Uid, ItemQuery)>,
}

impl Items<'_, '_> {
    pub(crate) fn get(&self, entity: Entity) -> Option<Item> {
        self.items.get(entity).ok().map(|(_, item)| item.get())
    }

    /// The items that lie on a square, the oldest first. The last is on top.
    pub(crate) fn lying_at(&self, board: &Board, square: IVec2) -> Vec<(Uid, Item)> {
        let found = self.items.iter_many(board.occupants(square));
        let mut items: Vec<_> = found.map(|(&uid, item)| (uid, item.get())).collect();
        items.sort_by_key(|(uid, _)| *uid);
        items
    }
}

/// Gives an entity the components of `item`. One with none left in its stack is despawned.
pub(crate) fn insert_item(item: Item) -> impl EntityCommand<Out = ()> {
    move |mut entity: EntityWorldMut| {
        let rules = entity.resource::<Rulebook>().clone();
        let def = &rules.items[item.kind];
        entity.resource_mut::<UniqueItemsMade>().note(def);
        if item.count == 0 {
            entity.despawn();
        } else if def.seeks {
            entity.insert((item.stack, CrystalBall { charges: item.charges })).remove::<Charges>();
        } else {
            entity.insert((item.stack, Charges(item.charges))).remove::<CrystalBall>();
        }
    }
}

/// Applies a step that sets a field such as `item.rust`.
pub(crate) fn set_field(
    In((role, field, value)): In<(ItemRole, ItemField, i64)>,
    current: Res<CurrentEffect>,
    uids: Res<UidIndex>,
    items: Items,
    mut commands: Commands,
) {
    if let Some(entity) = current.item_in(role).and_then(|uid| uids.entity(uid))
        && let Some(item) = items.get(entity)
    {
        commands.entity(entity).queue(insert_item(item.with(|it| it.set(field, value))));
    }
}

/// Makes the item another kind, as a long sword becomes Excalibur.
pub(crate) fn transform(
    In(kind): In<Id<ItemDef>>,
    current: Res<CurrentEffect>,
    uids: Res<UidIndex>,
    items: Items,
    mut commands: Commands,
) {
    if let Some(entity) = current.item.and_then(|uid| uids.entity(uid))
        && let Some(item) = items.get(entity)
    {
        commands.entity(entity).queue(insert_item(item.with(|it| it.kind = kind)));
    }
}

/// Marks an item made by a setting such as `item=`, so that a trial or a forced outcome can act on it.
#[derive(Component, Debug, Clone, PartialEq, Reflect)]
#[reflect(Component)]
pub(crate) struct SituationItem;
