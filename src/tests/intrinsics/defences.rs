//! Resistances, and the other intrinsics that keep harm off.

use bevy::math::IVec2;

use super::{asleep, breathing, compare, is_hurt, monster, trap};
use crate::{
    game::{
        Action, Aim, Direction, GameEvent, Monster, NewGame, PlayerAction,
        world::{Experience, Nutrition},
    },
    rules::Verb,
    tests::harness::{Game, assert_about, base, furnished},
};

fn zapped(wand: &'static str) -> impl Fn(&mut Game) -> i64 {
    move |game| game.apply(Verb::Zap, wand).hp()
}

#[test]
fn resistances_turn_breath_aside() {
    for (intrinsic, kind) in [
        ("cold_resistance", "white_dragon"),
        ("fire_resistance", "red_dragon"),
        ("shock_resistance", "blue_dragon"),
        ("disintegration_resistance", "black_dragon"),
        ("poison_resistance", "green_dragon"),
        ("magic_resistance", "gray_dragon"),
    ] {
        assert_eq!(
            compare(intrinsic, &breathing(kind), &[], is_hurt),
            [true, false],
            "{intrinsic}"
        );
    }
}

#[test]
fn cold_resistance_covers_a_jellys_frost() {
    let strike =
        |game: &mut Game| (0..6).any(|_| game.step(Direction::West).log().contains("Frost bites"));
    assert_eq!(
        compare(
            "cold_resistance",
            &furnished(&[(9, 9, &monster("blue_jelly"))]),
            &["luck=10"],
            strike
        ),
        [true, false]
    );
}

#[test]
fn fire_resistance_covers_fire_traps() {
    assert_eq!(
        compare("fire_resistance", &trap("fire_trap"), &[], |game| game.step(Direction::West).hp()
            < 1000),
        [true, false]
    );
}

#[test]
fn disintegration_resistance_covers_wands_of_death_and_angry_gods() {
    assert_eq!(
        compare(
            "disintegration_resistance",
            &base(),
            &["carry=wand of death"],
            zapped("wand of death")
        ),
        [0, 1000]
    );
    let smitten = |game: &mut Game| game.force(Action::new(Verb::Pray), "smitten").hp() > 0;
    assert_eq!(compare("disintegration_resistance", &base(), &["anger=5"], smitten), [false, true]);
}

#[test]
fn disintegration_takes_the_shield_then_the_mail_then_the_life() {
    let mut game = Game::start(
        breathing("black_dragon"),
        NewGame::empty_room(1),
        &["wear=chain mail, small shield"],
    );
    assert!(
        game.wait_until(30, |game| game.inventory().len() == 1)
            && game.inventory_names() == ["chain mail"]
    );
    assert!(game.wait_until(30, |game| game.hp() == 0) && game.inventory().is_empty());
}

#[test]
fn sleep_resistance_covers_gas_wands_and_bites() {
    let slept = |game: &mut Game| game.log().contains("Sleep overcomes you");
    assert_eq!(
        compare("sleep_resistance", &trap("sleeping_gas_trap"), &[], |game| slept(
            game.step(Direction::West)
        )),
        [true, false]
    );
    assert_eq!(
        compare("sleep_resistance", &base(), &["carry=wand of sleep"], |game| slept(
            game.apply(Verb::Zap, "wand of sleep")
        )),
        [true, false]
    );
    assert_eq!(
        compare("sleep_resistance", &base(), &["monster=homunculus"], |game| game
            .wait_until(80, slept)),
        [true, false]
    );
}

#[test]
fn poison_resistance_covers_sickness_but_not_tainted_meat() {
    let quaff = |game: &mut Game| game.apply(Verb::Quaff, "potion of sickness").hp() < 1000;
    assert_eq!(
        compare("poison_resistance", &base(), &["carry=potion of sickness"], quaff),
        [true, false]
    );
    let eat = |game: &mut Game| game.apply(Verb::Eat, "tainted meat").wait(20).hp();
    assert_eq!(compare("poison_resistance", &base(), &["carry=tainted meat"], eat), [0, 0]);
}

#[test]
fn magic_resistance_covers_the_three_magical_traps() {
    let stepped = |kind, settings: &[&str], check: fn(&mut Game) -> bool| {
        compare("magic_resistance", &trap(kind), settings, |game| check(game.step(Direction::West)))
    };
    assert_eq!(
        stepped("anti_magic_field", &["carry=wand of fire"], |game| game.inventory()[0].1.charges
            == 4),
        [true, false]
    );
    assert_eq!(
        stepped("teleportation_trap", &[], |game| game.square() != IVec2::new(9, 9)),
        [true, false]
    );
    assert_eq!(
        stepped("polymorph_trap", &["has=polymorph_control"], |game| game
            .count(|it| matches!(it, GameEvent::Asked(_)))
            == 1),
        [true, false]
    );
}

#[test]
fn reflection_sends_a_ray_back() {
    let outcome = |game: &mut Game| {
        game.wait_until(40, |game| game.monsters("gnomish_wizard").is_empty());
        (game.hp() < 1000, game.monsters("gnomish_wizard").len(), game.hero::<Experience>().points)
    };
    assert_eq!(
        compare("reflection", &breathing("gnomish_wizard"), &[], outcome),
        [(true, 1, 0), (false, 0, 0)]
    );
}

#[test]
fn a_ray_hits_all_in_its_path_and_bounces_off_walls() {
    let rules = furnished(&[
        (8, 9, r#"terrain: "wall""#),
        (10, 7, &asleep("jackal")),
        (10, 6, &asleep("hell_hound")),
        (10, 5, &asleep("kobold")),
    ]);
    let mut game = Game::start(rules, NewGame::empty_room(1), &["carry=wand of fire"]);
    let wand = game.item("wand of fire");
    game.act(PlayerAction::Do(Action::on(Verb::Zap, wand).aimed(Aim::Direction(Direction::North))));
    assert_eq!((game.all::<Monster>().len(), game.monsters("hell_hound").len()), (1, 1));
    game.act(PlayerAction::Do(Action::on(Verb::Zap, wand).aimed(Aim::Direction(Direction::West))))
        .assert_said("Flames engulf you");
}

#[test]
fn protection_turns_blows_aside() {
    let hits = |game: &mut Game| (0..300).filter(|_| game.wait(1).log().contains("snaps")).count();
    let [bare, warded] = compare("protection", &base(), &["monster=jackal", "protection=10"], hits);
    assert_about(bare, 300, 19.0 / 20.0);
    assert_about(warded, 300, 9.0 / 20.0);
}

#[test]
fn regeneration_heals_every_turn_and_costs_food() {
    let rest = |game: &mut Game| {
        let before = game.apply(Verb::Zap, "wand of fire").apply(Verb::Zap, "wand of fire").hp();
        (game.wait(10).hp() - before, 900 - game.hero::<Nutrition>().0)
    };
    assert_eq!(
        compare("regeneration", &base(), &["carry=wand of fire"], rest),
        [(0, 12), (10, 18)]
    );
    assert_eq!(Game::room(1, &["carry=staff of aesculapius"]).wait(10).hero::<Nutrition>().0, 890);
}
