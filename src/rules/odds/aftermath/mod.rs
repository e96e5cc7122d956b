//! Follows a rule's effects as the game will apply them, to find whether the hero lives through
//! them and what becomes of the item and the feature.
//!
//! Where the result hangs on something that facts do not hold, such as the map, it says so.

mod effects;
mod follow_ups;
mod harm;

use smallvec::SmallVec;

use super::{Mode, Things, body::Body, explorer::Explorer, reach::Reaches};
use crate::rules::{
    Fault, Id, IntrinsicDef, Rules,
    lang::{Expr, Facts, Hand, ItemFacts, Verdict},
};

const NEEDS_THE_MAP: &str = "whether the hero survives depends on the map";

/// What bears on an action's aftermath, besides its facts.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Circumstances {
    pub mode: Mode,
    /// Whether a ray would go out into the room, and not at the hero.
    pub is_aimed: bool,
    /// Whether to find what becomes of the items and the feature, as repeating the action must.
    pub follows_things: bool,
    /// Whether it may add forks to settle a doubt. They can take a rule past the limits.
    pub may_fork: bool,
}

/// How an action ends, on one branch.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Lives,
    Dies,
    Wins,
    /// For this reason, there is no telling whether the rest of it happens.
    InDoubt(&'static str),
}

#[derive(Debug)]
pub(super) struct Fate {
    pub end: End,
    /// How many of the verdict's effects are sure to be applied.
    pub reached: usize,
    /// As the action leaves them, if they were followed and could be.
    pub things: Option<Box<Things>>,
}

/// Why a branch could not be read to its end.
pub(super) enum Interruption {
    /// These amounts matter after all, so the weighing must begin again.
    Untracked(Vec<Expr>),
    Fault(Fault),
}

/// Why the effects stop being followed.
enum Stop {
    Ended(End),
    Interrupted(Interruption),
}

type Flow<T = ()> = Result<T, Stop>;

fn doubt<T>(why: &'static str) -> Flow<T> {
    Err(Stop::Ended(End::InDoubt(why)))
}

/// What a rule is about. Items are places in [`Aftermath::items`].
#[derive(Debug, Clone, Copy, Default)]
struct About {
    hands: [Option<usize>; 2],
    /// Whether it shares the action's feature, foe and aim.
    is_the_action: bool,
    /// What it reads as `$value`, if not what the action does.
    value: Option<i64>,
}

struct Aftermath<'a, 'r> {
    rules: &'r Rules,
    circumstances: Circumstances,
    explorer: &'a mut Explorer,
    reaches: &'a mut Reaches<'r>,
    /// As things now stand, but for `body` and `items`.
    facts: Facts,
    body: Body,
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

pub(super) fn foresee<'r>(
    rules: &'r Rules,
    facts: &Facts,
    verdict: &Verdict,
    circumstances: Circumstances,
    explorer: &mut Explorer,
    reaches: &mut Reaches<'r>,
) -> Result<Fate, Interruption> {
    let (mut items, mut about) =
        (facts.hero.carried.to_vec(), About { is_the_action: true, ..About::default() });
    for &hand in Hand::ALL {
        let Some(held) = facts.item(hand) else { continue };
        let place = (0..items.len()).rfind(|&at| items[at] == *held && about.hands[0] != Some(at));
        about.hands[hand as usize] = place.or(Some(items.len()));
        items.extend(place.is_none().then_some(*held));
    }
    let mut aftermath = Aftermath {
        rules,
        circumstances,
        explorer,
        reaches,
        facts: facts.clone(),
        body: Body::of(rules, &facts.hero),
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
        .apply_all(verdict, about, &mut reached)
        .and_then(|()| aftermath.derive_intrinsics());
    let end = match flow {
        Ok(()) => End::Lives,
        Err(Stop::Ended(end)) => end,
        Err(Stop::Interrupted(interruption)) => return Err(interruption),
    };
    let things = (circumstances.follows_things && !aftermath.things_are_stale).then(|| {
        let item =
            |place: Option<usize>| Some(aftermath.items[place?].item).filter(|it| it.count > 0);
        Box::new(Things { feature: aftermath.facts.feature, items: about.hands.map(item) })
    });
    Ok(Fate { end, reached, things })
}
