//! Encodes GIF frames as they come, so that a long recording need not keep its raw frames in memory.

use std::io::Write;

use bevy::platform::collections::HashMap;
use color_quant::NeuQuant;
use image::RgbaImage;

use crate::view::recorder::SceneRecorder;

/// The transparent palette index, which leaves a pixel as it was in the previous frame.
const UNCHANGED: u8 = 255;
/// The least change in a colour channel that is written. Less goes unseen, and would cost as many bytes.
const NOTICEABLE: u8 = 12;
/// Enough pixels to choose a palette from.
const SAMPLES: usize = 20_000;

/// An encoder for a looping GIF, which writes only the pixels that changed in each frame.
pub(super) struct GifWriter<W: Write> {
    encoder: gif::Encoder<W>,
    /// The colour that each pixel had when it was last written.
    written: Vec<[u8; 4]>,
}

impl<W: Write> GifWriter<W> {
    pub(crate) fn new(out: W) -> Result<Self, gif::EncodingError> {
        let size = SceneRecorder::SIZE;
        let mut encoder = gif::Encoder::new(out, size.x as u16, size.y as u16, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { encoder, written: vec![[0; 4]; size.element_product() as usize] })
    }

    /// Each frame holds only the pixels that changed, in a palette of their own.
    pub(crate) fn add(&mut self, picture: &RgbaImage) -> Result<(), gif::EncodingError> {
        let mut changes = Vec::new();
        for (at, (pixel, written)) in picture.pixels().zip(&mut self.written).enumerate() {
            if pixel.0.iter().zip(&*written).any(|(new, old)| new.abs_diff(*old) >= NOTICEABLE) {
                *written = pixel.0;
                changes.push((at, pixel.0));
            }
        }
        let samples = changes.iter().cycle().step_by(changes.len() / SAMPLES + 1).take(SAMPLES);
        let samples: Vec<u8> = samples.flat_map(|(_, color)| *color).chain([0; 4]).collect();
        let palette = NeuQuant::new(1, UNCHANGED.into(), &samples);

        let (mut nearest, mut indices) = (HashMap::new(), vec![UNCHANGED; self.written.len()]);
        for (at, color) in changes {
            indices[at] = *nearest.entry(color).or_insert_with(|| palette.index_of(&color) as u8);
        }
        self.encoder.write_frame(&gif::Frame {
            width: picture.width() as u16,
            height: picture.height() as u16,
            delay: (SceneRecorder::FRAME.as_millis() / 10) as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            palette: Some(palette.color_map_rgb()),
            buffer: indices.into(),
            ..Default::default()
        })
    }

    pub(crate) fn finish(self) -> Result<W, gif::EncodingError> {
        self.encoder.into_inner()
    }
}
