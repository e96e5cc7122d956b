//! What a modder is told of a mistake in a pack.

use super::harness::{Game, Mod, chance, fraction, trial};
use crate::{
    game::{Action, Control, GameEvent, NewGame},
    rules::Verb,
};

/// Each has a `»` just before the place that its report must point to.
const MISTAKES: [(&str, &str); 44] = [
    (r#"(formulas: [(id: "x", value: "1 < xl »< 5")])"#, "write `a < b and b < c`"),
    (r#"(formulas: [(id: "x", value: "town or str == dex + 1 »== con")])"#, "cannot be chained"),
    (r#"(rules: [Patch(id: "dip_table", then: »Append(Say("Ahh.")))])"#, "write `Append([...])`"),
    (r#"(items: [Patch(id: "ruby", tags: »Prepend("iron"))])"#, "write `Prepend([...])`"),
    (
        r#"(items: [Patch(id: "apple", on: {Eat: »Append([Stop], [Stop])})])"#,
        "write `Append([...])`",
    ),
    (
        r#"(items: [(id: "plum", like: "apple", name: "plum", tags: »Append(["iron"]))])"#,
        "a `Patch`'s own field",
    ),
    (r#"(rules: [Patch(id: "use_up", then: »Apend(Stop))])"#, "expected a list in square brackets"),
    (
        r#"(rules: [Patch(id: "use_up", then: [Roll([»Patch(id: "a", weight: 2)])])])"#,
        "in a patch's `rows`",
    ),
    (r#"(features: [Patch(id: "fountain", on: »(Dip: [Stop]))])"#, "curly brackets"),
    (r#"(items: [Patch(id: "apple", on: {Eat: [], »Eat: [Stop]})])"#, "`Eat` is given twice"),
    (
        r#"(roles: [Patch(id: "monk", intrinsics: {"speed": 1, »"speed": 2})])"#,
        "`speed` is given twice",
    ),
    (
        r#"(levels: [Patch(id: "trial", squares: {(3, 3): (terrain: "pool"), »(0x3, 3): (terrain: "wall")})])"#,
        "given twice",
    ),
    (
        r#"(levels: [Patch(id: "trial", legend: {'x': (terrain: "pool"), »"x": (terrain: "wall")})])"#,
        "given twice",
    ),
    (
        r#"(rules: [Patch(id: "quaff_plain", rows: [(id: "x", before: "gem", »after: "foul")])])"#,
        "keep one",
    ),
    (r#"(sprites: [(id: "x", frames: [["7"]], »image: "wide.png")])"#, "keep one"),
    (r#"(sprites: [(id: "x", frames: [["7"]], »size: (2, 2))])"#, "`size` is for an `image`"),
    (r#"(items: [(id: "x", like: "apple", name: "x", »template: "true")])"#, "with no quotes"),
    (r#"(items: [(id: "x", template: true, »wieght: 1)])"#, "unknown field `wieght`"),
    (r#"Pack(items: [»Item(id: "plum", like: "apple", name: "plum")])"#, "write `(id: ...)`"),
    (
        r#"(tags: [(id: "a"), (id: "b")], monsters: [Patch(id: "newt", speed: »12.5f32)])"#,
        "whole number",
    ),
    (r#"(rules: [Patch(id: »"quaff_plian", then: [])])"#, "did you mean `quaff_plain`?"),
    (
        r#"(rules: [Patch(id: "quaff_plain", rows: [Patch(id: »"tepdi", weight: 1)])])"#,
        "did you mean `tepid`?",
    ),
    (
        r#"(rules: [Patch(id: "quaff_plain", rows: [Patch(id: "tepid", »wieght: 1)])])"#,
        "did you mean `weight`?",
    ),
    (
        r#"(rules: [Patch(id: "quaff_plain", rows: [(id: »"tepid", weight: 1)])])"#,
        "write `Patch(...)`",
    ),
    (
        r#"(rules: [Patch(id: "quaff_plain", rows: [(id: "x", after: »"fowl")])])"#,
        "did you mean `foul`?",
    ),
    (r#"(rules: [Patch(id: "use_up", rows: [(id: »"x")])])"#, "no table here"),
    (r#"(rules: [»Pacth(id: "drying")])"#, "did you mean `Patch`?"),
    (
        r#"(rules: [Patch(id: "quaff_magic", rows: [Remove("refresh"), Patch(id: »"magic_boon", weight: 0)])])"#,
        "weights sum to zero",
    ),
    (r#"(rules: [Patch(id: »"gem", then: Append([Run("gem")]))])"#, "runs itself"),
    (r#"(formulas: [(id: "more", »value: "@more + 1")])"#, "depends on itself"),
    (r#"(formulas: [Patch(id: "coins", value: "1 + @»cions")])"#, "did you mean `coins`?"),
    (r#"(formulas: [Patch(id: "coins", value: "2 »× 3")])"#, "did you mean `*`?"),
    (r#"(items: [(id: »"ruby", name: "ruby")])"#, "defined twice"),
    (r#"(items: [Patch(id: "ruby", name: »Append(["x"]))])"#, "only a list"),
    (r#"(items: [Patch(id: "ruby", name: "a", »name: "b")])"#, "given twice"),
    (r#"(items: [(id: »"../ruby", like: "ruby")])"#, "letters, digits"),
    (r#"(»monstres: [(id: "x")])"#, "did you mean `monsters`?"),
    (r#"(requires: [»"nethack-3.8"])"#, "did you mean `nethack-3.7`?"),
    (r#"(format: »2)"#, "newer Scrywell"),
    ("(name: \"Mine»”,\n about: \"Mine\")", "curly quote"),
    ("(name: »\"a\u{1b}[2J\")", "control characters"),
    (r#"(sprites: [Patch(id: "fountain", image: »"wide.pgn")])"#, "did you mean `wide.png`?"),
    (r#"(sprites: [Patch(id: "fountain", image: »"wide.png")])"#, "wide.png is 20 × 10"),
    (r#"(sprites: [Patch(id: "fountain", image: »"../wide.png")])"#, "outside the pack's folder"),
];

#[test]
fn a_mistake_gives_the_file_line_column_source_and_cause() {
    for (marked, cause) in MISTAKES {
        let (column, text) =
            (marked.chars().position(|c| c == '»').unwrap() + 1, marked.replace('»', ""));
        let pack = Mod::new(&format!("// A pack.\n{text}"));
        image::RgbaImage::new(20, 10).save(pack.path.join("wide.png")).unwrap();
        let report = pack.report();
        let quoted: String = marked.split('»').nth(1).unwrap().chars().take(2).collect();
        let place = format!("mon pâté/pack.ron:2:{column}\n");
        assert!(
            [&place, cause, &quoted].iter().all(|part| report.contains(part)),
            "{marked}:\n{report}"
        );
        assert_eq!(pack.load().unwrap_err().iter().len(), 1, "{report}");
    }
}

#[test]
fn removing_what_is_still_used_says_where_it_was_removed() {
    for removal in [r#"(monsters: [Remove("water_nymph")])"#, r#"(messages: [Remove("died")])"#] {
        let report = Mod::new(removal).report();
        assert!(report.contains("it is removed at") && report.contains("pack.ron:1:"), "{report}");
    }
}

#[test]
fn a_fault_in_play_names_its_place_and_the_game_goes_on() {
    let pack = Mod::new("(formulas: [\nPatch(id: \"coins\", value: \"10 / gold\")])");
    let mut game = Game::start(pack.rules(), NewGame::empty_room(1), &["item=ruby", "town=true"]);
    let ruby = game.inventory()[0].0;
    game.control(Control::Force(Action::on(Verb::Dip, ruby), "coins".into()));
    let names_it = |event: &GameEvent| matches!(event, GameEvent::Faulted(it) if it.message().contains("pack.ron:2:27: division by zero"));
    assert_eq!(game.count(names_it), 1);
    game.quaff("tepid");
}

#[test]
fn a_pack_loads_the_same_however_it_was_saved() {
    let text = "(\n\tformulas: [Patch(id: \"long_sword_event\", value: \"1D6 + 2 > 5\")], // é\n)";
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(unit).collect::<Vec<_>>()
    };
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let saves = [
        text.into(),
        marked.clone().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ];
    for (bytes, name) in saves.iter().zip(["PACK.RON", "pack.ron", "Pack.ron"].iter().cycle()) {
        let pack = Mod::new("");
        std::fs::remove_file(pack.path.join("pack.ron")).unwrap();
        for scratch in
            [".pack.ron.swp", "pack.ron~", "#pack.ron#", "pack.ron.bak", ".git/x.ron", "._pack.ron"]
        {
            pack.write(scratch, "not RON");
        }
        let rules = pack.write(name, bytes).rules();
        assert_eq!(chance(&rules, Verb::Dip, &["item=long sword", "xl=5"], "excalibur"), "1/2");
    }
    let report = Mod::new("").write("pack.ron", b"(\nname: \"caf\xe9\")").report();
    assert!(report.contains("pack.ron:2:11") && report.contains("Windows-1252"), "{report}");
    let unmarked = Mod::new("").write("pack.ron", utf16(text, u16::to_le_bytes)).report();
    assert!(unmarked.contains("pack.ron:1:") && unmarked.contains("UTF-8"), "{unmarked}");
}

#[test]
fn every_way_of_writing_ron_reads_the_same() {
    let text = r##"#![enable(implicit_some)] /* a /* nested */ ) comment */ Pack /**/ (
        r#rules /* : */ : [Patch // (
            (id: r#"quaff_plain"#, rows: [
                Patch(id: "te\u{70}id", weight: 0x1_E, label: Some("a \" // b"),),
                Patch(id: r"gem", weight: +10, aside: false, needs: None),
            ],)],
        classes: [Patch(id: "golem", symbol: '\''), Patch(id: "amulet", symbol: '"')],
        effects: [Patch(id: "tepid", length: 5e-1, cue: .1)],
    )"##;
    let odds = trial(Mod::new(text).rules(), Verb::Quaff, &[]).odds().unwrap();
    assert_eq!(
        (odds.chance("tepid").unwrap(), odds.chance("gem").unwrap()),
        (fraction("1/2"), fraction("1/6"))
    );
    assert!(odds.rows.iter().any(|row| row.label.as_deref() == Some("a \" // b")));
}

#[test]
fn text_from_a_pack_is_never_read_again_as_a_message() {
    let pack = Mod::new(r#"(items: [Patch(id: "dagger", name: "{fruit} {hp|x} {{")])"#);
    let mut game = Game::start(pack.rules(), NewGame::empty_room(1), &["item=dagger"]);
    game.dip("rusted").assert_said("your {fruit} {hp|x} {{.");
}

#[test]
#[cfg(unix)]
fn a_link_cannot_lead_out_of_a_pack() {
    let pack = Mod::new("()");
    let outside = pack.path.with_file_name("outside.ron");
    std::fs::write(&outside, "hidden words").unwrap();
    std::os::unix::fs::symlink(outside, pack.path.join("link.ron")).unwrap();
    assert!(
        pack.report().contains("outside the pack's folder") && !pack.report().contains("hidden")
    );
}
