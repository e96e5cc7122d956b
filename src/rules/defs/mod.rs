//! The types that rules files deserialise into: one for each section, and the steps and expressions within them.
//!
//! Definitions name each other by `Id`, so the files of this folder may import each other both ways.

mod animation;
mod art;
mod ask;
mod class;
mod counter;
mod dungeon;
mod engine_ids;
mod expr;
mod expr_parser;
mod feature;
mod gallery;
mod hall;
mod hero;
mod influence;
mod intrinsic;
mod item;
mod keyframes;
mod label;
mod level;
mod monster;
mod readout;
mod rule;
mod sound;
mod step;
mod step_parts;
mod template;
mod terrain;
mod trigger;
mod variable;
mod verb;
mod walk;

pub(crate) use animation::{
    Anchor, AnimationDef, AnimationPart, CameraPart, Gait, PartKind, ParticlesPart, PerTargetParts,
    PosePart, RaysPart, RingPart, SourceSide, SpritePart,
};
pub(crate) use art::{
    ActingState, Appearance, ColorDef, ImageRect, KeyGrid, LightDef, Picture, SpriteDef, StateDef,
    TILE,
};
pub(crate) use ask::{Ask, AskOption, ItemDraw, Wanted};
pub(crate) use class::{ClassDef, DetectionKind, TagDef};
pub(crate) use counter::{CounterDef, CounterOwner, CounterValues};
pub(crate) use dungeon::{
    BranchDef, FloorDef, Placement, RegionDef, SpawnTableDef, StageDef, TipDef,
};
pub(crate) use engine_ids::{
    ButtonSprite, EndingSprite, EngineAcoustics, EngineAnimation, EngineFloor, EngineFormula,
    EngineItem, EngineLevel, EngineMessage, EngineRule, EngineSound, EngineSprite, EngineState,
    FormulaInput, IconSprite, SkinSprite, ThemeColor, engine_ids,
};
pub(crate) use expr::{Expr, Operator, Predicate, Term};
#[cfg(test)]
pub(crate) use expr_parser::FUNCTIONS;
pub(crate) use feature::{Barrier, FeatureDef};
pub(crate) use gallery::{DemoDef, DemoStep, ExhibitDef, ReelDef};
pub(crate) use hall::{HallTableDef, TourGoal, TourStopDef};
pub use hero::Attribute;
pub(crate) use hero::{Alignment, AttributeDef, HungerDef, RoleDef};
pub(crate) use influence::{Bend, Bending, Influence, Keep, Reaction, RuleEvent};
pub(crate) use intrinsic::{Ability, IntrinsicDef, IntrinsicDuration, IntrinsicSource};
#[cfg(test)]
pub(crate) use item::ItemQuestion;
pub(crate) use item::{Beatitude, ItemDef};
pub(crate) use keyframes::Keyframes;
pub(crate) use label::{Label, LabelDef};
pub(crate) use level::{LevelDef, SquareDef};
#[cfg(test)]
pub(crate) use monster::Attack;
pub(crate) use monster::{AttackRange, MonsterDef};
pub(crate) use readout::{GaugeDef, NoteDef};
pub use rule::Tone;
pub(crate) use rule::{FormulaDef, MessageDef, RuleDef};
pub(crate) use sound::{AcousticsDef, Samples, SoundDef, SoundLayer, Timbre};
pub(crate) use step::{Choice, Flood, FrightenTarget, Outcome, PlaceAt, Placed, Report, Row, Step};
pub(crate) use template::{Placeholder, Template, TemplatePiece};
pub(crate) use terrain::{Ambience, Footing, TerrainArt, TerrainDef};
pub(crate) use trigger::{Hook, Trigger, Triggers};
pub use variable::Stat;
pub(crate) use variable::{
    FoeField, FountainFlag, Holder, ItemField, ItemRole, LocalVariable, STAT_LIMIT, Var,
};
pub use verb::Verb;
#[cfg(test)]
pub(crate) use verb::VerbTarget;
pub(crate) use verb::{AimKind, ItemsTaken, PlaceTaken, Takes, VerbDef, VerbMenu};
pub(crate) use walk::{Visit, Walk};
