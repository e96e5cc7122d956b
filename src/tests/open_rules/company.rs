//! What a monster's move can read of the other monsters.

use super::{room, rules_of};
use crate::tests::harness::base;

#[test]
fn a_monsters_turn_sees_the_other_monsters_however_it_asks() {
    let says = r#"[Say("I am watched.")]"#;
    let ways = [
        (format!(r#"If(when: "sees(waterborn)", then: {says})"#), String::new()),
        (format!(r#"If(when: "watched_by(waterborn)", then: {says})"#), String::new()),
        (
            r#"Run("look")"#.to_owned(),
            format!(r#"rules: [(id: "look", then: [If(when: "sees(waterborn)", then: {says})])]"#),
        ),
        (
            format!(r#"If(when: "@wet", then: {says})"#),
            r#"formulas: [(id: "wet", value: "sees(waterborn)")]"#.to_owned(),
        ),
        (
            r#"First([(id: "idle")])"#.to_owned(),
            format!(
                r#"intrinsics: [Patch(id: "searching", bends: [(row: "idle", when: "sees(waterborn)", does: Also({says}))])]"#
            ),
        ),
    ];
    for (step, more) in ways {
        let rules = rules_of(&format!(
            r#"monsters: [Patch(id: "water_moccasin", on: {{Turn: [{step}]}})], {more}"#
        ));
        let mut game = room(&rules, &["hp=500", "has=searching", "monster=water_moccasin"]);
        assert!(game.wait(2).log().contains("I am watched."), "{step}");
    }
}

#[test]
fn under_the_base_rules_no_move_goes_through_the_other_monsters() {
    assert!(!base().usage().moves_read_company);
}
