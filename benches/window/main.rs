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

const CASES: [&str; 6] = ["hall", "crowd", "scenes", "stairs", "unfocused", "gallery"];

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
    let bare = measure("bare");
    for case in ["bare"].into_iter().chain(if named.is_empty() { CASES.to_vec() } else { named }) {
        println!("{case}");
        for (name, value) in if case == "bare" { bare.clone() } else { measure(case) } {
            let ratio = bare.get(&name).map(|reference| format!("{:.2}× bare", value / reference));
            println!("  {name:<52} {value:>9.2}  {}", ratio.unwrap_or_default());
        }
    }
}
