//! Sets the counters that the rules define, on whatever keeps them.

use bevy::prelude::*;

use super::{
    agenda::RuleContext,
    world::{Counters, Map, OwnCounters, Rulebook, UidIndex},
};
use crate::rules::{
    Id, ItemStack,
    defs::{CounterDef, CounterOwner, Holder},
};

/// Sets a counter of the hero, the game or the floor.
pub(crate) fn set_counter(
    In((id, value)): In<(Id<CounterDef>, i64)>,
    rules: Res<Rulebook>,
    mut counters: Single<&mut Counters>,
    mut map: ResMut<Map>,
) {
    let def = &rules.counters[id];
    match def.of {
        CounterOwner::Floor => def.store(value, &mut map.counters),
        CounterOwner::Game => def.store(value, &mut counters.0),
        _ => _ = counters.0.insert(id, def.bounded(value)),
    }
}

/// Sets a counter of the feature, the foe or an item that `context` is about.
pub(crate) fn set_counter_of_thing(
    In((context, holder, id, value)): In<(RuleContext, Holder, Id<CounterDef>, i64)>,
    rules: Res<Rulebook>,
    uids: Res<UidIndex>,
    things: Query<(Option<&ItemStack>, Option<&OwnCounters>)>,
    mut commands: Commands,
) {
    let uid = match holder {
        Holder::Item(role) => context.item_in(role),
        Holder::Foe => context.foe,
        _ => context.feature,
    };
    let Some(entity) = uid.and_then(|uid| uids.entity(uid)) else { return };
    match things.get(entity) {
        Ok((Some(&(mut stack)), _)) => {
            stack.counters.set(&rules.counters[id], value);
            commands.entity(entity).insert(stack);
        }
        Ok((None, own)) => {
            let OwnCounters(mut values) = own.copied().unwrap_or_default();
            values.set(&rules.counters[id], value);
            commands.entity(entity).queue(OwnCounters::put(values));
        }
        Err(_) => {}
    }
}
