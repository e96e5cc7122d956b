//! The hero's portrait, health, food, attributes and intrinsics.

use bevy::prelude::*;
use strum::VariantArray;

use super::{
    gauges::{gauge, gauges_of_the_rules},
    slots::StatusPanel,
    tooltip::IconName,
};
use crate::{
    game::perception::Perception,
    rules::{
        Attribute, Stat, Tone,
        defs::{
            EngineFormula, EngineSprite, IconSprite, IntrinsicDef, IntrinsicSource, Label,
            SkinSprite, ThemeColor,
        },
        eval::ExprEvaluator,
        text::capitalised,
    },
    view::{
        intent::{Dialog, Intent},
        playback::{Shown, shown_or_rules_changed},
        system_order::ViewSystems,
        widgets::{ART_SCALE, Skin, TextStyle, Theme, centred, color_of, column, row, stretchy},
    },
};

/// As many emblems as fit on their line. The Intrinsics page has the rest.
const MAX_EMBLEMS: usize = 7;
/// Beyond this many, the names of passing conditions would crowd out a menu.
const MAX_CONDITIONS: usize = 4;
const PORTRAIT_SIDE: f32 = 60.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_status.run_if(shown_or_rules_changed).in_set(ViewSystems::Draw));
}

fn draw_status(
    theme: Theme,
    shown: Res<Shown>,
    panel: Single<Entity, With<StatusPanel>>,
    mut commands: Commands,
) {
    commands.entity(*panel).despawn_children().with_children(|panel| {
        panel.spawn(row(8.0)).with_children(|top| {
            top.spawn(portrait(&theme, &shown));
            let node = Node {
                flex_direction: FlexDirection::Column,
                align_items: AlignItems::Stretch,
                ..stretchy()
            };
            top.spawn(node).with_children(|lines| draw_gauges(lines, &theme, &shown));
        });
        draw_attributes(panel, &theme, &shown);
        panel.spawn(row(8.0)).with_children(|line| {
            line.spawn((
                Intent::Open(Dialog::Intrinsics),
                Node { column_gap: px(0), ..stretchy() },
            ))
            .with_children(|it| draw_emblems(it, &theme, &shown));
            draw_figures(line, &theme, &shown);
        });
        draw_conditions(panel, &theme, &shown);
    });
}

fn portrait(theme: &Theme, shown: &Perception) -> impl Bundle + use<> {
    let rules = &*theme.rules;
    // A hero with no role looks like the role whose sprite she has.
    let role = shown.facts.hero.role.map(|id| &rules.roles[id]);
    let role =
        role.or_else(|| rules.roles.values().find(|it| it.sprite == EngineSprite::Hero.id()));
    let own = role.map_or(EngineSprite::Hero.id(), |it| it.portrait.unwrap_or(it.sprite));
    let sprite = shown.hero.form.map_or(own, |form| rules.monsters[form.kind].sprite);
    (
        Skin(SkinSprite::Portrait),
        centred(PORTRAIT_SIDE + 8.0),
        children![theme.icon_within(sprite, PORTRAIT_SIDE)],
    )
}

fn draw_gauges(lines: &mut ChildSpawnerCommands, theme: &Theme, shown: &Perception) {
    let rules = &*theme.rules;
    let role =
        shown.facts.hero.role.map_or(rules.label(Label::NoRole), |role| &rules.roles[role].name);
    let name = shown
        .hero
        .form
        .map_or(role.to_owned(), |form| capitalised(&rules.monsters[form.kind].name));
    let level = shown.stat(Stat::Xl);
    let standing = rules.label_with(Label::Standing, &[&rules.label(shown.hero.alignment), &level]);
    lines.spawn((
        row(4.0),
        children![
            (stretchy(), children![theme.fitted(&name, TextStyle::Title, ThemeColor::Gold, false)]),
            theme.text(standing, TextStyle::Small, ThemeColor::Plain),
        ],
    ));
    let (hp, max, food) =
        (shown.stat(Stat::Hp), shown.stat(Stat::MaxHp), shown.stat(Stat::Nutrition));
    lines.spawn(gauge(
        theme,
        IconSprite::Health.id(),
        [hp, 0, max],
        ThemeColor::Bad.id(),
        format!("{hp}/{max}"),
    ));
    gauges_of_the_rules(lines, theme, shown, false);
    let full = rules.hunger.values().map(|state| state.from).max().unwrap_or(1);
    let hunger = rules.hunger_at(food).map(|state| state.name.clone()).unwrap_or_default();
    lines.spawn(gauge(
        theme,
        IconSprite::Food.id(),
        [food, 0, full],
        ThemeColor::Warm.id(),
        hunger,
    ));
    if shown.floor.is_some() {
        let (points, needed) = (shown.stat(Stat::Experience), rules.experience_for(level + 1));
        lines.spawn(gauge(
            theme,
            IconSprite::Experience.id(),
            [points, 0, needed],
            ThemeColor::Accent.id(),
            format!("{points}/{needed}"),
        ));
    }
}

fn draw_attributes(panel: &mut ChildSpawnerCommands, theme: &Theme, shown: &Perception) {
    let node = Node {
        justify_content: JustifyContent::SpaceBetween,
        flex_wrap: FlexWrap::Wrap,
        ..row(0.0)
    };
    panel.spawn(node).with_children(|line| {
        for &attribute in Attribute::VARIANTS {
            let value = shown.facts.hero.attributes[attribute as usize];
            let is_drained = value < shown.hero.attributes.peak(attribute);
            let text = theme.rules.attribute(attribute).written(value)
                + if is_drained { "↓" } else { "" };
            line.spawn((
                row(4.0),
                children![
                    theme.text(theme.rules.label(attribute), TextStyle::Small, ThemeColor::Faint),
                    theme.text(
                        text,
                        TextStyle::Small,
                        if is_drained { ThemeColor::Warm } else { ThemeColor::Bright }
                    ),
                ],
            ));
        }
    });
}

/// Gold, armour class and Luck.
fn draw_figures(line: &mut ChildSpawnerCommands, theme: &Theme, shown: &Perception) {
    let rules = &*theme.rules;
    let ac =
        ExprEvaluator::peek(rules, shown.facts.clone(), rules.formula(EngineFormula::ArmourClass));
    let figure = |icon: IconSprite, text: String, color| {
        (
            row(4.0),
            children![theme.icon(icon.id(), ART_SCALE), theme.text(text, TextStyle::Small, color)],
        )
    };
    line.spawn((
        column(0.0),
        children![
            figure(IconSprite::Gold, shown.stat(Stat::Gold).to_string(), ThemeColor::Gold),
            figure(
                IconSprite::Armour,
                rules.label_with(Label::ArmourClass, &[&ac]),
                ThemeColor::Plain
            ),
        ],
    ));
    line.spawn(figure(
        IconSprite::Luck,
        rules.label_with(Label::LuckFigure, &[&format!("{:+}", shown.stat(Stat::Luck))]),
        ThemeColor::Good,
    ));
}

/// Whether an intrinsic is named in words: it will pass, it does harm, or it has no emblem.
fn is_a_condition(def: &IntrinsicDef, source: IntrinsicSource) -> bool {
    matches!(source, IntrinsicSource::Timed(_)) || def.tone == Tone::Bad || def.emblem.is_none()
}

fn draw_emblems(line: &mut ChildSpawnerCommands, theme: &Theme, shown: &Perception) {
    let held = shown.hero.held.iter().map(|&(id, source)| (&theme.rules.intrinsics[id], source));
    let lasting: Vec<_> =
        held.filter(|&(def, source)| !is_a_condition(def, source)).map(|(def, _)| def).collect();
    let room = if lasting.len() > MAX_EMBLEMS - 1 { MAX_EMBLEMS - 2 } else { lasting.len() };
    for (def, emblem) in lasting.iter().take(room).filter_map(|def| Some((def, def.emblem?))) {
        line.spawn((
            IconName([def.name.clone()].into_iter().chain(def.about.clone()).collect()),
            theme.icon_within(emblem, 32.0),
        ));
    }
    if lasting.len() > room {
        line.spawn(theme.text(
            format!("+{}", lasting.len() - room),
            TextStyle::Small,
            ThemeColor::Plain,
        ));
    }
}

fn draw_conditions(panel: &mut ChildSpawnerCommands, theme: &Theme, shown: &Perception) {
    let rules = &*theme.rules;
    let mut held: Vec<_> =
        shown.hero.held.iter().map(|&(id, source)| (&rules.intrinsics[id], source)).collect();
    held.retain(|&(def, source)| is_a_condition(def, source));
    held.sort_by_key(|&(def, source)| (def.tone != Tone::Bad, std::cmp::Reverse(source)));
    let form = shown.hero.form.map(|form| {
        (None, rules.label_with(Label::InThisShape, &[&form.turns]), ThemeColor::Arcane)
    });
    let named = held.iter().take(MAX_CONDITIONS).map(|&(def, source)| {
        let name = def.short.as_ref().unwrap_or(&def.name);
        let text = if let IntrinsicSource::Timed(turns) = source {
            format!("{name} {turns}")
        } else {
            name.clone()
        };
        (def.emblem.or(def.icon), text, color_of(def.tone))
    });
    let more = (held.len() > MAX_CONDITIONS)
        .then(|| (None, format!("+{}", held.len() - MAX_CONDITIONS), ThemeColor::Plain));
    let badges: Vec<_> = form.into_iter().chain(named).chain(more).collect();
    if badges.is_empty() {
        return;
    }
    let node = Node { flex_wrap: FlexWrap::Wrap, ..row(10.0) };
    panel.spawn((Intent::Open(Dialog::Intrinsics), node)).with_children(|line| {
        for (icon, text, color) in badges {
            line.spawn(row(2.0)).with_children(|badge| {
                if let Some(icon) = icon {
                    badge.spawn(theme.icon_within(icon, 32.0));
                }
                badge.spawn(theme.text(text, TextStyle::Small, color));
            });
        }
    });
}
