//! Paints one moment of the world into a small image, on the CPU.

use bevy::{color::Srgba, prelude::*, render::render_resource::TextureFormat};

use super::{
    animation_output::AnimationOutput,
    coordinates::{SQUARE, centre_of, square_at},
    depth,
    draw_figures::FigureDrawer,
    draw_list::{DrawList, DrawSprite},
    figure::{Figure, FigureKey},
    lamp::Lamp,
    sheets::{SheetLayer, Sheets, blank_image},
};
use crate::{
    game::grid::grid_squares,
    rules::{
        Rules,
        defs::{TerrainArt, ThemeColor},
    },
    view::playback::Shown,
};

/// One moment of an animation: what is shown, how it is posed, and the animation's own sprites.
pub(crate) struct Still<'a> {
    pub rules: &'a Rules,
    pub shown: &'a Shown,
    pub sheets: &'a Sheets,
    pub output: AnimationOutput,
    pub draw_list: DrawList,
}

impl Still<'_> {
    /// The area that the hero and the animation's larger sprites take, or that its camera looks at.
    pub(crate) fn action(&mut self, hero: Vec2) -> Rect {
        if let Some(shot) = self.output.shot {
            return Rect::from_center_size(shot.centre, Vec2::splat(SQUARE));
        }
        let pictures = self.draw_list.in_order().iter().filter(|it| it.pixels.is_some());
        let areas = pictures.map(|it| Rect::from_center_size(it.centre, it.size.abs()));
        let around_the_hero =
            Rect::from_center_size(hero + Vec2::Y * 6.0, Vec2::splat(2.0 * SQUARE));
        areas
            .filter(|it| it.size().min_element() >= SQUARE / 2.0)
            .fold(around_the_hero, |all, it| all.union(it))
    }

    /// One pixel for each art pixel of `area`. Light falls on the ground alone, and walls cast no shadows.
    pub(crate) fn paint(mut self, figures: Vec<Figure>, area: Rect) -> Image {
        let mut lamps = std::mem::take(&mut self.output.lamps);
        for mut figure in figures {
            lamps.extend(
                figure.lights.iter().map(|&it| Lamp::of(it, figure.place(), self.rules, 0.0)),
            );
            let mark = self
                .output
                .hero_mark
                .filter(|_| figure.key == FigureKey::Actor(self.shown.hero.uid));
            figure.shift = mark.map_or(figure.shift, |mark| mark - centre_of(figure.square));
            let pose = self.output.poses.get(&figure.key).copied().unwrap_or_default();
            let drawer = FigureDrawer {
                figure: &figure,
                pose,
                is_posed: true,
                is_in_a_set_piece: true,
                seconds: 0.0,
                sheets: self.sheets,
            };
            drawer.body(Vec3::ONE, &mut self.draw_list);
        }
        let size = area.size().as_ivec2();
        let point = |pixel: IVec2| {
            Vec2::new(area.min.x + pixel.x as f32 + 0.5, area.max.y - pixel.y as f32 - 0.5)
        };
        let mut colors: Vec<_> =
            grid_squares(size).map(|it| self.ground(point(it), &lamps)).collect();
        for sprite in self.draw_list.in_order() {
            let reach = Vec2::splat(sprite.size.length() / 2.0);
            let first =
                Vec2::new(sprite.centre.x - area.min.x, area.max.y - sprite.centre.y) - reach;
            let (first, last) = (
                first.as_ivec2().max(IVec2::ZERO),
                (first + 2.0 * reach + 1.0).as_ivec2().min(size),
            );
            for pixel in grid_squares((last - first).max(IVec2::ZERO)).map(|it| first + it) {
                let (over, under) = (
                    sprite.color_at(point(pixel)),
                    &mut colors[(pixel.y * size.x + pixel.x) as usize],
                );
                *under = under.lerp(over.truncate(), over.w);
            }
        }
        let mut image = blank_image(size.as_uvec2(), TextureFormat::Rgba8UnormSrgb);
        let bytes =
            colors.into_iter().flat_map(|it| Srgba::from(LinearRgba::from_vec3(it)).to_u8_array());
        image.data = Some(bytes.collect());
        image
    }

    /// The linear colour of the lit terrain at a point.
    fn ground(&self, point: Vec2, lamps: &[Lamp]) -> Vec3 {
        let square = square_at(point);
        let tile = self.shown.terrain_at(square).map(|id| match self.rules.terrains[id].art {
            TerrainArt::Ground { tiles, .. } => tiles,
            TerrainArt::Wall { low, .. } => low,
            TerrainArt::Liquid { shores: [.., open], .. } => open,
        });
        let Some(sheet) = tile.and_then(|id| self.sheets.get(&id)) else {
            return LinearRgba::from(self.rules.color(ThemeColor::Ink.id())).to_vec3();
        };
        let color = DrawSprite::of(sheet, 0, SheetLayer::Whole, centre_of(square), depth::GROUND)
            .color_at(point);
        let falloff = |lamp: &Lamp| {
            (1.0 - point.distance(lamp.place) / (lamp.radius.max(0.01) * SQUARE)).max(0.0)
        };
        let lit: Vec3 = lamps.iter().map(|lamp| lamp.light * falloff(lamp).powi(2)).sum();
        let light = (self.rules.color(ThemeColor::Ambient.id()).to_vec3() + 0.6 * lit)
            .min(Vec3::splat(1.3));
        color.truncate() * light * light
    }
}
