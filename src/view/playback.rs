//! A turn resolves at once; this plays its events in order, each at its moment in the animation.

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::{Deref, *};

use super::system_order::ViewSystems;
use crate::{
    game::{
        ActorEvent, ActorEventKind, Animation, GameEvent, GameSystems, Rulebook, grid::grid_index,
        perception::Perception,
    },
    rules::defs::{AnimationPart, PerTargetParts},
};

/// How long a step from one square to the next takes to show.
pub(super) const STEP_SECONDS: f32 = 0.1;

/// Keeps [`Shown`] in step with the game's events. It needs no window.
pub(crate) struct PlaybackPlugin;

impl Plugin for PlaybackPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Playback>()
            .add_message::<Presented>()
            .configure_sets(Update, ViewSystems::Present.after(GameSystems))
            .add_systems(
                Update,
                advance
                    .in_set(ViewSystems::Hurry)
                    .run_if(|playback: Res<Playback>| playback.hurried),
            )
            .add_systems(Update, (enqueue, advance).chain().in_set(ViewSystems::Present));
    }
}

/// What the player knows, as far as the animations have shown it. The whole view draws from this.
#[derive(Resource, Deref, PartialEq)]
pub struct Shown(Perception);

/// A `GameEvent` whose moment in the animation has come.
#[derive(Message, Deref)]
pub(crate) struct Presented(GameEvent);

/// An animation that is playing, and when it began.
pub(super) struct RunningAnimation {
    pub animation: Animation,
    pub started: f32,
    /// Varies the particles from one playing to the next.
    pub seed: i32,
    ends: f32,
}

/// The game's events that have yet to be shown, and the animations that are playing.
#[derive(Resource, Default)]
pub struct Playback {
    queue: VecDeque<GameEvent>,
    pub(super) runs: Vec<RunningAnimation>,
    latest: Option<Arc<Perception>>,
    /// Squares that keep their old look until an animation reveals them, and when it will.
    held: Vec<(IVec2, f32)>,
    /// The playback's own clock, which starts again whenever all is still, to keep its precision.
    pub(super) now: f32,
    /// When the results of the latest animation may be shown.
    cue_at: f32,
    /// When the next animation may begin.
    free_at: f32,
    animations_begun: u16,
    hurried: bool,
    /// Whether the next snapshot has a monster on a new square, whose step must be given time to show.
    has_a_monster_moved: bool,
    /// Whether the last hurry brought up danger or a question.
    pub(super) alarmed: bool,
}

impl Playback {
    /// Whether anything that has happened is still to be shown.
    pub fn is_busy(&self) -> bool {
        !self.queue.is_empty() || self.now < self.free_at
    }

    /// Whether anything is still moving, if only the tail of an animation.
    pub(super) fn is_showing(&self) -> bool {
        self.is_busy() || !self.runs.is_empty()
    }

    /// Shows all that is left at once.
    pub fn hurry(&mut self) {
        self.hurried = self.is_busy();
    }

    fn is_due(&self, event: &GameEvent) -> bool {
        use GameEvent::*;
        let follows_cue = match event {
            Actor(event) => {
                !matches!(event.kind, ActorEventKind::Did(_) | ActorEventKind::Struck(_))
            }
            _ => matches!(event, Perceived(_) | Outcome(_) | Tally(..) | Said(..) | Faulted(_)),
        };
        self.hurried || self.now >= if follows_cue { self.cue_at } else { self.free_at }
    }

    fn start(&mut self, animation: Animation, rules: &Rulebook) {
        let Some(def) = rules.animations.get(animation.id) else { return };
        let last_end =
            |parts: &[AnimationPart]| parts.iter().map(|part| part.time.1).fold(0.0, f32::max);
        let (mut blocks, mut lasts) = (def.length.max(def.cue), last_end(&def.parts));
        for (nth, &target) in animation.targets.iter().enumerate() {
            let Some(each) = &def.each else { break };
            let start = each.start_of(nth, animation.targets.len());
            self.held.push((target.square, self.now + start + each.reveal));
            (blocks, lasts) =
                (blocks.max(start + each.reveal), lasts.max(start + last_end(&each.parts)));
        }
        (self.cue_at, self.free_at) = (self.now + def.cue, self.now + blocks);
        self.animations_begun = self.animations_begun.wrapping_add(1);
        self.runs.push(RunningAnimation {
            animation,
            seed: i32::from(self.animations_begun) << 14,
            started: self.now,
            ends: self.now + lasts.max(blocks),
        });
    }

    /// The latest that the player knows, except on squares that an animation has yet to reveal.
    fn compose(&self, latest: &Perception, before: Option<&Perception>) -> Perception {
        let mut next = latest.clone();
        let Some(before) = before.filter(|before| before.size == latest.size) else { return next };
        for &(square, _) in &self.held {
            let Some(index) = grid_index(next.size, square) else { continue };
            Arc::make_mut(&mut next.squares)[index] = before.squares[index];
            let was_there = before.monsters.iter().find(|monster| monster.square == square);
            next.monsters
                .retain(|it| it.square != square && was_there.is_none_or(|was| was.uid != it.uid));
            next.monsters.extend(was_there);
        }
        next
    }
}

impl PerTargetParts {
    /// The most that staggering may add, however many targets there are.
    const LONGEST_STAGGER: f32 = 2.0;

    pub(super) fn start_of(&self, nth: usize, targets: usize) -> f32 {
        self.start + nth as f32 * self.every.min(Self::LONGEST_STAGGER / targets as f32)
    }
}

fn enqueue(time: Res<Time>, mut events: MessageReader<GameEvent>, mut playback: ResMut<Playback>) {
    if !playback.is_showing() {
        (playback.now, playback.cue_at, playback.free_at) = (0.0, 0.0, 0.0);
    }
    playback.now += time.delta_secs();
    for event in events.read() {
        if *event == GameEvent::Began {
            *playback = Playback::default();
        }
        playback.queue.push_back(event.clone());
    }
}

fn advance(
    rules: Res<Rulebook>,
    mut playback: ResMut<Playback>,
    shown: Option<ResMut<Shown>>,
    mut presented: MessageWriter<Presented>,
    mut commands: Commands,
) {
    let playback = &mut *playback;
    let mut changed = false;
    while playback.queue.front().is_some_and(|event| playback.is_due(event)) {
        let Some(event) = playback.queue.pop_front() else { break };
        match &event {
            GameEvent::Actor(ActorEvent { actor, kind: ActorEventKind::Moved(..), .. }) => {
                playback.has_a_monster_moved |=
                    playback.latest.as_ref().is_some_and(|known| known.hero.uid != *actor);
            }
            GameEvent::Perceived(now) => {
                playback.latest = Some(now.clone());
                if std::mem::take(&mut playback.has_a_monster_moved) {
                    playback.free_at = playback.free_at.max(playback.now + STEP_SECONDS / 2.0);
                }
                changed = true;
            }
            GameEvent::Animated(animation) => playback.start(animation.clone(), &rules),
            GameEvent::Travelled => {
                playback.runs.clear();
                playback.held.clear();
            }
            GameEvent::Asked(_)
            | GameEvent::Enlightened
            | GameEvent::Died(_)
            | GameEvent::Ended(..) => playback.alarmed |= playback.hurried,
            _ => {}
        }
        presented.write(Presented(event));
    }

    let (now, hurried, held) =
        (playback.now, std::mem::take(&mut playback.hurried), playback.held.len());
    playback.runs.retain(|run| !hurried && now < run.ends);
    playback.held.retain(|(_, until)| !hurried && now < *until);
    if hurried {
        (playback.cue_at, playback.free_at) = (now, now);
    }
    let Some(latest) = playback.latest.as_ref().filter(|_| changed || held != playback.held.len())
    else {
        return;
    };
    let next = Shown(playback.compose(latest, shown.as_deref().map(|shown| &shown.0)));
    match shown {
        Some(mut shown) => {
            playback.alarmed |=
                hurried && next.threats().any(|new| shown.threats().all(|old| old.uid != new.uid));
            shown.set_if_neq(next);
        }
        None => commands.insert_resource(next),
    }
}

/// A run condition: whether anything built from what is shown needs rebuilding.
pub(crate) fn shown_or_rules_changed(shown: Option<Res<Shown>>, rules: Res<Rulebook>) -> bool {
    shown.is_some_and(|shown| shown.is_changed()) || rules.is_changed()
}
