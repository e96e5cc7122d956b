//! What came of the hero's last try, so that its rows can light up and be ticked.

use bevy::prelude::*;

use crate::{
    game::GameEvent,
    rules::{Id, defs::Outcome, odds::OddsRow, situation::Gamble},
    view::{
        intent::OddsSelection,
        playback::{Presented, Shown},
        screen::Screen,
        state::SeenOutcomes,
    },
};

/// The outcomes of the last try, with the odds as they stood before it.
#[derive(Resource, Default)]
pub(super) struct LastTry {
    square: IVec2,
    pub tried: Option<Gamble>,
    pub rows: Vec<OddsRow>,
    /// Rolled, but not yet shown by the animation.
    coming: Vec<Id<Outcome>>,
    pub lit: Vec<Id<Outcome>>,
    /// Whether the monsters have yet to move, so that a death would be the try's own doing.
    is_under_way: bool,
    is_waiting_for_an_answer: bool,
    /// Whether the action has finished.
    is_over: bool,
}

impl LastTry {
    /// Whether the hero has tried, and the result is still to be shown.
    pub(super) fn is_undecided(&self) -> bool {
        self.is_under_way && self.lit.is_empty() && !self.rows.is_empty()
    }

    /// The rows that came up.
    pub(super) fn came_up(&self) -> impl Iterator<Item = &OddsRow> {
        self.rows.iter().filter(|row| self.lit.contains(&row.id))
    }

    /// Shows the outcomes that have been rolled so far.
    fn light_up(&mut self) {
        self.lit.append(&mut self.coming);
    }
}

pub(super) fn note_outcomes(
    mut events: MessageReader<Presented>,
    (shown, screen, selection): (Res<Shown>, Res<State<Screen>>, Res<OddsSelection>),
    mut last: ResMut<LastTry>,
    mut seen: ResMut<SeenOutcomes>,
) {
    let is_the_hall = shown.floor.is_none() && !screen.is_watched();
    for event in events.read() {
        match &**event {
            GameEvent::Began => *last = LastTry::default(),
            GameEvent::Tried(odds) => {
                *last = LastTry {
                    square: shown.hero.square,
                    tried: Some(selection.gamble),
                    rows: odds.iter().flat_map(|odds| odds.rows.clone()).collect(),
                    is_under_way: true,
                    ..default()
                };
            }
            GameEvent::Outcome(id) => last.coming.push(*id),
            GameEvent::TimePassed if last.is_under_way => {
                last.light_up();
                last.is_under_way = false;
            }
            // In the Hall, the rows go out at the next action.
            GameEvent::Waiting if last.is_over && is_the_hall => *last = LastTry::default(),
            GameEvent::Asked(_) => last.is_waiting_for_an_answer = true,
            GameEvent::Waiting if !last.rows.is_empty() => {
                last.light_up();
                last.is_under_way = false;
                last.is_over = !std::mem::take(&mut last.is_waiting_for_an_answer);
            }
            GameEvent::Died(_) if last.is_under_way => {
                last.coming.push(OddsRow::death());
                last.light_up();
            }
            GameEvent::Said(..) if !last.coming.is_empty() => last.light_up(),
            _ => {}
        }
    }
    if last.is_changed() && is_the_hall {
        seen.extend(last.lit.iter().copied());
    }
    if last.square != shown.hero.square && !last.lit.is_empty() {
        *last = LastTry::default();
    }
}
