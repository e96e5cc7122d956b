//! Which steps answer a verb: an item's, a monster's, a feature's, a terrain's, or the verb's own rule.

use bevy::math::IVec2;

use super::{
    defs::{
        EngineMessage, EngineRule, FeatureDef, Hook, ItemDef, ItemsTaken, Label, MessageDef,
        MonsterDef, PlaceTaken, RuleDef, Takes, TerrainDef, Trigger, Verb, VerbDef,
    },
    id::Id,
    rule_set::Rules,
    script_id::ScriptId,
    text::capitalised,
};

/// The kinds of whatever is on the square at which a verb is done.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Spot {
    pub monster: Option<Id<MonsterDef>>,
    pub feature: Option<Id<FeatureDef>>,
    pub terrain: Option<Id<TerrainDef>>,
}

impl Spot {
    /// The name of the first thing there.
    pub(crate) fn name(self, rules: &Rules) -> Option<&str> {
        (self.monster.map(|id| &*rules.monsters[id].name))
            .or(self.feature.map(|id| &*rules.features[id].name))
            .or(self.terrain.map(|id| &*rules.terrains[id].name))
    }

    /// The steps of the first thing there that has any for `trigger`.
    pub(crate) fn script(self, rules: &Rules, trigger: Trigger) -> Option<ScriptId> {
        let monster =
            self.monster.filter(|&id| rules.monsters.get(id).is_some_and(|it| it.on.has(trigger)));
        let feature =
            self.feature.filter(|&id| rules.features.get(id).is_some_and(|it| it.on.has(trigger)));
        let terrain =
            self.terrain.filter(|&id| rules.terrains.get(id).is_some_and(|it| it.on.has(trigger)));
        (monster.map(|id| ScriptId::Monster(id, trigger)))
            .or(feature.map(|id| ScriptId::Feature(id, trigger)))
            .or(terrain.map(|id| ScriptId::Terrain(id, trigger)))
    }
}

impl Rules {
    /// `None` for a verb that a save or a program names, and these rules lack.
    pub(crate) fn verb(&self, verb: impl Into<Trigger>) -> Option<&VerbDef> {
        let verb = verb.into().verb()?;
        self.verbs.values().find(|def| def.verb() == verb)
    }

    pub(crate) fn all_verbs(&self) -> impl Iterator<Item = Verb> + Clone {
        self.verbs.values().map(VerbDef::verb)
    }

    pub(crate) fn name_of(&self, verb: Verb) -> &str {
        self.verb(verb).map_or(verb.id(), |def| &def.name)
    }

    /// Its line in the help, or in its menu.
    pub(crate) fn help_for(&self, verb: Verb) -> String {
        let own = self.verb(verb).and_then(|def| def.help.clone());
        own.unwrap_or_else(|| capitalised(self.name_of(verb)))
    }

    /// What the player is asked first: the verb's own prompt, or else `usual`.
    pub(crate) fn prompt_for(&self, verb: Verb, usual: Label) -> String {
        let own = self.verb(verb).and_then(|def| def.prompt.clone());
        own.unwrap_or_else(|| self.label_with(usual, &[&capitalised(self.name_of(verb))]))
    }

    /// Whether the verb has a rule, or any feature, monster or terrain has steps for it.
    pub(crate) fn has_a_general_answer(&self, verb: Trigger) -> bool {
        self.fallback(verb).is_some()
            || self.features.values().any(|def| def.on.has(verb))
            || self.monsters.values().any(|def| def.on.has(verb))
            || self.terrains.values().any(|def| def.on.has(verb))
    }

    /// A hook takes nothing. A trial can still run one such as `Generate` on whatever has steps for it.
    pub(crate) fn takes(&self, trigger: impl Into<Trigger>) -> Takes {
        self.verb(trigger).map(|def| def.takes).unwrap_or_default()
    }

    /// How many squares off it can be aimed.
    pub(crate) fn reach_of(&self, trigger: impl Into<Trigger>) -> i32 {
        self.verb(trigger).map_or(1, |def| def.reach.into())
    }

    /// Whether it can be aimed at the square that is `offset` from the hero, if nothing is in the way.
    pub(crate) fn can_be_aimed_at(&self, trigger: Trigger, offset: IVec2) -> bool {
        let gap = offset.abs().max_element();
        let is_in_line = offset == offset.signum() * gap;
        (1..=self.reach_of(trigger)).contains(&gap)
            && match self.takes(trigger).place {
                PlaceTaken::Square => true,
                PlaceTaken::Direction => is_in_line,
                PlaceTaken::None | PlaceTaken::Beside => false,
            }
    }

    /// The rule that runs if nothing has steps of its own for `trigger`.
    pub(crate) fn fallback(&self, trigger: Trigger) -> Option<Id<RuleDef>> {
        match trigger {
            Trigger::Hook(Hook::Start) => Some(EngineRule::HeroStarts.id()),
            Trigger::Hook(Hook::Attack) => Some(EngineRule::HeroAttacks.id()),
            _ => self.verb(trigger)?.rule,
        }
    }

    /// What is said when there is nothing to do `trigger` to.
    pub(crate) fn if_absent(&self, trigger: impl Into<Trigger>) -> Id<MessageDef> {
        self.verb(trigger).and_then(|def| def.if_absent).unwrap_or(EngineMessage::CannotDo.id())
    }

    /// The steps that run when `trigger` is done to `item`, `with` another, at `spot`; or `None` if it cannot be done so.
    pub(crate) fn answer_to(
        &self,
        trigger: Trigger,
        [item, with]: [Option<Id<ItemDef>>; 2],
        spot: Spot,
    ) -> Option<ScriptId> {
        let (takes, rule) = (self.takes(trigger), self.fallback(trigger).map(ScriptId::Rule));
        if trigger == Hook::Attack.into() {
            return rule;
        }
        let there = spot.script(self, trigger);
        let Some(item) = item else {
            let lacks_its_item = takes.needs_an_item() && takes.place != PlaceTaken::None;
            return there.or(rule.filter(|_| !takes.needs_an_item())).filter(|_| !lacks_its_item);
        };
        let own = |id| self.items.get(id)?.on.has(trigger).then_some(ScriptId::Item(id, trigger));
        let is_a_tool = |id| self.items.get(id).is_some_and(|it| it.is_a_tool_for(trigger));
        let own = match with {
            Some(with) if takes.items == ItemsTaken::Two => own(with).or(own(item)),
            Some(with) => return own(with).filter(|_| is_a_tool(with)),
            None if takes.items == ItemsTaken::Two || is_a_tool(item) => return None,
            None => own(item),
        };
        match takes.place {
            _ if !takes.needs_an_item() => own,
            PlaceTaken::None => own.or(rule),
            PlaceTaken::Beside => there.or(rule).map(|there| own.unwrap_or(there)),
            PlaceTaken::Direction | PlaceTaken::Square => own.or(there).or(rule),
        }
    }

    /// The steps that run as the hero takes or equips an item of this kind.
    pub(crate) fn answer_on(&self, verb: Verb, kind: Id<ItemDef>) -> Option<ScriptId> {
        self.answer_to(verb.into(), [Some(kind), None], Spot::default())
    }
}

impl ItemDef {
    /// Whether `trigger` uses it on another item.
    pub(crate) fn is_a_tool_for(&self, trigger: Trigger) -> bool {
        self.targets.map(Trigger::Verb) == Some(trigger)
    }

    /// Whether its question is put before `verb`: for its own steps, or for another thing's that read the answer.
    pub(crate) fn asks_for(&self, rules: &Rules, verb: Verb) -> bool {
        self.asks.as_ref().is_some_and(|asks| {
            let others = ScriptId::all(rules).filter(|it| {
                it.trigger() == Some(verb.into()) && !matches!(it, ScriptId::Item(..))
            });
            let mut others = others.chain(rules.fallback(verb.into()).map(ScriptId::Rule));
            self.on.has(verb) || others.any(|it| it.reads_any_of(rules, &asks.options))
        })
    }

    /// Whether `verb` can be done to it while it is carried.
    pub(crate) fn takes(&self, rules: &Rules, verb: Verb) -> bool {
        let takes = rules.takes(verb);
        match takes.items {
            ItemsTaken::None => self.on.has(verb),
            ItemsTaken::Gear => self.slot.is_some(),
            ItemsTaken::Underfoot => false,
            ItemsTaken::One | ItemsTaken::Two => {
                self.on.has(verb)
                    || takes.place != PlaceTaken::None && rules.has_a_general_answer(verb.into())
                    || rules.fallback(verb.into()).is_some()
            }
        }
    }
}
