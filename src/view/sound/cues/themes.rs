//! The short themes of the title, a win and a death.

use bevy::prelude::*;

use super::passing::Passing;
use crate::{
    game::GameEvent,
    rules::{Stat, defs::EngineSound},
    view::{
        playback::Presented,
        screen::Screen,
        sound::soundscape::{Cue, CueSource},
    },
};

pub(super) fn begin_themes(
    (screen, time): (Res<State<Screen>>, Res<Time<Real>>),
    mut events: MessageReader<Presented>,
    mut passing: ResMut<Passing>,
    mut is_mourning: Local<bool>,
) {
    let is_on_the_title = **screen == Screen::Title;
    // `Some(None)` ends the theme that is playing, and begins no other.
    let mut next =
        screen.is_changed().then_some(is_on_the_title.then_some(EngineSound::TitleTheme));
    for event in events.read().filter(|_| !is_on_the_title) {
        next = match &**event {
            GameEvent::Died(_) => Some(Some(EngineSound::DeathTheme)),
            GameEvent::Ended(ending, _) if ending.won => Some(Some(EngineSound::WinTheme)),
            GameEvent::Began => Some(None),
            // In the Hall, she gets up again.
            GameEvent::Perceived(now) if *is_mourning && now.stat(Stat::Hp) > 0 => Some(None),
            _ => next,
        };
    }
    let Some(theme) = next else { return };
    *is_mourning = theme == Some(EngineSound::DeathTheme);
    passing.end_themes();
    if let Some(theme) = theme {
        passing.begin(&time, |nth| Cue::new(CueSource::Theme(nth), theme.id()));
    }
}
