//! `mods.ron`: the packs that were left switched on in the Mods menu.

use bevy::prelude::*;

use crate::{
    game::storage::Storage,
    rules::{Fault, defs::Label},
    view::state::{Notices, PackSelection, PackSwitched},
};

const FILE: &str = "mods.ron";
const FIELD: &str = "enabled";

/// Returns the names of the enabled packs, and a fault for each part of `mods.ron` that is not understood.
pub(super) fn read(home: &Storage) -> (Vec<String>, Vec<Fault>) {
    let (mut names, mut faults) = (Vec::new(), Vec::new());
    let file = home.open_editable(FILE).map_err(|fault| faults.push(fault));
    for field in file.iter().flat_map(|file| file.fields()) {
        let Some(entries) = field.entries('[').filter(|_| field.key() == Some(FIELD)) else {
            faults.push(
                field.fault(Fault::new(format!("this file holds only `{FIELD}: [\"name\", ...]`"))),
            );
            continue;
        };
        for entry in entries {
            match entry.read() {
                Some(name) => names.push(name),
                None => faults.push(entry.fault(Fault::new("a pack's name goes in quotes"))),
            }
        }
    }
    (names, faults)
}

/// Writes one change from the Mods menu to `mods.ron`, and leaves the rest of the file as it is.
pub(super) fn remember(
    switch: On<PackSwitched>,
    home: Option<Res<Storage>>,
    mods: Res<PackSelection>,
    mut notices: ResMut<Notices>,
) {
    let Some(home) = home else { return };
    let stored = home.open_editable(FILE).and_then(|mut file| {
        match &*switch {
            // Not stored: a folder given with `--mod` would not be found from another working folder.
            PackSwitched::On(key) if !mods.packs.knows_by_name(key) => return Ok(()),
            PackSwitched::On(key) => file.set_in_list(FIELD, key, true),
            PackSwitched::Off(key) => file.set_in_list(FIELD, key, false),
            PackSwitched::Reordered(first, second) => file.put_in_order(FIELD, first, second),
        }
        file.write().map_err(|error| Fault::new(error.to_string()))
    });
    if let Err(fault) = stored {
        notices.report(Label::PackChoiceFaulty, vec![fault]);
    }
}
