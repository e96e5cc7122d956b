//! Everything that the player knows, and nothing else, as one snapshot.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Attributes, GameEvent, Health, Intrinsics, Map, Mind, Monster, NewGame, Position, Rulebook,
    Uid,
    flow::{Call, Clock, Context, Effort, Witness},
    hero::{Backpack, HeroView},
    world::{Board, Sensed, Sight, Suspicion, Uids, grid_index, grid_squares, look_around},
};
use crate::rules::{
    Alignment, Chance, ClassDef, Fault, FeatureDef, Id, Item, MonsterDef, Odds, Rules, Stat,
    TerrainDef, Verb,
    defs::{LightDef, Look, Script, SpriteDef},
    lang::{Facts, Hand, ItemFacts},
    odds::Wager,
};

/// What the player knows at one moment. It never depends on a fountain's magic.
#[derive(Debug, Clone, PartialEq)]
pub struct Perception {
    pub(crate) size: IVec2,
    /// Shared between snapshots for as long as it does not change.
    pub(crate) squares: Arc<Vec<Option<KnownSquare>>>,
    pub(crate) hero: Status,
    pub(crate) monsters: Vec<KnownMonster>,
    pub(crate) pack: Vec<PackEntry>,
    /// About the hero and the usable feature beside them, as if that were not magic.
    pub(crate) facts: Facts,
    /// That feature's square, and the chance that it is magic.
    pub(crate) beside: Option<(IVec2, Chance)>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct KnownSquare {
    /// Unknown where only detection has reached.
    pub terrain: Option<Id<TerrainDef>>,
    pub in_sight: bool,
    pub feature: Option<KnownFeature>,
    /// The class of a feature that was detected, and has not been seen.
    pub detected: Option<Id<ClassDef>>,
    /// The topmost.
    pub item: Option<KnownItem>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct KnownFeature {
    pub kind: Id<FeatureDef>,
    pub sprite: Id<SpriteDef>,
    pub light: Option<LightDef>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum KnownItem {
    Seen(Item),
    Class(Id<ClassDef>),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct KnownMonster {
    pub uid: Uid,
    pub square: IVec2,
    pub sighting: Sighting,
}

/// How much the player knows of a monster.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Sighting {
    /// It is in plain sight.
    Seen(Id<MonsterDef>, Health, Mind),
    /// It was detected.
    Class(Id<ClassDef>),
    /// Something is there.
    Presence,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Status {
    pub uid: Uid,
    pub square: IVec2,
    pub alignment: Alignment,
    pub own_luck: i64,
    pub attributes: Attributes,
    pub intrinsics: Intrinsics,
    pub seed: u64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct PackEntry {
    pub uid: Uid,
    pub letter: char,
    pub item: Item,
    pub equipped: bool,
}

impl Perception {
    /// What the player knows of the monster on a square.
    pub fn monster_at(&self, square: IVec2) -> Option<Sighting> {
        self.monsters.iter().find(|known| known.square == square).map(|known| known.sighting)
    }

    /// The class of whatever has been detected on a square, and not seen.
    pub fn detected_at(&self, square: IVec2) -> Option<Id<ClassDef>> {
        match (self.monster_at(square), self.square(square)) {
            (Some(Sighting::Class(class)), _) => Some(class),
            (_, Some(KnownSquare { item: Some(KnownItem::Class(class)), .. })) => Some(*class),
            (_, known) => known?.detected,
        }
    }

    /// The terrain that the player sees or remembers on a square.
    pub fn terrain_at(&self, square: IVec2) -> Option<Id<TerrainDef>> {
        self.square(square)?.terrain
    }

    /// Whether a square is in sight now.
    pub fn sees(&self, square: IVec2) -> bool {
        self.square(square).is_some_and(|known| known.in_sight)
    }

    /// The player's estimate that the fountain beside them is magic.
    pub fn magic_chance(&self) -> Option<&Chance> {
        self.beside.as_ref().map(|(_, chance)| chance)
    }

    /// The odds of a quaff or a dip at the feature beside the hero, or of another verb on `item`.
    pub fn odds(
        &self,
        rules: &Rules,
        verb: Verb,
        item: Option<Item>,
    ) -> Option<Result<Odds, Fault>> {
        Some(self.wager(rules, verb, item)?.weigh(rules))
    }

    pub(crate) fn wager(&self, rules: &Rules, verb: Verb, item: Option<Item>) -> Option<Wager> {
        let facts = self
            .facts
            .clone()
            .holding(Hand::Item, item.map(|item| ItemFacts { item, carried: true }));
        if let Some(item) = item.filter(|_| verb != Verb::Dip) {
            let (script, facts) = (Script::Item(item.kind, verb), facts.beside(None));
            return rules.items.get(item.kind).map(|_| Wager { script, facts, magic: default() });
        }
        let kind = self.facts.feature?.kind;
        let wager = Wager {
            script: Script::Feature(kind, verb),
            facts,
            magic: self.magic_chance()?.clone(),
        };
        rules.features[kind].on.contains_key(&verb).then_some(wager)
    }

    pub(crate) fn square(&self, square: IVec2) -> Option<&KnownSquare> {
        self.squares.get(grid_index(self.size, square)?)?.as_ref()
    }

    pub(crate) fn known_squares(&self) -> impl Iterator<Item = (IVec2, &KnownSquare)> {
        grid_squares(self.size)
            .zip(&*self.squares)
            .filter_map(|(at, known)| Some((at, known.as_ref()?)))
    }

    pub(crate) fn stat(&self, stat: Stat) -> i64 {
        self.facts.hero.stat(stat)
    }
}

/// Present while somebody is watching; holds what they were last told.
#[derive(Resource, Default)]
pub(super) struct Audience(Option<Arc<Perception>>);

/// Tells the audience what the player knows now, if that has changed.
pub(super) fn publish(world: &mut World) {
    if !world.contains_resource::<Audience>() {
        return;
    }
    world.call(look_around, ());
    let memory = world.call(remember, ());
    let mut map = world.resource_mut::<Map>();
    // A new copy also costs the memory that it takes until it has been shown.
    let effort = memory.len() * if *map.memory == memory { 1 } else { 8 };
    if *map.memory != memory {
        map.memory = Arc::new(memory);
    }
    world.resource_mut::<Effort>().0 += effort;
    let now = Arc::new(world.call(perceive, ()));
    if world.resource_mut::<Audience>().0.replace(now.clone()).is_none_or(|before| before != now) {
        world.write_message(GameEvent::Perceived(now));
    }
}

fn remember(
    rules: Res<Rulebook>,
    board: Board,
    sight: Res<Sight>,
    witness: Witness,
) -> Vec<Option<KnownSquare>> {
    let known_feature = |(uid, kind): (Uid, Id<FeatureDef>)| {
        let def = &rules.features[kind];
        let state =
            || Facts::default().beside(witness.feature(uid).map(|state| state.with_magic(false)));
        let look = Look::first(&def.looks, &rules, state);
        let (sprite, light) =
            look.map_or((def.sprite, def.light), |look| (look.sprite, look.light));
        KnownFeature { kind, sprite, light }
    };
    let recall = |(index, square)| {
        if !sight.sees(square) {
            let known: KnownSquare = board.map.memory.get::<usize>(index)?.clone()?;
            return Some(KnownSquare { in_sight: false, ..known });
        }
        Some(KnownSquare {
            terrain: board.map.terrain(square),
            in_sight: true,
            detected: None,
            feature: board.feature_at(square).map(known_feature),
            item: board
                .items_at(square)
                .pop()
                .map(|(_, item)| KnownItem::Seen(sight.mistake_item(&rules, item, square))),
        })
    };
    board.map.squares().enumerate().map(recall).collect()
}

fn perceive(
    (rules, setup, clock, uids): (Res<Rulebook>, Res<NewGame>, Res<Clock>, Res<Uids>),
    board: Board,
    sight: Res<Sight>,
    witness: Witness,
    pack: Backpack,
    hero: Single<HeroView>,
    monsters: Query<(&Uid, &Monster, &Position, &Health, &Mind, Option<&Sensed>)>,
    suspicions: Query<&Suspicion>,
) -> Perception {
    let here = monsters.iter().sort::<&Uid>().filter(|(_, _, at, ..)| at.level == board.map.id);
    let monsters = here.filter_map(|(&uid, monster, at, &health, &mind, sensed)| {
        let def = &rules.monsters[monster.kind];
        let sighting = match sensed.filter(|sensed| sensed.until >= clock.turn) {
            _ if sight.shows(def, at.square) => Sighting::Seen(
                sight.mistake(&rules, def, at.square).id,
                health,
                Mind { quarry: None, ..mind },
            ),
            Some(Sensed { class: true, .. }) => Sighting::Class(def.class),
            Some(_) => Sighting::Presence,
            None => return None,
        };
        Some(KnownMonster { uid, square: at.square, sighting })
    });
    let beside = board.usable_features(hero.at.square).next();
    let mut facts = witness.facts(Context { feature: beside.map(|(_, uid, _)| uid), ..default() });
    facts.feature = facts.feature.map(|feature| feature.with_magic(false));
    let suspicion = |uid| Some(suspicions.get(uids.entity(uid)?).ok()?.0.clone());
    let entries = pack.contents().into_iter();
    let mut pack: Vec<_> = entries
        .map(|it| PackEntry {
            uid: it.uid,
            letter: it.letter,
            item: it.item,
            equipped: it.equipped,
        })
        .collect();
    pack.sort_by_key(|entry| (entry.letter.is_uppercase(), entry.letter));
    Perception {
        size: board.map.size,
        squares: board.map.memory.clone(),
        hero: Status {
            uid: *hero.uid,
            square: hero.at.square,
            alignment: hero.calling.alignment,
            own_luck: hero.luck.0,
            attributes: *hero.attributes,
            intrinsics: hero.intrinsics.clone(),
            seed: setup.seed,
        },
        monsters: monsters.collect(),
        pack,
        facts,
        beside: beside.map(|(at, uid, _)| (at, suspicion(uid).unwrap_or_default())),
    }
}
