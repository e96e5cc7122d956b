//! The messages that the player has been shown.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::{
    game::{GameEvent, Rulebook},
    rules::{Tone, defs::Label},
    view::playback::Presented,
};

const KEPT: usize = 500;

/// One message in the log, and how many times in a row it came.
pub(crate) struct LogEntry {
    text: String,
    pub tone: Tone,
    times: u32,
    /// Messages with the same number belong together, and share a line.
    pub(crate) line: u32,
}

impl LogEntry {
    pub(crate) fn written(&self) -> String {
        if self.times > 1 { format!("{} ×{}", self.text, self.times) } else { self.text.clone() }
    }
}

/// The most recent messages, oldest first.
#[derive(Resource, Default)]
pub(crate) struct MessageLog {
    pub entries: VecDeque<LogEntry>,
    line: u32,
}

impl MessageLog {
    /// A message from the window itself, on a line of its own.
    pub(crate) fn note(&mut self, text: String, tone: Tone) {
        match self.entries.back_mut().filter(|last| last.text == text) {
            Some(last) => last.times += 1,
            None => self.entries.push_back(LogEntry { text, tone, times: 1, line: self.line + 1 }),
        }
        self.line += 2;
    }
}

pub(crate) fn record_messages(
    rules: Res<Rulebook>,
    mut events: MessageReader<Presented>,
    mut log: ResMut<MessageLog>,
) {
    for event in events.read() {
        match &**event {
            GameEvent::Began => *log = MessageLog::default(),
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
                let text = rules.label(Label::RecordingStopped);
                log.note(text.to_owned(), Tone::Bad);
            }
            GameEvent::Tried(_) | GameEvent::TimePassed | GameEvent::Waiting => {
                log.bypass_change_detection().line += 1
            }
            _ => {}
        }
    }
}
