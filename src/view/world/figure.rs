//! `Figure`: whatever stands or lies on a square, as the view keeps it.

use bevy::prelude::*;

use super::coordinates::{SQUARE, centre_of};
use crate::{
    game::{Health, Uid, grid::distance},
    rules::{
        Id, Rules,
        defs::{Ability, EngineSprite, EngineState, Footing, LightDef, SpriteDef},
    },
    view::playback::Shown,
};

/// Identifies a `Figure` from frame to frame: the hero or a monster by its `Uid`, anything else by its square.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum FigureKey {
    Actor(Uid),
    Feature(IVec2),
    Item(IVec2),
    /// An upright sprite that belongs to the square's terrain, such as a door.
    Terrain(IVec2),
}

/// How a figure sits on its square, which sets its height and its draw order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stance {
    Flat,
    Standing,
    Swimming,
    Floating,
}

/// Something drawn on a square of the map: the hero, a monster, an item, a feature or a door.
#[derive(Component, Debug, Clone)]
pub(crate) struct Figure {
    pub key: FigureKey,
    pub square: IVec2,
    pub sprite: Id<SpriteDef>,
    pub stance: Stance,
    pub(super) in_sight: bool,
    pub(super) opacity: f32,
    /// Whether it is sensed without sight, as by telepathy, so that no darkness hides it.
    pub(super) sensed: bool,
    pub(super) lights: Vec<LightDef>,
    pub(super) badge: Option<EngineSprite>,
    pub(super) health: Option<Health>,
    pub faces_left: bool,
    /// Where the figure's last step began. `stride` is how far through that step it is, from 0 to 1.
    pub(crate) from: Vec2,
    pub(super) stride: f32,
    /// The seconds for which it has stood still.
    pub(super) still_for: f32,
    /// How far it stands from the middle of its square, and where it would stand if nothing called it elsewhere.
    pub(super) shift: Vec2,
    pub(super) resting_shift: Vec2,
    /// What it does while no animation says otherwise, such as sleep.
    pub(super) state: Option<EngineState>,
    /// Whether tiles draw the part of it that rests on the floor.
    pub(super) has_a_tiled_base: bool,
}

impl Figure {
    pub(crate) fn new(
        key: FigureKey,
        square: IVec2,
        sprite: Id<SpriteDef>,
        stance: Stance,
    ) -> Self {
        Self {
            key,
            square,
            sprite,
            stance,
            in_sight: true,
            opacity: 1.0,
            sensed: false,
            lights: Vec::new(),
            badge: None,
            health: None,
            faces_left: false,
            from: centre_of(square),
            stride: 1.0,
            still_for: f32::INFINITY,
            shift: Vec2::ZERO,
            resting_shift: Vec2::ZERO,
            state: None,
            has_a_tiled_base: false,
        }
    }

    pub(crate) fn place(&self) -> Vec2 {
        self.on_its_way() + self.shift
    }

    fn on_its_way(&self) -> Vec2 {
        self.from.lerp(centre_of(self.square), self.stride)
    }

    /// A walk outlasts its step a little, so that the steps of a held key join up.
    pub(crate) fn is_walking(&self) -> bool {
        self.still_for < 0.08
    }

    /// Sets an actor clear of any wide feature beside its square.
    pub(super) fn with_elbow_room(self, rules: &Rules, shown: &Shown) -> Self {
        let shift = elbow_room(rules, shown, self.square);
        Self { shift, resting_shift: shift, ..self }
    }

    /// Continues the movement of `old`. The figure slides to a nearby square, unless it jumped or teleported.
    pub(crate) fn after(mut self, old: &Self, has_leapt: bool) -> Self {
        let step = self.square - old.square;
        self.faces_left = if step.x == 0 { old.faces_left } else { step.x < 0 };
        match distance(old.square, self.square) {
            0 => (self.from, self.stride, self.still_for) = (old.from, old.stride, old.still_for),
            1 | 2 if !has_leapt => {
                (self.from, self.stride, self.still_for) = (old.on_its_way(), 0.0, 0.0)
            }
            _ => return self,
        }
        self.shift = old.shift;
        self
    }
}

/// An actor's feet, from the centre of its square.
pub(crate) const FEET: f32 = -6.0;

/// How far an actor stands from the middle of `square`, to leave a gap to a feature that is wider than its own square.
pub(crate) fn elbow_room(rules: &Rules, shown: &Shown, square: IVec2) -> Vec2 {
    /// How many actors in a row make way for the one beside the feature.
    const LONGEST_QUEUE: i32 = 4;
    let overhang = |side: IVec2| {
        let (steps, feature) = (1..=LONGEST_QUEUE).find_map(|steps| {
            let feature = shown.square(square + side * steps)?.feature?;
            rules.features[feature.kind].blocks.then_some((steps, feature))
        })?;
        let is_taken = |at| at == shown.hero.square || shown.monster_at(at).is_some();
        let width = rules.sprites[rules.features[feature.kind].sprite].picture.width as f32;
        (1..steps)
            .all(|nth| is_taken(square + side * nth))
            .then(|| ((width - SQUARE) / 2.0).clamp(0.0, SQUARE / 2.0).floor())
    };
    Vec2::X * (overhang(IVec2::NEG_X).unwrap_or(0.0) - overhang(IVec2::X).unwrap_or(0.0))
}

pub(super) fn stance(rules: &Rules, shown: &Shown, square: IVec2, abilities: &[Ability]) -> Stance {
    let wet =
        shown.terrain_at(square).is_some_and(|id| rules.terrains[id].footing == Footing::Water);
    match () {
        () if abilities.contains(&Ability::Airborne) => Stance::Floating,
        () if wet => Stance::Swimming,
        () => Stance::Standing,
    }
}
