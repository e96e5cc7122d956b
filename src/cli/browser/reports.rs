//! What the game tells the page, each thing when it changes.

use bevy::{diagnostic::FrameCount, prelude::*};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::{
    game::NewGame,
    rules::Fault,
    view::{
        files::HotReload,
        intent::Dialog,
        menus::OpenMenu,
        screen::{IdleReel, Screen},
        screens::Gallery,
        state::{DialogStack, FaultBanner, MessageLog, PackSelection, PointerKind},
    },
};

/// By this frame the pipelines have been compiled, and the picture is whole.
const FIRST_WHOLE_FRAME: u32 = 5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Last,
        (report_status, report_load, report_log.run_if(resource_changed::<MessageLog>)),
    )
    .add_systems(Last, (|| Report::Stopped.send()).run_if(on_message::<AppExit>));
}

#[wasm_bindgen(raw_module = "#game-imports")]
extern "C" {
    fn report(report: &str);
}

/// `Report` in `web/src/messages.ts` has the same cases.
#[derive(Serialize)]
#[serde(tag = "is", rename_all = "camelCase")]
enum Report<'a> {
    Status(&'a Status),
    /// A load of the rules has ended. They are in force unless there are `faults`.
    Loaded {
        faults: &'a [Fault],
        warnings: &'a [Fault],
    },
    /// The last line of the log, for screen readers.
    Log {
        text: String,
    },
    /// The engine has given up, as after an error from the graphics card.
    Stopped,
}

impl Report<'_> {
    fn send(&self) {
        serde_json::to_string(self).iter().for_each(|json| report(json));
    }
}

/// What the game is showing, as far as the page needs to know.
#[derive(Serialize, Default, PartialEq)]
struct Status {
    place: &'static str,
    /// The Gallery's scene, if it is looping one.
    scene: Option<String>,
    /// The packs that are switched on.
    packs: Vec<String>,
    /// What the open dialog's text field holds, if the player has no keyboard to fill it with.
    typed: Option<String>,
    /// The title of the open dialog, for screen readers.
    dialog: Option<String>,
}

fn report_status(
    (frames, screen, idle_reel): (Res<FrameCount>, Res<State<Screen>>, Option<Res<IdleReel>>),
    (game, gallery): (Option<Res<NewGame>>, Option<Res<Gallery>>),
    (selection, dialogs, pointer): (Res<PackSelection>, Res<DialogStack>, Res<PointerKind>),
    menu: Res<OpenMenu>,
    mut reported: Local<Status>,
) {
    let place = match **screen {
        _ if idle_reel.is_some() => "title",
        Screen::Title | Screen::Replay => "title",
        Screen::Play if game.is_some_and(|it| it.is_descent()) => "play",
        Screen::Play => "hall",
        Screen::Gallery => "gallery",
    };
    let typed = dialogs.top().and_then(Dialog::typed).filter(|_| *pointer == PointerKind::Finger);
    let status = Status {
        place,
        scene: gallery.and_then(|it| it.looped.clone()),
        packs: selection.packs.chosen.clone(),
        typed: typed.map(str::to_owned),
        dialog: menu.0.as_ref().map(|it| {
            [it.title.as_str(), it.note.as_deref().unwrap_or_default()].join("\n").trim().to_owned()
        }),
    };
    if frames.0 >= FIRST_WHOLE_FRAME && status != *reported {
        Report::Status(&status).send();
        *reported = status;
    }
}

fn report_load(
    (reload, selection, banner): (Res<HotReload>, Res<PackSelection>, Res<FaultBanner>),
    mut was_loading: Local<bool>,
) {
    let is_loading = reload.is_loading() || selection.load_request.is_some();
    if std::mem::replace(&mut *was_loading, is_loading) && !is_loading {
        match &*banner {
            FaultBanner::NotLoaded(faults, _) => {
                Report::Loaded { faults: &faults.0, warnings: &[] }
            }
            _ => Report::Loaded { faults: &[], warnings: &selection.clashes },
        }
        .send();
    }
}

fn report_log(log: Res<MessageLog>) {
    let Some(last) = log.entries.back() else { return };
    let line = log.entries.iter().filter(|it| it.line == last.line).map(|it| it.written());
    Report::Log { text: line.collect::<Vec<_>>().join(" ") }.send();
}
