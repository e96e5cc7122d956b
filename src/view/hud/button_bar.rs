//! The bar of buttons. Each screen has a fixed set, and a button that does not apply is dimmed and keeps its place.
//! The verbs that the rules add come last but for the menu, as far as there is room.

use bevy::{prelude::*, window::WindowResized};

use super::slots::ButtonBar;
use crate::{
    game::{PlayerAction, autopilot::AutoMove, perception::Perception},
    rules::{
        Id, Rules, Verb,
        defs::{ButtonSprite, Label, SkinSprite, SpriteDef, ThemeColor, VerbDef},
        text::capitalised,
    },
    view::{
        intent::{Aptness, ControlsTab, Dialog, HallCommand, Intent, ViewerKey, added_verbs},
        playback::{Shown, shown_or_rules_changed},
        screen::Screen,
        settings::Settings,
        state::RealFights,
        system_order::ViewSystems,
        widgets::{ART_SCALE, FramedButton, Skin, TextStyle, Theme, column, row},
    },
};

/// The most that the bar takes, with its frame and margins, before any added verb.
const FIXED_WIDTH: f32 = 920.0;
/// A pack's verb may have any name, and is cut off here.
const WIDEST_BUTTON: f32 = 100.0;

pub(super) fn plugin(app: &mut App) {
    let is_stale = shown_or_rules_changed
        .or_eager(resource_changed::<Settings>)
        .or_eager(resource_changed::<RealFights>)
        .or_eager(resource_changed::<UiScale>)
        .or_eager(on_message::<WindowResized>)
        .or_eager(state_changed::<Screen>);
    app.add_systems(Update, draw_buttons.run_if(is_stale).in_set(ViewSystems::Draw));
}

/// One button of the bar.
#[derive(Clone, PartialEq)]
struct BarButton {
    icon: Id<SpriteDef>,
    label: String,
    key: String,
    intent: Intent,
    applies: bool,
}

fn in_play(
    rules: &Rules,
    shown: &Perception,
    settings: &Settings,
    fights: &RealFights,
    spare_places: usize,
) -> Vec<BarButton> {
    use ButtonSprite as Icon;
    let keymap = settings.keymap(rules);
    let named = |icon, label, intent: Intent, applies| BarButton {
        icon,
        label,
        key: keymap.key_for(&intent),
        intent,
        applies,
    };
    let button = |icon: Icon, label, intent, applies| {
        named(icon.id(), rules.label(label).to_owned(), intent, applies)
    };
    let verb = |verb, applies| {
        let icon = rules.verb(verb).map_or(Icon::Powers.id(), VerbDef::button_icon);
        named(icon, capitalised(rules.name_of(verb)), Intent::Verb(verb), applies)
    };
    let can = |verb| shown.items_for(rules, verb).next().is_some();
    let here = shown.hero.square;

    let quaff = verb(Verb::Quaff, shown.offers(rules, Verb::Quaff) || can(Verb::Quaff));
    let dip = verb(Verb::Dip, shown.offers(rules, Verb::Dip));
    let take = verb(Verb::Take, shown.square(here).is_some_and(|it| it.item.is_some()));
    let (placed, has_more) = verbs_with_a_place(rules, shown, spare_places);
    let more = button(Icon::More, Label::MoreVerbs, Intent::Open(Dialog::MoreVerbs), true);
    let added = placed.into_iter().map(|(def, aptness)| verb(def.verb(), aptness > Aptness::Idle));
    let added = added.chain(has_more.then_some(more));
    let inventory =
        button(Icon::Inventory, Label::Inventory, Intent::Open(Dialog::Inventory), true);
    let powers = button(Icon::Powers, Label::Powers, Intent::Open(Dialog::Powers), true);
    let wait = button(Icon::Wait, Label::Wait, Intent::Act(PlayerAction::Wait), true);
    let look = button(Icon::Look, Label::Look, Intent::Look, true);
    let menu = button(Icon::Menu, Label::Menu, Intent::Open(Dialog::Pause), true);
    if shown.floor.is_none() {
        let gaze = verb(Verb::Apply, can(Verb::Apply));
        let hall = |icon, label, command| button(icon, label, Intent::Hall(command), true);
        let open = |icon, label, dialog| button(icon, label, Intent::Open(dialog), true);
        return [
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
        ]
        .into_iter()
        .chain(added)
        .chain([menu])
        .collect();
    }

    let auto =
        |icon, label, auto_move, applies| button(icon, label, Intent::AutoMove(auto_move), applies);
    let knows_a_way_on = !shown.stairs(true).is_empty();
    let stairs = match shown.leads_on(here) {
        Some(false) => {
            auto(Icon::Stairs, Label::StairsUp, AutoMove::Stairs { onward: false }, true)
        }
        _ => {
            auto(Icon::Stairs, Label::StairsDown, AutoMove::Stairs { onward: true }, knows_a_way_on)
        }
    };
    let has_an_enemy = shown.hostiles().next().is_some();
    [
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
    ]
    .into_iter()
    .chain(added)
    .chain([menu])
    .collect()
}

/// The added verbs that get a button, and whether others are left for a menu, whose button takes one of the `places`.
/// Those that suit best are chosen, and of equals the last to be defined.
fn verbs_with_a_place<'a>(
    rules: &'a Rules,
    shown: &Perception,
    places: usize,
) -> (Vec<(&'a VerbDef, Aptness)>, bool) {
    let mut verbs = added_verbs(rules, shown);
    if verbs.len() <= places {
        return (verbs, false);
    }
    verbs.sort_by_key(|&(_, aptness)| aptness);
    (verbs.split_off(verbs.len() + 1 - places), true)
}

fn draw_buttons(
    theme: Theme,
    (screen, shown, settings): (Res<State<Screen>>, Res<Shown>, Res<Settings>),
    fights: Res<RealFights>,
    (window, scale): (Single<&Window>, Res<UiScale>),
    bar: Single<Entity, With<ButtonBar>>,
    mut drawn: Local<Vec<BarButton>>,
    mut commands: Commands,
) {
    let viewer = |ViewerKey { key, intent, label, icon }| BarButton {
        icon: icon.id(),
        label: theme.rules.label(label).to_owned(),
        key: key.to_owned(),
        intent,
        applies: true,
    };
    let spare_places = ((window.width() / scale.0 - FIXED_WIDTH) / WIDEST_BUTTON).max(1.0) as usize;
    let buttons = match screen.is_watched() {
        true => screen.viewer_keys().into_iter().map(viewer).collect(),
        false => in_play(&theme.rules, &shown, &settings, &fights, spare_places),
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
    let (mut icon, icon_node) = theme.icon(button.icon, ART_SCALE);
    icon.color = if button.applies { Color::WHITE } else { Color::WHITE.with_alpha(0.25) };
    let node = Node {
        // The switch keeps its width, whichever way it reads.
        min_width: px(if button.icon == ButtonSprite::Fights.id() { 92 } else { 64 }),
        max_width: px(WIDEST_BUTTON),
        overflow: Overflow::clip_x(),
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
            theme.text(&button.label, TextStyle::Small, label),
        ],
    )
}
