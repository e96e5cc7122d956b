//! Crystal balls: their charges, and the search that a successful gaze makes.
//!
//! The rules of gazing, charging and level hints are in `assets/rules/crystal_ball.ron`, and their
//! animations in `assets/effects/crystal_ball/`.

mod charges;
mod scry;

pub use charges::CrystalBall;
pub(crate) use charges::{Charges, set_charges};
pub(crate) use scry::scry;
