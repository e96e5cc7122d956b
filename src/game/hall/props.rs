//! Supplies what an action in the Hall is done to: it takes the hero to a feature, and hands over missing items.

use bevy::prelude::*;

use super::refill::{drain_floods, renew_features, spent_features};
use crate::{
    game::{
        actions::{Action, Aim},
        agenda::{Agenda, CallSystem, RuleContext, Task},
        counters::set_counter_of_thing,
        events::{Movement, Narrator},
        grid::{Direction, distance},
        inventory::{Inventory, conjure_item},
        items::insert_item,
        setup::{aim_at, apply_setting},
        turn::{begin_action, resolve},
        world::{Board, Feature, Hero, Monster, Position, Rulebook, Uid},
    },
    rules::{
        Id, Item, Magic, Reply, Setting, Situation, Verb,
        defs::{
            CounterOwner, EngineAnimation, EngineMessage, FeatureDef, Holder, ItemRole, ItemsTaken,
            MonsterDef,
        },
        eval::Effect,
        script_id::ScriptId,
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
    let (rules, gamble) =
        (world.resource::<Rulebook>().clone(), Gamble::new(verb).amended(situation));
    gamble.feature.into_iter().for_each(|kind| go_to_feature(world, kind));
    let is_the_items = |it: &Setting| {
        gamble.item.is_some()
            && matches!(it, Setting::Counter(id, _) if rules.counters[*id].of == CounterOwner::Item)
    };
    for setting in
        situation.in_order(&rules).into_iter().filter(|it| !it.is_a_target() && !is_the_items(it))
    {
        if !matches!(setting, Setting::Monster(kind) if world.call(is_beside_hero, kind)) {
            apply_setting(world, setting);
            resolve(world);
        }
    }
    if let Some(Reply::Item(item)) = gamble.reply {
        supply(world, item, true, None);
    }
    let takes = rules.takes(verb);
    let item = gamble.item.and_then(|it| supply(world, it, takes.items != ItemsTaken::Gear, None));
    for setting in situation.0.iter().filter(|it| is_the_items(it)) {
        if let Setting::Counter(id, value) = *setting {
            world.call(
                set_counter_of_thing,
                (RuleContext { item, ..default() }, Holder::Item(ItemRole::Item), id, value),
            );
            resolve(world);
        }
    }
    let tool = gamble.tool.and_then(|it| supply(world, it, true, item));
    let asks = gamble.item.is_some_and(|it| rules.items[it.kind].asks_for(&rules, verb));
    let aim = match (tool.and(item), gamble.choice().filter(|_| asks)) {
        (Some(target), _) => Some(Aim::Item(target)),
        (None, Some(choice)) if !takes.is_aimed() && !takes.gold => Some(Aim::Choice(choice)),
        _ if takes.is_aimed() || takes.gold || takes.looks_beside(item.is_some()) => {
            let is_done_there =
                |it: &ScriptId| takes.is_aimed() || !matches!(it, ScriptId::Rule(_));
            let named = gamble.script(&rules).filter(is_done_there).map(|_| situation.spot());
            world.call(aim_at, (verb.into(), named.unwrap_or_default(), None))
        }
        _ => gamble.sought.map(Aim::Symbol),
    };
    Action { verb, item: tool.or(item), aim }
}

fn is_beside_hero(
    In(kind): In<Id<MonsterDef>>,
    monsters: Query<(&Monster, &Position)>,
    hero: Single<&Position, With<Hero>>,
) -> bool {
    monsters.iter().any(|(it, at)| it.kind == kind && distance(at.square, hero.square) == 1)
}

pub(super) fn announce_gift(In(item): In<Item>, rules: Res<Rulebook>, mut narrator: Narrator) {
    narrator.say_of(EngineMessage::Received, &item.indefinite(&rules));
}

/// A carried item like `wanted`, other than `besides`, which is handed over if need be. `None` if there is no room for it.
fn supply(
    world: &mut World,
    wanted: Item,
    may_be_in_use: bool,
    besides: Option<Uid>,
) -> Option<Uid> {
    let found = world.call(find_or_recharge, (wanted, may_be_in_use, besides)).or_else(|| {
        world.call(announce_gift, wanted);
        conjure_item(world, wanted, ());
        resolve(world);
        world.call(find_or_recharge, (wanted, may_be_in_use, besides))
    });
    resolve(world);
    found
}

/// One that differs only in its charges is given those wanted, so that the pack does not fill with crystal balls.
fn find_or_recharge(
    In((wanted, may_be_in_use, besides)): In<(Item, bool, Option<Uid>)>,
    inventory: Inventory,
    mut commands: Commands,
) -> Option<Uid> {
    let alike = inventory.contents().into_iter().filter(|held| {
        held.item.stack == wanted.with(|it| it.count = held.item.count).stack
            && (may_be_in_use || !held.equipped)
            && Some(held.uid) != besides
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
