//! Each intrinsic, in one situation played without it and with it.

mod body;
mod defences;
mod movement;
mod presence;
mod senses;

use std::sync::Arc;

use bevy::math::IVec2;

use super::harness::{Game, Mod, furnished};
use crate::{
    game::{Direction, NewGame},
    rules::Rules,
};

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
