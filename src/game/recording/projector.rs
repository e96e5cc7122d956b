//! Turns a film back into the events that the player was shown.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use strum::VariantArray;

use super::film::FilmEntry;
use crate::{
    game::{
        events::GameEvent,
        grid::{SquareSet, grid_index, grid_squares},
        perception::{FeatureBeside, KnownHero, KnownMonster, Perception},
        world::{Attributes, Form, HeroRole, InventoryEntry, KnownSquare, Uid},
    },
    rules::{
        Attribute, Id, Rules,
        defs::{Alignment, IntrinsicDef, IntrinsicSource, LevelDef, STAT_LIMIT},
        eval::{Facts, HeroFacts},
    },
};

/// What a film has shown so far.
#[derive(Default)]
pub(crate) struct Projector {
    hero: Option<Uid>,
    at: IVec2,
    size: IVec2,
    squares: Arc<Vec<KnownSquare>>,
    in_sight: Vec<bool>,
    body: Option<(HeroRole, Option<Form>, Attributes)>,
    facts: HeroFacts,
    held: BTreeMap<Id<IntrinsicDef>, Option<i64>>,
    inventory: BTreeMap<Uid, InventoryEntry>,
    monsters: BTreeMap<Uid, KnownMonster>,
    beside: Vec<FeatureBeside>,
}

impl Projector {
    /// Takes in one entry, whose ids `rules` must define. Returns the event to show, if it is one.
    pub(crate) fn project(
        &mut self,
        rules: &Rules,
        seed: u64,
        entry: FilmEntry,
    ) -> Option<GameEvent> {
        let mut set_square = |index: usize, square| {
            Arc::make_mut(&mut self.squares).get_mut(index).into_iter().for_each(|it| *it = square)
        };
        match entry {
            FilmEntry::Start(hero) => *self = Self { hero: Some(hero), ..default() },
            FilmEntry::Size(size) => {
                self.size = size.clamp(IVec2::ONE, IVec2::splat(LevelDef::MAX_SIDE as i32));
                let count = self.size.element_product() as usize;
                (self.squares, self.in_sight) = (vec![default(); count].into(), vec![false; count]);
            }
            FilmEntry::Floor(floor) => self.facts.floor = floor,
            FilmEntry::Ground(terrain, squares) => squares.into_iter().for_each(|index| {
                set_square(index, KnownSquare { terrain: Some(terrain), ..default() })
            }),
            FilmEntry::Square(index, square) => set_square(index, square),
            FilmEntry::Sight(squares) => squares.into_iter().for_each(|index| {
                self.in_sight.get_mut(index).into_iter().for_each(|it| *it ^= true)
            }),
            FilmEntry::At(square) => self.at = square,
            FilmEntry::Body(role, form, attributes) => self.body = Some((role, form, attributes)),
            FilmEntry::Stat(stat, value) => {
                self.facts.stats[stat as usize] = value.clamp(-STAT_LIMIT, STAT_LIMIT)
            }
            FilmEntry::Counters(counters) => self.facts.counters = counters.into_iter().collect(),
            FilmEntry::Has(id, turns) => _ = self.held.insert(id, turns),
            FilmEntry::Lacks(id) => _ = self.held.remove(&id),
            FilmEntry::Item(entry) => _ = self.inventory.insert(entry.uid, entry),
            FilmEntry::Monster(uid, square, sighting, plainly) => {
                self.monsters
                    .insert(uid, KnownMonster { uid, square, sighting, plainly, facts: None });
            }
            FilmEntry::Gone(uid) => _ = (self.inventory.remove(&uid), self.monsters.remove(&uid)),
            FilmEntry::Beside(features) => {
                let features = features.into_iter();
                self.beside = features
                    .map(|it| FeatureBeside {
                        square: it.square,
                        facts: it.facts,
                        magic: it.magic.0,
                    })
                    .collect();
            }
            FilmEntry::Shot => {
                return Some(GameEvent::Perceived(self.perception(rules, seed)?.into()));
            }
            FilmEntry::Said(text, tone) => return Some(GameEvent::Said(text, tone)),
            FilmEntry::Outcome(id) => return Some(GameEvent::Outcome(id)),
            FilmEntry::Actor(event) => return Some(GameEvent::Actor(event)),
            FilmEntry::Animated(animation) => return Some(GameEvent::Animated(animation)),
            FilmEntry::Travelled => return Some(GameEvent::Travelled),
        }
        None
    }

    fn perception(&self, rules: &Rules, seed: u64) -> Option<Perception> {
        grid_index(self.size, self.at)?;
        let nobody =
            (HeroRole { id: None, alignment: Alignment::Lawful }, None, Attributes::default());
        let (role, form, attributes) = self.body.unwrap_or(nobody);
        let abilities = self.held.keys().map(|&id| &rules.intrinsics[id].abilities);
        let abilities = abilities.chain(form.map(|it| &rules.monsters[it.kind].abilities));
        let facts = HeroFacts {
            attributes: std::array::from_fn(|nth| attributes.get(Attribute::VARIANTS[nth])),
            role: role.id,
            form: form.map(|it| it.kind),
            intrinsics: Arc::new(self.held.keys().map(|id| id.index()).collect()),
            carried: self.inventory.values().map(InventoryEntry::facts).collect(),
            ..self.facts.clone()
        };
        let mut inventory = Vec::from_iter(self.inventory.values().copied());
        inventory.sort_by_key(|it| (it.letter.is_uppercase(), it.letter));
        let seen = grid_squares(self.size).zip(&self.in_sight).filter(|(_, is_seen)| **is_seen);
        let source =
            |turns: Option<i64>| turns.map_or(IntrinsicSource::Permanent, IntrinsicSource::Timed);
        Some(Perception {
            size: self.size,
            squares: self.squares.clone(),
            piles: default(),
            in_sight: SquareSet::of(self.size, seen.map(|(at, _)| at)).into(),
            floor: facts.floor,
            ways: default(),
            secret: None,
            level: None,
            hero: KnownHero {
                uid: self.hero?,
                square: self.at,
                alignment: role.alignment,
                form,
                attributes,
                held: self.held.iter().map(|(&id, &turns)| (id, source(turns))).collect(),
                abilities: abilities.flatten().copied().collect(),
                seed,
            },
            monsters: self.monsters.values().copied().collect(),
            inventory: inventory.into(),
            facts: Facts::of_hero(facts.into()).beside(self.beside.first().map(|it| it.facts)),
            beside: self.beside.clone(),
            underfoot: Vec::new(),
            asking: None,
        })
    }
}
