//! Finds the actions whose odds cannot be computed, so that the `check` command can warn of them.

use super::{branches::unweighable, game_mode::GameMode, query::OddsQuery};
use crate::rules::{
    defs::{EngineRule, FormulaInput, Hook, ItemRole, ItemsTaken, Trigger},
    eval::{Facts, FeatureFacts, ItemFacts},
    fault::Fault,
    item::Item,
    rule_set::Rules,
    script_id::ScriptId,
};

/// A warning for each action that cannot be weighed in full for the hero of `facts`, with plain items.
pub(crate) fn unweighable_actions(rules: &Rules, facts: &Facts) -> Vec<Fault> {
    let mut warnings = Vec::new();
    for query in ScriptId::all(rules).filter_map(|script| plain_query(rules, script, facts)) {
        let fault = match query.weighing(rules) {
            Ok(weighing) => weighing.odds(rules).doubt.map(|why| unweighable(query.script, why)),
            // Other faults are ignored: the game may never run the rule in this made-up situation.
            Err(fault) => Some(fault).filter(Fault::is_about_odds),
        };
        let is_out_of_time = !rules.has_work_left();
        let slow = || {
            Fault::new(format!("{} is slow to weigh, so the odds and scenes after it were not tried", query.script.described()))
                .help("it still plays, and its odds come a moment late; fewer tables in one action weigh faster".to_owned())
        };
        let fault = is_out_of_time.then(slow).or(fault);
        warnings.extend(fault.map(|it| rules.placed(it.into_warning(), query.script.owner())));
        warnings.dedup();
        if is_out_of_time || warnings.len() == Fault::MAX_REPORTED {
            break;
        }
    }
    warnings
}

/// A query for `script` with plain items and features, or `None` if the player cannot ask for its odds.
fn plain_query(rules: &Rules, script: ScriptId, facts: &Facts) -> Option<OddsQuery> {
    let has_odds = |trigger: Trigger| trigger.verb().is_some() || trigger == Hook::Generate.into();
    let plain = |def| ItemFacts::in_inventory(Item::plain(def));
    let query = |facts| OddsQuery::certain(script, facts, GameMode::Trial);
    let mut facts = facts.clone().beside(None);
    Some(match script {
        ScriptId::Feature(kind, trigger) if has_odds(trigger) => {
            let takes = rules.takes(trigger);
            let dipped = rules.items.values().next().filter(|_| takes.needs_an_item()).map(plain);
            let feature = FeatureFacts::blank(kind);
            facts.hold(ItemRole::With, dipped.filter(|_| takes.items == ItemsTaken::Two));
            let query = query(facts.holding(ItemRole::Item, dipped).beside(Some(feature)));
            let may_be_magic = rules.features[kind].fountain && trigger.verb().is_some();
            if may_be_magic {
                OddsQuery { cases_are_guessed: false, ..query.with_magic(None) }
            } else {
                query
            }
        }
        ScriptId::Item(kind, trigger) if has_odds(trigger) => {
            let def = &rules.items[kind];
            facts.choice = def.first_choice();
            let is_a_tool = def.is_a_tool_for(trigger);
            let tool =
                (is_a_tool || rules.takes(trigger).items == ItemsTaken::Two).then(|| plain(def));
            query(facts.holding(ItemRole::Item, Some(plain(def))).holding(ItemRole::With, tool))
        }
        ScriptId::Monster(_, trigger) if has_odds(trigger) => {
            facts.set_local(FormulaInput::Value.id(), 0);
            query(facts)
        }
        ScriptId::Terrain(kind, Trigger::Verb(_)) => {
            facts.terrain = Some(kind);
            query(facts)
        }
        ScriptId::Rule(id)
            if id == EngineRule::HeroStarts.id()
                || rules.verbs.values().any(|def| def.rule == Some(id)) =>
        {
            query(facts)
        }
        _ => return None,
    })
}
