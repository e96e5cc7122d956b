//! The newcomer's tour of the Hall: one short hint at a time, each pointing at what to try next.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::slots::TourSlot;
use crate::{
    game::{Control, PlayerAction, Rulebook, autopilot::AutoMove, world::KnownItem},
    rules::{
        Id, Rules, Setting, Situation,
        defs::{
            FeatureDef, IconSprite, IntrinsicDuration, ItemDef, Label, ThemeColor, TourGoal,
            TourStopDef,
        },
        situation::Gamble,
    },
    view::{
        intent::{Dialog, HallCommand, Intent, OddsSelection},
        playback::{Playback, Shown},
        screen::{IdleReel, Screen},
        settings::Settings,
        state::{DialogStack, LookCursor, SeenOutcomes, TourHint},
        system_order::ViewSystems,
        widgets::{BlocksClicks, Hoverable, TextStyle, Theme, column, row},
        world::{DrawList, DrawSprite, SheetLayer, Sheets, centre_of, depth},
    },
};

pub(super) fn plugin(app: &mut App) {
    let draw =
        draw_hint.run_if(resource_changed::<TourHint>.or_eager(resource_changed::<Rulebook>));
    app.init_resource::<TourProgress>()
        .add_systems(Update, (advance, point, draw, draw_arrow).chain().in_set(ViewSystems::Draw));
}

/// How many of the tour's stops are behind the player.
#[derive(Resource, Default)]
struct TourProgress(usize);

fn is_wanted(settings: &Settings) -> bool {
    settings.tips && !settings.tips_seen.contains(TourHint::TIP_ID)
}

fn square_with(shown: &Shown, kind: Id<ItemDef>) -> Option<IVec2> {
    let mut squares = shown.known_squares();
    squares
        .find(|(_, it)| matches!(it.item, Some(KnownItem::Seen(item)) if item.kind == kind))
        .map(|(at, _)| at)
}

fn nearest_with(shown: &Shown, kind: Id<FeatureDef>) -> Option<IVec2> {
    let squares =
        shown.known_squares().filter(|(_, it)| it.feature.is_some_and(|it| it.kind == kind));
    squares.map(|(at, _)| at).min_by_key(|at| at.distance_squared(shown.hero.square))
}

/// A stop is passed once its goal is met, or can no longer be.
fn advance(
    (rules, shown, playback): (Res<Rulebook>, Res<Shown>, Res<Playback>),
    (screen, idle_reel, dialogs): (Res<State<Screen>>, Option<Res<IdleReel>>, Res<DialogStack>),
    seen: Res<SeenOutcomes>,
    mut progress: ResMut<TourProgress>,
    mut settings: ResMut<Settings>,
) {
    if !is_wanted(&settings) {
        return progress.0 = 0;
    }
    let is_at_rest = **screen == Screen::Play && shown.floor.is_none() && !playback.is_busy();
    let is_met = |stop: &&TourStopDef| match stop.goal {
        TourGoal::See(_, outcome) => seen.contains(&outcome),
        TourGoal::Gain(_, id) => seen.contains(&IntrinsicDuration::Permanent.outcome(id)),
        TourGoal::Take(kind) => {
            is_at_rest && (shown.facts.hero.carries(kind) || square_with(&shown, kind).is_none())
        }
        TourGoal::Tread(kind) => {
            is_at_rest && nearest_with(&shown, kind).is_none_or(|at| at == shown.hero.square)
        }
        TourGoal::Tidy => {
            is_at_rest
                && shown.known_squares().all(|(at, _)| shown.spent_feature_at(&rules, at).is_none())
        }
        TourGoal::Browse => {
            dialogs.top() == Some(&Dialog::Intrinsics)
                || **screen == Screen::Gallery && idle_reel.is_none()
        }
    };
    progress.0 += rules.tour.values().skip(progress.0).take_while(is_met).count();
    if progress.0 > 0 && rules.tour.values().nth(progress.0).is_none() {
        settings.tips_seen.insert(TourHint::TIP_ID.to_owned());
    }
}

fn point(
    (rules, shown, playback): (Res<Rulebook>, Res<Shown>, Res<Playback>),
    (screen, settings, progress): (Res<State<Screen>>, Res<Settings>, Res<TourProgress>),
    (dialogs, look_cursor, selection): (Res<DialogStack>, Res<LookCursor>, Res<OddsSelection>),
    mut hint: ResMut<TourHint>,
) {
    let is_in_the_hall = **screen == Screen::Play && shown.floor.is_none();
    let stop =
        rules.tour.values().nth(progress.0).filter(|_| is_in_the_hall && is_wanted(&settings));
    let is_clear = !playback.is_busy() && dialogs.top().is_none() && look_cursor.0.is_none();
    hint.set_if_neq(match stop {
        Some(stop) if is_clear => hint_for(&rules, &shown, *selection, stop.goal),
        _ => TourHint { is_touring: stop.is_some(), ..default() },
    });
}

/// An outcome is pointed at in its row, or if another table is in sight, at its table's tab.
fn hint_for(rules: &Rules, shown: &Shown, selection: OddsSelection, goal: TourGoal) -> TourHint {
    let button = |intent: Intent| TourHint {
        is_touring: true,
        action: Some(intent.clone()),
        button: Some(intent),
        square: None,
    };
    let row = |table, outcome| {
        let own = Gamble::of_table(rules, &rules.tables[table]);
        let stage = |selection| Intent::Hall(HallCommand::Stage(Box::new(selection), outcome));
        match own.is_like(selection.gamble, rules)
            && own.script(rules) == selection.gamble.script(rules)
        {
            true => button(stage(selection)),
            false => TourHint {
                action: Some(stage(own.into())),
                ..button(Intent::from(OddsSelection::from(own)))
            },
        }
    };
    match goal {
        TourGoal::See(table, outcome) => row(table, outcome),
        TourGoal::Gain(table, id) => row(table, IntrinsicDuration::Permanent.outcome(id)),
        TourGoal::Take(kind) => {
            let square = square_with(shown, kind);
            let action = square.map(|it| Intent::AutoMove(AutoMove::Fetch(it)));
            TourHint { is_touring: true, action, button: None, square }
        }
        TourGoal::Tread(kind) => {
            let tread = Control::Try(None, Situation(vec![Setting::Feature(kind)]));
            let action = Some(Intent::Act(PlayerAction::Control(tread)));
            TourHint { is_touring: true, action, button: None, square: nearest_with(shown, kind) }
        }
        TourGoal::Tidy => button(Intent::Hall(HallCommand::Tidy)),
        TourGoal::Browse => button(Intent::Hall(HallCommand::WatchTheGallery)),
    }
}

fn draw_hint(
    theme: Theme,
    (hint, progress, settings): (Res<TourHint>, Res<TourProgress>, Res<Settings>),
    slot: Single<Entity, With<TourSlot>>,
    mut commands: Commands,
) {
    let rules = &*theme.rules;
    let mut slot = commands.entity(*slot);
    slot.despawn_children();
    let Some(stop) = rules.tour.values().nth(progress.0).filter(|_| hint.action.is_some()) else {
        return;
    };
    let key = |label, intent: Intent| {
        theme.hint(&settings.keymap(rules).key_for(&intent), rules.label(label), intent)
    };
    let place =
        rules.label_with(Label::TourStop, &[&(progress.0 + 1), &rules.tour.values().count()]);
    let is_at_a_row = matches!(hint.button, Some(Intent::Hall(HallCommand::Stage(..))));
    let footer = Node {
        flex_wrap: FlexWrap::Wrap,
        justify_content: JustifyContent::SpaceBetween,
        ..row(4.0)
    };
    let skip = theme.text(rules.label(Label::SkipTheTour), TextStyle::Small, ThemeColor::Plain);
    slot.with_child((
        (BlocksClicks, theme.plate(column(2.0))),
        children![
            theme.prose(
                settings.keymap(rules).with_keys_named(&stop.text),
                TextStyle::Body,
                ThemeColor::Bright
            ),
            (
                footer,
                Children::spawn((
                    Spawn(theme.text(place, TextStyle::Small, ThemeColor::Accent)),
                    Spawn(key(Label::ShowMe, Intent::AutoMove(AutoMove::Explore))),
                    SpawnIter(
                        is_at_a_row.then(|| key(Label::PickARow, Intent::Choose)).into_iter()
                    ),
                    Spawn((
                        Hoverable,
                        Intent::Hall(HallCommand::SkipTheTour),
                        row(0.0),
                        children![skip]
                    )),
                ))
            ),
        ],
    ));
}

/// An arrow that bobs over the square that the hint is about.
fn draw_arrow(
    time: Res<Time>,
    (hint, sheets, settings): (Res<TourHint>, Res<Sheets>, Res<Settings>),
    mut draw_list: ResMut<DrawList>,
) {
    let Some((square, sheet)) = hint.square.zip(sheets.get(&IconSprite::Arrow.id())) else {
        return;
    };
    let bob =
        if settings.reduced_motion { 0.0 } else { 2.0 * (time.elapsed_secs_wrapped() * 6.0).sin() };
    let arrow = DrawSprite::of(
        sheet,
        0,
        SheetLayer::Whole,
        centre_of(square) + Vec2::Y * (20.0 + bob),
        depth::MARKS,
    );
    draw_list.add(DrawSprite { radians: -FRAC_PI_2, ..arrow });
}
