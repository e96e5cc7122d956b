//! The ripples and wet footprints that actors leave as they walk.

use bevy::{platform::collections::HashMap, prelude::*};

use crate::{
    game::{ActorEvent, ActorEventKind, Animation, GameEvent, Rulebook, Uid, events::AnchorPoint},
    rules::defs::{EngineAnimation, Footing},
    view::{
        playback::{Playback, Presented},
        world::{Figure, FigureKey, Stance},
    },
};

/// How many dry steps it takes for feet to stop leaving prints.
const WET_STEPS: u8 = 4;

pub(super) fn leave_traces(
    rules: Res<Rulebook>,
    figures: Query<&Figure>,
    mut events: MessageReader<Presented>,
    mut playback: ResMut<Playback>,
    mut wet: Local<HashMap<Uid, u8>>,
) {
    for event in events.read() {
        let (actor, from, to) = match **event {
            GameEvent::Actor(ActorEvent {
                actor,
                square,
                kind: ActorEventKind::Moved(from, _),
                ..
            }) => (actor, from, square),
            GameEvent::Began | GameEvent::Travelled => {
                wet.clear();
                continue;
            }
            _ => continue,
        };
        let Some(figure) = figures.iter().find(|it| it.key == FigureKey::Actor(actor)) else {
            continue;
        };
        let is_water = |square| {
            playback
                .terrain_at(square)
                .is_some_and(|id| rules.terrains[id].footing == Footing::Water)
        };
        let steps = wet.entry(actor).or_default();
        let trace = match () {
            () if figure.stance == Stance::Floating => continue,
            () if is_water(to) => EngineAnimation::Ripple,
            () if is_water(from) || *steps > 0 => EngineAnimation::WetStep,
            () => continue,
        };
        *steps = if is_water(from) { WET_STEPS } else { steps.saturating_sub(1) };
        playback.play_in_passing(
            Animation::on(trace.id(), AnchorPoint { square: to, actor: None }),
            &rules,
        );
    }
    wet.retain(|_, steps| *steps > 0);
}
