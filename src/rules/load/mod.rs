//! From files to [`Rules`]: parse, merge by id, read into types, then validate.
//!
//! Each stage carries on past a fault (a mistake in the rules), so that one run reports them all.

mod change;
mod checksums;
mod clashes;
mod deserializer;
mod entries;
mod first_release;
mod folder;
mod group;
mod lint;
mod loader;
mod manifest;
mod merge;
mod older_base;
mod packs;
mod pictures;
mod reloader;
mod rows;
mod sound_files;
mod source_files;
mod strays;
mod syntax;
mod tree;
mod tree_builder;
mod unread;
mod validate;
pub(crate) mod zipped;

pub(crate) use folder::embedded_files;
pub(crate) use packs::AvailablePack;
pub use packs::Packs;
pub(crate) use reloader::Reloader;
pub(crate) use strays::{MANIFEST, ends_in};
