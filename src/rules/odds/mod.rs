//! Exact odds, from the same evaluator that rolls the dice.
//!
//! To "weigh" a rule is to compute its exact odds, by running it once for every way that its dice can fall.
//! Each random choice is a "fork", and each complete path through the forks is a "branch". Start at `OddsQuery`.

mod aftermath;
mod answers;
mod bent_rows;
mod branches;
mod cause;
mod chance;
mod consequences;
mod effect_wording;
mod explorer;
mod futures;
mod game_mode;
mod hero_bounds;
mod hit_chances;
mod items_and_feature;
mod query;
mod repetition;
mod rest;
mod rule_impact;
mod so_far;
mod table;
mod unweighable;

pub(crate) use cause::Cause;
pub(crate) use chance::{
    Chance, approximate, fraction_and_percent, percent_or_question_mark, percent_text,
};
pub(crate) use game_mode::GameMode;
pub(crate) use hit_chances::{chance_to_be_hit, chance_to_hit};
pub(crate) use items_and_feature::ItemsAndFeature;
pub(crate) use query::{ForcedOutcome, OddsQuery, WeighedBranches};
pub(crate) use repetition::{MarkovChain, Until};
pub(crate) use so_far::SoFar;
pub(crate) use table::{Odds, OddsRow, Repetition};
pub(crate) use unweighable::unweighable_actions;
