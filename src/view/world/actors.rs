//! Builds the `Figure` of the hero and of each monster.

use bevy::prelude::*;

use super::{
    coordinates::SQUARE,
    figure::{Figure, FigureKey, Stance, stance},
};
use crate::{
    game::perception::{KnownMonster, Sighting},
    rules::{
        Rules, Stat,
        defs::{Ability, EngineSprite, EngineState, LightDef, ThemeColor},
    },
    view::playback::Shown,
};

/// The opacity of an invisible creature that the hero can see.
const GHOSTLY: f32 = 0.55;
/// The opacity of a hero who cannot see themselves.
const UNSEEN: f32 = 0.15;

pub(super) fn hero_figure(rules: &Rules, shown: &Shown) -> Figure {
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
            () if abilities.contains(&Ability::Invisible) => GHOSTLY,
            () => 1.0,
        },
        lights: vec![lamp.unwrap_or(presence)],
        state: (shown.stat(Stat::Hp) == 0).then_some(EngineState::Die),
        ..Figure::new(
            FigureKey::Actor(shown.hero.uid),
            square,
            sprite,
            stance(rules, shown, square, abilities),
        )
    }
}

pub(super) fn monster_figure(rules: &Rules, shown: &Shown, known: &KnownMonster) -> Option<Figure> {
    let (key, square) = (FigureKey::Actor(known.uid), known.square);
    let Sighting::Seen(kind, health, mind) = known.sighting else {
        return (known.sighting == Sighting::Presence)
            .then(|| Figure::new(key, square, EngineSprite::Unknown.id(), Stance::Floating));
    };
    let (def, look) = (&rules.monsters[kind], known.facts.and_then(|it| it.look(rules)));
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
        state: mind.asleep.then_some(EngineState::Sleep),
        lights: look.and_then(|it| it.light).into_iter().collect(),
        faces_left: shown.hero.square.x < square.x,
        ..Figure::new(
            key,
            square,
            look.map_or(def.sprite, |it| it.sprite),
            stance(rules, shown, square, &def.abilities),
        )
    })
}
