//! The bot that plays to win: what it remembers, and the order in which it considers its options.

use std::collections::BTreeSet;

use bevy::{platform::collections::HashMap, prelude::*};

use super::{
    appraisal::Appraiser,
    habits::{Habits, Shunned},
    verdicts::Verdicts,
};
use crate::{
    game::{
        actions::{Answer, PlayerAction, Prompt},
        autopilot::Danger,
        perception::{FeatureBeside, Perception, Risk, Router, Sighting},
        world::Uid,
    },
    rules::{Id, Rules, Stat, defs::FloorDef, eval::Dice},
};

/// After this many actions with no progress, the bot is impatient: it stops hunting and takes more risks.
const PATIENCE: u32 = 120;
/// Coming to one square this often on one walk is dithering.
const MOST_RETURNS: usize = 4;

/// What the careful bot remembers from one action to the next.
#[derive(Default)]
pub(super) struct BotMemory {
    pub finished: BTreeSet<Id<FloorDef>>,
    pub secret_sought_on: Option<Id<FloorDef>>,
    /// The square of a unique item that the bot is going for. Another item may since have covered it.
    pub fetching: Option<IVec2>,
    /// The floor and square of each attempt to pick something up.
    pub grabs: Vec<(Option<Id<FloorDef>>, IVec2)>,
    /// The features of this floor that it has stood beside, the one that it has set out for, and those it has stepped on.
    pub features: HashMap<IVec2, FeatureNote>,
    pub heading_for: Option<IVec2>,
    pub entered: Vec<IVec2>,
    /// Where a gaze has shown the monster that rumour told of.
    pub lurker: Option<IVec2>,
    /// The turns spent searching walls on this floor.
    pub searches: u32,
    pub resting: bool,
    pub wading: bool,
    pub verdicts: Verdicts,
    /// The steps that it has backed away in this fight.
    pub retreats: u32,
    /// The monster that it last zapped, and the hit points that it had before.
    pub zapped: Option<(Uid, i64)>,
    /// Whether it has just declined a move, such as one that would have struck a pet that cannot make way.
    is_baulked: bool,
    /// Where it has stood since it last made progress or did anything but walk, the latest last.
    trail: Vec<IVec2>,
    progress: (usize, i64, Option<Id<FloorDef>>),
    idle: u32,
}

/// What the bot remembers of a feature that it has stood beside.
pub(super) struct FeatureNote {
    pub feature: FeatureBeside,
    pub tries: u32,
    pub seen_on: i64,
}

/// The bot that plays to win, with all that it needs to choose one action.
pub(super) struct CarefulBot<'a> {
    pub rules: &'a Rules,
    pub known: &'a Perception,
    pub danger: Danger,
    pub habits: &'a Habits,
    pub notes: &'a mut BotMemory,
    pub dice: &'a mut Dice,
}

impl<'a> CarefulBot<'a> {
    pub(crate) fn choose(&mut self, prompt: Option<&Prompt>) -> PlayerAction {
        if let Some(prompt) = prompt {
            let answer = self.answer(prompt);
            self.notes.is_baulked = matches!((prompt, &answer), (Prompt::Confirm(_), Answer::No));
            return PlayerAction::Answer(answer);
        }
        if std::mem::take(&mut self.notes.is_baulked) {
            return self.step_aside().unwrap_or(PlayerAction::Wait);
        }
        self.take_notes();
        let business: [fn(&mut Self) -> Option<PlayerAction>; 18] = [
            Self::remedy,
            Self::win,
            Self::dodge,
            Self::shoot,
            Self::retreat,
            Self::defend,
            Self::equip_best,
            Self::wait_for_clear_senses,
            Self::hunt,
            Self::gamble,
            Self::rest,
            Self::gaze,
            Self::fetch,
            Self::collect,
            Self::unmask,
            Self::search_for_a_vault,
            Self::explore,
            Self::move_on,
        ];
        let action = business.into_iter().find_map(|item| item(self)).unwrap_or(PlayerAction::Wait);
        self.unless_dithering(action)
    }

    /// A goal that comes and goes with what is in sight can have the bot walk to and fro. It then loses patience.
    fn unless_dithering(&mut self, action: PlayerAction) -> PlayerAction {
        let (here, notes) = (self.known.hero.square, &mut *self.notes);
        match action {
            PlayerAction::Move(way)
                if notes.idle > 0 && self.known.monster_at(here + way.offset()).is_none() =>
            {
                notes.trail.push(here)
            }
            _ => notes.trail.clear(),
        }
        if notes.trail.iter().filter(|&&at| at == here).count() < MOST_RETURNS {
            return action;
        }
        notes.trail.clear();
        let was_impatient = std::mem::replace(&mut notes.idle, PATIENCE + 1) > PATIENCE;
        was_impatient.then(|| self.step_aside()).flatten().unwrap_or(action)
    }

    fn take_notes(&mut self) {
        let (known, is_in_danger) = (self.known, self.is_in_danger());
        let notes = &mut *self.notes;
        if notes.progress.2 != known.floor {
            (notes.features, notes.entered, notes.searches, notes.lurker) = default();
        }
        let seen = known.squares.iter().filter(|it| it.terrain.is_some()).count();
        let progress = (seen, known.stat(Stat::Experience), known.floor);
        let is_news = std::mem::replace(&mut notes.progress, progress) != progress;
        notes.idle = if is_news { 0 } else { notes.idle + u32::from(!notes.resting) };
        notes.wading = false;
        for feature in &known.beside {
            let tries = notes.features.get(&feature.square).map_or(0, |it| it.tries);
            notes.features.insert(
                feature.square,
                FeatureNote { feature: feature.clone(), tries, seen_on: known.stat(Stat::Turn) },
            );
        }
        notes.retreats *= u32::from(is_in_danger);
        let rumoured =
            known.rumoured_class(self.rules).filter(|_| notes.secret_sought_on != known.floor);
        let is_found = |class| {
            known.known_squares().any(|(at, it)| {
                (it.detected.is_some() || it.item.is_some()) && known.detected_at(at) == Some(class)
                    || it
                        .feature
                        .is_some_and(|it| self.rules.features[it.kind].class == Some(class))
            })
        };
        let is_sensed =
            |class| known.monsters.iter().any(|it| it.sighting == Sighting::Class(class));
        if rumoured.is_some_and(|class| is_found(class) || is_sensed(class)) {
            notes.secret_sought_on = known.floor;
            notes.lurker = known
                .monsters
                .iter()
                .find(|it| Some(it.sighting) == rumoured.map(Sighting::Class))
                .map(|it| it.square);
        }
    }

    pub(super) fn appraiser(&self) -> Appraiser<'_> {
        Appraiser {
            rules: self.rules,
            known: self.known,
            is_in_danger: self.is_in_danger(),
            gazes: !self.habits.shuns(Shunned::Ball),
            verdicts: &self.notes.verdicts,
            is_rough: false,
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

    /// Whether something that runs down, such as water, is nearly gone.
    pub(super) fn is_running_low(&self) -> bool {
        let mut supplies = self.rules.counters.values().filter(|def| def.is_a_supply());
        supplies.any(|def| 4 * self.known.facts.hero.counter(def) < def.start.into())
    }

    pub(super) fn is_impatient(&self) -> bool {
        self.notes.idle > PATIENCE
    }
}
