//! Shows what is wrong with the rules or the settings, over a game that carries on.

use bevy::prelude::*;

use super::slots::FaultPanel;
use crate::{
    game::GameEvent,
    rules::{
        Fault, Faults,
        defs::{Label, ThemeColor},
    },
    view::{
        intent::Intent,
        playback::Presented,
        state::{FAULTS_PER_PAGE, FaultBanner, Notices},
        system_order::ViewSystems,
        widgets::{BlocksClicks, TextStyle, Theme, column, row, stretchy},
    },
};

pub(super) fn plugin(app: &mut App) {
    let draw = draw_banner.run_if(resource_changed::<FaultBanner>);
    app.add_systems(Update, (catch_faults, show_notice, draw).chain().in_set(ViewSystems::Draw));
}

fn show_notice(mut notices: ResMut<Notices>, mut banner: ResMut<FaultBanner>) {
    let may_show = |(title, _): &(Label, Faults)| match &*banner {
        FaultBanner::Notice(showing, ..) => showing == title,
        other => *other == FaultBanner::Hidden,
    };
    if let Some(next) = notices.0.iter().position(may_show) {
        *banner = match notices.0.remove(next) {
            (_, faults) if faults.0.is_empty() => FaultBanner::Hidden,
            (title, faults) => FaultBanner::Notice(title, faults, 0),
        };
    }
}

fn catch_faults(mut events: MessageReader<Presented>, mut banner: ResMut<FaultBanner>) {
    for event in events.read() {
        if let GameEvent::Faulted(fault) = &**event {
            banner.set_if_neq(FaultBanner::InPlay(fault.clone()));
        }
    }
}

fn draw_banner(
    theme: Theme,
    banner: Res<FaultBanner>,
    layer: Single<Entity, With<FaultPanel>>,
    mut commands: Commands,
) {
    let rules = &*theme.rules;
    let mut layer = commands.entity(*layer);
    layer.despawn_children();
    let (title, faults, first): (_, Vec<&Fault>, _) = match &*banner {
        FaultBanner::Hidden => return,
        FaultBanner::NotLoaded(faults, first) => {
            (rules.label(Label::RulesNotReloaded), faults.iter().collect(), *first)
        }
        FaultBanner::Notice(title, faults, first) => {
            (rules.label(*title), faults.iter().collect(), *first)
        }
        FaultBanner::InPlay(fault) => (rules.label(Label::RuleWentWrong), vec![fault], 0),
    };
    let node = Node {
        flex_grow: 1.0,
        flex_basis: px(0),
        min_width: px(0),
        margin: UiRect::all(px(12)),
        padding: UiRect::all(px(12)),
        ..column(10.0)
    };
    layer.with_children(|layer| {
        layer
            .spawn((BlocksClicks, theme.highlight(node, ThemeColor::Blood, ThemeColor::Warm)))
            .with_children(|plate| {
                plate.spawn((
                    row(0.0),
                    children![
                        (
                            stretchy(),
                            children![theme.text(title, TextStyle::Body, ThemeColor::Gold)]
                        ),
                        theme.hint("Esc", rules.label(Label::Hide), Intent::HideFaults),
                    ],
                ));
                for fault in faults.iter().skip(first).take(FAULTS_PER_PAGE) {
                    plate.spawn(theme.prose(
                        fault.to_string(),
                        TextStyle::Code,
                        ThemeColor::Bright,
                    ));
                }
                if faults.len() > FAULTS_PER_PAGE {
                    let label = rules.label_with(
                        Label::MoreFaults,
                        &[&(first + 1), &faults.len().min(first + FAULTS_PER_PAGE), &faults.len()],
                    );
                    plate.spawn(theme.hint("F8", &label, Intent::MoreFaults));
                }
            });
    });
}
