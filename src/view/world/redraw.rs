//! Notices when the interface changes. It is drawn again only then, since its panels cover many pixels.

use bevy::{
    prelude::*,
    text::{EditableText, TextLayoutInfo},
    ui::{CalculatedClip, UiGlobalTransform},
};

use super::compose::Composition;

/// A change is drawn for a few frames, since its glyphs or pictures may reach the graphics card a frame late.
const SETTLING_FRAMES: u8 = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, notice_changes);
}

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

fn notice_changes(
    changed: Query<(), (Or<(With<Node>, With<TextSpan>)>, LooksDifferent)>,
    mut removed: RemovedComponents<Node>,
    mut composition: Single<&mut Composition>,
    mut frames_left: Local<u8>,
) {
    let has_changed = removed.read().count() > 0 || !changed.is_empty();
    *frames_left = if has_changed { SETTLING_FRAMES } else { frames_left.saturating_sub(1) };
    composition.has_new_panels = *frames_left > 0;
}
