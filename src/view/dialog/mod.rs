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
mod stack;
mod wish;

use bevy::prelude::*;
pub(crate) use menu::{Menu, OpenMenu};
pub(crate) use stack::{Dialog, Dialogs};

use super::{
    Frame, Seat,
    input::Intent,
    playback::{Presented, Shown},
    reload::Mods,
    scene::Lens,
    settings::Settings,
    ui::{Bet, Log, Stake, is_stale},
};
use crate::{
    game::{
        Action, GameEvent, PlayerAction, Prompt, Rulebook, headless::IntrinsicWay, storage::Storage,
    },
    rules::{Id, Verb, defs::IntrinsicDef},
};

pub(crate) fn plugin(app: &mut App) {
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
        .add_systems(
            Update,
            (close_if_answered, open_for_events, compose).chain().in_set(Frame::Follow),
        )
        .add_systems(Update, draw.in_set(Frame::Draw));
}

/// An app that embeds the game may answer in the player's place.
fn close_if_answered(mut actions: MessageReader<PlayerAction>, mut dialogs: ResMut<Dialogs>) {
    let answers = actions.read().filter(|action| matches!(action, PlayerAction::Answer(_))).count();
    if answers > 0 && dialogs.top().is_some_and(|it| it.is_question() && it.way_out().is_some()) {
        dialogs.close_all();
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
            GameEvent::Began
                if !matches!(dialogs.top(), Some(Dialog::Title | Dialog::InUse(_))) =>
            {
                None
            }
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
    mut ways: Local<(Option<Id<IntrinsicDef>>, Vec<IntrinsicWay>)>,
    shown: Res<Shown>,
    log: Res<Log>,
    packs: Res<Mods>,
    seat: Seat,
    (settings, home, lens): (Res<Settings>, Option<Res<Storage>>, Res<Lens>),
    mut saves: Local<Option<lobby::SaveList>>,
    dialogs: Res<Dialogs>,
    mut open: ResMut<OpenMenu>,
    mut stake: ResMut<Stake>,
) {
    let (rules, shown) = (&**rulebook, &**shown);
    if rulebook.is_changed() {
        ways.0 = None;
    }
    saves.take_if(|_| dialogs.top() != Some(&Dialog::Saves));
    let menu =
        dialogs.top().map(|dialog| match dialog {
            Dialog::Pack => items::pack(rules, shown),
            Dialog::Item(item) => items::actions(rules, shown, *item),
            Dialog::Use(verb) => items::usable(rules, shown, *verb),
            Dialog::Target(verb, tool) => items::targets(rules, shown, *verb, *tool),
            Dialog::Dip => items::staked(rules, shown, Bet::Dip, |item| {
                Intent::Act(PlayerAction::Do(Action::on(Verb::Dip, item)))
            }),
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
                    *ways = (Some(*id), IntrinsicWay::all(&rulebook.0, *id));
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
            Dialog::Saves => saves
                .get_or_insert_with(|| lobby::SaveList::of(home.as_deref()))
                .menu(rules, dialogs.cursor(), lens.viewport.y),
            Dialog::InUse(save) => lobby::in_use(save),
            Dialog::Pause => lobby::pause(shown),
            Dialog::Notice(text) => lobby::notice(text),
            Dialog::Unsaved(cause, onward) => lobby::unsaved(cause, onward),
            Dialog::End(end, fortune) => ending::ending(rules, shown, end, fortune),
            Dialog::Settings => settings::settings(shown, &settings),
            Dialog::Keys => settings::keys(&settings),
            Dialog::Rebind(id) => settings::rebind(id),
            Dialog::Fruit(typed) => settings::fruit(&settings, typed),
            Dialog::Mods => mods::mods(rules, &packs, dialogs.cursor()),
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
