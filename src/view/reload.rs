//! Reloads the rules when their files change, on a thread of its own so that no frame waits.

use std::{
    sync::{Mutex, mpsc},
    thread,
    time::Duration,
};

use bevy::prelude::*;

use super::{Frame, ui::FaultBanner};
use crate::{
    game::NextRules,
    rules::{Faults, Pack, Rules},
};

/// Polling sees every way in which editors save, and folders that come and go; watchers do not.
const POLL: Duration = Duration::from_millis(150);

pub(super) struct ReloadPlugin(pub Pack);

#[derive(Resource)]
struct Reloads(Mutex<mpsc::Receiver<Result<Rules, Faults>>>);

impl Plugin for ReloadPlugin {
    fn build(&self, app: &mut App) {
        let (sender, receiver) = mpsc::channel();
        if let pack @ Pack::Folder(_) = self.0.clone() {
            thread::spawn(move || watch(&pack, &sender));
        }
        app.insert_resource(Reloads(Mutex::new(receiver)))
            .add_systems(Update, take_reloads.in_set(Frame::Listen));
    }
}

fn watch(pack: &Pack, sender: &mpsc::Sender<Result<Rules, Faults>>) {
    let mut loaded = pack.fingerprint();
    let mut previous = loaded.clone();
    loop {
        thread::sleep(POLL);
        let now = pack.fingerprint();
        // Waiting for one quiet poll avoids reading a file that is half written.
        if now != loaded && now == previous {
            loaded.clone_from(&now);
            if sender.send(Rules::load(pack)).is_err() {
                return;
            }
        }
        previous = now;
    }
}

fn take_reloads(
    reloads: Res<Reloads>,
    mut next: ResMut<NextRules>,
    mut banner: ResMut<FaultBanner>,
) {
    match reloads.0.lock().ok().and_then(|receiver| receiver.try_iter().last()) {
        Some(Ok(rules)) => {
            next.set(rules);
            *banner = FaultBanner::Hidden;
        }
        Some(Err(faults)) => {
            warn!("the rules were not reloaded:\n{faults}");
            *banner = FaultBanner::NotLoaded(faults);
        }
        None => {}
    }
}
