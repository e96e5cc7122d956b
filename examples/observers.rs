//! The game with no window: quaffs until the fountain dries, and observes what happens meanwhile.

use std::sync::Arc;

use bevy::prelude::*;
use scrywell::{
    game::{
        Answer, FountainDried, GameEvent, GamePlugin, GameSystems, IntrinsicGained, Monster,
        MonsterSummoned, NewGame, PlayerAction, Position,
    },
    rules::{Faults, Packs, Rules},
};

fn main() -> Result<(), Faults> {
    let rules = Arc::new(Rules::load(&Packs::default())?);
    App::new()
        .add_plugins((MinimalPlugins, GamePlugin { rules }))
        .add_systems(Startup, |mut commands: Commands| commands.queue(NewGame::hall(1)))
        .add_systems(Update, play.after(GameSystems))
        .add_observer(|summoned: On<MonsterSummoned>, monsters: Query<(&Monster, &Position)>| {
            if let Ok((monster, at)) = monsters.get(summoned.entity) {
                println!("{} comes out at {}", monster.kind, at.square);
            }
        })
        .add_observer(|gained: On<IntrinsicGained>| println!("the hero gains {}", gained.intrinsic))
        .add_observer(|_: On<FountainDried>, mut exit: MessageWriter<AppExit>| {
            println!("the fountain dries");
            exit.write(AppExit::Success);
        })
        .run();
    Ok(())
}

fn play(
    mut events: MessageReader<GameEvent>,
    mut actions: MessageWriter<PlayerAction>,
    mut exit: MessageWriter<AppExit>,
) {
    for event in events.read() {
        match event {
            GameEvent::Asked(_) => _ = actions.write(PlayerAction::Answer(Answer::No)),
            GameEvent::Died(_) => _ = exit.write(AppExit::Success),
            _ => {}
        }
    }
    actions.write(PlayerAction::Quaff);
}
