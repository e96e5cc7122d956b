//! Bends and reactions.

use super::{room, rules_of};
use crate::{
    game::{Action, Direction, GameEvent, headless::TrialCounts},
    rules::{Stat, Tone, Verb, odds::Until},
    tests::harness::{assert_about, chance, counts, fraction, trial},
};

/// A fountain of three rows, and an apple and a dagger with these fields.
fn with_charms(apple: &str, dagger: &str) -> String {
    format!(
        r#"features: [Patch(id: "fountain", on: {{Quaff: [Roll([
            (id: "foul", label: "Foul", tone: Bad, weight: 3, then: [Damage(1)]),
            (id: "flat", label: "Flat", weight: 2),
            (id: "fine", label: "Fine", tone: Good, then: [Add("gold", 1)]),
        ])]}})], items: [Patch(id: "apple", {apple}), Patch(id: "dagger", {dagger})]"#
    )
}

#[test]
fn bends_combine_and_the_dice_obey_them() {
    let bend = |row: &str, does: &str| format!(r#"bends: [(row: "{row}", does: {does})]"#);
    for (apple, dagger, fine) in [
        (bend("foul", "Strike"), String::new(), "1/3"),
        (r#"bends: [(every: Bad, does: Weigh("2 * $weight"))]"#.to_owned(), String::new(), "1/9"),
        (bend("fine", r#"Weigh("$weight + 2")"#), bend("fine", r#"Weigh("$weight * 5")"#), "3/4"),
        (bend("foul", "RollTwice(Better)"), String::new(), "11/36"),
        (bend("foul", "RollTwice(Worse)"), String::new(), "1/36"),
        (bend("foul", "Strike"), bend("flat", "RollTwice(Better)"), "5/9"),
    ] {
        let mut trial =
            trial(rules_of(&with_charms(&apple, &dagger)), Verb::Quaff, &["carry=apple, dagger"]);
        let odds = trial.odds().unwrap();
        assert_eq!(odds.chance("fine"), Some(fraction(fine)), "{apple} {dagger}");
        assert_eq!(odds.row("fine".into()).unwrap().unbent, Some(fraction("1/6")));
        assert!(odds.causes.iter().any(|it| it.name == "apple" && it.line.contains(".ron:")));
        let share = crate::rules::odds::approximate(&fraction(fine));
        assert_about(counts(&mut trial, 3000).outcomes["fine"] as usize, 3000, share);
    }
}

#[test]
fn a_bend_holds_only_while_its_source_is_held_and_its_condition_holds() {
    let rules = rules_of(&with_charms(
        "",
        r#"bends: [(row: "foul", when: "self.equipped", does: Strike)]"#,
    ));
    let foul = |settings| chance(&rules, Verb::Quaff, settings, "foul");
    assert_eq!([foul(&[]), foul(&["carry=dagger"]), foul(&["wear=dagger"])], ["1/2", "1/2", "0"]);
}

#[test]
fn a_bend_replaces_or_extends_a_rows_steps() {
    let apple = r#"bends: [(row: "foul", label: "Sweetened", tone: Good, does: Instead([Add("gold", 10), Add("self.count", -1)]))]"#;
    let rules =
        rules_of(&with_charms(apple, r#"bends: [(row: "foul", does: Also([Add("gold", 100)]))]"#));
    let mut game = room(&rules, &["carry=apple, dagger", "hp=9"]);
    assert_eq!(
        (game.quaff("foul_by_apple").known().stat(Stat::Gold), game.hp(), game.inventory().len()),
        (110, 9, 1)
    );
    assert_eq!((game.quaff("foul").known().stat(Stat::Gold), game.hp()), (210, 8));
}

#[test]
fn reactions_come_in_the_stated_order_after_the_rule_that_caused_them() {
    let says = |text| format!(r#"reactions: [(to: Outcome("fine"), then: [Say("{text}.")])]"#);
    let others = format!(
        r#"roles: [Patch(id: "healer", {})], intrinsics: [Patch(id: "speed", {})]"#,
        says("Role"),
        says("Intrinsic")
    );
    let rules = rules_of(&format!("{}, {others}", with_charms(&says("Apple"), &says("Dagger"))));
    room(&rules, &["carry=dagger, apple", "has=speed", "role=healer"])
        .quaff("fine")
        .assert_said("Role. Intrinsic. Dagger. Apple.");
}

#[test]
fn every_event_has_its_reaction() {
    let rules = rules_of(
        r#"items: [Patch(id: "apple", reactions: [
            (to: Summoned, then: [Say("Enter {foe}.")]), (to: Killed, then: [Say("Exit {foe}.")]), (to: Dried, then: [Say("Dry.")]),
            (to: Damaged, then: [Say("Ow, {$value}.")]), (to: Gained("see_invisible"), then: [Say("Oh.")]),
        ])]"#,
    );
    let game = |more| room(&rules, &["carry=apple", more]);
    game("gold=0").quaff("nymph").assert_said("Enter the water nymph.");
    game("gold=0").quaff("dry_up").assert_said("Dry.");
    game("gold=0").quaff("contaminated").assert_said("Ow, ");
    game("gold=0").quaff("see_invisible").assert_said("Oh.");
    let mut fight = room(&rules, &["carry=apple", "monster=jackal", "foe.hp=1", "xl=30"]);
    let way = Direction::of(fight.monsters("jackal")[0] - fight.square()).unwrap();
    fight.step(way).assert_said("Exit the jackal.");
}

#[test]
fn a_row_with_no_label_still_lends_its_messages_its_tone() {
    let rules = rules_of(&with_charms(
        r#"reactions: [(to: Outcome("flat"), then: [Roll([(id: "a", tone: Good, then: [Say("In.")])]), Say("Out.")])]"#,
        "",
    ));
    let mut game = room(&rules, &["carry=apple"]);
    game.quaff("flat");
    for (text, tone) in [("In.", Tone::Good), ("Out.", Tone::Neutral)] {
        assert_eq!(game.count(|it| *it == GameEvent::Said(text.to_owned(), tone)), 1);
    }
}

#[test]
fn the_odds_allow_for_a_reaction_that_kills() {
    let rules = rules_of(&with_charms(
        r#"reactions: [(to: Outcome("flat"), then: [If(when: "chance(1, 2)", then: [Die])])]"#,
        "",
    ));
    assert_eq!(chance(&rules, Verb::Quaff, &["carry=apple"], "death"), "1/6");
}

#[test]
fn a_loop_of_reactions_is_cut_off_with_its_place() {
    let rules = rules_of(&with_charms(r#"reactions: [(to: Damaged, then: [Damage(1)])]"#, ""));
    let mut game = room(&rules, &["carry=apple"]);
    let is_placed = |event: &GameEvent| matches!(event, GameEvent::Faulted(it) if it.to_string().contains("pack.ron:"));
    assert!((0..20).any(|_| game.act(Action::new(Verb::Quaff).into()).count(is_placed) == 1));
    assert!(game.hp() > 980);
}

#[test]
fn a_repeated_action_wears_a_charm_down_and_tells_its_saves_from_the_row_that_they_replace() {
    let rules = rules_of(
        r#"counters: [(id: "saves", of: Item, range: (0, 2))], items: [Patch(id: "apple", bends: [(row: "dry_up", does: Instead([
            Add("self.saves", 1), If(when: "self.saves == 2", then: [Set("self.count", 0)]),
        ]))])]"#,
    );
    let once = |outcome| chance(&rules, Verb::Quaff, &["carry=apple"], outcome);
    assert_eq!([once("dry_up"), once("dry_up_by_apple")], ["0", "1/3"]);
    for (saves, tries) in [("saves=0", 9.0), ("saves=1", 6.0)] {
        let (mut trial, mut counts) =
            (trial(rules.clone(), Verb::Quaff, &["carry=apple", saves]), TrialCounts::default());
        let odds = trial.odds_until(Until::Dry).unwrap();
        assert_eq!(odds.row("snakes".into()).unwrap().unbent, Some(fraction("3/32")));
        assert_eq!(odds.repetition.unwrap().tries, Some(fraction(&tries.to_string())));
        (0..1000).for_each(|_| trial.run_until(Until::Dry, &mut counts).unwrap());
        let played: i64 =
            counts.amounts["tries"].iter().map(|(tries, count)| tries * *count as i64).sum();
        assert!((played as f64 / 1000.0 - tries).abs() < 0.7, "{played}");
    }
}
