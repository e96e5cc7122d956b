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

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum FigureKey {
    Actor(Uid),
    Feature(IVec2),
    Item(IVec2),
    /// What its terrain stands there, such as a door.
    Terrain(IVec2),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stance {
    Flat,
    Standing,
    Swimming,
    Floating,
}

#[derive(Component, Debug, Clone)]
pub(crate) struct Figure {
    pub key: FigureKey,
    pub square: IVec2,
    pub(super) sprite: Id<SpriteDef>,
    pub(super) stance: Stance,
    pub(super) in_sight: bool,
    pub(super) opacity: f32,
    /// Perceived without the eyes, so that no darkness hides it.
    pub(super) sensed: bool,
    pub(super) lights: Vec<LightDef>,
    pub(super) badge: Option<EngineSprite>,
    pub(super) health: Option<Health>,
    pub(super) faces_left: bool,
    /// Where its last step began, and how far through that step it is.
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

    /// Carries on from where `old` was. It slides to a nearby square, unless it `has_leapt` there.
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
