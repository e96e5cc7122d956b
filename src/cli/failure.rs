//! Why a command failed, which decides its exit code.

use crate::{
    game::save::WriteError,
    rules::{BadInput, Fault, Faults},
};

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
    #[error("error: {0}")]
    Machine(String),
}
