//! The Intrinsics page: what each does, where the hero's comes from, and every way to get it.

use num_traits::One;

use super::menu::{Menu, MenuRow};
use crate::{
    game::{Control, PlayerAction, headless::IntrinsicWay, perception::Perception},
    rules::{
        Id, Rules, Setting,
        defs::{IntrinsicDef, IntrinsicSource, ThemeColor},
        odds::fraction_and_percent,
    },
    view::{
        intent::{Dialog, Intent},
        widgets::color_of,
    },
};

pub(super) fn origin(rules: &Rules, source: IntrinsicSource) -> String {
    match source {
        IntrinsicSource::Role => "from your role".to_owned(),
        IntrinsicSource::Permanent => "for good".to_owned(),
        IntrinsicSource::Item(item) => format!("from {}", rules.items[item].indefinite()),
        IntrinsicSource::Form(form) => format!("as {}", rules.monsters[form].indefinite()),
        IntrinsicSource::Timed(turns) => format!("for {turns} more turns"),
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
            Some(source) => {
                row.color(color_of(def.tone)).detail(format!("◆ yours, {}", origin(rules, source)))
            }
            None => row.color(ThemeColor::Plain),
        }
    };
    let footer = listed.get(cursor).and_then(|def| def.about.clone()).into_iter().collect();
    Menu {
        footer,
        ..Menu::new("Intrinsics", listed.iter().map(row))
            .note("Choose one to see every way to get it.")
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
            MenuRow::new("Take it away").key('x').does(control(Control::Revoke(id)))
        }
        _ => {
            MenuRow::new("Grant it for good").key('g').does(control(Control::Set(Setting::Has(id))))
        }
    };
    let row = |way: &IntrinsicWay| {
        let needs = way.needs.as_ref().map(|needs| format!(", given {needs}")).unwrap_or_default();
        let odds = if way.chance.as_ref().is_some_and(One::is_one) {
            "always".to_owned()
        } else {
            fraction_and_percent(way.chance.as_ref())
        };
        MenuRow { icon: way.icon.or(def.emblem), ..MenuRow::new(format!("{}{needs}", way.how)) }
            .detail(format!("{} · {odds}", way.lasts))
    };
    let yours = source.map_or("You do not have it.".to_owned(), |source| {
        format!("You have it, {}.", origin(rules, source))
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
