//! Keeps one `Figure` entity for each thing that is shown, and slides those that step.

use bevy::{
    platform::collections::{HashMap, HashSet},
    prelude::*,
};

use super::{
    actors::{hero_figure, monster_figure},
    figure::{Figure, FigureKey, Stance, stance},
    fountains_and_basins::feature_figure,
};
use crate::{
    game::{
        ActorEvent, ActorEventKind, GameEvent, Movement, Rulebook,
        world::{KnownItem, KnownSquare},
    },
    rules::Rules,
    view::{
        playback::{Presented, STEP_SECONDS, Shown, shown_or_rules_changed},
        system_order::ViewSystems,
    },
};

pub(super) fn plugin(app: &mut App) {
    let systems = (note_leaps, sync_figures.run_if(shown_or_rules_changed), advance_strides);
    app.init_resource::<Leaps>().add_systems(Update, systems.chain().in_set(ViewSystems::Follow));
}

/// The actors whose next move is a jump or a teleport. An animation shows it, so their figures must not slide.
#[derive(Resource, Default)]
struct Leaps(HashSet<FigureKey>);

fn note_leaps(mut events: MessageReader<Presented>, mut leaps: ResMut<Leaps>) {
    for event in events.read() {
        match **event {
            GameEvent::Actor(ActorEvent { actor, kind: ActorEventKind::Moved(_, how), .. })
                if how != Movement::Step =>
            {
                leaps.0.insert(FigureKey::Actor(actor));
            }
            GameEvent::Began => leaps.0.clear(),
            _ => {}
        }
    }
}

fn sync_figures(
    rules: Res<Rulebook>,
    shown: Res<Shown>,
    mut leaps: ResMut<Leaps>,
    mut figures: Query<(Entity, &mut Figure)>,
    mut commands: Commands,
) {
    let monsters = shown.monsters.iter().filter_map(|known| monster_figure(&rules, &shown, known));
    let things =
        shown.known_squares().flat_map(|(square, known)| things_on(&rules, &shown, square, known));
    let all = monsters.chain(things.flatten()).chain([hero_figure(&rules, &shown)]);
    let mut wanted: HashMap<FigureKey, Figure> = all.map(|figure| (figure.key, figure)).collect();
    for (entity, mut figure) in &mut figures {
        match wanted.remove(&figure.key) {
            Some(next) => {
                let has_leapt = next.square != figure.square && leaps.0.remove(&figure.key);
                *figure = next.after(&figure, has_leapt);
            }
            None => commands.entity(entity).despawn(),
        }
    }
    commands.spawn_batch(wanted.into_values().collect::<Vec<_>>());
}

/// A square's feature, its topmost item and its door.
fn things_on(
    rules: &Rules,
    shown: &Shown,
    square: IVec2,
    known: &KnownSquare,
) -> [Option<Figure>; 3] {
    let figure = |key, sprite, stance| Figure {
        in_sight: shown.sees(square),
        ..Figure::new(key, square, sprite, stance)
    };
    let item = match known.item {
        Some(KnownItem::Seen(item)) => Some(Figure {
            lights: item.light(rules).into_iter().collect(),
            ..figure(FigureKey::Item(square), item.sprite(rules), stance(rules, shown, square, &[]))
        }),
        _ => None,
    };
    let door = known.terrain.and_then(|id| rules.terrains[id].stands);
    [
        known.feature.map(|feature| feature_figure(rules, shown, square, feature)),
        item,
        door.map(|sprite| figure(FigureKey::Terrain(square), sprite, Stance::Standing)),
    ]
}

fn advance_strides(time: Res<Time>, mut figures: Query<&mut Figure>) {
    for mut figure in figures.iter_mut().filter(|figure| figure.stride < 1.0) {
        figure.stride = (figure.stride + time.delta_secs() / STEP_SECONDS).min(1.0);
    }
}
