//! `Strip`: a sprite's frames while they are being painted, and the limits on their size.

use image::RgbaImage;

use crate::rules::fault::Fault;

/// The most pixels along either side of a frame.
pub(super) const MAX_SIDE: u32 = 128;
/// The same for a sprite of one frame, such as a backdrop.
pub(super) const MAX_STILL_SIDE: u32 = 640;
pub(super) const MAX_FRAMES: u32 = 32;

/// A fault in a sprite, after the text in its definition that the fault should point at.
pub(super) type SpriteFault<'a> = (&'a str, Fault);

/// Frames side by side, and the width of one.
#[derive(Clone)]
pub(super) struct Strip {
    pub pixels: RgbaImage,
    pub width: u32,
}

pub(super) fn too_large() -> Fault {
    Fault::new(format!(
        "a sprite has 1 to {MAX_FRAMES} frames of 1 to {MAX_SIDE} pixels a side, or one of up to {MAX_STILL_SIDE}"
    ))
}

pub(super) fn fits((width, height): (u32, u32), frames: u32) -> bool {
    let longest = if frames == 1 { MAX_STILL_SIDE } else { MAX_SIDE };
    [width, height].iter().all(|side| (1..=longest).contains(side))
        && (1..=MAX_FRAMES).contains(&frames)
}
