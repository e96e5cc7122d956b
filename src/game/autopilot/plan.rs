//! Chooses the next step of an automatic move. `caution.rs` then judges whether it may be taken.

use bevy::prelude::*;

use super::{
    danger::Danger,
    enemy::Enemy,
    order::{AutoMove, Stop},
    surroundings::is_walked_up_to,
};
use crate::{
    game::{
        actions::{Action, PlayerAction},
        grid::{Direction, SquareSet, distance, grid_squares},
        perception::{KnownMonster, Perception, Risk, Route, Router},
        world::{KnownFeature, LyingItem},
    },
    rules::{
        Item, Rules, Verb,
        defs::{EngineMessage, Hook, MonsterDef},
    },
};

/// All that an automatic move goes by, for one step.
pub(super) struct Planner<'a> {
    pub rules: &'a Rules,
    pub known: &'a Perception,
    pub danger: &'a Danger,
    /// The monster that may be behind any door on this floor, if it would kill on sight.
    pub dweller: Option<&'a MonsterDef>,
    /// What exploring has tried and failed to pick up.
    pub passed_over: &'a [(IVec2, Item)],
    /// The features that the hero has stood beside.
    pub visited: &'a [IVec2],
    /// The steps taken so far.
    pub steps: u32,
}

impl Planner<'_> {
    pub(super) fn choose(&self, order: AutoMove) -> Result<PlayerAction, Stop> {
        let (rules, known, here) = (self.rules, self.known, self.known.hero.square);
        match order {
            AutoMove::Fight => self.fight(),
            AutoMove::Explore => self.explore(),
            AutoMove::Rest if known.needs_rest(rules) => Ok(PlayerAction::Wait),
            AutoMove::Rest => Err(EngineMessage::Rested.into()),
            AutoMove::Fetch(goal) if goal == here => match known.only_item_to_take(rules) {
                Some(item) => Ok(Action::on(Verb::Take, item).into()),
                None => Err(Stop::WhichItem),
            },
            AutoMove::Square(goal) | AutoMove::Fetch(goal) => {
                self.follow(|router| router.to(goal), EngineMessage::NoWay)
            }
            AutoMove::Stairs { onward } => match known.stairs(onward)[..] {
                ref all if all.contains(&here) && self.steps == 0 => Ok(PlayerAction::TakeStairs),
                ref all if all.contains(&here) => Err(Stop::Done),
                [] => Err(EngineMessage::NoWay.into()),
                [only] => {
                    self.follow(|router| router.nearest(|at| at == only), EngineMessage::NoWay)
                }
                _ => Err(Stop::WhichStairs { onward }),
            },
        }
    }

    pub(super) fn is_a_closed_door(&self, square: IVec2) -> bool {
        self.known.terrain_at(square).is_some_and(|id| self.rules.terrains[id].opens.is_some())
    }

    /// The first step of the route that `find` gives: out of every enemy's reach, if there is such a way.
    fn follow(
        &self,
        find: impl Fn(Router) -> Option<Route>,
        failing: EngineMessage,
    ) -> Result<PlayerAction, Stop> {
        let (known, here) = (self.known, self.known.hero.square);
        let doors = self.dweller.into_iter().flat_map(|_| grid_squares(known.size));
        let doors = doors.filter(|&at| self.is_a_closed_door(at));
        let exposed = SquareSet::of(
            known.size,
            self.danger.enemies.iter().flat_map(Enemy::reach).chain(doors),
        );

        let plain = Router::new(self.rules, known);
        let choices = [
            Router { avoided: Some(&exposed), ..plain },
            plain,
            Router { risk_allowed: Risk::Crowds, ..plain },
        ];
        // A hero who is about to come down over water makes for the shore while there is time.
        let dash = || {
            let router = Router { is_coming_down: false, ..plain };
            let is_in_time = |route: &Route| {
                known.turns_afloat(self.rules) > Some(route.steps as i64 + 1)
                    && plain.risk_of(route.end) == Some(Risk::Nothing)
            };
            Some((router, find(router).filter(is_in_time)?))
        };
        let found = choices.into_iter().find_map(|router| Some((router, find(router)?)));
        let (router, route) = found.or_else(dash).ok_or(failing)?;
        match route.first.ok_or(Stop::Done)? {
            way if router.risk_of(here + way.offset()) == Some(Risk::Nothing) => {
                Ok(PlayerAction::Move(way))
            }
            _ => Err(EngineMessage::InTheWay.into()),
        }
    }

    fn fight(&self) -> Result<PlayerAction, Stop> {
        let (rules, known, here) = (self.rules, self.known, self.known.hero.square);
        let (safe, unsafe_to_strike): (Vec<&KnownMonster>, Vec<_>) =
            known.hostiles().partition(|it| {
                it.facts.is_none_or(|foe| known.harm_of_striking(rules, foe).is_none())
            });
        if safe.is_empty() {
            let nearest = unsafe_to_strike.iter().min_by_key(|it| distance(it.square, here));
            return Err(match nearest.and_then(|it| it.facts) {
                Some(foe) => Stop::Because(
                    EngineMessage::UnsafeToStrike,
                    rules.monsters[foe.kind].definite(),
                ),
                None => EngineMessage::NoEnemy.into(),
            });
        }
        // Whoever can hit back comes before a sleeper, or one that is harmless.
        let is_a_threat =
            |uid| self.danger.enemies.iter().any(|it| it.known.uid == uid && it.is_awake);
        let beside = safe.iter().filter_map(|it| Some((it.uid, Direction::of(it.square - here)?)));
        if let Some((_, way)) = beside.min_by_key(|&(uid, _)| !is_a_threat(uid)) {
            return Ok(PlayerAction::Move(way));
        }
        let is_threatened = self.danger.is_pressing() && safe.iter().any(|it| is_a_threat(it.uid));
        let targets = safe.iter().filter(|it| !is_threatened || is_a_threat(it.uid));
        let is_beside_one = |at| targets.clone().any(|it| distance(it.square, at) == 1);
        // One that is coming over ground that the hero does not know is waited for, unless it can already shoot.
        let is_coming = self.danger.is_pressing() && self.danger.harms_at(here, None).is_empty();
        self.follow(|router| router.nearest(is_beside_one), EngineMessage::NoWay)
            .or_else(|stop| if is_coming { Ok(PlayerAction::Wait) } else { Err(stop) })
    }

    fn explore(&self) -> Result<PlayerAction, Stop> {
        let known = self.known;
        let mut underfoot = known.items_underfoot();
        if let Some((uid, _)) = underfoot.find(|(_, it)| self.is_loot(known.hero.square, it)) {
            return Ok(Action::on(Verb::Take, uid).into());
        }
        let piles = known.known_squares().filter(|(_, it)| it.item.is_some()).map(|(at, _)| at);
        let loot = piles.filter(|&at| known.pile_at(at).iter().any(|it| self.is_loot(at, it)));
        let loot: Vec<_> = loot.chain(self.secrets_found()).collect();
        let fountains: Vec<_> = self.fountains_to_visit().collect();
        let next = |router: Router| {
            let to_loot =
                (!loot.is_empty()).then(|| router.nearest(|at| loot.contains(&at))).flatten();
            let is_beside_one = |at| fountains.iter().any(|&it| distance(it, at) == 1);
            let to_a_fountain =
                || (!fountains.is_empty()).then(|| router.nearest(is_beside_one)).flatten();
            to_loot.or_else(to_a_fountain).or_else(|| router.nearest(|at| router.is_frontier(at)))
        };
        self.follow(next, EngineMessage::Explored)
    }

    /// The fountains that the hero has yet to stand beside, and that look untouched.
    fn fountains_to_visit(&self) -> impl Iterator<Item = IVec2> {
        let is_fresh = |it: KnownFeature| {
            is_walked_up_to(self.rules, &self.rules.features[it.kind]) && it.look.is_none()
        };
        let squares =
            self.known.known_squares().filter(move |(_, it)| it.feature.is_some_and(is_fresh));
        squares.map(|(at, _)| at).filter(|at| !self.visited.contains(at))
    }

    /// Where the feature that rumour told of has been found, if it is one to be stepped on.
    fn secrets_found(&self) -> impl Iterator<Item = IVec2> {
        let lot = self.known.secret.and_then(|id| self.rules.lots.get(id));
        let is_it = move |it: KnownFeature| {
            lot.is_some_and(|lot| lot.features.contains_key(&it.kind))
                && self.rules.features[it.kind].on.has(Hook::Enter)
        };
        let squares =
            self.known.known_squares().filter(move |(_, it)| it.feature.is_some_and(is_it));
        squares.map(|(at, _)| at).filter(|at| !self.visited.contains(at))
    }

    /// Whether exploring picks an item up: it is free, safe and useful.
    fn is_loot(&self, square: IVec2, &LyingItem { item, was_put_down }: &LyingItem) -> bool {
        let (rules, known, def) = (self.rules, self.known, &self.rules.items[item.kind]);
        // Lifting the prize is the player's own decision.
        let is_useful = !def.clutter && !def.is_descent_goal() && !was_put_down;
        let is_safe = || {
            let harm = known.harm_of_taking(rules, item);
            harm.is_safely_done()
        };
        is_useful && item.price == 0 && !self.passed_over.contains(&(square, item)) && is_safe()
    }
}
