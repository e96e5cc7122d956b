//! Sums up the bot's games, as a table or as JSON.

use std::{cmp::Reverse, collections::BTreeMap};

use serde::Serialize;

use crate::{
    game::{Ending, Perception, headless::BotTally},
    rules::{Rules, Stat, odds::percent_text},
};

/// How one game went. With no ending, it was stuck.
pub(super) struct GameResult {
    pub seed: u64,
    pub last: Perception,
    pub ending: Option<Ending>,
    pub tally: BotTally,
}

type Counts = BTreeMap<String, u64>;

fn count(counts: &mut Counts, name: impl ToString) {
    *counts.entry(name.to_string()).or_default() += 1;
}

/// The totals over all the bot's games.
#[derive(Default, Serialize)]
pub(super) struct BotSummary {
    games: u64,
    won: u64,
    died: u64,
    stuck: u64,
    turns: i64,
    roles: BTreeMap<String, RoleRecord>,
    actions: Counts,
    /// The games in which each intrinsic was gained.
    gained: Counts,
    wins: WinSummary,
    /// Deaths by cause. `floors` counts the same deaths by floor.
    causes: Counts,
    floors: Counts,
    stuck_seeds: Vec<u64>,
}

#[derive(Default, Serialize)]
struct RoleRecord {
    games: u64,
    won: u64,
}

/// What the games that were won were like.
#[derive(Default, Serialize)]
struct WinSummary {
    /// The median of each figure.
    median: BTreeMap<&'static str, f64>,
    /// The wins that ended with each charm, and in which each intrinsic was gained.
    charms: Counts,
    gained: Counts,
}

impl GameResult {
    fn figures(&self) -> [(&'static str, f64); 6] {
        let (turns, tries) = (self.last.stat(Stat::Turn), &self.tally.tries);
        let done = |name| self.tally.actions.get(name).map_or(0.0, |&it| it as f64);
        let each_try = |count: f64| count / tries.len().max(1) as f64;
        [
            ("turns", turns as f64),
            ("level", self.last.stat(Stat::Xl) as f64),
            ("quaffs_and_dips", tries.len() as f64),
            (
                "share_in_second_half",
                each_try(tries.iter().filter(|&&it| it * 2 > turns).count() as f64),
            ),
            ("gazes", done("gaze")),
            ("strikes_per_quaff_or_dip", each_try(done("strike"))),
        ]
    }
}

impl WinSummary {
    fn of(rules: &Rules, wins: &[&GameResult]) -> Self {
        let (mut summary, mut figures) = (Self::default(), BTreeMap::<_, Vec<f64>>::new());
        for win in wins {
            win.figures()
                .into_iter()
                .for_each(|(name, value)| figures.entry(name).or_default().push(value));
            win.tally.gained.iter().for_each(|id| count(&mut summary.gained, id));
            let carried = win.last.inventory.iter().map(|it| &rules.items[it.item.kind]);
            carried
                .filter(|def| rules.slot_tag_of(def).is_some())
                .for_each(|def| count(&mut summary.charms, def.id));
        }
        for (name, mut values) in figures {
            values.sort_by(f64::total_cmp);
            summary.median.insert(name, values[values.len() / 2]);
        }
        summary
    }
}

impl BotSummary {
    pub(super) fn of(rules: &Rules, mut games: Vec<GameResult>) -> Self {
        games.sort_by_key(|it| it.seed);
        let wins: Vec<_> =
            games.iter().filter(|it| it.ending.as_ref().is_some_and(|it| it.won)).collect();
        let mut all =
            Self { wins: WinSummary::of(rules, &wins), won: wins.len() as u64, ..Self::default() };
        for GameResult { seed, last, ending, tally } in &games {
            (all.games, all.turns) = (all.games + 1, all.turns + last.stat(Stat::Turn));
            let role = all
                .roles
                .entry(last.facts.hero.role.map(|id| id.to_string()).unwrap_or_default())
                .or_default();
            role.games += 1;
            match ending {
                Some(ending) if ending.won => role.won += 1,
                Some(ending) => {
                    all.died += 1;
                    count(&mut all.causes, &ending.cause);
                    last.floor.into_iter().for_each(|id| count(&mut all.floors, id));
                }
                None => all.stuck_seeds.push(*seed),
            }
            tally.gained.iter().for_each(|id| count(&mut all.gained, id));
            tally.actions.iter().for_each(|(name, times)| {
                *all.actions.entry(name.to_string()).or_default() += times
            });
        }
        Self { stuck: all.stuck_seeds.len() as u64, ..all }
    }

    pub(super) fn table(&self) -> String {
        let Self { games, won, died, stuck, turns, .. } = self;
        let share = percent_text(*won as f64 / *games as f64);
        let mut text = format!(
            "{games} games: {won} won ({share}), {died} died, {stuck} stuck, in {turns} turns"
        );
        let wins_by_role = self.roles.iter().filter(|_| self.roles.len() > 1);
        let wins_by_role =
            wins_by_role.map(|(role, it)| (format!("{role}, of {}", it.games), it.won)).collect();
        for (title, counts) in
            [("Won as", &wins_by_role), ("Died of", &self.causes), ("Died on", &self.floors)]
        {
            let mut rows: Vec<_> = counts.iter().collect();
            rows.sort_by_key(|(_, count)| Reverse(**count));
            text.extend(rows.first().map(|_| format!("\n\n{title}")));
            text.extend(rows.iter().map(|(name, count)| format!("\n{count:>6}  {name}")));
        }
        text.extend(self.wins.median.keys().next().map(|_| "\n\nThe median win"));
        text.extend(self.wins.median.iter().map(|(name, value)| {
            format!("\n{:>6}  {}", (value * 100.0).round() / 100.0, name.replace('_', " "))
        }));
        text
    }
}
