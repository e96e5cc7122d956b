//! Keeps the panel's table, and its cursor, true to what the hero has and where she stands.

use bevy::{prelude::*, ui::UiGlobalTransform};

use crate::{
    game::Rulebook,
    rules::{Id, defs::FeatureDef, situation::Gamble},
    view::{
        intent::OddsSelection,
        playback::{Presented, Shown, hero_has_arrived},
        screen::Screen,
        state::{OddsCursor, OddsPart},
    },
};

/// On coming to a feature, its odds take the place of a meal's or a gaze's. In a Descent, any step puts those away.
pub(super) fn update_selection(
    (rules, shown, screen): (Res<Rulebook>, Res<Shown>, Res<State<Screen>>),
    events: MessageReader<Presented>,
    mut selection: ResMut<OddsSelection>,
    mut stood_at: Local<IVec2>,
    mut was_beside: Local<Option<(IVec2, Id<FeatureDef>)>>,
) {
    let has_arrived = hero_has_arrived(events);
    if !has_arrived && !shown.is_changed() && !selection.is_changed() && !rules.is_changed() {
        return;
    }
    let beside = shown.beside.first().map(|it| (it.square, it.facts.kind));
    let is_new = std::mem::replace(&mut *was_beside, beside) != beside && beside.is_some();
    let has_moved = std::mem::replace(&mut *stood_at, shown.hero.square) != shown.hero.square;
    let mut next = *selection;
    if **screen != Screen::Gallery && (is_new || has_arrived || has_moved && shown.floor.is_some())
    {
        next = if next.gamble.is_at_a_feature(&rules) { next } else { default() };
        let suits = shown.features_for(&rules, next.gamble.trigger).next().map(|it| it.facts.kind);
        next.gamble.feature = suits.or(beside.map(|(_, kind)| kind)).or(next.gamble.feature);
        next.gamble.reply = None;
    }
    next = next.updated(&rules, &shown);
    if next.gamble.script(&rules).is_none() && shown.asking.is_none() {
        let is_the_hall = shown.floor.is_none() && !screen.is_watched();
        let first_tab = || {
            Some(
                Gamble::of_table(&rules, rules.tables.values().next().filter(|_| is_the_hall)?)
                    .into(),
            )
        };
        next = OddsSelection::of_feature(&rules, &shown).or_else(first_tab).unwrap_or_default();
    }
    selection.set_if_neq(next);
}

/// When its part has gone with the table, the keyboard's cursor goes to the first row, or else back to the hero.
pub(super) fn keep_cursor_on_the_panel(
    screen: Res<State<Screen>>,
    parts: Query<(&OddsPart, &UiGlobalTransform, &InheritedVisibility)>,
    mut cursor: ResMut<OddsCursor>,
) {
    let in_sight = || parts.iter().filter(|(.., visible)| visible.get());
    if cursor.on.is_none()
        || !screen.is_changed() && in_sight().any(|(part, ..)| Some(*part) == cursor.on)
    {
        return;
    }
    let rows = in_sight().filter(|(part, ..)| matches!(part, OddsPart::Row(_)));
    let first = rows.min_by_key(|(_, at, _)| at.translation.y as i32).map(|(part, ..)| *part);
    let on = first.filter(|_| cursor.is_keyed && !screen.is_changed());
    *cursor = OddsCursor { on, is_keyed: on.is_some(), has_chosen: false };
}
