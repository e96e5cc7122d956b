//! Taking items, and putting them down.

use bevy::prelude::*;

use super::contents::{CarriedItem, Inventory, InventoryLetter};
use crate::{
    game::{
        agenda::{Agenda, CallSystem, RuleContext, Task},
        effect_context::EffectContext,
        events::{HeroNarrator, Narrator},
        items::{ItemQuery, Items, insert_item, let_fall},
        world::{
            Board, CarriedBy, Equipped, Hero, Position, PutDown, Rulebook, Sight, Uid, UidIndex,
        },
    },
    rules::{
        ItemStack, Stat, Verb,
        defs::{EngineMessage, EngineRule, STAT_LIMIT},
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
            .remove::<(Position, PutDown)>()
            .insert((CarriedBy(hero.0), InventoryLetter(letter)));
    } else {
        narrator.say_of(EngineMessage::PackFull, &item.indefinite(&rules));
        commands.entity(entity).remove::<Equipped>().queue(let_fall(*hero.1));
    }
}

pub(crate) fn drop_item(
    In(uid): In<Uid>,
    rules: Res<Rulebook>,
    inventory: Inventory,
    hero: Single<&Position, With<Hero>>,
    mut narrator: Narrator,
    mut commands: Commands,
) {
    let Some(held) = inventory.find(uid) else { return narrator.say(EngineMessage::NotCarried) };
    if held.is_stuck() {
        return narrator.say_of(EngineMessage::Stuck, &held.item.definite(&rules, true));
    }
    commands.entity(held.entity).queue(leave_inventory).insert(PutDown).queue(let_fall(**hero));
    narrator.say_of(EngineMessage::Dropped, &held.item.indefinite(&rules));
    // Time passes after the tasks that those commands add.
    commands.queue(|world: &mut World| world.resource_mut::<Agenda>().then(Task::SpendTurn));
}

/// Takes an item out of the hero's inventory, whether it is dropped or stolen, and runs the rule for that.
pub(crate) fn leave_inventory(mut item: EntityWorldMut) {
    item.remove::<(CarriedBy, InventoryLetter, Equipped)>();
    if let Some(&uid) = item.get() {
        let parting =
            Task::engine_rule(EngineRule::HeroLosesItem, RuleContext::quietly_for_item(uid));
        item.resource_mut::<Agenda>().then(parting);
    }
}

/// The `Toss` step: one of the rule's item leaves the inventory, and lands on the rule's square or next to it.
pub(crate) fn toss(world: &mut World) {
    let Some((held, landing)) = world.call(item_and_landing, ()) else { return };
    insert_item(held.item.with(|it| it.count -= 1)).apply(world.entity_mut(held.entity));
    // It is a new entity, so that whatever the rule goes on to do cannot follow it.
    let (_, thrown) = UidIndex::spawn(world, ());
    insert_item(held.item.with(|it| it.count = 1)).apply(world.entity_mut(thrown));
    leave_inventory(world.entity_mut(thrown));
    let_fall(landing).apply(world.entity_mut(thrown));
}

fn item_and_landing(
    board: Board,
    inventory: Inventory,
    cx: EffectContext,
) -> Option<(CarriedItem, Position)> {
    let (hero, source) = (cx.hero(), cx.source());
    let landing =
        [source, source + (hero - source).signum()].into_iter().find(|&at| !board.is_blocked(at));
    Some((inventory.find(cx.current.item?)?, board.map.place(landing.unwrap_or(hero))))
}

pub(crate) fn is_anything_underfoot(
    board: Board,
    items: Items,
    hero: Single<&Position, With<Hero>>,
) -> bool {
    !items.lying_at(&board, hero.square).is_empty()
}

/// The item that the hero would pick up: `wanted`, or else the topmost that there is room for.
pub(crate) fn choose_item_underfoot(
    In((verb, wanted)): In<(Verb, Option<Uid>)>,
    board: Board,
    items: Items,
    sight: Res<Sight>,
    inventory: Inventory,
    mut narrator: HeroNarrator,
) -> Option<Uid> {
    let mut pile = items.lying_at(&board, narrator.hero().square);
    pile.retain(|(uid, _)| wanted.is_none_or(|it| it == *uid));
    let fitting = pile.iter().rfind(|(_, item)| inventory.has_room_for(item));
    match pile.last() {
        None => narrator.say_message(board.rules.if_absent(verb), ""),
        Some((_, top)) if fitting.is_none() => {
            let seems = sight.apparent_item(&board.rules, *top, narrator.hero().square);
            narrator.say_of(EngineMessage::PackFull, &seems.indefinite(&board.rules))
        }
        Some(_) => {}
    }
    fitting.map(|(uid, _)| *uid)
}
