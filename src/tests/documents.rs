//! The prose and side notes of the three spoilers, which no table covers.

use bevy::prelude::*;

use super::harness::{Game, Lab, Mod, base, chance, values};
use crate::{
    game::{
        Action, Aim, Answer, CrystalBall, Direction, GameEvent, Health, NewGame, PlayerAction,
        Prompt,
    },
    rules::Verb,
};

const ROOM: [&str; 5] = ["##########", "#........#", "#x@>.....#", "#........#", "##########"];

#[test]
fn what_to_seek_is_asked_only_after_a_pass_and_changes_no_die() {
    let (mut passes, mut failures) = (0, 0);
    for seed in 0..20 {
        let [mut asked, mut told] =
            [(); 2].map(|()| Game::room(seed, &["carry=crystal ball", "monster=blue_jelly"]));
        let gaze = Action::on(Verb::Apply, told.item("crystal ball"));
        told.act(gaze.aimed(Aim::Symbol('j')).into());
        let is_asked =
            asked.act(gaze.into()).events.contains(&GameEvent::Asked(Prompt::Symbol(gaze)));
        assert!(asked.showed("gaze") && is_asked == told.came_up("search"));
        if is_asked {
            assert!(!asked.act(PlayerAction::Answer(Answer::Symbol('j'))).showed("gaze"));
        }
        assert_eq!((asked.log(), asked.known()), (told.log(), told.known()));
        (passes, failures) = (passes + u32::from(is_asked), failures + u32::from(!is_asked));
    }
    assert!(passes > 0 && failures > 0);
}

#[test]
fn a_gaze_that_waits_for_its_symbol_is_saved_and_declining_still_spends_it() {
    let mut lab = Lab::new(&ROOM, &[('x', "")], "", &["carry=crystal ball", "int=20"]);
    lab.apply(Verb::Apply, "crystal ball");
    lab.reopen().act(PlayerAction::Answer(Answer::No)).assert_said("You see ");
    assert!(lab.carries("crystal ball (2)"));
}

#[test]
fn an_elvenkings_ball_is_as_random_as_any_other() {
    let rules =
        Mod::new(r#"(monsters: [Patch(id: "elvenking", carries: {"crystal_ball": 1})])"#).rules();
    let charges = values(60, |seed| {
        let mut game =
            Game::start(rules.clone(), NewGame::empty_room(seed), &["monster=elvenking"]);
        let world = game.app.world_mut();
        world.query::<&CrystalBall>().single(world).unwrap().charges
    });
    assert_eq!(charges, (1..=5).collect());
}

#[test]
fn an_intrinsics_message_is_for_gaining_it_for_good_and_other_sources_have_their_own() {
    let mut game = Game::room(
        1,
        &["wear=ring of cold resistance", "carry=2 white dragon corpses, ring of fire resistance"],
    );
    game.apply(Verb::Eat, "white dragon corpse").assert_said("You feel full of hot air.");
    assert!(!game.apply(Verb::Eat, "white dragon corpse").log().contains("hot air"));
    assert!(
        !game
            .apply(Verb::Equip, "ring of fire resistance")
            .log()
            .contains("You feel a slight chill.")
    );

    let rules = base();
    let given = rules
        .items
        .values()
        .flat_map(|def| def.worn.iter().chain(&def.carried).chain(&def.invoked));
    for def in given.map(|&id| &rules.intrinsics[id]).filter(|def| def.about.is_some()) {
        assert!(
            def.gained.is_none()
                || def.gained_for_now.is_some() && def.gained_for_now != def.gained,
            "{}",
            def.id
        );
    }

    let mut xorn = Game::room(1, &["form=xorn", "wear=elven boots", "carry=ring of stealth"]);
    let ring = xorn.item("ring of stealth");
    xorn.force(Action::on(Verb::Eat, ring), "gain:stealth:permanent").assert_said("Magic spreads");
    assert!(!xorn.log().contains("quietly"));
}

#[test]
fn a_message_that_needs_sight_differs_for_a_blind_or_hallucinating_hero() {
    for (outcome, sight) in [
        ("nymph", "smiling"),
        ("snakes", "moccasin"),
        ("demon", "demon"),
        ("gem", "glitters"),
        ("gush", "pool"),
        ("see_invisible", "You see"),
    ] {
        let said = |settings| {
            let mut game = Game::room(1, settings);
            let until =
                game.quaff(outcome).events.iter().take_while(|it| **it != GameEvent::TimePassed);
            until
                .filter_map(
                    |it| if let GameEvent::Said(text, _) = it { Some(&**text) } else { None },
                )
                .collect::<String>()
        };
        assert!(said(&[]).contains(sight));
        for text in [said(&["has=blind"]), said(&["has=hallucinating"])] {
            assert!(!text.is_empty() && !text.contains(sight), "{text}");
        }
    }
    let pack = r#"rules: [Patch(id: "hero_waits", then: [Summon(monster: "newt", report: (say: "A green newt!"))])]"#;
    assert!(
        !Lab::new(&ROOM, &[('x', "")], pack, &["has=blind"])
            .wait(1)
            .assert_said("Something")
            .log()
            .contains("newt")
    );
}

#[test]
fn levitation_bars_the_stairs_down_and_can_always_be_ended_but_flight_bars_nothing() {
    let floor_after_stairs =
        |lab: &mut Lab| lab.act(PlayerAction::TakeStairs).known().floor.unwrap().as_str();
    let on_the_stairs = |setting| {
        let mut lab = Lab::new(&ROOM, &[('x', "")], "", &[setting, "anger=9"]);
        lab.step(Direction::East);
        lab
    };
    for setting in
        ["has=levitation", "wear=cursed levitation boots", "wear=cursed ring of levitation"]
    {
        let mut lab = on_the_stairs(setting);
        assert_eq!(floor_after_stairs(&mut lab), "first");
        lab.assert_said("floating too high")
            .act(Action::new(Verb::Invoke).aimed(Aim::Intrinsic("levitation".into())).into());
        if let Some(gear) = setting.strip_prefix("wear=") {
            lab.apply(Verb::Equip, gear);
        }
        assert_eq!(floor_after_stairs(&mut lab), "middle_cistern");
    }
    assert_eq!(floor_after_stairs(&mut on_the_stairs("form=killer_bee")), "middle_cistern");
}

#[test]
fn every_poisonous_corpse_may_give_poison_resistance_and_cavemen_are_aggravated_like_anyone() {
    let rules = base();
    let odds = |settings: &[&str], outcome| chance(&rules, Verb::Eat, settings, outcome);
    let poisonous: Vec<_> =
        rules.items.values().filter(|def| def.tags.contains(&"poisonous".into())).collect();
    assert!(poisonous.len() >= 10);
    for def in poisonous {
        assert_ne!(
            odds(&[&format!("item={}", def.name)], "gain:poison_resistance:permanent"),
            "0",
            "{}",
            def.id
        );
    }
    assert_eq!(odds(&["item=homunculus corpse"], "gain:sleep_resistance:permanent"), "2/15");
    for (meal, expected) in [("item=little dog corpse", "2/15"), ("item=human corpse", "1")] {
        assert_eq!(odds(&["role=caveman", meal], "gain:aggravate_monster:permanent"), expected);
    }
}

#[test]
fn conflict_reaches_every_waking_monster_on_the_level() {
    let far_cell = ["#####################", "#@.#..............ab#", "#####################"];
    let pair = [('a', r#"monster: "aligned_priest""#), ('b', r#"monster: "shopkeeper""#)];
    let is_bloodied = |settings| {
        Lab::new(&far_cell, &pair, r#"formulas: [Patch(id: "monster_hp", value: 500)]"#, settings)
            .wait(3)
            .all::<Health>()
            .iter()
            .any(|(_, it)| it.hp < it.max)
    };
    assert_eq!([is_bloodied(&[]), is_bloodied(&["has=conflict"])], [false, true]);
}

#[test]
fn each_threat_that_is_named_exists_and_its_resistance_answers_it() {
    let at_a_distance = ["########", "#@...~x#", "########"];
    for (monster, resistance, harm) in [
        ("gnome_king", "has=sleep_resistance", "Sleep overcomes you"),
        ("orc_captain", "has=disintegration_resistance", "You die"),
    ] {
        let suffers = |setting| {
            let mut lab = Lab::new(
                &at_a_distance,
                &[('x', &format!("monster: {monster:?}"))],
                "",
                &[setting, "hp=500"],
            );
            lab.wait_until(60, |game| game.log().contains(harm))
        };
        assert_eq!([suffers("xl=1"), suffers(resistance)], [true, false], "{monster}");
    }
    for (square, resistance, harm) in [
        (r#"monster: "it""#, "has=fire_resistance", "Flames engulf you"),
        (r#"feature: "arrow_trap""#, "has=poison_resistance", "enom "),
    ] {
        let tough_mold = r#"monsters: [(id: "it", like: "red_mold", level: 200)]"#;
        let suffers = |setting| {
            let mut lab = Lab::new(&ROOM, &[('x', square)], tough_mold, &[setting, "hp=90000"]);
            (0..60).any(|_| {
                let said = lab.step(Direction::West).log();
                if lab.square().x == 1 {
                    lab.step(Direction::East);
                }
                said.contains(harm) && !said.contains("nothing to you")
            })
        };
        assert_eq!([suffers("xl=1"), suffers(resistance)], [true, false], "{square}");
    }
    let mut lab = Lab::new(&ROOM, &[('x', r#"terrain: "secret_passage""#)], "", &["has=searching"]);
    assert!(lab.wait_until(100, |game| game.log().contains("You find a corridor")));
}

#[test]
fn the_orb_of_fate_halves_physical_damage() {
    let brute = r#"monsters: [(id: "it", like: "jackal", level: 99, attacks: [(damage: "9")])]"#;
    let lost = |setting| {
        500 - Lab::new(&ROOM, &[('x', r#"monster: "it""#)], brute, &[setting, "hp=500"])
            .wait(1)
            .hp()
    };
    assert_eq!([lost("xl=1"), lost("carry=Orb of Fate")], [9, 5]);
}

#[test]
fn a_ring_of_protection_that_is_worse_than_none_gives_nothing() {
    let gain = |ring| chance(&base(), Verb::Eat, &["form=xorn", ring], "gain:protection:permanent");
    assert_eq!(
        [gain("item=-3 ring of protection"), gain("item=+2 ring of protection")],
        ["0", "1/3"]
    );
}

#[test]
fn medusas_corpse_is_deadly_to_eat_and_safe_to_touch() {
    let death = |verb| chance(&base(), verb, &["item=Medusa corpse"], "death");
    assert_eq!([death(Verb::Take), death(Verb::Eat)], ["0", "1"]);
}

#[test]
fn killing_a_peaceful_one_of_your_race_costs_telepathy_even_a_watchman_or_an_elf() {
    for (role, victim) in [("role=valkyrie", "watchman"), ("role=elf", "green_elf")] {
        let square = format!("monster: {victim:?}");
        let mut lab = Lab::new(
            &ROOM,
            &[('x', &square)],
            "",
            &[role, "xl=30", "has=telepathy", "wear=+500 mace"],
        );
        assert!(
            !lab.step(Direction::West)
                .act(PlayerAction::Answer(Answer::Yes))
                .assert_said("murder")
                .has("telepathy")
        );
    }
}

#[test]
fn a_blind_hero_feels_a_warning_and_sees_no_flash() {
    let map = ["########", "#@.#..x#", "########"];
    let said =
        |setting| Lab::new(&map, &[('x', r#"monster: "yeti""#)], "", &[setting]).wait(1).log();
    assert!(
        said("has=warning").contains("pink flash")
            && said("has=warning, blind") == "A sudden dread comes over you."
    );
}
