//! Look-ups on `Rules` that need no game state, such as which floor lies below another.

use std::fmt::Display;

use super::{
    defs::{
        Attribute, AttributeDef, ClassDef, ColorDef, EngineFloor, EngineFormula, EngineMessage,
        Expr, FeatureDef, FloorDef, HungerDef, Label, Template,
    },
    id::Id,
    rule_set::Rules,
};

impl Rules {
    pub(crate) fn attribute(&self, attribute: Attribute) -> &AttributeDef {
        &self.attributes[attribute.id()]
    }

    /// What the hunger state at `nutrition` adds to Strength.
    pub(crate) fn strength_from_hunger(&self, nutrition: i64) -> i64 {
        self.hunger_at(nutrition).map_or(0, |hunger| hunger.strength.into())
    }

    /// The fullest hunger state that `nutrition` reaches, or else the emptiest.
    pub(crate) fn hunger_at(&self, nutrition: i64) -> Option<&HungerDef> {
        let states = || self.hunger.values();
        let reached = states().filter(|state| nutrition >= state.from);
        reached.max_by_key(|state| state.from).or_else(|| states().min_by_key(|state| state.from))
    }

    /// The class that a crystal ball looks for when given `symbol`, if any.
    pub(crate) fn class_of(&self, symbol: char) -> Option<&ClassDef> {
        self.classes.values().find(|class| class.symbol == symbol || class.also == Some(symbol))
    }

    pub(crate) fn floors_below(&self, floor: Id<FloorDef>) -> impl Iterator<Item = &FloorDef> {
        self.floors.values().filter(move |def| def.above == Some(floor))
    }

    /// The floor that `feature`, such as a staircase, leads to from `floor`.
    /// From a floor that a pack has removed, it leads to the first floor.
    pub(crate) fn floor_beyond(
        &self,
        floor: Id<FloorDef>,
        feature: Id<FeatureDef>,
    ) -> Option<&FloorDef> {
        let Some(here) = self.floors.get(floor) else {
            let is_a_way = self.floors.values().any(|def| def.exit == feature);
            return is_a_way.then(|| &self.floors[EngineFloor::First.id()]);
        };
        let back = here.above.filter(|_| here.exit == feature).map(|id| &self.floors[id]);
        back.or_else(|| self.floors_below(floor).find(|def| def.entrance == feature))
    }

    /// How many floors lie below `floor` in its branch.
    pub(crate) fn height_of(&self, floor: &FloorDef) -> i64 {
        let branch = self.floors.values().filter(|def| def.branch == floor.branch);
        branch.map(|def| def.depth.saturating_sub(floor.depth)).max().unwrap_or(0).into()
    }

    pub(crate) fn line(&self, line: EngineMessage) -> Template {
        self.messages[line.id()].text.clone()
    }

    pub(crate) fn formula(&self, formula: EngineFormula) -> &Expr {
        &self.formulas[formula.id()].value
    }

    pub(crate) fn color(&self, id: Id<ColorDef>) -> bevy::color::Srgba {
        self.colors[id].color
    }
}

impl Rules {
    pub(crate) fn label(&self, label: impl Into<Label>) -> &str {
        &self.labels[label.into().id()].text
    }

    /// A label with `values` in place of the names in braces. They come in the order of `Label::value_names`.
    pub(crate) fn label_with(&self, label: Label, values: &[&dyn Display]) -> String {
        debug_assert_eq!(values.len(), label.value_names().len(), "{label:?}");
        let value = |name| {
            Some(label.value_names().iter().zip(values).find(|(it, _)| **it == name)?.1.to_string())
        };
        let pieces = self.labels[label.id()].pieces();
        pieces
            .map(|(plain, name)| plain.to_owned() + &name.and_then(value).unwrap_or_default())
            .collect()
    }
}
