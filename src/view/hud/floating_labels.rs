//! Numbers and names that float up from an actor, such as "−3 HP".

use bevy::prelude::*;

use super::{
    labels::{WorldAnchor, place_labels, world_label},
    slots::LabelLayer,
};
use crate::{
    game::{ActorEvent, ActorEventKind, GameEvent, Uid, grid::distance},
    rules::{
        Rules, Stat,
        defs::{Label, ThemeColor},
        text::capitalised,
    },
    view::{
        playback::{Presented, Shown, hero_has_arrived},
        system_order::ViewSystems,
        widgets::{ART_SCALE, TextStyle, Theme},
        world::{AnimationOutput, CameraView, SQUARE, centre_of},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (clear.run_if(hero_has_arrived), float_changes, drift)
            .chain()
            .in_set(ViewSystems::Draw)
            .before(place_labels),
    );
}

/// A label fades once it has risen two lines: any higher, and it meets the status panel in the smallest window.
const FLOAT_SECONDS: f32 = 2.0 * INTERVAL_SECONDS;
/// An actor's labels start this far apart, and rise a line in that time, so that they never pile up.
const INTERVAL_SECONDS: f32 = 0.4;
/// More than this many waiting for one actor would fall too far behind the action.
const MAX_WAITING: usize = 7;
/// Where a label starts, from the middle of its actor's square: above the head.
const START: Vec2 = Vec2::new(0.0, 24.0);

/// A label that waits its turn, then drifts upwards and fades.
#[derive(Component)]
struct FloatingLabel {
    actor: Uid,
    /// Negative while it waits.
    age: f32,
}

/// Labels are pinned to a place, which means nothing in another game or on another floor.
fn clear(floating: Query<Entity, With<FloatingLabel>>, mut commands: Commands) {
    floating.iter().for_each(|label| commands.entity(label).despawn());
}

fn drift(
    time: Res<Time>,
    (camera_view, output): (Res<CameraView>, Res<AnimationOutput>),
    mut floating: Query<(Entity, &mut FloatingLabel, &mut WorldAnchor, &mut Visibility)>,
    children: Query<&Children>,
    mut texts: Query<&mut TextColor>,
    mut commands: Commands,
) {
    let outlined_line = TextStyle::Body.line_height() + 2.0 * ART_SCALE;
    let rise = outlined_line / INTERVAL_SECONDS / camera_view.zoom;
    for (entity, mut label, mut anchor, mut visibility) in &mut floating {
        let before = label.age.max(0.0);
        label.age += time.delta_secs();
        anchor.0.y += rise * (label.age.max(0.0) - before);
        // A label would be printed across a vision.
        visibility.set_if_neq(if label.age < 0.0 || output.shot.is_some() {
            Visibility::Hidden
        } else {
            Visibility::Inherited
        });
        if label.age >= FLOAT_SECONDS {
            commands.entity(entity).despawn();
        }
        let mut copies = texts.iter_many_mut(children.iter_descendants(entity));
        while let Some(mut color) = copies.fetch_next() {
            color.0.set_alpha((5.0 * (1.0 - label.age / FLOAT_SECONDS)).clamp(0.0, 1.0));
        }
    }
}

/// The label for something that happened to the hero, or to a monster, if it gets one.
fn label_for(
    rules: &Rules,
    kind: ActorEventKind,
    is_the_hero: bool,
) -> Option<(String, ThemeColor)> {
    let (by, unit, gain) = match kind {
        ActorEventKind::StatChanged(_, 0) | ActorEventKind::AttributeChanged(_, 0) => return None,
        ActorEventKind::StatChanged(Stat::Hp, by) if !is_the_hero => {
            return Some((by.to_string(), ThemeColor::Bright));
        }
        ActorEventKind::Gained(id) => {
            return Some((capitalised(&rules.intrinsics[id].name), ThemeColor::Arcane));
        }
        // Healing by one and digesting go on all the time, and would be noise.
        ActorEventKind::StatChanged(Stat::Hp, 1)
        | ActorEventKind::StatChanged(Stat::Nutrition, -1..=1) => return None,
        ActorEventKind::StatChanged(Stat::Hp, by) => {
            (by, rules.label(Label::UnitHp), ThemeColor::Good)
        }
        ActorEventKind::StatChanged(Stat::Nutrition, by) => {
            (by, rules.label(Label::UnitFood), ThemeColor::Good)
        }
        ActorEventKind::StatChanged(Stat::Gold, by) => {
            (by, rules.label(Label::UnitGold), ThemeColor::Gold)
        }
        ActorEventKind::StatChanged(Stat::Luck, by) => {
            (by, rules.label(Label::Luck), ThemeColor::Good)
        }
        ActorEventKind::StatChanged(Stat::Xl, by) => {
            (by, rules.label(Label::UnitLevel), ThemeColor::Gold)
        }
        ActorEventKind::AttributeChanged(attribute, by) => {
            (by, &*rules.attribute(attribute).name, ThemeColor::Gold)
        }
        _ => return None,
    };
    Some((format!("{by:+} {unit}"), if by > 0 { gain } else { ThemeColor::Warm }))
}

/// Adds `event` to `changes`, as one sum with any earlier change to the same number.
fn add_up(changes: &mut Vec<ActorEvent>, event: ActorEvent) {
    use ActorEventKind::{AttributeChanged, StatChanged};
    for earlier in changes.iter_mut().filter(|it| it.actor == event.actor) {
        match (&mut earlier.kind, event.kind) {
            (StatChanged(stat, sum), StatChanged(same, by)) if *stat == same => {
                *sum += by;
                return;
            }
            (AttributeChanged(attribute, sum), AttributeChanged(same, by))
                if *attribute == same =>
            {
                *sum += by;
                return;
            }
            _ => {}
        }
    }
    changes.push(event);
}

/// How far to one side an actor's labels start, when the actor stands `gap` squares from the other party.
fn lean(gap: IVec2) -> f32 {
    match (gap.x, gap.y) {
        // Just below the other party, a label that rose straight up would cover it.
        (0, 1..=3) => -1.75 * SQUARE,
        (x, _) => x.signum() as f32 * 0.75 * SQUARE,
    }
}

fn float_changes(
    theme: Theme,
    shown: Res<Shown>,
    layer: Single<Entity, With<LabelLayer>>,
    floating: Query<&FloatingLabel>,
    mut events: MessageReader<Presented>,
    mut is_time_passing: Local<bool>,
    mut commands: Commands,
) {
    let mut changes = Vec::new();
    for event in events.read() {
        match **event {
            GameEvent::TimePassed => *is_time_passing = true,
            GameEvent::Waiting => *is_time_passing = false,
            // Hunger and slow healing come with every turn.
            GameEvent::Actor(ActorEvent {
                kind:
                    ActorEventKind::StatChanged(Stat::Nutrition, _)
                    | ActorEventKind::StatChanged(Stat::Hp, 1),
                ..
            }) if *is_time_passing => {}
            GameEvent::Actor(event) => add_up(&mut changes, event),
            _ => {}
        }
    }
    let mut ages: Vec<_> = floating.iter().map(|label| (label.actor, label.age)).collect();
    for ActorEvent { actor, square, kind } in changes {
        let Some((text, color)) = label_for(&theme.rules, kind, actor == shown.hero.uid) else {
            continue;
        };
        let youngest =
            ages.iter().filter(|it| it.0 == actor).map(|it| it.1).fold(INTERVAL_SECONDS, f32::min);
        let age = youngest - INTERVAL_SECONDS;
        if age < -(MAX_WAITING as f32) * INTERVAL_SECONDS {
            continue;
        }
        ages.push((actor, age));
        // Labels lean away from the other party, so that those of two who fight side by side do not meet.
        let square = shown.square_of(actor).unwrap_or(square);
        let is_the_hero = actor == shown.hero.uid;
        let others = shown
            .monsters
            .iter()
            .map(|it| it.square)
            .chain(shown.beside.iter().map(|it| it.square));
        let other = if is_the_hero {
            others.min_by_key(|&it| distance(it, square))
        } else {
            Some(shown.hero.square)
        };
        let place = centre_of(square) + START + Vec2::X * other.map_or(0.0, |it| lean(square - it));
        let label =
            world_label(*layer, place, theme.outlined(&text, TextStyle::Body, theme.color(color)));
        commands.spawn((FloatingLabel { actor, age }, Visibility::Hidden, label));
    }
}
