//! Making, changing and destroying items, wherever they are.

use bevy::prelude::*;

use super::{Uid, Uids};
use crate::{
    game::{
        Rulebook,
        flow::{Agenda, Focus, Found, GameDice, Stage, Task},
    },
    rules::{
        Id, Item, ItemDef,
        defs::TagDef,
        lang::{Hand, ItemField, Report},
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

/// The unique items made so far. They count as existing whatever has become of them since.
#[derive(Resource, Debug, Default)]
pub(in crate::game) struct Made(pub Vec<Id<ItemDef>>);

impl Made {
    fn note(&mut self, def: &ItemDef) {
        if def.unique && !self.0.contains(&def.id) {
            self.0.push(def.id);
        }
    }
}

/// `place` is a `Position`, a `CarriedBy`, or nothing for an item about to be stowed.
pub(in crate::game) fn spawn_item(world: &mut World, item: Item, place: impl Bundle) -> Uid {
    let rules = world.resource::<Rulebook>().clone();
    world.resource_mut::<Made>().note(&rules.items[item.kind]);
    Uids::spawn(world, (item, place)).0
}

/// Makes an item and puts it in the hero's pack.
pub(in crate::game) fn give_item(world: &mut World, item: Item) {
    let uid = spawn_item(world, item, ());
    world.resource_mut::<Agenda>().then(Task::Stow(uid));
}

pub(in crate::game) fn set_item(
    In((hand, field, value)): In<(Hand, ItemField, i64)>,
    focus: Res<Focus>,
    uids: Res<Uids>,
    mut items: Query<(Entity, &mut Item)>,
    mut commands: Commands,
) {
    let uid = if hand == Hand::Item { focus.item } else { focus.with };
    if let Some((entity, mut item)) = uid.and_then(|uid| items.get_mut(uids.entity(uid)?).ok()) {
        item.set(field, value);
        if item.count == 0 {
            commands.entity(entity).despawn();
        }
    }
}

pub(in crate::game) fn transform_item(
    In(kind): In<Id<ItemDef>>,
    rules: Res<Rulebook>,
    focus: Res<Focus>,
    uids: Res<Uids>,
    mut made: ResMut<Made>,
    mut items: Query<&mut Item>,
) {
    if let Some(mut item) = focus.item.and_then(|uid| items.get_mut(uids.entity(uid)?).ok()) {
        item.kind = kind;
        made.note(&rules.items[kind]);
    }
}

pub(in crate::game) fn find_item(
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
