//! The commands, and the keys that they are on. Keys go by character, so that they hold on any layout.

use super::{
    dialog::Dialog,
    meaning::Intent,
    requests::{AutoMove, GoTo, ViewerCommand},
};
use crate::{
    game::{Direction, PlayerAction},
    rules::Verb,
    view::{screen::Screen, settings::Settings},
};

/// A command, with its usual key and its line of help.
pub(crate) struct Binding {
    /// Its name in the settings file, and in tips.
    pub id: &'static str,
    usual_key: &'static str,
    pub intent: Intent,
    pub help: &'static str,
}

pub(crate) fn bindings() -> impl Iterator<Item = Binding> {
    use Direction::*;
    use Intent::{Act, Look, Open, Step, SwitchOdds, ToggleFloorMap, Zoom};
    let (verb, auto) = (Intent::Verb, Intent::AutoMove);
    let table = [
        ("quaff", "q", verb(Verb::Quaff), "Quaff from the fountain beside you, or else a potion"),
        ("dip", "d", verb(Verb::Dip), "Dip an item in the fountain"),
        ("apply", "a", verb(Verb::Apply), "Apply a tool, or gaze into a crystal ball"),
        ("explore", "Space", auto(AutoMove::Explore), "Explore, until something turns up"),
        ("fight", "f", auto(AutoMove::Fight), "Strike the nearest enemy, or step towards it"),
        ("rest", "w", auto(AutoMove::Rest), "Rest until you are well"),
        ("down", ">", auto(AutoMove::Stairs { onward: true }), "Go to the stairs, or down them"),
        ("up", "<", auto(AutoMove::Stairs { onward: false }), "Go back to the stairs, or up them"),
        ("map", "v", ToggleFloorMap, "See the whole floor"),
        ("pack", "i", Open(Dialog::Inventory), "Open the pack, to wield, wear, use or drop"),
        ("take", "g", verb(Verb::Take), "Take what is underfoot (also ,)"),
        ("eat", "e", verb(Verb::Eat), "Eat"),
        ("read", "r", verb(Verb::Read), "Read"),
        ("zap", "z", verb(Verb::Zap), "Zap a wand"),
        ("sit", "t", verb(Verb::Sit), "Sit on the throne beside you"),
        ("powers", "p", Open(Dialog::Powers), "Powers: pray, donate, jump, teleport, invoke"),
        ("wait", "s", Act(PlayerAction::Wait), "Wait a turn and search (also . and numpad 5)"),
        ("look", "x", Look, "Look around"),
        ("odds", "Tab", SwitchOdds, "Switch the odds between quaffing, dipping, gazing and eating"),
        (
            "intrinsics",
            "o",
            Open(Dialog::Intrinsics),
            "Intrinsics: what each does, and every way to get it",
        ),
        (
            "controls",
            "c",
            Open(Dialog::Controls),
            "The Hall's controls: set the situation, get items, force outcomes",
        ),
        ("messages", "m", Open(Dialog::History), "Read earlier messages"),
        ("zoom_in", "+", Zoom(1), "Zoom in (also = and the wheel)"),
        ("zoom_out", "-", Zoom(-1), "Zoom out"),
        ("help", "?", Open(Dialog::Help), "Help"),
        ("north", "k", Step(North), "Step north"),
        ("south", "j", Step(South), "Step south"),
        ("west", "h", Step(West), "Step west"),
        ("east", "l", Step(East), "Step east"),
        ("north_west", "y", Step(NorthWest), "Step north-west"),
        ("north_east", "u", Step(NorthEast), "Step north-east"),
        ("south_west", "b", Step(SouthWest), "Step south-west"),
        ("south_east", "n", Step(SouthEast), "Step south-east"),
    ];
    table.into_iter().map(|(id, usual_key, intent, help)| Binding { id, usual_key, intent, help })
}

/// Second keys, which hold unless something else has been put on them.
const ALIASES: [(&str, &str); 3] = [(",", "take"), (".", "wait"), ("=", "zoom_in")];

impl Settings {
    pub(crate) fn key_of(&self, binding: &Binding) -> &str {
        self.keys.get(binding.id).map_or(binding.usual_key, String::as_str)
    }

    pub(crate) fn meaning_of(&self, key: &str) -> Option<Intent> {
        let alias = || bindings().find(|it| ALIASES.contains(&(key, it.id)));
        bindings().find(|it| self.key_of(it) == key).or_else(alias).map(|it| it.intent)
    }

    /// Whatever was on `key` takes the one that is freed, so that no command is ever without.
    pub(crate) fn rebind(&mut self, id: &str, key: &str) {
        let Some(moved) = bindings().find(|it| it.id == id) else { return };
        let freed = self.key_of(&moved).to_owned();
        if let Some(displaced) = bindings().find(|it| self.key_of(it) == key) {
            self.keys.insert(displaced.id.to_owned(), freed);
        }
        self.keys.insert(id.to_owned(), key.to_owned());
    }

    /// With each `[command]` written as its key.
    pub(crate) fn with_keys_named(&self, text: &str) -> String {
        let parts = text.split('[').enumerate().map(|(nth, part)| {
            let named = part
                .split_once(']')
                .and_then(|(id, rest)| Some((bindings().find(|it| it.id == id)?, rest)));
            let bracket = if nth == 0 { "" } else { "[" };
            named.map_or(format!("{bracket}{part}"), |(it, rest)| {
                format!("[{}]{rest}", self.key_of(&it))
            })
        });
        parts.collect()
    }

    pub(crate) fn key_for(&self, intent: &Intent) -> &str {
        match intent {
            Intent::Back | Intent::Open(Dialog::Pause) => "Esc",
            Intent::Choose => "Enter",
            Intent::Cursor(by) => {
                if *by < 0 {
                    "↑"
                } else {
                    "↓"
                }
            }
            Intent::Adjust(by) => {
                if *by < 0 {
                    "←"
                } else {
                    "→"
                }
            }
            _ => bindings().find(|it| it.intent == *intent).map_or("", |it| self.key_of(&it)),
        }
    }
}

impl Screen {
    /// The keys of the Gallery or of a replay, each with its meaning and its label.
    pub(crate) fn viewer_keys(self) -> Vec<(&'static str, Intent, &'static str)> {
        let key = |key, command, label| (key, Intent::Viewer(command), label);
        let mut keys = vec![
            key("Space", ViewerCommand::Pause, "Pause"),
            key(".", ViewerCommand::Step, "Step"),
        ];
        if self == Self::Replay {
            keys.extend([
                key("←", ViewerCommand::ChangeSpeed(-1), "Slower"),
                key("→", ViewerCommand::ChangeSpeed(1), "Faster"),
                ("v", Intent::ToggleFloorMap, "Map"),
            ]);
        } else {
            keys.extend([
                key("s", ViewerCommand::Slow, "Slow"),
                key("r", ViewerCommand::Skip(0), "Replay"),
                key("←", ViewerCommand::Skip(-1), "Back"),
                key("→", ViewerCommand::Skip(1), "Next"),
                key("l", ViewerCommand::List, "List"),
            ]);
        }
        keys.push(("Esc", Intent::Go(GoTo::Title), "Title"));
        keys
    }
}
