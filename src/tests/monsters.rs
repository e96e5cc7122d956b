//! What comes out of fountains, and the watch that guards them.

use bevy::math::IVec2;

use super::harness::{Draft, FOUNTAIN, Game, HERO, assert_about, values};
use crate::{
    game::{
        Answer, Control, Direction, Fountain, GameEvent, Health, Monster, NewGame, PlayerAction,
        Position,
        world::{Experience, Mind},
    },
    rules::{Magic, Setting},
};

fn steps(from: IVec2, to: IVec2) -> i32 {
    (to - from).abs().max_element()
}

fn summon(game: &mut Game, kind: &str) {
    game.control(Control::Summon(kind.into()));
}

/// Attacks, or walks at, the first monster until it is gone.
fn slay(game: &mut Game) {
    for _ in 0..500 {
        let Some(&(at, _)) = game.all::<Monster>().first() else { return };
        let from = game.hero::<Position>().square;
        let clear = Direction::ALL.into_iter().filter(|way| from + way.offset() != FOUNTAIN);
        game.step(clear.min_by_key(|way| (from + way.offset()).distance_squared(at)).unwrap());
    }
    panic!("the monster survived");
}

#[test]
fn two_to_six_moccasins_appear_beside_the_fountain() {
    let counts = values(80, |seed| {
        let mut game = Game::room(seed, &[]);
        let count = game.quaff("snakes").monsters("water_moccasin").len();
        let around = Direction::ALL
            .map(|way| game.before_monsters_moved().monster_at(FOUNTAIN + way.offset()));
        assert_eq!(around.iter().flatten().count(), count);
        count
    });
    assert_eq!(counts, (2..=6).collect());
}

#[test]
fn a_swimmer_crosses_water_that_a_walker_must_go_round() {
    let legend = r#"'~': (terrain: "pool"), 'S': (terrain: "floor", monster: "water_demon"), 'j': (terrain: "floor", monster: "jackal"),"#;
    let rules = Draft::new()
        .room(
            legend,
            &["########", "#S.~~.@#", "#j.~~..#", "#..~~..#", "#..~~..#", "#......#", "########"],
        )
        .rules();
    let mut game = Game::start(rules, NewGame::empty_room(1), &[]);
    let (mut swum, pools) = (false, game.pools());
    for _ in 0..14 {
        swum |= pools.contains(&game.wait(1).monsters("water_demon")[0]);
        assert!(!pools.contains(&game.monsters("jackal")[0]));
    }
    assert!(swum && steps(game.monsters("jackal")[0], (6, 1).into()) == 1);
}

#[test]
fn a_moccasin_poisons_one_bite_in_eight_unless_resisted() {
    let tally = |settings: &[&str]| {
        let (mut bites, mut poisonings) = (0, 0);
        for seed in 0..40 {
            let mut game = Game::room(seed, settings);
            summon(&mut game, "water_moccasin");
            for _ in 0..15 {
                bites += game.wait(1).log().matches("bites!").count();
                poisonings += game.count(
                    |event| matches!(event, GameEvent::Animated(it) if it.id() == "poisoned"),
                );
            }
        }
        (bites, poisonings)
    };
    let (bites, poisonings) = tally(&[]);
    assert!(bites > 400);
    assert_about(poisonings, bites, 1.0 / 8.0);
    assert_eq!(tally(&["has=poison_resistance"]).1, 0);
}

#[test]
fn a_nymph_steals_teleports_flees_and_drops_it_all_on_death() {
    let mut game = Game::room(3, &["wear=cursed +3 long sword", "xl=20"]);
    let sword = game.inventory()[0];
    game.quaff("nymph");
    (0..20).find(|_| game.inventory().is_empty() || game.wait(1).inventory().is_empty()).unwrap();
    let (at, mind) = game.all::<Mind>()[0];
    assert!(game.showed("teleport") && steps(at, HERO) > 1 && mind.fleeing > 0);
    slay(&mut game);
    assert!(game.lying_items().iter().any(|(_, item)| *item == sword.1));
}

#[test]
fn a_hostile_demon_fights_and_its_death_gives_experience() {
    let mut game =
        Game::room(1, &["depth=20", "wear=+9 long sword", "luck=10", "dex=18", "hp=5000"]);
    assert!(game.quaff("demon").wait(3).hero::<Health>().hp < 5000);
    slay(&mut game);
    assert!(game.hero::<Experience>().level > 1);
}

#[test]
fn bad_breath_sends_every_monster_fleeing_for_d4_plus_2_turns() {
    let turns = values(50, |seed| {
        let mut game = Game::room(seed, &[]);
        summon(&mut game, "jackal");
        game.quaff("bad_breath").assert_said("This water gives you bad breath!");
        let left = game.all::<Mind>()[0].1.fleeing;
        assert!(steps(game.wait(left as usize).monsters("jackal")[0], HERO) > 1);
        assert_eq!(steps(game.wait(12).monsters("jackal")[0], HERO), 1);
        left + 1
    });
    assert_eq!(turns, (3..=6).collect());
    assert!(
        Game::hall(1, &[])
            .quaff("bad_breath")
            .all::<Mind>()
            .iter()
            .all(|(_, mind)| mind.fleeing > 0)
    );
}

fn hostile_watch(game: &mut Game) -> Vec<bool> {
    let everyone = game.all::<Monster>().into_iter().zip(game.all::<Mind>());
    let mut hostile: Vec<_> = everyone
        .filter(|((_, it), _)| it.kind.as_str().starts_with("watch"))
        .map(|(_, (_, mind))| mind.hostile)
        .collect();
    hostile.dedup();
    hostile
}

#[test]
fn the_watch_warns_once_and_turns_hostile_when_the_fountain_dries() {
    let mut game = Game::hall(1, &["town=true", "fountain=magic", "hp=5000"]);
    game.quaff("town_warning").assert_said("watchman");
    assert_eq!(hostile_watch(&mut game), [false]);
    assert!(
        game.control(Control::Set(Setting::Fountain(Magic::Magic)))
            .act(PlayerAction::Quaff)
            .came_up("dry_up")
    );
    assert_eq!(hostile_watch(&mut game), [true]);
    assert!(game.wait(20).hero::<Health>().hp < 5000);
}

#[test]
fn each_town_fountain_has_its_own_warning() {
    let mut game = Game::hall(1, &["town=true", "fountain=magic"]);
    assert_eq!(
        game.quaff("town_warning").all::<Fountain>().iter().filter(|(_, it)| it.warned).count(),
        1
    );
}

#[test]
fn the_long_sword_event_angers_the_watch_unwarned() {
    for (align, outcome) in [("align=lawful", "excalibur"), ("align=chaotic", "sword_cursed")] {
        assert_eq!(hostile_watch(Game::hall(1, &["town=true", align]).dip(outcome)), [true]);
    }
}

#[test]
fn attacking_a_watchman_asks_first_and_angers_them_all() {
    let mut game = Game::hall(1, &["town=true", "hp=5000"]);
    summon(&mut game, "watchman");
    let gap = *game.monsters("watchman").last().unwrap() - game.hero::<Position>().square;
    let way = Direction::ALL.into_iter().find(|way| way.offset() == gap).unwrap();
    assert_eq!(hostile_watch(game.step(way).act(PlayerAction::Answer(Answer::No))), [false]);
    assert_eq!(hostile_watch(game.step(way).act(PlayerAction::Answer(Answer::Yes))), [true]);
}
