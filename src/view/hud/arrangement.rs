//! Which panels are in sight, so that none overlaps another, and how much of the window they leave for the action.

use bevy::prelude::*;

use crate::view::{
    playback::Shown,
    screen::{IdleReel, Screen},
    state::FloorMap,
    system_order::ViewSystems,
    widgets::NodeArea,
    window_layout::{LEFT_WIDTH, SIDE_WIDTH},
    world::CoveredEdges,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MenuShape>()
        .add_systems(Update, arrange_panels.in_set(ViewSystems::Animate));
}

/// How much room the open menu takes.
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum MenuShape {
    #[default]
    Closed,
    /// It fits under the hero's panel.
    Short,
    /// It takes the place of the hero's panel.
    Tall,
    /// It takes the place of the odds, too.
    Wide,
    /// It takes the whole window.
    Full,
}

impl MenuShape {
    pub(crate) fn width(self) -> f32 {
        match self {
            Self::Closed => 0.0,
            Self::Short | Self::Tall => LEFT_WIDTH,
            Self::Wide => 780.0,
            Self::Full => 1012.0,
        }
    }
}

/// On each part of the interface that comes and goes.
#[derive(Component, Clone, Copy)]
pub(super) enum Panel {
    Status,
    Charms,
    /// A tip, or a hint of the Hall's tour.
    Tip,
    Caption,
    Log,
    /// The odds, and the lines below them.
    Side,
    Buttons,
}

fn arrange_panels(
    (screen, menu, shown): (Res<State<Screen>>, Res<MenuShape>, Res<Shown>),
    (idle_reel, floor_map): (Option<Res<IdleReel>>, Res<FloorMap>),
    mut panels: Query<(&Panel, &mut Node)>,
    areas: Query<(&Panel, NodeArea)>,
    mut covered: ResMut<CoveredEdges>,
) {
    let is_shown = |panel: Panel| match panel {
        _ if **screen == Screen::Title => false,
        Panel::Status | Panel::Charms | Panel::Tip if floor_map.0 => false,
        Panel::Tip => true,
        Panel::Status => {
            **screen != Screen::Gallery && matches!(*menu, MenuShape::Closed | MenuShape::Short)
        }
        Panel::Charms => matches!(*menu, MenuShape::Closed | MenuShape::Short),
        Panel::Caption => *menu == MenuShape::Closed,
        Panel::Buttons => *menu == MenuShape::Closed && idle_reel.is_none(),
        Panel::Log => *menu != MenuShape::Full,
        Panel::Side => !matches!(*menu, MenuShape::Wide | MenuShape::Full),
    };
    for (&panel, node) in &mut panels {
        let display = if is_shown(panel) { Display::Flex } else { Display::None };
        node.map_unchanged(|it| &mut it.display).set_if_neq(display);
    }
    // In a Descent the odds come and go too often for the camera to make way for them.
    let has_odds = is_shown(Panel::Side) && (shown.floor.is_none() || *menu != MenuShape::Closed);
    let at_the_top = areas
        .iter()
        .filter(|(panel, _)| matches!(panel, Panel::Status | Panel::Charms | Panel::Tip))
        .map(|(_, node)| node.rect());
    covered.set_if_neq(CoveredEdges {
        top: at_the_top.filter(|it| !it.is_empty()).map(|it| it.max.y).fold(0.0, f32::max),
        left: if *menu == MenuShape::Full { 0.0 } else { menu.width() },
        right: if has_odds { SIDE_WIDTH } else { 0.0 },
    });
}
