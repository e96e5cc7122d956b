//! The snapshot of the world that a rule can see. It holds no positions, so odds stay exact.

use std::sync::{Arc, LazyLock};

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;
use strum::VariantArray;

use crate::rules::{
    defs::{
        Ability, Attribute, BranchDef, Choice, CounterDef, FeatureDef, FoeField, FountainFlag,
        ItemDef, ItemRole, LocalVariable, MonsterDef, RoleDef, Stat, TagDef,
    },
    id::Id,
    item::Item,
    rule_set::Rules,
};

/// Everything that a rule can read: the hero, and the items, feature and foe involved in the action.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Facts {
    /// Shared until a rule changes it, so that facts are cheap to copy.
    pub hero: Arc<HeroFacts>,
    items: [Option<Box<ItemFacts>>; 2],
    pub feature: Option<FeatureFacts>,
    pub foe: Option<FoeFacts>,
    pub locals: SmallVec<[(Id<LocalVariable>, i64); 2]>,
    /// The symbol that the player is looking for in a crystal ball.
    pub sought: Option<char>,
    /// The name of the landmark that `Locate` picked.
    pub place: Option<String>,
    pub choice: Option<Id<Choice>>,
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
    pub intrinsics: Arc<FixedBitSet>,
    /// The intrinsics that the hero has permanently.
    pub innate: Arc<FixedBitSet>,
    pub form: Option<Id<MonsterDef>>,
    /// Counters that differ from their starting values. The last entry for a counter wins.
    pub counters: SmallVec<[(Id<CounterDef>, i64); 6]>,
    /// The inventory, oldest item first, which is the order that `EachCarried` uses.
    pub carried: Arc<[ItemFacts]>,
    /// Unique items that have been made in this game, wherever they are now.
    pub made: Vec<Id<ItemDef>>,
    /// The tags of the monsters in sight.
    pub sees: Vec<Id<TagDef>>,
    /// The tags of the monsters that have a clear line to the hero, whatever the hero can see.
    pub watchers: Vec<Id<TagDef>>,
    pub fruit: Arc<str>,
}

impl HeroFacts {
    pub(crate) fn stat(&self, stat: Stat) -> i64 {
        self.stats[stat as usize]
    }

    pub(crate) fn counter(&self, def: &CounterDef) -> i64 {
        self.counters
            .iter()
            .rfind(|(id, _)| *id == def.id)
            .map_or(def.start.into(), |(_, value)| *value)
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

/// What a rule can read about a map feature, such as a fountain: its kind and its fountain flags.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct FeatureFacts {
    pub kind: Id<FeatureDef>,
    pub flags: [bool; FountainFlag::VARIANTS.len()],
}

impl FeatureFacts {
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
            items: [None, None],
            feature: None,
            foe: None,
            locals: SmallVec::new(),
            sought: None,
            place: None,
            choice: None,
        }
    }

    pub(crate) fn hero_mut(&mut self) -> &mut HeroFacts {
        Arc::make_mut(&mut self.hero)
    }

    pub(crate) fn holding(mut self, role: ItemRole, item: Option<ItemFacts>) -> Self {
        self.items[role as usize] = item.map(Box::new);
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

    pub(crate) fn set_local(&mut self, name: Id<LocalVariable>, value: i64) {
        self.locals.retain(|(local, _)| *local != name);
        self.locals.push((name, value));
    }
}
