//! What an automatic move compares from one step to the next, to notice that something has happened.

use bevy::prelude::*;

use super::{
    danger::Danger,
    enemy::Enemy,
    order::{AutoMove, Stop},
};
use crate::{
    game::{actions::PlayerAction, perception::Perception, world::Uid},
    rules::{
        Id, Rules, Stat,
        defs::{EngineMessage, FeatureDef, MonsterDef},
    },
};

/// How things stood before a step, and what the step was meant to do.
pub(super) struct Surroundings {
    turn: i64,
    from: IVec2,
    to: IVec2,
    hp: i64,
    body: Body,
    /// Each enemy, and whether it was awake.
    enemies: Vec<(Uid, bool)>,
    sights: Vec<IVec2>,
    /// The item that the step was to pick up.
    pub taking: Option<Uid>,
}

impl Surroundings {
    pub(super) fn before(
        action: &PlayerAction,
        rules: &Rules,
        known: &Perception,
        danger: &Danger,
    ) -> Self {
        let from = known.hero.square;
        Self {
            turn: known.stat(Stat::Turn),
            from,
            to: if let PlayerAction::Move(way) = action { from + way.offset() } else { from },
            hp: known.stat(Stat::Hp),
            body: body(known),
            enemies: danger.enemies.iter().map(|it| (it.known.uid, it.is_awake)).collect(),
            sights: sights(rules, known).map(|(square, _)| square).collect(),
            taking: if let PlayerAction::Do(action) = action { action.item } else { None },
        }
    }

    /// Stops the move if the player should know of something that has happened since.
    pub(super) fn check_for_news(
        &self,
        order: AutoMove,
        rules: &Rules,
        known: &Perception,
        danger: &Danger,
    ) -> Result<(), Stop> {
        let here = known.hero.square;
        let is_news = |enemy: &&Enemy| {
            let before = self.enemies.iter().find(|(uid, _)| *uid == enemy.known.uid);
            // A sleeper is news only to a player who is looking for things.
            before.map_or(enemy.is_awake || order == AutoMove::Explore, |(_, was_awake)| {
                enemy.is_awake && !was_awake
            })
        };
        let new_sight = || sights(rules, known).find(|(square, _)| !self.sights.contains(square));
        Err(match () {
            () if known.stat(Stat::Hp) < self.hp => EngineMessage::Wounded.into(),
            () if body(known) != self.body => EngineMessage::Transformed.into(),
            () if here != self.to && here != self.from => EngineMessage::Displaced.into(),
            () if let Some(enemy) = danger.enemies.iter().find(is_news) => {
                let message = if enemy.is_awake {
                    EngineMessage::EnemyAppears
                } else {
                    EngineMessage::SleeperAppears
                };
                Stop::Because(message, enemy.name.clone())
            }
            () if here != self.to && known.stat(Stat::Turn) == self.turn => Stop::Done,
            () if here != self.to => EngineMessage::InTheWay.into(),
            () if order == AutoMove::Explore
                && let Some((_, def)) = new_sight() =>
            {
                Stop::Because(EngineMessage::SightAppears, def.name.clone())
            }
            () => return Ok(()),
        })
    }
}

/// The hero's form, level and most hit points.
type Body = (Option<Id<MonsterDef>>, i64, i64);

fn body(known: &Perception) -> Body {
    (known.hero.form.map(|form| form.kind), known.stat(Stat::Xl), known.stat(Stat::MaxHp))
}

/// Whether exploring walks up to a feature, and stops only once beside it: a fountain, or where the game is won.
pub(super) fn is_walked_up_to(rules: &Rules, def: &FeatureDef) -> bool {
    def.fountain || rules.is_won_at(def.id)
}

/// The stairs, altars and the like that the player knows of, for which exploring stops on sight.
fn sights<'a>(
    rules: &'a Rules,
    known: &'a Perception,
) -> impl Iterator<Item = (IVec2, &'a FeatureDef)> {
    let features =
        known.known_squares().filter_map(|(at, it)| Some((at, &rules.features[it.feature?.kind])));
    features.filter(|(at, def)| {
        def.is_usable() && !is_walked_up_to(rules, def) || known.way_at(*at).is_some()
    })
}
