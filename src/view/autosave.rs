//! Saves the Descent under way: soon after anything happens, and on leaving.

use std::{
    panic,
    sync::Arc,
    thread::{self, JoinHandle},
    time::Duration,
};

use bevy::{prelude::*, window::ExitSystems};

use super::ui::Log;
use crate::{
    game::{
        GameEvent,
        save::Save,
        storage::{SaveSlot, Storage, StoreError},
    },
    rules::{
        Tone,
        text::{capitalised, printable},
    },
};

/// From an action to the start of its save. It spares the disk a save for every step of a walk.
const DELAY: Duration = Duration::from_millis(600);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Keeper>().add_systems(
        Last,
        (report_failure, save_when_due, save_on_exit.run_if(on_message::<AppExit>))
            .chain()
            .after(ExitSystems),
    );
}

/// The slot, once there is one, and how writing to it went.
type Written = (Option<Arc<SaveSlot>>, Result<(), StoreError>);

#[derive(Resource, Default)]
pub(super) struct Keeper {
    /// Whether the game under way is the player's own Descent, and not a replay of one.
    on_duty: bool,
    slot: Option<Arc<SaveSlot>>,
    /// A save being written, on a thread of its own so that no frame waits for the disk.
    writing: Option<JoinHandle<Written>>,
    unsaved_since: Option<Duration>,
    /// The failure that the player was last told of, until a save succeeds.
    reported: Option<String>,
}

impl Keeper {
    pub fn hold(&mut self, slot: SaveSlot) {
        (self.on_duty, self.slot) = (true, Some(Arc::new(slot)));
    }

    pub fn release(&mut self) {
        self.finish().ok();
        *self = Self::default();
    }

    /// Whether a save is yet to be started.
    pub fn is_behind(&self) -> bool {
        self.unsaved_since.is_some()
    }

    fn finish(&mut self) -> Result<(), StoreError> {
        let Some(writer) = self.writing.take() else { return Ok(()) };
        let result;
        (self.slot, result) = writer.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        result
    }
}

pub(super) fn adopt_new_game(world: &mut World) {
    world.resource_mut::<Keeper>().on_duty = true;
}

/// Starts writing the game as it stands, if it is one that is kept.
fn start_saving(world: &mut World) {
    let Some(home) =
        world.get_resource::<Storage>().cloned().filter(|_| world.resource::<Keeper>().on_duty)
    else {
        return;
    };
    let Some(save) = Save::of(world) else { return };
    let mut keeper = world.resource_mut::<Keeper>();
    // Whatever became of the last save, this one replaces it.
    keeper.finish().ok();
    let slot = keeper.slot.clone();
    keeper.writing = Some(thread::spawn(move || {
        match slot.map_or_else(|| home.new_slot(&save.name()).map(Arc::new), Ok) {
            Ok(slot) => (Some(slot.clone()), slot.store(&save)),
            Err(error) => (None, Err(StoreError::Save(error))),
        }
    }));
}

pub(super) fn save_now(world: &mut World) -> Result<(), StoreError> {
    start_saving(world);
    world.resource_mut::<Keeper>().finish()
}

fn save_when_due(
    time: Res<Time<Real>>,
    mut events: MessageReader<GameEvent>,
    mut keeper: ResMut<Keeper>,
    mut commands: Commands,
) {
    let mut delay = DELAY;
    for event in events.read() {
        keeper.unsaved_since.get_or_insert(time.elapsed());
        if matches!(event, GameEvent::Travelled | GameEvent::Ended(..)) {
            delay = Duration::ZERO;
        }
    }
    // Starting while the last save is still being written would hold up the frame.
    let is_free = keeper.writing.is_none();
    if keeper.unsaved_since.take_if(|since| is_free && time.elapsed() - *since >= delay).is_some() {
        commands.queue(start_saving);
    }
}

fn report_failure(mut keeper: ResMut<Keeper>, mut log: ResMut<Log>) {
    if !keeper.writing.as_ref().is_some_and(JoinHandle::is_finished) {
        return;
    }
    let failure = keeper.finish().err().map(|error| capitalised(&format!("{error}.")));
    if let Some(news) = failure.clone().filter(|_| failure != keeper.reported) {
        log.note(news, Tone::Bad);
    }
    keeper.reported = failure;
}

fn save_on_exit(world: &mut World) {
    if let Err(error) = save_now(world) {
        error!("{}", printable(&error.to_string()));
    }
}
