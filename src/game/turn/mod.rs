//! How an action unfolds: it puts tasks on the agenda, and each task runs one small system.
//!
//! The functions here take `&mut World` because each system must see all that the last one did.

mod answer;
mod apply_effect;
mod attempt;
mod find_script;
mod learn_from_odds;
mod questions;
mod resolve;
mod roll;
mod rounds;
mod seek;
mod slow_odds;

pub(crate) use answer::take_answer;
pub(crate) use attempt::{attempt, begin_action, roll_action};
pub(crate) use find_script::{query_for_action, query_for_script};
pub(crate) use resolve::{resolve, work_through_agenda};
pub(crate) use rounds::MAX_ROUNDS_PER_ACTION;
pub(crate) use slow_odds::{after_any_weighing, resume_if_weighed, weigh_then};
