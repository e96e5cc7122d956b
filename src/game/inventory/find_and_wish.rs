//! Items that the hero finds or wishes for.

use bevy::prelude::*;

use crate::{
    game::{
        actions::{Answer, Prompt},
        agenda::{Agenda, CallSystem, CurrentEffect, EffectResult, GameDice, Task},
        effect_context::EffectContext,
        items::{Items, UniqueItemsMade, let_fall, spawn_item, spawn_random_item, unmake},
        new_game::NewGame,
        scripts::call_with_facts,
        world::{Hero, Position, Rulebook, Uid, UidIndex},
    },
    rules::{
        Id, Item,
        defs::{EngineAnimation, EngineMessage, Report, TagDef},
        eval::{Effect, Facts, ItemFacts},
        harm::Harm,
    },
};

/// The `Find` step. The item is named only once its `Generate` steps have run.
pub(crate) fn find_item(world: &mut World, tag: Id<TagDef>, report: Report) {
    let found =
        world.call(pick_tagged_item, tag).and_then(|item| spawn_random_item(world, item, ()));
    let Some(item) = found else {
        return world
            .call(|In(report), mut cx: EffectContext| cx.report(report, default()), report);
    };
    let &CurrentEffect { context, tone } = world.resource();
    world.resource_mut::<Agenda>().then(Task::Present(item, report, tone, context));
}

fn pick_tagged_item(
    In(tag): In<Id<TagDef>>,
    rules: Res<Rulebook>,
    made: Res<UniqueItemsMade>,
    mut dice: ResMut<GameDice>,
) -> Option<Item> {
    let tagged =
        rules.items.values().filter(|def| def.tags.contains(&tag) && !made.0.contains(&def.id));
    let options: Vec<_> = tagged.map(|def| (def, def.frequency.into())).collect();
    dice.weighted(&options).map(Item::plain)
}

/// Reports an item that has been found, and hands it over.
pub(crate) fn present(world: &mut World, item: Uid, report: Report) {
    world.call(report_find, (item, report));
    call_with_facts(world, default(), hand_over, item);
}

fn report_find(
    In((uid, report)): In<(Uid, Report)>,
    rules: Res<Rulebook>,
    uids: Res<UidIndex>,
    items: Items,
    mut cx: EffectContext,
) {
    // Naming an item is slow, and a trial says nothing.
    let is_said = report.say.is_some();
    let found = uids.entity(uid).and_then(|it| items.get(it)).map(|item| EffectResult {
        count: 1,
        thing: if is_said { item.indefinite(&rules) } else { String::new() },
        subject: Some(item.sprite(&rules)),
        ..default()
    });
    cx.report(report, found.unwrap_or_default());
}

pub(crate) fn wish(
    rules: Res<Rulebook>,
    made: Res<UniqueItemsMade>,
    game: Res<NewGame>,
    mut cx: EffectContext,
    mut commands: Commands,
) {
    match cx.ask(&game, Prompt::Wish, || Effect::Wish) {
        Some(Answer::Wish(item)) if let Some(item) = rules.wished(item, &made.0) => {
            let subject = Some(item.sprite(&rules));
            cx.animate_result(
                EngineAnimation::WishGranted.id(),
                EffectResult { subject, ..default() },
            );
            cx.narrator.say_of(EngineMessage::Received, &item.indefinite(&rules));
            commands.queue(move |world: &mut World| give_item(world, item));
        }
        Some(_) => cx.narrator.say(EngineMessage::WishDeclined),
        None => {}
    }
}

/// Makes an item that a rule or a wish gives, and hands it over.
pub(crate) fn give_item(world: &mut World, item: Item) {
    if let Some(uid) = spawn_item(world, item, ()) {
        call_with_facts(world, default(), hand_over, uid);
    }
}

/// Puts a new item in the inventory. One that the hero could not pick up unhurt falls at their feet instead.
fn hand_over(
    In((uid, facts)): In<(Uid, Facts)>,
    rules: Res<Rulebook>,
    uids: Res<UidIndex>,
    items: Items,
    hero: Single<&Position, With<Hero>>,
    mut cx: EffectContext,
    mut commands: Commands,
) {
    let Some((entity, item)) = uids.entity(uid).and_then(|it| Some((it, items.get(it)?))) else {
        return;
    };
    let harm = Harm::of_taking(&rules, facts, ItemFacts::in_inventory(item));
    if harm.may_kill || harm.damage > 0 || harm.refusal.is_some() {
        cx.narrator.say_of(EngineMessage::LandsAtFeet, &item.definite(&rules, false));
        commands.entity(entity).queue(let_fall(**hero));
    } else {
        cx.agenda.then(Task::Stow(uid));
    }
}

/// Puts an item in the inventory for a setting or a control, with a marker such as `Equipped`.
/// A unique item takes the place of the one that there was.
pub(crate) fn conjure_item(world: &mut World, item: Item, marker: impl Bundle) {
    world.call(unmake, item.kind);
    if let Some(uid) = spawn_item(world, item, marker) {
        world.resource_mut::<Agenda>().then(Task::Stow(uid));
    }
}
