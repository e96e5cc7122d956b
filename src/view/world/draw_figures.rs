//! Draws each `Figure`: its lit sprite, glow, shadow, status badge and health bar.

use std::f32::consts::PI;

use bevy::{color::Srgba, prelude::*};

use super::{
    animation_output::{AnimationOutput, Pose},
    camera::CameraView,
    coordinates::SQUARE,
    depth,
    draw_list::{DrawList, DrawSprite},
    figure::{Figure, FigureKey, Stance},
    light::LightMap,
    noise::noise,
    sheets::{SheetLayer, Sheets},
};
use crate::{
    game::{Health, Rulebook},
    rules::{
        Rules,
        defs::{EngineSprite, ThemeColor},
    },
    view::system_order::ViewSystems,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_figures.in_set(ViewSystems::Draw));
}

/// Actors and items stay readable in the dark: they get at least this share of full light.
const LEGIBLE: f32 = 0.55;
/// A figure this far off the canvas may still reach on to it.
const MARGIN: f32 = 4.0 * SQUARE;
/// The pixels of a swimmer that are under water.
const SUBMERGED_PIXELS: f32 = 5.0;

fn draw_figures(
    time: Res<Time>,
    rules: Res<Rulebook>,
    sheets: Res<Sheets>,
    light: Res<LightMap>,
    camera_view: Res<CameraView>,
    output: Res<AnimationOutput>,
    figures: Query<&Figure>,
    mut draw_list: ResMut<DrawList>,
) {
    let seconds = time.elapsed_secs_wrapped();
    let in_view = Rect::from_center_size(camera_view.centre, camera_view.canvas).inflate(MARGIN);
    for figure in figures.iter().filter(|figure| in_view.contains(figure.place())) {
        let flat = figure.stance == Stance::Flat;
        let pose = output.poses.get(&figure.key).filter(|_| !flat).copied().unwrap_or_default();
        let brush = FigureDrawer { figure, pose, seconds, sheets: &sheets };
        let lit = light.at(figure.place()).min(Vec3::ONE);
        let tint = match figure.key {
            _ if !figure.in_sight => light.memory,
            _ if figure.sensed => rules.color(ThemeColor::Arcane.id()).to_vec3(),
            FigureKey::Feature(_) | FigureKey::Terrain(_) => lit.lerp(Vec3::ONE, 0.1),
            _ => lit.lerp(Vec3::ONE, LEGIBLE),
        };
        brush.body(tint, &mut draw_list);
        if matches!(figure.key, FigureKey::Actor(_)) {
            brush.marks(&rules, &mut draw_list);
        }
    }
}

/// Adds one figure's sprites to the `DrawList`, in this frame's pose.
struct FigureDrawer<'a> {
    figure: &'a Figure,
    pose: Pose,
    seconds: f32,
    sheets: &'a Sheets,
}

impl FigureDrawer<'_> {
    fn feet(&self) -> Vec2 {
        let Self { figure, pose, seconds, .. } = self;
        let lift = match figure.stance {
            Stance::Floating => 4.0 + 1.5 * (seconds * 2.5).sin(),
            Stance::Swimming => 3.0 + 0.7 * (seconds * 3.0).sin(),
            _ if matches!(figure.key, FigureKey::Actor(_)) => {
                2.0 + 2.5 * (figure.stride * PI).sin()
            }
            _ => 0.0,
        };
        figure.place() + pose.offset + Vec2::Y * (lift - SQUARE / 2.0)
    }

    fn body(&self, tint: Vec3, draw_list: &mut DrawList) {
        let Self { figure, pose, .. } = self;
        let Some(sheet) = self.sheets.get(&pose.sprite.unwrap_or(figure.sprite)) else { return };
        let phase = if let FigureKey::Actor(_) = figure.key {
            0.0
        } else {
            9.0 * noise([figure.square.x, figure.square.y, 2])
        };
        let frame = pose
            .progress
            .map_or_else(|| sheet.looping(self.seconds + phase), |progress| sheet.once(progress));
        let sunk = if figure.stance == Stance::Swimming {
            SUBMERGED_PIXELS.min(sheet.size.y - 1.0)
        } else {
            0.0
        };
        let height = (sheet.size.y - sunk) * pose.height;
        let depth = match figure.key {
            _ if figure.stance == Stance::Flat => depth::FLAT,
            _ if figure.sensed => depth::SENSED,
            FigureKey::Item(_) => depth::SHADOW,
            FigureKey::Feature(_) | FigureKey::Terrain(_) => depth::standing(figure.place().y),
            FigureKey::Actor(_) => depth::standing(figure.place().y) + 0.2,
        };
        let faces_left = pose.faces_left.unwrap_or(figure.faces_left)
            && matches!(figure.key, FigureKey::Actor(_));
        let opacity = pose.alpha * figure.opacity;
        let mut layer = |layer, color: Srgba| {
            let mut sprite = DrawSprite::of(
                sheet,
                frame,
                layer,
                self.feet() + sheet.offset + Vec2::Y * height / 2.0,
                depth,
            );
            sprite.size = Vec2::new(if faces_left { -sheet.size.x } else { sheet.size.x }, height);
            sprite.sprite.rect.iter_mut().for_each(|rect| rect.max.y -= sunk);
            draw_list.add(sprite.tinted(color.with_alpha(color.alpha * opacity)));
        };
        layer(SheetLayer::Whole, Srgba::from_vec3(tint));
        if sheet.glows && figure.in_sight {
            layer(SheetLayer::Glow, Srgba::WHITE);
        }
        layer(SheetLayer::Silhouette, pose.wash);
        if figure.sensed {
            layer(
                SheetLayer::Silhouette,
                Srgba::from_vec3(tint).with_alpha(0.18 + 0.1 * (self.seconds * 4.0).sin()),
            );
        }
    }

    fn marks(&self, rules: &Rules, draw_list: &mut DrawList) {
        let Self { figure, pose, .. } = self;
        let ground = figure.place() + Vec2::new(pose.offset.x, -5.5);
        let mut icon = |icon: EngineSprite, centre, depth| {
            let Some(sheet) = self.sheets.get(&icon.id()) else { return };
            let sprite = DrawSprite::of(
                sheet,
                sheet.looping(self.seconds),
                SheetLayer::Whole,
                centre,
                depth,
            );
            draw_list.add(sprite.tinted(Color::WHITE.with_alpha(pose.alpha)));
        };
        match figure.stance {
            Stance::Swimming => icon(EngineSprite::Wake, ground + Vec2::Y, depth::SHADOW),
            _ => icon(EngineSprite::Shadow, ground, depth::SHADOW),
        }
        if let Some(badge) = figure.badge {
            icon(
                badge,
                self.feet() + Vec2::new(7.0, 18.0 + (self.seconds * 3.0).sin()),
                depth::MARKS,
            );
        }
        if let Some(Health { hp, max }) = figure.health {
            let (centre, full) = (ground - Vec2::Y * 3.0, 12.0);
            let width = (full * hp as f32 / max as f32).ceil();
            draw_list.add(DrawSprite::plain(
                rules.color(ThemeColor::Ink.id()),
                centre,
                Vec2::new(full + 2.0, 3.0),
                depth::MARKS,
            ));
            let left = centre - Vec2::X * (full - width) / 2.0;
            draw_list.add(DrawSprite::plain(
                rules.color(ThemeColor::Bad.id()),
                left,
                Vec2::new(width, 1.0),
                depth::MARKS,
            ));
        }
    }
}
