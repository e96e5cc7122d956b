//! The Gallery's scenes: one for each outcome that the rules list, found by reading the rules.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Answer, Control, GameEvent, GamePlugin, NewGame, PlayerAction, Trial};
use crate::rules::{
    BadInput, Chance, Fault, Id, Item, OddsRow, Rules, Situation, Verb, defs::ExhibitDef,
    engine::Place,
};

const MAX_SCENES_OF_AN_EXHIBIT: usize = 200;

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
        Self::attempts(rules).into_iter().flatten().collect()
    }

    /// Why each outcome that has no scene has none.
    pub fn missing(rules: &Arc<Rules>) -> Vec<Fault> {
        Self::attempts(rules).into_iter().filter_map(Result::err).collect()
    }

    fn attempts(rules: &Arc<Rules>) -> Vec<Result<Self, Fault>> {
        let scenes = rules.exhibits.values().flat_map(|exhibit| {
            let (situation, rows) = match weigh(rules, exhibit, &[]) {
                Ok(plain) => plain,
                Err(fault) => return vec![Err(fault)],
            };
            let scene = |listed: &OddsRow| match listed.example.is_empty() {
                true => Self::of(rules, exhibit, listed, (situation.clone(), &rows)),
                false => {
                    let (situation, rows) = weigh(rules, exhibit, &listed.example)?;
                    Self::of(rules, exhibit, listed, (situation, &rows))
                }
            };
            let shown = |row: &&OddsRow| {
                row.label.is_some() && (exhibit.only.is_empty() || exhibit.only.contains(&row.id))
            };
            rows.iter().filter(shown).take(MAX_SCENES_OF_AN_EXHIBIT).map(scene).collect()
        });
        scenes.collect()
    }

    fn of(
        rules: &Rules,
        exhibit: &ExhibitDef,
        listed: &OddsRow,
        (situation, rows): (Situation, &[OddsRow]),
    ) -> Result<Self, Fault> {
        let id = format!("{}/{}", exhibit.id, listed.id);
        let Some(row) =
            rows.iter().find(|row| row.id == listed.id && row.chance > Chance::default())
        else {
            let help = "give its row an `example` situation in which it can".to_owned();
            return Err(Fault::warning(format!("`{id}` cannot happen in the Gallery")).help(help));
        };
        let wish = exhibit.wish.as_ref().and_then(|wish| rules.parse_item(wish).ok());
        Ok(Self { id, row: row.clone(), verb: exhibit.verb, situation, wish })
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
) -> Result<(Situation, Vec<OddsRow>), Fault> {
    let unfit = |cause: &str| {
        Fault::warning(format!("the exhibit `{}` cannot be shown: {cause}", exhibit.id))
    };
    let refused = |error: BadInput| unfit(&error.to_string());
    let own = Situation::parse(rules, exhibit.situation.iter().chain(example)).map_err(refused)?;
    let mut whole =
        Situation::parse(rules, &rules.levels[Place::Gallery.id()].situation).map_err(refused)?;
    whole.0.extend(own.0.iter().cloned());
    let odds = Trial::new(rules.clone(), exhibit.verb, whole, 0).map_err(refused)?.odds();
    Ok((own, odds.map_err(|fault| unfit(fault.message()))?.rows))
}
