//! The data model, the rule language and exact odds. Nothing here knows of entities or rendering.

mod action;
pub(crate) mod defs;
pub(crate) mod engine;
mod fault;
mod id;
mod item;
pub(crate) mod item_name;
pub(crate) mod lang;
mod load;
mod named;
pub(crate) mod odds;
pub(crate) mod printable;
mod setting;
mod situation;
pub(crate) mod words;

pub(crate) use action::Action;
pub use defs::{
    Alignment, Attribute, BranchDef, ClassDef, CounterDef, DemoDef, FeatureDef, FloorDef,
    IntrinsicDef, ItemDef, LevelDef, MonsterDef, RoleDef, TerrainDef, Tone, Verb,
};
pub use fault::{Fault, Faults};
pub use id::{Id, Kind};
pub use item::{Beatitude, Item};
pub use lang::{Choice, Outcome, Stat};
pub use load::Packs;
pub(crate) use load::{Offer, Origin, Source, Stamp, Trees, decode, embedded_files};
pub use odds::{Chance, Odds, OddsRow, Repetition};
pub use setting::{Magic, Setting};
pub use situation::Situation;
pub use words::BadInput;

use defs::*;
use id::Registry;

/// Declares every section that a rules file may hold, and what an entry in it is called.
macro_rules! sections {
    ($($section:ident: $def:ty = $kind:literal,)*) => {
        /// A whole, validated set of rules, art and levels.
        #[derive(Debug, Default, Clone)]
        pub struct Rules {
            $(pub(crate) $section: Registry<$def>,)*
            warnings: Vec<Fault>,
            /// How the files stood just before they were read.
            pub(crate) stamp: Stamp,
            /// A checksum of their text, which spares a recording from being tried again while it is the same.
            pub(crate) fingerprint: u32,
            /// Where the base rules came from, and then each pack in order.
            pub(crate) origins: Vec<Origin>,
        }

        $(impl Kind for $def {
            const KIND: &'static str = $kind;
        })*

        impl Rules {
            /// Each section's name, with the kind of its entries.
            const SECTIONS: &[(&str, &str)] = &[$((stringify!($section), $kind),)*];

            fn define(&mut self, kind: &str, id: &str, entry: load::Reader) -> Result<(), Fault> {
                match kind {
                    $($kind => self.$section.insert(Id::new(id), entry.read()?),)*
                    _ => {}
                }
                Ok(())
            }

            fn lacks(&self, kind: &str, id: &str) -> bool {
                match kind {
                    $($kind => self.$section.get(Id::new(id)).is_none(),)*
                    _ => false,
                }
            }

            /// Keeps definitions that only `older` has, for the things in play that still use them.
            pub(crate) fn retire_missing(&mut self, older: &Self) {
                $(self.$section.retire_missing(&older.$section);)*
            }
        }
    };
}

sections! {
    rules: RuleDef = "rule",
    formulas: FormulaDef = "formula",
    messages: MessageDef = "message",
    tags: TagDef = "tag",
    classes: ClassDef = "class",
    attributes: AttributeDef = "attribute",
    hunger: HungerDef = "hunger state",
    counters: CounterDef = "counter",
    intrinsics: IntrinsicDef = "intrinsic",
    roles: RoleDef = "role",
    items: ItemDef = "item",
    monsters: MonsterDef = "monster",
    features: FeatureDef = "feature",
    terrains: TerrainDef = "terrain",
    levels: LevelDef = "level",
    exhibits: ExhibitDef = "exhibit",
    demos: DemoDef = "demo",
    branches: BranchDef = "branch",
    floors: FloorDef = "floor",
    regions: RegionDef = "region",
    lots: LotDef = "lot",
    tips: TipDef = "tip",
    colors: ColorDef = "color",
    sprites: SpriteDef = "sprite",
    effects: EffectDef = "effect",
}

impl Rules {
    pub(crate) fn attribute(&self, attribute: Attribute) -> &AttributeDef {
        &self.attributes[attribute.id()]
    }

    /// The ids in `value` that these rules do not define.
    pub(crate) fn missing_from(&self, value: &impl serde::Serialize) -> Vec<String> {
        // With the names of types written out, every id reads `kind("id")`.
        let style = ron::ser::PrettyConfig::new().struct_names(true).depth_limit(0);
        let text = ron::ser::to_string_pretty(value, style).unwrap_or_default();
        let mentions = text.match_indices("(\"").filter_map(|(at, _)| {
            let kind = text[..at].rsplit(|letter: char| !letter.is_alphanumeric()).next()?;
            Some((kind, text[at + 2..].split('"').next()?))
        });
        mentions.filter(|(kind, id)| self.lacks(kind, id)).map(|(_, id)| id.to_owned()).collect()
    }

    /// What being so well or ill fed adds to Strength.
    pub(crate) fn strength_from_hunger(&self, nutrition: i64) -> i64 {
        self.hunger_at(nutrition).map_or(0, |hunger| hunger.strength.into())
    }

    /// The fullest hunger state that `nutrition` reaches, or else the emptiest.
    pub(crate) fn hunger_at(&self, nutrition: i64) -> Option<&HungerDef> {
        let states = || self.hunger.values();
        let reached = states().filter(|state| nutrition >= state.from);
        reached.max_by_key(|state| state.from).or_else(|| states().min_by_key(|state| state.from))
    }
}
