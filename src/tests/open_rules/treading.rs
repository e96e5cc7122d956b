//! The `Trodden` hook: what a terrain or a feature does to a monster that walks on to it.

use super::{room, rules_of};
use crate::{
    game::{Control, Direction},
    rules::{Setting, Stat, Verb, defs::Hook},
    tests::harness::{HERO, chance, counts, trial},
};

const SPIKES: &str = r#"on: {Trodden: [First([
    (id: "spared", label: "Spared", when: "foe.airborne"),
    (id: "spiked", label: "Spiked", then: [Say("Spikes run {foe} through."), Hurt("999")]),
])]}"#;

#[test]
fn a_floor_of_spikes_kills_what_walks_and_earns_the_hero_nothing() {
    let rules = rules_of(&format!(
        r#"terrains: [Patch(id: "floor", {SPIKES})], monsters: [Patch(id: "floating_eye", speed: 12)]"#
    ));
    for (kind, left) in [("jackal", 0), ("floating_eye", 1)] {
        let mut game = room(&rules, &["hp=500", &format!("monster={kind}")]);
        let experience = game.known().stat(Stat::Experience);
        game.place_hero(HERO + Direction::West.offset() * 4);
        let log = String::from_iter((0..30).map(|_| game.wait(1).audit().log()));
        assert_eq!(game.monsters(kind).len(), left, "{kind}");
        assert!(game.monsters(kind).iter().all(|at| at.x < HERO.x - 1), "it has not followed");
        assert_eq!(log.contains("Spikes run the jackal through."), left == 0);
        assert_eq!(game.known().stat(Stat::Experience), experience);
    }
}

#[test]
fn a_monster_that_the_terrain_has_killed_sets_off_no_feature() {
    let lay = |y| {
        let at = format!("at: Hero, x: -2, y: {y}");
        format!(r#"Place(what: Terrain("spikes"), {at}), Place(what: Feature("bell"), {at}),"#)
    };
    let rules = rules_of(&format!(
        r#"terrains: [(id: "spikes", name: "spikes", footing: Firm, art: Ground(tiles: "floor"), {SPIKES})],
        features: [(id: "bell", name: "bell", sprite: "urn", on: {{Trodden: [Say("Ding.")]}})],
        monsters: [Patch(id: "floating_eye", speed: 12)],
        items: [(id: "kit", name: "kit", class: "tool", sprite: "urn", on: {{Apply: [{}]}})]"#,
        String::from_iter((-2..=2).map(lay))
    ));
    for (kind, rings) in [("jackal", false), ("floating_eye", true)] {
        let mut game = room(&rules, &["hp=500", "carry=kit"]);
        game.apply(Verb::Apply, "kit").control(Control::Set(Setting::Monster(kind.into())));
        game.place_hero(HERO + Direction::West.offset() * 5);
        let log = String::from_iter((0..30).map(|_| game.wait(1).log()));
        assert_eq!(
            (log.contains("Ding."), log.contains("Spikes run")),
            (rings, !rings),
            "{kind}: {log}"
        );
    }
}

#[test]
fn it_has_odds_and_dice_for_the_monster_named() {
    let rules = rules_of(&format!(
        r#"features: [(id: "spikes", name: "spikes", sprite: "urn", {SPIKES})]"#
    ));
    for (monster, outcome) in [("monster=jackal", "spiked"), ("monster=floating_eye", "spared")] {
        let settings = ["feature=spikes", monster];
        assert_eq!(chance(&rules, Hook::Trodden, &settings, outcome), "1");
        assert_eq!(
            counts(&mut trial(rules.clone(), Hook::Trodden, &settings), 5).outcomes[outcome],
            5
        );
    }
}
