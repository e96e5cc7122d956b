//! Carries out a `Control`: a sandbox command, such as healing the hero or forcing an outcome.

use bevy::prelude::*;

use super::{
    demo::play_demo_step,
    props::{announce_gift, try_honestly},
    refill::{refill, refill_basin},
    show::stage,
    tidy::{mend_hero, tidy},
};
use crate::{
    game::{
        actions::Control,
        agenda::{CallSystem, CurrentEffect, GameDice},
        events::say,
        hero, intrinsics,
        inventory::{Inventory, conjure_item},
        new_game::NewGame,
        setup::{action_in_situation, apply_setting, summon_beside_hero},
        turn::attempt,
        world::Rulebook,
    },
    rules::{
        Item, Setting,
        defs::{EngineItem, EngineMessage},
        odds::ForcedOutcome,
    },
};

/// Restart seeds stay short enough to read off the screen.
const SEEDS: u64 = 100_000;

pub(crate) fn apply_control(world: &mut World, control: Control) {
    let rules = world.resource::<Rulebook>().clone();
    *world.resource_mut() = CurrentEffect::default();
    match control {
        Control::Set(setting) if setting.is_known(&rules) => {
            if let Setting::Carry(item) = setting {
                world.call(announce_gift, item);
            }
            apply_setting(world, setting);
        }
        Control::Summon(kind) if rules.monsters.get(kind).is_some() => {
            summon_beside_hero(world, kind);
        }
        Control::Force(action, outcome) if !rules.takes(action.verb).only_moves_an_item() => {
            attempt(
                world,
                action.into(),
                Some(ForcedOutcome { outcome, plainly: false, reply: None }),
            );
        }
        Control::ForceInSituation(trigger, outcome) => {
            let situation = world.resource::<NewGame>().whole_situation(&rules);
            let action = action_in_situation(world, trigger, &situation);
            attempt(
                world,
                action,
                Some(ForcedOutcome { outcome, plainly: true, reply: situation.replies().next() }),
            );
        }
        Control::Revoke(intrinsic) if rules.intrinsics.get(intrinsic).is_some() => {
            world.call(intrinsics::cure, intrinsic)
        }
        Control::PlayDemoStep(demo, nth) => play_demo_step(world, demo, nth),
        Control::Amulet(carried) => {
            world.call(confiscate_amulet, ());
            if carried {
                conjure_item(world, Item::plain(&rules.items[EngineItem::Amulet.id()]), ());
            }
        }
        Control::Heal => mend_hero(world),
        Control::Revert => world.call(hero::revert, ()),
        Control::Tidy => tidy(world),
        Control::RefillAt(square) => refill_basin(world, square),
        Control::Stage(verb, situation, outcome, is_real) if situation.is_known(&rules) => {
            stage(world, verb, situation, outcome, is_real)
        }
        Control::Try(verb, situation) if situation.is_known(&rules) => {
            try_honestly(world, verb, &situation)
        }
        // Every action has ended the show before it comes here.
        Control::EndShow(_) => {}
        Control::Refill(magic) => refill(world, magic),
        Control::Restart => {
            let seed = world.resource_mut::<GameDice>().below(SEEDS);
            NewGame { seed, ..world.resource::<NewGame>().clone() }.apply(world);
        }
        _ => world.call(say, EngineMessage::CannotDo),
    }
}

fn confiscate_amulet(inventory: Inventory, mut commands: Commands) {
    for amulet in
        inventory.contents().iter().filter(|held| held.item.kind == EngineItem::Amulet.id())
    {
        commands.entity(amulet.entity).despawn();
    }
}
