//! Reloads the rules when their files change, on a thread of its own so that no frame waits.

use std::{
    sync::{
        Mutex,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use bevy::{
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};

use super::{
    Frame,
    screening::Screening,
    ui::{FaultBanner, Notices},
};
use crate::{
    game::{Rulebook, rule_reload::NextRules},
    rules::{
        Fault, Faults, Packs, Rules,
        load::{AvailablePack, ParseCache},
        origin::FileStamps,
    },
};

/// Polling sees every way in which editors save, and folders that come and go; watchers do not.
const POLL: Duration = Duration::from_millis(120);

pub(super) struct ReloadPlugin(pub Packs);

/// The packs that the player wants, whether or not they load.
#[derive(Resource)]
pub(crate) struct Mods {
    pub(crate) packs: Packs,
    pub(super) offers: Vec<AvailablePack>,
    /// Two packs that change the same thing.
    pub(super) clashes: Vec<Fault>,
    requests: Sender<Packs>,
    /// Whether the next load only catches up with rules that are already in force.
    catching_up: bool,
}

/// What the player can do about them.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Choice {
    Toggle(String),
    /// Earlier or later in the order.
    Shift(String, isize),
    Reload,
    /// Looks again for packs to offer.
    Browse,
}

/// Sent for each change that the player makes in the Mods menu.
#[derive(Event)]
pub(crate) enum PackSwitched {
    On(String),
    Off(String),
    /// The first now comes just before the second.
    Reordered(String, String),
}

#[derive(Resource)]
struct Reloads(Mutex<Receiver<Result<Rules, Faults>>>);

impl Plugin for ReloadPlugin {
    fn build(&self, app: &mut App) {
        let ((requests, inbox), (outbox, results)) = (mpsc::channel(), mpsc::channel());
        let (packs, rules) = (self.0.clone(), app.world().resource::<Rulebook>());
        let (stamp, clashes) = (rules.stamp.clone(), rules.warnings().to_vec());
        app.insert_resource(Mods {
            packs: packs.clone(),
            offers: Vec::new(),
            clashes,
            requests,
            catching_up: false,
        })
        .insert_resource(Reloads(Mutex::new(results)))
        .add_systems(
            Update,
            take_reloads.run_if(not(resource_exists::<Screening>)).in_set(Frame::Listen),
        );
        let event_loop =
            app.world().get_resource::<EventLoopProxyWrapper>().map(|proxy| (**proxy).clone());
        thread::spawn(move || {
            watch(packs, stamp, &inbox, |loaded| {
                outbox.send(loaded).ok();
                event_loop.as_ref().map(|it| it.send_event(WinitUserEvent::WakeUp));
            });
        });
    }
}

impl Mods {
    /// Watches these packs from now on.
    pub(super) fn follow(&mut self, chosen: Vec<String>) {
        self.catching_up = true;
        self.load(chosen);
    }

    /// Loads these packs now, changed or not.
    pub(crate) fn load(&mut self, chosen: Vec<String>) {
        self.packs.chosen = chosen;
        self.requests.send(self.packs.clone()).ok();
    }
}

impl Command for Choice {
    type Out = ();

    fn apply(self, world: &mut World) {
        let mut mods = world.resource_mut::<Mods>();
        let mut chosen = mods.packs.chosen.clone();
        let place = |key: &str| chosen.iter().position(|it| it == key);
        let switch = match &self {
            Self::Toggle(key) => Some(match place(key) {
                Some(at) => PackSwitched::Off(chosen.remove(at)),
                None => {
                    chosen.push(key.clone());
                    PackSwitched::On(key.clone())
                }
            }),
            Self::Shift(key, by) => {
                let Some(at) = place(key) else { return };
                let to = at.saturating_add_signed(*by).min(chosen.len() - 1);
                chosen.swap(at, to);
                (at != to).then(|| {
                    PackSwitched::Reordered(chosen[at.min(to)].clone(), chosen[at.max(to)].clone())
                })
            }
            Self::Reload | Self::Browse => None,
        };
        if switch.is_some() || self == Self::Reload {
            mods.load(chosen);
        }
        mods.offers = mods.packs.offers();
        switch.into_iter().for_each(|switch| world.trigger(switch));
    }
}

/// Ends when the window has gone, and taken its ends of the channels with it.
fn watch(
    mut packs: Packs,
    mut loaded: FileStamps,
    inbox: &Receiver<Packs>,
    deliver: impl Fn(Result<Rules, Faults>),
) {
    let (mut trees, mut previous) = (ParseCache::default(), loaded.clone());
    // Parsing what is on disk now leaves the first edit with only its own file to parse.
    if loaded != FileStamps::default() {
        Rules::reload(&packs, &mut trees).ok();
    }
    loop {
        let asked = match inbox.recv_timeout(POLL) {
            Ok(wanted) => Some(inbox.try_iter().last().unwrap_or(wanted)),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => return,
        };
        let is_asked = asked.map(|wanted| packs = wanted).is_some();
        let now = packs.stamp();
        // Waiting for one quiet poll avoids reading a file that is half written.
        if is_asked || now != loaded && now == previous {
            loaded.clone_from(&now);
            deliver(Rules::reload(&packs, &mut trees));
        }
        previous = now;
    }
}

fn take_reloads(
    in_force: Res<Rulebook>,
    reloads: Res<Reloads>,
    mut next: ResMut<NextRules>,
    mut mods: ResMut<Mods>,
    mut banner: ResMut<FaultBanner>,
    mut notices: ResMut<Notices>,
) {
    match reloads.0.lock().ok().and_then(|receiver| receiver.try_iter().last()) {
        Some(Ok(rules)) => {
            mods.clashes = rules.warnings().to_vec();
            if !std::mem::take(&mut mods.catching_up) || rules.fingerprint != in_force.fingerprint {
                next.set(rules);
            }
            banner.show_reload(None, &mut notices);
        }
        Some(Err(faults)) => {
            warn!("the rules were not reloaded:\n{faults}");
            banner.show_reload(Some(faults), &mut notices);
        }
        None => {}
    }
}
