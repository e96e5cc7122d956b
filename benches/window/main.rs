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

use cases::median;

const CASES: [&str; 6] = ["hall", "crowd", "scenes", "stairs", "unfocused", "gallery"];

const SLOW: [&str; 3] = ["scenes", "unfocused", "gallery"];
const ROUNDS: usize = 7;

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
    for case in if named.is_empty() { CASES.to_vec() } else { named } {
        // A machine's pace drifts, so each run is paired with one of the bare window.
        let rounds = if SLOW.contains(&case) { 1 } else { ROUNDS };
        let pairs: Vec<_> = (0..rounds).map(|_| (measure("bare"), measure(case))).collect();
        println!("{case}");
        for name in pairs[0].1.keys() {
            let value = median(pairs.iter().map(|(_, ours)| ours[name]).collect());
            print!("  {name:<52} {value:>9.2}");
            if pairs[0].0.contains_key(name) {
                let reference = median(pairs.iter().map(|(bare, _)| bare[name]).collect());
                print!(
                    "  bare {reference:.2}, {:.2}×",
                    median(pairs.iter().map(|(bare, ours)| ours[name] / bare[name]).collect())
                );
            }
            println!();
        }
    }
}
