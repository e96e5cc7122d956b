//! Bars with an icon and a reading: the hero's own, and those that the rules define.

use bevy::prelude::*;

use super::tooltip::IconName;
use crate::{
    game::perception::Perception,
    rules::{
        Id,
        defs::{ColorDef, SpriteDef, ThemeColor},
        eval::ExprEvaluator,
    },
    view::widgets::{ART_SCALE, TextStyle, Theme, row, stretchy},
};

/// A bar that is filled to `value` of `full`, and faintly for `pending` more.
pub(super) fn gauge(
    theme: &Theme,
    icon: Id<SpriteDef>,
    [value, pending, full]: [i64; 3],
    color: Id<ColorDef>,
    reading: String,
) -> impl Bundle + use<> {
    let reading_node = Node { min_width: px(88), justify_content: JustifyContent::End, ..row(0.0) };
    let (share, color) =
        (|amount: i64| amount as f32 / full.max(1) as f32, theme.rules.color(color).into());
    let levels = children![
        theme.bar_level(share(value), color),
        theme.bar_level(share(pending.min(full - value)), Color::with_alpha(&color, 0.35)),
    ];
    (
        row(6.0),
        children![
            theme.icon(icon, ART_SCALE),
            (
                Node { height: px(12), column_gap: px(0), ..stretchy() },
                theme.fill(ThemeColor::Ink),
                levels
            ),
            (reading_node, children![theme.text(reading, TextStyle::Body, ThemeColor::Bright)]),
        ],
    )
}

/// The rules' gauges that belong under the slots, or else those that belong in the hero's panel.
pub(super) fn gauges_of_the_rules(
    parent: &mut ChildSpawnerCommands,
    theme: &Theme,
    shown: &Perception,
    under_slots: bool,
) {
    let rules = &*theme.rules;
    let value = |expr| ExprEvaluator::peek(rules, shown.facts.clone(), expr);
    for def in
        rules.gauges.values().filter(|def| def.under_slots == under_slots && value(&def.when) != 0)
    {
        let [now, pending, full] = [&def.value, &def.pending, &def.full].map(value);
        let reading =
            if pending > 0 { format!("{now}+{pending}/{full}") } else { format!("{now}/{full}") };
        let about = def.about.worded(rules, &shown.facts);
        let name = IconName(vec![def.name.clone(), about]);
        parent.spawn((name, gauge(theme, def.icon, [now, pending, full], def.color, reading)));
    }
}
