//! The buttons of the odds panel: the Hall's tabs, the item that is used, and the switches under the table.

use bevy::prelude::*;

use super::weighing::{WeighedTable, can_run_dry};
use crate::{
    rules::{
        Item, Reply, Rules,
        defs::{EngineSprite, Label, SkinSprite, ThemeColor},
        situation::Gamble,
        text::capitalised,
    },
    view::{
        intent::{Dialog, Intent, OddsSelection},
        state::{OddsOptions, OddsPart},
        widgets::{Skin, TextStyle, Theme, row, stretchy},
    },
};

const ITEM_HEIGHT: f32 = 38.0;

pub(super) fn draw_tabs(panel: &mut ChildSpawnerCommands, theme: &Theme, now: Gamble) {
    let rules = &*theme.rules;
    let node = Node { margin: UiRect::bottom(px(3)), flex_wrap: FlexWrap::Wrap, ..row(2.0) };
    panel.spawn(node).with_children(|tabs| {
        let mut is_on_a_tab = false;
        for def in rules.tables.values().filter(|def| def.tab) {
            let gamble = Gamble::of_table(rules, def);
            is_on_a_tab |= gamble.is_like(now, rules);
            tabs.spawn(theme.tab(
                &def.name,
                gamble.is_like(now, rules),
                Intent::from(OddsSelection::from(gamble)),
            ));
        }
        let more = theme.tab(
            rules.label(Label::MoreTables),
            !is_on_a_tab,
            Intent::Open(Dialog::OddsTables),
        );
        tabs.spawn((OddsPart::MoreTables, more));
    });
}

/// The item, which a click changes, and beside it whatever it is aimed at.
pub(super) fn draw_item(
    panel: &mut ChildSpawnerCommands,
    theme: &Theme,
    selection: OddsSelection,
    item: Item,
) {
    let (rules, gamble) = (&*theme.rules, selection.gamble);
    let button = |node: Node| {
        (
            Skin(SkinSprite::Slot),
            Node { min_height: px(ITEM_HEIGHT), padding: UiRect::horizontal(px(5)), ..node },
        )
    };
    panel.spawn(Node { margin: UiRect::bottom(px(2)), ..row(2.0) }).with_children(|line| {
        let name = item.describe(rules);
        let name = match gamble.tool {
            Some(tool) => rules.label_with(Label::ToolOnItem, &[&tool.describe(rules), &name]),
            None => name,
        };
        let name = theme.fitted(&capitalised(&name), TextStyle::Small, ThemeColor::Bright, true);
        line.spawn((
            (OddsPart::Item, Intent::Open(Dialog::OddsItem), button(stretchy())),
            children![
                theme.icon_within(item.sprite(rules), 32.0),
                (stretchy(), children![name]),
                theme.text("▶", TextStyle::Small, ThemeColor::Gold),
            ],
        ));
        if let Some(symbol) = gamble.sought.filter(|_| gamble.seeks(rules)) {
            let picture = rules.class_of(symbol).and_then(|class| rules.picture_of(class.id));
            line.spawn((
                (OddsPart::Aim, Intent::Open(Dialog::OddsSymbol), button(row(4.0))),
                children![
                    theme.text(rules.label(Label::Seeking), TextStyle::Small, ThemeColor::Plain),
                    theme.icon_within(picture.unwrap_or(EngineSprite::Unknown.id()), 32.0),
                    theme.text("▶", TextStyle::Small, ThemeColor::Gold),
                ],
            ));
        } else if let Some((answer, next)) = answers(rules, selection, item) {
            line.spawn((
                (OddsPart::Aim, Intent::from(next), button(row(4.0))),
                children![theme.text(format!("{answer} ▶"), TextStyle::Small, ThemeColor::Gold)],
            ));
        }
    });
}

/// If the item asks a question: the answer that is weighed, and the selection with the next one.
fn answers(
    rules: &Rules,
    mut selection: OddsSelection,
    item: Item,
) -> Option<(&'static str, OddsSelection)> {
    let asks = rules.items[item.kind]
        .asks
        .as_ref()
        .filter(|_| !selection.gamble.is_at_a_feature(rules))?;
    let now =
        asks.options.iter().position(|it| Some(*it) == selection.gamble.choice()).unwrap_or(0);
    selection.gamble.reply = asks.options.iter().cycle().nth(now + 1).copied().map(Reply::Choice);
    Some((asks.options.get(now)?.as_str(), selection))
}

/// If the rule will ask a question: the answer that is weighed, which a click changes to the next.
pub(super) fn draw_answer(panel: &mut ChildSpawnerCommands, theme: &Theme, table: &WeighedTable) {
    let (rules, reply) = (&*theme.rules, table.selection.gamble.reply);
    let now = table.answers.iter().position(|(it, _)| reply.is_none_or(|reply| reply == *it));
    let Some(&(next, _)) = table.answers.iter().cycle().nth(now.map_or(0, |now| now + 1)) else {
        return;
    };
    let words = now.map(|now| table.answers[now].1.clone()).or(reply.map(|it| it.written(rules)));
    let text = rules.label_with(Label::AnswerIs, &[&words.unwrap_or_default()]);
    let node =
        Node { padding: UiRect::axes(px(6), px(4)), margin: UiRect::bottom(px(2)), ..row(4.0) };
    panel.spawn((
        (
            OddsPart::Answer,
            Intent::from(table.selection.replying(next)),
            Skin(SkinSprite::Slot),
            node,
        ),
        children![
            (
                stretchy(),
                children![theme.fitted(&text, TextStyle::Small, ThemeColor::Bright, true)]
            ),
            theme.text("▶", TextStyle::Small, ThemeColor::Gold),
        ],
    ));
}

pub(super) fn draw_switches(
    panel: &mut ChildSpawnerCommands,
    theme: &Theme,
    table: &WeighedTable,
    options: &OddsOptions,
) {
    let (rules, gamble) = (&*theme.rules, table.selection.gamble);
    panel.spawn(Node { margin: UiRect::top(px(4)), ..row(2.0) }).with_children(|line| {
        let is_a_fountain = gamble.feature.is_some_and(|kind| rules.features[kind].fountain);
        let until = if is_a_fountain { Label::UntilDry } else { Label::UntilGone };
        for (label, on) in [(Label::OneTry, false), (until, true)]
            .into_iter()
            .filter(|_| can_run_dry(rules, gamble))
        {
            let button =
                theme.tab(rules.label(label), options.is_until_dry == on, Intent::UntilDry(on));
            line.spawn((OddsPart::UntilDry(on), button));
        }
        let is_on = options.compared.is_some();
        let compare =
            if is_on { Intent::Compare(None) } else { Intent::Open(Dialog::OddsComparison) };
        line.spawn((OddsPart::Compare, theme.tab(rules.label(Label::Compare), is_on, compare)));
    });
}
