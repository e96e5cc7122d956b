//! Small dialogs: help, the messages, enlightenment, a death in the Hall, and a yes or no.

use strum::VariantArray;

use super::{
    intrinsics::origin,
    menu::{Menu, MenuRow},
};
use crate::{
    game::{Answer, Control, PlayerAction, perception::Perception, world::Trace},
    platform::IS_A_DESKTOP,
    rules::{
        Attribute, Rules, Stat,
        defs::{Label, ThemeColor},
        eval::TraceLine,
    },
    view::{
        intent::{Dialog, HallCommand, Intent, PackCommand},
        settings::Settings,
        state::MessageLog,
        widgets::color_of,
    },
};

pub(super) fn confirm(rules: &Rules, question: &str) -> Menu {
    let answer = |label: &str, key, answer| {
        MenuRow::new(label).key(key).does(Intent::Act(PlayerAction::Answer(answer)))
    };
    Menu::new(
        question,
        [
            answer(rules.label(Label::No), 'n', Answer::No),
            answer(rules.label(Label::Yes), 'y', Answer::Yes),
        ],
    )
}

pub(super) fn death(rules: &Rules, shown: &Perception, cause: &str) -> Menu {
    let again = MenuRow::new(rules.label(Label::BeginAgain))
        .does(Intent::Act(PlayerAction::Control(Control::Restart)));
    let epitaph = rules.label_with(Label::HallEpitaph, &[&cause, &shown.stat(Stat::Turn)]);
    Menu::new(rules.label(Label::YouHaveDied), [again.keycap("Enter")]).note(epitaph)
}

pub(super) fn enlightenment(rules: &Rules, shown: &Perception) -> Menu {
    let hero = &shown.hero;
    let hunger = rules.hunger_at(shown.stat(Stat::Nutrition)).map_or("", |state| &state.name);
    let mut rows = vec![
        MenuRow::new(rules.label(hero.alignment))
            .detail(rules.label_with(Label::ExperiencePoints, &[&shown.stat(Stat::Experience)])),
        MenuRow::new(
            rules.label_with(Label::LuckFigure, &[&format!("{:+}", shown.stat(Stat::Luck))]),
        )
        .detail(rules.label_with(Label::OwnLuck, &[&format!("{:+}", shown.stat(Stat::OwnLuck))])),
        MenuRow::new(hunger)
            .detail(rules.label_with(Label::Nutrition, &[&shown.stat(Stat::Nutrition)])),
    ];
    rows.extend(rules.counters.values().filter(|def| !def.of.is_a_thing()).filter_map(|def| {
        let value = shown.facts.hero.counter(def);
        Some(MenuRow::new(def.name.as_ref()?).color(ThemeColor::Plain).detail(def.written(value)))
            .filter(|_| value != 0)
    }));
    rows.extend(hero.held.iter().map(|&(id, source)| {
        let def = &rules.intrinsics[id];
        MenuRow::new(&def.name).color(color_of(def.tone)).detail(origin(rules, source))
    }));
    rows.extend(Attribute::VARIANTS.iter().map(|&attribute| {
        let (def, scores) = (rules.attribute(attribute), &hero.attributes);
        let training = match scores.training(attribute) {
            0 => String::new(),
            tally => format!(
                "{} {tally:+} · ",
                if tally > 0 { rules.label(Label::Exercised) } else { rules.label(Label::Abused) }
            ),
        };
        let row = MenuRow::new(format!("{} {}", def.name, def.written(scores.get(attribute))));
        row.color(ThemeColor::Plain).detail(
            rules.label_with(Label::AtBest, &[&training, &def.written(scores.peak(attribute))]),
        )
    }));
    Menu::new(
        rules.label(Label::EnlightenmentTitle),
        rows.into_iter().map(|row| row.does(Intent::Back)),
    )
}

pub(super) fn history(rules: &Rules, log: &MessageLog) -> Menu {
    let rows = log
        .entries
        .iter()
        .rev()
        .map(|entry| MenuRow::new(entry.written()).color(color_of(entry.tone)));
    Menu::new(rules.label(Label::HistoryTitle), rows).wide()
}

/// Each step of the rules that the last action ran.
pub(super) fn trace(rules: &Rules, trace: &Trace, cursor: usize) -> Menu {
    let row = |line: &TraceLine| {
        let color = if line.depth == 0 { ThemeColor::Gold } else { ThemeColor::Bright };
        MenuRow::new(line.to_string()).color(color)
    };
    let menu = Menu::new(rules.label(Label::TraceTitle), trace.iter().map(row));
    let menu = menu.note(rules.label(Label::TraceNote)).if_empty(rules.label(Label::TraceEmpty));
    // A row may be too short for its line.
    Menu { footer: Vec::from_iter(trace.get(cursor).map(|line| line.text.clone())), ..menu.wide() }
}

pub(super) fn help(rules: &Rules, settings: &Settings) -> Menu {
    let step = MenuRow::new(rules.label(Label::HelpStep)).keycap("↑↓←→");
    let keymap = settings.keymap(rules);
    let commands = keymap.bindings().filter(|it| !matches!(it.intent, Intent::Step(_)));
    let commands = commands
        .map(|it| MenuRow::new(it.help(rules)).keycap(&keymap.key_for(&it.intent)).does(it.intent));
    let fixed = [
        MenuRow::new(rules.label(Label::HelpMenu)).keycap("Esc").does(Intent::Open(Dialog::Pause)),
        MenuRow::new(rules.label(Label::HelpPickARow))
            .keycap("Enter")
            .does(Intent::Hall(HallCommand::PickARow)),
    ];
    // In a browser, these keys are the browser's.
    let function_keys = [
        MenuRow::new(rules.label(Label::HelpOddsPage)).keycap("F6").does(Intent::TurnOdds(1)),
        MenuRow::new(rules.label(Label::HelpReload))
            .keycap("F5")
            .does(Intent::Packs(PackCommand::Reload)),
    ];
    let fixed = fixed.into_iter().chain(function_keys.into_iter().filter(|_| IS_A_DESKTOP));
    let note = rules.label(Label::HelpNote);
    Menu::new(rules.label(Label::HowToPlay), [step].into_iter().chain(commands).chain(fixed))
        .note(note)
        .wide()
}
