//! Editing the rules: errors that say where and why, and reloading a game under way.

use std::{fs, sync::Arc, time::Duration};

use super::harness::{Draft, Game, Mod, chance, fraction, quaff_rows, trial};
use crate::{
    game::{Answer, Control, Intrinsics, NewGame, PlayerAction, Rulebook, rule_reload::NextRules},
    rules::{Id, Packs, Verb, load::Reloader, odds::Chance, odds::Until},
};

const TEPID: &str = r#"label: "Tasteless", weight: 9"#;

#[test]
fn a_broken_file_gives_its_name_the_line_and_the_cause() {
    let quaff = "rules/quaff.ron";
    for (file, from, to, cause) in [
        (quaff, TEPID, r#"label: "Tasteless" weight: 9"#, "comma"),
        (quaff, TEPID, "label: “Tasteless”, weight: 9", "curly quote"),
        (quaff, TEPID, r#"label: "Tasteless", wieght: 9"#, "did you mean `weight`?"),
        (quaff, TEPID, r#"label: "Tasteless", weight: 0.5"#, "whole numbers"),
        (quaff, TEPID, r#"label: "Tasteless", weight: -1"#, "below zero"),
        (quaff, TEPID, r#"label: "Tasteless", weight: "9 + lcuk""#, "did you mean `luck`?"),
        (quaff, TEPID, r#"label: "Tasteless", weight: "(9 + 1""#, "expected `)`"),
        (quaff, TEPID, r#"label: "Tasteless", weight: "$coin""#, "did you mean `coins`?"),
        (quaff, "Restore,", "Restor,", "did you mean `Restore`?"),
        (quaff, r#"Damage("d4")"#, r#"Damage("d0")"#, "at least one side"),
        (
            quaff,
            "has(poison_resistance)",
            "has(poison_resistence)",
            "did you mean `poison_resistance`?",
        ),
        (quaff, "{fruit}", "{friut}", "did you mean `fruit`?"),
        (quaff, r#"Add("nutrition", "d10")"#, r#"Add("depth", "d10")"#, "read-only"),
        (
            quaff,
            r#"(id: "breath_wasted", then: ["#,
            r#"(id: "breath_wasted", then: [Run("breath_wasted"), "#,
            "runs itself",
        ),
        (quaff, r#"(id: "breath_wasted""#, r#"(id: "refresh""#, "defined twice"),
        (
            "rules/fountain.ron",
            r#""water_nymph""#,
            r#""water_nimph""#,
            "did you mean `water_nymph`?",
        ),
        (
            "things/gems.ron",
            r#"like: "gem", name: "ruby""#,
            r#"like: "ruby", name: "ruby""#,
            "like itself",
        ),
        ("levels/hall.ron", "#..i..=.+", "#..i..X.+", "`X` is not in the legend"),
        ("levels/hall.ron", "potion of acid", "potion of asid", "did you mean `potion of acid`?"),
        ("art/interface/icons.ron", "..eed........dee..", "..eed........dee.", "not 18 wide"),
    ] {
        let draft = Draft::new();
        let text = draft.read(file);
        let line = text[..text.find(from).unwrap()].matches('\n').count() + 1;
        let report =
            draft.edit(file, from, to).load().map(drop).unwrap_err().to_string().replace('\\', "/");
        assert!(
            report.contains(&format!("{file}:{line}:")) && report.contains(cause),
            "{to}:\n{report}"
        );
    }
}

#[test]
fn faults_in_several_files_are_reported_together() {
    let draft = Draft::new();
    draft.edit("rules/quaff.ron", "Restore,", "Restor,").edit(
        "rules/dip.ron",
        r#"Run("wet")"#,
        r#"Run("wett")"#,
    );
    assert_eq!(draft.load().unwrap_err().iter().len(), 2);
}

#[test]
fn a_file_that_is_empty_cut_short_or_absurd_is_an_error_and_no_panic() {
    let draft = Draft::new();
    let deep = format!("(rules: {}{})", "[".repeat(5000), "]".repeat(5000));
    let long = format!(r#"(formulas: [(id: "x", value: "{}1")])"#, "-".repeat(5000));
    let odd = [
        "",
        "(",
        "é",
        "[]",
        "(rules: 3)",
        "(rules: [3])",
        "(rules: [(id: 3)])",
        "(é: [])",
        "(rules: [(id: \"\\u{e9}\", then: 1..2)])",
        "/* (",
        &deep,
        &long,
    ];
    for text in odd {
        assert!(
            draft.write("extra.ron", text).load().unwrap_err().to_string().contains("extra.ron"),
            "{text}"
        );
    }
    assert!(
        draft
            .write("extra.ron", b"// caf\xe9\n()")
            .load()
            .unwrap_err()
            .to_string()
            .contains("Windows-1252")
    );
}

#[test]
fn files_load_however_an_editor_saved_them() {
    let draft = Draft::new();
    let text = draft.read("rules/quaff.ron").replace(TEPID, r#"label: "Tiède", weight: 39"#);
    let utf16 =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saves: [Vec<u8>; 4] = [
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        text.replace("    ", "\t").trim_end().into(),
        format!("#![enable(implicit_some)]\n{text}// the end").into(),
        utf16(&text),
    ];
    draft.write("rules/.#quaff.ron", "lock").write("rules/quaff.ron~", "backup");
    for bytes in saves {
        let odds =
            trial(draft.write("rules/quaff.ron", bytes).rules(), Verb::Quaff, &[]).odds().unwrap();
        assert_eq!(odds.chance("tepid").unwrap(), fraction("39/60"));
    }
}

fn reload<'a>(game: &'a mut Game, draft: &Draft) -> &'a mut Game {
    game.app.world_mut().resource_mut::<NextRules>().set(draft.load().unwrap());
    game.update()
}

fn tepid_chance(game: &Game) -> Chance {
    game.known()
        .odds(game.app.world().resource::<Rulebook>(), Verb::Quaff, None)
        .unwrap()
        .unwrap()
        .chance("tepid")
        .unwrap()
}

#[test]
fn a_reload_changes_the_odds_but_waits_for_a_prompt() {
    let draft = Draft::new();
    draft.edit("rules/quaff.ron", TEPID, r#"label: "Tasteless", weight: 39"#);
    let mut game = Game::room(1, &["town=true"]);
    assert_eq!(tepid_chance(reload(game.quaff("demon_wish"), &draft)), fraction("9/30"));
    assert_eq!(tepid_chance(game.act(PlayerAction::Answer(Answer::No))), fraction("39/60"));
}

#[test]
fn things_in_play_outlive_the_removal_of_their_definitions() {
    let draft = Draft::new();
    draft.write("extra.ron", r#"(
        intrinsics: [(id: "dewy", name: "Dewy")],
        items: [(id: "pearl", like: "ruby", name: "pearl", slot: "ear", worn: ["dewy"])],
        monsters: [(id: "eel", like: "water_moccasin", name: "eel", attacks: [(say: "{foe} nibbles.")])],
    )"#);
    let mut game = Game::start(draft.rules(), NewGame::empty_room(1), &["wear=pearl"]);
    reload(game.control(Control::Summon("eel".into())), &Draft::new());
    assert!((0..10).any(|_| game.wait(1).log().contains("The eel nibbles.")));
    assert!(game.hero::<Intrinsics>().has("dewy"));
    assert_eq!(game.inventory_names(), ["pearl"]);
}

#[test]
fn a_new_kind_of_fountain_obeys_only_its_own_rules() {
    let draft = Draft::new();
    draft.write(
        "spring.ron",
        r#"(features: [(id: "spring", like: "fountain", name: "spring", on: {
        Quaff: [Roll([(id: "sweet", label: "Sweet", weight: 3), (id: "bitter", label: "Bitter")])],
        Dip: [Run("wet")],
    })])"#,
    );
    let rules = draft.rules();
    let quaffs = trial(rules.clone(), Verb::Quaff, &["feature=spring"]).odds().unwrap();
    assert_eq!(
        (quaffs.chance("sweet").unwrap(), quaffs.chance("dry_up").unwrap()),
        (fraction("3/4"), fraction("0"))
    );
    let dips = trial(rules, Verb::Dip, &["feature=spring", "item=long sword", "xl=5"])
        .odds_until(Until::Dry)
        .unwrap();
    assert_eq!(dips.possible().map(|row| row.id.as_str()).collect::<Vec<_>>(), ["rusted"]);
}

#[test]
fn the_watcher_follows_a_new_folder_and_a_pack_that_goes_and_comes_back() {
    let tepid = |weight| quaff_rows(&format!(r#"Patch(id: "tepid", weight: {weight})"#));
    let (pack, (touched, touches)) = (Mod::new("()"), std::sync::mpsc::channel());
    let packs = Packs::default().with(pack.key());
    let mut reloader = Reloader::new(&pack.rules(), Arc::new(move || _ = touched.send(())));
    assert!(reloader.reload(&packs, false).is_none());
    let mut next_load = || loop {
        touches.recv_timeout(Duration::from_secs(60)).unwrap();
        if let Some(loaded) = reloader.reload(&packs, false) {
            break loaded.ok().map(|rules| chance(&Arc::new(rules), Verb::Quaff, &[], "tepid"));
        }
    };
    pack.write("new/folder/rows.ron", tepid(21));
    assert_eq!(next_load().as_deref(), Some("1/2"));
    pack.write("new/folder/rows.ron", tepid(189));
    assert_eq!(next_load().as_deref(), Some("9/10"));
    let aside = pack.path.with_file_name("aside");
    fs::rename(&pack.path, &aside).unwrap();
    assert_eq!(next_load(), None);
    fs::rename(&aside, &pack.path).unwrap();
    assert_eq!(next_load().as_deref(), Some("9/10"));
}

#[test]
fn a_reload_paints_again_only_when_the_art_has_changed() {
    let text = |weight| {
        let rules = quaff_rows(&format!(r#"Patch(id: "tepid", weight: {weight})"#));
        rules.replacen('(', r#"(sprites: [(id: "dot", image: "dot.png")], "#, 1)
    };
    let pack = Mod::new(&text(1));
    let draw = |red| {
        image::RgbaImage::from_pixel(1, 1, [red, 0, 0, 255].into()).save(pack.path.join("dot.png"))
    };
    draw(10).unwrap();
    let (first, packs) = (pack.rules(), Packs::default().with(pack.key()));
    let mut reloader = Reloader::new(&first, Arc::new(|| ()));
    let mut dot =
        || reloader.reload(&packs, true).unwrap().unwrap().sprites[Id::new("dot")].picture.clone();
    pack.write("pack.ron", text(2));
    assert!(Arc::ptr_eq(&dot(), &first.sprites[Id::new("dot")].picture));
    draw(20).unwrap();
    assert_eq!(dot().strip[(0, 0)].0, [20, 0, 0, 255]);
}
