//! The fonts, and the styles of text that use them.

use bevy::{
    prelude::*,
    text::{EditableText, FontAtlasSet, LineHeight},
    ui::UiSystems,
};
use swash::FontRef;

use crate::view::settings::Settings;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Fonts>()
        .add_systems(PostUpdate, (choose_fonts, forget_other_sizes).before(UiSystems::Prepare));
}

/// A kind of text, such as a title. `choose_fonts` gives it its font.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum TextStyle {
    Small,
    Body,
    Title,
    Code,
}

impl TextStyle {
    /// It is the same in either font, so that the layout is too.
    pub(crate) fn line_height(self) -> f32 {
        match self {
            Self::Small | Self::Code => 18.0,
            Self::Body => 22.0,
            Self::Title => 28.0,
        }
    }
}

/// A font, and the size at which it is used.
struct Face {
    bytes: &'static [u8],
    font: TextFont,
}

/// The pixel face and the smooth face of each `TextStyle`.
#[derive(Resource)]
struct Fonts([[Face; 2]; 4]);

impl FromWorld for Fonts {
    fn from_world(world: &mut World) -> Self {
        let mut assets = world.resource_mut::<Assets<Font>>();
        let mut face = |bytes: &'static [u8], size, weight| {
            let font = assets.add(Font::from_bytes(bytes.to_vec())).into();
            Face {
                bytes,
                font: TextFont { font, font_size: FontSize::Px(size), weight, ..default() },
            }
        };
        let resized = |face: &Face, size| Face {
            bytes: face.bytes,
            font: TextFont { font_size: FontSize::Px(size), ..face.font.clone() },
        };
        let (normal, bold) = (FontWeight::NORMAL, FontWeight::BOLD);
        let (sans, code) = (
            face(dejavu::sans::regular(), 16.0, normal),
            face(dejavu::sans_mono::regular(), 13.0, normal),
        );
        // At these sizes one of a pixel font's pixels is two units, as one of the skin's is.
        Self([
            [
                face(include_bytes!("../../../assets/fonts/pixel-small.ttf"), 16.0, normal),
                resized(&sans, 13.0),
            ],
            [face(include_bytes!("../../../assets/fonts/pixel.ttf"), 20.0, normal), sans],
            [
                face(include_bytes!("../../../assets/fonts/pixel-title.ttf"), 24.0, bold),
                face(dejavu::serif::bold(), 20.0, bold),
            ],
            [resized(&code, 13.0), code],
        ])
    }
}

/// Text is in the pixel font, unless the player prefers the smooth one or it has a letter that only that can draw.
/// The system's fonts fill in for letters that both lack.
fn choose_fonts(
    fonts: Res<Fonts>,
    settings: Res<Settings>,
    mut texts: Query<(
        Ref<TextStyle>,
        &mut TextFont,
        &mut LineHeight,
        AnyOf<(Ref<Text>, Ref<TextSpan>, &EditableText)>,
    )>,
) {
    for (style, mut font, mut line_height, content) in &mut texts {
        let is_stale = style.is_changed() || settings.is_changed();
        let text = match content {
            (.., Some(field)) => field.value().to_string(),
            (Some(text), ..) if is_stale || text.is_changed() => text.0.clone(),
            (_, Some(span), _) if is_stale || span.is_changed() => span.0.clone(),
            _ => continue,
        };
        let [pixel, smooth] = &fonts.0[*style as usize];
        let letters = FontRef::from_index(pixel.bytes, 0).map(|it| it.charmap());
        let can_draw = letters
            .is_some_and(|letters| text.chars().all(|it| it == '\n' || letters.map(it) != 0));
        font.set_if_neq(
            if can_draw && !settings.smooth_font { pixel } else { smooth }.font.clone(),
        );
        line_height.set_if_neq(LineHeight::Px(style.line_height()));
    }
}

/// Bevy keeps an atlas of letters for every size that text has ever had, and the sizes follow the window's.
fn forget_other_sizes(
    (scale, window): (Res<UiScale>, Single<&Window>),
    mut drawn_at: Local<f32>,
    mut atlases: ResMut<FontAtlasSet>,
    mut texts: Query<&mut TextFont>,
) {
    let pixels_per_unit = scale.0 * window.scale_factor();
    if std::mem::replace(&mut *drawn_at, pixels_per_unit) != pixels_per_unit {
        atlases.clear();
        texts.iter_mut().for_each(|mut font| font.set_changed());
    }
}
