//! Look-ups on `Rules` that need no game state, such as which class a symbol stands for.

use std::{fmt::Display, sync::atomic::Ordering};

use super::{
    company::moves_may_read_company,
    defs::{
        Attribute, AttributeDef, Choice, ClassDef, ColorDef, CounterOwner, EngineFormula,
        EngineMessage, EngineRule, Expr, FeatureDef, Hook, HungerDef, Influence, ItemDef, Label,
        SpriteDef, Step, TagDef, Template, TerrainDef, Verb, Visit, Walk,
    },
    id::Id,
    rule_set::{Rules, Usage},
    script_id::ScriptId,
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

    /// The feature that `spent` is the remains of, such as the fountain of a dry basin.
    pub(crate) fn feature_before(&self, spent: Id<FeatureDef>) -> Option<Id<FeatureDef>> {
        let leaves_it = |script: ScriptId| {
            script
                .visits(self)
                .any(|it| matches!(it, Visit::Step(Step::Become(kind)) if *kind == spent))
        };
        let mut usable = self.features.values().filter(|def| def.is_usable());
        let before =
            usable.find(|def| def.on.keys().any(|it| leaves_it(ScriptId::Feature(def.id, it))));
        before.filter(|_| !self.features[spent].is_usable()).map(|def| def.id)
    }

    /// The picture of the first thing of a class, to stand for the class.
    pub(crate) fn picture_of(&self, class: Id<ClassDef>) -> Option<Id<SpriteDef>> {
        let feature = || self.features.values().find(|def| def.class == Some(class));
        let monster = || self.monsters.values().find(|def| def.class == class);
        let item = || self.items.values().find(|def| def.class == class);
        (feature().map(|def| def.sprite))
            .or_else(|| Some(monster()?.sprite))
            .or_else(|| Some(item()?.sprite))
            .or_else(|| {
                self.terrains.values().find(|def| def.class == Some(class))?.art.sprites().pop()
            })
    }

    /// The kind of item that an option of a question stands for, if it has the id of one.
    pub(crate) fn item_offered_as(&self, choice: Id<Choice>) -> Option<&ItemDef> {
        self.items.get(Id::new(choice.as_str()))
    }

    /// Whether a dip at this kind of feature can win the game.
    pub(crate) fn is_won_at(&self, kind: Id<FeatureDef>) -> bool {
        Walk::steps(ScriptId::Feature(kind, Verb::Dip.into()).steps(self))
            .any(|step| matches!(step, Step::Win))
    }

    /// The tag in whose slots an item goes, if any.
    pub(crate) fn slot_tag_of(&self, item: &ItemDef) -> Option<Id<TagDef>> {
        item.tags
            .iter()
            .copied()
            .find(|&tag| self.tags.get(tag).is_some_and(|it| it.slots.is_some()))
    }

    /// The tags that have slots in the interface, each with how many.
    pub(crate) fn slotted_tags(&self) -> impl Iterator<Item = (Id<TagDef>, usize)> {
        self.tags.values().filter_map(|def| Some((def.id, def.slots?.into())))
    }

    pub(crate) fn line(&self, line: EngineMessage) -> Template {
        self.messages[line.id()].text.clone()
    }

    /// An engine's message, in the terrain's own words if it has any.
    pub(crate) fn line_on(&self, terrain: Option<Id<TerrainDef>>, line: EngineMessage) -> Template {
        let own = terrain.and_then(|id| self.terrains[id].messages.get(&line.id()));
        own.cloned().unwrap_or_else(|| self.line(line))
    }

    /// A terrain's steps for `hook`, or else the engine's `rule` that they take the place of.
    pub(crate) fn terrain_script(
        &self,
        terrain: Option<Id<TerrainDef>>,
        hook: Hook,
        rule: EngineRule,
    ) -> ScriptId {
        let own = terrain.filter(|&id| self.terrains[id].on.has(hook));
        own.map_or(ScriptId::Rule(rule.id()), |id| ScriptId::Terrain(id, hook.into()))
    }

    pub(crate) fn usage(&self) -> &Usage {
        self.usage.get_or_init(|| {
            let scripts = || ScriptId::all(self);
            let asks =
                |it: ScriptId| Walk::steps(it.steps(self)).any(|step| matches!(step, Step::Ask(_)));
            let ticks = |it| {
                use ScriptId::*;
                matches!(it, Feature(..) | Item(..) | Terrain(..))
                    && it.trigger() == Some(Hook::Turn.into())
            };
            let influential =
                self.intrinsics.values().filter(|it| it.bends.len() + it.reactions.len() > 0);
            let mut influential: Vec<_> = influential.map(|def| def.id).collect();
            influential.sort();
            let items = self.items.values().filter(|def| def.is_influential());
            let bends = || Influence::all_bends(self).map(|(.., bend)| bend);
            let mut events: Vec<_> = scripts().filter_map(|it| it.event(self)).collect();
            events.dedup();
            Usage {
                asks: scripts().any(asks),
                bends: scripts().any(|it| matches!(it, ScriptId::Bend(..))),
                bent_rows: bends().filter_map(|it| Some(it.row?.index())).collect(),
                bends_by_tone: bends().any(|it| it.every.is_some()),
                events,
                ticks: scripts().any(ticks),
                treads: scripts().any(|it| it.trigger() == Some(Hook::Trodden.into())),
                moves_read_company: moves_may_read_company(self),
                counts_on_the_world: self
                    .counters
                    .values()
                    .any(|def| matches!(def.of, CounterOwner::Game | CounterOwner::Floor)),
                influential,
                influential_items: items.map(|def| def.id.index()).collect(),
            }
        })
    }

    /// Takes `work` from the allowance, if there is one.
    pub(crate) fn spend(&self, work: usize) {
        if let Some(left) = &self.allowance {
            left.store(left.load(Ordering::Relaxed).saturating_sub(work), Ordering::Relaxed);
        }
    }

    /// False once the allowance is used up.
    pub(crate) fn has_work_left(&self) -> bool {
        self.allowance.as_ref().is_none_or(|left| left.load(Ordering::Relaxed) > 0)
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
