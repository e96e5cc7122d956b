//! Controls for the Hall (the sandbox mode) and the Gallery (which plays every outcome).
//! They apply settings, force outcomes, refill fountains and play demos.

mod controls;
mod demo;
mod props;
mod refill;
mod show;
mod tidy;

pub(crate) use controls::apply_control;
pub(crate) use show::end_show;
