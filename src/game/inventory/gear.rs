//! Wearing and wielding.

use bevy::prelude::*;

use super::contents::{CarriedItem, Inventory};
use crate::{
    game::{
        agenda::{Agenda, CurrentEffect, RuleContext, Task},
        events::{ActorEventKind, HeroNarrator, Narrator},
        world::{Equipped, Rulebook, Uid},
    },
    rules::{Item, Rules, Verb, defs::EngineMessage},
};

/// What must come off to make room for `item`: the oldest in its slot that can.
fn in_the_way(rules: &Rules, inventory: &Inventory, item: Item) -> Option<CarriedItem> {
    let def = &rules.items[item.kind];
    let there = inventory.in_slot(def.slot.as_deref()?);
    let is_full = there.len() >= def.slot_holds as usize;
    there.into_iter().min_by_key(CarriedItem::is_stuck).filter(|_| is_full)
}

pub(crate) fn make_room_for(
    In(item): In<Item>,
    rules: Res<Rulebook>,
    inventory: Inventory,
    mut commands: Commands,
) {
    if let Some(old) = in_the_way(&rules, &inventory, item) {
        commands.entity(old.entity).remove::<Equipped>();
    }
}

pub(crate) fn toggle_equipped(
    In((verb, uid)): In<(Verb, Option<Uid>)>,
    rules: Res<Rulebook>,
    inventory: Inventory,
    mut agenda: ResMut<Agenda>,
    mut narrator: HeroNarrator,
    mut commands: Commands,
) {
    let Some(held) = uid.and_then(|uid| inventory.find(uid)) else {
        return narrator.say(EngineMessage::NotCarried);
    };
    if rules.items[held.item.kind].slot.is_none() && !held.equipped {
        return narrator.say(EngineMessage::CannotDo);
    }
    let coming_off =
        if held.equipped { Some(held) } else { in_the_way(&rules, &inventory, held.item) };
    if let Some(stuck) = coming_off.filter(CarriedItem::is_stuck) {
        return narrator.say_of(EngineMessage::Stuck, &stuck.item.definite(&rules, true));
    }
    narrator.tell_of_hero(ActorEventKind::Did(verb));
    if held.equipped {
        commands.entity(held.entity).remove::<Equipped>();
        narrator.say_of(EngineMessage::Unequipped, &held.item.definite(&rules, true));
    } else {
        let context =
            RuleContext { item: uid, verb: Some(verb), records_outcomes: true, ..default() };
        agenda
            .next
            .extend(rules.answer_on(verb, held.item.kind).map(|script| Task::Run(script, context)));
    }
    agenda.then(Task::SpendTurn);
}

/// Equips the rule's item. The swap is one change, so that an intrinsic which both items give is never lost.
pub(crate) fn equip(
    rules: Res<Rulebook>,
    current: Res<CurrentEffect>,
    inventory: Inventory,
    mut narrator: Narrator,
    mut commands: Commands,
) {
    let Some(held) = current.item.and_then(|uid| inventory.find(uid)).filter(|it| !it.equipped)
    else {
        return;
    };
    if let Some(old) = in_the_way(&rules, &inventory, held.item) {
        commands.entity(old.entity).remove::<Equipped>();
        narrator.say_of(EngineMessage::Unequipped, &old.item.definite(&rules, true));
    }
    commands.entity(held.entity).insert(Equipped);
    narrator.say_of(EngineMessage::Equipped, &held.item.definite(&rules, true));
}
