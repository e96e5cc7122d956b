//! The `bot` command: plays many Descents (whole dungeon games) with no window, on every core.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use bevy::tasks::TaskPool;
use indicatif::{ProgressBar, ProgressFinish};

use super::{
    args::{BotArgs, ShunnedArg, StyleArg},
    bot_summary::{BotSummary, GameResult},
    failure::Failure,
    output::{may_write, print},
};
use crate::{
    game::{
        MAX_ROUNDS_PER_ACTION, NewGame,
        headless::{Bot, BotStyle, Shunned},
        playthrough::Playthrough,
        save::Save,
        storage::write_whole,
    },
    rules::{Rules, Situation},
};

/// A game that takes more actions than this is stuck. It is several times the longest game that makes progress.
const MAX_ACTIONS: u64 = 20_000;
/// So is one that lasts more turns than this.
const MAX_TURNS: i64 = 100_000;
/// And one in which the hero lies helpless through this many whole actions in a row.
const MAX_TRANCES: u32 = 4;

pub(super) fn bot(rules: &Arc<Rules>, args: &BotArgs) -> Result<(), Failure> {
    let roles: Vec<_> = match args.role.as_deref() {
        Some("all") => rules.roles.names().map(Some).collect(),
        role => vec![role],
    };
    let situation = |role: &Option<&str>| {
        Situation::parse_strictly(
            rules,
            role.map(|it| format!("role={it}")).iter().chain(&args.situation),
        )
    };
    let situations = roles.iter().map(situation).collect::<Result<Vec<_>, _>>()?;
    let setup = |nth: u64| {
        let situation = situations.get(nth as usize % situations.len().max(1));
        NewGame::descent(args.seed.wrapping_add(nth)).with(situation.cloned().unwrap_or_default())
    };
    setup(0).check(rules)?;
    let replay_of =
        |nth| Some(args.replays.as_ref()?.join(format!("{}.ron", setup(nth).file_name())));
    let has_a_folder = args.replays.as_ref().is_some_and(|folder| folder.exists());
    let overwrite =
        may_write((0..args.games).take_while(|_| has_a_folder).filter_map(replay_of), args.force)?;

    let (next, progress) =
        (AtomicU64::new(0), ProgressBar::new(args.games).with_finish(ProgressFinish::AndClear));
    let work = || {
        let (mut game, mut games) =
            (Playthrough::new(rules.clone(), NewGame::empty_room(0)), Vec::new());
        if args.replays.is_some() {
            game.film();
        }
        loop {
            let nth = next.fetch_add(1, Ordering::Relaxed);
            if nth >= args.games {
                return Ok(games);
            }
            game.restart(setup(nth));
            let result = play(&mut game, args.seed.wrapping_add(nth), args).and_then(|result| {
                if let Some((path, save)) =
                    replay_of(nth).and_then(|path| Some((path, Save::of(game.world())?)))
                {
                    write_whole(&path, save.replay().written(), overwrite)?;
                }
                Ok(result)
            });
            games.push(result.inspect_err(|_| next.store(args.games, Ordering::Relaxed))?);
            progress.inc(1);
        }
    };
    let pool = TaskPool::new();
    let shares =
        pool.scope(|scope| (0..pool.thread_num()).for_each(|_| scope.spawn(async { work() })));
    let shares: Result<Vec<Vec<GameResult>>, Failure> = shares.into_iter().collect();
    drop(progress);
    let results = BotSummary::of(rules, shares?.into_iter().flatten().collect());
    print(&if args.json { serde_json::json!(results).to_string() } else { results.table() })
}

fn play(game: &mut Playthrough, seed: u64, args: &BotArgs) -> Result<GameResult, Failure> {
    let style = match args.style {
        StyleArg::Careful => BotStyle::Careful,
        StyleArg::Abstain => BotStyle::Abstain,
        StyleArg::Reckless => BotStyle::Reckless,
        StyleArg::Random => BotStyle::Random,
    };
    let shunned = args.without.iter().map(|it| match it {
        ShunnedArg::Excalibur => Shunned::Excalibur,
        ShunnedArg::Ball => Shunned::Ball,
        ShunnedArg::Charms => Shunned::Charms,
        ShunnedArg::Corpses => Shunned::Corpses,
    });
    let (mut bot, mut trances) = (Bot::new(style, seed).without(shunned), 0);
    for _ in 0..MAX_ACTIONS {
        if game.ending().is_some() || game.turn() > MAX_TURNS || trances == MAX_TRANCES {
            break;
        }
        let (action, turn) = (bot.choose(game), game.turn());
        game.act(action);
        trances =
            if game.turn() - turn >= i64::from(MAX_ROUNDS_PER_ACTION) { trances + 1 } else { 0 };
        game.fault().cloned().map_or(Ok(()), Err)?;
        if args.audit {
            game.audit().map_err(|flaw| {
                Failure::Other(format!("with seed {seed}, on turn {}, {flaw}", game.turn()))
            })?;
        }
    }
    Ok(GameResult { seed, last: game.known(), ending: game.ending().cloned(), tally: bot.tally })
}
