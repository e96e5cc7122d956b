//! `Gamble`: a verb or a hook, and the things that it is done to, described by what they are like.

use bevy::math::IVec2;

use super::{list::Situation, setting::Setting};
use crate::rules::{
    defs::{
        Choice, FeatureDef, HallTableDef, Label, MonsterDef, PlaceTaken, TerrainDef, Trigger, Verb,
    },
    eval::Reply,
    id::Id,
    item::Item,
    rule_set::Rules,
    script_id::ScriptId,
    text::Named,
    verbs::Spot,
};

/// Something that has odds, such as dipping a long sword in a fountain. The hero need not have these things at hand.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Gamble {
    /// A hook only in the Gallery.
    pub trigger: Trigger,
    pub feature: Option<Id<FeatureDef>>,
    /// Which feature is meant, if several of that kind are beside the hero.
    pub square: Option<IVec2>,
    /// How far from the hero a situation aims it.
    pub aim: Option<IVec2>,
    pub monster: Option<Id<MonsterDef>>,
    pub terrain: Option<Id<TerrainDef>>,
    pub item: Option<Item>,
    /// The scroll or tool that is used on `item`.
    pub tool: Option<Item>,
    pub sought: Option<char>,
    /// The answer to the item's question, or to the rule's.
    pub reply: Option<Reply>,
}

impl Gamble {
    pub(crate) fn new(trigger: impl Into<Trigger>) -> Self {
        Self {
            trigger: trigger.into(),
            aim: None,
            feature: None,
            square: None,
            item: None,
            tool: None,
            sought: None,
            reply: None,
            monster: None,
            terrain: None,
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
        let charges = |it: &&Setting| matches!(it, Setting::Charges(_));
        let in_order =
            situation.0.iter().filter(|it| !charges(it)).chain(situation.0.iter().filter(charges));
        for setting in in_order.cloned() {
            match setting {
                Setting::Feature(kind) => self.feature = Some(kind),
                Setting::Item(item) => self.item = Some(item),
                Setting::With(item) => self.tool = Some(item),
                Setting::Seek(symbol) => self.sought = Some(symbol),
                Setting::Choose(_) | Setting::Reply(_) => self.reply = setting.reply(),
                Setting::Aim(offset) => self.aim = Some(offset),
                Setting::Monster(kind) => self.monster = Some(kind),
                Setting::Terrain(kind) => self.terrain = Some(kind),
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
            self.reply.map(Setting::from),
            self.monster.map(Setting::Monster),
            self.terrain.map(Setting::Terrain),
        ];
        Situation(settings.into_iter().flatten().collect())
    }

    pub(crate) fn choice(self) -> Option<Id<Choice>> {
        if let Some(Reply::Choice(choice)) = self.reply { Some(choice) } else { None }
    }

    pub(crate) fn spot(self) -> Spot {
        Spot { monster: self.monster, feature: self.feature, terrain: self.terrain }
    }

    /// The same gamble, done to whatever is at `spot`.
    pub(crate) fn at(self, Spot { monster, feature, terrain }: Spot) -> Self {
        Self { monster, feature, terrain, ..self }
    }

    /// Whether it is done at a feature, or would be if there were one.
    pub(crate) fn is_at_a_feature(self, rules: &Rules) -> bool {
        let takes = rules.takes(self.trigger);
        match self.script(rules) {
            Some(ScriptId::Feature(..)) => true,
            Some(ScriptId::Monster(..) | ScriptId::Terrain(..)) => false,
            _ => takes.place == PlaceTaken::Beside && takes.looks_beside(self.item.is_some()),
        }
    }

    /// Whether the item is a crystal ball that is gazed into.
    pub(crate) fn seeks(self, rules: &Rules) -> bool {
        self.item
            .zip(self.trigger.verb())
            .is_some_and(|(it, verb)| rules.items[it.kind].is_gazed_into_by(verb))
    }

    /// The steps that it runs, unless it lacks something that the verb takes.
    pub(crate) fn script(self, rules: &Rules) -> Option<ScriptId> {
        let items = [self.item, self.tool].map(|it| it.map(|it| it.kind));
        rules.answer_to(self.trigger, items, self.spot())
    }

    /// Whether the two differ at most in which item they use, and how.
    pub(crate) fn is_like(self, other: Self, rules: &Rules) -> bool {
        let sort = |it: Self| {
            (
                it.trigger,
                it.feature.filter(|_| it.is_at_a_feature(rules)),
                it.is_at_a_feature(rules),
                it.seeks(rules),
            )
        };
        sort(self) == sort(other)
    }

    /// What the verb is called. Applying a crystal ball is a gaze.
    pub(crate) fn verb_name(self, rules: &Rules) -> &str {
        match self.trigger {
            _ if self.seeks(rules) => rules.label(Label::VerbGaze),
            Trigger::Verb(verb) => rules.name_of(verb),
            Trigger::Hook(hook) => hook.name(),
        }
    }

    pub(crate) fn has_outcomes(self, rules: &Rules) -> bool {
        self.script(rules).is_some_and(|script| script.has_outcomes(rules))
    }
}
