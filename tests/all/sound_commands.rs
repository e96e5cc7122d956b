//! `record` and `export`, for sound. Neither needs a display or a device.

use std::fs;

use hound::WavReader;

use crate::{command_line::run_in, folders::Mod};

#[test]
fn a_scene_is_recorded_to_the_same_wav_every_time() {
    let folder = tempfile::tempdir().unwrap();
    let record = |args: &[&str]| run_in(folder.path(), &[&["record"], args].concat());
    for out in ["a.wav", "b.WAV"] {
        assert_eq!(record(&["quaff/demon", "--out", out]).0, 0);
    }
    let [a, b] = ["a.wav", "b.WAV"].map(|it| fs::read(folder.path().join(it)).unwrap());
    let wav = WavReader::new(&a[..]).unwrap();
    let (spec, seconds) = (wav.spec(), wav.duration() / 48_000);
    assert_eq!((spec.channels, spec.sample_rate, spec.bits_per_sample), (2, 48_000, 16));
    let peak = wav.into_samples::<i16>().map(|it| it.unwrap().abs()).max().unwrap();
    assert!(a == b && (3..10).contains(&seconds) && (8_000..23_000).contains(&peak));

    let (code, _, error) = record(&["quaff/demon", "--out", "a.wav"]);
    assert!(code != 0 && error.contains("--force"));
    for bad in [
        ["--strip", "--out", "c.wav"],
        ["--keys=q", "--out", "c.wav"],
        ["--force", "--out", "c.ogg"],
    ] {
        let (code, _, error) = record(&[&["quaff/demon"], &bad[..]].concat());
        assert!(code == 2 && error.contains("must end in"), "{error}");
    }
}

#[test]
fn an_exported_sound_can_be_put_back_as_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let length = |path: &str| WavReader::open(folder.path().join(path)).unwrap().duration();
    assert_eq!(run_in(folder.path(), &["export", "base"]).0, 0);
    assert!(fs::read_dir(folder.path().join("base/wav")).unwrap().count() > 150);
    assert!(length("base/wav/hiss.2.wav") != length("base/wav/gong.wav"));

    let pack = Mod::new(r#"(sounds: [Patch(id: "hiss", file: "gong.wav")])"#);
    pack.write("gong.wav", fs::read(folder.path().join("base/wav/gong.wav")).unwrap());
    assert_eq!(run_in(folder.path(), &["export", "changed", "--mod", pack.key()]).0, 0);
    assert_eq!(length("changed/wav/hiss.wav"), length("base/wav/gong.wav"));
}
