//! The `Ask` step.

use bevy::prelude::*;

use super::{reply, room, rules_of};
use crate::{
    game::{
        Action, Answer, GameEvent, NewGame, PlayerAction, Prompt, Save, playthrough::Playthrough,
    },
    rules::{Reply, Stat, Verb},
    tests::harness::{Game, HERO, chance, fraction, lab_pack},
};

fn on_quaffing(steps: &str) -> String {
    format!(r#"features: [Patch(id: "fountain", on: {{Quaff: [{steps}]}})]"#)
}

fn quaffed(steps: &str, settings: &[&str]) -> Game {
    let mut game = room(&rules_of(&on_quaffing(steps)), settings);
    game.act(Action::new(Verb::Quaff).into());
    game
}

fn offered(game: &Game) -> Vec<Reply> {
    let asked = game.events.iter().find_map(|it| {
        if let GameEvent::Asked(Prompt::Question(it)) = it { Some(it) } else { None }
    });
    asked.unwrap().replies()
}

const DOUBLE_OR_QUITS: &str = r#"Set("$pot", "d6"), Say("The pot is {$pot}."), Ask(text: "Double {$pot}?", for: Options([
    (id: "quits", then: [Add("gold", "$pot")]),
    (id: "cheat", when: "luck > 0"),
    (id: "double", then: [Roll([(id: "won", label: "Won", weight: "$pot", then: [Add("gold", "2 * $pot")]), (id: "lost", label: "Lost")])]),
]))"#;

#[test]
fn what_was_rolled_before_a_question_holds_after_it() {
    let mut game = quaffed(DOUBLE_OR_QUITS, &[]);
    let pot = (1..=6).find(|pot| game.log().contains(&format!("pot is {pot}"))).unwrap();
    assert_eq!(offered(&game), ["quits", "double"].map(|it| Reply::Choice(it.into())));
    let asking =
        game.known().asking.clone().unwrap().replying(Some(Reply::Choice("double".into())));
    let rules = game.app.world().resource::<crate::game::Rulebook>().clone();
    assert_eq!(
        asking.weigh(&rules).unwrap().chance("won"),
        Some(fraction(&format!("{pot}/{}", pot + 1)))
    );

    assert!(
        !game.act(reply(Reply::Choice("cheat".into()))).events.contains(&GameEvent::TimePassed)
    );
    game.act(reply(Reply::Choice("quits".into())));
    assert!(
        game.known().stat(Stat::Gold) == pot
            && game.log().is_empty()
            && game.events.contains(&GameEvent::TimePassed)
    );
}

#[test]
fn the_odds_are_those_of_the_answer_given() {
    let rules = rules_of(&on_quaffing(DOUBLE_OR_QUITS));
    assert_eq!(chance(&rules, Verb::Quaff, &["choose=quits"], "lost"), "0");
    assert_eq!(chance(&rules, Verb::Quaff, &["choose=double"], "lost"), "223/840");
}

#[test]
fn a_number_must_be_in_range_and_backing_out_takes_no_turn() {
    let steps = r#"Ask(text: "How much?", for: Number(1, "gold")), Add("gold", "-$value")"#;
    let mut game = quaffed(steps, &["gold=70"]);
    assert_eq!(offered(&game), [1, 5, 10, 50, 70].map(Reply::Number));
    assert_eq!(
        game.act(reply(Reply::Number(71))).act(reply(Reply::Number(33))).known().stat(Stat::Gold),
        37
    );
    game.act(Action::new(Verb::Quaff).into())
        .act(PlayerAction::Answer(Answer::No))
        .assert_said("Never mind.");
    assert!(!game.events.contains(&GameEvent::TimePassed));
    quaffed(steps, &["gold=0"]).assert_said("Never mind.");
}

#[test]
fn an_item_that_is_picked_becomes_the_rules_item() {
    let steps = r#"Ask(text: "Which?", for: Item("item.has(iron)")), Add("item.plus", 2)"#;
    let mut game = quaffed(steps, &["carry=apple, dagger, mace"]);
    let irons = offered(&game);
    assert_eq!(irons.len(), 2);
    assert!(
        game.act(reply(irons[1])).inventory_names().ends_with(&["+2 mace".to_owned()]),
        "{:?}",
        game.inventory_names()
    );
}

#[test]
fn a_square_that_is_picked_is_where_things_are_placed() {
    let mut game = quaffed(
        r#"Ask(text: "Where?", for: Square("$distance == 2")), Place(what: Item("apple"))"#,
        &[],
    );
    let pick = |y| PlayerAction::Answer(Answer::Square(HERO + IVec2::new(0, y)));
    assert!(game.act(pick(3)).lying_items().is_empty());
    assert_eq!(game.act(pick(2)).lying_items()[0].0, HERO + IVec2::new(0, 2));
}

#[test]
fn a_game_saved_at_a_question_goes_on_as_it_would_have() {
    let steps = format!(
        r#"{DOUBLE_OR_QUITS}, Ask(text: "And?", for: Number(0, 3)), Add("gold", "$value * $pot")"#
    );
    let rules = lab_pack(
        &["####", "#@{#", "####"],
        &[('{', r#"feature: "fountain""#)],
        &on_quaffing(&steps),
    )
    .rules();
    let actions = [
        Action::new(Verb::Quaff).into(),
        reply(Reply::Choice("double".into())),
        reply(Reply::Number(3)),
    ];
    for seed in 0..8 {
        let [mut straight, mut broken] =
            [(); 2].map(|()| Playthrough::new(rules.clone(), NewGame::descent(seed)));
        for action in actions.clone() {
            straight.act(action.clone());
            broken.act(action);
            broken = Playthrough::new(
                rules.clone(),
                Save::read(broken.save().written().as_bytes()).unwrap(),
            );
            assert_eq!(broken.prompt(), straight.prompt());
        }
        assert!(
            straight.known().stat(Stat::Gold) > 20
                && straight.save().replay().verify(rules.clone()).is_ok()
        );
        assert_eq!(broken.save().written(), straight.save().written());
    }
}

#[test]
fn a_hook_can_ask_too() {
    let rules = rules_of(
        r#"terrains: [Patch(id: "floor", on: {Enter: [Ask(text: "Toll?", for: Number(1, 2)), Add("gold", "$value")]})]"#,
    );
    let mut game = room(&rules, &[]);
    assert_eq!(offered(game.step(crate::game::Direction::West)).len(), 2);
    assert_eq!(game.act(reply(Reply::Number(2))).known().stat(Stat::Gold), 2);
}

#[test]
fn a_question_can_offer_some_of_its_options_at_random() {
    let options = String::from_iter(
        ["a", "b", "c", "d", "e"]
            .map(|it| format!(r#"(id: "{it}", then: [First([(id: "{it}", label: "")])]),"#)),
    );
    let steps = format!(r#"Ask(text: "Which?", at_most: 3, for: Options([{options}]))"#);
    assert_eq!(offered(&quaffed(&steps, &[])).len(), 3);
    assert_eq!(chance(&rules_of(&on_quaffing(&steps)), Verb::Quaff, &["choose=e"], "e"), "3/5");
}
