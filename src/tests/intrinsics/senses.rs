//! What the hero can perceive.

use bevy::math::IVec2;

use super::{CELL, asleep, compare, monster, walled_in};
use crate::{
    rules::Verb,
    tests::harness::{Game, base, furnished},
};

#[test]
fn esp_shows_what_is_near_through_walls_and_disguises() {
    let kinds =
        [(13, 9, "small_mimic"), (7, 9, "gargoyle"), (10, 12, "trapper"), (20, 9, "stalker")];
    let fields = kinds.map(|(x, y, kind)| (x, y, asleep(kind)));
    let rules = furnished(&fields.each_ref().map(|(x, y, fields)| (*x, *y, &**fields)));
    let shown = |game: &mut Game| {
        kinds.map(|(x, y, _)| game.known().monster_at(IVec2::new(x, y)).is_some())
    };
    assert_eq!(compare("esp", &rules, &[], shown), [[false; 4], [true, true, true, false]]);
    assert_eq!(
        compare("esp", &walled_in(&asleep("blue_jelly")), &[], |game| game
            .known()
            .monster_at(CELL)
            .is_some()),
        [false, true]
    );
}

#[test]
fn telepathy_shows_minds_only_to_the_blind() {
    let shown = |kind, settings: &[&str]| {
        compare("telepathy", &walled_in(&asleep(kind)), settings, |game| {
            game.known().monster_at(CELL).is_some()
        })
    };
    assert_eq!(
        [shown("yeti", &["has=blind"]), shown("yeti", &[]), shown("blue_jelly", &["has=blind"])],
        [[false, true], [false; 2], [false; 2]]
    );
}

#[test]
fn see_invisible_shows_a_stalker() {
    let shown = |game: &mut Game| game.known().monster_at(IVec2::new(7, 9)).is_some();
    assert_eq!(
        compare("see_invisible", &furnished(&[(7, 9, &asleep("stalker"))]), &[], shown),
        [false, true]
    );
}

#[test]
fn clairvoyance_maps_what_is_out_of_sight() {
    let mapped =
        |game: &mut Game| game.wait_until(150, |game| game.known().terrain_at(CELL).is_some());
    assert_eq!(compare("clairvoyance", &walled_in(""), &[], mapped), [false, true]);
}

#[test]
fn warning_flashes_darker_for_deadlier_monsters() {
    for (kind, color) in [("yeti", "pink"), ("red_dragon", "ruby"), ("wizard_of_yendor", "black")] {
        let warned = |game: &mut Game| {
            game.wait_until(12, |game| game.log().contains(&format!("{color} flash")))
        };
        assert_eq!(
            compare("warning", &walled_in(&monster(kind)), &[], warned),
            [false, true],
            "{kind}"
        );
    }
}

#[test]
fn searching_finds_doors_traps_and_statues_in_passing() {
    let rules = furnished(&[
        (9, 9, r#"terrain: "secret_door""#),
        (9, 8, r#"feature: "pit", hidden: true"#),
        (9, 10, &asleep("gargoyle")),
    ]);
    let potter = |game: &mut Game| {
        let log: String = (0..90).map(|_| game.apply(Verb::Apply, "lamp").log()).collect();
        ["a doorway", "a pit", "a gargoyle"].map(|thing| log.contains(thing))
    };
    assert_eq!(
        compare("searching", &rules, &["carry=lamp", "has=stealth"], potter),
        [[false; 3], [true; 3]]
    );
}

#[test]
fn seeing_yourself_and_being_seen_are_separate_questions() {
    let outcome = |game: &mut Game| {
        let bites = (0..60).filter(|_| game.wait(1).log().contains("snaps")).count();
        (game.known().sees_self(), bites > 40)
    };
    assert_eq!(
        compare("see_invisible", &base(), &["monster=jackal", "has=invisibility"], outcome),
        [(false, false), (true, false)]
    );
    assert_eq!(outcome(&mut Game::room(1, &["monster=jackal"])), (true, true));
}
