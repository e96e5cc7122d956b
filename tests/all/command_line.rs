//! The binary, with no display, from a folder that holds nothing.

use std::process::Command;

use serde_json::{Value, json};

use crate::folders::Draft;

/// The exit code, standard output and standard error.
pub(crate) fn run_in(folder: &std::path::Path, args: &[&str]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_scrywell"));
    let command = command
        .args(args)
        .current_dir(folder)
        .env("SCRYWELL_HOME", folder)
        .env_remove("CARGO_MANIFEST_DIR");
    let output = command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

pub(crate) fn run(args: &[&str]) -> (i32, String, String) {
    run_in(tempfile::tempdir().unwrap().path(), args)
}

pub(crate) fn json(args: &[&str]) -> Value {
    serde_json::from_str(&run(&[args, &["--json"]].concat()).1).unwrap()
}

#[test]
fn odds_are_exact_fractions() {
    assert_eq!(
        json(&["odds", "quaff", "fountain=magic"]),
        json!({"outcomes": {"magic_boon": "7/10", "refresh": "3/10", "dry_up": "1/3"}})
    );
    assert_eq!(
        json(&["odds", "dip", "item=long sword", "--until-dry", "xl=5"])["outcomes"]["excalibur"],
        "3/8"
    );
    let floating = json(&["odds", "quaff", "has=levitation"]);
    assert_eq!((&floating["outcomes"], &floating["refused"]["chance"]), (&json!({}), &json!("1")));
    let table = run(&["odds", "quaff"]).1;
    assert!(
        table.lines().any(|line| ["Refreshing", "3/10", "30.0%", "█"]
            .iter()
            .all(|part| line.contains(part))),
        "{table}"
    );
}

#[test]
fn sim_counts_outcomes_and_amounts_and_follows_its_seed() {
    let sim =
        |seed| json(&["sim", "dip", "item=ruby", "gold=50", "--trials", "600", "--seed", seed]);
    let counts = sim("1");
    assert_eq!(counts["trials"], 600);
    assert_eq!(
        counts["amounts"]["gold_lost"],
        json!({"5": counts["outcomes"]["bath"].as_u64().unwrap()})
    );
    assert!(counts == sim("1") && counts != sim("2"));
}

#[test]
fn bad_usage_exits_two_with_the_cause() {
    let cases: [(&[&str], &str); 9] = [
        (&["odds", "quaff", "lcuk=4"], "did you mean `luck`?"),
        (&["odds", "dip", "item=long swrod"], "did you mean `long sword`?"),
        (&["odds", "dip", "item=long", "sword"], "did you mean"),
        (&["odds", "quaff", "magic"], "KEY=VALUE"),
        (&["odds", "dip"], "needs an item"),
        (&["sim", "quaf"], "did you mean `quaff`?"),
        (&["sim", "quaff", "has=poison_resistence"], "did you mean `poison_resistance`?"),
        (&["sim", "quaff", "xl=0"], "from 1 to 30"),
        (&["hall", "--role", "valkyre"], "did you mean `valkyrie`?"),
    ];
    for (args, cause) in cases {
        let (code, out, error) = run(args);
        assert!(code == 2 && out.is_empty() && error.contains(cause), "{args:?}: {code} {error}");
    }
}

#[test]
fn an_action_that_lacks_an_item_suggests_one_that_will_do() {
    for action in ["dip", "invoke", "eat", "read", "apply", "wear", "wield", "take", "zap"] {
        let (_, _, error) = run(&["odds", action]);
        let suggested = error.split('"').nth(1).unwrap();
        let (code, table, _) = run(&["odds", action, suggested]);
        assert!(code == 0 && !table.contains("can't do that"), "{action} {suggested}: {table}");
    }
}

#[test]
fn the_gain_of_an_intrinsic_is_named() {
    let (_, table, _) = run(&["odds", "eat", "item=red dragon corpse"]);
    assert!(table.contains("Fire resistance  gain:fire_resistance:permanent"), "{table}");
}

#[test]
fn a_checkout_reads_its_own_assets_and_bad_ones_exit_one() {
    let (checkout, draft) = (tempfile::tempdir().unwrap(), Draft::new());
    draft.edit("rules/quaff.ron", "Restore,", "Restor,");
    std::fs::write(checkout.path().join("Cargo.toml"), "[package]\nname = \"scrywell\"").unwrap();
    std::fs::rename(draft.0.path(), checkout.path().join("assets")).unwrap();
    for args in [&["check"][..], &["odds", "quaff"], &["hall"]] {
        let (code, _, error) = run_in(checkout.path(), args);
        assert!(code == 1 && error.contains("quaff.ron:"), "{error}");
    }
    assert_eq!(
        json(&["check"]),
        json!({"ok": true, "faults": [], "warnings": [], "rules": [{"name": "base", "source": "built-in", "folder": null}]})
    );
}

#[test]
#[cfg(target_os = "linux")]
fn no_display_gives_one_message_and_no_panic() {
    let (code, _, error) = run(&[]);
    assert!(code == 1 && error.contains("xvfb") && !error.contains("panicked"), "{error}");
}

#[test]
fn a_reader_that_has_gone_changes_no_exit_code() {
    for (args, code) in [(["odds", "quaff"], 0), (["odds", "quaf"], 2)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(env!("CARGO_BIN_EXE_scrywell"));
        let status =
            command.args(args).stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert_eq!(status.code(), Some(code));
    }
}
