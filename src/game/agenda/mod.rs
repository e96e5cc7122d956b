//! The agenda (the queue of tasks that a turn works through), and the tools that every task's system uses.

mod call_system;
mod dice;
mod effect_result;
mod paused_rule;
mod queue;
mod rule_context;
mod task;
mod work_limit;

pub(crate) use call_system::CallSystem;
pub(crate) use dice::{FormulaRoller, GameDice};
pub(crate) use effect_result::EffectResult;
pub(crate) use paused_rule::{PausedRule, Progress};
pub(crate) use queue::{Agenda, AgendaStep};
pub(crate) use rule_context::{CurrentEffect, RuleContext};
pub(crate) use task::{ChangeExtent, Death, Task};
pub(crate) use work_limit::{LastScript, MAX_WORK_PER_ACTION, WorkDone};
