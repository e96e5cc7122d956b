//! Keeps two tabs from one save.

use std::{io, path::Path};

use wasm_bindgen::prelude::*;

use super::files::key_of;

#[wasm_bindgen(raw_module = "#game-imports")]
extern "C" {
    #[wasm_bindgen(js_namespace = claims)]
    fn take(save: &str) -> bool;
    #[wasm_bindgen(js_namespace = claims, js_name = isUntouched)]
    fn is_untouched(save: &str) -> bool;
    #[wasm_bindgen(js_namespace = claims)]
    fn release(save: &str);
}

/// A claim on a save, until it is dropped or the tab closes.
#[derive(Debug)]
pub(crate) struct Lock(String);

impl Lock {
    /// `None` if another tab has the save.
    pub(crate) fn take(save: &Path) -> io::Result<Option<Self>> {
        let save = key_of(save);
        Ok(take(&save).then(|| Self(save)))
    }

    /// Whether no other tab has written the save meanwhile. One can, while the browser has this one frozen.
    pub(crate) fn is_untouched(&self) -> bool {
        is_untouched(&self.0)
    }

    /// A claim leaves nothing behind.
    pub(crate) fn tidy_up(&self) {}
}

impl Drop for Lock {
    fn drop(&mut self) {
        release(&self.0);
    }
}
