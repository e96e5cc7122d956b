//! Carries out one press a frame, so that each is read against what the one before it did.

use bevy::{ecs::system::SystemParam, input::keyboard::Key, prelude::*};

use super::{
    Intent, Looking, Overview, Picking, Press, Presses, keys,
    travel::{Errand, Journey},
};
use crate::{
    game::{Action, Aim, Answer, Control, Direction, PlayerAction, Rulebook, grid::grid_index},
    rules::{Setting, Verb},
    view::{
        Seat,
        dialog::{Dialog, Dialogs, OpenMenu},
        playback::{Playback, Shown},
        reload::Choice,
        settings::Settings,
        ui::{Bet, FaultBanner, OddsPage, Stake},
    },
};

#[derive(SystemParam)]
pub(super) struct Hands<'w, 's> {
    seat: Seat<'w>,
    settings: ResMut<'w, Settings>,
    overview: ResMut<'w, Overview>,
    commands: Commands<'w, 's>,
    rules: Res<'w, Rulebook>,
    shown: Res<'w, Shown>,
    menu: Res<'w, OpenMenu>,
    dialogs: ResMut<'w, Dialogs>,
    looking: ResMut<'w, Looking>,
    picking: ResMut<'w, Picking>,
    journey: ResMut<'w, Journey>,
    stake: ResMut<'w, Stake>,
    odds_page: ResMut<'w, OddsPage>,
    banner: ResMut<'w, FaultBanner>,
    actions: MessageWriter<'w, PlayerAction>,
}

pub(super) fn decide(
    mut presses: ResMut<Presses>,
    mut playback: ResMut<Playback>,
    mut hands: Hands,
) {
    // A key that skipped an animation still counts, unless it was pressed in ignorance of danger.
    if std::mem::take(&mut playback.alarmed) {
        presses.0.clear();
    }
    while let Some(press) = presses.0.pop_front() {
        hands.journey.stop();
        let intent = match (press, &hands.menu.0) {
            (Press::Click(intent), _) => Some(intent),
            (Press::Key(key), _) if let Some(intent) = keys::anywhere(&key) => Some(intent),
            // Space is pressed over and over to explore, and must not answer for the player.
            (Press::Key(key), Some(menu))
                if key.logical_key == Key::Space
                    && menu.typed.is_none()
                    && hands.dialogs.is_asking() =>
            {
                None
            }
            (Press::Key(key), Some(menu)) => {
                keys::in_a_menu(&key, menu, hands.dialogs.cursor(), &hands.settings)
            }
            (Press::Key(key), None) if hands.seat.is_watching() => {
                keys::while_watching(&key, &hands.seat)
            }
            (Press::Key(key), None) => keys::in_the_open(&key, &hands.settings),
        };
        let typing = matches!(intent, Some(Intent::Type(_) | Intent::Erase));
        match intent {
            Some(intent) if hands.picking.0.is_some() => hands.pick(intent),
            Some(intent) => hands.carry_out(intent),
            None => {}
        }
        // Letters need no fresh menu between them, so a fast typist is never left waiting.
        if !(typing && presses.0.front().is_some_and(Press::is_text)) {
            break;
        }
    }
}

impl Hands<'_, '_> {
    fn carry_out(&mut self, intent: Intent) {
        let asking = self.dialogs.is_asking();
        match intent {
            // A watcher only watches, whatever is clicked.
            Intent::Act(_) | Intent::ClickSquare(_) | Intent::Run(_) if self.seat.is_watching() => {
            }
            Intent::Open(dialog) if self.seat.is_watching() && dialog != Dialog::Scenes => {}
            Intent::Open(Dialog::Controls) if self.shown.floor.is_some() => {
                self.carry_out(Intent::Open(Dialog::Pause))
            }
            Intent::Remote(remote) => self.commands.queue(remote),
            Intent::Go(go) => self.commands.queue(go),
            Intent::GoUnsaved(go) => self.commands.queue(|world: &mut World| go.regardless(world)),
            Intent::Run(_) | Intent::Overview if asking => {}
            Intent::Run(errand) => self.set_out(errand),
            Intent::Overview => {
                self.dialogs.close_all();
                self.overview.0 ^= true;
            }
            Intent::Zoom(by) => {
                self.overview.0 = false;
                self.settings.zoom = Settings::nudge(&Settings::ZOOMS, self.settings.zoom, by);
            }
            Intent::Prefer(settings) => self.prefer(*settings),
            Intent::Act(action) => {
                self.dialogs.close_all();
                self.act(action);
            }
            Intent::Tweak(action) => self.act(action),
            Intent::Step(direction) => self.step(direction),
            Intent::Quaff if self.shown.offers(&self.rules, Verb::Quaff) => {
                self.carry_out(Intent::Act(PlayerAction::Quaff))
            }
            Intent::Quaff => self.open(Dialog::Use(Verb::Quaff)),
            Intent::Dip => self.open(Dialog::Dip),
            Intent::Look => {
                self.dialogs.close_all();
                self.looking.0 = self.looking.0.xor(Some(self.shown.hero.square));
            }
            Intent::ClickSquare(square) => self.click(square),
            Intent::SwitchOdds => self.stake.switch(&self.rules, &self.shown),
            Intent::NextStaked => self.stake.select_next(&self.rules, &self.shown),
            Intent::TurnOdds(by) => self.odds_page.0 += by,
            Intent::MoreFaults => self.banner.turn_page(),
            Intent::Mods(Choice::Browse) if self.seat.screening.is_some() => {}
            Intent::Mods(choice) => {
                if choice == Choice::Browse && !asking {
                    self.open(Dialog::Mods);
                }
                self.commands.queue(choice);
            }
            Intent::HideFaults => *self.banner = FaultBanner::Hidden,

            // The side panel stays clickable, but nothing in it may bury a question.
            Intent::Open(dialog) if asking && !dialog.is_question() => {}
            Intent::Open(dialog) => self.open(dialog),
            Intent::Back => self.back(),
            Intent::Cursor(by) => {
                let rows = self.menu.0.as_ref().map_or(0, |menu| menu.rows.len());
                self.dialogs.move_cursor(by, rows);
            }
            Intent::Choose if self.menu.0.is_none() => {
                self.looking.0.take().into_iter().for_each(|square| self.click(square))
            }
            Intent::Choose => self.carry_out(Intent::ChooseRow(self.dialogs.cursor())),
            Intent::ChooseRow(row) => {
                self.dialogs.point_at(row);
                self.menu
                    .row(row)
                    .and_then(|row| row.choose.clone())
                    .into_iter()
                    .for_each(|intent| self.carry_out(intent));
            }
            Intent::Adjust(by) => {
                let adjust =
                    self.menu.row(self.dialogs.cursor()).and_then(|row| row.adjust.clone());
                adjust
                    .into_iter()
                    .for_each(|[less, more]| self.carry_out(if by < 0 { less } else { more }));
            }
            Intent::Type(more) => self.dialogs.edit(|text| text.push_str(&more)),
            Intent::Erase => self
                .dialogs
                .edit(|text| text.truncate(text.floor_char_boundary(text.len().saturating_sub(1)))),
            Intent::Retype(whole) => self.dialogs.edit(|text| *text = whole),
        }
    }

    fn set_out(&mut self, errand: Errand) {
        self.dialogs.close_all();
        (self.overview.0, self.looking.0) = (false, None);
        self.journey.begin(errand);
    }

    fn prefer(&mut self, settings: Settings) {
        if settings.fruit != self.settings.fruit && !settings.fruit.is_empty() {
            self.actions
                .write(PlayerAction::Control(Control::Set(Setting::Fruit(settings.fruit.clone()))));
        }
        if matches!(self.dialogs.top(), Some(Dialog::Rebind(_) | Dialog::Fruit(_))) {
            self.dialogs.close();
        }
        *self.settings = settings;
    }

    /// While the game waits for a square, nothing else can be done.
    fn pick(&mut self, intent: Intent) {
        let answer = match (intent, self.looking.0) {
            (Intent::Step(direction), _) => return self.step(direction),
            (Intent::ClickSquare(square), _) | (Intent::Choose, Some(square)) => {
                Answer::Square(square)
            }
            (Intent::Back, _) => Answer::No,
            _ => return,
        };
        let options = self.picking.0.as_deref().unwrap_or_default();
        if !matches!(answer, Answer::Square(square) if !options.is_empty() && !options.contains(&square))
        {
            self.picking.0 = None;
            self.act(PlayerAction::Answer(answer));
        }
    }

    fn act(&mut self, action: PlayerAction) {
        match action {
            PlayerAction::Do(tried) | PlayerAction::Control(Control::Force(tried, _)) => {
                match (tried.verb, tried.item, tried.aim) {
                    (Verb::Quaff | Verb::Sit, None, _) => self.stake.bet = Bet::Quaff,
                    (Verb::Eat, Some(food), None) => *self.stake = Bet::Eat.on(food),
                    (Verb::Dip, Some(item), _) => *self.stake = Bet::Dip.on(item),
                    (_, Some(ball), Some(Aim::Symbol(_))) => *self.stake = Bet::Gaze.on(ball),
                    _ => {}
                }
            }
            PlayerAction::Drop(_) => self.journey.note_handled(&self.shown),
            _ => {}
        }
        self.looking.set_if_neq(Looking(None));
        self.overview.set_if_neq(Overview(false));
        self.actions.write(action);
    }

    fn step(&mut self, direction: Direction) {
        match self.looking.0.map(|square| square + direction.offset()) {
            Some(square) if grid_index(self.shown.size, square).is_some() => {
                self.looking.0 = Some(square)
            }
            Some(_) => {}
            None => self.act(PlayerAction::Move(direction)),
        }
    }

    fn click(&mut self, square: IVec2) {
        let shown = &self.shown;
        let underfoot = shown.square(square).is_some_and(|known| known.item.is_some());
        // A fountain is taller than its square, and its upper half is what people click on.
        let below = square + IVec2::Y;
        let is_fountain = |at| {
            shown
                .square(at)
                .and_then(|known| known.feature)
                .is_some_and(|it| self.rules.features[it.kind].fountain)
        };
        let bare = shown.monster_at(square).is_none() && !underfoot && square != shown.hero.square;
        let square =
            if bare && is_fountain(below) && shown.beside.is_none() { below } else { square };
        match Direction::of(square - shown.hero.square) {
            _ if square == shown.hero.square => {
                let on_stairs =
                    shown.floor_beyond(&self.rules, square).map(|_| PlayerAction::TakeStairs);
                self.act(
                    underfoot
                        .then_some(PlayerAction::Do(Action::new(Verb::Take)))
                        .or(on_stairs)
                        .unwrap_or(PlayerAction::Wait),
                )
            }
            _ if shown.beside.as_ref().is_some_and(|(at, _)| *at == square) => {
                self.open(Dialog::Fountain)
            }
            Some(direction) => self.act(PlayerAction::Move(direction)),
            None => self.set_out(Errand::Square(square)),
        }
    }

    fn open(&mut self, dialog: Dialog) {
        let showing = self.seat.gallery.as_ref().filter(|_| dialog == Dialog::Scenes);
        self.dialogs.open(dialog);
        self.dialogs.point_at(showing.map_or(0, |gallery| gallery.index));
        // It would cover the menu.
        self.banner.set_if_neq(FaultBanner::Hidden);
    }

    fn back(&mut self) {
        if *self.banner != FaultBanner::Hidden {
            *self.banner = FaultBanner::Hidden;
        } else if let Some(instead) = self.dialogs.top().and_then(Dialog::instead_of_closing) {
            instead.into_iter().for_each(|intent| self.carry_out(intent));
        } else if self.dialogs.top().is_none() && self.looking.0.is_none() && !self.overview.0 {
            self.carry_out(Intent::Open(Dialog::Pause));
        } else {
            self.overview.0 = false;
            if self.dialogs.top() == Some(&Dialog::Use(Verb::Eat)) {
                self.stake.bet = Bet::Quaff;
            }
            self.dialogs.close();
            self.looking.0 = None;
        }
    }
}
