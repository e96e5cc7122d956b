//! Which rules can run at all, and what each can be about when it does: an item, a feature, a foe.

use bevy::platform::collections::HashMap;
use strum::VariantArray;

use super::{Linter, hooks::why_dead};
use crate::rules::{
    defs::{EngineRule, Hook, Influence, ItemsTaken, RuleEvent, Step, Trigger, Walk},
    rule_set::Rules,
    script_id::ScriptId,
};

/// A set of the things that a rule can be about, as bits.
pub(super) type Subjects = u8;

pub(super) const ITEM: Subjects = 1;
pub(super) const WITH: Subjects = 1 << 1;
pub(super) const OWN: Subjects = 1 << 2;
pub(super) const FEATURE: Subjects = 1 << 3;
pub(super) const FOUNTAIN: Subjects = 1 << 4;
pub(super) const FOE: Subjects = 1 << 5;
/// Damage that is about to land.
pub(super) const DAMAGE: Subjects = 1 << 6;
const A_SQUARE: Subjects = FEATURE | FOUNTAIN | FOE;
const ANY_ACTION: Subjects = ITEM | WITH | A_SQUARE;

/// Each script that can run, with all that it can be about.
pub(super) type Reach = HashMap<ScriptId, Subjects>;

fn when(holds: bool, subjects: Subjects) -> Subjects {
    if holds { subjects } else { 0 }
}

fn of_verb(rules: &Rules, trigger: Trigger) -> Subjects {
    let takes = rules.takes(trigger);
    when(takes.needs_an_item(), ITEM)
        | when(takes.items == ItemsTaken::Two, WITH)
        | when(takes.is_aimed(), A_SQUARE)
}

/// What the game gives a script that it runs of its own accord. `None` for a rule that only other rules run.
pub(super) fn given_to(rules: &Rules, script: ScriptId) -> Option<Subjects> {
    let own = |influence| when(matches!(influence, Influence::Item(_)), OWN);
    let by_verb = script.trigger().map_or(0, |it| of_verb(rules, it));
    let by_treading = when(script.trigger() == Some(Hook::Trodden.into()), FOE);
    Some(
        by_verb
            | by_treading
            | match script {
                ScriptId::Feature(id, _) => FEATURE | when(rules.features[id].fountain, FOUNTAIN),
                ScriptId::Item(id, trigger) => {
                    let is_a_tool = rules.items[id].is_a_tool_for(trigger);
                    ITEM | when(is_a_tool, WITH)
                        | when(rules.takes(trigger).brings_an_item_to_a_feature(), A_SQUARE)
                }
                ScriptId::Monster(_, trigger) => {
                    FOE | when(trigger == Hook::Struck.into(), ANY_ACTION)
                }
                ScriptId::Terrain(_, trigger) => when(trigger == Hook::ItemSinks.into(), ITEM),
                ScriptId::Attack(..) => FOE,
                ScriptId::Intrinsic(..) => 0,
                ScriptId::Bend(influence, _) => own(influence) | ANY_ACTION,
                ScriptId::Reaction(influence, nth) => {
                    own(influence)
                        | match influence.reactions(rules)[nth].to {
                            RuleEvent::Gained(_) => 0,
                            RuleEvent::Killed => FOE,
                            RuleEvent::IncomingDamage => ANY_ACTION | DAMAGE,
                            _ => ANY_ACTION,
                        }
                }
                ScriptId::Rule(id) => {
                    let verbs = rules.verbs.values().filter(|def| def.rule == Some(id));
                    let by_verbs = verbs.map(|def| of_verb(rules, def.verb().into()));
                    let by_engine =
                        EngineRule::VARIANTS.iter().filter(|it| it.id() == id).map(|it| match it {
                            EngineRule::HeroAttacks => ITEM | FOE,
                            EngineRule::HeroKills
                            | EngineRule::HeroProvokes
                            | EngineRule::FoeMisses => FOE,
                            EngineRule::HeroLosesItem | EngineRule::ItemSinks => ITEM,
                            EngineRule::HeroReflects => ANY_ACTION,
                            EngineRule::HeroLeaves => FEATURE | FOUNTAIN,
                            _ => 0,
                        });
                    by_verbs.chain(by_engine).reduce(|a, b| a | b)?
                }
            },
    )
}

/// What a step lets the steps after it be about.
pub(super) fn brought_by(rules: &Rules, step: &Step) -> Subjects {
    match step {
        Step::Ask(ask) => ask.item_role().map_or(0, |role| 1 << role as u8),
        Step::Become(kind) => when(rules.features[*kind].fountain, FOUNTAIN),
        _ => 0,
    }
}

impl Linter<'_> {
    pub(super) fn reach(&self) -> Reach {
        let (rules, mut reach) = (self.rules, Reach::new());
        let brought = |script: ScriptId| {
            Walk::steps(script.steps(rules)).fold(0, |all, it| all | brought_by(rules, it))
        };
        // A rule that asks for an item hands it back to whatever ran the rule.
        let asked_for =
            rules.rules.values().fold(0, |all, def| all | brought(ScriptId::Rule(def.id)))
                & (ITEM | WITH);
        let live = ScriptId::all(rules).filter(|&it| why_dead(rules, it).is_none());
        let mut pending: Vec<_> =
            live.filter_map(|it| Some((it, given_to(rules, it)? | asked_for))).collect();
        let mut bends_by_row = HashMap::<_, Vec<_>>::new();
        for (influence, nth, bend) in Influence::all_bends(rules) {
            bends_by_row.entry(bend.row).or_default().push(ScriptId::Bend(influence, nth));
        }
        while let Some((script, given)) = pending.pop() {
            let known = reach.get(&script).copied();
            if known.is_some_and(|known| known | given == known) {
                continue;
            }
            let subjects = known.unwrap_or_else(|| brought(script)) | given;
            reach.insert(script, subjects);
            for step in Walk::steps(script.steps(rules)) {
                pending.extend(step.calls().map(|rule| {
                    let given = match step {
                        Step::Beam { .. } => subjects | FOE,
                        _ if step.runs_on_items() == Some(rule) => ITEM | subjects & DAMAGE,
                        _ => subjects,
                    };
                    (ScriptId::Rule(rule), given)
                }));
                // A bend can soften only if its row is rolled while damage waits to land.
                let rows = step.rows().iter().filter(|_| subjects & DAMAGE != 0);
                let bends = rows
                    .flat_map(|row| [Some(row.id), None])
                    .filter_map(|it| bends_by_row.remove(&it));
                pending.extend(bends.flatten().map(|bend| (bend, DAMAGE)));
            }
        }
        reach
    }
}
