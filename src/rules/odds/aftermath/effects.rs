//! Simulates each `Effect` on the `Aftermath`, the odds' model of the hero, the items and the feature.
//!
//! It mirrors `game::turn::apply_effect`, and the property test of odds against dice keeps the two in step.

use strum::VariantArray;

use super::{
    Aftermath, BranchEnd, Flow, Interruption, NEEDS_THE_MAP, RuleSubject, Stop, TOO_MANY_DICE,
    doubt,
};
use crate::rules::{
    defs::{Attribute, EngineRule, Expr, Holder, Hook, Influence, ItemField, RuleEvent, Stat},
    eval::{Bounds, Effect, Evaluation, FeatureFacts, ItemFacts, Placing, Summons, UnrolledAmount},
    item::Item,
    odds::game_mode::GameMode,
    script_id::ScriptId,
};

impl Aftermath<'_, '_> {
    /// Applies the effects in order. `reached` counts those applied, and is left there if the action ends early.
    pub(super) fn apply_all(
        &mut self,
        evaluation: &Evaluation,
        own: RuleSubject,
        reached: &mut usize,
    ) -> Flow {
        let picks = evaluation.effects.iter().any(|(it, _)| matches!(it, Effect::PickItem(..)));
        let (mut about, carried) = (own, if picks { self.carried() } else { Vec::new() });
        let mut unrolled = evaluation.unrolled.iter().peekable();
        for (place, (effect, _)) in evaluation.effects.iter().enumerate() {
            if effect.may_animate() {
                self.derive_intrinsics()?;
            }
            let amount = unrolled.next_if(|(at, _)| *at == place).map(|(_, amount)| amount);
            if let &Effect::PickItem(role, nth) = effect {
                about.items_by_role[role as usize] =
                    nth.map(|nth| carried[nth]).or(own.items_by_role[role as usize]);
            }
            self.apply(effect, amount, about)?;
            *reached = place + 1;
        }
        Ok(())
    }

    fn apply(
        &mut self,
        effect: &Effect,
        unrolled: Option<&UnrolledAmount>,
        about: RuleSubject,
    ) -> Flow {
        use Effect::*;
        let (rules, mode) = (self.rules, self.options.mode);
        let range = |exact: i64| unrolled.map_or(exact.into(), |it| it.bounds);
        let foe = self.facts.foe.filter(|_| about.is_the_action);
        self.note_unrolled(effect, unrolled)?;
        match effect {
            Say(..) | Show(_) | Tally(..) | SilenceNextGain(_) | Train(..) | Enlighten
            | PickItem(..) | AimAt(_) => {}
            Outcome(id) => {
                self.note_event(RuleEvent::Outcome(*id), RuleSubject { value: None, ..about }, None)
            }

            Damage { amount, .. } => match self.take_damage(range(*amount), about)? {
                Bounds { most: 0, .. } => {}
                Bounds { least: 0, .. } => self.allow_for_reactions(RuleEvent::Damaged),
                landed => self.note_event(
                    RuleEvent::Damaged,
                    RuleSubject { value: Some(landed.least), ..about },
                    unrolled,
                ),
            },
            Soften(by) => self.incoming = self.incoming.map(|it| it.map(|left| (left - by).max(0))),
            Lose { attribute, amount, .. } => self.lose(*attribute, range(*amount), about)?,
            Die { .. } => return Err(Stop::Ended(BranchEnd::Dies)),
            Win { .. } if mode == GameMode::Descent => return Err(Stop::Ended(BranchEnd::Wins)),
            Win { .. } => {}
            ClimbOut { .. } => return doubt(NEEDS_THE_MAP),

            ChangeStat(stat @ (Stat::Hp | Stat::MaxHp), by) => self.body.change(*stat, range(*by)),
            ChangeStat(stat, by) => self.change_stat(*stat, *by)?,
            Add { by, expected } => {
                let set = expected.recounted(rules, &self.facts_of_things(about), *by);
                self.apply(&set, unrolled, about)?
            }
            SetCounter(id, value) => self.facts.hero_mut().counters.push((*id, *value)),
            &SetCounterOf(Holder::Item(role), id, value) => {
                self.change_item(about.items_by_role[role as usize], |held| {
                    held.item.counters.set(&rules.counters[id], value);
                })
            }
            SetCounterOf(Holder::Feature | Holder::Foe, ..) if !about.is_the_action => {}
            &SetCounterOf(holder, id, value) => {
                _ = self.facts.set_counter(holder, &rules.counters[id], value)
            }
            Improve(attribute) => self.body.improve(rules, *attribute, 1.into()),
            Restore => self.body.restore(),
            Raise(count) => {
                // Which attributes rise is up to the game's dice, unless all do.
                let count = range(*count);
                let all = count.least >= Attribute::VARIANTS.len() as i64;
                let by = Bounds { least: all.into(), most: count.most.min(1) };
                Attribute::VARIANTS.iter().for_each(|&it| self.body.improve(rules, it, by));
                self.facts_are_stale |= by.exact().is_none();
            }
            Polymorph { choose: true, .. } if mode == GameMode::Trial => {}
            Polymorph { into, choose, .. } => {
                let has_no_forms = into.is_none() && rules.monsters.values().all(|def| !def.form);
                self.body.polymorph(*choose || has_no_forms);
                let forms =
                    rules.monsters.values().filter(|def| into.map_or(def.form, |id| id == def.id));
                forms.for_each(|def| self.allow_for_influence(Influence::Form(def.id)));
                self.allow_for_gains(rules.intrinsics_from_forms(*into))?;
            }
            Revert => {
                self.body.revert();
                self.facts_are_stale |= self.facts.hero.form.is_some();
            }

            Grant(id, turns) => match turns.map(range) {
                Some(Bounds { most: 0, .. }) => {}
                Some(Bounds { least: 0, .. }) => self.allow_for_gains([*id])?,
                _ => self.gains.push((*id, turns.is_none())),
            },
            Cure(id) | Revoke(id) => {
                self.facts_are_stale |= self.facts.hero.intrinsics.contains(id.index())
            }

            SetItem(role, field, value) => {
                self.change_item(about.items_by_role[*role as usize], |held| {
                    held.item.set(*field, *value)
                });
                // A lamp changes what the hero sees.
                self.facts_are_stale |= *field == ItemField::Lit;
            }
            Transform(kind) => {
                self.change_item(about.items_by_role[0], |held| held.item.kind = *kind)
            }
            Equip => self.equip(about.items_by_role[0]),
            Take => {
                self.change_item(about.items_by_role[0], |held| held.carried = true);
                self.facts_are_stale = true;
            }
            Give(kind) => {
                let item = Item::plain(&rules.items[*kind]);
                self.items.push(ItemFacts { item, carried: false, equipped: false });
                self.change_item(Some(self.items.len() - 1), |held| held.carried = true);
                self.facts_are_stale = true;
            }
            Wish => self.facts_are_stale |= mode != GameMode::Trial,
            Find(tag, report) => {
                self.allow_for_loose_items(rules.generators_of_finds(*tag))?;
                self.allow_for_gains(rules.intrinsics_from_finds(*tag))?;
                let tagged = rules.items.values().filter(|def| def.tags.contains(tag));
                tagged.for_each(|def| self.allow_for_influence(Influence::Item(def.id)));
                self.allow_for_otherwise(report)?;
            }
            EachCarried(rule) => self.run_on_each_carried(*rule)?,
            OneCarried(when, rule, report) => {
                self.run_on_one_carried(when, *rule, report.otherwise, about)?
            }

            SetFountain(..) | Become(_) | Vanish if !about.is_the_action => {}
            SetFountain(flag, on) => {
                let fountain =
                    self.facts.feature.iter_mut().filter(|it| rules.features[it.kind].fountain);
                fountain.for_each(|it| it.flags[*flag as usize] = *on);
            }
            Become(_) | Vanish => {
                let is_a_fountain = |it: Option<FeatureFacts>| {
                    it.is_some_and(|it| rules.features[it.kind].fountain)
                };
                let before = self.facts.feature.take();
                if let (&Become(kind), Some(old)) = (effect, before) {
                    let flags = old.flags.map(|on| on && rules.features[kind].fountain);
                    self.facts.feature = Some(FeatureFacts { kind, flags, ..old });
                }
                if is_a_fountain(before) && !is_a_fountain(self.facts.feature) {
                    self.note_event(RuleEvent::Dried, RuleSubject { value: None, ..about }, None);
                }
            }
            Place(Placing { what, report, .. }) => {
                self.allow_for_loose_items(rules.scripts_of_placing(*what))?;
                self.allow_for_otherwise(report)?;
                self.things_are_stale |=
                    self.facts.feature.is_some_and(|it| rules.features[it.kind].washes_away);
            }
            Toss => {
                self.change_item(about.items_by_role[0], |held| held.item.count -= 1);
                self.allow_for_loose_items(rules.scripts_of_tossing())?;
            }
            Flood(flood) => {
                self.allow_for_loose_items(rules.scripts_of_dying())?;
                self.allow_for_rule(ScriptId::Rule(flood.wets), true)?;
                self.allow_for_otherwise(&flood.report)?;
                self.things_are_stale |=
                    self.facts.feature.is_some_and(|it| rules.features[it.kind].washes_away);
                self.facts_are_stale = true;
            }

            Teleport { report, .. } | Jump(_, report) => {
                self.allow_for_otherwise(report)?;
                if matches!(effect, Jump(..)) && mode == GameMode::Trial {
                    // A trial backs out of the jump, which drops the rest of the action.
                    self.derive_intrinsics()?;
                    return Err(Stop::Ended(BranchEnd::Lives));
                }
                if let Some(feature) =
                    self.facts.feature.filter(|it| !rules.features[it.kind].blocks)
                {
                    self.allow_for_rule(
                        ScriptId::Feature(feature.kind, Hook::Enter.into()),
                        false,
                    )?;
                }
                if let Some(terrain) = self.facts.hero.underfoot {
                    self.allow_for_rule(ScriptId::Terrain(terrain, Hook::Enter.into()), false)?;
                }
                self.facts_are_stale = true;
            }
            Beam(beam) if foe.is_none() && !(about.is_the_action && self.options.is_aimed) => {
                self.run_with_value(beam.you, about, beam.damage, unrolled)?;
            }
            Beam(beam) => {
                let hooks =
                    [EngineRule::HeroReflects, EngineRule::HeroProvokes].map(EngineRule::id);
                for rule in [beam.you, beam.foe].into_iter().chain(hooks) {
                    self.allow_for_rule(ScriptId::Rule(rule), false)?;
                }
                self.facts_are_stale = true;
            }

            Hurt(_) | Touch | Lull | FoeBecomes(_) | Provoke | ChangeFoeHp(_) => {
                let Some(foe) = foe else { return Ok(()) };
                let struck = |kind| ScriptId::Monster(kind, Hook::Struck.into());
                match *effect {
                    Hurt(amount) => return self.hurt(foe, range(amount), unrolled),
                    Touch => return self.run(struck(foe.kind), about),
                    Provoke => {
                        self.allow_for_rule(ScriptId::Rule(EngineRule::HeroProvokes.id()), false)?
                    }
                    FoeBecomes(kind) => self.allow_for_rule(struck(kind), false)?,
                    _ => {}
                }
                self.facts_are_stale = true;
            }
            Survey(_, report) | Divine(_, report) | Detect { report, .. } | Scry { report, .. } => {
                self.allow_for_otherwise(report)?;
            }
            Summon(Summons { monster, report, .. }) => {
                self.allow_for_loose_items(rules.generators_of_belongings(*monster))?;
                self.allow_for_rule(ScriptId::Monster(*monster, Hook::Arrive.into()), false)?;
                self.allow_for_reactions(RuleEvent::Summoned);
                self.allow_for_otherwise(report)?;
            }
            FoeLeaves(report) => {
                // Its counters go with it, and the next try has a new one.
                self.facts.foe.take_if(|_| about.is_the_action);
                self.allow_for_otherwise(report)?;
                self.facts_are_stale = true;
            }
            Steal(report) => {
                self.allow_for_loose_items([ScriptId::Rule(EngineRule::HeroLosesItem.id())])?;
                self.allow_for_otherwise(report)?;
            }
            Search(_, report)
            | Dismiss(report)
            | Frighten { report, .. }
            | Anger(_, report)
            | TeleportFoe(report) => {
                self.allow_for_otherwise(report)?;
                self.facts_are_stale = true;
            }
        }
        Ok(())
    }

    /// Records whether an unrolled amount went into `body` or the other facts, in case its exact value is needed.
    fn note_unrolled(&mut self, effect: &Effect, unrolled: Option<&UnrolledAmount>) -> Flow {
        use Effect::*;
        let Some(UnrolledAmount { source, .. }) = unrolled else { return Ok(()) };
        match effect {
            Damage { .. } | Lose { .. } | Raise(_) | ChangeStat(Stat::Hp | Stat::MaxHp, _) => {
                self.unrolled_in_body.push(source.clone());
            }
            SetItem(..) if self.options.tracks_items_and_feature => {
                self.require_exact(vec![source.clone()])?
            }
            ChangeStat(..) | SetCounter(..) | SetItem(..) => {
                self.unrolled_in_facts.push(source.clone())
            }
            _ => {}
        }
        Ok(())
    }

    /// Restarts the weighing with every roll of these amounts tried, if there are any.
    /// If no forks may be added, the branch ends in doubt instead.
    pub(super) fn require_exact(&self, amounts: Vec<Expr>) -> Flow {
        match () {
            () if amounts.is_empty() => Ok(()),
            () if self.options.may_fork => {
                Err(Stop::Interrupted(Interruption::NeedsExactAmount(amounts)))
            }
            () => doubt(TOO_MANY_DICE),
        }
    }

    fn change_stat(&mut self, stat: Stat, by: i64) -> Flow {
        self.facts.hero_mut().change_stat(self.rules, stat, by);
        match self.facts.hero.role.filter(|_| stat == Stat::Xl) {
            Some(role) => self.allow_for_gains(self.rules.roles[role].intrinsics.keys().copied()),
            None => Ok(()),
        }
    }

    fn equip(&mut self, place: Option<usize>) {
        let Some(held) = place.map(|at| self.items[at]).filter(|it| it.carried && !it.equipped)
        else {
            return;
        };
        let slot = |it: &ItemFacts| &self.rules.items[it.item.kind].slot;
        // Something may have to come off to make room.
        self.facts_are_stale |= self.items.iter().any(|it| it.equipped && slot(it) == slot(&held));
        self.change_item(place, |held| held.equipped = true);
    }

    /// Changes an item that still exists, and notes what that does to the hero who carries it.
    pub(super) fn change_item(
        &mut self,
        place: Option<usize>,
        change: impl FnOnce(&mut ItemFacts),
    ) {
        let rules = self.rules;
        let Some(held) = place.map(|at| &mut self.items[at]).filter(|it| it.item.count > 0) else {
            return;
        };
        let before = *held;
        change(held);
        held.item = held.item.fitted(rules);
        let after = *held;
        let gifts = |it: ItemFacts| -> Vec<_> {
            let all = rules.items[it.item.kind].intrinsics_given(&it.item, it.equipped);
            all.filter(|_| it.carried && it.item.count > 0).collect()
        };
        let (had, has) = (gifts(before), gifts(after));
        self.gains.extend(has.iter().filter(|id| !had.contains(id)).map(|&id| (id, false)));
        let is_rated = |it: ItemFacts| {
            let def = &rules.items[it.item.kind];
            def.luck.is_some() || it.equipped && def.armour.is_some()
        };
        self.facts_are_stale |=
            is_rated(before) || is_rated(after) || had.iter().any(|id| !has.contains(id));
        if rules.items[after.item.kind].unique {
            self.facts.hero_mut().made.push(after.item.kind);
        }
    }
}
