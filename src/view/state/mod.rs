//! The view's own state, which input changes and the panels show.

mod cursors;
mod dialog_stack;
mod fault_banner;
mod hall;
mod message_log;
mod odds_view;
mod pack_selection;

use bevy::prelude::*;
pub(crate) use cursors::{
    AimedPath, FloorMap, LookCursor, PointedSquare, PointerKind, SquarePrompt, WantedSquare,
};
pub(crate) use dialog_stack::DialogStack;
pub(crate) use fault_banner::{FAULTS_PER_PAGE, FaultBanner, Notices};
pub(crate) use hall::{RealFights, SeenOutcomes, TourHint};
pub(crate) use message_log::{LogEntry, MessageLog, record_messages};
pub(crate) use odds_view::{OddsCursor, OddsOptions, OddsPage, OddsPart};
pub(crate) use pack_selection::{LoadRequest, PackSelection, PackSwitched};

use super::intent::OddsSelection;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<DialogStack>()
        .init_resource::<OddsSelection>()
        .init_resource::<OddsCursor>()
        .init_resource::<OddsOptions>()
        .init_resource::<OddsPage>()
        .init_resource::<RealFights>()
        .init_resource::<SeenOutcomes>()
        .init_resource::<TourHint>()
        .init_resource::<LookCursor>()
        .init_resource::<PointedSquare>()
        .init_resource::<PointerKind>()
        .init_resource::<SquarePrompt>()
        .init_resource::<FloorMap>()
        .init_resource::<AimedPath>()
        .init_resource::<MessageLog>()
        .init_resource::<FaultBanner>()
        .init_resource::<Notices>();
}
