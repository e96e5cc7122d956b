//! Checks on what is drawn: maps, colours, labels, tiles and animations.

use std::collections::BTreeSet;

use bevy::math::UVec2;
use strum::VariantArray;

use super::Validator;
use crate::rules::{
    defs::{AnimationDef, Label, LabelDef, LevelDef, TILE},
    id::Kind,
};

const MAX_ITEMS_ON_A_LEVEL: usize = 10_000;
/// Each tile takes a layer of one array texture, and graphics cards cap those.
const MAX_TILES: u32 = 2000;
const MAX_ANIMATION_SECONDS: f32 = 20.0;
const MAX_PARTS: usize = 100;
const MAX_PARTICLES: u32 = 1000;

impl Validator<'_> {
    pub(super) fn level(&mut self, level: &LevelDef) {
        let (width, height) = level.size();
        if !(1..=LevelDef::MAX_SIDE).contains(&width) || height > LevelDef::MAX_SIDE {
            self.report(
                level.id,
                "map",
                format!("a map is 1 to {} squares a side", LevelDef::MAX_SIDE),
            );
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
        let is_a_floor = self.unread.lacks("floor")
            || self.rules.floors.values().any(|floor| floor.maps.contains(&level.id));
        let heroes = level.squares().filter(|(_, square)| square.hero).count();
        if heroes > 1 || heroes == 0 && !is_a_floor {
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

    pub(super) fn palette(&mut self) {
        let mut keys = BTreeSet::new();
        for color in self.rules.colors.values().filter(|color| !keys.insert(color.key)) {
            self.report(color.id, "key", format!("two colours have the key `{}`", color.key));
        }
    }

    pub(super) fn label(&mut self, def: &LabelDef) {
        let Some(label) = Label::VARIANTS.iter().find(|it| it.id() == def.id) else {
            return self.report(
                def.id,
                def.id.as_str(),
                "the interface shows no label with this id",
            );
        };
        for name in
            def.pieces().filter_map(|(_, name)| name).filter(|it| !label.value_names().contains(it))
        {
            let known: Vec<_> =
                label.value_names().iter().map(|it| format!("`{{{it}}}`")).collect();
            let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
            self.report(
                def.id,
                &def.text,
                format!("this label has no `{{{name}}}`; it has {known}"),
            );
        }
    }

    pub(super) fn tiles(&mut self) {
        let too_many = || format!("more than {MAX_TILES} tiles in all");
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
                return self.report(terrain.id, "art", too_many());
            }
        }
        let mut counted = BTreeSet::new();
        for feature in self.rules.features.values() {
            let apron =
                feature.apron.and_then(|id| self.rules.sprites.get(id)).map(|it| &it.picture);
            if apron.is_some_and(|it| it.frames() > 0 && it.size() != UVec2::splat(3 * TILE)) {
                self.report(feature.id, "apron", format!("an apron must be {0} × {0}", 3 * TILE));
            }
            for (sprite, side) in feature.tiled_sprites() {
                total += if counted.insert((sprite, side)) { side * side } else { 0 };
            }
            if total > MAX_TILES {
                return self.report(feature.id, "sprite", too_many());
            }
        }
    }

    pub(super) fn animation(&mut self, animation: &AnimationDef) {
        let (parts, each) = (animation.all_parts(), animation.each.iter());
        let times = (parts.clone().flat_map(|part| [part.time.0, part.time.1]))
            .chain(each.flat_map(|each| [each.start, each.every, each.reveal]))
            .chain([animation.length, animation.cue])
            .chain(animation.peak);
        if times.into_iter().any(|time| !(0.0..=MAX_ANIMATION_SECONDS).contains(&time)) {
            let message =
                format!("an effect's times are from 0 to {MAX_ANIMATION_SECONDS} seconds");
            self.report(animation.id, "length", message);
        }
        let end = animation.parts.iter().map(|part| part.time.1).fold(animation.length, f32::max);
        if animation.each.is_none() && animation.peak.is_some_and(|peak| peak > end) {
            self.report(animation.id, "peak", "the `peak` comes after the effect has ended");
        }
        if parts.clone().count() > MAX_PARTS {
            self.report(animation.id, "parts", format!("an effect has at most {MAX_PARTS} parts"));
        }
        if parts.clone().any(|part| part.time.1 <= part.time.0) {
            self.report(animation.id, "parts", "a part must end after it starts");
        }
        if parts.clone().any(|part| part.play.count() > MAX_PARTICLES) {
            self.report(animation.id, "count", format!("a `count` is at most {MAX_PARTICLES}"));
        }
    }
}
