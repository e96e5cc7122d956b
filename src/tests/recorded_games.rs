//! Games that earlier versions recorded or saved. Never regenerate these files.

use std::{fs, path::Path, sync::Arc};

use super::harness::{base, play, rules_with};
use crate::{
    game::{
        Answer, PlayerAction, Prompt,
        headless::{Bot, BotStyle},
        playthrough::Playthrough,
        save::{Replay, Save},
    },
    rules::Packs,
};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");

/// The `game` of a save, which formats 1 and 2 write alike.
fn game_text(save: &str) -> &str {
    save.split_once("game:").unwrap().1.split_once("journal:").unwrap().0
}

/// Opens a save, and checks that saving it again loses nothing.
#[track_caller]
fn open_whole(name: &str) -> Playthrough {
    let text = fs::read_to_string(Path::new(DATA).join(name)).unwrap().replace('\r', "");
    // Format 1 gave the folder of each expression's file, which a save no longer tells.
    let expected = text.replace("./mods/every-step/", "");
    let save = Save::read(text.as_bytes()).unwrap();
    let rules = Arc::new(save.rules(&Packs::default().mods_folder(DATA)).unwrap().0);
    assert_eq!(save.missing(&rules), [""; 0]);
    let game = Playthrough::new(rules, save);
    assert!(game_text(&game.save().written()) == game_text(&expected), "{name}");
    game
}

#[test]
fn whole_games_in_several_roles_play_exactly_as_they_were_recorded() {
    let files: Vec<_> = fs::read_dir(Path::new(DATA).join("games")).unwrap().collect();
    assert!(files.len() >= 8);
    for path in files.into_iter().map(|file| file.unwrap().path()) {
        let replay = Replay::read(&fs::read(&path).unwrap()).unwrap();
        let rules = Arc::new(replay.rules(&Packs::default()).unwrap().0);
        assert_eq!(replay.verify(rules), Ok(()), "{}", path.display());
    }
}

#[test]
fn a_save_with_a_prompt_open_asks_again_and_takes_the_answer() {
    let mut game = open_whole("save-1-prompt.ron");
    assert!(matches!(game.prompt(), Some(Prompt::Form(_))));
    game.act(PlayerAction::Answer(Answer::Form("jackal".into())));
    assert!(game.save().written().contains(r#"Form((kind:("jackal")"#));
    assert_eq!(game.save().replay().verify(base()), Ok(()));
}

#[test]
fn a_save_with_a_pack_switches_it_on_and_plays_on() {
    let mut game = open_whole("save-1-pack.ron");
    let turn = game.turn();
    play(&mut game, &mut Bot::new(BotStyle::Careful, 1), 100);
    assert!(game.turn() > turn);
    assert_eq!(game.save().replay().verify(rules_with(&["frog-king"])), Ok(()));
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
