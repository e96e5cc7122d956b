//! Losing intrinsics, and keeping them while any source holds.

use super::harness::{Game, base, furnished};
use crate::{
    game::{
        Action, Aim, Answer, Control, Direction, GameEvent, Health, NewGame, PlayerAction, Prompt,
        headless::Scene,
        world::{Experience, Nutrition},
    },
    rules::{Id, Setting, Verb, defs::Ability},
};

#[test]
fn one_source_ending_leaves_the_others_and_says_nothing() {
    let mut game = Game::room(1, &["carry=potion of invisibility, ring of invisibility"]);
    let mut alone = Game::room(1, &["carry=potion of invisibility, ring of invisibility"]);
    game.apply(Verb::Quaff, "potion of invisibility").assert_said("Eyes slide off you.");
    for _ in 0..2 {
        game.apply(Verb::Equip, "ring of invisibility");
        assert!(
            !game.log().contains("Eyes")
                && !game.log().contains("fade")
                && !game.showed("intrinsic_lost")
        );
    }
    alone.apply(Verb::Quaff, "potion of invisibility").wait(2);
    let left = |game: &mut Game| (0..50).position(|_| !game.wait(1).has("invisibility"));
    assert_eq!(left(&mut game).unwrap(), left(&mut alone).unwrap());
    assert!(game.showed("intrinsic_lost"));
}

#[test]
fn two_rings_are_worn_at_once_and_a_third_replaces_one_that_will_come_off() {
    let mut game =
        Game::room(1, &["wear=cursed ring of warning, ring of stealth", "carry=ring of searching"]);
    game.apply(Verb::Equip, "ring of searching");
    assert_eq!(["warning", "stealth", "searching"].map(|id| game.has(id)), [true, false, true]);
}

#[test]
fn an_invoked_power_toggles_and_then_rests() {
    let mut game = Game::room(1, &["carry=heart of ahriman"]);
    let held = [(); 3].map(|()| game.apply(Verb::Invoke, "heart of ahriman").has("levitation"));
    assert_eq!(held, [true, false, false]);
}

#[test]
fn shades_and_quantum_mechanics_take_speed_even_a_roles() {
    for monster in ["monster=shade", "monster=quantum_mechanic"] {
        let mut game =
            Game::room(1, &["role=samurai", monster, "has=magic_resistance,free_action"]);
        assert!((0..200).any(|_| !game.control(Control::Heal).wait(1).has("speed")), "{monster}");
    }
    let mut game = Game::room(1, &["has=speed", "carry=quantum mechanic corpse"]);
    assert!(!game.apply(Verb::Eat, "quantum mechanic corpse").has("speed"));
}

#[test]
fn murder_of_your_own_race_takes_telepathy_however_many_blows_it_takes() {
    for (role, victim, kept) in [
        ("role=wizard", "shopkeeper", false),
        ("role=elf", "shopkeeper", true),
        ("role=wizard", "woodland_elf", true),
    ] {
        let rules = furnished(&[(9, 9, &format!("monster: {victim:?}"))]);
        let mut game = Game::start(
            rules,
            NewGame::empty_room(1),
            &[role, "has=telepathy", "luck=20", "str=99"],
        );
        let slain = (0..200).any(|_| {
            game.control(Control::Heal)
                .step(Direction::West)
                .act(PlayerAction::Answer(Answer::Yes))
                .monsters(victim)
                .is_empty()
        });
        assert_eq!((slain, game.has("telepathy")), (true, kept), "{role}, {victim}");
    }
}

#[test]
fn an_angry_god_takes_protection_and_a_lost_level_takes_its_gift() {
    let mut game = Game::room(1, &["role=valkyrie", "xl=7", "has=protection"]);
    assert!(game.has("speed") && game.has("protection"));
    assert!(
        !game.force(Action::new(Verb::Pray), "humbled").has("speed") && !game.has("protection")
    );
}

#[test]
fn each_cure_works() {
    for (affliction, verb, cure) in [
        ("stoning", Verb::Eat, "lizard corpse"),
        ("stoning", Verb::Eat, "acid blob corpse"),
        ("stoning", Verb::Quaff, "potion of acid"),
        ("lycanthropy", Verb::Eat, "wolfsbane"),
        ("lycanthropy", Verb::Quaff, "holy water"),
    ] {
        let settings =
            [&*format!("has={affliction}"), &format!("carry={cure}"), "prayer_timeout=200"];
        assert!(!Game::room(1, &settings).apply(verb, cure).has(affliction), "{cure}");
        assert!(
            !Game::room(1, &settings)
                .act(PlayerAction::Do(Action::new(Verb::Pray)))
                .has(affliction)
        );
    }
    assert_eq!(Game::room(1, &["has=stoning", "form=xorn"]).wait(5).hp(), 1000);
}

#[test]
fn a_mimics_corpse_makes_you_gold_and_a_chameleons_changes_you() {
    let mut game =
        Game::room(1, &["carry=small mimic corpse, chameleon corpse", "has=polymorph_control"]);
    assert_eq!(
        game.apply(Verb::Eat, "small mimic corpse")
            .assert_said("pile of gold")
            .hero::<Nutrition>()
            .0,
        900 + 200 - 20
    );
    assert_eq!(
        game.apply(Verb::Eat, "chameleon corpse")
            .count(|it| matches!(it, GameEvent::Asked(Prompt::Form(_)))),
        1
    );
}

#[test]
fn the_hall_grants_and_removes_every_intrinsic_and_summons_every_monster() {
    let demos: Vec<_> = Scene::all(&base())
        .into_iter()
        .filter_map(|it| Some(it.id.strip_prefix("intrinsic/")?.to_owned()))
        .collect();
    let mut game = Game::hall(1, &[]);
    for id in &demos {
        assert!(game.control(Control::Set(Setting::Has(Id::new(id)))).has(id));
        assert!(!game.control(Control::Revoke(Id::new(id))).has(id));
    }
    let rules = base();
    let on_land = rules.monsters.values().filter(|def| !def.abilities.contains(&Ability::Aquatic));
    for kind in on_land.map(|def| def.id.as_str()) {
        let mut game = Game::room(1, &[&format!("form={kind}"), "has=conflict", "monster=wolf"]);
        assert!(!game.control(Control::Summon(kind.into())).monsters(kind).is_empty());
        for direction in Direction::ALL {
            assert_eq!(
                game.step(direction).count(|event| matches!(event, GameEvent::Faulted(_))),
                0,
                "{kind}"
            );
        }
    }
    assert_eq!(demos.len(), 30);
}

#[test]
fn a_gremlin_takes_what_is_permanent_and_leaves_a_potions_turns() {
    let mut game =
        Game::room(1, &["has=see_invisible", "carry=potion of see invisible", "monster=gremlin"]);
    game.apply(Verb::Quaff, "potion of see invisible");
    let mut turns_held =
        (0..900).take_while(|_| game.control(Control::Heal).wait(1).has("see_invisible"));
    assert!((745..850).contains(&turns_held.by_ref().count()));
}

#[test]
fn a_lost_level_takes_its_points_and_hit_points_with_it() {
    let mut game = Game::room(1, &["role=valkyrie", "xl=7"]);
    game.force(Action::new(Verb::Pray), "humbled");
    let Experience { level, points } = game.hero();
    assert!((level, points) == (6, 320) && game.hero::<Health>().max < 1000);
}

#[test]
fn a_great_gift_calms_an_angry_god() {
    let mut game =
        Game::room(1, &["anger=1", "prayer_timeout=0", "gold=600", "monster=aligned_priest"]);
    assert!(
        game.act(PlayerAction::Do(Action::new(Verb::Donate).aimed(Aim::Gold(600))))
            .act(PlayerAction::Do(Action::new(Verb::Pray)))
            .came_up("heard")
    );
}
