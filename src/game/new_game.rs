//! `NewGame`: which game is being played. `game::setup` begins it.

use bevy::prelude::*;

use crate::rules::{
    Id, Rules, Setting, Situation,
    defs::{EngineFloor, EngineLevel, LevelDef},
    odds::GameMode,
};

/// A command that starts a game, in place of any under way. It stays as a resource, for restarts.
#[derive(Resource, Debug, Clone, PartialEq)]
pub struct NewGame {
    /// The single level to play on, or `None` for a Descent.
    pub(super) level: Option<Id<LevelDef>>,
    pub(super) seed: u64,
    pub(super) situation: Situation,
    /// Whether this is a trial: an action repeated to count its outcomes.
    /// Nobody watches, monsters take no turn, and wishes are declined.
    pub(super) trial: bool,
}

impl NewGame {
    /// A Descent: the dungeon game, which can be won.
    pub fn descent(seed: u64) -> Self {
        Self { level: None, seed, situation: default(), trial: false }
    }

    /// The Hall: the sandbox level, where any outcome can be forced.
    pub fn hall(seed: u64) -> Self {
        Self::on(EngineLevel::Hall.id(), seed)
    }

    /// The empty room, with one fountain, in which trials are run.
    pub fn empty_room(seed: u64) -> Self {
        Self::on(EngineLevel::Trial.id(), seed)
    }

    pub(super) fn on(level: Id<LevelDef>, seed: u64) -> Self {
        Self { level: Some(level), ..Self::descent(seed) }
    }

    /// Adds settings that override the level's starting ones, such as the hero's Luck.
    pub fn with(mut self, situation: Situation) -> Self {
        self.situation.0.extend(situation.0);
        self
    }

    pub(crate) fn is_descent(&self) -> bool {
        self.level.is_none()
    }

    /// The prefix for the file names of this game's save and replay.
    pub(crate) fn file_name(&self) -> String {
        format!("{}-{}", self.situation.role().map_or("descent", Id::as_str), self.seed)
    }

    pub(super) fn mode(&self) -> GameMode {
        match self.level {
            _ if self.trial => GameMode::Trial,
            Some(_) => GameMode::Hall,
            None => GameMode::Descent,
        }
    }

    /// All the starting settings: the level's, then in a Descent the role's kit, then this game's on top.
    pub(super) fn whole_situation(&self, rules: &Rules) -> Situation {
        let read = |written: &[String]| Situation::parse(rules, written).unwrap_or_default();
        let own =
            Situation(self.situation.0.iter().filter(|it| it.is_known(rules)).cloned().collect());
        let first = &rules.floors[EngineFloor::First.id()].situation;
        let mut whole = read(self.level.map_or(first, |level| &rules.levels[level].situation));
        if own.role().is_some() {
            // The level's alignment is for its default hero; a chosen role has its own.
            whole.0.retain(|setting| !matches!(setting, Setting::Align(_)));
        }
        if let Some(role) = own.role().or(whole.role()).filter(|_| self.is_descent()) {
            whole.0.extend(read(&rules.roles[role].kit).0);
        }
        whole.0.extend(own.0);
        whole
    }
}
