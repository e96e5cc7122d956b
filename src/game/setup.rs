//! Beginning a game: the level, the hero, and the situation.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Rulebook,
    audience::Audience,
    backstage,
    dungeon::{self, Dungeon, Plan},
    ending::{Ending, FormatOneFortune, Fortune},
    event::GameEvent,
    flow::{self, Agenda, Clock, Focus, GameDice, Task},
    hero::{Attributes, Calling, Fruit, Hero, Nutrition},
    sandbox,
    save::{self, Journal},
    world::{LevelId, Made, Map, Memory, Occupants, Sight, Uids},
};
use crate::rules::{
    BadInput, Id, Magic, Rules, Setting, Situation, Stat, Tone,
    defs::{Alignment, EngineFloor, EngineFormula, EngineLevel, EngineRule, LevelDef},
    eval::Dice,
    odds::GameMode,
};

/// A command that starts a game, in place of any under way. It stays as a resource, for restarts.
#[derive(Resource, Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct NewGame {
    /// Absent for a Descent.
    pub(super) level: Option<Id<LevelDef>>,
    pub(super) seed: u64,
    pub(super) situation: Situation,
    /// Nobody watches, monsters take no turn, and wishes are declined.
    #[serde(skip)]
    pub(super) trial: bool,
}

impl NewGame {
    /// A Descent: the game that can be won.
    pub fn descent(seed: u64) -> Self {
        Self { level: None, seed, situation: default(), trial: false }
    }

    /// The Hall.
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

    /// Departs from the way in which the level begins.
    pub fn with(mut self, situation: Situation) -> Self {
        self.situation.0.extend(situation.0);
        self
    }

    pub(crate) fn is_descent(&self) -> bool {
        self.level.is_none()
    }

    /// A start for the names of its save and its replay.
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

    /// A world with no window that holds this game and its dice, ready for [`furnish`].
    pub(super) fn empty_world(self, rules: Arc<Rules>) -> World {
        let mut world = backstage(rules);
        world.insert_resource(GameDice(Dice::new(self.seed)));
        world.insert_resource(self);
        world
    }

    /// Sets the game up unseen, and refuses any of its own settings that would have no effect.
    pub fn check(&self, rules: &Arc<Rules>) -> Result<(), BadInput> {
        let own = &self.situation.0;
        if own.is_empty() {
            return Ok(());
        }
        let mut world = self.clone().empty_world(rules.clone());
        let mut idle = furnish(&mut world, &self.whole_situation(rules)).idle;
        if self.is_descent() && !own.iter().any(|it| matches!(it, Setting::Feature(_))) {
            // Whether a Descent begins beside a fountain is up to its seed.
            idle.extend(own.iter().filter(|it| it.is_about_the_fountain()).cloned());
        }
        own.iter().find(|it| idle.contains(it)).map_or(Ok(()), |it| Err(it.has_no_effect()))
    }

    /// The level's own situation, then in a Descent the role's kit, with this game's on top.
    pub(super) fn whole_situation(&self, rules: &Rules) -> Situation {
        let read = |written: &[String]| Situation::parse(rules, written).unwrap_or_default();
        let own =
            Situation(self.situation.0.iter().filter(|it| it.is_known(rules)).cloned().collect());
        let first = &rules.floors[EngineFloor::First.id()].situation;
        let mut whole = read(self.level.map_or(first, |level| &rules.levels[level].situation));
        if own.role().is_some() {
            // The level's alignment is for its own hero, and a role brings another.
            whole.0.retain(|setting| !matches!(setting, Setting::Align(_)));
        }
        if let Some(role) = own.role().or(whole.role()).filter(|_| self.is_descent()) {
            whole.0.extend(read(&rules.roles[role].kit).0);
        }
        whole.0.extend(own.0);
        whole
    }
}

impl Command for NewGame {
    type Out = ();

    fn apply(self, world: &mut World) {
        let rules = world.resource::<Rulebook>().clone();
        let (level, situation) = (self.level, self.whole_situation(&rules));
        world.insert_resource(GameDice(Dice::new(self.seed)));
        world.insert_resource(self);
        world.write_message(GameEvent::Began);
        furnish(world, &situation);
        world.resource_mut::<Agenda>().then(Task::hook(EngineRule::HeroStarts, default()));
        flow::resolve(world);
        world.init_resource::<Audience>();
        flow::resolve(world);
        let welcome = match level {
            Some(level) => rules.levels[level].welcome.clone(),
            None => {
                save::begin_recording(world);
                world.resource::<Map>().floor().and_then(|id| rules.floors[id].welcome.clone())
            }
        };
        world.write_message_batch(welcome.map(|text| GameEvent::Said(text, Tone::Neutral)));
        world.write_message(GameEvent::Waiting);
    }
}

/// Removes every trace of the game under way, but for its setup and its dice.
pub(super) fn sweep(world: &mut World) {
    Uids::despawn_all(world);
    world.remove_resource::<Ending>();
    world.remove_resource::<Audience>();
    world.remove_resource::<Journal>();
    world.remove_resource::<FormatOneFortune>();
    world.insert_resource(Occupants::default());
    world.insert_resource(Agenda::default());
    world.insert_resource(Focus::default());
    world.insert_resource(Clock::default());
    world.insert_resource(Made::default());
    world.insert_resource(Fruit::default());
    world.insert_resource(Sight::default());
    world.insert_resource(Memory::default());
    world.insert_resource(Dungeon::default());
    world.insert_resource(Fortune::default());
}

/// How applying a situation went.
#[derive(Default)]
pub(super) struct Furnished {
    /// The settings that found nothing to apply to.
    pub idle: Vec<Setting>,
    /// Whether a rule that a setting set off, such as an intrinsic's `Gain`, rolled dice.
    pub rules_rolled: bool,
}

/// Builds the level and hero afresh, unwatched, leaving the dice as they fall.
pub(super) fn furnish(world: &mut World, situation: &Situation) -> Furnished {
    let rules = world.resource::<Rulebook>().clone();
    sweep(world);
    let plan = match world.resource::<NewGame>().level {
        Some(level) => Plan::drawn(&rules.levels[level]),
        None => dungeon::plan_floor(
            world,
            &rules.floors[situation.floor().unwrap_or(EngineFloor::First.id())],
        ),
    };
    world.insert_resource(plan.map(LevelId::default()));
    spawn_hero(world, &rules, situation, plan.start);
    plan.lay_out(
        world,
        if world.resource::<NewGame>().trial { Magic::Plain } else { Magic::Unknown },
    );
    flow::resolve(world);
    sandbox::apply(world, Setting::Stat(Stat::Xl, 1));
    let mut furnished = Furnished::default();
    for setting in situation.in_order() {
        let applied = sandbox::apply(world, setting.clone());
        let dice = world.resource::<GameDice>().0.clone();
        flow::resolve(world);
        // The odds allow for a fountain's own `Generate`.
        furnished.rules_rolled |=
            !setting.is_about_the_fountain() && world.resource::<GameDice>().0 != dice;
        furnished.idle.extend((!applied).then_some(setting));
    }
    // Last, because their levels follow the depth and the hero's.
    plan.people(world);
    furnished
}

fn spawn_hero(world: &mut World, rules: &Rules, situation: &Situation, square: IVec2) {
    let role = situation.role().map(|role| &rules.roles[role]);
    let dice = &mut world.resource_mut::<GameDice>().0;
    let attributes =
        role.map_or_else(Attributes::default, |role| Attributes::of_role(role, rules, dice));
    let alignment = role.map_or(Alignment::Lawful, |role| role.alignment);
    let calling = Calling { role: role.map(|role| role.id), alignment };
    let nutrition = Nutrition(rules.constant(EngineFormula::FullStomach));
    let at = world.resource::<Map>().place(square);
    Uids::spawn(world, (Hero, calling, attributes, nutrition, at));
}
