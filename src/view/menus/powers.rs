//! Menus for what the hero can do besides using things: praying, giving, leaping and changing.

use std::{cmp::Reverse, sync::Arc};

use bevy::prelude::*;

use super::menu::{Menu, MenuRow};
use crate::{
    game::{Action, Aim, Answer, PlayerAction, perception::Perception},
    rules::{
        Id, Rules, Stat, Tone, Verb,
        defs::{EngineFormula, EngineMessage, Label, MonsterDef, ThemeColor, VerbDef, VerbMenu},
        text::capitalised,
    },
    view::{
        background::{Background, Job},
        intent::{Aptness, Dialog, Intent, Keymap, added_verbs},
        playback::Shown,
        state::DialogStack,
    },
};

/// What the menu says of praying now, once that has been weighed.
#[derive(Resource, Default, PartialEq)]
pub(super) struct PrayerVerdict(Option<Label>);

pub(super) fn weigh_prayer(
    (dialogs, shown): (Res<DialogStack>, Res<Shown>),
    mut background: Background,
    mut job: Local<Job<Perception, Label>>,
    mut verdict: ResMut<PrayerVerdict>,
) {
    let judge = |rules: &Arc<Rules>, known: Perception| match known.odds(rules, Verb::Pray, None) {
        Some(Ok(odds)) if odds.possible().any(|row| row.tone == Tone::Bad) => Label::PrayerUnsafe,
        Some(Ok(_)) => Label::PrayerSafe,
        _ => Label::PrayerUnweighed,
    };
    if dialogs.top() != Some(&Dialog::Powers) {
        *job = default();
        verdict.set_if_neq(default());
    } else if let Some(label) = background.answer(&mut job, &shown, judge) {
        verdict.0 = Some(label);
    }
}

/// The verbs that belong here or have lost their key, and then the powers of the hero's intrinsics.
pub(super) fn powers(keymap: Keymap, shown: &Perception, prayer: &PrayerVerdict) -> Menu {
    let rules = keymap.rules;
    let belongs = |def: &&VerbDef| match def.menu {
        Some(menu) => menu == VerbMenu::Powers,
        None => keymap.key_for(&Intent::Verb(def.verb())).is_empty(),
    };
    let row = |def: &VerbDef| {
        let verdict = prayer.0.filter(|_| def.verb() == Verb::Pray);
        MenuRow::new(rules.help_for(def.verb()))
            .key(def.key)
            .detail(verdict.map_or("", |verdict| rules.label(verdict)))
            .does(Intent::Verb(def.verb()))
    };
    let mut rows: Vec<_> = rules.verbs.values().filter(belongs).map(row).collect();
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

/// The added verbs, with those that suit best first.
pub(super) fn more_verbs(keymap: Keymap, shown: &Perception) -> Menu {
    let rules = keymap.rules;
    let mut verbs = added_verbs(rules, shown);
    verbs.sort_by_key(|&(_, aptness)| Reverse(aptness));
    let row = |(def, aptness): (&VerbDef, Aptness)| {
        let intent = Intent::Verb(def.verb());
        MenuRow {
            key: keymap.key_for(&intent).parse().ok(),
            color: (aptness == Aptness::Idle).then_some(ThemeColor::Faint),
            ..MenuRow::new(capitalised(&def.name)).icon(def.button_icon()).does(intent)
        }
    };
    Menu::new(rules.label(Label::MoreVerbsTitle), verbs.into_iter().map(row))
}

pub(super) fn donations(rules: &Rules, shown: &Perception, action: Action) -> Menu {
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
            .does(Intent::from(action.aimed(Aim::Gold(amount))))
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
