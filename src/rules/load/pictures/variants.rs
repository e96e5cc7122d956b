//! Keeps a reskin whole. Effects have drawings of their own of a fountain or a nymph, which follow a pack's new one.

use std::sync::Arc;

use image::{Pixel, imageops};

use super::recolour::Palette;
use crate::rules::{
    defs::{Picture, SpriteDef},
    id::{Id, Kind},
    load::entries::RawDefinitions,
    rule_set::Rules,
};

/// The longest chain of `variant_of` that is followed.
const MAX_CHAIN: usize = 8;

/// Redraws each sprite that is a `variant_of` one which a later pack has redrawn, and recolours it if that was recoloured.
pub(super) fn follow_reskins(rules: &mut Rules, entries: &RawDefinitions, palette: &Palette) {
    let entry = |id: Id<SpriteDef>| entries.get(SpriteDef::KIND, id.as_str());
    let layer_of = |id, fields: &[&str]| {
        fields.iter().filter_map(|it| Some(entry(id)?.field(it)?.span.file.layer)).max()
    };
    // A sprite that is only `like` a variant is a thing of its own.
    let original_of = |id: &Id<SpriteDef>| {
        entry(*id)?.field("variant_of").and(rules.sprites.get(*id)?.variant_of)
    };
    let mut changed = Vec::new();
    for variant in
        rules.sprites.values().filter(|it| it.variant_of.is_some() && rules.origins.len() > 1)
    {
        let own = layer_of(variant.id, &["frames", "image", "swap"]).unwrap_or_default();
        let originals =
            || std::iter::successors(original_of(&variant.id), original_of).take(MAX_CHAIN);
        let later =
            |fields| rules.sprites.get(originals().find(|&id| layer_of(id, fields) > Some(own))?);
        if let Some(redrawn) = later(&["frames", "image", "like"]) {
            let is_still = variant.picture.frames() == 1 && redrawn.picture.frames() > 1;
            let picture = if is_still {
                Arc::new(stilled(&redrawn.picture))
            } else {
                redrawn.picture.clone()
            };
            changed.push(SpriteDef {
                id: variant.id,
                variant_of: variant.variant_of,
                picture,
                ..redrawn.clone()
            });
        } else if let Some(swap) =
            later(&["swap"]).and_then(|it| palette.swap("swap", &it.swap).ok())
        {
            let Picture { strip, width, glow } = &*variant.picture;
            let mut picture = Picture { strip: strip.clone(), width: *width, glow: glow.clone() };
            swap.apply(&mut picture.strip);
            changed.push(SpriteDef { picture: Arc::new(picture), ..variant.clone() });
        }
    }
    changed.into_iter().for_each(|sprite| rules.sprites.insert(sprite.id, sprite));
}

/// The first frame in grey, to stand for a thing that has stopped, such as a dry basin.
fn stilled(picture: &Picture) -> Picture {
    let mut strip =
        imageops::crop_imm(&picture.strip, 0, 0, picture.width, picture.strip.height()).to_image();
    for pixel in strip.pixels_mut() {
        let grey = pixel.to_luma().0[0];
        pixel.apply_without_alpha(|_| grey - grey / 4);
    }
    Picture { strip, width: picture.width, glow: Vec::new() }
}
