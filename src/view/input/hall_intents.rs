//! The intents that only the Hall heeds: staging an outcome, tidying, real fights and the tour.

use bevy::prelude::*;

use super::press_queue::PendingIntent;
use crate::{
    game::{
        Control, PlayerAction, Rulebook, autopilot::AutoMove, grid::Direction, world::KnownItem,
    },
    rules::defs::EngineMessage,
    view::{
        intent::{GoTo, HallCommand, Intent, OddsSelection, ViewerCommand},
        playback::Shown,
        screen::Screen,
        settings::Settings,
        state::{MessageLog, OddsCursor, RealFights, TourHint},
    },
};

fn control(control: Control) -> Intent {
    Intent::Act(PlayerAction::Control(control))
}

/// During the tour, the key that explores does what the hint asks. So does a click on the square that it points at.
pub(super) fn follow_the_hint(
    hint: Res<TourHint>,
    mut cursor: ResMut<OddsCursor>,
    mut pending: ResMut<PendingIntent>,
) {
    let follows = match pending.0 {
        Some(Intent::AutoMove(AutoMove::Explore)) => hint.is_touring,
        Some(Intent::ClickSquare(square)) => hint.square == Some(square),
        _ => false,
    };
    if follows {
        (*cursor, pending.0) = (default(), hint.action.clone());
    }
}

/// A click on a dry basin refills it, and so does trying to use one. A click on an item fetches it.
pub(super) fn use_the_room(
    rules: Res<Rulebook>,
    shown: Res<Shown>,
    mut pending: ResMut<PendingIntent>,
) {
    let is_dry = |square: &IVec2| shown.spent_feature_at(&rules, *square).is_some();
    let refill = |square| control(Control::RefillAt(square));
    let meant = match pending.0 {
        _ if shown.floor.is_some() => None,
        Some(Intent::ClickSquare(square))
            if square != shown.hero.square && shown.monster_at(square).is_none() =>
        {
            match shown.square(square).and_then(|known| known.item) {
                Some(KnownItem::Seen(item)) if item.price == 0 => {
                    Some(Intent::AutoMove(AutoMove::Fetch(square)))
                }
                // A basin is taller than its square.
                _ => [square, square + IVec2::Y].into_iter().find(is_dry).map(refill),
            }
        }
        Some(Intent::Verb(verb))
            if !shown.offers(&rules, verb) && !rules.takes(verb).is_aimed() =>
        {
            let would_answer = |&square: &IVec2| {
                shown
                    .spent_feature_at(&rules, square)
                    .is_some_and(|it| rules.features[it].on.has(verb))
            };
            Direction::around(shown.hero.square).find(would_answer).map(refill)
        }
        _ => None,
    };
    pending.0 = meant.or(pending.0.take());
}

pub(super) fn work_the_hall(
    (rules, shown, screen): (Res<Rulebook>, Res<Shown>, Res<State<Screen>>),
    mut pending: ResMut<PendingIntent>,
    (mut selection, mut cursor): (ResMut<OddsSelection>, ResMut<OddsCursor>),
    mut fights: ResMut<RealFights>,
    mut settings: ResMut<Settings>,
    mut log: ResMut<MessageLog>,
) {
    let Some(Intent::Hall(command)) = pending.0.take_if(|it| matches!(it, Intent::Hall(_))) else {
        return;
    };
    pending.0 = match command {
        HallCommand::Stage(_, outcome) if **screen == Screen::Gallery => {
            cursor.has_chosen = true;
            Some(Intent::Viewer(ViewerCommand::ShowOutcome(outcome)))
        }
        _ if shown.floor.is_some() || screen.is_watched() => None,
        HallCommand::Stage(chosen, outcome) => {
            (*selection, cursor.has_chosen) = (chosen.updated(&rules, &shown), true);
            let gamble = selection.gamble;
            let stage = |verb| Control::Stage(verb, gamble.situation(), outcome, fights.0);
            gamble.trigger.verb().map(stage).map(control)
        }
        HallCommand::Tidy => Some(control(Control::Tidy)),
        HallCommand::SwitchFights => {
            fights.0 ^= true;
            let line =
                if fights.0 { EngineMessage::FightsAreReal } else { EngineMessage::FightsAreShows };
            log.note(rules.line(line).sentence(), rules.messages[line.id()].tone);
            Some(control(Control::EndShow(fights.0)))
        }
        HallCommand::WatchTheGallery => Some(Intent::Go(GoTo::Gallery)),
        HallCommand::SkipTheTour => {
            settings.tips_seen.insert(TourHint::TIP_ID.to_owned());
            None
        }
        HallCommand::PickARow => None,
    };
}
