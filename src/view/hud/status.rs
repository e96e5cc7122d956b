//! The hero's health, food, attributes and intrinsics.

use bevy::prelude::*;
use strum::VariantArray;

use super::slots::{Footnote, StatusPanel};
use crate::{
    rules::{
        Attribute, Stat,
        defs::{EngineFormula, IntrinsicSource, ThemeColor},
        eval::ExprEvaluator,
        text::{Named, capitalised},
    },
    view::{
        intent::{Dialog, Intent},
        playback::{Shown, shown_or_rules_changed},
        system_order::ViewSystems,
        widgets::{TextStyle, Theme, color_of, column, row, stretchy},
    },
};

/// Beyond this many, badges of intrinsics would crowd out the odds.
const MAX_BADGES: usize = 5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (draw_status, draw_footnote).run_if(shown_or_rules_changed).in_set(ViewSystems::Draw),
    );
}

fn draw_status(
    theme: Theme,
    shown: Res<Shown>,
    panel: Single<Entity, With<StatusPanel>>,
    mut commands: Commands,
) {
    let rules = &*theme.rules;
    commands.entity(*panel).despawn_children().with_children(|panel| {
        let role = shown.facts.hero.role.map_or("Wanderer", |role| &rules.roles[role].name);
        let role = shown
            .hero
            .form
            .map_or(role.to_owned(), |form| capitalised(&rules.monsters[form.kind].name));
        let standing = format!(
            "Level {} · {}",
            shown.stat(Stat::Xl),
            capitalised(shown.hero.alignment.name())
        );
        panel.spawn((
            row(0.0),
            children![
                (stretchy(), children![theme.text(role, TextStyle::Title, ThemeColor::Bright)]),
                theme.text(standing, TextStyle::Small, ThemeColor::Faint),
            ],
        ));
        if let Some(floor) = shown.floor.and_then(|id| rules.floors.get(id)) {
            let experience = format!(
                "XP {} / {}",
                shown.stat(Stat::Experience),
                rules.experience_for(shown.stat(Stat::Xl) + 1)
            );
            panel.spawn((
                row(0.0),
                children![
                    (
                        stretchy(),
                        children![theme.text(&floor.name, TextStyle::Body, ThemeColor::Accent)]
                    ),
                    theme.text(experience, TextStyle::Small, ThemeColor::Faint),
                ],
            ));
        }
        let (hp, max, food) =
            (shown.stat(Stat::Hp), shown.stat(Stat::MaxHp), shown.stat(Stat::Nutrition));
        panel.spawn(gauge(
            &theme,
            "HP",
            hp as f32 / max as f32,
            ThemeColor::Bad,
            format!("{hp} / {max}"),
        ));
        let full = rules.hunger.values().map(|state| state.from).max().unwrap_or(1).max(1);
        let hunger = rules.hunger_at(food).map(|state| state.name.clone()).unwrap_or_default();
        panel.spawn(gauge(&theme, "Food", food as f32 / full as f32, ThemeColor::Warm, hunger));
        panel
            .spawn(Node { justify_content: JustifyContent::SpaceBetween, ..row(0.0) })
            .with_children(|figures| {
                for &attribute in Attribute::VARIANTS {
                    let value = shown.facts.hero.attributes[attribute as usize];
                    let drained = value < shown.hero.attributes.peak(attribute);
                    let text = rules.attribute(attribute).written(value)
                        + if drained { "↓" } else { "" };
                    figures.spawn(figure(
                        &theme,
                        &capitalised(attribute.name()),
                        text,
                        if drained { ThemeColor::Warm } else { ThemeColor::Bright },
                    ));
                }
                figures.spawn(figure(
                    &theme,
                    "Luck",
                    format!("{:+}", shown.stat(Stat::Luck)),
                    ThemeColor::Bright,
                ));
                let ac = ExprEvaluator::peek(
                    rules,
                    shown.facts.clone(),
                    rules.formula(EngineFormula::ArmourClass),
                );
                figures.spawn(figure(&theme, "AC", ac.to_string(), ThemeColor::Bright));
            });
        let node = Node { flex_wrap: FlexWrap::Wrap, row_gap: px(4), ..row(5.0) };
        panel.spawn((Intent::Open(Dialog::Intrinsics), node)).with_children(|badges| {
            if let Some(form) = shown.hero.form {
                badges.spawn(badge(
                    &theme,
                    format!("◔ In this shape {}", form.turns),
                    ThemeColor::Arcane,
                ));
            }
            let mut held = shown.hero.held.to_vec();
            held.sort_by_key(|&(_, source)| std::cmp::Reverse(source));
            for &(id, source) in held.iter().take(MAX_BADGES) {
                let def = &rules.intrinsics[id];
                let name = def.short.as_ref().unwrap_or(&def.name);
                let text = match source {
                    IntrinsicSource::Timed(turns) => format!("◔ {name} {turns}"),
                    IntrinsicSource::Item(_) | IntrinsicSource::Form(_) => format!("◇ {name}"),
                    IntrinsicSource::Role | IntrinsicSource::Permanent => format!("◆ {name}"),
                };
                badges.spawn(badge(&theme, text, color_of(def.tone)));
            }
            if held.len() > MAX_BADGES {
                badges.spawn(badge(
                    &theme,
                    format!("+{}", held.len() - MAX_BADGES),
                    ThemeColor::Plain,
                ));
            }
        });
    });
}

fn gauge(
    theme: &Theme,
    name: &str,
    share: f32,
    color: ThemeColor,
    reading: String,
) -> impl Bundle + use<> {
    let level =
        Node { width: percent(100.0 * share.clamp(0.0, 1.0)), height: percent(100), ..default() };
    (
        row(4.0),
        children![
            (
                Node { width: px(34), ..default() },
                theme.text(name, TextStyle::Small, ThemeColor::Faint)
            ),
            (
                Node { height: px(13), ..stretchy() },
                theme.fill(ThemeColor::Ink),
                children![(level, theme.fill(color))]
            ),
            (
                Node { min_width: px(60), justify_content: JustifyContent::End, ..row(0.0) },
                children![theme.text(reading, TextStyle::Small, ThemeColor::Bright)]
            ),
        ],
    )
}

fn figure(theme: &Theme, name: &str, value: String, color: ThemeColor) -> impl Bundle + use<> {
    let node = Node { align_items: AlignItems::Center, ..column(1.0) };
    (
        node,
        children![
            theme.text(name, TextStyle::Small, ThemeColor::Faint),
            theme.text(value, TextStyle::Strong, color)
        ],
    )
}

fn badge(theme: &Theme, text: String, color: ThemeColor) -> impl Bundle + use<> {
    let node =
        Node { padding: UiRect::axes(px(8), px(3)), border_radius: BorderRadius::MAX, ..default() };
    (node, theme.fill(ThemeColor::Raised), children![theme.text(text, TextStyle::Small, color)])
}

fn draw_footnote(
    theme: Theme,
    shown: Res<Shown>,
    panel: Single<Entity, With<Footnote>>,
    mut commands: Commands,
) {
    let place = if shown.stat(Stat::Town) == 0 { "Depth" } else { "Town, depth" };
    let text = format!(
        "{place} {} · Turn {} · Seed {}",
        shown.stat(Stat::Depth),
        shown.stat(Stat::Turn),
        shown.hero.seed
    );
    commands.entity(*panel).despawn_children().insert(children![
        (stretchy(), children![theme.text(text, TextStyle::Small, ThemeColor::Faint)]),
        theme.text(format!("$ {}", shown.stat(Stat::Gold)), TextStyle::Small, ThemeColor::Gold),
    ]);
}
