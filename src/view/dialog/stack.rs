//! Which dialogs there are, and which are open.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::{
    game::{Answer, Ending, PlayerAction, Uid, events::LuckRecord},
    rules::{
        Id, Verb,
        defs::{IntrinsicDef, MonsterDef},
    },
    view::{
        input::Intent,
        lobby::Go,
        ui::{Bet, Stake},
    },
};

const MAX_TYPED: usize = 80;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Dialog {
    Pack,
    Item(Uid),
    Use(Verb),
    /// Picks what to use this item on.
    Target(Verb, Uid),
    Dip,
    /// Picks what to look for in this ball.
    Seek(Verb, Uid),
    Fountain,

    Controls,
    Give(String),
    Summon,
    Build,
    Refill,
    Counters,
    PickToForce(Bet),
    Force(Stake),

    Wish(String),
    DeclineWish,
    Confirm(String),
    Death(String),
    Enlightenment,
    History,
    Help,
    Intrinsics,
    Intrinsic(Id<IntrinsicDef>),
    Powers,
    Donate,
    /// Picks where to point this wand.
    Aim(Uid),
    /// Puts this item's question.
    Ask(Verb, Uid),
    Form(Vec<Id<MonsterDef>>),
    Title,
    Roles,
    Saves,
    /// Another copy of the game has this save open.
    InUse(PathBuf),
    Pause,
    Settings,
    Keys,
    /// Waits for this command's new key.
    Rebind(&'static str),
    Fruit(String),
    Notice(String),
    /// What could not be written, and where the player was going.
    Unsaved(String, Go),
    End(Ending, LuckRecord),
    Scenes,
    Mods,
}

impl Dialog {
    /// Whether the game is waiting for it.
    pub fn is_question(&self) -> bool {
        matches!(
            self,
            Self::Wish(_)
                | Self::DeclineWish
                | Self::Confirm(_)
                | Self::Form(_)
                | Self::Death(_)
                | Self::End(..)
        )
    }

    /// What Esc is called here, if it does anything.
    pub fn way_out(&self) -> Option<&'static str> {
        match self {
            Self::Death(_) | Self::End(..) => None,
            Self::Wish(_) | Self::Form(_) => Some("Decline"),
            Self::Confirm(_) => Some("No"),
            _ => Some("Back"),
        }
    }

    /// What Esc does to a dialog that cannot simply be closed.
    pub fn instead_of_closing(&self) -> Option<Option<Intent>> {
        match self {
            Self::Death(_) | Self::End(..) => Some(None),
            Self::Wish(_) => Some(Some(Intent::Open(Self::DeclineWish))),
            Self::Confirm(_) | Self::Form(_) => {
                Some(Some(Intent::Act(PlayerAction::Answer(Answer::No))))
            }
            _ => None,
        }
    }
}

/// The open dialogs, innermost last, each with its cursor.
#[derive(Resource, Default)]
pub(crate) struct Dialogs(Vec<(Dialog, usize)>);

impl Dialogs {
    pub fn top(&self) -> Option<&Dialog> {
        self.0.last().map(|(dialog, _)| dialog)
    }

    pub fn is_asking(&self) -> bool {
        self.top().is_some_and(Dialog::is_question)
    }

    pub fn cursor(&self) -> usize {
        self.0.last().map_or(0, |(_, cursor)| *cursor)
    }

    pub fn open(&mut self, dialog: Dialog) {
        self.0.retain(|(open, _)| *open != dialog);
        self.0.push((dialog, 0));
    }

    pub fn close(&mut self) {
        self.0.pop();
    }

    pub fn close_all(&mut self) {
        self.0.clear();
    }

    pub fn point_at(&mut self, row: usize) {
        self.0.last_mut().into_iter().for_each(|(_, cursor)| *cursor = row);
    }

    /// A single step wraps round; a page stops at the end.
    pub fn move_cursor(&mut self, by: isize, rows: usize) {
        let (moved, rows) = (self.cursor() as isize + by, rows.max(1) as isize);
        self.point_at(
            if by.abs() == 1 { moved.rem_euclid(rows) } else { moved.clamp(0, rows - 1) } as usize,
        );
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut String)) {
        if let Some((Dialog::Wish(text) | Dialog::Give(text) | Dialog::Fruit(text), cursor)) =
            self.0.last_mut()
        {
            change(text);
            text.truncate(text.floor_char_boundary(MAX_TYPED));
            *cursor = 0;
        }
    }
}
