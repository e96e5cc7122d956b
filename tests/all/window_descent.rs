//! A Descent in the real window. Run these with `cargo window-tests`.

use std::fs;

use tempfile::TempDir;

use crate::{command_line::run_in, folders::Mod, screen::*};

const OPENING: &str = "Far below";

fn descend(settings: &[&str], greeting: &str) -> Screen {
    Screen::run(TempDir::new().unwrap(), &[&["play", "--seed", "1"], settings].concat(), greeting)
}

#[test]
#[ignore = "needs Xvfb"]
fn one_key_descends_and_quitting_saves_a_game_that_continues() {
    let mut screen = Screen::run(TempDir::new().unwrap(), &[], "Gallery");
    screen.press("d").see(LOG, OPENING);
    screen.press("s s s").see(FOOTNOTE, "Turn 3");
    screen.press("Escape").click_on(MENU, "Save and quit");
    let mut screen = Screen::run(screen.wait_for_exit(), &[], "Gallery");
    screen.click_on(MENU, "Continue").see(FOOTNOTE, "Turn 3");
    screen.see(SIDE, "Upper Cistern");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_new_floor_is_saved_at_once_and_survives_a_kill() {
    let mut screen = descend(&["floor=middle_cistern"], "Rumour");
    screen.press("less").see(SIDE, "Upper Cistern");
    let saves = screen.home.path().join("saves");
    let is_a_save = |file: fs::DirEntry| file.path().extension().is_some_and(|it| it == "ron");
    let has_a_save = || fs::read_dir(&saves).into_iter().flatten().flatten().any(is_a_save);
    screen.until(|_| has_a_save().then_some(()).ok_or("no save".into()));
    Screen::run(screen.close(), &["play"], "You take up").see(SIDE, "Upper Cistern");
}

#[test]
#[ignore = "needs Xvfb"]
fn exploring_stops_for_news_and_the_map_names_the_stairs() {
    let mut screen = descend(&[], OPENING);
    screen.press("space").see(TOP, "Each sip brings");
    let mut screen = descend(&["floor=middle_cistern"], "Rumour");
    // The hero's own label takes the place of that of the stairs underfoot.
    screen.press("b h h v").see(TOP, "Close the map");
    screen.see(Area(240, 200, 800, 400), "Cistern");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_rebound_key_is_kept_and_old_settings_still_apply() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("settings.ron"), include_bytes!("../data/settings-1.ron")).unwrap();
    let mut screen = Screen::run(home, &["play"], OPENING);
    screen.press("semicolon").see(FOOTNOTE, "Turn 1");
    screen.press("Escape s").see(MENU, "quince");
    screen.press("k").click_on(WIDE, "Wait a turn").see(MENU, "Press its new key");
    screen.press("numbersign Escape Escape Escape numbersign").see(FOOTNOTE, "Turn 2");
    Screen::run(screen.close(), &["play", "--new"], OPENING)
        .press("semicolon numbersign")
        .see(FOOTNOTE, "Turn 1");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_death_gives_the_cause_the_seed_and_the_luck() {
    let mut screen = descend(&["hp=1", "carry=potion of acid"], OPENING);
    screen.press("q").click_on(MENU, "potion of acid").see(WIDE, "drinking acid");
    screen.see(WIDE, "seed 1");
    screen.see(WIDE, "never tried a fountain");
    screen.press("d").see(FOOTNOTE, "Turn 0");
    assert!(screen.home.path().join("replays/descent-1-1.ron").exists());

    let mut screen = Screen::run(screen.close(), &[], "Gallery");
    screen.press("a").see(WIDE, "Valkyrie");
    screen.press("Tab Tab").see(WIDE, "Raven feather");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_replay_plays_pauses_and_speeds_up_under_its_own_rules_or_any_others() {
    let folder = TempDir::new().unwrap();
    let (_, played, _) = run_in(
        folder.path(),
        &[
            "bot",
            "--games",
            "1",
            "--style",
            "abstain",
            "water_left=1",
            "hp=9",
            "--json",
            "--replays",
            ".",
        ],
    );
    let turns = &serde_json::from_str::<serde_json::Value>(&played).unwrap()["turns"];
    let (file, other) = (
        folder.path().join("descent-0.ron"),
        Mod::new(r#"(formulas: [Patch(id: "monster_hp", value: 50)])"#),
    );
    for packs in [&[][..], &["--mod", other.key()]] {
        let args = [&["replay", file.to_str().unwrap()], packs].concat();
        let mut screen = Screen::run(TempDir::new().unwrap(), &args, "Replay");
        screen.press("space").see(CAPTION, "paused");
        screen.press("space Right Right Right Right").see(CAPTION, "the end");
        screen.see(FOOTNOTE, &format!("Turn {turns}"));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_replay_of_the_first_release_opens_and_tells_how_it_ended() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/replay-1-frail.ron");
    Screen::run(TempDir::new().unwrap(), &["replay", file], "stops here")
        .see(CAPTION, "111 actions");
}

#[test]
#[ignore = "needs Xvfb"]
fn one_key_fights_and_closing_the_window_saves() {
    let mut screen = descend(&["monster=newt", "xl=20"], OPENING);
    screen.press("f").see(LOG, "The newt falls");
    screen.click_the_close_button();
    Screen::run(screen.wait_for_exit(), &["play"], "You take up").see(STATUS, "Level 20");
}
