//! The types that both platforms' `files` share.

use std::path::PathBuf;

use web_time::SystemTime;

/// What is known of a file or a folder without reading it. It changes whenever the file does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct FileInfo {
    /// A device or a pipe is neither a file nor a folder.
    pub is_file: bool,
    pub is_folder: bool,
    pub length: u64,
    pub modified: Option<SystemTime>,
    pub created: Option<SystemTime>,
}

/// Something that was found on a walk through a folder.
pub(crate) struct FolderEntry {
    pub path: PathBuf,
    /// False for a link to a folder, which is not followed.
    pub is_folder: bool,
    pub is_link: bool,
}

/// Whether a file that is already there may be replaced.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Overwrite {
    Yes,
    No,
}
