//! The fonts, and the styles of text that use them.

use bevy::prelude::*;

/// The four typefaces: plain, bold, title and code.
#[derive(Resource)]
pub(crate) struct Fonts([Handle<Font>; 4]);

impl FromWorld for Fonts {
    fn from_world(world: &mut World) -> Self {
        let faces = [
            dejavu::sans::regular(),
            dejavu::sans::bold(),
            dejavu::serif::bold(),
            dejavu::sans_mono::regular(),
        ];
        let mut fonts = world.resource_mut::<Assets<Font>>();
        Self(faces.map(|bytes| fonts.add(Font::from_bytes(bytes.to_vec()))))
    }
}

/// A typeface at a size, such as that of a title.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum TextStyle {
    Small,
    Body,
    Strong,
    Title,
    Code,
    Logo,
}

impl Fonts {
    pub(crate) fn font(&self, style: TextStyle) -> TextFont {
        let (face, size, weight) = match style {
            TextStyle::Small => (0, 12.0, FontWeight::NORMAL),
            TextStyle::Body => (0, 15.0, FontWeight::NORMAL),
            TextStyle::Strong => (1, 15.0, FontWeight::BOLD),
            TextStyle::Title => (2, 20.0, FontWeight::BOLD),
            TextStyle::Code => (3, 13.0, FontWeight::NORMAL),
            TextStyle::Logo => (2, 56.0, FontWeight::BOLD),
        };
        TextFont {
            font: self.0[face].clone().into(),
            font_size: FontSize::Px(size),
            weight,
            ..default()
        }
    }
}
