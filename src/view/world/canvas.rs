//! The canvas, an off-screen texture that the world is drawn on, and the cameras that draw and display it.

use bevy::{
    camera::{RenderTarget, Viewport},
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    prelude::{Deref, *},
    render::render_resource::{Extent3d, TextureFormat},
    ui::IsDefaultUiCamera,
};

use super::{
    camera::CameraView,
    compose::{Backdrop, Composition},
    flash_guard::{FlashGuard, check_frame_for_flashing},
};
use crate::view::system_order::ViewSystems;

/// Where the window's own camera looks, so that no tiles are prepared for it: the tilemap ignores render layers.
const FAR_FROM_THE_WORLD: Vec3 = Vec3::new(-2e4, 2e4, 0.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreStartup, spawn_cameras).add_systems(
        Update,
        (aim_cameras, place_canvas.run_if(|guard: Res<FlashGuard>| !guard.is_holding))
            .in_set(ViewSystems::Paint)
            .after(check_frame_for_flashing),
    );
}

/// The off-screen texture that the world is drawn on, at art resolution. It is large enough for zooming out.
#[derive(Resource, Deref)]
struct WorldCanvas(Handle<Image>);

/// Marks the camera that draws the world on the `WorldCanvas`.
#[derive(Component)]
struct WorldCamera;

fn spawn_cameras(mut images: ResMut<Assets<Image>>, mut commands: Commands) {
    let canvas = images.add(Image::new_target_texture(2, 2, TextureFormat::Rgba8UnormSrgb, None));
    // Multisampling opens seams between tiles, and tonemapping and dithering would shift the palette.
    let exact = || (Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled);
    let target = RenderTarget::Image(canvas.clone().into());
    let camera = Camera { clear_color: Color::NONE.into(), ..default() };
    commands.spawn((WorldCamera, exact(), Camera { order: -1, ..camera.clone() }, target));
    commands.spawn((
        exact(),
        camera,
        IsDefaultUiCamera,
        Composition::of(canvas.clone()),
        Transform::from_translation(FAR_FROM_THE_WORLD),
    ));
    commands.insert_resource(WorldCanvas(canvas));
}

fn aim_cameras(
    camera_view: Res<CameraView>,
    canvas: Res<WorldCanvas>,
    guard: Res<FlashGuard>,
    world_camera: Single<(&mut Transform, &mut Camera), With<WorldCamera>>,
    mut images: ResMut<Assets<Image>>,
) {
    let (mut transform, mut camera) = world_camera.into_inner();
    // While the camera is off, the canvas keeps the last frame that it drew.
    camera.is_active = !guard.is_holding;
    if guard.is_holding {
        return;
    }
    let size = camera_view.widest.as_uvec2();
    if images.get(&**canvas).is_some_and(|image| image.size() != size)
        && let Some(mut image) = images.get_mut(&**canvas)
    {
        image.resize(Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 });
    }
    transform.translation = camera_view.centre.extend(0.0);
    camera.viewport = Some(Viewport { physical_size: camera_view.canvas.as_uvec2(), ..default() });
}

fn place_canvas(
    window: Single<&Window>,
    (scale, camera_view): (Res<UiScale>, Res<CameraView>),
    mut composition: Single<&mut Composition>,
) {
    let pixels_per_unit = scale.0 * window.scale_factor();
    // An even number of screen pixels, so that the art's pixels line up exactly with them.
    let picture_size = (camera_view.viewport * pixels_per_unit / 2.0 - 0.01).ceil() * 2.0;
    let texels_per_pixel = (pixels_per_unit * camera_view.zoom).recip();
    composition.backdrop = Backdrop {
        origin: (camera_view.canvas - picture_size * texels_per_pixel) / 2.0,
        texels_per_pixel,
    };
}
