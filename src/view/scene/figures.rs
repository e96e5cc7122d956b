//! Everything that stands or lies on a square: one entity each, kept in step with what is shown.

use bevy::{platform::collections::HashMap, prelude::*};

use super::coordinates::{SQUARE, centre_of};
use crate::{
    game::{
        Health, Rulebook, Uid,
        grid::distance,
        perception::{KnownMonster, Sighting},
        world::{KnownItem, KnownSquare},
    },
    rules::{
        Id, Rules, Stat,
        defs::{Ability, EngineSprite, Footing, LightDef, SpriteDef, ThemeColor},
    },
    view::{
        Frame,
        effects::Staging,
        playback::{STEP_SECONDS, Shown},
        ui::is_stale,
    },
};

/// The opacity of what is invisible but seen, and of a hero who cannot see themselves.
const GHOSTLY: f32 = 0.55;
const UNSEEN: f32 = 0.15;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (sync_figures.run_if(is_stale), stride).chain().in_set(Frame::Follow))
        .add_systems(Update, super::portrait::draw_figures.in_set(Frame::Draw));
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Actor(Uid),
    Feature(IVec2),
    Item(IVec2),
    /// What its terrain stands there, such as a door.
    Terrain(IVec2),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Stance {
    Flat,
    Standing,
    Swimming,
    Floating,
}

#[derive(Component, Debug, Clone)]
pub(crate) struct Figure {
    pub key: Key,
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
    from: Vec2,
    pub(super) stride: f32,
}

impl Figure {
    fn new(key: Key, square: IVec2, sprite: Id<SpriteDef>, stance: Stance) -> Self {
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

    pub fn place(&self) -> Vec2 {
        self.from.lerp(centre_of(self.square), self.stride)
    }

    /// Carries on from where `old` was: a step is walked, unless an effect has `carried` it already.
    fn after(mut self, old: &Self, carried: bool) -> Self {
        let step = self.square - old.square;
        self.faces_left = if step.x == 0 { old.faces_left } else { step.x < 0 };
        match distance(old.square, self.square) {
            0 => (self.from, self.stride) = (old.from, old.stride),
            1 | 2 if !carried => (self.from, self.stride) = (old.place(), 0.0),
            _ => {}
        }
        self
    }
}

fn stance(rules: &Rules, shown: &Shown, square: IVec2, abilities: &[Ability]) -> Stance {
    let wet =
        shown.terrain_at(square).is_some_and(|id| rules.terrains[id].footing == Footing::Water);
    match () {
        () if abilities.contains(&Ability::Airborne) => Stance::Floating,
        () if wet => Stance::Swimming,
        () => Stance::Standing,
    }
}

fn hero(rules: &Rules, shown: &Shown) -> Figure {
    let (square, abilities) = (shown.hero.square, &shown.hero.abilities);
    let own =
        shown.facts.hero.role.map_or(EngineSprite::Hero.id(), |role| rules.roles[role].sprite);
    let sprite = shown.hero.form.map_or(own, |form| rules.monsters[form.kind].sprite);
    let presence = LightDef {
        color: ThemeColor::Presence.id(),
        radius: 48.0 / SQUARE,
        strength: 1.0,
        flicker: 0.0,
        reveals: 0,
    };
    let lamp = shown.inventory.iter().find_map(|entry| entry.item.light(rules));
    Figure {
        opacity: match () {
            () if !shown.sees_self() => UNSEEN,
            () if abilities.contains(&Ability::Invisible) || shown.stat(Stat::Hp) == 0 => GHOSTLY,
            () => 1.0,
        },
        lights: vec![lamp.unwrap_or(presence)],
        ..Figure::new(
            Key::Actor(shown.hero.uid),
            square,
            sprite,
            stance(rules, shown, square, abilities),
        )
    }
}

fn monster(rules: &Rules, shown: &Shown, known: &KnownMonster) -> Option<Figure> {
    let (key, square) = (Key::Actor(known.uid), known.square);
    let Sighting::Seen(kind, health, mind) = known.sighting else {
        return (known.sighting == Sighting::Presence)
            .then(|| Figure::new(key, square, EngineSprite::Unknown.id(), Stance::Floating));
    };
    let def = &rules.monsters[kind];
    let badges = [
        (mind.asleep, EngineSprite::Asleep),
        (mind.fleeing > 0, EngineSprite::Fleeing),
        (mind.tame, EngineSprite::Tame),
        (!mind.hostile, EngineSprite::Peaceful),
    ];
    Some(Figure {
        opacity: if known.plainly && def.abilities.contains(&Ability::Invisible) {
            GHOSTLY
        } else {
            1.0
        },
        sensed: !known.plainly,
        badge: badges.into_iter().find_map(|(applies, icon)| applies.then_some(icon)),
        health: Some(health).filter(|health| health.hp < health.max),
        faces_left: shown.hero.square.x < square.x,
        ..Figure::new(key, square, def.sprite, stance(rules, shown, square, &def.abilities))
    })
}

fn things(rules: &Rules, shown: &Shown, square: IVec2, known: &KnownSquare) -> [Option<Figure>; 3] {
    let figure = |key, sprite, stance, light: Option<LightDef>| Figure {
        in_sight: shown.sees(square),
        lights: light.into_iter().collect(),
        ..Figure::new(key, square, sprite, stance)
    };
    let feature = known.feature.map(|feature| {
        let stance =
            if rules.features[feature.kind].flat { Stance::Flat } else { Stance::Standing };
        let (sprite, light) = feature.appearance(rules);
        figure(Key::Feature(square), sprite, stance, light)
    });
    let item = match known.item {
        Some(KnownItem::Seen(item)) => Some(figure(
            Key::Item(square),
            item.sprite(rules),
            stance(rules, shown, square, &[]),
            item.light(rules),
        )),
        _ => None,
    };
    let door = known.terrain.and_then(|id| rules.terrains[id].stands);
    [feature, item, door.map(|sprite| figure(Key::Terrain(square), sprite, Stance::Standing, None))]
}

fn sync_figures(
    rules: Res<Rulebook>,
    shown: Res<Shown>,
    staging: Res<Staging>,
    mut figures: Query<(Entity, &mut Figure)>,
    mut commands: Commands,
) {
    let monsters = shown.monsters.iter().filter_map(|known| monster(&rules, &shown, known));
    let things = shown
        .known_squares()
        .flat_map(|(square, known)| things(&rules, &shown, square, known))
        .flatten();
    let all = monsters.chain(things).chain([hero(&rules, &shown)]);
    let mut wanted: HashMap<Key, Figure> = all.map(|figure| (figure.key, figure)).collect();
    for (entity, mut figure) in &mut figures {
        match wanted.remove(&figure.key) {
            Some(next) => {
                let carried = staging
                    .poses
                    .get(&figure.key)
                    .is_some_and(|pose| pose.offset.length() > SQUARE || pose.alpha < 0.5);
                *figure = next.after(&figure, carried);
            }
            None => commands.entity(entity).despawn(),
        }
    }
    commands.spawn_batch(wanted.into_values().collect::<Vec<_>>());
}

fn stride(time: Res<Time>, mut figures: Query<&mut Figure>) {
    for mut figure in figures.iter_mut().filter(|figure| figure.stride < 1.0) {
        figure.stride = (figure.stride + time.delta_secs() / STEP_SECONDS).min(1.0);
    }
}
