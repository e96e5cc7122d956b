//! Light: summed on a coarse grid here, with walls casting shadows, then banded by a shader.

use bevy::{
    asset::embedded_asset,
    image::ImageSampler,
    mesh::MeshVertexBufferLayoutRef,
    prelude::*,
    reflect::TypePath,
    render::render_resource::{
        AsBindGroup, BlendComponent, BlendFactor, BlendOperation, BlendState,
        RenderPipelineDescriptor, SpecializedMeshPipelineError, TextureFormat,
    },
    shader::ShaderRef,
    sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin},
};

use super::{
    animation_output::AnimationOutput,
    camera::{CameraView, follow_hero},
    coordinates::{SQUARE, centre_of, square_at},
    depth,
    figure::Figure,
    lamp::Lamp,
    sheets::blank_image,
    wall_layout::{WallLayout, WallShape},
};
use crate::{
    game::{
        Rulebook,
        grid::{field_of_view, grid_index, grid_squares},
    },
    rules::defs::ThemeColor,
    view::{playback::Shown, settings::Settings, state::FloorMap, system_order::ViewSystems},
};

/// Samples along each side of a square.
const DETAIL: i32 = 4;
const FALLOFF: f32 = 1.5;
const MAX_RADIUS: f32 = 20.0;
/// How far remembered squares are brightened towards full light while the whole floor's map is shown.
const MAP_LIFT: f32 = 0.7;

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "light.wgsl");
    app.add_plugins(Material2dPlugin::<LightingMaterial>::default())
        .init_resource::<LightMap>()
        .add_systems(Startup, spawn_overlay)
        .add_systems(
            Update,
            (sum_light, upload).chain().in_set(ViewSystems::Light).after(follow_hero),
        );
}

/// The light on the squares that the canvas covers, sampled on a grid.
#[derive(Resource, Default)]
pub(super) struct LightMap {
    corner: IVec2,
    squares: IVec2,
    samples: Vec<Vec3>,
    ambient: Vec3,
    /// The tint of squares that are remembered but out of sight.
    pub memory: Vec3,
    /// What the bedrock is multiplied by.
    pub bedrock: Vec3,
}

impl LightMap {
    fn index(&self, sample: IVec2) -> Option<usize> {
        grid_index(self.squares * DETAIL, sample - self.corner * DETAIL)
    }

    /// The light, ambient included, at a point of the world.
    pub(crate) fn at(&self, point: Vec2) -> Vec3 {
        let index = self.index(square_at(point * DETAIL as f32));
        self.ambient + index.map_or(Vec3::ZERO, |index| self.samples[index])
    }

    fn add(&mut self, lamp: Lamp, layout: &WallLayout) {
        let radius = lamp.radius.clamp(0.01, MAX_RADIUS);
        let (eye, reach) = (layout.lit_from(square_at(lamp.place)), radius.ceil() as i32);
        let covered = IRect::from_corners(self.corner, self.corner + self.squares).inflate(reach);
        if !covered.contains(eye) {
            return;
        }
        let reached = field_of_view(layout.size, eye, reach + 1, |square| {
            layout.get(square).shape != WallShape::Open
        });

        let nearby = grid_squares(IVec2::splat(2 * reach + 1))
            .map(|offset| square_at(lamp.place) + offset - reach);
        for square in nearby.filter(|&square| reached.contains(layout.lit_from(square))) {
            for sample in grid_squares(IVec2::splat(DETAIL)).map(|offset| square * DETAIL + offset)
            {
                let gap =
                    (centre_of(sample) / DETAIL as f32).distance(lamp.place) / (radius * SQUARE);
                if gap < 1.0
                    && let Some(index) = self.index(sample)
                {
                    self.samples[index] += lamp.light * (1.0 - gap).powf(FALLOFF);
                }
            }
        }
    }
}

pub(super) fn sum_light(
    time: Res<Time>,
    rules: Res<Rulebook>,
    camera_view: Res<CameraView>,
    layout: Res<WallLayout>,
    (shown, settings, floor_map): (Res<Shown>, Res<Settings>, Res<FloorMap>),
    output: Res<AnimationOutput>,
    figures: Query<&Figure>,
    mut map: ResMut<LightMap>,
) {
    let dimmed = 1.0 - output.darkness.clamp(0.0, 1.0);
    map.corner = square_at(camera_view.centre + camera_view.canvas * Vec2::new(-0.5, 0.5));
    map.squares = (camera_view.canvas / SQUARE).ceil().as_ivec2() + 1;
    let ambient = shown.floor.and_then(|id| rules.floors.get(id)?.ambient);
    map.ambient =
        rules.color(ambient.unwrap_or(ThemeColor::Ambient.id())).to_vec3() * (0.4 + 0.6 * dimmed);
    map.memory = rules
        .color(ThemeColor::Memory.id())
        .to_vec3()
        .lerp(Vec3::ONE, if floor_map.0 { MAP_LIFT } else { 0.0 });
    map.bedrock = rules.color(ThemeColor::BedrockLight.id()).to_vec3() * (0.4 + 0.6 * dimmed);
    map.samples = vec![Vec3::ZERO; (map.squares * DETAIL).element_product() as usize];
    let seconds = if settings.reduced_flashing { 0.0 } else { time.elapsed_secs_wrapped() };
    let of_figures =
        figures.iter().flat_map(|figure| figure.lights.iter().map(|&def| (def, figure.place())));
    let (corner, any_terrain_shines) =
        (map.corner, rules.terrains.values().any(|def| def.light.is_some()));
    let covered =
        grid_squares(map.squares * i32::from(any_terrain_shines)).map(|offset| corner + offset);
    let of_terrain = covered.filter(|&square| shown.sees(square)).filter_map(|square| {
        Some((rules.terrains[shown.terrain_at(square)?].light?, centre_of(square)))
    });
    for (def, place) in of_figures.chain(of_terrain) {
        let lamp = Lamp::of(def, place, &rules, seconds);
        map.add(Lamp { light: lamp.light * dimmed, ..lamp }, &layout);
    }
    output.lamps.iter().for_each(|&lamp| map.add(lamp, &layout));
}

/// The material of the overlay that multiplies the terrain by its light. Its shader is `light.wgsl`.
#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
struct LightingMaterial {
    #[uniform(0)]
    ambient: Vec4,
    #[uniform(1)]
    memory: Vec4,
    #[texture(2)]
    #[sampler(3)]
    light_map: Handle<Image>,
}

impl Material2d for LightingMaterial {
    fn fragment_shader() -> ShaderRef {
        "embedded://scrywell/view/world/light.wgsl".into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let twice_the_product = BlendComponent {
            src_factor: BlendFactor::Dst,
            dst_factor: BlendFactor::Src,
            operation: BlendOperation::Add,
        };
        // The canvas's opacity is left as it is, since it tells `bedrock.rs` where there are tiles.
        let unchanged = BlendComponent {
            src_factor: BlendFactor::Zero,
            dst_factor: BlendFactor::One,
            operation: BlendOperation::Add,
        };
        set_blend(descriptor, BlendState { color: twice_the_product, alpha: unchanged });
        Ok(())
    }
}

pub(super) fn set_blend(descriptor: &mut RenderPipelineDescriptor, blend: BlendState) {
    let targets = descriptor.fragment.iter_mut().flat_map(|fragment| &mut fragment.targets);
    targets.flatten().for_each(|target| target.blend = Some(blend));
}

fn spawn_overlay(
    mut meshes: ResMut<Assets<Mesh>>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<LightingMaterial>>,
    mut commands: Commands,
) {
    let material = LightingMaterial { light_map: images.add(Image::default()), ..default() };
    commands
        .spawn((Mesh2d(meshes.add(Rectangle::default())), MeshMaterial2d(materials.add(material))));
}

fn upload(
    map: Res<LightMap>,
    layout: Res<WallLayout>,
    overlay: Single<(&mut Transform, &MeshMaterial2d<LightingMaterial>)>,
    mut materials: ResMut<Assets<LightingMaterial>>,
    mut images: ResMut<Assets<Image>>,
) {
    let (mut transform, material) = overlay.into_inner();
    let Some(mut material) = materials.get_mut(material) else { return };
    let Some(mut image) = images.get_mut(&material.light_map) else { return };
    let is_hidden = |square| f32::from(u8::from(!layout.get(map.corner + square).in_sight));
    let hidden: Vec<_> =
        grid_squares(map.squares + 2).map(|square| is_hidden(square - 1)).collect();
    let texel = |(sample, light): (IVec2, &Vec3)| {
        // Fog is blended between the centres of squares, so that the edge of sight is dithered and not square.
        let point = (sample.as_vec2() + 0.5) / DETAIL as f32 + 0.5;
        let (square, part) = (point.as_ivec2(), point.fract());
        let at = |x, y| hidden[((square.y + y) * (map.squares.x + 2) + square.x + x) as usize];
        let fog = at(0, 0).lerp(at(1, 0), part.x).lerp(at(0, 1).lerp(at(1, 1), part.x), part.y);
        ((*light / 2.0).extend(fog) * 255.0).round().to_array().map(|channel| channel as u8)
    };
    *image = blank_image((map.squares * DETAIL).as_uvec2(), TextureFormat::Rgba8Unorm);
    image.sampler = ImageSampler::linear();
    image.data =
        Some(grid_squares(map.squares * DETAIL).zip(&map.samples).flat_map(texel).collect());
    (material.ambient, material.memory) = (map.ambient.extend(1.0), map.memory.extend(1.0));

    let size = map.squares.as_vec2() * SQUARE;
    let centre = (centre_of(map.corner) + centre_of(map.corner + map.squares - 1)) / 2.0;
    *transform =
        Transform::from_translation(centre.extend(depth::LIGHT)).with_scale(size.extend(1.0));
}
