//! The odds panel: the odds of what the hero is beside or has picked out.

mod motion;
mod pages;
mod panel;
mod panel_state;
mod rows;

use bevy::prelude::*;
use motion::{run_marker, slide_panel};
pub(crate) use pages::OddsPage;
use panel::{RoomForRows, draw_panel, measure_room};
use panel_state::{OddsPanelState, follow_the_hero, note_outcomes, weigh_selection};

use crate::view::{
    intent::OddsSelection, playback::shown_or_rules_changed, system_order::ViewSystems,
};

pub(crate) fn plugin(app: &mut App) {
    let weigh =
        weigh_selection.run_if(shown_or_rules_changed.or_eager(resource_changed::<OddsSelection>));
    let draw = draw_panel.run_if(
        shown_or_rules_changed
            .or_eager(resource_changed::<OddsPanelState>)
            .or_eager(resource_changed::<OddsPage>)
            .or_eager(resource_changed::<RoomForRows>),
    );
    app.init_resource::<OddsPage>()
        .init_resource::<OddsPanelState>()
        .init_resource::<RoomForRows>()
        .add_systems(
            Update,
            (note_outcomes, follow_the_hero, weigh, measure_room, draw, slide_panel, run_marker)
                .chain()
                .in_set(ViewSystems::Draw),
        );
}
