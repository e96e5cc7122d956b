//! Turns the rules' pictures into textures.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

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

/// The largest texture that WebGL2 is sure to take.
const PAGE: UVec2 = UVec2::splat(2048);
/// A sprite with more pixels than this, in all its states, gets textures of its own when it is first drawn.
/// Such sprites are three quarters of the art, and few are ever on screen.
const MOST_PIXELS_IN_AN_ATLAS: usize = 5000;

pub(super) fn plugin(app: &mut App) {
    let build = build_sheets.run_if(resource_changed::<Rulebook>);
    app.init_resource::<Sheets>()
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

/// Where one sprite's frames lie in a texture, and how fast they play.
pub(crate) struct Sheet {
    image: Handle<Image>,
    is_wanted: AtomicBool,
    is_uploaded: AtomicBool,
    pub picture: Arc<Picture>,
    pub size: Vec2,
    pub offset: Vec2,
    pub glows: bool,
    frames: usize,
    fps: f32,
    corner: Vec2,
    states: HashMap<Id<ActingState>, Sheet>,
}

impl Sheet {
    /// The texture, which exists by the time that this frame is drawn.
    pub(crate) fn image(&self) -> Handle<Image> {
        self.is_wanted.store(true, Ordering::Relaxed);
        self.image.clone()
    }

    pub(crate) fn rect(&self, frame: usize, layer: SheetLayer) -> Rect {
        let corner = self.corner + cell_of(&self.picture, frame as u32, layer).as_vec2();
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

/// Where a frame lies within its sheet. Frames run in rows that fit a page, and the layers follow each other.
fn cell_of(picture: &Picture, frame: u32, layer: SheetLayer) -> UVec2 {
    let grid = frame_grid(picture);
    picture.size() * UVec2::new(frame % grid.x, frame / grid.x + layer as u32 * grid.y)
}

/// The columns and rows that one layer's frames take.
fn frame_grid(picture: &Picture) -> UVec2 {
    let columns = picture.frames().min(PAGE.x / picture.width);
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

/// A sprite's own frames, or those of one of its states.
type FrameSet<'a> = (&'a SpriteDef, Option<Id<ActingState>>, &'a Arc<Picture>);

/// A sprite's own frames come before its states, which are filed under them.
fn frame_sets_of(def: &SpriteDef) -> impl Iterator<Item = FrameSet<'_>> {
    let states = def.states.iter().map(move |(&name, state)| (def, Some(name), &state.picture));
    [(def, None, &def.picture)].into_iter().chain(states)
}

fn build_sheets(
    rules: Res<Rulebook>,
    mut sheets: ResMut<Sheets>,
    mut images: ResMut<Assets<Image>>,
    mut built_from: Local<Option<u32>>,
) {
    if built_from.replace(rules.media.art) == Some(rules.media.art) {
        return;
    }
    let (large, small): (Vec<_>, Vec<_>) = rules.sprites.values_with_retired().partition(|def| {
        frame_sets_of(def).map(|(.., it)| it.strip.len() / 4).sum::<usize>()
            > MOST_PIXELS_IN_AN_ATLAS
    });
    let packed = pack_into_atlases(small.into_iter().flat_map(frame_sets_of), &mut images);
    let alone =
        large.into_iter().flat_map(frame_sets_of).map(|it| (it, images.reserve_handle(), None));
    let mut built = HashMap::<_, Sheet>::new();
    for ((def, name, picture), image, place) in packed.into_iter().chain(alone) {
        let state = name.map(|name| &def.states[&name]);
        let offset = state.and_then(|it| it.offset).unwrap_or(def.offset);
        let sheet = Sheet {
            image,
            is_wanted: false.into(),
            is_uploaded: place.is_some().into(),
            picture: picture.clone(),
            size: picture.size().as_vec2(),
            offset: Vec2::new(offset.0.into(), offset.1.into()),
            glows: !picture.glow.is_empty(),
            corner: place.unwrap_or_default().as_vec2(),
            frames: picture.frames() as usize,
            fps: state.and_then(|it| it.fps).unwrap_or(def.fps),
            states: default(),
        };
        match name.zip(built.get_mut(&def.id)) {
            Some((name, own)) => own.states.insert(name, sheet),
            None => built.insert(def.id, sheet),
        };
    }
    sheets.0 = Arc::new(built);
}

/// Few textures mean few draw calls. Gives each set its page, and its corner there.
fn pack_into_atlases<'a>(
    sets: impl Iterator<Item = FrameSet<'a>>,
    images: &mut Assets<Image>,
) -> Vec<(FrameSet<'a>, Handle<Image>, Option<UVec2>)> {
    let all: Vec<_> = sets.map(|set| (set, sheet_image(set.2))).collect();
    let (mut groups, mut packed) = (vec![&all[..]], Vec::new());
    while let Some(group) = groups.pop() {
        let mut builder = TextureAtlasBuilder::default();
        // A page starts with a little more room than its sheets take, and the builder doubles that as needed.
        let area: u32 = group.iter().map(|(_, image)| image.size().element_product()).sum();
        builder.initial_size(PAGE.with_y((area / PAGE.x * 5 / 4).clamp(1, PAGE.y))).max_size(PAGE);
        for (_, image) in group {
            builder.add_texture(None, image);
        }
        // The loader's limits on a sprite's size mean that any one sheet fits a page.
        let Ok((layout, _, mut page)) = builder.build() else {
            groups.extend(group.chunks(group.len().div_ceil(2)).rev().filter(|_| group.len() > 1));
            continue;
        };
        page.asset_usage = RenderAssetUsages::RENDER_WORLD;
        let page = images.add(page);
        let places = group.iter().zip(layout.textures);
        packed.extend(places.map(|((set, _), place)| (*set, page.clone(), Some(place.min))));
    }
    packed
}

fn upload_wanted_sheets(sheets: Res<Sheets>, mut images: ResMut<Assets<Image>>) {
    for sheet in sheets.values().flat_map(|it| it.states.values().chain([it])) {
        if sheet.is_wanted.load(Ordering::Relaxed)
            && !sheet.is_uploaded.swap(true, Ordering::Relaxed)
        {
            let image = Image {
                asset_usage: RenderAssetUsages::RENDER_WORLD,
                ..sheet_image(&sheet.picture)
            };
            images.insert(&sheet.image, image).ok();
        }
    }
}
