//! The real window, with real keys and clicks. Run these with `cargo window-tests`.

use std::{fs, process::Command};

use crate::{folders::Mod, screen::*};

/// The middle fountain's spout and upper bowl, as the Hall opens.
const SPOUT: Area = Area(464, 270, 66, 50);
const BASIN: (u32, u32) = (496, 368);

/// Moving water is never darkened, so it is drawn in exactly its palette colours.
const DEEP_WATER: [u8; 3] = [0x14, 0x3f, 0x7a];
const SPRAY: [u8; 3] = [0x6b, 0xd5, 0xe0];
/// The fill of a lit row that is bad news, and of the error banner.
const ALARM: [u8; 3] = [0x4a, 0x16, 0x26];

pub(crate) fn force_quaff(screen: &mut Screen, label: &str) {
    screen.click_on(SIDE, label);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_hall_opens_with_odds_and_a_fountain_that_moves_until_it_dries() {
    let mut screen = Screen::open(&["fountain=magic"]);
    screen.see(STATUS, "Valkyrie");
    screen.see(SIDE, "70.0%");
    screen.see_pixels(SPOUT, SPRAY, |count| count > 50);
    let first = screen.picture(SPOUT);
    let spray = |picture: &image::RgbImage| {
        picture.pixels().map(|pixel| pixel.0 == SPRAY).collect::<Vec<_>>()
    };
    screen.until(|screen| {
        (spray(&screen.picture(SPOUT)) != spray(&first)).then_some(()).ok_or("still water".into())
    });

    force_quaff(&mut screen, "dries up");
    screen.see(LOG, "runs dry");
    screen.see_pixels(SPOUT, SPRAY, |count| count == 0);
    screen.see(SIDE, "a new fountain");
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_quaff_dip_apply_and_walk() {
    let mut screen = Screen::open(&["fountain=magic", "town=true", "hp=900"]);
    screen.press("d").see(SIDE, "Excalibur");
    screen.press("Down Down Down").see(SIDE, "Grease washes off");
    screen.press("Escape q").see(FOOTNOTE, "Turn 1");
    screen.press("d h").see(LOG, "explodes");
    screen.press("a e").see(LOG, "You snuff");
    screen.press("Left k KP_Home").see(FOOTNOTE, "Turn 6");
    screen.see(LOG, "35 gold pieces");
    screen.press("g").see(STATUS, "275");
    screen.press("question").see(WIDE, "How to play");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_mouse_alone_floods_the_room_dips_and_walks() {
    let mut screen = Screen::open(&["town=true"]);
    let pond = screen.see_pixels(WORLD, DEEP_WATER, |count| count > 3000);
    screen
        .click(BASIN)
        .click_on(MENU, "Dip an item")
        .click_on(MENU, "potion of acid")
        .see(LOG, "explodes");
    screen.click_on(SIDE, "Quaff").see(SIDE, "If you quaff");
    screen.click_on(SIDE, "Gush");
    screen.see_pixels(WORLD, DEEP_WATER, |count| count > pond + 3000);
    screen.see(FOOTNOTE, "Turn 2");
    screen.click_on(BUTTONS, "Set up").click_on(MENU, "Restart").see(FOOTNOTE, "Turn 0");
    screen.click((352, 272)).see(STATUS, "275");
}

#[test]
#[ignore = "needs Xvfb"]
fn snakes_light_their_row_and_death_offers_a_restart() {
    let mut screen = Screen::open(&["town=true", "hp=1"]);
    assert_eq!(screen.count(SIDE, ALARM), 0);
    screen.click_on(BUTTONS, "Fights off").see(BUTTONS, "Fights on");
    force_quaff(&mut screen, "Moccasins");
    screen.see_pixels(SIDE, ALARM, |count| count > 3000);
    screen.press("s s s s s s s s").see(MENU, "You have died");
    screen.press("Return").see(FOOTNOTE, "Turn 0");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_row_that_cannot_come_up_again_says_so() {
    let mut screen = Screen::open(&["town=true"]);
    force_quaff(&mut screen, "Then a warning");
    screen.see(SIDE, "33.3% → 0.0%");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_wish_survives_a_typo_and_a_slip_of_escape() {
    let mut screen = Screen::open(&[]);
    force_quaff(&mut screen, "grants a wish");
    screen.see(WIDE, "What do you wish");
    screen.press("Escape").see(MENU, "Really give up");
    screen.press("Escape").see(WIDE, "What do you wish");
    screen.xdotool(&["type", "A Blesed chian mail"]);
    screen.press("Return").see(WIDE, "again to wish");
    screen.press("Return").see(LOG, "You receive a blessed chain mail");
}

#[test]
#[ignore = "needs Xvfb"]
fn typing_keeps_its_order_however_fast_and_the_caret_moves() {
    let mut screen = Screen::open(&[]);
    // All within a frame or two: the menus open, the name is completed and given, and the inventory opens.
    screen.xdotool(&["type", "--delay", "0", "cgblessed mirr\t\ri"]);
    screen.see(LOG, "You receive a blessed mirror");
    screen.see(MENU, "Your pack");
    screen.press("Escape c g").see(WIDE, "Give which item");
    screen.xdotool(&["type", "towel"]);
    screen.press("Home").xdotool(&["type", "cursed "]);
    screen.press("Return").see(LOG, "You receive a cursed towel");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_saved_rule_changes_the_odds_and_a_broken_one_shows_why() {
    const FILE: &str = "rules/quaff.ron";
    let mut screen = Screen::open(&["fountain=plain"]);
    screen.assets.edit(FILE, r#""Tasteless", weight: 9"#, r#""Tasteless", weight: 39"#);
    screen.see(SIDE, "65.0%");
    screen.assets.edit(FILE, "weight: 39", "wieght: 79");
    screen.see_error("unknown field");
    screen.see(SIDE, "65.0%");
    screen.press("c").see_pixels(WORLD, ALARM, |count| count < 500);
    screen.press("Escape F5").see_error("unknown field");
    screen.assets.edit(FILE, "wieght: 79", "weight: 79");
    screen.see(SIDE, "79.0%");
    screen.see_pixels(WORLD, ALARM, |count| count < 500);
    screen.see_pixels(WORLD, DEEP_WATER, |count| count > 3000);
}

fn tepid(field: &str) -> String {
    format!(r#"(rules: [Patch(id: "quaff_plain", rows: [Patch(id: "tepid", {field})])])"#)
}

#[test]
#[ignore = "needs Xvfb"]
fn a_pack_is_edited_broken_and_mended_in_every_way_that_editors_save() {
    let pack = Mod::new("()");
    let mut screen = Screen::open(&["fountain=plain", "--mod", pack.key()]);
    pack.write("pack.ron", tepid("weight: 39"));
    screen.see(SIDE, "30.0% → 65.0%");
    screen.see(SIDE, "who grants a wish");

    pack.write("pack.ron.tmp", tepid("wieght: 79"));
    fs::rename(pack.path.join("pack.ron.tmp"), pack.path.join("pack.ron")).unwrap();
    screen.see_error("did you mean");
    screen.see(SIDE, "65.0%");
    pack.write("pack.ron", tepid("weight: 79"));
    screen.see(SIDE, "79.0%");
    screen.see_pixels(WORLD, ALARM, |count| count < 500);

    pack.write("more/new.ron", tepid(r#"label: "Brackish""#));
    screen.see(SIDE, "Brackish");
    fs::remove_dir_all(pack.path.join("more")).unwrap();
    screen.see(SIDE, "Tasteless");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_pack_switched_on_in_the_menu_applies_at_once_and_next_time() {
    let mut screen = Screen::open(&["fountain=plain"]);
    fs::create_dir_all(screen.home.path().join("mods/flat")).unwrap();
    let text = tepid("weight: 39").replacen('(', r#"(name: "Flat water", "#, 1);
    fs::write(screen.home.path().join("mods/flat/pack.ron"), text).unwrap();
    screen.press("c M").click_on(WIDE, "Flat water").press("Escape").see(SIDE, "65.0%");
    Screen::open_in(screen.close(), &["fountain=plain"]).see(SIDE, "65.0%");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_intrinsics_page_gives_the_ways_and_grants_one_that_can_be_used() {
    let mut screen = Screen::open(&["carry=yeti corpse"]);
    screen.press("e Down").see(SIDE, "33.3%");
    screen.press("Escape o").click_on(WIDE, "Jumping").see(WIDE, "Begin as a Knight");
    screen.press("g p").see(MENU, "Jump");
    screen.press("1").see(LOG, "Where to");
    screen.click((352, 272)).see(LOG, "35 gold pieces");
    screen.see(FOOTNOTE, "Turn 1");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_typed_symbol_seeks_and_the_trance_ends() {
    let mut screen = Screen::open(&["carry=crystal ball", "int=25"]);
    screen.press("a l").see(MENU, "Seek what");
    screen.see(SIDE, "If you gaze");
    screen.press("E").see(LOG, "The mist parts over one place");
    screen.see(LOG, "come out of the trance");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_gallery_plays_by_itself_pauses_and_leads_back_to_the_hall() {
    const POND: Area = Area(40, 480, 150, 85);
    let mut screen = Screen::open(&[]);
    screen.press("c G").see(CAPTION, "quaff/demon");
    screen.press("l Tab").see(WHOLE, "Tasteless");
    screen.click_on(WHOLE, "Gush").see(LOG, "Water gushes forth");
    screen.press("space").see(CAPTION, "paused");
    let frozen = screen.picture(WORLD);
    screen.see(BUTTONS, "Replay");
    assert!(screen.picture(WORLD) == frozen);
    screen.press("period").see_motion(WORLD, &frozen);
    screen.press("l Left Return").see(CAPTION, "quaff/bad_breath");
    screen.press("Escape").see(BUTTONS, "Quaff");
    let still = screen.picture(POND);
    let calm = |picture: &image::RgbImage| {
        picture.pixels().map(|pixel| pixel.0 == DEEP_WATER).collect::<Vec<_>>()
    };
    screen.until(|screen| {
        (calm(&screen.picture(POND)) != calm(&still)).then_some(()).ok_or("a still pond".into())
    });
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_scene_is_recorded_with_no_display() {
    let folder = tempfile::tempdir().unwrap();
    let [png, gif] = ["peak.png", "film.gif"].map(|name| {
        let (mut game, out) =
            (Command::new(env!("CARGO_BIN_EXE_scrywell")), folder.path().join(name));
        assert!(
            game.env_remove("DISPLAY")
                .args(["record", "quaff/tepid", "--out"])
                .arg(&out)
                .status()
                .unwrap()
                .success()
        );
        out
    });
    let peak = image::open(png).unwrap().into_rgb8();
    assert!(peak.dimensions() == (1280, 720) && peak.pixels().any(|pixel| pixel.0 == SPRAY));
    let film = gif::Decoder::new(std::fs::File::open(gif).unwrap()).unwrap();
    let delays: Vec<_> = film.into_iter().map(|frame| frame.unwrap().delay).collect();
    assert!(delays.len() > 40 && delays.iter().all(|&delay| delay == 4), "{delays:?}");
}

#[test]
#[ignore = "needs Xvfb"]
fn no_graphics_driver_gives_one_message_and_no_panic() {
    let (_server, display) = display();
    let mut game = Command::new(env!("CARGO_BIN_EXE_scrywell"));
    let no_drivers = [("VK_DRIVER_FILES", "none.json"), ("VK_ICD_FILENAMES", "none.json")];
    let output = game.env("DISPLAY", display).envs(no_drivers).output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    assert!(error.contains("mesa-vulkan-drivers") && !error.contains("panicked"), "{error}");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_warning_sent_to_a_file_has_no_colour_codes() {
    let ((_server, display), home) = (display(), tempfile::tempdir().unwrap());
    fs::write(home.path().join("settings.ron"), "(zoom:").unwrap();
    let log = home.path().join("log.txt");
    let mut game = Command::new(env!("CARGO_BIN_EXE_scrywell"));
    game.env("DISPLAY", display).env("SCRYWELL_HOME", home.path()).env_remove("NO_COLOR");
    let _game = Process(game.stderr(fs::File::create(&log).unwrap()).spawn().unwrap());
    let logged = poll(|| {
        let text = fs::read_to_string(&log).unwrap();
        if text.contains("settings.ron") { Ok(text) } else { Err(text) }
    });
    assert!(!logged.contains('\x1b'), "{logged:?}");
}

#[test]
#[ignore = "needs Xvfb"]
fn every_row_of_a_long_table_can_be_reached_and_a_deadly_one_is_on_every_page() {
    let rows: String = (0..40).map(|n| format!(r#"(id: "r{n}", label: "Row {n}"),"#)).collect();
    let last =
        r#"(id: "last", label: "Hindmost"), (id: "doom", label: "Doom", weight: 29, then: [Die])"#;
    let pack = Mod::new(&format!(r#"(rules: [Patch(id: "quaff_plain", rows: [{rows} {last}])])"#));
    let mut screen = Screen::open(&["fountain=plain", "--mod", pack.key()]);
    screen.see(SIDE, "Refreshing");
    screen.see(SIDE, "Doom");
    screen.press("F6").click_on(SIDE, "Page 2 of 3").see(SIDE, "Hindmost");
    screen.see(SIDE, "Doom");
    screen.see(SIDE, "Death");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_panel_says_what_cannot_be_weighed() {
    let pack = Mod::new(
        r#"(features: [Patch(id: "fountain", on: {Generate: [Set("fountain.magic", "d60000 > 2")]})])"#,
    );
    let mut screen = Screen::open(&["--mod", pack.key()]);
    screen.see(SIDE, "cannot be weighed");
    screen.see(SIDE, "Magic boon");
}
