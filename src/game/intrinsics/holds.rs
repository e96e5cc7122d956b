//! Intrinsics with the ability `Held`, which last only while the monster that gave them is beside the hero.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};

use super::sources::IntrinsicSources;
use crate::{
    game::{
        agenda::CurrentEffect,
        grid::distance,
        world::{Holding, Position, Rulebook, UidIndex},
    },
    rules::{
        Id, Rules,
        defs::{Ability, IntrinsicDef},
    },
};

/// Notes that the foe has hold of the hero, if that is what `intrinsic` means.
pub(crate) fn note_holder(
    In(intrinsic): In<Id<IntrinsicDef>>,
    rules: Res<Rulebook>,
    current: Res<CurrentEffect>,
    uids: Res<UidIndex>,
    mut commands: Commands,
) {
    if let Some(foe) = current.foe.and_then(|uid| uids.entity(uid)) {
        commands.entity(foe).insert_if(Holding, || is_a_hold(&rules, intrinsic));
    }
}

/// Frees a hero who has been parted from every holder, by whatever means. Returns whether it did.
pub(crate) fn end_broken_holds(
    rules: Res<Rulebook>,
    hero: Single<(&Position, &mut IntrinsicSources)>,
    holders: Query<(Entity, &Position), (With<Holding>, Allow<Disabled>)>,
    mut commands: Commands,
) -> bool {
    let (here, mut sources) = hero.into_inner();
    let is_held = sources.timed.keys().chain(&sources.permanent).any(|&id| is_a_hold(&rules, id));
    let mut is_parted = is_held;
    for (holder, at) in &holders {
        if is_held && at.level == here.level && distance(at.square, here.square) == 1 {
            is_parted = false;
        } else {
            commands.entity(holder).remove::<Holding>();
        }
    }
    if is_parted {
        sources.timed.retain(|&id, _| !is_a_hold(&rules, id));
        sources.permanent.retain(|&id| !is_a_hold(&rules, id));
    }
    is_parted
}

fn is_a_hold(rules: &Rules, intrinsic: Id<IntrinsicDef>) -> bool {
    rules.intrinsics[intrinsic].abilities.contains(&Ability::Held)
}
