//! The dim rock that fills the window beyond the known map.
//!
//! It is drawn after the light, and only where no tile has been, so that a torch lights a wall and not the rock behind it.

use bevy::{
    asset::embedded_asset,
    color::Srgba,
    mesh::MeshVertexBufferLayoutRef,
    prelude::*,
    reflect::TypePath,
    render::render_resource::{
        AsBindGroup, BlendComponent, BlendFactor, BlendOperation, BlendState,
        RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
    sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin},
};

use super::{
    camera::CameraView,
    depth,
    light::{LightMap, set_blend},
    sheets::Sheets,
};
use crate::{
    rules::defs::EngineSprite,
    view::{screen::Screen, system_order::ViewSystems},
};

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "bedrock.wgsl");
    app.add_plugins(Material2dPlugin::<BedrockMaterial>::default())
        .add_systems(Startup, spawn_bedrock)
        .add_systems(Update, cover_the_view.in_set(ViewSystems::Draw));
}

/// The material whose shader is `bedrock.wgsl`.
#[derive(Asset, TypePath, AsBindGroup, Clone, Default, PartialEq)]
struct BedrockMaterial {
    /// Padded to the 16 bytes that WebGL2 asks of a uniform.
    #[uniform(0)]
    picture_size: Vec4,
    #[uniform(1)]
    brightness: Vec4,
    #[texture(2)]
    sheet: Handle<Image>,
}

impl Material2d for BedrockMaterial {
    fn fragment_shader() -> ShaderRef {
        "embedded://scrywell/view/world/bedrock.wgsl".into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let beneath = BlendComponent {
            src_factor: BlendFactor::OneMinusDstAlpha,
            dst_factor: BlendFactor::One,
            operation: BlendOperation::Add,
        };
        set_blend(descriptor, BlendState { color: beneath, alpha: beneath });
        Ok(())
    }
}

fn spawn_bedrock(
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<BedrockMaterial>>,
    mut commands: Commands,
) {
    commands.spawn((
        Mesh2d(meshes.add(Rectangle::default())),
        MeshMaterial2d(materials.add(BedrockMaterial::default())),
    ));
}

fn cover_the_view(
    (sheets, screen): (Res<Sheets>, Res<State<Screen>>),
    (light, camera_view): (Res<LightMap>, Res<CameraView>),
    bedrock: Single<(&mut Transform, &MeshMaterial2d<BedrockMaterial>)>,
    mut materials: ResMut<Assets<BedrockMaterial>>,
) {
    let (mut transform, material) = bedrock.into_inner();
    *transform = Transform::from_translation(camera_view.centre.extend(depth::BEDROCK))
        .with_scale(camera_view.canvas.extend(1.0));
    let Some(sheet) = sheets.get(&EngineSprite::Bedrock.id()) else { return };
    let brightness = if **screen == Screen::Title { Vec3::ZERO } else { light.bedrock };
    let wanted = BedrockMaterial {
        picture_size: sheet.size.extend(0.0).extend(0.0),
        brightness: LinearRgba::from(Srgba::from_vec3(brightness)).to_vec4(),
        sheet: sheet.image(),
    };
    if materials.get(material) != Some(&wanted)
        && let Some(mut material) = materials.get_mut(material)
    {
        *material = wanted;
    }
}
