//! The window: tiles, sprites, light, animations, sound, panels and input.
//!
//! The view reads only [`GameEvent`](crate::game::GameEvent)s, and changes the game only by sending
//! [`PlayerAction`](crate::game::PlayerAction)s. `docs/architecture.md` has a map of the folders.

mod animations;
mod attention;
mod background;
pub(crate) mod files;
mod hud;
pub(crate) mod input;
pub(crate) mod intent;
pub(crate) mod menus;
pub(crate) mod playback;
mod plugin;
pub(crate) mod recorder;
pub(crate) mod screen;
pub(crate) mod screens;
pub(crate) mod settings;
pub(crate) mod sound;
pub(crate) mod state;
mod system_order;
mod widgets;
mod window_layout;
pub(crate) mod world;

#[doc(hidden)]
pub use playback::{Playback, Shown};
pub use plugin::ViewPlugin;
pub(crate) use widgets::missing_letters;
