//! The loader's reader against the `ron` crate: a seeded file, however it is spelt, means the same to both.

use std::collections::BTreeMap;

use proptest::{
    collection::vec,
    prelude::{Strategy, *},
    sample::select,
};
use serde::Deserialize;

use super::harness::{Mod, chance, fraction, samples, trial};
use crate::rules::{Tone, Verb};

/// As much of a pack's layout as these files use, for `ron` to read by itself.
#[derive(Deserialize, Debug)]
#[serde(deny_unknown_fields)]
struct Pack {
    rules: Vec<Rule>,
}

#[derive(Deserialize, Debug)]
#[serde(deny_unknown_fields)]
struct Rule {
    id: String,
    then: Vec<Step>,
}

#[derive(Deserialize, Debug)]
pub(super) enum Step {
    Roll(Vec<Row>),
}

#[derive(Deserialize, Debug)]
#[serde(deny_unknown_fields)]
pub(super) struct Row {
    id: String,
    label: Option<String>,
    needs: Option<String>,
    weight: u8,
    aside: bool,
    tone: Tone,
}

const SPACES: [&str; 16] = [
    "",
    "",
    "",
    " ",
    "\n",
    "\t",
    "\r\n",
    "\u{85}",
    "\u{200e}",
    "\u{2028}",
    "// ) \" ]\n",
    "/**/",
    "/* ( , */",
    "/* /* \" */ // */",
    "/*/ */",
    "/***/",
];

/// One text, in any of the ways of writing it.
fn text() -> impl Strategy<Value = String> {
    let plain = ["a", " ", "é", "//", "/*", ")", ",", "'", "#", "{{", "\u{a0}", "𝄞"];
    let escapes = [r"\n", r"\t", r#"\""#, r"\\", r"\'", r"\u{e9}", r"\x41", r"\u{1D11E}"];
    let run = |pieces: Vec<&'static str>| vec(select(pieces), 0..5).prop_map(|it| it.concat());
    prop_oneof![
        run([&plain[..], &escapes].concat()).prop_map(|it| format!("\"{it}\"")),
        run([&plain[..], &["\\"]].concat()).prop_map(|it| format!("r\"{it}\"")),
        run([&plain[..], &["\\", "\" "]].concat()).prop_map(|it| format!("r##\"{it}\"##")),
    ]
}

fn optional() -> impl Strategy<Value = Vec<String>> {
    prop_oneof![
        text().prop_map(|it| vec![it]),
        text().prop_map(|it| tokens("Some (").into_iter().chain([it, ")".to_owned()]).collect()),
        Just(tokens("None")),
    ]
}

fn tokens(words: &str) -> Vec<String> {
    words.split(' ').filter(|it| !it.is_empty()).map(str::to_owned).collect()
}

fn row(nth: usize) -> impl Strategy<Value = Vec<String>> {
    let weight =
        select(&["7", "+7", "007", "1_0", "0x1F", "0o17", "0b1_01", "12u8", "0x0Au8", "b'!'"][..]);
    let tone = select(&["Good", "Bad", "r#Great"][..]);
    let fields = (optional(), optional(), weight, any::<bool>(), tone).prop_map(
        move |(label, needs, weight, aside, tone)| {
            vec![
                ("id", vec![format!("\"r{nth}\"")]),
                ("label", label),
                ("needs", needs),
                ("weight", tokens(weight)),
                ("aside", tokens(&aside.to_string())),
                ("tone", tokens(tone)),
            ]
        },
    );
    (
        fields.prop_shuffle(),
        select(&["", "Row"][..]),
        select(&["", "r#"][..]),
        select(&["", ","][..]),
    )
        .prop_map(|(fields, name, raw, last)| {
            let field = |(name, value): (&str, Vec<String>)| {
                [tokens(&format!("{raw}{name} :")), value].concat()
            };
            let fields: Vec<_> = fields.into_iter().map(field).collect();
            [
                tokens(&format!("{name} (")),
                fields.join(&",".to_owned()),
                tokens(&format!("{last} )")),
            ]
            .concat()
        })
}

/// The tokens of a file with one rule, whose id is `%`.
fn file() -> impl Strategy<Value = Vec<String>> {
    (select(&["", "Pack"][..]), row(0), row(1), select(&["", ","][..])).prop_map(
        |(name, first, second, last)| {
            let head = tokens(&format!(r#"{name} ( rules : [ ( id : "%" , then : [ Roll ( ["#));
            [
                head,
                first,
                tokens(","),
                second,
                tokens(&format!("{last} ] {last} ) ] ) {last} ] {last} )")),
            ]
            .concat()
        },
    )
}

fn spaced(tokens: impl Strategy<Value = Vec<String>>) -> impl Strategy<Value = String> {
    (tokens, vec(select(&SPACES[..]), 120)).prop_map(|(tokens, spaces)| {
        let body: String =
            spaces.iter().zip(&tokens).map(|(space, token)| format!("{space}{token}")).collect();
        format!("#![enable(implicit_some)]{body}{}", spaces[119])
    })
}

/// A pack with each text as a file, whose rule `gN` a feature `fN` runs.
fn pack_of(texts: &BTreeMap<usize, String>) -> Mod {
    let feature = |n| format!(r#"(id: "f{n}", like: "fountain", on: {{Quaff: [Run("g{n}")]}}),"#);
    let pack =
        Mod::new(&format!("(features: [{}])", texts.keys().map(feature).collect::<String>()));
    for (n, text) in texts {
        pack.write(&format!("{n}.ron"), text);
    }
    pack
}

fn named(texts: Vec<String>) -> BTreeMap<usize, String> {
    texts
        .into_iter()
        .enumerate()
        .map(|(n, text)| (n, text.replace('%', &format!("g{n}"))))
        .collect()
}

fn assert_both_read_the_same(texts: &BTreeMap<usize, String>) {
    let rules = pack_of(texts).rules();
    for (n, text) in texts {
        let Pack { rules: theirs } =
            ron::from_str(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        let [Rule { id, then }] = &theirs[..] else { panic!("{text}") };
        let [Step::Roll(rows)] = &then[..] else { panic!("{text}") };
        let ours =
            trial(rules.clone(), Verb::Quaff, &[&format!("feature=f{n}")]).odds().unwrap().rows;
        let total: u32 = rows.iter().map(|row| u32::from(row.weight)).sum();
        let expected = rows.iter().filter(|row| row.label.is_some()).map(|row| {
            (
                &*row.id,
                &row.label,
                &row.needs,
                row.aside,
                row.tone,
                Some(fraction(&format!("{}/{total}", row.weight))),
            )
        });
        let read = ours.iter().map(|row| {
            (row.id.as_str(), &row.label, &row.needs, row.aside, row.tone, row.chance.clone())
        });
        assert_eq!(
            (read.collect::<Vec<_>>(), id),
            (expected.collect(), &format!("g{n}")),
            "{text}"
        );
    }
}

#[test]
fn whatever_ron_reads_the_loader_reads_the_same() {
    assert_both_read_the_same(&named(samples(spaced(file()), 600)));
}

#[test]
fn whatever_is_not_ron_is_a_fault_in_its_own_file() {
    let junk = select(
        &[
            "", "", "(", ")", "[", "]", "{", "}", ",", ":", "\"", "'", "/", "/*", "r#", "..",
            "inf..1", "é·", "Some", "-", "#",
        ][..],
    );
    let damaged = (file(), any::<prop::sample::Index>(), junk, any::<bool>()).prop_map(
        |(mut tokens, at, junk, replaces)| {
            let at = at.index(tokens.len());
            tokens.splice(at..at + usize::from(replaces), [format!(" {junk} ")]);
            tokens
        },
    );
    let mut texts = named(samples(spaced(damaged), 1500));
    texts.retain(|_, text| ron::from_str::<ron::Value>(text).is_err());
    assert!(texts.len() > 1000);
    for batch in Vec::from_iter(texts).chunks(90) {
        let pack = Mod::new("()");
        for (n, text) in batch {
            pack.write(&format!("{n}.ron"), text);
        }
        let report = pack.report();
        for (n, text) in batch {
            assert!(report.contains(&format!("/{n}.ron:")), "{text}");
        }
    }
}

#[test]
fn some_is_accepted_wherever_a_value_is() {
    let text = r#"(items: Some([(id: Some("plum"), like: Some("apple"), name: Some("plum"), nutrition: Some(5u32),
        on: Some({Eat: Some([Some(First(Some([(id: "sweet", label: Some("Sweet"), when: Some(true))])))])}))]))"#;
    assert_eq!(chance(&Mod::new(text).rules(), Verb::Eat, &["item=plum"], "sweet"), "1");
}
