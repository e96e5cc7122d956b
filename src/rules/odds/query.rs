//! Weighs an action, and uses its branches for odds, for the chance that a fountain is magic, or to force an outcome.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use indexmap::{IndexMap, IndexSet};
use num_traits::{One, Zero};

use super::{
    aftermath::{BranchEnd, WeighingOptions},
    branches::{Branch, branches},
    chance::{Chance, approximate},
    explorer::{BranchPath, MAX_WORK},
    game_mode::GameMode,
    rest::account_for_the_rest,
    so_far::SoFar,
    table::{Odds, OddsRow},
};
use crate::rules::{
    defs::{FeatureDef, FountainFlag, Hook, IntrinsicDuration, Label, Outcome},
    eval::{Dice, Facts, FeatureFacts, Question, Reply},
    fault::Fault,
    id::Id,
    rule_set::Rules,
    script_id::ScriptId,
};

pub(super) const UNKNOWN_MAGIC: &str =
    "the chance that this fountain is magic cannot be worked out";

/// The operations in a weighing that is quick.
const QUICK_WORK: usize = MAX_WORK / 200;

/// Each state that a feature may be in, with its chance.
pub(crate) type FeatureCases = Vec<(Option<FeatureFacts>, Chance)>;

/// An outcome that the dice must be steered to, as when the player forces one in the Hall.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ForcedOutcome {
    pub outcome: Id<Outcome>,
    /// Whether to bring as few other outcomes as can be, and the likeliest of those.
    pub plainly: bool,
    /// The answer to the rule's question. With none, or one that rules the outcome out, another is found.
    pub reply: Option<Reply>,
}

/// An action to compute the odds of: its script, and the situation as the player knows it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct OddsQuery {
    pub script: ScriptId,
    /// The odds ignore `facts.feature`, and use `cases` instead.
    pub facts: Facts,
    pub cases: FeatureCases,
    /// Whether the chances in `cases` are only stand-ins, since the true ones cannot be weighed.
    pub cases_are_guessed: bool,
    pub mode: GameMode,
    /// Whether the player has aimed the action in a direction.
    pub is_aimed: bool,
    /// For a rule that has stopped at a question: all that the player has seen of it so far.
    pub so_far: Option<SoFar>,
}

impl OddsQuery {
    /// A query for a player who knows all the facts.
    pub(crate) fn certain(script: ScriptId, facts: Facts, mode: GameMode) -> Self {
        let cases = vec![(facts.feature, Chance::one())];
        Self { script, facts, cases, cases_are_guessed: false, mode, is_aimed: false, so_far: None }
    }

    /// Adapts the query for a player who knows only the chance that the feature is magic, or (`None`) not even that.
    pub(crate) fn with_magic(self, magic: Option<&Chance>) -> Self {
        let chance = magic.cloned().unwrap_or_else(|| Chance::new(1.into(), 2.into()));
        let cases = [(true, chance.clone()), (false, Chance::one() - chance)].into_iter();
        let cases = cases.filter(|(_, chance)| !chance.is_zero());
        let cases = cases
            .map(|(magic, chance)| (self.facts.feature.map(|it| it.with_magic(magic)), chance));
        Self { cases: cases.collect(), cases_are_guessed: magic.is_none(), ..self }
    }

    /// The same action, with nothing bending its rows.
    pub(crate) fn unbent(&self) -> Self {
        let mut plain = self.clone();
        plain.facts.ignores_bends = true;
        plain
    }

    /// If anything is bent, gives each row of `odds` the chance that `weigh` finds for it in this query unbent.
    pub(super) fn add_unbent_chances(
        &self,
        odds: &mut Odds,
        weigh: impl FnOnce(&Self) -> Result<Odds, Fault>,
    ) {
        if !odds.causes.is_empty()
            && let Ok(plain) = weigh(&self.unbent())
        {
            odds.compare_with_unbent(&plain);
        }
    }

    pub(crate) fn weigh(&self, rules: &Rules) -> Result<Odds, Fault> {
        Ok(self.weighing(rules)?.whole_table(rules))
    }

    /// Whether a weighing takes only a small part of a frame. Finding out takes no longer than that.
    pub(crate) fn is_quick_to_weigh(&self, rules: &Rules) -> bool {
        let quick = self.explore(rules, false, &mut (MAX_WORK - QUICK_WORK));
        // A branch in doubt may be one on which the work ran out.
        quick.is_ok_and(|it| {
            it.branches.iter().all(|(_, it)| !matches!(it.result.end, BranchEnd::InDoubt(_)))
        })
    }

    pub(crate) fn weighing(&self, rules: &Rules) -> Result<WeighedBranches<'_>, Fault> {
        self.explore(rules, false, &mut 0)
    }

    /// Keeps the branches on which the player would have seen what they have, and scales their chances to add up to 1.
    fn keep_what_was_seen(&self, branches: &mut Vec<(usize, Branch)>) {
        let Some(so_far) = &self.so_far else { return };
        branches.retain(|(_, branch)| so_far.fits(&branch.evaluation));
        let total: Chance = branches.iter().map(|(_, branch)| &branch.chance).sum();
        branches.iter_mut().for_each(|(_, branch)| branch.chance /= &total);
    }

    /// Finds every branch. If `tracks_items_and_feature`, each also says what becomes of the items and the feature.
    pub(super) fn explore(
        &self,
        rules: &Rules,
        tracks_items_and_feature: bool,
        work: &mut usize,
    ) -> Result<WeighedBranches<'_>, Fault> {
        let options = WeighingOptions {
            mode: self.mode,
            is_aimed: self.is_aimed,
            tracks_items_and_feature,
            may_fork: true,
        };
        let mut all = Vec::new();
        for (case, (feature, prior)) in self.cases.iter().enumerate() {
            let facts = self.facts.clone().beside(*feature);
            for branch in branches(rules, self.script_at(*feature), &facts, options, work)? {
                all.push((case, Branch { chance: branch.chance * prior, ..branch }));
            }
        }
        self.keep_what_was_seen(&mut all);
        Ok(WeighedBranches { query: self, branches: all })
    }

    pub(super) fn script_at(&self, feature: Option<FeatureFacts>) -> ScriptId {
        match (self.script, feature) {
            (ScriptId::Feature(_, trigger), Some(feature)) => {
                ScriptId::Feature(feature.kind, trigger)
            }
            (script, _) => script,
        }
    }

    /// Each state that the action can leave the feature in, with its chance, if that can be weighed.
    pub(crate) fn features_afterwards(&self, rules: &Rules) -> Option<FeatureCases> {
        let mut states = IndexMap::<_, Chance>::new();
        for (_, branch) in self.explore(rules, true, &mut 0).ok()?.branches {
            let things = branch
                .result
                .things
                .filter(|_| !matches!(branch.result.end, BranchEnd::InDoubt(_)))?;
            *states.entry(things.feature).or_default() += branch.chance;
        }
        Some(states.into_iter().collect())
    }

    /// Each state that a new feature of this kind can be in, with its chance, if that can be weighed.
    pub(crate) fn new_feature(&self, rules: &Rules, kind: Id<FeatureDef>) -> Option<FeatureCases> {
        let blank = Some(FeatureFacts::blank(kind));
        let facts = Facts::of_hero(self.facts.hero.clone()).beside(blank);
        Self::certain(ScriptId::Feature(kind, Hook::Generate.into()), facts, GameMode::Trial)
            .features_afterwards(rules)
    }

    /// The chance that the action leaves the feature magic, if that can be weighed.
    pub(crate) fn chance_of_leaving_magic(&self, rules: &Rules) -> Option<Chance> {
        let states = self.features_afterwards(rules)?.into_iter();
        Some(states.filter(|(state, _)| is_magic(*state)).map(|(_, chance)| chance).sum())
    }
}

/// Every way in which an action's dice can fall, each with its exact chance.
pub(crate) struct WeighedBranches<'a> {
    pub(super) query: &'a OddsQuery,
    /// Each branch, with the index of its case in `query.cases`.
    pub(super) branches: Vec<(usize, Branch)>,
}

fn is_magic(feature: Option<FeatureFacts>) -> bool {
    feature.is_some_and(|feature| feature.flag(FountainFlag::Magic))
}

impl WeighedBranches<'_> {
    fn listing(&self, rules: &Rules) -> Odds {
        let mut odds =
            Odds { forks: self.branches.len() > self.query.cases.len(), ..Odds::default() };
        let mut scripts: Vec<_> =
            self.query.cases.iter().map(|(it, _)| self.query.script_at(*it)).collect();
        scripts.dedup();
        scripts.into_iter().for_each(|script| odds.list(rules, script));
        self.list_bends(rules, &mut odds);
        odds.assumed = self.assumed_answer(rules);
        odds
    }

    pub(crate) fn odds(&self, rules: &Rules) -> Odds {
        let mut odds = self.listing(rules);
        for (_, branch) in &self.branches {
            let outcomes = branch.outcomes();
            for &id in &outcomes {
                let row = odds.row_mut(id);
                row.chance.iter_mut().for_each(|chance| *chance += &branch.chance);
                row.deadly |= matches!(branch.result.end, BranchEnd::Dies | BranchEnd::InDoubt(_));
            }
            if let BranchEnd::InDoubt(why) = branch.result.end {
                let later = branch.evaluation.outcomes().chain([OddsRow::death()]);
                later
                    .filter(|id| !outcomes.contains(id))
                    .for_each(|id| odds.row_mut(id).chance = None);
                (odds.doubt, odds.row_mut(OddsRow::death()).deadly) = (Some(why), true);
            }
            if let Some(why) = &branch.evaluation.refusal {
                odds.refusal.get_or_insert_with(|| (Chance::zero(), why.clone())).0 +=
                    &branch.chance;
            }
        }
        if self.query.cases_are_guessed {
            self.remove_guessed_chances(&mut odds);
        }
        odds.rows.sort_by_key(|row| row.id == OddsRow::death() && !row.is_listed);
        odds
    }

    /// The odds, with what a reader needs to see them add up.
    pub(crate) fn whole_table(&self, rules: &Rules) -> Odds {
        let mut odds = self.odds(rules);
        account_for_the_rest(&mut odds, self.branches.iter().map(|(_, branch)| branch));
        // The rest would be worked out from stand-in chances.
        odds.rest.retain(|_| !self.query.cases_are_guessed);
        self.query.add_unbent_chances(&mut odds, |plain| Ok(plain.weighing(rules)?.odds(rules)));
        odds
    }

    /// Lists the rows that bends add, and gives each bent row its causes.
    pub(super) fn list_bends(&self, rules: &Rules, odds: &mut Odds) {
        let bent: IndexSet<_> =
            self.branches.iter().flat_map(|(_, it)| &it.evaluation.bent).collect();
        bent.into_iter().for_each(|&bent| odds.list_bend(rules, bent));
    }

    /// The questions for which the query has no reply, so that the first on offer was taken. Each branch gives its first.
    pub(crate) fn open_questions(&self) -> impl Iterator<Item = &Question> {
        let open = self
            .branches
            .iter()
            .filter_map(|(_, it)| it.evaluation.asked.iter().find(|it| it.given.is_none()));
        open.map(|it| &it.question)
    }

    fn assumed_answer(&self, rules: &Rules) -> Option<(String, String)> {
        let (question, first) =
            (self.open_questions().next()?, |it: &Question| it.replies().first().copied());
        let answer = match self.open_questions().all(|it| first(it) == first(question)) {
            true => question.words_for(rules, first(question)?),
            false => rules.label(Label::FirstOnOffer).to_owned(),
        };
        Some((question.text.clone(), answer))
    }

    /// Removes each chance that differs between the cases, since it depends on their stand-in chances.
    fn remove_guessed_chances(&self, odds: &mut Odds) {
        let is_steady = |happens: &dyn Fn(&Branch) -> bool, overall: &Chance| {
            self.query.cases.iter().enumerate().all(|(case, (_, prior))| {
                let own =
                    self.branches.iter().filter(|(of, branch)| *of == case && happens(branch));
                own.map(|(_, branch)| &branch.chance).sum::<Chance>() == overall * prior
            })
        };
        for row in &mut odds.rows {
            let happens = |branch: &Branch| branch.outcomes().contains(&row.id);
            if row.chance.take_if(|chance| !is_steady(&happens, chance)).is_some() {
                odds.doubt = Some(UNKNOWN_MAGIC);
            }
        }
        odds.refusal.take_if(|(chance, _)| {
            !is_steady(&|branch| branch.evaluation.refusal.is_some(), chance)
        });
    }

    /// The chance of each outcome being rolled, whether or not the hero lives to see it.
    pub(crate) fn odds_ignoring_death(&self, rules: &Rules) -> Odds {
        let mut odds = self.listing(rules);
        for (_, branch) in self.branches.iter().filter(|(_, it)| it.evaluation.refusal.is_none()) {
            for id in branch.evaluation.outcomes().collect::<BTreeSet<_>>() {
                odds.row_mut(id).chance.iter_mut().for_each(|chance| *chance += &branch.chance);
            }
        }
        odds
    }

    /// The chance that the fountain is magic afterwards, for a player who saw these outcomes and
    /// whether the action was refused. `None` if that cannot be weighed.
    pub(crate) fn magic_afterwards(
        &self,
        seen: &BTreeSet<Id<Outcome>>,
        was_refused: bool,
    ) -> Option<Chance> {
        let (mut magic, mut total) = (Chance::zero(), Chance::zero());
        for (_, Branch { evaluation, chance, .. }) in &self.branches {
            if evaluation.refusal.is_some() == was_refused
                && evaluation.outcomes().collect::<BTreeSet<_>>() == *seen
            {
                total += chance;
                magic += if is_magic(evaluation.feature) { chance } else { continue };
            }
        }
        let chance = (!total.is_zero()).then(|| magic / total)?;
        (chance.is_integer() || !self.query.cases_are_guessed).then_some(chance)
    }

    /// Picks a branch that reaches the outcome, in proportion to its chance.
    /// Returns whether the fountain must be magic for that branch, and its path.
    pub(crate) fn steer(
        &self,
        ForcedOutcome { outcome, plainly, .. }: ForcedOutcome,
        dice: &mut Dice,
    ) -> Option<(bool, BranchPath)> {
        const RESOLUTION: f64 = 1e12;
        let mut ways = Vec::from_iter(&self.branches);
        ways.retain(|(_, branch)| match branch.result.end {
            BranchEnd::InDoubt(_) => branch.evaluation.outcomes().any(|id| id == outcome),
            _ => branch.outcomes().contains(&outcome),
        });
        if plainly {
            let mut sets = BTreeMap::<_, Chance>::new();
            ways.iter().for_each(|(_, it)| *sets.entry(it.outcomes()).or_default() += &it.chance);
            let listed = |set: &BTreeSet<_>| {
                set.iter().filter(|id| IntrinsicDuration::of(**id).is_none()).count()
            };
            let plainest = |set: &BTreeSet<_>| (listed(set), set.len());
            let best = sets.iter().min_by_key(|(set, chance)| (plainest(set), Reverse(*chance)))?.0;
            ways.retain(|(_, branch)| branch.outcomes() == *best);
        }
        let total: Chance = ways.iter().map(|(_, branch)| &branch.chance).sum();
        let weight =
            |branch: &Branch| (approximate(&(&branch.chance / &total)) * RESOLUTION) as u64;
        let weights: Vec<_> = ways.iter().map(|(_, branch)| weight(branch)).enumerate().collect();
        let (case, way) = ways.swap_remove(dice.weighted(&weights)?);
        Some((is_magic(self.query.cases[*case].0), way.path.clone()))
    }
}
