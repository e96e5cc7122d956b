//! The story of a Descent: how far it got, what the hero became, and what the player met on the way.

use std::collections::BTreeSet;

use crate::{
    game::{
        events::{Ending, GameEvent},
        perception::Perception,
    },
    rules::{
        Id, Rules, Stat, Tone,
        defs::{EngineFormula, FloorDef, FormulaInput, IntrinsicDef, ItemDef, Outcome, RoleDef},
        eval::ExprEvaluator,
        odds::{Odds, OddsRow, approximate},
    },
};

/// What the ending and the history tell of one Descent, and what it adds to the almanac.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Story {
    pub seed: u64,
    pub role: Option<Id<RoleDef>>,
    pub floor: Option<Id<FloorDef>>,
    pub depth: i64,
    pub level: i64,
    pub turn: i64,
    pub score: i64,
    pub ending: Option<Ending>,
    /// What the hero has in slots, and their intrinsics, as they last were.
    pub charms: Vec<Id<ItemDef>>,
    pub intrinsics: Vec<Id<IntrinsicDef>>,
    pub boldest: Option<BoldGamble>,
    pub outcomes_met: BTreeSet<Id<Outcome>>,
    pub charms_met: BTreeSet<Id<ItemDef>>,
    pub intrinsics_met: BTreeSet<Id<IntrinsicDef>>,
}

/// One throw of the dice: what rode on it, and what came of it.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct BoldGamble {
    pub turn: i64,
    pub hp: i64,
    pub max_hp: i64,
    /// The tokens, such as pearls, that were on the feature.
    pub stake: i64,
    pub chance_of_death: f64,
    /// The names of the outcomes.
    pub came: Vec<String>,
}

impl BoldGamble {
    /// A token counts as much as a fifth of the hero's health missing, or one chance in 500 of dying.
    fn boldness(&self) -> f64 {
        self.stake as f64
            + 5.0 * (1.0 - self.hp as f64 / self.max_hp.max(1) as f64)
            + 500.0 * self.chance_of_death
    }

    fn of(rules: &Rules, before: &Perception, odds: &Odds, events: &[GameEvent]) -> Self {
        let came = events.iter().filter_map(|event| {
            let GameEvent::Outcome(id) = event else { return None };
            odds.row(*id).filter(|row| row.is_listed)?.label.clone()
        });
        let death = odds.row(OddsRow::death()).and_then(|row| row.chance.as_ref());
        Self {
            turn: before.stat(Stat::Turn),
            hp: before.stat(Stat::Hp),
            max_hp: before.stat(Stat::MaxHp),
            stake: before.tokens_beside(rules).map(|(.., count)| count).sum(),
            chance_of_death: death.map_or(0.0, approximate),
            came: came.collect(),
        }
    }
}

impl Story {
    /// Takes in the events of one action. `before` is what the player knew as they chose it.
    pub(super) fn follow(
        &mut self,
        rules: &Rules,
        before: Option<&Perception>,
        events: &[GameEvent],
    ) {
        for event in events {
            match event {
                GameEvent::Outcome(id) => _ = self.outcomes_met.insert(*id),
                GameEvent::Tried(Some(odds))
                    if odds.forks && odds.possible().any(|it| it.tone == Tone::Bad) =>
                {
                    let gamble = before.map(|before| BoldGamble::of(rules, before, odds, events));
                    let gambles = gamble
                        .filter(|it| !it.came.is_empty())
                        .into_iter()
                        .chain(self.boldest.take());
                    self.boldest = gambles.max_by(|a, b| a.boldness().total_cmp(&b.boldness()));
                }
                GameEvent::Perceived(now) => self.note_hero(rules, now),
                GameEvent::Ended(ending, _) => self.ending = Some(ending.clone()),
                _ => {}
            }
        }
    }

    fn note_hero(&mut self, rules: &Rules, now: &Perception) {
        (self.seed, self.role, self.floor) = (now.hero.seed, now.facts.hero.role, now.floor);
        [self.depth, self.level, self.turn] =
            [Stat::Depth, Stat::Xl, Stat::Turn].map(|it| now.stat(it));
        let kinds = now.inventory.iter().map(|it| it.item.kind);
        self.charms =
            kinds.filter(|&kind| rules.slot_tag_of(&rules.items[kind]).is_some()).collect();
        let held = now.hero.held.iter().map(|(id, _)| *id);
        self.intrinsics = held.filter(|&id| rules.intrinsics[id].about.is_some()).collect();
        self.charms_met.extend(&self.charms);
        self.intrinsics_met.extend(&self.intrinsics);
    }

    pub(super) fn count_score(&mut self, rules: &Rules, now: &Perception) {
        let mut facts = now.facts.clone();
        facts.set_local(
            FormulaInput::Value.id(),
            self.ending.as_ref().is_some_and(|it| it.won).into(),
        );
        self.score = ExprEvaluator::peek(rules, facts, rules.formula(EngineFormula::Score));
    }
}
