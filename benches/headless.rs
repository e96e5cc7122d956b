//! The game's own speed, beside real NetHack's, and how it grows with the size of the work.

mod common;

use std::{env, hint::black_box, process::Command, sync::Arc};

use common::{arena, rules_with};
use cpu_time::ProcessTime;
use scrywell::{game::*, rules::*};

/// The CPU seconds of the quickest of three runs.
fn seconds(mut work: impl FnMut()) -> f64 {
    let run = |_| {
        let began = ProcessTime::now();
        work();
        began.elapsed().as_secs_f64()
    };
    (0..3).map(run).fold(f64::MAX, f64::min)
}

fn nethack_turns() -> f64 {
    let python = env::var_os("PYTHON").unwrap_or("python3".into());
    let output = Command::new(python).arg("benches/nethack.py").output().expect("Python runs");
    let printed = String::from_utf8_lossy(&output.stdout).trim().parse();
    printed.unwrap_or_else(|_| {
        panic!("the reference needs `pip install nle`: {}", String::from_utf8_lossy(&output.stderr))
    })
}

fn bot_turns(rules: &Arc<Rules>) -> f64 {
    let (mut game, mut turns) = (Playthrough::new(rules.clone(), NewGame::descent(0)), 0);
    let taken = seconds(|| {
        turns = 0;
        for seed in 0..100 {
            game.restart(NewGame::descent(seed));
            let mut bot = Bot::new(Style::Random, seed);
            while game.ending().is_none() {
                let action = bot.choose(&mut game);
                game.act(action);
            }
            turns += game.turn();
        }
    });
    turns as f64 / taken
}

fn quaff_trials(rules: &Arc<Rules>) -> f64 {
    const TRIALS: u32 = 100_000;
    let mut trial = Trial::new(rules.clone(), Verb::Quaff, Situation::default(), 0).unwrap();
    let mut counts = Counts::default();
    f64::from(TRIALS) / seconds(|| (0..TRIALS).for_each(|_| trial.run(&mut counts).unwrap()))
}

fn turns_in(pack: &str) -> f64 {
    let mut game = Playthrough::new(rules_with(pack), NewGame::hall(1));
    seconds(|| {
        game.restart(NewGame::hall(1));
        (0..30).for_each(|_| game.act(PlayerAction::Wait));
    })
}

fn loading(items: usize) -> f64 {
    let item = |nth| format!(r#"(id: "nut_{nth}", like: "apple", name: "nut {nth}"),"#);
    let files = (0..items).map(item).collect::<Vec<_>>();
    let folder = tempfile::tempdir().unwrap();
    for (nth, file) in files.chunks(500).enumerate() {
        let name = if nth == 0 { "pack.ron".to_owned() } else { format!("{nth}.ron") };
        std::fs::write(folder.path().join(name), format!("(items: [{}])", file.concat())).unwrap();
    }
    let packs = Packs::default().with(folder.path().to_str().unwrap());
    seconds(|| drop(black_box(Rules::load(&packs).unwrap())))
}

fn playing_and_saving(rules: &Arc<Rules>, turns: usize) -> f64 {
    let situation = Situation::parse(rules, ["floor=minetown", "nutrition=1000000"]).unwrap();
    seconds(|| {
        let mut game = Playthrough::new(rules.clone(), NewGame::descent(1).with(situation.clone()));
        (0..turns).for_each(|_| game.act(PlayerAction::Wait));
        black_box(game.save().unwrap().written());
    })
}

fn main() {
    let (rules, reference) = (rules_with("()"), nethack_turns());
    println!("NetHack: {reference:.0} turns a CPU second");
    for (name, rate) in
        [("random bot, turns", bot_turns(&rules)), ("quaff, trials", quaff_trials(&rules))]
    {
        println!("{name}: {rate:.0} a CPU second, {:.1}×", rate / reference);
    }
    for (name, small, large) in [
        ("monsters, from 50", turns_in(&arena(80, 50, 0)), turns_in(&arena(80, 500, 0))),
        ("map area, from 40 × 40", turns_in(&arena(40, 10, 0)), turns_in(&arena(126, 10, 0))),
        ("added items, from 1,500", loading(1500), loading(15_000)),
        ("turns, from 2,000", playing_and_saving(&rules, 2000), playing_and_saving(&rules, 20_000)),
    ] {
        println!(
            "ten times the {name}: {:.1} ms to {:.1} ms, {:.1}×",
            small * 1e3,
            large * 1e3,
            large / small
        );
    }
}
