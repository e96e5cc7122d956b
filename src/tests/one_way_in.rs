//! Whatever changes a creature, its square or what it holds meets the same consequences.

use bevy::prelude::*;

use super::harness::{Game, Lab, furnished};
use crate::{
    game::{
        Action, Aim, Direction, Health, Monster, NewGame, PlayerAction, Position, audit::audit,
        world::Form,
    },
    rules::{ItemStack, Stat, Verb},
};

const ROOM: [&str; 5] = ["##########", "#........#", "#x@......#", "#........#", "##########"];

fn on_waiting(steps: &str) -> String {
    format!(r#"rules: [Patch(id: "hero_waits", then: [{steps}])]"#)
}

#[test]
fn parting_ends_a_hold_however_it_comes() {
    let grabber = r#"monsters: [(id: "it", like: "giant_eel", level: 99, speed: 12, ac: 99,
        attacks: [(then: [If(when: "not has(held)", then: [GrantFor("held", 99)])])], on: {Struck: [STRUCK]})]"#;
    let parts: [(&str, fn(&mut Game)); 4] = [
        ("", |game| _ = game.step(Direction::East)),
        ("", |game| _ = game.apply(Verb::Zap, "wand of teleportation")),
        ("Hurt(9999)", |game| _ = game.step(Direction::West)),
        (r#"FoeBecomes("garter_snake")"#, |game| _ = game.step(Direction::West)),
    ];
    for (struck, part) in parts {
        let (eel, pack) =
            ([('x', r#"terrain: "pool", monster: "it""#)], grabber.replace("STRUCK", struck));
        let mut lab = Lab::new(&ROOM, &eel, &pack, &["hp=500", "carry=wand of teleportation"]);
        assert!(lab.wait(2).has("held") && lab.reopen().step(Direction::North).audit().has("held"));
        part(lab.step(Direction::South));
        assert!(!lab.audit().has("held"), "{struck}");
    }
}

#[test]
fn what_a_shopkeeper_sees_does_not_depend_on_the_heros_eyes() {
    let shop = |keeper| [('x', r#"items: ["speed boots"], price: 260"#), ('K', keeper)];
    for (keeper, setting) in [
        (r#"monster: "shopkeeper""#, "wear=towel"),
        (r#"monster: "shopkeeper", dark: true"#, "xl=1"),
    ] {
        let mut lab =
            Lab::new(&["########", "#x@...K#", "########"], &shop(keeper), "", &[setting]);
        lab.step(Direction::West).act(Action::new(Verb::Take).into()).assert_said("wants 260 gold");
    }
    let mut behind_a_wall = Lab::new(
        &["########", "#x@.#.K#", "########"],
        &shop(r#"monster: "shopkeeper""#),
        "",
        &["has=esp"],
    );
    behind_a_wall.step(Direction::West).act(Action::new(Verb::Take).into());
    assert!(behind_a_wall.carries("speed boots"));
}

#[test]
fn a_monster_that_its_square_no_longer_bears_drowns_moves_or_dies() {
    let changeling = |into| {
        format!(
            r#"monsters: [(id: "it", like: "giant_bat", on: {{Turn: [FoeBecomes("{into}")]}})]"#
        )
    };
    let lake = ["#########", "#~~~~~..#", "#~~x~~.@#", "#~~~~~..#", "#########"];
    let mut lab =
        Lab::new(&lake, &[('x', r#"terrain: "pool", monster: "it""#)], &changeling("jackal"), &[]);
    assert!(lab.wait(1).assert_said("drowns").audit().monsters("jackal").is_empty());
    let mut lab =
        Lab::new(&ROOM, &[('x', r#"monster: "it""#)], &changeling("giant_eel"), &["hp=500"]);
    assert!(lab.wait(1).audit().monsters("giant_eel").is_empty());

    let walling = on_waiting(r#"Flood(terrain: "wall", reach: [1], when: "$x == 1", wets: "wet")"#);
    let mut lab = Lab::new(&ROOM, &[('x', r#"monster: "blue_jelly""#)], &walling, &[]);
    assert_ne!(lab.wait(1).audit().monsters("blue_jelly")[0], IVec2::new(1, 2));
}

#[test]
fn a_hero_who_comes_down_sets_off_a_trap_and_one_who_is_walled_in_is_pushed_aside() {
    let mut lab = Lab::new(&ROOM, &[('x', r#"feature: "pit""#)], "", &["wear=ring of levitation"]);
    lab.step(Direction::West)
        .assert_said("pass over")
        .apply(Verb::Equip, "ring of levitation")
        .assert_said("into a pit");

    let rockfall = r#"features: [(id: "it", like: "pit", on: {Enter: [Become("boulder")]})]"#;
    let mut lab = Lab::new(&ROOM, &[('x', r#"feature: "it""#)], rockfall, &[]);
    assert_ne!(lab.step(Direction::West).audit().square(), IVec2::new(1, 2));
}

#[test]
fn a_hero_who_falls_helpless_as_a_turn_ends_gets_no_further_move() {
    let swoon = r#"rules: [Patch(id: "each_turn", then: [If(when: "turn == 1", then: [GrantFor("fainted", 5)])])]"#;
    let mut lab = Lab::new(&ROOM, &[('x', "")], swoon, &[]);
    assert!(!lab.wait(1).has("fainted") && lab.known().stat(Stat::Turn) == 6);
}

#[test]
fn a_ray_is_blamed_on_whoever_fired_it_even_if_it_kills_them_first() {
    let zapper = r#"monsters: [(id: "it", like: "newt", name: "zapper", attacks: [
        (reach: Line, then: [Beam(damage: 20, you: "missile_you", foe: "missile_foe", show: "ripple")])])]"#;
    let mut lab =
        Lab::new(&["####", "#@x#", "####"], &[('x', r#"monster: "it""#)], zapper, &["hp=50"]);
    assert!(lab.wait_until(9, |game| game.log().contains("You die: a zapper")));
}

#[test]
fn whatever_falls_into_water_gets_wet() {
    let mut lab = Lab::new(
        &ROOM,
        &[('x', r#"terrain: "pool""#)],
        "",
        &["has=levitation", "carry=scroll of charging"],
    );
    let scroll = lab.item("scroll of charging");
    assert_eq!(
        lab.step(Direction::West).act(PlayerAction::Drop(scroll)).lying_items()[0].1.kind.as_str(),
        "blank_scroll"
    );

    let courier = r#"monsters: [(id: "it", like: "jackal", carries: {"scroll_of_charging": 1})]"#;
    let mut lab = Lab::new(&ROOM, &[('x', r#"terrain: "pool", monster: "it""#)], courier, &[]);
    assert_eq!(lab.wait(1).lying_items()[0].1.kind.as_str(), "blank_scroll");
}

#[test]
fn every_random_item_runs_its_generate_wherever_it_comes_from() {
    let pack = |steps: &str| {
        format!(
            r#"tags: [(id: "lucky")],
            items: [(id: "it", like: "dagger", name: "dirk", tags: ["lucky"], frequency: 1, on: {{Generate: [Set("item.plus", 7)]}})],
            monsters: [(id: "owner", like: "jackal", carries: {{"it": 1}}, leaves: {{"it": 1}})], {}"#,
            on_waiting(steps)
        )
    };
    let mut lab = Lab::new(
        &ROOM,
        &[('x', "")],
        &pack(r#"Find(any: "lucky", report: (say: "{thing}."))"#),
        &[],
    );
    lab.wait(1).audit().assert_said("A +7 dirk.");
    let mut lab = Lab::new(&ROOM, &[('x', r#"monster: "owner""#)], &pack(""), &["xl=20"]);
    let left = lab.step(Direction::West).lying_items();
    assert_eq!(Vec::from_iter(left.iter().map(|(_, it)| it.plus)), [7, 7]);
}

#[test]
fn there_is_one_of_an_artifact_however_it_is_made() {
    let pack = |steps| {
        format!(
            r#"tags: [(id: "lucky")], items: [Patch(id: "sting", tags: ["lucky"], frequency: 1)],
            monsters: [(id: "owner", like: "kobold", carries: {{"sting": 2}})],
            rules: [(id: "forge", then: [Transform("sting"), Set("item.count", 3)]), Patch(id: "hero_waits", then: [{steps}])]"#
        )
    };
    for steps in [
        r#"Summon(monster: "owner", count: 3)"#,
        r#"Give("sting"), Give("sting")"#,
        r#"Find(any: "lucky")"#,
        r#"EachCarried("forge")"#,
    ] {
        let mut lab = Lab::new(&ROOM, &[('x', "")], &pack(steps), &["hp=500"]);
        let world = lab.wait(2).audit().app.world_mut();
        let mut items = world.query::<&ItemStack>();
        assert_eq!(
            items
                .iter(world)
                .filter(|it| it.kind.as_str() == "sting")
                .map(|it| it.count)
                .sum::<i64>(),
            1,
            "{steps}"
        );
    }
    assert_eq!(Game::room(1, &["carry=2 Sting, Sting"]).audit().inventory_names(), ["+0 Sting"]);
}

#[test]
fn each_verb_finds_a_feature_that_takes_it_and_can_be_aimed_at_one() {
    let rules =
        furnished(&[(10, 8, r#"feature: "sink""#), (9, 9, r#"feature: "throne", hidden: true"#)]);
    let mut game = Game::start(rules.clone(), NewGame::empty_room(1), &["carry=dagger"]);
    let offers = |verb| game.known().features_for(&rules, verb).count();
    assert_eq!([Verb::Quaff, Verb::Dip, Verb::Sit].map(offers), [2, 1, 0]);
    assert!(game.known().odds(&rules, Verb::Dip, rules.parse_item("dagger").ok()).is_some());
    let towards = |way| Action::new(Verb::Quaff).aimed(Aim::Direction(way));
    game.force(towards(Direction::North), "tap_water").force(towards(Direction::East), "tepid");
}

#[test]
fn what_is_lost_or_gained_in_another_shape_outlasts_it() {
    for (steps, change) in
        [(r#"Set("$levels", -1), Run("shift_level")"#, -6), (r#"Add("max_hp", 5)"#, 5)]
    {
        let pack = on_waiting(&format!("{steps}, Revert"));
        let mut lab = Lab::new(&ROOM, &[('x', "")], &pack, &["xl=10", "form=xorn"]);
        let own_max = lab.hero::<Form>().own.max;
        assert_eq!(lab.wait(1).audit().hero::<Health>().max, own_max + change);
    }
}

#[test]
fn an_artifact_that_is_dropped_or_stolen_is_switched_off_and_rests() {
    let thief = r#"monsters: [(id: "it", like: "jackal", level: 99, attacks: [(when: "has(levitation)", then: [Steal()])])],
        formulas: [Patch(id: "theft_weight", value: "1 - $worn")], roles: [Patch(id: "valkyrie", kit: [])]"#;
    for square in ["", r#"monster: "it""#] {
        let mut lab = Lab::new(&ROOM, &[('x', square)], thief, &["carry=Heart of Ahriman"]);
        let heart = lab.item("Heart of Ahriman");
        lab.apply(Verb::Invoke, "Heart of Ahriman").act(PlayerAction::Drop(heart)).audit();
        let world = lab.app.world_mut();
        let heart = *world.query::<&ItemStack>().single(world).unwrap();
        assert!(!heart.invoked && heart.rests_until > 1 && !lab.has("levitation"));
    }
}

#[test]
fn the_audit_finds_each_state_that_must_never_be() {
    let breakages: [(&str, fn(&mut World)); 3] = [
        ("cannot bear it", |world| {
            world.query::<&mut Monster>().single_mut(world).unwrap().kind = "giant_eel".into();
        }),
        ("is in use", |world| {
            world
                .query_filtered::<&mut ItemStack, With<Position>>()
                .single_mut(world)
                .unwrap()
                .invoked = true;
        }),
        ("hit points", |world| {
            world.query::<&mut Health>().iter_mut(world).for_each(|mut it| it.hp = 0)
        }),
    ];
    for (complaint, spoil) in breakages {
        let legend = [('x', r#"monster: "jackal", items: ["dagger"], dark: true"#)];
        let mut lab = Lab::new(&["#######", "#@...x#", "#######"], &legend, "", &[]);
        spoil(lab.audit().app.world_mut());
        assert!(audit(lab.app.world_mut()).unwrap_err().contains(complaint));
    }
}
