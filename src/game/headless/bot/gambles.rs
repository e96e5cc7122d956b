//! The careful bot's gambles: quaffs, dips and gazes.

use bevy::prelude::*;

use super::{
    appraisal::Appraiser,
    careful::CarefulBot,
    habits::{BotStyle, Shunned},
};
use crate::{
    game::{
        actions::{Action, Aim, PlayerAction},
        grid::{Direction, distance},
        perception::{FeatureBeside, Risk},
        world::{InventoryEntry, Uid},
    },
    rules::{
        Stat, Verb,
        defs::{Beatitude, ItemRole, PlaceTaken},
        eval::FeatureFacts,
        odds::{GameMode, OddsQuery},
        script_id::ScriptId,
    },
};

/// What a step costs, in the points of `appraisal.rs`.
pub(super) const COST_OF_A_STEP: f64 = 0.25;
/// What finding a floor's secret is taken to be worth.
const SECRET: f64 = 80.0;
/// The most tries at one feature, lest one that never runs dry hold the bot for ever.
const MAX_TRIES: u32 = 25;
/// The turns before it will walk back to a feature that it has left, to try an item there.
const SECOND_THOUGHTS: i64 = 200;

impl CarefulBot<'_> {
    pub(super) fn is_at_leisure(&self) -> bool {
        !self.is_in_danger() && !self.is_impatient() && self.known.stat(Stat::Airborne) == 0
    }

    /// Seeks what rumour says is hidden here, if the odds of the gaze allow.
    pub(super) fn gaze(&mut self) -> Option<PlayerAction> {
        let (rules, known) = (self.rules, self.known);
        let has_looked = self.notes.secret_sought_on == known.floor;
        if self.habits.shuns(Shunned::Ball)
            || has_looked
            || !self.is_at_leisure()
            || self.is_fleeing()
            || known.has_impaired_senses()
        {
            return None;
        }
        let symbol = rules.classes[known.rumoured_class(rules)?].symbol;
        let is_sound = |it: &&InventoryEntry| {
            rules.items[it.item.kind].seeks
                && it.item.charges > 0
                && it.item.beatitude != Beatitude::Cursed
        };
        let ball = known
            .inventory
            .iter()
            .filter(is_sound)
            .max_by_key(|it| rules.items[it.item.kind].unique)?;
        let mut facts = self.appraiser().holding(ball.item);
        (facts.sought, facts.verb) = (Some(symbol), Some(Verb::Apply));
        let query = OddsQuery::certain(
            ScriptId::Item(ball.item.kind, Verb::Apply.into()),
            facts,
            GameMode::Descent,
        );
        let verdict = self.appraiser().verdict_on(&query);
        (verdict.worth + verdict.finds * SECRET > 0.0 && known.threats().next().is_none())
            .then(|| Action::on(Verb::Apply, ball.uid).aimed(Aim::Symbol(symbol)).into())
    }

    /// The known features on this floor that it can do something with, each as it was last seen from beside it.
    fn usable_features(&self) -> Vec<FeatureBeside> {
        let features = self.known.known_squares().filter_map(|(square, it)| {
            let def = Some(&self.rules.features[it.feature?.kind]).filter(|def| def.is_usable())?;
            let note =
                self.notes.features.get(&square).filter(|it| it.feature.facts.kind == def.id);
            let unvisited =
                || FeatureBeside { square, facts: FeatureFacts::blank(def.id), magic: None };
            note.is_none_or(|it| it.tries < MAX_TRIES)
                .then(|| note.map_or_else(unvisited, |it| it.feature.clone()))
        });
        features.collect()
    }

    /// Does `action` beside the feature on `square`, or else walks towards it.
    fn do_beside(&mut self, square: IVec2, action: Action) -> Option<PlayerAction> {
        let Some(way) = Direction::of(square - self.known.hero.square) else {
            return self.head_for(Risk::Crowds, |at| distance(at, square) == 1);
        };
        self.notes.features.entry(square).and_modify(|it| it.tries += 1);
        Some(action.aimed(Aim::Direction(way)).into())
    }

    /// Quaffs, dips or makes an offering, wherever that is worth more than the walk.
    pub(super) fn gamble(&mut self) -> Option<PlayerAction> {
        let (here, is_reckless) = (self.known.hero.square, self.habits.style == BotStyle::Reckless);
        if !self.is_at_leisure() {
            return None;
        }
        let mut options = Vec::new();
        for feature in self.usable_features() {
            for verb in self.rules.features[feature.facts.kind]
                .on
                .verbs()
                .filter(|&it| self.rules.takes(it).place == PlaceTaken::Beside)
                .collect::<Vec<_>>()
            {
                let is_a_fountain = self.rules.features[feature.facts.kind].fountain;
                if is_a_fountain && self.habits.style == BotStyle::Abstain {
                    continue;
                }
                let Some((worth, item)) = self.best_use(&feature, verb) else { continue };
                // Having set out for a feature, the bot does not turn back for a small change in its worth.
                let is_chosen = self.notes.heading_for == Some(feature.square);
                let steps = if is_chosen { 0 } else { 2 * (distance(here, feature.square) - 1) };
                let worth = if is_reckless && is_a_fountain && verb == Verb::Quaff {
                    worth.max(SECRET)
                } else {
                    worth
                };
                let action = Action { item, ..Action::new(verb) };
                options.push((
                    worth - COST_OF_A_STEP * f64::from(steps),
                    is_chosen,
                    feature.square,
                    action,
                ));
            }
        }
        options.retain(|(worth, ..)| *worth > 0.0);
        options.sort_by(|a, b| b.1.cmp(&a.1).then(b.0.total_cmp(&a.0)));
        self.notes.heading_for = None;
        options.into_iter().find_map(|(_, _, square, action)| {
            let next = self.do_beside(square, action)?;
            self.notes.heading_for = Some(square);
            Some(next)
        })
    }

    /// The worth of doing `verb` at a feature, with the item that makes the most of it.
    fn best_use(&self, feature: &FeatureBeside, verb: Verb) -> Option<(f64, Option<Uid>)> {
        let (rules, known) = (self.rules, self.known);
        if !rules.takes(verb).needs_an_item() {
            return Some((self.worth_of_using(feature, verb, None, false)?, None));
        }
        let is_far = distance(feature.square, known.hero.square) > 1;
        let seen_on = self.notes.features.get(&feature.square).map(|it| it.seen_on);
        if is_far && seen_on.is_some_and(|turn| known.stat(Stat::Turn) - turn < SECOND_THOUGHTS) {
            return None;
        }
        // Weighing every item would be slow, and the rest have little to gain.
        let is_promising = |it: &&InventoryEntry| {
            let def = &rules.items[it.item.kind];
            if verb == Verb::Dip {
                def.is_weapon() || def.seeks
            } else {
                def.clutter && !def.unique
            }
        };
        // The item is chosen for any feature of this kind, and only that item is weighed at this one.
        let any = FeatureBeside {
            facts: FeatureFacts::blank(feature.facts.kind),
            magic: None,
            ..*feature
        };
        let items = known.inventory.iter().filter(is_promising);
        let worths =
            items.filter_map(|it| Some((self.worth_of_using(&any, verb, Some(it), true)?, it)));
        let (_, best) = worths.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((self.worth_of_using(feature, verb, Some(best), is_far)?, Some(best.uid)))
    }

    /// `None` if something might come of it that the bot has been told to do without.
    fn worth_of_using(
        &self,
        feature: &FeatureBeside,
        verb: Verb,
        entry: Option<&InventoryEntry>,
        is_rough: bool,
    ) -> Option<f64> {
        let mut facts = self.known.facts.clone().beside(Some(feature.facts));
        facts.hold(ItemRole::Item, entry.map(InventoryEntry::facts));
        facts.verb = Some(verb);
        let script = ScriptId::Feature(feature.facts.kind, verb.into());
        let query = OddsQuery::certain(script, facts, GameMode::Descent);
        let query = feature.magic.iter().fold(query, |query, it| query.with_magic(Some(it)));
        let verdict = Appraiser { is_rough, ..self.appraiser() }.verdict_on(&query);
        (!self.habits.shuns_any_of(&verdict.outcomes)).then_some(verdict.worth)
    }

    /// Takes the item that wins the game to the feature in which it must be dipped, once that has been seen.
    pub(super) fn win(&mut self) -> Option<PlayerAction> {
        let rules = self.rules;
        let prize =
            self.known.inventory.iter().find(|it| rules.items[it.item.kind].is_descent_goal())?;
        let wins = |it: &FeatureBeside| rules.is_won_at(it.facts.kind);
        let last_fountain = self.usable_features().into_iter().find(wins)?;
        self.do_beside(last_fountain.square, Action::on(Verb::Dip, prize.uid))
    }
}
