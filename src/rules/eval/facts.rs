//! The snapshot of the world that a rule can see. It holds no positions, so odds stay exact.

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
};

use bevy::math::IVec2;
use fixedbitset::FixedBitSet;
use smallvec::SmallVec;
use strum::VariantArray;

use super::question::Reply;
use crate::rules::{
    defs::{
        Ability, Attribute, BranchDef, Choice, CounterDef, CounterValues, FeatureDef, FloorDef,
        FoeField, FormulaInput, FountainFlag, Holder, Influence, ItemDef, ItemRole, LocalVariable,
        MonsterDef, RoleDef, RuleEvent, Stat, TagDef, TerrainDef, Verb,
    },
    id::Id,
    item::Item,
    rule_set::Rules,
    script_id::ScriptId,
};

/// Everything that a rule can read: the hero, and the items, feature and foe involved in the action.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Facts {
    /// Shared until a rule changes it, so that facts are cheap to copy.
    pub hero: Arc<HeroFacts>,
    items: [Option<Box<ItemFacts>>; ItemRole::VARIANTS.len()],
    pub feature: Option<FeatureFacts>,
    pub foe: Option<FoeFacts>,
    pub locals: SmallVec<[(Id<LocalVariable>, i64); 2]>,
    /// The symbol that the player is looking for in a crystal ball.
    pub sought: Option<char>,
    /// The name of the landmark that `Locate` picked.
    pub place: Option<String>,
    pub choice: Option<Id<Choice>>,
    /// The verb that set the rule off, if any did.
    pub verb: Option<Verb>,
    /// The terrain that the rule is about, if not the one underfoot.
    pub terrain: Option<Id<TerrainDef>>,
    /// The answers to the questions that the rule will ask.
    pub replies: Vec<Reply>,
    /// Set to find what the odds would be with nothing bending them.
    pub ignores_bends: bool,
}

/// What a rule can read about the hero: stats, intrinsics, inventory and so on.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct HeroFacts {
    pub stats: [i64; Stat::VARIANTS.len()],
    pub attributes: [i64; Attribute::VARIANTS.len()],
    /// What `Restore` would bring each attribute back to.
    pub peaks: [i64; Attribute::VARIANTS.len()],
    /// While polymorphed, the hit points and maximum that the hero will go back to.
    pub own_health: Option<(i64, i64)>,
    pub role: Option<Id<RoleDef>>,
    pub branch: Option<Id<BranchDef>>,
    pub floor: Option<Id<FloorDef>>,
    pub underfoot: Option<Id<TerrainDef>>,
    pub intrinsics: Arc<FixedBitSet>,
    /// The intrinsics that the hero has permanently.
    pub innate: Arc<FixedBitSet>,
    pub form: Option<Id<MonsterDef>>,
    /// Counters that differ from their starting values. The last entry for a counter wins.
    pub counters: SmallVec<[(Id<CounterDef>, i64); 6]>,
    /// The floor's counters and the game's that differ from their starting values.
    pub world_counters: BTreeMap<Id<CounterDef>, i64>,
    /// The inventory, oldest item first, which is the order that `EachCarried` uses.
    pub carried: Arc<[ItemFacts]>,
    /// Unique items that have been made in this game, wherever they are now.
    pub made: Vec<Id<ItemDef>>,
    /// The tags of the monsters in sight.
    pub sees: Vec<Id<TagDef>>,
    /// The tags of the monsters that have a clear line to the hero, whatever the hero can see.
    pub watchers: Vec<Id<TagDef>>,
    pub fruit: Arc<str>,
    /// Decides where the floors lie, for a crystal ball's hint.
    pub dungeon_seed: u64,
}

impl HeroFacts {
    pub(crate) fn stat(&self, stat: Stat) -> i64 {
        self.stats[stat as usize]
    }

    /// Adds to a stat as the game would: within its range, and with no more hit points than the most.
    pub(crate) fn change_stat(&mut self, rules: &Rules, stat: Stat, by: i64) {
        let ((least, most), stats) = (self.range_of(rules, stat), &mut self.stats);
        let change = (stats[stat as usize] + by).clamp(least, most) - stats[stat as usize];
        stats[stat as usize] += change;
        stats[Stat::OwnLuck as usize] += if stat == Stat::Luck { change } else { 0 };
        stats[Stat::Hp as usize] = stats[Stat::Hp as usize].min(stats[Stat::MaxHp as usize]);
    }

    /// The least and the most that a stat can be. Luck's limits bind the hero's own, so a luckstone shifts them.
    pub(super) fn range_of(&self, rules: &Rules, stat: Stat) -> (i64, i64) {
        let (least, most) = rules.range_of(stat);
        let bonus = if stat == Stat::Luck { self.stat(stat) - self.stat(Stat::OwnLuck) } else { 0 };
        (least + bonus, most + bonus)
    }

    pub(crate) fn counter(&self, def: &CounterDef) -> i64 {
        let own = self.counters.iter().rfind(|(id, _)| *id == def.id).map(|(_, value)| value);
        own.or_else(|| self.world_counters.get(&def.id)).map_or(def.start.into(), |value| *value)
    }

    fn influence_sources(&self) -> InfluenceSources<'_> {
        let Self { role, form, floor, .. } = *self;
        InfluenceSources { role, form, floor, intrinsics: &self.intrinsics, carried: &self.carried }
    }

    pub(crate) fn influences<'a>(
        &'a self,
        rules: &'a Rules,
    ) -> impl Iterator<Item = (Influence, Option<usize>)> + 'a {
        self.influence_sources().influences(rules)
    }

    pub(crate) fn reactions_to(
        &self,
        rules: &Rules,
        event: RuleEvent,
    ) -> Vec<(ScriptId, Option<usize>)> {
        self.influence_sources().reactions_to(rules, event)
    }

    /// Whether an intrinsic, or the form that the hero is in, gives this ability.
    pub(crate) fn can(&self, rules: &Rules, ability: Ability) -> bool {
        let held = rules.intrinsics.values().filter(|def| self.intrinsics.contains(def.id.index()));
        let form = self.form.map(|kind| &rules.monsters[kind].abilities);
        held.map(|def| &def.abilities).chain(form).any(|abilities| abilities.contains(&ability))
    }

    /// Whether the hero is neither blind nor hallucinating.
    pub(crate) fn sees_truly(&self, rules: &Rules) -> bool {
        !self.can(rules, Ability::Blind) && !self.can(rules, Ability::Hallucinating)
    }

    pub(crate) fn carries(&self, kind: Id<ItemDef>) -> bool {
        self.carried.iter().any(|held| held.item.kind == kind)
    }
}

/// The few facts that decide what bends a row or reacts. The game can gather these without all the others.
#[derive(Clone, Copy)]
pub(crate) struct InfluenceSources<'a> {
    pub role: Option<Id<RoleDef>>,
    pub form: Option<Id<MonsterDef>>,
    pub floor: Option<Id<FloorDef>>,
    pub intrinsics: &'a FixedBitSet,
    pub carried: &'a [ItemFacts],
}

impl<'a> InfluenceSources<'a> {
    /// Whatever can bend a row or react, in the order in which they do. An item comes with its place in `carried`.
    fn influences(self, rules: &'a Rules) -> impl Iterator<Item = (Influence, Option<usize>)> + 'a {
        let held =
            rules.usage().influential.iter().filter(move |id| self.intrinsics.contains(id.index()));
        let own = (self.role.map(Influence::Role).into_iter())
            .chain(self.form.map(Influence::Form))
            .chain(held.map(|&id| Influence::Intrinsic(id)));
        let kinds = &rules.usage().influential_items;
        let items = self.carried.iter().enumerate();
        let items =
            items.filter(|(_, it)| kinds.contains(it.item.kind.index()) && it.item.count > 0);
        (own.map(|it| (it, None)))
            .chain(items.map(|(nth, held)| (Influence::Item(held.item.kind), Some(nth))))
            .chain(self.floor.map(|id| (Influence::Floor(id), None)))
    }

    /// The reactions to `event` in order, each with the place in `carried` of the item that reacts.
    pub(crate) fn reactions_to(
        self,
        rules: &'a Rules,
        event: RuleEvent,
    ) -> Vec<(ScriptId, Option<usize>)> {
        if !rules.usage().reacts_to(event) {
            return Vec::new();
        }
        let of = |(influence, item): (Influence, _)| {
            influence.scripts_reacting_to(rules, event).map(move |script| (script, item))
        };
        self.influences(rules).flat_map(of).collect()
    }
}

/// What a rule can read about an item: its state, and whether it is carried or equipped.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct ItemFacts {
    pub item: Item,
    pub carried: bool,
    pub equipped: bool,
}

impl ItemFacts {
    pub(crate) fn in_inventory(item: Item) -> Self {
        Self { item, carried: true, equipped: false }
    }

    pub(crate) fn lying(item: Item) -> Self {
        Self { item, carried: false, equipped: false }
    }
}

/// What a rule can read about a map feature, such as a fountain: its kind, its fountain flags and its counters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct FeatureFacts {
    pub kind: Id<FeatureDef>,
    pub flags: [bool; FountainFlag::VARIANTS.len()],
    pub counters: CounterValues,
}

impl FeatureFacts {
    /// One that nothing has happened to.
    pub(crate) fn blank(kind: Id<FeatureDef>) -> Self {
        Self { kind, flags: Default::default(), counters: CounterValues::default() }
    }

    pub(crate) fn flag(&self, flag: FountainFlag) -> bool {
        self.flags[flag as usize]
    }

    pub(crate) fn with_magic(mut self, magic: bool) -> Self {
        self.flags[FountainFlag::Magic as usize] = magic;
        self
    }
}

/// What a rule can read about the foe: the monster involved in the action.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct FoeFacts {
    pub kind: Id<MonsterDef>,
    /// The kind of monster that it appears to be, or `None` if the hero cannot see it.
    pub seems: Option<Id<MonsterDef>>,
    pub fields: [i64; FoeField::VARIANTS.len()],
    pub counters: CounterValues,
}

impl FoeFacts {
    /// A monster of this kind that is in sight, awake and unhurt.
    pub(crate) fn fresh(def: &MonsterDef, hp: i64) -> Self {
        let field = |field| match field {
            FoeField::Hp | FoeField::MaxHp => hp,
            FoeField::Level => def.level.into(),
            FoeField::Ac => def.ac.into(),
            FoeField::Experience => def.experience.into(),
            FoeField::Willpower => def.willpower.into(),
            FoeField::Peaceful | FoeField::Innocent => def.peaceful.into(),
            FoeField::Airborne => def.abilities.contains(&Ability::Airborne).into(),
            FoeField::Seen => 1,
            _ => 0,
        };
        let fields = std::array::from_fn(|nth| field(FoeField::VARIANTS[nth]));
        Self { kind: def.id, seems: Some(def.id), fields, counters: CounterValues::default() }
    }
}

impl Default for Facts {
    fn default() -> Self {
        static NOBODY: LazyLock<Arc<HeroFacts>> = LazyLock::new(Arc::default);
        Self::of_hero(NOBODY.clone())
    }
}

impl Facts {
    pub(crate) fn of_hero(hero: Arc<HeroFacts>) -> Self {
        Self {
            hero,
            items: Default::default(),
            feature: None,
            foe: None,
            locals: SmallVec::new(),
            sought: None,
            place: None,
            choice: None,
            verb: None,
            terrain: None,
            replies: Vec::new(),
            ignores_bends: false,
        }
    }

    pub(crate) fn hero_mut(&mut self) -> &mut HeroFacts {
        Arc::make_mut(&mut self.hero)
    }

    pub(crate) fn holding(mut self, role: ItemRole, item: Option<ItemFacts>) -> Self {
        self.hold(role, item);
        self
    }

    pub(crate) fn beside(mut self, feature: Option<FeatureFacts>) -> Self {
        self.feature = feature;
        self
    }

    /// The item in `role`, even once it is used up, so that a message can still name it.
    pub(crate) fn named_item(&self, role: ItemRole) -> Option<&ItemFacts> {
        self.items[role as usize].as_deref()
    }

    pub(crate) fn item(&self, role: ItemRole) -> Option<&ItemFacts> {
        self.named_item(role).filter(|held| held.item.count > 0)
    }

    pub(crate) fn item_mut(&mut self, role: ItemRole) -> Option<&mut Item> {
        let held = self.items[role as usize].as_mut();
        held.map(|held| &mut held.item).filter(|item| item.count > 0)
    }

    /// The value of a counter on `holder`, or 0 if that is absent.
    pub(crate) fn counter(&self, holder: Holder, def: &CounterDef) -> i64 {
        let values = match holder {
            Holder::Hero | Holder::Game | Holder::Floor => return self.hero.counter(def),
            Holder::Feature => self.feature.as_ref().map(|it| &it.counters),
            Holder::Foe => self.foe.as_ref().map(|it| &it.counters),
            Holder::Item(role) => self.item(role).map(|held| &held.item.counters),
        };
        values.map_or(0, |it| it.get(def))
    }

    /// Returns false if `holder` has no room for another counter.
    pub(crate) fn set_counter(&mut self, holder: Holder, def: &CounterDef, value: i64) -> bool {
        let values = match holder {
            Holder::Hero => {
                self.hero_mut().counters.push((def.id, value));
                None
            }
            Holder::Game | Holder::Floor => {
                def.store(value, &mut self.hero_mut().world_counters);
                None
            }
            Holder::Feature => self.feature.as_mut().map(|it| &mut it.counters),
            Holder::Foe => self.foe.as_mut().map(|it| &mut it.counters),
            Holder::Item(role) => self.item_mut(role).map(|item| &mut item.stack.counters),
        };
        values.is_none_or(|it| it.set(def, value))
    }

    /// For each `ItemRole`, the place in the inventory of the item that has it.
    pub(crate) fn places_in_inventory(&self) -> [Option<usize>; ItemRole::VARIANTS.len()] {
        let (carried, mut places) = (&self.hero.carried, [None; ItemRole::VARIANTS.len()]);
        for role in [ItemRole::Item, ItemRole::With] {
            let is_it =
                |&at: &usize| Some(&carried[at]) == self.item(role) && places[0] != Some(at);
            places[role as usize] = (0..carried.len()).rfind(is_it);
        }
        places
    }

    /// The terrain that the rule is about.
    pub(crate) fn ground(&self) -> Option<Id<TerrainDef>> {
        self.terrain.or(self.hero.underfoot)
    }

    pub(crate) fn hold(&mut self, role: ItemRole, item: Option<ItemFacts>) {
        self.items[role as usize] = item.map(Box::new);
    }

    /// Sets `$x`, `$y` and `$distance` for a square that is `offset` from the hero.
    pub(crate) fn point_at(&mut self, offset: IVec2) {
        self.set_local(FormulaInput::X.id(), offset.x.into());
        self.set_local(FormulaInput::Y.id(), offset.y.into());
        self.set_local(FormulaInput::Distance.id(), offset.chebyshev_distance(IVec2::ZERO).into());
    }

    pub(crate) fn set_local(&mut self, name: Id<LocalVariable>, value: i64) {
        self.locals.retain(|(local, _)| *local != name);
        self.locals.push((name, value));
    }
}
