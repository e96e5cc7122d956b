//! The whole state of a game as plain data, and back again.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    chart::Chart,
    envelope,
    thing::{Part, Thing},
};
use crate::{
    game::{
        Rulebook,
        dungeon::{Dungeon, shelve_other_levels},
        ending::{Ending, Fortune},
        flow::{Agenda, Call, Clock, GameDice},
        hero::{self, Fruit, Intrinsics},
        setup::{NewGame, sweep},
        world::{CarriedBy, Made, Map, Memory, Uids},
    },
    rules::{
        Id,
        defs::{FloorDef, RoleDef},
        eval::Dice,
    },
};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    pub setup: NewGame,
    pub(super) clock: Clock,
    pub(super) ending: Option<Ending>,
    dice: Dice,
    uids_issued: u32,
    fruit: Fruit,
    made: Made,
    fortune: Fortune,
    pub(super) agenda: Agenda,
    /// The one that the hero is on comes first.
    pub(super) levels: Vec<Chart>,
    pub(super) things: Vec<Thing>,
}

impl Snapshot {
    pub fn of(world: &World) -> Self {
        let (rules, uids) = (world.resource::<Rulebook>(), world.resource::<Uids>());

        let here = (world.resource::<Map>(), world.resource::<Memory>());
        let elsewhere = world.resource::<Dungeon>().0.iter().map(|(map, memory)| (map, memory));
        Self {
            setup: world.resource::<NewGame>().clone(),
            clock: world.resource::<Clock>().clone(),
            ending: world.get_resource().cloned(),
            dice: world.resource::<GameDice>().0.clone(),
            uids_issued: uids.issued,
            fruit: world.resource::<Fruit>().clone(),
            made: world.resource::<Made>().clone(),
            fortune: world.resource::<Fortune>().clone(),
            agenda: world.resource::<Agenda>().clone(),
            levels: [here]
                .into_iter()
                .chain(elsewhere)
                .map(|(map, memory)| Chart::of(rules, map, memory))
                .collect(),
            things: uids.all().into_iter().map(|named| Thing::of(world, named)).collect(),
        }
    }

    pub(super) fn role(&self) -> Option<Id<RoleDef>> {
        let mut parts = self.things.iter().flat_map(|thing| &thing.parts);
        parts.find_map(|part| if let Part::Calling(calling) = part { calling.role } else { None })
    }

    pub(super) fn floor(&self) -> Option<Id<FloorDef>> {
        self.levels.first()?.site.floor
    }

    /// What no game could be without, if it lacks that.
    pub(super) fn flaw(&self) -> Option<&'static str> {
        let mut heroes = self.things.iter().filter(|thing| thing.is_hero());
        let vital = |part: &&Part| {
            matches!(part, Part::Calling(_) | Part::Attributes(_) | Part::Position(_))
        };
        if heroes.next().is_none_or(|hero| hero.parts.iter().filter(vital).count() != 3)
            || heroes.next().is_some()
        {
            return Some("it does not hold one whole hero");
        }
        (self.levels.is_empty() || !self.levels.iter().all(Chart::is_whole))
            .then_some("a level's map is incomplete")
    }

    pub fn restore(self, world: &mut World) {
        sweep(world);
        let mut levels = self.levels.iter().map(Chart::unfold);
        let (map, memory) = levels.next().unwrap_or_default();
        world.insert_resource(map);
        world.insert_resource(memory);
        world.insert_resource(Dungeon(levels.collect()));
        world.insert_resource(self.setup);
        world.insert_resource(self.clock);
        world.insert_resource(GameDice(self.dice));
        world.insert_resource(self.fruit);
        world.insert_resource(self.made);
        world.insert_resource(self.fortune);
        world.insert_resource(self.agenda);
        self.ending.into_iter().for_each(|ending| world.insert_resource(ending));
        world.resource_mut::<Uids>().issued = self.uids_issued;
        let entities: Vec<_> =
            self.things.iter().map(|thing| world.spawn(thing.uid).id()).collect();
        for (thing, entity) in self.things.into_iter().zip(entities) {
            let carrier = thing.carrier.and_then(|uid| world.resource::<Uids>().entity(uid));
            let mut entity = world.entity_mut(entity);
            thing.put_on(&mut entity);
            if let Some(carrier) = carrier {
                entity.insert(CarriedBy(carrier));
            }
        }
        world.flush();
        shelve_other_levels(world);
        // Set directly, since none of them is news.
        let held = world.call(hero::due_intrinsics, ());
        world.call(|In(held), mut hero: Single<&mut Intrinsics>| **hero = held, held);
    }

    /// What a recording from format 1 ends with: a checksum of the whole save, but for work that waits on a prompt.
    pub(super) fn format_one_digest(&self) -> u32 {
        let mut agenda = Agenda::default();
        agenda.prompt.clone_from(&self.agenda.prompt);
        envelope::checksum(&envelope::to_text(&Self { agenda, ..self.clone() }))
    }
}
