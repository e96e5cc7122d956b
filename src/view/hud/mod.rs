//! The panels round the canvas. Each is rebuilt from what is shown, when that changes.

mod faults;
mod floating_labels;
mod frame;
mod hints;
mod labels;
mod log;
mod odds;
mod rules_origin;
mod slots;
mod status;
mod tips;
mod tooltip;

use bevy::prelude::*;
pub(crate) use odds::OddsPage;
pub(crate) use slots::{
    CaptionLayer, DialogLayer, InterfaceRoot, OddsPanel, RulesOriginLine, WorldViewport,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((frame::plugin, status::plugin, odds::plugin, log::plugin, hints::plugin))
        .add_plugins((
            rules_origin::plugin,
            labels::plugin,
            floating_labels::plugin,
            tooltip::plugin,
            faults::plugin,
            tips::plugin,
        ));
}
