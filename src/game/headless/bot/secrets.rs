//! How the careful bot goes after what a gaze has shown it: on the floor, under water or behind a wall.

use bevy::prelude::*;

use super::careful::CarefulBot;
use crate::{
    game::{
        actions::PlayerAction,
        grid::{Direction, distance},
        perception::Risk,
        world::KnownItem,
    },
    rules::{
        Stat,
        defs::{Footing, Hook},
        eval::FeatureFacts,
        script_id::ScriptId,
    },
};

/// The most turns that the bot spends searching a wall.
const MAX_SEARCHES: u32 = 25;

impl CarefulBot<'_> {
    /// Steps on to any feature that it knows to be worth stepping on.
    pub(super) fn collect(&mut self) -> Option<PlayerAction> {
        let (rules, known, appraiser) = (self.rules, self.known, self.appraiser());
        if self.is_fleeing() || !self.is_at_leisure() {
            return None;
        }
        let kinds = known.known_squares().filter_map(|(at, it)| Some((at, it.feature?.kind)));
        let mut prizes = kinds.filter(|&(at, kind)| {
            rules.features[kind].on.has(Hook::Enter)
                && at != known.hero.square
                && !self.notes.entered.contains(&at)
        });
        let (square, _) = prizes.find(|&(_, kind)| {
            let facts = known.facts.clone().beside(Some(FeatureFacts::blank(kind)));
            known.harm_of_entering(rules, kind, false).is_none()
                && appraiser.worth_of_script(ScriptId::Feature(kind, Hook::Enter.into()), facts)
                    > 0.0
        })?;
        let next = self.head_for(Risk::Water, |at| at == square);
        self.notes.entered.extend((distance(square, known.hero.square) == 1).then_some(square));
        next
    }

    /// Walks into whatever a gaze has shown to be a monster in hiding.
    pub(super) fn unmask(&mut self) -> Option<PlayerAction> {
        let is_fit = self.known.stat(Stat::Hp) * 2 > self.known.stat(Stat::MaxHp);
        let lurker =
            self.notes.lurker.filter(|_| is_fit && self.is_at_leisure() && !self.is_fleeing())?;
        let Some(way) = Direction::of(lurker - self.known.hero.square) else {
            return self.head_for(Risk::Crowds, |at| distance(at, lurker) == 1);
        };
        self.notes.lurker = None;
        Some(PlayerAction::Move(way))
    }

    /// Searches the wall in front of an item that has been detected in the rock.
    pub(super) fn search_for_a_vault(&mut self) -> Option<PlayerAction> {
        let (rules, known) = (self.rules, self.known);
        if self.is_fleeing() || !self.is_at_leisure() || self.notes.searches >= MAX_SEARCHES {
            return None;
        }
        let mut squares = known.known_squares();
        let (loot, _) = squares
            .find(|(_, it)| matches!(it.item, Some(KnownItem::Class(_))) && it.terrain.is_none())?;
        let is_a_wall = |at| {
            known.terrain_at(at).is_some_and(|id| rules.terrains[id].footing == Footing::Solid)
        };
        let faces_it = |at: IVec2| {
            let way = (loot - at).signum();
            at + 2 * way == loot && way.x * way.y == 0 && is_a_wall(at + way)
        };
        if !faces_it(known.hero.square) {
            return self.head_for(Risk::Crowds, faces_it);
        }
        self.notes.searches += 1;
        Some(PlayerAction::Wait)
    }
}
