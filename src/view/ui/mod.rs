//! The panels round the canvas. Each is rebuilt from what is shown, when that changes.

mod caption;
mod faults;
mod hints;
mod labels;
mod ledger;
mod log;
mod odds;
mod odds_pages;
mod provenance;
mod stake;
mod status;
mod theme;
mod tips;
mod tooltip;

use bevy::{prelude::*, ui::RelativeCursorPosition};
pub(crate) use faults::{FaultBanner, Notices};
pub(crate) use log::Log;
pub(crate) use odds::OddsPanel;
pub(crate) use odds_pages::OddsPage;
pub(crate) use provenance::Provenance;
pub(crate) use stake::{Bet, Stake};
use theme::{Fonts, light_buttons};
pub(crate) use theme::{Hoverable, Style, Theme, column, mark_of, row, shade_of, stretchy};

use super::{Frame, playback::Shown, settings::Settings};
use crate::{game::Rulebook, rules::defs::ThemeColor};

/// The interface is laid out for this many units, and scaled to fit the window.
const DESIGN_SIZE: Vec2 = Vec2::new(1280.0, 720.0);
const SIDE_WIDTH: f32 = 320.0;
const FOOT_HEIGHT: f32 = 120.0;
const EDGE: f32 = 2.0;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Fonts>()
        .add_plugins((status::plugin, odds::plugin, log::plugin, hints::plugin, provenance::plugin))
        .add_plugins((
            labels::plugin,
            tooltip::plugin,
            faults::plugin,
            caption::plugin,
            tips::plugin,
        ))
        .add_systems(Startup, spawn_frame)
        .add_systems(Update, scale_to_window.before(Frame::Listen))
        .add_systems(Update, light_buttons.in_set(Frame::Draw))
        .add_systems(Update, paint_edges.run_if(resource_changed::<Rulebook>));
}

pub(crate) fn viewport_size(window: Vec2) -> Vec2 {
    (window - Vec2::new(SIDE_WIDTH, FOOT_HEIGHT)).max(Vec2::ONE)
}

/// A run condition: whether anything built from what is shown needs rebuilding.
pub(crate) fn is_stale(shown: Option<Res<Shown>>, rules: Res<Rulebook>) -> bool {
    shown.is_some_and(|shown| shown.is_changed()) || rules.is_changed()
}

/// The part of the window that shows the world.
#[derive(Component)]
pub(crate) struct Viewport;

#[derive(Component)]
pub(crate) struct DialogLayer;

/// A line between two panels.
#[derive(Component)]
struct Edge;

fn spawn_frame(mut commands: Commands) {
    let layer = || Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        ..default()
    };
    let world = (
        Viewport,
        Interaction::None,
        Node { flex_grow: 1.0, overflow: Overflow::clip(), ..default() },
        children![
            (labels::LabelLayer, layer()),
            (caption::CaptionLayer, layer()),
            (
                tips::TipLayer,
                Node {
                    align_items: AlignItems::Start,
                    justify_content: JustifyContent::Center,
                    ..layer()
                }
            ),
            (tooltip::Tooltip, layer()),
            (DialogLayer, Node { align_items: AlignItems::Center, ..layer() }),
            (faults::FaultPanel, Node { align_items: AlignItems::Start, ..layer() }),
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
                log::LogPanel,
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
            (hints::HintBar, Node { overflow: Overflow::clip_x(), ..row(4.0) }),
        ],
    );
    let side = (
        Node { width: px(SIDE_WIDTH - EDGE), padding: UiRect::axes(px(12), px(10)), ..column(6.0) },
        children![
            (status::StatusPanel, Node { padding: UiRect::horizontal(px(5)), ..column(5.0) }),
            (
                odds::OddsPanel,
                RelativeCursorPosition::default(),
                Node {
                    flex_basis: px(0),
                    flex_grow: 1.0,
                    min_height: px(0),
                    overflow: Overflow::clip(),
                    ..column(0.0)
                }
            ),
            (
                Provenance,
                Node {
                    padding: UiRect::horizontal(px(5)),
                    max_height: px(29),
                    overflow: Overflow::clip(),
                    ..column(0.0)
                }
            ),
            (status::Footnote, Node { padding: UiRect::horizontal(px(5)), ..row(0.0) }),
        ],
    );
    // A border would be drawn by going over the whole of its panel.
    let edge = || (Edge, Node { flex_basis: px(EDGE), flex_shrink: 0.0, ..default() });
    let main = (
        Node { flex_basis: px(0), flex_grow: 1.0, min_width: px(0), ..column(0.0) },
        children![world, edge(), foot],
    );
    commands.spawn((
        Node { width: percent(100), height: percent(100), ..default() },
        children![main, edge(), side],
    ));
}

fn paint_edges(theme: Theme, mut edges: Query<&mut BackgroundColor, With<Edge>>) {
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
