//! Taking items, and putting them down.

use bevy::prelude::*;

use super::contents::{Inventory, InventoryComponents, InventoryLetter};
use crate::{
    game::{
        agenda::{Agenda, RuleContext, Task},
        events::{HeroNarrator, Narrator},
        items::{ItemQuery, Items},
        world::{Board, CarriedBy, Hero, Position, Rulebook, Uid, UidIndex},
    },
    rules::{
        ItemStack, Stat, Verb,
        defs::{EngineMessage, STAT_LIMIT},
        eval::Effect,
    },
};

/// Puts an item in the purse, on a stack or under a new letter; failing those, at the hero's feet.
pub(crate) fn stow(
    In(uid): In<Uid>,
    rules: Res<Rulebook>,
    uids: Res<UidIndex>,
    inventory: Inventory,
    hero: Single<(Entity, &Position), With<Hero>>,
    items: Query<(Entity, ItemQuery), Without<InventoryLetter>>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut commands: Commands,
) {
    let Some((entity, item)) = uids.entity(uid).and_then(|at| items.get(at).ok()) else { return };
    let item = &item.get();
    if rules.items[item.kind].currency {
        agenda
            .then(Task::effect(Effect::ChangeStat(Stat::Gold, item.count), RuleContext::default()));
        commands.entity(entity).despawn();
    } else if let Some(stack) = inventory.stack_for(item) {
        let count = stack.item.count.saturating_add(item.count).min(STAT_LIMIT);
        commands.entity(stack.entity).insert(ItemStack { count, ..stack.item.stack });
        commands.entity(entity).despawn();
    } else if let Some(letter) = inventory.free_letter() {
        commands
            .entity(entity)
            .remove::<Position>()
            .insert((CarriedBy(hero.0), InventoryLetter(letter)));
    } else {
        narrator.say_of(EngineMessage::PackFull, &item.indefinite(&rules));
        commands.entity(entity).insert(*hero.1);
    }
}

pub(crate) fn drop_item(
    In(uid): In<Uid>,
    rules: Res<Rulebook>,
    inventory: Inventory,
    hero: Single<&Position, With<Hero>>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut commands: Commands,
) {
    let Some(held) = inventory.find(uid) else { return narrator.say(EngineMessage::NotCarried) };
    if held.is_stuck() {
        return narrator.say_of(EngineMessage::Stuck, &held.item.definite(&rules, true));
    }
    commands.entity(held.entity).remove::<InventoryComponents>().insert(**hero);
    narrator.say_of(EngineMessage::Dropped, &held.item.indefinite(&rules));
    agenda.then(Task::SpendTurn);
}

/// The item that the hero would pick up: `wanted`, or else the topmost that there is room for.
pub(crate) fn choose_item_underfoot(
    In(wanted): In<Option<Uid>>,
    board: Board,
    items: Items,
    inventory: Inventory,
    mut narrator: HeroNarrator,
) -> Option<Uid> {
    let mut pile = items.lying_at(&board, narrator.hero().square);
    pile.retain(|(uid, _)| wanted.is_none_or(|it| it == *uid));
    let fitting = pile.iter().rfind(|(_, item)| inventory.has_room_for(item));
    match pile.last() {
        None => narrator.say(Verb::Take.spec().if_absent),
        Some((_, top)) if fitting.is_none() => {
            narrator.say_of(EngineMessage::PackFull, &top.indefinite(&board.rules))
        }
        Some(_) => {}
    }
    fitting.map(|(uid, _)| *uid)
}
