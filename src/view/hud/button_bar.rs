//! The bar of buttons. Each screen has a fixed set, and a button that does not apply is dimmed and keeps its place.
//! The last but one is for whichever other verb suits.

use bevy::prelude::*;

use super::slots::ButtonBar;
use crate::{
    game::{PlayerAction, autopilot::AutoMove, perception::Perception},
    rules::{
        Id, Rules, Verb,
        defs::{ButtonSprite, Label, PlaceTaken, SkinSprite, SpriteDef, ThemeColor, VerbDef},
        text::capitalised,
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
        let icon = rules.verb(verb).and_then(|def| def.icon).unwrap_or(Icon::Powers.id());
        named(icon, capitalised(rules.name_of(verb)), Intent::Verb(verb), applies)
    };
    let can = |verb| shown.items_for(rules, verb).next().is_some();
    let here = shown.hero.square;

    let quaff = verb(Verb::Quaff, shown.offers(rules, Verb::Quaff) || can(Verb::Quaff));
    let dip = verb(Verb::Dip, shown.offers(rules, Verb::Dip));
    let take = verb(Verb::Take, shown.square(here).is_some_and(|it| it.item.is_some()));
    let apt = aptest_verb(rules, shown).map(|it| verb(it, true));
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
        .chain(apt)
        .chain([menu])
        .collect();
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
    .chain(apt)
    .chain([menu])
    .collect()
}

/// Of the verbs that have no fixed button, the one that suits best: first one that a thing beside the hero answers,
/// then one that a carried item does, then one that always can be done. The latest to be defined wins a tie.
fn aptest_verb(rules: &Rules, shown: &Perception) -> Option<Verb> {
    let aptness = |def: &VerbDef| {
        let (verb, mut carried) = (def.verb(), shown.inventory.iter());
        let has_its_item =
            !def.takes.needs_an_item() || shown.items_for(rules, verb).next().is_some();
        match () {
            () if shown.offers(rules, verb) || shown.features_for(rules, verb).next().is_some() => {
                Some(2)
            }
            () if def.takes.place == PlaceTaken::Beside && def.rule.is_none() => None,
            () if carried.any(|entry| rules.items[entry.item.kind].on.has(verb)) => Some(1),
            () => (has_its_item && (def.rule.is_some() || def.takes.is_aimed())).then_some(0),
        }
    };
    let others = rules.verbs.values().filter(|def| !Verb::REQUIRED.contains(&def.verb()));
    others
        .filter_map(|def| Some((aptness(def)?, def.verb())))
        .max_by_key(|(aptness, _)| *aptness)
        .map(|(_, verb)| verb)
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
        icon: icon.id(),
        label: theme.rules.label(label).to_owned(),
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
    let (mut icon, icon_node) = theme.icon(button.icon, ART_SCALE);
    icon.color = if button.applies { Color::WHITE } else { Color::WHITE.with_alpha(0.25) };
    let node = Node {
        // The switch keeps its width, whichever way it reads.
        min_width: px(if button.icon == ButtonSprite::Fights.id() { 92 } else { 64 }),
        // A pack's verb may have any name.
        max_width: px(100),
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
