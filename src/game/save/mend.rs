//! Fits a saved game to rules that no longer define some of what it holds.

use super::{
    snapshot::Snapshot,
    thing::{Part, Thing},
};
use crate::rules::Rules;

impl Snapshot {
    /// Gives the ids of what it left out. An undefined id that does no harm stays, and is not given.
    pub(super) fn mend(&mut self, rules: &Rules) -> Vec<String> {
        let mut left_out = rules.missing_from(self);
        if !left_out.is_empty() {
            self.leave_out_undefined(rules);
            for kept in rules.missing_from(self) {
                left_out.iter().position(|id| *id == kept).map(|at| left_out.swap_remove(at));
            }
        }
        left_out.sort();
        left_out.dedup();
        left_out
    }

    fn leave_out_undefined(&mut self, rules: &Rules) {
        self.levels.iter_mut().for_each(|chart| chart.mend(rules));
        self.agenda.mend(rules);
        self.things
            .iter_mut()
            .filter(|thing| thing.is_hero())
            .for_each(|hero| mend_hero(hero, rules));
        let is_gone = |thing: &mut Thing| !thing.is_hero() && !rules.missing_from(thing).is_empty();
        let gone: Vec<_> = self.things.extract_if(.., is_gone).collect();
        // What a monster that is no more was carrying falls where it stood.
        for thing in &mut self.things {
            if let Some(carrier) = gone.iter().find(|it| Some(it.uid) == thing.carrier) {
                thing.carrier = None;
                thing.parts.extend(
                    carrier.parts.iter().filter(|part| matches!(part, Part::Position(_))).cloned(),
                );
            }
        }
    }
}

fn mend_hero(hero: &mut Thing, rules: &Rules) {
    let mut own_health = None;
    hero.parts.retain_mut(|part| {
        match part {
            Part::Calling(calling) => {
                calling.role = calling.role.filter(|&id| rules.roles.get(id).is_some())
            }
            Part::Sources(sources) => sources.retain(|id| rules.intrinsics.get(id).is_some()),
            Part::Counters(counters) => {
                counters.0.retain(|&id, _| rules.counters.get(id).is_some())
            }
            Part::Form(form) if rules.monsters.get(form.kind).is_none() => {
                own_health = Some(Part::Health(form.own));
                return false;
            }
            _ => {}
        }
        true
    });
    hero.parts.extend(own_health);
}
