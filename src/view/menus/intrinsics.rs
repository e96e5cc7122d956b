//! The Intrinsics page: what each does, where the hero's comes from, and every way to get it.

use bevy::prelude::*;
use num_traits::One;

use super::menu::{Menu, MenuRow};
use crate::{
    game::{Control, PlayerAction, headless::IntrinsicWay, perception::Perception},
    rules::{
        Id, Rules, Setting,
        defs::{IntrinsicDef, IntrinsicSource, Label, ThemeColor},
        odds::{fraction_and_percent, percent_or_question_mark},
    },
    view::{
        background::{Background, Job},
        intent::{Dialog, Intent},
        state::DialogStack,
        widgets::color_of,
    },
};

/// The ways to gain the intrinsic whose page was last opened, once they have been weighed.
#[derive(Resource, Default)]
pub(super) struct KnownWays(Option<(Id<IntrinsicDef>, Vec<IntrinsicWay>)>);

impl KnownWays {
    pub(super) fn to_gain(&self, id: Id<IntrinsicDef>) -> &[IntrinsicWay] {
        self.0.as_ref().filter(|(known, _)| *known == id).map_or(&[], |(_, ways)| ways)
    }
}

pub(super) fn find_ways(
    dialogs: Res<DialogStack>,
    mut background: Background,
    mut job: Local<Job<Id<IntrinsicDef>, Vec<IntrinsicWay>>>,
    mut known: ResMut<KnownWays>,
) {
    if let Some(Dialog::Intrinsic(id)) = dialogs.top()
        && let Some(ways) = background.answer(&mut job, id, IntrinsicWay::all)
    {
        known.0 = Some((*id, ways));
    }
}

pub(super) fn origin(rules: &Rules, source: IntrinsicSource) -> String {
    match source {
        IntrinsicSource::Role => rules.label(Label::FromYourRole).to_owned(),
        IntrinsicSource::Permanent => rules.label(Label::ForGood).to_owned(),
        IntrinsicSource::Item(item) => {
            rules.label_with(Label::FromItem, &[&rules.items[item].indefinite()])
        }
        IntrinsicSource::Form(form) => {
            rules.label_with(Label::AsForm, &[&rules.monsters[form].indefinite()])
        }
        IntrinsicSource::Timed(turns) => rules.label_with(Label::ForTurns, &[&turns]),
    }
}

fn source(shown: &Perception, id: Id<IntrinsicDef>) -> Option<IntrinsicSource> {
    shown.hero.held.iter().find(|(held, _)| *held == id).map(|(_, source)| *source)
}

pub(super) fn list(rules: &Rules, shown: &Perception, cursor: usize) -> Menu {
    let listed: Vec<_> = rules.intrinsics.values().filter(|def| def.about.is_some()).collect();
    let row = |def: &&IntrinsicDef| {
        let row = MenuRow { icon: def.emblem, ..MenuRow::new(&def.name) }
            .does(Intent::Open(Dialog::Intrinsic(def.id)));
        match source(shown, def.id) {
            Some(source) => row
                .color(color_of(def.tone))
                .detail(rules.label_with(Label::Yours, &[&origin(rules, source)])),
            None => row.color(ThemeColor::Plain),
        }
    };
    let footer = listed.get(cursor).and_then(|def| def.about.clone()).into_iter().collect();
    Menu {
        footer,
        ..Menu::new(rules.label(Label::IntrinsicsTitle), listed.iter().map(row))
            .note(rules.label(Label::IntrinsicsNote))
            .wide()
    }
}

pub(super) fn page(
    rules: &Rules,
    shown: &Perception,
    id: Id<IntrinsicDef>,
    ways: &[IntrinsicWay],
    cursor: usize,
) -> Menu {
    let (def, source) = (&rules.intrinsics[id], source(shown, id));
    let control = |control| Intent::Act(PlayerAction::Control(control));
    let switch = match source {
        Some(IntrinsicSource::Role | IntrinsicSource::Permanent | IntrinsicSource::Timed(_)) => {
            MenuRow::new(rules.label(Label::TakeItAway)).key('x').does(control(Control::Revoke(id)))
        }
        _ => MenuRow::new(rules.label(Label::GrantIt))
            .key('g')
            .does(control(Control::Set(Setting::Has(id)))),
    };
    let is_the_hall = shown.floor.is_none();
    let row = |way: &IntrinsicWay| {
        let chance = match &way.chance {
            Some(chance) if chance.is_one() => rules.label(Label::Always).to_owned(),
            chance => percent_or_question_mark(chance.as_ref()),
        };
        let risk = if way.risks.is_empty() { "" } else { rules.label(Label::Risky) };
        let (verb, situation) = way.attempt.clone();
        MenuRow {
            icon: way.icon.or(def.emblem),
            choose: is_the_hall.then(|| control(Control::Try(verb, situation))),
            ..MenuRow::new(way.written(rules))
                .detail(format!("{risk}{} · {chance}", rules.label(way.lasts)))
        }
    };
    let pointed = cursor.checked_sub(is_the_hall.into()).and_then(|nth| ways.get(nth));
    let footer = match (pointed, source) {
        (Some(way), _) => {
            let risks = Some(way.written_risks(rules)).filter(|it| !it.is_empty());
            let risks = risks.as_deref().unwrap_or(rules.label(Label::NoRisks));
            rules.label_with(
                Label::WayFigures,
                &[&fraction_and_percent(way.chance.as_ref()), &risks],
            )
        }
        (None, Some(source)) => rules.label_with(Label::YouHaveIt, &[&origin(rules, source)]),
        (None, None) => rules.label(Label::YouLackIt).to_owned(),
    };
    let switch = is_the_hall.then(|| switch.color(ThemeColor::Gold));
    let advice = rules.label(if is_the_hall { Label::WaysToTry } else { Label::WaysBestFirst });
    Menu {
        footer: vec![footer],
        note: Some(format!("{}\n{advice}", def.about.as_deref().unwrap_or_default())),
        ..Menu::new(&def.name, switch.into_iter().chain(ways.iter().map(row))).wide()
    }
}
