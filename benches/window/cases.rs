//! What is measured. Each figure is printed as `name: value`.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use bevy::{
    input::keyboard::Key,
    prelude::*,
    render::{
        Render, RenderApp,
        render_resource::{CachedPipelineState, PipelineCache},
    },
};
use cpu_time::ProcessTime;
use scrywell::{
    cli::SpeakersPlugin,
    game::{Rulebook, *},
    rules::*,
    view::*,
};

use crate::{
    bare_window,
    common::{arena, median, rules_with},
    rig::{Rig, drive, window},
};

pub(crate) const WEIGHT: &str = "median frame, over a still one";
pub(crate) const IN_SCENE: &str = ", in ";
const FRAME: &str = "median frame, ms";

fn slowest(times: &[f64]) -> f64 {
    times.iter().copied().fold(0.0, f64::max)
}

fn resident_mib() -> f64 {
    memory_stats::memory_stats().unwrap().physical_mem as f64 / f64::from(1 << 20)
}

pub(crate) fn run(case: &str) {
    let launched = Instant::now();
    let load = || match case {
        "bare" => None,
        "crowd" => Some(rules_with(&arena(80, 500, 2000))),
        _ => Some(Arc::new(Rules::load(&Packs::default()).unwrap())),
    };
    // As the command does, it loads the rules while the engine starts.
    let (mut app, rules) = thread::scope(|scope| {
        let loading = scope.spawn(load);
        (window(), loading.join().unwrap())
    });
    if let Some(rules) = rules.clone() {
        app.add_plugins((
            GamePlugin { rules },
            ViewPlugin { packs: Packs::default() },
            SpeakersPlugin,
        ));
        NewGame::hall(1).apply(app.world_mut());
    } else {
        app.add_plugins(bare_window::plugin);
    }
    let is_drawn = watch_pipelines(&mut app);
    let case = case.to_owned();
    drive(app, move |rig| {
        rig.frames(3);
        while !is_drawn.load(Ordering::Relaxed) {
            rig.frames(1);
        }
        let launch = launched.elapsed().as_secs_f64() * 1e3;
        rig.focus(true);
        rig.frames(30);
        let usual = median(rig.frames(200));
        match (&*case, rules) {
            ("crowd", _) => crowd(rig, usual),
            ("scenes", Some(rules)) => scenes(rig, &rules),
            (id, Some(rules)) if id.contains('/') => {
                println!("{FRAME}: {}", one_scene(rig, &rules, id))
            }
            ("stairs", Some(rules)) => stairs(rig, &rules, usual),
            ("sound", Some(rules)) => {
                println!("launch, ms: {launch}\n{FRAME}: {usual}");
                println!("resident memory, MiB: {}", resident_mib());
                println!("median frame of a gush, ms: {}", one_scene(rig, &rules, "dip/gush"));
            }
            ("unfocused", _) => unfocused(rig),
            ("gallery", _) => gallery(rig),
            ("resizes", _) => memory_over_100(rig, resize),
            ("reloads", _) => memory_over_100(rig, reload),
            (_, rules) => {
                println!(
                    "{FRAME}: {usual}\nlaunch, ms: {launch}\nresident memory, MiB: {}",
                    resident_mib()
                );
                rules.into_iter().for_each(|rules| hall(rig, &rules, usual));
            }
        }
    });
}

/// Set while every pipeline that has been asked for is ready, so that the frame is whole.
fn watch_pipelines(app: &mut App) -> Arc<AtomicBool> {
    let is_drawn = Arc::new(AtomicBool::new(false));
    let flag = is_drawn.clone();
    app.sub_app_mut(RenderApp).add_systems(Render, move |cache: Res<PipelineCache>| {
        let ready =
            cache.pipelines().filter(|it| matches!(it.state, CachedPipelineState::Ok(_))).count();
        flag.store(ready > 2 && cache.waiting_pipelines().count() == 0, Ordering::Relaxed);
    });
    is_drawn
}

fn hall(rig: &mut Rig, rules: &Rules, usual: f64) {
    let (known, _) = rig.frame(|world| (**world.resource::<Shown>()).clone());
    let sword = rules.parse_item("long sword").ok();
    for (verb, item) in [(Verb::Quaff, None), (Verb::Dip, sword)] {
        let weigh = |_| {
            let began = Instant::now();
            std::hint::black_box(known.odds(rules, verb, item));
            began.elapsed().as_secs_f64() * 1e3
        };
        println!(
            "odds of a {verb:?}, % of a frame: {}",
            100.0 * median((0..50).map(weigh)) / usual
        );
    }
    rig.press("h");
    let before = Arc::new(known);
    let is_unchanged = |rig: &mut Rig, before: Arc<Perception>| {
        rig.frame(move |world| **world.resource::<Shown>() == *before).0
    };
    println!(
        "frames from a key to its result: {}",
        1 + (0..).take_while(|_| is_unchanged(rig, before.clone())).count()
    );
}

fn crowd(rig: &mut Rig, usual: f64) {
    let turn = |_| {
        rig.press("s");
        slowest(&rig.frames(5))
    };
    println!(
        "{FRAME}: {usual}\nthe frame in which all 500 move, ms: {}",
        median((0..15).map(turn))
    );
}

/// The time of some frames before a scene's action, and of each in which its effects are playing.
fn play(rig: &mut Rig, rules: &Arc<Rules>, scene: &Scene) -> [Vec<f64>; 2] {
    let game = scene.game(rules, 1);
    rig.frame(|world| game.apply(world));
    let (still, mut times) = (rig.frames(6).split_off(3), Vec::new());
    for action in scene.actions.iter().flat_map(|action| [action, &scene.answer]).cloned() {
        rig.frame(|world| world.write_message(action));
        while let (true, time) = rig.frame(|world| world.resource::<Playback>().is_busy()) {
            times.push(time);
        }
    }
    [still, times]
}

/// Meets every effect for the first time, on a clock that moves a tenth of a second to a frame.
fn scenes(rig: &mut Rig, rules: &Arc<Rules>) {
    rig.step_clock(Duration::from_millis(100));
    let played: Vec<_> =
        Scene::all(rules).into_iter().map(|scene| (play(rig, rules, &scene), scene.id)).collect();
    for (nth, ([_, times], id)) in played.iter().enumerate() {
        let near = played.iter().skip(nth.saturating_sub(2)).take(5);
        let still = median(near.flat_map(|([still, _], _)| still.clone()));
        println!("{WEIGHT}{IN_SCENE}{id}: {}", median(times.clone()) / still);
        println!("slowest frame, over a still one{IN_SCENE}{id}: {}", slowest(times) / still);
    }
}

fn one_scene(rig: &mut Rig, rules: &Arc<Rules>, id: &str) -> f64 {
    let scene = Scene::all(rules).into_iter().find(|scene| scene.id == id).expect("a scene");
    let times = (0..3).flat_map(|_| play(rig, rules, &scene).into_iter().skip(1).flatten());
    median(times)
}

fn stairs(rig: &mut Rig, rules: &Rules, usual: f64) {
    let mut times = Vec::new();
    for floor in ["middle_cistern", "minetown", "delphi", "crypt", "medusa", "castle", "tower"] {
        let game =
            NewGame::descent(1).with(Situation::parse(rules, [format!("floor={floor}")]).unwrap());
        rig.frame(|world| game.apply(world));
        rig.frames(20);
        rig.frame(|world| world.write_message(PlayerAction::TakeStairs));
        times.extend(rig.frames(20));
    }
    println!("slowest frame on a new floor, over the Hall's median: {}", slowest(&times) / usual);
}

fn unfocused(rig: &mut Rig) {
    let load = |rig: &mut Rig, focused: bool| {
        rig.focus(focused);
        rig.frames(3);
        let (began, cpu) = (Instant::now(), ProcessTime::now());
        while began.elapsed() < Duration::from_secs(10) {
            rig.frames(1);
        }
        cpu.elapsed().as_secs_f64() / began.elapsed().as_secs_f64()
    };
    let focused = load(rig, true);
    println!("CPU unfocused, % of focused: {}", 100.0 * load(rig, false) / focused);
}

/// An hour of the Gallery's clock, at half a second to a frame, after ten minutes to settle.
fn gallery(rig: &mut Rig) {
    rig.press("c");
    rig.press("G");
    rig.step_clock(Duration::from_millis(500));
    for minute in (0..=60).step_by(10) {
        let most = (0..1200).map(|_| rig.frame(|world| world.entities().count_spawned()).0).max();
        println!("minute {minute:2}, most entities: {}", most.unwrap());
        println!("minute {minute:2}, resident MiB: {}", resident_mib());
    }
}

/// Resident memory before and after each 20 of 100 changes.
fn memory_over_100(rig: &mut Rig, change: fn(&mut Rig, u32)) {
    for nth in 0..=100 {
        if nth % 20 == 0 {
            println!("after {nth:3}, resident MiB: {}", resident_mib());
        }
        change(rig, nth);
        rig.frames(8);
    }
}

/// A size that the window has not had before. Large and small ones come in no order.
fn resize(rig: &mut Rig, nth: u32) {
    let place = nth * 37 % 101;
    rig.frame(move |world| {
        let mut window = world.query::<&mut Window>().single_mut(world).unwrap();
        window.resolution.set_physical_resolution(680 + 6 * place, 400 + 3 * place);
    });
}

fn reload(rig: &mut Rig, _: u32) {
    let in_force =
        |rig: &mut Rig| rig.frame(|world| Arc::as_ptr(world.resource::<Rulebook>()).addr()).0;
    let before = in_force(rig);
    rig.press_key(Key::F5);
    while in_force(rig) == before {}
}
