//! The styles in which a bot plays, and the things that it can be told to do without.

use crate::rules::{
    Id, Rules, Verb,
    defs::{ItemDef, Outcome},
};

/// How a [`Bot`](super::Bot) plays. All but `Random` fight and explore alike.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum BotStyle {
    /// Plays to win, and takes each gamble that its exact odds make worth while.
    Careful,
    /// Never drinks from or dips in an ordinary fountain, or uses a crystal ball.
    Abstain,
    /// Drinks every fountain dry, and takes the first thing that it is offered.
    Reckless,
    /// Takes random actions, to find bugs.
    Random,
}

/// Something that a bot does without, to show how much it matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shunned {
    /// Any dip that might make Excalibur.
    Excalibur,
    /// Crystal balls.
    Ball,
    /// Whatever goes in a slot, the role's own included.
    Charms,
    /// Eating whatever a monster leaves.
    Corpses,
}

/// A style, and what the bot does without.
#[derive(Debug, Clone)]
pub(super) struct Habits {
    pub style: BotStyle,
    pub without: Vec<Shunned>,
}

impl Habits {
    pub(super) fn shuns(&self, thing: Shunned) -> bool {
        self.without.contains(&thing) || thing == Shunned::Ball && self.style == BotStyle::Abstain
    }

    pub(super) fn shuns_item(&self, rules: &Rules, def: &ItemDef) -> bool {
        def.seeks && self.shuns(Shunned::Ball)
            || self.shuns(Shunned::Charms) && rules.slot_tag_of(def).is_some()
            || self.shuns(Shunned::Corpses) && def.clutter && def.on.has(Verb::Eat)
    }

    pub(super) fn shuns_any_of(&self, outcomes: &[Id<Outcome>]) -> bool {
        self.shuns(Shunned::Excalibur) && outcomes.iter().any(|it| it.as_str() == "excalibur")
    }
}
