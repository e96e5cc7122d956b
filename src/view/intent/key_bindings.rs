//! The commands, and the keys that they are on. Keys go by character, so that they hold on any layout.

use std::borrow::Cow;

use super::{
    dialog::{ControlsTab, Dialog},
    meaning::Intent,
    requests::{GoTo, HallCommand, ViewerCommand},
};
use crate::{
    game::{Direction, PlayerAction, autopilot::AutoMove},
    rules::{
        Fault, Rules, Verb,
        defs::{ButtonSprite, Label, VerbDef},
        id::Kind,
    },
    view::{screen::Screen, settings::Settings},
};

/// A command, with its usual key and its line of help.
pub(crate) struct Binding {
    /// Its name in the settings file, and in tips.
    pub id: Cow<'static, str>,
    usual_key: Cow<'static, str>,
    pub intent: Intent,
    /// None for a verb, which has its own.
    help: Option<Label>,
}

impl Binding {
    /// What begins the id of a verb that the engine does not know, so that it is never a command's.
    const VERB_PREFIX: &str = "verb_";

    fn of_verb(def: &VerbDef) -> Self {
        let verb = def.verb();
        let id = match verb.is_required() {
            true => verb.id().into(),
            false => format!("{}{}", Self::VERB_PREFIX, def.id).into(),
        };
        Self { id, usual_key: def.key.to_string().into(), intent: Intent::Verb(verb), help: None }
    }

    /// Whether settings may give `id` a key. A pack's verb keeps its key while the pack is off.
    pub(crate) fn may_be_called(id: &str) -> bool {
        id.starts_with(Self::VERB_PREFIX) || Self::known_ids().any(|it| it == id)
    }

    pub(crate) fn known_ids() -> impl Iterator<Item = Cow<'static, str>> {
        Verb::REQUIRED.map(|it| it.id().into()).into_iter().chain(commands().map(|it| it.id))
    }

    pub(crate) fn help(&self, rules: &Rules) -> String {
        match self.intent {
            Intent::Verb(verb) => rules.help_for(verb),
            _ => self.help.map_or("", |label| rules.label(label)).to_owned(),
        }
    }
}

fn commands() -> impl Iterator<Item = Binding> {
    use Direction::*;
    use Intent::{Act, Hall, Look, Open, Step, SwitchOdds, ToggleFloorMap, Zoom};
    let auto = Intent::AutoMove;
    let table = [
        ("explore", "Space", auto(AutoMove::Explore), Label::HelpExplore),
        ("fight", "f", auto(AutoMove::Fight), Label::HelpFight),
        ("rest", "w", auto(AutoMove::Rest), Label::HelpRest),
        ("down", ">", auto(AutoMove::Stairs { onward: true }), Label::HelpDown),
        ("up", "<", auto(AutoMove::Stairs { onward: false }), Label::HelpUp),
        ("map", "v", ToggleFloorMap, Label::HelpMap),
        ("pack", "i", Open(Dialog::Inventory), Label::HelpPack),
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
        ("trace", "4", Open(Dialog::Trace), Label::HelpTrace),
    ];
    table.into_iter().map(|(id, usual_key, intent, help)| Binding {
        id: id.into(),
        usual_key: usual_key.into(),
        intent,
        help: Some(help),
    })
}

/// Second keys, which hold unless something else has been put on them.
const ALIASES: [(&str, &str); 3] = [(",", "take"), (".", "wait"), ("=", "zoom_in")];

/// The keys in force: those of the commands and the rules' verbs, as the player has moved them.
#[derive(Clone, Copy)]
pub(crate) struct Keymap<'a> {
    pub rules: &'a Rules,
    pub settings: &'a Settings,
}

impl Settings {
    pub(crate) fn keymap<'a>(&'a self, rules: &'a Rules) -> Keymap<'a> {
        Keymap { rules, settings: self }
    }
}

impl Keymap<'_> {
    /// Where two are on one key, the first has it. A new verb comes last, so that it takes no key that is in use.
    pub(crate) fn bindings(self) -> impl Iterator<Item = Binding> {
        let verbs = move |is_required: bool| {
            let keyed = self.rules.verbs.values().filter(|def| def.menu.is_none());
            keyed.filter(move |def| def.verb().is_required() == is_required).map(Binding::of_verb)
        };
        verbs(true).chain(commands()).chain(verbs(false))
    }

    pub(crate) fn key_of(self, binding: &Binding) -> String {
        self.settings.keys.get(&*binding.id).map_or(&*binding.usual_key, String::as_str).to_owned()
    }

    /// The binding that `key` works.
    pub(crate) fn on_key(self, key: &str) -> Option<Binding> {
        let alias = || self.bindings().find(|it| ALIASES.contains(&(key, &it.id)));
        self.bindings().find(|it| self.key_of(it) == key).or_else(alias)
    }

    pub(crate) fn meaning_of(self, key: &str) -> Option<Intent> {
        self.on_key(key).map(|it| it.intent)
    }

    /// The settings with `id` on `key`. Whatever was on that takes the one that is freed, so that no command is ever without.
    pub(crate) fn rebound(self, id: &str, key: &str) -> Box<Settings> {
        self.settings.with(|settings| {
            let Some(moved) = self.bindings().find(|it| it.id == id) else { return };
            if let Some(displaced) = self.bindings().find(|it| self.key_of(it) == key) {
                settings.keys.insert(displaced.id.into_owned(), self.key_of(&moved));
            }
            settings.keys.insert(id.to_owned(), key.to_owned());
        })
    }

    /// With each `[command]` written as its key.
    pub(crate) fn with_keys_named(self, text: &str) -> String {
        let parts = text.split('[').enumerate().map(|(nth, part)| {
            let named = part
                .split_once(']')
                .and_then(|(id, rest)| Some((self.bindings().find(|it| it.id == id)?, rest)));
            let bracket = if nth == 0 { "" } else { "[" };
            named.map_or(format!("{bracket}{part}"), |(it, rest)| {
                format!("[{}]{rest}", self.key_of(&it))
            })
        });
        parts.collect()
    }

    /// The key that means `intent`, or nothing if none does.
    pub(crate) fn key_for(self, intent: &Intent) -> String {
        match intent {
            Intent::Back | Intent::Open(Dialog::Pause) => "Esc".to_owned(),
            Intent::Choose => "Enter".to_owned(),
            _ => {
                let key =
                    self.bindings().find(|it| it.intent == *intent).map(|it| self.key_of(&it));
                key.filter(|key| self.meaning_of(key).as_ref() == Some(intent)).unwrap_or_default()
            }
        }
    }
}

/// A warning for each verb whose key is in use already, for `scrywell check`.
pub(crate) fn taken_keys(rules: &Rules) -> Vec<Fault> {
    let settings = Settings::default();
    let keymap = settings.keymap(rules);
    let warning = |binding: Binding| {
        let holder = keymap.on_key(&binding.usual_key).filter(|it| it.id != binding.id)?;
        let verb_of =
            |it: &Binding| if let Intent::Verb(verb) = it.intent { rules.verb(verb) } else { None };
        let def = verb_of(&binding).or(verb_of(&holder))?;
        let (key, first, second) = (&binding.usual_key, &holder.id, &binding.id);
        let fault = Fault::warning(format!(
            "`{first}` and `{second}` are both on `{key}`, so the second has no key"
        ));
        Some(rules.placed(
            fault.help("capital letters are mostly free".to_owned()),
            (VerbDef::KIND, def.id.as_str()),
        ))
    };
    keymap.bindings().filter_map(warning).collect()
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
        use ButtonSprite as Icon;
        use ViewerCommand::*;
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
