//! The manual against the product.

use std::{fs, path::Path};

use scrywell::{game::*, rules::*};

use crate::harness::*;

const REFERENCE: &str = include_str!("../../docs/rules-reference.md");

fn examples(page: &str) -> Vec<&str> {
    page.split("```ron").skip(1).map(|block| block.split("```").next().unwrap()).collect()
}

fn source(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("src/rules").join(path)).unwrap()
}

#[track_caller]
fn assert_documented(names: Vec<&str>, at_least: usize) {
    assert!(names.len() >= at_least, "{names:?}");
    let code: Vec<_> = REFERENCE
        .split('`')
        .skip(1)
        .step_by(2)
        .flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && !"_.".contains(c)))
        .collect();
    let missing: Vec<_> = names.iter().filter(|name| !code.contains(name)).collect();
    assert!(missing.is_empty(), "{missing:?} are not documented");
}

#[test]
fn every_verb_part_and_ability_is_in_the_reference() {
    for (file, name, at_least) in [
        ("lang/step.rs", "Step", 35),
        ("defs/effect.rs", "Play", 10),
        ("defs/creature.rs", "Ability", 8),
    ] {
        let text = source(file);
        let body =
            text.split(&format!("enum {name} {{")).nth(1).unwrap().split("\n}").next().unwrap();
        let variants = body
            .lines()
            .filter_map(|line| line.strip_prefix("    "))
            .filter(|line| line.starts_with(char::is_uppercase));
        assert_documented(
            variants
                .map(|line| line.split(|c: char| !c.is_alphanumeric()).next().unwrap())
                .collect(),
            at_least,
        );
    }
}

#[test]
fn every_variable_and_function_is_in_the_reference() {
    let (variables, parser) = (source("lang/variable.rs"), source("lang/parse.rs"));
    let named = variables
        .lines()
        .filter(|line| line.ends_with("\","))
        .filter_map(|line| line.split(" = \"").nth(1));
    assert_documented(named.map(|name| name.trim_end_matches("\",")).collect(), 40);
    let functions = parser.split("const FUNCTIONS").nth(1).unwrap().split("];").next().unwrap();
    assert_documented(functions.split('"').skip(1).step_by(2).collect(), 15);
}

#[test]
fn every_field_is_in_the_reference() {
    let files = ["art", "creature", "dungeon", "effect", "script", "thing", "world"]
        .map(|name| source(&format!("defs/{name}.rs")));
    let structs = files.iter().flat_map(|text| text.split("#[serde(deny_unknown_fields").skip(1));
    let lines = structs.flat_map(|rest| {
        rest.split("\n}").next().unwrap().split("#[serde(skip)]").next().unwrap().lines()
    });
    let fields = lines
        .filter_map(|line| line.trim().strip_prefix("pub")?.split_once(": ")?.0.rsplit(' ').next());
    assert_documented(fields.collect(), 150);
}

#[test]
fn the_readmes_pack_works() {
    let rules = Mod::new(examples(include_str!("../../README.md"))[0]).rules();
    assert_eq!(chance(&rules, Verb::Quaff, &[], "lucky"), "1/4");
}

#[test]
fn the_tutorials_pack_works_at_every_step() {
    let steps = examples(include_str!("../../docs/modding.md"));
    let pack = Mod::new(steps[0]);
    assert_eq!(chance(&pack.rules(), Verb::Quaff, &[], "gem"), "31/60");
    let exported = tempfile::tempdir().unwrap();
    crate::command_line::run(&["export", exported.path().to_str().unwrap()]);
    pack.write(
        "art/water_nymph.png",
        fs::read(exported.path().join("png/water_nymph.png")).unwrap(),
    );
    for (nth, step) in steps.iter().enumerate().skip(1) {
        pack.write(&format!("{nth}.ron"), step).rules();
    }
    let rules = pack.rules();
    assert_eq!(chance(&rules, Verb::Quaff, &["feature=honey_spring"], "swarm"), "1/4");
    assert!(
        Scene::all(&rules).iter().any(|scene| scene.id == "honey/swarm")
            && Scene::missing(&rules).is_empty()
    );

    let mut game = Game::start(rules, NewGame::hall(1), &["hp=50"]);
    game.quaff("contaminated").step(Direction::NorthWest).quaff("honeyed");
    let hp = game.hero::<Health>().hp;
    assert!(game.wait(10).hero::<Health>().hp >= (hp + 8).min(50));
}
