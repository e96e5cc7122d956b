//! Turns each step into an `Effect`, with its dice rolled and its messages filled in.

use bevy::math::I64Vec2;

use super::{
    effect::{Beam, Effect, Placing, Summons},
    expressions::{ExprEvaluator, OrHalt},
    steps::StepEvaluator,
};
use crate::rules::{
    defs::{
        EngineMessage, Expr, Flood, IntrinsicDef, IntrinsicDuration, ItemDef, ItemRole, Report,
        Stat, Step, Template, Tone,
    },
    id::Id,
    text::with_article,
};

impl StepEvaluator<'_> {
    pub(super) fn effect(&mut self, step: &Step) -> OrHalt<Option<Effect>> {
        let rules = self.scope.rules;
        Ok(Some(match step {
            Step::Say(text) => Effect::Say(self.scope.fill(text).sentence(), self.tone),
            Step::Warn(text) => Effect::Say(self.scope.fill(text).sentence(), Tone::Bad),
            Step::See(seen, unseen) => {
                let text = if self.scope.facts.hero.sees_truly(rules) { seen } else { unseen };
                Effect::Say(self.scope.fill(text).sentence(), self.tone)
            }
            Step::Show(animation) => Effect::Show(*animation),
            Step::Tally(name, amount) => {
                Effect::Tally(name.clone(), self.scope.amount(amount, false)?.least)
            }
            Step::Damage(amount) => {
                Effect::Damage { amount: self.quantity(amount)?, cause: self.cause() }
            }
            // The next reaction reads what is left, so the odds cannot leave this unrolled.
            Step::Soften(amount) => Effect::Soften(self.scope.decide(amount)?.max(0)),
            Step::Die => Effect::Die { cause: self.cause() },
            Step::Win => Effect::Win { cause: self.cause() },
            Step::Divine { feature, report } => Effect::Divine(*feature, self.report(report)),
            Step::Lose(attribute, amount) => Effect::Lose {
                attribute: *attribute,
                amount: self.quantity(amount)?,
                cause: self.cause(),
            },
            Step::Raise(count) => Effect::Raise(self.quantity(count)?),
            Step::Improve(attribute) => Effect::Improve(*attribute),
            Step::Restore => Effect::Restore,
            Step::Exercise(attribute) => Effect::Train(*attribute, 1),
            Step::Abuse(attribute) => Effect::Train(*attribute, -1),
            Step::Grant(intrinsic) => self.grant(*intrinsic, None),
            Step::GrantFor(intrinsic, turns) => {
                let turns = self.quantity(turns)?;
                self.grant(*intrinsic, Some(turns))
            }
            Step::Bestow(intrinsic, text) => return Ok(self.bestow(&[*intrinsic], text)),
            Step::Absorb(text) => {
                let held = self.scope.facts.item(ItemRole::Item);
                return Ok(
                    self.bestow(held.map_or(&[], |held| &rules.items[held.item.kind].worn), text)
                );
            }
            Step::RoleGifts => {
                let (role, xl) = (self.scope.facts.hero.role, self.scope.facts.hero.stat(Stat::Xl));
                let gifts = role.into_iter().flat_map(|role| &rules.roles[role].intrinsics);
                gifts
                    .filter(|(_, level)| **level <= xl)
                    .for_each(|(&id, _)| self.note_gain(id, IntrinsicDuration::Permanent));
                return Ok(None);
            }
            Step::Equip => {
                self.record_item_intrinsics(ItemRole::Item, |def| &def.worn);
                Effect::Equip
            }
            Step::Take => {
                self.record_item_intrinsics(ItemRole::Item, |def| &def.carried);
                Effect::Take
            }
            Step::Polymorph { into, choose, report } => Effect::Polymorph {
                into: *into,
                choose: self.scope.holds(choose)?,
                report: self.report(report),
            },
            Step::Revert => Effect::Revert,
            Step::Teleport { choose, report } => {
                Effect::Teleport { choose: self.scope.holds(choose)?, report: self.report(report) }
            }
            Step::Jump { when, report } => Effect::Jump(when.clone(), self.report(report)),
            Step::Search { when, report } => Effect::Search(when.clone(), self.report(report)),
            Step::Survey { reach, report } => Effect::Survey(*reach, self.report(report)),
            &Step::Beam { ref damage, you, foe, show } => {
                Effect::Beam(Beam { damage: self.quantity(damage)?, you, foe, show })
            }
            Step::OneCarried { when, run, report } => {
                Effect::OneCarried(when.clone(), *run, self.report(report))
            }
            Step::Touch => Effect::Touch,
            Step::Lull => Effect::Lull,
            Step::FoeBecomes(kind) => Effect::FoeBecomes(*kind),
            Step::Revoke(intrinsic) => Effect::Revoke(*intrinsic),
            Step::Cure(intrinsic) => Effect::Cure(*intrinsic),
            Step::Enlighten => Effect::Enlighten,
            Step::Wish => Effect::Wish,
            Step::ClimbOut => Effect::ClimbOut { cause: self.cause() },
            Step::Give(kind) | Step::Transform(kind)
                if self.scope.facts.hero.made.contains(kind) =>
            {
                return Ok(None);
            }
            Step::Give(kind) => Effect::Give(*kind),
            Step::Transform(kind) => Effect::Transform(*kind),
            Step::Find { any, report } => Effect::Find(*any, self.report(report)),
            Step::EachCarried(rule) => Effect::EachCarried(*rule),
            Step::Become(kind) => Effect::Become(*kind),
            Step::Vanish => Effect::Vanish,
            &Step::Place { what, at, ref x, ref y, ref report } => {
                let offset = I64Vec2::new(self.scope.decide(x)?, self.scope.decide(y)?).as_ivec2();
                Effect::Place(Placing { what, at, offset, report: self.report(report) })
            }
            Step::Toss => Effect::Toss,
            Step::Provoke => Effect::Provoke,
            Step::Flood(flood) => {
                Effect::Flood(Flood { report: self.report(&flood.report), ..flood.clone() })
            }
            Step::Summon { monster, count, visiting, tame, report } => Effect::Summon(Summons {
                monster: *monster,
                count: self.quantity(count)?,
                visiting: *visiting,
                tame: *tame,
                // What a summons says tells what came, which a hero who cannot see it does not know.
                report: self.report_or(
                    report,
                    Some(&rules.messages[EngineMessage::SummonedUnseen.id()].text),
                ),
            }),
            Step::Dismiss(report) => Effect::Dismiss(self.report(report)),
            Step::Detect { what, turns, report } => Effect::Detect {
                what: *what,
                turns: self.quantity(turns)?,
                report: self.report(report),
            },
            Step::Frighten { who, turns, report } => Effect::Frighten {
                who: *who,
                turns: self.quantity(turns)?,
                report: self.report(report),
            },
            Step::Scry { turns, report } => {
                Effect::Scry { turns: self.quantity(turns)?, report: self.report(report) }
            }
            Step::Anger { tag, report } => Effect::Anger(*tag, self.report(report)),
            Step::Hurt(amount) => Effect::Hurt(self.quantity(amount)?),
            Step::Steal(report) => Effect::Steal(self.report(report)),
            Step::FoeLeaves(report) => Effect::FoeLeaves(self.report(report)),
            Step::TeleportFoe(report) => Effect::TeleportFoe(self.report(report)),
            // These steer the evaluation, and `steps.rs` has dealt with them.
            Step::If { .. }
            | Step::Roll(_)
            | Step::First(_)
            | Step::Run(_)
            | Step::Stop
            | Step::Ask(_)
            | Step::Locate
            | Step::Refuse(_)
            | Step::Set(..)
            | Step::Add(..)
            | Step::Blame(_) => return Ok(None),
        }))
    }

    fn quantity(&mut self, expr: &Expr) -> OrHalt<i64> {
        let bounds = self.scope.amount(expr, false)?.map(|amount| amount.max(0));
        Ok(self.note_amount(bounds, expr))
    }

    fn report(&self, report: &Report) -> Report {
        self.report_or(report, None)
    }

    /// Fills a report's message in. `unseen` stands in if the report has no words for a hero who cannot see truly.
    fn report_or(&self, report: &Report, unseen: Option<&Template>) -> Report {
        let ExprEvaluator { rules, facts, narrates, .. } = &self.scope;
        let say = report.say.as_ref().filter(|_| *narrates).map(|say| {
            let unseen = report.unseen.as_deref().or(unseen);
            self.scope.fill(unseen.filter(|_| !facts.hero.sees_truly(rules)).unwrap_or(say))
        });
        Report { say, unseen: None, tally: report.tally.clone(), ..*report }
    }

    fn grant(&mut self, intrinsic: Id<IntrinsicDef>, turns: Option<i64>) -> Effect {
        self.note_gain(
            intrinsic,
            if turns.is_some() {
                IntrinsicDuration::Temporary
            } else {
                IntrinsicDuration::Permanent
            },
        );
        Effect::Grant(intrinsic, turns)
    }

    /// Grants intrinsics permanently, with `text` in place of their usual messages.
    fn bestow(&mut self, intrinsics: &[Id<IntrinsicDef>], text: &Template) -> Option<Effect> {
        if !intrinsics.is_empty() {
            self.emit(Effect::Say(self.scope.fill(text).sentence(), self.tone));
        }
        for &intrinsic in intrinsics {
            self.emit(Effect::SilenceNextGain(intrinsic));
            let grant = self.grant(intrinsic, None);
            self.emit(grant);
        }
        None
    }

    fn note_gain(&mut self, intrinsic: Id<IntrinsicDef>, lasting: IntrinsicDuration) {
        self.emit(Effect::Outcome(lasting.outcome(intrinsic)));
    }

    pub(super) fn record_item_intrinsics(
        &mut self,
        role: ItemRole,
        gifts: fn(&ItemDef) -> &[Id<IntrinsicDef>],
    ) {
        let rules = self.scope.rules;
        let gifts =
            self.scope.facts.item(role).map_or(&[][..], |held| gifts(&rules.items[held.item.kind]));
        gifts
            .iter()
            .for_each(|&intrinsic| self.note_gain(intrinsic, IntrinsicDuration::Controlled));
    }

    /// The cause to record if this step ends the game: the `Blame` text, or else the foe, item, feature or terrain.
    fn cause(&self) -> String {
        let ExprEvaluator { rules, facts, .. } = &self.scope;
        (self.blame.clone())
            .or_else(|| Some(rules.monsters[facts.foe?.kind].indefinite()))
            .or_else(|| Some(rules.items[facts.named_item(ItemRole::Item)?.item.kind].indefinite()))
            .or_else(|| Some(with_article(&rules.features[facts.feature?.kind].name)))
            .or_else(|| Some(rules.items[facts.named_item(ItemRole::Own)?.item.kind].indefinite()))
            .or_else(|| Some(with_article(&rules.terrains[facts.terrain?].name)))
            .unwrap_or_else(|| rules.line(EngineMessage::Misadventure).phrase())
    }
}
