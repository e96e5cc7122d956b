//! Walking to a square that was clicked, by what the player knows, one step at a time.

use bevy::prelude::*;
use pathfinding::prelude::astar;

use crate::{
    game::{Direction, PlayerAction, Rulebook, distance},
    rules::{
        Rules, Stat, Verb,
        defs::{Ability, Footing},
    },
    view::{
        Playback, Shown,
        dialog::Dialogs,
        playback::{STEP_SECONDS, threats},
    },
};

#[derive(Resource, Default)]
pub(super) struct Journey {
    goal: Option<IVec2>,
    /// The hit points at the last step, if one has been taken.
    hp: Option<i64>,
    /// Where that step began. To be there still is to have been turned back.
    from: Option<IVec2>,
    until_next_step: f32,
}

impl Journey {
    pub fn to(goal: IVec2) -> Self {
        Self { goal: Some(goal), ..default() }
    }
}

fn is_safe(rules: &Rules, shown: &Shown, square: IVec2) -> bool {
    let Some(known) = shown.square(square) else { return false };
    let footing = known.terrain.map_or(Footing::Solid, |terrain| rules.terrains[terrain].footing);
    let firm = footing == Footing::Firm
        || footing == Footing::Water && Ability::afloat(shown.hero.intrinsics.abilities());
    let feature = known.feature.map(|feature| &rules.features[feature.kind]);
    firm && feature.is_none_or(|def| !def.blocks && !def.on.contains_key(&Verb::Enter))
        && shown.monster_at(square).is_none()
}

/// Towards `goal`, or to its side if it cannot be stood on.
fn next_step(rules: &Rules, shown: &Shown, goal: IVec2) -> Option<Direction> {
    let (start, short_by) = (shown.hero.square, i32::from(!is_safe(rules, shown, goal)));
    let steps = |&square: &IVec2| {
        let safe = Direction::around(square).filter(|&next| is_safe(rules, shown, next));
        safe.map(move |next| (next, 10 + next.distance_squared(square)))
    };
    let left = |&square: &IVec2| (distance(square, goal) - short_by).max(0);
    let (path, _) = astar(&start, steps, |square| 10 * left(square), |square| left(square) == 0)?;
    Direction::of(*path.get(1)? - start)
}

pub(super) fn walk(
    time: Res<Time>,
    rules: Res<Rulebook>,
    shown: Res<Shown>,
    playback: Res<Playback>,
    dialogs: Res<Dialogs>,
    mut journey: ResMut<Journey>,
    mut actions: MessageWriter<PlayerAction>,
) {
    journey.until_next_step = (journey.until_next_step - time.delta_secs()).max(0.0);
    let Some(goal) = journey.goal.filter(|_| journey.until_next_step == 0.0 && !playback.is_busy())
    else {
        return;
    };
    let hp = shown.stat(Stat::Hp);
    // With danger about, a click is worth one step.
    let alarmed = journey.hp.is_some_and(|before| hp < before || threats(&shown).next().is_some())
        || journey.from.replace(shown.hero.square) == Some(shown.hero.square);
    match next_step(&rules, &shown, goal).filter(|_| !alarmed && dialogs.top().is_none()) {
        Some(direction) => {
            actions.write(PlayerAction::Move(direction));
            (journey.hp, journey.until_next_step) = (Some(hp), STEP_SECONDS * 0.9);
        }
        None => *journey = Journey::default(),
    }
}
