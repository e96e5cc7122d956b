//! Finds the actions whose odds cannot be given, so that `check` can say so.

use super::{Mode, Wager, explorer::MAX_WORK, unweighable};
use crate::rules::{
    Fault, Item, Rules, Verb,
    defs::Script,
    engine::{Given, Hook},
    lang::{Facts, FeatureFacts, Hand, ItemFacts},
};

/// A warning for each action that cannot be weighed in full for the hero of `facts`, with plain items.
pub(crate) fn unweighable_actions(rules: &Rules, facts: &Facts) -> Vec<Fault> {
    let (mut warnings, mut work_in_all) = (Vec::new(), 0);
    for wager in Script::all(rules).filter_map(|script| plain_wager(rules, script, facts)) {
        if work_in_all > MAX_WORK || warnings.len() == Fault::MAX_REPORTED {
            let (kind, id) = wager.script.owner();
            warnings.push(Fault::warning(format!(
                "the rules take so long to weigh that the {kind} `{id}` and those after it were not tried"
            )));
            break;
        }
        let mut work = 0;
        let fault = match wager.explore(rules, false, &mut work) {
            Ok(weighing) => weighing.odds(rules).doubt.map(|why| unweighable(wager.script, why)),
            // A rule that goes wrong in this made-up situation may never be run in it.
            Err(fault) => Some(fault).filter(Fault::is_about_odds),
        };
        warnings.extend(fault.map(Fault::into_warning));
        warnings.dedup();
        work_in_all += work;
    }
    warnings
}

/// What `script` would be run on, if it has odds that the player can ask for.
fn plain_wager(rules: &Rules, script: Script, facts: &Facts) -> Option<Wager> {
    let has_odds = |verb: Verb| verb.is_chosen() || verb == Verb::Generate;
    let plain = |def| ItemFacts::in_pack(Item::plain(def));
    let wager = |facts| Wager::certain(script, facts, Mode::Trial);
    let mut facts = facts.clone().beside(None);
    Some(match script {
        Script::Feature(kind, verb) if has_odds(verb) => {
            let dipped = rules.items.values().next().filter(|_| verb == Verb::Dip).map(plain);
            let feature = FeatureFacts { kind, flags: Default::default() };
            let wager = wager(facts.holding(Hand::Item, dipped).beside(Some(feature)));
            let may_be_magic = rules.features[kind].fountain && verb != Verb::Generate;
            if may_be_magic {
                Wager { cases_are_guessed: false, ..wager.with_magic(None) }
            } else {
                wager
            }
        }
        Script::Item(kind, verb) if has_odds(verb) => {
            let def = &rules.items[kind];
            facts.choice = def.first_choice();
            let tool = (def.targets == Some(verb)).then(|| plain(def));
            wager(facts.holding(Hand::Item, Some(plain(def))).holding(Hand::With, tool))
        }
        Script::Monster(_, verb) if has_odds(verb) => {
            facts.set_local(Given::Value.id(), 0);
            wager(facts)
        }
        Script::Rule(id)
            if [Hook::HeroPrays, Hook::HeroStarts, Hook::HeroEquips, Hook::HeroTakes]
                .iter()
                .any(|it| it.id() == id) =>
        {
            wager(facts)
        }
        _ => return None,
    })
}
