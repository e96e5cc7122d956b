//! The Intrinsics page: what each does, where the hero's comes from, and every way to get it.

use num_traits::One;

use super::menu::{Menu, MenuRow};
use crate::{
    game::{Control, PlayerAction, headless::IntrinsicWay, perception::Perception},
    rules::{
        Id, Rules, Setting,
        defs::{IntrinsicDef, IntrinsicSource, Label, ThemeColor},
        odds::fraction_and_percent,
    },
    view::{
        intent::{Dialog, Intent},
        widgets::color_of,
    },
};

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
    let row = |way: &IntrinsicWay| {
        let needs = way
            .needs
            .as_ref()
            .map(|needs| rules.label_with(Label::Given, &[&needs]))
            .unwrap_or_default();
        let odds = if way.chance.as_ref().is_some_and(One::is_one) {
            rules.label(Label::Always).to_owned()
        } else {
            fraction_and_percent(way.chance.as_ref())
        };
        MenuRow { icon: way.icon.or(def.emblem), ..MenuRow::new(format!("{}{needs}", way.how)) }
            .detail(format!("{} · {odds}", rules.label(way.lasts)))
    };
    let yours = source.map_or(rules.label(Label::YouLackIt).to_owned(), |source| {
        rules.label_with(Label::YouHaveIt, &[&origin(rules, source)])
    });
    let menu = Menu::new(
        &def.name,
        shown
            .floor
            .is_none()
            .then(|| switch.color(ThemeColor::Gold))
            .into_iter()
            .chain(ways.iter().map(row)),
    );
    Menu { footer: vec![yours], note: def.about.clone(), ..menu.wide() }
}
