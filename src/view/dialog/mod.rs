//! Dialogs. Each is described as a [`Menu`], which one system draws and keys and clicks share.

mod controls;
mod draw;
mod ending;
mod intrinsics;
mod items;
mod lobby;
mod menu;
mod mods;
mod pages;
mod powers;
mod seek;
mod settings;
mod wish;

use std::path::PathBuf;

use bevy::prelude::*;
pub(super) use menu::{Menu, OpenMenu};

use super::{
    Frame, Go, Mods, Seat, Shown,
    input::Intent,
    playback::Presented,
    scene::Lens,
    settings::Settings,
    ui::{Bet, Log, Stake, is_stale},
};
use crate::{
    game::{Answer, Ending, Fortune, GameEvent, Home, PlayerAction, Prompt, Rulebook, Uid, Way},
    rules::{Id, IntrinsicDef, MonsterDef, Verb},
};

const MAX_TYPED: usize = 80;

pub(super) fn plugin(app: &mut App) {
    let compose = compose.run_if(
        is_stale
            .or_eager(resource_changed::<Dialogs>)
            .or_eager(resource_changed::<Mods>)
            .or_eager(resource_changed::<Settings>)
            .or_eager(is_resized),
    );
    let draw = draw::draw_menu.run_if(resource_changed::<OpenMenu>);
    app.init_resource::<Dialogs>()
        .init_resource::<OpenMenu>()
        .add_systems(Update, (open_for_events, compose).chain().in_set(Frame::Follow))
        .add_systems(Update, draw.in_set(Frame::Draw));
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Dialog {
    Pack,
    Item(Uid),
    Use(Verb),
    /// Picks what to use this item on.
    Target(Verb, Uid),
    Dip,
    /// Picks what to look for in this ball.
    Seek(Verb, Uid),
    Fountain,

    Controls,
    Give(String),
    Summon,
    Build,
    Refill,
    Counters,
    PickToForce(Bet),
    Force(Stake),

    Wish(String),
    DeclineWish,
    Confirm(String),
    Death(String),
    Enlightenment,
    History,
    Help,
    Intrinsics,
    Intrinsic(Id<IntrinsicDef>),
    Powers,
    Donate,
    /// Picks where to point this wand.
    Aim(Uid),
    /// Puts this item's question.
    Ask(Verb, Uid),
    Form(Vec<Id<MonsterDef>>),
    Title,
    Roles,
    Saves,
    Pause,
    Settings,
    Keys,
    /// Waits for this command's new key.
    Rebind(&'static str),
    Fruit(String),
    Notice(String),
    /// Why the game could not be saved, and where the player was going.
    Unsaved(String, Go),
    End(Ending, Fortune),
    Scenes,
    Mods,
}

impl Dialog {
    /// Whether the game is waiting for it.
    pub fn is_question(&self) -> bool {
        matches!(
            self,
            Self::Wish(_)
                | Self::DeclineWish
                | Self::Confirm(_)
                | Self::Form(_)
                | Self::Death(_)
                | Self::End(..)
        )
    }

    /// What Esc is called here, if it does anything.
    pub fn way_out(&self) -> Option<&'static str> {
        match self {
            Self::Death(_) | Self::End(..) => None,
            Self::Wish(_) | Self::Form(_) => Some("Decline"),
            Self::Confirm(_) => Some("No"),
            _ => Some("Back"),
        }
    }

    /// What Esc does to a dialog that cannot simply be closed.
    pub fn instead_of_closing(&self) -> Option<Option<Intent>> {
        match self {
            Self::Death(_) | Self::End(..) => Some(None),
            Self::Wish(_) => Some(Some(Intent::Open(Self::DeclineWish))),
            Self::Confirm(_) | Self::Form(_) => {
                Some(Some(Intent::Act(PlayerAction::Answer(Answer::No))))
            }
            _ => None,
        }
    }
}

/// The open dialogs, innermost last, each with its cursor.
#[derive(Resource, Default)]
pub(super) struct Dialogs(Vec<(Dialog, usize)>);

impl Dialogs {
    pub fn top(&self) -> Option<&Dialog> {
        self.0.last().map(|(dialog, _)| dialog)
    }

    pub fn is_asking(&self) -> bool {
        self.top().is_some_and(Dialog::is_question)
    }

    pub fn cursor(&self) -> usize {
        self.0.last().map_or(0, |(_, cursor)| *cursor)
    }

    pub fn open(&mut self, dialog: Dialog) {
        self.0.retain(|(open, _)| *open != dialog);
        self.0.push((dialog, 0));
    }

    pub fn close(&mut self) {
        self.0.pop();
    }

    pub fn close_all(&mut self) {
        self.0.clear();
    }

    pub fn point_at(&mut self, row: usize) {
        self.0.last_mut().into_iter().for_each(|(_, cursor)| *cursor = row);
    }

    /// A single step wraps round; a page stops at the end.
    pub fn move_cursor(&mut self, by: isize, rows: usize) {
        let (moved, rows) = (self.cursor() as isize + by, rows.max(1) as isize);
        self.point_at(
            if by.abs() == 1 { moved.rem_euclid(rows) } else { moved.clamp(0, rows - 1) } as usize,
        );
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut String)) {
        if let Some((Dialog::Wish(text) | Dialog::Give(text) | Dialog::Fruit(text), cursor)) =
            self.0.last_mut()
        {
            change(text);
            text.truncate(text.floor_char_boundary(MAX_TYPED));
            *cursor = 0;
        }
    }
}

fn open_for_events(
    mut events: MessageReader<Presented>,
    seat: Seat,
    shown: Res<Shown>,
    mut dialogs: ResMut<Dialogs>,
) {
    for event in events.read().filter(|_| !seat.is_watching()) {
        let dialog = match &**event {
            GameEvent::Began if dialogs.top() != Some(&Dialog::Title) => None,
            GameEvent::Asked(Prompt::Wish) => Some(Dialog::Wish(String::new())),
            GameEvent::Asked(Prompt::Confirm(question)) => Some(Dialog::Confirm(question.clone())),
            GameEvent::Asked(Prompt::Form(options)) => Some(Dialog::Form(options.clone())),
            GameEvent::Asked(Prompt::Square(_)) => None,
            GameEvent::Enlightened => Some(Dialog::Enlightenment),
            GameEvent::Died(cause) if shown.floor.is_none() => Some(Dialog::Death(cause.clone())),
            GameEvent::Ended(ending, fortune) => Some(Dialog::End(ending.clone(), fortune.clone())),
            _ => continue,
        };
        dialogs.close_all();
        dialog.into_iter().for_each(|dialog| dialogs.open(dialog));
    }
}

fn is_resized(lens: Res<Lens>, mut height: Local<f32>) -> bool {
    std::mem::replace(&mut *height, lens.viewport.y) != lens.viewport.y
}

fn compose(
    rulebook: Res<Rulebook>,
    mut ways: Local<(Option<Id<IntrinsicDef>>, Vec<Way>)>,
    shown: Res<Shown>,
    log: Res<Log>,
    packs: Res<Mods>,
    seat: Seat,
    (settings, home, lens): (Res<Settings>, Option<Res<Home>>, Res<Lens>),
    mut saves: Local<Option<Vec<(PathBuf, String)>>>,
    dialogs: Res<Dialogs>,
    mut open: ResMut<OpenMenu>,
    mut stake: ResMut<Stake>,
) {
    let (rules, shown) = (&**rulebook, &**shown);
    if rulebook.is_changed() {
        ways.0 = None;
    }
    saves.take_if(|_| dialogs.top() != Some(&Dialog::Saves));
    let menu = dialogs.top().map(|dialog| match dialog {
        Dialog::Pack => items::pack(rules, shown),
        Dialog::Item(item) => items::actions(rules, shown, *item),
        Dialog::Use(verb) => items::usable(rules, shown, *verb),
        Dialog::Target(verb, tool) => items::targets(rules, shown, *verb, *tool),
        Dialog::Dip => {
            items::staked(rules, shown, Bet::Dip, |item| Intent::Act(PlayerAction::Dip(item)))
        }
        Dialog::Seek(verb, ball) => seek::seek(rules, *verb, *ball),
        Dialog::Fountain => items::feature(rules, shown),
        Dialog::Controls => controls::controls(rules, shown),
        Dialog::Give(typed) => wish::gift(rules, typed),
        Dialog::Summon => controls::summons(rules),
        Dialog::Counters => controls::counters(rules, shown),
        Dialog::Refill => controls::refills(),
        Dialog::PickToForce(bet) => {
            items::staked(rules, shown, *bet, |item| Intent::Open(Dialog::Force(bet.on(item))))
        }
        Dialog::Force(stake) => controls::outcomes(rules, shown, *stake),
        Dialog::Wish(typed) => wish::wish(rules, shown, typed),
        Dialog::DeclineWish => wish::decline(),
        Dialog::Confirm(question) => pages::confirm(question),
        Dialog::Death(cause) => pages::death(shown, cause),
        Dialog::Enlightenment => pages::enlightenment(rules, shown),
        Dialog::History => pages::history(&log),
        Dialog::Help => pages::help(&settings),
        Dialog::Intrinsics => intrinsics::list(rules, shown, dialogs.cursor()),
        Dialog::Intrinsic(id) => {
            if ways.0 != Some(*id) {
                *ways = (Some(*id), Way::all(&rulebook.0, *id));
            }
            intrinsics::page(rules, shown, *id, &ways.1)
        }
        Dialog::Powers => powers::powers(rules, shown),
        Dialog::Donate => powers::donations(rules, shown),
        Dialog::Aim(wand) => powers::aim(*wand),
        Dialog::Ask(verb, item) => items::question(rules, shown, *verb, *item),
        Dialog::Form(options) => powers::forms(rules, options),
        Dialog::Title => lobby::title(home.as_deref()),
        Dialog::Roles => lobby::roles(rules, dialogs.cursor()),
        Dialog::Saves => {
            lobby::saves(saves.get_or_insert_with(|| lobby::list_saves(rules, home.as_deref())))
        }
        Dialog::Pause => lobby::pause(shown),
        Dialog::Notice(text) => lobby::notice(text),
        Dialog::Unsaved(cause, onward) => lobby::unsaved(cause, onward),
        Dialog::End(end, fortune) => ending::ending(rules, shown, end, fortune),
        Dialog::Settings => settings::settings(shown, &settings),
        Dialog::Keys => settings::keys(&settings),
        Dialog::Rebind(id) => settings::rebind(id),
        Dialog::Fruit(typed) => settings::fruit(&settings, typed),
        Dialog::Mods => mods::mods(&packs, dialogs.cursor()),
        Dialog::Build => controls::features(rules),
        Dialog::Scenes => {
            pages::scenes(seat.gallery.as_ref().map_or(&[], |gallery| &gallery.scenes))
        }
    });
    open.0 = menu.map(|menu| Menu { room: lens.viewport.y, ..menu });
    // The odds panel follows the cursor, so that a dip can be weighed before it is made.
    if let Some(previewed) = open.row(dialogs.cursor()).and_then(|row| row.stake) {
        let item = previewed.item.or(stake.item);
        stake.set_if_neq(Stake { item, ..previewed });
    }
}
