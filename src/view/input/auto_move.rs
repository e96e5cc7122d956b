//! Moves that take many turns: travelling, exploring and resting. Each stops for danger.

use bevy::prelude::*;

use super::press_queue::PendingIntent;
use crate::{
    game::{
        Action, Control, Direction, GameEvent, PlayerAction, Rulebook, Uid,
        grid::distance,
        perception::{Perception, Risk, Route, Router},
    },
    rules::{
        Id, Stat, Tone, Verb,
        defs::{EngineMessage, FloorDef},
    },
    view::{
        intent::{AutoMove, Intent},
        playback::{Playback, Presented, STEP_SECONDS, Shown},
        settings::Settings,
        state::{DialogStack, FloorMap, LookCursor, MessageLog},
    },
};

/// A rest ends after this many turns, even if it has done no good.
const LONGEST_REST: u32 = 300;

/// The automatic move under way, if there is one, and how far it has got.
#[derive(Resource, Default)]
pub(super) struct AutoMoveState {
    auto_move: Option<AutoMove>,
    steps: u32,
    /// The surroundings before the last step.
    before: Option<Surroundings>,
    until_next_step: f32,
    is_waiting_a_frame: bool,
    /// Where the hero has taken or dropped something. Exploring leaves the rest there.
    handled: Vec<(Option<Id<FloorDef>>, IVec2)>,
}

/// What an automatic move compares between steps, to notice danger or something new.
struct Surroundings {
    turn_and_square: (i64, IVec2),
    hp: i64,
    threats: Vec<Uid>,
    /// How many stairs, fountains and the like are known.
    sights: usize,
}

impl AutoMoveState {
    pub(crate) fn begin(&mut self, auto_move: AutoMove) {
        (self.auto_move, self.steps, self.before, self.until_next_step) =
            (Some(auto_move), 0, None, 0.0);
    }

    pub(crate) fn note_handled(&mut self, known: &Perception) {
        self.handled.push((known.floor, known.hero.square));
    }

    pub(crate) fn stop(&mut self) {
        self.auto_move = None;
    }

    /// The next action; or else why there is none, if that needs saying.
    fn next(
        &mut self,
        auto_move: AutoMove,
        router: Router,
    ) -> Result<PlayerAction, Option<EngineMessage>> {
        let (rules, known, here) = (router.rules, router.known, router.known.hero.square);
        let crowded = Router { risk_allowed: Risk::Crowds, ..router };
        let nearest = |is_goal: &dyn Fn(IVec2) -> bool| {
            router.nearest(is_goal).or_else(|| crowded.nearest(is_goal))
        };
        let follow = |route: Option<Route>, failing| match route.ok_or(Some(failing))?.first {
            Some(way) if router.risk_of(here + way.offset()) == Some(Risk::Nothing) => {
                Ok(PlayerAction::Move(way))
            }
            Some(_) => Err(Some(EngineMessage::InTheWay)),
            None => Err(None),
        };
        match auto_move {
            AutoMove::Explore | AutoMove::Rest if router.is_in_danger() => {
                Err(Some(EngineMessage::InDanger))
            }
            AutoMove::Fight => {
                self.stop();
                let quarry: Vec<_> = router.enemies_safe_to_strike().collect();
                let route = crowded.nearest(|at| quarry.iter().any(|&it| distance(it, at) == 1));
                match quarry.iter().find_map(|&it| Direction::of(it - here)) {
                    Some(way) => Ok(PlayerAction::Move(way)),
                    None => follow(route, EngineMessage::NoEnemy),
                }
            }
            AutoMove::Fetch(goal) if goal == here => {
                self.stop();
                Ok(PlayerAction::Do(Action::new(Verb::Take)))
            }
            // With danger about, a click is worth one step.
            _ if self.steps > 0 && router.is_in_danger() => Err(None),
            AutoMove::Square(goal) | AutoMove::Fetch(goal) => {
                follow(router.to(goal).or_else(|| crowded.to(goal)), EngineMessage::NoWay)
            }
            AutoMove::Stairs { onward } => {
                let leads_on = |at| known.leads_on(rules, at);
                if leads_on(here) == Some(onward) && self.steps == 0 {
                    self.stop();
                    return Ok(PlayerAction::TakeStairs);
                }
                follow(nearest(&|at| leads_on(at) == Some(onward)), EngineMessage::NoWay)
            }
            AutoMove::Explore => {
                let is_loot = |at| {
                    let item = router.loot_at(at).map(|item| &rules.items[item.kind]);
                    // Lifting the prize is the player's own decision.
                    item.is_some_and(|def| !def.clutter && !def.is_descent_goal())
                        && !self.handled.contains(&(known.floor, at))
                };
                if is_loot(here) {
                    self.note_handled(known);
                    return Ok(PlayerAction::Do(Action::new(Verb::Take)));
                }
                follow(
                    router.nearest(is_loot).or_else(|| nearest(&|at| router.is_frontier(at))),
                    EngineMessage::Explored,
                )
            }
            AutoMove::Rest => {
                let is_unwell =
                    known.has_impaired_senses() || known.stat(Stat::Hp) < known.stat(Stat::MaxHp);
                if is_unwell && self.steps < LONGEST_REST {
                    Ok(PlayerAction::Wait)
                } else {
                    Err((!is_unwell).then_some(EngineMessage::Rested))
                }
            }
        }
    }
}

impl Surroundings {
    fn of(router: Router) -> Self {
        let Router { rules, known, .. } = router;
        let features = known
            .known_squares()
            .filter_map(|(at, it)| Some((at, &rules.features[it.feature?.kind])));
        Self {
            turn_and_square: (known.stat(Stat::Turn), known.hero.square),
            hp: known.stat(Stat::Hp),
            threats: known.threats().map(|it| it.uid).collect(),
            sights: features
                .filter(|(at, def)| def.is_usable() || known.floor_beyond(rules, *at).is_some())
                .count(),
        }
    }

    fn interrupts(&self, before: &Self, auto_move: AutoMove) -> bool {
        self.hp < before.hp
            || self.threats.iter().any(|it| !before.threats.contains(it))
            || auto_move == AutoMove::Explore && self.sights > before.sights
            // Something has turned the hero back.
            || matches!(auto_move, AutoMove::Square(_) | AutoMove::Fetch(_) | AutoMove::Stairs { .. }) && self.turn_and_square == before.turn_and_square
    }
}

pub(super) fn stop_auto_move_on_events(
    mut events: MessageReader<Presented>,
    mut moving: ResMut<AutoMoveState>,
) {
    for event in events.read() {
        match **event {
            GameEvent::Began => *moving = AutoMoveState::default(),
            GameEvent::Travelled | GameEvent::Said(_, Tone::Bad) => moving.stop(),
            _ => {}
        }
    }
}

pub(super) fn take_auto_step(
    time: Res<Time<Real>>,
    rules: Res<Rulebook>,
    shown: Res<Shown>,
    settings: Res<Settings>,
    playback: Res<Playback>,
    dialogs: Res<DialogStack>,
    mut moving: ResMut<AutoMoveState>,
    mut log: ResMut<MessageLog>,
    mut actions: MessageWriter<PlayerAction>,
) {
    moving.until_next_step -= time.delta_secs() * settings.pace();
    let is_waiting = std::mem::take(&mut moving.is_waiting_a_frame);
    let Some(auto_move) = moving
        .auto_move
        .filter(|_| !is_waiting && moving.until_next_step <= 0.0 && !playback.is_busy())
    else {
        return;
    };
    let router = Router::new(&rules, &shown);
    let now = Surroundings::of(router);
    if dialogs.top().is_some()
        || moving.before.as_ref().is_some_and(|before| now.interrupts(before, auto_move))
    {
        return moving.stop();
    }
    match moving.next(auto_move, router) {
        Ok(action) => {
            actions.write(action);
            (moving.steps, moving.before) = (moving.steps + 1, Some(now));
            moving.until_next_step =
                if auto_move == AutoMove::Rest { 0.0 } else { STEP_SECONDS * 0.7 };
        }
        Err(why) => {
            moving.stop();
            why.into_iter().for_each(|line| {
                log.note(rules.line(line).sentence(), rules.messages[line.id()].tone)
            });
        }
    }
}

pub(super) fn start_auto_move(
    mut pending: ResMut<PendingIntent>,
    mut dialogs: ResMut<DialogStack>,
    mut floor_map: ResMut<FloorMap>,
    mut look_cursor: ResMut<LookCursor>,
    mut moving: ResMut<AutoMoveState>,
    shown: Res<Shown>,
    mut actions: MessageWriter<PlayerAction>,
) {
    let Some(Intent::AutoMove(auto_move)) = pending.0 else { return };
    (pending.0, floor_map.0, look_cursor.0) = (None, false, None);
    dialogs.close_all();
    moving.begin(auto_move);
    // A show's monsters would stand in the way, so the first step waits until they have left.
    if shown.floor.is_none() {
        actions.write(PlayerAction::Control(Control::EndShow(false)));
        moving.is_waiting_a_frame = true;
    }
}
