//! What a dialog holds, apart from how it looks.

use bevy::prelude::*;

use crate::{
    game::Direction,
    rules::{
        Id,
        defs::{SpriteDef, ThemeColor},
    },
    view::{input::Intent, ui::Stake},
};

#[derive(Resource, Default)]
pub(crate) struct OpenMenu(pub Option<Menu>);

impl OpenMenu {
    pub fn row(&self, index: usize) -> Option<&Row> {
        self.0.as_ref()?.rows.get(index)
    }
}

#[derive(Default)]
pub(crate) struct Menu {
    pub title: String,
    pub note: Option<String>,
    /// Present if the menu takes text.
    pub typed: Option<String>,
    pub rows: Vec<Row>,
    /// Lines under the rows.
    pub footer: Vec<String>,
    /// What typing a symbol that is no row's key does.
    pub on_symbol: Option<Box<dyn Fn(char) -> Intent + Send + Sync>>,
    /// What a direction key does, in place of moving the cursor.
    pub on_direction: Option<Box<dyn Fn(Direction) -> Intent + Send + Sync>>,
    /// The command that the next key is to be put on.
    pub rebinds: Option<&'static str>,
    /// The height of the viewport that it is in.
    pub room: f32,
    /// Whether its title is the game's own.
    pub grand: bool,
    /// Whether it needs room for sentences.
    pub wide: bool,
}

impl Menu {
    /// Rows with pictures are taller, so fewer fit on a page.
    pub fn row_height(&self) -> f32 {
        if self.rows.iter().any(|row| row.icon.is_some()) { 32.0 } else { 26.0 }
    }

    pub fn page(&self) -> usize {
        let taken = match (&self.typed, &self.note, self.footer.len()) {
            (None, _, 0) => 80.0,
            (None, None, 1) => 180.0,
            _ => 240.0,
        };
        ((self.room - taken) / self.row_height()).max(4.0) as usize
    }

    pub fn new(title: impl Into<String>, rows: impl IntoIterator<Item = Row>) -> Self {
        Self { title: title.into(), rows: rows.into_iter().collect(), ..default() }
    }

    pub fn note(self, note: impl Into<String>) -> Self {
        Self { note: Some(note.into()), ..self }
    }

    pub fn if_empty(self, note: &str) -> Self {
        if self.rows.is_empty() { self.note(note) } else { self }
    }

    pub fn wide(self) -> Self {
        Self { wide: true, ..self }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Row {
    pub label: String,
    /// The key that chooses it.
    pub key: Option<char>,
    /// A key shown for information only.
    pub keycap: Option<String>,
    pub icon: Option<Id<SpriteDef>>,
    pub detail: String,
    pub shade: Option<ThemeColor>,
    pub choose: Option<Intent>,
    /// What left and right do.
    pub adjust: Option<[Intent; 2]>,
    /// The odds to show while the cursor is on it.
    pub stake: Option<Stake>,
}

impl Row {
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), ..default() }
    }

    pub fn does(self, intent: Intent) -> Self {
        Self { choose: Some(intent), ..self }
    }

    pub fn key(self, key: char) -> Self {
        Self { key: Some(key), ..self }
    }

    pub fn keycap(self, key: &str) -> Self {
        Self { keycap: Some(key.to_owned()), ..self }
    }

    /// Left and right do the first and the second. Choosing it does the second.
    pub fn dial(self, reading: impl Into<String>, adjust: [Intent; 2]) -> Self {
        Self { choose: Some(adjust[1].clone()), adjust: Some(adjust), ..self.detail(reading) }
    }

    pub fn icon(self, sprite: Id<SpriteDef>) -> Self {
        Self { icon: Some(sprite), ..self }
    }

    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    pub fn shade(self, shade: ThemeColor) -> Self {
        Self { shade: Some(shade), ..self }
    }
}
