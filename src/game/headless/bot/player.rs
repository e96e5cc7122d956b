//! `Bot`: a computer player.

use super::{
    careful::{BotMemory, CarefulBot},
    habits::{BotStyle, Habits, Shunned},
    random,
    tally::BotTally,
};
use crate::{
    game::{actions::PlayerAction, autopilot::Danger, playthrough::Playthrough},
    rules::eval::Dice,
};

/// A computer player, which needs no window. Use a new one for each game.
pub struct Bot {
    habits: Habits,
    /// The bot's own random numbers, so that choosing an action never advances the game's.
    dice: Dice,
    notes: BotMemory,
    pub(crate) tally: BotTally,
}

impl Bot {
    /// The same seed, in the same game, gives the same actions.
    pub fn new(style: BotStyle, seed: u64) -> Self {
        let habits = Habits { style, without: Vec::new() };
        Self {
            habits,
            dice: Dice::new(!seed),
            notes: BotMemory::default(),
            tally: BotTally::default(),
        }
    }

    /// The same bot, shunning these things.
    pub fn without(mut self, things: impl IntoIterator<Item = Shunned>) -> Self {
        self.habits.without.extend(things);
        self
    }

    /// Chooses the next action, without taking it.
    pub fn choose(&mut self, game: &mut Playthrough) -> PlayerAction {
        let Self { habits, dice, notes, tally } = self;
        if habits.style == BotStyle::Random {
            return random::choose(game, dice, tally);
        }
        let (rules, known) = (game.rules(), game.known());
        let danger = Danger::of(&rules, &known, &[]);
        let action = CarefulBot { rules: &rules, known: &known, danger, habits, notes, dice }
            .choose(game.prompt());
        tally.note(&rules, &known, &action);
        action
    }
}
