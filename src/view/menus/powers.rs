//! Menus for what the hero can do besides using things: praying, giving, leaping and changing.

use super::menu::{Menu, MenuRow};
use crate::{
    game::{Action, Aim, Answer, PlayerAction, perception::Perception},
    rules::{
        Id, Rules, Stat, Tone, Verb,
        defs::{EngineFormula, EngineMessage, Label, MonsterDef},
        text::capitalised,
    },
    view::intent::Intent,
};

pub(super) fn powers(rules: &Rules, shown: &Perception) -> Menu {
    let odds = shown.odds(rules, Verb::Pray, None).and_then(Result::ok);
    let is_risky = odds.map(|odds| odds.possible().any(|row| row.tone == Tone::Bad));
    let mut rows = vec![
        MenuRow::new(rules.label(Label::Pray))
            .key(Verb::Pray.spec().key)
            .detail(is_risky.map_or(rules.label(Label::PrayerUnweighed), |risky| {
                if risky {
                    rules.label(Label::PrayerUnsafe)
                } else {
                    rules.label(Label::PrayerSafe)
                }
            }))
            .does(Intent::Verb(Verb::Pray)),
        MenuRow::new(rules.label(Label::Donate))
            .key(Verb::Donate.spec().key)
            .does(Intent::Verb(Verb::Donate)),
        MenuRow::new(rules.label(Label::Invoke))
            .key(Verb::Invoke.spec().key)
            .does(Intent::Verb(Verb::Invoke)),
    ];
    let held = shown.hero.held.iter().map(|&(id, _)| &rules.intrinsics[id]);
    let powers = held.filter_map(|def| {
        Some(
            MenuRow::new(def.power.as_ref()?)
                .does(Intent::from(Action::new(Verb::Invoke).aimed(Aim::Intrinsic(def.id)))),
        )
    });
    rows.extend(
        ('1'..='9')
            .map(Some)
            .chain(std::iter::repeat(None))
            .zip(powers)
            .map(|(key, row)| MenuRow { key, ..row }),
    );
    Menu::new(rules.label(Label::Powers), rows)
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
        MenuRow::new(rules.label_with(Label::AmountOfGold, &[&amount]))
            .does(Intent::from(Action::new(Verb::Donate).aimed(Aim::Gold(amount))))
    });
    Menu::new(rules.label(Label::DonateTitle), rows).if_empty(rules.label(Label::PurseEmpty))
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
        MenuRow::new(capitalised(&def.name))
            .icon(def.sprite)
            .detail(rules.label_with(
                Label::FormFigures,
                &[&gifts.join(", "), &def.level, &def.ac, &def.speed],
            ))
            .does(Intent::Act(PlayerAction::Answer(Answer::Form(kind))))
    };
    Menu::new(rules.line(EngineMessage::AskForm).sentence(), options.iter().map(row)).wide()
}
