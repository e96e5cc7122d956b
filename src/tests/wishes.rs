//! Writing items, and wishing for them.

use super::harness::{Game, HERO, Mod, base};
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
        ("boots of speed", "pair of speed boots"),
        ("2 pairs of levitation boots", "2 pairs of boots of levitation"),
        ("fireproof +2 speed boots", "rustproof +2 pair of speed boots"),
        ("polymorph wand", "wand of polymorph (5)"),
        ("3 healing potions", "3 potions of healing"),
        ("blessed, greased +2 GDSM", "blessed greased +2 gray dragon scale mail"),
        ("a set of grey dragon scale mail", "gray dragon scale mail"),
        ("rdsm", "red dragon scale mail"),
        ("AoR", "amulet of reflection"),
        ("PYEC", "Platinum Yendorian Express Card"),
        ("2 blessed ?oCharging", "2 blessed scrolls of charging"),
        ("grease", "can of grease (5)"),
        ("ring of polymorph", "ring of polymorph"),
        ("leather armour", "leather armor"),
        ("corpse of a yeti", "yeti corpse"),
        ("wand of death (0:3)", "wand of death (3)"),
    ] {
        assert_eq!(base().parse_item(typed).unwrap().describe(&base()), meant);
    }
}

#[test]
fn an_ambiguous_name_offers_its_candidates_and_is_never_guessed() {
    for (typed, one, other) in [
        ("polymorph", "ring of polymorph", "wand of polymorph"),
        ("speed", "potion of speed", "speed boots"),
        ("ring of teleport", "ring of teleportation", "ring of teleport control"),
        ("BDSM", "blue dragon", "black dragon"),
        ("blessed dragon scale mail", "blessed white", "blessed gray"),
    ] {
        let error = base().parse_item(typed).unwrap_err().to_string();
        assert!(error.contains(one) && error.contains(other), "{error}");
        let offered = base().complete_item(typed);
        assert!(offered.len() > 1 && offered.iter().all(|it| !it.exact), "{typed}");
    }
    assert_eq!(base().complete_item("mirr")[0].item.kind.as_str(), "mirror");
    for absent in [
        "magic lamp",
        "silver dragon scale mail",
        "water walking boots",
        "ring of invisible",
        "blessed",
    ] {
        assert!(
            base().parse_item(absent).is_err()
                && base().complete_item(absent).iter().all(|it| !it.exact)
        );
    }
}

#[test]
fn the_article_suits_the_next_word() {
    let rules = Mod::new(
        r#"(items: [(id: "uniform", name: "uniform", class: "tool", sprite: "mirror"),
                    (id: "xray", name: "x-ray", article: "an", class: "tool", sprite: "mirror")])"#,
    )
    .rules();
    for phrase in
        ["a uniform", "an x-ray", "a blessed x-ray", "a cursed apple", "an apple", "a +8 dagger"]
    {
        assert_eq!(rules.parse_item(phrase).unwrap().indefinite(&rules), phrase);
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
