//! Presses only the automatic keys, at random, over every floor and many impairments.
//!
//! A death or a loss must have had a warning before it, or else have come from something that the player had not seen.

use std::collections::BTreeSet;

use bevy::prelude::{IVec2, *};
use strum::VariantArray;

use super::harness::{FLOORS, Game, Lab};
use crate::{
    game::{
        Feature, Perception, Position, Uid,
        autopilot::{AutoMove, Stop},
        grid::distance,
        world::{InventoryEntry, Mind},
    },
    rules::{Attribute, Stat, Verb, defs::EngineMessage, eval::Dice, text::Named},
};

/// `SCRYWELL_RUNS` asks for more.
const RUNS: u64 = 192;
const PRESSES: usize = 150;
const IMPAIRMENTS: [&[&str]; 8] = [
    &["xl=1"],
    &["xl=8"],
    &["xl=14", "hp=300", "carry=6 potions of healing, 3 scrolls of charging"],
    &["xl=8", "has=confused"],
    &["xl=8", "has=hallucinating"],
    &["xl=10", "has=blind, telepathy"],
    &["xl=10", "nutrition=30", "has=conflict"],
    &["xl=12", "has=teleport, aggravate_monster"],
];
/// Passing troubles, one of which the hero may begin with.
const MEALS: [(Verb, &str); 5] = [
    (Verb::Eat, "apple"),
    (Verb::Quaff, "potion of levitation"),
    (Verb::Eat, "apple"),
    (Verb::Apply, "cursed crystal ball"),
    (Verb::Eat, "lump of tainted meat"),
];

/// What the last action cost the hero, if it was more than hit points.
fn loss(before: &Perception, lab: &Lab) -> Option<&'static str> {
    let after = lab.known();
    let is_kept = |was: &InventoryEntry| {
        let is_it = |it: &&InventoryEntry| it.uid == was.uid && it.item.count >= was.item.count;
        after
            .inventory
            .iter()
            .find(is_it)
            .is_some_and(|it| it.item.with(|it| it.count = was.item.count) == was.item)
    };
    let is_weaker = |&it| after.hero.attributes.get(it) < before.hero.attributes.get(it);
    match () {
        () if after.stat(Stat::Hp) == 0 => Some("death"),
        () if !before.inventory.iter().all(is_kept) => Some("an item"),
        () if after.stat(Stat::Gold) < before.stat(Stat::Gold) => Some("gold"),
        () if after.stat(Stat::Luck) < before.stat(Stat::Luck) => Some("Luck"),
        () if Attribute::VARIANTS.iter().any(is_weaker) && !lab.log().contains("Neglect") => {
            Some("an attribute")
        }
        () => None,
    }
}

/// Whether a trap, a teleport or a monster that the player had not seen awake could have done it.
/// `features` are from before the key was pressed, since a trap may go as it is sprung.
fn was_surprised(before: &Perception, features: &[(IVec2, Feature)], lab: &mut Lab) -> bool {
    let here = lab.square();
    let is_on_a_new_trap = features.iter().any(|(at, _)| *at == here)
        && before.square(here).is_some_and(|it| it.feature.is_none());
    let was_known = |uid| before.threats().any(|it| it.uid == uid && it.facts.is_some());
    let mut monsters = lab.app.world_mut().query::<(&Uid, &Position, &Mind)>();
    let is_ambushed = monsters.iter(lab.app.world()).any(|(&uid, at, mind)| {
        let could_attack = (mind.hostile || before.hero.has("conflict")) && !mind.asleep;
        could_attack && distance(at.square, here) <= 8 && !was_known(uid)
    });
    is_on_a_new_trap || is_ambushed || distance(here, before.hero.square) > 1
}

fn situation(known: &Perception) -> String {
    let monsters = known.monsters.iter().map(|it| (it.square - known.hero.square, it.sighting));
    format!("{} HP among {:?}", known.stat(Stat::Hp), Vec::from_iter(monsters))
}

#[test]
fn no_death_or_loss_comes_with_no_stop_before_it() {
    use EngineMessage::*;
    let runs = std::env::var("SCRYWELL_RUNS").map_or(RUNS, |runs| runs.parse().unwrap());
    let (mut steps, mut warned_losses, mut surprises, mut reasons) = (0, 0, 0, BTreeSet::new());
    let mut betrayals = Vec::new();
    for seed in 0..runs {
        let dice = &mut Dice::new(seed);
        let (floor, (verb, meal)) =
            (FLOORS[seed as usize % FLOORS.len()], MEALS[dice.below(5) as usize]);
        let (floor, carry) = (format!("floor={floor}"), format!("carry={meal}"));
        let settings = [IMPAIRMENTS[seed as usize / FLOORS.len() % 8], &[&floor, &carry]].concat();
        let mut lab = Lab::of(Game::descent(seed, &settings));
        lab.apply(verb, meal);
        let mut is_warned = false;
        for _ in 0..PRESSES {
            let somewhere = dice.one_of(&Vec::from_iter(lab.known().in_sight.iter())).unwrap();
            let (explore, fight) = (AutoMove::Explore, AutoMove::Fight);
            let onward = dice.below(4) > 0;
            let orders = [
                explore,
                explore,
                fight,
                fight,
                fight,
                AutoMove::Rest,
                AutoMove::Stairs { onward },
                AutoMove::Square(somewhere),
            ];
            let features = lab.all::<Feature>();
            lab.pilot.begin(dice.one_of(&orders).unwrap());
            while lab.hp() > 0 {
                let before = lab.known().clone();
                if let Err(stop) = lab.advance() {
                    if let Stop::Because(why, _) = stop {
                        is_warned |= matches!(
                            why,
                            RiskWarning
                                | LossWarning
                                | UnseenWarning
                                | AddledWarning
                                | DyingWarning
                        );
                        reasons.insert(why.name());
                    }
                    break;
                }
                steps += 1;
                match loss(&before, &lab) {
                    Some(_) if is_warned => warned_losses += 1,
                    Some(_) if was_surprised(&before, &features, &mut lab) => surprises += 1,
                    Some(loss) => {
                        let (known, log) = (situation(&before), lab.log());
                        betrayals.push(format!(
                            "{loss}, with seed {seed} and {settings:?}, from {known}: {log}"
                        ));
                    }
                    None => {}
                }
                // A warning holds for as long as the fight or the affliction that it was about.
                let known = lab.known();
                is_warned = is_warned
                    && (known.threats().next().is_some()
                        || known.has_impaired_senses()
                        || known.hero.has("conflict")
                        || known.harm_of_waiting(&lab.rules()).may_kill);
            }
        }
    }
    println!(
        "{steps} steps, {warned_losses} losses after a warning, {surprises} by surprise; {reasons:?}"
    );
    assert!(betrayals.is_empty(), "{}", betrayals.join("\n"));
    assert!(steps > 100 * runs && surprises * 500 < steps, "{steps} steps, {surprises} surprises");
    for reason in [LowHealth, CouldKill, Addled, Dying, InDanger, RiskWarning] {
        assert!(reasons.contains(reason.name()), "{reason:?} never came up");
    }
}
