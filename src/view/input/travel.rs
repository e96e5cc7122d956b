//! Errands that take many turns: travelling, exploring and resting. Each stops for danger.

use bevy::prelude::*;

use crate::{
    game::{
        Action, Direction, GameEvent, PlayerAction, Rulebook, Uid,
        grid::distance,
        perception::{Perception, Risk, Route, Router},
    },
    rules::{
        Id, Stat, Tone, Verb,
        defs::{EngineMessage, FloorDef},
    },
    view::{
        dialog::Dialogs,
        playback::{Playback, Presented, STEP_SECONDS, Shown},
        settings::Settings,
        ui::Log,
    },
};

/// A rest ends after this many turns, even if it has done no good.
const LONGEST_REST: u32 = 300;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Errand {
    Square(IVec2),
    Stairs {
        onward: bool,
    },
    Explore,
    Rest,
    /// One blow at the nearest enemy, or one step towards it.
    Fight,
}

#[derive(Resource, Default)]
pub(super) struct Journey {
    errand: Option<Errand>,
    steps: u32,
    /// As things stood before the last step.
    before: Option<Outlook>,
    until_next_step: f32,
    /// Where the hero has taken or dropped something. Exploring leaves the rest there.
    handled: Vec<(Option<Id<FloorDef>>, IVec2)>,
}

struct Outlook {
    turn_and_square: (i64, IVec2),
    hp: i64,
    threats: Vec<Uid>,
    /// How many stairs, fountains and the like are known.
    sights: usize,
}

impl Journey {
    pub fn begin(&mut self, errand: Errand) {
        (self.errand, self.steps, self.before, self.until_next_step) = (Some(errand), 0, None, 0.0);
    }

    pub fn note_handled(&mut self, known: &Perception) {
        self.handled.push((known.floor, known.hero.square));
    }

    pub fn stop(&mut self) {
        self.errand = None;
    }

    /// The next action; or else why there is none, if that needs saying.
    fn next(
        &mut self,
        errand: Errand,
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
        match errand {
            Errand::Explore | Errand::Rest if router.is_in_danger() => {
                Err(Some(EngineMessage::InDanger))
            }
            Errand::Fight => {
                self.stop();
                let quarry: Vec<_> = router.safe_enemies().collect();
                let route = crowded.nearest(|at| quarry.iter().any(|&it| distance(it, at) == 1));
                match quarry.iter().find_map(|&it| Direction::of(it - here)) {
                    Some(way) => Ok(PlayerAction::Move(way)),
                    None => follow(route, EngineMessage::NoEnemy),
                }
            }
            // With danger about, a click is worth one step.
            _ if self.steps > 0 && router.is_in_danger() => Err(None),
            Errand::Square(goal) => {
                follow(router.to(goal).or_else(|| crowded.to(goal)), EngineMessage::NoWay)
            }
            Errand::Stairs { onward } => {
                let leads_on = |at| known.leads_on(rules, at);
                if leads_on(here) == Some(onward) && self.steps == 0 {
                    self.stop();
                    return Ok(PlayerAction::TakeStairs);
                }
                follow(nearest(&|at| leads_on(at) == Some(onward)), EngineMessage::NoWay)
            }
            Errand::Explore => {
                let is_loot = |at| {
                    let item = router.loot_at(at).map(|item| &rules.items[item.kind]);
                    // Lifting the prize is the player's own decision.
                    item.is_some_and(|def| !def.clutter && !def.is_the_prize())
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
            Errand::Rest => {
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

impl Outlook {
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

    fn interrupts(&self, before: &Self, errand: Errand) -> bool {
        self.hp < before.hp
            || self.threats.iter().any(|it| !before.threats.contains(it))
            || errand == Errand::Explore && self.sights > before.sights
            // Something has turned the hero back.
            || matches!(errand, Errand::Square(_) | Errand::Stairs { .. }) && self.turn_and_square == before.turn_and_square
    }
}

pub(super) fn heed_events(mut events: MessageReader<Presented>, mut journey: ResMut<Journey>) {
    for event in events.read() {
        match **event {
            GameEvent::Began => *journey = Journey::default(),
            GameEvent::Travelled | GameEvent::Said(_, Tone::Bad) => journey.stop(),
            _ => {}
        }
    }
}

pub(super) fn walk(
    time: Res<Time<Real>>,
    rules: Res<Rulebook>,
    shown: Res<Shown>,
    settings: Res<Settings>,
    playback: Res<Playback>,
    dialogs: Res<Dialogs>,
    mut journey: ResMut<Journey>,
    mut log: ResMut<Log>,
    mut actions: MessageWriter<PlayerAction>,
) {
    journey.until_next_step -= time.delta_secs() * settings.pace();
    let Some(errand) =
        journey.errand.filter(|_| journey.until_next_step <= 0.0 && !playback.is_busy())
    else {
        return;
    };
    let router = Router::new(&rules, &shown);
    let now = Outlook::of(router);
    if dialogs.top().is_some()
        || journey.before.as_ref().is_some_and(|before| now.interrupts(before, errand))
    {
        return journey.stop();
    }
    match journey.next(errand, router) {
        Ok(action) => {
            actions.write(action);
            (journey.steps, journey.before) = (journey.steps + 1, Some(now));
            journey.until_next_step = if errand == Errand::Rest { 0.0 } else { STEP_SECONDS * 0.7 };
        }
        Err(why) => {
            journey.stop();
            why.into_iter().for_each(|line| {
                log.note(rules.line(line).sentence(), rules.messages[line.id()].tone)
            });
        }
    }
}
