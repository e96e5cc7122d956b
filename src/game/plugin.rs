//! `GamePlugin`: the game's few scheduled systems. All the others run from `turn`, as tasks.

use std::sync::Arc;

use bevy::{ecs::message::MessageCursor, prelude::*};

use super::{
    actions::PlayerAction,
    rule_reload::{NextRules, adopt_next_rules},
    state::prepare_for_games,
    take_action::take_action,
    turn::{after_any_weighing, resume_if_weighed},
    world::{Feature, Hero, Map, Monster, OddsUnderWay},
};
use crate::rules::{ItemStack, Rules};

/// The game logic: write [`PlayerAction`]s and read [`GameEvent`]s. Queue a `NewGame` to begin.
pub struct GamePlugin {
    /// The rules to begin with.
    pub rules: Arc<Rules>,
}

/// The system set in `Update` that turns actions into events.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct GameSystems;

impl Plugin for GamePlugin {
    fn build(&self, app: &mut App) {
        prepare_for_games(app, self.rules.clone());
        let adopt = adopt_next_rules.run_if(not(resource_exists::<OddsUnderWay>));
        app.add_message::<PlayerAction>().init_resource::<NextRules>().add_systems(
            Update,
            (resume_if_weighed, take_actions, adopt, name_entities)
                .chain()
                .in_set(GameSystems)
                .run_if(resource_exists::<Map>),
        );
    }
}

fn take_actions(world: &mut World, mut cursor: Local<MessageCursor<PlayerAction>>) {
    let actions: Vec<_> = cursor.read(world.resource()).cloned().collect();
    for action in actions {
        after_any_weighing(world, |world| take_action(world, action));
    }
}

/// Names each thing by its id in the rules, for inspectors. The game itself never reads a name.
fn name_entities(
    things: Query<
        (Entity, Option<&Feature>, Option<&Monster>, Option<&ItemStack>),
        Or<(Added<Hero>, Changed<Feature>, Changed<Monster>, Changed<ItemStack>)>,
    >,
    mut commands: Commands,
) {
    for (entity, feature, monster, item) in &things {
        let kind = (feature.map(|it| it.kind.as_str()))
            .or(monster.map(|it| it.kind.as_str()))
            .or(item.map(|it| it.kind.as_str()));
        commands.entity(entity).try_insert(Name::new(kind.unwrap_or("hero")));
    }
}
