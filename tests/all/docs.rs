//! The manual against the product.

use scrywell::rules::Verb;

use crate::harness::*;

const REFERENCE: &str = include_str!("../../docs/rules-reference.md");

/// The variants of an enum in a source file, as written at one level of indentation.
fn variants<'a>(source: &'a str, name: &str) -> impl Iterator<Item = &'a str> {
    let body =
        source.split(&format!("enum {name} {{")).nth(1).unwrap().split("\n}").next().unwrap();
    let lines = body
        .lines()
        .filter_map(|line| line.strip_prefix("    "))
        .filter(|line| line.starts_with(char::is_uppercase));
    lines.map(|line| line.split(|c: char| !c.is_alphanumeric()).next().unwrap())
}

#[test]
fn every_step_and_part_is_in_the_reference() {
    let steps = variants(include_str!("../../src/rules/lang/step.rs"), "Step");
    let names: Vec<_> =
        steps.chain(variants(include_str!("../../src/rules/defs/effect.rs"), "Play")).collect();
    assert!(names.len() > 40);
    for name in names {
        assert!(REFERENCE.contains(&format!("`{name}")), "{name} is not documented");
    }
}

#[test]
fn the_readmes_new_row_works() {
    let row = include_str!("../../README.md")
        .split("```ron")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let table = r#"(id: "quaff_plain", then: [Roll(["#;
    let rules = Draft::new().edit("rules/quaff.ron", table, &format!("{table}{row}")).rules();
    assert_eq!(trial(rules, Verb::Quaff, &[]).odds().unwrap().chance("lucky"), fraction("1/4"));
}
