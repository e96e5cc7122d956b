//! Small dialogs: help, the messages, enlightenment, a death in the Hall, a yes or no, and the Gallery's scenes.

use strum::VariantArray;

use super::{
    intrinsics::origin,
    menu::{Menu, MenuRow},
};
use crate::{
    game::{Answer, Control, PlayerAction, headless::Scene, perception::Perception},
    rules::{
        Attribute, Rules, Stat,
        defs::ThemeColor,
        text::{Named, capitalised},
    },
    view::{
        intent::{Dialog, Intent, PackCommand, ViewerCommand, bindings},
        settings::Settings,
        state::MessageLog,
        widgets::color_of,
    },
};

pub(super) fn scenes(scenes: &[Scene]) -> Menu {
    let row = |(index, scene): (usize, &Scene)| {
        let row = MenuRow::new(&scene.title).color(color_of(scene.tone));
        row.detail(&scene.id).does(Intent::Viewer(ViewerCommand::Show(index)))
    };
    Menu::new("Scenes", scenes.iter().enumerate().map(row))
}

pub(super) fn confirm(question: &str) -> Menu {
    let answer = |label: &str, key, answer| {
        MenuRow::new(label).key(key).does(Intent::Act(PlayerAction::Answer(answer)))
    };
    Menu::new(question, [answer("No", 'n', Answer::No), answer("Yes", 'y', Answer::Yes)])
}

pub(super) fn death(shown: &Perception, cause: &str) -> Menu {
    let again =
        MenuRow::new("Begin again").does(Intent::Act(PlayerAction::Control(Control::Restart)));
    let epitaph = format!(
        "The cause: {cause}, on turn {}. In the Hall, death does not last.",
        shown.stat(Stat::Turn)
    );
    Menu::new("You have died", [again.keycap("Enter")]).note(epitaph)
}

pub(super) fn enlightenment(rules: &Rules, shown: &Perception) -> Menu {
    let hero = &shown.hero;
    let hunger = rules.hunger_at(shown.stat(Stat::Nutrition)).map_or("", |state| &state.name);
    let mut rows = vec![
        MenuRow::new(capitalised(hero.alignment.name()))
            .detail(format!("{} experience points", shown.stat(Stat::Experience))),
        MenuRow::new(format!("Luck {:+}", shown.stat(Stat::Luck)))
            .detail(format!("{:+} of it your own", shown.stat(Stat::OwnLuck))),
        MenuRow::new(hunger).detail(format!("nutrition {}", shown.stat(Stat::Nutrition))),
    ];
    rows.extend(rules.counters.values().filter_map(|def| {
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
            tally => format!("{} {tally:+} · ", if tally > 0 { "exercised" } else { "abused" }),
        };
        let row = MenuRow::new(format!("{} {}", def.name, def.written(scores.get(attribute))));
        row.color(ThemeColor::Plain)
            .detail(format!("{training}at best {}", def.written(scores.peak(attribute))))
    }));
    Menu::new("You know yourself", rows.into_iter().map(|row| row.does(Intent::Back)))
}

pub(super) fn history(log: &MessageLog) -> Menu {
    let rows = log
        .entries
        .iter()
        .rev()
        .map(|entry| MenuRow::new(entry.written()).color(color_of(entry.tone)));
    Menu::new("Messages, newest first", rows).wide()
}

pub(super) fn help(settings: &Settings) -> Menu {
    let step =
        MenuRow::new("Step or attack; also the numpad, the vi keys, or a click").keycap("↑↓←→");
    let commands = bindings().filter(|it| !matches!(it.intent, Intent::Step(_)));
    let commands =
        commands.map(|it| MenuRow::new(it.help).keycap(settings.key_of(&it)).does(it.intent));
    let fixed = [
        MenuRow::new("The menu: settings, mods, saving and leaving")
            .keycap("Esc")
            .does(Intent::Open(Dialog::Pause)),
        MenuRow::new("Turn the page of a long table of odds")
            .keycap("F6")
            .does(Intent::TurnOdds(1)),
        MenuRow::new("Reload the rules; saving a file does that too")
            .keycap("F5")
            .does(Intent::Packs(PackCommand::Reload)),
    ];
    let note =
        "Any key finishes an animation. In the odds, ▲ is good, ▼ is bad and ☠ could kill you now.";
    Menu::new("How to play", [step].into_iter().chain(commands).chain(fixed)).note(note).wide()
}
