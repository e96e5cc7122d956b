//! The one list of the components and resources that make up a game. Each is reset, saved, restored and undone.
//!
//! To add a component or a resource, name it below. The compiler then asks `save::schema` how to store it.

use bevy::prelude::*;

use super::macros::{register_components, register_resources};
use crate::{
    game::{
        agenda::{Agenda, CurrentEffect, GameDice, LastScript, WorkDone},
        crystal_ball::{Charges, CrystalBall},
        events::{Ending, FountainRecord},
        fountain::Fountain,
        intrinsics::IntrinsicSources,
        inventory::InventoryLetter,
        items::{SituationItem, UniqueItemsMade},
        new_game::NewGame,
        senses::LastPerception,
        summon::Visiting,
        world::{
            Attributes, Clock, Counters, Energy, Equipped, Experience, FavouriteFruit, Feature,
            Form, Health, Hero, HeroRole, Hidden, Holding, Luck, MagicEstimate, Map, MapMemory,
            Mind, Monster, Nutrition, Occupants, OtherLevels, OwnCounters, Position, Purse,
            PutDown, Sensed, Show, Sight,
        },
    },
    rules::ItemStack,
};

// Saves list an entity's components in this order, and a replay in format 1 ends with a checksum that depends on it.
register_components! {
    Hero, HeroRole, Attributes, Experience, Luck, Purse, Nutrition, Counters, IntrinsicSources, Form,
    Monster, Mind, Visiting, Holding, Sensed, Health, Energy,
    Feature, Fountain, MagicEstimate, Hidden,
    ItemStack, CrystalBall, Charges, InventoryLetter, Equipped, PutDown, SituationItem,
    Position, OwnCounters,
}

register_resources! {
    // These are never reset: a new game supplies them, and a trial's dice roll on from one try to the next.
    given { setup: NewGame, dice: GameDice }
    defaulted {
        clock: Clock, agenda: Agenda, fruit: FavouriteFruit, made: UniqueItemsMade, luck: FountainRecord,
        map: Map, memory: MapMemory, other_levels: OtherLevels
    }
    optional { ending: Ending }
    // These are worked out from the rest, or never outlast an action in the Hall, so they are reset and never copied.
    derived { Occupants, CurrentEffect, Sight, LastPerception, WorkDone, LastScript, Show }
}
