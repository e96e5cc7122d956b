//! What only the Hall and the Gallery can do: set things, force outcomes, refill fountains and play demos.

mod controls;
mod demo;
mod refill;

pub(crate) use controls::operate;
