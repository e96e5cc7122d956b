//! A NetHack player's questions: how long until, where the rest went, what a row does, and what gives an intrinsic.

use num_traits::One;

use super::harness::{Game, Mod, assert_about, base, fraction, quaff_rows, rules_with, trial};
use crate::{
    game::headless::{IntrinsicWay, TrialCounts},
    rules::{
        Situation, Verb,
        defs::{EngineLevel, IntrinsicDuration},
        odds::{Chance, Until, approximate},
        script_id::ScriptId,
        situation::Gamble,
    },
};

const SWORD: &[&str] = &["item=long sword", "xl=5"];

fn until(id: &str) -> Until {
    Until::Outcome(id.into())
}

#[test]
fn excalibur_takes_six_dips_at_eight_thirds_of_a_fountain() {
    let odds = trial(base(), Verb::Dip, SWORD).odds_until(until("excalibur")).unwrap();
    let wait = odds.repetition.clone().unwrap();
    // One dip in six brings it, and three fountains in eight.
    assert_eq!((wait.tries, wait.fountains), (Some(fraction("6")), Some(fraction("8/3"))));
    // A dip brings a demon 5/6 × 1/30 of the time, which is a sixth as often as the sword.
    assert_eq!(
        [odds.chance("excalibur"), odds.chance("demon")],
        [Some(fraction("1")), Some(fraction("1/7"))]
    );
}

#[test]
fn the_odds_until_an_outcome_agree_with_the_dice() {
    const TRIALS: usize = 1500;
    let cases = [
        (base(), Verb::Dip, SWORD, "excalibur"),
        (rules_with(&["nethack-3.6.7"]), Verb::Dip, SWORD, "excalibur"),
        (base(), Verb::Quaff, &["fountain=unknown"], "magic_boon"),
        (base(), Verb::Quaff, &["town=true", "hp=6"], "dry_up"),
        (base(), Verb::Quaff, &["fountain=magic", "hp=6"], "snakes"),
        (base(), Verb::Dip, &["item=2 potions of healing"], "watered"),
        (base(), Verb::Apply, &["item=crystal ball"], "search"),
        (base(), Verb::Pray, &[], "humbled"),
    ];
    for (rules, verb, settings, goal) in cases {
        let (mut trial, mut counts) = (trial(rules, verb, settings), TrialCounts::default());
        let odds = trial.odds_until(until(goal)).unwrap();
        (0..TRIALS).for_each(|_| trial.run_until(until(goal), &mut counts).unwrap());
        assert!(counts.outcomes.keys().all(|id| odds.row(id.as_str().into()).is_some()));
        for row in &odds.rows {
            let count = counts.outcomes.get(row.id.as_str()).copied().unwrap_or(0);
            assert_about(count as usize, TRIALS, approximate(row.chance.as_ref().unwrap()));
        }
        let wait = odds.repetition.unwrap();
        for (name, expected) in [("tries", wait.tries), ("fountains", wait.fountains)] {
            let Some(expected) = expected.as_ref().map(approximate) else { continue };
            let values = &counts.amounts[name];
            let count: f64 = values.values().map(|&it| it as f64).sum();
            let moment = |power| {
                values
                    .iter()
                    .map(|(&it, &times)| (it as f64).powi(power) * times as f64)
                    .sum::<f64>()
                    / count
            };
            let error = ((moment(2) - moment(1).powi(2)) / count).sqrt();
            assert!(
                (moment(1) - expected).abs() <= 5.0 * error + 1e-9,
                "{goal}: {name} {}",
                moment(1)
            );
        }
    }
}

#[test]
fn a_goal_that_only_a_later_try_can_bring_is_not_taken_for_one_that_never_comes() {
    assert!(!trial(base(), Verb::Dip, &["item=mirror"]).never_gives("uncurse".into()));
    assert!(trial(base(), Verb::Dip, &["item=mirror", "xl=5"]).never_gives("excalibur".into()));
    assert!(trial(base(), Verb::Quaff, &["has=levitation"]).never_gives("refresh".into()));
}

#[test]
fn the_window_weighs_a_repeated_action_as_the_command_does_even_with_a_full_pack() {
    let rules = base();
    let game = Game::hall(1, &["fountain=unknown"]);
    let own = rules.levels[EngineLevel::Hall.id()].situation.iter().map(String::as_str);
    let own: Vec<_> = own.chain(["fountain=unknown", "hp=52", "str=16"]).collect();
    let questions = [
        (Verb::Quaff, None, "demon"),
        (Verb::Dip, Some("item=long sword"), "excalibur"),
        (Verb::Apply, Some("item=crystal ball"), "search"),
    ];
    for (verb, item, goal) in questions {
        let things =
            Situation::parse(&rules, item.into_iter().chain(["feature=fountain"])).unwrap();
        let query = game.known().query(&rules, Gamble::new(verb).amended(&things)).unwrap();
        let settings: Vec<_> = own.iter().copied().chain(item).chain(["int=10"]).collect();
        for until in [Until::Dry, until(goal)] {
            let expected = trial(base(), verb, &settings).odds_until(until).unwrap();
            let odds = query.weigh_repeated(&rules, until).unwrap();
            assert_eq!(
                (odds.chance(goal), odds.repetition),
                (expected.chance(goal), expected.repetition)
            );
        }
    }
}

#[test]
fn every_table_adds_up_or_says_that_its_rows_overlap() {
    let rules = base();
    let on_items = rules.items.values().flat_map(|def| {
        def.on
            .verbs()
            .chain([Verb::Dip])
            .map(|verb| (verb, vec![format!("item={}", def.name), "hp=9".to_owned()]))
    });
    let others = [
        (Verb::Quaff, "feature=sink"),
        (Verb::Sit, "feature=throne"),
        (Verb::Pray, "prayer_timeout=0"),
        (Verb::Quaff, "town=true"),
    ];
    let mut with_a_rest = 0;
    for (verb, settings) in on_items.chain(others.map(|(verb, it)| (verb, vec![it.to_owned()]))) {
        let odds = trial(base(), verb, &Vec::from_iter(settings.iter().map(String::as_str)))
            .odds()
            .unwrap();
        let is_main = odds.is_in_the_main_table();
        let main: Vec<_> = odds.possible().filter(|row| is_main(row) && !row.nested).collect();
        let Some(rows) = main.iter().map(|row| row.chance.as_ref()).sum::<Option<Chance>>() else {
            continue;
        };
        let total = rows + odds.rest.iter().map(|(_, chance)| chance).sum::<Chance>();
        assert!(
            main.is_empty() || total.is_one() != odds.overlaps,
            "{verb:?} {settings:?}: {total}"
        );
        with_a_rest += usize::from(!odds.rest.is_empty());
    }
    assert!(with_a_rest >= 30, "{with_a_rest}");
}

#[test]
fn the_rest_of_a_table_is_named_for_where_it_went() {
    let steps = r#"Roll([(id: "spill", label: "It spills", aside: true, then: [Stop]), (id: "dies", then: [Die]),
        (id: "shy", then: [Refuse("No.")]), (id: "quiet"), (id: "on", then: [Roll([(id: "a", label: "A")])])])"#;
    let rules =
        Mod::new(&format!(r#"(rules: [Patch(id: "quaff_fountain", then: [{steps}])])"#)).rules();
    let odds = trial(rules.clone(), Verb::Quaff, &[]).odds().unwrap();
    let rest = odds
        .rest
        .iter()
        .map(|(rest, chance)| format!("{} {chance}", odds.name_of_rest(&rules, *rest)));
    assert_eq!(
        Vec::from_iter(rest),
        ["Ended by “Death” 1/5", "Ended by “It spills” 1/5", "Refused 1/5", "None of these 1/5"]
    );
}

#[test]
fn a_row_says_what_it_does_with_the_figures_of_this_situation() {
    let does = |verb, settings: &[&str], id: &str| {
        trial(base(), verb, settings).explained_odds().unwrap().1[&id.into()].clone()
    };
    assert_eq!(does(Verb::Quaff, &[], "snakes"), "Summons 2 to 6 water moccasins.");
    assert_eq!(does(Verb::Quaff, &[], "tepid"), "It changes nothing.");
    assert_eq!(does(Verb::Quaff, &[], "demon"), "Summons a water demon. Grants a wish (19.0%).");
    assert_eq!(
        does(Verb::Quaff, &[], "contaminated"),
        "Costs 1 to 10 HP. Costs 3 to 6 Strength. Abuses Constitution."
    );
    assert_eq!(does(Verb::Quaff, &["has=poison_resistance"], "contaminated"), "Costs 1 to 4 HP.");
    assert!(
        does(Verb::Quaff, &["carry=ruby"], "curse_items")
            .ends_with("in your pack: makes the item cursed (20.0%).")
    );
    assert!(does(Verb::Dip, &["item=ruby"], "coins").starts_with("Gives 7 to 55 gold."));
    assert!(
        does(Verb::Apply, &["item=crystal ball", "seek=|"], "search").contains("far-off place")
    );
    let gain = does(Verb::Eat, &["item=yeti corpse"], "gain:cold_resistance:permanent");
    assert_eq!(gain, "Cold resistance, for good. Cold does you no harm.");
}

#[test]
fn a_row_knows_the_line_that_gives_its_weight() {
    let line_with =
        |text: &str, words| text.lines().position(|line| line.contains(words)).unwrap() + 1;
    let pack = Mod::new(&format!("\n\n{}", quaff_rows(r#"Patch(id: "gem", weight: 5)"#)));
    let rules = pack.rules();
    let quaff = ScriptId::Feature("fountain".into(), Verb::Quaff.into());
    let only_line = |script: ScriptId, id: &str| {
        script.lines_of(&rules, id.into()).join(" ").replace('\\', "/")
    };
    let snakes = line_with(include_str!("../../assets/rules/quaff.ron"), r#""Moccasins""#);
    assert!(only_line(quaff, "snakes").ends_with(&format!("rules/quaff.ron:{snakes}")));
    assert!(only_line(quaff, "gem").ends_with("pack.ron:3"));
    let yeti = line_with(include_str!("../../assets/things/corpses.ron"), r#"(id: "yeti_corpse""#);
    let gain = only_line(
        ScriptId::Item("yeti_corpse".into(), Verb::Eat.into()),
        "gain:cold_resistance:permanent",
    );
    assert!(gain.ends_with(&format!("corpses.ron:{yeti}")), "{gain}");
}

#[test]
fn the_ways_to_an_intrinsic_come_best_first_with_their_risks() {
    let ways = IntrinsicWay::all(&base(), "poison_resistance".into());
    assert!(ways.is_sorted_by(|a, b| a.chance >= b.chance));
    assert_eq!(
        (&*ways[0].how, ways[0].lasts),
        ("Eat a green dragon corpse", IntrinsicDuration::Permanent)
    );
    let bee = ways.iter().find(|way| way.how.contains("killer bee")).unwrap();
    assert_eq!(
        (bee.chance.clone(), &*bee.written_risks(&base())),
        (Some(fraction("3/10")), "Poisoned 80.0%")
    );
}
