//! Blows given and taken, and deaths.

use bevy::prelude::*;

use super::{Mind, Monster, roll_items};
use crate::{
    game::{
        CarriedBy, Carrying, Health, Position, Rulebook, Uid,
        flow::{self, Agenda, Call, Clock, Context, Focus, Roller, Stage, Task},
        hero::Backpack,
        world::{Sensed, Uids, distance, spawn_item},
    },
    rules::{
        ItemDef, Tone,
        defs::Script,
        engine::{Cue, Formula, Given, Hook, Line},
        lang::{Dice, Effect, Facts, Scope},
        words::with_article,
    },
};

/// The hero attacks. Whether that hits, and how hard, is up to the rules.
pub(in crate::game) fn strike(
    In(foe): In<Uid>,
    uids: Res<Uids>,
    pack: Backpack,
    monsters: Query<(&Position, &Mind)>,
    mut agenda: ResMut<Agenda>,
) {
    let Some((at, mind)) = uids.entity(foe).and_then(|foe| monsters.get(foe).ok()) else { return };
    let context = Context::foe(foe, at.square);
    if !mind.hostile {
        agenda.then(Task::hook(Hook::HeroProvokes, context));
    }
    let item = pack.in_slot(ItemDef::WEAPON_SLOT).map(|weapon| weapon.uid);
    agenda.then(Task::hook(Hook::HeroAttacks, Context { item, ..context }));
    agenda.then(Task::Rouse(foe));
}

/// Hit or miss, a monster that has been attacked is awake and hostile.
pub(in crate::game) fn rouse(In(foe): In<Uid>, uids: Res<Uids>, mut minds: Query<&mut Mind>) {
    if let Some(mut mind) = uids.entity(foe).and_then(|foe| minds.get_mut(foe).ok()) {
        (mind.hostile, mind.asleep) = (true, false);
    }
}

pub(in crate::game) fn hurt(
    In(amount): In<i64>,
    mut monsters: Query<(&Uid, &mut Health)>,
    mut stage: Stage,
) {
    let Some((&foe, mut health)) = stage.foe().and_then(|foe| monsters.get_mut(foe).ok()) else {
        return;
    };
    health.hp = (health.hp - amount).max(0);
    stage.show(Cue::FoeHurt.id());
    if health.hp == 0 {
        stage.agenda.then(Task::Slay(foe));
    }
}

/// Puts a monster in focus, unless it has already gone.
fn focus_on(world: &mut World, foe: Uid) -> Option<(Entity, Context)> {
    let entity = world.resource::<Uids>().entity(foe)?;
    let context = Context::foe(foe, world.get::<Position>(entity)?.square);
    *world.resource_mut() = Focus { context, tone: Tone::Neutral };
    Some((entity, context))
}

pub(in crate::game) fn slay(world: &mut World, foe: Uid) {
    let Some((entity, context)) = focus_on(world, foe) else { return };
    // Read now, while there is still a foe to ask about.
    flow::run_script(world, Script::Rule(Hook::HeroKills.id()), context);
    let facts = flow::facts(world, context);
    let roll_remains = |In((foe, facts)): In<(Entity, Facts)>,
                        monsters: Query<(&Monster, &Position)>,
                        mut roller: Roller| {
        let (monster, &at) = monsters.get(foe).ok()?;
        let rules = roller.rules.clone();
        Some((roll_items(&mut roller, &rules.monsters[monster.kind].leaves, &facts), at))
    };
    if let Some((remains, at)) = world.call(roll_remains, (entity, facts)) {
        for item in remains {
            spawn_item(world, item, at);
        }
    }
    world.call(perish, (entity, Cue::FoeDies));
}

pub(in crate::game) fn drown(world: &mut World, foe: Uid) {
    if let Some((entity, _)) = focus_on(world, foe) {
        world.call(perish, (entity, Cue::Drown));
    }
}

fn perish(
    In((foe, cue)): In<(Entity, Cue)>,
    rules: Res<Rulebook>,
    monsters: Query<(&Monster, &Position, Option<&Carrying>)>,
    mut stage: Stage,
    mut commands: Commands,
) {
    let Ok((monster, &at, loot)) = monsters.get(foe) else { return };
    if stage.glimpse(foe).is_some() {
        let found = stage.among(&[foe]);
        stage.show_with(cue.id(), found);
        if cue == Cue::Drown {
            stage.narrator.say_of(Line::Drowns, &rules.monsters[monster.kind].name);
        }
    }
    for item in loot.into_iter().flat_map(|loot| loot.iter()) {
        commands.entity(item).remove::<CarriedBy>().insert(at);
    }
    commands.entity(foe).despawn();
}

pub(in crate::game) fn attack(world: &mut World, foe: Uid, nth: usize) {
    if let Some((entity, context)) = focus_on(world, foe) {
        let facts = flow::facts(world, context);
        world.call(roll_attack, (entity, nth, facts));
    }
}

fn roll_attack(
    In((foe, nth, facts)): In<(Entity, usize, Facts)>,
    rules: Res<Rulebook>,
    clock: Res<Clock>,
    monsters: Query<(&Monster, &Position, Option<&Sensed>)>,
    mut roller: Roller,
    mut stage: Stage,
    mut commands: Commands,
) {
    let Ok((monster, at, sensed)) = monsters.get(foe) else { return };
    let def = &rules.monsters[monster.kind];
    // An earlier attack may have carried it off.
    let Some(attack) = def.attacks.get(nth).filter(|_| distance(at.square, stage.hero()) == 1)
    else {
        return;
    };
    commands
        .entity(foe)
        .insert_if(Sensed::by_touch(&clock, sensed), || stage.glimpse(foe).is_none());
    stage.show(Cue::FoeStrikes.id());

    let context = stage.focus.context;
    let mut then = |effect| stage.agenda.then(Task::effect(effect, context));
    let words = |text| Scope::new(&rules, facts.clone(), &mut Dice::new(0)).fill(text).sentence();
    let ac = roller.formula(Formula::ArmourClass, &facts, &[]);
    if roller.formula(Formula::MonsterHits, &facts, &[(Given::Nth, nth as i64), (Given::Value, ac)])
        == 0
    {
        return then(Effect::Say(words(&rules.messages[Line::Misses.id()].text), Tone::Neutral));
    }
    attack.say.iter().for_each(|say| then(Effect::Say(words(say), Tone::Bad)));
    let rolled = roller.roll(&attack.damage, &facts, &[]);
    if rolled > 0 {
        let amount = roller.formula(
            Formula::DamageTaken,
            &facts,
            &[(Given::Damage, rolled), (Given::Value, ac)],
        );
        then(Effect::Damage { amount: amount.max(0), cause: with_article(&def.name) });
    }
    stage.agenda.then(Task::Run(Script::Attack(monster.kind, nth), context));
}
