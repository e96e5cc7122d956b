//! Menus of what is in the pack.

use super::{
    menu::{Menu, Row},
    stack::Dialog,
};
use crate::{
    game::{
        Action, Aim, PlayerAction, Uid,
        perception::{InventoryEntry, Perception},
    },
    rules::{
        Rules, Verb,
        defs::{Beatitude, EngineMessage, ThemeColor},
        text::{Named, capitalised},
    },
    view::{
        input::Intent,
        ui::{Bet, Stake},
    },
};

fn item_row(rules: &Rules, entry: &InventoryEntry) -> Row {
    let shade = match entry.item.beatitude {
        Beatitude::Blessed => ThemeColor::Gold,
        Beatitude::Uncursed => ThemeColor::Bright,
        Beatitude::Cursed => ThemeColor::Warm,
    };
    let row = Row::new(entry.item.describe(rules)).key(entry.letter).icon(entry.item.sprite(rules));
    row.shade(shade).detail(if entry.equipped { "in use" } else { "" })
}

fn using(rules: &Rules, entry: &InventoryEntry, verb: Verb) -> Intent {
    let (def, item) = (&rules.items[entry.item.kind], entry.uid);
    if def.asks.as_ref().is_some_and(|asks| entry.item.rate(rules, Some(&asks.when)) != 0) {
        Intent::Open(Dialog::Ask(verb, item))
    } else if def.aims && verb == Verb::Zap {
        Intent::Open(Dialog::Aim(item))
    } else if def.seeks && (verb == Verb::Apply || verb == Verb::Invoke && def.invoked.is_empty()) {
        Intent::Open(Dialog::Seek(verb, item))
    } else if def.targets == Some(verb) {
        Intent::Open(Dialog::Target(verb, item))
    } else {
        Intent::Act(PlayerAction::Do(Action::on(verb, item)))
    }
}

pub(super) fn pack(rules: &Rules, shown: &Perception) -> Menu {
    let rows = shown
        .inventory
        .iter()
        .map(|entry| item_row(rules, entry).does(Intent::Open(Dialog::Item(entry.uid))));
    Menu::new("Your pack", rows).if_empty("It is empty.")
}

pub(super) fn actions(rules: &Rules, shown: &Perception, item: Uid) -> Menu {
    let Some(entry) = shown.inventory.iter().find(|entry| entry.uid == item) else {
        return Menu::new(rules.line(EngineMessage::NotCarried).sentence(), []);
    };
    let def = &rules.items[entry.item.kind];
    let verbs = [
        (Verb::Quaff, 'q'),
        (Verb::Apply, 'a'),
        (Verb::Invoke, 'v'),
        (Verb::Read, 'r'),
        (Verb::Eat, 'e'),
        (Verb::Zap, 'z'),
    ]
    .into_iter();
    let verbs = verbs.filter(|(verb, _)| def.on.has(*verb));
    let mut rows: Vec<_> = verbs
        .map(|(verb, key)| {
            Row::new(capitalised(verb.name())).key(key).does(using(rules, entry, verb))
        })
        .collect();
    let equip = if entry.equipped {
        "Put away"
    } else if def.is_weapon() {
        "Wield"
    } else {
        "Wear"
    };
    rows.extend(def.slot.as_ref().map(|_| {
        Row::new(equip).key('w').does(Intent::Act(PlayerAction::Do(Action::on(Verb::Equip, item))))
    }));
    let dip = Row::new("Dip in the fountain")
        .key('d')
        .does(Intent::Act(PlayerAction::Do(Action::on(Verb::Dip, item))));
    rows.extend(
        shown.offers(rules, Verb::Dip).then(|| Row { stake: Some(Bet::Dip.on(item)), ..dip }),
    );
    rows.push(Row::new("Put down").key('p').does(Intent::Act(PlayerAction::Drop(item))));
    Menu::new(capitalised(&entry.item.describe(rules)), rows)
}

pub(super) fn usable(rules: &Rules, shown: &Perception, verb: Verb) -> Menu {
    let fitting = shown.inventory.iter().filter(|entry| rules.items[entry.item.kind].on.has(verb));
    let rows = fitting.map(|entry| Row {
        stake: (verb == Verb::Eat).then(|| Bet::Eat.on(entry.uid)),
        ..item_row(rules, entry).does(using(rules, entry, verb))
    });
    Menu::new(format!("{} what?", capitalised(verb.name())), rows)
        .if_empty("Nothing in your pack will do.")
}

pub(super) fn targets(rules: &Rules, shown: &Perception, verb: Verb, tool: Uid) -> Menu {
    let others = shown.inventory.iter().filter(|entry| entry.uid != tool);
    let rows = others.map(|entry| {
        item_row(rules, entry)
            .does(Intent::Act(PlayerAction::Do(Action::on(verb, tool).aimed(Aim::Item(entry.uid)))))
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
    if bet == Bet::Dip && !shown.offers(rules, Verb::Dip) {
        return Menu::new(title, []).note(rules.line(EngineMessage::NoFeature).sentence());
    }
    let row = |entry: &InventoryEntry| Row {
        stake: Some(bet.on(entry.uid)),
        ..item_row(rules, entry).does(then(entry.uid))
    };
    Menu::new(title, shown.inventory.iter().filter(|entry| bet.takes(rules, entry)).map(row))
        .if_empty("Nothing in your pack will do.")
}

pub(super) fn question(rules: &Rules, shown: &Perception, verb: Verb, item: Uid) -> Menu {
    let entry = shown.inventory.iter().find(|entry| entry.uid == item);
    let Some(asks) = entry.and_then(|entry| rules.items[entry.item.kind].asks.as_ref()) else {
        return Menu::new(rules.line(EngineMessage::NotCarried).sentence(), []);
    };
    let rows = asks.options.iter().map(|&choice| {
        Row::new(capitalised(choice.as_str()))
            .does(Intent::Act(PlayerAction::Do(Action::on(verb, item).aimed(Aim::Choice(choice)))))
    });
    Menu::new(&asks.text, rows)
}

pub(super) fn feature(rules: &Rules, shown: &Perception) -> Menu {
    let name = shown.facts.feature.map_or("", |feature| &rules.features[feature.kind].name);
    let rows = [
        (Bet::Quaff, Row::new("Quaff").key('q').does(Intent::Quaff)),
        (Bet::Dip, Row::new("Dip an item").key('d').does(Intent::Dip)),
        (
            Bet::Sit,
            Row::new("Sit").key('t').does(Intent::Act(PlayerAction::Do(Action::new(Verb::Sit)))),
        ),
    ];
    let offered = rows.into_iter().filter(|(bet, _)| shown.offers(rules, bet.verb()));
    Menu::new(
        capitalised(name),
        offered.map(|(bet, row)| Row { stake: Some(Stake { bet, item: None }), ..row }),
    )
}
