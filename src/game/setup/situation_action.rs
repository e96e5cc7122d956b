//! Builds an action from a situation's settings, which name its item, tool and symbol.

use bevy::prelude::*;

use super::surroundings::newest_situation_item;
use crate::{
    game::{
        actions::{Action, Aim},
        agenda::CallSystem,
        grid::Direction,
        inventory::{Inventory, make_room_for},
        items::SituationItem,
        turn::resolve,
        world::{Board, Equipped, Hero, Monster, Position, Purse, Rulebook, Uid},
    },
    rules::{
        Item, Situation,
        defs::{Hook, ItemDef, ItemsTaken, PlaceTaken, Trigger},
        verbs::Spot,
    },
};

/// `trigger`, done to what `situation` names with `item=`, `with=`, `seek=`, `aim=` and `choose=`.
pub(crate) fn action_in_situation(
    world: &mut World,
    trigger: Trigger,
    situation: &Situation,
) -> Action<Trigger> {
    let takes = world.resource::<Rulebook>().takes(trigger);
    if takes.items == ItemsTaken::Underfoot {
        return Action { item: world.call(newest_situation_item, ()), ..Action::new(trigger) };
    }
    let item = world.call(find_item, situation.item());
    if trigger == Hook::Attack.into() {
        return Action { item: wield(world, item), ..Action::new(trigger) };
    }
    let uses_it = item.filter(|_| !takes.only_moves_an_item());
    let tool = uses_it.filter(|_| {
        takes.items == ItemsTaken::Two || !takes.brings_an_item_to_a_feature() && !takes.is_aimed()
    });
    if let Some((item, tool)) =
        tool.and_then(|item| Some((item, world.call(find_tool, (situation.tool(), item))?)))
    {
        return Action::on(trigger, tool).aimed(Aim::Item(item));
    }
    let of_the_item =
        uses_it.and(situation.choice().map(Aim::Choice).or(situation.sought().map(Aim::Symbol)));
    let aim = world
        .call(aim_at, (trigger, situation.spot(), situation.aim()))
        .filter(|_| takes.is_aimed() || takes.gold);
    Action { verb: trigger, item, aim: aim.or(of_the_item) }
}

/// Puts `weapon` in the hero's hand, if there is one. Returns whatever is then there.
fn wield(world: &mut World, weapon: Option<Uid>) -> Option<Uid> {
    let find =
        |In(uid), inventory: Inventory| inventory.find(uid).map(|held| (held.entity, held.item));
    if let Some((entity, item)) = weapon.and_then(|uid| world.call(find, uid)) {
        world.call(make_room_for, item);
        world.entity_mut(entity).insert(Equipped);
        resolve(world);
    }
    world
        .call(|inventory: Inventory| Some(inventory.in_slot(ItemDef::WEAPON_SLOT).first()?.uid), ())
}

/// How to aim `trigger` at the square that is `offset` from the hero, or else at what is `named` beside them.
/// A verb that takes gold is given all that they have.
pub(crate) fn aim_at(
    In((trigger, named, offset)): In<(Trigger, Spot, Option<IVec2>)>,
    board: Board,
    monsters: Query<&Monster>,
    hero: Single<(&Position, &Purse), With<Hero>>,
) -> Option<Aim> {
    let ((at, purse), takes) = (*hero, board.rules.takes(trigger));
    let find =
        |is_it: &dyn Fn(IVec2) -> bool| Direction::around(at.square).find(|&square| is_it(square));
    let monster = |square| Some(monsters.get(board.actor_at(square)?).ok()?.kind);
    let square = (offset.map(|offset| at.square + offset))
        .or_else(|| named.monster.and_then(|kind| find(&|at| monster(at) == Some(kind))))
        .or_else(|| {
            named
                .feature
                .and_then(|kind| find(&|at| board.feature_at(at).is_some_and(|it| it.1 == kind)))
        })
        .or_else(|| named.terrain.and_then(|kind| find(&|at| board.map.terrain(at) == Some(kind))))
        .or_else(|| {
            find(&|at| takes.is_aimed() && !board.is_occupied(at) && !board.is_blocked(at))
        });
    match takes.place {
        _ if takes.gold => Some(Aim::Gold(purse.0)),
        PlaceTaken::Square => square.map(Aim::Square),
        _ => Direction::towards(square? - at.square).map(Aim::Direction),
    }
}

fn find_tool(In((named, subject)): In<(Option<Item>, Uid)>, inventory: Inventory) -> Option<Uid> {
    let like_it = |item: &Item| named.is_some_and(|named| item.is_like(&named));
    inventory
        .contents()
        .iter()
        .find(|held| held.uid != subject && like_it(&held.item))
        .map(|held| held.uid)
}

/// The item that the situation named, or else the stack that it joined.
fn find_item(
    In(named): In<Option<Item>>,
    rules: Res<Rulebook>,
    inventory: Inventory,
    marked: Query<(), With<SituationItem>>,
) -> Option<Uid> {
    let (named, contents) = (named?, inventory.contents());
    let own = contents.iter().rev().find(|held| marked.contains(held.entity));
    own.or_else(|| contents.iter().find(|held| held.item.stacks_with(&named, &rules)))
        .map(|held| held.uid)
}
