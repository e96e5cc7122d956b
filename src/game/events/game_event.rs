//! `GameEvent`: the game's output. Each event is self-contained, so the view can show it late.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    actor_event::ActorEvent, animation::Animation, ending::Ending, fountain_record::FountainRecord,
};
use crate::{
    game::{actions::Prompt, perception::Perception},
    rules::{Fault, Id, Tone, defs::Outcome, odds::Odds},
};

/// Something that happened in the game. Events are sent in the order in which they happened.
#[derive(Message, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum GameEvent {
    /// A game began, or a saved one was loaded.
    Began,
    /// A new snapshot of what the player knows.
    Perceived(Arc<Perception>),
    /// The hero attempted an action, with these odds as far as the player knew.
    Tried(Option<Box<Odds>>),
    /// This row of an outcome table was rolled.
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
    /// An action has finished, or has gone as far as it can without the player.
    Waiting,
    /// The hero learned all about themselves.
    Enlightened,
    /// The game waits for an [`Answer`].
    Asked(Prompt),
    /// The hero died of this cause.
    Died(String),
    /// The hero has come to another level.
    Travelled,
    /// A Descent is over, won or lost. The record compares its fountain outcomes with the odds.
    Ended(Ending, FountainRecord),
    /// The rules have changed so that the game so far would not play the same. Its replay ends here.
    RecordingStopped,
    /// A rule went wrong in play. The game goes on.
    Faulted(Fault),
}
