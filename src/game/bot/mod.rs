//! Plays Descents through [`PlayerAction`], from a [`Perception`](super::Perception) alone.
//!
//! It knows no thing by name: it reads the rules, as a player with the spoilers would.

mod appraisal;
mod careful;
mod chores;
mod random;
mod roaming;

use super::{action::PlayerAction, playthrough::Playthrough};
use crate::rules::eval::Dice;

/// How a [`Bot`] plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// To win, with fountains and crystal balls when they seem worth it.
    Careful,
    /// The same, shunning fountains and crystal balls.
    Abstain,
    /// Anything at all.
    Random,
}

/// A player that needs no window. Use a new one for each game.
pub struct Bot {
    style: Style,
    /// Its own, so that thinking never touches the game's.
    dice: Dice,
    notes: careful::Notes,
}

impl Bot {
    /// The same seed, in the same game, gives the same actions.
    pub fn new(style: Style, seed: u64) -> Self {
        Self { style, dice: Dice::new(!seed), notes: careful::Notes::default() }
    }

    /// What it would do next.
    pub fn choose(&mut self, game: &mut Playthrough) -> PlayerAction {
        if self.style == Style::Random {
            return random::choose(game, &mut self.dice);
        }
        let (rules, known) = (game.rules(), game.known());
        let (notes, dice, gambles) =
            (&mut self.notes, &mut self.dice, self.style == Style::Careful);
        careful::Player { rules: &rules, known: &known, notes, dice, gambles }.choose(game.prompt())
    }
}
