//! An action whose odds are slow to weigh waits for them over several frames, and comes out the same.

use std::sync::Arc;

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, TaskPool},
};

use super::harness::{Game, Mod, base};
use crate::{
    game::{
        Action, Control, Direction, GameEvent, NewGame, PlayerAction,
        world::{MayWaitForOdds, OddsUnderWay},
    },
    rules::{Rules, Situation, Verb},
};

/// A quaff that can go 4,096 ways.
fn slow_rules() -> Arc<Rules> {
    let roll = |nth| {
        format!(
            r#"Roll([(id: "a{nth}", label: "A", then: [Add("gold", {})]), (id: "b{nth}", label: "B")])"#,
            1 << nth
        )
    };
    let rolls = Vec::from_iter((0..12).map(roll)).join(", ");
    Mod::new(&format!(r#"(rules: [Patch(id: "quaff_fountain", then: [{rolls}])])"#)).rules()
}

impl Game {
    fn allow_waiting(mut self) -> Self {
        AsyncComputeTaskPool::get_or_init(TaskPool::default);
        self.app.init_resource::<MayWaitForOdds>();
        self
    }

    fn is_waiting(&self) -> bool {
        self.app.world().contains_resource::<OddsUnderWay>()
    }
}

#[test]
fn actions_wait_in_order_for_slow_odds_and_come_out_the_same() {
    let rules = slow_rules();
    let actions = [
        PlayerAction::Do(Action::new(Verb::Quaff)),
        PlayerAction::Control(Control::Stage(
            Verb::Quaff,
            Situation::default(),
            "a3".into(),
            false,
        )),
        PlayerAction::Move(Direction::South),
    ];
    let start = || Game::start(rules.clone(), NewGame::hall(1), &[]);
    let (mut at_once, mut waiting) = (start(), start().allow_waiting());
    for game in [&mut at_once, &mut waiting] {
        game.app.world_mut().write_message_batch(actions.clone());
        game.update();
    }
    assert!(waiting.is_waiting() && !waiting.events.contains(&GameEvent::Waiting));
    let mut events = waiting.events.clone();
    while waiting.is_waiting() {
        events.extend(waiting.update().events.clone());
    }
    assert!(at_once.came_up("a3") && events == at_once.events);
}

#[test]
fn a_new_game_drops_an_action_that_was_waiting() {
    let mut game = Game::start(slow_rules(), NewGame::hall(1), &[]).allow_waiting();
    assert!(game.act(PlayerAction::Do(Action::new(Verb::Quaff))).is_waiting());
    NewGame::hall(2).apply(game.app.world_mut());
    assert!(!game.is_waiting());
}

#[test]
fn a_quaff_a_dip_and_a_gaze_of_the_base_rules_never_wait() {
    let start = || Game::start(base(), NewGame::hall(1), &["carry=crystal ball"]).allow_waiting();
    assert!(!start().quaff("demon").is_waiting());
    for (verb, item) in [(Verb::Dip, "long sword"), (Verb::Apply, "crystal ball")] {
        assert!(!start().apply(verb, item).is_waiting(), "{item}");
    }
}
