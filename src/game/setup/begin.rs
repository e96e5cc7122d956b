//! Begins a game: builds its level, spawns the hero, and applies its situation.

use std::sync::Arc;

use bevy::prelude::*;

use super::settings::apply_setting;
use crate::{
    game::{
        agenda::{Agenda, GameDice, Task},
        dungeon::{self, LevelPlan},
        events::{GameEvent, Watcher},
        new_game::NewGame,
        recording::{add_to_memoir, begin_recording, keep_memoir},
        state::{clear_game, headless_world},
        turn::resolve,
        world::{Attributes, Hero, HeroRole, LevelId, Map, Nutrition, Rulebook, UidIndex},
    },
    rules::{
        BadInput, Magic, Rules, Setting, Situation, Stat, Tone,
        defs::{Alignment, EngineFloor, EngineFormula, EngineRule},
        eval::Dice,
    },
};

impl NewGame {
    /// A world with no window that holds this game and its dice, ready for [`build_level`].
    pub(crate) fn empty_world(self, rules: Arc<Rules>) -> World {
        let mut world = headless_world(rules);
        world.resource_mut::<Watcher>().is_a_program = true;
        world.insert_resource(GameDice(Dice::new(self.seed)));
        world.insert_resource(self);
        world
    }

    /// Sets the game up in a scratch world, and refuses any of its own settings that would change nothing.
    pub fn check(&self, rules: &Arc<Rules>) -> Result<(), BadInput> {
        let own = &self.situation.0;
        if own.is_empty() {
            return Ok(());
        }
        let mut world = self.clone().empty_world(rules.clone());
        let mut idle = build_level(&mut world, &self.whole_situation(rules)).idle;
        if self.is_descent() && !own.iter().any(|it| matches!(it, Setting::Feature(_))) {
            // Whether a Descent begins beside a fountain is up to its seed.
            idle.extend(own.iter().filter(|it| it.is_about_the_fountain()).cloned());
        }
        own.iter().find(|it| idle.contains(it)).map_or(Ok(()), |it| Err(it.unused_error()))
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
        build_level(world, &situation);
        world.resource_mut::<Agenda>().then(Task::engine_rule(EngineRule::HeroStarts, default()));
        resolve(world);
        if level.is_none() {
            keep_memoir(world, default());
        }
        world.resource_mut::<Watcher>().is_present = true;
        resolve(world);
        match level {
            Some(level) => {
                let welcome = rules.levels[level].welcome.clone();
                world.write_message_batch(welcome.map(|text| GameEvent::Said(text, Tone::Neutral)));
            }
            None => {
                begin_recording(world);
                dungeon::welcome(world, Tone::Neutral);
                add_to_memoir(world);
            }
        }
        world.write_message(GameEvent::Waiting);
    }
}

/// What happened when a situation's settings were applied to a new game.
#[derive(Default)]
pub(crate) struct SetupReport {
    /// The settings that found nothing to apply to.
    pub idle: Vec<Setting>,
    /// Whether a rule that a setting set off, such as an intrinsic's `Gain`, rolled dice.
    pub rules_rolled: bool,
}

/// Builds the level and the hero afresh, with the `Watcher` absent. The dice are not reseeded.
pub(crate) fn build_level(world: &mut World, situation: &Situation) -> SetupReport {
    let rules = world.resource::<Rulebook>().clone();
    clear_game(world);
    let plan = match world.resource::<NewGame>().level {
        Some(level) => LevelPlan::drawn(&rules.levels[level]),
        None => dungeon::plan_floor(
            world,
            &rules.floors[situation.floor().unwrap_or(EngineFloor::First.id())],
        ),
    };
    world.insert_resource(plan.map(LevelId::default()));
    spawn_hero(world, &rules, situation, plan.start);
    plan.spawn_features_and_items(
        world,
        if world.resource::<NewGame>().trial { Magic::Plain } else { Magic::Unknown },
    );
    resolve(world);
    apply_setting(world, Setting::Stat(Stat::Xl, 1));
    let mut report = SetupReport::default();
    for setting in situation.in_order(&rules) {
        let applied = apply_setting(world, setting.clone());
        let dice = world.resource::<GameDice>().0.clone();
        resolve(world);
        // Dice rolled by a fountain's `Generate` hook do not count, since the odds allow for them.
        report.rules_rolled |=
            !setting.is_about_the_fountain() && world.resource::<GameDice>().0 != dice;
        report.idle.extend((!applied).then_some(setting));
    }
    // Monsters come last, because their levels depend on the depth and on the hero's level.
    plan.spawn_monsters(world);
    dungeon::open_missing_ways(world);
    report
}

fn spawn_hero(world: &mut World, rules: &Rules, situation: &Situation, square: IVec2) {
    let role = situation.role().map(|role| &rules.roles[role]);
    let dice = &mut world.resource_mut::<GameDice>().0;
    let attributes =
        role.map_or_else(Attributes::default, |role| Attributes::of_role(role, rules, dice));
    let alignment = role.map_or(Alignment::Lawful, |role| role.alignment);
    let role = HeroRole { id: role.map(|role| role.id), alignment };
    let nutrition = Nutrition(rules.constant(EngineFormula::FullStomach));
    let at = world.resource::<Map>().place(square);
    UidIndex::spawn(world, (Hero, role, attributes, nutrition, at));
}
