//! What makes a Descent's fights readable.

use bevy::prelude::*;

use crate::{
    game::{Direction, NewGame},
    rules::Stat,
    tests::harness::{Game, Lab, base, fraction, furnished},
};

#[test]
fn the_chances_to_hit_and_be_hit_are_exact() {
    // Level 1, against armour class 7: d20 < 10. A level-0 jackal, against armour class 10: d20 < 20.
    let mut game = Game::room(1, &["monster=jackal"]);
    let jackal = game.monsters("jackal")[0];
    assert_eq!(
        game.known().hit_chances_at(&base(), jackal),
        Some((fraction("9/20"), Some(fraction("19/20"))))
    );
}

#[test]
fn a_kraken_keeps_to_the_water_and_drowns_whom_it_holds() {
    let rules = furnished(&[(9, 9, r#"terrain: "pool", monster: "kraken""#)]);
    let mut game = Game::start(rules, NewGame::empty_room(1), &["hp=100000"]);
    assert!(game.wait_until(800, |game| game.log().contains("drags you under")) && game.hp() == 0);
    assert_eq!(game.monsters("kraken"), [IVec2::new(9, 9)]);
}

#[test]
fn what_comes_out_of_the_water_drains_away_in_a_descent_but_not_in_the_hall() {
    let snakes = r#"rules: [Replace(id: "hero_waits", then: [If(when: "turn < 2", then: [Run("snakes")])])]"#;
    let mut game = super::beside("fountain", snakes, 1, &["hp=5000", "has=poison_resistance"]);
    assert!(!game.wait(1).monsters("water_moccasin").is_empty());
    assert!(game.wait(8).monsters("water_moccasin").is_empty());
    assert!(!Game::room(1, &[]).quaff("snakes").wait(30).monsters("water_moccasin").is_empty());
}

#[test]
fn a_breath_is_announced_a_move_ahead_and_can_be_stepped_out_of() {
    let map = ["##########", "#........#", "#@.....D.#", "#........#", "##########"];
    let rooted = r#"monsters: [Patch(id: "red_dragon", speed: 12, abilities: [Aquatic, Swims])]"#;
    let legend = [('D', r#"terrain: "pool", monster: "red_dragon""#)];
    let [stayed, stepped] = [false, true].map(|steps| {
        let mut lab = Lab::new(&map, &legend, rooted, &["hp=5000"]);
        assert!(lab.wait_until(200, |game| game.log().contains("takes aim")));
        assert_eq!(lab.hp(), 5000);
        if steps {
            lab.step(Direction::North);
        }
        lab.wait_until(60, |game| game.log().contains("breathes"))
    });
    assert!(stayed && !stepped);
}

#[test]
fn a_leprechaun_drops_the_gold_that_it_took() {
    let legend = [('l', r#"monster: "leprechaun""#)];
    let mut lab =
        Lab::new(&["#####", "#@l>#", "#####"], &legend, "", &["hp=5000", "gold=1000", "xl=20"]);
    assert!(lab.wait_until(200, |game| game.known().stat(Stat::Gold) < 1000));
    for _ in 0..50 {
        let Some(&thief) = lab.monsters("leprechaun").first() else { break };
        let way = Direction::of((thief - lab.square()).signum()).unwrap();
        lab.step(way);
    }
    assert!(lab.monsters("leprechaun").is_empty(), "{}", lab.log());
    let gold = lab.lying_items().into_iter().filter(|(_, it)| it.kind.as_str() == "gold");
    assert_eq!(gold.map(|(_, it)| it.count).sum::<i64>() + lab.known().stat(Stat::Gold), 1000);
}
