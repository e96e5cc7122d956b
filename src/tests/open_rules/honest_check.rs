//! Whatever a pack says either happens, or is reported with its place.

use std::sync::Arc;

use super::rules_of;
use crate::{
    game::headless::{Scene, Trial},
    rules::{Rules, Verb},
    tests::harness::{Mod, chance, rules_with, trial},
    view::intent::taken_keys,
};

fn warnings(rules: &Arc<Rules>) -> Vec<String> {
    let all = [
        rules.warnings().to_vec(),
        Trial::unweighable_actions(rules),
        Scene::missing(rules),
        taken_keys(rules),
    ];
    all.concat().iter().map(ToString::to_string).collect()
}

#[test]
fn what_would_do_nothing_is_reported_in_the_packs_own_file() {
    let on_sitting =
        |steps: &str| format!(r#"features: [Patch(id: "sink", on: {{Sit: [{steps}]}})]"#);
    let walled = r#"floors: [Patch(id: "grotto", maps: ["cell"])], levels: [(id: "cell", map: ["<#>"], legend: {
        '#': (terrain: "wall"), '<': (terrain: "floor", feature: "stairs_up"), '>': (terrain: "floor", feature: "stairs_down")})]"#;
    for (sections, warning) in [
        (r#"rules: [(id: "lonely", then: [Say("Hm.")])]"#, "nothing runs the rule `lonely`"),
        (r#"messages: [(id: "unsaid", text: "Hm.")]"#, "nothing uses the message `unsaid`"),
        (r#"verbs: [(id: "hum", name: "hum", key: 'H')]"#, "`hum`"),
        (r#"verbs: [(id: "hum", name: "hum", key: 'k', rule: "slake")]"#, "both on `k`"),
        (
            r#"intrinsics: [(id: "kicking", name: "Kicking", power: "Kick", on: {Invoke: [Say("Take that, {feature}.")]})]"#,
            "needs a feature",
        ),
        (r#"items: [Patch(id: "apple", bends: [(row: "snaeks", does: Strike)])]"#, "snaeks"),
        (
            r#"items: [Patch(id: "apple", reactions: [(to: Outcome("snaeks"), then: [Say("Hm.")])])]"#,
            "snaeks",
        ),
        (r#"items: [Patch(id: "potion", on: {Apply: [Say("Hm.")]})]"#, "this patch misses"),
        (r#"features: [Patch(id: "last_fountain", on: {Dip: [Say("Hm.")]})]"#, "`Win`"),
        (&on_sitting(r#"Set("fountain.looted", true)"#), "needs a fountain"),
        (
            r#"items: [Patch(id: "apple", reactions: [(to: Dried, then: [Roll([(id: "a", label: "A")])])])]"#,
            "no odds",
        ),
        (&on_sitting(r#"Hurt(3)"#), "needs a foe"),
        (
            r#"items: [Patch(id: "apple", reactions: [(to: Damaged, then: [Soften(1)])])]"#,
            "IncomingDamage",
        ),
        (
            r#"items: [Patch(id: "apple", bends: [(row: "foul", does: Also([Soften(1)]))])]"#,
            "IncomingDamage",
        ),
        (
            r#"items: [Patch(id: "apple", reactions: [(to: IncomingDamage, then: [Set("$value", 0)])])]"#,
            "changes no damage",
        ),
        (
            r#"items: [Patch(id: "apple", bends: [(every: Bad, does: Instead([]))], reactions: [(to: Outcome("refresh_by_apple"), then: [])])]"#,
            "refresh_by_apple",
        ),
        (&on_sitting(r#"Stop, Say("Hm.")"#), "never run"),
        (
            &(on_sitting(r#"OneCarried(when: true, run: "note")"#)
                + r#", rules: [(id: "note", then: [Set("$p", "item.plus")])]"#),
            "`$p` is lost",
        ),
        (r#"monsters: [Patch(id: "shopkeeper", on: {Sit: [Dismiss()]})]"#, "only visitors"),
        (r#"items: [Patch(id: "dagger", accuracy: "item.accuracy + 1")]"#, "from itself"),
        (r#"items: [Patch(id: "apple", bends: [(does: Strike)])]"#, "picks no row"),
        (r#"tables: [(id: "t", name: "T", verb: Enter, situation: [])]"#, "is a hook"),
        (
            r#"effects: [Patch(id: "tepid", parts: [(time: (0, 1), play: Text(text: "{$roll}", color: "fire4"))])]"#,
            "braces",
        ),
        (
            &(on_sitting(r#"Place(what: Feature("urn"), report: (otherwise: "full"))"#)
                + r#", rules: [(id: "full", then: [Refuse("No.")])]"#),
            "gone ahead",
        ),
        (r#"counters: [(id: "wear", of: Item, range: (0, 1))]"#, "a key of situations"),
        (walled, "no way leads to the `stairs_down`"),
    ] {
        let pack = Mod::new(&format!("({sections})"));
        let found = pack
            .load()
            .map_or_else(|faults| vec![faults.to_string()], |rules| warnings(&Arc::new(rules)));
        assert!(
            found.iter().any(|it| it.contains(warning) && it.contains(".ron:")),
            "{sections}: {found:#?}"
        );
    }
}

#[test]
fn what_does_happen_by_way_of_a_bend_or_another_rule_is_not_reported() {
    let rules = rules_of(
        r#"rules: [(id: "pad", then: [Soften(1)])], items: [
            Patch(id: "helmet", bends: [(every: Bad, does: Instead([]))], reactions: [(to: Outcome("snakes_by_helmet"), then: [])]),
            Patch(id: "mace", reactions: [(to: IncomingDamage, then: [EachCarried("pad"), Roll([(id: "parry", tone: Good)])])]),
            Patch(id: "mirror", bends: [(row: "parry", does: Also([Soften(2)]))]),
        ]"#,
    );
    assert_eq!(warnings(&rules), [""; 0]);
}

#[test]
fn wiping_out_what_another_pack_appended_is_reported() {
    let a =
        Mod::called("a", r#"(features: [Patch(id: "sink", on: {Quaff: Append([Say("Burp.")])})])"#);
    let b =
        Mod::called("b", r#"(features: [Patch(id: "sink", on: {Quaff: [Run("quaff_sink")]})])"#);
    assert!(
        rules_with(&[a.key(), b.key()]).warnings()[0]
            .message()
            .contains("`b` overwrites what `a` added")
    );
    assert!(
        rules_with(&[b.key(), a.key()])
            .warnings()
            .iter()
            .all(|it| !it.message().contains("overwrites what"))
    );
}

#[test]
fn renaming_and_rewording_break_nothing() {
    let rules = rules_of(
        r#"items: [Patch(id: "long_sword", name: "épée"), Patch(id: "crystal_ball", name: "boule")],
        intrinsics: [Patch(id: "speed", gained: "Vite !")], rules: [Patch(id: "cure_stoning", then: [Cure("stoning")])]"#,
    );
    assert_eq!(
        rules.parse_item("épée").unwrap().kind,
        rules.parse_item("long sword").unwrap().kind
    );
    assert_eq!(warnings(&rules), [""; 0]);
}

#[test]
fn an_items_question_is_put_before_a_dip_that_reads_the_answer() {
    let rules = rules_of(
        r#"items: [Patch(id: "mirror", asks: (when: true, text: "How far?", options: ["edge", "whole"]))],
        features: [Patch(id: "fountain", on: {Dip: [First([(id: "whole", label: "All of it", when: "chose(whole)")])]})]"#,
    );
    assert_eq!(chance(&rules, Verb::Dip, &["item=mirror", "choose=whole"], "whole"), "1");
    assert!(rules.parse_item("mirror").unwrap().aim_for(&rules, Verb::Dip).is_some());
}

#[test]
fn a_roll_with_no_labels_is_not_called_certain() {
    let rules = rules_of(
        r#"features: [Patch(id: "fountain", on: {Quaff: [Roll([(id: "a", then: [Die]), (id: "b")])]})]"#,
    );
    assert!(
        trial(rules.clone(), Verb::Quaff, &[]).odds().unwrap().notes(&rules, true)[0]
            .contains("none of its rows has a label")
    );
}

#[test]
fn a_misspelling_gets_a_near_guess_or_else_what_is_valid() {
    let help = |steps: &str| {
        Mod::new(&format!(r#"(features: [Patch(id: "sink", on: {{{steps}}})])"#)).report()
    };
    let verb = help("Drop: []");
    assert!(!verb.contains("did you mean") && verb.contains("Quaff"), "{verb}");
    let field = help(r#"Sit: [Hurt("foe.hpp")]"#);
    assert!(field.contains("`hp`") && !field.contains("role."), "{field}");
    assert!(help("Sit: [Explode]").contains("Damage"));
}

#[test]
fn weighing_stops_when_its_allowance_is_spent() {
    let rolls = r#"Roll([(id: "a", label: "A"), (id: "b", label: "B", then: [Add("gold", 1)])]),"#
        .repeat(15);
    let mut rules =
        Mod::new(&format!(r#"(features: [Patch(id: "fountain", on: {{Quaff: [{rolls}]}})])"#))
            .load()
            .unwrap();
    rules.allowance = Some(Arc::new(100_000.into()));
    assert!(warnings(&Arc::new(rules)).iter().any(|it| it.contains("slow to weigh")));
}
