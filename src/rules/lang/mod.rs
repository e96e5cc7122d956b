//! The rule language: expressions, steps, and the one evaluator that reads them.

mod bounds;
mod chooser;
mod effect;
mod evaluate;
mod expr;
mod facts;
mod foresight;
mod parse;
mod question;
mod scope;
mod step;
mod template;
mod variable;
mod verbs;
mod wording;

pub(crate) use bounds::{Bounds, Unrolled};
pub(crate) use chooser::{Chooser, Dice};
pub(crate) use effect::{Beam, Effect, Summons};
pub(crate) use evaluate::{MAX_NESTING, Verdict, evaluate};
pub(crate) use expr::Expr;
pub(crate) use facts::*;
use scope::OrHalt;
pub(crate) use scope::{Halt, Scope};
pub(crate) use step::*;
pub use step::{Choice, Outcome};
pub(crate) use template::{Blank, Template};
pub use variable::Stat;
pub(crate) use variable::*;
