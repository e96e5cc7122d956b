//! Why a command failed, which decides its exit code.

use crate::{
    game::save::WriteError,
    rules::{BadInput, Fault, Faults},
};

/// Why a command failed. `Usage` exits with code 2, and the others with 1.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error("error: {0}")]
    Usage(#[from] BadInput),
    #[error(transparent)]
    Rules(#[from] Faults),
    #[error(transparent)]
    Rule(#[from] Fault),
    #[error("error: {0}")]
    Write(#[from] WriteError),
    /// Any other failure, as a message for the user.
    #[error("error: {0}")]
    Other(String),
}

impl Failure {
    pub(super) fn exit_code(&self) -> u8 {
        if matches!(self, Self::Usage(_)) { 2 } else { 1 }
    }
}
