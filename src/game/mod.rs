//! The game itself: components, and systems that react to [`PlayerAction`]s with [`GameEvent`]s.
//!
//! Nothing here knows of rendering, input or wall time. `docs/architecture.md` has a map of the
//! folders, and follows one quaff through them.

mod actions;
mod agenda;
pub(crate) mod audit;
pub(crate) mod autopilot;
mod beam;
mod counters;
mod crystal_ball;
mod detection;
mod dungeon;
mod effect_context;
pub(crate) mod events;
mod fountain;
pub(crate) mod grid;
mod ground;
mod hall;
pub(crate) mod headless;
mod hero;
mod intrinsics;
mod inventory;
pub(crate) mod items;
mod monster;
mod new_game;
pub(crate) mod perception;
mod place;
pub(crate) mod playthrough;
mod plugin;
pub(crate) mod recording;
pub(crate) mod rule_reload;
pub(crate) mod save;
mod scripts;
mod senses;
mod setup;
mod state;
pub(crate) mod storage;
mod summon;
mod take_action;
mod turn;
pub(crate) mod world;

pub use actions::{Action, Aim, Answer, Control, PlayerAction, Prompt};
pub use crystal_ball::CrystalBall;
pub use events::{ActorEvent, ActorEventKind, Animation, Ending, GameEvent, Movement};
pub use fountain::{Fountain, FountainDried};
pub use grid::Direction;
#[doc(hidden)]
pub use headless::{Bot, BotStyle, Scene, Shunned, Trial, TrialCounts};
pub use intrinsics::{IntrinsicGained, Intrinsics};
pub use new_game::NewGame;
#[doc(hidden)]
pub use perception::Perception;
#[doc(hidden)]
pub use playthrough::Playthrough;
pub use plugin::{GamePlugin, GameSystems};
#[doc(hidden)]
pub use save::Save;
pub use summon::MonsterSummoned;
pub(crate) use turn::MAX_ROUNDS_PER_ACTION;
pub use world::{
    CarriedBy, Carrying, Feature, Health, Hero, Map, Monster, Position, Rulebook, Uid,
};
