//! Games that earlier versions recorded or saved. Never regenerate these files.

use std::{collections::BTreeSet, fs, path::Path, sync::Arc};

use super::{
    harness::{base, first_release_packs, play},
    saves::SAVE_1,
};
use crate::{
    game::{
        Answer, PlayerAction, Prompt,
        headless::{Bot, BotStyle},
        playthrough::Playthrough,
        save::{Replay, Save},
    },
    rules::Id,
};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");

/// The `game` of a save, which formats 1 and 2 write alike.
fn game_text(save: &str) -> &str {
    save.split_once("game:").unwrap().1.split_once("journal:").unwrap().0
}

/// Opens a save under the rules of its day, and checks that saving it again loses nothing.
#[track_caller]
fn open_whole(name: &str) -> Playthrough {
    let text = fs::read_to_string(Path::new(DATA).join(name)).unwrap().replace('\r', "");
    // Format 1 gave the folder of each expression's file, which a save no longer tells.
    let expected = text.replace("./mods/every-step/", "");
    let save = Save::read(text.as_bytes()).unwrap();
    let rules = Arc::new(save.rules(&first_release_packs().mods_folder(DATA)).unwrap().0);
    assert_eq!(save.missing(&rules), [""; 0]);
    let game = Playthrough::new(rules, save);
    assert!(game_text(&game.save().written()) == game_text(&expected), "{name}");
    game
}

#[track_caller]
fn assert_verifies(game: &Playthrough) {
    let replay = game.save().replay();
    assert_eq!(replay.verify(Arc::new(replay.rules(&first_release_packs()).unwrap().0)), Ok(()));
}

/// Asserts that the careful bot finishes every try from `save` under today's rules, and that it wins one.
#[track_caller]
fn assert_winnable(save: &Save, name: &str) {
    assert_eq!(save.missing(&base()), [""; 0]);
    let wins = (0..6).any(|seed| {
        let mut game = Playthrough::new(base(), save.clone());
        // Waiting changes the dice, so that each try is another game.
        (0..seed).for_each(|_| game.act(PlayerAction::Wait));
        play(&mut game, &mut Bot::new(BotStyle::Careful, seed), 20_000);
        game.ending().unwrap_or_else(|| panic!("{name} is stuck")).won
    });
    assert!(wins, "{name}");
}

#[test]
fn a_save_of_the_first_release_is_given_pearls_and_can_be_won() {
    let save = Save::read(SAVE_1).unwrap();
    let (then, now) =
        (open_whole("save-1.ron").known(), Playthrough::new(base(), save.clone()).known());
    assert!(then.inventory == now.inventory && then.hero.square == now.hero.square);
    assert!(now.facts.hero.counter(&base().counters[Id::new("pearls_held")]) > 0);
    assert_winnable(&save, "save-1.ron");
}

#[test]
fn a_game_in_the_first_releases_dungeon_can_be_won_from_every_floor_of_it() {
    let replay =
        Replay::read(include_bytes!("../../tests/data/games/careful-valkyrie-10.ron")).unwrap();
    let rules = Arc::new(replay.rules(&first_release_packs()).unwrap().0);
    let (mut game, mut floors) = (Playthrough::new(rules, replay.beginning()), BTreeSet::new());
    for action in replay.actions() {
        game.act(action.clone());
        if *action == PlayerAction::TakeStairs
            && let Some(floor) = game.known().floor.filter(|&it| floors.insert(it))
        {
            assert_winnable(&Save::read(game.save().written().as_bytes()).unwrap(), floor.as_str());
        }
    }
    assert!(floors.len() >= 11, "{floors:?}");
}

#[test]
fn whole_games_in_several_roles_play_exactly_as_they_were_recorded() {
    let files: Vec<_> = fs::read_dir(Path::new(DATA).join("games")).unwrap().collect();
    assert!(files.len() >= 8);
    for path in files.into_iter().map(|file| file.unwrap().path()) {
        let replay = Replay::read(&fs::read(&path).unwrap()).unwrap();
        let rules = Arc::new(replay.rules(&first_release_packs()).unwrap().0);
        assert_eq!(replay.verify(rules), Ok(()), "{}", path.display());
    }
}

#[test]
fn a_save_with_a_prompt_open_asks_again_and_takes_the_answer() {
    let mut game = open_whole("save-1-prompt.ron");
    assert!(matches!(game.prompt(), Some(Prompt::Form(_))));
    game.act(PlayerAction::Answer(Answer::Form("jackal".into())));
    assert!(game.save().written().contains(r#"Form((kind:("jackal")"#));
    assert_verifies(&game);
}

#[test]
fn a_save_with_a_pack_switches_it_on_and_plays_on() {
    let mut game = open_whole("save-1-pack.ron");
    let turn = game.turn();
    play(&mut game, &mut Bot::new(BotStyle::Careful, 1), 100);
    assert!(game.turn() > turn);
    assert_verifies(&game);
}

#[test]
fn a_save_keeps_every_kind_of_step_that_waits_on_a_prompt() {
    let mut game = open_whole("save-1-every-step.ron");
    assert_eq!(game.prompt(), Some(&Prompt::Wish));
    game.act(PlayerAction::Answer(Answer::No));
    assert!(matches!(game.prompt(), Some(Prompt::Square(_))) && game.fault().is_none());
}

#[test]
fn actions_in_format_two_are_written_as_they_were_read() {
    let text = fs::read_to_string(Path::new(DATA).join("replay-2.ron")).unwrap().replace('\r', "");
    assert!(Replay::read(text.as_bytes()).unwrap().written() == text);
}
