//! Where each floor lies in the dungeon of one seed, and which floors it leads to.

use std::{
    collections::BTreeSet,
    iter::{repeat_with, successors},
};

use pathfinding::{kuhn_munkres::kuhn_munkres, matrix::Matrix};

use super::chooser::Dice;
use crate::rules::{
    defs::{BranchDef, EngineFloor, FeatureDef, FloorDef, Label, StageDef},
    id::Id,
    rule_set::Rules,
};

/// Keeps the dice of the layout apart from the game's own, which have the same seed.
const SALT: u64 = 0x5eed_57a9e5;
/// How many different weights chance can give a floor in the deal.
const CHANCE: u64 = 1 << 20;
/// A weight that no amount of chance can make up for.
const PREFERENCE: i64 = 1 << 32;
/// How often a deal is made again for the sake of its forks. A pack may have no floors that differ.
const REDEALS: usize = 8;

/// A floor's place in the dungeon.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct FloorPlace {
    pub floor: Id<FloorDef>,
    pub branch: Id<BranchDef>,
    pub depth: i64,
    /// The feature that leads here.
    pub entrance: Id<FeatureDef>,
    /// Which stage it is in, counting the first floor as 0. `None` for a floor that hangs from the one `above` it.
    stage: Option<usize>,
    /// False for a floor that the seed has left out. No way leads to it, but a game can begin there.
    pub is_dealt: bool,
}

/// A way off a floor, such as a staircase.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Way {
    pub feature: Id<FeatureDef>,
    pub to: FloorPlace,
    /// The feature at which the hero comes out.
    pub arrives_at: Id<FeatureDef>,
    pub is_onward: bool,
    /// Whether the hero has taken another way of this fork, so that this one is closed.
    pub is_shut: bool,
    /// Whether the hero knows which floor it leads to: there is no fork, or they have been there.
    pub is_known: bool,
}

impl Way {
    /// What the player knows its floor as: by name, or at a fork only by its threat.
    pub(crate) fn name<'a>(&self, rules: &'a Rules) -> &'a str {
        let def = &rules.floors[self.to.floor];
        match &def.threat {
            _ if self.is_shut => rules.label(Label::CavedIn),
            _ if self.is_known => &def.name,
            Some(threat) => &threat.name,
            None => rules.label(Label::NoThreat),
        }
    }
}

/// The place of every floor. It depends only on the rules and the seed.
#[derive(Debug, Clone, Default)]
pub(crate) struct DungeonLayout(Vec<FloorPlace>);

impl DungeonLayout {
    pub(crate) fn of(rules: &Rules, seed: u64) -> Self {
        let mut layout = Self(deal_real_choices(rules, &mut Dice::new(seed ^ SALT)));
        let mut waiting: Vec<_> = rules.floors.values().filter(|def| !is_staged(def)).collect();
        // Each pass places the floors that hang from those of the pass before.
        while !waiting.is_empty() {
            let before = waiting.len();
            waiting.retain(|def| {
                let above = def.above.map(|id| layout.place(id));
                let is_ready = above.is_none_or(|it| it.is_some());
                layout.0.extend(is_ready.then(|| fixed_place(def, above.flatten())));
                !is_ready
            });
            if waiting.len() == before {
                break;
            }
        }
        layout
    }

    pub(crate) fn place(&self, floor: Id<FloorDef>) -> Option<FloorPlace> {
        self.0.iter().copied().find(|it| it.floor == floor)
    }

    /// How many levels lie below a floor in its branch.
    pub(crate) fn height_of(&self, place: FloorPlace) -> i64 {
        let branch = self.0.iter().filter(|it| it.is_dealt && it.branch == place.branch);
        branch.map(|it| it.depth - place.depth).fold(0, i64::max)
    }

    fn stage(&self, nth: usize) -> impl Iterator<Item = &FloorPlace> + Clone {
        self.0.iter().filter(move |it| it.is_dealt && it.stage == Some(nth))
    }

    /// The floors of the next stage to which `here` leads.
    /// A floor that hangs takes over the way whose entrance it has taken.
    fn fork(&self, rules: &Rules, here: FloorPlace) -> Vec<FloorPlace> {
        let above = |it: &FloorPlace| {
            self.place(rules.floors[it.floor].above.filter(|_| it.stage.is_none())?)
        };
        let chain = Vec::from_iter(successors(Some(here), above));
        let stage = chain.last().and_then(|it| it.stage);
        let is_reached = |to: &FloorPlace| {
            chain.iter().all(|it| it.stage.is_some() || it.entrance == to.entrance)
        };
        stage.into_iter().flat_map(|nth| self.stage(nth + 1)).copied().filter(is_reached).collect()
    }

    /// The layout with room for every floor that the hero has been to, which an older save or a new pack may leave out.
    /// Each takes the place of the nearest floor at a fork that they have not seen.
    fn keeping(&self, rules: &Rules, has_seen: impl Fn(&FloorPlace) -> bool) -> Self {
        let mut layout = self.clone();
        let left_out = self.0.iter().enumerate().filter(|(_, it)| !it.is_dealt && has_seen(it));
        for (nth, spare) in left_out {
            let Some(own_stage) = spare.stage else { continue };
            let rivals = layout.0.iter().enumerate().filter_map(|(other, it)| {
                let stage = it.stage.filter(|_| it.is_dealt && !has_seen(it))?;
                let can_go = self.stage(stage).count() > 1 && !is_hung_from(rules, it.floor);
                can_go.then_some((stage.abs_diff(own_stage), other))
            });
            if let Some((_, other)) = rivals.min() {
                let FloorPlace { stage, entrance, .. } = layout.0[other];
                layout.0[nth] = FloorPlace { stage, entrance, is_dealt: true, ..*spare };
                layout.0[other].is_dealt = false;
            }
        }
        layout
    }

    /// Every way off a floor, for a hero who has been to the floors `visited`. The way back comes first.
    /// From a floor that a pack has removed, any exit leads to the first floor.
    pub(crate) fn ways(
        &self,
        rules: &Rules,
        from: Id<FloorDef>,
        visited: &[Id<FloorDef>],
    ) -> Vec<Way> {
        let has_seen = |it: &FloorPlace| visited.contains(&it.floor);
        let back = |feature, arrives_at, to| Way {
            feature,
            to,
            arrives_at,
            is_onward: false,
            is_shut: false,
            is_known: true,
        };
        let layout = self.keeping(rules, |it| has_seen(it) || it.floor == from);
        let Some((def, here)) = rules.floors.get(from).zip(layout.place(from)) else {
            let first = self.place(EngineFloor::First.id());
            return rules
                .floors
                .values()
                .filter_map(|def| Some(back(def.exit, def.entrance, first?)))
                .collect();
        };
        let earlier =
            || layout.stage(here.stage?.checked_sub(1)?).min_by_key(|it| !has_seen(it)).copied();
        let above = def.above.and_then(|id| layout.place(id)).or_else(earlier);
        let mut ways = Vec::from_iter(above.map(|to| back(def.exit, here.entrance, to)));

        let onward = |to: FloorPlace| Way {
            is_onward: true,
            ..back(to.entrance, rules.floors[to.floor].exit, to)
        };
        let hanging = rules.floors.values().filter(|it| it.above == Some(from));
        ways.extend(hanging.filter_map(|it| self.place(it.id)).map(onward));
        let fork = layout.fork(rules, here);
        for &to in &fork {
            if ways.iter().all(|way| way.feature != to.entrance) {
                // What hangs from a floor may be needed to win.
                let is_shut =
                    !has_seen(&to) && fork.iter().any(has_seen) && !is_hung_from(rules, to.floor);
                ways.push(Way {
                    is_shut,
                    is_known: has_seen(&to) || fork.len() == 1,
                    ..onward(to)
                });
            }
        }
        ways
    }
}

fn is_staged(def: &FloorDef) -> bool {
    def.above.is_none() && !def.stages.is_empty() && def.id != EngineFloor::First.id()
}

fn is_hung_from(rules: &Rules, floor: Id<FloorDef>) -> bool {
    rules.floors.values().any(|it| it.above == Some(floor))
}

fn fixed_place(def: &FloorDef, above: Option<FloorPlace>) -> FloorPlace {
    let is_first = def.id == EngineFloor::First.id();
    FloorPlace {
        floor: def.id,
        branch: def.branch,
        depth: def.depth.map_or(above.map_or(1, |it| it.depth + 1), i64::from),
        entrance: def.entrance,
        stage: is_first.then_some(0),
        is_dealt: above.is_none_or(|it| it.is_dealt),
    }
}

/// A deal in which no fork shows the same threat both ways, if one is soon found.
fn deal_real_choices(rules: &Rules, dice: &mut Dice) -> Vec<FloorPlace> {
    let has_real_choices = |places: &Vec<FloorPlace>| {
        let mut ways = places
            .iter()
            .filter(|it| it.is_dealt)
            .filter_map(|it| Some((it.stage, &rules.floors[it.floor].threat.as_ref()?.name)));
        let mut seen = BTreeSet::new();
        ways.all(|way| seen.insert(way))
    };
    let found = repeat_with(|| deal(rules, dice)).take(REDEALS).find(has_real_choices);
    found.unwrap_or_else(|| deal(rules, dice))
}

/// Gives as many of the stages' ways as can be a floor that lists the stage.
/// A landmark, or a floor that another hangs from, is the last to be left out.
fn deal(rules: &Rules, dice: &mut Dice) -> Vec<FloorPlace> {
    let mut stages: Vec<&StageDef> = rules.stages.values().collect();
    stages.sort_by_key(|it| it.depth);
    let floors: Vec<_> = rules.floors.values().filter(|def| is_staged(def)).collect();
    let ways: Vec<_> =
        stages.iter().flat_map(|&it| it.ways.iter().map(move |way| (it, way))).collect();
    let is_needed: Vec<_> =
        floors.iter().map(|def| def.landmark.is_some() || is_hung_from(rules, def.id)).collect();
    let weights = Matrix::from_fn(ways.len(), floors.len().max(ways.len()), |(way, floor)| {
        match floors.get(floor).filter(|def| def.stages.contains(&ways[way].0.id)) {
            Some(_) => PREFERENCE * (1 + i64::from(is_needed[floor])) + dice.below(CHANCE) as i64,
            None => 0,
        }
    });
    let picks = if ways.is_empty() { Vec::new() } else { kuhn_munkres(&weights).1 };
    let dealt = ways.iter().zip(picks).filter_map(|(&(stage, way), pick)| {
        Some((*floors.get(pick).filter(|def| def.stages.contains(&stage.id))?, stage, way))
    });
    let dealt: Vec<_> = dealt.collect();
    // A stage that got no floor is passed over.
    stages.retain(|stage| dealt.iter().any(|(_, its, _)| its.id == stage.id));
    let spare = floors.iter().filter(|def| dealt.iter().all(|(it, ..)| it.id != def.id));
    let spare = spare.filter_map(|&def| {
        let stage = *stages.iter().find(|it| def.stages.contains(&it.id))?;
        Some((def, stage, stage.ways.first()?))
    });
    let all = dealt.iter().copied().chain(spare).enumerate();
    all.map(|(nth, (def, stage, way))| {
        let (least, most) = stage.depth;
        let rolled =
            i64::from(least) + dice.below(u64::from(most.saturating_sub(least)) + 1) as i64;
        FloorPlace {
            floor: def.id,
            branch: way.branch,
            depth: def.depth.map_or(rolled, i64::from),
            entrance: way.entrance,
            stage: stages.iter().position(|it| it.id == stage.id).map(|nth| nth + 1),
            is_dealt: nth < dealt.len(),
        }
    })
    .collect()
}
