//! The `Ask` step, which puts a question to the player in the middle of a rule.

use serde::Deserialize;

use super::{
    class::TagDef,
    expr::Expr,
    step::{Choice, Step},
    template::Template,
    variable::ItemRole,
};
use crate::rules::id::Id;

/// The arguments of an `Ask` step.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ask {
    pub text: Template,
    #[serde(rename = "for")]
    pub wanted: Wanted,
    /// If more options than this are open, this many are offered, at random.
    pub at_most: Option<u8>,
    /// What happens if the player backs out, or nothing will do. With none, the rule ends there.
    #[serde(rename = "else")]
    pub otherwise: Option<Vec<Step>>,
}

/// The kind of answer that an [`Ask`] wants.
#[derive(Debug, Clone, Deserialize)]
pub(crate) enum Wanted {
    Options(Vec<AskOption>),
    /// From the least to the most. It becomes `$value`.
    Number(Expr, Expr),
    /// A carried item for which the condition holds. It becomes `item`.
    Item(Expr),
    /// The same, as `with`.
    With(Expr),
    /// A square in sight for which the condition holds, given `$x`, `$y` and `$distance` from the hero.
    Square(Expr),
}

/// One of the answers that an [`Ask`] offers.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AskOption {
    pub id: Id<Choice>,
    pub text: Option<Template>,
    #[serde(default = "Expr::one")]
    pub when: Expr,
    /// With this, the option stands for several kinds of item. The one chosen is given after `then`.
    pub items: Option<ItemDraw>,
    #[serde(default)]
    pub then: Vec<Step>,
}

/// Some kinds of item that the hero lacks, picked by `frequency` from those with a tag.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ItemDraw {
    pub any: Id<TagDef>,
    pub count: u8,
    /// Decides which are picked, in place of the dice, so that backing out and asking again offers the same.
    pub draw: Expr,
}

impl Ask {
    pub(crate) fn options(&self) -> &[AskOption] {
        if let Wanted::Options(options) = &self.wanted { options } else { &[] }
    }

    /// What the item picked becomes, if it asks for one.
    pub(crate) fn item_role(&self) -> Option<ItemRole> {
        match self.wanted {
            Wanted::Item(_) => Some(ItemRole::Item),
            Wanted::With(_) => Some(ItemRole::With),
            _ => None,
        }
    }

    /// The steps of each option, and then those for backing out.
    pub(crate) fn branches(&self) -> impl DoubleEndedIterator<Item = &[Step]> {
        self.options().iter().map(|it| &it.then[..]).chain(self.otherwise.as_deref())
    }
}
