//! The bridge between the ECS and the rule language: facts go in, and effects come out on to the agenda.

mod facts;
mod reactions;
mod run;

pub(crate) use facts::{
    FactsQuery, HeroQuery, call_with_facts, gather_facts, gather_facts_for_a_move,
};
pub(crate) use reactions::{queue_reactions, react, reactions_to};
pub(crate) use run::{RollOptions, RuleRun, report_fault, run_from, run_script, schedule_effects};
