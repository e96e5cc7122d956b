//! Follows a rule's effects as the game will apply them, to find whether the hero lives through
//! them and what becomes of the item and the feature.
//!
//! Where the result hangs on something that facts do not hold, such as the map, it says so.

mod effects;
mod follow_ups;
mod harm;

use smallvec::SmallVec;
use strum::VariantArray;

use super::{
    carried_state::CarriedState, explorer::BranchExplorer, game_mode::GameMode,
    hero_bounds::HeroBounds, rule_impact::ImpactCache,
};
use crate::rules::{
    defs::{Expr, IntrinsicDef, ItemRole},
    eval::{Evaluation, Facts, Halt, ItemFacts},
    fault::Fault,
    id::Id,
    rule_set::Rules,
};

const NEEDS_THE_MAP: &str = "whether the hero survives depends on the map";

/// What bears on an action's aftermath, besides its facts.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct WeighingOptions {
    pub mode: GameMode,
    /// Whether a ray would go out into the room, and not at the hero.
    pub is_aimed: bool,
    /// Whether to find what becomes of the items and the feature, as repeating the action must.
    pub follows_things: bool,
    /// Whether it may add forks to settle a doubt. They can take a rule past the limits.
    pub may_fork: bool,
}

/// How an action ends, on one branch.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum BranchEnd {
    Lives,
    Dies,
    Wins,
    /// For this reason, there is no telling whether the rest of it happens.
    InDoubt(&'static str),
}

#[derive(Debug)]
pub(crate) struct BranchResult {
    pub end: BranchEnd,
    /// How many of the verdict's effects are sure to be applied.
    pub reached: usize,
    /// As the action leaves them, if they were followed and could be.
    pub things: Option<Box<CarriedState>>,
}

/// Why a branch could not be read to its end.
pub(crate) enum Interruption {
    /// These amounts matter after all, so the weighing must begin again.
    Untracked(Vec<Expr>),
    Fault(Fault),
}

/// Why the effects stop being followed.
enum Stop {
    Ended(BranchEnd),
    Interrupted(Interruption),
}

type Flow<T = ()> = Result<T, Stop>;

fn doubt<T>(why: &'static str) -> Flow<T> {
    Err(Stop::Ended(BranchEnd::InDoubt(why)))
}

/// What a rule is about. Items are places in [`Aftermath::items`].
#[derive(Debug, Clone, Copy, Default)]
struct RuleSubject {
    hands: [Option<usize>; 2],
    /// Whether it shares the action's feature, foe and aim.
    is_the_action: bool,
    /// What it reads as `$value`, if not what the action does.
    value: Option<i64>,
}

struct Aftermath<'a, 'r> {
    rules: &'r Rules,
    options: WeighingOptions,
    explorer: &'a mut BranchExplorer,
    impacts: &'a mut ImpactCache<'r>,
    /// As things now stand, but for `body` and `items`.
    facts: Facts,
    body: HeroBounds,
    /// The pack, and any item underfoot that the action is about.
    items: Vec<ItemFacts>,
    /// Intrinsics that have a new source, and whether it is permanent, until the game next derives them.
    gains: SmallVec<[(Id<IntrinsicDef>, bool); 2]>,
    /// The unrolled amounts that `body` depends on, and those that the other facts do.
    unrolled_in_body: Vec<Expr>,
    unrolled_in_facts: Vec<Expr>,
    /// Whether something has happened that `facts` do not show, such as a summons.
    facts_are_stale: bool,
    /// The same, of the items and the feature.
    things_are_stale: bool,
    depth: usize,
}

pub(crate) fn foresee<'r>(
    rules: &'r Rules,
    facts: &Facts,
    evaluation: &Evaluation,
    options: WeighingOptions,
    explorer: &mut BranchExplorer,
    impacts: &mut ImpactCache<'r>,
) -> Result<BranchResult, Interruption> {
    let (mut items, mut about) = (
        facts.hero.carried.to_vec(),
        RuleSubject { is_the_action: true, ..RuleSubject::default() },
    );
    for &hand in ItemRole::VARIANTS {
        let Some(held) = facts.item(hand) else { continue };
        let place = (0..items.len()).rfind(|&at| items[at] == *held && about.hands[0] != Some(at));
        about.hands[hand as usize] = place.or(Some(items.len()));
        items.extend(place.is_none().then_some(*held));
    }
    let mut aftermath = Aftermath {
        rules,
        options,
        explorer,
        impacts,
        facts: facts.clone(),
        body: HeroBounds::of(rules, &facts.hero),
        items,
        gains: SmallVec::new(),
        unrolled_in_body: Vec::new(),
        unrolled_in_facts: Vec::new(),
        facts_are_stale: false,
        things_are_stale: false,
        depth: 0,
    };
    let mut reached = 0;
    let flow = aftermath
        .apply_all(evaluation, about, &mut reached)
        .and_then(|()| aftermath.derive_intrinsics());
    let end = match flow {
        Ok(()) => BranchEnd::Lives,
        Err(Stop::Ended(end)) => end,
        Err(Stop::Interrupted(interruption)) => return Err(interruption),
    };
    let things = (options.follows_things && !aftermath.things_are_stale).then(|| {
        let item =
            |place: Option<usize>| Some(aftermath.items[place?].item).filter(|it| it.count > 0);
        Box::new(CarriedState { feature: aftermath.facts.feature, items: about.hands.map(item) })
    });
    Ok(BranchResult { end, reached, things })
}

impl From<Halt> for Interruption {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Untracked(amount) => Self::Untracked(vec![amount]),
            Halt::Fault(fault) => Self::Fault(fault),
            Halt::Stop | Halt::Refused(_) => unreachable!("`evaluate` turns these into verdicts"),
        }
    }
}

pub(super) const TOO_MANY_DICE: &str = "whether the hero survives can go too many ways";
