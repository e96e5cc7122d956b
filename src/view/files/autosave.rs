//! Saves the Descent under way: soon after anything happens, and on leaving.

use std::{sync::Arc, time::Duration};

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, block_on},
    window::ExitSystems,
};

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
    view::state::MessageLog,
};

/// The time from an action to the start of its save. It spares the disk a save for every step of a walk.
const DELAY: Duration = Duration::from_millis(600);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Autosave>().add_systems(
        Last,
        (report_failure, save_when_due, save_on_exit.run_if(on_message::<AppExit>))
            .chain()
            .after(ExitSystems),
    );
}

/// What a background save gives back: the game's slot, once it has one, and whether writing succeeded.
type Written = (Option<Arc<SaveSlot>>, Result<(), StoreError>);

/// The state of saving the Descent under way: its slot, and any save that is due or being written.
#[derive(Resource, Default)]
pub(crate) struct Autosave {
    /// Whether the game under way is the player's own Descent, and not a replay of one.
    is_saving: bool,
    slot: Option<Arc<SaveSlot>>,
    /// A save being written, in the background so that no frame waits for the disk.
    writing: Option<Task<Written>>,
    unsaved_since: Option<Duration>,
    /// The failure that the player was last told of, until a save succeeds.
    reported: Option<String>,
}

impl Autosave {
    /// Saves the game from now on, if it is a Descent: in this slot, or else in a new one.
    pub(crate) fn start(&mut self, slot: Option<SaveSlot>) {
        (self.is_saving, self.slot) = (true, slot.map(Arc::new));
    }

    /// Waits for any save being written, and lets go of the slot.
    pub(crate) fn stop(&mut self) {
        self.finish().ok();
        *self = Self::default();
    }

    /// Whether a save is yet to be started.
    pub(crate) fn is_behind(&self) -> bool {
        self.unsaved_since.is_some()
    }

    fn finish(&mut self) -> Result<(), StoreError> {
        let Some(writer) = self.writing.take() else { return Ok(()) };
        let result;
        (self.slot, result) = block_on(writer);
        result
    }
}

/// Starts writing the game as it stands, if it is one that is kept.
fn start_saving(world: &mut World) {
    let Some(home) =
        world.get_resource::<Storage>().cloned().filter(|_| world.resource::<Autosave>().is_saving)
    else {
        return;
    };
    let Some(save) = Save::of(world) else { return };
    let mut autosave = world.resource_mut::<Autosave>();
    // Whatever became of the last save, this one replaces it.
    autosave.finish().ok();
    let slot = autosave.slot.clone();
    autosave.writing = Some(IoTaskPool::get().spawn(async move {
        match slot.map_or_else(|| home.new_slot(&save.name()).map(Arc::new), Ok) {
            Ok(slot) => (Some(slot.clone()), slot.store(&save)),
            Err(error) => (None, Err(StoreError::Save(error))),
        }
    }));
}

pub(crate) fn save_now(world: &mut World) -> Result<(), StoreError> {
    start_saving(world);
    world.resource_mut::<Autosave>().finish()
}

fn save_when_due(
    time: Res<Time<Real>>,
    mut events: MessageReader<GameEvent>,
    mut autosave: ResMut<Autosave>,
    mut commands: Commands,
) {
    let mut delay = DELAY;
    for event in events.read() {
        autosave.unsaved_since.get_or_insert(time.elapsed());
        if matches!(event, GameEvent::Travelled | GameEvent::Ended(..)) {
            delay = Duration::ZERO;
        }
    }
    // Starting while the last save is still being written would hold up the frame.
    let is_free = autosave.writing.is_none();
    if autosave.unsaved_since.take_if(|since| is_free && time.elapsed() - *since >= delay).is_some()
    {
        commands.queue(start_saving);
    }
}

fn report_failure(mut autosave: ResMut<Autosave>, mut log: ResMut<MessageLog>) {
    if !autosave.writing.as_ref().is_some_and(Task::is_finished) {
        return;
    }
    let failure = autosave.finish().err().map(|error| capitalised(&format!("{error}.")));
    if let Some(news) = failure.clone().filter(|_| failure != autosave.reported) {
        log.note(news, Tone::Bad);
    }
    autosave.reported = failure;
}

fn save_on_exit(world: &mut World) {
    if let Err(error) = save_now(world) {
        error!("{}", printable(&error.to_string()));
    }
}
