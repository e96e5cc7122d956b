//! The Hall's controls.

use strum::VariantArray;

use super::menu::{Menu, MenuRow};
use crate::{
    game::{Action, Aim, Control, PlayerAction, perception::Perception},
    rules::{
        Magic, Rules, Setting, Stat, Verb,
        defs::{Alignment, CounterDef, EngineItem, EngineMessage, Label, ThemeColor},
        odds::{OddsRow, percent_or_question_mark},
        text::capitalised,
    },
    view::{
        intent::{Dialog, GoTo, Intent, OddsSelection, PackCommand},
        widgets::{color_of, mark_of},
    },
};

/// A forced gaze looks for traps.
const FORCED_SYMBOL: char = '^';
/// The amounts that the Gold dial stops at: either side of each band in the gold-loss table.
const GOLD_STEPS: [i64; 10] = [0, 10, 11, 50, 99, 100, 1000, 5000, 10_000, 50_000];

fn tweak(control: Control) -> Intent {
    Intent::ActAndStay(PlayerAction::Control(control))
}

fn act(control: Control) -> Intent {
    Intent::Act(PlayerAction::Control(control))
}

fn dial(label: &str, reading: impl Into<String>, controls: [Control; 2]) -> MenuRow {
    MenuRow::new(label).dial(reading, controls.map(tweak))
}

fn number(rules: &Rules, label: &str, stat: Stat, value: i64) -> MenuRow {
    let (least, most) = rules.range_of(stat);
    dial(
        label,
        value.to_string(),
        [value - 1, value + 1]
            .map(|next| Control::Set(Setting::Stat(stat, next.clamp(least, most)))),
    )
}

fn switch(rules: &Rules, label: &str, on: bool, control: fn(bool) -> Control) -> MenuRow {
    dial(
        label,
        if on { rules.label(Label::Yes) } else { rules.label(Label::No) },
        [control(!on), control(!on)],
    )
}

pub(super) fn controls(rules: &Rules, shown: &Perception) -> Menu {
    let (gold, side) = (shown.stat(Stat::Gold), shown.hero.alignment);
    let less_gold = GOLD_STEPS.into_iter().rfind(|&step| step < gold).unwrap_or(gold);
    let more_gold = GOLD_STEPS.into_iter().find(|&step| step > gold).unwrap_or(gold);
    let sides =
        [2, 1].map(|turn| Alignment::VARIANTS[(side as usize + turn) % Alignment::VARIANTS.len()]);
    let amulet = EngineItem::Amulet.id();
    let open = |key, label: &str, dialog| MenuRow::new(label).key(key).does(Intent::Open(dialog));
    Menu::new(
        rules.label(Label::Controls),
        [
            open('q', rules.label(Label::ForceAQuaff), Dialog::Force(OddsSelection::default())),
            open('d', rules.label(Label::ForceADip), Dialog::PickToForce(Verb::Dip)),
            open('a', rules.label(Label::ForceAGaze), Dialog::PickToForce(Verb::Apply)),
            open('g', rules.label(Label::GiveAnItem), Dialog::Give(String::new())),
            open('s', rules.label(Label::SummonAMonster), Dialog::Summon),
            open('b', rules.label(Label::BuildAFeature), Dialog::Build),
            open('o', rules.label(Label::GrantAnIntrinsic), Dialog::Intrinsics),
            open('p', rules.label(Label::OpenCounters), Dialog::Counters),
            open('f', rules.label(Label::OpenRefills), Dialog::Refill),
            MenuRow::new(rules.label(Label::MendTheHero)).key('m').does(tweak(Control::Heal)),
            number(rules, rules.label(Label::Luck), Stat::Luck, shown.stat(Stat::OwnLuck)),
            number(rules, rules.label(Label::Level), Stat::Xl, shown.stat(Stat::Xl)),
            dial(
                rules.label(Label::Alignment),
                rules.label(side).to_owned(),
                sides.map(|side| Control::Set(Setting::Align(side))),
            ),
            number(rules, rules.label(Label::Depth), Stat::Depth, shown.stat(Stat::Depth)),
            dial(
                rules.label(Label::Gold),
                gold.to_string(),
                [less_gold, more_gold].map(|gold| Control::Set(Setting::Stat(Stat::Gold, gold))),
            ),
            switch(rules, rules.label(Label::Town), shown.stat(Stat::Town) != 0, |town| {
                Control::Set(Setting::Town(town))
            }),
            switch(
                rules,
                &rules.items[amulet].name,
                shown.facts.hero.carries(amulet),
                Control::Amulet,
            ),
            MenuRow::new(rules.label(Label::RestartTheHall)).key('R').does(act(Control::Restart)),
            MenuRow::new(rules.label(Label::OpenMods))
                .key('M')
                .does(Intent::Packs(PackCommand::Browse)),
            MenuRow::new(rules.label(Label::WatchTheGallery))
                .key('G')
                .does(Intent::Go(GoTo::Gallery)),
        ],
    )
}

pub(super) fn counters(rules: &Rules, shown: &Perception) -> Menu {
    let row = |def: &CounterDef| {
        let value = shown.facts.hero.counter(def);
        let step = if i64::from(def.range.1) - i64::from(def.range.0) > 1000 { 100 } else { 1 };
        let controls =
            [value - step, value + step].map(|next| Control::Set(Setting::Counter(def.id, next)));
        Some(dial(def.name.as_ref()?, def.written(value), controls))
    };
    Menu::new(rules.label(Label::CountersTitle), rules.counters.values().filter_map(row))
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

/// The outcomes that can be forced come first; the rest are greyed out, with the reason.
pub(super) fn outcomes(rules: &Rules, shown: &Perception, selection: OddsSelection) -> Menu {
    let (verb, entry) = selection.possible(rules, shown);
    let aim = (verb == Verb::Apply).then_some(Aim::Symbol(FORCED_SYMBOL));
    let action = Action { verb, item: entry.map(|entry| entry.uid), aim };
    let title =
        rules.label_with(Label::ForceTitle, &[&rules.label(OddsSelection::of(verb).label())]);
    let odds = match shown.odds(rules, verb, entry.map(|entry| entry.item)) {
        None => return Menu::new(title, []).note(rules.line(EngineMessage::NoFeature).sentence()),
        Some(Err(fault)) => return Menu::new(title, []).note(fault.to_string()),
        Some(Ok(odds)) => odds,
    };
    let mut listed: Vec<_> = odds
        .rows
        .iter()
        .filter(|row| row.is_listed)
        .filter_map(|row| Some((row, row.label.as_ref()?)))
        .collect();
    listed.sort_by_key(|(row, _)| !row.is_possible());
    let row = |(outcome, label): (&OddsRow, &String)| {
        let label = format!(
            "{} {}{label}",
            if outcome.deadly { "☠" } else { mark_of(outcome.tone).0 },
            if outcome.nested { "…" } else { "" }
        );
        let row = MenuRow { selection: Some(selection), ..MenuRow::new(label) };
        if !outcome.is_possible() {
            let why = outcome
                .needs
                .as_ref()
                .map_or(rules.label(Label::CannotHappen).to_owned(), |needs| {
                    rules.label_with(Label::Needs, &[&needs])
                });
            return row.color(ThemeColor::Faint).detail(why);
        }
        let force = act(Control::Force(action, outcome.id));
        row.color(color_of(outcome.tone))
            .detail(percent_or_question_mark(outcome.chance.as_ref()))
            .does(force)
    };
    Menu {
        note: odds.notes(true).into_iter().next(),
        ..Menu::new(title, listed.into_iter().map(row)).wide()
    }
}
