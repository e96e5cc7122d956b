//! Finds the actions whose odds cannot be computed, so that the `check` command can warn of them.

use super::{branches::unweighable, explorer::MAX_WORK, game_mode::GameMode, query::OddsQuery};
use crate::rules::{
    defs::{AimKind, FormulaInput, Hook, ItemRole, Takes, Trigger},
    eval::{Facts, FeatureFacts, ItemFacts},
    fault::Fault,
    item::Item,
    rule_set::Rules,
    script_id::ScriptId,
};

/// A warning for each action that cannot be weighed in full for the hero of `facts`, with plain items.
pub(crate) fn unweighable_actions(rules: &Rules, facts: &Facts) -> Vec<Fault> {
    let (mut warnings, mut work_in_all) = (Vec::new(), 0);
    for query in ScriptId::all(rules).filter_map(|script| plain_query(rules, script, facts)) {
        if work_in_all > MAX_WORK || warnings.len() == Fault::MAX_REPORTED {
            let (kind, id) = query.script.owner();
            warnings.push(Fault::warning(format!(
                "the rules take so long to weigh that the {kind} `{id}` and those after it were not tried"
            )));
            break;
        }
        let mut work = 0;
        let fault = match query.explore(rules, false, &mut work) {
            Ok(weighing) => weighing.odds(rules).doubt.map(|why| unweighable(query.script, why)),
            // Other faults are ignored: the game may never run the rule in this made-up situation.
            Err(fault) => Some(fault).filter(Fault::is_about_odds),
        };
        warnings.extend(fault.map(Fault::into_warning));
        warnings.dedup();
        work_in_all += work;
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
            let dipped = rules
                .items
                .values()
                .next()
                .filter(|_| trigger.spec().takes == Takes::ItemAndFeature)
                .map(plain);
            let feature = FeatureFacts { kind, flags: Default::default() };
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
            let tool = trigger
                .verb()
                .filter(|&verb| def.takes_aim(verb, AimKind::Item))
                .map(|_| plain(def));
            query(facts.holding(ItemRole::Item, Some(plain(def))).holding(ItemRole::With, tool))
        }
        ScriptId::Monster(_, trigger) if has_odds(trigger) => {
            facts.set_local(FormulaInput::Value.id(), 0);
            query(facts)
        }
        ScriptId::Rule(id)
            if Trigger::all().filter_map(|it| it.spec().rule).any(|it| it.id() == id) =>
        {
            query(facts)
        }
        _ => return None,
    })
}
