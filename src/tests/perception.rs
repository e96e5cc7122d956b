//! Sight, memory and detection, and the view's copy of them.

use std::time::Duration;

use bevy::prelude::*;

use super::harness::{Draft, Game, base, fraction};
use crate::{
    game::{
        Action, Control, Direction, Fountain, GamePlugin, Intrinsics, NewGame, PlayerAction,
        perception::{Perception, Sighting},
        world::Experience,
    },
    rules::Verb,
    view::playback::{Playback, PlaybackPlugin, Shown},
};

#[test]
fn the_hall_begins_beside_a_fountain_with_a_lawful_level_five_valkyrie() {
    let mut game = Game::hall(1, &[]);
    let sword = game.inventory()[0].1;
    let odds = game.known().odds(&base(), Verb::Dip, Some(sword)).unwrap().unwrap();
    assert_eq!(odds.chance("excalibur").unwrap(), fraction("1/6"));
    assert_eq!(game.hero::<Experience>().level, 5);
    assert!(
        game.hero::<Intrinsics>().has("cold_resistance")
            && game.hero::<Intrinsics>().has("stealth")
    );
}

#[test]
fn the_hall_hides_one_monster_behind_a_wall_and_one_in_plain_view() {
    let mut game = Game::hall(1, &[]);
    let (kobold, stalker) = (game.monsters("kobold")[0], game.monsters("stalker")[0]);
    assert!(!game.known().sees(kobold) && game.known().sees(stalker));
    assert_eq!((game.known().monster_at(kobold), game.known().monster_at(stalker)), (None, None));
    assert!(matches!(
        game.quaff("see_invisible").known().monster_at(stalker),
        Some(Sighting::Seen(..))
    ));
    assert_eq!(game.known().monster_at(kobold), None);
}

#[test]
fn detection_shows_only_a_class_and_wears_off() {
    let mut game = Game::hall(1, &[]);
    let (kobold, stalker) = (game.monsters("kobold")[0], game.monsters("stalker")[0]);
    game.quaff("detect_monsters");
    assert_eq!(game.known().monster_at(kobold), Some(Sighting::Class("kobold".into())));
    assert_eq!(game.known().monster_at(stalker), Some(Sighting::Class("elemental".into())));
    assert_eq!(game.known().terrain_at(kobold), None);
    assert_eq!(game.wait(11).known().monster_at(kobold), None);
}

#[test]
fn bumping_into_the_invisible_reveals_a_presence_and_no_name() {
    let rules = Draft::new()
        .room(
            r#"'E': (terrain: "floor", monster: "stalker", asleep: true),"#,
            &["####", "#@E#", "####"],
        )
        .rules();
    let mut game = Game::start(rules, NewGame::empty_room(1), &["has=stealth"]);
    assert_eq!(
        game.step(Direction::East).known().monster_at((2, 1).into()),
        Some(Sighting::Presence)
    );
    assert!(!game.step(Direction::East).assert_said("Something").log().contains("stalker"));
}

#[test]
fn dark_squares_need_a_lamp_and_are_remembered_afterwards() {
    let rules = Draft::new()
        .room(r#"',': (terrain: "floor", dark: true),"#, &["########", "#@,,,,,#", "########"])
        .rules();
    let mut game = Game::start(rules, NewGame::empty_room(1), &["carry=oil lamp"]);
    let (lamp, far) = (game.inventory()[0].0, IVec2::new(4, 1));
    assert_eq!(game.known().terrain_at(far), None);
    assert!(game.act(PlayerAction::Do(Action::on(Verb::Apply, lamp))).known().sees(far));
    assert!(!game.act(PlayerAction::Do(Action::on(Verb::Apply, lamp))).known().sees(far));
    assert_eq!(game.known().terrain_at(far), Some("floor".into()));
}

#[test]
fn nothing_the_player_learns_depends_on_the_magic() {
    for seed in 0..40 {
        let events = |magic| {
            let mut game = Game::room(seed, &["fountain=unknown", "luck=-1", "item=dagger"]);
            let world = game.app.world_mut();
            world.query::<&mut Fountain>().single_mut(world).unwrap().magic = magic;
            let dagger = game.inventory()[0].0;
            [
                PlayerAction::Wait,
                PlayerAction::Quaff,
                PlayerAction::Do(Action::on(Verb::Dip, dagger)),
            ]
            .map(|action| game.act(action).events.clone())
        };
        assert_eq!(events(true), events(false));
    }
}

/// A game with the view's playback, on a clock that the test winds.
struct Watched(App);

impl Watched {
    fn new(seed: u64) -> Self {
        let mut app = App::new();
        app.init_resource::<Time>().add_plugins((GamePlugin { rules: base() }, PlaybackPlugin));
        NewGame::hall(seed).apply(app.world_mut());
        app.update();
        Self(app)
    }

    fn tick(&mut self) -> &Perception {
        self.0.world_mut().resource_mut::<Time>().advance_by(Duration::from_millis(50));
        self.0.update();
        self.0.world().resource::<Shown>()
    }

    fn is_busy(&self) -> bool {
        self.0.world().resource::<Playback>().is_busy()
    }
}

fn force(outcome: &str) -> PlayerAction {
    PlayerAction::Control(Control::Force(Action::new(Verb::Quaff), outcome.into()))
}

#[test]
fn the_view_ends_up_equal_to_the_game_whether_played_out_or_hurried() {
    for (seed, outcome) in
        (0..).zip(["snakes", "gush", "nymph", "dry_up", "detect_monsters", "foul"])
    {
        let expected = Game::hall(seed, &[]).act(force(outcome)).known().clone();
        for hurried in [false, true] {
            let mut watched = Watched::new(seed);
            watched.0.world_mut().write_message(force(outcome));
            assert_ne!(*watched.tick(), expected);
            if hurried {
                watched.0.world_mut().resource_mut::<Playback>().hurry();
            }
            for _ in 0..if hurried { 1 } else { 400 } {
                watched.tick();
            }
            assert!(!watched.is_busy());
            assert_eq!(*watched.tick(), expected, "{outcome}");
        }
    }
}

#[test]
fn pools_appear_one_after_another_and_not_before_their_moment() {
    let pools = Game::hall(1, &[]).act(force("gush")).pools();
    let mut watched = Watched::new(1);
    let showing = |watched: &mut Watched| {
        let shown = watched.tick();
        pools.iter().filter(|&&at| shown.terrain_at(at) == Some("pool".into())).count()
    };
    let at_first = showing(&mut watched);
    watched.0.world_mut().write_message(force("gush"));
    let mut counts: Vec<_> = (0..100).map(|_| showing(&mut watched)).collect();
    assert_eq!(counts[..5], [at_first; 5]);
    counts.dedup();
    assert!(counts.is_sorted() && counts.len() > 5, "{counts:?}");
}
