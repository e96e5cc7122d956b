//! What a bot did in one game, and what it gained.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    game::{
        actions::PlayerAction,
        perception::{Perception, Sighting},
    },
    rules::{Id, Rules, Stat, Verb, defs::IntrinsicDef},
};

/// The bot's own record of its game.
#[derive(Debug, Default)]
pub(crate) struct BotTally {
    /// How often it did each thing, by name.
    pub actions: BTreeMap<&'static str, u64>,
    /// The turn of each quaff from a fountain, and of each dip.
    pub tries: Vec<i64>,
    /// The intrinsics that it came to have, apart from passing conditions.
    pub gained: BTreeSet<Id<IntrinsicDef>>,
    had_at_first: Option<Vec<Id<IntrinsicDef>>>,
}

impl BotTally {
    /// Notes an action that is about to be taken.
    pub(super) fn note(&mut self, rules: &Rules, known: &Perception, action: &PlayerAction) {
        let had = self
            .had_at_first
            .get_or_insert_with(|| known.hero.held.iter().map(|(id, _)| *id).collect());
        let held = known.hero.held.iter().map(|(id, _)| *id);
        self.gained
            .extend(held.filter(|&id| rules.intrinsics[id].about.is_some() && !had.contains(&id)));
        let name = name_of(rules, known, action);
        *self.actions.entry(name).or_default() += 1;
        self.tries.extend(["quaff", "dip"].contains(&name).then(|| known.stat(Stat::Turn)));
    }
}

fn name_of(rules: &Rules, known: &Perception, action: &PlayerAction) -> &'static str {
    match action {
        PlayerAction::Move(way) => match known.monster_at(known.hero.square + way.offset()) {
            Some(Sighting::Seen(_, _, mind)) if mind.tame => "move",
            Some(_) => "strike",
            None => "move",
        },
        PlayerAction::Do(action) => {
            let item = known.inventory.iter().find(|it| Some(it.uid) == action.item);
            let feature = known.target_of(rules, *action).and_then(|(_, spot)| spot.feature);
            match action.verb {
                verb if item.is_some_and(|it| rules.items[it.item.kind].is_gazed_into_by(verb)) => {
                    "gaze"
                }
                Verb::Quaff if !feature.is_some_and(|kind| rules.features[kind].fountain) => {
                    "drink"
                }
                verb => verb.id(),
            }
        }
        PlayerAction::Wait => "wait",
        PlayerAction::TakeStairs => "stairs",
        PlayerAction::Drop(_) => "drop",
        PlayerAction::Answer(_) | PlayerAction::Control(_) => "answer",
    }
}
