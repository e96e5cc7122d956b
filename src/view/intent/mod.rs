//! What the player can mean by a key or a click, as plain values. `view::input` carries them out.

mod added_verbs;
mod dialog;
mod key_bindings;
mod meaning;
mod odds_selection;
mod requests;

pub(crate) use added_verbs::{Aptness, added_verbs};
pub(crate) use dialog::{ControlsTab, Dialog, RecordsTab};
pub(crate) use key_bindings::{Binding, Keymap, ViewerKey, taken_keys};
pub(crate) use meaning::Intent;
pub(crate) use odds_selection::OddsSelection;
pub(crate) use requests::{GoTo, HallCommand, PackCommand, ScreenChange, ViewerCommand};
