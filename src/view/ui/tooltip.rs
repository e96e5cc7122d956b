//! Names what is under the pointer, or under the keyboard's look cursor.

use bevy::prelude::*;

use super::theme::{Style, Theme, column};
use crate::{
    game::{Rulebook, perception::Sighting, world::KnownItem},
    rules::{
        Rules,
        defs::{EngineSprite, ThemeColor},
        odds::{approximate, percent_text},
        text::{capitalised, with_article},
    },
    view::{
        Frame,
        input::{Hovered, Looking, Picking},
        playback::Shown,
        scene::{Dab, Layer, Lens, Painter, SQUARE, Sheets, centre_of, depth},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (draw_cursor, draw_tooltip).in_set(Frame::Draw));
}

#[derive(Component)]
pub(super) struct Tooltip;

fn describe(rules: &Rules, shown: &Shown, square: IVec2, in_full: bool) -> Vec<String> {
    let detected = |class| format!("{}, detected", with_article(&rules.classes[class].name));
    let monster = shown.monster_at(square).map(|sighting| match sighting {
        Sighting::Seen(kind, health, mind) => {
            let moods = [
                (mind.asleep, ", asleep"),
                (mind.fleeing > 0, ", fleeing"),
                (mind.hidden, ", hiding"),
                (mind.tame, ", tame"),
                (!mind.hostile && !mind.tame, ", peaceful"),
            ];
            let mood: String =
                moods.into_iter().filter_map(|(applies, word)| applies.then_some(word)).collect();
            format!("{}{mood} ({} / {} HP)", rules.monsters[kind].name, health.hp, health.max)
        }
        Sighting::Class(class) => detected(class),
        Sighting::Presence => "something unseen".to_owned(),
    });
    let known = shown.square(square).copied().unwrap_or_default();
    let item = known.item.map(|item| match item {
        KnownItem::Seen(item) => item.describe(rules),
        KnownItem::Class(class) => detected(class),
    });
    let hero = (in_full && square == shown.hero.square).then(|| "you".to_owned());
    let leads_to =
        shown.floor_beyond(rules, square).map(|to| format!(", to {}", to.name)).unwrap_or_default();
    let feature =
        known.feature.map(|feature| format!("{}{leads_to}", rules.features[feature.kind].name));
    let blows = shown.blows_at(rules, square).map(|(yours, its)| {
        let its = its.map_or("it has no blow".to_owned(), |its| {
            format!("it hits you {}", percent_text(approximate(&its)))
        });
        format!("you hit it {} · {its}", percent_text(approximate(&yours)))
    });
    let feature = feature.or(known.detected.map(detected));
    let mut lines: Vec<String> =
        [hero, monster, blows, item, feature].into_iter().flatten().collect();
    if in_full {
        let memory = if shown.sees(square) { "" } else { ", remembered" };
        lines.push(
            known.terrain.map_or("unexplored".to_owned(), |id| {
                format!("{}{memory}", rules.terrains[id].name)
            }),
        );
    }
    lines.iter().map(|line| capitalised(line)).collect()
}

fn draw_cursor(
    time: Res<Time>,
    sheets: Res<Sheets>,
    looking: Res<Looking>,
    hovered: Res<Hovered>,
    picking: Res<Picking>,
    rules: Res<Rulebook>,
    mut painter: ResMut<Painter>,
) {
    for &square in picking.0.iter().flatten() {
        let gold = rules.color(ThemeColor::Gold.id()).with_alpha(0.2);
        painter.add(Dab::plain(gold, centre_of(square), Vec2::splat(SQUARE - 2.0), depth::FLAT));
    }
    if let Some((square, sheet)) =
        looking.0.or(hovered.0).zip(sheets.get(&EngineSprite::Cursor.id()))
    {
        let frame = sheet.looping(time.elapsed_secs_wrapped());
        painter.add(Dab::of(sheet, frame, Layer::Whole, centre_of(square), depth::MARKS));
    }
}

fn draw_tooltip(
    theme: Theme,
    shown: Res<Shown>,
    lens: Res<Lens>,
    (looking, hovered): (Res<Looking>, Res<Hovered>),
    layer: Single<Entity, With<Tooltip>>,
    mut drawn: Local<(Vec<String>, Vec2)>,
    mut commands: Commands,
) {
    let describe = |square| match shown.is_changed() || looking.is_changed() || hovered.is_changed()
    {
        true => describe(&theme.rules, &shown, square, looking.0.is_some()),
        false => drawn.0.clone(),
    };
    let wanted = looking
        .0
        .or(hovered.0)
        .map(|square| (describe(square), lens.to_viewport(centre_of(square))));
    let wanted = wanted.unwrap_or_default();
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
    let (gap, far) = (SQUARE * lens.zoom * 0.6, lens.viewport - *place);
    let (left, right) =
        if place.x < far.x { (px(place.x + gap), auto()) } else { (auto(), px(far.x + gap)) };
    let (top, bottom) = if place.y < far.y { (px(place.y), auto()) } else { (auto(), px(far.y)) };
    let node = Node {
        position_type: PositionType::Absolute,
        left,
        right,
        top,
        bottom,
        padding: UiRect::axes(px(9), px(5)),
        ..column(2.0)
    };
    layer.despawn_children().with_children(|layer| {
        layer.spawn(theme.plate(node, ThemeColor::Panel, ThemeColor::Edge)).with_children(
            |plate| {
                for (nth, line) in lines.iter().enumerate() {
                    plate.spawn(theme.text(
                        line,
                        Style::Body,
                        if nth == 0 { ThemeColor::Bright } else { ThemeColor::Faint },
                    ));
                }
            },
        );
    });
}
