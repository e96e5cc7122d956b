//! What the odds panel has to show: the odds as they are, as they were, and what came up.

use bevy::prelude::*;

use super::{
    odds_pages::OddsPage,
    stake::{Bet, Stake},
};
use crate::{
    game::{GameEvent, Rulebook, perception::InventoryEntry},
    rules::{
        Fault, Id, Rules, Stat,
        defs::{FeatureDef, IntrinsicDuration, Outcome},
        odds::{Odds, OddsQuery, OddsRow},
    },
    view::playback::{Presented, Shown},
};

#[derive(Resource, Default)]
pub(super) struct Ledger {
    query: Option<OddsQuery>,
    pub odds: Option<Result<Odds, Fault>>,
    pub bet: Bet,
    pub item: Option<InventoryEntry>,
    pub last: LastTry,
    /// The rows as they were, if the rules have just changed.
    pub before: Option<Vec<OddsRow>>,
}

/// What came of the last try, with the odds as they stood before it.
#[derive(Default)]
pub(super) struct LastTry {
    square: IVec2,
    pub bet: Bet,
    pub rows: Vec<OddsRow>,
    /// Rolled, but not yet shown by the animation.
    coming: Vec<Id<Outcome>>,
    pub lit: Vec<Id<Outcome>>,
    /// Whether the monsters have yet to move, so that a death would be the try's own doing.
    is_under_way: bool,
}

impl LastTry {
    /// Shows the outcomes that have been rolled so far.
    fn light_up(&mut self) {
        self.lit.append(&mut self.coming);
    }
}

/// On coming to a feature, its odds take the place of a meal's or a gaze's.
pub(super) fn follow_the_hero(
    shown: Res<Shown>,
    mut stake: ResMut<Stake>,
    mut was_beside: Local<Option<(IVec2, Id<FeatureDef>)>>,
) {
    let beside = shown.beside.as_ref().zip(shown.facts.feature).map(|((at, _), it)| (*at, it.kind));
    let is_new = std::mem::replace(&mut *was_beside, beside) != beside && beside.is_some();
    if is_new && shown.stat(Stat::Turn) > 0 && !stake.bet.needs_feature() {
        stake.bet = Bet::Quaff;
    }
}

pub(super) fn note_outcomes(
    mut events: MessageReader<Presented>,
    rules: Res<Rulebook>,
    shown: Res<Shown>,
    stake: Res<Stake>,
    mut ledger: ResMut<Ledger>,
) {
    for event in events.read() {
        match &**event {
            GameEvent::Began => ledger.last = LastTry::default(),
            GameEvent::Tried(odds) => {
                let rows = odds
                    .iter()
                    .flat_map(|odds| with_gains_named(&rules, Odds::clone(odds)).rows)
                    .collect();
                ledger.last = LastTry {
                    square: shown.hero.square,
                    bet: stake.placed(&rules, &shown).0,
                    rows,
                    is_under_way: true,
                    ..default()
                };
            }
            GameEvent::Outcome(id) => ledger.last.coming.push(*id),
            GameEvent::TimePassed if ledger.last.is_under_way => {
                ledger.last.light_up();
                ledger.last.is_under_way = false;
            }
            GameEvent::Died(_) if ledger.last.is_under_way => {
                ledger.last.coming.push(OddsRow::death());
                ledger.last.light_up();
            }
            GameEvent::Said(..) if !ledger.last.coming.is_empty() => ledger.last.light_up(),
            _ => {}
        }
    }
    if ledger.last.square != shown.hero.square && !ledger.last.lit.is_empty() {
        ledger.last = LastTry::default();
    }
}

pub(super) fn weigh(
    rules: Res<Rulebook>,
    shown: Res<Shown>,
    stake: Res<Stake>,
    mut ledger: ResMut<Ledger>,
    mut page: ResMut<OddsPage>,
) {
    (ledger.bet, ledger.item) = stake.placed(&rules, &shown);
    let query =
        shown.query(&rules, ledger.bet.verb(), ledger.item.as_ref().map(InventoryEntry::facts));
    if query != ledger.query || rules.is_changed() {
        let old = std::mem::replace(
            &mut ledger.odds,
            query
                .as_ref()
                .map(|query| query.weigh(&rules).map(|odds| with_gains_named(&rules, odds))),
        );
        let script = |query: &Option<OddsQuery>| query.as_ref().map(|it| it.script);
        let same_bet = script(&query) == script(&ledger.query);
        if !same_bet {
            page.set_if_neq(OddsPage(0));
        }
        match old {
            Some(Ok(old)) if rules.is_changed() && same_bet => ledger.before = Some(old.rows),
            // What a reload changes in the game is shown a moment after the rules themselves.
            _ if same_bet
                && ledger
                    .query
                    .as_ref()
                    .is_some_and(|it| it.facts.hero.stat(Stat::Turn) == shown.stat(Stat::Turn)) => {
            }
            _ => ledger.before = None,
        }
        ledger.query = query;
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
        let suffix = if lasting == IntrinsicDuration::Temporary { ", a while" } else { "" };
        row.label = def
            .about
            .as_ref()
            .map(|_| format!("{}{suffix}", def.short.as_ref().unwrap_or(&def.name)));
        (row.tone, row.aside) = (def.tone, labelled.len() > 4);
    }
    odds
}
