//! Encodes samples as a 16-bit stereo WAV.

use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};

use crate::rules::defs::Samples;

pub(super) fn wav_of(samples: &Samples) -> hound::Result<Vec<u8>> {
    let spec = WavSpec {
        channels: 2,
        sample_rate: samples.rate,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut file, spec)?;
    for sample in samples.frames.as_flattened() {
        writer.write_sample((sample * f32::from(i16::MAX)).round() as i16)?;
    }
    writer.finalize()?;
    Ok(file.into_inner())
}
