//! A rule that has stopped at a question.

use super::rule_context::RuleContext;
use crate::{
    game::world::Uid,
    rules::{eval::Facts, odds::SoFar, script_id::ScriptId},
};

/// All that it takes to go on with a rule once its question is answered.
///
/// The rule is then run again from its start, with the same facts and the same dice, so that it is exactly the rule
/// that the odds weigh. The effects that have already happened are left out.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct PausedRule {
    pub script: ScriptId,
    pub context: RuleContext,
    /// The facts as they were at its start, with the replies so far.
    pub facts: Facts,
    pub progress: Progress,
    pub so_far: SoFar,
}

/// How far a rule has come.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Progress {
    /// The results of its dice so far.
    pub tape: Vec<u64>,
    /// How many of its effects have happened.
    pub done: usize,
    /// The items in its facts' inventory, once they have been needed.
    pub carried: Option<Vec<Uid>>,
    /// Whether it is the player's own action, which takes time once it has finished.
    pub is_an_action: bool,
}
