//! What the game tells whoever is watching. Each event stands alone, so it can be shown late.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};
use serde::{Deserialize, Serialize};

use super::{
    Rulebook,
    ending::{Ending, Fortune},
    perception::Perception,
};
use crate::rules::{
    Fault, Id, Tone,
    defs::{AnimationDef, EngineMessage, MonsterDef, Outcome, Placeholder, SpriteDef},
    odds::Odds,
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
    /// An animation.
    Shown(Showing),
    /// The hero's action is over, and the monsters take their turn.
    TimePassed,
    /// An action has run its course, as far as it can without the player.
    Waiting,
    /// The hero learned all about themselves.
    Enlightened,
    /// The game waits for an [`Answer`](super::Answer).
    Asked(Prompt),
    /// The hero died of this.
    Died(String),
    /// The hero has come to another level.
    Travelled,
    /// A Descent is over, won or lost, and this was its luck.
    Ended(Ending, Fortune),
    /// The rules have changed so that the game so far would not play the same. Its replay ends here.
    RecordingStopped,
    /// A rule went wrong in play. The game goes on.
    Faulted(Fault),
}

/// A question that suspends the turn.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Prompt {
    /// What does the hero wish for?
    Wish,
    /// Yes or no?
    Confirm(String),
    /// Which of these does the hero become?
    Form(Vec<Id<MonsterDef>>),
    /// Which square? If any are listed, it must be one of those.
    Square(Vec<IVec2>),
}

/// An effect, and the squares that it plays on.
#[derive(Debug, Clone, PartialEq)]
pub struct Showing {
    pub(crate) effect: Id<AnimationDef>,
    pub(crate) hero: IVec2,
    pub(crate) source: IVec2,
    pub(crate) targets: Vec<IVec2>,
    pub(crate) subject: Option<Id<SpriteDef>>,
}

impl Showing {
    pub(crate) fn on_hero(
        effect: Id<AnimationDef>,
        hero: IVec2,
        subject: Option<Id<SpriteDef>>,
    ) -> Self {
        Self { effect, hero, source: hero, targets: Vec::new(), subject }
    }

    /// The id of the effect.
    pub fn effect(&self) -> &'static str {
        self.effect.as_str()
    }
}

#[derive(SystemParam)]
pub(crate) struct Narrator<'w> {
    rules: Res<'w, Rulebook>,
    events: MessageWriter<'w, GameEvent>,
}

impl Narrator<'_> {
    pub fn emit(&mut self, event: GameEvent) {
        self.events.write(event);
    }

    pub fn say(&mut self, line: EngineMessage) {
        self.say_of(line, "");
    }

    pub fn say_of(&mut self, line: EngineMessage, thing: &str) {
        let message = &self.rules.messages[line.id()];
        let text = message.text.clone().fill(Placeholder::Thing, thing).sentence();
        self.events.write(GameEvent::Said(text, message.tone));
    }

    pub fn tally(&mut self, name: impl Into<String>, amount: i64) {
        self.emit(GameEvent::Tally(name.into(), amount));
    }
}
