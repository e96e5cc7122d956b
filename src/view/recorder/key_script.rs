//! Films the Hall being played, from a list of keys.

use std::str::FromStr;

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput, NativeKeyCode},
    },
    prelude::*,
};
use image::RgbaImage;

use super::scene_recorder::{LostFrame, MAX_FRAMES, SceneRecorder};
use crate::{
    game::NewGame,
    rules::BadInput,
    view::{playback::Playback, screens::begin_game},
};

/// For how many frames all must be still before the next key: after a step, and after anything else.
const PAUSES: (usize, usize) = (3, 16);
const NAMED: [(&str, Key); 8] = [
    ("Left", Key::ArrowLeft),
    ("Right", Key::ArrowRight),
    ("Up", Key::ArrowUp),
    ("Down", Key::ArrowDown),
    ("Enter", Key::Enter),
    ("Esc", Key::Escape),
    ("Space", Key::Space),
    ("Tab", Key::Tab),
];

/// Keys to press, written with spaces between them.
#[derive(Debug, Clone)]
pub(crate) struct KeyScript(pub Vec<Key>);

impl FromStr for KeyScript {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        let key = |word: &str| match NAMED.into_iter().find(|(name, _)| *name == word) {
            Some((_, key)) => Ok(key),
            None if word.chars().count() == 1 => Ok(Key::Character(word.into())),
            None => Err(BadInput::unknown("key", word, NAMED.map(|(name, _)| name))),
        };
        text.split_whitespace().map(key).collect::<Result<_, _>>().map(Self)
    }
}

impl SceneRecorder {
    pub(crate) fn press(&mut self, key: Key) {
        let text = if let Key::Character(text) = &key { Some(text.clone()) } else { None };
        let world = self.app.world_mut();
        let window = world
            .query_filtered::<Entity, With<Window>>()
            .single(world)
            .unwrap_or(Entity::PLACEHOLDER);
        world.write_message(KeyboardInput {
            key_code: KeyCode::Unidentified(NativeKeyCode::Unidentified),
            logical_key: key,
            state: ButtonState::Pressed,
            text,
            repeat: false,
            window,
        });
    }

    /// Every frame of a game in the Hall, in which each key is pressed once the last has played out.
    pub(crate) fn film_play<'a>(
        &'a mut self,
        keys: &'a KeyScript,
        seed: u64,
    ) -> impl Iterator<Item = Result<RgbaImage, LostFrame>> + 'a {
        begin_game(self.app.world_mut(), NewGame::hall, Some(seed), default());
        self.settle();
        let (mut keys, mut pause, mut still_frames) = (keys.0.iter(), PAUSES.1, 0);
        let frames = std::iter::from_fn(move || {
            still_frames = if self.app.world().resource::<Playback>().is_busy() {
                0
            } else {
                still_frames + 1
            };
            if still_frames >= pause {
                let key = keys.next()?;
                let is_a_step = NAMED[..4].iter().any(|(_, arrow)| arrow == key);
                (pause, still_frames) = (if is_a_step { PAUSES.0 } else { PAUSES.1 }, 0);
                self.press(key.clone());
            }
            Some(self.capture(Self::FRAME))
        });
        frames.take(MAX_FRAMES)
    }
}
