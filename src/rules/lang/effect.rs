//! What a rule asks the game to do, with its dice already rolled.

use serde::{Deserialize, Serialize};

use super::{Flood, FountainFlag, Hand, ItemField, Outcome, Report, Stat, Whom};
use crate::rules::{Id, defs::*};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Effect {
    Outcome(Id<Outcome>),
    Say(String, Tone),
    Show(Id<EffectDef>),
    Tally(String, i64),

    ChangeStat(Stat, i64),
    Damage {
        amount: i64,
        cause: String,
    },
    Die {
        cause: String,
    },
    Lose {
        attribute: Attribute,
        amount: i64,
        cause: String,
    },
    Raise(i64),
    Restore,
    /// Exercise is +1 and abuse is −1.
    Train(Attribute, i64),
    /// For good, or for some turns.
    Grant(Id<IntrinsicDef>, Option<i64>),
    Cure(Id<IntrinsicDef>),
    Enlighten,
    Wish,
    ClimbOut {
        cause: String,
    },

    SetItem(Hand, ItemField, i64),
    Give(Id<ItemDef>),
    Transform(Id<ItemDef>),
    Find(Id<TagDef>, Report),
    EachCarried(Id<RuleDef>),

    SetFountain(FountainFlag, bool),
    Become(Id<FeatureDef>),
    Vanish,
    Flood(Flood),

    Summon {
        monster: Id<MonsterDef>,
        count: i64,
        visiting: bool,
        report: Report,
    },
    Dismiss(Report),
    Detect {
        what: Realm,
        turns: i64,
        report: Report,
    },
    Scry {
        turns: i64,
        report: Report,
    },
    Frighten {
        who: Whom,
        turns: i64,
        report: Report,
    },
    Anger(Id<TagDef>, Report),
    Hurt(i64),
    Steal(Report),
    TeleportFoe(Report),
}
