//! The keys that apply now. Each is also a button.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::slots::HintBar;
use crate::{
    game::{PlayerAction, perception::Router},
    rules::{Rules, Stat, Verb, defs::AimKind},
    view::{
        intent::{AutoMove, Dialog, Intent},
        playback::Shown,
        screen::Screen,
        settings::Settings,
        state::{DialogStack, FloorMap, LookCursor, SquarePrompt},
        system_order::ViewSystems,
        widgets::{Theme, row},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_hints.in_set(ViewSystems::Draw));
}

/// That of one button.
const HEIGHT: f32 = 26.0;
/// The last hints always show. Earlier ones drop out of sight if there is no room, and the help has them.
const ALWAYS_SHOWN: usize = 2;

/// A button's label, and what it does.
type Hint = (&'static str, Intent);

/// What decides which hints the bar shows: the game, the open dialog and the cursors.
#[derive(SystemParam)]
struct HintContext<'w> {
    shown: Res<'w, Shown>,
    dialogs: Res<'w, DialogStack>,
    look_cursor: Res<'w, LookCursor>,
    square_prompt: Res<'w, SquarePrompt>,
    floor_map: Res<'w, FloorMap>,
}

impl HintContext<'_> {
    fn has_changed(&self) -> bool {
        let Self { shown, dialogs, look_cursor, square_prompt, floor_map, .. } = self;
        shown.is_changed()
            || dialogs.is_changed()
            || look_cursor.is_changed()
            || square_prompt.is_changed()
            || floor_map.is_changed()
    }

    fn hints(&self, rules: &Rules) -> Vec<Hint> {
        match self.dialogs.top() {
            Some(Dialog::Aim(AimKind::Direction, ..) | Dialog::Rebind(_)) => {
                vec![("Back", Intent::Back)]
            }
            Some(dialog) => in_a_menu(dialog),
            None if self.square_prompt.0.is_some() => {
                vec![("Go there", Intent::Choose), ("Cancel", Intent::Back)]
            }
            None if self.look_cursor.0.is_some() => {
                vec![("Walk there", Intent::Choose), ("Stop looking", Intent::Back)]
            }
            None if self.floor_map.0 => {
                vec![("Pick a place", Intent::Look), ("Close the map", Intent::Back)]
            }
            None => self.in_the_open(rules),
        }
    }

    fn in_the_open(&self, rules: &Rules) -> Vec<Hint> {
        let shown = &self.shown;
        let (here, in_a_descent) = (shown.hero.square, shown.floor.is_some());
        let can = |verb| shown.items_for(rules, verb).next().is_some();
        let stairs = shown.leads_on(rules, here);
        let knows_a_way_on =
            || shown.known_squares().any(|(at, _)| shown.leads_on(rules, at) == Some(true));
        let hints = [
            (!in_a_descent || shown.offers(rules, Verb::Quaff), "Quaff", Intent::Verb(Verb::Quaff)),
            (shown.offers(rules, Verb::Dip), "Dip", Intent::Verb(Verb::Dip)),
            (shown.offers(rules, Verb::Sit), "Sit", Intent::Verb(Verb::Sit)),
            (
                shown.square(here).is_some_and(|known| known.item.is_some()),
                "Take",
                Intent::Verb(Verb::Take),
            ),
            (
                in_a_descent && Router::new(rules, shown).enemies_safe_to_strike().next().is_some(),
                "Fight",
                Intent::AutoMove(AutoMove::Fight),
            ),
            (in_a_descent, "Explore", Intent::AutoMove(AutoMove::Explore)),
            (stairs == Some(false), "Up", Intent::AutoMove(AutoMove::Stairs { onward: false })),
            (
                in_a_descent && knows_a_way_on(),
                "Down",
                Intent::AutoMove(AutoMove::Stairs { onward: true }),
            ),
            (
                in_a_descent && shown.stat(Stat::Hp) < shown.stat(Stat::MaxHp),
                "Rest",
                Intent::AutoMove(AutoMove::Rest),
            ),
            (!in_a_descent, "Apply", Intent::Verb(Verb::Apply)),
            (true, "Pack", Intent::Open(Dialog::Inventory)),
            (in_a_descent, "Map", Intent::ToggleFloorMap),
            (true, "Powers", Intent::Open(Dialog::Powers)),
            (true, "Odds", Intent::SwitchOdds),
            (can(Verb::Zap), "Zap", Intent::Verb(Verb::Zap)),
            (true, "Wait", Intent::Act(PlayerAction::Wait)),
            (true, "Look", Intent::Look),
        ];
        let apt = hints
            .into_iter()
            .filter_map(|(applies, label, intent)| applies.then_some((label, intent)));
        let menu =
            if in_a_descent { ("Menu", Dialog::Pause) } else { ("Controls", Dialog::Controls) };
        let always =
            [menu, ("Help", Dialog::Help)].map(|(label, dialog)| (label, Intent::Open(dialog)));
        apt.chain(always).collect()
    }
}

fn in_a_menu(dialog: &Dialog) -> Vec<Hint> {
    let mut hints =
        vec![("Up", Intent::Cursor(-1)), ("Down", Intent::Cursor(1)), ("Choose", Intent::Choose)];
    if matches!(dialog, Dialog::Controls | Dialog::Settings) {
        hints.extend([("Less", Intent::Adjust(-1)), ("More", Intent::Adjust(1))]);
    }
    hints.extend(dialog.way_out().map(|label| (label, Intent::Back)));
    hints
}

fn draw_hints(
    theme: Theme,
    screen: Res<State<Screen>>,
    context: HintContext,
    settings: Res<Settings>,
    bar: Single<Entity, With<HintBar>>,
    mut drawn: Local<Vec<(String, Hint)>>,

    mut commands: Commands,
) {
    let is_reset = screen.is_changed() || settings.is_changed() || theme.rules.is_changed();
    if !is_reset && !context.has_changed() {
        return;
    }
    let hints: Vec<_> = if screen.is_watched() && context.dialogs.top().is_none() {
        screen
            .viewer_keys()
            .into_iter()
            .map(|(key, intent, label)| (key.to_owned(), (label, intent)))
            .collect()
    } else {
        context
            .hints(&theme.rules)
            .into_iter()
            .map(|hint| (settings.key_for(&hint.1).to_owned(), hint))
            .collect()
    };
    if hints == *drawn && !theme.rules.is_changed() {
        return;
    }
    commands.entity(*bar).despawn_children().with_children(|bar| {
        let mut group = |node: Node, hints: &[(String, Hint)]| {
            bar.spawn(node).with_children(|group| {
                for (key, (label, intent)) in hints {
                    group.spawn(theme.hint(key, label, intent.clone()));
                }
            });
        };
        let (optional, always) = hints.split_at(hints.len().saturating_sub(ALWAYS_SHOWN));
        // Those that do not fit wrap on to a second line, which is cut off.
        let one_line = Node {
            flex_wrap: FlexWrap::Wrap,
            flex_shrink: 1.0,
            min_width: px(0),
            height: px(HEIGHT),
            overflow: Overflow::clip(),
            ..row(4.0)
        };
        if !optional.is_empty() {
            group(one_line, optional);
        }
        group(row(4.0), always);
    });
    *drawn = hints;
}
