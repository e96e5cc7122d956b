//! A trial is one action in one situation, such as quaffing from a fountain with `luck=4`.
//! Its odds can be calculated exactly, or sampled by playing it many times through the real systems.

mod check;
mod counts;
mod repeat;
mod single;

pub use counts::TrialCounts;
pub use single::Trial;
