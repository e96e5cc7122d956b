//! `Rules`: every definition, by section and id.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{Arc, OnceLock, atomic::AtomicUsize},
};

use bevy::platform::collections::HashMap;
use fixedbitset::FixedBitSet;
use serde::{Deserialize, Deserializer};

use super::{
    defs::{
        AcousticsDef, AnimationDef, AttributeDef, BranchDef, ClassDef, ColorDef, CounterDef,
        DemoDef, ExhibitDef, FeatureDef, FloorDef, FormulaDef, GaugeDef, HallTableDef, HungerDef,
        IntrinsicDef, ItemDef, LabelDef, LevelDef, MessageDef, MonsterDef, NoteDef, ReelDef,
        RegionDef, RoleDef, Row, RuleDef, RuleEvent, SoundDef, SpawnTableDef, SpriteDef, StageDef,
        TagDef, TerrainDef, TipDef, TourStopDef, VerbDef,
    },
    fault::{Fault, Span},
    id::{Id, Kind, Registry},
    origin::{FileStamps, PackLocation, PackOrigin, SourceLines},
};

/// Declares every section that a rules file may hold, and what an entry in it is called.
macro_rules! sections {
    ($($field:ident: $def:ty = $kind:literal in $section:literal,)*) => {
        /// A whole, validated set of rules, art, sounds and levels.
        #[derive(Debug, Default, Clone)]
        pub struct Rules {
            $(pub(crate) $field: Registry<$def>,)*
            pub(super) warnings: Vec<Fault>,
            /// The files' sizes and times just before they were read.
            pub(crate) stamp: FileStamps,
            /// A checksum of the files' text. While it is unchanged, a recording need not be checked again.
            pub(crate) fingerprint: u32,
            pub(crate) media: MediaChecksums,
            /// Where the base rules came from, and then each pack in order.
            pub(crate) origins: Vec<PackOrigin>,
            /// Each letter in the rules' text that is not ASCII, with the first text that has it.
            pub(crate) rare_letters: BTreeMap<char, Span>,
            /// Where each definition that has steps was written, by its kind and its id.
            pub(crate) lines: HashMap<(&'static str, String), SourceLines>,
            /// Where the id of each definition that `check` may warn of was last written, by its kind and its id.
            pub(super) places: HashMap<(&'static str, String), Span>,
            /// A cache of [`Rules::usage`].
            pub(super) usage: OnceLock<Usage>,
            /// The work that all weighings together may still do, if that is limited, as it is in `check`.
            pub(crate) allowance: Option<Arc<AtomicUsize>>,
        }

        $(impl Kind for $def { const KIND: &'static str = $kind; })*

        impl Rules {
            /// Each section's name, with the kind of its entries, such as `("items", "item")`.
            pub(super) const SECTIONS: &[(&str, &str)] = &[$(($section, $kind),)*];

            pub(super) fn define<'a>(
                &mut self,
                kind: &str,
                id: &str,
                entry: impl Deserializer<'a, Error = Fault>,
            ) -> Result<(), Fault> {
                match kind {
                    $($kind => self.$field.insert(Id::new(id), Deserialize::deserialize(entry)?),)*
                    _ => {}
                }
                Ok(())
            }

            /// Whether `kind` is that of a section, and the section has no such `id`.
            pub(crate) fn lacks(&self, kind: &str, id: &str) -> bool {
                match kind {
                    $($kind => self.$field.get(Id::new(id)).is_none(),)*
                    _ => false,
                }
            }

            /// Keeps definitions that only `older` has, for the things in play that still use them.
            pub(crate) fn retire_missing(&mut self, older: &Self) {
                $(self.$field.retire_missing(&older.$field);)*
                self.usage.take();
            }
        }
    };
}

sections! {
    rules: RuleDef = "rule" in "rules",
    formulas: FormulaDef = "formula" in "formulas",
    messages: MessageDef = "message" in "messages",
    labels: LabelDef = "label" in "labels",
    verbs: VerbDef = "verb" in "verbs",
    tags: TagDef = "tag" in "tags",
    classes: ClassDef = "class" in "classes",
    attributes: AttributeDef = "attribute" in "attributes",
    hunger: HungerDef = "hunger state" in "hunger",
    counters: CounterDef = "counter" in "counters",
    intrinsics: IntrinsicDef = "intrinsic" in "intrinsics",
    roles: RoleDef = "role" in "roles",
    items: ItemDef = "item" in "items",
    monsters: MonsterDef = "monster" in "monsters",
    features: FeatureDef = "feature" in "features",
    terrains: TerrainDef = "terrain" in "terrains",
    levels: LevelDef = "level" in "levels",
    exhibits: ExhibitDef = "exhibit" in "exhibits",
    demos: DemoDef = "demo" in "demos",
    reels: ReelDef = "reel" in "reels",
    tables: HallTableDef = "table" in "tables",
    tour: TourStopDef = "tour stop" in "tour",
    branches: BranchDef = "branch" in "branches",
    stages: StageDef = "stage" in "stages",
    floors: FloorDef = "floor" in "floors",
    regions: RegionDef = "region" in "regions",
    lots: SpawnTableDef = "lot" in "lots",
    tips: TipDef = "tip" in "tips",
    gauges: GaugeDef = "gauge" in "gauges",
    notes: NoteDef = "note" in "notes",
    colors: ColorDef = "color" in "colors",
    sprites: SpriteDef = "sprite" in "sprites",
    animations: AnimationDef = "effect" in "effects",
    sounds: SoundDef = "sound" in "sounds",
    acoustics: AcousticsDef = "acoustic" in "acoustics",
}

/// Checksums of all that the sprites, and the sounds, are made from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct MediaChecksums {
    pub art: u32,
    pub sounds: u32,
}

/// Which of the language's costlier powers the rules use at all, so that play need not look for the others.
#[derive(Debug, Clone)]
pub(crate) struct Usage {
    pub asks: bool,
    pub bends: bool,
    /// The rows that a bend names, by their ids' indices, and whether any bend picks rows by their tone.
    pub bent_rows: FixedBitSet,
    pub bends_by_tone: bool,
    /// Each event that anything reacts to.
    pub events: Vec<RuleEvent>,
    /// Whether any feature, item or terrain has steps for `Turn`.
    pub ticks: bool,
    /// Whether any feature or terrain has steps for `Trodden`.
    pub treads: bool,
    /// Whether a monster's move may read `sees`, `watched_by` or `danger`.
    pub moves_read_company: bool,
    /// Whether any counter is a floor's or the game's.
    pub counts_on_the_world: bool,
    /// The intrinsics that bend or react, in the order of their ids.
    pub influential: Vec<Id<IntrinsicDef>>,
    /// The items that bend or react, by their ids' indices.
    pub influential_items: FixedBitSet,
}

impl Usage {
    pub(crate) fn reacts(&self) -> bool {
        !self.events.is_empty()
    }

    pub(crate) fn reacts_to(&self, event: RuleEvent) -> bool {
        self.events.contains(&event)
    }

    pub(crate) fn may_bend(&self, row: &Row) -> bool {
        self.bent_rows.contains(row.id.index()) || self.bends_by_tone && row.label.is_some()
    }
}

impl Rules {
    /// The packs that the player chose, in the order chosen.
    fn chosen_packs(&self) -> impl Iterator<Item = &PackOrigin> {
        let mut chosen: Vec<_> = self.origins.iter().filter(|it| it.chosen.is_some()).collect();
        chosen.sort_by_key(|it| it.chosen);
        chosen.into_iter()
    }

    /// Points `fault` at the definition of this kind and id.
    pub(crate) fn placed(&self, fault: Fault, (kind, id): (&'static str, &str)) -> Fault {
        self.places.get(&(kind, id.to_owned())).into_iter().fold(fault, Fault::at)
    }

    /// The names of the chosen packs, which is how a save refers to them.
    pub(crate) fn pack_names(&self) -> Vec<String> {
        self.chosen_packs().map(|it| it.name.clone()).collect()
    }

    /// The absolute paths of the chosen packs that were given as folders.
    pub(crate) fn pack_folders(&self) -> Vec<PathBuf> {
        let folders = self.chosen_packs().filter(|it| it.source == PackLocation::Folder);
        folders.filter_map(|it| std::path::absolute(it.folder.as_ref()?).ok()).collect()
    }
}

impl Rules {
    pub(super) fn section_of(kind: &str) -> &'static str {
        Self::SECTIONS.iter().find(|(_, known)| *known == kind).map_or("", |(section, _)| section)
    }
}
