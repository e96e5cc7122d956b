//! Notices where the interface changes. Only that part is drawn again, since its panels cover many pixels.

use bevy::{
    ecs::{entity::EntityHashMap, query::QueryData},
    prelude::*,
    text::{EditableText, TextLayoutInfo},
    ui::{CalculatedClip, UiGlobalTransform},
};

/// A change is drawn twice, since its glyphs or pictures may reach the graphics card a frame late.
const SETTLING_FRAMES: usize = 2;
/// Window pixels round a node, for its softened edges.
const MARGIN: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(RecentChanges([Rect::EMPTY; SETTLING_FRAMES]))
        .add_systems(Last, notice_changes);
}

/// What changed in each of the last frames, newest first, in window pixels.
#[derive(Resource)]
pub(super) struct RecentChanges(pub [Rect; SETTLING_FRAMES]);

/// Everything that decides how a node looks. A caret blinks by itself, so a text field always counts.
type LooksDifferent = Or<(
    Changed<ComputedNode>,
    Changed<UiGlobalTransform>,
    Changed<CalculatedClip>,
    Changed<InheritedVisibility>,
    Changed<BackgroundColor>,
    Changed<BorderColor>,
    Changed<ImageNode>,
    Changed<TextLayoutInfo>,
    Changed<TextColor>,
    With<EditableText>,
)>;

/// What a node draws, and where.
#[derive(QueryData)]
struct Paint {
    entity: Entity,
    node: &'static ComputedNode,
    place: &'static UiGlobalTransform,
    visibility: &'static InheritedVisibility,
    background: &'static BackgroundColor,
    border: &'static BorderColor,
    text: Option<&'static TextLayoutInfo>,
    has_image: Has<ImageNode>,
    has_outline: Has<Outline>,
}

impl PaintItem<'_, '_> {
    /// A node that only arranges others draws nothing, though it may span the window.
    fn draws_nothing(&self) -> bool {
        let is_clear =
            self.background.0.is_fully_transparent() && self.border.is_fully_transparent();
        let is_bare = is_clear && self.text.is_none() && !self.has_image && !self.has_outline;
        is_bare || !self.visibility.get() || self.node.is_empty()
    }

    /// The window pixels that it may cover. Text can run over the edges of its node.
    fn area(&self) -> Rect {
        if self.draws_nothing() {
            return Rect::EMPTY;
        }
        let letters = self.text.into_iter().flat_map(|text| {
            let glyphs = text.glyphs.iter();
            let glyphs =
                glyphs.map(|it| Rect::from_center_size(it.position, it.atlas_info.rect.size()));
            glyphs.chain(text.run_geometry.iter().map(|run| run.bounds))
        });
        let corner = self.node.content_box().min;
        let own = Rect::from_center_size(Vec2::ZERO, self.node.outlined_node_size());
        let whole = letters.fold(own, |all, it| all.union(it.translate(corner)));
        let place = self.place.affine();
        let half_size = place.matrix2.abs() * whole.half_size() + MARGIN;
        Rect::from_center_half_size(place.transform_point2(whole.center()), half_size)
    }
}

fn notice_changes(
    changed: Query<Entity, (Or<(With<Node>, With<TextSpan>)>, LooksDifferent)>,
    (nodes, parents): (Query<Paint>, Query<&ChildOf>),
    mut removed: RemovedComponents<Node>,
    mut covered: Local<EntityHashMap<Rect>>,
    mut recent: ResMut<RecentChanges>,
) {
    let uncovered = removed.read().filter_map(|entity| covered.remove(&entity));
    let mut all = uncovered.fold(Rect::EMPTY, |all, it| all.union(it));
    for entity in &changed {
        // A span is drawn by the text that it is part of.
        let mut upwards = std::iter::once(entity).chain(parents.iter_ancestors(entity));
        let Some(paint) = upwards.find_map(|it| nodes.get(it).ok()) else { continue };
        let area = paint.area();
        all = all.union(area).union(covered.insert(paint.entity, area).unwrap_or(Rect::EMPTY));
    }
    recent.0.rotate_right(1);
    recent.0[0] = all;
}
