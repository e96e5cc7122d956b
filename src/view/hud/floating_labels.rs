//! Numbers and names that float up from an actor, such as "−3 HP".

use bevy::prelude::*;

use super::{
    labels::{WorldAnchor, outlined, place_labels, world_label},
    slots::LabelLayer,
};
use crate::{
    game::{ActorEvent, ActorEventKind, GameEvent},
    rules::{Rules, Stat, defs::ThemeColor, text::capitalised},
    view::{
        playback::{Presented, Shown},
        system_order::ViewSystems,
        widgets::Theme,
        world::{SQUARE, centre_of},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (float_changes, drift).chain().in_set(ViewSystems::Draw).before(place_labels),
    );
}

const FLOAT_SECONDS: f32 = 1.1;

/// A label that drifts upwards, and fades when its timer runs out.
#[derive(Component)]
struct FloatingLabel(Timer);

fn drift(
    time: Res<Time>,
    mut floating: Query<(Entity, &mut FloatingLabel, &mut WorldAnchor, &Children)>,
    mut texts: Query<(&mut TextColor, &mut TextShadow)>,
    mut commands: Commands,
) {
    for (entity, mut floating, mut anchor, children) in &mut floating {
        anchor.0.y += SQUARE * time.delta_secs();
        if floating.0.tick(time.delta()).is_finished() {
            commands.entity(entity).despawn();
        } else if let Some((mut color, mut shadow)) =
            children.first().and_then(|&text| texts.get_mut(text).ok())
        {
            let alpha = (floating.0.fraction_remaining() * 4.0).min(1.0);
            color.0.set_alpha(alpha);
            shadow.color.set_alpha(alpha);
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
        ActorEventKind::StatChanged(Stat::Hp, by) => (by, "HP", ThemeColor::Good),
        ActorEventKind::StatChanged(Stat::Nutrition, by) => (by, "food", ThemeColor::Good),
        ActorEventKind::StatChanged(Stat::Gold, by) => (by, "gold", ThemeColor::Gold),
        ActorEventKind::StatChanged(Stat::Luck, by) => (by, "Luck", ThemeColor::Good),
        ActorEventKind::StatChanged(Stat::Xl, by) => (by, "level", ThemeColor::Gold),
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

fn float_changes(
    theme: Theme,
    shown: Res<Shown>,
    layer: Single<Entity, With<LabelLayer>>,
    floating: Query<&WorldAnchor, With<FloatingLabel>>,
    mut events: MessageReader<Presented>,
    mut is_time_passing: Local<bool>,
    mut commands: Commands,
) {
    const LINE: f32 = 6.0;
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
    let mut taken: Vec<Vec2> = floating.iter().map(|anchor| anchor.0).collect();
    for ActorEvent { actor, square, kind } in changes {
        let Some((text, color)) = label_for(&theme.rules, kind, actor == shown.hero.uid) else {
            continue;
        };
        let mut place = centre_of(shown.square_of(actor).unwrap_or(square)) + Vec2::Y * SQUARE;
        while taken
            .iter()
            .any(|other| (place - *other).abs().cmplt(Vec2::new(SQUARE / 2.0, LINE)).all())
        {
            place.y += LINE;
        }
        taken.push(place);
        let timer = Timer::from_seconds(FLOAT_SECONDS, TimerMode::Once);
        commands.spawn((
            FloatingLabel(timer),
            world_label(*layer, place, outlined(&theme, &text, theme.color(color))),
        ));
    }
}
