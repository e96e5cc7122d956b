//! An entity as plain data.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    game::{
        flow::Energy,
        hero::{
            Attributes, Calling, Counters, Equipped, Experience, Form, Health, Hero, Letter, Luck,
            Nutrition, Purse, Sources,
        },
        monster::{Mind, Monster, Visitor},
        sandbox::Subject,
        world::{
            CarriedBy, CrystalBall, Feature, Fountain, Hidden, Position, Sensed, Suspicion, Uid,
        },
    },
    rules::Item,
};

/// Lists every component that a save keeps.
macro_rules! parts {
    ($($component:ident,)*) => {
        #[derive(Debug, Clone, Serialize, Deserialize)]
        pub(crate) enum Part {
            $($component($component),)*
        }

        impl Part {
            fn all_of(entity: EntityRef) -> Vec<Self> {
                [$(entity.get().cloned().map(Self::$component),)*].into_iter().flatten().collect()
            }

            fn put_on(&self, entity: &mut EntityWorldMut) {
                match self {
                    $(Self::$component(component) if entity.get() == Some(component) => {})*
                    $(Self::$component(component) => {
                        entity.insert(component.clone());
                    })*
                }
            }
        }
    };
}

parts! {
    Hero, Calling, Attributes, Experience, Luck, Purse, Nutrition, Counters, Sources, Form,
    Monster, Mind, Visitor, Sensed, Health, Energy,
    Feature, Fountain, Suspicion, Hidden,
    Item, CrystalBall, Letter, Equipped, Subject,
    Position,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Thing {
    pub uid: Uid,
    pub carrier: Option<Uid>,
    pub parts: Vec<Part>,
}

impl Thing {
    pub fn of(world: &World, (uid, entity): (Uid, Entity)) -> Self {
        Self {
            uid,
            carrier: world.get::<CarriedBy>(entity).and_then(|by| world.get(by.0).copied()),
            parts: Part::all_of(world.entity(entity)),
        }
    }

    /// Gives `entity` each of its parts, in place of any that differ.
    pub fn put_on(&self, entity: &mut EntityWorldMut) {
        self.parts.iter().for_each(|part| part.put_on(entity));
    }

    pub fn is_hero(&self) -> bool {
        self.parts.iter().any(|part| matches!(part, Part::Hero(_)))
    }
}
