//! Scatters features, items and monsters over a floor, without blocking any route.
//! They are drawn from lots: the weighted tables in `assets/levels/lots.ron`.

use bevy::prelude::*;
use pathfinding::prelude::bfs_reach;

use super::{generator::FloorGenerator, plan::LevelPlan};
use crate::{
    game::grid::{Direction, distance},
    rules::{
        Id,
        defs::{FeatureDef, FloorDef, Footing, MonsterDef, Placement, SpawnTableDef},
    },
};

const MAX_FROM_A_LOT: i64 = 500;
/// No monster or hidden thing is placed within this many squares of where the hero arrives.
const SAFE_RADIUS: i32 = 6;
/// The offsets of a square's eight neighbours, clockwise.
const RING: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// A monster, item or feature that can be drawn from a lot (`SpawnTableDef`), a weighted table of things to place.
#[derive(Clone, Copy, PartialEq)]
enum SpawnTableEntry<'a> {
    Monster(Id<MonsterDef>),
    Item(&'a String),
    Feature(Id<FeatureDef>),
}

impl FloorGenerator<'_> {
    /// Returns the lot that is the floor's secret, if one found a place.
    pub(super) fn stock(
        &mut self,
        plan: &mut LevelPlan,
        floor: &FloorDef,
    ) -> Option<Id<SpawnTableDef>> {
        let rules = self.rules;
        let start =
            plan.find(|it| it.hero).or_else(|| plan.find(|it| it.feature == Some(floor.exit)));
        let firm =
            || plan.find(|it| it.is_bare() && rules.terrains[it.terrain].footing == Footing::Firm);
        plan.start = start.or_else(firm).unwrap_or_default();
        let start = plan.start;
        plan[start].hero = true;
        let mut lots: Vec<_> =
            floor.stock.iter().map(|(&id, count)| (&rules.lots[id], count)).collect();
        lots.sort_by_key(|(lot, _)| lot.spot);
        let mut squares: Vec<_> = plan.squares().map(|(at, _)| at).collect();
        squares.retain(|&at| Direction::around(at).any(|near| self.is_open(plan, near)));
        let mut place = |generator: &mut Self, lot: &SpawnTableDef, count: usize| {
            generator.dice.shuffle(&mut squares);
            if lot.spot != Placement::Vault {
                return generator.place_lot(plan, lot, count, &squares);
            }
            let Some(region) = floor.region else { return false };
            let dug = (0..count).take_while(|_| {
                let closet = generator.dig_vault(plan, &rules.regions[region], &squares);
                generator.place_lot(plan, lot, closet.len(), &closet)
            });
            dug.count() > 0
        };
        let mut secrets = floor.secrets.clone();
        self.dice.shuffle(&mut secrets);
        let secret = secrets.into_iter().find(|&id| place(self, &rules.lots[id], 1));
        for (lot, count) in lots {
            let count = self.roll(count).clamp(0, MAX_FROM_A_LOT) as usize;
            place(self, lot, count);
        }
        secret
    }

    /// Returns whether anything found a place.
    fn place_lot(
        &mut self,
        plan: &mut LevelPlan,
        lot: &SpawnTableDef,
        count: usize,
        squares: &[IVec2],
    ) -> bool {
        let monsters =
            lot.monsters.iter().map(|(&id, &weight)| (SpawnTableEntry::Monster(id), weight));
        let items = lot.items.iter().map(|(text, &weight)| (SpawnTableEntry::Item(text), weight));
        let features =
            lot.features.iter().map(|(&id, &weight)| (SpawnTableEntry::Feature(id), weight));
        let mut options: Vec<_> =
            monsters.chain(items).chain(features).map(|(it, weight)| (it, weight.into())).collect();
        // Fountains keep apart from those of other lots too.
        let is_a_fountain = |kind: &Id<FeatureDef>| self.rules.features[*kind].fountain;
        let others = plan.squares().filter(|(_, it)| it.feature.iter().any(is_a_fountain));
        let mut placed: Vec<_> =
            others.filter(|_| lot.features.keys().any(is_a_fountain)).map(|(at, _)| at).collect();
        let (before, mut untried) = (placed.len(), squares.iter().copied());
        while placed.len() < before + count
            && let Some(drawn) = self.dice.weighted(&options)
        {
            let is_apart = |at| placed.iter().all(|&other| distance(at, other) >= lot.apart.into());
            let Some(at) = untried.find(|&at| self.fits(plan, at, lot, drawn) && is_apart(at))
            else {
                break;
            };
            let square = &mut plan[at];
            match drawn {
                SpawnTableEntry::Monster(kind) => {
                    (square.monster, square.tame) = (Some(kind), lot.tame);
                    square.asleep = self.roll(&lot.asleep) != 0;
                }
                SpawnTableEntry::Item(text) => {
                    (square.items, square.generate) = (vec![text.clone()], !lot.as_written)
                }
                SpawnTableEntry::Feature(kind) => {
                    (square.feature, square.hidden) = (Some(kind), lot.hidden)
                }
            }
            placed.push(at);
            // A vault is a promise, so it holds one of each thing before a second of any.
            if lot.spot == Placement::Vault && options.len() > 1 {
                options.retain(|(entry, _)| *entry != drawn);
            }
        }
        placed.len() > before
    }

    fn footing(&self, plan: &LevelPlan, at: IVec2) -> Footing {
        plan.get(at).map_or(Footing::Solid, |square| self.rules.terrains[square.terrain].footing)
    }

    fn is_open(&self, plan: &LevelPlan, at: IVec2) -> bool {
        self.footing(plan, at) == Footing::Firm
            && plan[at].feature.is_none_or(|kind| !self.rules.features[kind].blocks)
    }

    fn fits(
        &self,
        plan: &LevelPlan,
        at: IVec2,
        lot: &SpawnTableDef,
        drawn: SpawnTableEntry,
    ) -> bool {
        let terrain = |at| plan.get(at).map(|square| &self.rules.terrains[square.terrain]);
        let is_ground = |at| terrain(at).is_some_and(|def| def.floods);
        let is_wall = |at| self.footing(plan, at) == Footing::Solid;
        let is_a_door = |at| terrain(at).is_some_and(|def| def.door || def.conceals.is_some());
        let around = || Direction::around(at);
        let suits_lot = plan[at].is_bare()
            && match lot.spot {
                Placement::Wall => {
                    is_wall(at)
                        && is_wall(at - IVec2::Y)
                        && is_ground(at + IVec2::Y)
                        && !is_a_door(at)
                }
                Placement::Vault => self.is_open(plan, at),
                Placement::Water => {
                    self.footing(plan, at) == Footing::Water
                        && (!lot.hidden || self.can_be_waded_to(plan, at))
                }
                Placement::Middle => {
                    is_ground(at) && around().all(|near| is_ground(near) && plan[near].is_bare())
                }
                Placement::Edge => is_ground(at) && around().take(4).any(is_wall),
                Placement::Anywhere => is_ground(at),
            };
        let is_a_threat = lot.hidden || matches!(drawn, SpawnTableEntry::Monster(_));
        let is_in_the_way = matches!(drawn, SpawnTableEntry::Feature(kind) if self.rules.features[kind].blocks || lot.hidden && lot.spot != Placement::Water);
        suits_lot
            && lot.within.is_none_or(|most| distance(at, plan.start) <= most.into())
            && (!is_a_threat || distance(at, plan.start) > SAFE_RADIUS)
            && (!is_in_the_way || self.can_be_walked_round(plan, at) && !around().any(is_a_door))
    }

    /// Whether `at` is beside ground that the hero can walk to.
    fn can_be_waded_to(&self, plan: &LevelPlan, at: IVec2) -> bool {
        let steps = |from: &IVec2| Direction::around(*from).filter(|&it| self.is_open(plan, it));
        bfs_reach(at, steps).any(|it| it == plan.start)
    }

    /// Whether `at` can be blocked: its open neighbours form one run, and no feature beside it needs reaching.
    fn can_be_walked_round(&self, plan: &LevelPlan, at: IVec2) -> bool {
        let open = RING.map(|offset| self.is_open(plan, at + IVec2::from(offset)));
        let runs =
            (0..RING.len()).filter(|&nth| open[nth] && !open[(nth + 1) % RING.len()]).count();
        let is_a_fixture =
            |near| self.footing(plan, near) == Footing::Firm && plan[near].feature.is_some();
        runs <= 1 && !Direction::around(at).any(is_a_fixture)
    }
}
