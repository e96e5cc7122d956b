//! Wearing and wielding.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::pack::{Backpack, Packed};
use crate::{
    game::{
        Rulebook,
        event::Narrator,
        flow::{Agenda, Context, Focus, Task},
        world::Uid,
    },
    rules::{
        Item, Rules,
        defs::{EngineMessage, EngineRule},
    },
};

/// On an item that the hero wears or wields.
#[derive(Component, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Equipped;

/// What must come off to make room for `item`: the oldest in its slot that can.
fn in_the_way(rules: &Rules, pack: &Backpack, item: Item) -> Option<Packed> {
    let def = &rules.items[item.kind];
    let there = pack.in_slot(def.slot.as_deref()?);
    let is_full = there.len() >= def.slot_holds as usize;
    there.into_iter().min_by_key(Packed::is_stuck).filter(|_| is_full)
}

pub(crate) fn make_room_for(
    In(item): In<Item>,
    rules: Res<Rulebook>,
    pack: Backpack,
    mut commands: Commands,
) {
    if let Some(old) = in_the_way(&rules, &pack, item) {
        commands.entity(old.entity).remove::<Equipped>();
    }
}

pub(crate) fn toggle_equipped(
    In(uid): In<Uid>,
    rules: Res<Rulebook>,
    pack: Backpack,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut commands: Commands,
) {
    let Some(packed) = pack.find(uid) else { return narrator.say(EngineMessage::NotCarried) };
    if rules.items[packed.item.kind].slot.is_none() && !packed.equipped {
        return narrator.say(EngineMessage::CannotDo);
    }
    let coming_off =
        if packed.equipped { Some(packed) } else { in_the_way(&rules, &pack, packed.item) };
    if let Some(stuck) = coming_off.filter(Packed::is_stuck) {
        return narrator.say_of(EngineMessage::Stuck, &stuck.item.definite(&rules, true));
    }
    if packed.equipped {
        commands.entity(packed.entity).remove::<Equipped>();
        narrator.say_of(EngineMessage::Unequipped, &packed.item.definite(&rules, true));
    } else {
        agenda.then(Task::hook(
            EngineRule::HeroEquips,
            Context { item: Some(uid), wagered: true, ..default() },
        ));
    }
    agenda.then(Task::SpendTurn);
}

/// The swap is one change, so that an intrinsic which both things give is never lost.
pub(crate) fn equip(
    rules: Res<Rulebook>,
    focus: Res<Focus>,
    pack: Backpack,
    mut narrator: Narrator,
    mut commands: Commands,
) {
    let Some(packed) = focus.item.and_then(|uid| pack.find(uid)).filter(|it| !it.equipped) else {
        return;
    };
    if let Some(old) = in_the_way(&rules, &pack, packed.item) {
        commands.entity(old.entity).remove::<Equipped>();
        narrator.say_of(EngineMessage::Unequipped, &old.item.definite(&rules, true));
    }
    commands.entity(packed.entity).insert(Equipped);
    narrator.say_of(EngineMessage::Equipped, &packed.item.definite(&rules, true));
}
