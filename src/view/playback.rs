//! A turn resolves at once; this plays its events in order, each at its moment in the animation.

use std::{collections::VecDeque, sync::Arc};

use bevy::{
    platform::collections::HashMap,
    prelude::{Deref, *},
};

use super::{screen::Screen, system_order::ViewSystems};
use crate::{
    game::{
        ActorEvent, ActorEventKind, Animation, GameEvent, GameSystems, Rulebook,
        events::AnchorPoint,
        grid::{distance, grid_index},
        perception::{KnownMonster, Perception, Sighting},
        world::OddsUnderWay,
    },
    rules::{
        Id, Rules,
        defs::{AnimationDef, PartKind, PerTargetParts, TerrainDef},
    },
};

/// How long a step from one square to the next takes to show.
pub(super) const STEP_SECONDS: f32 = 0.1;
/// The same in the Gallery, where nobody is in a hurry and a walk is worth watching.
const STROLL_SECONDS: f32 = 0.28;
/// How long an animation is kept after its last part, so that the camera can hold its place.
pub(super) const AFTERGLOW_SECONDS: f32 = 0.4;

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
pub(crate) struct Presented(pub GameEvent);

/// An animation that is playing, and when it began.
pub(super) struct RunningAnimation {
    pub animation: Animation,
    pub started: f32,
    /// Varies the particles from one playing to the next.
    pub seed: i32,
    /// When all but its sounds and its traces on the floor have ended.
    pub acts_until: f32,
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
    /// How often each animation that has `takes` has been played.
    takes_played: HashMap<Id<AnimationDef>, usize>,
    is_strolling: bool,
    /// Whether an action is waiting for its odds, so that its events are still to come.
    is_game_weighing: bool,
    /// Whether [`Shown`] has the level as it is seen in a glass.
    shows_the_glass: bool,
    hurried: bool,
    /// Whether the next snapshot has a monster on a new square, whose step must be given time to show.
    has_a_monster_moved: bool,
    /// Whether the last hurry brought up danger or a question.
    pub(super) alarmed: bool,
}

impl Playback {
    /// Whether anything that has happened is still to be shown.
    pub fn is_busy(&self) -> bool {
        !self.queue.is_empty() || self.now < self.free_at || self.is_game_weighing
    }

    /// Whether anything is still moving, if only the tail of an animation.
    pub(super) fn is_showing(&self) -> bool {
        self.is_busy() || !self.runs.is_empty()
    }

    /// The seed of the run of an animation, if it is playing.
    #[cfg(test)]
    pub(crate) fn seed_of(&self, id: Id<AnimationDef>) -> Option<i32> {
        self.runs.iter().find(|run| run.animation.id == id).map(|run| run.seed)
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

    /// How long a step from one square to the next takes to show.
    pub(super) fn step_seconds(&self) -> f32 {
        if self.is_strolling { STROLL_SECONDS } else { STEP_SECONDS }
    }

    /// The terrain on a square, by the latest snapshot that has been shown.
    pub(super) fn terrain_at(&self, square: IVec2) -> Option<Id<TerrainDef>> {
        self.latest.as_ref()?.terrain_at(square)
    }

    fn start(&mut self, mut animation: Animation, rules: &Rules) {
        let Some(first) = rules.animations.get(animation.id) else { return };
        if !first.takes.is_empty() {
            let played = self.takes_played.entry(first.id).or_default();
            animation.id = first
                .takes
                .get((*played + first.takes.len()) % (first.takes.len() + 1))
                .copied()
                .unwrap_or(first.id);
            *played += 1;
        }
        let def = &rules.animations[animation.id];
        if let Some((tag, known)) =
            def.casts.zip(self.latest.as_ref()).filter(|_| animation.targets.is_empty())
        {
            let is_tagged = |it: &&KnownMonster| matches!(it.sighting, Sighting::Seen(kind, ..) if rules.monsters[kind].tags.contains(&tag));
            let nearest = known
                .monsters
                .iter()
                .filter(is_tagged)
                .min_by_key(|it| distance(it.square, known.hero.square));
            animation.targets.extend(nearest.map(|it| AnchorPoint::of(it.uid, it.square)));
        }
        let mut blocks = def.length.max(def.cue);
        for (nth, &target) in animation.targets.iter().enumerate() {
            let Some(each) = &def.each else { break };
            let reveal = each.start_of(nth, animation.targets.len()) + each.reveal;
            self.held.push((target.square, self.now + reveal));
            blocks = blocks.max(reveal);
        }
        (self.cue_at, self.free_at) = (self.now + def.cue, self.now + blocks);
        self.play_in_passing(animation, rules);
    }

    /// Plays an animation that nothing waits for.
    pub(super) fn play_in_passing(&mut self, animation: Animation, rules: &Rules) {
        let Some(def) = rules.animations.get(animation.id) else { return };
        let targets = animation.targets.len();
        let for_last = def.each.iter().filter(|_| targets > 0).flat_map(|each| {
            each.parts.iter().map(|part| (part, each.start_of(targets - 1, targets)))
        });
        let parts = def.parts.iter().map(|part| (part, 0.0)).chain(for_last);
        let last_end = |with_what_lingers: bool| {
            let ends = parts
                .clone()
                .filter(|(part, _)| with_what_lingers || !part.only_lingers())
                .map(|(part, start)| start + part.time.1);
            self.now + ends.fold(def.length, f32::max)
        };
        let acts_until = last_end(false);
        let ends = last_end(true).max(acts_until + AFTERGLOW_SECONDS);
        self.animations_begun = self.animations_begun.wrapping_add(1);
        let seed = i32::from(self.animations_begun) << 14;
        self.runs.push(RunningAnimation { animation, seed, started: self.now, acts_until, ends });
    }

    /// An animation as it is cast, and what is shown `seconds` into it, given what was known `before` and `after` it began.
    pub(super) fn moment(
        rules: &Rules,
        animation: &Animation,
        before: Arc<Perception>,
        after: Option<Arc<Perception>>,
        seconds: f32,
    ) -> Option<(Animation, Shown)> {
        let mut playback = Self { latest: Some(before.clone()), ..default() };
        playback.start(animation.clone(), rules);
        playback.held.retain(|(_, until)| seconds < *until);
        playback.now = seconds;
        let shown =
            Shown(playback.compose(rules, after.as_ref().unwrap_or(&before), Some(&before)));
        Some((playback.runs.pop()?.animation, shown))
    }

    /// Whether the view is through an iris.
    fn is_in_a_glass(&self, rules: &Rules) -> bool {
        self.runs.iter().any(|run| {
            let mut parts =
                rules.animations.get(run.animation.id).into_iter().flat_map(|it| &it.parts);
            parts.any(|part| {
                matches!(part.play, PartKind::Iris { .. })
                    && (part.time.0..part.time.1).contains(&(self.now - run.started))
            })
        })
    }

    /// The latest that the player knows, except on squares that an animation has yet to reveal.
    fn compose(
        &self,
        rules: &Rules,
        latest: &Perception,
        before: Option<&Perception>,
    ) -> Perception {
        let mut next = latest.clone();
        if self.is_in_a_glass(rules) {
            next.fill_in_the_level(rules);
        }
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

fn enqueue(
    time: Res<Time>,
    screen: Option<Res<State<Screen>>>,
    weighing: Option<Res<OddsUnderWay>>,
    mut events: MessageReader<GameEvent>,
    mut playback: ResMut<Playback>,
) {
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
    playback.is_game_weighing = weighing.is_some();
    playback.is_strolling = screen.is_some_and(|screen| **screen == Screen::Gallery);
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
                    playback.free_at =
                        playback.free_at.max(playback.now + playback.step_seconds() / 2.0);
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
    let is_in_a_glass = playback.is_in_a_glass(&rules);
    changed |= std::mem::replace(&mut playback.shows_the_glass, is_in_a_glass) != is_in_a_glass;
    let Some(latest) = playback.latest.as_ref().filter(|_| changed || held != playback.held.len())
    else {
        return;
    };
    let next = Shown(playback.compose(&rules, latest, shown.as_deref().map(|shown| &shown.0)));
    match shown {
        Some(mut shown) => {
            playback.alarmed |=
                hurried && next.threats().any(|new| shown.threats().all(|old| old.uid != new.uid));
            shown.set_if_neq(next);
        }
        None => commands.insert_resource(next),
    }
}

/// A run condition: whether the hero has just been shown in another game or on another floor.
pub(crate) fn hero_has_arrived(mut events: MessageReader<Presented>) -> bool {
    // `any` would leave the later events unread until the next frame.
    events.read().filter(|it| matches!(***it, GameEvent::Began | GameEvent::Travelled)).count() > 0
}

/// A run condition: whether anything built from what is shown needs rebuilding.
pub(crate) fn shown_or_rules_changed(shown: Option<Res<Shown>>, rules: Res<Rulebook>) -> bool {
    shown.is_some_and(|shown| shown.is_changed()) || rules.is_changed()
}
