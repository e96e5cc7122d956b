//! The Descent: its dungeon, and what it adds to the rules.

mod breadth;
mod charms;
mod fights;
mod floors;
mod forks;
mod memoir;
mod secrets;
mod stake;
mod thirst;

use bevy::prelude::*;

use super::harness::{Game, lab_pack};
use crate::{
    game::{Answer, Map, NewGame, PlayerAction},
    rules::{Id, Reply},
};

fn on(floor: &str, seed: u64, more: &[&str]) -> Game {
    Game::descent(seed, &[&[&*format!("floor={floor}"), "hp=5000"], more].concat())
}

fn floor(game: &Game) -> &'static str {
    game.app.world().resource::<Map>().floor().unwrap().as_str()
}

fn terrain(game: &Game, at: IVec2) -> &'static str {
    game.app.world().resource::<Map>().terrain(at).map_or("wall", Id::as_str)
}

fn take<'a>(game: &'a mut Game, way: &str) -> &'a mut Game {
    let stairs = game.features(way)[0];
    game.place_hero(stairs).act(PlayerAction::TakeStairs)
}

fn lying(game: &mut Game, kind: &str) -> Vec<IVec2> {
    game.lying_items()
        .into_iter()
        .filter(|(_, it)| it.kind.as_str() == kind)
        .map(|(at, _)| at)
        .collect()
}

/// A Descent on one small floor, with `feature` just west of the hero. `more` is further sections of the rules.
fn beside(feature: &str, more: &str, seed: u64, settings: &[&str]) -> Game {
    let map = ["##########", "#........#", "#.{@.....#", "#........#", "##########"];
    let pack = lab_pack(&map, &[('{', &format!("feature: {feature:?}"))], more);
    Game::start(pack.rules(), NewGame::descent(seed), settings)
}

fn choose(option: &str) -> PlayerAction {
    PlayerAction::Answer(Answer::Reply(Reply::Choice(option.into())))
}
