//! The real window, heard through a private sound server.

use std::{
    fs,
    io::Read,
    process::{Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use x11rb::{
    connection::Connection,
    protocol::xproto::{ConnectionExt, ImageFormat, InputFocus},
};

use crate::{
    screen::{FOOTNOTE, LOG, MENU, Process, SOUND_SOCKET, Screen, poll},
    sound_server::SoundServer,
    window::force_quaff,
};

/// The burble is well above the first level, and the bare air well below the second, in decibels.
const WATER: f32 = -56.0;
const NO_WATER: f32 = -66.0;
const SILENCE: f32 = -110.0;

/// A server, and a recording of all that it is sent.
struct Speakers {
    /// For each hundredth of a second, when it arrived and the level of its high notes.
    blocks: Receiver<(Instant, f32)>,
    _recorder: Process,
    server: SoundServer,
}

impl Speakers {
    fn start(screen: &Screen) -> Self {
        let server = SoundServer::start(&screen.home.path().join(SOUND_SOCKET));
        let mut recorder = Command::new("parec");
        recorder.args([
            "-d",
            "test.monitor",
            "--format=float32le",
            "--channels=1",
            "--rate=48000",
            "--latency-msec=10",
        ]);
        let recorder = recorder.env("PULSE_SERVER", &server.address).stdout(Stdio::piped());
        let mut recorder = recorder.spawn().map(Process).expect("parec is installed");
        let (mut pipe, (sender, blocks)) = (recorder.0.stdout.take().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut bytes = [0; 4 * 480];
            while pipe.read_exact(&mut bytes).is_ok() {
                let samples: Vec<_> =
                    bytes.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)).collect();
                let power =
                    samples.windows(2).map(|it| (it[1] - it[0]).powi(2)).sum::<f32>() / 480.0;
                sender.send((Instant::now(), 10.0 * power.max(1e-20).log10())).ok();
            }
        });
        Self { blocks, _recorder: recorder, server }
    }

    fn next_block(&self) -> (Instant, f32) {
        self.blocks.recv_timeout(Duration::from_secs(60)).expect("the server is being recorded")
    }

    /// Waits for a second whose median level satisfies `wanted`.
    #[track_caller]
    fn hear(&self, wanted: impl Fn(f32) -> bool) {
        poll(|| {
            self.blocks.try_iter().for_each(drop);
            let mut levels: Vec<_> = (0..100).map(|_| self.next_block().1).collect();
            levels.sort_by(f32::total_cmp);
            wanted(levels[50]).then_some(()).ok_or(format!("the level is {}", levels[50]))
        });
    }

    /// Waits until the game has let go of the server.
    #[track_caller]
    fn are_released(&self, screen: &Screen) {
        poll(|| {
            let streams =
                screen.tool("pactl", &["-s", &self.server.address, "list", "short", "sink-inputs"]);
            streams.is_empty().then_some(()).ok_or("the game is still playing".into())
        });
    }
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn the_burble_ends_when_the_fountain_dries_and_a_quaff_is_heard_in_step_with_its_picture() {
    let mut screen = Screen::open(&[]);
    let speakers = Speakers::start(&screen);
    speakers.hear(|level| level > WATER);
    force_quaff(&mut screen, "dries up");
    screen.see(LOG, "runs dry");
    speakers.hear(|level| (SILENCE..NO_WATER).contains(&level));
    screen.press("c R").see(FOOTNOTE, "Turn 0");
    speakers.hear(|level| level > WATER);

    // The sip is slowed, and turns the picture red at the moment of its gulp.
    let sip = r#"(effects: [Patch(id: "drink", length: 3, cue: 3, parts: [
        (time: (1.5, 3), play: Tint("fire2")), (time: (1.5, 2), at: Hero, play: Sound(sound: "gulp")),
    ])])"#;
    screen.assets.write("zz.ron", sip);
    screen.see(LOG, "reloaded");
    let settings = screen.home.path().join("settings.ron");
    fs::write(&settings, "(ambience_volume: 0)").unwrap();
    speakers.hear(|level| level < SILENCE);

    let (display, _) = x11rb::connect(Some(&screen.display)).unwrap();
    let root = display.setup().roots[0].root;
    let is_red = || {
        let pixel = display.get_image(ImageFormat::Z_PIXMAP, root, 600, 450, 1, 1, !0);
        matches!(pixel.unwrap().reply().unwrap().data[..], [blue, _, red, _] if red > 180 && blue < 110)
    };
    let pressed = Instant::now();
    screen.press("q");
    while !is_red() {
        assert!(pressed.elapsed().as_secs() < 60, "the sip was not shown");
        thread::sleep(Duration::from_millis(5));
    }
    let seen = Instant::now();
    let heard = std::iter::repeat_with(|| speakers.next_block()).take(1000).find(|it| it.1 > -70.0);
    let [seen, heard] =
        [seen, heard.expect("the gulp is heard").0].map(|it| (it - pressed).as_secs_f32());
    println!("seen {seen} s after the key, and heard {heard} s after it");
    assert!(seen > 1.4 && (heard - seen).abs() < 0.25);
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn a_server_may_be_missing_come_freeze_die_and_come_back() {
    let mut screen = Screen::open(&[]);
    screen.press("Escape").click_on(MENU, "Settings").see(MENU, "No sound server");
    screen.press("Escape Escape");

    let speakers = Speakers::start(&screen);
    speakers.hear(|level| level > WATER);
    screen.tool("sh", &["-c", &format!("kill -STOP {}", speakers.server.process.id())]);
    screen.press("s s").see(FOOTNOTE, "Turn 2");
    drop(speakers);
    screen.press("s").see(FOOTNOTE, "Turn 3");
    screen.press("Escape").click_on(MENU, "Settings").see(MENU, "No sound server");

    Speakers::start(&screen).hear(|level| level > WATER);
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn a_window_that_is_muted_or_unfocused_lets_go_of_the_server_and_a_button_is_heard() {
    let mut screen = Screen::open(&[]);
    let speakers = Speakers::start(&screen);
    speakers.hear(|level| level > WATER);
    screen.press("M").see(LOG, "Sound is off");
    speakers.are_released(&screen);
    let settings = screen.home.path().join("settings.ron");
    assert!(fs::read_to_string(&settings).unwrap().contains("mute: true"));
    screen.press("Escape M");
    speakers.hear(|level| level > WATER);

    let (display, _) = x11rb::connect(Some(&screen.display)).unwrap();
    display
        .set_input_focus(InputFocus::NONE, x11rb::NONE, x11rb::CURRENT_TIME)
        .unwrap()
        .check()
        .unwrap();
    speakers.are_released(&screen);
    screen.xdotool(&["search", "--name", "Scrywell", "windowfocus", "--sync"]);
    speakers.hear(|level| level > WATER);

    fs::write(&settings, "(ambience_volume: 0)").unwrap();
    speakers.hear(|level| level < SILENCE);
    screen.click_on(MENU, "Settings");
    assert!((0..500).any(|_| speakers.next_block().1 > -70.0));
}
