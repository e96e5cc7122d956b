//! Supplies what an action in the Hall is done to: it takes the hero to a feature, and hands over missing items.

use bevy::prelude::*;

use super::refill::{drain_floods, renew_features, spent_features};
use crate::{
    game::{
        actions::{Action, Aim},
        agenda::{Agenda, CallSystem, Task},
        events::{Movement, Narrator},
        grid::{Direction, distance},
        inventory::{Inventory, conjure_item},
        items::insert_item,
        setup::apply_setting,
        turn::{begin_action, resolve},
        world::{Board, Feature, Hero, Position, Purse, Rulebook, Uid},
    },
    rules::{
        Id, Item, Magic, Setting, Situation, Verb,
        defs::{EngineAnimation, EngineMessage, FeatureDef, Takes},
        eval::Effect,
        situation::Gamble,
    },
};

/// Sets `situation` up, and does `verb`. With no verb, the hero steps on to the feature that it names, if any.
pub(super) fn try_honestly(world: &mut World, verb: Option<Verb>, situation: &Situation) {
    let action = set_up(world, verb.unwrap_or(Verb::Quaff), situation);
    let underfoot = Gamble::new(action.verb).amended(situation).feature;
    match (verb, underfoot.and_then(|kind| world.call(nearest_feature, kind))) {
        (Some(_), _) => begin_action(world, action),
        (None, Some(square))
            if world.call(|In(at), board: Board| board.is_free(at, &[]), square) =>
        {
            world.resource_mut::<Agenda>().then(Task::Arrive(square))
        }
        (None, _) => {}
    }
}

/// Supplies the things that `situation` names, applies its other settings, and gives the action on those things.
pub(super) fn set_up(world: &mut World, verb: Verb, situation: &Situation) -> Action {
    let gamble = Gamble::new(verb).amended(situation);
    gamble.feature.into_iter().for_each(|kind| go_to_feature(world, kind));
    for setting in situation.in_order().into_iter().filter(|it| !it.is_a_target()) {
        apply_setting(world, setting);
        resolve(world);
    }
    let may_be_in_use = verb.spec().takes != Takes::Gear;
    let [item, tool] = [gamble.item, gamble.tool].map(|it| supply(world, it?, may_be_in_use));
    let aim = match tool.and(item) {
        _ if verb.spec().takes == Takes::Gold => {
            Some(Aim::Gold(world.call(|it: Single<&Purse>| it.0, ())))
        }
        _ if gamble.is_at_a_feature() => {
            world.call(way_to_feature, gamble.feature).map(Aim::Direction)
        }
        Some(target) => Some(Aim::Item(target)),
        None => gamble.choice.map(Aim::Choice).or(gamble.sought.map(Aim::Symbol)),
    };
    Action { verb, item: tool.or(item), aim }
}

/// The direction of the first feature of a kind beside the hero.
fn way_to_feature(
    In(kind): In<Option<Id<FeatureDef>>>,
    board: Board,
    hero: Single<&Position, With<Hero>>,
) -> Option<Direction> {
    let (square, ..) = board.usable_features(hero.square).find(|(.., it)| Some(*it) == kind)?;
    Direction::of(square - hero.square)
}

pub(super) fn announce_gift(In(item): In<Item>, rules: Res<Rulebook>, mut narrator: Narrator) {
    narrator.say_of(EngineMessage::Received, &item.indefinite(&rules));
}

/// A carried item like `wanted`, which is handed over if need be. `None` if there is no room for it.
fn supply(world: &mut World, wanted: Item, may_be_in_use: bool) -> Option<Uid> {
    let found = world.call(find_or_recharge, (wanted, may_be_in_use)).or_else(|| {
        world.call(announce_gift, wanted);
        conjure_item(world, wanted, ());
        resolve(world);
        world.call(find_or_recharge, (wanted, may_be_in_use))
    });
    resolve(world);
    found
}

/// One that differs only in its charges is given those wanted, so that the pack does not fill with crystal balls.
fn find_or_recharge(
    In((wanted, may_be_in_use)): In<(Item, bool)>,
    inventory: Inventory,
    mut commands: Commands,
) -> Option<Uid> {
    let alike = inventory.contents().into_iter().filter(|held| {
        held.item.stack == wanted.with(|it| it.count = held.item.count).stack
            && (may_be_in_use || !held.equipped)
    });
    let held = alike.min_by_key(|held| held.item.charges != wanted.charges)?;
    commands.entity(held.entity).queue(insert_item(Item { charges: wanted.charges, ..held.item }));
    Some(held.uid)
}

pub(super) fn nearest_feature(
    In(kind): In<Id<FeatureDef>>,
    hero: Single<&Position, With<Hero>>,
    features: Query<(&Feature, &Position)>,
) -> Option<IVec2> {
    let squares = features.iter().filter(|(it, _)| it.kind == kind).map(|(_, at)| at.square);
    squares.min_by_key(|at| (at.distance_squared(hero.square), at.to_array()))
}

/// Brings the hero beside the nearest feature of a kind. A spent one is renewed, and with none at all, one is built.
fn go_to_feature(world: &mut World, kind: Id<FeatureDef>) {
    let hero = world.call(|hero: Single<&Position, With<Hero>>| hero.square, ());
    let whole = world.call(nearest_feature, kind);
    let spent = world.call(spent_features, ()).into_iter().filter(|(_, it)| *it == kind);
    let nearest =
        whole.into_iter().chain(spent.map(|(at, _)| at)).min_by_key(|&at| distance(at, hero));
    match nearest {
        None => _ = apply_setting(world, Setting::Feature(kind)),
        Some(square) => {
            if distance(square, hero) != 1 {
                hop_beside(world, square);
            }
            if nearest != whole {
                renew_features(world, &[(square, kind)], Magic::Unknown);
            }
        }
    }
    resolve(world);
}

fn hop_beside(world: &mut World, square: IVec2) {
    let free_side = |In(square): In<IVec2>, board: Board| {
        let free = Direction::around(square).filter(|&at| board.is_free(at, &[]));
        // The set pieces are drawn for a hero on the left.
        free.filter(|&at| board.feature_at(at).is_none()).min_by_key(|at| (at.y != square.y, at.x))
    };
    let landing = world.call(free_side, square).or_else(|| {
        drain_floods(world);
        world.call(free_side, square)
    });
    let Some(landing) = landing else { return };
    let mut agenda = world.resource_mut::<Agenda>();
    agenda.then(Task::Land(landing, Movement::Teleport));
    agenda.then(Task::effect(Effect::Show(EngineAnimation::StageEntrance.id()), default()));
    resolve(world);
}
