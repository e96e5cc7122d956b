//! The keys that apply now. Each is also a button.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::theme::Theme;
use crate::{
    game::{Action, PlayerAction, perception::Router},
    rules::{Rules, Stat, Verb},
    view::{
        Frame, Seat,
        dialog::{Dialog, Dialogs},
        input::{Errand, Intent, Looking, Overview, Picking},
        playback::Shown,
        scene::Lens,
        settings::Settings,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_hints.in_set(Frame::Draw));
}

/// About what one hint takes. The help has those that do not fit.
const WIDTH: f32 = 104.0;

#[derive(Component)]
pub(super) struct HintBar;

type Hint = (&'static str, Intent);

#[derive(SystemParam)]
struct Occasion<'w> {
    shown: Res<'w, Shown>,
    dialogs: Res<'w, Dialogs>,
    looking: Res<'w, Looking>,
    picking: Res<'w, Picking>,
    overview: Res<'w, Overview>,
    lens: Res<'w, Lens>,
}

impl Occasion<'_> {
    fn has_changed(&self) -> bool {
        let Self { shown, dialogs, looking, picking, overview, .. } = self;
        shown.is_changed()
            || dialogs.is_changed()
            || looking.is_changed()
            || picking.is_changed()
            || overview.is_changed()
    }

    fn hints(&self, rules: &Rules) -> Vec<Hint> {
        match self.dialogs.top() {
            Some(Dialog::Aim(_) | Dialog::Rebind(_)) => vec![("Back", Intent::Back)],
            Some(dialog) => in_a_menu(dialog),
            None if self.picking.0.is_some() => {
                vec![("Go there", Intent::Choose), ("Cancel", Intent::Back)]
            }
            None if self.looking.0.is_some() => {
                vec![("Walk there", Intent::Choose), ("Stop looking", Intent::Back)]
            }
            None if self.overview.0 => {
                vec![("Pick a place", Intent::Look), ("Close the map", Intent::Back)]
            }
            None => self.in_the_open(rules),
        }
    }

    fn in_the_open(&self, rules: &Rules) -> Vec<Hint> {
        let shown = &self.shown;
        let (here, in_a_descent) = (shown.hero.square, shown.floor.is_some());
        let can =
            |verb| shown.inventory.iter().any(|entry| rules.items[entry.item.kind].on.has(verb));
        let stairs = shown.leads_on(rules, here);
        let knows_a_way_on =
            || shown.known_squares().any(|(at, _)| shown.leads_on(rules, at) == Some(true));
        let hints = [
            (!in_a_descent || shown.offers(rules, Verb::Quaff), "Quaff", Intent::Quaff),
            (shown.offers(rules, Verb::Dip), "Dip", Intent::Dip),
            (
                shown.offers(rules, Verb::Sit),
                "Sit",
                Intent::Act(PlayerAction::Do(Action::new(Verb::Sit))),
            ),
            (
                shown.square(here).is_some_and(|known| known.item.is_some()),
                "Take",
                Intent::Act(PlayerAction::Do(Action::new(Verb::Take))),
            ),
            (
                in_a_descent && Router::new(rules, shown).safe_enemies().next().is_some(),
                "Fight",
                Intent::Run(Errand::Fight),
            ),
            (in_a_descent, "Explore", Intent::Run(Errand::Explore)),
            (stairs == Some(false), "Up", Intent::Run(Errand::Stairs { onward: false })),
            (
                in_a_descent && knows_a_way_on(),
                "Down",
                Intent::Run(Errand::Stairs { onward: true }),
            ),
            (
                in_a_descent && shown.stat(Stat::Hp) < shown.stat(Stat::MaxHp),
                "Rest",
                Intent::Run(Errand::Rest),
            ),
            (!in_a_descent, "Apply", Intent::Open(Dialog::Use(Verb::Apply))),
            (true, "Pack", Intent::Open(Dialog::Pack)),
            (in_a_descent, "Map", Intent::Overview),
            (true, "Powers", Intent::Open(Dialog::Powers)),
            (true, "Odds", Intent::SwitchOdds),
            (can(Verb::Zap), "Zap", Intent::Open(Dialog::Use(Verb::Zap))),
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
        apt.take(((self.lens.viewport.x / WIDTH) as usize).saturating_sub(always.len()))
            .chain(always)
            .collect()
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
    seat: Seat,
    occasion: Occasion,
    settings: Res<Settings>,
    bar: Single<Entity, With<HintBar>>,
    mut drawn: Local<Vec<(String, Hint)>>,
    mut width_and_seat: Local<(f32, bool)>,
    mut commands: Commands,
) {
    let now = (occasion.lens.viewport.x, seat.is_watching());
    let is_reset = std::mem::replace(&mut *width_and_seat, now) != now
        || settings.is_changed()
        || theme.rules.is_changed();
    if !is_reset && !occasion.has_changed() {
        return;
    }
    let hints: Vec<_> = if seat.is_watching() && occasion.dialogs.top().is_none() {
        seat.remote()
            .into_iter()
            .map(|(key, intent, label)| (key.to_owned(), (label, intent)))
            .collect()
    } else {
        occasion
            .hints(&theme.rules)
            .into_iter()
            .map(|hint| (settings.key_for(&hint.1).to_owned(), hint))
            .collect()
    };
    if hints == *drawn && !theme.rules.is_changed() {
        return;
    }
    commands.entity(*bar).despawn_children().with_children(|bar| {
        for (key, (label, intent)) in &hints {
            bar.spawn(theme.hint(key, label, intent.clone()));
        }
    });
    *drawn = hints;
}
