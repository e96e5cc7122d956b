//! The worst that a rule could do to the hero as they are, read from its steps. It holds for any pack.
//!
//! Unlike the odds, it takes time in proportion to the steps, and it looks on to later turns.

mod amount;
mod forecast;
mod menace;
mod passing_time;

pub(crate) use amount::Harm;
pub(crate) use menace::Menace;
