//! Reading and writing one entry of the history.

use super::{
    envelope,
    error::SaveError,
    schema::{RunRecord, Stored},
};

impl RunRecord {
    const KIND: &str = "run";

    pub(crate) fn read(bytes: &[u8]) -> Result<Self, SaveError> {
        Ok(Self::restore(envelope::open(Self::KIND, bytes)?.body()?))
    }

    pub(crate) fn written(&self) -> String {
        envelope::seal(Self::KIND, &self.store())
    }
}
