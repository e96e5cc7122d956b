//! Menus of what is in the pack.

use super::{Dialog, Menu, menu::Row};
use crate::{
    game::{Perception, PlayerAction, Uid, perception::PackEntry},
    rules::{
        Beatitude, ItemDef, Rules, Verb,
        engine::{Line, Shade},
        words::capitalised,
    },
    view::{
        input::Intent,
        ui::{Bet, Stake},
    },
};

fn item_row(rules: &Rules, entry: &PackEntry) -> Row {
    let shade = match entry.item.beatitude {
        Beatitude::Blessed => Shade::Gold,
        Beatitude::Uncursed => Shade::Bright,
        Beatitude::Cursed => Shade::Warm,
    };
    let row = Row::new(entry.item.describe(rules)).key(entry.letter).icon(entry.item.sprite(rules));
    row.shade(shade).detail(if entry.equipped { "in use" } else { "" })
}

fn using(def: &ItemDef, verb: Verb, item: Uid) -> Intent {
    if def.seeks {
        Intent::Open(Dialog::Seek(verb, item))
    } else if def.targets == Some(verb) {
        Intent::Open(Dialog::Target(verb, item))
    } else {
        Intent::Act(PlayerAction::Use(verb, item))
    }
}

pub(super) fn pack(rules: &Rules, shown: &Perception) -> Menu {
    let rows = shown
        .pack
        .iter()
        .map(|entry| item_row(rules, entry).does(Intent::Open(Dialog::Item(entry.uid))));
    Menu::new("Your pack", rows).if_empty("It is empty.")
}

pub(super) fn actions(rules: &Rules, shown: &Perception, item: Uid) -> Menu {
    let Some(entry) = shown.pack.iter().find(|entry| entry.uid == item) else {
        return Menu::new(rules.line(Line::NotCarried).sentence(), []);
    };
    let def = &rules.items[entry.item.kind];
    let verbs = [
        (Verb::Quaff, 'q'),
        (Verb::Apply, 'a'),
        (Verb::Invoke, 'v'),
        (Verb::Read, 'r'),
        (Verb::Eat, 'e'),
    ]
    .into_iter();
    let verbs = verbs.filter(|(verb, _)| def.on.contains_key(verb));
    let mut rows: Vec<_> = verbs
        .map(|(verb, key)| Row::new(capitalised(verb.name())).key(key).does(using(def, verb, item)))
        .collect();
    let equip = if entry.equipped {
        "Put away"
    } else if def.is_weapon() {
        "Wield"
    } else {
        "Wear"
    };
    rows.extend(
        def.slot
            .as_ref()
            .map(|_| Row::new(equip).key('w').does(Intent::Act(PlayerAction::Equip(item)))),
    );
    let dip = Row::new("Dip in the fountain").key('d').does(Intent::Act(PlayerAction::Dip(item)));
    rows.extend(shown.beside.as_ref().map(|_| Row { stake: Some(Bet::Dip.on(item)), ..dip }));
    rows.push(Row::new("Put down").key('p').does(Intent::Act(PlayerAction::Drop(item))));
    Menu::new(capitalised(&entry.item.describe(rules)), rows)
}

pub(super) fn usable(rules: &Rules, shown: &Perception, verb: Verb) -> Menu {
    let rows = shown.pack.iter().filter_map(|entry| {
        let def = Some(&rules.items[entry.item.kind]).filter(|def| def.on.contains_key(&verb))?;
        Some(item_row(rules, entry).does(using(def, verb, entry.uid)))
    });
    Menu::new(format!("{} what?", capitalised(verb.name())), rows)
        .if_empty("Nothing in your pack will do.")
}

pub(super) fn targets(rules: &Rules, shown: &Perception, verb: Verb, tool: Uid) -> Menu {
    let others = shown.pack.iter().filter(|entry| entry.uid != tool);
    let rows = others.map(|entry| {
        item_row(rules, entry).does(Intent::Act(PlayerAction::UseOn(verb, tool, entry.uid)))
    });
    Menu::new("Use it on what?", rows).if_empty("You have nothing else.")
}

pub(super) fn staked(
    rules: &Rules,
    shown: &Perception,
    bet: Bet,
    then: impl Fn(Uid) -> Intent,
) -> Menu {
    let title = if bet == Bet::Dip { "Dip what?" } else { "Gaze into what?" };
    if bet == Bet::Dip && shown.beside.is_none() {
        return Menu::new(title, []).note(rules.line(Line::NoFeature).sentence());
    }
    let row = |entry: &PackEntry| Row {
        stake: Some(bet.on(entry.uid)),
        ..item_row(rules, entry).does(then(entry.uid))
    };
    Menu::new(title, shown.pack.iter().filter(|entry| bet.takes(rules, entry)).map(row))
        .if_empty("Nothing in your pack will do.")
}

pub(super) fn fountain(rules: &Rules, shown: &Perception) -> Menu {
    let name = shown.facts.feature.map_or("", |feature| &rules.features[feature.kind].name);
    let with_odds = |bet, row| Row { stake: Some(Stake { bet, item: None }), ..row };
    let quaff = with_odds(Bet::Quaff, Row::new("Quaff").key('q').does(Intent::Quaff));
    Menu::new(
        capitalised(name),
        [quaff, with_odds(Bet::Dip, Row::new("Dip an item").key('d').does(Intent::Dip))],
    )
}
