//! Names what is under the pointer, or under the keyboard's look cursor.

use bevy::{picking::hover::HoverMap, prelude::*, ui::UiGlobalTransform};

use super::slots::TooltipLayer;
use crate::{
    game::{Rulebook, perception::Sighting, world::KnownItem},
    rules::{
        Rules,
        defs::{EngineSprite, Label, ThemeColor},
        eval::FeatureFacts,
        odds::{approximate, percent_text},
        text::{capitalised, with_article},
    },
    view::{
        playback::Shown,
        state::{AimedPath, LookCursor, PointedSquare, SquarePrompt},
        system_order::ViewSystems,
        widgets::{TextStyle, Theme, column},
        world::{
            CameraView, DrawList, DrawSprite, FrameChoice, SQUARE, SheetLayer, Sheets, centre_of,
            depth,
        },
    },
};

/// Of a larger pile, the rest are counted.
const MOST_ITEMS_NAMED: usize = 8;
const WIDEST: f32 = 420.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (draw_cursor, draw_tooltip).in_set(ViewSystems::Draw));
}

/// On an icon, whose name and description show while the mouse or a finger is on it.
#[derive(Component)]
pub(crate) struct IconName(pub Vec<String>);

fn describe(rules: &Rules, shown: &Shown, square: IVec2, in_full: bool) -> Vec<String> {
    let detected =
        |class| rules.label_with(Label::Detected, &[&with_article(&rules.classes[class].name)]);
    let monster = shown.monster_at(square).map(|sighting| match sighting {
        Sighting::Seen(kind, health, mind) => {
            let moods = [
                (mind.asleep, rules.label(Label::MoodAsleep)),
                (mind.fleeing > 0, rules.label(Label::MoodFleeing)),
                (mind.hidden, rules.label(Label::MoodHiding)),
                (mind.tame, rules.label(Label::MoodTame)),
                (!mind.hostile && !mind.tame, rules.label(Label::MoodPeaceful)),
            ];
            let mood: String =
                moods.into_iter().filter_map(|(applies, word)| applies.then_some(word)).collect();
            rules.label_with(
                Label::MonsterHealth,
                &[&rules.monsters[kind].name, &mood, &health.hp, &health.max],
            )
        }
        Sighting::Class(class) => detected(class),
        Sighting::Presence => rules.label(Label::SomethingUnseen).to_owned(),
    });
    let known = shown.square(square).copied().unwrap_or_default();
    let mut items: Vec<_> =
        shown.pile_at(square).iter().rev().map(|it| it.item.describe(rules)).collect();
    if let Some(KnownItem::Class(class)) = known.item {
        items.insert(0, detected(class));
    }
    if items.len() > MOST_ITEMS_NAMED + 1 {
        let rest = items.split_off(MOST_ITEMS_NAMED).len();
        items.push(rules.label_with(Label::MoreItems, &[&rest]));
    }
    let hero = (in_full && square == shown.hero.square).then(|| rules.label(Label::You).to_owned());
    let way = shown.way_at(square);
    let leads_to = way
        .filter(|it| it.is_known || it.is_shut)
        .map(|it| rules.label_with(Label::LeadsTo, &[&it.name(rules)]))
        .unwrap_or_default();
    let feature =
        known.feature.map(|feature| format!("{}{leads_to}", rules.features[feature.kind].name));
    let blows = shown.hit_chances_at(rules, square).map(|(yours, its)| {
        let its = its.map_or(rules.label(Label::HasNoBlow).to_owned(), |its| {
            rules.label_with(Label::ItHitsYou, &[&percent_text(approximate(&its))])
        });
        rules.label_with(Label::YouHitIt, &[&percent_text(approximate(&yours)), &its])
    });
    let feature = feature.or(known.detected.map(detected));
    let refill = shown.spent_feature_at(rules, square).filter(|_| shown.floor.is_none());
    let refill = refill.map(|_| rules.label(Label::ClickToRefill).to_owned());
    let describer = shown.describer(rules);
    let foe = shown.monsters.iter().find(|it| it.square == square).and_then(|it| it.facts);
    // Only the first thing named is described, so that the box stays small.
    let about = match (foe, known.item, way, known.feature) {
        (Some(foe), ..) => describer.monster(foe),
        _ if monster.is_some() => Vec::new(),
        (_, Some(KnownItem::Seen(item)), ..) => shown.about_item(rules, item, false),
        (.., Some(way), _) => shown.about_way(rules, way),
        (.., Some(feature)) => describer.feature(FeatureFacts::blank(feature.kind)),
        _ => Vec::new(),
    };
    let mut names = [monster, blows].into_iter().flatten().chain(items).chain(feature);
    let first: Vec<_> = names.by_ref().take(1 + usize::from(foe.is_some())).collect();
    let mut lines: Vec<String> =
        hero.into_iter().chain(first).chain(about).chain(names).chain(refill).collect();
    if in_full {
        let memory = if shown.sees(square) { "" } else { rules.label(Label::Remembered) };
        lines.push(known.terrain.map_or(rules.label(Label::Unexplored).to_owned(), |id| {
            format!("{}{memory}", rules.terrains[id].name)
        }));
    }
    lines.iter().map(|line| capitalised(line)).collect()
}

fn draw_cursor(
    time: Res<Time>,
    sheets: Res<Sheets>,
    look_cursor: Res<LookCursor>,
    pointed: Res<PointedSquare>,
    (square_prompt, aimed): (Res<SquarePrompt>, Res<AimedPath>),
    rules: Res<Rulebook>,
    mut draw_list: ResMut<DrawList>,
) {
    for &square in square_prompt.0.iter().flat_map(|it| &it.options).chain(&aimed.0) {
        let gold = rules.color(ThemeColor::Gold.id()).with_alpha(0.2);
        draw_list.add(DrawSprite::plain(
            gold,
            centre_of(square),
            Vec2::splat(SQUARE - 2.0),
            depth::FLAT,
        ));
    }
    if let Some((square, sheet)) =
        look_cursor.0.or(pointed.0).zip(sheets.get(&EngineSprite::Cursor.id()))
    {
        let frame = sheet.frame(FrameChoice::Looping(time.elapsed_secs_wrapped()));
        draw_list.add(DrawSprite::of(
            sheet,
            frame,
            SheetLayer::Whole,
            centre_of(square),
            depth::MARKS,
        ));
    }
}

fn draw_tooltip(
    theme: Theme,
    shown: Res<Shown>,
    camera_view: Res<CameraView>,
    (look_cursor, pointed): (Res<LookCursor>, Res<PointedSquare>),
    (hovered, parents): (Res<HoverMap>, Query<&ChildOf>),
    icons: Query<(&IconName, &ComputedNode, &UiGlobalTransform)>,
    layer: Single<Entity, With<TooltipLayer>>,
    mut drawn: Local<(Vec<String>, Vec2)>,
    mut commands: Commands,
) {
    let describe =
        |square| match shown.is_changed() || look_cursor.is_changed() || pointed.is_changed() {
            true => describe(&theme.rules, &shown, square, look_cursor.0.is_some()),
            false => drawn.0.clone(),
        };
    let wanted = look_cursor
        .0
        .or(pointed.0)
        .map(|square| (describe(square), camera_view.to_viewport(centre_of(square))));
    // Bevy's `Hovered` follows only the mouse.
    let mut pointed_at = (hovered.values().flat_map(|hits| hits.keys()))
        .flat_map(|&node| [node].into_iter().chain(parents.iter_ancestors(node)));
    let icon = pointed_at.find_map(|it| icons.get(it).ok()).map(|(name, node, at)| {
        (name.0.clone(), (at.translation + node.size / 2.0) * node.inverse_scale_factor)
    });
    let wanted = icon.or(wanted).unwrap_or_default();
    if wanted == *drawn {
        return;
    }
    *drawn = wanted;
    let (lines, place) = &*drawn;
    let mut layer = commands.entity(*layer);
    if lines.is_empty() {
        layer.despawn_children();
        return;
    }
    // It opens towards the middle, so that it is never cut off.
    let (gap, far) = (SQUARE * camera_view.zoom * 0.6, camera_view.viewport - *place);
    let (left, right) =
        if place.x < far.x { (px(place.x + gap), auto()) } else { (auto(), px(far.x + gap)) };
    let (top, bottom) = if place.y < far.y { (px(place.y), auto()) } else { (auto(), px(far.y)) };
    let node = Node {
        position_type: PositionType::Absolute,
        left,
        right,
        top,
        bottom,
        max_width: px(WIDEST),
        ..column(2.0)
    };
    layer.despawn_children().with_children(|layer| {
        layer.spawn((Pickable::IGNORE, theme.plate(node))).with_children(|plate| {
            for (nth, line) in lines.iter().enumerate() {
                let (style, color) = if nth == 0 {
                    (TextStyle::Body, ThemeColor::Bright)
                } else {
                    (TextStyle::Small, ThemeColor::Plain)
                };
                plate.spawn((Pickable::IGNORE, theme.prose(line, style, color)));
            }
        });
    });
}
