//! Checks that need the whole rule set: cycles, tables, maps, art and written-out items.

use std::collections::{BTreeMap, BTreeSet};

use bevy::math::UVec2;
use pathfinding::prelude::topological_sort_into_groups;

use super::{Damage, entries::Entries, reader::Mention};
use crate::rules::{
    BadInput, Fault, Id, Kind, Rules, Situation,
    defs::*,
    engine,
    lang::{Choice, Flood, Local, Step, Var},
};

/// The most squares along either side of a level.
const MAX_LEVEL_SIDE: usize = 128;
const MAX_ITEMS_ON_A_LEVEL: usize = 10_000;
const MAX_FLOOD_REACH: usize = 32;
const MAX_PARTS: usize = 100;
/// Each tile takes a layer of one array texture, and graphics cards cap those.
const MAX_TILES: u32 = 2000;
const MAX_EFFECT_SECONDS: f32 = 20.0;
const MAX_PARTICLES: u32 = 1000;

pub(super) fn all(
    rules: &Rules,
    entries: &Entries,
    mentions: &[Mention],
    damage: &Damage,
) -> Vec<Fault> {
    let mut checker = Checker { rules, entries, damage, faults: Vec::new() };
    checker.cycles();
    checker.scripts(mentions);
    checker.items();
    rules.levels.values().for_each(|level| checker.level(level));
    checker.palette();
    rules.effects.values().for_each(|effect| checker.effect(effect));
    checker.tiles();
    for exhibit in rules.exhibits.values() {
        checker.situation((ExhibitDef::KIND, exhibit.id.as_str()), &exhibit.situation);
        exhibit.wish.iter().for_each(|wish| checker.written_item(exhibit.id, wish));
    }
    rules.demos.values().for_each(|demo| checker.demo(demo));
    let choices: BTreeSet<_> = rules.choices().collect();
    let unasked = mentions.iter().filter(|it| {
        it.kind == Choice::KIND && !choices.contains(&*it.id) && !damage.lacks("item")
    });
    checker.faults.extend(
        unasked
            .take(Fault::MAX_REPORTED)
            .map(|it| Fault::unknown(it.kind, &it.id, &choices).at(&it.span)),
    );
    for attribute in rules.attributes.values().filter(|attribute| attribute.min > attribute.max) {
        checker.report(attribute.id, "min", "`min` is above `max`");
    }
    checker.faults
}

/// Something on a cycle, if there is one. Nothing here recurses, however long a chain is.
fn in_a_cycle<T>(ids: &[Id<T>], next: impl Fn(&Id<T>) -> Vec<Id<T>>) -> Option<Id<T>> {
    let (known, mut earlier): (BTreeSet<_>, BTreeMap<_, Vec<_>>) =
        (ids.iter().collect(), BTreeMap::new());
    let onward =
        |id: &Id<T>| next(id).into_iter().filter(|it| known.contains(it)).collect::<Vec<_>>();
    let left: BTreeSet<_> =
        topological_sort_into_groups(ids, onward).err()?.1.into_iter().collect();
    for id in &left {
        onward(id).into_iter().for_each(|later| earlier.entry(later).or_default().push(*id));
    }
    // All that is left is on a cycle or after one, so walking backwards comes round to one.
    let (mut id, mut passed) = (*left.first()?, BTreeSet::new());
    while passed.insert(id) {
        id = *earlier.get(&id)?.first()?;
    }
    Some(id)
}

struct Checker<'a> {
    rules: &'a Rules,
    entries: &'a Entries,
    damage: &'a Damage,
    faults: Vec<Fault>,
}

impl Checker<'_> {
    /// Reports a fault at the string or field that reads `near`, within the definition `id`.
    fn report<T: Kind>(&mut self, id: Id<T>, near: &str, message: impl Into<String>) {
        self.report_in((T::KIND, id.as_str()), near, message);
    }

    fn report_in(&mut self, (kind, id): (&str, &str), near: &str, message: impl Into<String>) {
        // What was cut out of a definition may be just what it seems to lack.
        let is_damaged = || self.damage.definitions.iter().any(|it| it.0 == kind && it.1 == id);
        if self.faults.len() >= Fault::MAX_REPORTED || is_damaged() {
            return;
        }
        let fault = Fault::new(message);
        self.faults.push(match self.entries.get(kind, id) {
            Some(entry) => fault.at(&entry.search(near).unwrap_or(entry).span),
            None => fault,
        });
    }

    fn cycles(&mut self) {
        let ids: Vec<_> = self.rules.rules.values().map(|rule| rule.id).collect();
        let calls = |id: &Id<RuleDef>| -> Vec<_> {
            let steps = self.rules.rules.get(*id).map_or(&[][..], |rule| &rule.then);
            Step::walk(steps).flat_map(Step::calls).collect()
        };
        if let Some(id) = in_a_cycle(&ids, calls) {
            self.report(id, id.as_str(), format!("the rule `{id}` runs itself, in the end"));
        }
        let formulas = &self.rules.formulas;
        let ids: Vec<_> = formulas.values().map(|formula| formula.id).collect();
        let uses = |id: &_| formulas.get(*id).map(|def| def.value.formulas()).unwrap_or_default();
        if let Some(id) = in_a_cycle(&ids, uses) {
            self.report(id, "value", format!("the formula `{id}` depends on itself, in the end"));
        }
    }

    fn scripts(&mut self, mentions: &[Mention]) {
        let mut locals: BTreeSet<&str> = engine::Given::NAMES.iter().copied().collect();
        for script in Script::all(self.rules) {
            for step in Step::walk(script.steps(self.rules)) {
                if let Step::Set(Var::Local(local), _) = step {
                    locals.insert(local.as_str());
                }
                if let Step::Set(var @ Var::Counter(id), _) | Step::Add(var @ Var::Counter(id), _) =
                    step
                    && !self.entries.defines(CounterDef::KIND, id.as_str())
                    && !self.damage.may_define(id.as_str())
                {
                    let error =
                        BadInput::unknown("counter", id.as_str(), self.rules.counters.names());
                    self.report_in(script.owner(), &var.to_string(), error.to_string());
                }
                self.table(script.owner(), step);
            }
        }
        let unset =
            |mention: &&Mention| mention.kind == Local::KIND && !locals.contains(&*mention.id);
        let all_were_read = ["rule", "item", "feature", "monster", "intrinsic"]
            .iter()
            .all(|kind| !self.damage.lacks(kind));
        for Mention { id, span, .. } in
            mentions.iter().filter(|it| all_were_read && unset(it)).take(Fault::MAX_REPORTED)
        {
            self.faults.push(Fault::unknown("`$` variable", id, &locals).at(span));
        }
    }

    fn table(&mut self, owner: (&str, &str), step: &Step) {
        let rows = step.rows();
        if let Step::Flood(Flood { reach, .. }) = step
            && reach.iter().map(|&it| usize::from(it)).fold(reach.len(), usize::max)
                > MAX_FLOOD_REACH
        {
            self.report_in(
                owner,
                "reach",
                format!("a flood reaches at most {MAX_FLOOD_REACH} squares"),
            );
        }
        if matches!(step, Step::Roll(_)) && rows.iter().all(|row| row.weight.constant() == Some(0))
        {
            let entry = self.entries.get(owner.0, owner.1);
            let layer = |id: &&str| entry.and_then(|it| it.search(id)).map(|it| it.span.file.layer);
            let latest = rows.iter().rev().map(|row| row.id.as_str()).max_by_key(layer);
            self.report_in(owner, latest.unwrap_or(owner.1), "this table's weights sum to zero");
        }
        for (index, row) in rows.iter().enumerate() {
            let id = row.id.as_str();
            if rows[..index].iter().any(|earlier| earlier.id == row.id) {
                self.report_in(owner, id, format!("this table has two rows called `{id}`"));
            }
            if row.weight.constant().is_some_and(|weight| weight < 0) {
                self.report_in(owner, id, format!("the weight of `{id}` is below zero"));
            }
            self.situation(owner, &row.example);
        }
    }

    /// Whether everything that a situation may name was read.
    fn knows_all_names(&self) -> bool {
        let kinds = [
            "item",
            "feature",
            "monster",
            "role",
            "intrinsic",
            "branch",
            "attribute",
            "formula",
            "counter",
        ];
        self.faults.len() < Fault::MAX_REPORTED && kinds.iter().all(|kind| !self.damage.lacks(kind))
    }

    fn situation(&mut self, owner: (&str, &str), settings: &[String]) {
        for setting in settings {
            if !self.knows_all_names() {
                return;
            }
            if let Err(error) = Situation::parse(self.rules, [setting]) {
                self.report_in(owner, setting, error.to_string());
            }
        }
    }

    fn written_item<T: Kind>(&mut self, owner: Id<T>, text: &str) {
        if self.knows_all_names()
            && let Err(error) = self.rules.parse_item(text)
        {
            self.report(owner, text, error.to_string());
        }
    }

    fn demo(&mut self, demo: &DemoDef) {
        let id = demo.id.as_str();
        if !self.entries.defines(IntrinsicDef::KIND, id) && !self.damage.may_define(id) {
            self.report(
                demo.id,
                id,
                BadInput::unknown("intrinsic", id, self.rules.intrinsics.names()).to_string(),
            );
        }
        self.situation((DemoDef::KIND, id), &demo.situation);
        for act in &demo.acts {
            if let Act::Use(_, item) | Act::Equip(item) = act {
                self.written_item(demo.id, item);
            }
        }
    }

    fn items(&mut self) {
        let mut names = BTreeSet::new();
        for item in self.rules.items.values() {
            if !names.insert(item.name.to_lowercase()) {
                self.report(item.id, "name", format!("two items are called `{}`", item.name));
            }
        }
    }

    fn level(&mut self, level: &LevelDef) {
        let (width, height) = level.size();
        if !(1..=MAX_LEVEL_SIDE).contains(&width) || height > MAX_LEVEL_SIDE {
            self.report(level.id, "map", format!("a map is 1 to {MAX_LEVEL_SIDE} squares a side"));
        }
        for row in &level.map {
            if let Some(key) = row.chars().find(|key| !level.legend.contains_key(key)) {
                self.report(level.id, row, format!("`{key}` is not in the legend"));
            } else if row.chars().count() != width {
                self.report(
                    level.id,
                    row,
                    format!("this row is not {width} wide, as the first is"),
                );
            }
        }
        if level.squares().filter(|(_, square)| square.hero).count() != 1 {
            self.report(level.id, "map", "a map needs exactly one square with `hero: true`");
        }
        for &(x, y) in level
            .squares
            .keys()
            .filter(|&&(x, y)| usize::from(x) >= width || usize::from(y) >= height)
        {
            self.report(
                level.id,
                "squares",
                format!("({x}, {y}) is off this {width} × {height} map"),
            );
        }
        if level.squares().map(|(_, square)| square.items.len()).sum::<usize>()
            > MAX_ITEMS_ON_A_LEVEL
        {
            return self.report(
                level.id,
                "map",
                format!("a map holds at most {MAX_ITEMS_ON_A_LEVEL} items"),
            );
        }
        for text in
            level.legend.values().chain(level.squares.values()).flat_map(|square| &square.items)
        {
            self.written_item(level.id, text);
        }
        self.situation((LevelDef::KIND, level.id.as_str()), &level.situation);
    }

    fn palette(&mut self) {
        let mut keys = BTreeSet::new();
        for color in self.rules.colors.values().filter(|color| !keys.insert(color.key)) {
            self.report(color.id, "key", format!("two colours have the key `{}`", color.key));
        }
    }

    fn tiles(&mut self) {
        let mut total = 0;
        for terrain in self.rules.terrains.values() {
            for id in terrain.art.sprites() {
                let Some(picture) = self.rules.sprites.get(id).map(|it| &it.picture) else {
                    continue;
                };
                total += picture.frames();
                if picture.frames() > 0 && picture.size() != UVec2::splat(TILE) {
                    let message = format!(
                        "the {} uses `{id}` as a tile, so it must be {TILE} × {TILE}",
                        terrain.name
                    );
                    self.report(id, id.as_str(), message);
                }
            }
            if total > MAX_TILES {
                return self.report(
                    terrain.id,
                    "art",
                    format!("more than {MAX_TILES} tiles in all"),
                );
            }
        }
    }

    fn effect(&mut self, effect: &EffectDef) {
        let each = effect.each.iter();
        let parts = effect.parts.iter().chain(each.clone().flat_map(|each| &each.parts));
        let times = (parts.clone().flat_map(|part| [part.time.0, part.time.1]))
            .chain(each.flat_map(|each| [each.start, each.every, each.reveal]))
            .chain([effect.length, effect.cue])
            .chain(effect.peak);
        if times.into_iter().any(|time| !(0.0..=MAX_EFFECT_SECONDS).contains(&time)) {
            let message = format!("an effect's times are from 0 to {MAX_EFFECT_SECONDS} seconds");
            self.report(effect.id, "length", message);
        }
        let end = effect.parts.iter().map(|part| part.time.1).fold(effect.length, f32::max);
        if effect.each.is_none() && effect.peak.is_some_and(|peak| peak > end) {
            self.report(effect.id, "peak", "the `peak` comes after the effect has ended");
        }
        if parts.clone().count() > MAX_PARTS {
            self.report(effect.id, "parts", format!("an effect has at most {MAX_PARTS} parts"));
        }
        if parts.clone().any(|part| part.time.1 <= part.time.0) {
            self.report(effect.id, "parts", "a part must end after it starts");
        }
        if parts.clone().any(|part| part.play.count() > MAX_PARTICLES) {
            self.report(effect.id, "count", format!("a `count` is at most {MAX_PARTICLES}"));
        }
    }
}
