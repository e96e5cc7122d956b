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
        ItemStack,
        defs::{AimKind, EngineMessage, ItemDef, STAT_LIMIT, Takes, Trigger},
        odds::OddsQuery,
        script_id::ScriptId,
    },
};

/// A value with its `RuleContext`, or else the message that says why the action cannot be done.
type InContext<T> = Result<(T, RuleContext), EngineMessage>;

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
    let feature = context.feature.and_then(|uid| world.resource::<UidIndex>().entity(uid));
    let estimate =
        feature.and_then(|entity| world.get::<MagicEstimate>(entity)).cloned().unwrap_or_default();
    let mode = world.resource::<NewGame>().mode();
    let query = OddsQuery::certain(script, gather_facts(world, context), mode)
        .with_magic(estimate.0.as_ref());
    OddsQuery { is_aimed: context.direction.is_some(), ..query }
}

fn find_script(
    In(Action { verb: trigger, item, aim }): In<Action<Trigger>>,
    board: Board,
    uids: Res<UidIndex>,
    hero: Single<(Entity, &Position, &Intrinsics), With<Hero>>,
    monsters: Query<(&Uid, &Monster, &Mind)>,
    items: Query<(&ItemStack, &CarriedBy)>,
) -> InContext<ScriptId> {
    let ((hero, at, intrinsics), rules, spec) = (*hero, &board.rules, trigger.spec());
    let carried = |uid| {
        let found = uids.entity(uid).and_then(|entity| items.get(entity).ok());
        let def = found.filter(|(_, by)| by.0 == hero).map(|(item, _)| &rules.items[item.kind]);
        def.ok_or(EngineMessage::NotCarried)
    };
    let context = RuleContext { item, records_outcomes: true, ..default() };
    if let Some(rule) = spec.rule {
        return Ok((ScriptId::Rule(rule.id()), context));
    }
    let def = item.map(carried).transpose()?;
    match (spec.takes, def, aim) {
        (_, _, Some(Aim::Intrinsic(id))) => {
            let has_the_power = intrinsics.has(id) && rules.intrinsics[id].on.has(trigger);
            has_the_power
                .then_some((ScriptId::Intrinsic(id, trigger), context))
                .ok_or(EngineMessage::CannotDo)
        }
        (Takes::Gold, _, Some(Aim::Gold(gold))) => {
            let beside = |square| Some((square, monsters.get(board.actor_at(square)?).ok()?));
            let (square, (&foe, monster, _)) = Direction::around(at.square)
                .filter_map(beside)
                .find(|(_, (_, it, mind))| !mind.hostile && rules.monsters[it.kind].on.has(trigger))
                .ok_or(spec.if_absent)?;
            let value = Some(gold.clamp(0, STAT_LIMIT));
            let context =
                RuleContext { value, records_outcomes: true, ..RuleContext::foe(foe, square) };
            Ok((ScriptId::Monster(monster.kind, trigger), context))
        }
        (takes, Some(def), _) if takes.runs_the_items_steps() => {
            if let Some(Aim::Item(target)) = aim {
                carried(target)?;
            }
            let context = aim_item(def, trigger, aim, context).ok_or(EngineMessage::CannotDo)?;
            Ok((ScriptId::Item(def.id, trigger), context))
        }
        (Takes::FeatureOrItem, None, _) | (Takes::ItemAndFeature, Some(_), _) => {
            let is_meant = |square| match aim {
                Some(Aim::Direction(way)) => square == at.square + way.offset(),
                _ => true,
            };
            let mut beside = board.usable_features(at.square);
            let (square, feature, kind) = beside
                .find(|&(square, _, kind)| is_meant(square) && rules.features[kind].on.has(trigger))
                .ok_or(spec.if_absent)?;
            Ok((
                ScriptId::Feature(kind, trigger),
                RuleContext { feature: Some(feature), source: Some(square), ..context },
            ))
        }
        _ => Err(spec.if_absent),
    }
}

/// Adds the aim to the context of an item's own steps, unless the item cannot be used so.
fn aim_item(
    def: &ItemDef,
    trigger: Trigger,
    aim: Option<Aim>,
    mut context: RuleContext,
) -> Option<RuleContext> {
    context.choice = def.first_choice();
    match aim {
        // A tool's steps call what it is used on `item`, and the tool itself `with`.
        Some(Aim::Item(target)) => (context.item, context.with) = (Some(target), context.item),
        Some(Aim::Symbol(symbol)) => context.sought = Some(symbol),
        Some(Aim::Direction(direction)) => context.direction = Some(direction),
        Some(Aim::Choice(choice)) => context.choice = Some(choice),
        Some(Aim::Gold(_) | Aim::Intrinsic(_)) | None => {}
    }
    let is_a_tool = trigger.verb().is_some_and(|verb| def.takes_aim(verb, AimKind::Item));
    (def.on.has(trigger) && is_a_tool == context.with.is_some() && context.item != context.with)
        .then_some(context)
}
