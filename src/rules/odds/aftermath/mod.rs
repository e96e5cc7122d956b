//! Simulates a rule's effects as the game will apply them, to find whether the hero lives through
//! them and what becomes of the item and the feature.
//!
//! Where the result depends on something outside the facts, such as the map, the branch ends "in doubt".

mod effects;
mod foe;
mod follow_ups;
mod harm;
mod reactions;

use std::collections::VecDeque;

use smallvec::SmallVec;
use strum::VariantArray;

use self::reactions::PendingReaction;
use super::{
    explorer::BranchExplorer, game_mode::GameMode, hero_bounds::HeroBounds,
    items_and_feature::ItemsAndFeature, rule_impact::ImpactCache,
};
use crate::rules::{
    defs::{Expr, IntrinsicDef, ItemRole},
    eval::{Bounds, Evaluation, Facts, Halt, ItemFacts},
    fault::Fault,
    id::Id,
    rule_set::Rules,
    script_id::ScriptId,
};

const NEEDS_THE_MAP: &str = "whether the hero survives depends on the map";

/// The settings for one weighing: what the simulation of effects needs besides the facts.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct WeighingOptions {
    pub mode: GameMode,
    /// Whether a ray would go out into the room, and not at the hero.
    pub is_aimed: bool,
    /// Whether to find what becomes of the items and the feature, which the odds of a repeated action need.
    pub tracks_items_and_feature: bool,
    /// Whether extra forks may be added to find if the hero survives. They can take a rule past the limits.
    pub may_fork: bool,
}

/// How an action ends for the hero, on one branch.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum BranchEnd {
    Lives,
    Dies,
    Wins,
    /// The odds cannot tell whether the rest of the action happens, for the reason given.
    InDoubt(&'static str),
}

/// The result of simulating one branch's effects: how the action ends, and what state it leaves.
#[derive(Debug)]
pub(crate) struct BranchResult {
    pub end: BranchEnd,
    /// How many of the evaluation's effects are sure to be applied.
    pub reached: usize,
    /// The items and the feature afterwards, if `tracks_items_and_feature` was set and they could be worked out.
    pub things: Option<Box<ItemsAndFeature>>,
}

/// Why a branch was abandoned without a result.
pub(crate) enum Interruption {
    /// The exact values of these unrolled amounts are needed, so the weighing must begin again.
    NeedsExactAmount(Vec<Expr>),
    Fault(Fault),
}

/// Why the simulation of a branch's effects stopped early.
enum Stop {
    Ended(BranchEnd),
    Interrupted(Interruption),
}

/// The result of simulating an effect: `Ok` to carry on, or the reason to stop.
type Flow<T = ()> = Result<T, Stop>;

fn doubt<T>(why: &'static str) -> Flow<T> {
    Err(Stop::Ended(BranchEnd::InDoubt(why)))
}

/// The items, and other context, that a simulated rule acts on. Items are indices into [`Aftermath::items`].
#[derive(Debug, Clone, Copy, Default)]
struct RuleSubject {
    items_by_role: [Option<usize>; ItemRole::VARIANTS.len()],
    /// Whether the rule shares the original action's feature, foe and aim.
    is_the_action: bool,
    /// Whether the rule is a reaction, which has the action's feature and foe but not its `$value` or its aim.
    is_a_reaction: bool,
    /// The rule's `$value`, if it differs from the action's.
    value: Option<i64>,
}

/// A model of the hero, the items and the feature, on which one branch's effects are simulated.
struct Aftermath<'a, 'r> {
    rules: &'r Rules,
    options: WeighingOptions,
    explorer: &'a mut BranchExplorer,
    impacts: &'a mut ImpactCache<'r>,
    /// The facts after the effects so far, except for what `body` and `items` hold.
    facts: Facts,
    body: HeroBounds,
    /// The inventory, and any item on the floor that the action is about.
    items: Vec<ItemFacts>,
    /// Intrinsics with a new source, and whether it is permanent, waiting for `derive_intrinsics`.
    gains: SmallVec<[(Id<IntrinsicDef>, bool); 2]>,
    /// The unrolled amounts that `body` depends on, and those that the other facts do.
    unrolled_in_body: Vec<Expr>,
    unrolled_in_facts: Vec<Expr>,
    /// The unrolled amounts that the foe has been hurt by, and how much more than their least they can come to.
    unrolled_in_foe: Vec<Expr>,
    unrolled_foe_harm: i64,
    /// Whether something has happened that `facts` do not show, such as a monster being summoned.
    facts_are_stale: bool,
    /// Whether the items or the feature may have changed in a way that was not simulated.
    things_are_stale: bool,
    depth: usize,
    /// The reactions that wait for the rules under way to finish, and the length of the chain that led to those rules.
    reactions: VecDeque<PendingReaction>,
    chain: u8,
    /// The reactions that may or may not run then.
    doubtful_reactions: Vec<ScriptId>,
    /// The damage that waits for the reactions to it.
    incoming: Option<Bounds>,
    /// Whether a rule that was skipped may soften that damage, or any later.
    may_be_softened: bool,
}

pub(crate) fn simulate_effects<'r>(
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
    for &role in ItemRole::VARIANTS {
        let Some(held) = facts.item(role) else { continue };
        let place =
            (0..items.len()).rfind(|&at| items[at] == *held && about.items_by_role[0] != Some(at));
        about.items_by_role[role as usize] = place.or(Some(items.len()));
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
        unrolled_in_foe: Vec::new(),
        unrolled_foe_harm: 0,
        facts_are_stale: false,
        things_are_stale: false,
        depth: 0,
        reactions: VecDeque::new(),
        chain: 0,
        doubtful_reactions: Vec::new(),
        incoming: None,
        may_be_softened: false,
    };
    let mut reached = 0;
    let flow = aftermath
        .apply_all(evaluation, about, &mut reached)
        .and_then(|()| aftermath.derive_intrinsics())
        .and_then(|()| aftermath.react());
    let end = match flow {
        Ok(()) => BranchEnd::Lives,
        // The doubt may only be whether the foe has lived.
        Err(Stop::Ended(BranchEnd::InDoubt(_)))
            if options.may_fork && !aftermath.unrolled_in_foe.is_empty() =>
        {
            return Err(Interruption::NeedsExactAmount(aftermath.unrolled_in_foe));
        }
        Err(Stop::Ended(end)) => end,
        Err(Stop::Interrupted(interruption)) => return Err(interruption),
    };
    let things = (options.tracks_items_and_feature && !aftermath.things_are_stale).then(|| {
        let item =
            |place: Option<usize>| Some(aftermath.items[place?].item).filter(|it| it.count > 0);
        Box::new(ItemsAndFeature {
            items: [item(about.items_by_role[0]), item(about.items_by_role[1])],
            ..ItemsAndFeature::of(rules, &aftermath.facts_of_things(about))
        })
    });
    Ok(BranchResult { end, reached, things })
}

impl From<Halt> for Interruption {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::NeedsExactAmount(amount) => Self::NeedsExactAmount(vec![amount]),
            Halt::Fault(fault) => Self::Fault(fault),
            Halt::Stop | Halt::Refused(_) => unreachable!("`evaluate` turns these into results"),
        }
    }
}

pub(super) const TOO_MANY_DICE: &str = "whether the hero survives can go too many ways";
