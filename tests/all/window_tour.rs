//! A newcomer's first minutes in the real window, by mouse alone. Run these with `cargo window-tests`.

use tempfile::TempDir;

use crate::{folders::Mod, screen::*};

/// Where things are as the Hall opens.
const BASIN: (u32, u32) = (496, 368);
const BALL: (u32, u32) = (640, 272);
/// Where the dragon lies, once the hero has gazed.
const DRAGON: (u32, u32) = (536, 491);
/// Where the fire trap is, once the hero has eaten.
const TRAP: (u32, u32) = (574, 358);

#[test]
#[ignore = "needs Xvfb"]
fn the_tour_is_made_by_clicks_from_the_title_to_the_gallery() {
    let mut screen = Screen::run(TempDir::new().unwrap(), &[], "Enter the Hall");
    screen.click_on(MENU, "Enter the Hall");
    let stops = [
        ("Water demon", "shape of a demon"),
        ("Moccasins", "over the rim"),
        ("Water nymph", "smiling at your pack"),
        ("Gush", "gushes forth"),
        ("dries up", "runs dry"),
    ];
    for (row, message) in stops {
        screen.see(TOP, row);
        screen.click_on(SIDE, row).see(LOG, message);
    }
    screen.see(TOP, "dry basin");
    screen.click(BASIN).see(LOG, "runs again");
    screen.click_on(BUTTONS, "Tidy").see(LOG, "as it was");
    screen.see(TOP, "crystal ball");
    screen.click(BALL).see(SIDE, "If you gaze");
    screen.see(TOP, "gold");
    screen.click_on(SIDE, "shows the way").see(LOG, "The mist parts");
    screen.see(TOP, "dead dragon");
    screen.click(DRAGON).see(SIDE, "If you eat");
    screen.see(TOP, "Fire resistance");
    screen.click_on(SIDE, "Fire resistance").see(LOG, "slight chill");
    screen.see(TOP, "fire trap");
    screen.click(TRAP).see(TOP, "The Gallery has");
    screen.click_on(BUTTONS, "Gallery").see(CAPTION, "The reel");
    screen.click_on(BUTTONS, "Chapters").click_on(WHOLE, "Dipping").click_on(WHOLE, "Sword cursed");
    screen.see(CAPTION, "dip/sword_cursed");
    screen.click_on(BUTTONS, "Leave").see(STATUS, "Satiated");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_panel_switches_to_until_dry_and_to_another_version() {
    let mut screen = Screen::open(&["fountain=plain"]);
    screen.click_on(SIDE, "Dip").see(SIDE, "16.7%");
    screen.click_on(SIDE, "Until dry").see(SIDE, "37.5%");
    screen.see(SIDE, "tries on average");
    screen.click_on(SIDE, "One try").see(SIDE, "16.7%");
    screen.click_on(SIDE, "Compare").click_on(MENU, "NetHack 3.7").see(SIDE, "with nethack-3.7");
    screen.see(SIDE, "3.3%");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_packs_own_item_has_odds_that_can_be_clicked() {
    let pack = Mod::new(
        r#"(items: [(id: "brass_lamp", name: "brass lamp", class: "tool", sprite: "oil_lamp", on: {Apply: [Roll([
            (id: "shines", label: "It shines", weight: 2), (id: "wish", label: "A wish", then: [Wish])])]})])"#,
    );
    let mut screen = Screen::open(&["carry=brass lamp", "--mod", pack.key()]);
    screen.click_on(SIDE, "More").click_on(MENU, "brass lamp").see(SIDE, "66.7%");
    screen.click_on(SIDE, "A wish").see(WIDE, "What do you wish");
}

#[test]
#[ignore = "needs Xvfb"]
fn any_setting_can_be_typed() {
    let mut screen = Screen::open(&[]);
    screen.click_on(SIDE, "Gaze").see(SIDE, "If you gaze");
    screen.press("c t").see(WIDE, "Set what");
    screen.press("i n t equal 1 7").see(WIDE, "int=17");
    screen.press("Return").see(SIDE, "85.0%");
}
