//! Other keyboards, screens and display servers. Run these with `cargo window-tests`.

use std::{fs, process::Command};

use tempfile::TempDir;

use crate::{folders::Mod, pixel_text, screen::*};

/// X11's codes for keys, named as on a US keyboard.
const Q: &str = "24";
const Y: &str = "29";
const A: &str = "38";
const BACKQUOTE: &str = "49";
const COMMA: &str = "59";
const SPACE: &str = "65";
const CAPS_LOCK: &str = "66";

fn game(home: &TempDir, args: &[&str]) -> Command {
    let mut game = Command::new("env");
    game.args(["--default-signal", env!("CARGO_BIN_EXE_scrywell")])
        .args(args)
        .env("SCRYWELL_HOME", home.path());
    game.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    game
}

fn with_layout(mut screen: Screen, layout: &str) -> Screen {
    // The server gives XTEST's keyboard a layout of its own on its first key.
    screen.press("shift").tool("setxkbmap", &[layout]);
    screen
}

#[test]
#[ignore = "needs Xvfb"]
fn greek_and_russian_keyboards_work_as_an_american_one() {
    let mut screen = with_layout(Screen::open(&["has=levitation"]), "gr");
    screen.press(Q).see(LOG, "floating too high");
    let below = Screen::run(TempDir::new().unwrap(), &["play", "floor=middle_cistern"], "Rumour");
    with_layout(below, "ru").press(&format!("shift+{COMMA}")).see(SIDE, "Upper Cistern");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_dead_key_types_its_own_symbol_in_the_balls_menu() {
    let mut screen = with_layout(Screen::open(&["carry=crystal ball", "int=20"]), "de");
    screen.press(A).click_on(MENU, "crystal ball").see(MENU, "Seek what");
    screen.press(&format!("{BACKQUOTE} {SPACE}")).see(LOG, "The mist parts");
}

#[test]
#[ignore = "needs Xvfb"]
fn caps_lock_changes_no_answer() {
    let mut screen = Screen::open(&["hp=500"]);
    screen
        .press(CAPS_LOCK)
        .press("Left Left Left Left Left Left Down Down Down")
        .see(MENU, "Walk into the water");
    screen.press(Y).see(LOG, "haul yourself out");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_fits_a_small_or_a_scaled_screen() {
    for (size, scale, fitted) in
        [("1024x600x24", "1", "1024x600"), ("1600x900x24", "1.5", "1600x900")]
    {
        let ((_server, display), home) = (display_of(size), TempDir::new().unwrap());
        let mut game = game(&home, &["hall"]);
        let _game = game
            .env("DISPLAY", &display)
            .env("WINIT_X11_SCALE_FACTOR", scale)
            .spawn()
            .map(Process)
            .unwrap();
        poll(|| {
            let mut ask = Command::new("xdotool");
            let answer = ask
                .args(["search", "--name", "Scrywell", "getwindowgeometry"])
                .env("DISPLAY", &display)
                .output();
            let answer = String::from_utf8(answer.unwrap().stdout).unwrap();
            answer.contains(fitted).then_some(()).ok_or(answer)
        });
    }
}

#[test]
#[ignore = "needs Weston"]
fn it_draws_and_saves_on_wayland_with_no_x11() {
    let (runtime, home) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let on_wayland = |mut command: Command| {
        command
            .env("XDG_RUNTIME_DIR", runtime.path())
            .env("WAYLAND_DISPLAY", "test")
            .current_dir(runtime.path());
        command
    };
    let mut weston = on_wayland(Command::new("weston"));
    weston.args([
        "--backend=headless-backend.so",
        "--use-pixman",
        "--socket=test",
        "--no-config",
        "--debug",
    ]);
    let _weston = weston
        .args(["--width=1600", "--height=1000", "--log=/dev/null"])
        .spawn()
        .map(Process)
        .expect("Weston");
    poll(|| runtime.path().join("test").exists().then_some(()).ok_or("no socket".into()));

    let mut game = on_wayland(game(&home, &["play", "--seed", "1"])).spawn().map(Process).unwrap();
    poll(|| {
        assert!(on_wayland(Command::new("weston-screenshooter")).status().unwrap().success());
        let mut files = fs::read_dir(runtime.path()).unwrap().map(|file| file.unwrap().path());
        let shot = files.find(|file| file.extension().is_some_and(|it| it == "png")).unwrap();
        let picture = image::open(&shot).unwrap().into_rgb8();
        fs::remove_file(shot).unwrap();
        pixel_text::find(&picture, "Far below").ok_or("no welcome".into())
    });
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill {}", game.0.id())])
            .status()
            .unwrap()
            .success()
    );
    assert!(game.0.wait().unwrap().success() && home.path().join("saves/descent-1-1.ron").exists());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_wayland_display_that_has_gone_gives_way_to_x11() {
    let ((_server, display), home) = (display(), TempDir::new().unwrap());
    let mut game = game(&home, &["play", "--seed", "1"]);
    let _game =
        game.env("DISPLAY", &display).env("WAYLAND_DISPLAY", "gone").spawn().map(Process).unwrap();
    poll(|| {
        home.path().join("saves/descent-1-1.ron").exists().then_some(()).ok_or("no save".into())
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_mistake_in_the_command_is_reported_before_a_missing_driver() {
    let ((_server, display), home) = (display(), TempDir::new().unwrap());
    for (setting, code, cause) in [("lcuk=4", 2, "`lcuk`"), ("luck=4", 1, "no graphics driver")] {
        let mut game = game(&home, &["hall", setting]);
        let output = game.env("DISPLAY", &display).env("WGPU_BACKEND", "metal").output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(code) && errors.contains(cause), "{errors}");
    }
}

#[test]
#[ignore = "needs Xvfb, and Noto's fonts"]
fn the_systems_fonts_fill_in_and_check_warns_where_there_are_none() {
    let saying =
        |text| Mod::new(&format!(r#"(rules: [Patch(id: "hero_waits", then: [Say("{text}")])])"#));
    // Devanagari and Thai, and as many letters that are for private use.
    let packs = ["पपपपपพพพพพ", &"\u{10fffd}".repeat(10), &"\u{10fffc}".repeat(10)].map(saying);
    let warnings = packs
        .each_ref()
        .map(|pack| crate::command_line::json(&["check", pack.key()])["warnings"].to_string());
    assert!(warnings[0] == "[]" && warnings[1].contains("no font on this machine"), "{warnings:?}");

    let [drawn, boxes, other_boxes] = packs.each_ref().map(|pack| {
        let mut screen = Screen::open(&["--mod", pack.key()]);
        screen.press("s m").see(WIDE, "Messages");
        let lit = screen.picture(Area(26, 64, 400, 18));
        Vec::from_iter(lit.pixels().map(|pixel| pixel.0.iter().all(|&it| it > 100)))
    });
    let difference = |a: &[bool], b: &[bool]| a.iter().zip(b).filter(|(a, b)| a != b).count();
    assert!(difference(&drawn, &boxes) > 100 + 2 * difference(&boxes, &other_boxes));
}
