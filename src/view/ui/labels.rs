//! Text over the world, at full resolution: floating changes, captions, and detected classes.

use bevy::prelude::*;
use strum::VariantArray;

use super::{
    is_stale,
    theme::{Style, Theme},
};
use crate::{
    game::{
        GameEvent,
        grid::grid_squares,
        perception::{Perception, Sighting},
    },
    rules::{Attribute, Rules, Stat, defs::ThemeColor, text::capitalised},
    view::{
        Frame,
        effects::Staging,
        input::Overview,
        playback::{Presented, Shown},
        scene::{Lens, SQUARE, centre_of},
    },
};

const FLOAT_SECONDS: f32 = 1.1;
/// The room that a label is centred in.
const BOX: Vec2 = Vec2::new(300.0, 40.0);

pub(super) fn plugin(app: &mut App) {
    let rebuild =
        (float_changes, mark_detected.run_if(is_stale.or_eager(resource_changed::<Overview>)));
    app.add_systems(Update, (rebuild, write_captions, drift, pin).chain().in_set(Frame::Draw));
}

#[derive(Component)]
pub(super) struct LabelLayer;

/// The point of the world that a label sits on.
#[derive(Component)]
struct Pinned(Vec2);

#[derive(Component)]
struct Floating(Timer);

#[derive(Component)]
struct Detected;

#[derive(Component)]
struct Captioned;

fn label(layer: Entity, place: Vec2, content: impl Bundle) -> impl Bundle {
    let node = Node {
        position_type: PositionType::Absolute,
        width: px(BOX.x),
        height: px(BOX.y),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..default()
    };
    (Pinned(place), node, ChildOf(layer), children![content])
}

fn outlined(theme: &Theme, text: &str, color: Color) -> impl Bundle + use<> {
    let shadow = TextShadow {
        offset: Vec2::splat(1.5),
        color: theme.color(ThemeColor::Ink).with_alpha(color.alpha()),
    };
    (Text::new(text), theme.font(Style::Strong), TextColor(color), TextLayout::no_wrap(), shadow)
}

fn changes(
    rules: &Rules,
    before: &Perception,
    now: &Perception,
) -> Vec<(IVec2, String, ThemeColor)> {
    let mut changes = Vec::new();
    let mut note = |square, by: i64, unit: &str, least: i64, gain| {
        if by.abs() >= least {
            changes.push((
                square,
                format!("{by:+} {unit}"),
                if by > 0 { gain } else { ThemeColor::Warm },
            ));
        }
    };
    let stats = [
        (Stat::Gold, "gold", 1, ThemeColor::Gold),
        (Stat::Luck, "Luck", 1, ThemeColor::Good),
        (Stat::Xl, "level", 1, ThemeColor::Gold),
    ];
    for (stat, unit, least, gain) in stats {
        note(now.hero.square, now.stat(stat) - before.stat(stat), unit, least, gain);
    }
    // Healing by one and digesting go on all the time, and would be noise.
    let (hp, same_turn) = (
        now.stat(Stat::Hp) - before.stat(Stat::Hp),
        now.stat(Stat::Turn) == before.stat(Stat::Turn),
    );
    note(now.hero.square, hp, "HP", if hp > 0 { 2 } else { 1 }, ThemeColor::Good);
    if same_turn {
        note(
            now.hero.square,
            now.stat(Stat::Nutrition) - before.stat(Stat::Nutrition),
            "food",
            2,
            ThemeColor::Good,
        );
    }
    for &attribute in Attribute::VARIANTS {
        let by = now.hero.attributes.get(attribute) - before.hero.attributes.get(attribute);
        note(now.hero.square, by, &rules.attribute(attribute).name, 1, ThemeColor::Gold);
    }
    for monster in &now.monsters {
        let was = before.monsters.iter().find(|was| was.uid == monster.uid).map(|was| was.sighting);
        if let (Some(Sighting::Seen(_, was, _)), Sighting::Seen(_, is, _)) = (was, monster.sighting)
            && is.hp < was.hp
        {
            changes.push((monster.square, (is.hp - was.hp).to_string(), ThemeColor::Bright));
        }
    }
    for &(id, _) in now.hero.held.iter().filter(|(id, _)| !before.hero.has(*id)) {
        changes.push((
            now.hero.square,
            capitalised(&rules.intrinsics[id].name),
            ThemeColor::Arcane,
        ));
    }
    changes
}

fn float_changes(
    theme: Theme,
    shown: Res<Shown>,
    layer: Single<Entity, With<LabelLayer>>,
    floating: Query<&Pinned, With<Floating>>,
    mut events: MessageReader<Presented>,
    mut before: Local<Option<Perception>>,
    mut commands: Commands,
) {
    const LINE: f32 = 6.0;
    let began = events.read().filter(|event| ***event == GameEvent::Began).count() > 0;
    if !shown.is_changed() {
        return;
    }
    let Some(before) = before.replace((**shown).clone()).filter(|_| !began) else { return };
    let mut taken: Vec<Vec2> = floating.iter().map(|pinned| pinned.0).collect();
    for (square, text, shade) in changes(&theme.rules, &before, &shown) {
        let mut place = centre_of(square) + Vec2::Y * SQUARE;
        while taken
            .iter()
            .any(|other| (place - *other).abs().cmplt(Vec2::new(SQUARE / 2.0, LINE)).all())
        {
            place.y += LINE;
        }
        taken.push(place);
        let timer = Timer::from_seconds(FLOAT_SECONDS, TimerMode::Once);
        commands.spawn((
            Floating(timer),
            label(*layer, place, outlined(&theme, &text, theme.color(shade))),
        ));
    }
}

fn drift(
    time: Res<Time>,
    mut floating: Query<(Entity, &mut Floating, &mut Pinned, &Children)>,
    mut texts: Query<(&mut TextColor, &mut TextShadow)>,
    mut commands: Commands,
) {
    for (entity, mut floating, mut pinned, children) in &mut floating {
        pinned.0.y += SQUARE * time.delta_secs();
        if floating.0.tick(time.delta()).is_finished() {
            commands.entity(entity).despawn();
        } else if let Some((mut color, mut shadow)) =
            children.first().and_then(|&text| texts.get_mut(text).ok())
        {
            let alpha = (floating.0.fraction_remaining() * 4.0).min(1.0);
            color.0.set_alpha(alpha);
            shadow.color.set_alpha(alpha);
        }
    }
}

/// What the map of the floor names.
fn landmarks<'a>(
    rules: &'a Rules,
    shown: &'a Perception,
) -> impl Iterator<Item = (IVec2, &'a str)> {
    let stairs =
        grid_squares(shown.size).filter_map(|at| Some((at, &*shown.floor_beyond(rules, at)?.name)));
    stairs.filter(|(at, _)| *at != shown.hero.square).chain([(shown.hero.square, "You")])
}

fn mark_detected(
    theme: Theme,
    overview: Res<Overview>,
    shown: Res<Shown>,
    layer: Single<Entity, With<LabelLayer>>,
    old: Query<Entity, With<Detected>>,
    mut commands: Commands,
) {
    old.iter().for_each(|mark| commands.entity(mark).despawn());
    for (square, name) in landmarks(&theme.rules, &shown).filter(|_| overview.0) {
        let shade = if square == shown.hero.square { ThemeColor::Bright } else { ThemeColor::Gold };
        commands.spawn((
            Detected,
            label(
                *layer,
                centre_of(square - IVec2::Y * 2) - Vec2::Y * 8.0,
                (
                    theme.plate(
                        Node { padding: UiRect::axes(px(6), px(2)), ..default() },
                        ThemeColor::Ink,
                        ThemeColor::Ink,
                    ),
                    children![theme.text(name, Style::Strong, shade)],
                ),
            ),
        ));
    }
    let squares = grid_squares(shown.size);
    for (square, class) in squares.filter_map(|at| Some((at, shown.detected_at(at)?))) {
        let shade =
            if shown.monster_at(square).is_some() { ThemeColor::Arcane } else { ThemeColor::Gold };
        let node = Node {
            width: px(28),
            height: px(28),
            align_items: AlignItems::Center,
            justify_content: JustifyContent::Center,
            ..default()
        };
        let symbol = theme.text(theme.rules.classes[class].symbol, Style::Strong, shade);
        let mark = (theme.plate(node, ThemeColor::Panel, shade), children![symbol]);
        commands.spawn((Detected, label(*layer, centre_of(square), mark)));
    }
}

fn write_captions(
    theme: Theme,
    staging: Res<Staging>,
    layer: Single<Entity, With<LabelLayer>>,
    old: Query<Entity, With<Captioned>>,
    mut commands: Commands,
) {
    old.iter().for_each(|caption| commands.entity(caption).despawn());
    for caption in &staging.captions {
        commands.spawn((
            Captioned,
            label(*layer, caption.place, outlined(&theme, &caption.text, caption.color.into())),
        ));
    }
}

/// What is detected beyond the viewport waits at its edge, in the right direction.
fn pin(lens: Res<Lens>, mut labels: Query<(&Pinned, &mut Node, Has<Detected>)>) {
    const MARGIN: f32 = 18.0;
    for (pinned, mut node, stays_in_view) in &mut labels {
        let mut offset = lens.to_viewport(pinned.0) - lens.viewport / 2.0;
        if stays_in_view {
            offset /= (offset.abs() / (lens.viewport / 2.0 - MARGIN).max(Vec2::ONE))
                .max_element()
                .max(1.0);
        }
        let corner = offset + (lens.viewport - BOX) / 2.0;
        let placed = Node { left: px(corner.x), top: px(corner.y), ..node.clone() };
        node.set_if_neq(placed);
    }
}
