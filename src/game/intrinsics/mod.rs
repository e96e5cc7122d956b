//! Intrinsics: where each comes from, and the bitset that is derived from that.
//!
//! They are defined in `assets/things/intrinsics.ron` and `assets/things/conditions.ron`. No Rust
//! knows one by name: an intrinsic acts through its steps, its `abilities`, and formulas that ask for it.

mod bitset;
mod derive_bitset;
mod holds;
mod sources;

pub use bitset::Intrinsics;
pub use derive_bitset::IntrinsicGained;
pub(crate) use derive_bitset::{derive_intrinsics, intrinsics_from_sources};
pub(crate) use holds::{end_broken_holds, note_holder};
pub(crate) use sources::{
    IntrinsicSources, count_down_intrinsics, cure, grant, revoke, silence_next_gain,
};
