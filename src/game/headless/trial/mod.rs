//! One action in one situation, weighed exactly or played many times through the real systems.

mod counts;
mod repeat;
mod single;

pub use counts::TrialCounts;
pub use single::Trial;
