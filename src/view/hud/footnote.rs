//! The place, the turn and the seed, in the corner of the window.

use bevy::prelude::*;

use super::slots::Footnote;
use crate::{
    rules::{
        Stat,
        defs::{Label, ThemeColor},
    },
    view::{
        playback::{Shown, shown_or_rules_changed},
        system_order::ViewSystems,
        widgets::{TextStyle, Theme},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_footnote.run_if(shown_or_rules_changed).in_set(ViewSystems::Draw));
}

fn draw_footnote(
    theme: Theme,
    shown: Res<Shown>,
    panel: Single<Entity, With<Footnote>>,
    mut commands: Commands,
) {
    let rules = &*theme.rules;
    let (depth, turn) = (shown.stat(Stat::Depth), shown.stat(Stat::Turn));
    let place = if shown.stat(Stat::Town) == 0 {
        rules.label_with(Label::AtDepth, &[&depth])
    } else {
        rules.label_with(Label::InTown, &[&depth])
    };
    commands.entity(*panel).despawn_children().with_children(|panel| {
        if let Some(floor) = shown.floor.and_then(|id| rules.floors.get(id)) {
            panel.spawn((
                theme.prose(&floor.name, TextStyle::Body, ThemeColor::Accent),
                theme.backing(),
            ));
        }
        let text = rules.label_with(Label::Footnote, &[&place, &turn, &shown.hero.seed]);
        panel.spawn((theme.prose(text, TextStyle::Small, ThemeColor::Plain), theme.backing()));
    });
}
