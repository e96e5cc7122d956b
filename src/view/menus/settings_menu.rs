//! The settings, and the keys.

use super::menu::{Menu, MenuRow};
use crate::{
    game::perception::Perception,
    view::{
        intent::{Dialog, Intent, bindings},
        settings::Settings,
    },
};

pub(crate) fn settings(shown: &Perception, now: &Settings) -> Menu {
    let dial = |label: &str, unit: &str, steps: &[u32], field: fn(&mut Settings) -> &mut u32| {
        let value = *field(&mut now.clone());
        let turned = [-1, 1].map(|by| {
            Intent::ChangeSettings(now.with(|it| *field(it) = Settings::nudge(steps, value, by)))
        });
        MenuRow::new(label).dial(format!("{value}{unit}"), turned)
    };
    let switch = |label: &str, field: fn(&mut Settings) -> &mut bool| {
        let flipped = Intent::ChangeSettings(now.with(|it| *field(it) ^= true));
        MenuRow::new(label)
            .dial(if *field(&mut now.clone()) { "On" } else { "Off" }, [flipped.clone(), flipped])
    };
    let rows = [
        dial("Animation speed", "%", &Settings::SPEEDS, |it| &mut it.animation_speed),
        dial("Interface scale", "%", &Settings::SCALES, |it| &mut it.interface_scale),
        dial("Zoom", "×", &Settings::ZOOMS, |it| &mut it.zoom),
        switch("Reduced motion", |it| &mut it.reduced_motion),
        switch("Reduced flashing", |it| &mut it.reduced_flashing),
        switch("Full screen", |it| &mut it.full_screen),
        switch("Tips", |it| &mut it.tips),
        MenuRow::new("Show every tip again")
            .detail(format!("{} seen", now.tips_seen.len()))
            .does(Intent::ChangeSettings(now.with(|it| it.tips_seen.clear()))),
        MenuRow::new("Favourite fruit…")
            .key('f')
            .detail(&*shown.facts.hero.fruit)
            .does(Intent::Open(Dialog::Fruit(String::new()))),
        MenuRow::new("Keys…").key('k').does(Intent::Open(Dialog::Keys)),
    ];
    Menu::new("Settings", rows)
}

pub(super) fn fruit(now: &Settings, typed: &str) -> Menu {
    let name = typed.trim();
    let accept = MenuRow::new(name)
        .detail("Enter to keep it")
        .does(Intent::ChangeSettings(now.with(|it| it.fruit = name.to_owned())));
    Menu::new("What is your favourite fruit?", (!name.is_empty()).then_some(accept)).wide()
}

pub(super) fn keys(now: &Settings) -> Menu {
    let reset = MenuRow::new("Put every key back")
        .does(Intent::ChangeSettings(now.with(|it| it.keys.clear())));
    let rows = bindings().map(|it| {
        MenuRow::new(it.help).keycap(now.key_of(&it)).does(Intent::Open(Dialog::Rebind(it.id)))
    });
    Menu::new("Choose a command to move", rows.chain([reset])).wide()
}

pub(super) fn rebind(id: &'static str) -> Menu {
    let help = bindings().find(|it| it.id == id).map_or("", |it| it.help);
    let menu = Menu::new("Press its new key", [])
        .note(format!("{help}. If the key is in use, the two commands swap."));
    Menu { rebinds: Some(id), ..menu }
}
