//! The commands that read and write saves and replays.

use crate::{
    command_line::{run, run_in},
    folders::Mod,
};
use std::fs;
use tempfile::TempDir;

pub(crate) const SAVE: &str = include_str!("../data/save-1.ron");
pub(crate) const ROGUE_SAVE: &str = include_str!("../data/save-1-prompt.ron");

#[test]
fn the_command_counts_games_and_writes_replays_that_verify() {
    let folder = tempfile::tempdir().unwrap();
    let args = [
        "bot",
        "--games",
        "3",
        "--seed",
        "5",
        "--style",
        "random",
        "--role",
        "all",
        "--json",
        "--replays",
        folder.path().to_str().unwrap(),
    ];
    let (code, out, _) = run(&args);
    let results: serde_json::Value = serde_json::from_str(&out).unwrap();
    let count = |key: &str| results[key].as_u64().unwrap();
    assert_eq!((code, count("games"), count("won") + count("died") + count("stuck")), (0, 3, 3));
    assert!(count("turns") > 0 && out == run(&[&args[..], &["--force"]].concat()).1);

    let replay = folder.path().join("barbarian-6.ron");
    let replay = replay.to_str().unwrap();
    assert_eq!(run(&["replay", replay, "--verify"]).0, 0);
    let hungrier =
        Mod::new(r#"(rules: [Patch(id: "each_turn", then: Append([Add("nutrition", -1)]))])"#);
    let (code, _, error) = run(&["replay", replay, "--verify", "--mod", hungrier.key()]);
    assert!(code == 1 && error.contains("parts from the record at turn"), "{error}");
}

#[test]
fn no_command_replaces_a_file_without_force() {
    let commands: [(&[&str], &str); 4] = [
        (&["bot", "--games", "2", "--style", "random", "--replays", "runs"], "runs/descent-1.ron"),
        (&["new-mod", "mine"], "mine/pack.ron"),
        (&["export", "base"], "base/rules/quaff.ron"),
        (&["record", "quaff/tepid", "--out", "art/a.png"], "art/a.png"),
    ];
    for (args, file) in commands {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, "precious").unwrap();
        let (code, _, error) = run_in(folder.path(), args);
        assert!(code == 2 && error.contains("--force"), "{error}");
        assert_eq!(
            (fs::read(&path).unwrap(), fs::read_dir(path.parent().unwrap()).unwrap().count()),
            (b"precious".into(), 1)
        );
        // Recording needs a graphics driver, so a window test forces it.
        if args[0] != "record" {
            assert_eq!(run_in(folder.path(), &[args, &["--force"]].concat()).0, 0);
            assert_ne!(fs::read(&path).unwrap(), b"precious");
        }
    }
}

#[test]
fn a_replay_stops_at_the_turn_where_it_parts_from_the_record() {
    let folder = TempDir::new().unwrap();
    run_in(folder.path(), &["bot", "--games", "1", "--replays", "."]);
    let pack = Mod::new(
        r#"(rules: [Patch(id: "each_turn", then: Append([If(when: "turn == 23", then: [Add("gold", 1)])]))])"#,
    );
    let (code, _, error) =
        run_in(folder.path(), &["replay", "descent-0.ron", "--verify", "--mod", pack.key()]);
    assert!(code == 1 && error.contains("parts from the record at turn 23;"), "{error}");
}

#[test]
fn a_save_that_cannot_be_used_says_why_and_is_left_alone() {
    let (text, replay) = (SAVE, include_str!("../data/replay-1.ron").to_owned());
    let modded = include_str!("../data/save-1-every-step.ron").to_owned();
    for (contents, cause) in [
        (text[..text.len() / 2].to_owned(), "it is damaged"),
        (String::new(), "the file is empty"),
        (text.replacen("max:", "max:9", 1), "checksum does not match"),
        (text.replacen("format: 1", "format: 999", 1), "needs a newer Scrywell"),
        (replay, "it is a replay, not a save"),
        (modded, "a pack that is missing"),
    ] {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("saves/mine.ron");
        fs::create_dir(path.parent().unwrap()).unwrap();
        fs::write(&path, &contents).unwrap();
        let (code, _, error) = run_in(folder.path(), &["play"]);
        assert!(
            code == 1 && error.contains(cause) && error.contains("mine.ron"),
            "{cause}: {error}"
        );
        assert!(fs::read_to_string(path).unwrap() == contents);
    }
}
