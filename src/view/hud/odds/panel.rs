//! Draws the odds panel.

use bevy::prelude::*;
use num_traits::{One, Zero};

use super::{
    bent_boxes::{CAUSE_HEIGHT, cause_of_the_table},
    bent_lines::causes_of_the_table,
    controls::{draw_answer, draw_item, draw_switches, draw_tabs},
    last_try::LastTry,
    pages::VisibleRows,
    rows::{ROW_HEIGHT, RowStyle, draw_rows},
    table_lines::{TableLine, lines_that_came_up, table_lines},
    weighing::{ShownTable, WeighedTable},
};
use crate::{
    platform::IS_A_DESKTOP,
    rules::{
        Packs, Rules,
        defs::{FountainFlag, Hook, Label, NoteDef, ThemeColor},
        eval::ExprEvaluator,
        odds::{Chance, approximate, percent_text},
        situation::Gamble,
        text::capitalised,
    },
    view::{
        hud::slots::{OddsPanel, OddsSlot},
        intent::Intent,
        playback::Shown,
        screen::Screen,
        state::{DialogStack, OddsCursor, OddsOptions, OddsPage, OddsPart, SeenOutcomes},
        widgets::{ART_SCALE, Hoverable, TextStyle, Theme, color_of, column, height_of, row},
    },
};

/// Rows shrink to this before they are split into pages.
const LEAST_ROW_HEIGHT: f32 = 18.0;
/// Where rows keep their places, their height leaves room for this many lines more than the main table has.
const SPARE_LINES: usize = 3;
/// The most boxes above a table, for causes that have no row. With more, a note names them all.
const MAX_TABLE_CAUSES: usize = 2;
/// What the line between a table and its asides takes.
const RULE_HEIGHT: f32 = 8.0;

/// The node that holds the table. It clips a little way out, to spare the outline of a lit row.
#[derive(Component)]
#[require(Node = Node {
    min_height: px(0),
    flex_shrink: 1.0,
    overflow: Overflow::clip(),
    overflow_clip_margin: OverflowClipMargin::padding_box().with_margin(ART_SCALE),
    ..column(0.0)
})]
pub(super) struct RowsNode;

/// The height that the frame, the heading and the notes leave for the [`RowsNode`], as last laid out.
#[derive(Resource, Default, PartialEq)]
pub(super) struct RoomForRows(f32);

pub(super) fn measure_room(
    slot: Single<&ComputedNode, With<OddsSlot>>,
    panel: Single<&ComputedNode, With<OddsPanel>>,
    rows: Single<&ComputedNode, With<RowsNode>>,
    dialogs: Res<DialogStack>,
    mut room: ResMut<RoomForRows>,
) {
    /// Layout rounds to whole pixels, so a difference this small is no change.
    const SLACK: f32 = 3.0;
    let measured = height_of(&slot) - height_of(&panel) + height_of(&rows);
    // A menu hides the buttons, and the rows should not move for that.
    let is_held = dialogs.top().is_some() && room.0 > 0.0 && measured > room.0;
    if height_of(&slot) > 0.0 && !is_held && (measured - SLACK - room.0).abs() > SLACK {
        room.0 = measured - SLACK;
    }
}

pub(super) fn draw_panel(
    theme: Theme,
    (shown, screen, seen): (Res<Shown>, Res<State<Screen>>, Res<SeenOutcomes>),
    (state, last, options): (Res<ShownTable>, Res<LastTry>, Res<OddsOptions>),
    (page, room, cursor): (Res<OddsPage>, Res<RoomForRows>, Res<OddsCursor>),
    panel: Single<Entity, With<OddsPanel>>,
    mut commands: Commands,
) {
    let (rules, came_up) = (&*theme.rules, lines_that_came_up(&theme.rules, &last));
    let (is_played, is_a_descent) = (!screen.is_watched(), shown.floor.is_some());
    let is_the_hall = is_played && !is_a_descent;
    // The item that was used may be gone, and its result matters more than the table of a fountain.
    let is_item_gone = |table: &&WeighedTable| {
        let is_another =
            |tried: Gamble| tried.item.is_some() && !tried.is_like(table.selection.gamble, rules);
        is_a_descent
            && !came_up.is_empty()
            && table.selection.carried.is_none()
            && last.tried.is_some_and(is_another)
    };
    let Some(table) = state.table.as_ref().filter(|table| !is_item_gone(table)) else {
        // A panel that is sliding away keeps its last contents.
        if !came_up.is_empty() {
            commands.entity(*panel).despawn_children().with_children(|panel| {
                panel.spawn(heading(&theme, rules.label(Label::WhatCameUp), String::new()));
                let style = RowStyle { height: ROW_HEIGHT, stages: None, seen: None };
                draw_rows(panel, &theme, &Vec::from_iter(&came_up), &style);
            });
        }
        return;
    };
    let gamble = table.selection.gamble;
    let lines = table
        .odds
        .as_ref()
        .map(|odds| table_lines(rules, &state, (table, odds), &last, is_the_hall));
    let lines = lines.unwrap_or_default();
    let style = RowStyle {
        height: ROW_HEIGHT,
        stages: Some(table.selection).filter(|_| !is_a_descent),
        seen: Some(&*seen).filter(|_| is_the_hall),
    };
    commands.entity(*panel).despawn_children().with_children(|panel| {
        if is_the_hall {
            draw_tabs(panel, &theme, gamble);
        }
        let is_asking = table.query.so_far.is_some();
        let title = match is_asking {
            true => rules.label(Label::OddsOfAnswer).to_owned(),
            false if gamble.trigger.verb().is_none() => rules.label(Label::OddsOfHook).to_owned(),
            false => rules.label_with(Label::OddsTitle, &[&gamble.verb_name(rules)]),
        };
        panel.spawn((
            Intent::SwitchOdds(1),
            heading(
                &theme,
                &title,
                if is_asking { String::new() } else { feature_note(rules, &shown, table) },
            ),
        ));
        if let Some(item) = gamble.item.filter(|_| !is_asking) {
            draw_item(panel, &theme, table.selection, item);
        }
        draw_answer(panel, &theme, table);
        draw_notes_of_the_rules(panel, &theme, table);
        let causes: Vec<_> = table.odds.iter().flat_map(causes_of_the_table).collect();
        for cause in causes.iter().take(MAX_TABLE_CAUSES) {
            panel.spawn(cause_of_the_table(&theme, cause));
        }
        panel
            .spawn(RowsNode)
            .with_children(|rows| draw_page(rows, &theme, &lines, &page, room.0, style));
        let unboxed = table.odds.iter().filter(|_| causes.len() > MAX_TABLE_CAUSES);
        let unboxed = unboxed.filter_map(|odds| odds.bent_by(rules));
        for note in unboxed.chain(notes(rules, table, !lines.is_empty())) {
            let node = Node { margin: UiRect::all(px(4)), flex_shrink: 0.0, ..default() };
            panel.spawn((theme.prose(note, TextStyle::Small, ThemeColor::Plain), node));
        }
        if is_played && !is_asking && !table.is_a_preview {
            draw_switches(panel, &theme, table, &options);
        }
        let ticks = Some((&lines[..], &*seen)).filter(|_| is_the_hall && !is_asking);
        let mut footer = footer(rules, table, &options, ticks.filter(|_| !cursor.is_keyed));
        footer.extend(cursor.is_keyed.then(|| rules.label(Label::OddsKeys).to_owned()));
        for line in footer {
            let node = Node {
                margin: UiRect::top(px(2)),
                justify_content: JustifyContent::Center,
                ..row(0.0)
            };
            panel.spawn((node, children![theme.prose(line, TextStyle::Small, ThemeColor::Accent)]));
        }
    });
}

/// The rules' own `notes` that hold of the table's action, such as what is at stake.
fn draw_notes_of_the_rules(panel: &mut ChildSpawnerCommands, theme: &Theme, table: &WeighedTable) {
    let (rules, facts) = (&*theme.rules, &table.query.facts);
    let holds = |def: &&NoteDef| {
        !table.is_a_preview && ExprEvaluator::peek(rules, facts.clone(), &def.when) != 0
    };
    for def in rules.notes.values().filter(holds) {
        panel
            .spawn(Node { margin: UiRect::new(px(4), px(4), px(0), px(3)), ..row(6.0) })
            .with_children(|line| {
                def.icon.into_iter().for_each(|icon| _ = line.spawn(theme.icon_within(icon, 16.0)));
                let words =
                    Node { flex_basis: px(0), flex_grow: 1.0, min_width: px(0), ..default() };
                line.spawn((
                    words,
                    theme.prose(
                        def.text.worded(rules, facts),
                        TextStyle::Small,
                        color_of(def.tone),
                    ),
                ));
            });
    }
}

fn notes(rules: &Rules, table: &WeighedTable, has_lines: bool) -> Vec<String> {
    let mut notes =
        table.odds.as_ref().map(|odds| odds.notes(rules, has_lines)).unwrap_or_default();
    let faults =
        [&table.odds].into_iter().chain(&table.compared).filter_map(|it| it.as_ref().err());
    notes.extend(faults.map(|fault| capitalised(fault.message())));
    notes.dedup();
    notes
}

/// What the figures mean, or else, in the Hall, how to use the rows and how many have been seen.
fn footer(
    rules: &Rules,
    table: &WeighedTable,
    options: &OddsOptions,
    ticks: Option<(&[TableLine], &SeenOutcomes)>,
) -> Vec<String> {
    let sides = [&table.odds].into_iter().chain(&table.compared).flatten();
    let tries: Vec<_> =
        sides.filter_map(|odds| Some(odds.repetition.as_ref()?.tries.as_ref())).collect();
    let mean = |tries: &Option<&Chance>| {
        tries.map_or(rules.label(Label::EndlessTries).to_owned(), |it| {
            format!("{:.1}", approximate(it))
        })
    };
    let repeated = match tries[..] {
        [] => None,
        [None] | [None, None] => Some(rules.label(Label::TryingForEver).to_owned()),
        _ => Some(rules.label_with(
            Label::AtLeastOnce,
            &[&Vec::from_iter(tries.iter().map(mean)).join(" → ")],
        )),
    };
    let compared = options.compared.as_deref().filter(|_| table.compared.is_some());
    let verdict = if table.is_the_same_compared() { Label::SameWith } else { Label::ComparedWith };
    let compared = compared.map(|pack| rules.label_with(verdict, &[&Packs::name_in(pack)]));
    let mut lines: Vec<_> = repeated.into_iter().chain(compared).collect();
    if let Some((table, seen)) = ticks.filter(|(table, _)| lines.is_empty() && !table.is_empty()) {
        let outcomes = table.iter().filter_map(|line| line.outcome);
        let ticked = outcomes.clone().filter(|id| seen.contains(id)).count();
        lines.push(rules.label_with(Label::RowsSeen, &[&ticked, &outcomes.count()]));
    }
    lines
}

/// One page of the table.
fn draw_page(
    panel: &mut ChildSpawnerCommands,
    theme: &Theme,
    lines: &[TableLine],
    page: &OddsPage,
    room: f32,
    style: RowStyle,
) {
    let most = ((room - RULE_HEIGHT) / LEAST_ROW_HEIGHT) as usize;
    // Folding the bent rows is better than a second page.
    let is_too_long = lines.iter().map(|line| 1 + line.cause_lines()).sum::<usize>() > most;
    let folded = (is_too_long && lines.len() <= most)
        .then(|| Vec::from_iter(lines.iter().map(TableLine::folded)));
    let page = page.of(folded.as_deref().unwrap_or(lines), most);
    let main = lines.iter().filter(|line| !line.is_apart && line.outcome.is_some()).count();
    let reserved = style.seen.map_or(0, |_| main + SPARE_LINES);
    let count = (page.rows.len() + usize::from(page.number.1 > 1)).max(reserved);
    let causes =
        page.rows.iter().map(|line| line.cause_lines()).sum::<usize>() as f32 * CAUSE_HEIGHT;
    let height =
        ((room - RULE_HEIGHT - causes) / count as f32).floor().clamp(LEAST_ROW_HEIGHT, ROW_HEIGHT);
    draw_rows(panel, theme, &page.rows, &RowStyle { height, ..style });
    if page.number.1 > 1 {
        panel.spawn(page_turner(theme, &page));
    }
}

/// What is known of a fountain's magic, or the name of another feature.
fn feature_note(rules: &Rules, shown: &Shown, table: &WeighedTable) -> String {
    let gamble = table.selection.gamble;
    let Some(def) =
        gamble.feature.filter(|_| gamble.monster.is_none()).map(|kind| &rules.features[kind])
    else {
        return gamble.spot().name(rules).unwrap_or_default().to_owned();
    };
    let magic = table
        .query
        .cases
        .iter()
        .filter(|(it, _)| it.is_some_and(|it| it.flag(FountainFlag::Magic)));
    match magic.map(|(_, chance)| chance).sum::<Chance>() {
        _ if !def.fountain => def.name.clone(),
        chance if chance.is_zero() && !def.on.has(Hook::Generate) => def.name.clone(),
        _ if shown.feature_of(table.selection.gamble).is_none() => {
            rules.label(Label::FreshFountain).to_owned()
        }
        _ if table.query.cases_are_guessed => rules.label(Label::MagicUnweighed).to_owned(),
        chance if chance.is_zero() => rules.label(Label::KnownNotMagic).to_owned(),
        chance if chance.is_one() => rules.label(Label::KnownMagic).to_owned(),
        chance => rules.label_with(Label::MaybeMagic, &[&percent_text(approximate(&chance))]),
    }
}

fn page_turner(theme: &Theme, page: &VisibleRows) -> impl Bundle + use<> {
    let rules = &*theme.rules;
    let (nth, pages) = page.number;
    let warning = match page.deadly_elsewhere {
        0 => String::new(),
        count => rules.label_with(Label::DeadlyElsewhere, &[&count]),
    };
    let node = Node {
        height: px(LEAST_ROW_HEIGHT),
        padding: UiRect::top(px(2)),
        justify_content: JustifyContent::Center,
        ..row(0.0)
    };
    let key = if IS_A_DESKTOP { rules.label(Label::OddsPageKey) } else { "" };
    let text = rules.label_with(Label::OddsPage, &[&nth, &pages, &warning, &key]);
    (
        (Hoverable, OddsPart::Pages),
        Intent::TurnOdds(1),
        node,
        children![theme.text(text, TextStyle::Small, ThemeColor::Gold)],
    )
}

fn heading(theme: &Theme, title: &str, note: String) -> impl Bundle + use<> {
    (
        Node {
            padding: UiRect::axes(px(6), px(2)),
            margin: UiRect::bottom(px(4)),
            flex_wrap: FlexWrap::Wrap,
            justify_content: JustifyContent::SpaceBetween,
            ..row(6.0)
        },
        theme.fill(ThemeColor::Heading),
        children![
            theme.text(title, TextStyle::Title, ThemeColor::Accent),
            theme.text(note, TextStyle::Small, ThemeColor::Plain)
        ],
    )
}
