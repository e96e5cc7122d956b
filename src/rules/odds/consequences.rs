//! Says what each outcome does, with figures. They are read from the same branches as its odds, so they suit the situation.

use std::{borrow::Cow, collections::BTreeMap};

use indexmap::{IndexMap, IndexSet};

use super::{
    branches::Branch,
    chance::{approximate, percent_text},
    effect_wording::Deed,
    query::{OddsQuery, WeighedBranches},
};
use crate::rules::{
    defs::{Holder, IntrinsicDuration, ItemRole, Label, Outcome, RuleDef},
    eval::{Bounds, Effect, Facts, ItemFacts},
    id::Id,
    item::Item,
    rule_set::Rules,
    script_id::ScriptId,
    text::capitalised,
};

/// The most deeds that are told of one outcome. The rarest are left out.
const MAX_DEEDS: usize = 6;

/// What happens on the branches that have one outcome.
#[derive(Default)]
struct DeedTally {
    branches: usize,
    chance: f64,
    /// Each deed, with the range of its amount, and the number and the chance of the branches that have it.
    deeds: IndexMap<Deed, (Bounds, usize, f64)>,
    /// What each intrinsic that is gained does.
    notes: IndexSet<String>,
}

impl DeedTally {
    fn add<'a>(&mut self, branch: &Branch, deeds: impl Iterator<Item = &'a (Deed, Bounds)>) {
        let chance = approximate(&branch.chance);
        (self.branches, self.chance) = (self.branches + 1, self.chance + chance);
        let mut own = IndexMap::<_, Bounds>::new();
        for (deed, amount) in deeds {
            let adds_up = matches!(deed.label, Label::DoesCost | Label::DoesAdd);
            let merge = |so_far: &mut Bounds| {
                *so_far = if adds_up { so_far.combine(*amount, |a, b| a + b) } else { *amount }
            };
            own.entry(deed).and_modify(merge).or_insert(*amount);
        }
        for (deed, amount) in own {
            let all = self.deeds.entry(deed.clone()).or_insert((amount, 0, 0.0));
            *all = (all.0.or(amount), all.1 + 1, all.2 + chance);
        }
    }

    /// Each deed in words, the surest first. One that may not happen has its chance.
    fn phrases(mut self, rules: &Rules) -> Vec<String> {
        let all = (self.branches, self.chance);
        let share = |&(_, count, chance): &(_, usize, f64)| (count < all.0).then(|| chance / all.1);
        self.deeds
            .sort_by(|_, a, _, b| share(b).unwrap_or(2.0).total_cmp(&share(a).unwrap_or(2.0)));
        let phrases = self.deeds.iter().take(MAX_DEEDS).map(|(deed, tally)| {
            let does = deed.written(rules, tally.0);
            match share(tally) {
                Some(share) => rules.label_with(Label::Sometimes, &[&does, &percent_text(share)]),
                None => does,
            }
        });
        let more = (self.deeds.len() > MAX_DEEDS).then(|| rules.label(Label::DoesMore).to_owned());
        phrases.chain(more).collect()
    }

    fn sentences(mut self, rules: &Rules) -> String {
        let notes = std::mem::take(&mut self.notes);
        let mut phrases = self.phrases(rules);
        if phrases.is_empty() && notes.is_empty() {
            phrases.push(rules.label(Label::DoesNothing).to_owned());
        }
        let sentences = phrases.iter().map(|it| capitalised(it) + ".");
        // With several intrinsics, the notes would not say which they are about.
        let note = notes.first().filter(|_| notes.len() == 1).cloned();
        sentences.chain(note).collect::<Vec<_>>().join(" ")
    }
}

/// The deed of each of a branch's effects, if it has one.
fn deeds(rules: &Rules, before: &Facts, branch: &Branch) -> Vec<Option<(Deed, Bounds)>> {
    let (evaluation, mut before) = (&branch.evaluation, Cow::Borrowed(before));
    let deed = |(nth, (effect, _)): (usize, &(Effect, _))| {
        let unrolled = evaluation.unrolled.iter().find(|(at, _)| *at == nth);
        let deed = Deed::of(rules, &before, effect, unrolled.map(|(_, amount)| amount.bounds));
        // A second change to a counter is measured from the first.
        let settled = if let Effect::Add { expected, .. } = effect { expected } else { effect };
        if let Effect::SetCounter(id, value) = *settled {
            before.to_mut().set_counter(Holder::Hero, &rules.counters[id], value);
        }
        deed
    };
    evaluation.effects.iter().enumerate().map(deed).collect()
}

/// What `rule` does to a plain item of a kind that the hero carries.
fn on_a_carried_item(rules: &Rules, query: &OddsQuery, rule: Id<RuleDef>) -> Option<String> {
    let plain = Item::plain(&rules.items[query.facts.hero.carried.first()?.item.kind]);
    let facts = Facts::of_hero(query.facts.hero.clone())
        .holding(ItemRole::Item, Some(ItemFacts::in_inventory(plain)));
    let (query, mut tally) =
        (OddsQuery::certain(ScriptId::Rule(rule), facts, query.mode), DeedTally::default());
    for (_, branch) in &query.weighing(rules).ok()?.branches {
        tally.add(branch, deeds(rules, &query.facts, branch).iter().flatten());
    }
    Some(tally.phrases(rules).join(", ")).filter(|it| !it.is_empty())
}

/// The deed of an effect that runs a rule on carried items.
fn deed_to_carried_items(
    rules: &Rules,
    query: &OddsQuery,
    effect: &Effect,
) -> Option<(Deed, Bounds)> {
    let (label, rule) = match *effect {
        Effect::EachCarried(rule) => (Label::DoesToEach, rule),
        Effect::OneCarried(_, rule, _) => (Label::DoesToOne, rule),
        _ => return None,
    };
    Some((Deed::new(label, &on_a_carried_item(rules, query, rule)?), 0.into()))
}

impl WeighedBranches<'_> {
    /// All that the action may do, whatever its outcome. `None` if it changes nothing, or is sure to be refused.
    pub(crate) fn summary(&self, rules: &Rules) -> Option<String> {
        let mut tally = DeedTally::default();
        for (case, branch) in &self.branches {
            let before = self.query.facts.clone().beside(self.query.cases[*case].0);
            let mut deeds = deeds(rules, &before, branch);
            for (nth, (effect, _)) in branch.evaluation.effects.iter().enumerate() {
                deeds[nth] =
                    deeds[nth].take().or_else(|| deed_to_carried_items(rules, self.query, effect));
            }
            let is_news = |(deed, _): &&(Deed, _)| {
                ![Label::DoesUseUp, Label::DoesCharge].contains(&deed.label)
            };
            tally.add(branch, deeds.iter().flatten().filter(is_news));
        }
        Some(tally.phrases(rules).join("; ")).filter(|it| !it.is_empty())
    }

    /// What each outcome that can come up does, such as "Summons 2 to 6 water moccasins."
    pub(crate) fn consequences(&self, rules: &Rules) -> BTreeMap<Id<Outcome>, String> {
        let (mut tallies, mut on_items) = (BTreeMap::<_, DeedTally>::new(), BTreeMap::new());
        for (case, branch) in &self.branches {
            let before = self.query.facts.clone().beside(self.query.cases[*case].0);
            let (evaluation, mut deeds) = (&branch.evaluation, deeds(rules, &before, branch));
            let mut gains = Vec::new();
            for (nth, (effect, _)) in evaluation.effects.iter().enumerate() {
                match *effect {
                    Effect::EachCarried(rule) | Effect::OneCarried(_, rule, _) => {
                        let deed = on_items
                            .entry(rule)
                            .or_insert_with(|| deed_to_carried_items(rules, self.query, effect));
                        deeds[nth].clone_from(deed);
                    }
                    Effect::Outcome(id) => {
                        gains.extend(IntrinsicDuration::of(id).map(|gain| (nth, id, gain)))
                    }
                    _ => {}
                }
            }
            for row in &evaluation.rows {
                let own = deeds
                    .iter()
                    .enumerate()
                    .filter(|(nth, _)| *nth == row.start || row.holds(*nth));
                tallies.entry(row.id).or_default().add(branch, own.flat_map(|(_, deed)| deed));
            }
            for (nth, id, (intrinsic, _)) in gains {
                // The effect that grants an intrinsic comes just after the record of its gain.
                let is_a_grant =
                    matches!(evaluation.effects.get(nth + 1), Some((Effect::Grant(..), _)));
                let grant = deeds.get(nth + 1).filter(|_| is_a_grant);
                tallies.entry(id).or_default().add(branch, grant.into_iter().flatten());
                let around = evaluation.rows.iter().filter(|row| row.holds(nth)).map(|row| row.id);
                for id in around.chain([id]) {
                    let about = rules.intrinsics[intrinsic].about.clone();
                    tallies.entry(id).or_default().notes.extend(about);
                }
            }
        }
        tallies.into_iter().map(|(id, tally)| (id, tally.sentences(rules))).collect()
    }
}
