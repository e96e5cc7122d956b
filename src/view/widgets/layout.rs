//! Nodes that lay their children out.

use bevy::{ecs::query::QueryData, prelude::*, ui::UiGlobalTransform};

pub(crate) fn row(gap: f32) -> Node {
    Node { align_items: AlignItems::Center, column_gap: px(gap), flex_shrink: 0.0, ..default() }
}

pub(crate) fn column(gap: f32) -> Node {
    Node { flex_direction: FlexDirection::Column, row_gap: px(gap), flex_shrink: 0.0, ..default() }
}

/// Takes the room that the rest of a row leaves, and cuts off what will not fit.
pub(crate) fn stretchy() -> Node {
    Node {
        flex_grow: 1.0,
        flex_basis: px(0),
        min_width: px(0),
        overflow: Overflow::clip_x(),
        ..row(6.0)
    }
}

/// A square with its content in the middle.
pub(crate) fn centred(side: f32) -> Node {
    Node { width: px(side), height: px(side), justify_content: JustifyContent::Center, ..row(0.0) }
}

/// A node's height as last laid out, in the interface's units.
pub(crate) fn height_of(node: &ComputedNode) -> f32 {
    node.size.y * node.inverse_scale_factor
}

/// Where a node was last laid out.
#[derive(QueryData)]
pub(crate) struct NodeArea {
    node: &'static ComputedNode,
    place: &'static UiGlobalTransform,
}

impl NodeAreaItem<'_, '_> {
    /// In the interface's units, from the top left of the window.
    pub(crate) fn rect(&self) -> Rect {
        let scale = self.node.inverse_scale_factor;
        Rect::from_center_size(self.place.translation * scale, self.node.size * scale)
    }
}
