//! What the game tells whoever is watching. Each event stands alone, so it can be shown late.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    actor_event::ActorEvent, animation::Animation, ending::Ending, luck_record::LuckRecord,
};
use crate::{
    game::{actions::Prompt, perception::Perception},
    rules::{Fault, Id, Tone, defs::Outcome, odds::Odds},
};

/// Something that happened, in the order in which it happened.
#[derive(Message, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum GameEvent {
    /// A game began, or a saved one was taken up.
    Began,
    /// What the player knows now.
    Perceived(Arc<Perception>),
    /// The hero set about something, with these odds as far as they knew.
    Tried(Option<Box<Odds>>),
    /// A row of that table came up.
    Outcome(Id<Outcome>),
    /// An amount worth counting, such as `hp_lost`.
    Tally(String, i64),
    /// A message for the log.
    Said(String, Tone),
    /// Somebody did something, or something happened to them.
    Actor(ActorEvent),
    /// An animation is to be played.
    Animated(Animation),
    /// The hero's action is over, and the monsters take their turn.
    TimePassed,
    /// An action has run its course, as far as it can without the player.
    Waiting,
    /// The hero learned all about themselves.
    Enlightened,
    /// The game waits for an [`Answer`].
    Asked(Prompt),
    /// The hero died of this.
    Died(String),
    /// The hero has come to another level.
    Travelled,
    /// A Descent is over, won or lost, and this was its luck.
    Ended(Ending, LuckRecord),
    /// The rules have changed so that the game so far would not play the same. Its replay ends here.
    RecordingStopped,
    /// A rule went wrong in play. The game goes on.
    Faulted(Fault),
}
