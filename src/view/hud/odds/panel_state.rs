//! What the odds panel has to show: the odds as they are, as they were, and what came up.

use bevy::prelude::*;

use super::pages::OddsPage;
use crate::{
    game::{GameEvent, Rulebook, perception::InventoryEntry},
    rules::{
        Fault, Id, Rules, Stat, Verb,
        defs::{FeatureDef, IntrinsicDuration, Label, Outcome},
        odds::{Odds, OddsQuery, OddsRow},
    },
    view::{
        intent::OddsSelection,
        playback::{Presented, Shown},
    },
};

/// The odds that the panel shows, with the last try and the odds from before a reload.
#[derive(Resource, Default)]
pub(super) struct OddsPanelState {
    query: Option<OddsQuery>,
    pub odds: Option<Result<Odds, Fault>>,
    /// The verb that `odds` are of, which is the one selected only if that can be done here.
    pub weighed: OddsSelection,
    pub item: Option<InventoryEntry>,
    pub last: LastTry,
    /// The rows as they were, if the rules have just changed.
    pub before: Option<Vec<OddsRow>>,
}

/// What came of the last try, with the odds as they stood before it.
#[derive(Default)]
pub(super) struct LastTry {
    square: IVec2,
    pub tried: OddsSelection,
    pub rows: Vec<OddsRow>,
    /// Rolled, but not yet shown by the animation.
    coming: Vec<Id<Outcome>>,
    pub lit: Vec<Id<Outcome>>,
    /// Whether the monsters have yet to move, so that a death would be the try's own doing.
    is_under_way: bool,
}

impl LastTry {
    /// Whether the hero has tried, and the result is still to be shown.
    pub(super) fn is_undecided(&self) -> bool {
        self.is_under_way && self.lit.is_empty() && !self.rows.is_empty()
    }

    /// The rows with a label that came up.
    pub(super) fn came_up(&self) -> Vec<&OddsRow> {
        self.rows.iter().filter(|row| row.label.is_some() && self.lit.contains(&row.id)).collect()
    }

    /// Shows the outcomes that have been rolled so far.
    fn light_up(&mut self) {
        self.lit.append(&mut self.coming);
    }
}

/// On coming to a feature, its odds take the place of a meal's or a gaze's. In a Descent, any step puts those away.
pub(super) fn follow_the_hero(
    shown: Res<Shown>,
    mut selection: ResMut<OddsSelection>,
    mut stood_at: Local<IVec2>,
    mut was_beside: Local<Option<(IVec2, Id<FeatureDef>)>>,
) {
    let beside = shown.beside.as_ref().zip(shown.facts.feature).map(|((at, _), it)| (*at, it.kind));
    let is_new = std::mem::replace(&mut *was_beside, beside) != beside && beside.is_some();
    let has_moved = std::mem::replace(&mut *stood_at, shown.hero.square) != shown.hero.square;
    if (is_new || has_moved && shown.floor.is_some())
        && shown.stat(Stat::Turn) > 0
        && !selection.needs_a_feature()
    {
        selection.verb = Verb::Quaff;
    }
}

pub(super) fn note_outcomes(
    mut events: MessageReader<Presented>,
    rules: Res<Rulebook>,
    shown: Res<Shown>,
    selection: Res<OddsSelection>,
    mut state: ResMut<OddsPanelState>,
) {
    for event in events.read() {
        match &**event {
            GameEvent::Began => state.last = LastTry::default(),
            GameEvent::Tried(odds) => {
                let rows = odds
                    .iter()
                    .flat_map(|odds| with_gains_named(&rules, Odds::clone(odds)).rows)
                    .collect();
                state.last = LastTry {
                    square: shown.hero.square,
                    tried: OddsSelection::of(selection.possible(&rules, &shown).0),
                    rows,
                    is_under_way: true,
                    ..default()
                };
            }
            GameEvent::Outcome(id) => state.last.coming.push(*id),
            GameEvent::TimePassed if state.last.is_under_way => {
                state.last.light_up();
                state.last.is_under_way = false;
            }
            GameEvent::Died(_) if state.last.is_under_way => {
                state.last.coming.push(OddsRow::death());
                state.last.light_up();
            }
            GameEvent::Said(..) if !state.last.coming.is_empty() => state.last.light_up(),
            _ => {}
        }
    }
    if state.last.square != shown.hero.square && !state.last.lit.is_empty() {
        state.last = LastTry::default();
    }
}

pub(super) fn weigh_selection(
    rules: Res<Rulebook>,
    shown: Res<Shown>,
    selection: Res<OddsSelection>,
    mut state: ResMut<OddsPanelState>,
    mut page: ResMut<OddsPage>,
) {
    (state.weighed.verb, state.item) = selection.possible(&rules, &shown);
    let query =
        shown.query(&rules, state.weighed.verb, state.item.as_ref().map(InventoryEntry::facts));
    if query != state.query || rules.is_changed() {
        let old = std::mem::replace(
            &mut state.odds,
            query
                .as_ref()
                .map(|query| query.weigh(&rules).map(|odds| with_gains_named(&rules, odds))),
        );
        let script = |query: &Option<OddsQuery>| query.as_ref().map(|it| it.script);
        let is_same_table = script(&query) == script(&state.query);
        if !is_same_table {
            page.set_if_neq(OddsPage(0));
        }
        match old {
            Some(Ok(old)) if rules.is_changed() && is_same_table => state.before = Some(old.rows),
            // What a reload changes in the game is shown a moment after the rules themselves.
            _ if is_same_table
                && state
                    .query
                    .as_ref()
                    .is_some_and(|it| it.facts.hero.stat(Stat::Turn) == shown.stat(Stat::Turn)) => {
            }
            _ => state.before = None,
        }
        state.query = query;
    }
}

/// Gains get rows of their own, except where a table's row already stands for exactly that.
fn with_gains_named(rules: &Rules, mut odds: Odds) -> Odds {
    let labelled: Vec<_> =
        odds.possible().filter(|row| row.is_listed).map(|row| row.chance.clone()).collect();
    for row in
        odds.rows.iter_mut().filter(|row| row.label.is_none() && !labelled.contains(&row.chance))
    {
        let Some((id, lasting)) = IntrinsicDuration::of(row.id) else { continue };
        let def = &rules.intrinsics[id];
        let suffix = if lasting == IntrinsicDuration::Temporary {
            rules.label(Label::ForAWhile)
        } else {
            ""
        };
        row.label = def
            .about
            .as_ref()
            .map(|_| format!("{}{suffix}", def.short.as_ref().unwrap_or(&def.name)));
        (row.tone, row.aside) = (def.tone, labelled.len() > 4);
    }
    odds
}
