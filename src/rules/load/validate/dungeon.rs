//! Checks that the floors of the Descent (the dungeon game) can be generated, and that they connect.

use std::collections::BTreeSet;

use super::{Validator, cycles::in_a_cycle};
use crate::rules::{
    defs::{EngineFloor, FloorDef, Footing, RegionDef, RoleDef, StageDef},
    id::{Id, Kind},
};

impl Validator<'_> {
    pub(super) fn dungeon(&mut self) {
        let rules = self.rules;
        rules.floors.values().for_each(|floor| self.floor(floor));
        for (nth, stage) in rules.stages.values().enumerate() {
            self.stage(nth, stage);
        }
        rules.regions.values().for_each(|region| self.region(region));
        for lot in rules.lots.values() {
            lot.items.keys().for_each(|item| self.written_item(lot.id, item));
        }
        for role in rules.roles.values() {
            self.situation((RoleDef::KIND, role.id.as_str()), &role.kit);
        }
        let ids: Vec<_> = rules.floors.values().map(|floor| floor.id).collect();
        let above = |id: &Id<FloorDef>| rules.floors[*id].above.into_iter().collect();
        if let Some(id) = in_a_cycle(&ids, above) {
            self.report(id, "above", format!("the floor `{id}` lies above itself, in the end"));
        }
    }

    fn floor(&mut self, floor: &FloorDef) {
        let rules = self.rules;
        self.situation((FloorDef::KIND, floor.id.as_str()), &floor.situation);
        if floor.maps.is_empty() && floor.region.is_none() {
            self.report(floor.id, "id", "a floor needs `maps` or a `region`");
        }
        // The ways to the next stage are added to a map that lacks them.
        let leads_back = floor.above.is_some()
            || !floor.stages.is_empty() && floor.id != EngineFloor::First.id();
        let mut ways = Vec::from_iter(leads_back.then_some(floor.exit));
        for below in rules.floors.values().filter(|def| def.above == Some(floor.id)) {
            if ways.contains(&below.entrance) {
                let message = format!(
                    "on `{}`, `{}` already leads elsewhere; give this floor an `entrance` of its own",
                    floor.id, below.entrance
                );
                self.report(below.id, "above", message);
            }
            ways.push(below.entrance);
        }
        for map in floor.maps.iter().filter_map(|&id| rules.levels.get(id)) {
            for way in &ways {
                if map.squares().all(|(_, square)| square.feature != Some(*way)) {
                    self.report(
                        map.id,
                        "map",
                        format!("the floor `{}` needs a `{way}` on this map", floor.id),
                    );
                }
            }
        }
    }

    fn stage(&mut self, nth: usize, stage: &StageDef) {
        let entrances = BTreeSet::from_iter(stage.ways.iter().map(|way| way.entrance));
        if nth == StageDef::MAX_STAGES {
            self.report(stage.id, "id", format!("there can be at most {nth} stages"));
        }
        if stage.depth.0 > stage.depth.1 {
            self.report(stage.id, "depth", "the least depth is above the most");
        }
        if entrances.len() != stage.ways.len()
            || !(1..=StageDef::MAX_WAYS).contains(&entrances.len())
        {
            let most = StageDef::MAX_WAYS;
            self.report(
                stage.id,
                "ways",
                format!("a stage has 1 to {most} ways, each with an `entrance` of its own"),
            );
        }
    }

    fn region(&mut self, region: &RegionDef) {
        let (sides, most) = ([region.rooms.0, region.rooms.1], RegionDef::MAX_ROOMS_A_SIDE);
        if sides.iter().any(|side| !(1..=most).contains(side)) {
            self.report(region.id, "rooms", format!("a floor has 1 to {most} rooms a side"));
        }
        let doors = region.doors.iter().flat_map(|&(front, side)| [front, side]);
        for id in doors.chain([region.floor, region.corridor]) {
            if self.rules.terrains.get(id).is_some_and(|def| def.footing != Footing::Firm) {
                self.report(
                    region.id,
                    id.as_str(),
                    format!("`{id}` must be `Firm`, to be walked on"),
                );
            }
        }
    }
}
