//! The bridge between the ECS and the rule language: facts go in, and effects come out on to the agenda.

mod facts;
mod run;

pub(crate) use facts::{FactsQuery, HeroQuery, call_with_facts, gather_facts};
pub(crate) use run::{report_fault, run_script, schedule_effects};
