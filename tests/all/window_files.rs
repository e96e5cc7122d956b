//! The real window and the player's own files. Run these with `cargo window-tests`.

use std::{fs, path::Path};

use tempfile::TempDir;

use crate::{
    folders::Mod,
    screen::*,
    stored_games::{ROGUE_SAVE, SAVE},
};

const OPENING: &str = "Far below";
const RESUMED: &str = "You take up";
const RULES_LINE: Area = Area(944, 560, 336, 140);

/// Waits until a file in the home folder satisfies `wanted`, and gives its text.
#[track_caller]
fn see_file(screen: &mut Screen, name: &str, wanted: impl Fn(&str) -> bool) -> String {
    screen.until(|screen| {
        let text = fs::read_to_string(screen.home.path().join(name)).unwrap_or_default();
        if wanted(&text) { Ok(text) } else { Err(format!("{name} holds {text:.300}")) }
    })
}

fn write(folder: &Path, file: &str, text: &str) {
    fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
    fs::write(folder.join(file), text).unwrap();
}

#[test]
#[ignore = "needs Xvfb"]
fn a_descent_is_saved_unasked_and_on_a_signal() {
    let mut screen = Screen::run(TempDir::new().unwrap(), &["play", "--seed", "1"], OPENING);
    see_file(screen.press("s"), "saves/descent-1-1.ron", |text| text.contains("turn:1,"));
    let mut home = screen.close();
    for (signal, turn) in [("TERM", 2), ("HUP", 3)] {
        let mut screen = Screen::run(home, &["play"], RESUMED);
        screen.press("s").see(FOOTNOTE, &format!("Turn {turn}"));
        // With the save gone, only the signal can bring it back.
        let save = screen.home.path().join("saves/descent-1-1.ron");
        see_file(&mut screen, "replays/descent-1-1.ron", |text| {
            text.contains(&format!("turn:{turn},"))
        });
        fs::remove_file(&save).unwrap();
        screen.signal(signal);
        home = screen.wait_for_exit();
        assert!(fs::read_to_string(save).unwrap().contains(&format!("turn:{turn},")));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_bad_setting_costs_only_itself_and_no_edit_by_hand_is_undone() {
    const MINE: &str = "// my notes\n(\n reduced_flashing: true\n fruit: \"quince,\n zoom: 2.5, // closer\n tisp: false,\n keys: {\"wiat\": \"x\", \"wait\": \";\"},\n)\n";
    let home = TempDir::new().unwrap();
    write(home.path(), "elsewhere/mine.ron", MINE);
    #[cfg(unix)]
    std::os::unix::fs::symlink("elsewhere/mine.ron", home.path().join("settings.ron")).unwrap();
    let mut screen = Screen::open_in(home, &[]);
    screen.see_error("must be a whole number from 2 to 5");
    screen.see_error("did you mean tips");
    screen.press("Escape semicolon").see(FOOTNOTE, "Turn 1");
    screen.press("Escape s").see(MENU, "Reduced flashing On");
    screen.press("Escape Escape");

    let edited = MINE.replace(" tisp: false,\n", " animation_speed: 200,\n");
    write(screen.home.path(), "elsewhere/mine.ron", &edited);
    let kept =
        see_file(screen.press("plus"), "elsewhere/mine.ron", |text| text.contains("zoom: 4"));
    assert_eq!(kept, edited.replace("2.5", "4"));
    assert!(screen.home.path().join("settings.ron").is_symlink());
}

#[test]
#[ignore = "needs Xvfb"]
fn the_mods_menu_stores_only_the_one_switch_and_the_window_names_the_rules_in_force() {
    let (home, local) = (TempDir::new().unwrap(), Mod::called("local", "()"));
    write(home.path(), "mods.ron", "// mine\n(enabled: [\"nethack-3.7\"])\n");
    write(home.path(), "mods/flat/pack.ron", r#"(name: "Flat water")"#);
    let mut screen = Screen::open_in(home, &["--mod", local.key()]);
    screen.click_on(RULES_LINE, "local").see(WIDE, "Base rules: the folder");
    screen.click_on(WIDE, "Flat water").press("Escape").see(RULES_LINE, "flat");
    let stored = see_file(&mut screen, "mods.ron", |text| text.contains("flat"));
    assert_eq!(
        stored.split_whitespace().collect::<String>(),
        r#"//mine(enabled:["nethack-3.7","flat",])"#
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_descent_that_is_open_elsewhere_is_asked_about_and_every_save_can_be_reached() {
    let folder = TempDir::new().unwrap();
    write(folder.path(), "saves/first.ron", ROGUE_SAVE);
    (0..60).for_each(|nth| write(folder.path(), &format!("saves/more-{nth}.ron"), SAVE));
    write(folder.path(), "saves/open.ron", SAVE);
    let open_elsewhere = fs::File::create(folder.path().join("saves/open.lock")).unwrap();
    open_elsewhere.lock().unwrap();

    let mut screen = Screen::run(folder, &["play"], "open in another window");
    screen.press("l").see(WIDE, "the last played first");
    screen.press("Up").click_on(WIDE, "Rogue").see(LOG, RESUMED);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_save_follows_its_pack_is_backed_up_once_and_says_when_recording_stops() {
    let pack = Mod::called("mine", r#"(items: [(id: "pebble", like: "apple", name: "pebble")])"#);
    let args = ["play", "--seed", "1", "carry=pebble", "--mod", pack.key()];
    let mut screen = Screen::run(TempDir::new().unwrap(), &args, OPENING);
    see_file(screen.press("s"), "saves/descent-1-1.ron", |text| text.contains("turn:1,"));
    let mut home = screen.close();
    drop(pack);

    write(
        home.path(),
        "mods/mine/pack.ron",
        r#"(items: [(id: "stone", like: "apple", name: "pebble")])"#,
    );
    for (greeting, turn) in [("Recording has stopped", 2), (RESUMED, 3)] {
        let mut screen = Screen::run(home, &["play"], greeting);
        see_file(screen.press("s"), "saves/descent-1-1.ron", |text| {
            text.contains(&format!("turn:{turn},"))
        });
        home = screen.close();
    }
    let backups = ["bak1", "bak2"]
        .map(|end| home.path().join("saves/descent-1-1").with_extension(end).exists());
    assert_eq!(backups, [true, false]);
}
