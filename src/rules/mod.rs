//! The rules' data model, the rule language and exact odds. Nothing here knows of entities or rendering.

mod company;
pub(crate) mod defs;
pub(crate) mod describe;
pub(crate) mod eval;
mod fault;
pub(crate) mod harm;
pub(crate) mod id;
mod item;
pub(crate) mod item_name;
pub(crate) mod load;
pub(crate) mod odds;
pub(crate) mod origin;
mod queries;
mod rule_set;
pub(crate) mod script_id;
pub(crate) mod situation;
pub(crate) mod text;
pub(crate) mod verbs;

pub use defs::{Attribute, Stat, Tone, Verb};
pub use eval::{Question, Reply};
pub(crate) use fault::Span;
pub use fault::{Fault, Faults};
pub use id::Id;
pub use item::{Item, ItemStack};
pub use load::Packs;
pub use rule_set::Rules;
pub use situation::{Magic, Setting, Situation};
pub use text::BadInput;
