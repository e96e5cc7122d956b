//! `settings.ron`: reading it one setting at a time, and writing only what the player has changed.

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_real_timer};

use crate::{
    game::{
        Rulebook,
        storage::{EditableRonFile, RonEntry, Storage},
    },
    platform::FileInfo,
    rules::{Fault, Rules, Tone, defs::Label},
    view::{
        intent::{Binding, Keymap},
        settings::Settings,
        state::{MessageLog, Notices},
        system_order::ViewSystems,
    },
};

const FILE: &str = "settings.ron";
/// How often the file is looked at, for edits made by hand.
const POLL: Duration = Duration::from_millis(500);
const NUMBERS: [(&str, &[u32], fn(&mut Settings) -> &mut u32); 6] = [
    ("animation_speed", &Settings::SPEEDS, |it| &mut it.animation_speed),
    ("interface_scale", &Settings::SCALES, |it| &mut it.interface_scale),
    ("zoom", &Settings::ZOOMS, |it| &mut it.zoom),
    ("master_volume", &Settings::VOLUMES, |it| &mut it.master_volume),
    ("effects_volume", &Settings::VOLUMES, |it| &mut it.effects_volume),
    ("ambience_volume", &Settings::VOLUMES, |it| &mut it.ambience_volume),
];
const SWITCHES: [(&str, fn(&mut Settings) -> &mut bool); 6] = [
    ("mute", |it| &mut it.mute),
    ("reduced_motion", |it| &mut it.reduced_motion),
    ("reduced_flashing", |it| &mut it.reduced_flashing),
    ("smooth_font", |it| &mut it.smooth_font),
    ("full_screen", |it| &mut it.full_screen),
    ("tips", |it| &mut it.tips),
];
const FRUIT: &str = "fruit";
const KEYS: &str = "keys";
const TIPS_SEEN: &str = "tips_seen";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OnDisk>();
    if app.world().contains_resource::<Storage>() {
        // At once, since a game may be begun before the first frame.
        app.world_mut().run_system_cached(read_file).ok();
    }
    let systems =
        (write_changes.run_if(resource_changed::<Settings>), read_file.run_if(on_real_timer(POLL)));
    app.add_systems(
        Update,
        systems.chain().after(ViewSystems::Decide).run_if(resource_exists::<Storage>),
    );
}

/// `settings.ron` as it was last read or written.
#[derive(Resource, Default)]
struct OnDisk {
    settings: Settings,
    stamp: Option<FileInfo>,
    /// What the player has been told is wrong with it.
    reported: Vec<String>,
}

fn read_file(
    (home, rules): (Res<Storage>, Res<Rulebook>),
    mut on_disk: ResMut<OnDisk>,
    mut settings: ResMut<Settings>,
    mut notices: ResMut<Notices>,
) {
    let stamp = home.stamp_of(FILE);
    // An editor may remove or empty the file for a moment, while it saves.
    if std::mem::replace(&mut on_disk.stamp, stamp) == stamp
        || stamp.is_none_or(|it| it.length == 0)
    {
        return;
    }
    let faults = match home.open_editable(FILE) {
        Ok(file) => {
            let faults;
            (on_disk.settings, faults) = read(&rules, &file);
            settings.set_if_neq(on_disk.settings.clone());
            faults
        }
        Err(fault) => vec![fault],
    };
    let messages: Vec<_> = faults.iter().map(|fault| fault.message().to_owned()).collect();
    if std::mem::replace(&mut on_disk.reported, messages) != on_disk.reported {
        notices.report(Label::SettingsFaulty, faults);
    }
}

fn read(rules: &Rules, file: &EditableRonFile) -> (Settings, Vec<Fault>) {
    let (mut settings, mut faults) = (Settings::default(), Vec::new());
    let mut seen = Vec::new();
    for field in file.fields() {
        let name = field.key().unwrap_or_default();
        if seen.contains(&name) && !name.is_empty() {
            faults.push(
                field.fault(Fault::new(format!(
                    "`{name}` is given twice, and the later one counts"
                ))),
            );
        }
        seen.push(name);
        if let Err(fault) = read_field(rules, &field, &mut settings, &mut faults) {
            faults.push(field.fault(fault));
        }
    }
    (settings, faults)
}

/// `faults` takes those of the entries within the field.
fn read_field(
    rules: &Rules,
    field: &RonEntry,
    settings: &mut Settings,
    faults: &mut Vec<Fault>,
) -> Result<(), Fault> {
    let not_a_setting =
        || Fault::new("this is not a setting").help("write one as `zoom: 3,`".to_owned());
    let name = field.key().ok_or_else(not_a_setting)?;
    let expected =
        |what: &str| Fault::new(format!("`{name}` must be {what}, so it takes its default"));
    if let Some((_, steps, number)) = NUMBERS.iter().find(|it| it.0 == name) {
        let (least, most) = (steps[0], steps[steps.len() - 1]);
        let range = format!("a whole number from {least} to {most}");
        let given: u32 = field.read().ok_or_else(|| expected(&range))?;
        let nearest = given.clamp(least, most);
        *number(settings) = nearest;
        return if given == nearest {
            Ok(())
        } else {
            Err(Fault::new(format!("`{name}` must be {range}, so it is taken as {nearest}")))
        };
    }
    if let Some((_, switch)) = SWITCHES.iter().find(|it| it.0 == name) {
        *switch(settings) = field.read().ok_or_else(|| expected("`true` or `false`"))?;
        return Ok(());
    }
    match name {
        FRUIT => {
            let fruit: String =
                field.read().ok_or_else(|| expected("text in plain quotes, saved as UTF-8"))?;
            settings.fruit = fruit.replace(char::is_control, " ");
        }
        KEYS => {
            let entries =
                field.entries('{').ok_or_else(|| expected("a map, as in `{\"wait\": \";\"}`"))?;
            faults.extend(
                entries.iter().filter_map(|it| Some(it.fault(read_key(it, settings).err()?))),
            );
            faults.extend(
                entries.iter().filter_map(|it| {
                    Some(it.fault(shared_key(it.key()?, settings.keymap(rules))?))
                }),
            );
        }
        TIPS_SEEN => {
            for tip in field.entries('[').ok_or_else(|| expected("a list in square brackets"))? {
                match tip.read::<String>() {
                    Some(id) => settings.tips_seen.extend([id]),
                    None => faults.push(tip.fault(Fault::new("a tip's id goes in quotes"))),
                }
            }
        }
        _ => {
            let names = NUMBERS.iter().map(|it| it.0).chain(SWITCHES.iter().map(|it| it.0));
            return Err(Fault::unknown("setting", name, names.chain([FRUIT, KEYS, TIPS_SEEN])));
        }
    }
    Ok(())
}

fn read_key(entry: &RonEntry, settings: &mut Settings) -> Result<(), Fault> {
    let id = entry.key().ok_or_else(|| Fault::new("write a key as `\"wait\": \";\",`"))?;
    if !Binding::may_be_called(id) {
        return Err(Fault::unknown("command", id, Binding::known_ids()));
    }
    let is_a_key = |key: &String| {
        ["Space", "Tab"].contains(&key.as_str())
            || key.chars().count() == 1 && !key.trim().is_empty()
    };
    let unusable = || {
        Fault::new(format!(
            "the key for `{id}` must be one character, `Space` or `Tab`, in quotes, so it keeps its usual key"
        ))
    };
    settings.keys.insert(id.to_owned(), entry.read().filter(is_a_key).ok_or_else(unusable)?);
    Ok(())
}

/// The fault, if the command `id` has been put on a key that another is on.
fn shared_key(id: &str, keymap: Keymap) -> Option<Fault> {
    let key = keymap.key_of(&keymap.bindings().find(|it| it.id == id)?);
    let other = keymap.bindings().find(|it| it.id != id && keymap.key_of(it) == key)?.id;
    Some(Fault::new(format!("`{id}` and `{other}` are both on `{key}`, so one of them has no key")))
}

/// The file is read afresh, so that whatever else it now says stays as it is.
fn write_changes(
    rules: Res<Rulebook>,
    settings: Res<Settings>,
    home: Res<Storage>,
    mut on_disk: ResMut<OnDisk>,
    mut log: ResMut<MessageLog>,
) {
    if *settings == on_disk.settings {
        return;
    }
    let written = home.open_editable(FILE).map_err(|fault| fault.message().to_owned()).and_then(
        |mut file| {
            edit(&mut file, on_disk.settings.clone(), settings.clone());
            file.write().map_err(|error| error.to_string())
        },
    );
    match written {
        Ok(()) => on_disk.settings = settings.clone(),
        Err(cause) => log.note(rules.label_with(Label::SettingsNotKept, &[&cause]), Tone::Bad),
    }
}

fn edit(file: &mut EditableRonFile, mut old: Settings, mut new: Settings) {
    for (name, _, number) in NUMBERS {
        if number(&mut old) != number(&mut new) {
            file.set(name, number(&mut new));
        }
    }
    for (name, switch) in SWITCHES {
        if switch(&mut old) != switch(&mut new) {
            file.set(name, switch(&mut new));
        }
    }
    if old.fruit != new.fruit {
        file.set(FRUIT, &new.fruit);
    }
    for id in
        old.keys.keys().chain(new.keys.keys()).filter(|&id| old.keys.get(id) != new.keys.get(id))
    {
        file.set_in_map(KEYS, id, new.keys.get(id).map(String::as_str));
    }
    for tip in old.tips_seen.symmetric_difference(&new.tips_seen) {
        file.set_in_list(TIPS_SEEN, tip, new.tips_seen.contains(tip));
    }
}
