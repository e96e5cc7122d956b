//! `Bot`, and the styles in which it plays.

use super::{
    careful::{BotMemory, CarefulBot},
    random,
};
use crate::{
    game::{actions::PlayerAction, autopilot::Danger, playthrough::Playthrough},
    rules::eval::Dice,
};

/// How a [`Bot`] plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum BotStyle {
    /// Plays to win, and uses fountains and crystal balls when they seem worth it.
    Careful,
    /// Plays to win, but never drinks from or dips in an ordinary fountain, or uses a crystal ball.
    Abstain,
    /// Takes random actions, to find bugs.
    Random,
}

/// A computer player, which needs no window. Use a new one for each game.
pub struct Bot {
    style: BotStyle,
    /// The bot's own random numbers, so that choosing an action never advances the game's.
    dice: Dice,
    notes: BotMemory,
}

impl Bot {
    /// The same seed, in the same game, gives the same actions.
    pub fn new(style: BotStyle, seed: u64) -> Self {
        Self { style, dice: Dice::new(!seed), notes: BotMemory::default() }
    }

    /// Chooses the next action, without taking it.
    pub fn choose(&mut self, game: &mut Playthrough) -> PlayerAction {
        if self.style == BotStyle::Random {
            return random::choose(game, &mut self.dice);
        }
        let (rules, known) = (game.rules(), game.known());
        let (notes, dice, uses_fountains_and_balls) =
            (&mut self.notes, &mut self.dice, self.style == BotStyle::Careful);
        let danger = Danger::of(&rules, &known, &[]);
        CarefulBot { rules: &rules, known: &known, danger, notes, dice, uses_fountains_and_balls }
            .choose(game.prompt())
    }
}
