//! Scrywell inside another Bevy app, which drinks every few seconds and prints what comes of it.

use std::{sync::Arc, time::Duration};

use bevy::{prelude::*, time::common_conditions::on_timer};
use scrywell::{
    cli::SpeakersPlugin,
    game::{Control, GameEvent, GamePlugin, GameSystems, NewGame, PlayerAction},
    rules::{Faults, Magic, Packs, Rules},
    view::ViewPlugin,
};

fn main() -> Result<(), Faults> {
    let packs = Packs::default();
    let rules = Arc::new(Rules::load(&packs)?);
    App::new()
        .add_plugins(DefaultPlugins.set(ImagePlugin::default_nearest()))
        // Leave `ViewPlugin` out to draw the game yourself, and `SpeakersPlugin` for silence.
        .add_plugins((GamePlugin { rules }, ViewPlugin { packs }, SpeakersPlugin))
        .add_systems(Startup, |mut commands: Commands| commands.queue(NewGame::hall(1)))
        .add_systems(Update, drink.run_if(on_timer(Duration::from_secs(3))).before(GameSystems))
        .add_systems(Update, report.after(GameSystems))
        .run();
    Ok(())
}

fn drink(mut actions: MessageWriter<PlayerAction>) {
    actions
        .write_batch([PlayerAction::Control(Control::Refill(Magic::Unknown)), PlayerAction::Quaff]);
}

fn report(mut events: MessageReader<GameEvent>) {
    for event in events.read() {
        if let GameEvent::Outcome(id) = event {
            println!("{id}");
        }
    }
}
