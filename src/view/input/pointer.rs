//! The mouse and fingers, through Bevy's picking. Events bubble up to the interface's root, which observes them.

use std::f32::consts::FRAC_PI_4;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    press_queue::{PressQueue, QueuedPress},
    touch::{Finger, FingerPress},
    wheel::Wheel,
};
use crate::{
    game::{Direction, grid::grid_index},
    view::{
        hud::{InterfaceRoot, OddsPanel},
        intent::Intent,
        menus::OpenMenu,
        playback::Shown,
        screen::IdleReel,
        state::{DialogStack, PointedSquare},
        system_order::ViewSystems,
        widgets::{BlocksClicks, NodeArea},
        world::{CameraView, square_at},
    },
};

/// How far, in logical pixels, a finger on a panel may miss a button and still press it.
const FINGER_REACH: f32 = 18.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PointerOnWorld>()
        .add_observer(|added: On<Add, InterfaceRoot>, mut commands: Commands| {
            commands.entity(added.entity).observe(on_press).observe(on_move).observe(on_scroll);
        })
        .add_systems(
            Update,
            update_pointed_square
                .after(ViewSystems::ReadInput)
                .before(ViewSystems::Decide)
                .run_if(resource_exists::<Shown>),
        );
}

/// Where in the window the pointer is, while it is over the world and no key has been pressed since it moved.
#[derive(Resource, Default)]
struct PointerOnWorld(Option<Vec2>);

/// What the pointer is on.
enum PointerTarget<'a> {
    Button(&'a Intent),
    World,
    Panel,
}

/// Finds what a node under the pointer is part of, and which square lies at a point of the window.
#[derive(SystemParam)]
struct PointerTargets<'w, 's> {
    parents: Query<'w, 's, &'static ChildOf>,
    nodes: Query<
        'w,
        's,
        (Option<&'static Intent>, Has<BlocksClicks>, Has<InterfaceRoot>, Has<OddsPanel>),
    >,
    buttons: Query<'w, 's, (&'static Intent, NodeArea)>,
    camera_view: Res<'w, CameraView>,
    scale: Res<'w, UiScale>,
    menu: Res<'w, OpenMenu>,
    shown: Option<Res<'w, Shown>>,
}

impl PointerTargets<'_, '_> {
    fn lineage(&self, node: Entity) -> impl Iterator<Item = (Option<&Intent>, bool, bool, bool)> {
        [node]
            .into_iter()
            .chain(self.parents.iter_ancestors(node))
            .filter_map(|it| self.nodes.get(it).ok())
    }

    fn of(&self, node: Entity) -> PointerTarget<'_> {
        let target = self.lineage(node).find_map(|found| match found {
            (Some(intent), ..) => Some(PointerTarget::Button(intent)),
            (_, blocks_clicks, is_the_world, _) => blocks_clicks
                .then_some(PointerTarget::Panel)
                .or(is_the_world.then_some(PointerTarget::World)),
        });
        target.unwrap_or(PointerTarget::Panel)
    }

    /// What a press is on. A finger that just misses a button on a panel is taken to be on it.
    fn of_press(&self, press: &On<Pointer<Press>>) -> PointerTarget<'_> {
        let target = self.of(press.original_event_target());
        if !(press.pointer_id.is_touch() && matches!(target, PointerTarget::Panel)) {
            return target;
        }
        let point = press.pointer_location.position / self.scale.0;
        let areas = self.buttons.iter().map(|(intent, area)| (intent, area.rect()));
        let gaps = (areas.filter(|(_, it)| !it.is_empty()))
            .map(|(intent, it)| (intent, point.distance(point.clamp(it.min, it.max))));
        gaps.filter(|(_, gap)| gap * self.scale.0 <= FINGER_REACH)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(target, |(intent, _)| PointerTarget::Button(intent))
    }

    /// What a swipe up, and a swipe down, do when they begin on this node.
    fn swipes_on(&self, node: Entity) -> Option<[Intent; 2]> {
        if self.is_in_the_odds_panel(node) {
            return Some([1, -1].map(Intent::TurnOdds));
        }
        let page = self.menu.0.as_ref()?.page() as isize;
        Some([page, -page].map(Intent::Cursor))
    }

    fn is_in_the_odds_panel(&self, node: Entity) -> bool {
        self.lineage(node).any(|(.., is_the_odds_panel)| is_the_odds_panel)
    }

    /// While a menu asks for a direction, the row for the one that points most nearly at a point of the window.
    fn row_aimed_at(&self, point: Vec2) -> Option<usize> {
        let menu = self.menu.0.as_ref().filter(|it| it.on_direction.is_some())?;
        let way =
            (self.square_at(point)? - self.shown.as_ref()?.hero.square).as_vec2().try_normalize();
        let nearest = way.and_then(|way| {
            Direction::of(
                Vec2::from_angle((way.to_angle() / FRAC_PI_4).round() * FRAC_PI_4)
                    .round()
                    .as_ivec2(),
            )
        });
        menu.rows.iter().position(|row| row.aims == nearest)
    }

    fn square_at(&self, point: Vec2) -> Option<IVec2> {
        let square = square_at(self.camera_view.to_world(point / self.scale.0));
        grid_index(self.shown.as_ref()?.size, square).map(|_| square)
    }
}

fn on_press(
    press: On<Pointer<Press>>,
    targets: PointerTargets,
    idle_reel: Option<Res<IdleReel>>,
    (mut dialogs, mut on_world): (ResMut<DialogStack>, ResMut<PointerOnWorld>),
    (mut finger, mut presses): (ResMut<Finger>, ResMut<PressQueue>),
) {
    let (node, from) = (press.original_event_target(), press.pointer_location.position);
    let intent = match (press.button, targets.of_press(&press), dialogs.top()) {
        _ if idle_reel.is_some() => Some(Intent::Back),
        (PointerButton::Secondary, ..) => Some(Intent::Back),
        (PointerButton::Primary, PointerTarget::Button(intent), _) => Some(intent.clone()),
        (PointerButton::Primary, PointerTarget::World, _)
            if let Some(row) = targets.row_aimed_at(from) =>
        {
            Some(Intent::ChooseRow(row))
        }
        // A stray click closes a dialog, but must not answer a question.
        (PointerButton::Primary, PointerTarget::World, Some(dialog)) => {
            (!dialog.is_question()).then_some(Intent::Back)
        }
        (PointerButton::Primary, PointerTarget::World, None) => {
            targets.square_at(from).map(Intent::ClickSquare)
        }
        _ => None,
    };
    if press.pointer_id.is_touch() {
        // A finger may only be asking what this is. `touch.rs` waits for it to lift.
        let (pointer, swipes) = (press.pointer_id, targets.swipes_on(node));
        finger.0 = Some(FingerPress { pointer, from, tap: intent, swipes, seconds: 0.0 });
        point_at(node, from, &targets, &mut dialogs, &mut on_world);
    } else {
        presses.0.extend(intent.map(Box::new).map(QueuedPress::Click));
    }
}

fn on_move(
    moved: On<Pointer<Move>>,
    targets: PointerTargets,
    mut dialogs: ResMut<DialogStack>,
    mut on_world: ResMut<PointerOnWorld>,
) {
    let (node, point) = (moved.original_event_target(), moved.pointer_location.position);
    point_at(node, point, &targets, &mut dialogs, &mut on_world);
}

/// Moves a menu's cursor, or the cursor on the map, to what is under the pointer.
fn point_at(
    node: Entity,
    point: Vec2,
    targets: &PointerTargets,
    dialogs: &mut ResMut<DialogStack>,
    on_world: &mut PointerOnWorld,
) {
    let target = targets.of(node);
    on_world.0 = matches!(target, PointerTarget::World).then_some(point);
    let row = match target {
        PointerTarget::Button(&Intent::ChooseRow(row)) => Some(row),
        PointerTarget::World => targets.row_aimed_at(point),
        _ => None,
    };
    if let Some(row) = row
        && dialogs.cursor() != row
    {
        dialogs.point_at(row);
    }
}

fn on_scroll(
    scroll: On<Pointer<Scroll>>,
    targets: PointerTargets,
    dialogs: Res<DialogStack>,
    time: Res<Time<Real>>,
    mut wheel: Local<Wheel>,
    mut presses: ResMut<PressQueue>,
) {
    let Some(up) = wheel.turn(scroll.y, scroll.unit, time.elapsed()) else { return };
    let node = scroll.original_event_target();
    let intent = match targets.of(node) {
        _ if targets.is_in_the_odds_panel(node) => Intent::TurnOdds(-up),
        _ if dialogs.top().is_some() => Intent::Cursor(-up),
        PointerTarget::World => Intent::Zoom(up),
        _ => return,
    };
    presses.0.push_back(QueuedPress::Click(intent.into()));
}

/// Runs every frame, since the camera may move under a pointer that is still.
fn update_pointed_square(
    targets: PointerTargets,
    dialogs: Res<DialogStack>,
    (presses, touches): (Res<PressQueue>, Res<Touches>),
    mut exits: MessageReader<CursorLeft>,
    mut on_world: ResMut<PointerOnWorld>,
    mut pointed: ResMut<PointedSquare>,
) {
    let has_pressed_a_key = presses.0.iter().any(|press| matches!(press, QueuedPress::Key(_)));
    if exits.read().count() > 0
        || touches.any_just_released()
        || touches.any_just_canceled()
        || has_pressed_a_key
        || dialogs.top().is_some()
    {
        on_world.0 = None;
    }
    pointed.set_if_neq(PointedSquare(on_world.0.and_then(|point| targets.square_at(point))));
}
