//! Draws each `Figure`: its lit sprite, glow, shadow, reflection, status badge and health bar.

use std::f32::consts::PI;

use bevy::{color::Srgba, prelude::*};

use super::{
    animation_output::{AnimationOutput, Pose},
    camera::CameraView,
    coordinates::SQUARE,
    depth,
    draw_list::{DrawList, DrawSprite},
    figure::{FEET, Figure, FigureKey, Stance},
    light::LightMap,
    noise::noise,
    reflections::WaterMirror,
    sheets::{FrameChoice, Sheet, SheetLayer, Sheets},
};
use crate::{
    game::{Health, Rulebook},
    rules::{
        Id, Rules,
        defs::{ActingState, EngineSprite, EngineState, ThemeColor},
    },
    view::{playback::Shown, settings::Settings, system_order::ViewSystems},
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
    (rules, shown, settings): (Res<Rulebook>, Res<Shown>, Res<Settings>),
    sheets: Res<Sheets>,
    light: Res<LightMap>,
    camera_view: Res<CameraView>,
    output: Res<AnimationOutput>,
    figures: Query<&Figure>,
    mut draw_list: ResMut<DrawList>,
) {
    let seconds = time.elapsed_secs_wrapped();
    let mirror = WaterMirror {
        rules: &rules,
        shown: &shown,
        seconds: if settings.reduced_motion { 0.0 } else { seconds },
    };
    let in_view = Rect::from_center_size(camera_view.centre, camera_view.canvas).inflate(MARGIN);
    for figure in figures.iter().filter(|figure| in_view.contains(figure.place())) {
        let flat = figure.stance == Stance::Flat;
        let pose = output.poses.get(&figure.key).filter(|_| !flat).copied();
        let (is_posed, pose) = (pose.is_some(), pose.unwrap_or_default());
        let brush = FigureDrawer {
            figure,
            pose,
            is_posed,
            is_in_a_set_piece: output.is_the_hero_acting,
            seconds,
            sheets: &sheets,
        };
        let lit = light.at(figure.place()).min(Vec3::ONE);
        let tint = match figure.key {
            _ if !figure.in_sight => light.memory,
            _ if figure.sensed => rules.color(ThemeColor::Arcane.id()).to_vec3(),
            FigureKey::Feature(_) | FigureKey::Terrain(_) => lit.lerp(Vec3::ONE, 0.1),
            _ => lit.lerp(Vec3::ONE, LEGIBLE),
        };
        brush.body(tint, &mut draw_list);
        if brush.is_an_actor() {
            brush.marks(&rules, &mut draw_list);
        }
        let casts_an_image = figure.in_sight
            && !figure.sensed
            && !matches!(figure.stance, Stance::Flat | Stance::Swimming);
        if casts_an_image && mirror.lies_below(figure.place()) {
            let opacity = pose.alpha * figure.opacity;
            if let Some(sprite) = brush.sprite(SheetLayer::Whole) {
                mirror.reflect_sprite(
                    &sprite.tinted(Srgba::from_vec3(tint).with_alpha(opacity)),
                    figure.place().y + FEET,
                    &mut draw_list,
                );
            }
        }
        for &light in figure.lights.iter().filter(|_| figure.in_sight && !brush.is_an_actor()) {
            mirror.reflect_light(rules.color(light.color), figure.place(), &mut draw_list);
        }
    }
}

/// Adds one figure's sprites to the `DrawList`, in this frame's pose.
pub(super) struct FigureDrawer<'a> {
    pub figure: &'a Figure,
    pub pose: Pose,
    pub is_posed: bool,
    pub is_in_a_set_piece: bool,
    pub seconds: f32,
    pub sheets: &'a Sheets,
}

impl FigureDrawer<'_> {
    fn is_an_actor(&self) -> bool {
        matches!(self.figure.key, FigureKey::Actor(_))
    }

    /// The state to show: an animation's, or else the first of its own that applies and that the sprite has.
    fn state(&self, sheet: &Sheet) -> (Option<Id<ActingState>>, FrameChoice) {
        let Self { figure, pose, .. } = self;
        let phase = if self.is_an_actor() {
            0.0
        } else {
            9.0 * noise([figure.square.x, figure.square.y, 2])
        };
        let looping = FrameChoice::Looping(self.seconds + phase);
        if pose.state.is_some() || pose.frame.is_some() {
            return (pose.state, pose.frame.unwrap_or(looping));
        }
        let own = [
            figure.state,
            (figure.stance == Stance::Swimming).then_some(EngineState::Swim),
            (figure.stance == Stance::Floating).then_some(EngineState::Float),
            figure.is_walking().then_some(EngineState::Walk),
        ];
        match own.into_iter().flatten().find(|state| sheet.has(state.id())) {
            Some(EngineState::Die) => (Some(EngineState::Die.id()), FrameChoice::Once(1.0)),
            state => (state.map(EngineState::id), looping),
        }
    }

    /// The bottom centre of the sprite. One with no frames for walking hops instead.
    fn feet(&self, hops: bool) -> Vec2 {
        let Self { figure, pose, seconds, .. } = self;
        let height = match figure.stance {
            Stance::Floating => FEET + 2.0 + 1.5 * (seconds * 2.5).sin(),
            Stance::Swimming => FEET + 1.0 + 0.7 * (seconds * 3.0).sin(),
            _ if self.is_an_actor() => {
                FEET + if hops { 2.5 * (figure.stride * PI).sin() } else { 0.0 }
            }
            _ => -SQUARE / 2.0,
        };
        figure.place() + pose.offset + Vec2::Y * height
    }

    fn depth(&self) -> f32 {
        let figure = self.figure;
        match figure.key {
            _ if figure.stance == Stance::Flat => depth::FLAT,
            _ if figure.sensed => depth::SENSED,
            FigureKey::Item(_) => depth::SHADOW,
            FigureKey::Feature(_) | FigureKey::Terrain(_) => depth::standing(figure.place().y),
            FigureKey::Actor(_) => depth::standing(figure.place().y) + 0.5,
        }
    }

    /// The figure's sprite in one layer, as it is posed.
    fn sprite(&self, layer: SheetLayer) -> Option<DrawSprite> {
        let Self { figure, pose, .. } = self;
        let own = self.sheets.get(&pose.sprite.unwrap_or(figure.sprite))?;
        let (state, choice) = self.state(own);
        let (sheet, frame) = own.frame_in(state, choice, self.seconds);
        if layer == SheetLayer::Glow && !sheet.glows {
            return None;
        }
        let is_wading = figure.stance == Stance::Swimming && state != Some(EngineState::Swim.id());
        let sunk = pose.sunk + if is_wading { SUBMERGED_PIXELS } else { 0.0 };
        // Tiles draw all that is below the top of the square, unless an animation has taken the figure over.
        let is_on_tiles = figure.has_a_tiled_base && !self.is_posed;
        let tiled = if is_on_tiles { SQUARE - sheet.offset.y } else { 0.0 };
        let rows = (sheet.size.y - sunk.min(sheet.size.y - 1.0).round() - tiled).max(0.0);

        let faces_left = pose.faces_left.unwrap_or(figure.faces_left) && self.is_an_actor();
        let scale = pose.scale * Vec2::new(if faces_left { -1.0 } else { 1.0 }, 1.0);
        let feet = self.feet(!own.has(EngineState::Walk.id()))
            + sheet.offset * Vec2::new(scale.x.signum(), 1.0);
        let centre = feet + Vec2::Y * (tiled + rows * scale.y / 2.0);
        let sprite = DrawSprite::of(sheet, frame, layer, centre, self.depth()).rows(0.0..rows);
        Some(DrawSprite { size: sprite.size * scale, radians: pose.radians, ..sprite })
    }

    pub(super) fn body(&self, tint: Vec3, draw_list: &mut DrawList) {
        let Self { figure, pose, .. } = self;
        let throb = 0.18 + 0.1 * (self.seconds * 4.0).sin();
        let layers = [
            (SheetLayer::Whole, Srgba::from_vec3(tint)),
            (SheetLayer::Glow, if figure.in_sight { Srgba::WHITE } else { Srgba::NONE }),
            (SheetLayer::Silhouette, pose.wash),
            (
                SheetLayer::Silhouette,
                if figure.sensed { Srgba::from_vec3(tint).with_alpha(throb) } else { Srgba::NONE },
            ),
        ];
        for (layer, color) in layers.into_iter().filter(|(_, color)| color.alpha > 0.0) {
            if let Some(sprite) = self.sprite(layer) {
                draw_list.add(
                    sprite.tinted(color.with_alpha(color.alpha * pose.alpha * figure.opacity)),
                );
            }
        }
    }

    /// A badge would contradict what an animation has the actor do, and goodwill is no part of a set piece.
    fn shows_badge(&self, badge: EngineSprite) -> bool {
        let is_goodwill = matches!(badge, EngineSprite::Peaceful | EngineSprite::Tame);
        self.pose.state.is_none() && !(is_goodwill && self.is_in_a_set_piece)
    }

    fn marks(&self, rules: &Rules, draw_list: &mut DrawList) {
        let Self { figure, pose, .. } = self;
        let ground = figure.place() + Vec2::new(pose.offset.x, -5.5);
        let mut icon = |icon: EngineSprite, centre, depth| {
            let Some(sheet) = self.sheets.get(&icon.id()) else { return };
            let sprite = DrawSprite::of(
                sheet,
                sheet.frame(FrameChoice::Looping(self.seconds)),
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
        if let Some(badge) = figure.badge.filter(|&it| self.shows_badge(it)) {
            let height = self.sprite(SheetLayer::Whole).map_or(SQUARE, |it| it.size.y.abs());
            icon(
                badge,
                self.feet(false) + Vec2::new(7.0, height + 2.0 + (self.seconds * 3.0).sin()),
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
