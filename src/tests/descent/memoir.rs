//! What is kept of a Descent: its story, its film and its place in the history.

use std::{fs, sync::Arc};

use bevy::prelude::*;

use super::on;
use crate::{
    game::{
        GameEvent, NewGame, Perception, PlayerAction,
        events::{FountainRecord, Watcher},
        headless::{Bot, BotStyle},
        playthrough::Playthrough,
        recording::Projector,
        save::{Replay, Save},
    },
    rules::{Id, Rules, Stat},
    tests::{
        harness::{Mod, base, play},
        saves::home,
    },
};

fn filmed(rules: &Arc<Rules>, style: BotStyle, actions: usize) -> Playthrough {
    let mut game = Playthrough::new(rules.clone(), NewGame::empty_room(0));
    game.film();
    game.restart(NewGame::descent(2));
    play(&mut game, &mut Bot::new(style, 2), actions);
    game
}

/// The last thing that a replay's film shows under `rules`.
fn last_shot(replay: &Replay, rules: &Rules) -> Arc<Perception> {
    let (mut projector, film) = (Projector::default(), replay.film_for(rules).unwrap());
    let events = film.into_iter().flatten().filter_map(|it| projector.project(rules, 2, it));
    events
        .filter_map(|it| if let GameEvent::Perceived(it) = it { Some(it) } else { None })
        .last()
        .unwrap()
}

#[test]
fn a_replay_shows_what_was_seen_after_the_rules_have_changed_and_across_a_save() {
    let saved = filmed(&base(), BotStyle::Careful, 200).save().written();
    let mut game = Playthrough::new(base(), move |world: &mut World| {
        world.resource_mut::<Watcher>().is_a_program = false;
        Save::read(saved.as_bytes()).unwrap().apply(world);
    });
    play(&mut game, &mut Bot::new(BotStyle::Careful, 2), 200);
    let (replay, known) =
        (Replay::read(game.save().replay().written().as_bytes()).unwrap(), game.known());
    assert!(replay.film_for(&base()).is_none(), "its actions play as well as ever");

    let other = Mod::new(r#"(regions: [Patch(id: "small_cistern", rooms: (3, 3))])"#).rules();
    assert!(replay.verify(other.clone()).is_err());
    let shot = last_shot(&replay, &other);
    assert_eq!((shot.floor, shot.hero.square), (known.floor, known.hero.square));
    assert_eq!(shot.inventory, known.inventory);
    assert_eq!(shot.squares.iter().zip(&*known.squares).find(|(a, b)| a != b), None);
    assert_eq!(
        [Stat::Hp, Stat::Turn].map(|it| shot.stat(it)),
        [Stat::Hp, Stat::Turn].map(|it| known.stat(it))
    );
}

#[test]
fn a_film_plays_without_whatever_the_rules_have_since_lost() {
    let pack = Mod::new(
        r#"(terrains: [(id: "tiles", like: "floor")], regions: [Patch(id: "small_cistern", floor: "tiles")],
            monsters: [(id: "toad", like: "newt")], lots: [Replace(id: "vermin", monsters: {"toad": 1})],
            counters: [(id: "warts", start: 1, range: (0, 9))],
            rules: [Patch(id: "hero_arrives", then: [Add("hero.warts", 1)])])"#,
    );
    let mut game = filmed(&pack.rules(), BotStyle::Careful, 80);
    let (rules, shot) = (base(), last_shot(&game.save().replay(), &base()));
    assert_eq!(shot.stat(Stat::Turn), game.known().stat(Stat::Turn));
    assert_eq!(shot.facts.hero.counter(&rules.counters[Id::new("descent")]), 1);
}

#[test]
fn the_history_tells_a_finished_game_and_falls_back_on_its_replay() {
    let ((folder, home), game) = (home(), filmed(&base(), BotStyle::Reckless, 20_000));
    home.new_slot("mine").unwrap().store(&game.save()).unwrap();
    let [run] = &home.history()[..] else { panic!() };
    let story = &run.record.story;
    assert!(run.replay.is_some() && run.save.is_none() && story.ending.as_ref() == game.ending());
    assert!(
        story.score > 0
            && story.boldest.is_some()
            && story.charms_met.contains(&"raven_feather".into())
    );
    assert!(story.outcomes_met.contains(&"dry_up".into()));

    let entry = folder.path().join("history/mine-1.ron");
    fs::write(&entry, "damaged").unwrap();
    let told = &home.history()[0].record.story;
    assert_eq!((told.seed, told.turn, &told.ending), (2, story.turn, &story.ending));
    assert_eq!(fs::read_to_string(entry).unwrap(), "damaged");
}

#[test]
fn a_history_that_cannot_be_written_does_not_undo_an_ending() {
    let ((folder, home), mut game) = (home(), filmed(&base(), BotStyle::Reckless, 5));
    let slot = home.new_slot("mine").unwrap();
    fs::write(folder.path().join("history"), "in the way").unwrap();
    let [save, replay] = ["saves", "replays"].map(|it| folder.path().join(it).join("mine-1.ron"));
    assert!(slot.store(&game.save()).is_err() && save.exists());
    play(&mut game, &mut Bot::new(BotStyle::Reckless, 2), 20_000);
    assert!(slot.store(&game.save()).unwrap_err().to_string().contains("history"));
    assert!(!save.exists() && replay.exists());
}

#[test]
fn the_end_tells_what_the_fountains_gave_and_promised() {
    let mut game = on("minetown", 2, &["luck=-1"]);
    let (fountain, charm) = (game.features("fountain")[0], game.item("raven feather"));
    game.act(PlayerAction::Drop(charm));
    game.place_hero(fountain + IVec2::X).act(PlayerAction::Quaff);
    let fortune = game.app.world().resource::<FountainRecord>();
    let tepid = fortune.draws.iter().find(|draw| draw.id.as_str() == "tepid").unwrap();
    assert_eq!((fortune.tries, tepid.promised), (1, 0.3));
    assert!(
        fortune.draws.iter().all(|draw| draw.came == u32::from(game.came_up(draw.id.as_str())))
    );
}
