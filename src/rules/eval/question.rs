//! A question as it is put to the player, and their reply.

use bevy::math::IVec2;

use crate::rules::{
    defs::{Choice, Expr},
    id::Id,
    item::Item,
    rule_set::Rules,
};

/// What an `Ask` step asks, with its text filled in and its limits worked out.
#[derive(Debug, Clone, PartialEq)]
pub struct Question {
    /// The question in words.
    pub text: String,
    pub(crate) offer: Offer,
}

impl Eq for Question {}

/// The answers that a [`Question`] allows.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Offer {
    /// Each option, with its words.
    Options(Vec<(Id<Choice>, String)>),
    /// From the least to the most.
    Number(i64, i64),
    Items(Vec<Item>),
    /// Any square in sight for which this holds. Rules cannot read the map, so the game lists them.
    Square(Expr),
}

/// An answer to a [`Question`].
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Reply {
    /// One of its options.
    Choice(Id<Choice>),
    /// A number.
    Number(i64),
    /// The carried item that is like this.
    Item(Item),
    /// The square that is this far from the hero.
    Square(IVec2),
    /// The player backed out.
    Declined,
}

impl Question {
    /// A range of more numbers than this is sampled, and not listed.
    const LISTED_NUMBERS: i64 = 9;

    /// Whether it takes more numbers than can be listed.
    pub(crate) fn is_typed(&self) -> bool {
        matches!(self.offer, Offer::Number(least, most) if most - least >= Self::LISTED_NUMBERS)
    }

    pub(crate) fn allows(&self, reply: Reply) -> bool {
        match (&self.offer, reply) {
            (_, Reply::Declined) | (Offer::Square(_), Reply::Square(_)) => true,
            (Offer::Options(options), Reply::Choice(choice)) => {
                options.iter().any(|(id, _)| *id == choice)
            }
            (&Offer::Number(least, most), Reply::Number(number)) => {
                (least..=most).contains(&number)
            }
            (Offer::Items(items), Reply::Item(item)) => items.iter().any(|it| it.is_like(&item)),
            _ => false,
        }
    }

    /// The answers to offer: every option or item, or some round numbers. The first is taken if nobody can be asked.
    pub fn replies(&self) -> Vec<Reply> {
        match &self.offer {
            Offer::Options(options) => options.iter().map(|&(id, _)| Reply::Choice(id)).collect(),
            Offer::Items(items) => items.iter().copied().map(Reply::Item).collect(),
            &Offer::Number(least, most) if !self.is_typed() => {
                (least..=most).map(Reply::Number).collect()
            }
            &Offer::Number(least, most) => {
                let round = (0..10).flat_map(|power| [1, 5].map(|it| it * 10_i64.pow(power)));
                let between = round.filter(|&it| least < it && it < most);
                [least].into_iter().chain(between).chain([most]).map(Reply::Number).collect()
            }
            Offer::Square(_) => vec![Reply::Square(IVec2::NEG_X)],
        }
    }

    /// What a situation's `choose` can be.
    pub(crate) fn answers_in_words(&self, rules: &Rules) -> String {
        match self.offer {
            Offer::Number(least, most) => format!("{least} to {most}"),
            Offer::Square(_) => "a square, as in `-1,0`".to_owned(),
            _ => Vec::from_iter(self.replies().iter().map(|it| format!("`{}`", it.written(rules))))
                .join(", "),
        }
    }

    /// How the player is shown `reply`.
    pub(crate) fn words_for(&self, rules: &Rules, reply: Reply) -> String {
        let options = if let Offer::Options(options) = &self.offer { &options[..] } else { &[] };
        let option = options.iter().find(|(id, _)| Reply::Choice(*id) == reply);
        option.map_or_else(|| reply.written(rules), |(_, words)| words.clone())
    }
}

impl Reply {
    /// How a situation's `choose` writes a refusal to answer.
    pub(crate) const DECLINED: &str = "none";

    /// The reply as a situation's `choose` takes it.
    pub(crate) fn written(self, rules: &Rules) -> String {
        match self {
            Self::Choice(id) => id.to_string(),
            Self::Number(number) => number.to_string(),
            Self::Item(item) => item.describe(rules),
            Self::Square(offset) => format!("{},{}", offset.x, offset.y),
            Self::Declined => Self::DECLINED.to_owned(),
        }
    }
}
