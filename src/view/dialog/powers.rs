//! Menus for what the hero can do besides using things: praying, giving, leaping and changing.

use super::{
    menu::{Menu, Row},
    stack::Dialog,
};
use crate::{
    game::{Action, Aim, Answer, Direction, PlayerAction, Uid, perception::Perception},
    rules::{
        Id, Rules, Stat, Tone, Verb,
        defs::{EngineFormula, EngineMessage, EngineRule, MonsterDef},
        odds::OddsQuery,
        script::Script,
        text::capitalised,
    },
    view::input::Intent,
};

pub(super) fn powers(rules: &Rules, shown: &Perception) -> Menu {
    let prayer = OddsQuery::certain(
        Script::Rule(EngineRule::HeroPrays.id()),
        shown.facts.clone().beside(None),
        shown.mode(),
    );
    let is_risky = prayer.weigh(rules).map(|odds| odds.possible().any(|row| row.tone == Tone::Bad));
    let mut rows = vec![
        Row::new("Pray")
            .key('p')
            .detail(is_risky.map_or("cannot be weighed", |risky| {
                if risky { "▼ not safe now" } else { "▲ safe" }
            }))
            .does(Intent::Act(PlayerAction::Do(Action::new(Verb::Pray)))),
        Row::new("Give gold to whoever is beside you…").key('d').does(Intent::Open(Dialog::Donate)),
        Row::new("Invoke an artifact…").key('v').does(Intent::Open(Dialog::Use(Verb::Invoke))),
    ];
    let held = shown.hero.held.iter().map(|&(id, _)| &rules.intrinsics[id]);
    let powers = held.filter_map(|def| {
        Some(Row::new(def.power.as_ref()?).does(Intent::Act(PlayerAction::Do(
            Action::new(Verb::Invoke).aimed(Aim::Intrinsic(def.id)),
        ))))
    });
    rows.extend(
        ('1'..='9')
            .map(Some)
            .chain(std::iter::repeat(None))
            .zip(powers)
            .map(|(key, row)| Row { key, ..row }),
    );
    Menu::new("Powers", rows)
}

pub(super) fn donations(rules: &Rules, shown: &Perception) -> Menu {
    let (gold, step) = (
        shown.stat(Stat::Gold),
        rules.constant(EngineFormula::DonationStep).max(1) * shown.stat(Stat::Xl),
    );
    let amounts = (1..=6)
        .map(|nth| nth * step)
        .take_while(|&amount| amount < gold)
        .chain((gold > 0).then_some(gold));
    let rows = amounts.map(|amount| {
        Row::new(format!("{amount} gold"))
            .does(Intent::Act(PlayerAction::Do(Action::new(Verb::Donate).aimed(Aim::Gold(amount)))))
    });
    Menu::new("Give how much?", rows).if_empty("Your purse is empty.")
}

pub(super) fn aim(wand: Uid) -> Menu {
    let zap = move |direction| {
        Intent::Act(PlayerAction::Do(Action::on(Verb::Zap, wand).aimed(Aim::Direction(direction))))
    };
    let names = [
        "↑ North",
        "→ East",
        "↓ South",
        "← West",
        "↗ North-east",
        "↘ South-east",
        "↙ South-west",
        "↖ North-west",
    ];
    let rows = Direction::ALL
        .into_iter()
        .zip(names)
        .map(|(direction, name)| Row::new(name).does(zap(direction)));
    let yourself = Row::new("Yourself")
        .key('.')
        .does(Intent::Act(PlayerAction::Do(Action::on(Verb::Zap, wand))));
    let menu =
        Menu::new("Zap which way?", rows.chain([yourself])).note("Press a direction, or choose.");
    Menu { on_direction: Some(Box::new(zap)), ..menu }
}

pub(super) fn forms(rules: &Rules, options: &[Id<MonsterDef>]) -> Menu {
    let row = |&kind: &Id<MonsterDef>| {
        let def = &rules.monsters[kind];
        let gifts: Vec<&str> = def
            .intrinsics
            .iter()
            .map(|&id| &rules.intrinsics[id])
            .map(|it| &**it.short.as_ref().unwrap_or(&it.name))
            .collect();
        Row::new(capitalised(&def.name))
            .icon(def.sprite)
            .detail(format!(
                "{}  level {} · AC {} · speed {}",
                gifts.join(", "),
                def.level,
                def.ac,
                def.speed
            ))
            .does(Intent::Act(PlayerAction::Answer(Answer::Form(kind))))
    };
    Menu::new(rules.line(EngineMessage::AskForm).sentence(), options.iter().map(row)).wide()
}
