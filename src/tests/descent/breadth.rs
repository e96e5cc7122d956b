//! How much of the spoilers turns up in a Descent, with no wish.

use std::collections::BTreeSet;

use super::on;
use crate::{
    game::{Feature, Monster},
    tests::{
        harness::{FLOORS, base},
        sources::sources,
    },
};

/// The highest level that a Descent is taken to reach.
const TOP_LEVEL: i64 = 10;

#[test]
fn most_sources_of_intrinsics_are_there_to_be_met_and_most_fountains_are_ordinary() {
    let (rules, mut met, mut fountains) = (base(), BTreeSet::new(), [0, 0]);
    for (floor, seed) in FLOORS.into_iter().flat_map(|it| (0..50).map(move |seed| (it, seed))) {
        let mut game = on(floor, seed, &[]);
        met.extend(game.lying_items().iter().map(|(_, it)| it.kind.as_str()));
        for (_, it) in game.all::<Monster>() {
            let def = &rules.monsters[it.kind];
            met.extend(def.leaves.keys().chain(def.carries.keys()).map(|it| it.as_str()));
            met.insert(it.kind.as_str());
        }
        for (_, it) in game.all::<Feature>() {
            fountains[usize::from(it.kind.as_str() == "fountain")] +=
                i32::from(rules.features[it.kind].fountain);
            met.insert(it.kind.as_str());
        }
    }
    // A long sword becomes the one, and a crystal ball the other.
    met.extend(["excalibur", "orb_of_fate"]);
    let mut missing = sources();
    missing.retain(|source| {
        let setting = |key| source.situation.iter().find_map(|it| it.strip_prefix(key));
        let thing = rules.parse_item(source.what).map_or(source.what, |it| it.kind.as_str());
        let needs = [
            thing,
            setting("feature=").unwrap_or(""),
            setting("form=").map_or("", |_| "wand_of_polymorph"),
        ];
        needs.iter().any(|it| !it.is_empty() && !met.contains(it.trim_end_matches("_beast")))
            || setting("xl=").is_some_and(|level| level.parse::<i64>().unwrap() > TOP_LEVEL)
    });
    assert!(sources().len() == 184 && missing.len() <= 10, "{missing:?}");
    assert!(fountains[1] > fountains[0], "{fountains:?}");
}
