//! Finds the script that an action runs and the things that it acts on, from the targets that its verb takes.

use bevy::prelude::*;

use crate::{
    game::{
        actions::{Action, Aim},
        agenda::{CallSystem, RuleContext},
        grid::Direction,
        intrinsics::Intrinsics,
        new_game::NewGame,
        scripts::gather_facts,
        world::{Board, CarriedBy, Hero, MagicEstimate, Mind, Monster, Position, Uid, UidIndex},
    },
    rules::{
        Id, ItemStack,
        defs::{EngineMessage, Hook, ItemsTaken, MessageDef, STAT_LIMIT, Trigger},
        eval::Facts,
        odds::OddsQuery,
        script_id::ScriptId,
        verbs::Spot,
    },
};

/// A value with its `RuleContext`, or else the message that says why the action cannot be done.
type InContext<T> = Result<(T, RuleContext), Id<MessageDef>>;

/// Everything needed to roll `action` or calculate its odds.
pub(crate) fn query_for_action(world: &mut World, action: Action<Trigger>) -> InContext<OddsQuery> {
    let (script, context) = world.call(find_script, action)?;
    Ok((query_for_script(world, script, context), context))
}

/// Everything needed to roll `script` or calculate its odds, with a fountain's magic as the player estimates it.
pub(crate) fn query_for_script(
    world: &mut World,
    script: ScriptId,
    context: RuleContext,
) -> OddsQuery {
    let mut facts = gather_facts(world, context);
    let game = world.resource::<NewGame>();
    facts.replies.extend(game.situation.replies().filter(|_| game.trial));
    query_with_facts(world, script, context, facts)
}

pub(crate) fn query_with_facts(
    world: &World,
    script: ScriptId,
    context: RuleContext,
    facts: Facts,
) -> OddsQuery {
    let feature = context.feature.and_then(|uid| world.resource::<UidIndex>().entity(uid));
    let estimate =
        feature.and_then(|entity| world.get::<MagicEstimate>(entity)).cloned().unwrap_or_default();
    let mode = world.resource::<NewGame>().mode();
    let query = OddsQuery::certain(script, facts, mode).with_magic(estimate.0.as_ref());
    OddsQuery { is_aimed: context.direction.is_some(), ..query }
}

fn find_script(
    In(action @ Action { verb: trigger, item, aim }): In<Action<Trigger>>,
    board: Board,
    uids: Res<UidIndex>,
    hero: Single<(Entity, &Position, &Intrinsics), With<Hero>>,
    monsters: Query<(&Uid, &Monster, &Mind)>,
    items: Query<(&ItemStack, Option<&CarriedBy>)>,
) -> InContext<ScriptId> {
    let ((hero, at, intrinsics), rules) = (*hero, &board.rules);
    let (takes, cannot) = (rules.takes(trigger), EngineMessage::CannotDo.id());
    let mut context =
        RuleContext { item, verb: trigger.verb(), records_outcomes: true, ..default() };
    match aim {
        Some(Aim::Intrinsic(id)) if intrinsics.has(id) && rules.intrinsics[id].on.has(trigger) => {
            return Ok((ScriptId::Intrinsic(id, trigger), context));
        }
        Some(Aim::Intrinsic(_)) => return Err(cannot),
        // A tool's steps call what it is used on `item`, and the tool itself `with`.
        Some(Aim::Item(target)) if item != Some(target) => {
            (context.item, context.with) = (Some(target), item)
        }
        Some(Aim::Item(_)) => return Err(cannot),
        Some(Aim::Symbol(symbol)) => context.sought = Some(symbol),
        Some(Aim::Direction(way)) if !takes.looks_beside(item.is_some()) => {
            context.direction = Some(way)
        }
        Some(Aim::Choice(choice)) => context.choice = Some(choice),
        Some(Aim::Gold(gold)) => context.value = Some(gold.clamp(0, STAT_LIMIT)),
        Some(Aim::Direction(_) | Aim::Square(_)) | None => {}
    }
    let kind_of = |uid| {
        let found = uids.entity(uid).and_then(|entity| items.get(entity).ok());
        let is_at_hand = |by: Option<&CarriedBy>| {
            takes.items == ItemsTaken::Underfoot || by.is_some_and(|it| it.0 == hero)
        };
        found
            .filter(|(_, by)| is_at_hand(*by))
            .map(|(item, _)| item.kind)
            .ok_or(EngineMessage::NotCarried.id())
    };
    let kinds = [context.item.map(kind_of).transpose()?, context.with.map(kind_of).transpose()?];
    context.choice =
        context.choice.or(kinds[1].or(kinds[0]).and_then(|kind| rules.items[kind].first_choice()));

    let monster_at = |square| {
        let (&uid, monster, mind) = monsters.get(board.actor_at(square)?).ok()?;
        (!(mind.hidden || takes.gold && mind.hostile)).then_some((uid, monster.kind))
    };
    let feature_at =
        |square| board.feature_at(square).filter(|_| board.hidden_feature_at(square).is_none());
    let target = action.target(rules, at.square, |square| Spot {
        monster: monster_at(square).map(|(_, kind)| kind),
        feature: feature_at(square).map(|(_, kind)| kind),
        terrain: board.map.terrain(square),
    });
    if let Some((square, spot)) = target {
        context.foe = spot.monster.and(monster_at(square)).map(|(uid, _)| uid);
        context.feature = spot.feature.and(feature_at(square)).map(|(uid, _)| uid);
        (context.terrain, context.source) = (spot.terrain, Some(square));
        context.square = takes.is_aimed().then_some(square);
    }
    // Only a trial or a scene tries these hooks, and their monster stands beside the hero.
    if let Trigger::Hook(hook @ (Hook::Trodden | Hook::Attack)) = trigger {
        context.foe = Direction::around(at.square).filter_map(monster_at).map(|(uid, _)| uid).max();
        context.is_not_the_heros_doing = hook == Hook::Trodden;
    }
    let lacks_its_aim =
        takes.is_aimed() && target.is_none() || takes.gold && context.value.is_none();
    let script = rules.answer_to(trigger, kinds, target.map(|(_, spot)| spot).unwrap_or_default());
    let is_the_items_fault = item.is_some() && !takes.brings_an_item_to_a_feature();
    let why = if is_the_items_fault { cannot } else { rules.if_absent(trigger) };
    script.filter(|_| !lacks_its_aim).map(|script| (script, context)).ok_or(why)
}
