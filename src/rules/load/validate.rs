//! Checks that need the whole rule set: cycles, tables, maps, art and written-out items.

use std::collections::BTreeSet;

use pathfinding::prelude::topological_sort;

use super::{entries::Entries, reader::Mention};
use crate::rules::{
    Fault, Id, Kind, Rules, Situation,
    defs::*,
    engine,
    lang::{Local, Step, Var},
};

/// The most squares along either side of a level.
const MAX_LEVEL_SIDE: usize = 256;
/// The most pixels along either side of a sprite.
const MAX_SPRITE_SIDE: usize = 128;
const MAX_FRAMES: usize = 32;
/// Each tile takes a layer of one array texture, and graphics cards cap those.
const MAX_TILES: usize = 2000;
const MAX_EFFECT_SECONDS: f32 = 20.0;
const MAX_PARTICLES: u32 = 1000;

pub(super) fn all(rules: &Rules, entries: &Entries, mentions: &[Mention]) -> Vec<Fault> {
    let mut checker = Checker { rules, entries, faults: Vec::new() };
    checker.cycles();
    checker.scripts(mentions);
    checker.items();
    rules.levels.values().for_each(|level| checker.level(level));
    rules.sprites.values().for_each(|sprite| checker.sprite(sprite));
    rules.effects.values().for_each(|effect| checker.effect(effect));
    checker.tiles();
    for exhibit in rules.exhibits.values() {
        checker.situation((ExhibitDef::KIND, exhibit.id.as_str()), &exhibit.situation);
        exhibit.wish.iter().for_each(|wish| checker.written_item(exhibit.id, wish));
    }
    for attribute in rules.attributes.values().filter(|attribute| attribute.min > attribute.max) {
        checker.report(attribute.id, "min", "`min` is above `max`");
    }
    checker.faults
}

struct Checker<'a> {
    rules: &'a Rules,
    entries: &'a Entries,
    faults: Vec<Fault>,
}

impl Checker<'_> {
    /// Reports a fault at the string or field that reads `near`, within the definition `id`.
    fn report<T: Kind>(&mut self, id: Id<T>, near: &str, message: impl Into<String>) {
        self.report_in((T::KIND, id.as_str()), near, message);
    }

    fn report_in(&mut self, (kind, id): (&str, &str), near: &str, message: impl Into<String>) {
        let fault = Fault::new(message);
        self.faults.push(match self.entries.get(kind, id) {
            Some(entry) => fault.at(&entry.search(near).unwrap_or(entry).span),
            None => fault,
        });
    }

    fn cycles(&mut self) {
        let ids: Vec<_> = self.rules.rules.values().map(|rule| rule.id).collect();
        let calls = |id: &Id<RuleDef>| -> Vec<_> {
            Step::walk(&self.rules.rules[*id].then).flat_map(Step::calls).collect()
        };
        if let Err(id) = topological_sort(&ids, calls) {
            self.report(id, id.as_str(), format!("the rule `{id}` runs itself, in the end"));
        }
    }

    fn scripts(&mut self, mentions: &[Mention]) {
        let mut locals: BTreeSet<&str> = engine::Given::NAMES.iter().copied().collect();
        for script in Script::all(self.rules) {
            for step in Step::walk(script.steps(self.rules)) {
                if let Step::Set(Var::Local(local), _) = step {
                    locals.insert(local.as_str());
                }
                self.table(script.owner(), step);
            }
        }
        let unset =
            |mention: &&Mention| mention.kind == Local::KIND && !locals.contains(&*mention.id);
        for Mention { id, span, .. } in mentions.iter().filter(unset) {
            self.faults.push(Fault::unknown("`$` variable", id, &locals).at(span));
        }
    }

    fn table(&mut self, owner: (&str, &str), step: &Step) {
        let rows = step.rows();
        if matches!(step, Step::Roll(_)) && rows.iter().all(|row| row.weight.constant() == Some(0))
        {
            let first = rows.first().map_or("", |row| row.id.as_str());
            self.report_in(owner, first, "this table's weights sum to zero");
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

    fn situation(&mut self, owner: (&str, &str), settings: &[String]) {
        for setting in settings {
            if let Err(error) = Situation::parse(self.rules, [setting]) {
                self.report_in(owner, setting, error.to_string());
            }
        }
    }

    fn written_item<T: Kind>(&mut self, owner: Id<T>, text: &str) {
        if let Err(error) = self.rules.parse_item(text) {
            self.report(owner, text, error.to_string());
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
        for text in level.legend.values().flat_map(|square| &square.items) {
            self.written_item(level.id, text);
        }
        self.situation((LevelDef::KIND, level.id.as_str()), &level.situation);
    }

    fn sprite(&mut self, sprite: &SpriteDef) {
        let (width, height) = sprite.size();
        let sides = 1..=MAX_SPRITE_SIDE;
        if !sides.contains(&width) || !sides.contains(&height) || sprite.frames.len() > MAX_FRAMES {
            let limits =
                format!("1 to {MAX_FRAMES} frames of 1 to {MAX_SPRITE_SIDE} pixels a side");
            return self.report(sprite.id, "frames", format!("a sprite has {limits}"));
        }
        if sprite.frames.iter().any(|frame| frame.len() != height) {
            self.report(sprite.id, "frames", format!("not every frame is {height} rows high"));
        }
        let (from, to) = &sprite.swap;
        if from.chars().count() != to.chars().count() {
            self.report(sprite.id, "swap", "the two halves of `swap` differ in length");
        }
        let keys: BTreeSet<char> = self.rules.colors.values().map(|color| color.key).collect();
        let rows = sprite.frames.iter().flatten();
        for text in rows.clone().chain([to, &sprite.glow]) {
            if let Some(key) = text.chars().find(|key| !keys.contains(key)) {
                return self.report(sprite.id, text, format!("no colour has the key `{key}`"));
            }
        }
        if let Some(row) = rows.clone().find(|row| row.chars().count() != width) {
            self.report(sprite.id, row, format!("this row is not {width} wide, as the first is"));
        }
    }

    fn tiles(&mut self) {
        let mut total = 0;
        for terrain in self.rules.terrains.values() {
            for id in terrain.art.sprites() {
                let sprite = &self.rules.sprites[id];
                total += sprite.frames.len();
                if sprite.size() != (TILE, TILE) {
                    let message = format!("`{id}` is a tile, so it must be {TILE} × {TILE}");
                    self.report(terrain.id, id.as_str(), message);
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
        if parts.clone().any(|part| part.time.1 <= part.time.0) {
            self.report(effect.id, "parts", "a part must end after it starts");
        }
        if parts.clone().any(|part| part.play.count() > MAX_PARTICLES) {
            self.report(effect.id, "count", format!("a `count` is at most {MAX_PARTICLES}"));
        }
    }
}
