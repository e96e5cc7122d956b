//! The stored sources of intrinsics, and the systems that grant, cure and count them down.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;

use super::bitset::Intrinsics;
use crate::{
    game::agenda::{Agenda, RuleContext, Task},
    rules::{
        Id,
        defs::{Hook, IntrinsicDef, IntrinsicSource},
        script_id::ScriptId,
    },
};

/// The hero's permanent and timed intrinsics: those that do not come from a role, an item or a form.
#[derive(Component, Debug, Clone, Default, PartialEq, Reflect)]
#[reflect(Component)]
#[require(Intrinsics)]
pub(crate) struct IntrinsicSources {
    pub(crate) permanent: BTreeSet<Id<IntrinsicDef>>,
    pub(crate) timed: BTreeMap<Id<IntrinsicDef>, i64>,
    /// Intrinsics from the hero's role that have been taken away.
    pub(crate) forfeited: BTreeSet<Id<IntrinsicDef>>,
    /// Intrinsics about to be gained whose usual message is skipped, because a rule says its own.
    pub(crate) silenced: Vec<Id<IntrinsicDef>>,
}

pub(crate) fn grant(
    In((intrinsic, turns)): In<(Id<IntrinsicDef>, Option<i64>)>,
    mut sources: Single<&mut IntrinsicSources>,
) {
    match turns {
        None => sources.permanent.extend([intrinsic]),
        Some(0) => {}
        Some(turns) => *sources.timed.entry(intrinsic).or_default() += turns,
    }
}

pub(crate) fn silence_next_gain(
    In(intrinsic): In<Id<IntrinsicDef>>,
    mut sources: Single<&mut IntrinsicSources>,
) {
    sources.silenced.push(intrinsic);
}

/// Takes away an intrinsic, whether it is permanent or timed.
pub(crate) fn cure(
    In(intrinsic): In<Id<IntrinsicDef>>,
    mut hero: Single<(&mut IntrinsicSources, &Intrinsics)>,
) {
    let (sources, intrinsics) = &mut *hero;
    sources.remove_permanent(intrinsic, intrinsics);
    sources.timed.remove(&intrinsic);
}

/// Takes away an intrinsic's permanent source, and leaves any timer running.
pub(crate) fn revoke(
    In(intrinsic): In<Id<IntrinsicDef>>,
    mut hero: Single<(&mut IntrinsicSources, &Intrinsics)>,
) {
    let (sources, intrinsics) = &mut *hero;
    sources.remove_permanent(intrinsic, intrinsics);
}

/// Takes one turn off each timed intrinsic. Returns whether there were any.
pub(crate) fn count_down_intrinsics(
    mut sources: Single<&mut IntrinsicSources>,
    mut agenda: ResMut<Agenda>,
) -> bool {
    let had_any = !sources.timed.is_empty();
    sources.timed.retain(|&id, turns| {
        *turns -= 1;
        if *turns <= 0 {
            agenda.then(Task::Run(
                ScriptId::Intrinsic(id, Hook::Expire.into()),
                RuleContext::default(),
            ));
        }
        *turns > 0
    });
    had_any
}

impl IntrinsicSources {
    fn remove_permanent(&mut self, intrinsic: Id<IntrinsicDef>, now: &Intrinsics) {
        self.permanent.remove(&intrinsic);
        if now.held().contains(&(intrinsic, IntrinsicSource::Role)) {
            self.forfeited.insert(intrinsic);
        }
    }
}
