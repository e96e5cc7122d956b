//! Exploring, fighting, resting and travelling never do harm that the player could have foreseen.

use bevy::prelude::*;

use super::harness::{Game, Lab};
use crate::{
    game::{
        Answer, Direction, PlayerAction,
        autopilot::AutoMove::{self, Explore, Fight, Rest},
    },
    rules::{Stat, Verb},
};

const DOWN: AutoMove = AutoMove::Stairs { onward: true };
const ROOM: [&str; 5] = ["##########", "#........#", "#@x.....>#", "#........#", "##########"];
const CORRIDOR: [&str; 3] = ["##############", "#@...x......>#", "##############"];
const CAUSEWAY: [&str; 5] =
    ["###########", "#~~~x~~~~~#", "#@.......>#", "#~~~~~~~~~#", "###########"];
const POOL: &str = r#"terrain: "pool""#;

fn monster(fields: &str) -> String {
    format!(r#"monsters: [(id: "it", like: "jackal", name: "it", {fields})]"#)
}

#[test]
fn nothing_is_taken_on_the_word_of_addled_senses_and_nothing_is_named_truly() {
    let corpse = [('x', r#"items: ["cockatrice corpse"]"#)];
    for affliction in ["hallucinating", "blind", "confused"] {
        let mut lab = Lab::new(&ROOM, &corpse, "", &[&format!("has={affliction}")]);
        lab.wait(1);
        lab.refuses(Explore, &format!("Not while you are {affliction}"));
    }
    let mut lab = Lab::new(&ROOM, &corpse, "", &["has=hallucinating"]);
    assert!(!lab.step(Direction::East).assert_said("At your feet").log().contains("cockatrice"));
    let here = lab.square();
    lab.refuses(AutoMove::Fetch(here), "WhichItem");
}

#[test]
fn a_confused_hero_is_never_walked_anywhere_and_a_hallucinating_one_is_warned() {
    let mut lab = Lab::new(&CAUSEWAY, &[('x', POOL)], "", &["has=confused", "monster=newt"]);
    for order in [DOWN, AutoMove::Square(IVec2::new(5, 2)), Fight] {
        lab.refuses(order, "confused");
    }
    let mut lab = Lab::new(&CAUSEWAY, &[('x', POOL)], "", &["has=hallucinating"]);
    lab.stops(DOWN, "You are hallucinating").press(DOWN);
    assert_eq!(lab.square(), IVec2::new(9, 2));
}

#[test]
fn no_key_leads_an_unprotected_hero_to_medusa_on_any_of_her_islands() {
    for seed in 0..8 {
        let mut lab = Lab::of(Game::descent(
            seed,
            &["floor=medusa", "hp=5000", "xl=20", "has=poison_resistance", "descent=0"],
        ));
        let said: Vec<_> = (0..250).map(|nth| lab.press([Explore, Fight][nth % 2])).collect();
        assert!(lab.hp() > 0 && lab.carries("shield of reflection"), "seed {seed}: {said:?}");
        assert!(said.iter().any(|it| it.contains("Medusa")), "seed {seed}");
    }
}

#[test]
fn whatever_kills_on_sight_is_kept_away_from_unless_the_hero_is_proof_against_it() {
    let gorgon = [('x', r#"monster: "medusa", asleep: true"#)];
    let mut lab = Lab::new(&CORRIDOR, &gorgon, "", &["hp=500"]);
    lab.refuses(Fight, "Medusa could kill you");
    let mut lab = Lab::new(&CORRIDOR, &gorgon, "", &["hp=500", "wear=shield of reflection"]);
    lab.press(Fight);
    assert_eq!(lab.square().x, 2);

    let reaper = monster("attacks: [(then: [Die])]");
    Lab::new(&ROOM, &[('x', r#"monster: "it""#)], &reaper, &["hp=500"])
        .refuses(Fight, "could kill you");
}

#[test]
fn fighting_stops_at_low_health_and_before_a_round_that_could_kill() {
    for (damage, why) in [("2", "too badly hurt"), ("14", "could kill you before your next move")] {
        let brute = monster(&format!(r#"level: 40, ac: -40, attacks: [(damage: "{damage}")]"#));
        let mut lab = Lab::new(&ROOM, &[('x', r#"monster: "it""#)], &brute, &["hp=40"]);
        (0..60).for_each(|_| _ = lab.press(Fight));
        assert!((9..=15).contains(&lab.refuses(Fight, why).hp()), "{}", lab.hp());
    }
}

#[test]
fn a_rare_death_or_a_theft_is_warned_of_once() {
    for (kind, why) in [("water_moccasin", "With bad luck"), ("water_nymph", "worse than wound")] {
        let mut lab = Lab::new(&ROOM, &[('x', &format!("monster: {kind:?}"))], "", &["hp=500"]);
        assert!(lab.stops(Fight, why).known().stat(Stat::Turn) == 0);
        lab.press(Fight);
        assert_eq!(lab.known().stat(Stat::Turn), 1);
    }
}

#[test]
fn an_enemy_that_cannot_reach_or_harm_the_hero_forbids_nothing() {
    let moat = ["########", "#..~~.##", "#.@~~x##", "#..~~.##", "########"];
    Lab::new(&moat, &[('x', r#"monster: "jackal""#)], "", &[]).explore().stops(Rest, "rested");
    Lab::new(&moat, &[('x', r#"monster: "giant_bat""#)], "", &[])
        .refuses(Rest, "Not with the giant bat");
    let mut lab = Lab::new(&moat, &[('x', r#"monster: "gnomish_wizard""#)], "", &["hp=500"]);
    assert!(lab.wait_until(50, |game| game.log().contains("takes aim")));
    lab.refuses(Explore, "wizard so near");

    let chatterer = monster(r#"attacks: [(then: [Say("Boo.")])]"#);
    Lab::new(&ROOM, &[('x', r#"monster: "it""#)], &chatterer, &[]).stops(Rest, "rested");
    let scorcher = monster(r#"attacks: [(then: [Set("$value", 5), Run("burn_you")])]"#);
    Lab::new(&ROOM, &[('x', r#"monster: "it""#)], &scorcher, &["has=fire_resistance"])
        .stops(Rest, "rested");
    Lab::new(&ROOM, &[('x', r#"monster: "it""#)], &scorcher, &[]).refuses(Rest, "so near");
}

#[test]
fn an_enemy_that_the_hero_has_no_way_to_is_waited_for_unless_it_shoots() {
    let moat = ["########", "#@~~~x.#", "########"];
    let flier = monster("abilities: [Airborne]");
    let mut lab = Lab::new(&moat, &[('x', r#"monster: "it""#)], &flier, &[]);
    assert!((0..9).any(|_| lab.press(Fight).contains("You s")) && lab.square().x == 1);
    Lab::new(&moat, &[('x', r#"monster: "gnomish_wizard""#)], "", &[])
        .refuses(Fight, "no safe way");
}

#[test]
fn a_trap_bars_the_way_only_if_it_would_harm_this_hero() {
    let rug = r#"features: [(id: "rug", like: "pit", on: {Enter: [Say("Soft.")]})]"#;
    for (trap, setting, is_crossed) in [
        ("pit", "xl=1", false),
        ("pit", "has=levitation", true),
        ("fire_trap", "has=fire_resistance", true),
        ("teleportation_trap", "has=levitation", false),
        ("teleportation_trap", "has=magic_resistance", true),
        ("rug", "xl=1", true),
    ] {
        let mut lab = Lab::new(&CORRIDOR, &[('x', &format!("feature: {trap:?}"))], rug, &[setting]);
        let said = lab.press(DOWN);
        assert_eq!(
            (lab.square().x == 12, said.contains("no safe way")),
            (is_crossed, !is_crossed),
            "{trap}"
        );
    }
}

#[test]
fn a_blow_is_unsafe_only_if_its_steps_could_harm_the_hero() {
    let squeaker = monster(r#"on: {Struck: [Say("Squeak.")]}"#);
    for (kind, setting, is_struck) in [
        ("it", "xl=1", true),
        ("floating_eye", "xl=1", false),
        ("floating_eye", "has=free_action", true),
        ("red_mold", "xl=1", false),
        ("red_mold", "has=fire_resistance", true),
        ("cockatrice", "form=jackal", false),
    ] {
        let mut lab =
            Lab::new(&ROOM, &[('x', &format!("monster: {kind:?}"))], &squeaker, &[setting]);
        let said = lab.press(Fight);
        assert_eq!(
            (said.contains("You s"), said.contains("could harm you")),
            (is_struck, !is_struck),
            "{said}"
        );
    }
    Lab::new(&ROOM, &[('x', "")], "", &[]).refuses(Fight, "No enemy is in sight");
}

#[test]
fn a_way_past_a_sea_monster_keeps_out_of_its_reach_or_is_warned_of() {
    let eel = [('x', r#"terrain: "pool", monster: "giant_eel""#)];
    let mut lab = Lab::new(&CAUSEWAY, &eel, "", &["hp=200"]);
    assert_eq!(lab.stops(DOWN, "within reach of the giant eel").hp(), 200);
    let mut frail = Lab::new(&CAUSEWAY, &eel, "", &["hp=10"]);
    assert_eq!(frail.stops(DOWN, "could kill you").hp(), 10);

    let shore = ["##########", "####x#####", "#@......>#", "#........#", "##########"];
    let mut lab = Lab::new(&shore, &eel, "", &["hp=10"]);
    lab.stops(DOWN, "eel is about").press(DOWN);
    assert_eq!((lab.square().x, lab.hp()), (8, 10));
}

#[test]
fn the_player_is_asked_which_of_two_ways_down() {
    let shaft = r#"floors: [Patch(id: "mines", above: "first")]"#;
    Lab::new(&ROOM, &[('x', r#"feature: "mine_shaft""#)], shaft, &[]).refuses(DOWN, "WhichStairs");
}

#[test]
fn no_key_spends_the_last_turns_of_a_dying_hero() {
    let curses = r#"
        counters: [(id: "fuse", range: (0, 99))],
        intrinsics: [
            (id: "ticking", name: "Ticking", on: {Turn: [Add("hero.fuse", 1), If(when: "hero.fuse > 60", then: [Die])]}),
            (id: "bleeding", name: "Bleeding", on: {Turn: [Damage(3)]}),
        ],
        rules: [Patch(id: "hero_starts", then: Append([Add("hp", -10)]))]"#;
    let lab = |settings| Lab::new(&CORRIDOR, &[('x', "")], curses, settings);
    let mut sick = lab(&["carry=lump of tainted meat"]);
    sick.apply(Verb::Eat, "lump of tainted meat");
    for (mut lab, cause) in [
        (sick, "food poisoning"),
        (lab(&["has=stoning"]), "turning to stone"),
        (lab(&["has=bleeding"]), "bleeding"),
        (lab(&["fuse=50", "has=ticking"]), "ticking"),
    ] {
        for order in [Rest, Explore, DOWN] {
            lab.refuses(order, &format!("soon die of {cause}"));
        }
    }
    let mut lab = lab(&["has=ticking, thirsty"]);
    (0..5).for_each(|_| _ = lab.press(Rest));
    assert!(lab.refuses(Rest, "ticking").known().stat(Stat::Turn) > 30);
}

#[test]
fn resting_never_starves_or_drowns_the_hero() {
    let wounded = r#"rules: [Patch(id: "hero_starts", then: Append([Set("hp", 300)]))]"#;
    let mut lab =
        Lab::new(&CORRIDOR, &[('x', "")], wounded, &["hp=1000", "nutrition=1", "descent=0"]);
    (0..200).for_each(|_| _ = lab.press(Rest));
    lab.refuses(Rest, "starvation");

    let lake = ["#########", "#@~~~~~.#", "#########"];
    let mut lab = Lab::new(
        &lake,
        &[],
        wounded,
        &["hp=1000", "carry=blessed potion of levitation", "descent=0"],
    );
    lab.apply(Verb::Quaff, "potion of levitation");
    lab.press(AutoMove::Square(IVec2::new(4, 1)));
    lab.stops(Rest, "soon come down").press(AutoMove::Square(IVec2::new(7, 1)));
    assert_eq!(lab.square().x, 7);
    lab.wait(12);
    assert!(lab.refuses(AutoMove::Square(IVec2::new(1, 1)), "no safe way").has("levitation"));
}

#[test]
fn a_hero_who_may_faint_is_warned_and_warned_again_of_an_enemy() {
    Lab::new(&ROOM, &[('x', "")], "", &["nutrition=0"]).stops(DOWN, "fall helpless");
    let jackal = [('x', r#"monster: "jackal""#)];
    Lab::new(&ROOM, &jackal, "", &["nutrition=0", "hp=50"])
        .stops(Fight, "With bad luck, the jackal");
}

#[test]
fn a_walk_ends_when_the_hero_is_moved_or_changed() {
    for (steps, why) in [
        ("Teleport()", "not where you meant"),
        (r#"Polymorph(into: "xorn")"#, "not as you were"),
        (r#"Set("$levels", 1), Run("shift_level")"#, "not as you were"),
    ] {
        let trap = format!(r#"features: [(id: "it", like: "pit", on: {{Enter: [{steps}]}})]"#);
        Lab::new(&CORRIDOR, &[('x', r#"feature: "it", hidden: true"#)], &trap, &[])
            .stops(DOWN, why);
    }
}

#[test]
fn exploring_takes_all_of_a_pile_that_is_free_safe_and_useful() {
    let items = r#"items: [
        (id: "leech", name: "leech", class: "tool", sprite: "mirror", carried: ["blind"]),
        (id: "relic", name: "relic", class: "tool", sprite: "mirror", tags: ["petrifying"]),
    ]"#;
    let piles = [
        (
            'a',
            r#"items: ["ring of warning", "relic", "leech", "cursed luckstone", "jackal corpse"]"#,
        ),
        ('b', r#"items: ["wand of fire", "dagger", "dagger", "potion of speed"]"#),
        ('c', r#"items: ["speed boots"], price: 5"#),
    ];
    let mut lab = Lab::new(&["###########", "#@..a..b.c#", "###########"], &piles, items, &[]);
    lab.explore();
    let left: Vec<_> = lab.lying_items().iter().map(|(_, item)| item.kind.as_str()).collect();
    assert_eq!(left, ["relic", "leech", "luckstone", "jackal_corpse", "speed_boots"]);
}

#[test]
fn exploring_comes_back_to_a_fountain_that_was_passed_in_a_fight() {
    let map = ["#############", "#...{.......#", "#@........x>#", "#############"];
    let legend = [('{', r#"feature: "fountain""#), ('x', r#"monster: "it""#)];
    let mut lab = Lab::new(&map, &legend, &monster("speed: 0"), &["hp=500", "xl=20"]);
    assert!((0..40).any(|_| {
        lab.press(Fight);
        lab.monsters("it").is_empty()
    }));
    assert!(lab.square().x > 5);
    assert!((0..4).any(|_| lab.press(Explore).contains("fountain")));
    assert_eq!(lab.square().x, 5);
}

#[test]
fn a_pile_is_listed_whole_and_nothing_deadly_is_brought_up_or_handed_over() {
    let pile = r#"items: ["wand of fire", "cockatrice corpse"]"#;
    let mut lab = Lab::new(&ROOM, &[('x', pile)], "", &[]);
    lab.step(Direction::East).assert_said("a cockatrice corpse and a wand of fire");
    assert_eq!(lab.known().only_item_to_take(&lab.rules()), None);

    let mut lab = Lab::new(&ROOM, &[('x', &format!("{POOL}, {pile}"))], "", &[]);
    lab.step(Direction::East).act(PlayerAction::Answer(Answer::Yes));
    assert!(lab.carries("wand of fire") && !lab.carries("corpse") && lab.hp() > 0);

    let gift = r#"rules: [Patch(id: "hero_waits", then: [Give("cockatrice_corpse")])]"#;
    for (setting, is_carried) in [("xl=1", false), ("has=levitation", false), ("wear=gloves", true)]
    {
        let mut lab = Lab::new(&ROOM, &[('x', "")], gift, &[setting]);
        assert!(lab.wait(1).audit().hp() > 0 && lab.carries("corpse") == is_carried, "{setting}");
    }
}

#[test]
fn what_the_player_puts_down_stays_there_after_the_game_is_continued() {
    let mut lab = Lab::new(&CORRIDOR, &[('x', "")], "", &[]);
    let potion = lab.item("potion of healing");
    lab.act(PlayerAction::Drop(potion));
    lab.press(DOWN);
    assert!(!lab.reopen().explore().carries("potion") && lab.square().x == 12);
}
