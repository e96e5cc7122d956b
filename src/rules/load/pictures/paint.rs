//! Paints every sprite and its states, with what it inherits from those that it is `like`.

use std::sync::Arc;

use super::{
    from_image::{Images, from_image},
    from_rows::{Costume, from_rows, grid_size},
    recolour::{Palette, fell},
    strip::{SpriteFault, Strip},
    variants::follow_reskins,
};
use crate::rules::{
    defs::{ActingState, EngineState, Picture, SpriteDef, StateDef},
    fault::Fault,
    id::{Id, Kind},
    load::{
        entries::RawDefinitions,
        folder::PackFolder,
        tree::{RonNode, RonValue},
    },
    rule_set::Rules,
};

const MAX_PIXELS_IN_ALL: usize = 16_000_000;
const MAX_STATES: usize = 64;

pub(crate) fn paint_all(
    rules: &mut Rules,
    entries: &RawDefinitions,
    folders: &[&PackFolder],
    faults: &mut Vec<Fault>,
) {
    let (palette, images) = (Palette::of(rules), Images::new(folders));
    let mut pixels = 0;
    for sprite in rules.sprites.values_mut() {
        let Ok(lineage) = entries.lineage(SpriteDef::KIND, sprite.id.as_str()) else { continue };
        let painter = Painter { lineage: &lineage, images: &images, palette: &palette };
        // States drawn for other frames would not match these.
        let keeps_states = painter.goes_with_the_art("states");
        let is_kept = |name: Id<ActingState>, state: &StateDef| match sprite.fallen {
            true => keeps_states && name == EngineState::Die.id(),
            false => keeps_states || state.is_a_recolouring(),
        };
        sprite.states.retain(|&name, state| is_kept(name, state));
        match painter.paint(sprite) {
            Ok(pictures) => {
                let states = sprite.states.values_mut().map(|state| &mut state.picture);
                for (slot, picture) in [&mut sprite.picture].into_iter().chain(states).zip(pictures)
                {
                    pixels += picture.strip.len() / 4;
                    *slot = Arc::new(picture);
                }
                sprite.forget_rows();
                sprite.states.retain(|_, state| state.picture.frames() > 0);
            }
            Err((near, fault)) => {
                let found = lineage.iter().find_map(|entry| entry.search(near));
                faults.push(fault.at(&found.unwrap_or(lineage[0]).span));
            }
        }
        if pixels > MAX_PIXELS_IN_ALL || faults.len() >= Fault::MAX_REPORTED {
            let message = format!("the sprites hold at most {MAX_PIXELS_IN_ALL} pixels in all");
            return faults.extend(
                (pixels > MAX_PIXELS_IN_ALL).then(|| Fault::new(message).at(&lineage[0].span)),
            );
        }
    }
    follow_reskins(rules, entries, &palette);
}

/// Paints one sprite, whose `lineage` is its definition, then the one that it is `like`, and so on.
struct Painter<'a> {
    lineage: &'a [&'a RonNode],
    images: &'a Images<'a>,
    palette: &'a Palette,
}

impl<'a> Painter<'a> {
    fn giver_of(&self, field: &str) -> Option<usize> {
        self.lineage.iter().position(|it| it.field(field).is_some())
    }

    /// The nearest definition with any art, so that a sprite's own rows beat an inherited image.
    fn artist(&self) -> Option<usize> {
        self.giver_of("image").into_iter().chain(self.giver_of("frames")).min()
    }

    /// Whether `field` was given with the art or since, and not for art that has been replaced.
    fn goes_with_the_art(&self, field: &str) -> bool {
        self.giver_of(field) <= self.artist()
    }

    fn image(&self) -> Option<&'a RonNode> {
        self.lineage[self.artist()?].field("image").filter(|it| it.text().is_some())
    }

    /// The sprite's own picture, and then that of each state.
    fn paint(&self, sprite: &'a SpriteDef) -> Result<Vec<Picture>, SpriteFault<'a>> {
        if sprite.states.len() > MAX_STATES {
            return Err((
                "states",
                Fault::new(format!("a sprite has at most {MAX_STATES} states")),
            ));
        }
        let wears_heads = self.goes_with_the_art("head_keys");
        let costume =
            if wears_heads { Costume::of(sprite, self.palette)? } else { Costume::default() };
        let mut strips = vec![self.own_frames(sprite, &costume)?];
        for (&name, state) in &sprite.states {
            let mut strip = match self.image_of(name) {
                Some(path) => from_image(
                    (path, state.rect),
                    state.size.or(grid_size(&state.frames)).as_slice(),
                    self.images,
                )?,
                None if state.rect.is_some() => {
                    return Err((
                        "rect",
                        Fault::new("a state with a `rect` needs its own `image`"),
                    ));
                }
                None if state.is_a_recolouring() => strips[0].clone(),
                None => from_rows(&state.frames, self.palette, &costume)?,
            };
            self.palette.swap("swap", &state.swap)?.apply(&mut strip.pixels);
            strips.push(strip);
        }

        // An image already has the right colours, so it ignores any `swap` or `fallen` from further up the chain.
        let applies = |field| self.image().is_none() || self.goes_with_the_art(field);
        let swap = Some(self.palette.swap("swap", &sprite.swap)?)
            .filter(|_| applies("swap"))
            .unwrap_or_default();
        let mut glow = self.palette.colors(&sprite.glow)?;
        glow.sort_unstable();
        glow.dedup();
        if sprite.fallen && applies("fallen") {
            let has_a_death = strips.len() > 1;
            let mut last = strips.swap_remove(strips.len() - 1);
            swap.apply(&mut last.pixels);
            let corpse = Picture { strip: fell(&last, has_a_death), width: last.width, glow };
            return Ok(vec![corpse]);
        }
        let finish = |Strip { mut pixels, width }| {
            swap.apply(&mut pixels);
            Picture { strip: pixels, width, glow: glow.clone() }
        };
        Ok(strips.into_iter().map(finish).collect())
    }

    fn own_frames(
        &self,
        sprite: &'a SpriteDef,
        costume: &Costume,
    ) -> Result<Strip, SpriteFault<'a>> {
        let drawn = grid_size(&sprite.frames);
        if let Some(path) = self.image() {
            let inherited = drawn.into_iter().chain(sprite.earlier_size).collect();
            let rect = sprite.rect.filter(|_| self.goes_with_the_art("rect"));
            return from_image(
                (path, rect),
                &sprite.size.map_or(inherited, |given| vec![given]),
                self.images,
            );
        }
        if sprite.rect.is_some() && self.goes_with_the_art("rect") {
            return Err(("rect", Fault::new("`rect` is a part of an `image`, and there is none")));
        }
        let is_unlike =
            |given| drawn.is_some_and(|it| it != given) && sprite.earlier_size != Some(given);
        if self.giver_of("image").is_none() && sprite.size.is_some_and(is_unlike) {
            return Err((
                "size",
                Fault::new("`size` is for an `image`; `frames` are the size that they are drawn"),
            ));
        }
        from_rows(&sprite.frames, self.palette, costume)
    }

    /// The node that names a state's PNG, which knows the pack that it is in.
    fn image_of(&self, state: Id<ActingState>) -> Option<&'a RonNode> {
        let RonValue::Map(states) = &self.lineage[self.giver_of("states")?].field("states")?.value
        else {
            return None;
        };
        let (_, def) = states.iter().find(|(name, _)| name.key() == state.as_str())?;
        def.field("image").filter(|it| it.text().is_some())
    }
}
