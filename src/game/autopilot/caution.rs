//! Judges whether a step of an automatic move may be taken.
//!
//! A *refusal* stands however often the key is pressed: the player can still make the move by hand. A *warning* stops
//! the move once, and the next press goes on.

use bevy::prelude::*;

use super::{
    enemy::Enemy,
    order::{AutoMove, Stop},
    plan::Planner,
};
use crate::{
    game::{
        actions::PlayerAction,
        grid::distance,
        perception::{Risk, Router},
    },
    rules::{
        Stat,
        defs::{Ability, EngineMessage},
        harm::Harm,
    },
};

impl Planner<'_> {
    /// Judges the hero's own state, whatever the step. Returns the warnings, or else the refusal.
    pub(super) fn judge_state(&self, order: AutoMove) -> Result<Vec<Stop>, Stop> {
        use {Ability::*, EngineMessage::*};
        let (rules, known, hp) = (self.rules, self.known, self.known.stat(Stat::Hp));
        let mut warnings = Vec::new();

        let time = known.harm_of_waiting(rules);
        let cause = time.cause.clone().unwrap_or_else(|| rules.line(Misadventure).phrase());
        if time.is_deadly_at(hp) {
            return Err(Stop::Because(Dying, cause));
        }
        warnings.extend(time.could_kill_at(hp).then_some(Stop::Because(DyingWarning, cause)));

        if time.disables {
            let near = self.danger.enemies.iter().find(|it| it.is_near(known.hero.square));
            warnings.extend(near.map(|enemy| Stop::Because(RiskWarning, enemy.name.clone())));
            warnings.push(HelplessWarning.into());
        }

        let router = Router::new(rules, known);
        if router.is_coming_down
            && !order.is_travel()
            && router.risk_of(known.hero.square) > Some(Risk::Crowds)
        {
            return Err(ComingDown.into());
        }
        let enemy = match order {
            AutoMove::Rest => self.danger.enemies.iter().find(|it| it.is_near(known.hero.square)),
            AutoMove::Explore => self.danger.pressing(),
            // With an enemy about, each press is worth one step.
            _ => self.danger.pressing().filter(|_| self.steps > 0),
        };
        match (order, self.affliction(&[Confused, Hallucinating, Blind])) {
            (AutoMove::Explore, Some(name)) => return Err(Stop::Because(Addled, name)),
            (AutoMove::Fight, _)
                if let Some(name) = self.affliction(&[Confused, Hallucinating]) =>
            {
                return Err(Stop::Because(Addled, name));
            }
            _ if let Some(enemy) = enemy => {
                return Err(Stop::Because(InDanger, enemy.name.clone()));
            }
            (AutoMove::Explore, _) if known.is_low_on_health(rules) => return Err(LowHealth.into()),
            _ => {}
        }
        Ok(warnings)
    }

    /// Judges one step. Returns the warnings, or else the refusal.
    pub(super) fn judge_step(
        &self,
        order: AutoMove,
        action: &PlayerAction,
    ) -> Result<Vec<Stop>, Stop> {
        use EngineMessage::*;
        let (rules, known, here) = (self.rules, self.known, self.known.hero.square);
        let ahead = match action {
            PlayerAction::Move(way) => here + way.offset(),
            PlayerAction::TakeStairs => return Ok(Vec::new()),
            _ => here,
        };
        let struck = known.hostiles().find(|it| it.square == ahead);
        let square = if struck.is_some() { here } else { ahead };
        let mut warnings =
            if square == here { Vec::new() } else { self.judge_walking(order, square)? };
        warnings.extend(struck.filter(|it| it.facts.is_none()).map(|_| UnseenWarning.into()));

        let mut harms = self.danger.harms_at(square, struck.map(|it| it.uid));
        // Backing away from a sleeper is safer than staying.
        let is_left_behind = |it: &Enemy| {
            !it.is_awake
                && !it.harm_at(here, false).is_none()
                && distance(it.known.square, square) > distance(it.known.square, here)
        };
        harms.retain(|(enemy, _)| !(order.is_travel() && is_left_behind(enemy)));
        let all = harms.iter().fold(Harm::default(), |all, (_, harm)| all.and(harm.clone()));
        let hp = known.stat(Stat::Hp);

        let is_out_to_fight = order == AutoMove::Fight
            && (struck.is_none() && !self.danger.enemies.is_empty() || !all.is_none());
        if is_out_to_fight && known.is_low_on_health(rules) {
            return Err(LowHealth.into());
        }
        let Some((worst, _)) = harms.last() else { return Ok(warnings) };
        if all.is_deadly_at(hp) {
            return Err(Stop::Because(CouldKill, worst.name.clone()));
        }
        warnings
            .extend(all.could_kill_at(hp).then(|| Stop::Because(RiskWarning, worst.name.clone())));
        for (enemy, harm) in harms.iter().filter(|(enemy, _)| enemy.known.facts.is_some()) {
            let is_walked_into = order != AutoMove::Fight && !enemy.is_pressing(here);
            let warning =
                if is_walked_into { Some(ReachWarning) } else { harm.costs.then_some(LossWarning) };
            warnings.extend(warning.map(|message| Stop::Because(message, enemy.name.clone())));
        }
        Ok(warnings)
    }

    fn judge_walking(&self, order: AutoMove, square: IVec2) -> Result<Vec<Stop>, Stop> {
        use {Ability::*, EngineMessage::*};
        if let Some(dweller) = self.dweller.filter(|_| self.is_a_closed_door(square)) {
            return Err(Stop::Because(BehindTheDoor, dweller.definite()));
        }
        // A confused step goes astray however well it is aimed. In the Hall, nothing that comes of it lasts.
        let astray = self.affliction(&[Confused]).filter(|_| self.known.floor.is_some());
        let unsure = self.affliction(&[Confused, Hallucinating, Blind]);
        if let Some(name) = astray.or(unsure.clone().filter(|_| !order.is_travel())) {
            return Err(Stop::Because(Addled, name));
        }
        let is_weak = order.is_travel() && self.known.is_low_on_health(self.rules);
        let addled = unsure.map(|name| Stop::Because(AddledWarning, name));
        Ok(addled.into_iter().chain(is_weak.then(|| LowHealthWarning.into())).collect())
    }

    /// The name of an intrinsic or a form that gives the hero one of `abilities`.
    fn affliction(&self, abilities: &[Ability]) -> Option<String> {
        let (rules, hero) = (self.rules, &self.known.hero);
        let held = hero.held.iter().map(|&(id, _)| &rules.intrinsics[id]);
        let form = hero.form.map(|form| &rules.monsters[form.kind]);
        let held = held.map(|def| (&def.abilities, def.name.to_lowercase()));
        let mut sources = held.chain(form.map(|def| (&def.abilities, def.indefinite())));
        sources
            .find(|(given, _)| given.iter().any(|it| abilities.contains(it)))
            .map(|(_, name)| name)
    }
}
