//! The menus that begin a Descent: its role and its seed.

use super::menu::{Menu, MenuRow, MenuTab};
use crate::{
    game::{perception::Perception, storage},
    rules::{
        Item, Rules, Setting, Situation,
        defs::{Label, RoleDef},
        text::capitalised,
    },
    view::intent::{Dialog, GoTo, Intent},
};

fn tabs(rules: &Rules, open: &Dialog) -> Vec<MenuTab> {
    let today = storage::today();
    let typed = match open {
        Dialog::Roles(Some(seed)) if *seed != today => {
            (rules.label_with(Label::ThisSeed, &[seed]), open.clone())
        }
        Dialog::TypeASeed(_) => (rules.label(Label::TypeASeed).to_owned(), open.clone()),
        _ => (rules.label(Label::TypeASeed).to_owned(), Dialog::TypeASeed(String::new())),
    };
    let tabs = [
        (rules.label(Label::AnySeed).to_owned(), Dialog::Roles(None)),
        (rules.label_with(Label::SeedOfTheDay, &[&today]), Dialog::Roles(Some(today))),
        typed,
    ];
    tabs.map(|(label, dialog)| MenuTab { label, is_current: dialog == *open, dialog }).into()
}

/// What a role wears and carries at first.
fn kit_of(rules: &Rules, role: &RoleDef) -> Vec<Item> {
    let settings = Situation::parse(rules, &role.kit).unwrap_or_default().0.into_iter();
    settings
        .filter_map(|it| {
            if let Setting::Wear(item) | Setting::Carry(item) = it { Some(item) } else { None }
        })
        .collect()
}

pub(super) fn roles(rules: &Rules, shown: &Perception, seed: Option<u64>, cursor: usize) -> Menu {
    let rows = rules.roles.values().map(|def| {
        let gifts = def
            .intrinsics
            .iter()
            .filter(|(_, level)| **level <= 1)
            .map(|(&id, _)| &*rules.intrinsics[id].name);
        let traits: Vec<_> = gifts.chain([rules.label(def.alignment)]).map(str::to_owned).collect();
        MenuRow::new(&def.name)
            .icon(def.portrait.unwrap_or(def.sprite))
            .detail(traits.join(" · "))
            .does(Intent::Go(GoTo::Descend(Some(def.id), seed)))
    });
    let role = rules.roles.values().nth(cursor);
    let kit = role.map(|def| kit_of(rules, def)).unwrap_or_default();
    let (charms, others): (Vec<_>, Vec<_>) =
        kit.into_iter().partition(|it| rules.slot_tag_of(&rules.items[it.kind]).is_some());
    let charms = charms.into_iter().map(|it| {
        format!(
            "{}: {}",
            capitalised(&it.describe(rules)),
            shown.describer(rules).item(it).join(" ")
        )
    });
    let others = Vec::from_iter(others.iter().map(|it| it.describe(rules))).join(", ");
    Menu {
        tabs: tabs(rules, &Dialog::Roles(seed)),
        footer: Vec::from_iter(
            role.and_then(|def| Some(def.about.as_ref()?.worded(rules, &shown.facts))),
        ),
        small_print: charms.chain([rules.label_with(Label::BeginsWith, &[&others])]).collect(),
        ..Menu::new(rules.label(Label::RolesTitle), rows).wide()
    }
}

pub(super) fn typed_seed(rules: &Rules, typed: &str) -> Menu {
    let seed = typed.trim().parse::<u64>().ok();
    let row = seed.map(|seed| {
        MenuRow::new(rules.label_with(Label::ThisSeed, &[&seed]))
            .does(Intent::Swap(Dialog::Roles(Some(seed))))
    });
    Menu {
        tabs: tabs(rules, &Dialog::TypeASeed(typed.to_owned())),
        ..Menu::new(rules.label(Label::TypeASeed), row).note(rules.label(Label::SeedNote)).wide()
    }
}
