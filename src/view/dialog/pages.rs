//! Dialogs that mostly tell.

use strum::VariantArray;

use super::{
    intrinsics::origin,
    menu::{Menu, Row},
    stack::Dialog,
};
use crate::{
    game::{Answer, Control, PlayerAction, headless::Scene, perception::Perception},
    rules::{
        Attribute, Rules, Stat,
        defs::ThemeColor,
        text::{Named, capitalised},
    },
    view::{
        gallery::Remote,
        input::{Intent, bindings},
        reload::Choice,
        settings::Settings,
        ui::{Log, shade_of},
    },
};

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
    Menu::new("You have died", [again.keycap("Enter")]).note(epitaph)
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
        Some(Row::new(def.name.as_ref()?).shade(ThemeColor::Plain).detail(def.written(value)))
            .filter(|_| value != 0)
    }));
    rows.extend(hero.held.iter().map(|&(id, source)| {
        let def = &rules.intrinsics[id];
        Row::new(&def.name).shade(shade_of(def.tone)).detail(origin(rules, source))
    }));
    rows.extend(Attribute::VARIANTS.iter().map(|&attribute| {
        let (def, scores) = (rules.attribute(attribute), &hero.attributes);
        let training = match scores.training(attribute) {
            0 => String::new(),
            tally => format!("{} {tally:+} · ", if tally > 0 { "exercised" } else { "abused" }),
        };
        let row = Row::new(format!("{} {}", def.name, def.written(scores.get(attribute))));
        row.shade(ThemeColor::Plain)
            .detail(format!("{training}at best {}", def.written(scores.peak(attribute))))
    }));
    Menu::new("You know yourself", rows.into_iter().map(|row| row.does(Intent::Back)))
}

pub(super) fn history(log: &Log) -> Menu {
    let rows =
        log.entries.iter().rev().map(|entry| Row::new(entry.written()).shade(shade_of(entry.tone)));
    Menu::new("Messages, newest first", rows).wide()
}

pub(super) fn help(settings: &Settings) -> Menu {
    let step = Row::new("Step or attack; also the numpad, the vi keys, or a click").keycap("↑↓←→");
    let commands = bindings().filter(|it| !matches!(it.intent, Intent::Step(_)));
    let commands =
        commands.map(|it| Row::new(it.help).keycap(settings.key_of(&it)).does(it.intent));
    let fixed = [
        Row::new("The menu: settings, mods, saving and leaving")
            .keycap("Esc")
            .does(Intent::Open(Dialog::Pause)),
        Row::new("Reload the rules; saving a file does that too")
            .keycap("F5")
            .does(Intent::Mods(Choice::Reload)),
    ];
    let note =
        "Any key finishes an animation. In the odds, ▲ is good, ▼ is bad and ☠ could kill you now.";
    Menu::new("How to play", [step].into_iter().chain(commands).chain(fixed)).note(note).wide()
}
