//! A ball's charges, and the system by which it loses or gains them.
//!
//! A gaze spends one with the step `Add("item.charges", -1)`, in `assets/rules/crystal_ball.ron`.

use bevy::prelude::*;

use crate::{
    game::{agenda::CurrentEffect, world::UidIndex},
    rules::defs::ItemRole,
};

/// An item that can be gazed into: one whose definition has `seeks: true`.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Reflect)]
#[reflect(Component)]
#[non_exhaustive]
pub struct CrystalBall {
    /// The gazes left in it.
    pub charges: i64,
}

/// The uses left in any item other than a crystal ball, such as a wand.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Reflect)]
#[reflect(Component)]
pub(crate) struct Charges(pub i64);

/// Applies a step that sets `item.charges` or `with.charges`.
pub(crate) fn set_charges(
    In((role, charges)): In<(ItemRole, i64)>,
    current: Res<CurrentEffect>,
    uids: Res<UidIndex>,
    mut items: Query<AnyOf<(&mut CrystalBall, &mut Charges)>>,
) {
    match current.item_in(role).and_then(|uid| items.get_mut(uids.entity(uid)?).ok()) {
        Some((Some(mut ball), _)) => ball.charges = charges,
        Some((_, Some(mut other))) => other.0 = charges,
        _ => {}
    }
}
