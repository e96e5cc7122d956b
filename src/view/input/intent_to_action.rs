//! The intents that become `PlayerAction`s.

use bevy::prelude::*;

use super::press_queue::PendingIntent;
use crate::{
    game::{Action, Direction, PlayerAction, Rulebook, autopilot::AutoMove, grid::grid_index},
    rules::{
        Rules, Verb,
        defs::{AimKind, ItemsTaken, PlaceTaken},
    },
    view::{
        intent::{Dialog, Intent},
        playback::Shown,
        state::{DialogStack, FloorMap, LookCursor},
    },
};

/// A step moves the look cursor if there is one, and Enter clicks on its square.
pub(super) fn look_around(
    shown: Res<Shown>,
    mut pending: ResMut<PendingIntent>,
    mut look_cursor: ResMut<LookCursor>,
    mut dialogs: ResMut<DialogStack>,
) {
    pending.0 = match (pending.0.take(), look_cursor.0) {
        (Some(Intent::Look), _) => {
            look_cursor.0 = look_cursor.0.xor(Some(shown.hero.square));
            dialogs.close_all();
            None
        }
        (Some(Intent::Step(direction)), Some(square)) => {
            let next = square + direction.offset();
            look_cursor.0 =
                Some(if grid_index(shown.size, next).is_some() { next } else { square });
            None
        }
        (Some(Intent::Step(direction)), None) => {
            Some(Intent::ActAndStay(PlayerAction::Move(direction)))
        }
        (Some(Intent::Choose), _) => look_cursor.0.take().map(Intent::ClickSquare),
        (other, _) => other,
    };
}

/// A click becomes whatever suits its square.
pub(super) fn interpret_click(
    rules: Res<Rulebook>,
    shown: Res<Shown>,
    mut pending: ResMut<PendingIntent>,
) {
    if let Some(Intent::ClickSquare(square)) = pending.0 {
        pending.0 = Some(meaning_of_click(&rules, &shown, square));
    }
}

fn meaning_of_click(rules: &Rules, shown: &Shown, square: IVec2) -> Intent {
    let has_an_item = shown.square(square).is_some_and(|known| known.item.is_some());
    // A fountain is taller than its square, and its upper half is what people click on.
    let below = square + IVec2::Y;
    let is_above_a_fountain = shown
        .square(below)
        .and_then(|known| known.feature)
        .is_some_and(|it| rules.features[it.kind].fountain);
    let is_bare = shown.monster_at(square).is_none() && !has_an_item && square != shown.hero.square;
    let square =
        if is_bare && is_above_a_fountain && shown.beside.is_empty() { below } else { square };
    let is_the_hero = square == shown.hero.square;
    match Direction::of(square - shown.hero.square) {
        _ if is_the_hero && has_an_item => Intent::Verb(Verb::Take),
        _ if is_the_hero && shown.way_at(square).is_some() => Intent::Act(PlayerAction::TakeStairs),
        _ if is_the_hero => Intent::Act(PlayerAction::Wait),
        _ if shown.beside.iter().any(|it| it.square == square) => {
            Intent::Open(Dialog::Feature(square))
        }
        Some(direction) => Intent::Act(PlayerAction::Move(direction)),
        None => Intent::AutoMove(AutoMove::Square(square)),
    }
}

/// A bare verb is done at once, or opens the menu that asks for what it takes.
pub(super) fn ask_what_verb_takes(
    rules: Res<Rulebook>,
    shown: Res<Shown>,
    mut pending: ResMut<PendingIntent>,
) {
    let Some(Intent::Verb(verb)) = pending.0 else { return };
    let (takes, bare) = (rules.takes(verb), Action::new(verb));
    let is_answered_beside = shown.offers(&rules, verb);
    let could_use_an_item = || rules.items.values().any(|def| def.takes(&rules, verb));
    let has_a_rule = rules.fallback(verb.into()).is_some();
    pending.0 = Some(match (takes.items, takes.place) {
        _ if takes.gold => Intent::Open(Dialog::Aim(AimKind::Gold, bare)),
        (ItemsTaken::Underfoot, _) if !shown.underfoot.is_empty() => {
            let only = shown.only_item_to_take(&rules).or(shown
                .underfoot
                .last()
                .copied()
                .filter(|_| verb != Verb::Take));
            only.map_or(Intent::Open(Dialog::Pile), |item| Action::on(verb, item).into())
        }
        (ItemsTaken::None, PlaceTaken::Direction) => {
            Intent::Open(Dialog::Aim(AimKind::Direction, bare))
        }
        (ItemsTaken::None, PlaceTaken::Beside | PlaceTaken::None)
            if !is_answered_beside && !has_a_rule && could_use_an_item() =>
        {
            Intent::Open(Dialog::Use(verb))
        }
        (ItemsTaken::None | ItemsTaken::Underfoot, _) => bare.into(),
        // The game says that there is nothing to do it at.
        (_, PlaceTaken::Beside) if !is_answered_beside && !has_a_rule => bare.into(),
        _ => Intent::Open(Dialog::Use(verb)),
    });
}

/// An action at a feature asks which is meant, if several would do.
pub(super) fn ask_which_feature(
    rules: Res<Rulebook>,
    shown: Res<Shown>,
    mut pending: ResMut<PendingIntent>,
) {
    if let Some(Intent::Act(PlayerAction::Do(action @ Action { verb, item, aim: None }))) =
        pending.0
        && rules.takes(verb).looks_beside(item.is_some())
        && shown.features_for(&rules, verb).nth(1).is_some()
    {
        pending.0 = Some(Intent::Open(Dialog::WhichFeature(action)));
    }
}

/// The last of the systems that carry an intent out. Whatever is left over is dropped.
pub(super) fn send_action(
    mut pending: ResMut<PendingIntent>,
    mut dialogs: ResMut<DialogStack>,
    mut look_cursor: ResMut<LookCursor>,
    mut floor_map: ResMut<FloorMap>,
    mut actions: MessageWriter<PlayerAction>,
) {
    let action = match pending.0.take() {
        Some(Intent::Act(action)) => {
            dialogs.close_all();
            action
        }
        Some(Intent::ActAndStay(action)) => action,
        _ => return,
    };
    look_cursor.set_if_neq(LookCursor(None));
    floor_map.set_if_neq(FloorMap(false));
    actions.write(action);
}
