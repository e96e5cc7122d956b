//! Saves the Descent under way: soon after anything happens, and on leaving.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task},
    window::ExitSystems,
};

use crate::{
    game::{
        GameEvent,
        save::Save,
        storage::{SaveSlot, Storage, StoreError},
    },
    platform::{self, SAVE_DELAY},
    rules::{
        Tone,
        text::{capitalised, printable},
    },
    view::state::MessageLog,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Autosave>().add_systems(
        Last,
        (report_failure, save_when_due, save_on_exit.run_if(on_message::<AppExit>))
            .chain()
            .in_set(AutosaveSystems)
            .after(ExitSystems),
    );
}

/// The systems, in `Last`, that notice what has happened and start saves.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct AutosaveSystems;

/// The state of saving the Descent under way: its slot, and any save that is due or being written.
#[derive(Resource, Default)]
pub(crate) struct Autosave {
    /// Whether the game under way is the player's own Descent, and not a replay of one.
    is_saving: bool,
    /// It is claimed by the first save, which may be in the background.
    slot: Arc<Mutex<Option<SaveSlot>>>,
    /// A save being written, in the background so that no frame waits for the disk.
    writing: Option<Task<Result<(), StoreError>>>,
    unsaved_since: Option<Duration>,
    /// The failure that the player was last told of, until a save succeeds.
    reported: Option<String>,
}

impl Autosave {
    /// Saves the game from now on, if it is a Descent: in this slot, or else in a new one.
    pub(crate) fn start(&mut self, slot: Option<SaveSlot>) {
        (self.is_saving, self.slot) = (true, Arc::new(Mutex::new(slot)));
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
        self.writing.take().and_then(platform::finish).unwrap_or(Ok(()))
    }
}

/// Copies the game as it stands, if it is one that is kept. Gives the slow part: writing that copy.
pub(crate) fn prepare_save(
    world: &World,
) -> Option<impl FnOnce() -> Result<(), StoreError> + Send + use<>> {
    let autosave = Some(world.resource::<Autosave>()).filter(|it| it.is_saving)?;
    let (home, save) = (world.get_resource::<Storage>()?.clone(), Save::of(world)?);
    let slot = autosave.slot.clone();
    Some(move || {
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        // If another tab has played the run on, this one goes on as a run of its own.
        let own = slot.take().filter(SaveSlot::is_untouched);
        let own = own.map_or_else(|| home.new_slot(&save.name()), Ok).map_err(StoreError::Save)?;
        slot.insert(own).store(&save)
    })
}

fn start_saving(world: &mut World) {
    let Some(write) = prepare_save(world) else { return };
    let mut autosave = world.resource_mut::<Autosave>();
    // Whatever became of the last save, this one replaces it.
    autosave.finish().ok();
    autosave.writing = Some(IoTaskPool::get().spawn(async move { write() }));
}

pub(crate) fn save_now(world: &mut World) -> Result<(), StoreError> {
    let earlier = world.resource_mut::<Autosave>().finish();
    prepare_save(world).map_or(earlier, |write| write())
}

fn save_when_due(
    time: Res<Time<Real>>,
    mut events: MessageReader<GameEvent>,
    mut autosave: ResMut<Autosave>,
    mut commands: Commands,
) {
    let mut delay = SAVE_DELAY;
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
