//! Hands each effect to the system that applies it.

use bevy::prelude::*;

use super::{call::Call, stage::Stage, task::Context};
use crate::{
    game::{Rulebook, ending, event::GameEvent, hero, monster, world},
    rules::{Item, eval::Effect},
};

pub(super) fn apply(world: &mut World, effect: Effect, context: Context) {
    let emit = |world: &mut World, event: GameEvent| {
        world.write_message(event);
    };
    match effect {
        Effect::Outcome(id) if context.wagered => emit(world, GameEvent::Outcome(id)),
        Effect::Outcome(_) => {}
        Effect::Say(text, tone) => emit(world, GameEvent::Said(text, tone)),
        Effect::Tally(name, amount) => emit(world, GameEvent::Tally(name, amount)),
        Effect::Enlighten => emit(world, GameEvent::Enlightened),
        Effect::Show(effect) => {
            world.call(|In(effect), mut stage: Stage| stage.show(effect), effect)
        }

        Effect::ChangeStat(stat, by) => world.call(hero::change_stat, (stat, by)),
        Effect::Damage { amount, cause } => world.call(hero::take_damage, (amount, cause)),
        Effect::Die { cause } => {
            world.call(hero::die, cause.clone());
            ending::end(world, false, cause);
        }
        Effect::Win { cause } => ending::end(world, true, cause),
        Effect::Lose { attribute, amount, cause } => {
            world.call(hero::lose_attribute, (attribute, amount, cause));
        }
        Effect::Raise(count) => world.call(hero::raise_attributes, count),
        Effect::Improve(attribute) => world.call(hero::improve_attribute, attribute),
        Effect::Restore => world.call(hero::restore_attributes, ()),
        Effect::Train(attribute, by) => world.call(hero::train_attribute, (attribute, by)),
        Effect::Grant(intrinsic, turns) => world.call(hero::grant, (intrinsic, turns)),
        Effect::Hush(intrinsic) => world.call(hero::hush, intrinsic),
        Effect::SetCounter(id, value) => world.call(hero::set_counter, (id, value)),
        Effect::Polymorph { into, choose, report } => hero::polymorph(world, into, choose, report),
        Effect::Revert => world.call(hero::revert, ()),
        Effect::Teleport { choose, report } => world.call(hero::teleport, (choose, report)),
        Effect::Jump(when, report) => hero::jump(world, when, report),
        Effect::Search(when, report) => world::search(world, when, report),
        Effect::Survey(reach, report) => world.call(world::survey, (reach, report)),
        Effect::Divine(kind, report) => world.call(world::divine, (kind, report)),
        Effect::Beam(beam) => world::fire(world, beam),
        Effect::Equip => world.call(hero::equip, ()),
        Effect::Take => context.item.into_iter().for_each(|item| world.call(hero::stow, item)),
        Effect::OneCarried(when, rule, report) => {
            world.call(hero::run_for_one_carried, (when, rule, report))
        }
        Effect::Touch => world.call(monster::touch, ()),
        Effect::Lull => world.call(monster::lull, ()),
        Effect::FoeBecomes(kind) => world.call(monster::change_shape, kind),
        Effect::Cure(intrinsic) => hero::cure(world, intrinsic),
        Effect::Revoke(intrinsic) => world.call(hero::revoke, intrinsic),
        Effect::Wish => world.call(hero::wish, ()),
        Effect::ClimbOut { cause } => world.call(hero::climb_out, cause),

        Effect::SetItem(hand, field, value) => world.call(world::set_item, (hand, field, value)),
        Effect::Give(kind) => {
            world::give_item(world, Item::plain(&world.resource::<Rulebook>().items[kind]))
        }
        Effect::Transform(kind) => world.call(world::transform_item, kind),
        Effect::Find(tag, report) => world.call(world::find_item, (tag, report)),
        Effect::EachCarried(rule) => world.call(hero::run_for_each_carried, rule),

        Effect::SetFountain(flag, on) => world.call(world::set_fountain_flag, (flag, on)),
        Effect::Become(kind) => world.call(world::change_feature, kind),
        Effect::Vanish => world.call(world::remove_feature, ()),
        Effect::Flood(flood) => world::flood(world, flood),

        Effect::Summon(summons) => monster::summon(world, summons),
        Effect::Dismiss(report) => world.call(monster::dismiss_visitors, report),
        Effect::Detect { what, turns, report } => world::detect(world, what, turns, report),
        Effect::Frighten { who, turns, report } => {
            world.call(monster::frighten, (who, turns, report))
        }
        Effect::Scry { turns, report } => world::scry(world, turns, report),
        Effect::Anger(tag, report) => world.call(monster::anger, (tag, report)),
        Effect::Hurt(amount) => world.call(monster::hurt, amount),
        Effect::Steal(report) => world.call(monster::steal, report),
        Effect::TeleportFoe(report) => world.call(monster::teleport, report),
    }
}
