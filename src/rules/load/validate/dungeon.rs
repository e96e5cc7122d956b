//! Checks that the floors of the Descent (the dungeon game) can be generated, and that they connect.

use super::{Validator, cycles::in_a_cycle};
use crate::rules::{
    defs::{FloorDef, Footing, RegionDef, RoleDef},
    id::{Id, Kind},
};

impl Validator<'_> {
    pub(super) fn dungeon(&mut self) {
        let rules = self.rules;
        rules.floors.values().for_each(|floor| self.floor(floor));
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
        let mut ways: Vec<_> = floor.above.map(|_| floor.exit).into_iter().collect();
        for below in rules.floors_below(floor.id) {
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
