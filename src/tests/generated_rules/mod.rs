//! Odds agree with dice, on seeded rules made of every step and every variable, once and repeated.

mod generator;

use std::collections::BTreeSet;

use generator::{
    charm, condition, fight, readable, rules_of, settable_variables, shared_sections, shield, steps,
};
use num_traits::ToPrimitive;
use proptest::{collection::vec, sample::select, strategy::BoxedStrategy};

use super::harness::{Mod, samples, trial};
use crate::{
    game::headless::{Trial, TrialCounts},
    rules::{Fault, Verb, odds::Until},
};

#[derive(Default, Debug)]
struct Coverage {
    /// Rows that were compared, and were neither certain nor impossible.
    uncertain: usize,
    deaths: usize,
    weighed: usize,
    not_weighed: usize,
    /// Each case whose odds and dice differ. They are gathered, so that one run shows them all.
    disagreements: Vec<String>,
}

impl Coverage {
    fn note(&mut self, fault: &Fault, case: &str) {
        match fault.message().contains("cannot be weighed") {
            true => self.not_weighed += 1,
            false => self.disagreements.push(format!("{fault}\n{case}")),
        }
    }

    fn compare(&mut self, case: &str, mut trial: Trial, is_repeated: bool, trials: usize) {
        let odds = if is_repeated { trial.odds_until(Until::Dry) } else { trial.odds() };
        let odds = match odds {
            Ok(odds) => odds,
            Err(fault) => {
                return self.note(&fault, case);
            }
        };
        let (mut counts, run) = (
            TrialCounts::default(),
            if is_repeated {
                |it: &mut Trial, counts: &mut _| it.run_until(Until::Dry, counts)
            } else {
                Trial::run
            },
        );
        if let Err(fault) = (0..trials).try_for_each(|_| run(&mut trial, &mut counts)) {
            return self.note(&fault, case);
        }
        let ids: BTreeSet<_> = odds
            .rows
            .iter()
            .map(|row| row.id.as_str())
            .chain(counts.outcomes.keys().map(String::as_str))
            .collect();
        for (id, chance) in ids.into_iter().filter_map(|id| Some((id, odds.chance(id)?.to_f64()?)))
        {
            let (count, mean) =
                (counts.outcomes.get(id).copied().unwrap_or(0) as f64, trials as f64 * chance);
            // A rare outcome's count is far from normal, so it gets a little room besides five deviations.
            let room = if chance.fract() == 0.0 {
                0.0
            } else {
                5.0 * (mean * (1.0 - chance)).sqrt() + 2.0
            };
            if (count - mean).abs() > room {
                return self.disagreements.push(format!(
                    "{id} came {count} times in {trials}, and its odds are {chance}\n{case}"
                ));
            }
            self.uncertain += usize::from(chance.fract() != 0.0);
            self.deaths += usize::from(id == "death" && chance.fract() != 0.0);
        }
        *(if odds.doubt.is_some() { &mut self.not_weighed } else { &mut self.weighed }) += 1;
    }
}

/// `count` rules, each tried in a situation of its own, half of them with a `charm`.
/// `SCRYWELL_RULES` asks for more of them.
fn compare_generated(
    count: usize,
    is_repeated: bool,
    trials: usize,
    charm: BoxedStrategy<String>,
) -> Coverage {
    const BATCH: usize = 100;
    const CHARMS: usize = 20;
    let count = std::env::var("SCRYWELL_RULES").map_or(count, |it| it.parse().unwrap());
    let (names, idle) = ((0..6).map(|nth| format!("h{nth}")).collect(), || vec!["idle".to_owned()]);
    let situation = (
        select(&["hp=1", "hp=2", "hp=3", "hp=5", "hp=30"][..]),
        select(
            &[
                "item=dagger",
                "item=2 potions of healing",
                "item=cursed luckstone",
                "item=speed boots",
                "item=orb of detection",
            ][..],
        ),
        select(
            &[
                "str=3",
                "str=5",
                "form=jackal",
                "role=valkyrie",
                "carry=mace",
                "fountain=unknown",
                "has=marked",
                "nutrition=20",
            ][..],
        ),
        0..7,
        0..2 * CHARMS,
    );
    let case = (steps(names, 4), condition(), situation);
    let batches =
        (vec(case, BATCH), vec(steps(idle(), 2), 6), steps(idle(), 2), vec(charm, CHARMS));
    let mut coverage = Coverage::default();
    for (cases, helpers, gain, charms) in samples(batches, count / BATCH) {
        // A rule that sets off its own `Gain` again would never end.
        let gain = gain.replace("\"marked\"", "\"blind\"");
        let ending =
            r#"If(when: "chance(1, 2)", then: [Become("dry_fountain"), Add("with.count", -1)]),"#;
        let script = |(steps, when, _): &(String, String, _)| {
            format!(
                r#"{} {steps}, First([(id: "probe", label: "", when: "{when}"), (id: "last", label: "")])"#,
                if is_repeated { ending } else { "" }
            )
        };
        let scripts: Vec<_> = cases.iter().map(script).collect();
        let item = |(nth, fields)| {
            format!(r#"(id: "c{nth}", name: "c{nth}", class: "tool", sprite: "urn", {fields}),"#)
        };
        let rules = rules_of(
            &scripts,
            &helpers,
            &gain,
            &String::from_iter(charms.iter().enumerate().map(item)),
        );

        for (nth, (.., (hp, item, other, how, charm))) in cases.iter().enumerate() {
            let (verb, which) = match how {
                0 if !is_repeated => (Verb::Donate, format!("gold={nth}")),
                1 => (Verb::Read, format!("with=2 s{nth}")),
                2 => (Verb::new("weld"), format!("feature=f{nth}")),
                3 => (Verb::new("lob"), format!("feature=f{nth}")),
                _ => (Verb::Dip, format!("feature=f{nth}")),
            };
            let carried = charms.get(*charm).map(|_| format!("carry=c{charm}"));
            let mut settings = vec![*hp, item, other, &which];
            settings
                .extend(carried.as_deref().into_iter().chain((*how == 2).then_some("with=helmet")));
            let helpers = helpers
                .iter()
                .enumerate()
                .filter(|(it, _)| scripts[nth].contains(&format!("h{it}")));
            let helpers = String::from_iter(helpers.map(|(nth, it)| format!("\n  h{nth}: {it}")));
            let (script, charm) = (&scripts[nth], charms.get(*charm).map_or("", |it| it));
            let case = format!(
                "{verb:?} {settings:?}\n  {script}{helpers}\n  gain: {gain}\n  charm: {charm}"
            );
            coverage.compare(&case, trial(rules.clone(), verb, &settings), is_repeated, trials);
        }
    }
    assert!(coverage.disagreements.is_empty(), "{}", coverage.disagreements.join("\n\n"));
    println!("{coverage:?}");
    coverage
}

#[test]
fn the_odds_of_any_rule_agree_with_its_dice() {
    let Coverage { uncertain, deaths, weighed, not_weighed, .. } =
        compare_generated(600, false, 400, charm());
    assert!(uncertain > 600 && deaths > 40 && weighed > 4 * not_weighed);
}

#[test]
fn the_odds_of_any_repeated_rule_agree_with_its_dice() {
    let Coverage { uncertain, deaths, weighed, not_weighed, .. } =
        compare_generated(300, true, 200, charm());
    assert!(uncertain > 200 && deaths > 20 && weighed > 2 * not_weighed);
}

#[test]
fn the_odds_of_any_rule_agree_with_its_dice_when_its_damage_is_softened() {
    for (count, is_repeated) in [(300, false), (100, true)] {
        let Coverage { deaths, weighed, not_weighed, .. } =
            compare_generated(count, is_repeated, 200, shield());
        assert!(deaths > count / 20 && weighed > 2 * not_weighed);
    }
}

#[test]
fn the_odds_of_any_fight_agree_with_its_dice() {
    let cases = samples((fight(), condition(), 1..7, 1..5), 200);
    let monster = |(nth, (steps, when, ..)): (usize, &(String, String, i32, i32))| {
        format!(
            r#"(id: "m{nth}", like: "jackal", name: "m{nth}", on: {{
                Struck: [Damage("d2 + foe.hp % 2 * foe.wounded")],
                Poke: [{steps}, First([(id: "probe", label: "", when: "{when} or foe.grudge > 1")]), Add("item.count", "-chance(1, 2)")]}}),"#
        )
    };
    let rules = Mod::new(&format!(
        r#"(verbs: [(id: "poke", name: "poke", key: 'P', takes: [Item, Direction])], monsters: [{}], {})"#,
        String::from_iter(cases.iter().enumerate().map(monster)),
        shared_sections(""),
    ))
    .rules();
    let mut coverage = Coverage::default();
    for (nth, case @ (.., foe_hp, hp)) in cases.iter().enumerate() {
        let settings = [
            "item=dagger",
            &format!("monster=m{nth}"),
            &format!("foe.hp={foe_hp}"),
            &format!("hp={hp}"),
        ];
        let trial = trial(rules.clone(), Verb::new("poke"), &settings);
        coverage.compare(&format!("{case:?}"), trial, nth % 4 == 0, 300);
    }
    assert!(coverage.disagreements.is_empty(), "{}", coverage.disagreements.join("\n\n"));
    println!("{coverage:?}");
    assert!(coverage.deaths > 20 && coverage.weighed > 2 * coverage.not_weighed);
}

#[test]
fn a_die_stored_in_any_variable_is_seen_by_every_variable_that_depends_on_it() {
    let probes = |first: usize| -> String {
        let probe =
            |(nth, it)| format!(r#"First([(id: "p{nth}", label: "", when: "{it} % 3 == 1")]),"#);
        readable()
            .iter()
            .enumerate()
            .skip(first)
            .step_by(8)
            .filter(|(_, it)| !it.contains("damage"))
            .map(probe)
            .collect()
    };
    let script = |it: &String| {
        let tables: String =
            (0..8).map(|nth| format!(r#"(id: "t{nth}", then: [{}]),"#, probes(nth))).collect();
        format!(r#"Set("$x", 0), Set("$y", 0), Add("{it}", "d4 - 2"), Roll([{tables}])"#)
    };
    let scripts: Vec<_> = settable_variables().iter().map(script).collect();
    let (rules, mut coverage) = (rules_of(&scripts, &[], "", ""), Coverage::default());
    for (nth, variable) in settable_variables().iter().enumerate() {
        let (verb, which) = match variable.starts_with("with.") {
            true => (Verb::Read, format!("with=s{nth}")),
            false => (Verb::Dip, format!("feature=f{nth}")),
        };
        coverage.compare(
            variable,
            trial(rules.clone(), verb, &["item=dagger", "xl=3", &which]),
            false,
            4000,
        );
    }
    assert_eq!((coverage.not_weighed, coverage.disagreements), (0, Vec::new()));
}
