//! The Gallery's scenes: one for each outcome that the rules list, found by reading the rules.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Answer, Control, GameEvent, GamePlugin, NewGame, PlayerAction, Trial};
use crate::rules::{
    Chance, Id, Item, OddsRow, Rules, Situation, Verb, defs::ExhibitDef, engine::Place,
};

/// An outcome, and a situation in which it can happen.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// Such as `quaff/snakes`.
    pub id: String,
    /// The outcome, with its odds in this situation.
    pub row: OddsRow,
    pub(crate) verb: Verb,
    situation: Situation,
    wish: Option<Item>,
}

impl Scene {
    /// Every scene, in the order of the tables. A row that its `example` does not reach has none.
    pub fn all(rules: &Arc<Rules>) -> Vec<Self> {
        let scenes = rules.exhibits.values().flat_map(|exhibit| {
            let rows = weigh(rules, exhibit, &[]).map(|(_, rows)| rows).unwrap_or_default();
            rows.into_iter()
                .filter(|row| row.label.is_some())
                .filter_map(|row| Self::of(rules, exhibit, &row))
        });
        scenes.collect()
    }

    fn of(rules: &Arc<Rules>, exhibit: &ExhibitDef, listed: &OddsRow) -> Option<Self> {
        let (situation, rows) = weigh(rules, exhibit, &listed.example)?;
        let row =
            rows.into_iter().find(|row| row.id == listed.id && row.chance > Chance::default())?;
        let wish = exhibit.wish.as_ref().and_then(|wish| rules.parse_item(wish).ok());
        Some(Self {
            id: format!("{}/{}", exhibit.id, row.id),
            row,
            verb: exhibit.verb,
            situation,
            wish,
        })
    }

    /// The game in which it plays.
    pub fn game(&self, seed: u64) -> NewGame {
        NewGame { level: Place::Gallery.id(), ..NewGame::hall(seed) }.with(self.situation.clone())
    }

    /// The action that plays it.
    pub fn action(&self) -> PlayerAction {
        PlayerAction::Control(Control::Stage(self.verb, self.row.id))
    }

    /// Plays it unseen, and gives the effect that stands for it: the first one with a `peak` to be
    /// shown once the outcome has come up.
    pub fn set_piece(&self, rules: &Arc<Rules>) -> Option<&'static str> {
        let mut app = App::new();
        app.add_plugins(GamePlugin { rules: rules.clone() });
        self.game(1).apply(app.world_mut());
        app.world_mut().write_message_batch([self.action(), self.answer()]);
        app.update();
        let mut events = app.world_mut().resource_mut::<Messages<GameEvent>>();
        let after = events.drain().skip_while(|event| *event != GameEvent::Outcome(self.row.id));
        let mut shown =
            after.filter_map(
                |event| if let GameEvent::Shown(it) = event { Some(it.effect) } else { None },
            );
        shown.find(|&effect| rules.effects[effect].peak.is_some()).map(Id::as_str)
    }

    /// The answer to any question that comes up in it.
    pub fn answer(&self) -> PlayerAction {
        PlayerAction::Answer(self.wish.map_or(Answer::No, Answer::Wish))
    }
}

fn weigh(
    rules: &Arc<Rules>,
    exhibit: &ExhibitDef,
    example: &[String],
) -> Option<(Situation, Vec<OddsRow>)> {
    let level = &rules.levels[Place::Gallery.id()].situation;
    let whole =
        Situation::parse(rules, level.iter().chain(&exhibit.situation).chain(example)).ok()?;
    let odds = Trial::new(rules.clone(), exhibit.verb, whole, 0).ok()?.odds().ok()?;
    Some((Situation::parse(rules, exhibit.situation.iter().chain(example)).ok()?, odds.rows))
}
