//! The states that must never be, which `bot --audit` and the tests look for after every action.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{ecs::entity_disabling::Disabled, prelude::*};

use super::{
    agenda::{Agenda, CallSystem},
    events::Ending,
    grid::distance,
    intrinsics::{Intrinsics, intrinsics_from_sources},
    inventory::{InventoryLetter, summary_of_inventory},
    senses::find_stale_square,
    world::{
        Board, CarriedBy, Equipped, Form, Health, Hero, Holding, Monster, Position, Rulebook, Uid,
    },
};
use crate::{
    game::world::InventorySummary,
    rules::{
        ItemStack,
        defs::{Ability, Footing},
    },
};

/// Describes the first such state that the game is in.
pub(crate) fn audit(world: &mut World) -> Result<(), String> {
    if let Some(square) = world.call(find_stale_square, ()) {
        return Err(format!("what is remembered of {square} is not what is seen there"));
    }
    let due = (world.call(intrinsics_from_sources, ()), world.call(summary_of_inventory, ()));
    world.call(audit_derived_state, due)?;
    world.call(audit_places, ())?;
    // A question or a death stops a turn half way, with its consequences still to come.
    if world.resource::<Agenda>().prompt.is_some() || world.contains_resource::<Ending>() {
        return Ok(());
    }
    world.call(audit_creatures, ())?;
    world.call(audit_items, ())
}

fn audit_derived_state(
    In(due): In<(Intrinsics, InventorySummary)>,
    derived: Single<(&Intrinsics, &InventorySummary)>,
) -> Result<(), String> {
    match *derived {
        (held, _) if *held != due.0 => Err("the intrinsics differ from their sources".to_owned()),
        (_, summary) if *summary != due.1 => {
            Err("the inventory differs from its summary".to_owned())
        }
        _ => Ok(()),
    }
}

fn audit_places(
    actors: Query<&Position, (With<Health>, Allow<Disabled>)>,
    items: Query<(&Uid, &ItemStack, Has<Position>, Option<&CarriedBy>), Allow<Disabled>>,
) -> Result<(), String> {
    let mut taken = BTreeSet::new();
    if let Some(at) = actors.iter().find(|at| !taken.insert((at.level, at.square.to_array()))) {
        return Err(format!("two actors stand on {}", at.square));
    }
    for (uid, item, is_lying, carrier) in &items {
        if is_lying == carrier.is_some() || carrier.is_some_and(|by| !actors.contains(by.0)) {
            return Err(format!(
                "the item {uid:?}, a `{}`, is not in exactly one place",
                item.kind
            ));
        }
    }
    Ok(())
}

fn audit_creatures(
    board: Board,
    hero: Single<(&Position, &Intrinsics, Option<&Form>)>,
    monsters: Query<(&Position, &Monster, Has<Holding>)>,
    healths: Query<&Health>,
) -> Result<(), String> {
    let (&Position { square: here, .. }, intrinsics, form) = *hero;
    let sinks = board.footing(here) == Footing::Water && !Ability::afloat(intrinsics.abilities());
    if sinks || board.is_blocked(here) {
        return Err(format!("the hero is on {here}, which cannot bear them"));
    }
    for (at, monster, _) in &monsters {
        if !board.bears(at.square, &board.rules.monsters[monster.kind].abilities) {
            return Err(format!("a `{}` is on {}, which cannot bear it", monster.kind, at.square));
        }
    }
    let has_a_holder =
        monsters.iter().any(|(at, _, holds)| holds && distance(at.square, here) == 1);
    if intrinsics.can(Ability::Held) && !has_a_holder {
        return Err("the hero is held by nobody".to_owned());
    }
    let mut healths = healths.iter().chain(form.map(|form| &form.own));
    match healths.find(|it| !(1..=it.max).contains(&it.hp)) {
        Some(Health { hp, max }) => Err(format!("somebody lives with {hp} of {max} hit points")),
        None => Ok(()),
    }
}

fn audit_items(
    rules: Res<Rulebook>,
    hero: Single<Entity, With<Hero>>,
    items: Query<
        (&ItemStack, Option<&CarriedBy>, Has<InventoryLetter>, Has<Equipped>),
        Allow<Disabled>,
    >,
) -> Result<(), String> {
    let (mut counts, mut slots) = (BTreeMap::<_, i64>::new(), BTreeMap::<_, u32>::new());
    for (item, carrier, has_a_letter, is_equipped) in &items {
        let (def, is_the_heros) =
            (&rules.items[item.kind], carrier.is_some_and(|by| by.0 == *hero));
        let (count, in_slot) =
            (counts.entry(def.id).or_default(), slots.entry(&def.slot).or_default());
        (*count, *in_slot) = (*count + item.count, *in_slot + u32::from(is_equipped));
        let broken = match () {
            () if item.count < 1 => "is there, though none is left",
            () if def.unique && *count > 1 => "exists twice, though it is unique",
            () if has_a_letter != is_the_heros => "is only partly in the inventory",
            () if (is_equipped || item.invoked) && !is_the_heros => {
                "is in use, though the hero lacks it"
            }
            () if is_equipped && def.slot.is_some() && *in_slot > def.slot_holds => {
                "is in a slot that was full"
            }
            () => continue,
        };
        return Err(format!("a `{}` {broken}", def.id));
    }
    Ok(())
}
