//! `Figure`: whatever stands or lies on a square, as the view keeps it.

use bevy::prelude::*;

use super::coordinates::centre_of;
use crate::{
    game::{Health, Uid, grid::distance},
    rules::{
        Id, Rules,
        defs::{Ability, EngineSprite, Footing, LightDef, SpriteDef},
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
    pub(super) sprite: Id<SpriteDef>,
    pub(super) stance: Stance,
    pub(super) in_sight: bool,
    pub(super) opacity: f32,
    /// Whether it is sensed without sight, as by telepathy, so that no darkness hides it.
    pub(super) sensed: bool,
    pub(super) lights: Vec<LightDef>,
    pub(super) badge: Option<EngineSprite>,
    pub(super) health: Option<Health>,
    pub(super) faces_left: bool,
    /// Where the figure's last step began. `stride` is how far through that step it is, from 0 to 1.
    pub(crate) from: Vec2,
    pub(super) stride: f32,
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
        }
    }

    pub(crate) fn place(&self) -> Vec2 {
        self.from.lerp(centre_of(self.square), self.stride)
    }

    /// Continues the movement of `old`. The figure slides to a nearby square, unless it jumped or teleported.
    pub(crate) fn after(mut self, old: &Self, has_leapt: bool) -> Self {
        let step = self.square - old.square;
        self.faces_left = if step.x == 0 { old.faces_left } else { step.x < 0 };
        match distance(old.square, self.square) {
            0 => (self.from, self.stride) = (old.from, old.stride),
            1 | 2 if !has_leapt => (self.from, self.stride) = (old.place(), 0.0),
            _ => {}
        }
        self
    }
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
