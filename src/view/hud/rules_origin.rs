//! A line under the odds that says which rules are in force. The Mods menu gives their whole paths.

use std::path::is_separator;

use bevy::prelude::*;

use super::slots::RulesOriginLine;
use crate::{
    game::Rulebook,
    rules::{
        defs::{Label, ThemeColor},
        origin::{PackLocation, PackOrigin},
        text::shown,
    },
    view::{
        system_order::ViewSystems,
        widgets::{TextStyle, Theme},
    },
};

/// A longer path is cut to the last folders that fit.
const MAX_LETTERS: usize = 24;
/// The line has no room to name more packs than this.
const MAX_PACKS_NAMED: usize = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw.run_if(resource_changed::<Rulebook>).in_set(ViewSystems::Draw));
}

fn place(origin: &PackOrigin) -> String {
    let Some(path) =
        origin.folder.as_deref().filter(|_| origin.source == PackLocation::Folder).map(shown)
    else {
        return origin.source.name().trim_start_matches("the ").to_owned();
    };
    let Some((cut, _)) = path.char_indices().nth_back(MAX_LETTERS) else {
        return format!("{path}/");
    };
    let end = &path[cut..];
    format!("…{}/", &end[end.find(is_separator).unwrap_or(0)..])
}

fn draw(theme: Theme, line: Single<Entity, With<RulesOriginLine>>, mut commands: Commands) {
    let rules = &*theme.rules;
    let Some((base, packs)) = theme.rules.origins.split_first() else { return };
    let mut text = rules.label_with(Label::RulesInForce, &[&place(base)]);
    // The last to apply are the ones that were asked for.
    let (unnamed, named) = packs.split_at(packs.len().saturating_sub(MAX_PACKS_NAMED));
    text.extend(
        (!unnamed.is_empty()).then(|| rules.label_with(Label::MorePacks, &[&unnamed.len()])),
    );
    text.extend(named.iter().map(|pack| format!(" + {} ({})", pack.name, place(pack))));
    let color = if packs.is_empty() { ThemeColor::Faint } else { ThemeColor::Accent };
    commands
        .entity(*line)
        .despawn_children()
        .with_child((theme.prose(text, TextStyle::Small, color), theme.backing()));
}
