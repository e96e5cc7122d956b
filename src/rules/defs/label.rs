//! The words of the interface. `assets/text/labels.ron` has their text.

use serde::Deserialize;
use strum::{IntoStaticStr, VariantArray};

use super::{
    hero::{Alignment, Attribute},
    intrinsic::IntrinsicDuration,
    verb::Verb,
};
use crate::rules::id::Id;

/// The text of one [`Label`].
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LabelDef {
    pub id: Id<LabelDef>,
    pub text: String,
}

impl LabelDef {
    /// The text in pieces: each is some plain text, and the name in braces that follows it, if any.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.text.split_inclusive('}').map(|piece| {
            let named = piece.strip_suffix('}').and_then(|it| it.rsplit_once('{'));
            named.map_or((piece, None), |(plain, name)| (plain, Some(name)))
        })
    }
}

/// Declares each label, with the names of the values that the interface gives it, in order.
macro_rules! labels {
    ($($label:ident $(($($value:ident),*))?,)*) => {
        /// The ids of the labels that the interface shows, such as `inventory_title`.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
        #[strum(serialize_all = "snake_case")]
        pub(crate) enum Label {
            $($label,)*
        }

        impl Label {
            pub(crate) fn value_names(self) -> &'static [&'static str] {
                match self {
                    $(Self::$label => &[$($(stringify!($value)),*)?],)*
                }
            }
        }
    };
}

labels! {
    // Verbs, alignments, attributes and directions
    VerbQuaff, VerbDip, VerbApply, VerbInvoke, VerbRead, VerbEat, VerbZap, VerbSit, VerbEquip,
    VerbTake, VerbPray, VerbDonate, VerbGaze, Lawful, Neutral, Chaotic, ShortStr, ShortDex,
    ShortCon, ShortInt, ShortWis, ShortCha, North, East, South, West, NorthEast, SouthEast,
    SouthWest, NorthWest,

    // The bar of buttons
    Apply, Cancel, CloseTheMap, Controls, Dip, Explore, Fight, GoThere, Help, Inventory, Look, Map,
    Menu, Odds, PickAPlace, Powers, Quaff, Rest, StairsDown, StairsUp, StopLooking, Take, Wait,
    WalkThere,

    // The hero's panel
    ArmourClass(value), InThisShape(turns), LuckFigure(value), NoRole, Standing(alignment, level),

    // The corner of the window
    AtDepth(depth), Footnote(place, turn, seed), InTown(depth), MorePacks(count),
    RulesInForce(place),

    // The odds
    DeadlyElsewhere(count), ForAWhile, KnownMagic, KnownNotMagic, MagicUnweighed,
    MaybeMagic(chance), NewRow, NoOddsNote, NoOddsTitle, OddsPage(nth, pages, warning),
    OddsTitle(verb), WhatCameUp,

    // Tooltips
    Detected(thing), HasNoBlow, ItHitsYou(chance), LeadsTo(floor),
    MonsterHealth(monster, mood, hp, max), MoodAsleep, MoodFleeing, MoodHiding, MoodPeaceful,
    MoodTame, Remembered, SomethingUnseen, Unexplored, YouHitIt(chance, its),

    // Words over the world
    Luck, Tip, UnitFood, UnitGold, UnitHp, UnitLevel, You, YouAreHere,

    // Faults
    Hide, MoreFaults(first, last, total), PackChoiceFaulty, RuleWentWrong, RulesNotReloaded,
    SettingsFaulty, SettingsNotKept(cause),

    // Commands and their help
    Faster, HelpApply, HelpControls, HelpDip, HelpDown, HelpEast, HelpEat, HelpExplore, HelpFight,
    HelpHelp, HelpIntrinsics, HelpLook, HelpMap, HelpMessages, HelpNorth, HelpNorthEast,
    HelpNorthWest, HelpOdds, HelpPack, HelpPowers, HelpQuaff, HelpRead, HelpRest, HelpSit,
    HelpSouth, HelpSouthEast, HelpSouthWest, HelpTake, HelpUp, HelpWait, HelpWest, HelpZap,
    HelpZoomIn, HelpZoomOut, NextScene, Pause, PlayAgain, PreviousScene, SceneList, Slow, Slower,
    StepOnce, ToTheTitle,

    // Ways out of a menu
    Back, Decline, No,

    // Aiming
    FarOffPlaces, NothingElse, SeekNote, SeekTitle, UseOnTitle, Yourself, ZapNote, ZapTitle,

    // The end of a Descent
    DescendAgain, EndingStory(prefix, cause, floor, level, turn, seed), GoToTheTitle,
    LuckSummary(tries, good, good_promised, bad, bad_promised), NeverTried,
    OutcomeTally(came, promised), TheCause, YouHaveDied, YouHaveWon,

    // The Hall's controls
    Alignment, BuildAFeature, BuildNote, BuildTitle, CannotHappen, CountersTitle, Depth, ForceADip,
    ForceAGaze, ForceAQuaff, ForceTitle(verb), GiveAnItem, Gold, GrantAnIntrinsic, Level,
    MendTheHero, MonsterLevel(level), Needs(needs), OpenCounters, OpenMods, OpenRefills,
    RefillMagic, RefillNote, RefillPlain, RefillTitle, RefillUntried, RestartTheHall,
    SummonAMonster, SummonTitle, Town, WatchTheGallery, Yes,

    // The Intrinsics page
    Always, AsForm(monster), ForGood, ForTurns(turns), FromItem(item), FromYourRole, Given(needs),
    GrantIt, IntrinsicsNote, IntrinsicsTitle, TakeItAway, YouHaveIt(origin), YouLackIt,
    Yours(origin),

    // Ways to gain an intrinsic
    LastsControlled, LastsPermanent, LastsTemporary, WayBeHit(thing), WayBegin(role),
    WayCarry(thing), WayDip(thing), WayDonate(thing), WayInvoke(thing), WayQuaff(thing),
    WayReach(level, role), WaySit(thing), WayStep(thing), WayStrike(thing), WayUse(verb, thing),
    WayWear(thing), WayWield(thing),

    // The inventory
    AnItem, DipWhat, GazeIntoWhat, InTheFountain(verb), InUse, InUseMark, InventoryEmpty,
    InventoryTitle, NothingWillDo, PutAway, PutDown, VerbWhat(verb), Wear, Wield,

    // Mods
    BaseRules(base), Mods, ModsFolder(folder), ModsNote(base, folder), PackNotLoaded,
    PackNumber(number), PackOrigin(origin), PackRequired,

    // Wishes and gifts
    BeyondAWish, DeclineTheWish, DeclineTitle, GiveTitle, KeepTheWish, NamingNote, NoSuchName,
    WishForTheMost, WishForThis, WishTitle,

    // Help, enlightenment and other pages
    Abused, AtBest(training, value), BeginAgain, EnlightenmentTitle, Exercised,
    ExperiencePoints(points), HallEpitaph(cause, turn), HelpMenu, HelpNote, HelpOddsPage,
    HelpReload, HelpStep, HistoryTitle, HowToPlay, Nutrition(value), OwnLuck(value), ScenesTitle,

    // Powers
    AmountOfGold(amount), Donate, DonateTitle, FormFigures(intrinsics, level, ac, speed), Invoke,
    Pray, PrayerSafe, PrayerUnsafe, PrayerUnweighed, PurseEmpty,

    // Settings
    AnimationSpeed, FruitTitle, FullScreen, InterfaceScale, KeepTheFruit, KeysTitle, Off, On,
    OpenFruit, OpenKeys, RebindNote(help), RebindTitle, ReducedFlashing, ReducedMotion, ResetKeys,
    Settings, ShowTipsAgain, SmoothFont, Tips, TipsSeen(count), Zoom,

    // The title, saves and leaving
    AnotherDescent, BeginsWith(kit), CannotContinue(file, error), Continue, Descend, DescendDetail,
    EnterTheHall, HallDetail, InUseNote(name), InUseTitle, LeaveUnsaved, NoticeTitle, OnceClosed,
    OpenRoles, OpenSaves, Quit, Resume, RolesTitle, SaveAndLeave, SaveAndQuit, SavesTitle, TryAgain,
    UnreadableSave, UnsavedTitle,

    // The Gallery and replays
    RecordingStopped, ReplayEnded, ReplayPaused, ReplayProgress(nth, total, state),
    ReplaySpeed(speed), ReplayStops, ReplayTitle, SceneFootnote(id, nth, total, pace), ScenePaused,
    SceneSlow,
}

impl From<Verb> for Label {
    fn from(verb: Verb) -> Self {
        match verb {
            Verb::Quaff => Self::VerbQuaff,
            Verb::Dip => Self::VerbDip,
            Verb::Apply => Self::VerbApply,
            Verb::Invoke => Self::VerbInvoke,
            Verb::Read => Self::VerbRead,
            Verb::Eat => Self::VerbEat,
            Verb::Zap => Self::VerbZap,
            Verb::Sit => Self::VerbSit,
            Verb::Equip => Self::VerbEquip,
            Verb::Take => Self::VerbTake,
            Verb::Pray => Self::VerbPray,
            Verb::Donate => Self::VerbDonate,
        }
    }
}

impl From<Alignment> for Label {
    fn from(alignment: Alignment) -> Self {
        match alignment {
            Alignment::Lawful => Self::Lawful,
            Alignment::Neutral => Self::Neutral,
            Alignment::Chaotic => Self::Chaotic,
        }
    }
}

impl From<Attribute> for Label {
    fn from(attribute: Attribute) -> Self {
        match attribute {
            Attribute::Str => Self::ShortStr,
            Attribute::Dex => Self::ShortDex,
            Attribute::Con => Self::ShortCon,
            Attribute::Int => Self::ShortInt,
            Attribute::Wis => Self::ShortWis,
            Attribute::Cha => Self::ShortCha,
        }
    }
}

impl From<IntrinsicDuration> for Label {
    fn from(duration: IntrinsicDuration) -> Self {
        match duration {
            IntrinsicDuration::Permanent => Self::LastsPermanent,
            IntrinsicDuration::Temporary => Self::LastsTemporary,
            IntrinsicDuration::Controlled => Self::LastsControlled,
        }
    }
}
