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

use crate::folders::Draft;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Left, top, width and height in a 1280 × 720 window.
#[derive(Clone, Copy)]
pub(crate) struct Area(pub u32, pub u32, pub u32, pub u32);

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

/// What text is drawn on: panels, buttons, headings and lit rows. Over the world it has a backing darker than these.
const PAPERS: [[u8; 3]; 5] = [
    [0x1c, 0x1a, 0x30],
    [0x2d, 0x2c, 0x47],
    [0x0e, 0x24, 0x50],
    [0x35, 0x19, 0x5c],
    [0x4a, 0x16, 0x26],
];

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
    let mut server = Command::new("Xvfb");
    let server = server.args([
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1280x720x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]);
    let mut server = server.stdout(Stdio::piped()).spawn().map(Process).expect("Xvfb is installed");
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, format!(":{number}"))
}

pub(crate) struct Screen {
    game: Process,
    _server: Process,
    display: String,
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

    fn tool(&self, program: &str, args: &[&str]) -> Vec<u8> {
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

    /// The words in an area, each with its centre. `layout` is one of Tesseract's ways of finding them.
    fn words(&self, area: Area, layout: &str) -> Vec<(String, (u32, u32))> {
        const SCALE: u32 = 3;
        let picture = self.picture(area);
        // Tesseract wants large dark text on white, whatever colour it was.
        let brightest = |pixel: &image::Rgb<u8>| pixel.0.into_iter().max().unwrap();
        let is_paper = |x, y| {
            picture
                .get_pixel_checked(x, y)
                .is_some_and(|it| PAPERS.contains(&it.0) || brightest(it) < 0x30)
        };
        let mut ink = image::GrayImage::from_fn(area.2, area.3, |x, y| {
            // The world shows between the panels, and is no text.
            let is_on_paper = (0..=6).any(|at| {
                is_paper((x + at).wrapping_sub(3), y) || is_paper(x, (y + at).wrapping_sub(3))
            });
            let darkness = brightest(&picture[(x, y)]).saturating_sub(100).saturating_mul(4);
            [if is_on_paper { 255 - darkness } else { 255 }].into()
        });
        // Borders and bars, which are longer than any stroke of a letter, make it skip the line.
        for row in ink.chunks_mut(area.2 as usize) {
            let strokes = row.chunk_by_mut(|a, b| (*a < 250) == (*b < 250));
            strokes.filter(|stroke| stroke.len() > 30).for_each(|stroke| stroke.fill(255));
        }
        let file = tempfile::Builder::new().suffix(".png").tempfile().unwrap();
        image::imageops::resize(&ink, area.2 * SCALE, area.3 * SCALE, image::imageops::CatmullRom)
            .save(&file)
            .unwrap();
        let table =
            self.tool("tesseract", &[file.path().to_str().unwrap(), "-", "--psm", layout, "tsv"]);
        let word = |line: &str| {
            let cells: Vec<_> = line.split('\t').collect();
            let centre = |at: usize| {
                Some(
                    (cells[at].parse::<u32>().ok()? + cells[at + 2].parse::<u32>().ok()? / 2)
                        / SCALE,
                )
            };
            let text = cells.get(11).filter(|text| !text.trim().is_empty())?;
            Some((text.to_string(), (area.0 + centre(6)?, area.1 + centre(7)?)))
        };
        String::from_utf8_lossy(&table).lines().filter_map(word).collect()
    }

    /// Polls for as long as the game is running.
    #[track_caller]
    pub(crate) fn until<T>(&mut self, check: impl Fn(&Self) -> Result<T, String>) -> T {
        poll(|| {
            assert!(self.game.0.try_wait().unwrap().is_none(), "the game exited");
            check(self)
        })
    }

    /// Waits for a phrase to be drawn, and gives the place of its first word.
    #[track_caller]
    pub(crate) fn see(&mut self, area: Area, phrase: &str) -> (u32, u32) {
        let wanted = legible(phrase);
        let find = |words: Vec<(String, (u32, u32))>| {
            let text_from = |first: usize| {
                words[first..].iter().map(|(word, _)| legible(word)).collect::<String>()
            };
            let first = (0..words.len()).rfind(|&first| text_from(first).contains(&wanted));
            first
                .map(|first| words[first].1)
                .ok_or_else(|| format!("no {phrase:?} in {:?}", text_from(0)))
        };
        // Lines of text are read best as a block, and words beside bars and borders one by one.
        self.until(|screen| {
            find(screen.words(area, "6")).or_else(|_| find(screen.words(area, "11")))
        })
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
