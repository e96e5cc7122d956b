//! Making, changing and destroying items, wherever they are.

use bevy::{
    ecs::{entity_disabling::Disabled, query::QueryData, system::SystemParam},
    prelude::*,
};

use super::{
    agenda::{Agenda, CurrentEffect, RuleContext, Task},
    crystal_ball::{Charges, CrystalBall},
    world::{Board, CarriedBy, Equipped, Map, Position, Rulebook, Uid, UidIndex},
};
use crate::rules::{
    Id, Item, ItemStack,
    defs::{EngineRule, Footing, Hook, ItemDef, ItemField, ItemRole},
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

/// Spawns an item, unless it is unique and has been made before.
///
/// `place` is a `Position`, a `CarriedBy`, or `()` for an item about to enter the inventory.
pub(crate) fn spawn_item(world: &mut World, item: Item, place: impl Bundle) -> Option<Uid> {
    if world.resource::<UniqueItemsMade>().0.contains(&item.kind) {
        return None;
    }
    let (uid, entity) = UidIndex::spawn(world, place);
    insert_item(item).apply(world.entity_mut(entity));
    Some(uid)
}

/// Spawns an item that comes by chance, and has its `Generate` steps run next.
pub(crate) fn spawn_random_item(world: &mut World, item: Item, place: impl Bundle) -> Option<Uid> {
    let uid = spawn_item(world, item, place)?;
    if let Some(script) = world.resource::<Rulebook>().items[item.kind].generator() {
        world.resource_mut::<Agenda>().then(Task::Run(script, RuleContext::quietly_for_item(uid)));
    }
    Some(uid)
}

/// Does away with a unique item, wherever it is, so that a setting or a control can make it anew.
pub(crate) fn unmake(
    In(kind): In<Id<ItemDef>>,
    items: Query<(Entity, &ItemStack), Allow<Disabled>>,
    mut made: ResMut<UniqueItemsMade>,
    mut commands: Commands,
) {
    if made.0.contains(&kind) {
        made.0.retain(|it| *it != kind);
        for (entity, _) in items.iter().filter(|(_, stack)| stack.kind == kind) {
            commands.entity(entity).despawn();
        }
    }
}

/// Lets an item fall on a square, from anyone's hands or from nowhere. In water, it sinks.
pub(crate) fn let_fall(at: Position) -> impl EntityCommand<Out = ()> {
    move |mut item: EntityWorldMut| {
        item.remove::<CarriedBy>().insert(at);
        let footing = item.resource::<Map>().footing(item.resource::<Rulebook>(), at.square);
        if let Some(&uid) = item.get().filter(|_| footing == Footing::Water) {
            let terrain = item.resource::<Map>().terrain(at.square);
            let script = item.resource::<Rulebook>().terrain_script(
                terrain,
                Hook::ItemSinks,
                EngineRule::ItemSinks,
            );
            let sinks =
                Task::Run(script, RuleContext { terrain, ..RuleContext::quietly_for_item(uid) });
            item.resource_mut::<Agenda>().then(sinks);
        }
    }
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
        let (def, item) = (&rules.items[item.kind], item.fitted(&rules));
        // What has become something else stays in use only if it suits the same slot.
        if entity.get::<ItemStack>().is_some_and(|old| rules.items[old.kind].slot != def.slot) {
            entity.remove::<Equipped>();
        }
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

/// Makes the item another kind, as a long sword becomes Excalibur, unless that is unique and has been made.
pub(crate) fn transform(
    In(kind): In<Id<ItemDef>>,
    made: Res<UniqueItemsMade>,
    current: Res<CurrentEffect>,
    uids: Res<UidIndex>,
    items: Items,
    mut commands: Commands,
) {
    if let Some(entity) = current.item.and_then(|uid| uids.entity(uid))
        && !made.0.contains(&kind)
        && let Some(item) = items.get(entity)
    {
        commands.entity(entity).queue(insert_item(item.with(|it| it.kind = kind)));
    }
}

/// Marks an item made by a setting such as `item=`, so that a trial or a forced outcome can act on it.
#[derive(Component, Debug, Clone, PartialEq, Reflect)]
#[reflect(Component)]
pub(crate) struct SituationItem;
