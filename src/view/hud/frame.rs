//! The fixed nodes of the window, which the panels and the menus fill.

use bevy::prelude::*;

use super::slots::{
    CaptionLayer, DialogLayer, FaultPanel, Footnote, HintBar, InterfaceRoot, LabelLayer, LogPanel,
    OddsPanel, RulesOriginLine, StatusPanel, TipLayer, TooltipLayer, WorldViewport,
};
use crate::{
    game::Rulebook,
    rules::defs::ThemeColor,
    view::{
        settings::Settings,
        system_order::ViewSystems,
        widgets::{Theme, column, row},
        window_layout::{DESIGN_SIZE, FOOT_HEIGHT, SIDE_WIDTH},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_frame)
        .add_systems(Update, scale_to_window.before(ViewSystems::ReadInput))
        .add_systems(Update, paint_edges.run_if(resource_changed::<Rulebook>));
}

const EDGE: f32 = 2.0;

/// A line between two panels.
#[derive(Component)]
struct PanelEdge;

fn spawn_frame(mut commands: Commands) {
    let layer = || Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        ..default()
    };
    let world = (
        WorldViewport,
        Node { flex_grow: 1.0, overflow: Overflow::clip(), ..default() },
        children![
            (LabelLayer, layer()),
            (CaptionLayer, layer()),
            (
                TipLayer,
                Node {
                    align_items: AlignItems::Start,
                    justify_content: JustifyContent::Center,
                    ..layer()
                }
            ),
            (TooltipLayer, layer()),
            (DialogLayer, Node { align_items: AlignItems::Center, ..layer() }),
            (FaultPanel, Node { align_items: AlignItems::Start, ..layer() }),
        ],
    );
    let foot = (
        Node {
            height: px(FOOT_HEIGHT - EDGE),
            padding: UiRect::axes(px(20), px(8)),
            ..column(6.0)
        },
        children![
            (
                LogPanel,
                Node {
                    flex_basis: px(0),
                    flex_grow: 1.0,
                    min_height: px(0),
                    justify_content: JustifyContent::End,
                    overflow: Overflow::clip(),
                    // With no gaps, a whole number of lines fits.
                    ..column(0.0)
                }
            ),
            (HintBar, row(4.0)),
        ],
    );
    let side = (
        Node { width: px(SIDE_WIDTH - EDGE), padding: UiRect::axes(px(12), px(10)), ..column(6.0) },
        children![
            (StatusPanel, Node { padding: UiRect::horizontal(px(5)), ..column(5.0) }),
            (
                OddsPanel,
                Node {
                    flex_basis: px(0),
                    flex_grow: 1.0,
                    min_height: px(0),
                    overflow: Overflow::clip(),
                    ..column(0.0)
                }
            ),
            (
                RulesOriginLine,
                Node {
                    padding: UiRect::horizontal(px(5)),
                    max_height: px(29),
                    overflow: Overflow::clip(),
                    ..column(0.0)
                }
            ),
            (Footnote, Node { padding: UiRect::horizontal(px(5)), ..row(0.0) }),
        ],
    );
    // A border would be drawn by going over the whole of its panel.
    let edge = || (PanelEdge, Node { flex_basis: px(EDGE), flex_shrink: 0.0, ..default() });
    let main = (
        Node { flex_basis: px(0), flex_grow: 1.0, min_width: px(0), ..column(0.0) },
        children![world, edge(), foot],
    );
    commands.spawn((
        InterfaceRoot,
        Name::new("Scrywell"),
        Node { width: percent(100), height: percent(100), ..default() },
        children![main, edge(), side],
    ));
}

fn paint_edges(theme: Theme, mut edges: Query<&mut BackgroundColor, With<PanelEdge>>) {
    for mut background in &mut edges {
        *background = theme.fill(ThemeColor::Edge);
    }
}

fn scale_to_window(window: Single<&Window>, settings: Res<Settings>, mut scale: ResMut<UiScale>) {
    let fitting = (window.size() / DESIGN_SIZE).min_element().max(0.25)
        * settings.interface_scale as f32
        / 100.0;
    if scale.0 != fitting {
        scale.0 = fitting;
    }
}
