//! The frames of panels and buttons, which are sprites that a pack can redraw.

use bevy::{
    prelude::*,
    ui::{UiSystems, VisualBox},
};

use crate::{
    rules::defs::SkinSprite,
    view::world::{SheetLayer, Sheets, UploadSheets},
};

/// The interface's art is drawn at this many units to a pixel.
pub(crate) const ART_SCALE: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, dress_nodes.before(UiSystems::Prepare).before(UploadSheets));
}

/// Draws a node's frame and fill from a sprite. Its outer thirds are the corners, and the rest is stretched.
#[derive(Component, Clone, Copy)]
#[require(ImageNode)]
pub(crate) struct Skin(pub SkinSprite);

fn dress_nodes(sheets: Res<Sheets>, mut nodes: Query<(Ref<Skin>, &mut ImageNode)>) {
    for (skin, mut image) in
        nodes.iter_mut().filter(|(skin, _)| skin.is_changed() || sheets.is_changed())
    {
        let Some(sheet) = sheets.get(&skin.0.id()) else { continue };
        let corner = (sheet.size / 3.0).floor();
        let slicer = TextureSlicer {
            border: BorderRect { min_inset: corner, max_inset: corner },
            max_corner_scale: ART_SCALE,
            ..default()
        };
        *image = ImageNode {
            rect: Some(sheet.rect(0, SheetLayer::Whole)),
            image_mode: NodeImageMode::Sliced(slicer),
            visual_box: VisualBox::BorderBox,
            ..ImageNode::new(sheet.image())
        };
    }
}
