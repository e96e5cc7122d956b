//! How entities are stored: the hero, monsters, features and items.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    macros::schema,
    stored::{IdVisitor, Saved, Stored},
};
use crate::{
    game::{
        crystal_ball::{Charges, CrystalBall},
        fountain::Fountain,
        intrinsics::IntrinsicSources,
        inventory::InventoryLetter,
        items::SituationItem,
        state::{EntityState, StateComponent},
        summon::Visiting,
        world::{
            Attributes, Counters, Energy, Equipped, Experience, Feature, Form, Health, Hero,
            HeroRole, Hidden, Holding, LevelId, Luck, MagicEstimate, Mind, Monster, Nutrition,
            OwnCounters, Position, Purse, PutDown, Score, Sensed, Uid,
        },
    },
    rules::{
        Id, Item, ItemStack,
        defs::{
            Alignment, CounterDef, CounterValues, FeatureDef, IntrinsicDef, MonsterDef, RoleDef,
        },
        odds::Chance,
    },
};

schema! {
    enum StateComponent {
        "Hero" => Hero(it: Hero),
        "Calling" => HeroRole(it: HeroRole),
        "Attributes" => Attributes(it: Attributes),
        "Experience" => Experience(it: Experience),
        "Luck" => Luck(it: Luck),
        "Purse" => Purse(it: Purse),
        "Nutrition" => Nutrition(it: Nutrition),
        "Counters" => Counters(it: Counters),
        "OwnCounters" => OwnCounters(it: OwnCounters),
        "Sources" => IntrinsicSources(it: IntrinsicSources),
        "Form" => Form(it: Form),
        "Monster" => Monster(it: Monster),
        "Mind" => Mind(it: Mind),
        "Visitor" => Visiting(it: Visiting),
        "Holding" => Holding(it: Holding),
        "Sensed" => Sensed(it: Sensed),
        "Health" => Health(it: Health),
        "Energy" => Energy(it: Energy),
        "Feature" => Feature(it: Feature),
        "Fountain" => Fountain(it: Fountain),
        "Suspicion" => MagicEstimate(it: MagicEstimate),
        "Hidden" => Hidden(it: Hidden),
        "Item" => ItemStack(it: ItemStack),
        "CrystalBall" => CrystalBall(it: CrystalBall),
        "Charges" => Charges(it: Charges),
        "Letter" => InventoryLetter(it: InventoryLetter),
        "Equipped" => Equipped(it: Equipped),
        "PutDown" => PutDown(it: PutDown),
        "Subject" => SituationItem(it: SituationItem),
        "Position" => Position(it: Position),
    }

    struct Uid(u32)
    struct LevelId(u16)
    struct Position { "level" => level: LevelId, "square" => square: IVec2 }
    struct Health { "hp" => hp: i64, "max" => max: i64 }
    struct Energy(i64)

    struct Hero()
    struct HeroRole { "role" => id: Option<Id<RoleDef>>, "alignment" => alignment: Alignment }
    struct Attributes([Score; 6])
    struct Score { "current" => current: i64, "peak" => peak: i64, "training" => training: i64 }
    struct Experience { "level" => level: i64, "points" => points: i64 }
    struct Luck(i64)
    struct Purse(i64)
    struct Nutrition(i64)
    struct Counters(BTreeMap<Id<CounterDef>, i64>)
    struct OwnCounters(CounterValues)
    struct IntrinsicSources {
        "permanent" => permanent: BTreeSet<Id<IntrinsicDef>>,
        "timed" => timed: BTreeMap<Id<IntrinsicDef>, i64>,
        "forfeited" => forfeited: BTreeSet<Id<IntrinsicDef>>,
        "hushed" => silenced: Vec<Id<IntrinsicDef>>,
    }
    struct Form { "kind" => kind: Id<MonsterDef>, "turns" => turns: i64, "own" => own: Health }

    struct Monster { "kind" => kind: Id<MonsterDef>, "level" => level: i64 }
    struct Mind {
        "hostile" => hostile: bool,
        "asleep" => asleep: bool,
        "tame" => tame: bool,
        "hidden" => hidden: bool,
        "fleeing" => fleeing: i64,
        "wronged" => wronged: bool,
        "quarry" => quarry: Option<IVec2>,
    }
    struct Visiting()
    struct Holding()
    struct Sensed { "until" => until: i64, "class" => class: bool }

    struct Feature { "kind" => kind: Id<FeatureDef> }
    struct Fountain { "magic" => magic: bool, "looted" => looted: bool, "warned" => warned: bool }
    struct Hidden()

    struct CrystalBall { "charges" => charges: i64 }
    struct Charges(i64)
    struct InventoryLetter(char)
    struct Equipped()
    struct PutDown()
    struct SituationItem()
}

/// One entity in a file. An item's `Charges` are written inside its `Item`.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedEntity {
    uid: Saved<Uid>,
    carrier: Saved<Option<Uid>>,
    parts: Vec<SavedComponent>,
}

/// One component of an entity in a file.
type SavedComponent = Saved<StateComponent>;

impl Stored for EntityState {
    type Saved = SavedEntity;

    fn store(&self) -> SavedEntity {
        let charges = self.parts.iter().find_map(|part| {
            if let StateComponent::Charges(it) = part { Some(it.0) } else { None }
        });
        let parts = self.parts.iter().filter_map(|part| match *part {
            StateComponent::ItemStack(stack) => Some(SavedComponent::ItemStack(
                Item { stack, charges: charges.unwrap_or(0) }.store(),
            )),
            StateComponent::Charges(_) => None,
            _ => Some(part.store()),
        });
        SavedEntity { uid: self.uid.store(), carrier: self.carrier.store(), parts: parts.collect() }
    }

    fn restore(SavedEntity { uid, carrier, parts }: SavedEntity) -> Self {
        let is_a_ball = parts.iter().any(|part| matches!(part, SavedComponent::CrystalBall(_)));
        let charges = parts.iter().find_map(|part| match part {
            SavedComponent::ItemStack(item) if !is_a_ball => {
                Some(StateComponent::Charges(Charges(item.charges)))
            }
            _ => None,
        });
        let parts = parts.into_iter().map(StateComponent::restore).chain(charges).collect();
        Self { uid: Stored::restore(uid), carrier: Stored::restore(carrier), parts }
    }

    fn visit_ids(&self, visit: &mut IdVisitor) {
        self.parts.visit_ids(visit);
    }
}

/// A chance in a file: a fraction such as `"1/7"`, or `"?"` if it cannot be calculated.
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct SavedChance(Option<Chance>);

impl From<SavedChance> for String {
    fn from(saved: SavedChance) -> Self {
        saved.0.map_or_else(|| "?".to_owned(), |chance| chance.to_string())
    }
}

impl TryFrom<String> for SavedChance {
    type Error = num_rational::ParseRatioError;

    fn try_from(fraction: String) -> Result<Self, Self::Error> {
        (fraction != "?").then(|| fraction.parse()).transpose().map(Self)
    }
}

impl Stored for MagicEstimate {
    type Saved = SavedChance;

    fn store(&self) -> SavedChance {
        SavedChance(self.0.clone())
    }

    fn restore(saved: SavedChance) -> Self {
        Self(saved.0)
    }
}
