//! The message log.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::theme::{Style, Theme, shade_of};
use crate::{
    game::GameEvent,
    rules::{Tone, defs::ThemeColor},
    view::{Frame, playback::Presented},
};

const KEPT: usize = 500;
const SHOWN_TURNS: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Log>().add_systems(
        Update,
        (record, draw_log.run_if(resource_changed::<Log>)).chain().in_set(Frame::Draw),
    );
}

#[derive(Component)]
pub(super) struct LogPanel;

pub(crate) struct LogEntry {
    text: String,
    pub tone: Tone,
    times: u32,
    /// Messages with the same number belong together, and share a line.
    line: u32,
}

impl LogEntry {
    pub fn written(&self) -> String {
        if self.times > 1 { format!("{} ×{}", self.text, self.times) } else { self.text.clone() }
    }
}

#[derive(Resource, Default)]
pub(crate) struct Log {
    pub entries: VecDeque<LogEntry>,
    line: u32,
}

impl Log {
    /// A message from the window itself, on a line of its own.
    pub fn note(&mut self, text: String, tone: Tone) {
        match self.entries.back_mut().filter(|last| last.text == text) {
            Some(last) => last.times += 1,
            None => self.entries.push_back(LogEntry { text, tone, times: 1, line: self.line + 1 }),
        }
        self.line += 2;
    }
}

fn record(mut events: MessageReader<Presented>, mut log: ResMut<Log>) {
    for event in events.read() {
        match &**event {
            GameEvent::Began => *log = Log::default(),
            GameEvent::Said(text, tone) => {
                let line = log.line;
                let repeated = log
                    .entries
                    .iter_mut()
                    .rev()
                    .take_while(|entry| entry.line == line)
                    .find(|entry| entry.text == *text);
                match repeated {
                    Some(entry) => entry.times += 1,
                    None => log.entries.push_back(LogEntry {
                        text: text.clone(),
                        tone: *tone,
                        times: 1,
                        line,
                    }),
                }
                if log.entries.len() > KEPT {
                    log.entries.pop_front();
                }
            }
            GameEvent::RecordingStopped => {
                let text = "Recording has stopped: under these rules the game so far would not play the same. Its replay ends here.";
                log.note(text.to_owned(), Tone::Bad);
            }
            GameEvent::Tried(_) | GameEvent::TimePassed | GameEvent::Waiting => {
                log.bypass_change_detection().line += 1
            }
            _ => {}
        }
    }
}

fn draw_log(
    theme: Theme,
    log: Res<Log>,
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
            panel.spawn((node, theme.prose("", Style::Body, ThemeColor::Plain))).with_children(
                |spans| {
                    for entry in line {
                        let shade = if age == 0 && entry.tone == Tone::Neutral {
                            ThemeColor::Bright
                        } else {
                            shade_of(entry.tone)
                        };
                        let color = theme
                            .color(shade)
                            .mix(&theme.color(ThemeColor::Ink), age as f32 * 0.22);
                        spans.spawn((
                            TextSpan(entry.written() + "  "),
                            theme.font(Style::Body),
                            TextColor(color),
                        ));
                    }
                },
            );
        }
    });
}
