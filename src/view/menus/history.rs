//! The history of past Descents: the list of them, and the page of each.

use super::{
    menu::{Menu, MenuRow},
    story,
};
use crate::{
    game::{recording::Story, storage::PastRun},
    rules::{
        Rules, Situation,
        defs::{EngineFloor, Label, RoleDef, ThemeColor},
    },
    view::intent::{Dialog, GoTo, Intent},
};

/// A story that was told from a replay names no role if the first floor's own was played.
fn role_in<'a>(rules: &'a Rules, story: &Story) -> Option<&'a RoleDef> {
    let usual = || {
        let first = rules.floors.get(EngineFloor::First.id()).filter(|_| story.floor.is_none())?;
        Situation::parse(rules, &first.situation).ok()?.role()
    };
    rules.roles.get(story.role.or_else(usual)?)
}

fn role_name<'a>(rules: &'a Rules, role: Option<&'a RoleDef>) -> &'a str {
    role.map_or(rules.label(Label::NoRole), |def| &def.name)
}

pub(super) fn runs(rules: &Rules, runs: &[PastRun], cursor: usize) -> Menu {
    let row = |run: &PastRun| {
        let (story, age) = (&run.record.story, run.days_ago());
        let (result, color) = match &story.ending {
            Some(ending) if ending.won => (Label::RunWon, ThemeColor::Gold),
            Some(_) => (Label::RunLost, ThemeColor::Bright),
            None => (Label::RunUnfinished, ThemeColor::Plain),
        };
        let when = match age {
            0 => rules.label(Label::Today).to_owned(),
            1 => rules.label(Label::Yesterday).to_owned(),
            _ => rules.label_with(Label::DaysAgo, &[&age]),
        };
        let role = role_in(rules, story);
        let row = MenuRow::new(rules.label_with(result, &[&role_name(rules, role)])).color(color);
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
    let menu = Menu::new(role_name(rules, role_in(rules, story)), rows.into_iter().flatten());
    Menu {
        picture: story::picture(story),
        small_print: story::details(rules, story),
        ..menu.note(story::outline(rules, story)).wide()
    }
}
