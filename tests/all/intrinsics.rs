//! Each intrinsic, in one situation played without it and with it.

use std::sync::Arc;

use bevy::math::IVec2;
use scrywell::{game::*, rules::*};

use crate::harness::*;

/// What `play` gives without the intrinsic, and with it.
fn compare<T>(
    intrinsic: &str,
    rules: &Arc<Rules>,
    settings: &[&str],
    play: impl Fn(&mut Game) -> T,
) -> [T; 2] {
    let has = format!("has={intrinsic}");
    [&[][..], &[&*has]].map(|extra| {
        play(&mut Game::start(rules.clone(), NewGame::empty_room(1), &[settings, extra].concat()))
    })
}

fn monster(kind: &str) -> String {
    format!("monster: {kind:?}")
}

fn asleep(kind: &str) -> String {
    format!("monster: {kind:?}, asleep: true")
}

/// A monster that only breathes, from where it stands, five squares west of the hero.
fn breathing(kind: &str) -> Arc<Rules> {
    let text = format!(
        r#"(monsters: [Patch(id: "{kind}", abilities: [])], levels: [Patch(id: "trial", squares: {{
            (5, 9): (terrain: "floor", monster: "{kind}"), {} }})])"#,
        Direction::ALL
            .map(|it| format!(
                r#"{:?}: (terrain: "pool"),"#,
                <(i32, i32)>::from(IVec2::new(5, 9) + it.offset())
            ))
            .concat()
    );
    Mod::new(&text).rules()
}

/// A closed cell in the room's top left corner, with a monster in it.
fn walled_in(fields: &str) -> Arc<Rules> {
    let mut squares: Vec<_> = Direction::ALL
        .iter()
        .map(|it| (5 + it.offset().x, 4 + it.offset().y, r#"terrain: "wall""#))
        .collect();
    squares.push((5, 4, fields));
    furnished(&squares)
}

const CELL: IVec2 = IVec2::new(5, 4);

fn trap(kind: &str) -> Arc<Rules> {
    furnished(&[(9, 9, &format!("feature: {kind:?}"))])
}

fn is_hurt(game: &mut Game) -> bool {
    game.wait_until(12, |game| game.hp() < 1000)
}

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
    let smitten = |game: &mut Game| game.force(PlayerAction::Pray, "smitten").hp() > 0;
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
        game.wait_until(30, |game| game.pack().len() == 1) && game.pack_names() == ["chain mail"]
    );
    assert!(game.wait_until(30, |game| game.hp() == 0) && game.pack().is_empty());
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
        stepped("anti_magic_field", &["carry=wand of fire"], |game| game.pack()[0].1.charges == 4),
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
    game.act(PlayerAction::Zap(wand, Direction::North));
    assert_eq!((game.all::<Monster>().len(), game.monsters("hell_hound").len()), (1, 1));
    game.act(PlayerAction::Zap(wand, Direction::West)).assert_said("Flames engulf you");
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
fn invisibility_spoils_attacks_and_shuts_shops() {
    let hits = |kind: &'static str| {
        move |game: &mut Game| {
            (0..100).filter(|_| game.control(Control::Heal).wait(1).log().contains(kind)).count()
        }
    };
    let [seen, unseen] = compare("invisibility", &base(), &["monster=jackal"], hits("snaps"));
    assert!(seen > 85 && unseen < 50, "{seen}, {unseen}");
    assert_eq!(
        compare("invisibility", &base(), &["monster=stalker"], hits("rakes")).map(|hits| hits > 95),
        [true; 2]
    );
    let enter = |game: &mut Game| game.step(Direction::NorthEast).square() != HERO;
    assert_eq!(
        compare("invisibility", &furnished(&[(11, 8, r#"feature: "shop_mat""#)]), &[], enter),
        [true, false]
    );
}

#[test]
fn a_shop_takes_payment() {
    let rules =
        furnished(&[(9, 9, r#"items: ["dagger"], price: 30"#), (8, 8, &monster("shopkeeper"))]);
    let buy = |gold| {
        let mut game = Game::start(rules.clone(), NewGame::empty_room(1), &[gold]);
        (game.step(Direction::West).act(PlayerAction::PickUp).pack_names(), game.hero::<Purse>().0)
    };
    assert_eq!([buy("gold=29"), buy("gold=31")], [(vec![], 29), (vec!["dagger".to_owned()], 1)]);
}

fn wakes(game: &mut Game) -> bool {
    game.wait_until(60, |game| !game.all::<Mind>()[0].1.asleep)
}

#[test]
fn stealth_lets_sleepers_lie_and_loses_pets() {
    assert_eq!(
        compare("stealth", &furnished(&[(8, 9, &asleep("jackal"))]), &[], wakes),
        [true, false]
    );
    let lag = |game: &mut Game| (game.wait(8).monsters("jackal")[0] - HERO).abs().max_element();
    let [close, far] =
        compare("stealth", &furnished(&[(1, 1, r#"monster: "jackal", tame: true"#)]), &[], lag);
    assert!(close <= 2 && far > 2, "{close}, {far}");
}

#[test]
fn aggravation_wakes_and_draws_monsters_that_cannot_see_you() {
    assert_eq!(
        compare("aggravate_monster", &walled_in(&asleep("jackal")), &[], wakes),
        [false, true]
    );
    let mut squares: Vec<_> = (1..17).map(|y| (5, y, r#"terrain: "wall""#)).collect();
    squares.push((2, 2, r#"monster: "jackal""#));
    assert_eq!(
        compare("aggravate_monster", &furnished(&squares), &[], |game| game
            .wait_until(30, |game| game.hp() < 1000)),
        [false, true]
    );
}

#[test]
fn conflict_sets_peaceful_monsters_on_each_other_and_on_you() {
    let pair = furnished(&[(7, 9, &monster("shopkeeper")), (6, 9, &monster("aligned_priest"))]);
    let outcome = |game: &mut Game| (game.wait(40).all::<Monster>().len(), game.hero::<Luck>().0);
    assert_eq!(compare("conflict", &pair, &[], outcome), [(2, 0), (1, 0)]);
    assert_eq!(compare("conflict", &base(), &["monster=shopkeeper"], is_hurt), [false, true]);
}

#[test]
fn a_pet_fights_for_you_and_steps_aside() {
    let rules =
        furnished(&[(9, 9, r#"monster: "wolf", tame: true"#), (10, 8, &asleep("blue_jelly"))]);
    let mut game = Game::start(rules, NewGame::empty_room(1), &[]);
    assert_eq!(game.step(Direction::West).assert_said("change places").square(), IVec2::new(9, 9));
    assert!(
        game.wait_until(60, |game| game.monsters("blue_jelly").is_empty()) && game.hp() == 1000
    );
}

#[test]
fn speed_has_two_levels() {
    let turns = |game: &mut Game| (900 - game.wait(600).hero::<Nutrition>().0) as f64;
    let [slow, fast] = compare("speed", &base(), &[], turns);
    Game::room(1, &["has=speed", "carry=speed boots"])
        .apply(Verb::Equip, "speed boots")
        .assert_said("speed up a bit more.");
    let booted = turns(&mut Game::room(1, &["wear=speed boots"]));
    assert!(
        slow == 600.0 && (fast - 450.0).abs() < 20.0 && (booted - 360.0).abs() < 15.0,
        "{fast}, {booted}"
    );
}

#[test]
fn jumping_clears_a_pool_and_a_knight_goes_in_an_l() {
    let jump = |game: &mut Game, x, y| {
        game.act(PlayerAction::Power("jumping".into()))
            .act(PlayerAction::Answer(Answer::Square(HERO + IVec2::new(x, y))));
        game.square() != HERO
    };
    assert_eq!(
        compare("jumping", &furnished(&[(9, 9, r#"terrain: "pool""#)]), &[], |game| jump(
            game, -3, 0
        )),
        [false, true]
    );
    let reach = |settings: &[&str]| {
        [(-2, 1), (-2, 0), (-3, 1)].map(|(x, y)| jump(&mut Game::room(1, settings), x, y))
    };
    assert_eq!(
        [reach(&["role=knight"]), reach(&["role=knight", "wear=jumping boots"])],
        [[true, false, false], [true, true, false]]
    );
    let mut game = Game::room(1, &["has=jumping"]);
    game.act(PlayerAction::Power("jumping".into())).act(PlayerAction::Answer(Answer::No));
    assert_eq!(game.hero::<Nutrition>().0, 900);
}

#[test]
fn levitation_clears_traps_and_puts_the_floor_out_of_reach_but_flight_does_not() {
    let rules = furnished(&[(9, 9, r#"feature: "pit", items: ["ruby"]"#)]);
    let cross = |game: &mut Game| {
        (game.step(Direction::West).hp() < 1000, game.act(PlayerAction::PickUp).pack().len())
    };
    assert_eq!(compare("levitation", &rules, &[], cross), [(true, 1), (false, 0)]);
    assert_eq!(
        cross(&mut Game::start(rules, NewGame::empty_room(1), &["form=killer_bee"])),
        (false, 1)
    );
}

#[test]
fn teleport_moves_you_now_and_then_and_control_picks_where() {
    assert_eq!(
        compare("teleport", &base(), &[], |game| game
            .wait_until(600, |game| game.square() != HERO)),
        [false, true]
    );
    let aim = |game: &mut Game| {
        game.apply(Verb::Zap, "wand of teleportation")
            .act(PlayerAction::Answer(Answer::Square(CELL)))
            .square()
            == CELL
    };
    assert_eq!(
        compare("teleport_control", &walled_in(""), &["carry=wand of teleportation"], aim),
        [false, true]
    );
    let at_will = |level| {
        Game::room(1, &["has=teleport", level]).act(PlayerAction::Power("teleport".into())).square()
            != HERO
    };
    assert_eq!([at_will("xl=11"), at_will("xl=12")], [false, true]);
}

fn form(game: &mut Game) -> Option<&'static str> {
    game.all::<Form>().pop().map(|(_, form)| form.kind.as_str())
}

#[test]
fn polymorph_changes_you_now_and_then_and_control_picks_the_form() {
    assert_eq!(
        compare("polymorph", &base(), &["con=19"], |game| game
            .wait_until(800, |game| form(game).is_some())),
        [false, true]
    );
    let choose = |game: &mut Game| {
        form(
            game.apply(Verb::Zap, "wand of polymorph")
                .act(PlayerAction::Answer(Answer::Form("xorn".into()))),
        ) == Some("xorn")
    };
    assert_eq!(
        compare("polymorph_control", &base(), &["carry=wand of polymorph"], choose),
        [false, true]
    );
}

#[test]
fn a_form_has_its_own_health_and_intrinsics_until_it_ends() {
    let become_a_yeti = || {
        let mut game =
            Game::room(1, &["has=polymorph_control", "carry=wand of polymorph, wand of fire (99)"]);
        game.apply(Verb::Zap, "wand of polymorph")
            .act(PlayerAction::Answer(Answer::Form("yeti".into())));
        assert!(game.hp() <= 40 && game.has("cold_resistance"));
        game
    };
    let (mut burnt, mut patient) = (become_a_yeti(), become_a_yeti());
    assert!((0..9).any(|_| form(burnt.apply(Verb::Zap, "wand of fire")).is_none()));
    assert!(patient.wait_until(300, |game| form(game).is_none()));
    for game in [&mut burnt, &mut patient] {
        assert!(game.hp() == 1000 && !game.has("cold_resistance"));
    }
}

#[test]
fn lycanthropy_makes_you_the_beast_that_infected_you_and_brings_its_kin() {
    assert_eq!(
        compare("lycanthropy", &base(), &[], |game| game
            .wait_until(600, |game| form(game).is_some())),
        [false, true]
    );
    let mut game = Game::room(1, &["carry=wererat corpse", "has=poison_resistance"]);
    let (corpse, call) = (game.item("wererat corpse"), PlayerAction::Power("lycanthropy".into()));
    game.force(PlayerAction::Use(Verb::Eat, corpse), "gain:lycanthropy:permanent");
    assert!(game.act(call.clone()).monsters("sewer_rat").is_empty());
    assert!(game.wait_until(600, |game| form(game) == Some("wererat_beast")));
    assert!(
        (1..=5).contains(&game.act(call).monsters("sewer_rat").len())
            && game.all::<Mind>().iter().all(|(_, it)| it.tame)
    );
}

#[test]
fn stoning_kills_in_two_moves() {
    assert_eq!(compare("stoning", &base(), &[], |game| game.wait(3).hp()), [1000, 0]);
    for pace in ["gold=0", "form=rock_mole", "wear=speed boots"] {
        let mut game = Game::room(1, &["carry=cockatrice egg", pace]);
        game.apply(Verb::Eat, "cockatrice egg").assert_said("You are slowing down.");
        assert_eq!(game.wait(1).assert_said("Your limbs are stiffening.").hp(), 1000, "{pace}");
        assert_eq!(game.wait(1).hp(), 0, "{pace}");
    }
}

#[test]
fn cockatrices_and_medusa_stone_at_once_unless_you_take_care() {
    for corpse in ["cockatrice corpse", "medusa corpse"] {
        assert_eq!(Game::room(1, &[&format!("carry={corpse}")]).apply(Verb::Eat, corpse).hp(), 0);
    }
    let survives = |square: &str, settings: &[&str], actions: &[PlayerAction]| {
        let mut game = Game::start(
            furnished(&[(9, 9, square)]),
            NewGame::empty_room(1),
            &[settings, &["luck=20"]].concat(),
        );
        actions.iter().all(|action| game.act(action.clone()).hp() > 0)
    };
    let (west, gloves) = (PlayerAction::Move(Direction::West), ["wear=gloves"]);
    for (square, actions) in [
        (asleep("cockatrice"), vec![west.clone()]),
        (r#"items: ["cockatrice corpse"]"#.into(), vec![west, PlayerAction::PickUp]),
    ] {
        assert_eq!(
            [survives(&square, &[], &actions), survives(&square, &gloves, &actions)],
            [false, true]
        );
    }
    assert!(!survives(
        &asleep("cockatrice"),
        &["wear=dagger", "form=yeti"],
        &[PlayerAction::Move(Direction::West)]
    ));
    let gazed = |settings: &[&str]| survives(&monster("medusa"), settings, &[PlayerAction::Wait]);
    assert_eq!(
        [gazed(&[]), gazed(&["has=blind"]), gazed(&["has=reflection"])],
        [false, true, true]
    );
}

#[test]
fn luck_drifts_to_the_moon_unless_a_luckstone_holds_it() {
    let drifted = |luck: &str, more: &str| Game::room(1, &[luck, more]).wait(600).hero::<Luck>().0;
    for (more, good, bad) in [
        ("gold=0", 1, -1),
        ("carry=luckstone", 2, -2),
        ("carry=blessed luckstone", 2, -1),
        ("carry=cursed luckstone", 1, -2),
    ] {
        assert_eq!([drifted("luck=2", more), drifted("luck=-2", more)], [good, bad], "{more}");
    }
    assert_eq!(
        [
            drifted("luck=0", "moon=full"),
            drifted("luck=0", "moon=new"),
            drifted("luck=-1", "moon=full")
        ],
        [1, -1, 1]
    );
    let boon =
        |stone| chance(&base(), Verb::Quaff, &["fountain=magic", "luck=-1", stone], "magic_boon");
    assert_eq!([boon("carry=luckstone"), boon("carry=cursed luckstone")], ["7/10", "0"]);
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
