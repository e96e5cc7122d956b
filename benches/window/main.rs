//! The window's speed and size, beside a bare Bevy window's. It needs a display.
//!
//! Each case runs in a process of its own. Name some to run only those.

#[path = "../../examples/bare_window.rs"]
#[expect(dead_code, reason = "its `main` is for when it is run alone")]
mod bare_window;
mod cases;
#[path = "../common/mod.rs"]
mod common;
mod rig;

use std::{collections::BTreeMap, env, process::Command};

use cases::{IN_SCENE, WEIGHT};
use common::median;

const CASES: [&str; 8] =
    ["hall", "crowd", "scenes", "stairs", "unfocused", "gallery", "resizes", "reloads"];

/// How often a case is run. Each of its figures is the median of them.
fn rounds(case: &str) -> usize {
    match case {
        "unfocused" | "gallery" | "resizes" | "reloads" => 1,
        "scenes" => 3,
        _ => 7,
    }
}

fn measure(case: &str) -> BTreeMap<String, f64> {
    let output = Command::new(env::current_exe().unwrap()).env("CASE", case).output().unwrap();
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
    if named.is_empty() { CASES.to_vec() } else { named }.into_iter().for_each(report);
}

fn report(case: &str) {
    // A machine's pace drifts, so each run is paired with one of the bare window.
    let pairs: Vec<_> = (0..rounds(case)).map(|_| (measure("bare"), measure(case))).collect();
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
            print!("   bare {reference:.2}, {ratio:.2}×");
        }
        println!();
    }
    if let Some(heaviest) =
        figures.iter().find_map(|(name, _)| name.strip_prefix(WEIGHT)?.strip_prefix(IN_SCENE))
    {
        report(heaviest);
    }
}
