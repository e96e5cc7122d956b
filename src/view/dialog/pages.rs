//! Dialogs that mostly tell.

use super::{Menu, intrinsics::origin, menu::Row};
use crate::{
    game::{Answer, Control, Perception, PlayerAction, Scene},
    rules::{Attribute, Rules, Stat, engine::Shade, words::capitalised},
    view::{
        gallery::Remote,
        input::{self, Intent},
        reload::Choice,
        ui::{Log, shade_of},
    },
};

pub(super) fn title() -> Menu {
    let menu = Menu::new(
        "Scrywell",
        [
            Row::new("Enter the Hall").key('h').does(Intent::Back),
            Row::new("Watch the Gallery").key('g').does(Intent::Remote(Remote::Open)),
            Row::new("Mods").key('m').does(Intent::Mods(Choice::Browse)),
            Row::new("Quit").key('q').does(Intent::Quit),
        ],
    )
    .note("Fountains, crystal balls, and the exact odds of what they will do to you.");
    Menu { grand: true, ..menu }
}

pub(super) fn scenes(scenes: &[Scene]) -> Menu {
    let row = |(index, scene): (usize, &Scene)| {
        let row = Row::new(&scene.title).shade(shade_of(scene.tone));
        row.detail(&scene.id).does(Intent::Remote(Remote::Show(index)))
    };
    Menu::new("Scenes", scenes.iter().enumerate().map(row))
}

pub(super) fn confirm(question: &str) -> Menu {
    let answer = |label: &str, key, answer| {
        Row::new(label).key(key).does(Intent::Act(PlayerAction::Answer(answer)))
    };
    Menu::new(question, [answer("No", 'n', Answer::No), answer("Yes", 'y', Answer::Yes)])
}

pub(super) fn death(shown: &Perception, cause: &str) -> Menu {
    let again = Row::new("Begin again").does(Intent::Act(PlayerAction::Control(Control::Restart)));
    let epitaph = format!(
        "The cause: {cause}, on turn {}. In the Hall, death does not last.",
        shown.stat(Stat::Turn)
    );
    Menu::new("You have died", [Row { keycap: Some("Enter"), ..again }]).note(epitaph)
}

pub(super) fn enlightenment(rules: &Rules, shown: &Perception) -> Menu {
    let hero = &shown.hero;
    let hunger = rules.hunger_at(shown.stat(Stat::Nutrition)).map_or("", |state| &state.name);
    let mut rows = vec![
        Row::new(capitalised(hero.alignment.name()))
            .detail(format!("{} experience points", shown.stat(Stat::Experience))),
        Row::new(format!("Luck {:+}", shown.stat(Stat::Luck)))
            .detail(format!("{:+} of it your own", shown.stat(Stat::OwnLuck))),
        Row::new(hunger).detail(format!("nutrition {}", shown.stat(Stat::Nutrition))),
    ];
    rows.extend(rules.counters.values().filter_map(|def| {
        let value = shown.facts.hero.counter(def);
        Some(Row::new(def.name.as_ref()?).shade(Shade::Plain).detail(def.written(value)))
            .filter(|_| value != 0)
    }));
    rows.extend(hero.intrinsics.held().iter().map(|&(id, source)| {
        let def = &rules.intrinsics[id];
        Row::new(&def.name).shade(shade_of(def.tone)).detail(origin(rules, source))
    }));
    rows.extend(Attribute::ALL.iter().map(|&attribute| {
        let (def, scores) = (rules.attribute(attribute), &hero.attributes);
        let training = match scores.training(attribute) {
            0 => String::new(),
            tally => format!("{} {tally:+} · ", if tally > 0 { "exercised" } else { "abused" }),
        };
        let row = Row::new(format!("{} {}", def.name, def.written(scores.get(attribute))));
        row.shade(Shade::Plain)
            .detail(format!("{training}at best {}", def.written(scores.peak(attribute))))
    }));
    Menu::new("You know yourself", rows.into_iter().map(|row| row.does(Intent::Back)))
}

pub(super) fn history(log: &Log) -> Menu {
    let rows =
        log.entries.iter().rev().map(|entry| Row::new(entry.written()).shade(shade_of(entry.tone)));
    Menu::new("Messages, newest first", rows).wide()
}

pub(super) fn help() -> Menu {
    let step = Row {
        keycap: Some("↑↓←→"),
        ..Row::new("Step or attack; also the numpad, hjklyubn, or a click")
    };
    let commands = input::help()
        .map(|(key, intent, text)| Row { keycap: Some(key), ..Row::new(text).does(intent) });
    let note =
        "Any key finishes an animation. In the odds, ▲ is good, ▼ is bad and ☠ could kill you now.";
    Menu::new("How to play", [step].into_iter().chain(commands)).note(note).wide()
}
