//! Controls for the Hall (the sandbox mode) and the Gallery (which plays every outcome).
//! They apply settings, force outcomes, refill fountains and play demos.

mod controls;
mod demo;
mod refill;

pub(crate) use controls::apply_control;
