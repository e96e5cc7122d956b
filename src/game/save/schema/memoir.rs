//! How the film and the story of a Descent are stored.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;

use super::{
    macros::schema,
    stored::{IdVisitor, Saved, Stored, stored_as_they_are},
};
use crate::{
    game::{
        events::{ActorEvent, ActorEventKind, AnchorPoint, Animation, Ending, Movement},
        grid::Direction,
        perception::Sighting,
        recording::{BoldGamble, FilmEntry, FilmedFeature, Memoir, Story, Take},
        world::{
            Attributes, Form, Health, HeroRole, InventoryEntry, KnownSquare, MagicEstimate, Mind,
            Uid,
        },
    },
    rules::{
        Attribute, Id, Item, Stat, Tone, Verb,
        defs::{
            AnimationDef, ClassDef, CounterDef, FloorDef, IntrinsicDef, ItemDef, MonsterDef,
            Outcome, RoleDef, SpriteDef, TerrainDef,
        },
        eval::FeatureFacts,
    },
};

stored_as_they_are!(f32);

schema! {
    struct Memoir { "story" => story: Story, "film" => film: Vec<Take> }
    struct Story {
        "seed" => seed: u64,
        "role" => role: Option<Id<RoleDef>>,
        "floor" => floor: Option<Id<FloorDef>>,
        "depth" => depth: i64,
        "level" => level: i64,
        "turn" => turn: i64,
        "score" => score: i64,
        "ending" => ending: Option<Ending>,
        "charms" => charms: Vec<Id<ItemDef>>,
        "intrinsics" => intrinsics: Vec<Id<IntrinsicDef>>,
        "boldest" => boldest: Option<BoldGamble>,
        "outcomes_met" => outcomes_met: BTreeSet<Id<Outcome>>,
        "charms_met" => charms_met: BTreeSet<Id<ItemDef>>,
        "intrinsics_met" => intrinsics_met: BTreeSet<Id<IntrinsicDef>>,
    }
    struct BoldGamble {
        "turn" => turn: i64,
        "hp" => hp: i64,
        "max_hp" => max_hp: i64,
        "stake" => stake: i64,
        "death" => chance_of_death: f64,
        "came" => came: Vec<String>,
    }

    enum FilmEntry {
        "Start" => Start(hero: Uid),
        "Size" => Size(size: IVec2),
        "Floor" => Floor(id: Option<Id<FloorDef>>),
        "Ground" => Ground(id: Id<TerrainDef>, squares: Vec<usize>),
        "Square" => Square(index: usize, square: KnownSquare),
        "Sight" => Sight(squares: Vec<usize>),
        "At" => At(square: IVec2),
        "Body" => Body(role: HeroRole, form: Option<Form>, attributes: Attributes),
        "Stat" => Stat(stat: Stat, value: i64),
        "Counters" => Counters(values: BTreeMap<Id<CounterDef>, i64>),
        "Has" => Has(id: Id<IntrinsicDef>, turns: Option<i64>),
        "Lacks" => Lacks(id: Id<IntrinsicDef>),
        "Item" => Item(entry: InventoryEntry),
        "Monster" => Monster(uid: Uid, square: IVec2, sighting: Sighting, plainly: bool),
        "Gone" => Gone(uid: Uid),
        "Beside" => Beside(features: Vec<FilmedFeature>),
        "Shot" => Shot,
        "Said" => Said(text: String, tone: Tone),
        "Outcome" => Outcome(id: Id<Outcome>),
        "Actor" => Actor(event: ActorEvent),
        "Animated" => Animated(animation: Animation),
        "Travelled" => Travelled,
    }
    struct FilmedFeature { "at" => square: IVec2, "is" => facts: FeatureFacts, "magic" => magic: MagicEstimate }
    struct InventoryEntry { "uid" => uid: Uid, "letter" => letter: char, "item" => item: Item, "equipped" => equipped: bool }
    enum Sighting {
        "Seen" => Seen(kind: Id<MonsterDef>, health: Health, mind: Mind),
        "Class" => Class(id: Id<ClassDef>),
        "Presence" => Presence,
    }
    struct ActorEvent { "who" => actor: Uid, "at" => square: IVec2, "did" => kind: ActorEventKind }
    enum ActorEventKind {
        "Did" => Did(verb: Verb),
        "Moved" => Moved(from: IVec2, how: Movement),
        "Struck" => Struck(foe: Uid),
        "StatChanged" => StatChanged(stat: Stat, by: i64),
        "AttributeChanged" => AttributeChanged(attribute: Attribute, by: i64),
        "Gained" => Gained(id: Id<IntrinsicDef>),
    }
    struct Animation {
        "id" => id: Id<AnimationDef>,
        "hero" => hero: AnchorPoint,
        "source" => source: AnchorPoint;
        optional
        "targets" => targets: Vec<AnchorPoint>,
        "subject" => subject: Option<Id<SpriteDef>>,
        "harm" => harm: f32,
        "aim" => aim: Option<Direction>
    }
    struct AnchorPoint { "at" => square: IVec2, "who" => actor: Option<Uid> }
}

/// A film is played with whatever the rules still define, so a save does not need the ids in it.
impl Stored for Take {
    type Saved = Vec<Saved<FilmEntry>>;

    fn store(&self) -> Self::Saved {
        self.iter().map(Stored::store).collect()
    }

    fn restore(saved: Self::Saved) -> Self {
        saved.into_iter().map(Stored::restore).collect()
    }

    fn visit_ids(&self, _visit: &mut IdVisitor) {}
}
