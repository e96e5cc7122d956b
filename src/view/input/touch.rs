//! Fingers. One taps to choose, rests to read, and swipes to turn pages. Two pinch to zoom.

use bevy::{input::touch::TouchPhase, picking::pointer::PointerId, prelude::*};

use super::press_queue::{PressQueue, QueuedPress, interrupt};
use crate::view::{
    intent::Intent,
    state::{OddsCursor, PointerKind},
    system_order::ViewSystems,
};

/// A finger that stays down for longer than this is reading.
const LONGEST_TAP_SECONDS: f32 = 0.4;
/// A slow frame counts for no more than this, so that it cannot turn a tap into a rest.
const LONGEST_FRAME_SECONDS: f32 = 0.1;
/// In logical pixels: how far a tap may slip, and how far a swipe must go.
const SLIP: f32 = 14.0;
const SWIPE: f32 = 48.0;
/// How much the gap between two fingers grows or shrinks for each step of zoom.
const PINCH: f32 = 1.35;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Finger>().add_systems(
        Update,
        (notice_pointer_kind, pinch, follow_finger)
            .chain()
            .before(interrupt)
            .in_set(ViewSystems::ReadInput),
    );
}

/// The finger that is down, if only one is.
#[derive(Resource, Default)]
pub(super) struct Finger(pub Option<FingerPress>);

/// Where a finger came down, and what it may turn out to mean.
pub(super) struct FingerPress {
    pub pointer: PointerId,
    pub from: Vec2,
    pub tap: Option<Intent>,
    /// What a swipe up does, and a swipe down.
    pub swipes: Option<[Intent; 2]>,
    pub seconds: f32,
}

fn notice_pointer_kind(
    (touches, buttons): (Res<Touches>, Res<ButtonInput<MouseButton>>),
    mut kind: ResMut<PointerKind>,
) {
    // Not until it lifts, since rows then change their height.
    if touches.any_just_released() {
        kind.set_if_neq(PointerKind::Finger);
    } else if buttons.get_just_released().next().is_some() {
        kind.set_if_neq(PointerKind::Mouse);
    }
}

/// Picking misses the release of a tap that begins and ends within one frame, so this reads the touches themselves.
fn follow_finger(
    time: Res<Time<Real>>,
    mut inputs: MessageReader<TouchInput>,
    mut finger: ResMut<Finger>,
    mut odds_cursor: ResMut<OddsCursor>,
    mut presses: ResMut<PressQueue>,
) {
    for input in
        inputs.read().filter(|it| matches!(it.phase, TouchPhase::Ended | TouchPhase::Canceled))
    {
        let lifted = finger.0.take_if(|it| it.pointer == PointerId::Touch(input.id));
        let is_quick = |it: &FingerPress| it.seconds <= LONGEST_TAP_SECONDS;
        let Some(press) = lifted.filter(|it| is_quick(it) && input.phase == TouchPhase::Ended)
        else {
            continue;
        };
        let intent = match (input.position - press.from, press.swipes) {
            (way, _) if way.length() <= SLIP => press.tap,
            (way, Some([up, _])) if way.y < -SWIPE => Some(up),
            (way, Some([_, down])) if way.y > SWIPE => Some(down),
            _ => None,
        };
        if let Some(intent) = intent {
            // A row's card would otherwise stay over what the tap shows.
            odds_cursor.set_if_neq(default());
            presses.0.push_back(QueuedPress::Click(intent.into()));
        }
    }
    if let Some(press) = &mut finger.0 {
        press.seconds += time.delta_secs().min(LONGEST_FRAME_SECONDS);
    }
}

fn pinch(
    touches: Res<Touches>,
    mut gap_at_last_step: Local<Option<f32>>,
    mut finger: ResMut<Finger>,
    mut presses: ResMut<PressQueue>,
) {
    let [first, second] = touches.iter().collect::<Vec<_>>()[..] else {
        return *gap_at_last_step = None;
    };
    finger.0 = None;
    let gap = first.position().distance(second.position());
    let before =
        gap_at_last_step.get_or_insert(first.start_position().distance(second.start_position()));
    if gap > *before * PINCH || gap < *before / PINCH {
        presses
            .0
            .push_back(QueuedPress::Click(Intent::Zoom(if gap > *before { 1 } else { -1 }).into()));
        *before = gap;
    }
}
