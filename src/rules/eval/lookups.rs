//! Looks up values that the rules give as expressions, such as an item's sprite. It rolls none of the game's dice.

use bevy::math::IVec2;
use strum::VariantArray;

use super::{
    expressions::ExprEvaluator,
    facts::{Facts, ItemFacts},
};
use crate::rules::{
    defs::{
        AimKind, Appearance, Barrier, EngineFormula, Expr, FormulaInput, ItemRole, LightDef,
        STAT_LIMIT, SpriteDef, Verb,
    },
    id::Id,
    item::Item,
    rule_set::Rules,
};

impl Appearance {
    /// The index of the first of `looks` whose condition holds.
    pub(crate) fn first(
        looks: &[Appearance],
        rules: &Rules,
        facts: impl Fn() -> Facts,
    ) -> Option<usize> {
        looks.iter().position(|look| ExprEvaluator::peek(rules, facts(), &look.when) != 0)
    }
}

impl Barrier {
    pub(crate) fn stops(&self, rules: &Rules, mut facts: Facts, step: IVec2) -> bool {
        facts.set_local(FormulaInput::X.id(), step.x.into());
        facts.set_local(FormulaInput::Y.id(), step.y.into());
        ExprEvaluator::peek(rules, facts, &self.when) != 0
    }
}

impl Rules {
    /// The value of a formula that needs no facts and no dice.
    pub(crate) fn constant(&self, formula: EngineFormula) -> i64 {
        let expr = self.formula(formula);
        expr.constant().unwrap_or_else(|| ExprEvaluator::peek(self, Facts::default(), expr))
    }

    /// Whether the hero can take the stairs that are the feature in `facts`.
    pub(crate) fn can_take_stairs(&self, mut facts: Facts, lead_onward: bool) -> bool {
        facts.set_local(FormulaInput::Value.id(), lead_onward.into());
        ExprEvaluator::peek(self, facts, self.formula(EngineFormula::CanTakeStairs)) != 0
    }

    /// The experience points needed to reach `level`; past the last level, more than anyone can have.
    pub(crate) fn experience_for(&self, level: i64) -> i64 {
        if level > self.constant(EngineFormula::MaxLevel) {
            return STAT_LIMIT;
        }
        let mut facts = Facts::default();
        facts.set_local(FormulaInput::Value.id(), level);
        ExprEvaluator::peek(self, facts, self.formula(EngineFormula::ExperienceForLevel))
    }
}

impl Item {
    fn facts(&self) -> Facts {
        Facts::default().holding(ItemRole::Item, Some(ItemFacts::in_inventory(*self)))
    }

    /// The value for this item of an expression in its definition, such as `armour`; 0 if there is none.
    pub(crate) fn evaluate_expr(&self, rules: &Rules, expr: Option<&Expr>) -> i64 {
        expr.map_or(0, |expr| ExprEvaluator::peek(rules, self.facts(), expr))
    }

    fn look<'a>(&self, rules: &'a Rules) -> Option<&'a Appearance> {
        let looks = &rules.items[self.kind].looks;
        looks.get(Appearance::first(looks, rules, || self.facts())?)
    }

    /// What the player must pick before the hero does `verb` to this item, such as a direction.
    pub(crate) fn aim_for(&self, rules: &Rules, verb: Verb) -> Option<AimKind> {
        let def = &rules.items[self.kind];
        let asks_now = || self.evaluate_expr(rules, def.asks.as_ref().map(|asks| &asks.when)) != 0;
        let applies =
            |&kind: &AimKind| def.takes_aim(verb, kind) && (kind != AimKind::Choice || asks_now());
        AimKind::VARIANTS.iter().copied().find(applies)
    }

    pub(crate) fn sprite(&self, rules: &Rules) -> Id<SpriteDef> {
        self.look(rules).map_or(rules.items[self.kind].sprite, |look| look.sprite)
    }

    pub(crate) fn light(&self, rules: &Rules) -> Option<LightDef> {
        self.look(rules)?.light
    }
}
