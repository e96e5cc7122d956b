//! What moves in the odds panel: it slides in when there is a gamble, and a marker runs down it while one is decided.

use bevy::prelude::*;

use super::{last_try::LastTry, table_lines::lines_that_came_up, weighing::ShownTable};
use crate::{
    game::Rulebook,
    rules::{Stat, defs::ThemeColor},
    view::{hud::slots::OddsPanel, playback::Shown, settings::Settings, window_layout::SIDE_WIDTH},
};

const SLIDE_SECONDS: f32 = 0.16;
/// How many rows the marker passes in a second.
const MARKER_SPEED: f32 = 24.0;

/// On a row of the table that the marker may pass.
#[derive(Component)]
pub(super) struct MarkerStop {
    /// Its place among those.
    pub place: usize,
    /// Its background while the marker is elsewhere.
    pub unmarked: Color,
}

pub(super) fn slide_panel(
    time: Res<Time<Real>>,
    (rules, shown, settings): (Res<Rulebook>, Res<Shown>, Res<Settings>),
    (state, last): (Res<ShownTable>, Res<LastTry>),
    panel: Single<(&mut UiTransform, &mut Visibility), With<OddsPanel>>,
    mut hidden: Local<f32>,
) {
    let is_wanted = state.table.is_some() || !lines_that_came_up(&rules, &last).is_empty();
    let step = if settings.reduced_motion || shown.stat(Stat::Turn) == 0 {
        1.0
    } else {
        time.delta_secs() / SLIDE_SECONDS
    };
    *hidden = (*hidden + if is_wanted { -step } else { step }).clamp(0.0, 1.0);
    let (mut transform, mut visibility) = panel.into_inner();
    transform
        .set_if_neq(UiTransform::from_translation(Val2::px(*hidden * *hidden * SIDE_WIDTH, 0.0)));
    visibility.set_if_neq(if *hidden < 1.0 { Visibility::Inherited } else { Visibility::Hidden });
}

pub(super) fn run_marker(
    time: Res<Time>,
    (rules, settings, last): (Res<Rulebook>, Res<Settings>, Res<LastTry>),
    mut rows: Query<(&MarkerStop, &mut BackgroundColor)>,
    mut seconds: Local<f32>,
) {
    let is_running = last.is_undecided() && !settings.reduced_motion && !settings.reduced_flashing;
    *seconds = if is_running { *seconds + time.delta_secs() } else { 0.0 };
    let marked = (*seconds * MARKER_SPEED) as usize % rows.iter().len().max(1);
    for (stop, mut background) in &mut rows {
        let color = if is_running && stop.place == marked {
            rules.color(ThemeColor::Edge.id()).into()
        } else {
            stop.unmarked
        };
        background.set_if_neq(BackgroundColor(color));
    }
}
