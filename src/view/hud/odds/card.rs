//! The card of the row that is pointed at: what it does, how long it takes to come, and where it is written.

use std::{cmp::Reverse, path::is_separator, sync::Arc};

use bevy::prelude::*;
use num_traits::{One, Zero};

use super::weighing::{ShownTable, WeighedTable};
use crate::{
    rules::{
        Fault, Id, Rules, Tone,
        defs::{Label, Outcome, ThemeColor},
        odds::{
            Odds, OddsQuery, OddsRow, Until, approximate, fraction_and_percent,
            percent_or_question_mark,
        },
        text::plural,
    },
    view::{
        background::{Background, Job},
        hud::slots::{CardLayer, StatusPanel, TourSlot},
        playback::{Playback, Shown},
        screen::Screen,
        state::{DialogStack, OddsCursor, OddsPart},
        widgets::{NodeArea, TextStyle, Theme, color_of, column},
        window_layout::SIDE_WIDTH,
        world::CameraView,
    },
};

const WIDTH: f32 = 330.0;
/// How many of the bad things that may come first are named.
const MAX_RISKS: usize = 8;
/// What the tour's arrow takes, between a card and the panel.
const ARROW_WIDTH: f32 = 24.0;
/// How many of a path's last parts name its file.
const PATH_PARTS: usize = 3;
/// The most height that a card is given room for.
const TALLEST: f32 = 310.0;

type CardLine = (String, TextStyle, ThemeColor);

/// The odds of trying until a row comes, once they have been weighed.
#[derive(Default)]
pub(super) struct GoalOdds {
    asked: Option<(OddsQuery, Id<Outcome>)>,
    job: Job<(OddsQuery, Id<Outcome>), Result<Odds, Fault>>,
    odds: Option<Odds>,
}

pub(super) fn draw_card(
    theme: Theme,
    (state, cursor, dialogs): (Res<ShownTable>, Res<OddsCursor>, Res<DialogStack>),
    (shown, screen, playback, camera): (
        Res<Shown>,
        Res<State<Screen>>,
        Res<Playback>,
        Res<CameraView>,
    ),
    parts: Query<(&OddsPart, NodeArea)>,
    (tip, status): (Single<NodeArea, With<TourSlot>>, Single<NodeArea, With<StatusPanel>>),
    layer: Single<Entity, With<CardLayer>>,
    mut background: Background,
    mut goal: Local<GoalOdds>,
    mut drawn: Local<(Vec<CardLine>, f32)>,
    mut commands: Commands,
) {
    let is_wanted = !cursor.has_chosen
        && dialogs.top().is_none()
        && (screen.is_watched() || !playback.is_busy());
    let right = SIDE_WIDTH + if tip.rect().is_empty() { 6.0 } else { 6.0 + ARROW_WIDTH };
    let pointed = parts.iter().find(|(part, _)| is_wanted && Some(**part) == cursor.on);
    let wanted = pointed.zip(state.table.as_ref()).and_then(|((part, node), table)| {
        let &OddsPart::Row(id) = part else { return None };
        let row = table.odds.as_ref().ok()?.row(id)?;
        if goal.asked.as_ref().is_none_or(|(query, asked)| *query != table.query || *asked != id)
            || theme.rules.is_changed()
        {
            *goal = GoalOdds { asked: Some((table.query.clone(), id)), ..default() };
        }
        let weigh = |rules: &Arc<Rules>, (query, id): (OddsQuery, _)| {
            query.weigh_repeated(rules, Until::Outcome(id))
        };
        if let Some(weighed) = background.answer(&mut goal.job, &(table.query.clone(), id), weigh) {
            goal.odds = weighed.ok();
        }
        let press = if cursor.is_keyed { Label::PressByKey } else { Label::PressByPointer };
        let press = Some(press).filter(|_| shown.floor.is_none() && !screen.is_watched());
        let lines = card_lines(&theme.rules, table, row, goal.odds.as_ref(), press);
        let left = camera.viewport.x - right - WIDTH;
        let status = Some(status.rect().max).filter(|corner| corner.x > left);
        let top = (node.rect().min.y - 12.0)
            .min(camera.viewport.y - TALLEST - 84.0)
            .max(tip.rect().max.y.max(status.unwrap_or_default().y) + 4.0);
        Some((lines, top))
    });
    let wanted = wanted.unwrap_or_default();
    if wanted == *drawn {
        return;
    }
    *drawn = wanted;
    let (lines, top) = &*drawn;
    let mut layer = commands.entity(*layer);
    layer.despawn_children();
    if !lines.is_empty() {
        let node = Node {
            position_type: PositionType::Absolute,
            right: px(right),
            top: px(*top),
            width: px(WIDTH),
            ..column(4.0)
        };
        layer.with_children(|layer| {
            layer.spawn((Pickable::IGNORE, theme.plate(node))).with_children(|plate| {
                for (text, style, color) in lines {
                    plate.spawn((Pickable::IGNORE, theme.prose(text, *style, *color)));
                }
            });
        });
    }
}

/// `press` is how the player can make the row happen, if they can.
fn card_lines(
    rules: &Rules,
    table: &WeighedTable,
    row: &OddsRow,
    until: Option<&Odds>,
    press: Option<Label>,
) -> Vec<CardLine> {
    use TextStyle::*;
    use ThemeColor::*;
    let title = format!("{} · {}", row.name(rules), fraction_and_percent(row.chance.as_ref()));
    let mut lines = vec![(title, Small, color_of(row.shown_tone(rules)))];
    let does = table.consequences.get(&row.id).filter(|_| row.is_possible());
    lines.extend(
        does.map(|does| (does.clone(), if does.len() > 90 { Small } else { Body }, Bright)),
    );
    let bent = row.bent_by(rules, |was| fraction_and_percent(Some(was)));
    lines.extend(bent.map(|causes| (causes, Small, Accent)));
    lines.extend(row.deadly.then(|| (rules.label(Label::CouldKill).to_owned(), Small, Warm)));
    if !row.is_possible() && row.causes.is_empty() {
        let needs = row.needs.as_ref().map(|needs| rules.label_with(Label::Needs, &[needs]));
        lines.push((
            needs.unwrap_or_else(|| rules.label(Label::CannotHappen).to_owned()),
            Small,
            Bright,
        ));
    }
    let waits = until.into_iter().flat_map(|odds| wait_for(rules, odds, row.id));
    lines.extend(waits.map(|line| (line, Small, Plain)));
    let click = if row.is_possible() { Label::ToSeeIt } else { Label::ToArrangeIt };
    lines.extend(press.map(|press| (rules.label_with(click, &[&rules.label(press)]), Small, Gold)));
    let own = table.query.script.lines_of(rules, row.replaces.unwrap_or(row.id));
    let of_its_cause = row.causes.last().map(|it| it.line.as_str());
    let places = of_its_cause.into_iter().chain(own).map(shortened);
    let places = Vec::from_iter(places.take(2)).join("\n");
    lines.extend(
        (!places.is_empty())
            .then(|| (rules.label_with(Label::WrittenIn, &[&places]), Small, Faint)),
    );
    lines
}

/// How long `goal` takes to come, and the bad things that are likeliest to come by then.
fn wait_for(rules: &Rules, odds: &Odds, goal: Id<Outcome>) -> Vec<String> {
    let Some((wait, chance)) = odds.repetition.as_ref().zip(odds.chance(goal.as_str())) else {
        return Vec::new();
    };
    if chance.is_zero() || wait.tries.as_ref().is_some_and(One::is_one) {
        return Vec::new();
    }
    let mean = |it| format!("{:.1}", approximate(it));
    let length =
        match (&wait.tries, wait.fountains.as_ref().filter(|it| !it.is_zero() && !it.is_one())) {
            (Some(tries), Some(fountains)) => Some(rules.label_with(
                Label::TriesAndFountains,
                &[&mean(tries), &mean(fountains), &plural(&wait.feature_name)],
            )),
            (Some(tries), None) => Some(rules.label_with(Label::TriesUntil, &[&mean(tries)])),
            (None, _) => None,
        };
    let doubt = (!chance.is_one())
        .then(|| rules.label_with(Label::ComesAtAll, &[&percent_or_question_mark(Some(&chance))]));
    let mut risks: Vec<_> =
        odds.possible().filter(|row| row.id != goal && row.tone == Tone::Bad).collect();
    risks.sort_by_key(|row| Reverse((row.id == OddsRow::death(), row.chance.clone())));
    let (named, unnamed) = risks.split_at(risks.len().min(MAX_RISKS));
    let risks = named.chunk_by(|a, b| a.chance == b.chance).map(|alike| {
        let names = Vec::from_iter(alike.iter().map(|row| row.name(rules))).join(", ");
        let wording = if alike.len() > 1 { Label::EqualRisks } else { Label::OneRisk };
        rules.label_with(wording, &[&names, &percent_or_question_mark(alike[0].chance.as_ref())])
    });
    let more = (!unnamed.is_empty()).then(|| rules.label_with(Label::MoreRisks, &[&unnamed.len()]));
    let risks = Some(Vec::from_iter(risks.chain(more)).join("; ")).filter(|it| !it.is_empty());
    length
        .into_iter()
        .chain(doubt)
        .chain(risks.map(|it| rules.label_with(Label::RisksUntil, &[&it])))
        .collect()
}

fn shortened(path: &str) -> &str {
    path.rmatch_indices(is_separator).nth(PATH_PARTS - 1).map_or(path, |(at, _)| &path[at + 1..])
}
