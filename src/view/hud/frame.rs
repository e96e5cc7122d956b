//! The fixed nodes of the window, which the panels and the menus fill. They all float over the world.

use bevy::prelude::*;

use super::{
    arrangement::Panel,
    slots::{
        ButtonBar, CaptionSlot, CardLayer, CharmPanel, DialogSlot, FaultPanel, Footnote,
        HighlightLayer, InterfaceRoot, LabelLayer, LogPanel, ModeSlot, OddsPanel, OddsSlot,
        RulesOriginLine, StatusPanel, TipSlot, TooltipLayer, TourSlot,
    },
};
use crate::view::{
    settings::Settings,
    state::PointerKind,
    system_order::ViewSystems,
    widgets::{ART_SCALE, TextStyle, column, row},
    window_layout::{DESIGN_SIZE, LEFT_WIDTH, LOG_LINES, PANEL_PADDING, SIDE_WIDTH},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_frame)
        .add_systems(Update, scale_to_window.before(ViewSystems::ReadInput));
}

/// The gap between panels, and round the edge of the window.
const GAP: f32 = 6.0;

fn spawn_frame(mut commands: Commands) {
    let layer = || Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        ..default()
    };
    let filling = |node: Node| Node {
        flex_basis: px(0),
        flex_grow: 1.0,
        min_width: px(0),
        min_height: px(0),
        ..node
    };
    let framed = |node: Node| Node { padding: UiRect::all(px(PANEL_PADDING)), ..node };

    let top_left = (
        Node { width: px(LEFT_WIDTH), ..column(GAP) },
        children![
            (StatusPanel, Panel::Status, framed(column(2.0))),
            (CaptionSlot, Panel::Caption, column(0.0))
        ],
    );
    let top_middle = (
        Node { align_items: AlignItems::Center, ..filling(column(0.0)) },
        children![
            (CharmPanel, Panel::Charms, column(0.0)),
            (ModeSlot, row(0.0)),
            (TipSlot, Panel::Tip, Node { width: percent(100), max_width: px(520), ..column(0.0) }),
            (TourSlot, Panel::Tip, Node { width: percent(100), max_width: px(520), ..column(0.0) })
        ],
    );
    let log = Node {
        max_width: px(720),
        max_height: px(LOG_LINES * TextStyle::Body.line_height()),
        justify_content: JustifyContent::End,
        align_items: AlignItems::Start,
        overflow: Overflow::clip(),
        // With no gaps, a whole number of lines fits.
        ..column(0.0)
    };
    let left = (
        filling(column(GAP / 2.0)),
        children![
            (Node { align_items: AlignItems::Start, ..row(GAP) }, children![top_left, top_middle]),
            (DialogSlot, filling(column(0.0))),
            (LogPanel, Panel::Log, log),
        ],
    );
    let side = (
        Panel::Side,
        Node { width: px(SIDE_WIDTH - GAP), ..column(0.0) },
        children![
            (
                OddsSlot,
                filling(column(0.0)),
                children![(OddsPanel, Node { max_height: percent(100), ..framed(column(0.0)) })]
            ),
            (
                RulesOriginLine,
                Node {
                    align_self: AlignSelf::End,
                    max_width: percent(100),
                    max_height: px(2.0 * TextStyle::Small.line_height()),
                    overflow: Overflow::clip(),
                    ..column(0.0)
                }
            ),
            (Footnote, Node { align_items: AlignItems::End, ..column(0.0) }),
        ],
    );
    let buttons = Node { align_self: AlignSelf::Center, padding: UiRect::all(px(10)), ..row(2.0) };
    let panels = (
        Node {
            padding: UiRect::all(px(GAP)),
            flex_direction: FlexDirection::Column,
            row_gap: px(GAP / 2.0),
            ..layer()
        },
        children![
            (filling(Node { column_gap: px(GAP), ..default() }), children![left, side]),
            (ButtonBar, Panel::Buttons, buttons),
        ],
    );
    // The odds stay in sight beside a fault, to show which rules are still in force.
    let faults =
        Node { align_items: AlignItems::Start, padding: UiRect::right(px(SIDE_WIDTH)), ..layer() };
    commands.spawn((
        InterfaceRoot,
        Name::new("Scrywell"),
        Node { overflow: Overflow::clip(), ..layer() },
        children![
            (LabelLayer, layer()),
            panels,
            (HighlightLayer, layer()),
            (CardLayer, layer()),
            (TooltipLayer, layer()),
            (FaultPanel, faults),
        ],
    ));
}

fn scale_to_window(
    window: Single<&Window>,
    (settings, pointer): (Res<Settings>, Res<PointerKind>),
    mut scale: ResMut<UiScale>,
) {
    let fitting =
        (window.physical_size().as_vec2() / DESIGN_SIZE).min_element().max(0.25) * ART_SCALE;
    let is_a_phone =
        *pointer == PointerKind::Finger && (window.size() / DESIGN_SIZE).min_element() < 0.75;
    // Pixel art is sharp only at a whole number of window pixels. Below two, or on a phone, that would be too small to read.
    // There it goes in steps, since each new size of text has to be drawn afresh.
    let is_cramped = fitting < 2.0 || is_a_phone;
    let pixels = if is_cramped { (fitting * 16.0).floor() / 16.0 } else { fitting.floor() };
    // On a phone, the usual size is the largest for which the layout has room.
    let largest = Settings::SCALES[Settings::SCALES.len() - 1];
    let percent = match is_a_phone {
        true => settings.interface_scale.min(100) * largest / 100,
        false => settings.interface_scale,
    };
    let wanted = pixels / ART_SCALE / window.scale_factor() * percent as f32 / 100.0;
    if scale.0 != wanted {
        scale.0 = wanted;
    }
}
