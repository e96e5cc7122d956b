//! Draws the interface, in place of Bevy's `ui_pass`.
//!
//! The camera's texture keeps the interface from frame to frame, so this draws only the part that is stale.

use bevy::{
    asset::{embedded_asset, load_embedded_asset},
    core_pipeline::FullscreenShader,
    ecs::{schedule::ScheduleConfigs, system::ScheduleSystem},
    math::URect,
    prelude::*,
    render::{
        Extract, RenderApp, RenderStartup,
        render_phase::ViewSortedRenderPhases,
        render_resource::*,
        renderer::{RenderContext, ViewQuery},
        view::{ExtractedView, ViewTarget},
    },
    ui_render::{TransparentUi, UiCameraView},
};

use super::redraw::RecentChanges;

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "erase.wgsl");
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app
            .init_resource::<SpecializedRenderPipelines<Eraser>>()
            .insert_resource(StaleArea(Rect::EMPTY))
            .add_systems(RenderStartup, create_eraser)
            .add_systems(ExtractSchedule, add_up_changes);
    }
}

/// What has changed since the interface was last drawn, which is many frames ago if the window was hidden.
#[derive(Resource)]
struct StaleArea(Rect);

/// How much of the interface this frame draws.
enum Redraw {
    Nothing,
    Part { area: URect, eraser: RenderPipeline },
    Whole,
}

/// The shaders of the pipeline that clears the stale part.
#[derive(Resource)]
struct Eraser {
    vertex: VertexState,
    shader: Handle<Shader>,
}

impl SpecializedRenderPipeline for Eraser {
    type Key = TextureFormat;

    fn specialize(&self, format: TextureFormat) -> RenderPipelineDescriptor {
        RenderPipelineDescriptor {
            label: Some("erase".into()),
            vertex: self.vertex.clone(),
            fragment: Some(FragmentState {
                shader: self.shader.clone(),
                targets: vec![Some(format.into())],
                ..default()
            }),
            ..default()
        }
    }
}

fn create_eraser(
    fullscreen: Res<FullscreenShader>,
    assets: Res<AssetServer>,
    mut commands: Commands,
) {
    let shader = load_embedded_asset!(&*assets, "erase.wgsl");
    commands.insert_resource(Eraser { vertex: fullscreen.to_vertex_state(), shader });
}

fn add_up_changes(recent: Extract<Res<RecentChanges>>, mut stale: ResMut<StaleArea>) {
    stale.0 = recent.0.iter().fold(stale.0, |all, &it| all.union(it));
}

/// The systems of the pass, for the render schedule of the window's camera.
pub(super) fn panel_pass() -> ScheduleConfigs<ScheduleSystem> {
    plan_redraw.pipe(draw_panels).into_configs()
}

fn plan_redraw(
    camera: ViewQuery<&ViewTarget>,
    (eraser, cache): (Res<Eraser>, Res<PipelineCache>),
    mut pipelines: ResMut<SpecializedRenderPipelines<Eraser>>,
    mut stale: ResMut<StaleArea>,
    mut drawn_on: Local<Option<TextureId>>,
) -> Redraw {
    let texture = camera.into_inner().main_texture();
    let window = Rect::new(0.0, 0.0, texture.width() as f32, texture.height() as f32);
    let area = std::mem::replace(&mut stale.0, Rect::EMPTY).intersect(window);
    // Whatever a pipeline was not yet ready to draw is missing.
    let is_complete = cache.waiting_pipelines().next().is_none();
    let kept = std::mem::replace(&mut *drawn_on, is_complete.then_some(texture.id()));
    if kept != Some(texture.id()) {
        Redraw::Whole
    } else if area.is_empty() {
        Redraw::Nothing
    } else {
        let area = URect::from_corners(area.min.as_uvec2(), area.max.ceil().as_uvec2());
        let eraser = pipelines.specialize(&cache, &eraser, texture.format());
        let eraser = cache.get_render_pipeline(eraser).cloned();
        eraser.map_or(Redraw::Whole, |eraser| Redraw::Part { area, eraser })
    }
}

fn draw_panels(
    In(redraw): In<Redraw>,
    world: &World,
    camera: ViewQuery<(&ViewTarget, &UiCameraView)>,
    views: Query<&ExtractedView>,
    phases: Res<ViewSortedRenderPhases<TransparentUi>>,
    mut context: RenderContext,
) {
    let (target, &UiCameraView(view)) = camera.into_inner();
    let mut attachment = target.get_unsampled_color_attachment();
    match redraw {
        Redraw::Nothing => return,
        Redraw::Part { .. } => attachment.ops.load = LoadOp::Load,
        Redraw::Whole => {}
    }
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("panels"),
        color_attachments: &[Some(attachment)],
        ..default()
    });
    if let Redraw::Part { area, eraser } = &redraw {
        pass.set_scissor_rect(area.min.x, area.min.y, area.width(), area.height());
        pass.set_render_pipeline(eraser);
        pass.draw(0..3, 0..1);
    }
    let phase = views.get(view).ok().and_then(|it| phases.get(&it.retained_view_entity));
    if let Some(Err(error)) = phase.map(|phase| phase.render(&mut pass, world, view)) {
        error!("the interface was not drawn: {error}");
    }
}
