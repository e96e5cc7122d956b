//! The bar of buttons. Each screen has a fixed set, and a button that does not apply is dimmed and keeps its place.

use bevy::prelude::*;

use super::slots::ButtonBar;
use crate::{
    game::{PlayerAction, autopilot::AutoMove, perception::Perception},
    rules::{
        Rules, Verb,
        defs::{ButtonSprite, Label, SkinSprite, ThemeColor},
    },
    view::{
        intent::{ControlsTab, Dialog, HallCommand, Intent, ViewerKey},
        playback::{Shown, shown_or_rules_changed},
        screen::Screen,
        settings::Settings,
        state::RealFights,
        system_order::ViewSystems,
        widgets::{ART_SCALE, FramedButton, Skin, TextStyle, Theme, column, row},
    },
};

pub(super) fn plugin(app: &mut App) {
    let is_stale = shown_or_rules_changed
        .or_eager(resource_changed::<Settings>)
        .or_eager(resource_changed::<RealFights>)
        .or_eager(state_changed::<Screen>);
    app.add_systems(Update, draw_buttons.run_if(is_stale).in_set(ViewSystems::Draw));
}

/// One button of the bar.
#[derive(Clone, PartialEq)]
struct BarButton {
    icon: ButtonSprite,
    label: Label,
    key: String,
    intent: Intent,
    applies: bool,
}

fn in_play(
    rules: &Rules,
    shown: &Perception,
    settings: &Settings,
    fights: &RealFights,
) -> Vec<BarButton> {
    use ButtonSprite as Icon;
    let button = |icon, label, intent: Intent, applies| BarButton {
        icon,
        label,
        key: settings.key_for(&intent).to_owned(),
        intent,
        applies,
    };
    let can = |verb| shown.items_for(rules, verb).next().is_some();
    let here = shown.hero.square;

    let quaff = button(
        Icon::Quaff,
        Label::Quaff,
        Intent::Verb(Verb::Quaff),
        shown.offers(rules, Verb::Quaff) || can(Verb::Quaff),
    );
    let dip =
        button(Icon::Dip, Label::Dip, Intent::Verb(Verb::Dip), shown.offers(rules, Verb::Dip));
    let take = button(
        Icon::Take,
        Label::Take,
        Intent::Verb(Verb::Take),
        shown.square(here).is_some_and(|it| it.item.is_some()),
    );
    let inventory =
        button(Icon::Inventory, Label::Inventory, Intent::Open(Dialog::Inventory), true);
    let powers = button(Icon::Powers, Label::Powers, Intent::Open(Dialog::Powers), true);
    let wait = button(Icon::Wait, Label::Wait, Intent::Act(PlayerAction::Wait), true);
    let look = button(Icon::Look, Label::Look, Intent::Look, true);
    let menu = button(Icon::Menu, Label::Menu, Intent::Open(Dialog::Pause), true);
    if shown.floor.is_none() {
        let gaze = button(Icon::Gaze, Label::Apply, Intent::Verb(Verb::Apply), can(Verb::Apply));
        let hall = |icon, label, command| button(icon, label, Intent::Hall(command), true);
        let open = |icon, label, dialog| button(icon, label, Intent::Open(dialog), true);
        return vec![
            quaff,
            dip,
            gaze,
            inventory,
            powers,
            look,
            open(Icon::Intrinsics, Label::IntrinsicsTitle, Dialog::Intrinsics),
            hall(Icon::Tidy, Label::Tidy, HallCommand::Tidy),
            hall(
                Icon::Fights,
                if fights.0 { Label::FightsOn } else { Label::FightsOff },
                HallCommand::SwitchFights,
            ),
            open(Icon::Controls, Label::Controls, Dialog::Controls(ControlsTab::Things)),
            hall(Icon::Gallery, Label::Gallery, HallCommand::WatchTheGallery),
            menu,
        ];
    }

    let auto =
        |icon, label, auto_move, applies| button(icon, label, Intent::AutoMove(auto_move), applies);
    let knows_a_way_on = !shown.stairs(rules, true).is_empty();
    let stairs = match shown.leads_on(rules, here) {
        Some(false) => {
            auto(Icon::Stairs, Label::StairsUp, AutoMove::Stairs { onward: false }, true)
        }
        _ => {
            auto(Icon::Stairs, Label::StairsDown, AutoMove::Stairs { onward: true }, knows_a_way_on)
        }
    };
    let has_an_enemy = shown.hostiles().next().is_some();
    vec![
        quaff,
        dip,
        take,
        inventory,
        powers,
        auto(Icon::Explore, Label::Explore, AutoMove::Explore, true),
        auto(Icon::Fight, Label::Fight, AutoMove::Fight, has_an_enemy),
        auto(Icon::Rest, Label::Rest, AutoMove::Rest, shown.needs_rest(rules)),
        stairs,
        wait,
        button(Icon::Map, Label::Map, Intent::ToggleFloorMap, true),
        look,
        menu,
    ]
}

fn draw_buttons(
    theme: Theme,
    (screen, shown, settings): (Res<State<Screen>>, Res<Shown>, Res<Settings>),
    fights: Res<RealFights>,
    bar: Single<Entity, With<ButtonBar>>,
    mut drawn: Local<Vec<BarButton>>,
    mut commands: Commands,
) {
    let viewer = |ViewerKey { key, intent, label, icon }| BarButton {
        icon,
        label,
        key: key.to_owned(),
        intent,
        applies: true,
    };
    let buttons = match screen.is_watched() {
        true => screen.viewer_keys().into_iter().map(viewer).collect(),
        false => in_play(&theme.rules, &shown, &settings, &fights),
    };
    if buttons == *drawn && !theme.rules.is_changed() {
        return;
    }
    commands.entity(*bar).despawn_children().with_children(|bar| {
        for button in &buttons {
            bar.spawn(bar_button(&theme, button));
        }
    });
    *drawn = buttons;
}

/// A dimmed button can still be pressed, and the game then says why it does not apply.
fn bar_button(theme: &Theme, button: &BarButton) -> impl Bundle + use<> {
    let (label, key) = if button.applies {
        (ThemeColor::Bright, ThemeColor::Gold)
    } else {
        (ThemeColor::Faint, ThemeColor::Faint)
    };
    let (mut icon, icon_node) = theme.icon(button.icon.id(), ART_SCALE);
    icon.color = if button.applies { Color::WHITE } else { Color::WHITE.with_alpha(0.25) };
    let node = Node {
        // The switch keeps its width, whichever way it reads.
        min_width: px(if button.icon == ButtonSprite::Fights { 92 } else { 70 }),
        padding: UiRect::all(px(4)),
        align_items: AlignItems::Center,
        ..column(0.0)
    };
    (
        (button.intent.clone(), FramedButton, Skin(SkinSprite::Button), node),
        children![
            (
                Node { align_items: AlignItems::Start, ..row(2.0) },
                children![(icon, icon_node), theme.text(&button.key, TextStyle::Small, key)]
            ),
            theme.text(theme.rules.label(button.label), TextStyle::Small, label),
        ],
    )
}
