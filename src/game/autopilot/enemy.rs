//! One monster that might attack: where it can get to, and what it could do from there.

use bevy::{platform::collections::HashMap, prelude::*};

use crate::{
    game::{
        grid::{Direction, SquareSet, field_of_view, grid_index},
        perception::{KnownMonster, Perception, Sighting},
        world::Mind,
    },
    rules::{
        Rules,
        defs::{Ability, EngineFormula, EngineMessage, FormulaInput, MonsterDef, TerrainDef},
        eval::RangeEvaluator,
        harm::{Harm, Menace},
    },
};

/// An enemy that could be beside the hero within this many of the hero's moves is near.
const NEAR_MOVES: i32 = 3;
/// The most squares over which an enemy's way to the hero is followed.
const LONGEST_APPROACH: i32 = 9;

/// A monster that the player knows of, and that might attack the hero.
pub(super) struct Enemy {
    pub known: KnownMonster,
    pub name: String,
    pub is_awake: bool,
    menace: Menace,
    /// The most moves that it could make to one of the hero's.
    moves: i32,
    is_bound_to_water: bool,
    /// For each square round it, how many moves it needs to be beside that square.
    approach: HashMap<IVec2, i32>,
    /// The squares that it has a clear line to, if it attacks from afar.
    in_line: SquareSet,
}

impl Enemy {
    /// `None` for a monster that can do the hero no harm.
    pub(super) fn of(rules: &Rules, known: &Perception, monster: &KnownMonster) -> Option<Self> {
        let (def, mind) = match monster.sighting {
            Sighting::Seen(kind, _, mind) => (Some(&rules.monsters[kind]), mind),
            Sighting::Presence => (None, Mind { hostile: true, ..default() }),
            Sighting::Class(_) => return None,
        };
        let mut ranges = RangeEvaluator::new(rules, known.facts.clone());
        ranges.facts.foe = monster.facts;
        ranges.give(FormulaInput::Distance, 1.into());
        if !mind.hostile && ranges.holds(rules.formula(EngineFormula::MonsterBrawls)) == Some(false)
        {
            return None;
        }
        // What cannot be made out could be anything, and could go anywhere.
        let truly = def.filter(|_| monster.facts.is_some());
        let menace = match truly {
            Some(_) => Menace::of(rules, &ranges.facts),
            None => Menace { beside: Harm::cost(true), ..default() },
        };
        if menace.beside.is_none() {
            return None;
        }
        let abilities = truly.map_or(&[Ability::Airborne][..], |def| &def.abilities);
        let cost = rules.constant(EngineFormula::ActionCost).max(1) as u64;
        let hero_speed = ranges.of(rules.formula(EngineFormula::HeroSpeed)).least.max(1) as u64;
        let energy = truly.map_or(cost, |def| def.speed.into()) * cost.div_ceil(hero_speed);
        let moves = energy.div_ceil(cost).min(LONGEST_APPROACH as u64) as i32;
        let blocks_sight = |at| {
            let terrain = known.terrain_at(at).map(|id| &rules.terrains[id]);
            grid_index(known.size, at).is_none() || terrain.is_some_and(TerrainDef::is_opaque)
        };
        Some(Self {
            known: *monster,
            name: def
                .map_or_else(|| rules.line(EngineMessage::Unseen).phrase(), MonsterDef::definite),
            is_awake: !mind.asleep && !mind.hidden,
            moves,
            is_bound_to_water: abilities.contains(&Ability::Aquatic),
            approach: approach(
                rules,
                known,
                monster.square,
                abilities,
                (NEAR_MOVES * moves).min(LONGEST_APPROACH),
            ),
            in_line: field_of_view(known.size, monster.square, menace.range, blocks_sight),
            menace,
        })
    }

    /// Whether it stays where it was last seen, so that it is worth remembering.
    pub(super) fn stays_put(&self) -> bool {
        !self.is_awake || self.is_bound_to_water
    }

    /// Whether it could soon be attacking a hero who waits on `square`.
    pub(super) fn is_near(&self, square: IVec2) -> bool {
        self.is_awake && (self.approach.contains_key(&square) || self.has_a_shot_at(square))
    }

    /// Whether a hero on `square` must deal with it, and cannot just keep away from the water.
    pub(super) fn is_pressing(&self, square: IVec2) -> bool {
        self.is_near(square) && (!self.is_bound_to_water || self.approach.get(&square) == Some(&0))
    }

    fn has_a_shot_at(&self, square: IVec2) -> bool {
        let offset = (square - self.known.square).abs();
        // With moves to spare, it can step into line first.
        let off_line = offset.min_element().min((offset.x - offset.y).abs());
        self.menace.range > 0
            && self.in_line.contains(square)
            && (self.menace.is_by_sight || off_line < self.moves)
    }

    /// What it could do to a hero on `square` before their next move.
    ///
    /// A sleeper spends a move waking, and is seen to, so it counts only if it kills on sight or `is_struck`.
    pub(super) fn harm_at(&self, square: IVec2, is_struck: bool) -> Harm {
        let Menace { beside, from_afar, .. } = &self.menace;
        let repeated = |harm: &Harm, times: i32| {
            (1..times).fold(harm.clone(), |all, _| all.and(harm.clone().perhaps()))
        };
        let shots = self.has_a_shot_at(square).then(|| repeated(from_afar, self.moves));
        if !self.is_awake && !is_struck {
            return shots.filter(|harm| harm.kills).unwrap_or_default();
        }
        let spare_moves = self.approach.get(&square).map(|needed| self.moves - needed);
        let blows = spare_moves.filter(|&moves| moves > 0).map(|moves| repeated(beside, moves));
        blows.unwrap_or_default().or_else(shots.unwrap_or_default())
    }

    /// The squares on which it could harm the hero.
    pub(super) fn reach(&self) -> impl Iterator<Item = IVec2> {
        let squares = self.approach.keys().copied().chain(self.in_line.iter());
        squares.filter(|&square| !self.harm_at(square, false).is_none())
    }
}

/// How many moves a monster at `start` needs to be beside each square, up to `most`. It may cross unknown ground.
fn approach(
    rules: &Rules,
    known: &Perception,
    start: IVec2,
    abilities: &[Ability],
    most: i32,
) -> HashMap<IVec2, i32> {
    let suits = |square: &IVec2| {
        known.square(*square).is_some_and(|it| {
            it.terrain.is_none_or(|id| rules.terrains[id].footing.bears(abilities))
                && it.feature.is_none_or(|feature| !rules.features[feature.kind].blocks)
        })
    };
    let (mut needed, mut ring) = (HashMap::from_iter([(start, 0)]), vec![start]);
    for moves in 0..=most {
        let beside = ring.into_iter().flat_map(Direction::around);
        ring = beside
            .filter(|&square| needed.try_insert(square, moves).is_ok())
            .filter(suits)
            .collect();
    }
    needed
}
