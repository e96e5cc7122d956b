//! Hands each effect to the system that applies it. The one `match` here is an index of the whole game.

use bevy::prelude::*;

use crate::{
    game::{
        agenda::{Agenda, CallSystem, EffectResult, RuleContext},
        beam, counters, crystal_ball, detection,
        effect_context::EffectContext,
        events::{Ending, GameEvent},
        fountain, hero, intrinsics, inventory, items, monster, place,
        scripts::{call_with_facts, gather_facts},
        summon,
        world::{Rulebook, Show},
    },
    rules::{
        Id, Item,
        defs::{Holder, ItemField, Outcome, Report, RuleEvent},
        eval::Effect,
    },
};

pub(crate) fn apply_effect(world: &mut World, effect: Effect, context: RuleContext) {
    match effect {
        // Effects that only send an event.
        Effect::Outcome(id) => note_outcome(world, id, context),
        // `schedule_effects` has put these into the context of the effects after them.
        Effect::PickItem(..) | Effect::AimAt(_) => {}
        Effect::Say(text, tone) => emit(world, GameEvent::Said(text, tone)),
        Effect::Tally(name, amount) => emit(world, GameEvent::Tally(name, amount)),
        Effect::Enlighten => emit(world, GameEvent::Enlightened),
        Effect::Show(id) => world.call(|In(id), mut cx: EffectContext| cx.animate(id), id),

        // Fountains, and what comes out of them.
        Effect::SetFountain(flag, on) => world.call(fountain::set_flag, (flag, on)),
        Effect::Become(kind) => world.call(fountain::change_feature, kind),
        Effect::Vanish => world.call(fountain::remove_feature, ()),
        Effect::Flood(flood) => call_with_facts(world, context, fountain::flood, flood),
        Effect::Summon(summons) => summon::summon(world, summons),
        Effect::FoeLeaves(report) => world.call(summon::dismiss_foe, report),
        Effect::Dismiss(report) => world.call(summon::dismiss_visitors, report),

        Effect::Place(placing) => place::place(world, placing),

        // Counters.
        Effect::Add { by, expected } => {
            let facts = gather_facts(world, context);
            apply_effect(
                world,
                expected.recounted(world.resource::<Rulebook>(), &facts, by),
                context,
            )
        }
        Effect::SetCounter(id, value)
        | Effect::SetCounterOf(Holder::Hero | Holder::Game | Holder::Floor, id, value) => {
            world.call(counters::set_counter, (id, value))
        }
        Effect::SetCounterOf(holder, id, value) => {
            world.call(counters::set_counter_of_thing, (context, holder, id, value))
        }

        // Crystal balls, detection and searching.
        Effect::SetItem(role, ItemField::Charges, charges) => {
            world.call(crystal_ball::set_charges, (role, charges))
        }
        Effect::Scry { turns, report } => call_and_report(world, crystal_ball::scry, turns, report),
        Effect::Detect { what, turns, report } => {
            call_and_report(world, detection::detect, (what, turns), report)
        }
        Effect::Divine(kind, report) => call_and_report(world, detection::divine, kind, report),
        Effect::Survey(reach, report) => call_and_report(world, hero::survey, reach, report),
        Effect::Search(when, report) => {
            call_with_facts(world, default(), hero::search, (when, report))
        }

        // Intrinsics.
        Effect::Grant(intrinsic, turns) => {
            world.call(intrinsics::grant, (intrinsic, turns));
            world.call(intrinsics::note_holder, intrinsic);
        }
        Effect::SilenceNextGain(intrinsic) => world.call(intrinsics::silence_next_gain, intrinsic),
        Effect::Cure(intrinsic) => world.call(intrinsics::cure, intrinsic),
        Effect::Revoke(intrinsic) => world.call(intrinsics::revoke, intrinsic),

        // The hero.
        Effect::ChangeStat(stat, by) => world.call(hero::change_stat, (stat, by)),
        Effect::Damage { amount, cause } => hero::take_damage(world, amount, cause, context),
        Effect::Soften(by) => world.call(hero::soften_damage, by),
        Effect::Lose { attribute, amount, cause } => {
            world.call(hero::lose_attribute, (attribute, amount, cause))
        }
        Effect::Raise(count) => world.call(hero::raise_attributes, count),
        Effect::Improve(attribute) => world.call(hero::improve_attribute, attribute),
        Effect::Restore => world.call(hero::restore_attributes, ()),
        Effect::Train(attribute, by) => world.call(hero::train_attribute, (attribute, by)),
        Effect::Polymorph { into, choose, report } => hero::polymorph(world, into, choose, report),
        Effect::Revert => world.call(hero::revert, ()),
        Effect::Teleport { choose, report } => world.call(hero::teleport, (choose, report)),
        Effect::Jump(when, report) => call_with_facts(world, default(), hero::jump, (when, report)),
        Effect::ClimbOut { cause } => call_with_facts(world, default(), hero::climb_out, cause),
        Effect::Die { cause } if world.resource::<Show>().is_on() => {
            world.call(hero::play_dead, cause)
        }
        Effect::Die { cause } => {
            world.call(hero::die, cause.clone());
            world.call(hero::end_game, Ending { won: false, cause });
        }
        Effect::Win { cause } => world.call(hero::end_game, Ending { won: true, cause }),

        // Items.
        Effect::SetItem(role, field, value) => world.call(items::set_field, (role, field, value)),
        Effect::Transform(kind) => world.call(items::transform, kind),
        Effect::Give(kind) => {
            inventory::give_item(world, Item::plain(&world.resource::<Rulebook>().items[kind]))
        }
        Effect::Find(tag, report) => inventory::find_item(world, tag, report),
        Effect::Wish => world.call(inventory::wish, ()),
        Effect::Take => context.item.into_iter().for_each(|item| world.call(inventory::stow, item)),
        Effect::Toss => inventory::toss(world),
        Effect::Equip => world.call(inventory::equip, ()),
        Effect::EachCarried(rule) => world.call(inventory::run_for_each_carried, rule),
        Effect::OneCarried(when, rule, report) => {
            world.call(inventory::run_for_one_carried, (when, rule, report))
        }

        // Monsters.
        Effect::Beam(beam) => call_with_facts(world, default(), beam::fire, beam),
        Effect::Hurt(amount) => world.call(monster::hurt, amount),
        Effect::Touch => world.call(monster::touch, ()),
        Effect::Provoke => world.call(monster::provoke, ()),
        Effect::ChangeFoeHp(by) => world.call(monster::change_hp, by),
        Effect::Lull => world.call(monster::lull, ()),
        Effect::FoeBecomes(kind) => world.call(monster::change_shape, kind),
        Effect::Frighten { who, turns, report } => {
            world.call(monster::frighten, (who, turns, report))
        }
        Effect::Anger(tag, report) => world.call(monster::anger, (tag, report)),
        Effect::Steal(report) => world.call(monster::steal, report),
        Effect::TeleportFoe(report) => world.call(monster::teleport, report),
    }
}

fn note_outcome(world: &mut World, id: Id<Outcome>, context: RuleContext) {
    // `Agenda::announce` would need the rules cloned, for every outcome of every game.
    if world.resource::<Rulebook>().usage().reacts_to(RuleEvent::Outcome(id)) {
        world
            .resource_mut::<Agenda>()
            .events
            .push((RuleEvent::Outcome(id), RuleContext { value: None, ..context }));
    }
    if context.records_outcomes {
        emit(world, GameEvent::Outcome(id));
    }
}

fn emit(world: &mut World, event: GameEvent) {
    world.write_message(event);
}

/// Calls a system that finds things, and passes its result to the step's `report`.
fn call_and_report<I: 'static, M>(
    world: &mut World,
    system: impl IntoSystem<In<I>, EffectResult, M> + 'static,
    input: I,
    report: Report,
) {
    let result = world.call(system, input);
    world.call(
        |In((report, result)), mut cx: EffectContext| cx.report(report, result),
        (report, result),
    );
}
