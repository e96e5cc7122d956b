//! Saves.

use std::{fs, sync::Arc};

use bevy::prelude::*;

use super::harness::{FLOORS, Game, Mod, base, play, playthrough};
use crate::{
    game::{
        Map,
        headless::{Bot, BotStyle},
        playthrough::Playthrough,
        save::{Replay, Save, SaveError},
        storage::{Imported, Storage},
        world::Experience,
    },
    rules::{Packs, Rules},
};

/// Written by the first release. It must open in every later one: never regenerate it.
pub(crate) const SAVE_1: &[u8] = include_bytes!("../../tests/data/save-1.ron");

fn reloaded(rules: &Arc<Rules>, game: &Playthrough) -> Playthrough {
    Playthrough::new(rules.clone(), Save::read(game.save().written().as_bytes()).unwrap())
}

pub(crate) fn some_way_in(rules: &Arc<Rules>, settings: &[&str]) -> Playthrough {
    let mut game = playthrough(rules, 4, &[&["hp=300"], settings].concat());
    play(&mut game, &mut Bot::new(BotStyle::Careful, 4), 350);
    game
}

pub(crate) fn home() -> (tempfile::TempDir, Storage) {
    let folder = tempfile::tempdir().unwrap();
    let home = Storage(folder.path().to_owned());
    (folder, home)
}

#[test]
fn saving_and_loading_at_random_turns_gives_the_same_game() {
    let rules = base();
    let careful = (0..3).map(|seed| (BotStyle::Careful, seed, FLOORS[seed as usize * 3]));
    for (style, seed, floor) in
        careful.chain((0..).zip(FLOORS).map(|(seed, floor)| (BotStyle::Random, seed, floor)))
    {
        let settings = [
            &*format!("floor={floor}"),
            "hp=600",
            "carry=crystal ball, wand of polymorph, ring of teleportation",
            "has=teleport_control",
        ];
        let mut straight = playthrough(&rules, seed, &settings);
        let actions = play(
            &mut straight,
            &mut Bot::new(style, seed),
            if style == BotStyle::Careful { 1500 } else { 500 },
        );
        let (mut broken, mut dice) = (
            playthrough(&rules, seed, &settings),
            <rand::rngs::Xoshiro256PlusPlus as rand::SeedableRng>::seed_from_u64(seed),
        );
        for action in actions {
            broken.act(action);
            if rand::RngExt::random_ratio(
                &mut dice,
                1,
                if broken.prompt().is_some() { 2 } else { 60 },
            ) {
                broken = reloaded(&rules, &broken);
            }
        }
        assert!(broken.save().written() == straight.save().written(), "{style:?}, seed {seed}");
        assert_eq!(broken.save().replay().verify(rules.clone()), Ok(()));
    }
}

#[test]
fn a_save_in_format_one_opens_whole_and_plays_on() {
    let save = Save::read(SAVE_1).unwrap();
    let rules = Arc::new(save.rules(&Packs::default()).unwrap().0);
    assert_eq!(save.missing(&rules), [""; 0]);
    let mut game = Game::descent(0, &[]);
    save.clone().apply(game.app.world_mut());
    assert_eq!(game.update().app.world().resource::<Map>().floor(), Some("middle_cistern".into()));
    assert_eq!((game.hero::<Experience>().level, game.hp()), (5, 43));
    assert!(game.inventory_names().iter().any(|name| name.contains("Excalibur")));
    let mut game = Playthrough::new(rules, save);
    let turn = game.turn();
    play(&mut game, &mut Bot::new(BotStyle::Careful, 1), 200);
    assert!(game.turn() > turn);
}

#[test]
fn line_ends_and_encodings_make_no_difference() {
    let (text, clean) =
        (String::from_utf8(SAVE_1.to_vec()).unwrap(), Save::read(SAVE_1).unwrap().written());
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in
        [text.replace('\n', "\r\n").into_bytes(), format!("\u{feff}{text}").into_bytes(), utf16]
    {
        assert_eq!(Save::read(&bytes).unwrap().written(), clean);
    }
}

#[test]
fn a_save_loads_after_its_pack_is_edited_and_its_replay_says_so() {
    let pack = Mod::new(
        r#"(
        items: [(id: "pebble", like: "apple", name: "pebble")],
        monsters: [(id: "toad", like: "newt", name: "toad", speed: 0, peaceful: true)],
        intrinsics: [(id: "warty", name: "Warty")],
        terrains: [(id: "tiles", like: "floor")],
        regions: [Patch(id: "cistern", floor: "tiles")],
    )"#,
    );
    let save = some_way_in(&pack.rules(), &["carry=pebble", "has=warty", "monster=toad"]).save();
    let save = Save::read(save.written().as_bytes()).unwrap();
    pack.write("pack.ron", "()");
    let rules = Arc::new(save.rules(&Packs::default().with(pack.key())).unwrap().0);
    assert_eq!(save.missing(&rules), ["pebble", "tiles", "toad", "warty"]);
    let recorded = save.replay().actions().len();
    let mut game = Playthrough::new(rules.clone(), save);
    assert_eq!(play(&mut game, &mut Bot::new(BotStyle::Careful, 1), 100).len(), 100);
    let replay = reloaded(&rules, &game).save().replay();
    assert_eq!(replay.actions().len(), recorded);
    assert!(
        replay.verify(rules.clone()).unwrap_err().to_string().contains("the rules have changed")
    );
    // What is left of those ids does no harm, so resuming has nothing more to leave out or to back up.
    assert_eq!(game.save().missing(&rules), [""; 0]);
}

#[test]
fn two_copies_never_share_a_save() {
    let ((_folder, home), save) = (home(), some_way_in(&base(), &[]).save());
    let slots = [home.new_slot("same").unwrap(), home.new_slot("same").unwrap()];
    slots.iter().for_each(|slot| slot.store(&save).unwrap());
    let saves = home.saves();
    assert_eq!(saves.len(), 2);
    assert!(matches!(home.open(&saves[0]), Err(SaveError::InUse)));
}

#[test]
fn a_save_that_fails_leaves_the_last_one_and_a_finished_game_leaves_its_replay() {
    let ((folder, home), mut game) = (home(), playthrough(&base(), 1, &[]));
    let slot = home.new_slot("mine").unwrap();
    slot.store(&game.save()).unwrap();
    let (path, replays) = (home.saves().remove(0), folder.path().join("replays"));
    let before = fs::read(&path).unwrap();
    play(&mut game, &mut Bot::new(BotStyle::Random, 1), 20_000);

    fs::remove_dir_all(&replays).unwrap();
    fs::write(&replays, "in the way").unwrap();
    assert!(slot.store(&game.save()).is_err() && fs::read(&path).unwrap() == before);

    fs::remove_file(&replays).unwrap();
    slot.store(&game.save()).unwrap();
    assert!(
        home.saves().is_empty()
            && Replay::read(&fs::read(replays.join("mine-1.ron")).unwrap())
                .unwrap()
                .verify(base())
                .is_ok()
    );
}

#[test]
fn a_reader_never_meets_half_a_save() {
    let ((_folder, home), save) = (home(), some_way_in(&base(), &[]).save());
    let slot = home.new_slot("mine").unwrap();
    slot.store(&save).unwrap();
    let (path, whole) = (home.saves().remove(0), save.written());
    let writer = std::thread::spawn(move || (0..30).for_each(|_| slot.store(&save).unwrap()));
    while !writer.is_finished() {
        assert!(fs::read_to_string(&path).unwrap() == whole);
    }
    writer.join().unwrap();
}

#[test]
fn an_imported_save_or_replay_is_copied_once_and_takes_no_other_games_place() {
    let ((_folder, home), downloads) = (home(), Mod::new("()"));
    let save = playthrough(&base(), 4, &[]).save();
    home.new_slot(&save.name()).unwrap().store(&save).unwrap();
    let later = some_way_in(&base(), &[]).save();
    let import = |text: &str| home.import(&downloads.write("it.ron", text).path.join("it.ron"));

    let copy = home.0.join("saves/descent-4-2.ron");
    for _ in 0..2 {
        assert_eq!(import(&later.written()).unwrap(), Imported::Save(copy.clone()));
    }
    assert_eq!(fs::read_to_string(copy).unwrap(), later.written());
    assert_eq!(fs::read_to_string(home.0.join("saves/descent-4-1.ron")).unwrap(), save.written());
    let replay = import(&later.replay().written()).unwrap();
    assert_eq!(replay, Imported::Replay(home.0.join("replays/descent-4-3.ron")));
    assert!(matches!(import("(zoom: 3)"), Err(SaveError::Damaged(_))));
    assert_eq!(home.history().len(), 3);
}

#[test]
fn a_game_is_imported_even_if_the_history_cannot_be_written() {
    let ((_folder, home), save) = (home(), playthrough(&base(), 4, &[]).save());
    fs::create_dir_all(&home.0).unwrap();
    fs::write(home.0.join("history"), "in the way").unwrap();
    let downloads = Mod::new("()");
    let imported = home.import(&downloads.write("it.ron", save.written()).path.join("it.ron"));
    assert_eq!(imported.unwrap(), Imported::Save(home.0.join("saves/descent-4-1.ron")));
}
