//! The row of slots at the top of the window, which holds the hero's charms.

use bevy::prelude::*;

use super::{gauges::gauges_of_the_rules, slots::CharmPanel, tooltip::IconName};
use crate::{
    game::{perception::Perception, world::InventoryEntry},
    rules::{
        defs::{IconSprite, SkinSprite, ThemeColor},
        text::capitalised,
    },
    view::{
        intent::{Dialog, Intent},
        playback::{Shown, shown_or_rules_changed},
        system_order::ViewSystems,
        widgets::{BlocksClicks, Skin, TextStyle, Theme, centred, column, row},
    },
};

const SLOT_SIDE: f32 = 46.0;
/// As many as fit between the hero's panel and the odds. The inventory has any others.
const MAX_SLOTS: usize = 9;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_charms.run_if(shown_or_rules_changed).in_set(ViewSystems::Draw));
}

/// Outside a Descent, the slots show only while something is in one.
fn draw_charms(
    theme: Theme,
    shown: Res<Shown>,
    panel: Single<Entity, With<CharmPanel>>,
    mut commands: Commands,
) {
    let (rules, mut slots) = (&*theme.rules, Vec::new());
    for (tag, count) in rules.slotted_tags() {
        let mut held: Vec<_> = shown
            .inventory
            .iter()
            .filter(|it| rules.slot_tag_of(&rules.items[it.item.kind]) == Some(tag))
            .map(Some)
            .collect();
        held.sort_by_key(|it| it.map(|it| it.uid));
        held.resize(held.len().max(count), None);
        slots.extend(held);
    }
    let mut panel = commands.entity(*panel);
    panel.despawn_children();
    if slots.is_empty() || shown.floor.is_none() && slots.iter().all(Option::is_none) {
        return;
    }
    panel.with_children(|panel| {
        let frame = Node {
            padding: UiRect::axes(px(14), px(12)),
            margin: UiRect::bottom(px(4)),
            ..column(2.0)
        };
        panel.spawn((BlocksClicks, Skin(SkinSprite::Panel), frame)).with_children(|frame| {
            frame.spawn(row(2.0)).with_children(|line| {
                for slot in slots.into_iter().take(MAX_SLOTS) {
                    match slot {
                        Some(entry) => _ = line.spawn(filled_slot(&theme, &shown, entry)),
                        None => {
                            let mark = theme.icon_within(IconSprite::EmptySlot.id(), 32.0);
                            line.spawn((
                                Skin(SkinSprite::Slot),
                                centred(SLOT_SIDE),
                                children![mark],
                            ));
                        }
                    }
                }
            });
            gauges_of_the_rules(frame, &theme, &shown, true);
        });
    });
}

/// A charm's picture, with the first of its named counters in the corner.
fn filled_slot(theme: &Theme, shown: &Perception, entry: &InventoryEntry) -> impl Bundle + use<> {
    let (rules, item) = (&*theme.rules, entry.item);
    let about =
        [capitalised(&item.describe(rules))].into_iter().chain(shown.about_item(rules, item, true));
    let count = item
        .counters
        .iter()
        .find(|(id, _)| rules.counters.get(*id).is_some_and(|it| it.name.is_some()));
    let count = count.map(|(_, value)| value.to_string()).unwrap_or_default();
    let corner =
        Node { position_type: PositionType::Absolute, right: px(3), bottom: px(1), ..default() };
    (
        (IconName(about.collect()), Intent::Open(Dialog::Item(entry.uid))),
        (Skin(SkinSprite::SlotLit), centred(SLOT_SIDE)),
        children![
            theme.icon_within(item.sprite(rules), 32.0),
            (
                corner,
                children![theme.outlined(
                    &count,
                    TextStyle::Small,
                    theme.color(ThemeColor::Bright)
                )]
            ),
        ],
    )
}
