//! Exact odds, from the same evaluator that rolls the dice.

mod blows;
mod branches;
mod repeat;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use blows::{chance_to_be_hit, chance_to_hit};
pub(crate) use branches::{Branch, Path};
use num_traits::{One, ToPrimitive, Zero};

use super::{
    Fault, Id, Outcome, Rules, Tone,
    defs::{RuleDef, Script},
    lang::{Dice, Facts, FountainFlag, MAX_NESTING, Step},
};

/// An exact probability.
pub type Chance = num_rational::BigRational;

/// The odds of one action.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// Every outcome that the rule lists, in its order, even those that cannot happen now.
    pub rows: Vec<OddsRow>,
    /// Why the action cannot be tried, if it cannot.
    pub refusal: Option<String>,
}

/// One outcome and its chance.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct OddsRow {
    /// The outcome.
    pub id: Id<Outcome>,
    /// Its name for people. The gain of an intrinsic has none.
    pub label: Option<String>,
    /// Its chance, if the hero survives.
    pub chance: Chance,
    /// Whether it is welcome.
    pub tone: Tone,
    /// Whether its damage could kill the hero as they are now.
    pub deadly: bool,
    /// Whether it happens only within the row above it.
    pub nested: bool,
    /// Whether it stands apart from the main table.
    pub aside: bool,
    /// What it takes to reach it.
    pub needs: Option<String>,
    /// Settings that reach it.
    pub(crate) example: Vec<String>,
}

impl Odds {
    /// The chance of the outcome called `id`.
    pub fn chance(&self, id: &str) -> Chance {
        let row = self.rows.iter().find(|row| row.id.as_str() == id);
        row.map_or_else(Chance::zero, |row| row.chance.clone())
    }

    /// The rows that can happen.
    pub fn possible(&self) -> impl Iterator<Item = &OddsRow> {
        self.rows.iter().filter(|row| !row.chance.is_zero())
    }

    fn row_mut(&mut self, id: Id<Outcome>) -> &mut OddsRow {
        let index = self.rows.iter().position(|row| row.id == id).unwrap_or_else(|| {
            self.rows.push(OddsRow {
                id,
                label: None,
                chance: Chance::zero(),
                tone: Tone::Neutral,
                deadly: false,
                nested: false,
                aside: true,
                needs: None,
                example: Vec::new(),
            });
            self.rows.len() - 1
        });
        &mut self.rows[index]
    }

    /// The outcomes that `script` lists, each at zero.
    pub(crate) fn listing(rules: &Rules, script: Script) -> Self {
        let mut odds = Self::default();
        odds.list(rules, script.steps(rules), 0, false, &mut BTreeSet::new());
        odds
    }

    fn list(
        &mut self,
        rules: &Rules,
        steps: &[Step],
        depth: usize,
        nested: bool,
        run: &mut BTreeSet<Id<RuleDef>>,
    ) {
        for step in steps.iter().filter(|_| depth < MAX_NESTING) {
            match step {
                Step::If { then, otherwise, .. } => {
                    self.list(rules, then, depth + 1, nested, run);
                    self.list(rules, otherwise, depth + 1, nested, run);
                }
                Step::Run(id) if run.insert(*id) => {
                    self.list(rules, &rules.rules[*id].then, depth + 1, nested, run)
                }
                _ => {}
            }
            for row in step.rows() {
                if row.label.is_some() && self.row_mut(row.id).label.is_none() {
                    let listed = self.row_mut(row.id);
                    (listed.label, listed.needs) = (row.label.clone(), row.needs.clone());
                    listed.example.clone_from(&row.example);
                    (listed.tone, listed.aside, listed.nested) = (row.tone, row.aside, nested);
                }
                self.list(rules, &row.then, depth + 1, nested || row.label.is_some(), run);
            }
        }
    }
}

/// An outcome to steer the dice to.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Steer {
    pub outcome: Id<Outcome>,
    /// With as little else happening as can be.
    pub plainly: bool,
}

/// An action about to be tried, as the player knows it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Wager {
    pub script: Script,
    /// Their `fountain.magic` is ignored in favour of `magic`.
    pub facts: Facts,
    /// The chance that the fountain is magic.
    pub magic: Chance,
}

impl Wager {
    /// Each way that the facts might be, with its chance.
    fn cases(&self) -> impl Iterator<Item = (bool, Chance, Facts)> {
        let cases = [(true, self.magic.clone()), (false, Chance::one() - &self.magic)];
        cases.into_iter().filter(|(_, chance)| !chance.is_zero()).map(|(magic, chance)| {
            let feature = self.facts.feature.map(|feature| feature.with_magic(magic));
            (magic, chance, self.facts.clone().beside(feature))
        })
    }

    /// Every branch of every case, with whether the fountain was magic in it.
    fn branches(&self, rules: &Rules) -> Result<Vec<(bool, Branch)>, Fault> {
        let mut all = Vec::new();
        for (magic, prior, facts) in self.cases() {
            for branch in branches::branches(rules, self.script, &facts)? {
                all.push((magic, Branch { chance: branch.chance * &prior, ..branch }));
            }
        }
        Ok(all)
    }

    pub fn weigh(&self, rules: &Rules) -> Result<Odds, Fault> {
        let mut odds = Odds::listing(rules, self.script);
        for (_, branch) in self.branches(rules)? {
            for id in branch.outcomes() {
                odds.row_mut(id).chance += &branch.chance;
            }
            match branch.result {
                Ok(verdict) => verdict.deadly.iter().for_each(|&id| odds.row_mut(id).deadly = true),
                Err(why) => odds.refusal = Some(why),
            }
        }
        Ok(odds)
    }

    /// The chance that the fountain is magic afterwards, given the outcomes `seen`, if any were.
    pub fn posterior(
        &self,
        rules: &Rules,
        seen: Option<&BTreeSet<Id<Outcome>>>,
    ) -> Result<Chance, Fault> {
        let mut weights: BTreeMap<bool, Chance> = BTreeMap::new();
        for (_, branch) in self
            .branches(rules)?
            .into_iter()
            .filter(|(_, b)| seen.is_none_or(|seen| b.outcomes() == *seen))
        {
            let after = branch.result.ok().and_then(|verdict| verdict.feature);
            let magic = after.is_some_and(|feature| feature.flag(FountainFlag::Magic));
            *weights.entry(magic).or_default() += branch.chance;
        }
        let total: Chance = weights.values().sum();
        Ok(if total.is_zero() {
            self.magic.clone()
        } else {
            weights.remove(&true).unwrap_or_default() / total
        })
    }

    /// A way to reach `outcome`, each as likely as it would be by chance, and the magic it needs.
    pub fn steer(
        &self,
        rules: &Rules,
        Steer { outcome, plainly }: Steer,
        dice: &mut Dice,
    ) -> Result<Option<(bool, Path)>, Fault> {
        const RESOLUTION: f64 = 1e12;
        let mut ways = self.branches(rules)?;
        ways.retain(|(_, branch)| branch.outcomes().contains(&outcome));
        let fewest = ways.iter().map(|(_, branch)| branch.outcomes().len()).min();
        ways.retain(|(_, branch)| !plainly || Some(branch.outcomes().len()) == fewest);
        let total: Chance = ways.iter().map(|(_, branch)| &branch.chance).sum();
        let weight =
            |branch: &Branch| (approximate(&(&branch.chance / &total)) * RESOLUTION) as u64;
        let weights: Vec<_> = ways.iter().map(|(_, branch)| weight(branch)).enumerate().collect();
        Ok(dice
            .weighted(&weights)
            .map(|index| ways.swap_remove(index))
            .map(|(magic, way)| (magic, way.path)))
    }
}

impl Branch {
    fn outcomes(&self) -> BTreeSet<Id<Outcome>> {
        self.result.iter().flat_map(|verdict| verdict.outcomes()).collect()
    }
}

pub(crate) fn approximate(chance: &Chance) -> f64 {
    chance.to_f64().unwrap_or_default()
}

/// To one decimal place, or to two figures if that would be too coarse.
pub(crate) fn percent(share: f64) -> String {
    let percent = share * 100.0;
    let places =
        if percent > 0.0 && percent < 1.0 { 1 - percent.log10().floor() as i32 } else { 1 };
    format!("{percent:.*}%", places.min(6) as usize)
}
