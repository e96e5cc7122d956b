//! How the careful bot fights.

use super::careful::CarefulBot;
use crate::{
    game::{
        actions::{Action, Aim, PlayerAction},
        grid::{Direction, SquareSet, distance},
        perception::{KnownMonster, Risk, Router, Sighting},
    },
    rules::{
        Stat, Verb,
        defs::{Ability, Footing, MonsterDef},
    },
};

/// How far a ray must be able to fly, for the bot to trust that it will not bounce back.
const SAFE_FLIGHT: i32 = 6;
/// The most steps that it backs away in one fight.
const MAX_RETREATS: u32 = 16;

impl<'a> CarefulBot<'a> {
    /// Steps out of the way of a breath or a ray that is about to come.
    pub(super) fn dodge(&mut self) -> Option<PlayerAction> {
        let (router, here) = (self.router(Risk::Nothing), self.known.hero.square);
        let mut squares = self.danger.dodges(self.known.stat(Stat::Hp) / 2).into_iter();
        let square = squares.find(|&at| router.risk_of(at) == Some(Risk::Nothing))?;
        Direction::of(square - here).map(PlayerAction::Move)
    }

    /// Backs away for a while from enemies that would win the fight, if none of them can keep up and strike.
    pub(super) fn retreat(&mut self) -> Option<PlayerAction> {
        let (known, here) = (self.known, self.known.hero.square);
        let near: Vec<_> = known
            .threats()
            .filter(|it| distance(it.square, here) <= 2 && !self.is_bound_to_water(it))
            .collect();
        let toll = |it: &&KnownMonster| match (it.sighting, it.facts) {
            (Sighting::Seen(_, health, _), Some(foe)) => self.appraiser().toll_of(foe, health.hp),
            _ => 0.0,
        };
        let is_outmatched = near.iter().map(toll).sum::<f64>() > 0.7 * known.stat(Stat::Hp) as f64;
        if !is_outmatched || self.is_fleeing() || self.notes.retreats >= MAX_RETREATS {
            return None;
        }
        let crowd =
            SquareSet::of(known.size, near.iter().flat_map(|it| Direction::around(it.square)));
        let router = Router { avoided: Some(&crowd), ..self.router(Risk::Nothing) };
        let is_clear = |at, gap| near.iter().all(|it| distance(it.square, at) >= gap);
        let route = [9, 5, 3].into_iter().find_map(|gap| router.nearest(|at| is_clear(at, gap)))?;
        self.notes.retreats += 1;
        route.first.map(PlayerAction::Move)
    }

    /// Zaps a wand at an enemy in line, if fighting it by hand would cost much, and the last zap did it any harm.
    pub(super) fn shoot(&mut self) -> Option<PlayerAction> {
        let (rules, known, here) = (self.rules, self.known, self.known.hero.square);
        let wand = known
            .inventory
            .iter()
            .find(|it| rules.items[it.item.kind].aims && it.item.charges > 0)?;
        let (way, target) = known.threats().find_map(|foe| {
            let Sighting::Seen(_, health, _) = foe.sighting else { return None };
            let target = (foe.uid, health.hp);
            let way = Direction::of((foe.square - here).signum())?;
            let mut flight = (1..=SAFE_FLIGHT).map(|steps| here + way.offset() * steps);
            let is_clear = |at| {
                known.terrain_at(at).is_some_and(|id| rules.terrains[id].footing != Footing::Solid)
            };
            let is_safe = flight.clone().all(is_clear) || known.hero.can(Ability::Reflects);
            let is_costly = || {
                foe.facts.is_some_and(|it| {
                    self.appraiser().toll_of(it, health.hp) * 3.0 > known.stat(Stat::Hp) as f64
                })
            };
            let was_unharmed = self.notes.zapped == Some(target);
            let is_in_line = flight.any(|at| at == foe.square);
            (is_safe && is_in_line && !was_unharmed && is_costly()).then_some((way, target))
        })?;
        self.notes.zapped = Some(target);
        Some(Action::on(Verb::Zap, wand.uid).aimed(Aim::Direction(way)).into())
    }

    fn kind_of(&self, monster: &KnownMonster) -> Option<&'a MonsterDef> {
        let Sighting::Seen(kind, ..) = monster.sighting else { return None };
        Some(&self.rules.monsters[kind])
    }

    /// Whether `monster` is best left alone: peaceful, dangerous to touch, or far too strong.
    pub(super) fn shuns(&self, monster: &KnownMonster) -> bool {
        const OUT_OF_ITS_DEPTH: i64 = 9;
        let Sighting::Seen(kind, _, mind) = monster.sighting else { return false };
        let def = &self.rules.monsters[kind];
        !mind.hostile
            || monster
                .facts
                .is_some_and(|foe| !self.known.harm_of_striking(self.rules, foe).is_none())
            || i64::from(def.level) > self.known.stat(Stat::Xl) + OUT_OF_ITS_DEPTH
    }

    fn is_bound_to_water(&self, monster: &KnownMonster) -> bool {
        self.kind_of(monster).is_some_and(|def| def.abilities.contains(&Ability::Aquatic))
    }

    /// Strikes the weakest enemy beside the hero, ignoring those that are better left behind.
    pub(super) fn defend(&mut self) -> Option<PlayerAction> {
        let here = self.known.hero.square;
        let is_slow = |it| self.kind_of(it).is_some_and(|def| def.speed < 12);
        let beside = self.known.threats().filter(|it| distance(it.square, here) == 1);
        let worth_a_blow =
            beside.filter(|it| !(self.shuns(it) || self.is_fleeing() && is_slow(it)));
        let hp = |it: &&KnownMonster| {
            if let Sighting::Seen(_, health, _) = it.sighting { health.hp } else { 0 }
        };
        Direction::of(worth_a_blow.min_by_key(hp)?.square - here).map(PlayerAction::Move)
    }

    /// Goes for enemies in sight. Usually waits for an approaching one to take the last step.
    pub(super) fn hunt(&mut self) -> Option<PlayerAction> {
        let is_prey = |it: &&KnownMonster| {
            let stands_its_ground =
                matches!(it.sighting, Sighting::Seen(_, _, mind) if mind.fleeing == 0);
            let is_best_left_asleep = || match (it.sighting, it.facts) {
                (Sighting::Seen(_, health, mind), Some(foe)) if mind.asleep => {
                    self.appraiser().toll_of(foe, health.hp) * 2.5
                        > self.known.stat(Stat::Hp) as f64
                }
                _ => false,
            };
            it.plainly
                && stands_its_ground
                && !self.shuns(it)
                && !self.is_bound_to_water(it)
                && !is_best_left_asleep()
        };
        let prey: Vec<_> = self.known.monsters.iter().filter(is_prey).map(|it| it.square).collect();
        if prey.is_empty() || self.is_fleeing() || self.is_impatient() {
            return None;
        }
        let route = self.router(Risk::Crowds).nearest(|square| prey.contains(&square))?;
        let is_coming = self.known.threats().any(|it| it.square == route.end);
        if route.steps == 2 && is_coming && self.dice.below(3) > 0 {
            return Some(PlayerAction::Wait);
        }
        self.step(route.first?)
    }
}
