//! The numbers that the rules keep about the hero, such as points of protection.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    game::Rulebook,
    rules::{CounterDef, Id},
};

/// One that is absent is as it starts.
#[derive(Component, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::game) struct Counters(pub BTreeMap<Id<CounterDef>, i64>);

pub(in crate::game) fn set_counter(
    In((id, value)): In<(Id<CounterDef>, i64)>,
    rules: Res<Rulebook>,
    mut counters: Single<&mut Counters>,
) {
    counters.0.insert(id, rules.counters[id].bounded(value));
}
