//! Turns a verb and its objects into a rule to run, then rolls it or steers it.

use bevy::prelude::*;

use super::{
    agenda::Agenda,
    call::Call,
    resolve::Effort,
    roller::GameDice,
    task::{Context, Task},
    witness::facts,
};
use crate::{
    game::{
        Rulebook,
        action::Direction,
        audience::{Audience, Unattended},
        ending::{FormatOneFortune, Fortune},
        event::{GameEvent, Narrator},
        hero::{Hero, Intrinsics},
        monster::{Mind, Monster},
        setup::NewGame,
        world::{Board, CarriedBy, Position, Suspicion, Uid, Uids},
    },
    rules::{
        Id, Item, Tone, Verb,
        defs::{
            Choice, EngineMessage, EngineRule, FountainFlag, IntrinsicDef, ItemRole, STAT_LIMIT,
        },
        eval::{Effect, Evaluation, ExprEvaluator, Halt, evaluate},
        odds::{ForcedOutcome, Odds, OddsQuery},
        script::Script,
    },
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Attempt {
    /// On the feature beside the hero, perhaps with an item.
    Feature(Verb, Option<Uid>),
    /// On an item in the pack.
    Item(Verb, Uid, Aim),
    /// On the peaceful monster beside the hero, with an amount.
    Monster(Verb, i64),
    /// One of the engine's own rules, perhaps about an item.
    Hook(EngineRule, Option<Uid>),
    Intrinsic(Id<IntrinsicDef>, Verb),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Aim {
    Nothing,
    Item(Uid),
    Symbol(char),
    Direction(Direction),
    Choice(Id<Choice>),
}

fn plan(
    In(attempt): In<Attempt>,
    rules: Res<Rulebook>,
    uids: Res<Uids>,
    board: Board,
    hero: Single<(Entity, &Position, &Intrinsics), With<Hero>>,
    monsters: Query<(&Uid, &Monster, &Mind)>,
    items: Query<(&Item, &CarriedBy)>,
) -> Result<(Script, Context), EngineMessage> {
    let carried = |uid| {
        let found = uids.entity(uid).and_then(|entity| items.get(entity).ok());
        found
            .filter(|(_, by)| by.0 == hero.0)
            .map(|(item, _)| item.kind)
            .ok_or(EngineMessage::NotCarried)
    };
    let context = Context { wagered: true, ..default() };
    match attempt {
        Attempt::Feature(verb, item) => {
            item.map(carried).transpose()?;
            let mut beside = board.usable_features(hero.1.square);
            let usable = beside.find(|(.., kind)| rules.features[*kind].on.contains_key(&verb));
            let (at, feature, kind) = usable.ok_or(if verb == Verb::Sit {
                EngineMessage::NoSeat
            } else {
                EngineMessage::NoFeature
            })?;
            let context = Context { item, feature: Some(feature), source: Some(at), ..context };
            Ok((Script::Feature(kind, verb), context))
        }
        Attempt::Hook(hook, item) => Ok((Script::Rule(hook.id()), Context { item, ..context })),
        Attempt::Intrinsic(id, verb)
            if hero.2.has(id) && rules.intrinsics[id].on.contains_key(&verb) =>
        {
            Ok((Script::Intrinsic(id, verb), context))
        }
        Attempt::Intrinsic(..) => Err(EngineMessage::CannotDo),
        Attempt::Monster(verb, amount) => {
            let mut beside = Direction::around(hero.1.square)
                .filter_map(|at| Some((at, monsters.get(board.actor_at(at)?).ok()?)));
            let willing = beside.find(|(_, (_, it, mind))| {
                !mind.hostile && rules.monsters[it.kind].on.contains_key(&verb)
            });
            let (at, (&foe, monster, _)) = willing.ok_or(EngineMessage::NobodyThere)?;
            let value = Some(amount.clamp(0, STAT_LIMIT));
            Ok((
                Script::Monster(monster.kind, verb),
                Context { value, wagered: true, ..Context::foe(foe, at) },
            ))
        }
        Attempt::Item(verb, item, aim) => {
            let target = if let Aim::Item(target) = aim { Some(target) } else { None };
            let sought = if let Aim::Symbol(symbol) = aim { Some(symbol) } else { None };
            let def = &rules.items[carried(item)?];
            target.map(carried).transpose()?;
            let aimed_rightly = (def.targets == Some(verb)) == target.is_some();
            if !def.on.contains_key(&verb) || !aimed_rightly || target == Some(item) {
                return Err(EngineMessage::CannotDo);
            }
            let (item, with) = (target.or(Some(item)), target.and(Some(item)));
            let direction =
                if let Aim::Direction(direction) = aim { Some(direction) } else { None };
            let choice =
                if let Aim::Choice(choice) = aim { Some(choice) } else { def.first_choice() };
            Ok((
                Script::Item(def.id, verb),
                Context { item, with, sought, direction, choice, ..context },
            ))
        }
    }
}

pub(crate) fn stake(world: &mut World, script: Script, context: Context) -> OddsQuery {
    let feature = context.feature.and_then(|uid| world.resource::<Uids>().entity(uid));
    let suspicion = feature.and_then(|entity| world.get::<Suspicion>(entity));
    let (magic, mode) =
        (suspicion.cloned().unwrap_or_default().0, world.resource::<NewGame>().mode());
    let query = OddsQuery::certain(script, facts(world, context), mode).with_magic(magic.as_ref());
    OddsQuery { is_aimed: context.direction.is_some(), ..query }
}

/// What is at stake in `attempt`, or why it cannot be made.
pub(crate) fn query(
    world: &mut World,
    attempt: Attempt,
) -> Result<(OddsQuery, Context), EngineMessage> {
    let (script, context) = world.call(plan, attempt)?;
    Ok((stake(world, script, context), context))
}

/// The hero makes `attempt`. One that is refused takes no time.
pub(crate) fn act(world: &mut World, attempt: Attempt, forced: Option<ForcedOutcome>) {
    match query(world, attempt) {
        Ok((query, context)) if play(world, &query, context, forced) => {
            world.resource_mut::<Agenda>().then(Task::SpendTurn)
        }
        Ok(_) => {}
        Err(why) => world.call(|In(why), mut narrator: Narrator| narrator.say(why), why),
    }
}

/// Rolls or steers `query`, and puts what comes of it on the agenda. Returns whether it went ahead.
pub(crate) fn play(
    world: &mut World,
    query: &OddsQuery,
    context: Context,
    forced: Option<ForcedOutcome>,
) -> bool {
    let rules = world.resource::<Rulebook>().clone();
    let (steps, watched) = (query.script.steps(&rules), world.contains_resource::<Audience>());
    let mut dice = world.resource::<GameDice>().0.clone();
    let evaluation = match forced.map(|to| Ok(query.weighing(&rules)?.steer(to, &mut dice))) {
        None => {
            evaluate(
                ExprEvaluator::new(&rules, query.facts.clone(), &mut dice).narrating(watched),
                steps,
            )
            .0
        }
        // The way is chosen from what the player knows, so forcing gives no fountain away.
        Some(Ok(Some((magic, path)))) => {
            let effect = Effect::SetFountain(FountainFlag::Magic, magic);
            world.resource_mut::<Agenda>().then(Task::effect(effect, context));
            let feature = query.facts.feature.map(|feature| feature.with_magic(magic));
            let facts = query.facts.clone().beside(feature);
            evaluate(ExprEvaluator::new(&rules, facts, &mut path.steer(&mut dice)), steps).0
        }
        Some(Ok(None)) => {
            world.call(|mut narrator: Narrator| narrator.say(EngineMessage::CannotForce), ());
            return false;
        }
        Some(Err(fault)) => Err(Halt::Fault(fault)),
    };
    // Dice that led to a refusal or a fault stay spent, or every later try would meet it again.
    world.resource_mut::<GameDice>().0 = dice;
    let Some(evaluation) = report_fault(world, evaluation) else { return false };
    let went_ahead = evaluation.refusal.is_none();
    let learned = if watched { take_note(world, query, context, &evaluation) } else { None };
    let counts_as_luck = learned.is_some() && !world.contains_resource::<FormatOneFortune>();
    schedule(world, evaluation, context, counts_as_luck);
    learned.into_iter().for_each(|task| world.resource_mut::<Agenda>().then(task));
    went_ahead
}

/// Tells of the odds and counts them into the game's luck. Gives what the player learns of a fountain.
fn take_note(
    world: &mut World,
    query: &OddsQuery,
    context: Context,
    evaluation: &Evaluation,
) -> Option<Task> {
    let rules = world.resource::<Rulebook>().clone();
    let fountain =
        query.facts.feature.filter(|it| rules.features[it.kind].fountain).and(context.feature);
    let wanted = fountain.is_some() || !world.contains_resource::<Unattended>();
    let weighing = wanted.then(|| query.weighing(&rules).ok()).flatten();
    let (odds, seen) =
        (weighing.as_ref().map(|it| it.odds(&rules)), evaluation.outcomes().collect());
    let was_refused = evaluation.refusal.is_some();
    if was_refused && odds.as_ref().is_none_or(Odds::is_refused) {
        return None;
    }
    match weighing.as_ref().filter(|_| world.contains_resource::<FormatOneFortune>()) {
        _ if fountain.is_none() => {}
        Some(weighing) => world
            .resource_mut::<Fortune>()
            .note_as_format_one(&weighing.odds_ignoring_death(&rules), &seen),
        None => world.resource_mut::<Fortune>().note_try(odds.as_ref()),
    }
    world.write_message(GameEvent::Tried(odds.map(Box::new)));
    Some(Task::Suspect(
        fountain?,
        Suspicion(weighing.and_then(|it| it.magic_afterwards(&seen, was_refused))),
    ))
}

/// Rolls a rule that the player did not choose, and puts its effects next on the agenda.
pub(crate) fn run_script(world: &mut World, script: Script, context: Context) {
    let facts = facts(world, context);
    let subject_is_gone =
        context.quiet && context.item.is_some() && facts.named_item(ItemRole::Item).is_none();
    let foe_is_gone = matches!(script, Script::Monster(..)) && facts.foe.is_none();
    if subject_is_gone || foe_is_gone {
        return;
    }
    let rules = world.resource::<Rulebook>().clone();
    let dice = &mut world.resource_mut::<GameDice>().0;
    let (evaluation, work) =
        evaluate(ExprEvaluator::new(&rules, facts, dice), script.steps(&rules));
    world.resource_mut::<Effort>().0 += work;
    if let Some(evaluation) = report_fault(world, evaluation) {
        schedule(world, evaluation, context, false);
    }
}

fn report_fault(world: &mut World, result: Result<Evaluation, Halt>) -> Option<Evaluation> {
    if let Err(Halt::Fault(fault)) = &result {
        world.write_message(GameEvent::Faulted(fault.clone()));
    }
    result.ok()
}

fn schedule(world: &mut World, evaluation: Evaluation, context: Context, counts_as_luck: bool) {
    let (mut agenda, mut counted) = (world.resource_mut::<Agenda>(), Vec::new());
    let refusal = evaluation.refusal.map(|why| (Effect::Say(why, Tone::Neutral), Tone::Neutral));
    for (effect, tone) in evaluation.effects.into_iter().chain(refusal) {
        // Counted as it is reached, so that nothing is counted after a death.
        if let Effect::Outcome(id) = effect
            && counts_as_luck
            && !counted.contains(&id)
        {
            counted.push(id);
            agenda.then(Task::CountLuck(id));
        }
        agenda.then(Task::Apply(effect, tone, context));
    }
}
