//! `Gamble`: a verb and the things that it is done to, described by what they are like.

use bevy::math::IVec2;

use super::{list::Situation, setting::Setting};
use crate::rules::{
    defs::{AimKind, Choice, FeatureDef, HallTableDef, Label, Verb},
    id::Id,
    item::Item,
    rule_set::Rules,
    script_id::ScriptId,
};

/// Something that has odds, such as dipping a long sword in a fountain. The hero need not have these things at hand.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Gamble {
    pub verb: Verb,
    pub feature: Option<Id<FeatureDef>>,
    /// Which feature is meant, if several of that kind are beside the hero.
    pub square: Option<IVec2>,
    pub item: Option<Item>,
    /// The scroll or tool that is used on `item`.
    pub tool: Option<Item>,
    pub sought: Option<char>,
    pub choice: Option<Id<Choice>>,
}

impl Gamble {
    pub(crate) fn new(verb: Verb) -> Self {
        Self {
            verb,
            feature: None,
            square: None,
            item: None,
            tool: None,
            sought: None,
            choice: None,
        }
    }

    pub(crate) fn on(verb: Verb, item: Item) -> Self {
        Self { item: Some(item), ..Self::new(verb) }
    }

    pub(crate) fn of_table(rules: &Rules, table: &HallTableDef) -> Self {
        Self::new(table.verb)
            .amended(&Situation::parse(rules, &table.situation).unwrap_or_default())
    }

    /// The same, but done to whatever `situation` names.
    pub(crate) fn amended(mut self, situation: &Situation) -> Self {
        for setting in situation.in_order() {
            match setting {
                Setting::Feature(kind) => self.feature = Some(kind),
                Setting::Item(item) => self.item = Some(item),
                Setting::With(item) => self.tool = Some(item),
                Setting::Seek(symbol) => self.sought = Some(symbol),
                Setting::Choose(choice) => self.choice = Some(choice),
                Setting::Charges(count) => self.item.iter_mut().for_each(|it| it.charges = count),
                _ => {}
            }
        }
        self
    }

    /// The settings that name its things.
    pub(crate) fn situation(self) -> Situation {
        let settings = [
            self.feature.map(Setting::Feature),
            self.item.map(Setting::Item),
            self.tool.map(Setting::With),
            self.sought.map(Setting::Seek),
            self.choice.map(Setting::Choose),
        ];
        Situation(settings.into_iter().flatten().collect())
    }

    /// Whether the steps that run are a feature's.
    pub(crate) fn is_at_a_feature(self) -> bool {
        self.verb.spec().takes.is_at_a_feature(self.item.is_some())
    }

    /// Whether the item is a crystal ball that is gazed into.
    pub(crate) fn seeks(self, rules: &Rules) -> bool {
        self.item.is_some_and(|it| rules.items[it.kind].is_gazed_into_by(self.verb))
    }

    /// The steps that it runs, unless it lacks something that the verb takes.
    pub(crate) fn script(self, rules: &Rules) -> Option<ScriptId> {
        let (spec, trigger) = (self.verb.spec(), self.verb.into());
        if spec.takes.needs_an_item() && self.item.is_none() {
            return None;
        }
        if let Some(rule) = spec.rule {
            return Some(ScriptId::Rule(rule.id()));
        }
        if self.is_at_a_feature() {
            let def = rules.features.get(self.feature?)?;
            return def.on.has(trigger).then_some(ScriptId::Feature(def.id, trigger));
        }
        let def = rules.items.get(self.tool.or(self.item)?.kind)?;
        let is_aimed_rightly = def.takes_aim(self.verb, AimKind::Item) == self.tool.is_some();
        (def.on.has(trigger) && is_aimed_rightly).then_some(ScriptId::Item(def.id, trigger))
    }

    /// Whether the two differ at most in which item they use, and how.
    pub(crate) fn is_like(self, other: Self, rules: &Rules) -> bool {
        let sort = |it: Self| {
            (
                it.verb,
                it.feature.filter(|_| it.is_at_a_feature()),
                it.is_at_a_feature(),
                it.seeks(rules),
            )
        };
        sort(self) == sort(other)
    }

    /// What the verb is called. Applying a crystal ball is a gaze.
    pub(crate) fn verb_name(self, rules: &Rules) -> &str {
        rules.label(if self.seeks(rules) { Label::VerbGaze } else { self.verb.into() })
    }

    pub(crate) fn has_outcomes(self, rules: &Rules) -> bool {
        self.script(rules).is_some_and(|script| script.has_outcomes(rules))
    }
}
