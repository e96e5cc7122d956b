//! The panels over the world. Each is rebuilt from what is shown, when that changes.

mod arrangement;
mod button_bar;
mod charms;
mod faults;
mod floating_labels;
mod footnote;
mod frame;
mod gauges;
mod highlights;
mod labels;
mod log;
mod mode_buttons;
mod odds;
mod rules_origin;
mod slots;
mod status;
mod tips;
mod tooltip;
mod tour;

pub(crate) use arrangement::MenuShape;
use bevy::prelude::*;
pub(crate) use slots::{CaptionSlot, DialogSlot, InterfaceRoot, OddsPanel, RulesOriginLine};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((frame::plugin, status::plugin, odds::plugin, log::plugin, button_bar::plugin))
        .add_plugins((arrangement::plugin, mode_buttons::plugin, footnote::plugin))
        .add_plugins((tour::plugin, highlights::plugin, charms::plugin))
        .add_plugins((
            rules_origin::plugin,
            labels::plugin,
            floating_labels::plugin,
            tooltip::plugin,
            faults::plugin,
            tips::plugin,
        ));
}
