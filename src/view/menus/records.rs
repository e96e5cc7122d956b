//! The history of past Descents, and the almanac of all that was met in them.

use std::{collections::BTreeSet, time::SystemTime};

use indexmap::IndexMap;

use super::{
    menu::{Menu, MenuRow, MenuTab},
    new_descent::SECONDS_A_DAY,
    story,
};
use crate::{
    game::{
        perception::Perception,
        recording::Story,
        storage::{PastRun, seconds_at},
    },
    rules::{
        Item, Rules, Tone,
        defs::{Bending, Influence, Label, ThemeColor, Visit},
        script_id::ScriptId,
        text::capitalised,
    },
    view::{
        intent::{Dialog, GoTo, Intent, RecordsTab},
        widgets::{color_of, mark_of},
    },
};

pub(super) fn page(
    rules: &Rules,
    shown: &Perception,
    runs: &[PastRun],
    open: RecordsTab,
    cursor: usize,
) -> Menu {
    let tabs = [
        (RecordsTab::History, Label::TabHistory),
        (RecordsTab::Outcomes, Label::TabOutcomes),
        (RecordsTab::Charms, Label::CharmsTitle),
        (RecordsTab::Intrinsics, Label::IntrinsicsTitle),
    ];
    let tabs = tabs.map(|(tab, label)| MenuTab {
        label: rules.label(label).to_owned(),
        dialog: Dialog::Records(tab),
        is_current: tab == open,
    });
    let stories = || runs.iter().map(|run| &run.record.story);
    let menu = match open {
        RecordsTab::History => history(rules, runs, cursor),
        RecordsTab::Outcomes => almanac(rules, outcomes(rules, stories()), cursor),
        RecordsTab::Charms => {
            let charms = rules.items.values().filter(|def| rules.slot_tag_of(def).is_some());
            let entries = charms.map(|def| {
                let row = MenuRow::new(capitalised(&def.name)).icon(def.sprite);
                stories()
                    .any(|it| it.charms_met.contains(&def.id))
                    .then(|| (row, shown.describer(rules).item(Item::plain(def))))
            });
            almanac(rules, entries.collect(), cursor)
        }
        RecordsTab::Intrinsics => {
            let entries = rules.intrinsics.values().filter(|def| def.about.is_some()).map(|def| {
                let row = MenuRow { icon: def.emblem, ..MenuRow::new(&def.name) };
                stories()
                    .any(|it| it.intrinsics_met.contains(&def.id))
                    .then(|| (row, Vec::from_iter(def.about.clone())))
            });
            almanac(rules, entries.collect(), cursor)
        }
    };
    Menu { tabs: tabs.into(), ..menu.wide() }
}

/// A row of the almanac with what is said of it, or `None` for one that has yet to be met.
type AlmanacEntry = Option<(MenuRow, Vec<String>)>;

fn almanac(rules: &Rules, mut entries: Vec<AlmanacEntry>, cursor: usize) -> Menu {
    entries.sort_by_key(Option::is_none);
    let note =
        rules.label_with(Label::AlmanacCount, &[&entries.iter().flatten().count(), &entries.len()]);
    let small_print =
        entries.get(cursor).and_then(|it| Some(it.as_ref()?.1.clone())).unwrap_or_default();
    let unmet = || MenuRow::new(rules.label(Label::NotYetMet)).color(ThemeColor::Faint);
    let rows = entries.into_iter().map(|it| it.map_or_else(unmet, |(row, _)| row));
    Menu { small_print, ..Menu::new(rules.label(Label::RecordsTitle), rows).note(note) }
}

/// The outcomes of fountains and crystal balls, and those that charms put in their place.
fn outcomes<'a>(rules: &Rules, stories: impl Iterator<Item = &'a Story>) -> Vec<AlmanacEntry> {
    let met: BTreeSet<_> = stories.flat_map(|it| &it.outcomes_met).collect();
    let is_a_gamble = |script: &ScriptId| match *script {
        ScriptId::Feature(id, trigger) => rules.features[id].fountain && trigger.verb().is_some(),
        ScriptId::Item(id, trigger) => {
            trigger.verb().is_some_and(|verb| rules.items[id].is_gazed_into_by(verb))
        }
        _ => false,
    };
    let mut all = IndexMap::new();
    for visit in ScriptId::all(rules).filter(is_a_gamble).flat_map(|it| it.visits(rules)) {
        if let Visit::Row(row) = visit
            && let Some(label) = &row.label
        {
            all.entry(row.id).or_insert((label, row.tone));
        }
    }
    for (influence, _, bend) in
        Influence::all_bends(rules).filter(|(.., it)| matches!(it.does, Bending::Instead(_)))
    {
        if let Some((row, label)) = bend.row.zip(bend.label.as_ref()) {
            all.entry(influence.in_place_of(row))
                .or_insert((label, bend.tone.unwrap_or(Tone::Neutral)));
        }
    }
    let entry = |(id, (label, tone)): (_, (&String, _))| {
        let row = MenuRow::new(format!("{} {}", mark_of(tone).0, capitalised(label)))
            .color(color_of(tone));
        met.contains(&id).then_some((row, Vec::new()))
    };
    all.into_iter().map(entry).collect()
}

fn history(rules: &Rules, runs: &[PastRun], cursor: usize) -> Menu {
    let today = seconds_at(SystemTime::now()) / SECONDS_A_DAY;
    let row = |run: &PastRun| {
        let (story, age) =
            (&run.record.story, today.saturating_sub(run.record.played_at / SECONDS_A_DAY));
        let role = story.role.and_then(|id| rules.roles.get(id));
        let (result, color) = match &story.ending {
            Some(ending) if ending.won => (Label::RunWon, ThemeColor::Gold),
            Some(_) => (Label::RunLost, ThemeColor::Bright),
            None => (Label::RunUnfinished, ThemeColor::Plain),
        };
        let name = role.map_or(rules.label(Label::NoRole), |def| &def.name);
        let when = match age {
            0 => rules.label(Label::Today).to_owned(),
            1 => rules.label(Label::Yesterday).to_owned(),
            _ => rules.label_with(Label::DaysAgo, &[&age]),
        };
        let row = MenuRow::new(rules.label_with(result, &[&name])).color(color);
        // A story that was told from a replay has no floor, and no score.
        let scored =
            story.floor.map(|_| rules.label_with(Label::RunDetail, &[&story.score, &when]));
        let row = row.detail(scored.unwrap_or(when));
        MenuRow {
            icon: role.and_then(|def| def.portrait),
            ..row.does(Intent::Open(Dialog::PastRun(run.clone().into())))
        }
    };
    let stories = || runs.iter().map(|run| &run.record.story);
    let wins = stories().filter(|it| it.ending.as_ref().is_some_and(|it| it.won)).count();
    let best = stories().map(|it| it.score).max().unwrap_or(0);
    let menu = Menu::new(rules.label(Label::RecordsTitle), runs.iter().map(row));
    Menu {
        small_print: Vec::from_iter(
            runs.get(cursor).map(|run| story::outline(rules, &run.record.story)),
        ),
        ..menu
            .note(rules.label_with(Label::HistoryCount, &[&runs.len(), &wins, &best]))
            .if_empty(rules.label(Label::NoRunsYet))
    }
}

pub(super) fn past_run(rules: &Rules, run: &PastRun) -> Menu {
    let story = &run.record.story;
    let go = |label, key, to| MenuRow::new(rules.label(label)).key(key).does(Intent::Go(to));
    let rows = [
        run.replay.clone().map(|path| go(Label::WatchTheReplay, 'w', GoTo::Watch(path))),
        run.save.clone().map(|path| go(Label::Continue, 'o', GoTo::Continue(path))),
        Some(story::same_seed_again(rules, story)),
        Some(story::copy_seed(rules, story.seed)),
    ];
    let name = story
        .role
        .and_then(|id| rules.roles.get(id))
        .map_or(rules.label(Label::NoRole), |def| &def.name);
    Menu {
        picture: story::picture(story),
        small_print: story::details(rules, story),
        ..Menu::new(name, rows.into_iter().flatten()).note(story::outline(rules, story)).wide()
    }
}
