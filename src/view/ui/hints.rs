//! The keys that apply now. Each is also a button.

use bevy::prelude::*;

use super::{Theme, is_stale};
use crate::{
    game::PlayerAction,
    rules::{Rules, Verb},
    view::{
        Frame, Gallery, Shown,
        dialog::{Dialog, Dialogs},
        input::{Intent, Looking, Picking, key_for, remote},
    },
};

pub(super) fn plugin(app: &mut App) {
    let stale =
        is_stale.or_eager(resource_changed::<Dialogs>).or_eager(resource_changed::<Looking>);
    app.add_systems(Update, draw_hints.run_if(stale).in_set(Frame::Draw));
}

/// How many fit. The help has the rest.
const ROOM: usize = 9;

#[derive(Component)]
pub(super) struct HintBar;

fn hints(
    rules: &Rules,
    shown: &Shown,
    dialogs: &Dialogs,
    looking: &Looking,
    picking: bool,
    watching: bool,
) -> Vec<(&'static str, Intent)> {
    if let Some(Dialog::Aim(_)) = dialogs.top() {
        return vec![("Back", Intent::Back)];
    }
    if let Some(dialog) = dialogs.top() {
        let mut hints = vec![
            ("Up", Intent::Cursor(-1)),
            ("Down", Intent::Cursor(1)),
            ("Choose", Intent::Choose),
        ];
        hints.extend(
            (*dialog == Dialog::Controls)
                .then_some([("Less", Intent::Adjust(-1)), ("More", Intent::Adjust(1))])
                .into_iter()
                .flatten(),
        );
        hints.extend(dialog.way_out().map(|label| (label, Intent::Back)));
        return hints;
    }
    if watching {
        return remote().into_iter().map(|(_, intent, label)| (label, intent)).collect();
    }
    if picking {
        return vec![("Go there", Intent::Choose), ("Cancel", Intent::Back)];
    }
    if looking.0.is_some() {
        return vec![("Walk there", Intent::Choose), ("Stop looking", Intent::Back)];
    }
    let can =
        |verb| shown.pack.iter().any(|entry| rules.items[entry.item.kind].on.contains_key(&verb));
    let beside = shown.beside.is_some();
    let underfoot = shown.square(shown.hero.square).is_some_and(|known| known.item.is_some());
    let hints = [
        (true, "Quaff", Intent::Quaff),
        (shown.offers(rules, Verb::Dip), "Dip", Intent::Dip),
        (shown.offers(rules, Verb::Sit), "Sit", Intent::Act(PlayerAction::Sit)),
        (underfoot, "Take", Intent::Act(PlayerAction::PickUp)),
        (true, "Apply", Intent::Open(Dialog::Use(Verb::Apply))),
        (true, "Pack", Intent::Open(Dialog::Pack)),
        (true, "Powers", Intent::Open(Dialog::Powers)),
        (true, "Odds", Intent::SwitchOdds),
        (can(Verb::Zap), "Zap", Intent::Open(Dialog::Use(Verb::Zap))),
        (true, "Wait", Intent::Act(PlayerAction::Wait)),
        (!beside, "Look", Intent::Look),
    ];
    let apt =
        hints.into_iter().filter_map(|(applies, label, intent)| applies.then_some((label, intent)));
    let always =
        [("Controls", Intent::Open(Dialog::Controls)), ("Help", Intent::Open(Dialog::Help))];
    apt.take(ROOM - always.len()).chain(always).collect()
}

fn draw_hints(
    theme: Theme,
    shown: Res<Shown>,
    dialogs: Res<Dialogs>,
    looking: Res<Looking>,
    picking: Res<Picking>,
    gallery: Option<Res<Gallery>>,
    bar: Single<Entity, With<HintBar>>,
    mut drawn: Local<Vec<(&'static str, Intent)>>,
    mut commands: Commands,
) {
    let hints =
        hints(&theme.rules, &shown, &dialogs, &looking, picking.0.is_some(), gallery.is_some());
    if hints == *drawn && !theme.rules.is_changed() {
        return;
    }
    commands.entity(*bar).despawn_children().with_children(|bar| {
        for (label, intent) in &hints {
            bar.spawn(theme.hint(key_for(intent), label, intent.clone()));
        }
    });
    *drawn = hints;
}
