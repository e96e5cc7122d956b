//! Keys and clicks become [`Intent`]s, one a frame, and intents become actions.

mod bindings;
mod decide;
mod keys;
mod pointer;
mod travel;

use std::collections::VecDeque;

use bevy::{input::keyboard::KeyboardInput, prelude::*};
pub(crate) use bindings::bindings;
pub(crate) use pointer::Hovered;
pub(crate) use travel::Errand;

use super::{
    Frame, Seat,
    dialog::Dialog,
    gallery::Remote,
    lobby::Go,
    playback::{Playback, Presented, Shown},
    reload::Choice,
    settings::Settings,
};
use crate::game::{Direction, GameEvent, PlayerAction, Prompt};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Presses>()
        .init_resource::<Looking>()
        .init_resource::<Picking>()
        .init_resource::<Hovered>()
        .init_resource::<Overview>()
        .init_resource::<travel::Journey>()
        .add_systems(
            Update,
            (keys::listen, pointer::hover, pointer::listen, interrupt)
                .chain()
                .in_set(Frame::Listen),
        )
        .add_systems(Update, (start_picking, travel::heed_events).in_set(Frame::Follow))
        .add_systems(Update, (decide::decide, travel::walk).chain().in_set(Frame::Decide));
}

/// What the player means by a key or a click. On a button, what clicking it means.
#[derive(Component, Debug, Clone, PartialEq)]
pub(crate) enum Intent {
    /// Closes any dialog and acts.
    Act(PlayerAction),
    /// Acts, and leaves the dialog open.
    Tweak(PlayerAction),
    Step(Direction),
    Quaff,
    Dip,
    Look,
    ClickSquare(IVec2),
    SwitchOdds,
    NextStaked,
    /// By this many pages.
    TurnOdds(isize),
    HideFaults,
    /// Shows the next few.
    MoreFaults,
    Mods(Choice),
    Remote(Remote),
    Go(Go),
    /// Goes there, though the game could not be saved.
    GoUnsaved(Go),
    Run(Errand),
    Overview,
    Zoom(isize),
    Prefer(Box<Settings>),

    Open(Dialog),
    Back,
    Cursor(isize),
    Choose,
    ChooseRow(usize),
    Adjust(isize),
    Type(String),
    Erase,
    /// Replaces what has been typed.
    Retype(String),
}

/// The square under the keyboard's look cursor.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct Looking(pub Option<IVec2>);

/// Whether the camera is drawn back to show the whole floor.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct Overview(pub bool);

/// While the game waits for a square, those that it would take; if none are listed, any.
#[derive(Resource, Default)]
pub(crate) struct Picking(pub Option<Vec<IVec2>>);

enum Press {
    /// What a key means depends on what is open when its turn comes.
    Key(KeyboardInput),
    Click(Intent),
}

impl Press {
    fn is_text(&self) -> bool {
        let Self::Key(key) = self else { return false };
        key.text.as_ref().is_some_and(|text| !text.contains(char::is_control))
    }
}

#[derive(Resource, Default)]
struct Presses(VecDeque<Press>);

fn interrupt(seat: Seat, presses: Res<Presses>, mut playback: ResMut<Playback>) {
    if !presses.0.is_empty() && !seat.is_watching() {
        playback.hurry();
    }
}

fn start_picking(
    shown: Res<Shown>,
    seat: Seat,
    mut events: MessageReader<Presented>,
    mut picking: ResMut<Picking>,
    mut looking: ResMut<Looking>,
) {
    for event in events.read() {
        match &**event {
            GameEvent::Asked(Prompt::Square(options)) if !seat.is_watching() => {
                looking.0 = Some(shown.hero.square);
                picking.0 = Some(options.clone());
            }
            GameEvent::Began => (picking.0, looking.0) = (None, None),
            _ => {}
        }
    }
}
