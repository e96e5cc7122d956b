//! Intrinsics: sources are stored apart, and one system derives the bitset from them.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use super::{Calling, Equipped, Experience};
use crate::{
    game::{
        Carrying, GameEvent, Map, Position, Rulebook,
        flow::{Agenda, Context, Task},
    },
    rules::{
        Id, IntrinsicDef, Item, ItemDef, Tone, Verb,
        defs::{Ability, Footing, Script},
        engine::Hook,
    },
};

/// The sources that the hero's role and items do not account for.
#[derive(Component, Debug, Default, Serialize, Deserialize)]
pub(in crate::game) struct Sources {
    permanent: BTreeSet<Id<IntrinsicDef>>,
    timed: BTreeMap<Id<IntrinsicDef>, i64>,
}

/// Why an intrinsic is held. The longest lasting come first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Source {
    Role,
    Permanent,
    Item(Id<ItemDef>),
    Timed(i64),
}

/// The intrinsics that the hero holds, as a bitset. Derived from their sources; never stored.
#[derive(Component, Debug, Clone, Default, PartialEq)]
pub struct Intrinsics {
    bits: FixedBitSet,
    abilities: Vec<Ability>,
    held: Vec<(Id<IntrinsicDef>, Source)>,
}

impl Intrinsics {
    /// Whether any source gives the hero this.
    pub fn has(&self, intrinsic: impl Into<Id<IntrinsicDef>>) -> bool {
        self.bits.contains(intrinsic.into().index())
    }

    pub(crate) fn bits(&self) -> &FixedBitSet {
        &self.bits
    }

    pub(crate) fn abilities(&self) -> &[Ability] {
        &self.abilities
    }

    pub(crate) fn can(&self, ability: Ability) -> bool {
        self.abilities.contains(&ability)
    }

    /// Each intrinsic held, with its longest lasting source.
    pub(crate) fn held(&self) -> &[(Id<IntrinsicDef>, Source)] {
        &self.held
    }
}

pub(in crate::game) fn grant(
    In((intrinsic, turns)): In<(Id<IntrinsicDef>, Option<i64>)>,
    mut sources: Single<&mut Sources>,
) {
    match turns {
        None => sources.permanent.extend([intrinsic]),
        Some(0) => {}
        Some(turns) => *sources.timed.entry(intrinsic).or_default() += turns,
    }
}

pub(in crate::game) fn cure(
    In(intrinsic): In<Id<IntrinsicDef>>,
    mut sources: Single<&mut Sources>,
) {
    sources.permanent.remove(&intrinsic);
    sources.timed.remove(&intrinsic);
}

pub(in crate::game) fn count_down_intrinsics(mut sources: Single<&mut Sources>) {
    sources.timed.retain(|_, turns| {
        *turns -= 1;
        *turns > 0
    });
}

/// Recomputes the bitset, and announces only what really came or went.
pub(in crate::game) fn derive_intrinsics(
    rules: Res<Rulebook>,
    map: Res<Map>,
    hero: Single<(&mut Intrinsics, &Sources, &Calling, &Experience, &Position, Option<&Carrying>)>,
    worn: Query<&Item, With<Equipped>>,
    mut agenda: ResMut<Agenda>,
    mut events: MessageWriter<GameEvent>,
) {
    let (mut intrinsics, sources, calling, experience, at, pack) = hero.into_inner();
    let by_role = calling.role.iter().flat_map(|&role| &rules.roles[role].intrinsics);
    let by_role = by_role.filter(|(_, level)| experience.level >= **level);
    let worn = worn.iter_many(pack.into_iter().flat_map(|pack| pack.iter()));
    let by_item = worn.flat_map(|item| {
        rules.items[item.kind].worn.iter().map(|&id| (id, Source::Item(item.kind)))
    });
    let mut held: Vec<_> = (by_role.map(|(&id, _)| (id, Source::Role)))
        .chain(sources.permanent.iter().map(|&id| (id, Source::Permanent)))
        .chain(by_item)
        .chain(sources.timed.iter().map(|(&id, &turns)| (id, Source::Timed(turns))))
        .collect();
    held.sort();
    held.dedup_by_key(|(id, _)| *id);

    let defs = || held.iter().map(|&(id, _)| &rules.intrinsics[id]);
    let now = Intrinsics {
        bits: defs().map(|def| def.id.index()).collect(),
        abilities: defs().flat_map(|def| def.abilities.iter().copied()).collect(),
        held: held.clone(),
    };
    let gained = defs().filter(|def| !intrinsics.has(def.id)).map(|def| (&def.gained, def.tone));
    let lost = intrinsics.held.iter().filter(|(id, _)| !now.has(*id));
    for (text, tone) in
        gained.chain(lost.map(|&(id, _)| (&rules.intrinsics[id].lost, Tone::Neutral)))
    {
        events.write_batch(text.clone().map(|text| GameEvent::Said(text, tone)));
    }
    let dropped = Ability::afloat(&intrinsics.abilities) && !Ability::afloat(&now.abilities);
    if dropped && map.footing(&rules, at.square) == Footing::Water {
        agenda.then(Task::hook(Hook::HeroFallsIn, Context::default()));
    }
    intrinsics.set_if_neq(now);
}

/// Runs the steps that each intrinsic held has for `verb`.
pub(in crate::game) fn trigger_intrinsics(
    In((verb, context)): In<(Verb, Context)>,
    rules: Res<Rulebook>,
    intrinsics: Single<&Intrinsics>,
    mut agenda: ResMut<Agenda>,
) {
    for &(id, _) in
        intrinsics.held.iter().filter(|(id, _)| rules.intrinsics[*id].on.contains_key(&verb))
    {
        agenda.then(Task::Run(Script::Intrinsic(id, verb), context));
    }
}
