//! The film of a Descent: all that the player saw, in a form that needs no rules to be played again.
//!
//! A `Perception` is filmed as its differences from the one before, followed by a `Shot`.

use std::collections::BTreeMap;

use bevy::prelude::*;
use strum::VariantArray;

use crate::{
    game::{
        events::{ActorEvent, Animation, GameEvent},
        grid::grid_index,
        perception::{KnownMonster, Perception, Sighting},
        world::{Attributes, Form, HeroRole, InventoryEntry, KnownSquare, MagicEstimate, Uid},
    },
    rules::{
        Id, Stat, Tone,
        defs::{CounterDef, FloorDef, IntrinsicDef, IntrinsicSource, Outcome, TerrainDef},
        eval::FeatureFacts,
    },
};

/// One entry of a film. Squares go by their index, row by row.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum FilmEntry {
    /// Nothing is known: the game has just begun, or been resumed. The hero has this `Uid`.
    Start(Uid),
    /// The hero is on another floor, of this size, of which nothing is known.
    Size(IVec2),
    Floor(Option<Id<FloorDef>>),
    /// These squares are of this terrain, with nothing on them.
    Ground(Id<TerrainDef>, Vec<usize>),
    Square(usize, KnownSquare),
    /// These squares have come into sight, or gone out of it.
    Sight(Vec<usize>),
    At(IVec2),
    Body(HeroRole, Option<Form>, Attributes),
    Stat(Stat, i64),
    Counters(BTreeMap<Id<CounterDef>, i64>),
    /// The hero has this intrinsic, for some turns or with no end.
    Has(Id<IntrinsicDef>, Option<i64>),
    Lacks(Id<IntrinsicDef>),
    Item(InventoryEntry),
    /// A monster is on this square, and the hero sees it by eye or else senses it.
    Monster(Uid, IVec2, Sighting, bool),
    /// This item has left the inventory, or this monster the hero's notice.
    Gone(Uid),
    Beside(Vec<FilmedFeature>),
    /// All of the above is shown.
    Shot,
    Said(String, Tone),
    Outcome(Id<Outcome>),
    Actor(ActorEvent),
    Animated(Animation),
    Travelled,
}

/// A feature that the hero can use from where they stand.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct FilmedFeature {
    pub square: IVec2,
    pub facts: FeatureFacts,
    pub magic: MagicEstimate,
}

/// The entry for any event but a `Perception`, if there is something to see.
pub(super) fn entry_for(event: &GameEvent) -> Option<FilmEntry> {
    Some(match event {
        GameEvent::Said(text, tone) => FilmEntry::Said(text.clone(), *tone),
        GameEvent::Outcome(id) => FilmEntry::Outcome(*id),
        GameEvent::Actor(event) => FilmEntry::Actor(*event),
        GameEvent::Animated(animation) => FilmEntry::Animated(animation.clone()),
        GameEvent::Travelled => FilmEntry::Travelled,
        _ => return None,
    })
}

/// Adds the entries that turn what was known `before` into what is known `now`.
pub(super) fn film_changes(
    before: Option<&Perception>,
    now: &Perception,
    film: &mut Vec<FilmEntry>,
) {
    film.extend(before.is_none().then_some(FilmEntry::Start(now.hero.uid)));
    film_the_floor(before.filter(|it| it.floor == now.floor && it.size == now.size), now, film);
    let mut if_changed = |entries: &dyn Fn(&Perception) -> Vec<FilmEntry>| {
        let old = before.map(entries).unwrap_or_default();
        film.extend(entries(now).into_iter().filter(|entry| !old.contains(entry)));
    };
    if_changed(&hero_entries);
    if_changed(&|it| it.inventory.iter().copied().map(FilmEntry::Item).collect());
    if_changed(&|it| it.monsters.iter().map(monster_entry).collect());
    if let Some(before) = before {
        let uids = |it: &Perception| {
            Vec::from_iter(
                it.inventory.iter().map(|it| it.uid).chain(it.monsters.iter().map(|it| it.uid)),
            )
        };
        let still_there = uids(now);
        film.extend(
            uids(before).into_iter().filter(|uid| !still_there.contains(uid)).map(FilmEntry::Gone),
        );
        let lost = before.hero.held.iter().filter(|(id, _)| !now.hero.has(*id));
        film.extend(lost.map(|&(id, _)| FilmEntry::Lacks(id)));
    }
    film.push(FilmEntry::Shot);
}

fn monster_entry(it: &KnownMonster) -> FilmEntry {
    FilmEntry::Monster(it.uid, it.square, it.sighting, it.plainly)
}

fn hero_entries(known: &Perception) -> Vec<FilmEntry> {
    let (hero, facts) = (&known.hero, &known.facts.hero);
    let beside = known.beside.iter().map(|it| FilmedFeature {
        square: it.square,
        facts: it.facts,
        magic: MagicEstimate(it.magic.clone()),
    });
    let body = [
        FilmEntry::At(hero.square),
        FilmEntry::Body(
            HeroRole { id: facts.role, alignment: hero.alignment },
            hero.form,
            hero.attributes.as_shown(),
        ),
        FilmEntry::Counters(facts.counters.iter().copied().collect()),
        FilmEntry::Beside(beside.collect()),
    ];
    let stats = Stat::VARIANTS.iter().map(|&stat| FilmEntry::Stat(stat, known.stat(stat)));
    let held = hero.held.iter().map(|&(id, source)| {
        FilmEntry::Has(
            id,
            if let IntrinsicSource::Timed(turns) = source { Some(turns) } else { None },
        )
    });
    body.into_iter().chain(stats).chain(held).collect()
}

fn film_the_floor(before: Option<&Perception>, now: &Perception, film: &mut Vec<FilmEntry>) {
    if before.is_none() {
        film.extend([FilmEntry::Size(now.size), FilmEntry::Floor(now.floor)]);
    }
    let was =
        |index: usize| before.and_then(|it| it.squares.get(index).copied()).unwrap_or_default();
    let mut grounds = BTreeMap::<_, Vec<_>>::new();
    for (index, &square) in now.squares.iter().enumerate().filter(|&(index, it)| *it != was(index))
    {
        match square
            .terrain
            .filter(|_| square == KnownSquare { terrain: square.terrain, ..default() })
        {
            Some(terrain) => grounds.entry(terrain).or_default().push(index),
            None => film.push(FilmEntry::Square(index, square)),
        }
    }
    film.extend(grounds.into_iter().map(|(terrain, squares)| FilmEntry::Ground(terrain, squares)));
    let old_sight = before.map(|it| it.in_sight.clone()).unwrap_or_default();
    let flipped = now.in_sight.difference(&old_sight).chain(old_sight.difference(&now.in_sight));
    let flipped: Vec<_> = flipped.filter_map(|at| grid_index(now.size, at)).collect();
    film.extend((!flipped.is_empty()).then_some(FilmEntry::Sight(flipped)));
}
