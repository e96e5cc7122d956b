//! Builds the `Menu` of the dialog that is on top. The one `match` here lists them all.

use bevy::prelude::*;

use super::{
    aim,
    draw::RoomInMenu,
    ending, hall_controls, history,
    intrinsics::{self, KnownWays},
    items,
    menu::{Menu, OpenMenu},
    mods, name_item, new_descent, odds_choices, pages,
    powers::{self, PrayerVerdict},
    question, records, scenes, settings_menu, situation, surroundings,
    title::{self, SaveList},
};
use crate::{
    game::{
        Answer, PlayerAction, Rulebook,
        recording::Memoir,
        storage::{PastRun, Storage},
        world::Trace,
    },
    view::{
        hud::MenuShape,
        intent::{Dialog, Intent, OddsSelection},
        playback::Shown,
        settings::Settings,
        sound::SpeakerStatus,
        state::{DialogStack, MessageLog, PackSelection, PointerKind},
    },
};

pub(super) fn compose_menu(
    rulebook: Res<Rulebook>,
    (ways, prayer): (Res<KnownWays>, Res<PrayerVerdict>),
    shown: Res<Shown>,
    (log, trace): (Res<MessageLog>, Res<Trace>),
    packs: Res<PackSelection>,
    (settings, speakers): (Res<Settings>, Res<SpeakerStatus>),
    home: Option<Res<Storage>>,
    (room, pointer): (Res<RoomInMenu>, Res<PointerKind>),
    memoir: Option<Res<Memoir>>,
    (mut saves, mut history): (Local<Option<SaveList>>, Local<Option<Vec<PastRun>>>),
    dialogs: Res<DialogStack>,
    (mut open, mut shape): (ResMut<OpenMenu>, ResMut<MenuShape>),
    mut selection: ResMut<OddsSelection>,
) {
    let (rules, shown) = (&**rulebook, &**shown);
    let is_for_a_finger = *pointer == PointerKind::Finger;
    saves.take_if(|_| dialogs.top() != Some(&Dialog::Saves));
    history.take_if(|_| !matches!(dialogs.top(), Some(Dialog::Records(_) | Dialog::PastRun(_))));
    let menu = dialogs.top().map(|dialog| match dialog {
        Dialog::Inventory => items::inventory(rules, shown, dialogs.cursor()),
        Dialog::Item(item) => items::actions(rules, shown, *item),
        Dialog::Use(verb) => items::usable(rules, shown, *verb),
        Dialog::Aim(kind, action) => aim::aim(rules, shown, *kind, *action),
        Dialog::Seek => aim::symbols(rules, shown, dialogs.cursor(), |symbol| {
            Intent::Act(PlayerAction::Answer(Answer::Symbol(symbol)))
        }),
        Dialog::Feature(square) => surroundings::feature(rules, shown, *square),
        Dialog::WhichFeature(action) => surroundings::features(rules, shown, *action),
        Dialog::WhichStairs { onward } => surroundings::stairs(rules, shown, *onward),
        Dialog::Pile => surroundings::pile(rules, shown),
        Dialog::Controls(tab) => hall_controls::controls(rules, shown, *selection, *tab),
        Dialog::TypeASetting(typed) => situation::typed_setting(rules, typed),
        Dialog::Shapes => situation::shapes(rules),
        Dialog::Conditions => situation::conditions(rules, shown),
        Dialog::Give(typed) => name_item::gift(rules, typed),
        Dialog::Summon => hall_controls::summons(rules),
        Dialog::Counters => situation::counters(rules, shown),
        Dialog::Refill => hall_controls::refills(rules),
        Dialog::OddsTables => odds_choices::tables(rules, shown),
        Dialog::OddsItem => odds_choices::items(rules, shown, *selection),
        Dialog::OddsSymbol => odds_choices::symbols(rules, shown, *selection, dialogs.cursor()),
        Dialog::OddsComparison => odds_choices::packs(rules, &packs, dialogs.cursor()),
        Dialog::Wish(typed) => name_item::wish(rules, shown, typed),
        Dialog::DeclineWish => name_item::decline(rules),
        Dialog::Confirm(question) => pages::confirm(rules, question),
        Dialog::Death(cause) => pages::death(rules, shown, cause),
        Dialog::Enlightenment => pages::enlightenment(rules, shown),
        Dialog::History => pages::history(rules, &log),
        Dialog::Help => pages::help(rules, &settings),
        Dialog::Intrinsics => intrinsics::list(rules, shown, dialogs.cursor()),
        Dialog::Intrinsic(id) => {
            intrinsics::page(rules, shown, *id, ways.to_gain(*id), dialogs.cursor())
        }
        Dialog::Powers => powers::powers(settings.keymap(rules), shown, &prayer),
        Dialog::MoreVerbs => powers::more_verbs(settings.keymap(rules), shown),
        Dialog::Trace => pages::trace(rules, &trace, dialogs.cursor()),
        Dialog::Question(asked, typed) => {
            question::question(rules, shown, *selection, asked, typed)
        }
        Dialog::Form(options) => powers::forms(rules, options),
        Dialog::Title => title::title(rules, home.as_deref()),
        Dialog::Roles(seed) => new_descent::roles(rules, shown, *seed, dialogs.cursor()),
        Dialog::TypeASeed(typed) => new_descent::typed_seed(rules, typed),
        Dialog::Records(tab) => {
            let runs = history
                .get_or_insert_with(|| home.as_deref().map(Storage::history).unwrap_or_default());
            records::page(rules, shown, runs, *tab, dialogs.cursor())
        }
        Dialog::PastRun(run) => history::past_run(rules, run),
        Dialog::GiveACharm => hall_controls::charms(rules, shown, dialogs.cursor()),
        Dialog::Saves => saves.get_or_insert_with(|| SaveList::of(home.as_deref())).menu(
            rules,
            dialogs.cursor(),
            room.0,
            is_for_a_finger,
        ),
        Dialog::InUse(save) => title::in_use(rules, save),
        Dialog::Pause => title::pause(rules, shown),
        Dialog::Notice(text) => title::notice(rules, text),
        Dialog::Unsaved(cause, onward) => title::unsaved(rules, cause, onward),
        Dialog::End(end, luck) => {
            ending::ending(rules, memoir.as_ref().map(|it| &it.story), end, luck)
        }
        Dialog::Settings => settings_menu::settings(rules, shown, &settings, *speakers),
        Dialog::Keys => settings_menu::keys(rules, &settings),
        Dialog::Rebind(id) => settings_menu::rebind(rules, &settings, id),
        Dialog::Fruit(typed) => settings_menu::fruit(rules, &settings, typed),
        Dialog::Mods => mods::mods(rules, &packs, dialogs.cursor()),
        Dialog::Build => hall_controls::features(rules),
        Dialog::Scenes(programme, chapter) => scenes::chapter(rules, programme, *chapter),
    });
    open.0 = menu.map(|menu| Menu {
        room: room.0,
        is_for_a_finger,
        takes_text: dialogs.top().and_then(Dialog::typed).is_some(),
        ..menu
    });
    shape.set_if_neq(open.0.as_ref().map_or(MenuShape::Closed, Menu::shape));
    // The odds panel follows the cursor, so that a dip can be weighed before it is made.
    if let Some(previewed) = open.row(dialogs.cursor()).and_then(|row| row.selection) {
        selection.set_if_neq(previewed);
    }
}
