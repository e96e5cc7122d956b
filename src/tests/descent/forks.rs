//! How the seed lays out the dungeon, and what that has to do with the hints of a crystal ball.

use std::collections::BTreeSet;

use super::{floor, on, take};
use crate::{
    game::{Action, Aim},
    rules::{Id, Rules, Stat, Verb, defs::FloorDef, eval::DungeonLayout},
    tests::harness::{Mod, base, values},
};

#[test]
fn every_choice_at_every_fork_leads_down_to_the_castle() {
    let rules = base();
    for seed in 0..200 {
        let (layout, mut met) = (DungeonLayout::of(&rules, seed), BTreeSet::new());
        let mut waiting = vec![layout.place(Id::new("first")).unwrap()];
        while let Some(here) = waiting.pop() {
            if met.insert(here.floor.as_str()) && here.floor.as_str() != "castle" {
                let ways = layout.ways(&rules, here.floor, &[here.floor]);
                let onward = Vec::from_iter(ways.iter().filter(|it| it.is_onward).map(|it| it.to));
                assert!(!onward.is_empty() && onward.iter().all(|to| to.depth > here.depth));
                waiting.extend(onward);
            }
        }
        assert!(["castle", "delphi", "medusa"].iter().all(|it| met.contains(it)), "seed {seed}");
    }
}

#[test]
fn no_fork_shows_the_same_threat_both_ways() {
    let rules = base();
    for seed in 0..200 {
        let layout = DungeonLayout::of(&rules, seed);
        for floor in rules.floors.values().filter(|it| layout.place(it.id).unwrap().is_dealt) {
            let ways = layout.ways(&rules, floor.id, &[floor.id]);
            let names =
                Vec::from_iter(ways.iter().filter(|it| it.is_onward).map(|it| it.name(&rules)));
            assert_eq!(BTreeSet::from_iter(&names).len(), names.len(), "seed {seed}: {names:?}");
        }
    }
}

/// The floors that a hero who has been to `visited` can walk to from the first.
fn within_reach(rules: &Rules, seed: u64, visited: &[&str]) -> BTreeSet<&'static str> {
    let layout = DungeonLayout::of(rules, seed);
    let visited = Vec::from_iter(visited.iter().map(|&it| Id::<FloorDef>::new(it)));
    let onward = |from: &Id<FloorDef>| {
        let ways = layout.ways(rules, *from, &visited).into_iter();
        ways.filter(|it| it.is_onward && !it.is_shut).map(|it| it.to.floor)
    };
    pathfinding::prelude::bfs_reach(Id::new("first"), onward).map(Id::as_str).collect()
}

#[test]
fn every_floor_that_an_older_game_has_visited_stays_within_reach() {
    let old = ["deep_cistern", "mines", "minetown", "grotto", "delphi", "crypt", "medusa"];
    for seed in 0..100 {
        let reached = within_reach(&base(), seed, &old);
        assert!(old.iter().chain(&["castle"]).all(|it| reached.contains(it)), "seed {seed}");
    }
}

#[test]
fn a_floor_that_a_pack_hangs_in_the_way_leads_on_to_the_castle() {
    let cellar = |above| {
        format!(
            r#"(id: "cellar", like: "floor", name: "A cellar", above: "{above}", region: "cistern")"#
        )
    };
    let in_the_way = Mod::new(&format!("(floors: [{}])", cellar("lair"))).rules();
    let on_the_way =
        format!(r#"(floors: [{}, Patch(id: "castle", above: "cellar")])"#, cellar("medusa"));
    let on_the_way = Mod::new(&on_the_way).rules();
    for seed in 0..20 {
        assert!(within_reach(&in_the_way, seed, &["lair"]).contains("castle"), "seed {seed}");
        assert!(
            within_reach(&on_the_way, seed, &["forge", "roost"]).contains("castle"),
            "seed {seed}"
        );
    }
}

#[test]
fn the_seed_decides_the_depth_and_the_branch_of_the_named_places() {
    let rules = base();
    for name in ["delphi", "medusa"] {
        let place = |seed| DungeonLayout::of(&rules, seed).place(Id::new(name)).unwrap();
        assert!(values(60, |seed| place(seed).depth).len() > 4, "{name}");
        assert_eq!(values(60, |seed| place(seed).branch).len(), 2, "{name}");
    }
}

#[test]
fn a_fork_shows_each_threat_and_the_way_not_taken_caves_in() {
    let (rules, mut game) = (base(), on("middle_cistern", 1, &[]));
    let ways = Vec::from_iter(game.known().ways.iter().filter(|it| it.is_onward).copied());
    assert_eq!(ways.len(), 2);
    for way in &ways {
        let told = game.known().about_way(&rules, way).join(" ");
        assert!(told.contains(way.name(&rules)) && told.contains("Prey"), "{told}");
    }
    let shaft = ways.iter().find(|it| it.feature.as_str() == "mine_shaft").unwrap();
    assert_eq!(floor(take(&mut game, "mine_shaft")), shaft.to.floor.as_str());
    assert_eq!(game.known().stat(Stat::Depth), shaft.to.depth);
    assert_eq!(floor(take(&mut game, shaft.arrives_at.as_str())), "middle_cistern");
    assert_eq!(floor(take(&mut game, "stairs_down")), "middle_cistern");
}

#[test]
fn every_band_of_level_hints_can_be_seen() {
    let hint = |floor, seed| {
        let mut game = on(floor, seed, &["carry=crystal ball", "int=25"]);
        let ball = game.item("crystal ball");
        let log = game.act(Action::on(Verb::Apply, ball).aimed(Aim::Symbol('>')).into()).log();
        let seen = log.split('.').find(|it| it.contains("You see"))?;
        Some(seen.rsplit_once(", ")?.1.to_owned())
    };
    let floors = [
        "first",
        "mines",
        "hive",
        "crypt",
        "grotto",
        "delphi",
        "medusa",
        "castle",
        "tower",
        "wellspring",
    ];
    let bands = floors.into_iter().flat_map(|floor| values(60, |seed| hint(floor, seed)));
    let bands = BTreeSet::from_iter(bands.flatten());
    assert_eq!(bands.len(), 9, "{bands:?}");
}
