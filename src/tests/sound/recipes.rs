//! Every take of every sound, rendered and measured.

use fundsp::prelude32::highpass_hz;

use crate::{
    rules::defs::{Samples, SoundDef},
    tests::harness::{Mod, base, decibels_of, loudest_moment, peak_of},
    view::sound::render,
};

/// The largest jump from one sample to the next.
fn steepest(frames: &[[f32; 2]]) -> f32 {
    frames.windows(2).map(|pair| (pair[1][0] - pair[0][0]).abs()).fold(0.0, f32::max)
}

fn blemishes(sound: &SoundDef, Samples { rate, frames }: &Samples) -> Vec<String> {
    let (peak, loudness) = (peak_of(frames), loudest_moment(frames, *rate));
    let offset = frames.iter().map(|it| it[0]).sum::<f32>() / frames.len() as f32;
    let mut filter = highpass_hz(9000.0, 0.54) >> highpass_hz(9000.0, 1.3);
    filter.set_sample_rate((*rate).into());
    let treble: Vec<_> = frames.iter().map(|it| [filter.filter_mono(it[0]); 2]).collect();
    let treble = decibels_of(&treble) - decibels_of(frames);
    let mut checks = vec![
        ("peak", peak, peak <= 0.71),
        (
            "loudness",
            loudness,
            (loudness - sound.loudness).abs() < 1.0 && (-48.0..-17.0).contains(&loudness),
        ),
        ("offset", offset, offset.abs() < 0.001),
        ("treble", treble, treble < -18.0),
    ];
    let (head, tail) = (frames.first_chunk::<4>().unwrap(), frames.last_chunk::<4>().unwrap());
    if sound.loops {
        let second = *rate as usize;
        let (before, after) = (&frames[frames.len() - second / 2..], &frames[..second / 2]);
        let jump = steepest(&[tail[3], head[0]]);
        // A seam's own half-second is no louder or softer than the loop is elsewhere.
        let levels = frames[second / 2..].windows(second / 2).step_by(second / 10).map(decibels_of);
        let (softest, loudest) =
            (levels.clone().fold(0.0, f32::min), levels.fold(f32::MIN, f32::max));
        checks.extend([
            ("seam", jump, jump <= steepest(before).max(steepest(after)).max(1e-6)),
            (
                "level at the seam",
                decibels_of(after),
                (softest - 3.0..loudest + 3.0).contains(&decibels_of(after)),
            ),
        ]);
    } else {
        let ends = peak_of(head).max(peak_of(tail)) / peak;
        checks.push(("ends", ends, head[0] == [0.0; 2] && tail[3] == [0.0; 2] && ends < 0.01));
    }
    let failed = checks.into_iter().filter(|(.., is_fine)| !is_fine);
    failed.map(|(what, figure, _)| format!("{}: {what} {figure}", sound.id)).collect()
}

#[test]
fn every_sound_is_clean_and_as_loud_as_it_says() {
    let rules = base();
    let takes = rules.sounds.values().flat_map(|it| (0..it.takes).map(move |take| (it, take)));
    assert!(takes.clone().count() > 150);
    let found: Vec<_> = takes.flat_map(|(it, take)| blemishes(it, &render(it, take))).collect();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn the_checks_catch_a_click_an_offset_and_a_bad_seam() {
    let rules = base();
    let spoilt = |id: &str, spoil: fn(&mut Vec<[f32; 2]>)| {
        let sound = &rules.sounds[id.into()];
        let Samples { rate, frames } = render(sound, 0);
        let mut frames = frames.to_vec();
        spoil(&mut frames);
        blemishes(sound, &Samples { rate, frames: frames.into() }).join(", ")
    };
    assert!(spoilt("bell", |it| it.truncate(5000)).contains("ends"));
    assert!(spoilt("bell", |it| it.iter_mut().for_each(|it| it[0] += 0.01)).contains("offset"));
    assert!(spoilt("air_of_the_hall", |it| it.truncate(100_000)).contains("seam"));
}

#[test]
fn takes_differ_and_each_is_the_same_every_time() {
    let rules = base();
    for sound in rules.sounds.values().filter(|it| it.takes > 1) {
        assert!(render(sound, 0).frames != render(sound, 1).frames, "{}", sound.id);
    }
    let splash = &rules.sounds["splash".into()];
    assert!(render(splash, 1).frames == render(splash, 1).frames);
}

#[test]
fn what_is_heard_most_often_is_softest() {
    let loudness = |id: &str| base().sounds[id.into()].loudness;
    assert!(
        ["air_of_the_hall", "menu_move", "step", "button", "hit", "hiss", "boom"]
            .map(loudness)
            .is_sorted()
    );
}

#[test]
fn a_note_has_the_pitch_that_is_written_and_semitones_move_it() {
    let rules = Mod::new(
        r#"(sounds: [(id: "a", layers: [(time: (0, 1), pitch: 440, notes: [(0, 0), (1, 12)], play: Sine)])])"#,
    )
    .rules();
    let Samples { rate, frames } = render(&rules.sounds["a".into()], 0);
    let cycles = frames.chunks(rate as usize).map(|second| {
        second.windows(2).filter(|pair| pair[0][0] < 0.0 && pair[1][0] >= 0.0).count()
    });
    assert!(
        cycles.clone().count() == 2
            && cycles.zip([440, 880]).all(|(is, due)| is.abs_diff(due) <= 1)
    );
}
