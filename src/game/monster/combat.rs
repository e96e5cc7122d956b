//! Blows between the hero and monsters.

use bevy::prelude::*;

use crate::{
    game::{
        agenda::{Agenda, CurrentEffect, FormulaRoller, RuleContext, Task},
        effect_context::EffectContext,
        events::{ActorEventKind, HeroNarrator},
        grid::distance,
        inventory::Inventory,
        scripts::call_with_facts,
        world::{Clock, Health, Mind, Monster, Position, Rulebook, Sensed, Uid, UidIndex},
    },
    rules::{
        Stat, Tone,
        defs::{EngineAnimation, EngineFormula, EngineRule, FormulaInput, Hook, ItemDef},
        eval::{Dice, Effect, ExprEvaluator, Facts},
        script_id::ScriptId,
    },
};

/// The hero attacks. Whether that hits, and how hard, is up to the rules.
pub(crate) fn strike(
    In(foe): In<Uid>,
    uids: Res<UidIndex>,
    inventory: Inventory,
    monsters: Query<(&Position, &Mind)>,
    mut agenda: ResMut<Agenda>,
    mut narrator: HeroNarrator,
) {
    let Some((at, mind)) = uids.entity(foe).and_then(|foe| monsters.get(foe).ok()) else { return };
    narrator.tell_of_hero(ActorEventKind::Struck(foe));
    let context = RuleContext::foe(foe, at.square);
    if !mind.hostile {
        agenda.then(Task::engine_rule(EngineRule::HeroProvokes, context));
    }
    let item = inventory.in_slot(ItemDef::WEAPON_SLOT).first().map(|weapon| weapon.uid);
    agenda.then(Task::engine_rule(EngineRule::HeroAttacks, RuleContext { item, ..context }));
    agenda.then(Task::Rouse(foe));
}

/// Hit or miss, a monster that has been attacked is awake and hostile.
pub(crate) fn rouse(In(foe): In<Uid>, uids: Res<UidIndex>, mut minds: Query<&mut Mind>) {
    if let Some(mut mind) = uids.entity(foe).and_then(|foe| minds.get_mut(foe).ok()) {
        let wronged = mind.wronged || !mind.hostile;
        *mind = Mind { wronged, hostile: true, tame: false, asleep: false, hidden: false, ..*mind };
    }
}

pub(crate) fn hurt(
    In(amount): In<i64>,
    mut monsters: Query<(Entity, &Uid, &mut Health)>,
    mut cx: EffectContext,
) {
    let Some((entity, &foe, mut health)) = cx.foe().and_then(|foe| monsters.get_mut(foe).ok())
    else {
        return;
    };
    // One that is already dying cannot die twice.
    if health.hp == 0 {
        return;
    }
    let lost = amount.min(health.hp);
    health.hp -= lost;
    cx.animate_blow(EngineAnimation::FoeHurt, lost, *health);
    cx.tell_of_monster(entity, ActorEventKind::StatChanged(Stat::Hp, -lost));
    if health.hp == 0 {
        let end =
            if cx.current.is_not_the_heros_doing { Task::Perish(foe) } else { Task::Slay(foe) };
        cx.agenda.then(end);
    }
}

/// Applies a step that sets `foe.hp`, which never kills.
pub(crate) fn change_hp(
    In(by): In<i64>,
    mut monsters: Query<&mut Health, With<Monster>>,
    mut cx: EffectContext,
) {
    if let Some((foe, mut health)) =
        cx.foe().filter(|_| by != 0).and_then(|foe| Some((foe, monsters.get_mut(foe).ok()?)))
    {
        let change = (health.hp + by).clamp(1, health.max) - health.hp;
        health.hp += change;
        cx.tell_of_monster(foe, ActorEventKind::StatChanged(Stat::Hp, change));
    }
}

/// The foe takes what the hero has done as an attack.
pub(crate) fn provoke(monsters: Query<(&Uid, &Position, &Mind)>, mut cx: EffectContext) {
    let Some((&foe, at, mind)) = cx.foe().and_then(|foe| monsters.get(foe).ok()) else { return };
    if !mind.hostile {
        cx.agenda
            .then(Task::engine_rule(EngineRule::HeroProvokes, RuleContext::foe(foe, at.square)));
    }
    cx.agenda.then(Task::Rouse(foe));
}

/// Runs the foe's steps for the `Struck` hook.
pub(crate) fn touch(monsters: Query<&Monster>, mut cx: EffectContext) {
    if let Some(monster) = cx.foe().and_then(|foe| monsters.get(foe).ok()) {
        let context = RuleContext { records_outcomes: false, ..cx.current.context };
        cx.agenda.then(Task::Run(ScriptId::Monster(monster.kind, Hook::Struck.into()), context));
    }
}

/// Makes a monster the foe in `CurrentEffect`, unless it has already gone.
pub(super) fn make_foe_current(world: &mut World, foe: Uid) -> Option<(Entity, RuleContext)> {
    let entity = world.resource::<UidIndex>().entity(foe)?;
    let context = RuleContext::foe(foe, world.get::<Position>(entity)?.square);
    *world.resource_mut() = CurrentEffect { context, tone: Tone::Neutral };
    Some((entity, context))
}

pub(crate) fn attack(world: &mut World, foe: Uid, nth: usize) {
    if let Some((entity, context)) = make_foe_current(world, foe) {
        let context = RuleContext { is_the_foes_attack: true, ..context };
        world.resource_mut::<CurrentEffect>().context = context;
        call_with_facts(world, context, roll_attack, (entity, nth));
    }
}

fn roll_attack(
    In(((foe, nth), facts)): In<((Entity, usize), Facts)>,
    rules: Res<Rulebook>,
    clock: Res<Clock>,
    monsters: Query<(&Monster, &Position, Option<&Sensed>)>,
    mut roller: FormulaRoller,
    mut cx: EffectContext,
    mut commands: Commands,
) {
    let Ok((monster, at, sensed)) = monsters.get(foe) else { return };
    let def = &rules.monsters[monster.kind];
    // An earlier attack may have moved the monster away from the hero.
    let Some(attack) = def.attacks.get(nth).filter(|_| distance(at.square, cx.hero()) == 1) else {
        return;
    };
    if roller.roll(&attack.when, &facts, &[]) == 0 {
        return;
    }
    commands
        .entity(foe)
        .insert_if(Sensed::by_touch(&clock, sensed), || cx.visible_sprite(foe).is_none());
    cx.tell_of_monster(foe, ActorEventKind::Struck(cx.narrator.hero_uid()));
    cx.animate(EngineAnimation::FoeStrikes.id());

    let context = cx.current.context;
    let words =
        |text| ExprEvaluator::new(&rules, facts.clone(), &mut Dice::new(0)).fill(text).sentence();
    let ac = roller.formula(EngineFormula::ArmourClass, &facts, &[]);
    if roller.formula(
        EngineFormula::MonsterHits,
        &facts,
        &[(FormulaInput::Nth, nth as i64), (FormulaInput::Value, ac)],
    ) == 0
    {
        return cx.agenda.then(Task::engine_rule(EngineRule::FoeMisses, context));
    }
    let mut then = |effect| cx.agenda.then(Task::effect(effect, context));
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
    cx.agenda.then(Task::Run(ScriptId::Attack(monster.kind, nth), context));
}
