//! The commands, and the keys that they are on. Keys go by character, so that they hold on any layout.

use super::{
    dialog::{ControlsTab, Dialog},
    meaning::Intent,
    requests::{GoTo, HallCommand, ViewerCommand},
};
use crate::{
    game::{Direction, PlayerAction, autopilot::AutoMove},
    rules::{
        Verb,
        defs::{ButtonSprite, Label},
    },
    view::{screen::Screen, settings::Settings},
};

/// A command, with its usual key and its line of help.
pub(crate) struct Binding {
    /// Its name in the settings file, and in tips.
    pub id: &'static str,
    usual_key: &'static str,
    pub intent: Intent,
    pub help: Label,
}

pub(crate) fn bindings() -> impl Iterator<Item = Binding> {
    use Direction::*;
    use Intent::{Act, Hall, Look, Open, Step, SwitchOdds, ToggleFloorMap, Zoom};
    let (verb, auto) = (Intent::Verb, Intent::AutoMove);
    let table = [
        ("quaff", "q", verb(Verb::Quaff), Label::HelpQuaff),
        ("dip", "d", verb(Verb::Dip), Label::HelpDip),
        ("apply", "a", verb(Verb::Apply), Label::HelpApply),
        ("explore", "Space", auto(AutoMove::Explore), Label::HelpExplore),
        ("fight", "f", auto(AutoMove::Fight), Label::HelpFight),
        ("rest", "w", auto(AutoMove::Rest), Label::HelpRest),
        ("down", ">", auto(AutoMove::Stairs { onward: true }), Label::HelpDown),
        ("up", "<", auto(AutoMove::Stairs { onward: false }), Label::HelpUp),
        ("map", "v", ToggleFloorMap, Label::HelpMap),
        ("pack", "i", Open(Dialog::Inventory), Label::HelpPack),
        ("take", "g", verb(Verb::Take), Label::HelpTake),
        ("eat", "e", verb(Verb::Eat), Label::HelpEat),
        ("read", "r", verb(Verb::Read), Label::HelpRead),
        ("zap", "z", verb(Verb::Zap), Label::HelpZap),
        ("sit", "t", verb(Verb::Sit), Label::HelpSit),
        ("powers", "p", Open(Dialog::Powers), Label::HelpPowers),
        ("wait", "s", Act(PlayerAction::Wait), Label::HelpWait),
        ("look", "x", Look, Label::HelpLook),
        ("odds", "Tab", SwitchOdds(1), Label::HelpOdds),
        ("intrinsics", "o", Open(Dialog::Intrinsics), Label::HelpIntrinsics),
        ("controls", "c", Open(Dialog::Controls(ControlsTab::Things)), Label::HelpControls),
        ("messages", "m", Open(Dialog::History), Label::HelpMessages),
        ("zoom_in", "+", Zoom(1), Label::HelpZoomIn),
        ("zoom_out", "-", Zoom(-1), Label::HelpZoomOut),
        ("help", "?", Open(Dialog::Help), Label::HelpHelp),
        ("north", "k", Step(North), Label::HelpNorth),
        ("south", "j", Step(South), Label::HelpSouth),
        ("west", "h", Step(West), Label::HelpWest),
        ("east", "l", Step(East), Label::HelpEast),
        ("north_west", "y", Step(NorthWest), Label::HelpNorthWest),
        ("north_east", "u", Step(NorthEast), Label::HelpNorthEast),
        ("south_west", "b", Step(SouthWest), Label::HelpSouthWest),
        ("south_east", "n", Step(SouthEast), Label::HelpSouthEast),
        // Last, so that a command which the player has moved to one of these keys keeps it.
        ("tidy", "1", Hall(HallCommand::Tidy), Label::HelpTidy),
        ("fights", "2", Hall(HallCommand::SwitchFights), Label::HelpFights),
        ("gallery", "3", Hall(HallCommand::WatchTheGallery), Label::WatchTheGallery),
        ("mute", "M", Intent::ToggleMute, Label::HelpMute),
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
            _ => bindings().find(|it| it.intent == *intent).map_or("", |it| self.key_of(&it)),
        }
    }
}

/// A key of the Gallery or of a replay, which is also a button.
pub(crate) struct ViewerKey {
    pub key: &'static str,
    pub intent: Intent,
    pub label: Label,
    pub icon: ButtonSprite,
}

impl Screen {
    pub(crate) fn viewer_keys(self) -> Vec<ViewerKey> {
        use {ButtonSprite as Icon, ViewerCommand::*};
        let button = |key, intent, label, icon| ViewerKey { key, intent, label, icon };
        let key = |key, command, label, icon| button(key, Intent::Viewer(command), label, icon);
        let mut keys = vec![
            key("Space", Pause, Label::Pause, Icon::Pause),
            key(".", Step, Label::StepOnce, Icon::Step),
        ];
        if self == Self::Replay {
            keys.extend([
                key("←", ChangeSpeed(-1), Label::Slower, Icon::Previous),
                key("→", ChangeSpeed(1), Label::Faster, Icon::Next),
                button("v", Intent::ToggleFloorMap, Label::Map, Icon::Map),
                button("Esc", Intent::Go(GoTo::Title), Label::ToTheTitle, Icon::Menu),
            ]);
        } else {
            keys.extend([
                key("s", Slow, Label::Slow, Icon::Slow),
                key("o", Loop, Label::Loop, Icon::Loop),
                key("r", Skip(0), Label::PlayAgain, Icon::Back),
                key("←", Skip(-1), Label::PreviousScene, Icon::Previous),
                key("→", Skip(1), Label::NextScene, Icon::Next),
                key("l", List, Label::SceneList, Icon::Gallery),
                button("Esc", Intent::Go(GoTo::Back), Label::LeaveTheGallery, Icon::Menu),
            ]);
        }
        keys
    }
}
