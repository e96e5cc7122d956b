//! Switches on a pack whose zip or folder is dropped on the window.

use bevy::prelude::*;

use crate::{
    game::Rulebook,
    rules::{Fault, Packs, Tone, defs::Label},
    view::{
        intent::PackCommand,
        state::{MessageLog, Notices, PackSelection},
    },
};

pub(super) fn take_dropped_packs(
    (rules, selection): (Res<Rulebook>, Res<PackSelection>),
    mut drops: MessageReader<FileDragAndDrop>,
    mut requests: MessageWriter<PackCommand>,
    (mut log, mut notices): (ResMut<MessageLog>, ResMut<Notices>),
) {
    for drop in drops.read() {
        let FileDragAndDrop::DroppedFile { path_buf, .. } = drop else { continue };
        let key = path_buf.to_string_lossy().into_owned();
        let with_it = selection.packs.clone().with(&key);
        if let Err(why) = with_it.exist() {
            notices.report(Label::PackNotDropped, vec![Fault::new(why.to_string())]);
            continue;
        }
        log.note(rules.label_with(Label::PackDropped, &[&Packs::name_in(&key)]), Tone::Neutral);
        let is_new = with_it.origins().len() > selection.packs.origins().len();
        requests.write(if is_new { PackCommand::Toggle(key) } else { PackCommand::Reload });
    }
}
