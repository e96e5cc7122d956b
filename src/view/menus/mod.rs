//! Dialogs. Each is described as a [`Menu`], which one system draws and keys and clicks share.

mod aim;
mod almanac;
mod compose;
mod draw;
mod draw_rows;
mod ending;
mod hall_controls;
mod history;
mod intrinsics;
mod items;
mod menu;
mod mods;
mod name_item;
mod new_descent;
mod odds_choices;
mod pages;
mod powers;
mod prompts;
mod question;
mod records;
mod scenes;
mod settings_menu;
mod situation;
mod story;
mod surroundings;
mod title;

use aim::show_aim;
use bevy::prelude::*;
use compose::compose_menu;
use draw::{RoomInMenu, draw_menu, measure_menu};
pub(crate) use draw_rows::ScenePicture;
use intrinsics::{KnownWays, find_ways};
pub(crate) use menu::{Menu, OpenMenu};
use powers::{PrayerVerdict, weigh_prayer};
use prompts::{close_if_answered, open_for_events};

use super::{
    playback::shown_or_rules_changed,
    settings::Settings,
    sound::SpeakerStatus,
    state::{DialogStack, PackSelection, PointerKind},
    system_order::ViewSystems,
};
use crate::game::world::Trace;

pub(crate) fn plugin(app: &mut App) {
    let compose = compose_menu.run_if(
        shown_or_rules_changed
            .or_eager(resource_changed::<DialogStack>)
            .or_eager(resource_changed::<PackSelection>)
            .or_eager(resource_changed::<PointerKind>)
            .or_eager(resource_changed::<Settings>)
            .or_eager(resource_changed::<SpeakerStatus>)
            .or_eager(resource_changed::<KnownWays>)
            .or_eager(resource_changed::<PrayerVerdict>)
            .or_eager(resource_changed::<RoomInMenu>),
    );
    app.init_resource::<OpenMenu>()
        .init_resource::<RoomInMenu>()
        .init_resource::<KnownWays>()
        .init_resource::<Trace>()
        .init_resource::<PrayerVerdict>()
        .add_systems(
            Update,
            (
                close_if_answered,
                open_for_events,
                find_ways,
                weigh_prayer,
                measure_menu,
                compose,
                show_aim,
            )
                .chain()
                .in_set(ViewSystems::Follow),
        )
        .add_systems(
            Update,
            draw_menu.run_if(resource_changed::<OpenMenu>).in_set(ViewSystems::Draw),
        );
}
