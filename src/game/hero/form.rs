//! Polymorphing into a monster, and back.

use bevy::prelude::*;

use crate::{
    game::{
        actions::{Answer, Prompt},
        agenda::{Agenda, CallSystem, EffectResult, FormulaRoller, RuleContext, Task},
        effect_context::EffectContext,
        new_game::NewGame,
        scripts::call_with_facts,
        world::{Form, Health, Hero, Rulebook},
    },
    rules::{
        Id,
        defs::{EngineAnimation, EngineFormula, EngineMessage, FormulaInput, MonsterDef, Report},
        eval::{Effect, Facts},
    },
};

pub(crate) fn polymorph(
    world: &mut World,
    into: Option<Id<MonsterDef>>,
    choose: bool,
    report: Report,
) {
    if let Some(kind) = world.call(pick_form, (into, choose, report.clone())) {
        call_with_facts(world, default(), take_form, (kind, report));
    }
}

/// Picks the monster to become, at random or by asking. A player who may choose may also decline.
fn pick_form(
    In((into, choose, report)): In<(Option<Id<MonsterDef>>, bool, Report)>,
    rules: Res<Rulebook>,
    game: Res<NewGame>,
    mut roller: FormulaRoller,
    mut cx: EffectContext,
) -> Option<Id<MonsterDef>> {
    let any = || rules.monsters.values().filter(|def| def.form).map(|def| def.id).collect();
    let options: Vec<_> = into.map_or_else(any, |kind| vec![kind]);
    if !choose {
        return roller.dice.one_of(&options);
    }
    match cx.ask(&game, Prompt::Form(options), || Effect::Polymorph { into, choose, report })? {
        Answer::Form(kind) => Some(kind),
        _ => None,
    }
}

fn take_form(
    In(((kind, report), facts)): In<((Id<MonsterDef>, Report), Facts)>,
    rules: Res<Rulebook>,
    hero: Single<(Entity, &mut Health, Option<&Form>), With<Hero>>,
    mut roller: FormulaRoller,
    mut cx: EffectContext,
    mut commands: Commands,
) {
    let ((hero, mut health, old), def) = (hero.into_inner(), &rules.monsters[kind]);
    let level = [(FormulaInput::Value, def.level.into())];
    let (turns, own) = (
        roller.formula(EngineFormula::FormTurns, &facts, &level),
        old.map_or(*health, |old| old.own),
    );
    commands.entity(hero).insert(Form { kind, turns, own });
    *health = Health::full(roller.formula(EngineFormula::FormHp, &facts, &level));
    let source = Some(cx.hero());
    cx.report(report, EffectResult { count: 1, thing: def.indefinite(), source, ..default() });
}

pub(crate) fn revert(
    hero: Single<(Entity, &mut Health, Option<&Form>), With<Hero>>,
    mut cx: EffectContext,
    mut commands: Commands,
) {
    if let (hero, mut health, Some(form)) = hero.into_inner() {
        *health = form.own;
        commands.entity(hero).remove::<Form>();
        let source = Some(cx.hero());
        cx.animate_result(EngineAnimation::Revert.id(), EffectResult { source, ..default() });
        cx.narrator.say(EngineMessage::Reverted);
    }
}

pub(crate) fn count_down_form(mut forms: Query<&mut Form>, mut agenda: ResMut<Agenda>) {
    for mut form in &mut forms {
        form.turns -= 1;
        if form.turns <= 0 {
            agenda.then(Task::effect(Effect::Revert, RuleContext::default()));
        }
    }
}
