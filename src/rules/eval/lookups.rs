//! Looks up values that the rules give as expressions, such as an item's sprite. It rolls none of the game's dice.

use bevy::math::IVec2;

use super::{
    chooser::Dice,
    expressions::ExprEvaluator,
    facts::{Facts, FoeFacts, ItemFacts},
};
use crate::rules::{
    defs::{
        AimKind, Appearance, Barrier, EngineFormula, Expr, FormulaInput, ItemRole, ItemsTaken,
        LightDef, MonsterDef, PlaceTaken, STAT_LIMIT, SpriteDef, Template, Verb,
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

impl FoeFacts {
    /// The look that the monster has now, if not its usual one.
    pub(crate) fn look(self, rules: &Rules) -> Option<&Appearance> {
        let (looks, mut facts) = (&rules.monsters[self.kind].looks, Facts::default());
        facts.foe = Some(self);
        looks.get(Appearance::first(looks, rules, || facts.clone())?)
    }
}

impl MonsterDef {
    /// The hit points that one has in a trial, where they must not be left to chance.
    pub(crate) fn typical_hp(&self, rules: &Rules, mut facts: Facts, level: i64) -> i64 {
        facts.set_local(FormulaInput::Value.id(), level);
        ExprEvaluator::peek(
            rules,
            facts,
            self.hp.as_ref().unwrap_or(rules.formula(EngineFormula::MonsterHp)),
        )
        .max(1)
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
        let (def, takes) = (&rules.items[self.kind], rules.takes(verb));
        let asks_now = || {
            def.asks_for(rules, verb)
                && self.evaluate_expr(rules, def.asks.as_ref().map(|it| &it.when)) != 0
        };
        Some(match takes.place {
            _ if takes.items == ItemsTaken::Two => AimKind::SecondItem,
            _ if takes.gold => AimKind::Gold,
            _ if takes.only_moves_an_item() => return None,
            PlaceTaken::Square => return None,
            PlaceTaken::Direction => AimKind::Direction,
            _ if asks_now() => AimKind::Choice,
            _ if def.aims && verb == Verb::Zap => AimKind::Direction,
            _ if def.targets == Some(verb) => AimKind::Item,
            _ => return None,
        })
    }

    pub(crate) fn sprite(&self, rules: &Rules) -> Id<SpriteDef> {
        self.look(rules).map_or(rules.items[self.kind].sprite, |look| look.sprite)
    }

    pub(crate) fn light(&self, rules: &Rules) -> Option<LightDef> {
        self.look(rules)?.light
    }
}

impl Template {
    /// The text as a sentence, with its blanks filled in from `facts`.
    pub(crate) fn worded(&self, rules: &Rules, facts: &Facts) -> String {
        ExprEvaluator::over(rules, facts, &[], &mut Dice::new(0)).fill(self).sentence()
    }
}
