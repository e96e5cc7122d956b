//! Generates a floor's layout: a room in each cell of a grid, and passages that join them all.

use bevy::prelude::*;
use pathfinding::prelude::kruskal;

use super::{generator::FloorGenerator, plan::LevelPlan};
use crate::{
    game::grid::{Direction, grid_index, grid_squares},
    rules::{
        defs::{RegionDef, SquareDef},
        eval::Way,
    },
};

const CELL: IVec2 = IVec2::new(14, 12);
/// The margins round a room in its cell (top left, bottom right): for passages, and for a wall's tall face above.
const MARGINS: (IVec2, IVec2) = (IVec2::new(2, 3), IVec2::new(2, 2));
const SMALLEST_ROOM: IVec2 = IVec2::new(7, 5);

/// A rectangle of map squares. Both `min` and `max` are inside it.
type Room = IRect;

fn squares_of(room: Room) -> impl Iterator<Item = IVec2> {
    grid_squares(room.size() + 1).map(move |offset| room.min + offset)
}

impl FloorGenerator<'_> {
    pub(super) fn dig(&mut self, ways: &[Way], region: &RegionDef) -> LevelPlan {
        let cells = IVec2::new(region.rooms.0.into(), region.rooms.1.into());
        let mut plan = LevelPlan::filled(cells * CELL, SquareDef::bare(region.wall));
        let rooms: Vec<_> =
            grid_squares(cells).map(|cell| self.room(&mut plan, region, cell)).collect();

        let neighbours = |cell| {
            [IVec2::X, IVec2::Y]
                .map(|way| grid_index(cells, cell).zip(grid_index(cells, cell + way)))
        };
        let mut links: Vec<_> = grid_squares(cells).flat_map(neighbours).flatten().collect();
        self.dice.shuffle(&mut links);
        let ranked: Vec<_> =
            links.iter().enumerate().map(|(rank, &(from, to))| (from, to, rank)).collect();
        let needed: Vec<_> = kruskal(&ranked).map(|(.., rank)| rank).collect();
        let mut loops = self.roll(&region.loops);
        for (from, to, rank) in ranked {
            let is_spare = !needed.contains(&rank);
            loops -= i64::from(is_spare);
            if !is_spare || loops >= 0 {
                self.passage(&mut plan, region, [rooms[from], rooms[to]], is_spare);
            }
        }
        self.stairs(&mut plan, ways, region, rooms);
        plan
    }

    fn room(&mut self, plan: &mut LevelPlan, region: &RegionDef, cell: IVec2) -> Room {
        let space = CELL - MARGINS.0 - MARGINS.1;
        let mut within = |least: IVec2, most: IVec2| {
            IVec2::new(self.between(least.x, most.x), self.between(least.y, most.y))
        };
        let size = within(SMALLEST_ROOM + i32::from(region.caves), space);
        let corner = cell * CELL + MARGINS.0 + within(IVec2::ZERO, space - size);
        let room = Room::from_corners(corner, corner + size - 1);
        for at in squares_of(room) {
            let inset = (at - room.min).min(room.max - at);
            if !region.caves || inset.element_sum() >= self.between(1, 2) {
                plan[at] = SquareDef::bare(region.floor);
            }
        }
        // A pond leaves a path all round it, so that it can cut nothing off.
        if self.roll(&region.pond) != 0 {
            let centre = IVec2::new(self.between(room.min.x + 2, room.max.x - 2), room.center().y);
            for at in squares_of(room.inflate(-1)) {
                if at.distance_squared(centre) <= self.between(1, 4)
                    && Direction::around(at).all(|near| plan[near].terrain != region.wall)
                {
                    plan[at].terrain = region.water;
                }
            }
        }
        room
    }

    /// Digs a passage out of `from`, along, and into `to`, which lies to its right or below it.
    fn passage(
        &mut self,
        plan: &mut LevelPlan,
        region: &RegionDef,
        [from, to]: [Room; 2],
        is_spare: bool,
    ) {
        let sideways = to.min.x > from.max.x;
        let (along, across) = if sideways { (0, 1) } else { (1, 0) };
        let mut door = |room: Room, end: i32| {
            let mut square = IVec2::splat(end);
            square[across] = self.between(room.min[across] + 2, room.max[across] - 2);
            square
        };
        let doors = [door(from, from.max[along] + 1), door(to, to.min[along] - 1)];
        let bend = self.between(doors[0][along] + 1, doors[1][along] - 1 - along as i32);
        let [first, second] = doors.map(|mut square| {
            square[along] = bend;
            square
        });
        for (start, end) in [(doors[0], first), (first, second), (second, doors[1])] {
            let stretch = Room::from_corners(start, end);
            for at in squares_of(Room { max: stretch.max + i32::from(region.caves), ..stretch }) {
                if plan[at].terrain == region.wall {
                    plan[at] =
                        SquareDef { dark: !region.caves, ..SquareDef::bare(region.corridor) };
                }
            }
        }
        for at in doors {
            if let Some((front, side)) = self.dice.one_of(&region.doors) {
                plan[at] = SquareDef::bare(if sideways { side } else { front });
            }
        }
        if let Some(secret) = region.secret_door.filter(|_| is_spare && self.dice.below(2) == 0) {
            doors.into_iter().for_each(|at| plan[at] = SquareDef::bare(secret));
        }
    }

    /// Puts the arrival point in a random room, and the stairs onward in the rooms furthest from it.
    /// The ways of a fork share a room.
    fn stairs(
        &mut self,
        plan: &mut LevelPlan,
        ways: &[Way],
        region: &RegionDef,
        mut rooms: Vec<Room>,
    ) {
        self.dice.shuffle(&mut rooms);
        let origin = rooms[0].center();
        rooms[1..].sort_by_key(|room| -room.center().distance_squared(origin));
        let mut further = rooms.iter().cycle().skip(1);
        let back = ways.iter().find(|way| !way.is_onward).map(|way| way.feature);
        let (mut spots, mut fork) = (vec![(back, &rooms[0])], None);
        for way in ways.iter().filter(|way| way.is_onward) {
            let room = if way.is_known {
                further.next()
            } else {
                *fork.get_or_insert_with(|| further.next())
            };
            spots.extend(room.map(|room| (Some(way.feature), room)));
        }
        for (nth, (way, room)) in spots.into_iter().enumerate() {
            let is_free = |&at: &IVec2| plan[at].terrain == region.floor && plan[at].is_bare();
            let inner: Vec<_> = squares_of(room.inflate(-1)).filter(is_free).collect();
            let spot = self.dice.one_of(&inner).or_else(|| squares_of(*room).find(is_free));
            if let Some(at) = spot {
                (plan[at].feature, plan[at].hero) = (way, nth == 0);
            }
        }
    }
}
