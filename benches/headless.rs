//! The game's own speed, beside real NetHack's, and how it grows with the size of the work.

mod common;

use std::{env, hint::black_box, process::Command, sync::Arc};

use common::{arena, median, rules_with};
use cpu_time::ProcessTime;
use scrywell::{game::*, rules::*};

const ROUNDS: usize = 7;

/// In CPU time.
fn seconds(work: impl FnOnce()) -> f64 {
    let began = ProcessTime::now();
    work();
    began.elapsed().as_secs_f64()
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
        for seed in 0..100 {
            game.restart(NewGame::descent(seed));
            let mut bot = Bot::new(BotStyle::Random, seed);
            while game.ending().is_none() {
                let action = bot.choose(&mut game);
                game.act(action);
            }
            turns += game.turn();
        }
    });
    turns as f64 / taken
}

/// The least that a turn can be: no monsters, no new sights, and no bot to ask.
fn idle_turns(rules: &Arc<Rules>) -> f64 {
    const TURNS: u32 = 100_000;
    let fed = Situation::parse(rules, ["nutrition=1000000"]).unwrap();
    let mut game = Playthrough::new(rules.clone(), NewGame::empty_room(0).with(fed));
    f64::from(TURNS) / seconds(|| (0..TURNS).for_each(|_| game.act(PlayerAction::Wait)))
}

fn quaff_trials(rules: &Arc<Rules>) -> f64 {
    const TRIALS: u32 = 100_000;
    let mut trial = Trial::new(rules.clone(), Verb::Quaff, Situation::default(), 0).unwrap();
    let mut counts = TrialCounts::default();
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
        assert_eq!(game.ending(), None, "the hero must last to the end");
        black_box(Save::of(game.world()).unwrap().written());
    })
}

/// At the end of a long Descent: copying the game, which a frame waits for, and turning the copy
/// into text, which another thread does.
fn report_autosave(rules: &Arc<Rules>) {
    let play = |seed| {
        let mut game = Playthrough::new(rules.clone(), NewGame::descent(seed));
        let mut bot = Bot::new(BotStyle::Careful, seed);
        while game.ending().is_none() {
            let action = bot.choose(&mut game);
            game.act(action);
        }
        game
    };
    let game = (0..10).map(play).max_by_key(Playthrough::turn).unwrap();
    let save = Save::of(game.world()).unwrap();
    let ms = |work: &dyn Fn()| median([(); ROUNDS].map(|()| 1e3 * seconds(work)));
    println!(
        "an autosave on turn {}: {:.2} ms in the frame, and {:.2} ms beside it",
        game.turn(),
        ms(&|| drop(black_box(Save::of(game.world())))),
        ms(&|| drop(black_box(save.written())))
    );
}

fn main() {
    let rules = rules_with("()");
    let inert = rules_with(r#"(rules: [Replace(id: "quaff_plain", then: [])])"#);
    let thirstless = rules_with(r#"(rules: [Replace(id: "lose_water", then: [])])"#);
    let works: [(&str, &dyn Fn() -> f64); _] = [
        ("random bot, turns", &|| bot_turns(&rules)),
        ("waiting in an empty room, turns", &|| idle_turns(&rules)),
        ("quaff, trials", &|| quaff_trials(&rules)),
        ("quaff that only dries the fountain, trials", &|| quaff_trials(&inert)),
    ];
    // A machine's pace drifts, so each round has a reference of its own.
    let rounds = [(); ROUNDS].map(|()| (nethack_turns(), works.map(|(_, work)| work())));
    println!("NetHack: {:.0} turns a CPU second", median(rounds.map(|(reference, _)| reference)));
    for (nth, (name, _)) in works.iter().enumerate() {
        let ratio = median(rounds.map(|(reference, rates)| rates[nth] / reference));
        println!(
            "{name}: {:.0} a CPU second, {ratio:.1}×",
            median(rounds.map(|(_, rates)| rates[nth]))
        );
    }
    let growths: [(&str, &dyn Fn(usize) -> f64); _] = [
        ("monsters, from 50", &|times| turns_in(&arena(80, 50 * times, 0))),
        ("map area, from 40 × 40", &|times| turns_in(&arena((1600 * times).isqrt(), 10, 0))),
        ("added items, from 1,500", &|times| loading(1500 * times)),
        ("turns, from 2,000", &|times| playing_and_saving(&thirstless, 2000 * times)),
    ];
    for (name, time) in growths {
        println!(
            "ten times the {name}: {:.1}× the time",
            median([(); ROUNDS].map(|()| time(10) / time(1)))
        );
    }
    report_autosave(&rules);
}
