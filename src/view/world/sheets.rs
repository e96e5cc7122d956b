//! Turns the rules' pictures into textures, each when it is first drawn, since most never are.

use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};

use bevy::{
    asset::{AssetEventSystems, RenderAssetUsages},
    math::UVec2,
    platform::collections::HashMap,
    prelude::{Deref, *},
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use crate::{
    game::Rulebook,
    rules::{
        Id,
        defs::{ActingState, Picture, SpriteDef},
    },
    view::system_order::ViewSystems,
};

/// The widest texture that WebGL2 is sure to take.
const MAX_WIDTH: u32 = 2048;

pub(super) fn plugin(app: &mut App) {
    let build = build_sheets.run_if(resource_changed::<Rulebook>);
    app.init_resource::<Sheets>()
        .init_resource::<UploadQueue>()
        .add_systems(Update, build.after(ViewSystems::Present).before(ViewSystems::Follow))
        .add_systems(
            PostUpdate,
            upload_wanted_sheets.in_set(UploadSheets).before(AssetEventSystems),
        );
}

/// Makes the textures that have been asked for, in `PostUpdate`, in time for this frame.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct UploadSheets;

/// The versions of a sprite's frames that its sheet holds: whole, as a silhouette, and its glowing pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SheetLayer {
    Whole,
    Silhouette,
    /// Only the pixels that light does not darken, if it has any.
    Glow,
}

impl SheetLayer {
    /// What one of a picture's pixels is in this layer.
    pub(super) fn pixel(self, picture: &Picture, color: [u8; 4]) -> [u8; 4] {
        match self {
            _ if color[3] == 0 => [0; 4],
            Self::Glow if !picture.glow.contains(&color) => [0; 4],
            // A translucent ground shadow is no part of the outline.
            Self::Silhouette => [255, 255, 255, if color[3] == 255 { 255 } else { 0 }],
            _ => color,
        }
    }
}

/// The pictures whose textures have been asked for, and are yet to be made.
#[derive(Resource, Default, Clone)]
struct UploadQueue(Arc<Mutex<Vec<(Handle<Image>, Arc<Picture>)>>>);

impl UploadQueue {
    fn entries(&self) -> MutexGuard<'_, Vec<(Handle<Image>, Arc<Picture>)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The texture of one sprite's frames, and how fast they play.
pub(crate) struct Sheet {
    image: Handle<Image>,
    queued: Once,
    uploads: UploadQueue,
    pub picture: Arc<Picture>,
    pub size: Vec2,
    pub offset: Vec2,
    pub glows: bool,
    frames: usize,
    fps: f32,
    states: HashMap<Id<ActingState>, Sheet>,
}

impl Sheet {
    /// The texture, which exists by the time that this frame is drawn.
    pub(crate) fn image(&self) -> Handle<Image> {
        self.queued
            .call_once(|| self.uploads.entries().push((self.image.clone(), self.picture.clone())));
        self.image.clone()
    }

    pub(crate) fn rect(&self, frame: usize, layer: SheetLayer) -> Rect {
        let corner = cell_of(&self.picture, frame as u32, layer).as_vec2();
        Rect::from_corners(corner, corner + self.size)
    }

    pub(crate) fn frame(&self, choice: FrameChoice) -> usize {
        match choice {
            FrameChoice::Looping(seconds) => (seconds * self.fps) as usize % self.frames,
            FrameChoice::Once(progress) => {
                ((progress * self.frames as f32) as usize).min(self.frames - 1)
            }
            FrameChoice::Nth(nth) => nth.min(self.frames - 1),
        }
    }

    pub(crate) fn has(&self, state: Id<ActingState>) -> bool {
        self.states.contains_key(&state)
    }

    /// The sheet and frame of a state. A sprite that lacks the state loops its idle frames, `seconds` in.
    pub(crate) fn frame_in(
        &self,
        state: Option<Id<ActingState>>,
        choice: FrameChoice,
        seconds: f32,
    ) -> (&Self, usize) {
        match state.map_or(Some(self), |state| self.states.get(&state)) {
            Some(sheet) => (sheet, sheet.frame(choice)),
            None => (self, self.frame(FrameChoice::Looping(seconds))),
        }
    }
}

/// Which of a sprite's frames to show.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum FrameChoice {
    /// The one that its `fps` has come to after this many seconds.
    Looping(f32),
    /// The one that is this far through them, from 0 to 1.
    Once(f32),
    Nth(usize),
}

/// The sheet of every sprite, by its id. Copies share them, so that another thread can paint with them.
#[derive(Resource, Default, Clone, Deref)]
pub(crate) struct Sheets(Arc<HashMap<Id<SpriteDef>, Sheet>>);

/// Copies one frame on to a blank part of `image`, with its top left at `corner`.
pub(super) fn draw(
    image: &mut Image,
    corner: UVec2,
    picture: &Picture,
    frame: u32,
    layer: SheetLayer,
) {
    let width = image.width();
    let Some(data) = image.data.as_mut() else { return };
    let pixels = data.as_chunks_mut::<4>().0;
    let rows = picture.strip.as_raw().as_chunks::<4>().0.chunks(picture.strip.width() as usize);
    for (y, row) in (corner.y..).zip(rows) {
        let colors = &row[(frame * picture.width) as usize..][..picture.width as usize];
        let targets = pixels[(y * width + corner.x) as usize..].iter_mut().zip(colors);
        targets.for_each(|(pixel, &color)| *pixel = layer.pixel(picture, color));
    }
}

pub(super) fn blank_image(size: UVec2, format: TextureFormat) -> Image {
    let extent = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
    let pixels = vec![0; 4 * size.element_product() as usize];
    Image::new(extent, TextureDimension::D2, pixels, format, RenderAssetUsages::default())
}

fn layers_of(picture: &Picture) -> &'static [SheetLayer] {
    &[SheetLayer::Whole, SheetLayer::Silhouette, SheetLayer::Glow]
        [..2 + usize::from(!picture.glow.is_empty())]
}

/// Where a frame lies within its sheet. Frames run in rows that fit a texture, and the layers follow each other.
fn cell_of(picture: &Picture, frame: u32, layer: SheetLayer) -> UVec2 {
    let grid = frame_grid(picture);
    picture.size() * UVec2::new(frame % grid.x, frame / grid.x + layer as u32 * grid.y)
}

/// The columns and rows that one layer's frames take.
fn frame_grid(picture: &Picture) -> UVec2 {
    let columns = picture.frames().min(MAX_WIDTH / picture.width);
    UVec2::new(columns, picture.frames().div_ceil(columns))
}

/// Every frame of a picture, in each of its layers.
fn sheet_image(picture: &Picture) -> Image {
    let layers = layers_of(picture);
    let size = picture.size() * frame_grid(picture) * UVec2::new(1, layers.len() as u32);
    let mut image = blank_image(size, TextureFormat::Rgba8UnormSrgb);
    for &layer in layers {
        (0..picture.frames()).for_each(|frame| {
            draw(&mut image, cell_of(picture, frame, layer), picture, frame, layer)
        });
    }
    image
}

fn build_sheets(
    rules: Res<Rulebook>,
    uploads: Res<UploadQueue>,
    images: Res<Assets<Image>>,
    mut sheets: ResMut<Sheets>,
    mut built_from: Local<Option<u32>>,
) {
    if built_from.replace(rules.media.art) == Some(rules.media.art) {
        return;
    }
    let sheet = |picture: &Arc<Picture>, (right, up): (i8, i8), fps| Sheet {
        image: images.reserve_handle(),
        queued: Once::new(),
        uploads: uploads.clone(),
        picture: picture.clone(),
        size: picture.size().as_vec2(),
        offset: Vec2::new(right.into(), up.into()),
        glows: !picture.glow.is_empty(),
        frames: picture.frames() as usize,
        fps,
        states: default(),
    };
    let with_states = |def: &SpriteDef| {
        let states = def.states.iter().map(|(&name, it)| {
            (name, sheet(&it.picture, it.offset.unwrap_or(def.offset), it.fps.unwrap_or(def.fps)))
        });
        (def.id, Sheet { states: states.collect(), ..sheet(&def.picture, def.offset, def.fps) })
    };
    sheets.0 = Arc::new(rules.sprites.values_with_retired().map(with_states).collect());
}

fn upload_wanted_sheets(uploads: Res<UploadQueue>, mut images: ResMut<Assets<Image>>) {
    for (handle, picture) in uploads.entries().drain(..) {
        let image = Image { asset_usage: RenderAssetUsages::RENDER_WORLD, ..sheet_image(&picture) };
        images.insert(&handle, image).ok();
    }
}
