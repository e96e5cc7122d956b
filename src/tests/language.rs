//! The rule language: its arithmetic, and its three readings of one rule.

use super::harness::{Draft, Game, HERO, fraction, trial};
use crate::{
    game::{
        Direction, GameEvent, NewGame, PlayerAction, Position, headless::TrialCounts, world::Purse,
    },
    rules::{Rules, Verb},
};

/// Rules in which quaffing does only `steps`.
fn quaffing(steps: &str) -> std::sync::Arc<Rules> {
    Draft::new()
        .edit(
            "rules/fountain.ron",
            r#"Quaff: [Run("quaff_fountain")]"#,
            &format!("Quaff: [{steps}]"),
        )
        .rules()
}

fn row_when(id: &str, condition: &str) -> String {
    format!(r#"First([(id: "{id}", label: "{id}", when: "{condition}")]),"#)
}

#[test]
fn expressions_follow_the_usual_precedence() {
    let sums = [
        ("2 + 3 * 4", 14),
        ("10 - 3 - 2", 5),
        ("-2 * -(1 + 2)", 6),
        ("7 / 2 + -7 / 2", -1),
        ("7 / -2", -4),
        ("-7 / -2", 3),
        ("7 % -2", -1),
        ("-7 % 2", 1),
        ("not 1 == 2 and 3 > 2", 1),
        ("1 or 0 and 0", 1),
        ("0 and 1 / 0", 0),
        ("if(lawful, min(xl, 5), pow(2, 3)) + max(str, 3) % 4", 3),
        ("3D1 + d(height - 23) + dice(2, 1)", 6),
    ];
    let steps: String = sums.iter().map(|(sum, _)| format!("Tally({sum:?}, {sum:?}),")).collect();
    let mut counts = TrialCounts::default();
    trial(quaffing(&steps), Verb::Quaff, &[]).run(&mut counts).unwrap();
    for (sum, value) in sums {
        assert_eq!(counts.amounts[sum], [(value, 1)].into(), "{sum}");
    }
}

#[test]
fn a_rule_reads_each_stat_as_the_game_keeps_it() {
    for (steps, condition, chance) in [
        (r#"Add("hp", 99), Add("max_hp", 3), Set("hp", "max_hp")"#, "hp == 23", "1"),
        (r#"Add("hp", "d6"), Set("$hp", "hp")"#, "$hp == 20", "1/2"),
        (r#"Add("max_hp", "-d6")"#, "hp == 16", "2/3"),
        (r#"Add("luck", 99), Add("luck", "-d2")"#, "luck == 9", "1/2"),
        (r#"Add("gold", -99), Add("gold", 5)"#, "gold == 5", "1"),
    ] {
        let rules = quaffing(&format!(r#"Add("hp", -4), {steps}, {}"#, row_when("so", condition)));
        let odds = trial(rules, Verb::Quaff, &["hp=20", "gold=7"]).odds().unwrap();
        assert_eq!(odds.chance("so").unwrap(), fraction(chance), "{steps}");
    }
}

#[test]
fn stored_dice_are_enumerated_only_if_a_condition_reads_them() {
    let steps = format!(
        r#"Set("$huge", "100d100"), Set("$a", "d6"), Set("$b", "$a + d6"), Damage("$huge / 100"), {}"#,
        row_when("seven", "$b == 7 and $a > 4")
    );
    let rules = quaffing(&steps);
    assert_eq!(
        trial(rules.clone(), Verb::Quaff, &[]).odds().unwrap().chance("seven").unwrap(),
        fraction("2/36")
    );
    for seed in 0..20 {
        Game::start(rules.clone(), NewGame::empty_room(seed), &[]).quaff("seven");
    }
}

#[test]
fn a_rule_with_too_many_branches_is_refused_odds_but_still_plays() {
    let rules = quaffing(&row_when("high", "d300 + d300 >= 2"));
    assert!(
        trial(rules.clone(), Verb::Quaff, &[]).odds().unwrap_err().to_string().contains("too many")
    );
    assert!(
        Game::start(rules, NewGame::empty_room(1), &[]).act(PlayerAction::Quaff).came_up("high")
    );
}

#[test]
fn a_fault_in_play_names_its_place_and_the_game_goes_on() {
    let mut game =
        Game::start(quaffing(r#"Add("gold", 5), Damage("1 / luck")"#), NewGame::empty_room(1), &[]);
    let [GameEvent::Faulted(fault), ..] = &game.act(PlayerAction::Quaff).events[..] else {
        panic!("no fault")
    };
    assert!(
        ["fountain.ron:12:", "division by zero"]
            .iter()
            .all(|part| fault.to_string().contains(part)),
        "{fault}"
    );
    assert_eq!(game.hero::<Purse>().0, 0);
    assert_eq!(game.step(Direction::West).hero::<Position>().square.x, HERO.x - 1);
}
