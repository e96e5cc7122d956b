//! The window's speed and size, beside a bare Bevy window's. It needs a display, and `pulseaudio` to play to.
//!
//! Each case runs in a process of its own. Name some to run only those.

#[path = "../../examples/bare_window.rs"]
#[expect(dead_code, reason = "its `main` is for when it is run alone")]
mod bare_window;
mod cases;
#[path = "../common/mod.rs"]
mod common;
mod rig;
#[path = "../../tests/all/sound_server.rs"]
mod sound_server;

use std::{collections::BTreeMap, env, process::Command};

use cases::{IN_SCENE, WEIGHT};
use common::median;
use sound_server::SoundServer;

const CASES: [&str; 9] =
    ["hall", "sound", "crowd", "scenes", "stairs", "unfocused", "gallery", "resizes", "reloads"];

/// How often a case is run. Each of its figures is the median of them.
fn rounds(case: &str) -> usize {
    match case {
        "unfocused" | "gallery" | "resizes" | "reloads" => 1,
        "scenes" => 3,
        // The difference that is looked for is small.
        "sound" => 21,
        _ => 7,
    }
}

/// `server` is the address of the sound server.
fn measure(case: &str, server: &str) -> BTreeMap<String, f64> {
    let mut process = Command::new(env::current_exe().unwrap());
    let output = process.env("CASE", case).env("PULSE_SERVER", server).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let figure = |line: &str| {
        line.rsplit_once(": ")
            .and_then(|(name, value)| Some((name.to_owned(), value.parse().ok()?)))
    };
    String::from_utf8_lossy(&output.stdout).lines().filter_map(figure).collect()
}

fn main() {
    if let Ok(case) = env::var("CASE") {
        return cases::run(&case);
    }
    let named: Vec<_> =
        CASES.into_iter().filter(|case| env::args().any(|arg| arg == *case)).collect();
    let folder = tempfile::tempdir().unwrap();
    let server = SoundServer::start(&folder.path().join("socket"));
    for case in if named.is_empty() { CASES.to_vec() } else { named } {
        report(case, &server.address);
    }
}

fn report(case: &str, server: &str) {
    // A machine's pace drifts, so each run is paired with one of its reference.
    let (against, reference) =
        if case == "sound" { ("no server", "sound") } else { ("bare", "bare") };
    let pair = |_| (measure(reference, &format!("{server}.absent")), measure(case, server));
    let pairs: Vec<_> = (0..rounds(case)).map(pair).collect();
    let mut figures: Vec<_> = pairs[0]
        .1
        .keys()
        .map(|name| (name, median(pairs.iter().map(|(_, ours)| ours[name]))))
        .collect();
    // Of a figure that is given for every scene, only the worst is shown.
    let kind = |name: &str| name.split(IN_SCENE).next().map(str::to_owned);
    figures.sort_by(|a, b| kind(a.0).cmp(&kind(b.0)).then(b.1.total_cmp(&a.1)));
    figures.dedup_by_key(|(name, _)| kind(name));

    println!("{case}");
    for &(name, value) in &figures {
        print!("  {name:<72} {value:>9.2}");
        if pairs[0].0.contains_key(name) {
            let reference = median(pairs.iter().map(|(bare, _)| bare[name]));
            let ratio = median(pairs.iter().map(|(bare, ours)| ours[name] / bare[name]));
            print!("   {against} {reference:.2}, {ratio:.2}×");
        }
        println!();
    }
    if let Some(heaviest) =
        figures.iter().find_map(|(name, _)| name.strip_prefix(WEIGHT)?.strip_prefix(IN_SCENE))
    {
        report(heaviest, server);
    }
}
