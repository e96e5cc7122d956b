//! Draws the window: the interface, over the canvas scaled up.
//!
//! Bevy ends each camera's frame by copying its picture to the window. This camera scales the canvas
//! up in that same copy, which saves going over most of the window's pixels twice.

use bevy::{
    asset::{embedded_asset, load_embedded_asset},
    ecs::schedule::ScheduleLabel,
    prelude::*,
    render::{
        Render, RenderApp, RenderStartup, RenderSystems,
        camera::CameraRenderGraph,
        extract_component::{ExtractComponent, ExtractComponentPlugin},
        render_asset::RenderAssets,
        render_resource::{
            RenderPipelineDescriptor, TextureFormat,
            binding_types::{sampler, texture_2d, uniform_buffer},
            *,
        },
        renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery},
        texture::GpuImage,
        view::ViewTarget,
    },
};

use super::panel_pass::panel_pass;

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "compose.wgsl");
    app.add_plugins(ExtractComponentPlugin::<Composition>::default());
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app
            .init_resource::<SpecializedRenderPipelines<Composer>>()
            .add_systems(RenderStartup, create_composer)
            .add_systems(Render, choose_pipelines.in_set(RenderSystems::Prepare))
            .add_systems(Compose, (panel_pass(), compose).chain());
    }
}

/// The render schedule of a camera with a [`Composition`], in place of the passes for sprites and meshes.
#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
struct Compose;

/// On the window's camera: the world's canvas, and where to draw it under the UI.
#[derive(Component, ExtractComponent, Clone, Default)]
pub(super) struct Composition {
    pub canvas: Handle<Image>,
    pub backdrop: Backdrop,
}

impl Composition {
    pub(crate) fn of(canvas: Handle<Image>) -> impl Bundle {
        (Self { canvas, ..default() }, CameraRenderGraph::new(Compose))
    }
}

/// The shader uniform that places the canvas under the UI, in window pixels.
#[derive(ShaderType, Clone, Default)]
pub(super) struct Backdrop {
    /// The point of the canvas at the window's top left corner.
    pub origin: Vec2,
    pub texels_per_pixel: f32,
}

/// The render pipeline's shader, layout and sampler for drawing the UI over the scaled canvas.
#[derive(Resource)]
struct Composer {
    layout: BindGroupLayoutDescriptor,
    shader: Handle<Shader>,
    nearest: Sampler,
}

/// The `Composer` pipeline that was specialised for this camera's output format.
#[derive(Component)]
struct ChosenPipeline(CachedRenderPipelineId);

fn create_composer(device: Res<RenderDevice>, assets: Res<AssetServer>, mut commands: Commands) {
    let picture = texture_2d(TextureSampleType::Float { filterable: false });
    let entries = (
        picture,
        picture,
        sampler(SamplerBindingType::NonFiltering),
        uniform_buffer::<Backdrop>(false),
    );
    commands.insert_resource(Composer {
        layout: BindGroupLayoutDescriptor::new(
            "compose",
            &BindGroupLayoutEntries::sequential(ShaderStages::VERTEX_FRAGMENT, entries),
        ),
        nearest: device.create_sampler(&default()),
        shader: load_embedded_asset!(&*assets, "compose.wgsl"),
    });
}

impl SpecializedRenderPipeline for Composer {
    type Key = TextureFormat;

    fn specialize(&self, format: TextureFormat) -> RenderPipelineDescriptor {
        RenderPipelineDescriptor {
            label: Some("compose".into()),
            layout: vec![self.layout.clone()],
            vertex: VertexState { shader: self.shader.clone(), ..default() },
            primitive: PrimitiveState { topology: PrimitiveTopology::TriangleStrip, ..default() },
            fragment: Some(FragmentState {
                shader: self.shader.clone(),
                targets: vec![Some(format.into())],
                ..default()
            }),
            ..default()
        }
    }
}

fn choose_pipelines(
    composer: Res<Composer>,
    cache: Res<PipelineCache>,
    cameras: Query<(Entity, &ViewTarget), With<Composition>>,
    mut pipelines: ResMut<SpecializedRenderPipelines<Composer>>,
    mut commands: Commands,
) {
    for (camera, target) in &cameras {
        if let Some(format) = target.out_texture_view_format() {
            commands
                .entity(camera)
                .insert(ChosenPipeline(pipelines.specialize(&cache, &composer, format)));
        }
    }
}

fn compose(
    view: ViewQuery<(&ViewTarget, &Composition, &ChosenPipeline)>,
    (composer, cache): (Res<Composer>, Res<PipelineCache>),
    (images, queue): (Res<RenderAssets<GpuImage>>, Res<RenderQueue>),
    mut backdrop: Local<UniformBuffer<Backdrop>>,
    mut context: RenderContext,
) {
    let (target, composition, pipeline) = view.into_inner();
    let ready = cache.get_render_pipeline(pipeline.0).zip(images.get(&composition.canvas));
    let Some((pipeline, canvas)) = ready else {
        // Metal shows a frame that nothing has touched as magenta.
        let black = Some(LinearRgba::BLACK);
        context.command_encoder().begin_render_pass(&RenderPassDescriptor {
            label: Some("clear"),
            color_attachments: &[target.out_texture_color_attachment(black)],
            ..default()
        });
        return;
    };
    backdrop.set(composition.backdrop.clone());
    backdrop.write_buffer(context.render_device(), &queue);
    let bindings = context.render_device().create_bind_group(
        "compose",
        &cache.get_bind_group_layout(&composer.layout),
        &BindGroupEntries::sequential((
            target.main_texture_view(),
            &canvas.texture_view,
            &composer.nearest,
            &*backdrop,
        )),
    );
    let mut pass = context.command_encoder().begin_render_pass(&RenderPassDescriptor {
        label: Some("compose"),
        color_attachments: &[target.out_texture_color_attachment(None)],
        ..default()
    });
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, &bindings, &[]);
    pass.draw(0..4, 0..1);
}
