//! Polymorphing into a monster, and back.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Hero, body::Health};
use crate::{
    game::{
        Rulebook,
        action::Answer,
        event::Prompt,
        flow::{self, Agenda, Asker, Call, Context, Found, Roller, Stage, Task},
    },
    rules::{
        Id,
        defs::{EngineAnimation, EngineFormula, EngineMessage, FormulaInput, MonsterDef, Report},
        eval::{Effect, Facts},
    },
};

/// On a hero who is in a monster's shape. Meanwhile their [`Health`] is the form's.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Form {
    /// What they have become.
    pub kind: Id<MonsterDef>,
    /// How many turns it has yet to last.
    pub turns: i64,
    pub(crate) own: Health,
}

pub(crate) fn polymorph(
    world: &mut World,
    into: Option<Id<MonsterDef>>,
    choose: bool,
    report: Report,
) {
    if let Some(kind) = world.call(pick_form, (into, choose, report.clone())) {
        let facts = flow::facts(world, Context::default());
        world.call(take_form, (kind, facts, report));
    }
}

/// A hero who may choose may also decline.
fn pick_form(
    In((into, choose, report)): In<(Option<Id<MonsterDef>>, bool, Report)>,
    rules: Res<Rulebook>,
    asker: Asker,
    mut roller: Roller,
    mut stage: Stage,
) -> Option<Id<MonsterDef>> {
    let any = || rules.monsters.values().filter(|def| def.form).map(|def| def.id).collect();
    let options: Vec<_> = into.map_or_else(any, |kind| vec![kind]);
    if !choose {
        return roller.dice.one_of(&options);
    }
    match asker.ask(&mut stage, Prompt::Form(options), || Effect::Polymorph {
        into,
        choose,
        report,
    })? {
        Answer::Form(kind) => Some(kind),
        _ => None,
    }
}

fn take_form(
    In((kind, facts, report)): In<(Id<MonsterDef>, Facts, Report)>,
    rules: Res<Rulebook>,
    hero: Single<(Entity, &mut Health, Option<&Form>), With<Hero>>,
    mut roller: Roller,
    mut stage: Stage,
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
    let source = Some(stage.hero());
    stage.report(report, Found { count: 1, thing: def.indefinite(), source, ..default() });
}

pub(crate) fn revert(
    hero: Single<(Entity, &mut Health, Option<&Form>), With<Hero>>,
    mut stage: Stage,
    mut commands: Commands,
) {
    if let (hero, mut health, Some(form)) = hero.into_inner() {
        *health = form.own;
        commands.entity(hero).remove::<Form>();
        let source = Some(stage.hero());
        stage.show_with(EngineAnimation::Revert.id(), Found { source, ..default() });
        stage.narrator.say(EngineMessage::Reverted);
    }
}

pub(crate) fn count_down_form(mut forms: Query<&mut Form>, mut agenda: ResMut<Agenda>) {
    for mut form in &mut forms {
        form.turns -= 1;
        if form.turns <= 0 {
            agenda.then(Task::effect(Effect::Revert, Context::default()));
        }
    }
}
