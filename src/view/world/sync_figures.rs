//! Keeps one `Figure` entity for each thing that is shown, and slides those that step.

use bevy::{
    platform::collections::{HashMap, HashSet},
    prelude::*,
};

use super::{
    actors::{hero_figure, monster_figure},
    animation_output::AnimationOutput,
    camera::follow_hero,
    coordinates::centre_of,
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
        playback::{Playback, Presented, Shown, shown_or_rules_changed},
        system_order::ViewSystems,
    },
};

pub(super) fn plugin(app: &mut App) {
    let follow = (
        note_leaps,
        sync_figures
            .run_if(shown_or_rules_changed.or_eager(|leaps: Res<Leaps>| leaps.is_a_new_game)),
    )
        .chain();
    app.init_resource::<Leaps>()
        .add_systems(Update, follow.in_set(ViewSystems::Follow))
        .add_systems(Update, advance_actors.in_set(ViewSystems::Light).before(follow_hero));
}

/// The actors whose next move is a jump or a teleport. An animation shows it, so their figures must not slide.
#[derive(Resource, Default)]
struct Leaps {
    actors: HashSet<FigureKey>,
    /// Whether a game has begun, whose figures owe nothing to the last one's.
    is_a_new_game: bool,
}

fn note_leaps(mut events: MessageReader<Presented>, mut leaps: ResMut<Leaps>) {
    for event in events.read() {
        match **event {
            GameEvent::Actor(ActorEvent { actor, kind: ActorEventKind::Moved(_, how), .. })
                if how != Movement::Step =>
            {
                leaps.actors.insert(FigureKey::Actor(actor));
            }
            GameEvent::Began => *leaps = Leaps { is_a_new_game: true, ..default() },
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
    let all = figures_in(&rules, &shown).into_iter();
    let mut wanted: HashMap<FigureKey, Figure> = all.map(|figure| (figure.key, figure)).collect();
    let is_a_new_game = std::mem::take(&mut leaps.is_a_new_game);
    for (entity, mut figure) in &mut figures {
        match wanted.remove(&figure.key) {
            Some(next) if is_a_new_game => *figure = next,
            Some(next) => {
                let has_leapt = next.square != figure.square && leaps.actors.remove(&figure.key);
                *figure = next.after(&figure, has_leapt);
            }
            None => commands.entity(entity).despawn(),
        }
    }
    commands.spawn_batch(wanted.into_values().collect::<Vec<_>>());
}

/// A figure for everything that is shown, standing still.
pub(crate) fn figures_in(rules: &Rules, shown: &Shown) -> Vec<Figure> {
    let monsters = shown.monsters.iter().filter_map(|known| monster_figure(rules, shown, known));
    let things =
        shown.known_squares().flat_map(|(square, known)| things_on(rules, shown, square, known));
    let actors = monsters.chain([hero_figure(rules, shown)]);
    actors.map(|it| it.with_elbow_room(rules, shown)).chain(things.flatten()).collect()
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

/// How fast an actor steps to its place within a square, in pixels a second.
const SHIFT_SPEED: f32 = 170.0;

/// Moves each actor along its step and towards its mark, and leaves it facing as the last animation did.
fn advance_actors(
    time: Res<Time>,
    shown: Res<Shown>,
    playback: Res<Playback>,
    output: Res<AnimationOutput>,
    mut figures: Query<&mut Figure>,
) {
    let seconds = time.delta_secs();
    for mut figure in figures.iter_mut().filter(|it| matches!(it.key, FigureKey::Actor(_))) {
        figure.still_for = if figure.stride < 1.0 { 0.0 } else { figure.still_for + seconds };
        figure.stride = (figure.stride + seconds / playback.step_seconds()).min(1.0);
        let mark = output.hero_mark.filter(|_| figure.key == FigureKey::Actor(shown.hero.uid));
        let goal = mark.map_or(figure.resting_shift, |mark| mark - centre_of(figure.square));
        figure.shift = figure.shift.move_towards(goal, SHIFT_SPEED * seconds);
        if let Some(faces_left) = output.poses.get(&figure.key).and_then(|it| it.faces_left) {
            figure.faces_left = faces_left;
        }
    }
}
