//! Blows between the hero and monsters.

use bevy::prelude::*;

use super::{Mind, Monster};
use crate::{
    game::{
        Rulebook,
        flow::{self, Agenda, Call, Clock, Context, Focus, Roller, Stage, Task},
        hero::{Backpack, Health},
        world::{Position, Sensed, Uid, Uids, distance},
    },
    rules::{
        Tone, Verb,
        defs::{EngineAnimation, EngineFormula, EngineRule, FormulaInput, ItemDef},
        eval::{Dice, Effect, ExprEvaluator, Facts},
        script::Script,
    },
};

/// The hero attacks. Whether that hits, and how hard, is up to the rules.
pub(crate) fn strike(
    In(foe): In<Uid>,
    uids: Res<Uids>,
    pack: Backpack,
    monsters: Query<(&Position, &Mind)>,
    mut agenda: ResMut<Agenda>,
) {
    let Some((at, mind)) = uids.entity(foe).and_then(|foe| monsters.get(foe).ok()) else { return };
    let context = Context::foe(foe, at.square);
    if !mind.hostile {
        agenda.then(Task::hook(EngineRule::HeroProvokes, context));
    }
    let item = pack.in_slot(ItemDef::WEAPON_SLOT).first().map(|weapon| weapon.uid);
    agenda.then(Task::hook(EngineRule::HeroAttacks, Context { item, ..context }));
    agenda.then(Task::Rouse(foe));
}

/// Hit or miss, a monster that has been attacked is awake and hostile.
pub(crate) fn rouse(In(foe): In<Uid>, uids: Res<Uids>, mut minds: Query<&mut Mind>) {
    if let Some(mut mind) = uids.entity(foe).and_then(|foe| minds.get_mut(foe).ok()) {
        let wronged = mind.wronged || !mind.hostile;
        *mind = Mind { wronged, hostile: true, tame: false, asleep: false, hidden: false, ..*mind };
    }
}

pub(crate) fn hurt(
    In(amount): In<i64>,
    mut monsters: Query<(&Uid, &mut Health)>,
    mut stage: Stage,
) {
    let Some((&foe, mut health)) = stage.foe().and_then(|foe| monsters.get_mut(foe).ok()) else {
        return;
    };
    health.hp = (health.hp - amount).max(0);
    stage.show(EngineAnimation::FoeHurt.id());
    if health.hp == 0 {
        let end = if stage.focus.blameless { Task::Perish(foe) } else { Task::Slay(foe) };
        stage.agenda.then(end);
    }
}

/// Runs what the foe does when it is struck.
pub(crate) fn touch(monsters: Query<&Monster>, mut stage: Stage) {
    if let Some(monster) = stage.foe().and_then(|foe| monsters.get(foe).ok()) {
        let context = Context { wagered: false, ..stage.focus.context };
        stage.agenda.then(Task::Run(Script::Monster(monster.kind, Verb::Struck), context));
    }
}

/// Puts a monster in focus, unless it has already gone.
pub(super) fn focus_on(world: &mut World, foe: Uid) -> Option<(Entity, Context)> {
    let entity = world.resource::<Uids>().entity(foe)?;
    let context = Context::foe(foe, world.get::<Position>(entity)?.square);
    *world.resource_mut() = Focus { context, tone: Tone::Neutral };
    Some((entity, context))
}

pub(crate) fn attack(world: &mut World, foe: Uid, nth: usize) {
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
    if roller.roll(&attack.when, &facts, &[]) == 0 {
        return;
    }
    commands
        .entity(foe)
        .insert_if(Sensed::by_touch(&clock, sensed), || stage.glimpse(foe).is_none());
    stage.show(EngineAnimation::FoeStrikes.id());

    let context = stage.focus.context;
    let words =
        |text| ExprEvaluator::new(&rules, facts.clone(), &mut Dice::new(0)).fill(text).sentence();
    let ac = roller.formula(EngineFormula::ArmourClass, &facts, &[]);
    if roller.formula(
        EngineFormula::MonsterHits,
        &facts,
        &[(FormulaInput::Nth, nth as i64), (FormulaInput::Value, ac)],
    ) == 0
    {
        return stage.agenda.then(Task::hook(EngineRule::FoeMisses, context));
    }
    let mut then = |effect| stage.agenda.then(Task::effect(effect, context));
    attack.say.iter().for_each(|say| then(Effect::Say(words(say), Tone::Bad)));
    let rolled = roller.roll(&attack.damage, &facts, &[]);
    if rolled > 0 {
        let amount = roller.formula(
            EngineFormula::DamageTaken,
            &facts,
            &[(FormulaInput::Damage, rolled), (FormulaInput::Value, ac)],
        );
        then(Effect::Damage { amount: amount.max(0), cause: def.indefinite() });
    }
    stage.agenda.then(Task::Run(Script::Attack(monster.kind, nth), context));
}
