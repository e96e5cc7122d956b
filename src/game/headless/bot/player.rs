//! `Bot`, and the styles in which it plays.

use super::{
    careful::{BotMemory, CarefulBot},
    random,
};
use crate::{
    game::{actions::PlayerAction, playthrough::Playthrough},
    rules::eval::Dice,
};

/// How a [`Bot`] plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum BotStyle {
    /// To win, with fountains and crystal balls when they seem worth it.
    Careful,
    /// The same, shunning fountains and crystal balls.
    Abstain,
    /// Anything at all.
    Random,
}

/// A player that needs no window. Use a new one for each game.
pub struct Bot {
    style: BotStyle,
    /// Its own, so that thinking never touches the game's.
    dice: Dice,
    notes: BotMemory,
}

impl Bot {
    /// The same seed, in the same game, gives the same actions.
    pub fn new(style: BotStyle, seed: u64) -> Self {
        Self { style, dice: Dice::new(!seed), notes: BotMemory::default() }
    }

    /// What it would do next.
    pub fn choose(&mut self, game: &mut Playthrough) -> PlayerAction {
        if self.style == BotStyle::Random {
            return random::choose(game, &mut self.dice);
        }
        let (rules, known) = (game.rules(), game.known());
        let (notes, dice, gambles) =
            (&mut self.notes, &mut self.dice, self.style == BotStyle::Careful);
        CarefulBot { rules: &rules, known: &known, notes, dice, gambles }.choose(game.prompt())
    }
}
