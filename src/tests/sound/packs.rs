//! A pack's recipes and files, good and bad.

use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    rules::{Packs, Rules, defs::Samples, origin::FileStamps},
    tests::harness::{Mod, loudest_moment, peak_of},
    view::sound::render,
};

/// Half a second of 440 Hz, as `sox` encodes it.
const OGG: &[u8] = include_bytes!("../../../tests/data/tone.ogg");

/// A full-scale tone, with an offset, that stops dead.
fn wav(channels: u16, sample_rate: u32, bits_per_sample: u16, seconds: f32) -> Vec<u8> {
    let sample_format = if bits_per_sample == 32 { SampleFormat::Float } else { SampleFormat::Int };
    let spec = WavSpec { channels, sample_rate, bits_per_sample, sample_format };
    let mut file = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut file, spec).unwrap();
    for nth in 0..(seconds * sample_rate as f32) as u32 * u32::from(channels) {
        let cycles = 440.0 * (nth / u32::from(channels)) as f32 / sample_rate as f32;
        let sample = 0.2 + 0.79 * (std::f32::consts::TAU * cycles).cos();
        match bits_per_sample {
            32 => writer.write_sample(sample),
            bits => writer.write_sample((sample * (1 << (bits - 1)) as f32) as i32),
        }
        .unwrap();
    }
    writer.finalize().unwrap();
    file.into_inner()
}

fn with_file(name: &str, bytes: &[u8]) -> Mod {
    let pack = Mod::new(&format!("(sounds: [\nPatch(id: \"hiss\", file: {name:?})])"));
    pack.write(&name.replace('\\', "/"), bytes);
    pack
}

#[test]
fn a_file_as_people_save_it_is_played_cleanly_at_the_sounds_loudness() {
    // A program that writes to a pipe cannot go back to fill in the lengths.
    let mut piped = wav(1, 22_050, 16, 0.5);
    piped[4..8].fill(0xff);
    piped[40..44].fill(0xff);
    let files = [
        ("a.wav", wav(1, 8_000, 8, 0.5)),
        ("sfx\\Sssé.WAV", wav(2, 44_100, 16, 0.5)),
        ("a.wav", wav(2, 96_000, 24, 0.5)),
        ("a.wav", wav(1, 48_000, 32, 0.5)),
        ("a.wav", piped),
        ("a.ogg", OGG.to_vec()),
    ];
    for (name, bytes) in files {
        let rules = with_file(name, &bytes).rules();
        let hiss = &rules.sounds["hiss".into()];
        let Samples { rate, frames } = render(hiss, 0);
        let cycles = frames.windows(2).filter(|it| it[0][0] < 0.0 && it[1][0] >= 0.0).count();
        assert!(cycles.abs_diff(220) < 4 && hiss.take_count() == 1, "{name}: {cycles}");
        assert!((loudest_moment(&frames, rate) - hiss.loudness).abs() < 0.5);
        assert_eq!(peak_of(&[frames[0], frames[frames.len() - 1]]), 0.0);
    }
}

#[test]
fn a_file_that_cannot_be_played_is_a_fault_with_its_place() {
    let mut not_numbers = wav(1, 48_000, 32, 0.1);
    *not_numbers.last_chunk_mut().unwrap() = f32::NAN.to_le_bytes();
    let faults = [
        (b"ID3 an MP3, or a letter home".to_vec(), "not a WAV or Ogg Vorbis"),
        (Vec::new(), "not a WAV or Ogg Vorbis"),
        (OGG[..OGG.len() / 2].to_vec(), "not a WAV or Ogg Vorbis"),
        (wav(1, 8_000, 16, 1.0)[..5000].to_vec(), "unexpected end of file"),
        (include_bytes!("../../../tests/data/tone-bad-codebook.ogg").to_vec(), "is damaged"),
        (wav(1, 8_000, 16, 0.0), "holds no sound"),
        (wav(1, 8_000, 8, 31.0), "longer than 30 seconds"),
        (wav(2, 48_000, 16, 25.0), "at most 4 MiB"),
        (wav(6, 8_000, 16, 0.1), "6 channels"),
        (wav(1, 1_000, 16, 0.1), "1000 samples a second"),
        (not_numbers, "not numbers"),
    ];
    for (bytes, cause) in faults {
        let report = with_file("a.wav", &bytes).report();
        assert!(report.contains(cause) && report.contains("pack.ron:2:25"), "{cause}: {report}");
    }
    let misspelt = Mod::new(r#"(sounds: [Patch(id: "hiss", file: "his.ogg")])"#);
    assert!(misspelt.write("hiss.ogg", OGG).report().contains("`hiss.ogg`"));
    let outside = Mod::new(r#"(sounds: [Patch(id: "hiss", file: "../a.ogg")])"#);
    assert!(outside.report().contains("outside the pack"));
}

#[test]
fn no_damage_to_a_file_panics() {
    let (pack, mut random) = (Mod::new("()"), Xoshiro256PlusPlus::seed_from_u64(1));
    let originals = [wav(1, 8_000, 16, 0.05), wav(2, 44_100, 32, 0.01), OGG.to_vec()];
    // Fewer than the faults that one load reports.
    for round in 0..6 {
        let mut sounds = String::new();
        for nth in 0..90 {
            let mut bytes = originals[nth % 3].clone();
            for _ in 0..=round {
                let at = random.random_range(4..70);
                bytes[at] = [0, 0xff, random.random()][random.random_range(0..3)];
            }
            pack.write(&format!("{nth}.wav"), bytes);
            sounds += &format!(r#"(id: "s{nth}", file: "{nth}.wav"),"#);
        }
        let report = pack.write("s.ron", format!("(sounds: [{sounds}])")).report();
        assert!(report.contains(".wav is not a WAV"));
    }
}

#[test]
fn a_sounds_own_layers_beat_a_file_that_it_inherits_and_an_edited_file_is_noticed() {
    let pack = with_file("a.ogg", OGG);
    pack.write(
        "more.ron",
        r#"(sounds: [(id: "heir", like: "hiss"), (id: "own", like: "hiss", layers: [(time: (0, 2), pitch: 99, play: Sine)])])"#,
    );
    let rules = pack.rules();
    let seconds = ["heir", "own"].map(|id| (10.0 * rules.sounds[id.into()].seconds()).round());
    assert_eq!(seconds, [5.0, 20.0]);
    let stamp = || -> FileStamps { Rules::load(&Packs::default().with(pack.key())).unwrap().stamp };
    assert!(stamp() == rules.stamp);
    pack.write("a.ogg", wav(1, 8_000, 16, 0.5));
    assert!(stamp() != rules.stamp);
}

#[test]
fn a_bad_recipe_is_a_fault_at_its_layer() {
    let faults = [
        ("time: (0, 1), pitch: [440, 90000], play: Sine", "`pitch` has 90000"),
        ("time: (0, 900), pitch: 440, play: Sine", "`time` has 900"),
        ("time: (1, 1), pitch: 440, play: Sine", "ends at least"),
        ("time: (0, 1), pitch: 440, play: Noise(0)", "range is 0.2 to 100"),
        ("time: (0, 1), pitch: 440, play: Partials([])", "at least one"),
        ("time: (0, 1), pitch: 440, play: Bubbles(rate: 1e9, octaves: 1)", "`rate` has"),
        ("time: (0, 1), pitch: 440, notes: [(-1, 0)], play: Sine", "`notes` has -1"),
        ("time: (0, 1), pitch: 440, play: Square", "Square"),
    ];
    for (layer, cause) in faults {
        let good =
            "(time: (0, 1), pitch: 440, notes: [(0, 0)], play: Bubbles(rate: 9, octaves: 1))";
        let report =
            Mod::new(&format!("(sounds: [(id: \"x\", layers: [\n{good},\n({layer})])])")).report();
        assert!(report.contains(cause) && report.contains("pack.ron:3:"), "{cause}: {report}");
    }
}

#[test]
fn a_sound_past_a_limit_or_in_the_wrong_place_is_a_fault() {
    let long = r#"layers: [(time: (0, 30), pitch: 440, play: Sine)]"#;
    let many: String = (0..6).map(|nth| format!(r#"(id: "s{nth}", takes: 8, {long}),"#)).collect();
    let faults = [
        (r#"sounds: [(id: "x")]"#, "needs `layers` or a `file`"),
        (r#"sounds: [Patch(id: "hiss", loudness: 0)]"#, "range is -60 to -14"),
        (r#"sounds: [Patch(id: "hiss", takes: 0)]"#, "range is 1 to 8"),
        (
            r#"sounds: [(id: "x", layers: [(time: (0, 20), pitch: 99, notes: [(20, 0)], play: Sine)])]"#,
            "at most 30 seconds",
        ),
        (
            r#"sounds: [(id: "x", layers: [(time: (0, 20), pitch: 99, scatter: (count: 500, over: 1), play: Sine)])]"#,
            "use fewer notes",
        ),
        (&format!("sounds: [{many}]"), "1200 seconds in all"),
        (r#"sounds: [Remove("door")]"#, "the game itself needs the sound `door`"),
        (r#"features: [Patch(id: "fountain", sound: "hiss")]"#, "needs `loops: true`"),
        (r#"features: [Patch(id: "fountain", sound: "burbel")]"#, "`burble`"),
        (r#"acoustics: [Patch(id: "hall", decay: 99)]"#, "range is 0.1 to 10"),
        (
            r#"effects: [(id: "x", length: 1, parts: [(time: (0, 1), play: Sound(sound: "hiss", pitch: 0))])]"#,
            "range is 0.25 to 4",
        ),
    ];
    for (section, cause) in faults {
        let report = Mod::new(&format!("({section})")).report();
        assert!(report.contains(cause) && report.contains("pack.ron"), "{cause}: {report}");
    }
}

#[test]
fn recipes_at_the_ends_of_every_range_render_as_numbers_within_the_peak() {
    let timbres = [
        "Partials([(64, 10), (0.1, 0)])",
        "Noise(0.2)",
        "Noise(100)",
        "Bubbles(rate: 2000, octaves: 6)",
        "Voice(vowel: (20, 12000), breath: 1, rough: 1)",
        "Voice(vowel: ([12000, 20], 20), rough: 1)",
    ];
    let mut sounds = Vec::new();
    for timbre in timbres {
        for (pitch, semitones, level, end) in
            [(20, -48, 10, 0.005), (12_000, 48, 10, 0.2), (20, -48, 10, 0.2), (440, 0, 0, 0.2)]
        {
            sounds.push(format!(
                r#"(id: "end{}", loudness: -14, layers: [(time: (0, {end}), pitch: {pitch}, level: {level},
                    notes: [(0, {semitones})], vibrato: (200, 1), tremolo: (200, 1), struck: true,
                    scatter: (count: 3, over: 0, semitones: 48), play: {timbre})])"#,
                sounds.len()
            ));
        }
    }
    let rules = Mod::new(&format!("(sounds: [{}])", sounds.join(","))).rules();
    for (nth, recipe) in sounds.iter().enumerate() {
        let frames = render(&rules.sounds[format!("end{nth}").as_str().into()], 0).frames;
        assert!(frames.as_flattened().iter().all(|it| it.abs() <= 0.701), "{recipe}");
    }
}
