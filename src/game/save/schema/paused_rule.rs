//! How a rule that has stopped at a question is stored, with the facts that it began with.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use strum::VariantArray;

use super::{
    macros::schema,
    stored::{IdVisitor, Saved, Stored, stored_as_they_are},
};
use crate::{
    game::{
        agenda::{PausedRule, Progress, RuleContext},
        world::Uid,
    },
    rules::{
        Id, Item, Question, Reply, Stat, Verb,
        defs::{
            BranchDef, Choice, CounterDef, CounterValues, Expr, FeatureDef, FloorDef, FoeField,
            IntrinsicDef, ItemDef, ItemRole, LocalVariable, MonsterDef, Outcome, RoleDef,
            STAT_LIMIT, TagDef, TerrainDef,
        },
        eval::{Facts, FeatureFacts, FoeFacts, HeroFacts, ItemFacts, Offer},
        odds::SoFar,
        script_id::ScriptId,
        text::Named,
    },
};

schema! {
    struct PausedRule {
        "script" => script: ScriptId,
        "context" => context: RuleContext,
        "facts" => facts: Facts,
        "progress" => progress: Progress,
        "so_far" => so_far: SoFar,
    }
    struct Progress {
        "tape" => tape: Vec<u64>,
        "done" => done: usize,
        "carried" => carried: Option<Vec<Uid>>,
        "action" => is_an_action: bool,
    }
    struct SoFar { "outcomes" => outcomes: Vec<Id<Outcome>>, "question" => question: Question, "answered" => answered: usize }
    struct Question { "text" => text: String, "offer" => offer: Offer }
    enum Offer {
        "Options" => Options(options: Vec<(Id<Choice>, String)>),
        "Number" => Number(least: i64, most: i64),
        "Items" => Items(items: Vec<Item>),
        "Square" => Square(when: Expr),
    }
    enum Reply {
        "Choice" => Choice(id: Id<Choice>),
        "Number" => Number(number: i64),
        "Item" => Item(item: Item),
        "Square" => Square(offset: IVec2),
        "Declined" => Declined,
    }
    struct ItemFacts { "item" => item: Item, "carried" => carried: bool, "equipped" => equipped: bool }
    struct FeatureFacts { "kind" => kind: Id<FeatureDef>, "flags" => flags: [bool; 3], "counters" => counters: CounterValues }
    struct FoeFacts {
        "kind" => kind: Id<MonsterDef>,
        "seems" => seems: Option<Id<MonsterDef>>,
        "fields" => fields: [i64; FoeField::VARIANTS.len()],
        "counters" => counters: CounterValues,
    }
    struct HeroFacts {
        "stats" => stats: [i64; Stat::VARIANTS.len()],
        "attributes" => attributes: [i64; 6],
        "peaks" => peaks: [i64; 6],
        "own_health" => own_health: Option<(i64, i64)>,
        "role" => role: Option<Id<RoleDef>>,
        "branch" => branch: Option<Id<BranchDef>>,
        "floor" => floor: Option<Id<FloorDef>>,
        "underfoot" => underfoot: Option<Id<TerrainDef>>,
        "intrinsics" => intrinsics: Arc<FixedBitSet>,
        "innate" => innate: Arc<FixedBitSet>,
        "form" => form: Option<Id<MonsterDef>>,
        "counters" => counters: SmallVec<[(Id<CounterDef>, i64); 6]>,
        "world_counters" => world_counters: BTreeMap<Id<CounterDef>, i64>,
        "carried" => carried: Arc<[ItemFacts]>,
        "made" => made: Vec<Id<ItemDef>>,
        "sees" => sees: Vec<Id<TagDef>>,
        "watchers" => watchers: Vec<Id<TagDef>>,
        "fruit" => fruit: Arc<str>;
        optional "dungeon_seed" => dungeon_seed: u64
    }
}

/// Stores a `$live` as the `$plain` that `$to` makes of it, and restores it with `$from`.
macro_rules! stored_through {
    ($($live:ty => $plain:ty, $to:expr, $from:expr;)*) => {$(
        impl Stored for $live {
            type Saved = Saved<$plain>;

            fn store(&self) -> Self::Saved {
                <$plain>::store(&$to(self))
            }

            fn restore(saved: Self::Saved) -> Self {
                $from(<$plain>::restore(saved))
            }

            fn visit_ids(&self, visit: &mut IdVisitor) {
                <$plain>::visit_ids(&$to(self), visit);
            }
        }
    )*};
}

stored_through! {
    [i64; Stat::VARIANTS.len()] => Numbers, Numbers::of::<Stat, _>, Numbers::in_order::<Stat, _>;
    [i64; FoeField::VARIANTS.len()] => Numbers, Numbers::of::<FoeField, _>, Numbers::in_order::<FoeField, _>;
    Arc<FixedBitSet> => Vec<Id<IntrinsicDef>>, intrinsics_in, |ids: Vec<Id<_>>| Arc::new(ids.into_iter().map(Id::index).collect());
    SmallVec<[(Id<CounterDef>, i64); 6]> => Vec<(Id<CounterDef>, i64)>, |it: &Self| it.to_vec(), SmallVec::from_vec;
    Arc<[ItemFacts]> => Vec<ItemFacts>, |it: &Self| it.to_vec(), Arc::from;
}

/// The intrinsics in a bitset, by name, since their indices differ between processes.
fn intrinsics_in(bits: &Arc<FixedBitSet>) -> Vec<Id<IntrinsicDef>> {
    let mut ids: Vec<_> = bits.ones().filter_map(Id::at_index).collect();
    ids.sort();
    ids
}

/// A number for each variant of an enum, by its name in the rules, so that a later version can add variants.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Numbers(BTreeMap<String, i64>);

impl Numbers {
    fn of<T: Named, const N: usize>(numbers: &[i64; N]) -> Self {
        Self(T::names().map(str::to_owned).zip(*numbers).collect())
    }

    fn in_order<T: Named, const N: usize>(self) -> [i64; N] {
        let number = |nth: usize| self.0.get(T::VARIANTS[nth].name()).copied().unwrap_or_default();
        std::array::from_fn(|nth| number(nth).clamp(-STAT_LIMIT, STAT_LIMIT))
    }
}

stored_as_they_are!(Numbers, [bool; 3]);

/// A rule's facts in a file.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedFacts {
    hero: Saved<HeroFacts>,
    /// The item, the tool, and the item that bends or reacts.
    items: Vec<Saved<Option<ItemFacts>>>,
    feature: Saved<Option<FeatureFacts>>,
    foe: Saved<Option<FoeFacts>>,
    locals: Vec<(Id<LocalVariable>, i64)>,
    sought: Option<char>,
    choice: Option<Id<Choice>>,
    verb: Option<Verb>,
    terrain: Option<Id<TerrainDef>>,
    replies: Saved<Vec<Reply>>,
}

fn items_in(facts: &Facts) -> Vec<Option<ItemFacts>> {
    ItemRole::VARIANTS.iter().map(|&role| facts.named_item(role).copied()).collect()
}

impl Stored for Facts {
    type Saved = SavedFacts;

    fn store(&self) -> SavedFacts {
        SavedFacts {
            hero: HeroFacts::store(&self.hero),
            items: items_in(self).store(),
            feature: self.feature.store(),
            foe: self.foe.store(),
            locals: self.locals.to_vec(),
            sought: self.sought,
            choice: self.choice,
            verb: self.verb,
            terrain: self.terrain,
            replies: self.replies.store(),
        }
    }

    fn restore(saved: SavedFacts) -> Self {
        let mut facts = Self::of_hero(Arc::new(HeroFacts::restore(saved.hero)))
            .beside(Stored::restore(saved.feature));
        ItemRole::VARIANTS
            .iter()
            .zip(saved.items)
            .for_each(|(&role, item)| facts.hold(role, Stored::restore(item)));
        (facts.foe, facts.locals, facts.replies) =
            (Stored::restore(saved.foe), saved.locals.into(), Stored::restore(saved.replies));
        (facts.sought, facts.choice, facts.verb, facts.terrain) =
            (saved.sought, saved.choice, saved.verb, saved.terrain);
        facts
    }

    fn visit_ids(&self, visit: &mut IdVisitor) {
        HeroFacts::visit_ids(&self.hero, visit);
        items_in(self).visit_ids(visit);
        self.feature.visit_ids(visit);
        self.foe.visit_ids(visit);
        self.terrain.visit_ids(visit);
        self.replies.visit_ids(visit);
    }
}
