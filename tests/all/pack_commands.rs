//! `check`, `export` and `new-mod`, and how the command finds packs.

use std::fs;

use image::{Rgba, RgbaImage};
use scrywell::rules::{Packs, Rules};
use tempfile::TempDir;

use crate::{
    command_line::{json, run, run_in},
    folders::{Draft, Mod, quaff_rows},
};

#[test]
fn faults_of_every_stage_are_reported_at_once_with_no_false_alarms() {
    let pack = Mod::new(
        r#"(rules: [
        Patch(id: "quaff_plain", rows: [
            Patch(id: "tepid", wieght: 1),
            Patch(id: "foul", weight: "1 +"),
            (id: "odd", then: [Sya("x"), Show("nowhere"), Run("in_the_broken_file")]),
            Remove("absent"),
        ]),
        (id: "empty", then: [Roll([(id: "a", weight: 0)])]),
    ])"#,
    );
    pack.write("broken.ron", r#"(rules: [(id: "in_the_broken_file" then: [])])"#);
    let (code, out, _) = run(&["check", pack.key(), "--json"]);
    let faults = serde_json::from_str::<serde_json::Value>(&out).unwrap()["faults"].take();
    let lines: Vec<_> =
        faults.as_array().unwrap().iter().map(|fault| fault["line"].as_u64().unwrap()).collect();
    assert_eq!((code, lines), (1, vec![1, 3, 4, 5, 5, 6, 8]), "{out}");
}

#[test]
fn a_pack_that_is_not_there_or_is_no_pack_says_so() {
    let (code, _, error) = run(&["odds", "quaff", "--mod", "nethack-3.6"]);
    assert!(code == 2 && error.contains("did you mean `nethack-3."), "{error}");
    let (code, _, error) = run(&["check", tempfile::tempdir().unwrap().path().to_str().unwrap()]);
    assert!(code == 1 && error.contains("pack.ron") && error.contains("new-mod"), "{error}");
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
fn a_folder_wins_then_the_mods_folder_then_the_built_in_pack_and_check_says_which() {
    let home = TempDir::new().unwrap();
    let ask = |args: &[&str]| run_in(home.path(), args).1;
    let write = |folder: &str, weight: u32| {
        fs::create_dir_all(home.path().join(folder)).unwrap();
        fs::write(
            home.path().join(folder).join("pack.ron"),
            quaff_rows(&format!(r#"Patch(id: "tepid", weight: {weight})"#)),
        )
        .unwrap();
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

#[test]
fn every_built_in_pack_checks_clean() {
    for pack in ["nethack-3.4.0", "nethack-3.6.7", "nethack-3.7", "frog-king"] {
        let (code, out, error) = run(&["check", pack]);
        assert!(
            code == 0 && out.ends_with("\nThe rules are sound.\n") && error.is_empty(),
            "{pack}: {out}{error}"
        );
    }
    let scenes = run(&["gallery", "--list", "--mod", "frog-king"]).1;
    assert!(scenes.lines().filter(|id| id.starts_with("frog")).count() >= 6);
}

#[test]
fn new_mod_writes_a_working_pack_and_overwrites_nothing() {
    let parent = tempfile::tempdir().unwrap();
    let folder =
        parent.path().join("a \"new\" one".replace('"', if cfg!(windows) { "'" } else { "\"" }));
    let path = folder.to_str().unwrap();
    assert_eq!(run(&["new-mod", path]).0, 0);
    assert_eq!(json(&["odds", "quaff", "--mod", path])["outcomes"]["sweet"], "1/10");
    std::fs::write(folder.join("pack.ron"), "(name: \"Mine\")").unwrap();
    let (code, _, error) = run(&["new-mod", path]);
    assert!(code == 2 && error.contains("already exists"), "{error}");
    assert_eq!(std::fs::read_to_string(folder.join("pack.ron")).unwrap(), "(name: \"Mine\")");
}

#[test]
fn an_exported_sprite_can_be_painted_over_and_put_back() {
    let (pack, out) = (
        Mod::new(r#"(sprites: [Patch(id: "fountain", image: "art\\new.png")])"#),
        tempfile::tempdir().unwrap(),
    );
    let export = |name: &str, more: &[&str]| {
        let folder = out.path().join(name);
        assert_eq!(run(&[&["export", folder.to_str().unwrap()], more].concat()).0, 0);
        image::open(folder.join("png/fountain.png")).unwrap().into_rgba8()
    };
    let mut painted: RgbaImage = export("before", &[]);
    assert!(
        Rules::load(&Packs::default().assets(out.path().join("before")).with("nethack-3.7"))
            .is_ok()
    );
    painted[(1, 1)] = Rgba([1, 2, 3, 200]);
    painted.save(pack.write("art/new.png", "").path.join("art/new.png")).unwrap();
    assert!(export("after", &["--mod", pack.key()]) == painted);
}

#[test]
fn check_warns_of_a_row_that_no_scene_reaches() {
    let pack = Mod::new(&quaff_rows(r#"(id: "rare", label: "Rare", when: "luck > 5")"#));
    let (code, _, error) = run(&["check", pack.key()]);
    assert!(code == 0 && error.contains("`quaff/rare` cannot happen"), "{error}");
}

#[test]
fn a_packs_verb_has_odds_for_each_answer_and_names_what_bends_them() {
    let well = json(&["odds", "wish", "feature=wishing_well", "gold=5", "--mod", "wishing-well"]);
    assert_eq!(well["answers"]["5"]["outcomes"]["well_luck"], "1/111");
    let forge = [
        "odds",
        "forge",
        "feature=forge",
        "item=mace",
        "with=dagger",
        "wear=gloves",
        "--mod",
        "forge",
    ];
    assert_eq!(
        json(&forge)["bent"]["forge_shatters"],
        serde_json::json!({ "was": "1/10", "by": ["pair of leather gloves"] })
    );
    assert!(run(&forge).1.contains("pair of leather gloves: was 1/10"));
}

#[test]
fn a_trace_gives_each_rule_condition_roll_and_message() {
    let (code, trace, _) = run(&["sim", "throw", "item=ruby", "monster=white_unicorn", "--trace"]);
    assert_eq!(code, 0);
    for line in [
        "Run gift_to_unicorn",
        "throwing.ron:",
        "item.in(gem) → true",
        "→ gift_accepted",
        "The white unicorn takes your gift",
    ] {
        assert!(trace.contains(line), "{line} is not in {trace}");
    }
}

#[test]
fn a_bot_that_can_never_act_again_is_stuck_at_once() {
    let pack = Mod::new(
        r#"(rules: [Patch(id: "each_turn", then: [Grant("trance"), Set("hp", 1000), Set("max_hp", 1000)])])"#,
    );
    let games = json(&["bot", "--games", "1", "--mod", pack.key()]);
    assert!(games["stuck"] == 1 && games["turns"].as_i64().unwrap() < 3000, "{games}");
}
