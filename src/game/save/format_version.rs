//! The version of the format. `schema` says what is in it.

/// The version of the format in which saves and replays are written.
pub(super) const FORMAT: u32 = 2;
