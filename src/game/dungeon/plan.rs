//! `LevelPlan`, and spawning the features, items and monsters that it lists.

use std::ops::{Index, IndexMut};

use bevy::prelude::*;

use crate::{
    game::{
        agenda::{Agenda, RuleContext, Task},
        fountain::{self, Fountain, insert_feature},
        grid::{grid_index, grid_squares},
        items::{spawn_item, spawn_random_item},
        monster::spawn_one_of_many,
        scripts::{call_with_facts, gather_facts},
        world::{Hidden, LevelId, LevelLocation, Map, Mind, Rulebook, UidIndex},
    },
    rules::{
        Id, Magic,
        defs::{FeatureDef, Hook, LevelDef, SquareDef},
        eval::FeatureFacts,
        script_id::ScriptId,
    },
};

/// What spawning a monster takes from the work that `check` allows itself.
const ALLOWANCE_PER_MONSTER: usize = 50;

/// A level before it is spawned: the terrain and contents of each square, from a level file or the generator.
pub(crate) struct LevelPlan {
    pub size: IVec2,
    /// Where a game that begins here puts the hero.
    pub start: IVec2,
    pub site: LevelLocation,
    squares: Vec<SquareDef>,
}

impl LevelPlan {
    pub(super) fn filled(size: IVec2, square: SquareDef) -> Self {
        let squares = vec![square; size.element_product() as usize];
        Self { size, start: IVec2::ZERO, site: default(), squares }
    }

    pub(crate) fn drawn(level: &LevelDef) -> Self {
        let (width, height) = level.size();
        let mut plan = Self {
            size: IVec2::new(width as i32, height as i32),
            start: IVec2::ZERO,
            site: LevelLocation { depth: 1, ..default() },
            squares: level.squares().map(|(_, square)| square.clone()).collect(),
        };
        plan.start = plan.find(|square| square.hero).unwrap_or_default();
        plan
    }

    pub(super) fn get(&self, square: IVec2) -> Option<&SquareDef> {
        self.squares.get(grid_index(self.size, square)?)
    }

    pub(super) fn squares(&self) -> impl Iterator<Item = (IVec2, &SquareDef)> {
        grid_squares(self.size).zip(&self.squares)
    }

    pub(super) fn find(&self, wanted: impl Fn(&SquareDef) -> bool) -> Option<IVec2> {
        self.squares().find(|(_, square)| wanted(square)).map(|(at, _)| at)
    }

    pub(crate) fn map(&self, id: LevelId) -> Map {
        Map::new(id, self.site, self.size, self.squares.iter().map(|it| (it.terrain, it.dark)))
    }

    /// Spawns the plan's features and items on the current map.
    pub(crate) fn spawn_features_and_items(&self, world: &mut World, magic: Magic) {
        let rules = world.resource::<Rulebook>().clone();
        for (at, square) in self.squares() {
            if let Some(kind) = square.feature {
                let feature = spawn_feature(world, kind, at, magic);
                if square.hidden {
                    world.entity_mut(feature).insert(Hidden);
                }
            }
            for item in square.items.iter().filter_map(|text| rules.parse_item(text).ok()) {
                let place = world.resource::<Map>().place(at);
                let item = item.with(|it| it.price = square.price.into());
                let spawn = if square.generate { spawn_random_item } else { spawn_item };
                spawn(world, item, place);
            }
        }
    }

    /// Spawns the plan's monsters, except those that belong only to a town.
    pub(crate) fn spawn_monsters(&self, world: &mut World) {
        let (facts, rules) = (gather_facts(world, default()), world.resource::<Rulebook>().clone());
        rules.spend(self.squares.len());
        for (at, square) in self.squares().filter(|(_, square)| !square.in_town) {
            let Some(kind) = square.monster else { continue };
            rules.spend(ALLOWANCE_PER_MONSTER);
            let monster = spawn_one_of_many(world, kind, at, facts.clone());
            if let Some(mut mind) = world.get_mut::<Mind>(monster) {
                (mind.asleep, mind.tame) = (square.asleep, square.tame);
                mind.hostile &= !square.tame;
            }
        }
    }
}

impl Index<IVec2> for LevelPlan {
    type Output = SquareDef;

    fn index(&self, square: IVec2) -> &SquareDef {
        &self.squares[(square.y * self.size.x + square.x) as usize]
    }
}

impl IndexMut<IVec2> for LevelPlan {
    fn index_mut(&mut self, square: IVec2) -> &mut SquareDef {
        &mut self.squares[(square.y * self.size.x + square.x) as usize]
    }
}

/// Spawns a feature on the current map. `magic` is for a fountain.
pub(crate) fn spawn_feature(
    world: &mut World,
    kind: Id<FeatureDef>,
    square: IVec2,
    magic: Magic,
) -> Entity {
    let (uid, entity) = UidIndex::spawn(world, world.resource::<Map>().place(square));
    insert_feature(FeatureFacts::blank(kind)).apply(world.entity_mut(entity));
    if world.get::<Fountain>(entity).is_some() {
        call_with_facts(
            world,
            RuleContext { feature: Some(uid), ..default() },
            fountain::set_magic,
            (uid, magic),
        );
    } else if magic == Magic::Unknown
        && world.resource::<Rulebook>().features[kind].on.has(Hook::Generate)
    {
        let context = RuleContext { feature: Some(uid), quiet: true, ..default() };
        world
            .resource_mut::<Agenda>()
            .then(Task::Run(ScriptId::Feature(kind, Hook::Generate.into()), context));
    }
    entity
}
