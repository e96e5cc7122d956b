//! Runs the rule language: `Facts` and a `Chooser` go in, and `Effect`s come out.
//!
//! Nothing here changes the game. Play, exact odds and forced outcomes differ only in their chooser.
//!
//! Real dice give every number exactly. The odds (`rules::odds`) leave an amount such as damage "unrolled", as a
//! range, unless the result depends on it. It is then "tracked": each total of its dice is tried in turn.

mod ask_step;
mod bounds;
mod chooser;
mod dungeon_layout;
mod effect;
mod expression_bounds;
mod expressions;
mod facts;
mod level_hint;
mod lookups;
mod messages;
mod predicates;
mod question;
mod ranges;
mod step_effects;
mod steps;
mod tables;
mod trace;
mod trace_line;
mod update_facts;

pub(crate) use bounds::{Bounds, UnrolledAmount};
pub(crate) use chooser::{Chooser, Dice, TapedDice};
pub(crate) use dungeon_layout::{DungeonLayout, Way};
pub(crate) use effect::{Beam, Effect, Placing, Summons};
pub(crate) use expressions::{ExprEvaluator, Halt};
pub(crate) use facts::{Facts, FeatureFacts, FoeFacts, HeroFacts, InfluenceSources, ItemFacts};
pub(crate) use question::Offer;
pub use question::{Question, Reply};
pub(crate) use ranges::RangeEvaluator;
pub(crate) use steps::{BentRow, Evaluation, MAX_NESTING, evaluate};
pub(crate) use trace_line::TraceLine;
