//! No effect flashes the picture more than three times a second. Run these with `cargo window-tests`.

use std::{fs, process::Command};

use crate::folders::Mod;

const FRAMES_A_SECOND: usize = 25;

/// The mean red, green and blue of the world's part of each frame, from 0 to 255.
fn record(part: &str) -> Vec<[f64; 3]> {
    let pack = Mod::new(&format!(
        r#"(sprites: [(id: "slab", frames: [["77", "77"]]), (id: "blink", fps: 20, frames: [["7"], ["0"]])],
            effects: [Replace(id: "refresh", length: 2, parts: [{part}])])"#
    ));
    let out = pack.path.with_file_name("film.gif");
    fs::write(&out, "an older film").unwrap();
    let mut game = Command::new(env!("CARGO_BIN_EXE_scrywell"));
    game.args(["record", "quaff/refresh", "--force", "--mod", pack.key(), "--out"]).arg(&out);
    assert!(game.env_remove("DISPLAY").status().unwrap().success());

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut picture = vec![[0; 4]; 1280 * 720];
    let mean = |frame: gif::Frame| {
        let changes = picture.iter_mut().zip(frame.buffer.as_chunks::<4>().0);
        changes.filter(|(_, new)| new[3] > 0).for_each(|(pixel, new)| *pixel = *new);
        let world = || picture.chunks(1280).take(600).flat_map(|row| &row[..960]);
        [0, 1, 2].map(|channel| {
            world().map(|pixel| f64::from(pixel[channel])).sum::<f64>() / (960.0 * 600.0)
        })
    };
    options
        .read_info(fs::File::open(out).unwrap())
        .unwrap()
        .into_iter()
        .map(Result::unwrap)
        .map(mean)
        .collect()
}

/// The most swings of a twentieth of the range, up or down, in any one second.
fn most_changes(levels: impl Iterator<Item = f64>) -> usize {
    const SWING: f64 = 255.0 / 20.0;
    let (mut turns, mut extreme, mut is_falling) = (Vec::new(), 0.0, false);
    for (frame, level) in levels.enumerate() {
        if (if is_falling { level - extreme } else { extreme - level }) >= SWING {
            is_falling ^= true;
            turns.push(frame);
        }
        extreme = if is_falling { level.min(extreme) } else { level.max(extreme) };
    }
    turns
        .iter()
        .map(|first| {
            turns.iter().filter(|it| (*first..first + FRAMES_A_SECOND).contains(it)).count()
        })
        .max()
        .unwrap_or(0)
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn no_kind_of_part_flashes_the_picture_more_than_three_times_a_second() {
    let strobe =
        |play: &str| format!("(time: (0, 2), alpha: [{}0], play: {play})", "0, 1, ".repeat(20));
    for part in [
        strobe(r#"Tint("stone7")"#),
        strobe("Darken"),
        strobe(r#"Light(color: "fire2", radius: 20)"#),
        strobe(r#"Sprite(sprite: "slab", width: 200, height: 200)"#),
        r#"(time: (0, 2), play: Sprite(sprite: "blink", width: 400, height: 400))"#.to_owned(),
    ] {
        let means = record(&part);
        let changes = (0..3).map(|channel| most_changes(means.iter().map(|it| it[channel]))).max();
        // It is still seen to flash, so the measure has something to count.
        assert!((2..=6).contains(&changes.unwrap()), "{changes:?} changes with {part}");
    }
}
