//! Renders the game with no window, at a fixed time step, so that a slow machine gives a smooth film.

mod key_script;
mod scene_recorder;
mod sound_recorder;
mod stills;

pub(crate) use key_script::KeyScript;
pub(crate) use scene_recorder::SceneRecorder;
pub(crate) use sound_recorder::SoundRecorder;
