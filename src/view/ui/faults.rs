//! Shows what is wrong with the rules or the settings, over a game that carries on.

use bevy::prelude::*;

use super::theme::{Style, Theme, column, row, stretchy};
use crate::{
    game::GameEvent,
    rules::{Fault, Faults, defs::ThemeColor},
    view::{Frame, input::Intent, playback::Presented},
};

/// As many as fit at a time.
const PAGE: usize = 3;

pub(super) fn plugin(app: &mut App) {
    let draw = draw_banner.run_if(resource_changed::<FaultBanner>);
    app.init_resource::<FaultBanner>()
        .init_resource::<Notices>()
        .add_systems(Update, (catch_faults, show_notice, draw).chain().in_set(Frame::Draw));
}

#[derive(Component)]
pub(super) struct FaultPanel;

#[derive(Resource, Debug, Default, PartialEq)]
pub(crate) enum FaultBanner {
    #[default]
    Hidden,
    /// With the first of those on show.
    NotLoaded(Faults, usize),
    InPlay(Fault),
    /// Under a title, and with the first of those on show.
    Notice(&'static str, Faults, usize),
}

/// Faults in the player's own files, each under a title, which wait until the banner is free.
#[derive(Resource, Default)]
pub(crate) struct Notices(Vec<(&'static str, Faults)>);

impl Notices {
    /// In place of any earlier ones under this title.
    pub fn report(&mut self, title: &'static str, faults: Vec<Fault>) {
        self.0.retain(|(waiting, _)| *waiting != title);
        let faults = Faults::of(faults).inspect(|faults| warn!("{title}:\n{faults}"));
        // An empty list takes down a banner whose faults have been mended.
        self.0.push((title, faults.unwrap_or(Faults(Vec::new()))));
    }
}

fn show_notice(mut notices: ResMut<Notices>, mut banner: ResMut<FaultBanner>) {
    let may_show = |(title, _): &(&str, Faults)| match &*banner {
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

impl FaultBanner {
    /// Shows the result of a reload. A notice that this covers comes back afterwards.
    pub fn show_reload(&mut self, faults: Option<Faults>, notices: &mut Notices) {
        let result = faults.map_or(Self::Hidden, |faults| Self::NotLoaded(faults, 0));
        if let Self::Notice(title, covered, _) = std::mem::replace(self, result) {
            notices.0.insert(0, (title, covered));
        }
    }

    pub fn turn_page(&mut self) {
        if let Self::NotLoaded(faults, first) | Self::Notice(_, faults, first) = self {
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
        FaultBanner::Notice(title, faults, first) => (*title, faults.iter().collect(), *first),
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
        layer
            .spawn((Button, theme.plate(node, ThemeColor::Blood, ThemeColor::Warm)))
            .with_children(|plate| {
                plate.spawn((
                    row(0.0),
                    children![
                        (stretchy(), children![theme.text(title, Style::Strong, ThemeColor::Gold)]),
                        theme.hint("Esc", "Hide", Intent::HideFaults),
                    ],
                ));
                for fault in faults.iter().skip(first).take(PAGE) {
                    plate.spawn(theme.prose(fault.to_string(), Style::Code, ThemeColor::Bright));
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
            });
    });
}
