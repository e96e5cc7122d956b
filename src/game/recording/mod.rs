//! Records a Descent (a game of the roguelike mode) for its replay. `game::save` writes it out and plays it back.

mod checkpoint;
mod recorder;

pub(crate) use checkpoint::final_digest;
pub(crate) use recorder::{
    Recording, RecordingEnd, VERSION, begin_recording, is_recording, record_action,
};
