//! Records a Descent (a game of the roguelike mode) for its replay. `game::save` writes it out and plays it back.

mod checkpoint;
mod film;
mod memoir;
mod projector;
mod recorder;
mod story;

pub(crate) use checkpoint::final_digest;
pub(crate) use film::{FilmEntry, FilmedFeature};
pub(crate) use memoir::{Chronicler, Memoir, Take, add_to_memoir, keep_memoir};
pub(crate) use projector::Projector;
pub(crate) use recorder::{
    Recording, RecordingEnd, VERSION, begin_recording, is_recording, record_action,
};
pub(crate) use story::{BoldGamble, Story};
