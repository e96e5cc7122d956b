//! The settings, and the keys.

use super::menu::{Menu, MenuRow};
use crate::{
    game::perception::Perception,
    platform::IS_A_DESKTOP,
    rules::{Rules, defs::Label},
    view::{
        intent::{Dialog, Intent},
        settings::Settings,
        sound::SpeakerStatus,
    },
};

pub(crate) fn settings(
    rules: &Rules,
    shown: &Perception,
    now: &Settings,
    speakers: SpeakerStatus,
) -> Menu {
    let dial = |label: &str, unit: &str, steps: &[u32], field: fn(&mut Settings) -> &mut u32| {
        let value = *field(&mut now.clone());
        let turned = [-1, 1].map(|by| {
            Intent::ChangeSettings(now.with(|it| *field(it) = Settings::nudge(steps, value, by)))
        });
        MenuRow::new(label).dial(format!("{value}{unit}"), turned)
    };
    let switch = |label: &str, field: fn(&mut Settings) -> &mut bool| {
        let flipped = Intent::ChangeSettings(now.with(|it| *field(it) ^= true));
        MenuRow::new(label).dial(
            if *field(&mut now.clone()) { rules.label(Label::On) } else { rules.label(Label::Off) },
            [flipped.clone(), flipped],
        )
    };
    let picture = [
        dial(rules.label(Label::AnimationSpeed), "%", &Settings::SPEEDS, |it| {
            &mut it.animation_speed
        }),
        dial(rules.label(Label::InterfaceScale), "%", &Settings::SCALES, |it| {
            &mut it.interface_scale
        }),
        dial(rules.label(Label::Zoom), "×", &Settings::ZOOMS, |it| &mut it.zoom),
        switch(rules.label(Label::ReducedMotion), |it| &mut it.reduced_motion),
        switch(rules.label(Label::ReducedFlashing), |it| &mut it.reduced_flashing),
        switch(rules.label(Label::SmoothFont), |it| &mut it.smooth_font),
    ];
    let window =
        IS_A_DESKTOP.then(|| switch(rules.label(Label::FullScreen), |it| &mut it.full_screen));
    let others = [
        dial(rules.label(Label::MasterVolume), "%", &Settings::VOLUMES, |it| &mut it.master_volume),
        dial(rules.label(Label::EffectsVolume), "%", &Settings::VOLUMES, |it| {
            &mut it.effects_volume
        }),
        dial(rules.label(Label::AmbienceVolume), "%", &Settings::VOLUMES, |it| {
            &mut it.ambience_volume
        }),
        switch(rules.label(Label::Mute), |it| &mut it.mute),
        switch(rules.label(Label::Tips), |it| &mut it.tips),
        MenuRow::new(rules.label(Label::ShowTipsAgain))
            .detail(rules.label_with(Label::TipsSeen, &[&now.tips_seen.len()]))
            .does(Intent::ChangeSettings(now.with(|it| it.tips_seen.clear()))),
        MenuRow::new(rules.label(Label::OpenFruit))
            .key('f')
            .detail(&*shown.facts.hero.fruit)
            .does(Intent::Open(Dialog::Fruit(String::new()))),
        MenuRow::new(rules.label(Label::OpenKeys)).key('k').does(Intent::Open(Dialog::Keys)),
    ];
    let note =
        (speakers == SpeakerStatus::Missing).then(|| rules.label(Label::NoSpeakers).to_owned());
    Menu {
        note,
        ..Menu::new(rules.label(Label::Settings), picture.into_iter().chain(window).chain(others))
    }
}

pub(super) fn fruit(rules: &Rules, now: &Settings, typed: &str) -> Menu {
    let name = typed.trim();
    let accept = MenuRow::new(name)
        .detail(rules.label(Label::KeepTheFruit))
        .does(Intent::ChangeSettings(now.with(|it| it.fruit = name.to_owned())));
    Menu::new(rules.label(Label::FruitTitle), (!name.is_empty()).then_some(accept)).wide()
}

pub(super) fn keys(rules: &Rules, now: &Settings) -> Menu {
    let reset = MenuRow::new(rules.label(Label::ResetKeys))
        .does(Intent::ChangeSettings(now.with(|it| it.keys.clear())));
    let keymap = now.keymap(rules);
    let rows = keymap.bindings().map(|it| {
        MenuRow::new(it.help(rules))
            .keycap(&keymap.key_of(&it))
            .does(Intent::Open(Dialog::Rebind(it.id.into_owned())))
    });
    Menu::new(rules.label(Label::KeysTitle), rows.chain([reset])).wide()
}

pub(super) fn rebind(rules: &Rules, now: &Settings, id: &str) -> Menu {
    let help = now
        .keymap(rules)
        .bindings()
        .find(|it| it.id == id)
        .map(|it| it.help(rules))
        .unwrap_or_default();
    let menu = Menu::new(rules.label(Label::RebindTitle), [])
        .note(rules.label_with(Label::RebindNote, &[&help]));
    Menu { rebinds: Some(id.to_owned()), ..menu }
}
