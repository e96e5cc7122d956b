//! Water as the clock and the cure.

use bevy::prelude::IVec2;

use super::beside;
use crate::{
    game::{NewGame, PlayerAction},
    rules::{Stat, Verb},
    tests::harness::{Game, Mod},
};

const TASTELESS: &str =
    r#"rules: [Replace(id: "quaff_plain", then: []), Replace(id: "quaff_magic", then: [])]"#;

#[test]
fn thirst_comes_and_then_kills_in_a_descent_alone() {
    let mut game = beside("fountain", "", 1, &["water_left=8"]);
    assert!(!game.wait(5).has("thirsty") && game.wait(15).has("thirsty"));
    assert!(game.wait_until(600, |game| game.hp() == 0));
    game.assert_said("thirst");
    assert!(!Game::room(1, &[]).wait(460).has("thirsty"));
}

#[test]
fn a_sip_ends_thirst_and_gives_more_than_a_bottle() {
    let parched = || {
        let mut game =
            beside("fountain", TASTELESS, 1, &["water_left=1", "hp=500", "carry=potion of water"]);
        assert!(game.wait_until(20, |game| game.has("parched")));
        game
    };
    let (mut sipped, mut bottled) = (parched(), parched());
    assert!(!sipped.act(PlayerAction::Quaff).has("parched"));
    assert!(
        bottled.apply(Verb::Quaff, "potion of water").counter("water_left")
            < sipped.counter("water_left")
    );
}

#[test]
fn a_sip_heals_more_than_ten_turns_of_rest() {
    let hurt =
        format!(r#"{TASTELESS}, rules: [Patch(id: "hero_starts", then: Append([Set("hp", 5)]))]"#);
    let start = || beside("fountain", &hurt, 1, &["hp=60"]);
    assert!(start().act(PlayerAction::Quaff).hp() > start().wait(10).hp());
}

#[test]
fn a_large_corpse_gives_health_and_water_in_a_descent_alone() {
    let after_eating = |corpse: &str, descent| {
        let carry = format!("carry={corpse}");
        let mut game = Game::room(1, &[descent, "hp=50", "water_left=10", &carry]);
        game.apply(Verb::Eat, corpse);
        (game.known().stat(Stat::MaxHp), game.counter("water_left"))
    };
    assert_eq!(after_eating("xorn corpse", "descent=1"), (56, 12));
    assert_eq!(after_eating("sewer rat corpse", "descent=1"), (50, 10));
    assert_eq!(after_eating("xorn corpse", "descent=0"), (50, 10));
}

#[test]
fn a_floors_threat_is_in_its_water_unless_the_hero_resists_it() {
    let rules = Mod::new(&format!("({TASTELESS})")).rules();
    let hp_after_a_sip = |has: &str| {
        let mut game =
            Game::start(rules.clone(), NewGame::descent(1), &["floor=forge", "hp=900", has]);
        let fountain = game.features("fountain")[0];
        game.place_hero(fountain + IVec2::X)
            .act(PlayerAction::Quaff)
            .before_monsters_moved()
            .stat(Stat::Hp)
    };
    assert!(hp_after_a_sip("has=stealth") < 900 && hp_after_a_sip("has=fire_resistance") == 900);
}
