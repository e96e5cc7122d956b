//! What is measured. Each figure is printed as `name: value`.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    render::{
        Render, RenderApp,
        render_resource::{CachedPipelineState, PipelineCache},
    },
    time::TimeUpdateStrategy,
};
use cpu_time::ProcessTime;
use scrywell::{game::*, rules::*, view::*};

use crate::{
    bare_window,
    common::{arena, rules_with},
    rig::{Rig, drive, window},
};

const FRAME: &str = "median frame, ms";

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn slowest(times: &[f64]) -> f64 {
    times.iter().copied().fold(0.0, f64::max)
}

fn resident_mib() -> f64 {
    memory_stats::memory_stats().unwrap().physical_mem as f64 / f64::from(1 << 20)
}

pub fn run(case: &str) {
    let launched = Instant::now();
    let rules = match case {
        "bare" => None,
        "crowd" => Some(rules_with(&arena(80, 500, 2000))),
        _ => Some(Arc::new(Rules::load(&Packs::default()).unwrap())),
    };
    let mut app = window();
    if let Some(rules) = rules.clone() {
        app.add_plugins((GamePlugin { rules }, ViewPlugin { packs: Packs::default() }));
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
            ("scenes", Some(rules)) => scenes(rig, &rules, usual),
            ("stairs", Some(rules)) => stairs(rig, &rules, usual),
            ("unfocused", _) => unfocused(rig),
            ("gallery", _) => gallery(rig),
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
            100.0 * median((0..50).map(weigh).collect()) / usual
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
        median((0..15).map(turn).collect())
    );
}

/// The time of each frame in which a scene's effects are playing.
fn play(rig: &mut Rig, rules: &Arc<Rules>, scene: &Scene) -> Vec<f64> {
    let game = scene.game(rules, 1);
    rig.frame(|world| game.apply(world));
    rig.frames(4);
    let mut times = Vec::new();
    for action in scene.actions.iter().flat_map(|action| [action, &scene.answer]).cloned() {
        rig.frame(|world| world.write_message(action));
        while let (true, time) = rig.frame(|world| world.resource::<Playback>().is_busy()) {
            times.push(time);
        }
    }
    times
}

/// Meets every effect for the first time, then plays the slowest scenes again, in case that was the machine.
fn scenes(rig: &mut Rig, rules: &Arc<Rules>, usual: f64) {
    let mut played: Vec<_> =
        Scene::all(rules).into_iter().map(|scene| (play(rig, rules, &scene), scene)).collect();
    let worst = played.iter().map(|(times, _)| slowest(times)).fold(0.0, f64::max);
    println!("slowest frame of any first showing, over the Hall's median: {}", worst / usual);

    played.sort_by(|a, b| median(b.0.clone()).total_cmp(&median(a.0.clone())));
    let again =
        played.iter().take(8).map(|(_, scene)| (median(play(rig, rules, scene)), &scene.id));
    let (time, id) = again.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    println!("{FRAME}: {time}\nwhich is in {id}: {time}");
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
    const STEP: Duration = Duration::from_millis(500);
    rig.press("c");
    rig.press("G");
    rig.frame(|world| {
        world.resource_mut::<Time<Virtual>>().set_max_delta(STEP);
        world.insert_resource(TimeUpdateStrategy::ManualDuration(STEP));
    });
    for minute in (0..=60).step_by(10) {
        let most = (0..1200).map(|_| rig.frame(|world| world.entities().count_spawned()).0).max();
        println!("minute {minute:2}, most entities: {}", most.unwrap());
        println!("minute {minute:2}, resident MiB: {}", resident_mib());
    }
}
