//! The intents that work the odds panel: its cursor, its table and its figures.

use bevy::{prelude::*, ui::UiGlobalTransform};

use super::press_queue::PendingIntent;
use crate::{
    game::{Control, PlayerAction, Rulebook},
    rules::{Verb, situation::Gamble},
    view::{
        intent::{HallCommand, Intent, OddsSelection},
        playback::Shown,
        screen::Screen,
        state::{DialogStack, LookCursor, OddsCursor, OddsOptions, OddsPage, OddsPart, TourHint},
    },
};

/// Enter puts the keyboard's cursor on the panel. The arrows then move that, and Enter presses what it is on.
pub(super) fn work_odds_cursor(
    (look_cursor, hint): (Res<LookCursor>, Res<TourHint>),
    nodes: Query<(&OddsPart, &UiGlobalTransform, &InheritedVisibility, Option<&Intent>)>,
    mut dialogs: ResMut<DialogStack>,
    mut cursor: ResMut<OddsCursor>,
    mut pending: ResMut<PendingIntent>,
) {
    if pending.0 == Some(Intent::Hall(HallCommand::PickARow)) {
        dialogs.close_all();
        (cursor.is_keyed, pending.0) = (false, Some(Intent::Choose));
    }
    if dialogs.top().is_some() || look_cursor.0.is_some() {
        return;
    }
    let mut parts: Vec<_> = nodes.iter().filter(|(_, _, visible, _)| visible.get()).collect();
    parts.sort_by_key(|(_, at, ..)| (at.translation.y as i32, at.translation.x as i32));
    let now = parts.iter().position(|(part, ..)| Some(**part) == cursor.on);
    let hinted =
        parts.iter().position(|(.., intent)| intent.is_some() && *intent == hint.button.as_ref());
    let first = hinted.or(parts.iter().position(|(part, ..)| matches!(part, OddsPart::Row(_))));
    let next = match (&pending.0, now.filter(|_| cursor.is_keyed)) {
        (Some(Intent::Choose), None) => first,
        _ if !cursor.is_keyed => return,
        (Some(Intent::Choose), Some(now)) => {
            (cursor.has_chosen, pending.0) = (true, parts[now].3.cloned());
            // The tour's next hint may be about the room, or another table.
            if Some(now) == hinted {
                *cursor = default();
            }
            return;
        }
        (Some(Intent::Step(way)), _) if way.offset().y == 0 => {
            pending.0 = Some(Intent::SwitchOdds(way.offset().x as isize));
            return;
        }
        (Some(Intent::Step(way)), Some(now)) => {
            Some((now as i32 + way.offset().y).rem_euclid(parts.len() as i32) as usize)
        }
        (Some(Intent::Step(_)), None) => first,
        (Some(Intent::Back), _) => None,
        (Some(Intent::ClickSquare(_)), _) => return *cursor = default(),
        _ => return,
    };
    let on = next.map(|at| *parts[at].0);
    (*cursor, pending.0) = (OddsCursor { on, is_keyed: on.is_some(), has_chosen: false }, None);
}

pub(super) fn choose_odds(
    (rules, shown): (Res<Rulebook>, Res<Shown>),
    pending: Res<PendingIntent>,
    mut selection: ResMut<OddsSelection>,
    mut options: ResMut<OddsOptions>,
    mut page: ResMut<OddsPage>,
    mut dialogs: ResMut<DialogStack>,
) {
    match &pending.0 {
        &Some(Intent::SwitchOdds(by)) => *selection = selection.switched(&rules, &shown, by),
        Some(Intent::SelectOdds(chosen)) => {
            *selection = **chosen;
            dialogs.close_all();
        }
        Some(Intent::Compare(pack)) => {
            options.compared.clone_from(pack);
            dialogs.close_all();
        }
        &Some(Intent::UntilDry(on)) => options.is_until_dry = on,
        Some(Intent::TurnOdds(by)) => page.0 += by,
        _ => {}
    }
}

/// The panel turns to what the player does, so that its row can light up; and in the Hall, to what is picked up.
pub(super) fn follow_actions(
    (rules, shown, screen): (Res<Rulebook>, Res<Shown>, Res<State<Screen>>),
    mut actions: MessageReader<PlayerAction>,
    mut selection: ResMut<OddsSelection>,
) {
    for action in actions.read().filter(|_| !screen.is_watched()) {
        let followed = match action {
            PlayerAction::Do(action) if action.verb == Verb::Take => {
                OddsSelection::of_item_underfoot(&rules, &shown).filter(|_| shown.floor.is_none())
            }
            PlayerAction::Do(action) | PlayerAction::Control(Control::Force(action, _)) => {
                OddsSelection::of_action(&rules, &shown, *action)
            }
            PlayerAction::Control(Control::Try(Some(verb), situation)) => {
                Some(Gamble::new(*verb).amended(situation))
                    .filter(|it| it.has_outcomes(&rules))
                    .map(Into::into)
            }
            _ => None,
        };
        *selection = followed.unwrap_or(*selection);
    }
}
