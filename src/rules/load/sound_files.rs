//! Decodes the WAV and Ogg files that sounds name.

use std::{borrow::Cow, io::Cursor, ops::RangeInclusive};

use symphonia::core::{
    codecs::CodecParameters, errors::Error, formats::TrackType, io::MediaSourceStream,
};

use super::{entries::RawDefinitions, folder::PackFolder, tree::RonNode};
use crate::{
    platform::catch_panic,
    rules::{
        defs::{Samples, SoundDef},
        fault::Fault,
        id::Kind,
        rule_set::Rules,
    },
};

const RATES: RangeInclusive<u32> = 8_000..=192_000;
/// Six minutes at 44.1 kHz.
const MAX_FRAMES_IN_ALL: usize = 16_000_000;

/// Why a file cannot be played. Each follows the file's name.
#[derive(Debug, thiserror::Error)]
enum Unplayable {
    #[error("is not a WAV or Ogg Vorbis file that can be read: {0}")]
    Broken(Error),
    #[error(
        "is not a WAV or Ogg Vorbis file: MP3, Opus, FLAC and compressed WAV must be converted"
    )]
    OtherFormat,
    #[error("is damaged")]
    Damaged,
    #[error("holds no sound")]
    Empty,
    #[error("is longer than {} seconds", SoundDef::MAX_SECONDS)]
    TooLong,
    #[error("has {0} samples a second, and the range is {least} to {most}", least = RATES.start(), most = RATES.end())]
    Rate(u32),
    #[error("has {0} channels, and a sound is mono or stereo")]
    Channels(usize),
    #[error("holds samples that are not numbers")]
    NotNumbers,
}

impl From<Error> for Unplayable {
    fn from(error: Error) -> Self {
        if matches!(error, Error::Unsupported(_)) { Self::OtherFormat } else { Self::Broken(error) }
    }
}

pub(super) fn decode_all(
    rules: &mut Rules,
    entries: &RawDefinitions,
    folders: &[&PackFolder],
    faults: &mut Vec<Fault>,
) {
    let mut frames = 0;
    for sound in rules.sounds.values_mut().filter(|it| it.file.is_some()) {
        let Some(path) = file_in_force(entries, sound) else { continue };
        match read(path, folders[path.span.file.layer]) {
            Ok(samples) => frames += sound.samples.insert(samples).frames.len(),
            Err(fault) => faults.push(fault.at(&path.span)),
        }
        if frames > MAX_FRAMES_IN_ALL {
            let message = format!("sound files hold at most {MAX_FRAMES_IN_ALL} samples in all");
            return faults.push(Fault::new(message).at(&path.span));
        }
        if faults.len() >= Fault::MAX_REPORTED {
            return;
        }
    }
}

/// The node that names a sound's file, unless the sound has layers of its own and only inherits the file.
fn file_in_force<'a>(entries: &'a RawDefinitions, sound: &SoundDef) -> Option<&'a RonNode> {
    let lineage = entries.lineage(SoundDef::KIND, sound.id.as_str()).ok()?;
    let gives_either = |it: &&RonNode| it.field("file").or(it.field("layers")).is_some();
    lineage.into_iter().find(gives_either)?.field("file")
}

fn read(path: &RonNode, folder: &PackFolder) -> Result<Samples, Fault> {
    let bytes = folder.read_named(path.key(), &PackFolder::SOUNDS)?;
    // The Vorbis decoder panics on some files whose checksums are right and whose tables are wrong.
    let decoded = catch_panic(|| decode(bytes)).unwrap_or(Err(Unplayable::Damaged));
    decoded.map_err(|why| Fault::new(format!("{} {why}", path.key())))
}

fn decode(bytes: Cow<'static, [u8]>) -> Result<Samples, Unplayable> {
    // A program that writes a WAV to a pipe cannot know its length, and claims 2 GiB or more.
    let is_open_ended = matches!(*bytes, [b'R', b'I', b'F', b'F', _, _, _, 0x7f..=0xff, ..]);
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let mut reader = symphonia::default::get_probe().probe(
        &Default::default(),
        stream,
        Default::default(),
        Default::default(),
    )?;
    let track = reader.default_track(TrackType::Audio).ok_or(Unplayable::Empty)?;
    let (id, Some(CodecParameters::Audio(codec))) = (track.id, &track.codec_params) else {
        return Err(Unplayable::Empty);
    };
    let rate = codec.sample_rate.unwrap_or_default();
    if !RATES.contains(&rate) {
        return Err(Unplayable::Rate(rate));
    }
    let mut decoder =
        symphonia::default::get_codecs().make_audio_decoder(codec, &Default::default())?;
    let (mut frames, mut block) = (Vec::new(), Vec::<f32>::new());
    loop {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == id => packet,
            Ok(Some(_)) => continue,
            Ok(None) => break,
            Err(Error::IoError(_)) if is_open_ended => break,
            Err(error) => return Err(error.into()),
        };
        let decoded = decoder.decode(&packet)?;
        let channels = decoded.num_planes();
        if !(1..=2).contains(&channels) {
            return Err(Unplayable::Channels(channels));
        }
        decoded.copy_to_vec_interleaved(&mut block);
        frames.extend(block.chunks_exact(channels).map(|it| [it[0], it[channels - 1]]));
        // A header may lie about the length, and hours of silence fit in a small file.
        if frames.len() as f32 > SoundDef::MAX_SECONDS * rate as f32 {
            return Err(Unplayable::TooLong);
        }
    }
    match frames.as_flattened() {
        all if all.iter().any(|it| !it.is_finite()) => Err(Unplayable::NotNumbers),
        all if all.iter().all(|&it| it == 0.0) => Err(Unplayable::Empty),
        _ => Ok(Samples { rate, frames: frames.into() }),
    }
}
