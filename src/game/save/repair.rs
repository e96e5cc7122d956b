//! Fits a saved game, or a film, to rules that no longer define some of what it holds.

use std::{collections::BTreeMap, sync::Arc};

use super::{schema::Stored, snapshot::Snapshot};
use crate::{
    game::{
        actions::Prompt,
        agenda::Agenda,
        recording::FilmEntry,
        state::{EntityState, GameResources, StateComponent},
        world::KnownSquare,
    },
    rules::Rules,
};

impl Snapshot {
    /// Removes or replaces what `rules` do not define, and returns the ids concerned.
    /// An undefined id that does no harm stays, and is not returned.
    pub(super) fn repair(&mut self, rules: &Rules) -> Vec<String> {
        let before = undefined_ids(self, rules);
        if before.is_empty() {
            return Vec::new();
        }
        self.repair_levels(rules);
        repair_agenda(&mut self.state.resources.agenda, rules);
        repair_things(&mut self.state.things, rules);
        let after = undefined_ids(self, rules);
        before
            .into_iter()
            .filter(|(id, count)| after.get(id) != Some(count))
            .map(|(id, _)| id.to_owned())
            .collect()
    }

    /// Replaces each undefined terrain with one of the same `Footing`, and clears undefined ids from the map memory.
    fn repair_levels(&mut self, rules: &Rules) {
        let GameResources { map, memory, other_levels, .. } = &mut self.state.resources;
        let others = other_levels.0.iter_mut().map(|(map, memory)| (map, memory));
        for (map, memory) in others.chain([(map, memory)]) {
            map.counters.retain(|id, _| is_defined(id, rules));
            map.site.secret.take_if(|id| !is_defined(id, rules));
            Arc::make_mut(&mut memory.piles).retain(|_, pile| is_defined(pile, rules));
            for (square, known) in map.squares().zip(Arc::make_mut(&mut memory.squares)) {
                if let Some(gone) = map.terrain(square).filter(|id| !is_defined(id, rules))
                    && let Some(alike) = rules
                        .terrains
                        .values()
                        .min_by_key(|def| self.footings.get(&gone) != Some(&def.footing))
                {
                    map.set_terrain(square, alike.id);
                }
                if !is_defined(&known.terrain, rules) {
                    known.terrain = map.terrain(square);
                }
                if !is_defined(known, rules) {
                    *known = KnownSquare { terrain: known.terrain, ..KnownSquare::default() };
                }
            }
        }
    }
}

/// How often `value` names each id that `rules` do not define.
fn undefined_ids(value: &impl Stored, rules: &Rules) -> BTreeMap<&'static str, usize> {
    let mut counts = BTreeMap::new();
    value.visit_ids(&mut |kind, id| {
        if rules.lacks(kind, id) {
            *counts.entry(id).or_default() += 1;
        }
    });
    counts
}

pub(super) fn is_defined(value: &impl Stored, rules: &Rules) -> bool {
    undefined_ids(value, rules).is_empty()
}

/// As much of a film's entry as `rules` define, if any.
pub(super) fn repair_film_entry(mut entry: FilmEntry, rules: &Rules) -> Option<FilmEntry> {
    match &mut entry {
        FilmEntry::Counters(counters) => counters.retain(|id, _| is_defined(id, rules)),
        FilmEntry::Floor(floor) => _ = floor.take_if(|id| !is_defined(id, rules)),
        FilmEntry::Beside(features) => features.retain(|it| is_defined(it, rules)),
        FilmEntry::Body(role, form, _) => {
            role.id.take_if(|id| !is_defined(id, rules));
            form.take_if(|it| !is_defined(&it.kind, rules));
        }
        FilmEntry::Square(_, known) if !is_defined(known, rules) => {
            *known = KnownSquare { terrain: known.terrain, ..KnownSquare::default() }
        }
        _ => {}
    }
    is_defined(&entry, rules).then_some(entry)
}

fn repair_agenda(agenda: &mut Agenda, rules: &Rules) {
    if let Some(Prompt::Form(options)) = &mut agenda.prompt {
        options.retain(|kind| is_defined(kind, rules));
    }
    agenda.retain_valid(|task| is_defined(task, rules));
}

fn repair_things(things: &mut Vec<EntityState>, rules: &Rules) {
    things.iter_mut().filter(|thing| thing.is_hero()).for_each(|hero| repair_hero(hero, rules));
    let gone: Vec<_> =
        things.extract_if(.., |thing| !thing.is_hero() && !is_defined(thing, rules)).collect();
    // What an undefined monster was carrying falls where it stood.
    for thing in things {
        if let Some(carrier) = gone.iter().find(|it| Some(it.uid) == thing.carrier) {
            thing.carrier = None;
            thing.parts.extend(
                carrier
                    .parts
                    .iter()
                    .filter(|part| matches!(part, StateComponent::Position(_)))
                    .cloned(),
            );
        }
    }
}

fn repair_hero(hero: &mut EntityState, rules: &Rules) {
    let mut own_health = None;
    hero.parts.retain_mut(|part| {
        match part {
            StateComponent::HeroRole(role) => role.id = role.id.filter(|id| is_defined(id, rules)),
            StateComponent::IntrinsicSources(sources) => {
                sources.permanent.retain(|id| is_defined(id, rules));
                sources.timed.retain(|id, _| is_defined(id, rules));
                sources.forfeited.retain(|id| is_defined(id, rules));
                sources.silenced.retain(|id| is_defined(id, rules));
            }
            StateComponent::Counters(counters) => counters.0.retain(|id, _| is_defined(id, rules)),
            StateComponent::Form(form) if !is_defined(&form.kind, rules) => {
                own_health = Some(StateComponent::Health(form.own));
                return false;
            }
            _ => {}
        }
        true
    });
    hero.parts.extend(own_health);
}
