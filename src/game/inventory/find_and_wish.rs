//! Items that the hero finds or wishes for.

use bevy::prelude::*;

use crate::{
    game::{
        actions::{Answer, Prompt},
        agenda::{Agenda, EffectResult, GameDice, Task},
        effect_context::EffectContext,
        items::{UniqueItemsMade, spawn_item},
        new_game::NewGame,
        world::Rulebook,
    },
    rules::{
        Id, Item,
        defs::{EngineAnimation, EngineMessage, Report, TagDef},
        eval::Effect,
    },
};

pub(crate) fn find_item(
    In((tag, report)): In<(Id<TagDef>, Report)>,
    rules: Res<Rulebook>,
    mut dice: ResMut<GameDice>,
    mut cx: EffectContext,
    mut commands: Commands,
) {
    let tagged = rules.items.values().filter(|def| def.tags.contains(&tag));
    let options: Vec<_> = tagged.map(|def| (def, def.frequency.into())).collect();
    let Some(item) = dice.weighted(&options).map(Item::plain) else {
        return cx.report(report, EffectResult::default());
    };
    let (thing, subject) = (item.indefinite(&rules), Some(item.sprite(&rules)));
    cx.report(report, EffectResult { count: 1, thing, subject, ..default() });
    commands.queue(move |world: &mut World| give_item(world, item));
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

/// Makes an item and puts it in the hero's inventory.
pub(crate) fn give_item(world: &mut World, item: Item) {
    give_marked_item(world, item, ());
}

/// Like [`give_item`], with a marker component such as `Equipped` on the new item.
pub(crate) fn give_marked_item(world: &mut World, item: Item, marker: impl Bundle) {
    let uid = spawn_item(world, item, marker);
    world.resource_mut::<Agenda>().then(Task::Stow(uid));
}
