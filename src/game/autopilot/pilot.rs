//! `Autopilot`: the automatic move under way, and what it remembers from one to the next.

use bevy::prelude::*;

use super::{
    danger::{Danger, deadly_dweller},
    order::{AutoMove, Stop},
    plan::Planner,
    surroundings::{Surroundings, is_walked_up_to},
};
use crate::{
    game::{
        actions::PlayerAction,
        events::GameEvent,
        perception::{HORIZON, KnownMonster, Perception},
    },
    rules::{
        Id, Item, Rules, Stat, Tone,
        defs::{EngineMessage, FeatureDef, MonsterDef},
    },
};

/// A rest ends after this many turns, even if it has done no good.
const LONGEST_REST: u32 = 300;
/// Any other move ends after this many steps, in case something keeps turning it round.
const LONGEST_WALK: u32 = 2000;

/// Makes automatic moves. Use a new one for each game.
#[derive(Default)]
pub(crate) struct Autopilot {
    order: Option<AutoMove>,
    steps: u32,
    before: Option<Surroundings>,
    /// The warnings that have been given, each with the last turn on which it applied.
    given: Vec<(Stop, i64)>,
    floor: FloorNotes,
}

/// What has been learnt of the floor that the hero is on.
#[derive(Default)]
struct FloorNotes {
    /// Enemies that stay put, as they were last seen.
    lurkers: Vec<KnownMonster>,
    /// The kinds of monster that have been seen.
    met: Vec<Id<MonsterDef>>,
    passed_over: Vec<(IVec2, Item)>,
    /// The squares of the features that the hero has stood on or beside.
    visited: Vec<IVec2>,
}

impl Autopilot {
    pub(crate) fn begin(&mut self, order: AutoMove) {
        (self.order, self.steps, self.before) = (Some(order), 0, None);
    }

    pub(crate) fn stop(&mut self) {
        self.order = None;
    }

    /// The move under way, if there is one.
    pub(crate) fn order(&self) -> Option<AutoMove> {
        self.order
    }

    /// Stops for bad news, which says why by itself.
    pub(crate) fn hear(&mut self, event: &GameEvent) {
        match event {
            GameEvent::Began => *self = Self::default(),
            // A fountain that was only passed in a fight is still to be visited.
            GameEvent::Perceived(now)
                if self.order != Some(AutoMove::Explore) && now.threats().next().is_none() =>
            {
                _ = self.floor.visit(now)
            }
            GameEvent::Travelled => (self.order, self.floor) = (None, default()),
            GameEvent::Said(_, Tone::Bad) | GameEvent::Asked(_) | GameEvent::Died(_) => self.stop(),
            _ => {}
        }
    }

    /// The next action of the move under way, or else why it has stopped.
    pub(crate) fn next(&mut self, rules: &Rules, known: &Perception) -> Result<PlayerAction, Stop> {
        let order = self.order.take().ok_or(Stop::Done)?;
        let danger = self.floor.survey(rules, known);
        // A thief that has gone and come back is warned of again.
        if known.threats().next().is_none() {
            self.given
                .retain(|(it, _)| !matches!(it, Stop::Because(EngineMessage::LossWarning, _)));
        }
        if let Some(before) = self.before.take() {
            let untaken = known.items_underfoot().find(|(uid, _)| Some(*uid) == before.taking);
            self.floor.passed_over.extend(untaken.map(|(_, it)| (known.hero.square, it.item)));
            before.check_for_news(order, rules, known, &danger)?;
        }
        let reached = if order == AutoMove::Fight { Vec::new() } else { self.floor.visit(known) };
        let reached = reached
            .into_iter()
            .map(|kind| &rules.features[kind])
            .find(|def| is_walked_up_to(rules, def));
        if let Some(def) = reached.filter(|_| order == AutoMove::Explore && self.steps > 0) {
            return Err(Stop::Because(EngineMessage::SightAppears, def.name.clone()));
        }
        match order {
            AutoMove::Rest if self.steps >= LONGEST_REST => {
                return Err(EngineMessage::StillUnwell.into());
            }
            _ if self.steps >= LONGEST_WALK => return Err(EngineMessage::NoWay.into()),
            _ => {}
        }
        let FloorNotes { met, passed_over, visited, .. } = &self.floor;
        let dweller = deadly_dweller(rules, known, met);
        let planner = Planner {
            rules,
            known,
            danger: &danger,
            dweller,
            passed_over,
            visited,
            steps: self.steps,
        };
        let (action, warnings) = match planner.choose(order) {
            // The stairs underfoot are the quickest way out of anything.
            Ok(PlayerAction::TakeStairs) => return Ok(PlayerAction::TakeStairs),
            Err(Stop::Done) => return Err(Stop::Done),
            chosen => {
                let (warnings, action) = (planner.judge_state(order)?, chosen?);
                (action.clone(), [warnings, planner.judge_step(order, &action)?].concat())
            }
        };
        self.warn(warnings, known.stat(Stat::Turn))?;

        let is_the_last = matches!(
            (order, &action),
            (AutoMove::Fight, _) | (AutoMove::Fetch(_), PlayerAction::Do(_))
        );
        (self.order, self.steps) = ((!is_the_last).then_some(order), self.steps + 1);
        self.before = Some(Surroundings::before(&action, rules, known, &danger));
        Ok(action)
    }

    /// Stops with the first of `warnings` that is new. One that has not applied for a while is new again.
    fn warn(&mut self, warnings: Vec<Stop>, turn: i64) -> Result<(), Stop> {
        self.given.retain(|(_, last)| turn - last <= HORIZON);
        let new =
            warnings.iter().find(|it| self.given.iter().all(|(given, _)| given != *it)).cloned();
        // Two warnings about one thing make one stop.
        let subject = |stop: &Stop| {
            if let Stop::Because(_, thing) = stop { thing.clone() } else { default() }
        };
        for warning in warnings {
            match self.given.iter_mut().find(|(given, _)| *given == warning) {
                Some((_, last)) => *last = turn,
                None if new.as_ref().map(subject) == Some(subject(&warning)) => {
                    self.given.push((warning, turn))
                }
                None => {}
            }
        }
        new.map_or(Ok(()), Err)
    }
}

impl FloorNotes {
    /// Notes the features under and beside the hero, and returns the kinds of those beside that are new.
    fn visit(&mut self, known: &Perception) -> Vec<Id<FeatureDef>> {
        let here = known.hero.square;
        let is_on_one = known.square(here).is_some_and(|it| it.feature.is_some());
        self.visited.extend((is_on_one && !self.visited.contains(&here)).then_some(here));
        let new: Vec<_> =
            known.beside.iter().filter(|it| !self.visited.contains(&it.square)).collect();
        self.visited.extend(new.iter().map(|it| it.square));
        new.iter().map(|it| it.facts.kind).collect()
    }

    /// Judges the danger from the enemies that are perceived or remembered, and notes those worth remembering.
    fn survey(&mut self, rules: &Rules, known: &Perception) -> Danger {
        self.lurkers.retain(|it| !known.sees(it.square) && known.square_of(it.uid).is_none());
        let danger = Danger::of(rules, known, &self.lurkers);
        self.lurkers =
            danger.enemies.iter().filter(|it| it.stays_put()).map(|it| it.known).collect();
        for foe in known.monsters.iter().filter_map(|it| it.facts) {
            self.met.extend((!self.met.contains(&foe.kind)).then_some(foe.kind));
        }
        danger
    }
}
