//! Checksums of a game's state, which show whether a replay plays as it was recorded.
//!
//! They cover what bears on play, and no wording, art or odds. Replays store them, so what they
//! cover, and in what order, is part of the format.

use std::sync::Arc;

use bevy::prelude::*;
use strum::VariantArray;

use crate::{
    game::{
        agenda::GameDice,
        crystal_ball::{Charges, CrystalBall},
        events::Ending,
        fountain::Fountain,
        scripts::HeroQuery,
        world::{
            Clock, Counters, Feature, Form, Health, Map, Mind, Monster, Position, Rulebook, Uid,
            UidIndex,
        },
    },
    rules::{Attribute, Item, defs::ItemField, eval::ItemFacts},
};

/// The bytes that a checksum is taken of.
#[derive(Default)]
pub(super) struct ChecksumInput(Vec<u8>);

impl ChecksumInput {
    fn numbers(&mut self, numbers: impl IntoIterator<Item = i64>) {
        numbers.into_iter().for_each(|number| self.0.extend(number.to_le_bytes()));
    }

    fn name(&mut self, name: &str) {
        self.0.extend(name.as_bytes());
    }

    fn place(&mut self, at: &Position) {
        self.numbers([at.level.0.into(), at.square.x.into(), at.square.y.into()]);
    }

    fn item(&mut self, item: &Item) {
        use ItemField::*;
        self.name(item.kind.as_str());
        let fields = [
            Count, Blessed, Cursed, Plus, Rust, Rustproof, Greased, Diluted, Lit, Wetness, Invoked,
            RestsUntil, Price, Charges,
        ];
        self.numbers(fields.map(|field| item.get(field)));
    }

    fn checksum(&self) -> u32 {
        crc32fast::hash(&self.0)
    }
}

/// The checksum taken after every action. For speed, it covers only the dice, the hero and the inventory,
/// and this floor's monsters and fountains.
pub(super) fn checkpoint(
    (clock, dice, uids): (Res<Clock>, Res<GameDice>, Res<UidIndex>),
    hero: Single<HeroQuery>,
    monsters: Query<(&Uid, &Position, &Health), With<Monster>>,
    fountains: Query<(&Uid, &Fountain)>,
    mut state: Local<ChecksumInput>,
    mut inventory: Local<(Arc<[ItemFacts]>, u32)>,
    mut others: Local<Vec<(Uid, [i64; 3])>>,
) -> u32 {
    state.0.clear();
    state.numbers([clock.turn, dice.0.clone().below(u64::MAX) as i64, uids.issued.into()]);
    state.place(hero.at);
    let (health, experience) = (hero.health, hero.experience);
    state.numbers([
        health.hp,
        health.max,
        experience.level,
        experience.points,
        hero.luck.0,
        hero.purse.0,
        hero.nutrition.0,
    ]);
    state.numbers(Attribute::VARIANTS.iter().map(|&it| hero.attributes.get(it)));
    hero.intrinsics.held().iter().for_each(|(id, _)| state.name(id.as_str()));
    // The inventory seldom changes, and its list is replaced when it does, so its checksum is cached.
    if !Arc::ptr_eq(&inventory.0, &hero.summary.carried) {
        *inventory = (hero.summary.carried.clone(), inventory_checksum(&hero.summary.carried));
    }
    state.numbers([inventory.1.into()]);

    others.extend(
        monsters
            .iter()
            .map(|(&uid, at, health)| (uid, [at.square.x.into(), at.square.y.into(), health.hp])),
    );
    others.extend(fountains.iter().map(|(&uid, it)| (uid, flags(it))));
    others.sort_unstable();
    others.drain(..).for_each(|(_, numbers)| state.numbers(numbers));
    state.checksum()
}

fn flags(fountain: &Fountain) -> [i64; 3] {
    [fountain.magic, fountain.looted, fountain.warned].map(i64::from)
}

fn inventory_checksum(inventory: &[ItemFacts]) -> u32 {
    let mut state = ChecksumInput::default();
    for held in inventory {
        state.item(&held.item);
        state.numbers([held.equipped.into()]);
    }
    state.checksum()
}

/// The checksum taken when a recording ends. With the last checkpoint, it covers everything on every floor.
pub(crate) fn final_digest(world: &World) -> u32 {
    let (mut state, rules) = (ChecksumInput::default(), world.resource::<Rulebook>());
    let (clock, dice) = (world.resource::<Clock>(), world.resource::<GameDice>());
    state.numbers([clock.turn, dice.0.clone().below(u64::MAX) as i64]);
    state.numbers(world.get_resource::<Ending>().map(|ending| ending.won.into()));
    for (_, entity) in world.resource::<UidIndex>().all() {
        let thing = world.entity(entity);
        thing.get().into_iter().for_each(|at| state.place(at));
        let charges = thing.get::<Charges>().map_or(0, |it| it.0);
        thing.get().into_iter().for_each(|&stack| state.item(&Item { stack, charges }));
        thing.get::<Feature>().into_iter().for_each(|it| state.name(it.kind.as_str()));
        thing.get::<Monster>().into_iter().for_each(|it| state.name(it.kind.as_str()));
        thing.get::<Form>().into_iter().for_each(|it| state.name(it.kind.as_str()));
        state.numbers(thing.get::<CrystalBall>().map(|it| it.charges));
        state.numbers(thing.get::<Health>().into_iter().flat_map(|it| [it.hp, it.max]));
        state.numbers(
            thing
                .get::<Mind>()
                .into_iter()
                .flat_map(|it| [it.hostile.into(), it.asleep.into(), it.fleeing]),
        );
        state.numbers(thing.get::<Fountain>().into_iter().flat_map(flags));
        state.numbers(thing.get::<Counters>().into_iter().flat_map(|it| it.0.values().copied()));
    }
    let map = world.resource::<Map>();
    state.numbers(map.squares().map(|at| map.footing(rules, at) as i64));
    state.checksum()
}
