//! The ids that the engine itself looks up. Loading fails unless the rules define every one.

use std::sync::LazyLock;

use strum::{IntoStaticStr, VariantArray};

use super::{
    animation::AnimationDef,
    art::{ActingState, ColorDef, SpriteDef},
    dungeon::FloorDef,
    hero::{Attribute, AttributeDef},
    item::ItemDef,
    label::{Label, LabelDef},
    level::LevelDef,
    rule::{FormulaDef, MessageDef, RuleDef},
    sound::{AcousticsDef, SoundDef},
    variable::LocalVariable,
    verb::{Verb, VerbDef},
};
use crate::rules::{
    id::{Id, Kind},
    text::Named,
};

/// The ids of the rules that the engine runs when something happens, such as `hero_attacks`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum EngineRule {
    EachTurn,
    HeroAttacks,
    HeroKills,
    HeroProvokes,
    HeroFallsIn,
    HeroStarts,
    HeroArrives,
    HeroLeaves,
    HeroWaits,
    HeroReflects,
    HeroLosesItem,
    ItemSinks,
    FoeMisses,
    OldSaveOpens,
}

/// The ids of the formulas from which the engine takes its numbers, such as `armour_class`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum EngineFormula {
    Score,
    StartingHp,
    StartingAttributes,
    StartingAttributeCap,
    ExperienceForLevel,
    MaxLevel,
    LuckLimit,
    ArmourClass,
    FullStomach,
    ActionCost,
    HeroSpeed,
    Stumbles,
    ExerciseCounts,
    ExerciseLimit,
    ExerciseInterval,
    ExerciseShows,
    MonsterLevel,
    MonsterHp,
    MonsterHeals,
    MonsterWakes,
    MonsterCalms,
    MonsterFindsYou,
    MonsterWanders,
    MonsterHits,
    MonsterHitsMonster,
    MonsterHunts,
    MonsterBrawls,
    MonsterSprings,
    PetFollows,
    FormHp,
    DonationStep,
    FormTurns,
    BeamRange,
    DamageTaken,
    TheftWeight,
    WishMaxPlus,
    HealthIsLow,
    CanTakeStairs,
}

/// The ids of the messages that the engine itself shows, such as `nothing_here`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum EngineMessage {
    Unseen,
    Misadventure,
    NoFeature,
    CannotDo,
    NotCarried,
    CannotForce,
    SomethingThere,
    AskAttack,
    AskWater,
    YouSee,
    NothingHere,
    PackFull,
    Dropped,
    Equipped,
    Unequipped,
    Stuck,
    Received,
    WishDeclined,
    AskWhere,
    AskForm,
    Reverted,
    Unmasked,
    Swapped,
    Brawls,
    Perishes,
    Wakes,
    Drowns,
    Stumbled,
    ClimbedOut,
    AttributeUp,
    AttributeDown,
    Died,
    Refilled,
    BasinRefilled,
    Tidied,
    OnlyAShow,
    FightsAreReal,
    FightsAreShows,
    Reloaded,
    NoStairs,
    Salvaged,
    Resumed,
    LeftOut,
    Explored,
    NoWay,
    NoEnemy,
    InTheWay,
    InDanger,
    Rested,
    StillUnwell,
    StairsOutOfReach,
    WayIsShut,
    LandsAtFeet,
    SummonedUnseen,
    Addled,
    AddledWarning,
    LowHealth,
    LowHealthWarning,
    CouldKill,
    RiskWarning,
    LossWarning,
    ReachWarning,
    UnseenWarning,
    UnsafeToStrike,
    BehindTheDoor,
    Dying,
    DyingWarning,
    HelplessWarning,
    ComingDown,
    EnemyAppears,
    SleeperAppears,
    SightAppears,
    Wounded,
    Displaced,
    Transformed,
    NeverMind,
}

/// The ids of the animations that the engine itself plays, such as `hero_hurt`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum EngineAnimation {
    HeroHurt,
    HeroDies,
    FoeStrikes,
    FoeHurt,
    FoeDies,
    Drown,
    WishGranted,
    Refill,
    IntrinsicGained,
    IntrinsicLost,
    Revert,
    Salvage,
    Unmasked,
    Ripple,
    WetStep,
    StageEntrance,
    StageExit,
    Title,
}

/// The ids of the sounds that the engine itself plays, such as `door`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum EngineSound {
    Step,
    Waft,
    Door,
    Stairs,
    PutDown,
    Handle,
    Coin,
    Boon,
    Bane,
    Change,
    Button,
    MenuOpen,
    MenuMove,
    MenuBack,
    TitleTheme,
    WinTheme,
    DeathTheme,
}

/// The ids of the acoustics that the engine itself applies.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum EngineAcoustics {
    /// Also those of any floor that names none.
    Hall,
    /// Those of an animation that has a `peak`, and names none.
    SetPiece,
}

/// The states of a sprite that the engine itself shows. No sprite has to have them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum EngineState {
    Walk,
    Swim,
    Float,
    Sleep,
    Die,
}

/// The ids of the sprites that the engine itself draws, such as `cursor`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum EngineSprite {
    #[strum(serialize = "valkyrie")]
    Hero,
    #[strum(serialize = "icon_unknown")]
    Unknown,
    #[strum(serialize = "icon_sleep")]
    Asleep,
    #[strum(serialize = "icon_fear")]
    Fleeing,
    #[strum(serialize = "icon_peace")]
    Peaceful,
    #[strum(serialize = "icon_tame")]
    Tame,
    Cursor,
    Shadow,
    Wake,
    Bedrock,
}

/// The ids of the interface's frames, such as `skin_panel`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case", prefix = "skin_")]
pub(crate) enum SkinSprite {
    Panel,
    Plate,
    Button,
    ButtonLit,
    Slot,
    SlotLit,
    Portrait,
}

/// The ids of the pictures on buttons, such as `button_quaff`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case", prefix = "button_")]
pub(crate) enum ButtonSprite {
    Inventory,
    Explore,
    Fight,
    Menu,
    Controls,
    Stairs,
    Rest,
    Wait,
    Map,
    Powers,
    Look,
    Back,
    Previous,
    Next,
    Pause,
    Step,
    Slow,
    Loop,
    Tidy,
    Fights,
    Intrinsics,
    Gallery,
    More,
}

/// The ids of the interface's small icons, such as `icon_health`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case", prefix = "icon_")]
pub(crate) enum IconSprite {
    Health,
    Food,
    Experience,
    Gold,
    Luck,
    Armour,
    Pointer,
    Tick,
    Arrow,
    EmptySlot,
}

/// The ids of the pictures at the end of a Descent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case", prefix = "ending_")]
pub(crate) enum EndingSprite {
    Death,
    Victory,
}

/// The ids of the colours of the interface, and of light that comes from no feature.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum ThemeColor {
    Ambient,
    Memory,
    Presence,
    BedrockLight,
    #[strum(serialize = "stone0")]
    Ink,
    #[strum(serialize = "stone1")]
    Panel,
    #[strum(serialize = "stone2")]
    Raised,
    #[strum(serialize = "stone3")]
    Edge,
    #[strum(serialize = "stone5")]
    Faint,
    #[strum(serialize = "stone6")]
    Plain,
    #[strum(serialize = "stone7")]
    Bright,
    #[strum(serialize = "water0")]
    Heading,
    #[strum(serialize = "magic0")]
    Chosen,
    #[strum(serialize = "magic1")]
    ChosenEdge,
    #[strum(serialize = "water4")]
    Accent,
    #[strum(serialize = "moss3")]
    Good,
    #[strum(serialize = "fire0")]
    Blood,
    #[strum(serialize = "fire2")]
    Bad,
    #[strum(serialize = "fire3")]
    Warm,
    #[strum(serialize = "fire4")]
    Gold,
    #[strum(serialize = "magic3")]
    Arcane,
}

/// The ids of the levels that the engine loads by name: for the Hall (the sandbox), trials and the Gallery.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum EngineLevel {
    Hall,
    Trial,
    Gallery,
}

/// The id of the floor on which a Descent (the dungeon game) begins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum EngineFloor {
    First,
}

/// The ids of the items that the Hall's sandbox controls give and take away.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum EngineItem {
    #[strum(serialize = "amulet_of_yendor")]
    Amulet,
}

/// The `$` variables that the engine hands to formulas.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum FormulaInput {
    X,
    Y,
    Distance,
    Doors,
    Nth,
    Damage,
    Value,
    Tally,
    Wisdom,
    Worn,
    Gap,
    SameBranch,
    Weight,
}

/// Gives each enum an `id`, and lists the ids that the rules must define.
macro_rules! ids_of {
    ($($names:ident => $kind:ty,)*) => {
        $(impl $names {
            pub(crate) fn id(self) -> Id<$kind> {
                static IDS: LazyLock<Vec<Id<$kind>>> =
                    LazyLock::new(|| $names::names().map(Id::new).collect());
                IDS[self as usize]
            }
        })*

        /// The kind and the id of everything that the engine looks up.
        pub(crate) fn engine_ids() -> impl Iterator<Item = (&'static str, &'static str)> {
            Verb::REQUIRED.into_iter().map(|verb| (VerbDef::KIND, verb.id()))$(.chain($names::names().map(|id| (<$kind>::KIND, id))))*
        }
    };
}

ids_of! {
    EngineRule => RuleDef,
    EngineFormula => FormulaDef,
    EngineMessage => MessageDef,
    EngineAnimation => AnimationDef,
    EngineSound => SoundDef,
    EngineAcoustics => AcousticsDef,
    EngineSprite => SpriteDef,
    SkinSprite => SpriteDef,
    ButtonSprite => SpriteDef,
    IconSprite => SpriteDef,
    EndingSprite => SpriteDef,
    Label => LabelDef,
    EngineState => ActingState,
    ThemeColor => ColorDef,
    EngineLevel => LevelDef,
    EngineFloor => FloorDef,
    EngineItem => ItemDef,
    FormulaInput => LocalVariable,
    Attribute => AttributeDef,
}
