//! The careful bot's upkeep: remedies, equipment, rest, and its use of fountains and crystal balls.

use bevy::prelude::*;

use super::careful::CarefulBot;
use crate::{
    game::{
        actions::{Action, Aim, PlayerAction},
        grid::{Direction, distance},
        perception::Risk,
        world::InventoryEntry,
    },
    rules::{
        Id, Item, Stat, Tone, Verb,
        defs::{Beatitude, FeatureDef, Hook, Step, Walk},
        eval::{Effect, Facts, FeatureFacts},
        odds::{GameMode, OddsQuery, approximate},
        script_id::ScriptId,
    },
};

/// The least benefit, in the points of `appraisal.rs`, for which the bot uses up an item.
const MIN_WORTH_TO_USE: i64 = 8;
/// The least chance of a `Great` outcome for which the bot dips a weapon.
const FAIR_CHANCE: f64 = 0.02;
/// The hit points needed before gazing: more than an exploding crystal ball can take.
const HP_TO_GAZE: i64 = 31;

impl CarefulBot<'_> {
    pub(super) fn remedy(&mut self) -> Option<PlayerAction> {
        let (rules, known) = (self.rules, self.known);
        let prayer = rules.fallback(Verb::Pray.into()).map(ScriptId::Rule);
        let mut best = (
            prayer.map_or(0, |it| self.expected_worth(it, &known.facts)) - 4 * MIN_WORTH_TO_USE,
            PlayerAction::Do(Action::new(Verb::Pray)),
        );
        for entry in &*known.inventory {
            let def = &rules.items[entry.item.kind];
            let verbs = [Verb::Quaff, Verb::Eat, Verb::Read].into_iter();
            for verb in
                verbs.filter(|&verb| def.on.has(verb) && def.targets.is_none() && !entry.equipped)
            {
                let worth = self
                    .expected_worth(ScriptId::Item(def.id, verb.into()), &self.holding(entry.item))
                    - MIN_WORTH_TO_USE;
                if worth > best.0 {
                    best = (worth, PlayerAction::Do(Action::on(verb, entry.uid)));
                }
            }
        }
        (best.0 > 0).then_some(best.1)
    }

    pub(super) fn equip_best(&mut self) -> Option<PlayerAction> {
        let better =
            self.known.inventory.iter().find(|it| !it.equipped && self.gain_from(it.item) > 0);
        better
            .filter(|_| !self.is_in_danger())
            .map(|it| PlayerAction::Do(Action::on(Verb::Equip, it.uid)))
    }

    /// Waits for wounds to heal, and for the senses to clear.
    pub(super) fn rest(&mut self) -> Option<PlayerAction> {
        let (hp, max) = (self.known.stat(Stat::Hp), self.known.stat(Stat::MaxHp));
        let is_hurt = if self.notes.resting { hp < max } else { hp * 10 < max * 7 };
        let is_starving = self.is_hungry() && hp * 2 > max;
        self.notes.resting = (is_hurt && !is_starving || self.known.has_impaired_senses())
            && !self.is_in_danger()
            && !self.is_fleeing();
        self.notes.resting.then_some(PlayerAction::Wait)
    }

    fn is_at_leisure(&self) -> bool {
        !self.is_fleeing()
            && !self.is_in_danger()
            && !self.is_impatient()
            && self.known.stat(Stat::Airborne) == 0
    }

    /// Looks for traps with a crystal ball, once on each floor.
    pub(super) fn gaze(&mut self) -> Option<PlayerAction> {
        let is_fit = self.is_at_leisure()
            && self.known.stat(Stat::Hp) >= HP_TO_GAZE
            && self.known.monsters.is_empty();
        if !self.uses_fountains_and_balls || !is_fit || self.notes.gazed_on == self.known.floor {
            return None;
        }
        let is_sound = |it: &&InventoryEntry| {
            self.rules.items[it.item.kind].seeks
                && it.item.charges > 0
                && it.item.beatitude != Beatitude::Cursed
        };
        let ball = self.known.inventory.iter().find(is_sound)?;
        let trap = self.rules.features.values().find(|def| def.on.has(Hook::Enter))?.class?;
        self.notes.gazed_on = self.known.floor;
        Some(PlayerAction::Do(
            Action::on(Verb::Apply, ball.uid).aimed(Aim::Symbol(self.rules.classes[trap].symbol)),
        ))
    }

    /// The known features on this floor at which the bot would do `verb`. It leaves a town's fountains alone.
    fn sources(&self, verb: Verb) -> Vec<(IVec2, Id<FeatureDef>)> {
        let uses_fountains = self.uses_fountains_and_balls && self.known.stat(Stat::Town) == 0;
        let features = self
            .known
            .known_squares()
            .filter_map(|(at, it)| Some((at, &self.rules.features[it.feature?.kind])));
        features
            .filter(|(_, def)| def.on.has(verb) && (uses_fountains || !def.fountain))
            .map(|(at, def)| (at, def.id))
            .collect()
    }

    /// Does `action` beside one of `sources`, or else walks towards one.
    fn do_beside(
        &mut self,
        sources: &[(IVec2, Id<FeatureDef>)],
        action: Action,
    ) -> Option<PlayerAction> {
        let here = self.known.hero.square;
        if let Some(way) = sources.iter().find_map(|(at, _)| Direction::of(*at - here)) {
            return Some(action.aimed(Aim::Direction(way)).into());
        }
        let is_beside = |square| sources.iter().any(|&(at, _)| distance(at, square) == 1);
        (!sources.is_empty()).then(|| self.head_for(Risk::Crowds, is_beside)).flatten()
    }

    pub(super) fn beside(facts: Facts, kind: Id<FeatureDef>) -> Facts {
        facts.beside(Some(FeatureFacts::blank(kind)))
    }

    /// Drinks from a fountain or other feature, if that might cure one of the hero's afflictions.
    pub(super) fn drink(&mut self) -> Option<PlayerAction> {
        let held = &self.known.hero.held;
        if !self.is_at_leisure() || !held.iter().any(|&(id, _)| self.is_afflicted_by(id)) {
            return None;
        }
        let mut sources = self.sources(Verb::Quaff);
        sources.retain(|&(_, kind)| {
            let effects = self.sample_effects(
                ScriptId::Feature(kind, Verb::Quaff.into()),
                Self::beside(self.known.facts.clone(), kind),
            );
            effects
                .iter()
                .any(|effect| matches!(effect, Effect::Cure(id) if self.is_afflicted_by(*id)))
        });
        self.do_beside(&sources, Action::new(Verb::Quaff))
    }

    /// Dips a weapon in a fountain, if that has a fair chance of a `Great` outcome such as Excalibur.
    pub(super) fn dip(&mut self) -> Option<PlayerAction> {
        let mut sources = self.sources(Verb::Dip);
        sources.retain(|&(_, kind)| self.rules.features[kind].fountain);
        let kind = sources.first().filter(|_| self.is_at_leisure())?.1;
        let (rules, known) = (self.rules, self.known);
        let mut weapons = known.inventory.iter().filter(|it| rules.items[it.item.kind].is_weapon());
        let weapon = weapons.find(|it| self.might_win_a_prize(it.item, kind))?;
        self.do_beside(&sources, Action::on(Verb::Dip, weapon.uid))
    }

    fn might_win_a_prize(&mut self, item: Item, fountain: Id<FeatureDef>) -> bool {
        let case = (item, self.known.stat(Stat::Xl), self.known.facts.hero.made.len());
        if let Some((_, might)) = self.notes.dips.iter().find(|(weighed, _)| *weighed == case) {
            return *might;
        }
        let (script, facts) = (
            ScriptId::Feature(fountain, Verb::Dip.into()),
            Self::beside(self.holding(item), fountain),
        );
        let odds = OddsQuery::certain(script, facts, GameMode::Descent)
            .weigh(self.rules)
            .unwrap_or_default();
        let might = odds.rows.iter().any(|row| {
            row.tone == Tone::Great
                && row.chance.as_ref().is_some_and(|it| approximate(it) >= FAIR_CHANCE)
        });
        self.notes.dips.push((case, might));
        might
    }

    /// Takes the item that wins the game to the feature in which it must be dipped, once that has been seen.
    pub(super) fn win(&mut self) -> Option<PlayerAction> {
        let prize = self
            .known
            .inventory
            .iter()
            .find(|it| self.rules.items[it.item.kind].is_descent_goal())?;
        let mut sources = self.sources(Verb::Dip);
        sources.retain(|&(_, kind)| {
            Walk::steps(ScriptId::Feature(kind, Verb::Dip.into()).steps(self.rules))
                .any(|step| matches!(step, Step::Win))
        });
        self.do_beside(&sources, Action::on(Verb::Dip, prize.uid))
    }
}
