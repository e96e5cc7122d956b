//! Intrinsics: sources are stored apart, and one system derives the bitset from them.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use bevy::{ecs::query::QueryData, prelude::*};
use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use super::{Calling, body::Experience, form::Form, gear::Equipped};
use crate::{
    game::{
        Rulebook,
        audience::Audience,
        event::{GameEvent, Showing},
        flow::{Agenda, Call, Change, Context, Task},
        world::{Carrying, Map, Position},
    },
    rules::{
        Id, Item, Rules, Tone, Verb,
        defs::{Ability, EngineAnimation, EngineRule, Footing, IntrinsicDef, ItemDef, MonsterDef},
        script::Script,
    },
};

/// The sources that the hero's role and items do not account for.
#[derive(Component, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sources {
    permanent: BTreeSet<Id<IntrinsicDef>>,
    timed: BTreeMap<Id<IntrinsicDef>, i64>,
    /// Gifts of the role that have been taken away.
    forfeited: BTreeSet<Id<IntrinsicDef>>,
    /// About to be gained, with a message of their own.
    hushed: Vec<Id<IntrinsicDef>>,
}

impl Sources {
    pub fn retain(&mut self, keep: impl Fn(Id<IntrinsicDef>) -> bool) {
        self.permanent.retain(|&id| keep(id));
        self.timed.retain(|&id, _| keep(id));
    }
}

/// Why an intrinsic is held. The longest lasting come first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Source {
    Role,
    Permanent,
    Item(Id<ItemDef>),
    Form(Id<MonsterDef>),
    Timed(i64),
}

/// The intrinsics that the hero holds, as a bitset. Derived from their sources; never stored.
#[derive(Component, Debug, Clone, Default, PartialEq)]
pub struct Intrinsics {
    bits: Arc<FixedBitSet>,
    innate: Arc<FixedBitSet>,
    abilities: Arc<[Ability]>,
    held: Arc<[(Id<IntrinsicDef>, Source)]>,
}

impl Intrinsics {
    /// Whether any source gives the hero this.
    pub fn has(&self, intrinsic: impl Into<Id<IntrinsicDef>>) -> bool {
        self.bits.contains(intrinsic.into().index())
    }

    pub(crate) fn bits(&self) -> &Arc<FixedBitSet> {
        &self.bits
    }

    pub(crate) fn innate(&self) -> &Arc<FixedBitSet> {
        &self.innate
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

pub(crate) fn grant(
    In((intrinsic, turns)): In<(Id<IntrinsicDef>, Option<i64>)>,
    mut sources: Single<&mut Sources>,
) {
    match turns {
        None => sources.permanent.extend([intrinsic]),
        Some(0) => {}
        Some(turns) => *sources.timed.entry(intrinsic).or_default() += turns,
    }
}

pub(crate) fn hush(In(intrinsic): In<Id<IntrinsicDef>>, mut sources: Single<&mut Sources>) {
    sources.hushed.push(intrinsic);
}

pub(crate) fn cure(world: &mut World, intrinsic: Id<IntrinsicDef>) {
    world.call(revoke, intrinsic);
    world.call(
        |In(id): In<Id<IntrinsicDef>>, mut sources: Single<&mut Sources>| sources.timed.remove(&id),
        intrinsic,
    );
}

/// Takes away only what was held for good.
pub(crate) fn revoke(
    In(intrinsic): In<Id<IntrinsicDef>>,
    hero: Single<(&mut Sources, &Intrinsics)>,
) {
    let (mut sources, intrinsics) = hero.into_inner();
    sources.permanent.remove(&intrinsic);
    if intrinsics.held.contains(&(intrinsic, Source::Role)) {
        sources.forfeited.insert(intrinsic);
    }
}

/// Returns whether there were any to count.
pub(crate) fn count_down_intrinsics(
    mut sources: Single<&mut Sources>,
    mut agenda: ResMut<Agenda>,
) -> bool {
    let had_any = !sources.timed.is_empty();
    sources.timed.retain(|&id, turns| {
        *turns -= 1;
        if *turns <= 0 {
            agenda.then(Task::Run(Script::Intrinsic(id, Verb::Expire), Context::default()));
        }
        *turns > 0
    });
    had_any
}

#[derive(QueryData)]
pub(crate) struct Origins {
    calling: &'static Calling,
    experience: &'static Experience,
    form: Option<&'static Form>,
    pack: Option<&'static Carrying>,
}

fn derive(
    rules: &Rules,
    sources: &Sources,
    hero: OriginsItem,
    items: &Query<(&Item, Has<Equipped>)>,
) -> Intrinsics {
    let by_role = hero.calling.role.iter().flat_map(|&role| &rules.roles[role].intrinsics);
    let by_role = by_role
        .filter(|(id, level)| hero.experience.level >= **level && !sources.forfeited.contains(id));
    let pack = items.iter_many(hero.pack.into_iter().flat_map(|pack| pack.iter()));
    let by_item = pack.flat_map(|(item, equipped)| {
        rules.items[item.kind].gifts(item, equipped).map(|id| (id, Source::Item(item.kind)))
    });
    let form = hero.form.map(|form| &rules.monsters[form.kind]);
    let by_form =
        form.iter().flat_map(|def| def.intrinsics.iter().map(|&id| (id, Source::Form(def.id))));
    let mut held: Vec<_> = (by_role.map(|(&id, _)| (id, Source::Role)))
        .chain(sources.permanent.iter().map(|&id| (id, Source::Permanent)))
        .chain(by_item)
        .chain(by_form)
        .chain(sources.timed.iter().map(|(&id, &turns)| (id, Source::Timed(turns))))
        .collect();
    held.sort();
    held.dedup_by_key(|(id, _)| *id);
    let abilities = held.iter().flat_map(|&(id, _)| &rules.intrinsics[id].abilities);
    let innate = held.iter().filter(|(_, source)| *source <= Source::Permanent);
    Intrinsics {
        bits: Arc::new(held.iter().map(|(id, _)| id.index()).collect()),
        innate: Arc::new(innate.map(|(id, _)| id.index()).collect()),
        abilities: abilities.chain(form.iter().flat_map(|def| &def.abilities)).copied().collect(),
        held: held.into(),
    }
}

/// The bitset as its sources would have it now.
pub(crate) fn due_intrinsics(
    rules: Res<Rulebook>,
    hero: Single<(&Sources, Origins)>,
    items: Query<(&Item, Has<Equipped>)>,
) -> Intrinsics {
    let (sources, origins) = hero.into_inner();
    derive(&rules, sources, origins, &items)
}

/// Recomputes the bitset, and announces only what really came or went.
pub(crate) fn derive_intrinsics(
    rules: Res<Rulebook>,
    map: Res<Map>,
    audience: Option<Res<Audience>>,
    hero: Single<(&mut Intrinsics, &mut Sources, Origins, &Position)>,
    items: Query<(&Item, Has<Equipped>)>,
    mut agenda: ResMut<Agenda>,
    mut events: MessageWriter<GameEvent>,
) {
    let (mut before, mut sources, origins, at) = hero.into_inner();
    let now = derive(&rules, &sources, origins, &items);
    let gained =
        now.held.iter().filter(|(id, _)| !before.has(*id)).map(|&(id, source)| (id, source, true));
    let lost =
        before.held.iter().filter(|(id, _)| !now.has(*id)).map(|&(id, source)| (id, source, false));
    for (id, source, is_gain) in gained.chain(lost) {
        let def = &rules.intrinsics[id];
        agenda.note(Change::Scenery);
        if is_gain {
            agenda.then(Task::Run(
                Script::Intrinsic(id, Verb::Gain),
                Context { quiet: audience.is_none(), ..default() },
            ));
        }
        // A change of form has a fanfare of its own.
        if audience.is_none() || matches!(source, Source::Form(_)) {
            continue;
        }
        let (cue, text, tone) = match is_gain {
            true => (
                EngineAnimation::IntrinsicGained,
                def.gained.as_ref().filter(|_| !sources.hushed.contains(&id)),
                def.tone,
            ),
            false => (EngineAnimation::IntrinsicLost, def.lost.as_ref(), Tone::Neutral),
        };
        events.write_batch(
            def.emblem.map(|_| GameEvent::Shown(Showing::on_hero(cue.id(), at.square, def.emblem))),
        );
        events.write_batch(text.map(|text| GameEvent::Said(text.clone(), tone)));
    }
    sources.hushed.retain(|&id| !now.has(id));
    let dropped = Ability::afloat(&before.abilities) && !Ability::afloat(&now.abilities);
    if dropped && map.footing(&rules, at.square) == Footing::Water {
        agenda.then(Task::hook(EngineRule::HeroFallsIn, Context::default()));
    }
    before.set_if_neq(now);
}
