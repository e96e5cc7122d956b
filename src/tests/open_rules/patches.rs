//! Patches that build on what is beneath them, or reach a whole group.

use super::rules_of;
use crate::{
    rules::{Verb, defs::EngineFormula},
    tests::harness::{Mod, base, rules_with},
};

#[test]
fn patches_of_a_formula_stack_without_clashing() {
    let patch = |name, value| {
        Mod::called(name, &format!(r#"(formulas: [Patch(id: "donation_step", value: "{value}")])"#))
    };
    let (more, double) =
        (patch("more", "@donation_step + 5"), patch("double", "2 * @donation_step"));
    let (one_way, other) =
        (rules_with(&[more.key(), double.key()]), rules_with(&[double.key(), more.key()]));
    assert_eq!([&one_way, &other].map(|it| it.constant(EngineFormula::DonationStep)), [210, 205]);
    assert!(one_way.warnings().is_empty());
}

#[test]
fn one_patch_reaches_each_member_of_a_group_once() {
    let count = |rules: &crate::rules::Rules, id: &str| {
        rules.items[id.into()].on.get(Verb::Quaff.into()).map_or(0, Vec::len)
    };
    for (group, reached, missed) in [
        (r#"Class("potion")"#, "potion_of_water", "dagger"),
        (r#"Tag("soluble")"#, "potion_of_healing", "potion_of_water"),
        (r#"Like("potion")"#, "potion_of_acid", "apple"),
    ] {
        let rules = rules_of(&format!(
            r#"items: [PatchEach(matching: {group}, on: {{Quaff: Append([Say("Hic.")])}})]"#
        ));
        assert_eq!(
            [reached, missed].map(|id| count(&rules, id) - count(&base(), id)),
            [1, 0],
            "{group}"
        );
    }
}

#[test]
fn a_group_with_no_members_is_a_fault() {
    let report =
        Mod::new(r#"(items: [PatchEach(matching: Class("poshun"), frequency: 3)])"#).report();
    assert!(
        report.contains("no item matches `poshun`") && report.contains("pack.ron:1:"),
        "{report}"
    );
}
