//! One-line ways to weigh, play and count.

use std::{collections::BTreeSet, sync::Arc};

use bevy::prelude::IVec2;
use proptest::{prelude::Strategy, strategy::ValueTree, test_runner::TestRunner};

use crate::{
    game::{
        NewGame, PlayerAction,
        headless::{Bot, Trial, TrialCounts},
        playthrough::Playthrough,
        save::Save,
    },
    rules::{Rules, Situation, defs::Trigger, odds::Chance},
};

/// Where things are in the empty room.
pub(crate) const HERO: IVec2 = IVec2::new(10, 9);
pub(crate) const FOUNTAIN: IVec2 = IVec2::new(11, 9);

/// The exact chance of one outcome.
#[track_caller]
pub(crate) fn chance(
    rules: &Arc<Rules>,
    verb: impl Into<Trigger>,
    settings: &[&str],
    outcome: &str,
) -> String {
    trial(rules.clone(), verb, settings).odds().unwrap().chance(outcome).unwrap().to_string()
}

pub(crate) fn counts(trial: &mut Trial, trials: usize) -> TrialCounts {
    let mut counts = TrialCounts::default();
    (0..trials).for_each(|_| trial.run(&mut counts).unwrap());
    counts
}

pub(crate) fn trial(rules: Arc<Rules>, verb: impl Into<Trigger>, settings: &[&str]) -> Trial {
    let situation = Situation::parse(&rules, settings).unwrap();
    Trial::new(rules, verb, situation, 1).unwrap()
}

pub(crate) fn fraction(text: &str) -> Chance {
    text.parse().unwrap()
}

/// Every value that `play` gives over that many seeds.
pub(crate) fn values<T: Ord>(seeds: u64, play: impl Fn(u64) -> T) -> BTreeSet<T> {
    (0..seeds).map(play).collect()
}

/// Asserts that `count` is within five standard deviations of what `chance` promises.
#[track_caller]
pub(crate) fn assert_about(count: usize, trials: usize, chance: f64) {
    let (mean, spread) = (trials as f64 * chance, (trials as f64 * chance * (1.0 - chance)).sqrt());
    assert!(
        (count as f64 - mean).abs() <= 5.0 * spread + 1e-9,
        "{count} of {trials}, expected about {mean}"
    );
}

pub(crate) const FLOORS: [&str; 19] = [
    "first",
    "middle_cistern",
    "deep_cistern",
    "mines",
    "minetown",
    "grotto",
    "delphi",
    "crypt",
    "medusa",
    "castle",
    "tower",
    "wellspring",
    "kennels",
    "hive",
    "poppies",
    "frost",
    "roost",
    "forge",
    "lair",
];

pub(crate) fn playthrough(rules: &Arc<Rules>, seed: u64, settings: &[&str]) -> Playthrough {
    Playthrough::new(
        rules.clone(),
        NewGame::descent(seed).with(Situation::parse(rules, settings).unwrap()),
    )
}

/// Lets a bot play until the game ends, for at most so many actions, and gives those that it took.
#[track_caller]
pub(crate) fn play(game: &mut Playthrough, bot: &mut Bot, most: usize) -> Vec<PlayerAction> {
    let mut actions = Vec::new();
    while actions.len() < most && game.ending().is_none() {
        actions.push(bot.choose(game));
        game.act(actions.last().unwrap().clone());
        assert_eq!((game.audit(), game.fault()), (Ok(()), None));
    }
    actions
}

/// The same values on every run. Many go in one pack, since loading takes far longer than checking.
pub(crate) fn samples<S: Strategy>(strategy: S, count: usize) -> Vec<S::Value> {
    let mut runner = TestRunner::deterministic();
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

impl Playthrough {
    pub(crate) fn save(&self) -> Save {
        Save::of(self.world()).unwrap()
    }
}
