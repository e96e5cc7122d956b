//! The bot that plays to win: the order in which it considers its options, and how it fights.

use std::collections::BTreeSet;

use bevy::prelude::*;

use crate::{
    game::{
        actions::{Answer, PlayerAction, Prompt},
        autopilot::Danger,
        grid::{Direction, distance},
        perception::{KnownMonster, Perception, Risk, Router, Sighting},
    },
    rules::{
        Id, Item, Rules, Stat,
        defs::{Ability, EngineFormula, FloorDef, MonsterDef},
        eval::Dice,
    },
};

/// After this many actions with no progress, the bot is impatient: it stops hunting and takes more risks.
const PATIENCE: u32 = 120;

/// What the careful bot remembers from one action to the next.
#[derive(Default)]
pub(super) struct BotMemory {
    pub finished: BTreeSet<Id<FloorDef>>,
    pub gazed_on: Option<Id<FloorDef>>,
    /// The square of a unique item that the bot is going for. Another item may since have covered it.
    pub fetching: Option<IVec2>,
    /// The floor and square of each attempt to pick something up.
    pub grabs: Vec<(Option<Id<FloorDef>>, IVec2)>,
    /// Caches whether a dip might have a `Great` outcome, by weapon, experience level and number of artifacts made.
    pub dips: Vec<((Item, i64, usize), bool)>,
    pub resting: bool,
    pub wading: bool,
    progress: (usize, i64, Option<Id<FloorDef>>),
    idle: u32,
}

/// The bot that plays to win, with all that it needs to choose one action.
pub(super) struct CarefulBot<'a> {
    pub rules: &'a Rules,
    pub known: &'a Perception,
    pub danger: Danger,
    pub notes: &'a mut BotMemory,
    pub dice: &'a mut Dice,
    pub uses_fountains_and_balls: bool,
}

impl<'a> CarefulBot<'a> {
    pub(crate) fn choose(&mut self, prompt: Option<&Prompt>) -> PlayerAction {
        if let Some(prompt) = prompt {
            return PlayerAction::Answer(self.answer(prompt));
        }
        let seen = self.known.squares.iter().filter(|it| it.terrain.is_some()).count();
        let progress = (seen, self.known.stat(Stat::Experience), self.known.floor);
        let is_news = std::mem::replace(&mut self.notes.progress, progress) != progress;
        self.notes.idle =
            if is_news { 0 } else { self.notes.idle + u32::from(!self.notes.resting) };
        self.notes.wading = false;

        let business: [fn(&mut Self) -> Option<PlayerAction>; 12] = [
            Self::remedy,
            Self::win,
            Self::defend,
            Self::equip_best,
            Self::rest,
            Self::hunt,
            Self::fetch,
            Self::gaze,
            Self::drink,
            Self::dip,
            Self::explore,
            Self::move_on,
        ];
        business.into_iter().find_map(|item| item(self)).unwrap_or(PlayerAction::Wait)
    }

    fn answer(&self, prompt: &Prompt) -> Answer {
        match prompt {
            Prompt::Confirm(_) if self.notes.wading => Answer::Yes,
            Prompt::Question(question) => {
                question.replies().first().copied().map_or(Answer::No, Answer::Reply)
            }
            Prompt::Wish => {
                let plus = self.rules.constant(EngineFormula::WishMaxPlus);
                let all =
                    self.rules.items.values().map(|def| Item::plain(def).with(|it| it.plus = plus));
                let granted =
                    all.filter_map(|item| self.rules.wished(item, &self.known.facts.hero.made));
                granted.max_by_key(|&item| self.gain_from(item)).map_or(Answer::No, Answer::Wish)
            }
            _ => Answer::No,
        }
    }

    pub(super) fn router(&self, risk_allowed: Risk) -> Router<'a> {
        Router { risk_allowed, ..Router::new(self.rules, self.known) }
    }

    pub(super) fn is_in_danger(&self) -> bool {
        self.danger.is_pressing()
    }

    /// Whether the hero carries the item that wins the game, so that the bot has no time for anything else.
    pub(super) fn is_fleeing(&self) -> bool {
        self.known.inventory.iter().any(|it| self.rules.items[it.item.kind].is_descent_goal())
    }

    pub(super) fn is_impatient(&self) -> bool {
        self.notes.idle > PATIENCE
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
    fn defend(&mut self) -> Option<PlayerAction> {
        let here = self.known.hero.square;
        let is_slow = |it| self.kind_of(it).is_some_and(|def| def.speed < 12);
        let beside = self.known.threats().filter(|it| distance(it.square, here) == 1);
        let worth_a_blow = beside.filter(|it| {
            !(self.shuns(it) || self.is_bound_to_water(it) || self.is_fleeing() && is_slow(it))
        });
        let hp = |it: &&KnownMonster| {
            if let Sighting::Seen(_, health, _) = it.sighting { health.hp } else { 0 }
        };
        Direction::of(worth_a_blow.min_by_key(hp)?.square - here).map(PlayerAction::Move)
    }

    /// Goes for enemies in sight. Usually waits for an approaching one to take the last step.
    fn hunt(&mut self) -> Option<PlayerAction> {
        let is_prey = |it: &&KnownMonster| {
            let stands_its_ground =
                matches!(it.sighting, Sighting::Seen(_, _, mind) if mind.fleeing == 0);
            it.plainly && stands_its_ground && !self.shuns(it) && !self.is_bound_to_water(it)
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
