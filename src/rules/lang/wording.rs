//! Fills in a message's blanks from the facts.

use super::{Blank, Hand, Scope, Template, template::Piece};
use crate::rules::engine::Line;

impl Scope<'_> {
    pub fn fill(&self, template: &Template) -> Template {
        let fill = |piece: &Piece| {
            let text = match piece {
                Piece::Blank(blank) => self.name(*blank),
                Piece::Var(var) => self.stored(*var).map(|value| value.to_string()),
                Piece::Text(_) | Piece::Agree(..) => None,
            };
            text.map_or_else(|| piece.clone(), Piece::Text)
        };
        let filled = Template(template.0.iter().map(fill).collect());
        let items = self.facts.named_item(Hand::Item).map_or(1, |held| held.item.count.max(1));
        if filled.counts() { filled } else { filled.agree(items as usize) }
    }

    fn name(&self, blank: Blank) -> Option<String> {
        let Self { rules, facts, .. } = self;
        let item =
            |hand| facts.named_item(hand).map(|held| held.item.definite(rules, held.carried));
        match blank {
            Blank::Item => item(Hand::Item),
            Blank::With => item(Hand::With),
            Blank::Feature => Some(format!("the {}", rules.features[facts.feature?.kind].name)),
            Blank::Foe => facts.foe.map(|foe| match foe.seems {
                Some(kind) => rules.monsters[kind].definite(),
                None => rules.line(Line::Unseen).phrase(),
            }),
            Blank::Fruit => Some(facts.hero.fruit.to_string()),
            Blank::Place => facts.place.clone(),
            Blank::Thing | Blank::Count => None,
        }
    }
}
