//! Drives the real binary under Xvfb, and reads back what it draws.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use image::RgbImage;
use tempfile::TempDir;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};

use crate::{folders::Draft, pixel_text};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Where in its home the game looks for a sound server, so that no test is heard by whoever runs it.
pub(crate) const SOUND_SOCKET: &str = "sound";

/// Left, top, width and height in a 1280 × 720 window.
#[derive(Clone, Copy)]
pub(crate) struct Area(pub u32, pub u32, pub u32, pub u32);

pub(crate) const WHOLE: Area = Area(0, 0, 1280, 720);
pub(crate) const WORLD: Area = Area(0, 0, 940, 630);
pub(crate) const STATUS: Area = Area(6, 6, 400, 200);
pub(crate) const MENU: Area = Area(6, 0, 400, 700);
pub(crate) const WIDE: Area = Area(6, 0, 780, 720);
pub(crate) const FOOTNOTE: Area = Area(944, 570, 336, 150);
pub(crate) const LOG: Area = Area(0, 540, 730, 180);
pub(crate) const BUTTONS: Area = Area(140, 640, 1000, 74);
pub(crate) const SIDE: Area = Area(944, 0, 336, 640);
/// Where tips, and the buttons of a passing mode, are shown.
pub(crate) const TOP: Area = Area(410, 0, 530, 200);
pub(crate) const CAPTION: Area = Area(6, 6, 400, 330);
const BANNER: Area = Area(0, 0, 960, 400);

pub(crate) struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// Polls until `check` gives `Ok`, and fails with its last `Err`.
#[track_caller]
pub(crate) fn poll<T>(mut check: impl FnMut() -> Result<T, String>) -> T {
    let start = Instant::now();
    loop {
        match check() {
            Ok(found) => return found,
            Err(seen) => assert!(start.elapsed() < PATIENCE, "{seen}"),
        }
        sleep(Duration::from_millis(200));
    }
}

/// A display of its own, and its name.
pub(crate) fn display() -> (Process, String) {
    display_of("1280x720x24")
}

pub(crate) fn display_of(size: &str) -> (Process, String) {
    let mut server = Command::new("Xvfb");
    let server =
        server.args(["-displayfd", "1", "-screen", "0", size, "-nolisten", "tcp", "-noreset"]);
    let mut server = server.stdout(Stdio::piped()).spawn().map(Process).expect("Xvfb is installed");
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, format!(":{number}"))
}

pub(crate) struct Screen {
    game: Process,
    _server: Process,
    pub display: String,
    pub assets: Draft,
    pub home: TempDir,
}

impl Screen {
    pub(crate) fn open(settings: &[&str]) -> Self {
        Self::open_in(TempDir::new().unwrap(), settings)
    }

    pub(crate) fn open_in(home: TempDir, settings: &[&str]) -> Self {
        Self::run(home, &[&["hall", "--seed", "1"], settings].concat(), "Welcome")
    }

    /// Runs any command, and waits for `greeting` in the log or a menu.
    pub(crate) fn run(home: TempDir, args: &[&str], greeting: &str) -> Self {
        let ((server, display), assets) = (display(), Draft::new());
        // Under `nohup` the game would inherit a SIGHUP that is ignored, and rightly outlast it.
        let mut game = Command::new("env");
        game.args(["--default-signal", env!("CARGO_BIN_EXE_scrywell"), "--assets"])
            .arg(assets.0.path())
            .args(args)
            .env("DISPLAY", &display)
            .env("PULSE_SERVER", format!("unix:{}", home.path().join(SOUND_SOCKET).display()))
            .env("SCRYWELL_HOME", home.path());
        let game = game.env("WINIT_X11_SCALE_FACTOR", "1").spawn().map(Process).unwrap();
        let mut screen = Self { game, _server: server, display, assets, home };
        screen.see(WIDE, greeting);
        screen.xdotool(&[
            "search",
            "--name",
            "Scrywell",
            "windowfocus",
            "--sync",
            "mousemove",
            "1278",
            "718",
        ]);
        screen
    }

    /// Kills the game, if it is still running, and keeps its files.
    pub(crate) fn close(self) -> TempDir {
        self.home
    }

    /// Sends a signal, such as `TERM`.
    pub(crate) fn signal(&self, name: &str) {
        self.tool("sh", &["-c", &format!("kill -{name} {}", self.game.0.id())]);
    }

    /// Sends what a window manager would.
    pub(crate) fn click_the_close_button(&self) {
        let found = self.tool("xdotool", &["search", "--name", "Scrywell"]);
        let window = String::from_utf8_lossy(&found).trim().parse().unwrap();
        let (server, _) = x11rb::connect(Some(&self.display)).unwrap();
        let [protocols, delete] = ["WM_PROTOCOLS", "WM_DELETE_WINDOW"]
            .map(|name| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom);
        let request = ClientMessageEvent::new(32, window, protocols, [delete, 0, 0, 0, 0]);
        server.send_event(false, window, EventMask::NO_EVENT, request).unwrap().check().unwrap();
    }

    pub(crate) fn wait_for_exit(mut self) -> TempDir {
        let status =
            poll(|| self.game.0.try_wait().unwrap().ok_or("the game is still running".into()));
        assert!(status.success());
        self.close()
    }

    pub(crate) fn tool(&self, program: &str, args: &[&str]) -> Vec<u8> {
        let mut command = Command::new(program);
        let output =
            command.args(args).env("DISPLAY", &self.display).env("OMP_THREAD_LIMIT", "1").output();
        let output = output.unwrap_or_else(|error| panic!("{program} is needed: {error}"));
        assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    pub(crate) fn xdotool(&self, args: &[&str]) {
        self.tool("xdotool", args);
    }

    pub(crate) fn press(&mut self, keys: &str) -> &mut Self {
        self.xdotool(
            &["key", "--delay", "60"].into_iter().chain(keys.split(' ')).collect::<Vec<_>>(),
        );
        self
    }

    pub(crate) fn click(&mut self, (x, y): (u32, u32)) -> &mut Self {
        self.xdotool(&["mousemove", &x.to_string(), &y.to_string(), "sleep", "0.3", "click", "1"]);
        self
    }

    pub(crate) fn picture(&self, Area(x, y, width, height): Area) -> RgbImage {
        let png = self.tool(
            "import",
            &["-window", "root", "-crop", &format!("{width}x{height}+{x}+{y}"), "png24:-"],
        );
        image::load_from_memory(&png).unwrap().into_rgb8()
    }

    /// How many pixels in an area are exactly this colour.
    pub(crate) fn count(&self, area: Area, color: [u8; 3]) -> usize {
        self.picture(area).pixels().filter(|pixel| pixel.0 == color).count()
    }

    /// What Tesseract reads in an area.
    fn read(&self, area: Area) -> String {
        const SCALE: u32 = 3;
        let picture = self.picture(area);
        // Tesseract wants large dark text on white, whatever colour it was.
        let ink = image::GrayImage::from_fn(area.2, area.3, |x, y| {
            let brightest = picture[(x, y)].0.into_iter().max().unwrap();
            [255 - brightest.saturating_sub(100).saturating_mul(4)].into()
        });
        let file = tempfile::Builder::new().suffix(".png").tempfile().unwrap();
        image::imageops::resize(&ink, area.2 * SCALE, area.3 * SCALE, image::imageops::CatmullRom)
            .save(&file)
            .unwrap();
        let text = self.tool("tesseract", &[file.path().to_str().unwrap(), "-", "--psm", "6"]);
        String::from_utf8_lossy(&text).into_owned()
    }

    /// Polls for as long as the game is running.
    #[track_caller]
    pub(crate) fn until<T>(&mut self, check: impl Fn(&Self) -> Result<T, String>) -> T {
        poll(|| {
            assert!(self.game.0.try_wait().unwrap().is_none(), "the game exited");
            check(self)
        })
    }

    /// Waits for a phrase to be drawn in a pixel font, and gives the place of its first word.
    #[track_caller]
    pub(crate) fn see(&mut self, area: Area, phrase: &str) -> (u32, u32) {
        let name = std::thread::current().name().unwrap().replace("::", "-");
        let last_seen = format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR"));
        self.until(|screen| {
            let picture = screen.picture(area);
            let (x, y) = pixel_text::find(&picture, phrase).ok_or_else(|| {
                picture.save(&last_seen).unwrap();
                format!("no {phrase:?} in {last_seen}")
            })?;
            Ok((area.0 + x, area.1 + y))
        })
    }

    /// Waits for a phrase to be drawn in the error banner, whose font is smooth.
    #[track_caller]
    pub(crate) fn see_error(&mut self, phrase: &str) {
        self.until(|screen| {
            let text = screen.read(BANNER);
            let is_there = legible(&text).contains(&legible(phrase));
            is_there.then_some(()).ok_or(format!("no {phrase:?} in {text:?}"))
        });
    }

    #[track_caller]
    pub(crate) fn click_on(&mut self, area: Area, phrase: &str) -> &mut Self {
        let place = self.see(area, phrase);
        self.click(place)
    }

    #[track_caller]
    pub(crate) fn see_motion(&mut self, area: Area, from: &RgbImage) {
        self.until(|screen| {
            (screen.picture(area) != *from).then_some(()).ok_or("nothing moved".into())
        });
    }

    /// Waits until the number of pixels of a colour satisfies `wanted`.
    #[track_caller]
    pub(crate) fn see_pixels(
        &mut self,
        area: Area,
        color: [u8; 3],
        wanted: impl Fn(usize) -> bool,
    ) -> usize {
        self.until(|screen| {
            let count = screen.count(area, color);
            if wanted(count) { Ok(count) } else { Err(format!("{count} pixels are {color:02x?}")) }
        })
    }
}

/// Without the differences that OCR cannot see in small text: spaces, case, 0 and O, 1 and l, rn and m.
fn legible(text: &str) -> String {
    let kept = text.chars().filter(char::is_ascii_alphanumeric);
    kept.collect::<String>().to_lowercase().replace('0', "o").replace('1', "l").replace("rn", "m")
}
