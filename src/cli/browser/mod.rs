//! The browser's way in, in place of the command line. The page's side of it is `web/src/game.ts`.
#![expect(
    unreachable_pub,
    reason = "JavaScript calls the functions that are marked `wasm_bindgen`"
)]

mod file_tools;
mod last_save;
mod launch;
mod reports;
mod requests;
