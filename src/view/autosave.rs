//! Saves the Descent under way: on each new floor, at intervals, and on leaving.

use std::{
    io,
    sync::Arc,
    thread::{self, JoinHandle},
    time::Duration,
};

use bevy::{prelude::*, window::ExitSystems};

use super::ui::Log;
use crate::{
    game::{GameEvent, Home, Save, Slot},
    rules::Tone,
};

/// The most play that a crash can lose.
const INTERVAL: Duration = Duration::from_secs(15);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Keeper>().add_systems(
        Last,
        (start_saving.run_if(is_due), report_failure, save_on_exit.run_if(on_message::<AppExit>))
            .chain()
            .after(ExitSystems),
    );
}

#[derive(Resource, Default)]
pub(super) struct Keeper {
    /// Whether the game under way is the player's own Descent, and not a replay of one.
    on_duty: bool,
    slot: Option<Arc<Slot>>,
    /// A save being written, on a thread of its own so that no frame waits for the disk.
    writing: Option<JoinHandle<io::Result<()>>>,
}

impl Keeper {
    pub fn hold(&mut self, slot: Slot) {
        (self.on_duty, self.slot) = (true, Some(Arc::new(slot)));
    }

    pub fn release(&mut self) {
        self.finish().ok();
        *self = Self::default();
    }

    fn finish(&mut self) -> io::Result<()> {
        let written = self.writing.take().map(JoinHandle::join);
        written.map_or(Ok(()), |joined| {
            joined.unwrap_or_else(|_| Err(io::Error::other("the writer stopped")))
        })
    }
}

pub(super) fn adopt_new_game(world: &mut World) {
    world.resource_mut::<Keeper>().on_duty = true;
}

/// Starts writing the game as it stands, if it is one that is kept.
fn start_saving(world: &mut World) {
    let Some(home) =
        world.get_resource::<Home>().cloned().filter(|_| world.resource::<Keeper>().on_duty)
    else {
        return;
    };
    let Some(save) = Save::of(world) else { return };
    let mut keeper = world.resource_mut::<Keeper>();
    // Whatever became of the last save, this one replaces it.
    keeper.finish().ok();
    let slot = keeper.slot.clone().map_or_else(|| home.new_slot(&save.name()).map(Arc::new), Ok);
    keeper.slot = slot.as_ref().ok().cloned();
    keeper.writing = Some(thread::spawn(move || slot.map_err(io::Error::other)?.store(&save)));
}

pub(super) fn save_now(world: &mut World) -> io::Result<()> {
    start_saving(world);
    world.resource_mut::<Keeper>().finish()
}

fn is_due(
    time: Res<Time<Real>>,
    mut events: MessageReader<GameEvent>,
    mut unsaved_since: Local<Option<Duration>>,
) -> bool {
    let mut is_a_milestone = false;
    for event in events.read() {
        unsaved_since.get_or_insert(time.elapsed());
        is_a_milestone |= matches!(event, GameEvent::Travelled | GameEvent::Ended(..));
    }
    unsaved_since.take_if(|since| is_a_milestone || time.elapsed() - *since >= INTERVAL).is_some()
}

fn report_failure(mut keeper: ResMut<Keeper>, mut log: ResMut<Log>) {
    if keeper.writing.as_ref().is_some_and(JoinHandle::is_finished)
        && let Err(error) = keeper.finish()
    {
        log.note(
            format!("The game could not be saved: {error}. Any earlier save is intact."),
            Tone::Bad,
        );
    }
}

fn save_on_exit(world: &mut World) {
    if let Err(error) = save_now(world) {
        error!("the game could not be saved: {error}");
    }
}
