//! What users make is kept: their saves find their packs, and no command overwrites their files.

use std::{
    fs,
    time::{Duration, SystemTime},
};

use super::{
    harness::{Mod, base, playthrough},
    replays::altered,
    saves::{SAVE_1, home},
};
use crate::{
    game::{
        Action, PlayerAction,
        playthrough::Playthrough,
        save::{Save, SaveError},
    },
    rules::{Packs, Verb},
};

const PEBBLE: &str = r#"(items: [(id: "pebble", like: "apple", name: "pebble")])"#;

#[test]
fn a_save_and_its_replay_name_their_pack_and_hold_no_path() {
    let waits =
        r#"Jump(when: "$x == 1"), Flood(terrain: "pool", reach: [1], when: 1, wets: "wet")"#;
    let pack = Mod::called(
        "mine",
        &format!(r#"(rules: [Patch(id: "hero_prays", then: Prepend([{waits}]))])"#),
    );
    let mut game = playthrough(&pack.rules(), 1, &[]);
    game.act(PlayerAction::Do(Action::new(Verb::Pray)));
    assert!(game.prompt().is_some());
    let (save, parent) = (game.save(), pack.path.parent().unwrap().file_name().unwrap());
    for file in [save.written(), save.replay().written()] {
        assert!(file.contains("\"mine\"") && !file.contains(parent.to_str().unwrap()));
    }
}

#[test]
fn a_save_in_format_one_that_holds_a_path_opens_and_loses_it() {
    let pack = Mod::called("mine", PEBBLE);
    let (by_name, given) = (
        Packs::default().mods_folder(pack.path.parent().unwrap()),
        Packs::default().with(pack.key()),
    );
    for path in ["/old/place/mine", "/old/place/mine/pack.ron", r"C:\\old\\place\\mine\\"] {
        let text = altered(
            str::from_utf8(SAVE_1).unwrap(),
            "packs:[]",
            &format!(r#"packs:["nethack-3.7", "{path}"]"#),
        );
        let save = Save::read(text.as_bytes()).unwrap();
        assert!(
            matches!(save.rules(&Packs::default()), Err(SaveError::MissingPack(name)) if name == "mine")
        );
        for packs in [&by_name, &given] {
            let rules = save.rules(packs).unwrap().0;
            assert!(rules.parse_item("pebble").is_ok());
            let written = Playthrough::new(rules.into(), save.clone()).save().written();
            assert!(written.contains("nethack-3.7") && !written.contains("place"));
        }
    }
}

#[test]
fn the_last_save_played_comes_first_whatever_the_files_dates() {
    let ((folder, home), save) = (home(), playthrough(&base(), 1, &[]).save());
    let slots = ["a", "b", "c"].map(|name| home.new_slot(name).unwrap());
    [0, 1, 2, 1].into_iter().for_each(|nth| slots[nth].store(&save).unwrap());
    let tomorrow = SystemTime::now() + Duration::from_secs(86_400);
    fs::File::options()
        .write(true)
        .open(folder.path().join("saves/a-1.ron"))
        .unwrap()
        .set_modified(tomorrow)
        .unwrap();
    let names = || {
        home.saves()
            .iter()
            .map(|it| it.file_stem().unwrap().to_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(names(), ["b-1", "c-1", "a-1"]);

    // Saves from the first release have only their dates.
    fs::remove_file(folder.path().join("last-played.ron")).unwrap();
    assert_eq!(names()[2], "a-1");
}

#[test]
fn a_failure_names_the_path_and_what_really_failed() {
    let ((folder, home), save) = (home(), playthrough(&base(), 1, &[]).save());
    let obstacle = folder.path().join("replays");
    fs::write(&obstacle, "in the way").unwrap();
    let error = home.new_slot("mine").unwrap().store(&save).unwrap_err().to_string();
    assert!(
        error.starts_with("the game is saved, but")
            && error.ends_with(&format!("{} is not a folder", obstacle.display())),
        "{error}"
    );
    assert_eq!(home.saves().len(), 1);
}

#[test]
fn a_saves_pack_is_found_where_it_was_or_by_name_or_as_given() {
    let ((folder, home), pack) = (home(), Mod::called("mine", PEBBLE));
    let save = playthrough(&pack.rules(), 1, &["carry=pebble"]).save();
    home.new_slot("game").unwrap().store(&save).unwrap();
    let verify = |given: Packs| {
        let packs = home
            .packs_for(&folder.path().join("replays/game-1.ron"), &given.mods_folder(home.mods()));
        save.replay().rules(&packs).map(|(rules, _)| save.replay().verify(rules.into()).unwrap())
    };
    verify(Packs::default()).unwrap();

    let moved = pack.path.with_file_name("moved").join("mine");
    fs::create_dir(moved.parent().unwrap()).unwrap();
    fs::rename(&pack.path, &moved).unwrap();
    assert!(
        verify(Packs::default())
            .unwrap_err()
            .to_string()
            .contains("a pack that is missing, `mine`")
    );
    verify(Packs::default().with(moved.to_str().unwrap())).unwrap();

    fs::create_dir(folder.path().join("mods")).unwrap();
    fs::rename(&moved, folder.path().join("mods/mine")).unwrap();
    verify(Packs::default()).unwrap();
}
