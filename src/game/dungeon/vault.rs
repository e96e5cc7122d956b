//! Digs a vault: a closet in the rock, behind a secret door.

use bevy::prelude::*;

use super::{generator::FloorGenerator, plan::LevelPlan};
use crate::{
    game::grid::grid_squares,
    rules::defs::{Footing, RegionDef, SquareDef},
};

impl FloorGenerator<'_> {
    /// Digs one with its door on the first of `squares` that will do. Returns its squares, the middle one first.
    pub(super) fn dig_vault(
        &self,
        plan: &mut LevelPlan,
        region: &RegionDef,
        squares: &[IVec2],
    ) -> Vec<IVec2> {
        let is_rock = |at| {
            plan.get(at).is_some_and(|it| {
                self.rules.terrains[it.terrain].footing == Footing::Solid && it.is_bare()
            })
        };
        let is_bare_floor =
            |at| plan.get(at).is_some_and(|it| it.terrain == region.floor && it.is_bare());
        // From the door, the closet and its walls take three squares inwards and five across.
        let fits = |&(door, inward): &(IVec2, IVec2)| {
            let mut rock = grid_squares(IVec2::new(3, 5))
                .map(|it| door + inward * it.x + inward.perp() * (it.y - 2));
            is_bare_floor(door - inward) && rock.all(is_rock)
        };
        let mut doors = squares.iter().flat_map(|&at| [(at, IVec2::X), (at, IVec2::NEG_X)]);
        let Some(((door, inward), secret)) = doors.find(fits).zip(region.secret_door) else {
            return Vec::new();
        };
        let closet = [0, -1, 1].map(|side| door + inward + inward.perp() * side);
        plan[door] = SquareDef::bare(secret);
        closet.into_iter().for_each(|at| plan[at] = SquareDef::bare(region.corridor));
        closet.into()
    }
}
