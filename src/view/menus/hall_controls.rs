//! The Hall's controls, and the menus that bring things into it.

use super::{
    menu::{Menu, MenuLayout, MenuRow, MenuTab},
    situation::{self, act, switch, tweak},
};
use crate::{
    game::{Control, perception::Perception},
    rules::{
        Item, Magic, Rules, Setting,
        defs::{EngineItem, Label},
        text::capitalised,
    },
    view::intent::{ControlsTab, Dialog, GoTo, HallCommand, Intent, OddsSelection, PackCommand},
};

pub(super) fn controls(
    rules: &Rules,
    shown: &Perception,
    selection: OddsSelection,
    open: ControlsTab,
) -> Menu {
    let tabs = [
        (ControlsTab::Things, Label::TabThings),
        (ControlsTab::Hero, Label::TabHero),
        (ControlsTab::Place, Label::TabPlace),
    ];
    let tabs = tabs.map(|(tab, label)| MenuTab {
        label: rules.label(label).to_owned(),
        dialog: Dialog::Controls(tab),
        is_current: tab == open,
    });
    let rows = match open {
        ControlsTab::Things => things(rules, shown, selection),
        ControlsTab::Hero => situation::hero(rules, shown),
        ControlsTab::Place => situation::place(rules, shown),
    };
    Menu { tabs: tabs.into(), ..Menu::new(rules.label(Label::Controls), rows) }
}

fn things(rules: &Rules, shown: &Perception, selection: OddsSelection) -> Vec<MenuRow> {
    let amulet = EngineItem::Amulet.id();
    let row = |key, label, intent| MenuRow::new(rules.label(label)).key(key).does(intent);
    let mut rows = vec![
        row('q', Label::ForceAnOutcome, Intent::Hall(HallCommand::PickARow)),
        row('g', Label::GiveAnItem, Intent::Open(Dialog::Give(String::new()))),
        row('h', Label::GiveACharm, Intent::Open(Dialog::GiveACharm)),
        row('s', Label::SummonAMonster, Intent::Open(Dialog::Summon)),
        row('b', Label::BuildAFeature, Intent::Open(Dialog::Build)),
        row('o', Label::GrantAnIntrinsic, Intent::Open(Dialog::Intrinsics)),
        row('f', Label::OpenRefills, Intent::Open(Dialog::Refill)),
        row('t', Label::TypeASetting, Intent::Open(Dialog::TypeASetting(String::new()))),
        row('m', Label::MendTheHero, tweak(Control::Heal)),
        switch(rules, &rules.items[amulet].name, shown.facts.hero.carries(amulet), Control::Amulet),
    ];
    rows.extend(situation::charges(rules, selection));
    rows.extend([
        row('R', Label::RestartTheHall, act(Control::Restart)),
        row('M', Label::OpenMods, Intent::Packs(PackCommand::Browse)),
        row('G', Label::WatchTheGallery, Intent::Go(GoTo::Gallery)),
    ]);
    rows
}

pub(super) fn refills(rules: &Rules) -> Menu {
    let row =
        |key, label: &str, magic| MenuRow::new(label).key(key).does(act(Control::Refill(magic)));
    let rows = [
        row('u', rules.label(Label::RefillUntried), Magic::Unknown),
        row('p', rules.label(Label::RefillPlain), Magic::Plain),
        row('m', rules.label(Label::RefillMagic), Magic::Magic),
    ];
    Menu::new(rules.label(Label::RefillTitle), rows).note(rules.label(Label::RefillNote))
}

/// Every item that goes in a slot, with what the one under the cursor does.
pub(super) fn charms(rules: &Rules, shown: &Perception, cursor: usize) -> Menu {
    let charms: Vec<_> =
        rules.items.values().filter(|def| rules.slot_tag_of(def).is_some()).collect();
    let rows = charms.iter().map(|def| {
        MenuRow::new(capitalised(&def.name))
            .icon(def.sprite)
            .does(act(Control::Set(Setting::Carry(Item::plain(def)))))
    });
    let chosen = charms.get(cursor);
    Menu {
        layout: MenuLayout::Symbols,
        footer: Vec::from_iter(chosen.map(|def| capitalised(&def.name))),
        small_print: chosen
            .map(|def| shown.describer(rules).item(Item::plain(def)))
            .unwrap_or_default(),
        ..Menu::new(rules.label(Label::CharmsTitle), rows)
    }
}

pub(super) fn summons(rules: &Rules) -> Menu {
    let rows = rules.monsters.values().map(|def| {
        MenuRow::new(capitalised(&def.name))
            .icon(def.sprite)
            .detail(rules.label_with(Label::MonsterLevel, &[&def.level]))
            .does(act(Control::Summon(def.id)))
    });
    Menu::new(rules.label(Label::SummonTitle), rows)
}

pub(super) fn features(rules: &Rules) -> Menu {
    let mut usable: Vec<_> = rules.features.values().filter(|def| def.is_usable()).collect();
    usable.dedup_by_key(|def| &def.name);
    let rows = usable.into_iter().map(|def| {
        MenuRow::new(capitalised(&def.name))
            .icon(def.sprite)
            .does(act(Control::Set(Setting::Feature(def.id))))
    });
    Menu::new(rules.label(Label::BuildTitle), rows).note(rules.label(Label::BuildNote))
}
