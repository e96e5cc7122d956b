//! Advice on first meeting a thing, in a Descent.

use bevy::prelude::*;

use super::slots::TipSlot;
use crate::{
    game::{
        perception::{Perception, Sighting},
        world::KnownItem,
    },
    rules::{
        Rules,
        defs::{Label, ThemeColor, TipDef},
        eval::ExprEvaluator,
    },
    view::{
        playback::Shown,
        screen::Screen,
        settings::Settings,
        state::{DialogStack, TourHint},
        system_order::ViewSystems,
        widgets::{TextStyle, Theme, column},
    },
};

/// A tip goes after this long, or gives way to another after half of it.
const SECONDS: f32 = 14.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, advise.in_set(ViewSystems::Draw));
}

fn applies(tip: &TipDef, rules: &Rules, shown: &Perception) -> bool {
    let is_unprompted = tip.features.is_empty() && tip.items.is_empty() && tip.monsters.is_empty();
    let sees_a_thing = || {
        shown.in_sight.iter().filter_map(|at| shown.square(at)).any(|known| {
            known.feature.is_some_and(|it| tip.features.contains(&it.kind))
                || matches!(known.item, Some(KnownItem::Seen(item)) if tip.items.contains(&item.kind))
        })
    };
    let sees_a_monster = shown
        .monsters
        .iter()
        .any(|it| matches!(it.sighting, Sighting::Seen(kind, ..) if tip.monsters.contains(&kind)));
    (is_unprompted || sees_a_monster || sees_a_thing())
        && ExprEvaluator::peek(rules, shown.facts.clone(), &tip.when) != 0
}

fn advise(
    time: Res<Time<Real>>,
    theme: Theme,
    screen: Res<State<Screen>>,
    shown: Res<Shown>,
    dialogs: Res<DialogStack>,
    slot: Single<Entity, With<TipSlot>>,
    mut settings: ResMut<Settings>,
    mut age: Local<Option<f32>>,
    mut may_be_due: Local<bool>,
    mut commands: Commands,
) {
    let is_wanted =
        settings.tips && shown.floor.is_some() && !screen.is_watched() && dialogs.top().is_none();
    age.iter_mut().for_each(|age| *age += time.delta_secs().min(0.25));
    if age.take_if(|age| *age > SECONDS || !is_wanted).is_some() {
        commands.entity(*slot).despawn_children();
    }
    *may_be_due |= shown.is_changed();
    if !is_wanted || !*may_be_due || age.is_some_and(|age| age < SECONDS / 2.0) {
        return;
    }
    // The later a tip comes in the rules, the rarer its occasion, so the sooner it is given.
    let unseen =
        theme.rules.tips.values().filter(|tip| !settings.tips_seen.contains(tip.id.as_str()));
    let mut apt = unseen.filter(|tip| applies(tip, &theme.rules, &shown));
    let Some(tip) = (if settings.tips_seen.iter().all(|id| id == TourHint::TIP_ID) {
        apt.next()
    } else {
        apt.last()
    }) else {
        *may_be_due = false;
        return;
    };
    commands.entity(*slot).despawn_children().with_child((
        theme.plate(column(0.0)),
        children![
            theme.text(theme.rules.label(Label::Tip), TextStyle::Small, ThemeColor::Accent),
            theme.prose(
                settings.keymap(&theme.rules).with_keys_named(&tip.text),
                TextStyle::Body,
                ThemeColor::Bright
            ),
        ],
    ));
    settings.tips_seen.insert(tip.id.to_string());
    *age = Some(0.0);
}
