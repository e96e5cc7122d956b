//! Labels that turn small when the layout finds them too wide.

use bevy::{platform::collections::HashSet, prelude::*, ui::UiSystems};

use super::fonts::TextStyle;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LongLabels>()
        .add_systems(PostUpdate, shrink_long_labels.after(UiSystems::PostLayout));
}

/// A label that turns small if it is wider than its parent.
#[derive(Component, Clone, PartialEq, Eq, Hash)]
pub(crate) struct FittedText {
    pub text: String,
    pub style: TextStyle,
    pub may_wrap: bool,
}

/// The labels that were found too wide. Panels are rebuilt often, and these then begin small.
#[derive(Resource, Default)]
pub(crate) struct LongLabels(HashSet<FittedText>);

impl FittedText {
    pub(super) fn look(&self, long: &LongLabels) -> (TextStyle, TextLayout) {
        match long.0.contains(self) {
            false => (self.style, TextLayout::no_wrap()),
            true => {
                (TextStyle::Small, if self.may_wrap { default() } else { TextLayout::no_wrap() })
            }
        }
    }
}

fn shrink_long_labels(
    parents: Query<&ComputedNode>,
    mut labels: Query<
        (&FittedText, &ComputedNode, &ChildOf, &mut TextStyle, &mut TextLayout),
        Added<FittedText>,
    >,
    mut long: ResMut<LongLabels>,
) {
    for (label, node, parent, mut style, mut layout) in &mut labels {
        // A panel that is hidden has no width, which says nothing of its labels.
        let is_too_wide = parents
            .get(parent.parent())
            .is_ok_and(|it| it.size.x > 0.0 && node.size.x > it.size.x + 1.0);
        if is_too_wide && long.0.insert(label.clone()) {
            (*style, *layout) = label.look(&long);
        }
    }
}
