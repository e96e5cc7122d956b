//! Writing items, and wishing for them.

use super::harness::{Game, HERO, base};
use crate::game::{Answer, Direction, GameEvent, PlayerAction, Position, Prompt};

#[test]
fn items_are_read_as_people_write_them() {
    for (typed, meant) in [
        ("A Long Sword", "long sword"),
        ("  blessed GREASED rustproof +2 long sword ", "blessed greased rustproof +2 long sword"),
        ("-1 cursed dagger", "cursed -1 dagger"),
        ("three rubies", "3 rubies"),
        ("potions of healing", "potion of healing"),
        ("the amulet of yendor", "Amulet of Yendor"),
        ("potion of holy water", "blessed potion of water"),
        ("pick axe", "pick-axe"),
        ("long_sword", "long sword"),
        ("200 zorkmids", "200 gold pieces"),
    ] {
        assert_eq!(base().parse_item(typed).unwrap().describe(&base()), meant);
    }
}

#[test]
fn a_misspelt_item_gets_a_suggestion() {
    for (typed, meant) in [
        ("lnog sword", "`long sword`"),
        ("blesed +2 long swrod", "`blessed +2 long sword`"),
        ("excal", "Excalibur"),
    ] {
        let error = base().parse_item(typed).unwrap_err().to_string();
        assert!(error.contains("did you mean") && error.contains(meant), "{error}");
    }
}

fn wishing(settings: &[&str]) -> Game {
    let mut game = Game::room(1, settings);
    assert!(game.quaff("demon_wish").events.contains(&GameEvent::Asked(Prompt::Wish)));
    game
}

fn wish(text: &str) -> PlayerAction {
    PlayerAction::Answer(Answer::Wish(base().parse_item(text).unwrap()))
}

#[test]
fn a_grateful_demon_waits_grants_one_wish_and_vanishes() {
    let mut game = wishing(&[]);
    assert!(!game.events.contains(&GameEvent::TimePassed));
    assert_eq!(
        game.step(Direction::West).act(PlayerAction::Answer(Answer::Yes)).hero::<Position>().square,
        HERO
    );
    assert_eq!(game.monsters("water_demon").len(), 1);
    assert!(game.act(wish("blessed +2 mace")).events.contains(&GameEvent::TimePassed));
    assert!(game.monsters("water_demon").is_empty());
    assert_eq!(game.act(wish("ruby")).inventory_names(), ["blessed +2 mace"]);
}

#[test]
fn an_impossible_wish_is_not_spent_and_a_greedy_one_is_trimmed() {
    let mut game = wishing(&["carry=excalibur"]);
    game.act(wish("Amulet of Yendor")).act(wish("Excalibur")).act(wish("9 +9 daggers"));
    assert_eq!(game.inventory_names(), ["+0 Excalibur", "+3 dagger"]);
}

#[test]
fn a_declined_wish_ends_the_turn() {
    let mut game = wishing(&[]);
    assert!(game.act(PlayerAction::Answer(Answer::No)).events.contains(&GameEvent::TimePassed));
    assert!(game.inventory().is_empty() && game.monsters("water_demon").is_empty());
}

#[test]
fn a_wish_that_will_not_fit_in_the_pack_lands_underfoot() {
    let mut game = wishing(&[&format!("carry={}", ["dagger"; 52].join(","))]);
    game.act(wish("mace"));
    assert_eq!(game.lying_items(), [(HERO, base().parse_item("mace").unwrap())]);
}
