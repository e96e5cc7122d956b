//! What a dialog holds, apart from how it looks.

use bevy::prelude::*;

use crate::{
    game::Direction,
    rules::{
        Id,
        defs::{SpriteDef, ThemeColor},
    },
    view::{
        hud::MenuShape,
        intent::{Dialog, Intent, OddsSelection},
        widgets::TextStyle,
        window_layout::SCENE_PICTURE_SIZE,
    },
};

/// The menu of the dialog that is on top, if any is open.
#[derive(Resource, Default)]
pub(crate) struct OpenMenu(pub Option<Menu>);

impl OpenMenu {
    pub(crate) fn row(&self, index: usize) -> Option<&MenuRow> {
        self.0.as_ref()?.rows.get(index)
    }
}

/// The contents of a dialog: a title, rows to choose from, and notes.
#[derive(Default)]
pub(crate) struct Menu {
    pub title: String,
    pub note: Option<String>,
    /// A picture beside the title and the note.
    pub picture: Option<Id<SpriteDef>>,
    pub takes_text: bool,
    /// Other pages of the same dialog. Tab goes to the next.
    pub tabs: Vec<MenuTab>,
    pub rows: Vec<MenuRow>,
    /// Lines under the rows.
    pub footer: Vec<String>,
    /// Smaller lines under those.
    pub small_print: Vec<String>,
    /// What typing a symbol that is no row's key does.
    pub on_symbol: Option<Box<dyn Fn(char) -> Intent + Send + Sync>>,
    /// What a direction key does, in place of moving the cursor.
    pub on_direction: Option<Box<dyn Fn(Direction) -> Intent + Send + Sync>>,
    /// The command that the next key is to be put on.
    pub rebinds: Option<String>,
    /// The height that its rows may take.
    pub room: f32,
    /// Whether its rows are made tall enough for a finger.
    pub is_for_a_finger: bool,
    pub layout: MenuLayout,
}

/// One page of a dialog that has several.
pub(crate) struct MenuTab {
    pub label: String,
    pub dialog: Dialog,
    pub is_current: bool,
}

/// How a menu's rows are laid out.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum MenuLayout {
    #[default]
    List,
    /// A list with room for sentences.
    Wide,
    /// Each row is an icon in a slot.
    Grid,
    /// A grid of small slots, so that many fit one page.
    Symbols,
    /// Each row is the picture of a scene, with its name below.
    Scenes,
    /// The title's own: large words with no frame.
    OnThePainting,
}

impl Menu {
    /// The height of rows that fits under the hero's panel in the smallest window.
    const SHORT: f32 = 190.0;

    /// Rows with pictures are taller, so fewer fit on a page.
    pub(crate) fn row_height(&self) -> f32 {
        match self.layout {
            MenuLayout::Grid => 62.0,
            MenuLayout::Symbols => 46.0,
            MenuLayout::Scenes => SCENE_PICTURE_SIZE.y + 30.0,
            _ if let Some(lines) =
                self.rows.iter().map(MenuRow::lines_of_about).max().filter(|&it| it > 0) =>
            {
                34.0 + lines as f32 * TextStyle::Small.line_height()
            }
            _ if self.is_for_a_finger => 46.0,
            _ if self.rows.iter().any(|row| row.icon.is_some()) => 38.0,
            _ => 26.0,
        }
    }

    pub(crate) fn columns(&self) -> usize {
        match self.layout {
            MenuLayout::Grid => 6,
            MenuLayout::Symbols => 8,
            MenuLayout::Scenes => 5,
            _ => 1,
        }
    }

    /// How many rows are on a page.
    pub(crate) fn page(&self) -> usize {
        ((self.room + 1.0) / self.row_height()).max(1.0) as usize * self.columns()
    }

    pub(super) fn shape(&self) -> MenuShape {
        let height = self.rows.len().div_ceil(self.columns()) as f32 * self.row_height();
        match self.layout {
            MenuLayout::Wide => MenuShape::Wide,
            MenuLayout::Scenes => MenuShape::Full,
            _ if !self.tabs.is_empty() => MenuShape::Tall,
            _ if height <= Self::SHORT => MenuShape::Short,
            _ => MenuShape::Tall,
        }
    }

    pub(crate) fn new(title: impl Into<String>, rows: impl IntoIterator<Item = MenuRow>) -> Self {
        Self { title: title.into(), rows: rows.into_iter().collect(), ..default() }
    }

    pub(crate) fn note(self, note: impl Into<String>) -> Self {
        Self { note: Some(note.into()), ..self }
    }

    pub(crate) fn if_empty(self, note: &str) -> Self {
        if self.rows.is_empty() { self.note(note) } else { self }
    }

    pub(crate) fn wide(self) -> Self {
        Self { layout: MenuLayout::Wide, ..self }
    }
}

/// One row of a menu, and what choosing it does.
#[derive(Debug, Default)]
pub(crate) struct MenuRow {
    pub label: String,
    /// The key that chooses it.
    pub key: Option<char>,
    /// A key shown for information only.
    pub keycap: Option<String>,
    pub icon: Option<Id<SpriteDef>>,
    /// The index of the Gallery's scene whose picture it has.
    pub scene: Option<usize>,
    pub detail: String,
    /// Sentences under the label.
    pub about: String,
    /// The few characters that a slot has room for, in place of `label` and `detail`.
    pub corner: String,
    pub color: Option<ThemeColor>,
    pub choose: Option<Intent>,
    /// What left and right do.
    pub adjust: Option<[Intent; 2]>,
    /// The odds to show while the cursor is on it.
    pub selection: Option<OddsSelection>,
    /// The direction to show on the map while the cursor is on it.
    pub aims: Option<Direction>,
}

impl MenuRow {
    /// About how many lines `about` takes in a narrow menu, erring on the long side.
    fn lines_of_about(&self) -> usize {
        const LETTERS_A_LINE: usize = 36;
        const MOST_LINES: usize = 7;
        self.about
            .lines()
            .map(|line| line.chars().count().div_ceil(LETTERS_A_LINE))
            .sum::<usize>()
            .min(MOST_LINES)
    }

    pub(crate) fn about(self, lines: &[String]) -> Self {
        Self { about: lines.join("\n"), ..self }
    }

    pub(crate) fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), ..default() }
    }

    pub(crate) fn does(self, intent: Intent) -> Self {
        Self { choose: Some(intent), ..self }
    }

    pub(crate) fn key(self, key: char) -> Self {
        Self { key: Some(key), ..self }
    }

    pub(crate) fn keycap(self, key: &str) -> Self {
        Self { keycap: Some(key.to_owned()), ..self }
    }

    /// Left and right do the first and the second. Choosing it does the second.
    pub(crate) fn dial(self, reading: impl Into<String>, adjust: [Intent; 2]) -> Self {
        Self { choose: Some(adjust[1].clone()), adjust: Some(adjust), ..self.detail(reading) }
    }

    pub(crate) fn previews(self, selection: Option<OddsSelection>) -> Self {
        Self { selection, ..self }
    }

    pub(crate) fn icon(self, sprite: Id<SpriteDef>) -> Self {
        Self { icon: Some(sprite), ..self }
    }

    pub(crate) fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    pub(crate) fn color(self, color: ThemeColor) -> Self {
        Self { color: Some(color), ..self }
    }
}
