//! Runs the rule language: `Facts` and a `Chooser` go in, and `Effect`s come out.
//!
//! Nothing here changes the game. Play, exact odds and forced outcomes differ only in their chooser.
//!
//! Real dice give every number exactly. The odds (`rules::odds`) leave an amount such as damage "unrolled", as a
//! range, unless the result depends on it. It is then "tracked": each total of its dice is tried in turn.

mod bounds;
mod chooser;
mod effect;
mod expression_bounds;
mod expressions;
mod facts;
mod level_hint;
mod lookups;
mod messages;
mod predicates;
mod ranges;
mod step_effects;
mod steps;
mod update_facts;

pub(crate) use bounds::{Bounds, UnrolledAmount};
pub(crate) use chooser::{Chooser, Dice};
pub(crate) use effect::{Beam, Effect, Summons};
pub(crate) use expressions::{ExprEvaluator, Halt};
pub(crate) use facts::{Facts, FeatureFacts, FoeFacts, HeroFacts, ItemFacts};
pub(crate) use ranges::RangeEvaluator;
pub(crate) use steps::{Evaluation, MAX_NESTING, evaluate};
