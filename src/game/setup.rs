//! Beginning a game: the level, the hero, and the situation.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Attributes, GameEvent, Hero, Map, Mind, Nutrition, Rulebook,
    audience::Audience,
    flow::{self, Agenda, Clock, Focus, GameDice, Task},
    hero::{Calling, Dead, Fruit},
    monster::spawn_monster,
    sandbox,
    world::{Hidden, Made, Occupants, Sight, Uids, spawn_feature, spawn_item},
};
use crate::rules::{
    Alignment, Id, Item, LevelDef, Magic, Rules, Setting, Situation, Stat, Tone,
    engine::{Formula, Hook, Place},
    lang::Dice,
};

/// A command that starts a game, in place of any under way. It stays as a resource, for restarts.
#[derive(Resource, Debug, Clone, Serialize, Deserialize)]
pub struct NewGame {
    pub(super) level: Id<LevelDef>,
    pub(super) seed: u64,
    pub(super) situation: Situation,
    /// Nobody watches, monsters take no turn, and wishes are declined.
    pub(super) trial: bool,
}

impl NewGame {
    /// The Hall.
    pub fn hall(seed: u64) -> Self {
        Self { level: Place::Hall.id(), seed, situation: default(), trial: false }
    }

    /// The empty room, with one fountain, in which trials are run.
    pub fn empty_room(seed: u64) -> Self {
        Self::on(Place::Trial.id(), seed)
    }

    pub(super) fn on(level: Id<LevelDef>, seed: u64) -> Self {
        Self { level, ..Self::hall(seed) }
    }

    /// Departs from the way in which the level begins.
    pub fn with(mut self, situation: Situation) -> Self {
        self.situation.0.extend(situation.0);
        self
    }

    /// The level's own situation, with this game's on top.
    pub(super) fn whole_situation(&self, rules: &Rules) -> Situation {
        let mut whole =
            Situation::parse(rules, &rules.levels[self.level].situation).unwrap_or_default();
        whole.0.extend(self.situation.0.iter().filter(|setting| setting.is_known(rules)).cloned());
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
        world.resource_mut::<Agenda>().then(Task::hook(Hook::HeroStarts, default()));
        flow::resolve(world);
        world.init_resource::<Audience>();
        flow::resolve(world);
        let welcome = rules.levels[level].welcome.clone();
        world.write_message_batch(welcome.map(|text| GameEvent::Said(text, Tone::Neutral)));
        world.write_message(GameEvent::Waiting);
    }
}

/// Builds the level and hero afresh, unwatched, leaving the dice as they fall.
pub(super) fn furnish(world: &mut World, situation: &Situation) {
    let rules = world.resource::<Rulebook>().clone();
    let level = &rules.levels[world.resource::<NewGame>().level];
    Uids::despawn_all(world);
    world.remove_resource::<Dead>();
    world.remove_resource::<Audience>();
    world.insert_resource(Map::new(level));
    world.insert_resource(Occupants::default());
    world.insert_resource(Agenda::default());
    world.insert_resource(Focus::default());
    world.insert_resource(Clock::default());
    world.insert_resource(Made::default());
    world.insert_resource(Fruit::default());
    world.insert_resource(Sight::default());

    let squares: Vec<_> = level.squares().filter(|(_, square)| !square.is_bare()).collect();
    for &(at, _) in squares.iter().filter(|(_, square)| square.hero) {
        spawn_hero(world, &rules, situation, at);
    }
    for &(at, square) in &squares {
        if let Some(kind) = square.feature {
            let feature = spawn_feature(world, kind, at, Magic::Unknown);
            if square.hidden {
                world.entity_mut(feature).insert(Hidden);
            }
        }
        for item in square.items.iter().filter_map(|text| rules.parse_item(text).ok()) {
            spawn_item(
                world,
                Item { price: square.price.into(), ..item },
                world.resource::<Map>().place(at),
            );
        }
    }
    flow::resolve(world);
    sandbox::apply(world, Setting::Stat(Stat::Xl, 1));
    for setting in situation.in_order() {
        sandbox::apply(world, setting);
        flow::resolve(world);
    }
    // Last, because their levels follow the depth and the hero's.
    for &(at, square) in squares.iter().filter(|(_, square)| !square.in_town) {
        let Some(kind) = square.monster else { continue };
        let monster = spawn_monster(world, kind, at);
        if let Some(mut mind) = world.get_mut::<Mind>(monster) {
            *mind = Mind {
                asleep: square.asleep,
                tame: square.tame,
                hostile: mind.hostile && !square.tame,
                ..*mind
            };
        }
    }
}

fn spawn_hero(world: &mut World, rules: &Rules, situation: &Situation, square: IVec2) {
    let role = situation.role().map(|role| &rules.roles[role]);
    let dice = &mut world.resource_mut::<GameDice>().0;
    let attributes =
        role.map_or_else(Attributes::default, |role| Attributes::of_role(role, rules, dice));
    let alignment = role.map_or(Alignment::Lawful, |role| role.alignment);
    let calling = Calling { role: role.map(|role| role.id), alignment };
    let nutrition = Nutrition(rules.constant(Formula::FullStomach));
    let at = world.resource::<Map>().place(square);
    Uids::spawn(world, (Hero, calling, attributes, nutrition, at));
}
