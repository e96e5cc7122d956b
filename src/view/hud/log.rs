//! The message log.

use bevy::prelude::*;

use super::slots::LogPanel;
use crate::{
    rules::{Tone, defs::ThemeColor},
    view::{
        state::{LogEntry, MessageLog, record_messages},
        system_order::ViewSystems,
        widgets::{TextStyle, Theme, color_of},
    },
};

const SHOWN_TURNS: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (record_messages, draw_log.run_if(resource_changed::<MessageLog>))
            .chain()
            .in_set(ViewSystems::Draw),
    );
}

fn draw_log(
    theme: Theme,
    log: Res<MessageLog>,
    panel: Single<Entity, With<LogPanel>>,
    mut commands: Commands,
) {
    let entries: Vec<&LogEntry> = log.entries.iter().collect();
    let mut lines: Vec<_> =
        entries.chunk_by(|a, b| a.line == b.line).rev().take(SHOWN_TURNS).enumerate().collect();
    lines.reverse();
    commands.entity(*panel).despawn_children().with_children(|panel| {
        for (age, line) in lines {
            let node = Node { flex_shrink: 0.0, ..default() };
            panel.spawn((node, theme.prose("", TextStyle::Body, ThemeColor::Plain))).with_children(
                |spans| {
                    for entry in line {
                        let color = if age == 0 && entry.tone == Tone::Neutral {
                            ThemeColor::Bright
                        } else {
                            color_of(entry.tone)
                        };
                        let color = theme
                            .color(color)
                            .mix(&theme.color(ThemeColor::Ink), age as f32 * 0.18);
                        spans.spawn((
                            TextSpan(entry.written() + " "),
                            TextStyle::Body,
                            theme.backing(),
                            TextColor(color),
                        ));
                    }
                },
            );
        }
    });
}
