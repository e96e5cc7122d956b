//! The odds panel: the odds of what the hero is beside or has picked out. In the Hall, its rows are buttons.

mod bent_boxes;
mod bent_lines;
mod card;
mod controls;
mod last_try;
mod motion;
mod pages;
mod panel;
mod rows;
mod selection;
mod table_lines;
mod weighing;

use bevy::prelude::*;
use card::draw_card;
use last_try::{LastTry, note_outcomes};
use motion::{run_marker, slide_panel};
use panel::{RoomForRows, draw_panel, measure_room};
use selection::{keep_cursor_on_the_panel, update_selection};
use weighing::{ComparedRules, ShownTable, load_compared_rules, weigh_selection};

use crate::{
    game::Rulebook,
    view::{
        screen::Screen,
        state::{OddsCursor, OddsOptions, OddsPage, SeenOutcomes},
        system_order::ViewSystems,
    },
};

pub(crate) fn plugin(app: &mut App) {
    // A change in what is shown brings a new table, so the old one is not built again for it.
    let draw = draw_panel.run_if(
        resource_changed::<Rulebook>
            .or_eager(resource_changed::<ShownTable>)
            .or_eager(resource_changed::<LastTry>)
            .or_eager(resource_changed::<OddsOptions>)
            .or_eager(resource_changed::<OddsPage>)
            .or_eager(resource_changed::<SeenOutcomes>)
            .or_eager(resource_changed::<RoomForRows>)
            .or_eager(keyboard_came_or_went)
            .or_eager(state_changed::<Screen>),
    );
    let weigh = (note_outcomes, update_selection, load_compared_rules, weigh_selection).chain();
    let read = (keep_cursor_on_the_panel, draw_card, measure_room).chain();
    app.init_resource::<ShownTable>()
        .init_resource::<ComparedRules>()
        .init_resource::<LastTry>()
        .init_resource::<RoomForRows>()
        .add_systems(Update, (weigh, read).chain().in_set(ViewSystems::Animate))
        .add_systems(Update, (draw, slide_panel, run_marker).chain().in_set(ViewSystems::Draw));
}

fn keyboard_came_or_went(cursor: Res<OddsCursor>, mut was_keyed: Local<bool>) -> bool {
    std::mem::replace(&mut *was_keyed, cursor.is_keyed) != cursor.is_keyed
}
