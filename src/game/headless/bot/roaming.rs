//! How the careful bot moves: fetching items, exploring, and taking stairs.

use bevy::prelude::*;

use super::careful::CarefulBot;
use crate::{
    game::{
        actions::{Action, PlayerAction},
        grid::Direction,
        perception::{Risk, Sighting},
        world::KnownItem,
    },
    rules::{
        Stat, Tone, Verb,
        defs::FloorDef,
        eval::{FeatureFacts, Way},
    },
};

/// The most times that the bot tries to pick something up from one square.
const MAX_GRABS: usize = 5;

impl CarefulBot<'_> {
    /// Steps or strikes in a direction, unless a monster is there that the bot should not attack.
    pub(super) fn step(&mut self, direction: Direction) -> Option<PlayerAction> {
        let square = self.known.hero.square + direction.offset();
        let is_in_the_way = self.known.monsters.iter().filter(|it| it.square == square).any(|it| {
            match it.sighting {
                Sighting::Seen(_, _, mind) if !mind.hostile => !mind.tame,
                _ => self.shuns(it) && !self.is_impatient() && !self.is_fleeing(),
            }
        });
        self.notes.wading = self.router(Risk::Water).risk_of(square) == Some(Risk::Water);
        (!is_in_the_way).then_some(PlayerAction::Move(direction))
    }

    /// A step on to any safe and empty square.
    pub(super) fn step_aside(&mut self) -> Option<PlayerAction> {
        let (router, here) = (self.router(Risk::Nothing), self.known.hero.square);
        let is_free =
            |at| router.risk_of(at) == Some(Risk::Nothing) && self.known.monster_at(at).is_none();
        let ways =
            Vec::from_iter(Direction::ALL.into_iter().filter(|way| is_free(here + way.offset())));
        self.dice.one_of(&ways).map(PlayerAction::Move)
    }

    /// A step towards the nearest goal, by the safest way that takes no more than `risk_allowed`.
    pub(super) fn head_for(
        &mut self,
        risk_allowed: Risk,
        is_goal: impl Fn(IVec2) -> bool,
    ) -> Option<PlayerAction> {
        // Going round a monster that slips in and out of sight could be a walk to and fro for ever.
        let least = if self.is_impatient() { Risk::Crowds } else { Risk::Nothing };
        let risks = [Risk::Nothing, Risk::Crowds, Risk::Traps, Risk::Water];
        let mut allowed = risks.into_iter().filter(|it| (least..=risk_allowed).contains(it));
        let route = allowed.find_map(|risk_allowed| self.router(risk_allowed).nearest(&is_goal))?;
        let direction = route.first?;
        let sidestep = self.router(Risk::Nothing);
        self.step(direction)
            .or_else(|| sidestep.nearest(is_goal)?.first.map(PlayerAction::Move))
            .or(Some(PlayerAction::Wait))
    }

    pub(super) fn fetch(&mut self) -> Option<PlayerAction> {
        let (known, here) = (self.known, self.known.hero.square);
        if self.is_fleeing() || known.stat(Stat::Airborne) != 0 {
            return None;
        }
        let is_untried = |square| {
            self.notes.grabs.iter().filter(|it| **it == (known.floor, square)).count() < MAX_GRABS
        };
        let mut wanted = Vec::new();
        for (at, square) in known.known_squares() {
            let Some(KnownItem::Seen(item)) = square.item else { continue };
            let is_wanted = self.wants(item) || self.notes.fetching == Some(at);
            let is_dry =
                self.router(Risk::Nothing).risk_of(at).is_some_and(|risk| risk < Risk::Traps);
            let is_worth_the_time = !self.is_impatient() || self.rules.items[item.kind].unique;
            if is_wanted && is_dry && is_worth_the_time && is_untried(at) {
                wanted.push((at, self.rules.items[item.kind].unique));
            }
        }
        self.notes.fetching = wanted.iter().find(|(_, is_unique)| *is_unique).map(|(at, _)| *at);
        // A unique item may be guarded, so the bot takes it last, and rests first.
        if wanted.iter().any(|(_, is_unique)| !is_unique) {
            wanted.retain(|(_, is_unique)| !is_unique);
        } else if !wanted.is_empty()
            && known.stat(Stat::Hp) * 4 < known.stat(Stat::MaxHp) * 3
            && self.known.harm_of_waiting(self.rules).is_none()
            && self
                .known
                .hero
                .held
                .iter()
                .all(|&(id, _)| self.rules.intrinsics[id].tone != Tone::Bad)
            && !self.is_in_danger()
        {
            self.notes.resting = true;
            return Some(PlayerAction::Wait);
        }
        if wanted.iter().any(|(at, _)| *at == here) {
            self.notes.grabs.push((known.floor, here));
            return Some(PlayerAction::Do(Action::new(Verb::Take)));
        }
        let is_goal = |square| wanted.iter().any(|(at, _)| *at == square);
        (!wanted.is_empty())
            .then(|| self.head_for(Risk::Crowds, is_goal))
            .flatten()
            .or_else(|| self.fetch_treasure())
    }

    fn fetch_treasure(&mut self) -> Option<PlayerAction> {
        let treasure = self.notes.fetching?;
        if treasure == self.known.hero.square {
            self.notes.grabs.push((self.known.floor, treasure));
            return Some(PlayerAction::Do(Action::new(Verb::Take)));
        }
        self.head_for(Risk::Traps, |square| square == treasure)
    }

    pub(super) fn explore(&mut self) -> Option<PlayerAction> {
        let floor = self.known.floor?;
        let ways_on = self.ways().iter().filter(|(_, way)| way.is_onward).count();
        let lacks_a_way =
            ways_on < self.known.ways.iter().filter(|it| it.is_onward && !it.is_shut).count();
        if self.is_fleeing()
            && self.next_floor().is_some()
            && self.rules.floors.get(floor).is_none_or(|def| def.bars.is_none())
        {
            return None;
        }
        let needs_care = self.rules.floors.get(floor).is_some_and(|def| !def.warns_of.is_empty());
        let is_in_haste = self.is_impatient() || self.is_running_low() && !needs_care;
        if is_in_haste && self.next_floor().is_some_and(|(_, is_onward)| is_onward) {
            return None;
        }
        let risk = match (lacks_a_way, ways_on) {
            (true, 0) => Risk::Water,
            (true, _) => Risk::Traps,
            _ => Risk::Crowds,
        };
        let router = self.router(Risk::Nothing);
        self.head_for(risk, |square| router.is_frontier(square))
    }

    /// The stairs known on this floor, with where each leads.
    fn ways(&self) -> Vec<(IVec2, Way)> {
        let features = self.known.known_squares().filter(|(_, it)| it.feature.is_some());
        let ways = features
            .filter_map(|(at, _)| Some((at, *self.known.way_at(at).filter(|it| !it.is_shut)?)));
        // Stairs can be seen from afar, across ground that is still unknown.
        let is_in_reach = |at| self.router(Risk::Water).nearest(|square| square == at).is_some();
        ways.filter(|&(at, _)| !self.is_impatient() || is_in_reach(at)).collect()
    }

    /// The stairs to take next, and whether they lead onward.
    /// Prefers an open, unfinished floor below: a side branch first, and at a fork the more inviting. Otherwise goes back.
    fn next_floor(&self) -> Option<(IVec2, bool)> {
        let floor = |way: &Way| &self.rules.floors[way.to.floor];
        let is_open = |to: &FloorDef| {
            to.bars
                .as_ref()
                .is_none_or(|bar| !bar.stops(self.rules, self.known.facts.clone(), IVec2::ZERO))
        };
        let (onward, back): (Vec<_>, Vec<_>) =
            self.ways().into_iter().partition(|(_, way)| way.is_onward);
        let unfinished = onward
            .iter()
            .filter(|(_, way)| is_open(floor(way)) && !self.notes.finished.contains(&way.to.floor));
        let onward = unfinished
            .min_by_key(|(_, way)| (floor(way).above.is_none(), self.dread_of(floor(way))));
        onward.map(|(at, _)| (*at, true)).or(back.first().map(|(at, _)| (*at, false)))
    }

    /// 1 for a threat that the hero has no answer to, and 0 for none.
    fn dread_of(&self, floor: &FloorDef) -> u8 {
        let answers = floor.threat.iter().map(|it| &it.answers);
        answers.filter(|it| !it.iter().any(|&id| self.known.hero.has(id))).count() as u8
    }

    pub(super) fn move_on(&mut self) -> Option<PlayerAction> {
        let Some((stairs, is_onward)) = self.next_floor() else {
            self.notes.finished.clear();
            self.notes.grabs.clear();
            return None;
        };
        if stairs != self.known.hero.square {
            return self.head_for(Risk::Water, |square| square == stairs);
        }
        let kind = self.known.square(stairs)?.feature?.kind;
        if !self.rules.can_take_stairs(
            self.known.facts.clone().beside(Some(FeatureFacts::blank(kind))),
            is_onward,
        ) {
            return None;
        }
        self.notes.finished.extend(self.known.floor.filter(|_| !is_onward));
        self.notes.fetching = None;
        Some(PlayerAction::TakeStairs)
    }
}
