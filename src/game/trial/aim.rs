//! Which item, tool and feature a situation means an action to be done to.

use bevy::prelude::*;

use crate::{
    game::{
        Rulebook,
        flow::{Aim, Attempt, Call},
        hero::{Backpack, Purse},
        sandbox::Subject,
        world::Uid,
    },
    rules::{
        Item, Rules, Situation, Verb,
        defs::{EngineRule, ItemDef},
    },
};

/// The name of an item that `verb` can be done to, with nothing else to hand.
pub(super) fn example_item(rules: &Rules, verb: Verb) -> Option<&str> {
    let suits = |def: &&ItemDef| match verb {
        Verb::Dip | Verb::Take | Verb::Equip => def.slot.is_some(),
        _ => def.on.contains_key(&verb) && def.targets != Some(verb),
    };
    rules.items.values().find(suits).map(|def| def.name.as_str())
}

/// `verb`, done to the item, tool and symbol that `situation` names, or else to the feature.
pub(crate) fn attempt_of(world: &mut World, verb: Verb, situation: &Situation) -> Attempt {
    let aim = situation.choice().map(Aim::Choice).or(situation.sought().map(Aim::Symbol));
    match (verb, world.call(subject, situation.item())) {
        (Verb::Pray, _) => Attempt::Hook(EngineRule::HeroPrays, None),
        (Verb::Start, _) => Attempt::Hook(EngineRule::HeroStarts, None),
        (Verb::Equip, item) => Attempt::Hook(EngineRule::HeroEquips, item),
        (Verb::Take, _) => Attempt::Hook(
            EngineRule::HeroTakes,
            world.call(|marked: Query<&Uid, With<Subject>>| marked.iter().max().copied(), ()),
        ),
        (Verb::Donate, _) => {
            Attempt::Monster(verb, world.call(|purse: Single<&Purse>| purse.0, ()))
        }
        (Verb::Dip, item) | (_, item @ None) => Attempt::Feature(verb, item),
        (verb, Some(item)) => match world.call(tool, (situation.tool(), item)) {
            Some(tool) => Attempt::Item(verb, tool, Aim::Item(item)),
            None => Attempt::Item(verb, item, aim.unwrap_or(Aim::Nothing)),
        },
    }
}

fn tool(In((named, subject)): In<(Option<Item>, Uid)>, pack: Backpack) -> Option<Uid> {
    let like_it =
        |item: &Item| named.is_some_and(|named| *item == Item { count: item.count, ..named });
    pack.contents()
        .iter()
        .find(|packed| packed.uid != subject && like_it(&packed.item))
        .map(|packed| packed.uid)
}

/// The item that the situation named, or else the stack that it joined.
fn subject(
    In(named): In<Option<Item>>,
    rules: Res<Rulebook>,
    pack: Backpack,
    marked: Query<(), With<Subject>>,
) -> Option<Uid> {
    let (named, contents) = (named?, pack.contents());
    let own = contents.iter().rev().find(|packed| marked.contains(packed.entity));
    own.or_else(|| contents.iter().find(|packed| packed.item.stacks_with(&named, &rules)))
        .map(|packed| packed.uid)
}
