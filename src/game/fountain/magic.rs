//! Deciding whether a fountain is magic, and what the player believes of that.
//!
//! The odds panel shows the player's `MagicEstimate`, and never the truth.

use bevy::prelude::*;

use super::state::Fountain;
use crate::{
    game::{
        agenda::{Agenda, RuleContext, Task},
        new_game::NewGame,
        world::{Feature, MagicEstimate, Rulebook, Uid, UidIndex},
    },
    rules::{
        Magic,
        defs::Hook,
        eval::Facts,
        odds::{Chance, OddsQuery},
        script_id::ScriptId,
    },
};

/// Makes a fountain magic or plain and tells the player; or, for `Magic::Unknown`, rolls its
/// `Generate` steps in secret and tells the player only the chance.
pub(crate) fn set_magic(
    In(((uid, magic), facts)): In<((Uid, Magic), Facts)>,
    rules: Res<Rulebook>,
    game: Res<NewGame>,
    uids: Res<UidIndex>,
    mut fountains: Query<(&Feature, &mut Fountain, &mut MagicEstimate)>,
    mut agenda: ResMut<Agenda>,
) {
    let Some((feature, mut fountain, mut estimate)) =
        uids.entity(uid).and_then(|it| fountains.get_mut(it).ok())
    else {
        return;
    };
    fountain.magic = magic == Magic::Magic;
    estimate.0 = Some(Chance::from_integer(u8::from(fountain.magic).into()));
    if magic == Magic::Unknown {
        let script = ScriptId::Feature(feature.kind, Hook::Generate.into());
        let plain = facts.feature.map(|it| it.with_magic(false));
        let generating = OddsQuery::certain(script, facts.beside(plain), game.mode());
        // A trial calculates its own odds, and would otherwise repeat this at every try.
        estimate.0 = (!game.trial).then(|| generating.chance_of_leaving_magic(&rules)).flatten();
        agenda
            .then(Task::Run(script, RuleContext { feature: Some(uid), quiet: true, ..default() }));
    }
}

/// Stores the estimate that Bayes' rule gave after a quaff or a dip.
pub(crate) fn set_magic_estimate(
    In((fountain, new)): In<(Uid, MagicEstimate)>,
    uids: Res<UidIndex>,
    mut estimates: Query<&mut MagicEstimate>,
) {
    if let Some(mut estimate) = uids.entity(fountain).and_then(|at| estimates.get_mut(at).ok()) {
        *estimate = new;
    }
}
