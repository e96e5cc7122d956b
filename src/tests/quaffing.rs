//! What each row of the quaff tables does to the world.

use std::collections::BTreeSet;

use super::harness::{Draft, FOUNTAIN, Game, HERO, assert_about, base, values};
use crate::{
    game::{
        Control, Direction, GameEvent, Health, Intrinsics, NewGame, PlayerAction, Position,
        world::{Attributes, Nutrition},
    },
    rules::{Attribute, Magic, Verb, defs::Beatitude},
};

const SIX: [Attribute; 6] = [
    Attribute::Str,
    Attribute::Dex,
    Attribute::Con,
    Attribute::Int,
    Attribute::Wis,
    Attribute::Cha,
];

fn scores(game: &mut Game) -> [i64; 6] {
    SIX.map(|attribute| game.hero::<Attributes>().get(attribute))
}

/// Every way in which forcing `outcome` moved the tally of exercise, over many seeds.
fn training(outcome: &str, settings: &[&str], attribute: Attribute) -> BTreeSet<i64> {
    values(40, |seed| {
        Game::room(seed, settings).quaff(outcome).hero::<Attributes>().training(attribute)
    })
}

/// Not counting the one point that each turn digests.
fn nutrition_changes(outcome: &str, message: &str) -> BTreeSet<i64> {
    values(250, |seed| {
        let mut game = Game::room(seed, &[]);
        let turns = if outcome == "foul" { 2 } else { 1 };
        game.quaff(outcome).assert_said(message).hero::<Nutrition>().0 - 900 + turns
    })
}

#[test]
fn a_cool_draught_feeds_d10() {
    assert_eq!(nutrition_changes("refresh", "The cool draught refreshes you."), (1..=10).collect());
}

#[test]
fn tepid_water_does_nothing() {
    assert_eq!(nutrition_changes("tepid", "This tepid water is tasteless."), [0].into());
}

#[test]
fn foul_water_costs_food_and_two_turns() {
    assert_eq!(
        nutrition_changes("foul", "The water is foul! You gag and vomit."),
        (-30..=-11).collect()
    );
}

#[test]
fn the_boon_restores_every_attribute_and_then_raises_one() {
    let raised = values(60, |seed| {
        let mut game = Game::room(seed, &["luck=3"]);
        assert!(scores(game.quaff("contaminated"))[0] < 10);
        scores(game.control(Control::Refill(Magic::Magic)).quaff("magic_boon"))
    });
    assert_eq!(raised.len(), 6);
    assert!(
        raised
            .iter()
            .all(|scores| scores.iter().sum::<i64>() == 61
                && scores.iter().all(|&score| score >= 10))
    );
}

#[test]
fn the_boon_raises_all_six_at_luck_four_but_none_past_its_cap() {
    let mut game = Game::room(1, &["fountain=magic", "luck=4", "int=18"]);
    assert_eq!(scores(game.quaff("magic_boon")), [11, 11, 11, 18, 11, 11]);
    let capped = ["fountain=magic", "str=118", "dex=18", "con=18", "int=18", "cha=18"];
    assert_eq!(
        values(20, |seed| scores(Game::room(seed, &capped).quaff("magic_boon"))[4]),
        [11].into()
    );
}

#[test]
fn a_magic_fountain_loses_its_magic_only_after_the_boon() {
    let magic_after = |outcome, luck| {
        let fountains = values(20, |seed| {
            Game::room(seed, &["fountain=magic", luck]).quaff(outcome).fountain().map(|it| it.magic)
        });
        fountains.into_iter().flatten().collect::<Vec<_>>()
    };
    assert_eq!(magic_after("magic_boon", "luck=0"), [false]);
    assert_eq!(magic_after("refresh", "luck=0"), [true]);
    assert_eq!(magic_after("tepid", "luck=-1"), [true]);
}

#[test]
fn self_knowledge_enlightens_and_exercises_wisdom() {
    let mut game = Game::room(1, &[]);
    game.quaff("self_knowledge").assert_said("You feel self-knowledgeable.");
    assert!(game.events.contains(&GameEvent::Enlightened));
    assert_eq!(training("self_knowledge", &[], Attribute::Wis), [0, 1].into());
}

#[test]
fn contaminated_water_costs_d10_hp_and_d4_plus_2_strength() {
    let losses = values(300, |seed| {
        let mut game = Game::room(seed, &[]);
        game.quaff("contaminated").assert_said("The water is contaminated!");
        (1000 - game.hero::<Health>().hp, 10 - scores(&mut game)[0])
    });
    assert_eq!(losses.iter().map(|loss| loss.0).collect::<BTreeSet<_>>(), (1..=10).collect());
    assert_eq!(losses.iter().map(|loss| loss.1).collect::<BTreeSet<_>>(), (3..=6).collect());
    assert_eq!(training("contaminated", &[], Attribute::Con), [-1, 0].into());
}

#[test]
fn poison_resistance_leaves_only_d4_damage() {
    let settings = ["wear=ring of poison resistance", "fruit=mango"];
    let losses = values(60, |seed| {
        let mut game = Game::room(seed, &settings);
        game.quaff("contaminated").assert_said("Perhaps it is runoff from the nearby mango farm.");
        (1000 - game.hero::<Health>().hp, scores(&mut game)[0])
    });
    assert_eq!(losses, (1..=4).map(|hp| (hp, 10)).collect());
    assert_eq!(training("contaminated", &settings, Attribute::Con), [0].into());
    Game::room(1, &["has=poison_resistance"])
        .quaff("contaminated")
        .assert_said("nearby slime mold farm");
}

#[test]
fn strength_lost_below_three_costs_six_max_hp_a_point() {
    let outcomes = values(60, |seed| {
        let mut game = Game::room(seed, &["str=6"]);
        (scores(game.quaff("contaminated"))[0], 1000 - game.hero::<Health>().max)
    });
    assert_eq!(outcomes, [(3, 0), (3, 6), (3, 12), (3, 18)].into());
}

#[test]
fn bad_water_curses_a_fifth_of_the_pack_and_nothing_on_the_floor() {
    assert_eq!(nutrition_changes("curse_items", "This water's no good!"), (-30..=-11).collect());
    assert_eq!(training("curse_items", &[], Attribute::Con), [-1, 0].into());
    let mut cursed = 0;
    for seed in 0..150 {
        let mut game = Game::room(seed, &["carry=mirror, dagger, blessed mace, helmet, ruby"]);
        let mirror = game.inventory()[0].0;
        game.act(PlayerAction::Drop(mirror)).quaff("curse_items");
        assert_eq!(game.lying_items()[0].1.beatitude, Beatitude::Uncursed);
        cursed +=
            game.inventory().iter().filter(|(_, item)| item.beatitude == Beatitude::Cursed).count();
    }
    assert_about(cursed, 600, 1.0 / 5.0);
}

#[test]
fn each_item_is_rolled_once_even_if_the_pack_changes_meanwhile() {
    let draft = Draft::new();
    let rules = draft
        .edit(
            "rules/quaff.ron",
            r#"(id: "risk_curse", then: ["#,
            r#"(id: "risk_curse", then: [Say("{item}."), Set("item.count", 0), Find(any: "gem"), Stop,"#,
        )
        .rules();
    let mut game = Game::start(rules, NewGame::empty_room(1), &["carry=dagger, mace, helmet"]);
    assert!(
        game.quaff("curse_items").log().contains("no good! Your dagger. Your mace. Your helmet.")
    );
    assert_eq!(game.inventory().iter().map(|(_, gems)| gems.count).sum::<i64>(), 3);
}

#[test]
fn the_stalker_row_grants_see_invisible_for_good() {
    let mut game = Game::room(1, &[]);
    game.quaff("see_invisible")
        .assert_said("You see an image of someone stalking you. But it disappears.");
    assert!(game.wait(900).hero::<Intrinsics>().has("see_invisible"));
    assert_eq!(training("see_invisible", &[], Attribute::Wis), [0, 1].into());
    assert_eq!(training("detect_monsters", &[], Attribute::Wis), [0, 1].into());
}

#[test]
fn a_gem_is_a_gem_or_glass_and_never_a_stone() {
    let found: Vec<_> = (0..500)
        .map(|seed| Game::room(seed, &["looted=true"]).quaff("gem").inventory_names().remove(0))
        .collect();
    assert_about(found.iter().filter(|name| !name.ends_with("glass")).count(), 500, 171.0 / 862.0);
    assert!(found.iter().all(|name| !name.contains("stone")));
}

#[test]
fn drying_leaves_a_basin_with_no_odds_and_no_water() {
    let mut game = Game::room(1, &[]);
    game.quaff("dry_up");
    assert_eq!((game.feature_at(FOUNTAIN), game.fountain()), (Some("dry_fountain"), None));
    assert!(game.known().odds(&base(), Verb::Quaff, None).is_none());
    game.act(PlayerAction::Quaff).assert_said("no running fountain");
    assert_eq!(game.step(Direction::East).hero::<Position>().square, HERO);
}

#[test]
fn death_stops_the_effect_and_has_one_cause() {
    for seed in 0..20 {
        let mut game = Game::room(seed, &["hp=1", "str=3"]);
        game.quaff("contaminated");
        assert_eq!(game.count(|event| matches!(event, GameEvent::Died(_))), 1);
        assert!(game.events.contains(&GameEvent::Died("contaminated water".to_owned())));
        assert!(game.fountain().is_some() && !game.came_up("dry_up"));
        assert_eq!(game.step(Direction::West).hero::<Position>().square, HERO);
        assert_eq!(game.control(Control::Restart).hero::<Health>().hp, 1);
    }
}
