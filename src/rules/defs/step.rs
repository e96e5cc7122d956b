//! Steps, the statements of the rule language, as they are written in files.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::{
    animation::AnimationDef,
    ask::Ask,
    class::{DetectionKind, TagDef},
    expr::Expr,
    feature::FeatureDef,
    hero::Attribute,
    intrinsic::IntrinsicDef,
    item::ItemDef,
    monster::MonsterDef,
    rule::{RuleDef, Tone},
    template::Template,
    terrain::TerrainDef,
    variable::Var,
};
use crate::rules::id::{Id, Kind};

/// Marks the [`Id`] of an outcome: a row in a `Roll` or `First` table, such as `snakes`.
#[derive(Debug)]
pub enum Outcome {}

impl Kind for Outcome {
    const KIND: &'static str = "outcome";
}

/// Marks the [`Id`] of an answer to a question, such as `permanent`.
#[derive(Debug)]
pub enum Choice {}

impl Kind for Choice {
    const KIND: &'static str = "choice";
}

/// One statement of a rule, such as `Say` or `Damage`. `docs/rules-reference.md` describes each for modders.
#[derive(Debug, Clone, Deserialize, IntoStaticStr)]
#[serde(deny_unknown_fields)]
pub(crate) enum Step {
    If {
        when: Expr,
        #[serde(default)]
        then: Vec<Step>,
        #[serde(default, rename = "else")]
        otherwise: Vec<Step>,
    },
    Roll(Vec<Row>),
    First(Vec<Row>),
    Run(Id<RuleDef>),
    Stop,
    Refuse(Template),
    Ask(Box<Ask>),

    Say(Template),
    Warn(Template),
    See(Template, Template),
    Show(Id<AnimationDef>),
    Tally(String, Expr),

    Set(Var, Expr),
    Add(Var, Expr),

    Blame(Template),
    Damage(Expr),
    Soften(Expr),
    Die,
    Win,
    Lose(Attribute, Expr),
    Raise(Expr),
    Improve(Attribute),
    Restore,
    Exercise(Attribute),
    Abuse(Attribute),
    Grant(Id<IntrinsicDef>),
    GrantFor(Id<IntrinsicDef>, Expr),
    Bestow(Id<IntrinsicDef>, Template),
    Absorb(Template),
    RoleGifts,
    Cure(Id<IntrinsicDef>),
    Revoke(Id<IntrinsicDef>),
    Polymorph {
        into: Option<Id<MonsterDef>>,
        #[serde(default = "Expr::zero")]
        choose: Expr,
        #[serde(default)]
        report: Report,
    },
    Revert,
    Teleport {
        #[serde(default = "Expr::zero")]
        choose: Expr,
        #[serde(default)]
        report: Report,
    },
    Jump {
        when: Expr,
        #[serde(default)]
        report: Report,
    },
    Search {
        when: Expr,
        #[serde(default)]
        report: Report,
    },
    Survey {
        reach: (u8, u8),
        #[serde(default)]
        report: Report,
    },
    Beam {
        damage: Expr,
        you: Id<RuleDef>,
        foe: Id<RuleDef>,
        show: Id<AnimationDef>,
    },
    Enlighten,
    Wish,
    ClimbOut,

    Give(Id<ItemDef>),
    Transform(Id<ItemDef>),
    Find {
        any: Id<TagDef>,
        #[serde(default)]
        report: Report,
    },
    Equip,
    Take,
    EachCarried(Id<RuleDef>),
    OneCarried {
        when: Expr,
        run: Id<RuleDef>,
        #[serde(default)]
        report: Report,
    },
    Become(Id<FeatureDef>),
    Vanish,
    Flood(Flood),
    Place {
        what: Placed,
        #[serde(default)]
        at: PlaceAt,
        #[serde(default = "Expr::zero")]
        x: Expr,
        #[serde(default = "Expr::zero")]
        y: Expr,
        #[serde(default)]
        report: Report,
    },
    Toss,

    Summon {
        monster: Id<MonsterDef>,
        #[serde(default = "Expr::one")]
        count: Expr,
        #[serde(default)]
        visiting: bool,
        #[serde(default)]
        tame: bool,
        #[serde(default)]
        report: Report,
    },
    Dismiss(Report),
    Detect {
        what: DetectionKind,
        #[serde(default = "Expr::one")]
        turns: Expr,
        #[serde(default)]
        report: Report,
    },
    Scry {
        turns: Expr,
        #[serde(default)]
        report: Report,
    },
    Locate,
    Divine {
        feature: Id<FeatureDef>,
        #[serde(default)]
        report: Report,
    },
    Frighten {
        who: FrightenTarget,
        turns: Expr,
        #[serde(default)]
        report: Report,
    },
    Anger {
        tag: Id<TagDef>,
        #[serde(default)]
        report: Report,
    },
    Hurt(Expr),
    Touch,
    Lull,
    Provoke,
    FoeBecomes(Id<MonsterDef>),
    Steal(Report),
    TeleportFoe(Report),
    FoeLeaves(Report),
}

/// A row of a `Roll` or `First` table. One with a `label` is an outcome: it has odds, and can be forced.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Row {
    pub id: Id<Outcome>,
    pub label: Option<String>,
    #[serde(default)]
    pub tone: Tone,
    /// Whether the odds list this row apart from the main table, as they do for wetting and drying.
    #[serde(default)]
    pub aside: bool,
    #[serde(default = "Expr::one")]
    pub weight: Expr,
    pub when: Option<Expr>,
    /// What it takes to reach this row, in words.
    pub needs: Option<String>,
    /// The `key=value` settings of a situation that reaches this row.
    #[serde(default)]
    pub example: Vec<String>,
    #[serde(default)]
    pub then: Vec<Step>,
}

/// The message, animation and tally for a step whose result depends on the map, which rules cannot read.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Report {
    pub say: Option<Template>,
    /// What is said in place of `say` while the hero is blind or hallucinating.
    pub unseen: Option<Box<Template>>,
    pub show: Option<Id<AnimationDef>>,
    pub tally: Option<String>,
    /// The rule that runs instead, if the step found nothing to act on.
    pub otherwise: Option<Id<RuleDef>>,
}

/// The arguments of a `Flood` step, which turns squares in sight into a terrain such as water.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Flood {
    pub terrain: Id<TerrainDef>,
    /// How far the flood reaches to each side, for each row of squares out from the middle.
    pub reach: Vec<u8>,
    /// Whether a square floods. Evaluated for each, given `$x`, `$y`, `$distance` and `$doors`.
    pub when: Expr,
    /// The rule that runs for each item lying on a flooded square.
    pub wets: Id<RuleDef>,
    #[serde(default)]
    pub report: Report,
}

/// What a `Place` step puts on a square.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub(crate) enum Placed {
    Feature(Id<FeatureDef>),
    Item(Id<ItemDef>),
    Terrain(Id<TerrainDef>),
}

/// The square from which a `Place` step counts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum PlaceAt {
    /// The square picked, or else that of the foe, the feature or the hero.
    #[default]
    Source,
    Hero,
    /// The nearest square to the source on which nothing stands or lies.
    Near,
}

/// Which monsters a `Frighten` step makes flee.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum FrightenTarget {
    Foe,
    Adjacent,
    Everyone,
}

impl Step {
    /// The rows of a `Roll` or `First`, and none for other steps. Play, odds and validation all get rows from here.
    pub(crate) fn rows(&self) -> &[Row] {
        match self {
            Self::Roll(rows) | Self::First(rows) => rows,
            _ => &[],
        }
    }

    /// The step's `report`, if it takes one.
    pub(crate) fn report(&self) -> Option<&Report> {
        match self {
            Self::Flood(Flood { report, .. })
            | Self::OneCarried { report, .. }
            | Self::Find { report, .. }
            | Self::Place { report, .. }
            | Self::Polymorph { report, .. }
            | Self::Teleport { report, .. }
            | Self::Jump { report, .. }
            | Self::Search { report, .. }
            | Self::Survey { report, .. }
            | Self::Summon { report, .. }
            | Self::Detect { report, .. }
            | Self::Scry { report, .. }
            | Self::Divine { report, .. }
            | Self::Frighten { report, .. }
            | Self::Anger { report, .. }
            | Self::Dismiss(report)
            | Self::Steal(report)
            | Self::TeleportFoe(report)
            | Self::FoeLeaves(report) => Some(report),
            _ => None,
        }
    }

    /// The rule that it has the game run by itself on other items, with `$` variables of its own.
    pub(crate) fn runs_on_items(&self) -> Option<Id<RuleDef>> {
        match self {
            Self::EachCarried(rule)
            | Self::OneCarried { run: rule, .. }
            | Self::Flood(Flood { wets: rule, .. }) => Some(*rule),
            _ => None,
        }
    }

    /// The rules that this step may lead to, at once or when the game applies it.
    pub(crate) fn calls(&self) -> impl Iterator<Item = Id<RuleDef>> {
        let own = match self {
            Self::Run(rule)
            | Self::EachCarried(rule)
            | Self::OneCarried { run: rule, .. }
            | Self::Flood(Flood { wets: rule, .. }) => [Some(*rule), None],
            Self::Beam { you, foe, .. } => [Some(*you), Some(*foe)],
            _ => [None, None],
        };
        own.into_iter().flatten().chain(self.report().and_then(|report| report.otherwise))
    }
}
