//! Time. Each round gives everyone energy by their speed, and each action spends some.

use bevy::prelude::*;

use crate::{
    game::{
        agenda::{Agenda, CallSystem, FormulaRoller, RuleContext, Task},
        events::GameEvent,
        hero,
        intrinsics::{Intrinsics, count_down_intrinsics, derive_intrinsics},
        inventory::Inventory,
        monster,
        scripts::{call_with_facts, gather_facts},
        world::{Clock, Energy, Feature, Hero, Map, Monster, Position, Rulebook, Show, Uid},
    },
    rules::{
        defs::{Ability, EngineFormula, EngineRule, Hook},
        eval::Facts,
        script_id::ScriptId,
    },
};

/// A limit that returns control to the player even if the hero is permanently helpless.
pub(crate) const MAX_ROUNDS_PER_ACTION: u32 = 500;

fn action_cost(rules: &Rulebook) -> i64 {
    rules.constant(EngineFormula::ActionCost).max(1)
}

pub(super) fn spend_turn(
    rules: Res<Rulebook>,
    mut energy: Single<&mut Energy, With<Hero>>,
    mut agenda: ResMut<Agenda>,
    mut events: MessageWriter<GameEvent>,
) {
    energy.0 -= action_cost(&rules);
    events.write(GameEvent::TimePassed);
    agenda.then(Task::Round(0));
}

pub(super) fn round(world: &mut World, count: u32) {
    if count < MAX_ROUNDS_PER_ACTION && !world.call(hero_is_ready, ()) {
        let facts = gather_facts(world, RuleContext::default());
        let movers = world.call(share_out_energy, &facts);
        if !world.resource::<Show>().is_on() {
            monster::take_moves(world, movers, Some(facts));
        }
        let mut agenda = world.resource_mut::<Agenda>();
        agenda.then(Task::EndRound);
        agenda.then(Task::Round(count + 1));
    }
}

fn hero_is_ready(hero: Single<(&Energy, &Intrinsics), With<Hero>>) -> bool {
    let (energy, intrinsics) = *hero;
    energy.0 >= 0 && !intrinsics.can(Ability::Helpless)
}

/// Gives everyone a round's energy. Returns the monsters to move, once per move, in reverse order.
fn share_out_energy(
    InRef(facts): InRef<Facts>,
    mut roller: FormulaRoller,
    mut hero: Single<&mut Energy, With<Hero>>,
    mut monsters: Query<(&Uid, &Monster, &mut Energy), Without<Hero>>,
) -> Vec<Uid> {
    let cost = action_cost(&roller.rules);
    // Time spent helpless is lost, not saved up.
    hero.0 = hero.0.min(-1) + roller.formula(EngineFormula::HeroSpeed, facts, &[]);
    let mut moves = Vec::with_capacity(monsters.count());
    for (&uid, monster, mut energy) in &mut monsters {
        energy.0 += i64::from(roller.rules.monsters[monster.kind].speed);
        moves.extend((0..energy.0 / cost).map(|nth| (nth, uid)));
        energy.0 %= cost;
    }
    moves.sort_unstable();
    moves.into_iter().rev().map(|(_, uid)| uid).collect()
}

pub(super) fn end_round(world: &mut World) {
    let mut clock = world.resource_mut::<Clock>();
    clock.turn += 1;
    let training_is_due = clock.turn >= clock.next_training;
    monster::recover(world);
    if training_is_due {
        call_with_facts(world, default(), hero::apply_training, ());
    }
    if world.call(count_down_intrinsics, ()) {
        world.call(derive_intrinsics, ());
    }
    world.call(hero::count_down_form, ());
    world.call(pass_a_turn, ());
    if world.resource::<Rulebook>().usage().ticks {
        world.call(tick_things, ());
    }
}

/// Queues the `EachTurn` rule, then the `Turn` hook of each intrinsic that the hero has.
fn pass_a_turn(rules: Res<Rulebook>, intrinsics: Single<&Intrinsics>, mut agenda: ResMut<Agenda>) {
    agenda.then(Task::engine_rule(EngineRule::EachTurn, RuleContext::default()));
    for &(id, _) in
        intrinsics.held().iter().filter(|(id, _)| rules.intrinsics[*id].on.has(Hook::Turn))
    {
        agenda.then(Task::Run(ScriptId::Intrinsic(id, Hook::Turn.into()), RuleContext::default()));
    }
}

/// Queues the `Turn` hooks of the carried items, then of the level's features, then of the terrain underfoot.
fn tick_things(
    (rules, map): (Res<Rulebook>, Res<Map>),
    inventory: Inventory,
    features: Query<(&Uid, &Feature, &Position)>,
    hero: Single<&Position, With<Hero>>,
    mut agenda: ResMut<Agenda>,
) {
    let turn = Hook::Turn.into();
    let items = inventory.contents().into_iter().map(|held| {
        (ScriptId::Item(held.item.kind, turn), RuleContext { item: Some(held.uid), ..default() })
    });
    let features = features.iter().sort::<&Uid>().map(|(&uid, feature, at)| {
        (
            ScriptId::Feature(feature.kind, turn),
            RuleContext { feature: Some(uid), source: Some(at.square), ..default() },
        )
    });
    let terrain = map.terrain(hero.square);
    let ground =
        terrain.map(|id| (ScriptId::Terrain(id, turn), RuleContext { terrain, ..default() }));
    for (script, context) in
        items.chain(features).chain(ground).filter(|(it, _)| !it.steps(&rules).is_empty())
    {
        agenda.then(Task::Run(script, context));
    }
}
