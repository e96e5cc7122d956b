//! The `EachCarried` and `OneCarried` steps, which run a rule on carried items.

use bevy::prelude::*;

use super::contents::{CarriedItem, Inventory};
use crate::{
    game::{
        agenda::{Agenda, EffectResult, FormulaRoller, RuleContext, Task},
        effect_context::EffectContext,
    },
    rules::{
        Id,
        defs::{Expr, ItemRole, Report, RuleDef},
        eval::{Facts, ItemFacts},
    },
};

/// The items are listed up front, so one that leaves the inventory meanwhile causes none to be skipped.
pub(crate) fn run_for_each_carried(
    In(rule): In<Id<RuleDef>>,
    inventory: Inventory,
    mut agenda: ResMut<Agenda>,
) {
    for held in inventory.contents() {
        agenda.then(Task::rule(rule, RuleContext::quietly_for_item(held.uid)));
    }
}

pub(crate) fn run_for_one_carried(
    In((when, rule, report)): In<(Expr, Id<RuleDef>, Report)>,
    inventory: Inventory,
    mut roller: FormulaRoller,
    mut cx: EffectContext,
) {
    let mut fitting = inventory.contents();
    fitting.retain(|&CarriedItem { item, equipped, .. }| {
        let facts = Facts::default()
            .holding(ItemRole::Item, Some(ItemFacts { item, carried: true, equipped }));
        roller.roll(&when, &facts, &[]) != 0
    });
    let Some(chosen) = roller.dice.one_of(&fitting) else {
        return cx.report(report, EffectResult::default());
    };
    cx.report(
        report,
        EffectResult {
            count: 1,
            subject: Some(chosen.item.sprite(&roller.rules)),
            thing: chosen.item.definite(&roller.rules, true),
            ..default()
        },
    );
    cx.agenda.then(Task::rule(rule, RuleContext::quietly_for_item(chosen.uid)));
}
