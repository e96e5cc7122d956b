//! Shows what is wrong with the rules, over a game that carries on.

use bevy::prelude::*;

use super::{Style, Theme, column, row, stretchy};
use crate::{
    game::GameEvent,
    rules::{Fault, Faults, engine::Shade},
    view::{Frame, input::Intent, playback::Presented},
};

/// As many as fit at a time.
const PAGE: usize = 3;

pub(super) fn plugin(app: &mut App) {
    let draw = draw_banner.run_if(resource_changed::<FaultBanner>);
    app.init_resource::<FaultBanner>()
        .add_systems(Update, (catch_faults, draw).chain().in_set(Frame::Draw));
}

#[derive(Component)]
pub(super) struct FaultPanel;

#[derive(Resource, Debug, Default, PartialEq)]
pub(in crate::view) enum FaultBanner {
    #[default]
    Hidden,
    /// With the first of those on show.
    NotLoaded(Faults, usize),
    InPlay(Fault),
}

impl FaultBanner {
    pub fn turn_page(&mut self) {
        if let Self::NotLoaded(faults, first) = self {
            *first = Some(*first + PAGE).filter(|&next| next < faults.iter().len()).unwrap_or(0);
        }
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
    let mut layer = commands.entity(*layer);
    layer.despawn_children();
    let (title, faults, first): (_, Vec<&Fault>, _) = match &*banner {
        FaultBanner::Hidden => return,
        FaultBanner::NotLoaded(faults, first) => (
            "The last good rules stay in force until this is mended",
            faults.iter().collect(),
            *first,
        ),
        FaultBanner::InPlay(fault) => ("A rule went wrong, and was skipped", vec![fault], 0),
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
        layer.spawn((Button, theme.plate(node, Shade::Blood, Shade::Warm))).with_children(
            |plate| {
                plate.spawn((
                    row(0.0),
                    children![
                        (stretchy(), children![theme.text(title, Style::Strong, Shade::Gold)]),
                        theme.hint("Esc", "Hide", Intent::HideFaults),
                    ],
                ));
                for fault in faults.iter().skip(first).take(PAGE) {
                    plate.spawn(theme.prose(fault.to_string(), Style::Code, Shade::Bright));
                }
                if faults.len() > PAGE {
                    let label = format!(
                        "More ({} to {} of {})",
                        first + 1,
                        faults.len().min(first + PAGE),
                        faults.len()
                    );
                    plate.spawn(theme.hint("F8", &label, Intent::MoreFaults));
                }
            },
        );
    });
}
