//! Seeded property tests of the expression parser and the merge rule.

use std::collections::BTreeMap;

use num_traits::ToPrimitive;
use proptest::{
    collection::vec,
    prelude::{Strategy, *},
    sample::select,
};

use super::harness::{Mod, counts, rules_with, samples, trial};
use crate::rules::{Verb, odds::Chance};

/// One feature for each list of steps, called `f0`, `f1` and so on.
fn features(scripts: &[String]) -> Mod {
    let feature =
        |(nth, steps)| format!(r#"(id: "f{nth}", like: "fountain", on: {{Quaff: [{steps}]}})"#);
    Mod::new(&format!(
        "(features: [\n{}\n])",
        scripts.iter().enumerate().map(feature).collect::<Vec<_>>().join(",\n")
    ))
}

/// An expression with no needless brackets, how tightly it binds, and its value.
fn arithmetic() -> impl Strategy<Value = (String, u8, i64)> {
    type Operation = (&'static str, u8, fn(i64, i64) -> i64);
    const OPERATIONS: [Operation; 7] = [
        ("or", 1, |a, b| (a != 0 || b != 0).into()),
        ("and", 2, |a, b| (a != 0 && b != 0).into()),
        ("<", 3, |a, b| (a < b).into()),
        ("==", 3, |a, b| (a == b).into()),
        ("+", 4, |a, b| a + b),
        ("-", 4, |a, b| a - b),
        ("*", 5, |a, b| a * b),
    ];
    let leaf = prop_oneof![
        (-4..5i64).prop_map(|n| (n.to_string(), 9, n)),
        Just(("luck".to_owned(), 9, 3))
    ];
    leaf.prop_recursive(3, 8, 2, |inner| {
        (inner.clone(), select(&OPERATIONS[..]), inner).prop_map(
            |(left, (sign, binds, apply), right)| {
                let written = |(text, own, _): &(String, u8, i64), least| {
                    if *own < least { format!("({text})") } else { text.clone() }
                };
                // Comparisons do not chain.
                let left_binds = if ["<", "=="].contains(&sign) { binds + 1 } else { binds };
                (
                    format!("{} {sign} {}", written(&left, left_binds), written(&right, binds + 1)),
                    binds,
                    apply(left.2, right.2),
                )
            },
        )
    })
}

#[test]
fn an_expression_means_what_it_says() {
    let cases = samples(arithmetic(), 500);
    let tallies =
        cases.iter().enumerate().map(|(nth, (text, ..))| format!(r#"Tally("{nth}", "{text}"),"#));
    let rules = features(&[tallies.collect()]).rules();
    let amounts = counts(&mut trial(rules, Verb::Quaff, &["feature=f0", "luck=3"]), 1).amounts;
    for (nth, (text, _, value)) in cases.iter().enumerate() {
        assert_eq!(amounts[&nth.to_string()], [(*value, 1)].into(), "{text}");
    }
}

#[test]
fn any_run_of_tokens_is_parsed_or_is_a_fault_on_its_own_line() {
    let tokens =
        "1 0 99999999999999999999 d d6 2D ( ) , + - / not and min if has luck $ @ . é == ! chance";
    let soup = vec(select(tokens.split(' ').chain([" "]).collect::<Vec<_>>()), 0..7);
    for batch in samples(soup, 900).chunks(90) {
        let scripts: Vec<_> =
            batch.iter().map(|tokens| format!(r#"Damage("{}")"#, tokens.concat())).collect();
        let faults = features(&scripts).load().unwrap_err();
        for fault in faults.iter().map(|fault| serde_json::to_value(fault).unwrap()) {
            assert!((2..92).contains(&fault["line"].as_u64().unwrap()), "{fault}");
        }
    }
}

#[test]
fn packs_change_a_table_as_they_would_a_map() {
    let tables = samples(vec((0..5u8, 0..3u8, 1..9i64), 0..12), 60);
    let (mut models, mut patches) = (Vec::new(), [String::new(), String::new()]);
    for (nth, changes) in tables.iter().enumerate() {
        let mut model = BTreeMap::from([("kept".to_owned(), 1)]);
        for (step, &(row, how, weight)) in changes.iter().enumerate() {
            let id = format!("r{row}");
            let change = match (model.insert(id.clone(), weight), how) {
                (None, _) => format!(r#"(id: "{id}", label: "", weight: {weight})"#),
                (_, 0) => format!(r#"Patch(id: "{id}", weight: {weight})"#),
                (_, 1) => format!(r#"Replace(id: "{id}", label: "", weight: {weight})"#),
                _ => format!("Remove({:?})", model.remove_entry(&id).unwrap().0),
            };
            patches[usize::from(step > 5)] += &format!(r#"Patch(id: "f{nth}", rows: [{change}]),"#);
        }
        models.push(model);
    }
    let first = features(&vec![r#"Roll([(id: "kept", label: "")])"#.to_owned(); tables.len()]);
    let [second, third] = patches.map(|patches| Mod::new(&format!("(features: [{patches}])")));
    let rules = rules_with(&[first.key(), second.key(), third.key()]);
    for (nth, model) in models.into_iter().enumerate() {
        let odds = trial(rules.clone(), Verb::Quaff, &[&format!("feature=f{nth}")]).odds().unwrap();
        let total = Chance::from_integer(model.values().sum::<i64>().into());
        let weights = odds.possible().map(|row| {
            (row.id.to_string(), (row.chance.as_ref().unwrap() * &total).to_i64().unwrap())
        });
        assert_eq!(weights.collect::<BTreeMap<_, _>>(), model);
    }
}
