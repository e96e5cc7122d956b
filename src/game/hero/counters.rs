//! The numbers that the rules keep about the hero, such as points of protection.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    game::Rulebook,
    rules::{Id, defs::CounterDef},
};

/// One that is absent is as it starts.
#[derive(Component, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Counters(pub BTreeMap<Id<CounterDef>, i64>);

pub(crate) fn set_counter(
    In((id, value)): In<(Id<CounterDef>, i64)>,
    rules: Res<Rulebook>,
    mut counters: Single<&mut Counters>,
) {
    counters.0.insert(id, rules.counters[id].bounded(value));
}
