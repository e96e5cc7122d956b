//! Making, changing and destroying items, wherever they are.

use bevy::{ecs::query::QueryData, prelude::*};
use serde::{Deserialize, Serialize};

use super::uid::{Uid, Uids};
use crate::{
    game::{
        Rulebook,
        flow::{Agenda, Focus, Found, GameDice, Stage, Task},
    },
    rules::{
        Id, Item,
        defs::{ItemDef, ItemField, ItemRole, Report, TagDef},
    },
};

/// The hero or monster who has this item.
#[derive(Component, Debug, Clone, Copy)]
#[relationship(relationship_target = Carrying)]
pub struct CarriedBy(pub Entity);

/// The items that a hero or monster has. Absent while there are none.
#[derive(Component, Debug)]
#[relationship_target(relationship = CarriedBy, linked_spawn)]
pub struct Carrying(Vec<Entity>);

/// The state of an [`Item`] that can be gazed into.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CrystalBall {
    /// The gazes left in it.
    pub charges: i64,
}

/// An item's whole state, which for a crystal ball is in two components.
#[derive(QueryData)]
pub(crate) struct ItemState {
    item: &'static Item,
    ball: Option<&'static CrystalBall>,
}

impl ItemStateItem<'_, '_> {
    pub fn get(&self) -> Item {
        Item { charges: self.ball.map_or(self.item.charges, |ball| ball.charges), ..*self.item }
    }
}

/// Writes an item's whole state back. One with none left in its stack is gone.
pub(crate) fn store(item: Item) -> impl EntityCommand<Out = ()> {
    move |mut entity: EntityWorldMut| {
        let rules = entity.resource::<Rulebook>().clone();
        let def = &rules.items[item.kind];
        entity.resource_mut::<Made>().note(def);
        if item.count == 0 {
            entity.despawn();
        } else if def.seeks {
            entity.insert((Item { charges: 0, ..item }, CrystalBall { charges: item.charges }));
        } else {
            entity.insert(item).remove::<CrystalBall>();
        }
    }
}

/// The unique items made so far. They count as existing whatever has become of them since.
#[derive(Resource, Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Made(pub Vec<Id<ItemDef>>);

impl Made {
    fn note(&mut self, def: &ItemDef) {
        if def.unique && !self.0.contains(&def.id) {
            self.0.push(def.id);
        }
    }
}

/// `place` is a `Position`, a `CarriedBy`, or nothing for an item about to be stowed.
pub(crate) fn spawn_item(world: &mut World, item: Item, place: impl Bundle) -> Uid {
    let (uid, entity) = Uids::spawn(world, place);
    store(item).apply(world.entity_mut(entity));
    uid
}

/// Makes an item and puts it in the hero's pack.
pub(crate) fn give_item(world: &mut World, item: Item) {
    let uid = spawn_item(world, item, ());
    world.resource_mut::<Agenda>().then(Task::Stow(uid));
}

pub(crate) fn set_item(
    In((hand, field, value)): In<(ItemRole, ItemField, i64)>,
    focus: Res<Focus>,
    uids: Res<Uids>,
    items: Query<(Entity, ItemState)>,
    mut commands: Commands,
) {
    let uid = if hand == ItemRole::Item { focus.item } else { focus.with };
    if let Some((entity, state)) = uid.and_then(|uid| items.get(uids.entity(uid)?).ok()) {
        let mut item = state.get();
        item.set(field, value);
        commands.entity(entity).queue(store(item));
    }
}

pub(crate) fn transform_item(
    In(kind): In<Id<ItemDef>>,
    focus: Res<Focus>,
    uids: Res<Uids>,
    items: Query<(Entity, ItemState)>,
    mut commands: Commands,
) {
    if let Some((entity, state)) = focus.item.and_then(|uid| items.get(uids.entity(uid)?).ok()) {
        commands.entity(entity).queue(store(Item { kind, ..state.get() }));
    }
}

pub(crate) fn find_item(
    In((tag, report)): In<(Id<TagDef>, Report)>,
    rules: Res<Rulebook>,
    mut dice: ResMut<GameDice>,
    mut stage: Stage,
    mut commands: Commands,
) {
    let tagged = rules.items.values().filter(|def| def.tags.contains(&tag));
    let options: Vec<_> = tagged.map(|def| (def, def.frequency.into())).collect();
    let Some(item) = dice.weighted(&options).map(Item::plain) else {
        return stage.report(report, Found::default());
    };
    let (thing, subject) = (item.indefinite(&rules), Some(item.sprite(&rules)));
    stage.report(report, Found { count: 1, thing, subject, ..default() });
    commands.queue(move |world: &mut World| give_item(world, item));
}
