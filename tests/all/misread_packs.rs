//! A pack means what it says, and it is plain which packs are in force.

use std::fs;

use image::{Rgba, RgbaImage};
use scrywell::rules::*;
use tempfile::TempDir;

use crate::{
    command_line::{run, run_in},
    harness::*,
};

fn tepid(weight: u32) -> String {
    format!(r#"(rules: [Patch(id: "quaff_plain", rows: [Patch(id: "tepid", weight: {weight})])])"#)
}

fn exported_nymph(packs: &[&Mod]) -> RgbaImage {
    let out = TempDir::new().unwrap();
    let mods = packs.iter().flat_map(|pack| ["--mod", pack.key()]);
    let (code, _, error) =
        run(&["export", out.path().to_str().unwrap()].into_iter().chain(mods).collect::<Vec<_>>());
    assert_eq!(code, 0, "{error}");
    image::open(out.path().join("png/water_nymph.png")).unwrap().into_rgba8()
}

#[test]
fn the_later_packs_art_wins_however_each_gives_it() {
    let nymph =
        |fields: &str| Mod::new(&format!(r#"(sprites: [Patch(id: "water_nymph", {fields})])"#));
    let (painted, drawn) =
        (nymph(r#"image: Some("a.png"), size: Some((2, 2))"#), nymph(r#"frames: [["7"]]"#));
    let white = exported_nymph(&[&drawn])[(0, 0)];
    RgbaImage::from_pixel(2, 2, white).save(painted.path.join("a.png")).unwrap();

    assert_eq!(exported_nymph(&[&drawn, &painted]).dimensions(), (2, 2));
    assert_eq!(exported_nymph(&[&painted, &drawn]).dimensions(), (1, 1));
    let swapped = nymph(r#"swap: ("7", ".")"#);
    assert!(matches!(exported_nymph(&[&painted, &swapped])[(0, 0)], Rgba([.., 0])));
    assert_eq!(exported_nymph(&[&swapped, &painted])[(0, 0)], white);
}

#[test]
fn odd_spaces_and_files_of_only_comments_read_as_clean_ones() {
    let pack = Mod::new(
        &tepid(39)
            .replace(' ', "\u{a0}\u{200b}\u{3000}")
            .replace("39", "39, label: \"No\u{a0}taste\""),
    );
    pack.write("later.ron", "// Nothing yet.\n/* (rules: []) */");
    let odds = trial(pack.rules(), Verb::Quaff, &[]).odds().unwrap();
    let row = odds.rows.iter().find(|row| row.id.as_str() == "tepid").unwrap();
    assert_eq!(
        (row.label.as_deref(), &row.chance),
        (Some("No\u{a0}taste"), &Some(fraction("13/20")))
    );
    assert!(Mod::new("// To do.").load().is_ok());
}

#[test]
fn a_file_that_would_go_unread_is_named() {
    for name in ["rules.ron.txt", "more/Rules.RON.rtf"] {
        let report = Mod::new("()").write(name, tepid(1)).report();
        assert!(report.contains(name) && report.contains("rename it"), "{report}");
    }
    let pack = Mod::new("()");
    assert!(
        pack.write("rules.ron.new", "()").rules().warnings()[0].message().contains("rules.ron.new")
    );
    fs::rename(pack.path.join("pack.ron"), pack.path.join("pack.ron.txt")).unwrap();
    assert!(pack.report().contains("pack.ron.txt") && !pack.report().contains("new-mod"));
}

#[test]
#[cfg(unix)]
fn a_linked_folder_or_a_link_to_nothing_is_named() {
    let elsewhere = Mod::new("()");
    for (target, cause) in
        [(elsewhere.path.clone(), "link to a folder"), ("gone.ron".into(), "link to nothing")]
    {
        let pack = Mod::new("()");
        std::os::unix::fs::symlink(target, pack.path.join("linked")).unwrap();
        assert!(pack.report().contains(&format!("linked is a {cause}")), "{}", pack.report());
    }
}

#[test]
fn a_folder_wins_then_the_mods_folder_then_the_built_in_pack_and_check_says_which() {
    let home = TempDir::new().unwrap();
    let ask = |args: &[&str]| run_in(home.path(), args).1;
    let write = |folder: &str, weight| {
        fs::create_dir_all(home.path().join(folder)).unwrap();
        fs::write(home.path().join(folder).join("pack.ron"), tepid(weight)).unwrap();
    };
    // A folder with no rules in it is no copy of a pack.
    fs::create_dir(home.path().join("frog-king")).unwrap();
    assert!(ask(&["check", "frog-king"]).contains("Pack `frog-king`: built in."));
    for (folder, weight, share, origin) in [
        ("mods/frog-king", 39, "13/20", "the mods folder, "),
        (
            "frog-king",
            79,
            "79/100",
            "the folder frog-king; not the one in the mods folder; not the built-in one",
        ),
    ] {
        write(folder, weight);
        assert!(ask(&["odds", "quaff", "--mod", "frog-king"]).contains(share));
        assert!(ask(&["check", "frog-king"]).contains(origin), "{}", ask(&["check", "frog-king"]));
    }
    fs::write(home.path().join("frog-king/pack.ron"), "(").unwrap();
    assert_eq!(run_in(home.path(), &["check", "frog-king"]).0, 1);
}

#[test]
fn it_is_plain_which_base_rules_are_in_force_and_how_to_use_others() {
    let (root, draft) = (TempDir::new().unwrap(), Draft::new());
    draft.edit("rules/quaff.ron", "Restore,", "Restor,");
    fs::rename(draft.0.path(), root.path().join("assets")).unwrap();
    let inside = root.path().join("assets/rules");
    for (folder, flag) in [(root.path(), "--assets assets"), (&inside, "--assets ./..")] {
        let (code, out, note) = run_in(folder, &["check"]);
        assert!(code == 0 && out.contains("Base rules: built in"), "{out}");
        assert!(note.contains("not in force") && note.replace('\\', "/").contains(flag), "{note}");
    }
    fs::write(root.path().join("Cargo.toml"), "[package]\nname = \"scrywell\"").unwrap();
    let (code, out, error) = run_in(&inside, &["check"]);
    assert!(
        code == 1 && out.contains("Base rules: the folder ..") && error.contains("Restor"),
        "{out}{error}"
    );
}

#[test]
#[cfg(unix)]
fn no_name_or_text_reaches_the_terminal_as_a_control_code() {
    const CODES: &str = "\u{1b}[2J\u{9b}31m\u{7}\r\u{202e}";
    let pack = Mod::called(
        &format!("p{CODES}"),
        &format!("// {CODES}\n(nothing: 1) // {CODES}").replace('\r', ""),
    );
    pack.write(&format!("a{CODES}.ron"), "(").write(&format!("b{CODES}.ron.txt"), "");
    let (key, unknown) = (pack.key(), format!("--{CODES}"));
    let commands: [&[&str]; 7] = [
        &["check", key],
        &["check", key, "--json"],
        &["new-mod", key],
        &["replay", key],
        &["check", CODES],
        &[&unknown],
        &["odds", "quaff", CODES],
    ];
    for args in commands {
        let (code, out, error) = run(args);
        let printed = out + &error;
        assert!(
            code != 0
                && !printed.contains(|c: char| c.is_control() && c != '\n' || c == '\u{202e}'),
            "{printed:?}"
        );
    }
    assert!(run(&["check", key]).2.contains(r"a\u001b[2J"));
    assert!(serde_json::from_str::<serde_json::Value>(&run(&["check", key, "--json"]).1).is_ok());
}
