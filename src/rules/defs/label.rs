//! The words of the interface. `assets/text/labels.ron` has their text.

use serde::Deserialize;
use strum::{IntoStaticStr, VariantArray};

use super::{
    hero::{Alignment, Attribute},
    intrinsic::IntrinsicDuration,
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
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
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
    // The gaze, alignments, attributes and directions
    VerbGaze, Lawful, Neutral, Chaotic, ShortStr, ShortDex,
    ShortCon, ShortInt, ShortWis, ShortCha, North, East, South, West, NorthEast, SouthEast,
    SouthWest, NorthWest,

    // The bar of buttons
    Cancel, CloseTheMap, Controls, Explore, Fight, FightsOff, FightsOn, Gallery,
    GoThere, Inventory, Look, Map, Menu, PickAPlace, Powers, Rest, StairsDown, StairsUp,
    StopLooking, Tidy, Wait, WalkThere,

    // The hero's panel
    ArmourClass(value), InThisShape(turns), LuckFigure(value), NoRole, Standing(alignment, level),

    // The corner of the window
    AtDepth(depth), Footnote(place, turn, seed), InTown(depth), MorePacks(count),
    RulesInForce(place),

    // The odds
    AtLeastOnce(tries), Compare, CompareNote, CompareTitle, ComparedWith(pack),
    DeadlyElsewhere(count), EndlessTries, ForAWhile(name), FreshFountain, KnownMagic, KnownNotMagic,
    MagicUnweighed, MayBeRefused(chance, why), MaybeMagic(chance), MoreTables, NewRow,
    NoRowIsLabelled, NothingToChance, OddsKeys, OddsPage(nth, pages, warning, key), OddsPageKey,
    OddsTitle(verb),
    OddsWithWhat(verb), OneTry, RestEndedBy(outcome), RestNothing, RestRefused, RowsInDoubt(why),
    RowsOverlap, RowsSeen(seen, total), SameWith(pack), Seeking, TablesTitle,
    ToolOnItem(tool, item), TryingForEver, UntilDry, UntilGone, WhatCameUp, WhileInUse(name),

    // The card of a row of the odds
    CannotHappen, ComesAtAll(chance), CouldKill, EqualRisks(names, chance), Needs(needs),
    OneRisk(name, chance), PressByKey, PressByPointer, RisksUntil(risks), ToArrangeIt(press),
    ToSeeIt(press), TriesAndFountains(tries, count, fountains), TriesUntil(tries), WrittenIn(place),

    // What an outcome does
    AmountRange(least, most), DoesAbuse(thing), DoesAdd(amount, thing), DoesAnger(thing),
    DoesBeam(amount), DoesBecome(thing), DoesCharge(amount), DoesCost(amount, thing),
    DoesDetect(amount), DoesDetectItems, DoesDivine(thing), DoesEnchant(amount), DoesEnd(thing),
    DoesEnlighten, DoesExercise(thing), DoesFlood(amount), DoesFrighten(amount), DoesGive(thing),
    DoesGrant(thing), DoesGrantFor(thing, amount), DoesInvolveFoe, DoesKill, DoesLocate,
    DoesMake(thing), DoesMark(thing), DoesMore, DoesMove, DoesNothing, DoesPolymorph,
    DoesRaise(amount), DoesRestore, DoesRout(amount), DoesScry(thing), DoesSet(thing, amount),
    DoesShape(thing), DoesSummon(amount, thing), DoesSummonOne(thing), DoesSurvey, DoesPlace(thing), DoesReact(thing), DoesToss,
    DoesCostAndReact(amount, thing),
    DoesToEach(thing), DoesToOne(thing), DoesTransform(thing), DoesUnmake(thing), DoesUnmark(thing),
    DoesUseUp, DoesVanish(thing), DoesWin, DoesWish, Sometimes(does, chance), UnitExperience,
    UnitMaxHp,

    // Tooltips
    ClickToRefill, Detected(thing), HasNoBlow, ItHitsYou(chance), LeadsTo(floor),
    MonsterHealth(monster, mood, hp, max), MoodAsleep, MoodFleeing, MoodHiding, MoodPeaceful,
    MoodTame, MoreItems(count), Remembered, SomethingUnseen, Unexplored, YouHitIt(chance, its),

    // Words over the world
    Luck, Tip, UnitFood, UnitGold, UnitHp, UnitLevel, You, YouAreHere,

    // Faults
    BadLink(cause), GameNotDropped, Hide, MoreFaults(first, last, total), PackChoiceFaulty,
    PackDropped(name), PackNotDropped, RuleWentWrong, RulesNotReloaded,
    SettingsFaulty, SettingsNotKept(cause),

    // Commands and their help
    Faster, HelpControls, HelpDown, HelpEast, HelpExplore, HelpFight,
    HelpFights, HelpHelp, HelpIntrinsics, HelpLook, HelpMap, HelpMessages, HelpMute, HelpNorth, HelpNorthEast,
    HelpNorthWest, HelpOdds, HelpPack, HelpPickARow, HelpPowers, HelpRest,
    HelpSouth, HelpSouthEast, HelpSouthWest, HelpTidy, HelpTrace, HelpUp, HelpWait,
    HelpWest, HelpZoomIn, HelpZoomOut, LeaveTheGallery, Loop, NextScene, Pause, PlayAgain,
    PreviousScene, SceneList, Slow, Slower, StepOnce, ToTheTitle,

    // Ways out of a menu
    Back, Decline, No,

    // Aiming
    FarOffPlaces, NothingElse, PileTitle, SeekNote, SeekTitle, StairsTitle, TakingHarms,
    TakingKills, TakingUnsure, UseOnTitle, VerbWhere(verb), WhichWay(verb), WithWhat, Yourself, ZapNote,

    // The end of a Descent
    DescendAgain, EndingStory(end, floor, level, turn, seed, score), GoToTheTitle,
    LuckSummary(tries, good, good_promised, bad, bad_promised), NeverTried,
    OutcomeTally(came, promised), TheCause, YouHaveDied, YouHaveWon,

    // The Hall's controls
    Alignment, Branch, BuildAFeature, BuildNote, BuildTitle, Charges, ConditionsTitle,
    CountersTitle, Deepest, Depth, EnterToSet, Food, ForceAnOutcome, GiveAnItem, Gold,
    GrantAnIntrinsic, Height, HitPoints, Level, Looted, MendTheHero, MonsterLevel(level),
    OpenConditions, OpenCounters, OpenMods, OpenRefills, OpenShapes, OwnShape, RefillMagic,
    RefillNote, RefillPlain, RefillTitle, RefillUntried, RestartTheHall, Role, SettingNote,
    SettingTitle, ShapesTitle, SummonAMonster, SummonTitle, TabHero, TabPlace, TabThings,
    ThisFountain, Town, TypeASetting, Untried, Warned, WatchTheGallery, Yes,

    // The Hall's tour
    PickARow, ShowMe, SkipTheTour, TourStop(nth, total),

    // The Intrinsics page
    Always, AsForm(monster), ForGood, ForTurns(turns), FromItem(item), FromYourRole, Given(needs),
    GrantIt, IntrinsicsNote, IntrinsicsTitle, NoRisks, Risky, TakeItAway, WayFigures(chance, risks),
    WaysBestFirst, WaysToTry, YouHaveIt(origin), YouLackIt, Yours(origin),

    // Ways to gain an intrinsic
    LastsControlled, LastsPermanent, LastsTemporary, MoreRisks(count), RiskAFight, WayBeHit(thing),
    WayBegin(role), WayCarry(thing), WayDip(thing), WayDo(verb, thing), WayDonate(thing), WayInvoke(thing), WayMeet(thing),
    WayQuaff(thing), WayReach(level, role), WaySit(thing), WayStep(thing), WayStrike(thing),
    WayUse(verb, thing), WayWear(thing), WayWield(thing),

    // The inventory
    AnItem, FromTheNearest(feature), InTheFountain(verb), AtTheFeature(verb, feature), InUse, InUseMark, InventoryEmpty,
    InventoryTitle, NothingWillDo, PickUpFirst, PutAway, PutDown, VerbWhat(verb), Wear, Wield,

    // Mods
    BaseRules(base), Mods, ModsFolder(folder), ModsNote(base, folder), PackNotLoaded,
    PackNumber(number), PackOrigin(origin), PackRequired,

    // Wishes and gifts
    BeyondAWish, DeclineTheWish, DeclineTitle, GiveTitle, KeepTheWish, NamingNote, NoSuchName,
    SeveralNames, WishForTheMost, WishForThis, WishTitle,

    // Help, enlightenment and other pages
    Abused, AtBest(training, value), BeginAgain, EnlightenmentTitle, Exercised,
    ExperiencePoints(points), HallEpitaph(cause, turn), HelpMenu, HelpNote, HelpOddsPage,
    HelpReload, HelpStep, HistoryTitle, HowToPlay, Nutrition(value), OwnLuck(value), ScenesTitle,

    // Powers
    AmountOfGold(amount), DonateTitle, FormFigures(intrinsics, level, ac, speed),
    PrayerSafe, PrayerUnsafe, PrayerUnweighed, PurseEmpty,

    // Settings
    AmbienceVolume, AnimationSpeed, EffectsVolume, FruitTitle, FullScreen, InterfaceScale,
    KeepTheFruit, KeysTitle, MasterVolume, Mute, NoSpeakers, Off, On, OpenFruit, OpenKeys,
    RebindNote(help), RebindTitle, ReducedFlashing, ReducedMotion, ResetKeys, Settings,
    ShowTipsAgain, SmoothFont, SoundIsOff(key), SoundIsOn, Tips, TipsSeen(count), Zoom,

    // The title, saves and leaving
    AnotherDescent, BeginsWith(kit), CannotContinue(file, error), Continue, Descend, DescendDetail,
    EnterTheHall, HallDetail, InUseNote(name), InUseTitle, LeaveUnsaved, NoticeTitle, OnceClosed,
    OpenRoles, OpenSaves, Quit, Resume, RolesTitle, SaveAndLeave, SaveAndQuit, SavesTitle, TryAgain,
    UnreadableSave, UnsavedTitle,

    // Questions, bent odds and the trace
    AnswerAssumed(question, answer), FirstOnOffer, RowChanged(row), BentBy(causes, was), BentWithout(was),
    AnswerIs(answer), OddsAreBent(causes), OddsOfAnswer, OddsOfHook, TraceEmpty, TraceNote, TraceTitle, TypeANumber(least, most),
    BendsTheseOdds, KeepsTheBetter, KeepsTheWorse, MoreVerbs, MoreVerbsTitle,

    // What things do
    AboutArmour(amount), AboutBlows(damage, speed), AboutCarried(names),
    AboutCompared(item, changes), AboutCorpse(gains), AboutDamage(amount), AboutDeed(heading, does),
    AboutInvoked(names), AboutLuck(amount), AboutObstacle, AboutRay(amount), AboutSpeed(speed), AboutTheSame,
    AboutUses(verbs), AboutWorn(names), DoesHurt(amount), DoesSteal, DoesTeleportFoe, FromAfar,
    DoesChangeFoe, IfStruck, IfTrodden, OnAHit, RayAtWorst, RayIsHarmless, UnitArmour, UnitMeanDamage,

    // Forks
    CavedIn, DropsLevels(count), NoThreat, PreyAndMeal(monster, gains), PreyPlain(monster),
    ThreatAnswered(threat, intrinsic), ThreatOpen(threat, intrinsics), ThreatPlain(threat),

    // Seeds, the history and the almanac
    AlmanacCount(met, total), AnySeed, BareStory(end, turn, seed), BoldDeath(chance),
    BoldStake(count), BoldestGamble(turn, hp, max, risks, came), CannotWatch(file, cause),
    CharmsTitle, Copied(text), CopySeed(seed), DaysAgo(count), GiveACharm,
    HistoryCount(runs, wins, best), NoRunsYet, NotCopied(text), NotYetMet, OpenRecords,
    RecordsTitle, ReplayAsFilmed, RunDetail(score, when), RunLost(role), RunUnfinished(role),
    RunWon(role), SameSeedAgain, SeedNote, SeedOfTheDay(seed), StoryCharms(names),
    StoryIntrinsics(names), TabHistory, TabOutcomes, ThisSeed(seed), Today, TypeASeed, Unfinished,
    WatchTheReplay, Yesterday,

    // The Gallery and replays
    PressAnyKey, RecordingStopped, ReplayEnded, ReplayPaused, ReplayProgress(nth, total, state),
    ReplaySpeed(speed), ReplayStops, ReplayTitle, SceneChance(chance, condition),
    SceneFootnote(chapter, nth, total, id, modes), SceneLooped, ScenePaused, SceneSlow,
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
