//! Fills in a message's placeholders, such as `{item}`, from the facts.

use super::{expressions::ExprEvaluator, facts::Facts};
use crate::rules::defs::{EngineMessage, ItemRole, Placeholder, Template, TemplatePiece};

impl ExprEvaluator<'_> {
    pub(crate) fn fill(&self, template: &Template) -> Template {
        let fill = |piece: &TemplatePiece| {
            let text = match piece {
                TemplatePiece::Blank(blank) => self.name(*blank),
                TemplatePiece::Var(var) => self.stored(*var).map(|value| value.to_string()),
                TemplatePiece::Formula(id) => self.rules.formulas.get(*id).map(|formula| {
                    Self::peek(self.rules, Facts::clone(&self.facts), &formula.value).to_string()
                }),
                TemplatePiece::Text(_) | TemplatePiece::Agree(..) => None,
            };
            text.map_or_else(|| piece.clone(), TemplatePiece::Text)
        };
        let filled = Template(template.0.iter().map(fill).collect());
        let items = self.facts.named_item(ItemRole::Item).map_or(1, |held| held.item.count.max(1));
        if filled.counts() { filled } else { filled.agree(items as usize) }
    }

    fn name(&self, blank: Placeholder) -> Option<String> {
        let Self { rules, facts, .. } = self;
        let item =
            |role| facts.named_item(role).map(|held| held.item.definite(rules, held.carried));
        match blank {
            Placeholder::Item => item(ItemRole::Item),
            Placeholder::With => item(ItemRole::With),
            Placeholder::Own => item(ItemRole::Own),
            Placeholder::Terrain => Some(format!("the {}", rules.terrains[facts.ground()?].name)),
            // A verb may be aimed at bare ground.
            Placeholder::Feature => match facts.feature {
                Some(feature) => Some(format!("the {}", rules.features[feature.kind].name)),
                None => self.name(Placeholder::Terrain),
            },
            Placeholder::Foe => facts.foe.map(|foe| match foe.seems {
                Some(kind) => rules.monsters[kind].definite(),
                None => rules.line(EngineMessage::Unseen).phrase(),
            }),
            Placeholder::Fruit => Some(facts.hero.fruit.to_string()),
            Placeholder::Place => facts.place.clone(),
            Placeholder::Thing | Placeholder::Count => None,
        }
    }
}
