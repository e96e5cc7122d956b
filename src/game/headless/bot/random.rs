//! The bot that takes random actions, to find bugs.

use super::tally::BotTally;
use crate::{
    game::{
        actions::{Action, Aim, Answer, PlayerAction, Prompt},
        grid::{Direction, grid_squares},
        perception::Perception,
        playthrough::Playthrough,
    },
    rules::{
        Item, Rules, Stat, Verb,
        defs::{AimKind, ItemsTaken, PlaceTaken},
        eval::Dice,
    },
};

/// Of a hundred actions, how many may be something other than a step.
const NOT_STEPS: u64 = 40;

pub(super) fn choose(
    game: &mut Playthrough,
    dice: &mut Dice,
    tally: &mut BotTally,
) -> PlayerAction {
    if let Some(prompt) = game.prompt().cloned() {
        return PlayerAction::Answer(
            answer(&game.rules(), &game.known(), &prompt, dice).unwrap_or(Answer::No),
        );
    }
    let (direction, roll) = (Direction::ALL[dice.below(8) as usize], dice.below(100));
    // Most steps are taken without a look round, for speed, and so go uncounted.
    if roll >= NOT_STEPS {
        return PlayerAction::Move(direction);
    }
    let (rules, known) = (game.rules(), game.known());
    let action = other_action(&rules, &known, roll, direction, dice)
        .unwrap_or(PlayerAction::Move(direction));
    tally.note(&rules, &known, &action);
    action
}

fn other_action(
    rules: &Rules,
    known: &Perception,
    roll: u64,
    direction: Direction,
    dice: &mut Dice,
) -> Option<PlayerAction> {
    let here = known.hero.square;
    match roll {
        0..20 if known.square(here).is_some_and(|it| it.item.is_some()) => {
            Some(PlayerAction::Do(Action::new(Verb::Take)))
        }
        0..30 if known.way_at(here).is_some() => Some(PlayerAction::TakeStairs),
        0..10 if known.offers(rules, Verb::Sit) => Some(PlayerAction::Do(Action::new(Verb::Sit))),
        0..10 if !known.beside.is_empty() => Some(PlayerAction::Quaff),
        10..20 if !known.beside.is_empty() => {
            dice.one_of(&known.inventory).map(|it| PlayerAction::Do(Action::on(Verb::Dip, it.uid)))
        }
        30..35 => handle_an_item(rules, known, direction, dice),
        35 => match dice.below(8) {
            0 => Some(PlayerAction::Do(Action::new(Verb::Pray))),
            1 => Some(PlayerAction::Do(
                Action::new(Verb::Donate).aimed(Aim::Gold(known.stat(Stat::Gold))),
            )),
            2 => any_verb(rules, known, direction, dice),
            _ => dice.one_of(&known.hero.held).map(|(id, _)| {
                PlayerAction::Do(Action::new(Verb::Invoke).aimed(Aim::Intrinsic(id)))
            }),
        },
        36.. => Some(PlayerAction::Wait),
        _ => None,
    }
}

/// Any verb that the rules define, with whatever it takes.
fn any_verb(
    rules: &Rules,
    known: &Perception,
    direction: Direction,
    dice: &mut Dice,
) -> Option<PlayerAction> {
    let verb = dice.one_of(&Vec::from_iter(rules.all_verbs()))?;
    let (takes, mut item) = (rules.takes(verb), || dice.one_of(&known.inventory).map(|it| it.uid));
    let aim = match takes.place {
        _ if takes.items == ItemsTaken::Two => item().map(Aim::Item),
        _ if takes.gold => Some(Aim::Gold(known.stat(Stat::Gold))),
        PlaceTaken::Direction => Some(Aim::Direction(direction)),
        _ => None,
    };
    Some(Action { verb, item: item().filter(|_| takes.needs_an_item()), aim }.into())
}

fn handle_an_item(
    rules: &Rules,
    known: &Perception,
    direction: Direction,
    dice: &mut Dice,
) -> Option<PlayerAction> {
    let (entry, other) = (dice.one_of(&known.inventory)?, dice.one_of(&known.inventory)?);
    let (def, item) = (&rules.items[entry.item.kind], entry.uid);
    let verb = match dice.one_of(&Vec::from_iter(def.on.verbs())) {
        _ if dice.below(8) == 0 => return Some(PlayerAction::Drop(item)),
        Some(verb) if def.slot.is_none() || dice.below(2) != 0 => verb,
        _ => return Some(Action::on(Verb::Equip, item).into()),
    };
    let aim = entry.item.aim_for(rules, verb).and_then(|kind| match kind {
        AimKind::Choice => def.first_choice().map(Aim::Choice),
        AimKind::Direction => Some(Aim::Direction(direction)),
        AimKind::Item | AimKind::SecondItem => Some(Aim::Item(other.uid)),
        AimKind::Gold => Some(Aim::Gold(known.stat(Stat::Gold))),
    });
    Some(Action { verb, item: Some(item), aim }.into())
}

fn answer(rules: &Rules, known: &Perception, prompt: &Prompt, dice: &mut Dice) -> Option<Answer> {
    match prompt {
        _ if dice.below(4) == 0 => None,
        Prompt::Confirm(_) => Some(Answer::Yes),
        Prompt::Symbol(_) => Some(Answer::Symbol(char::from(b' ' + dice.below(95) as u8))),
        Prompt::Wish => {
            dice.one_of(&Vec::from_iter(rules.items.values().map(Item::plain))).map(Answer::Wish)
        }
        Prompt::Form(options) => dice.one_of(options).map(Answer::Form),
        Prompt::Question(question) => dice.one_of(&question.replies()).map(Answer::Reply),
        Prompt::Square(options) | Prompt::Target(_, options) => dice
            .one_of(options)
            .or_else(|| dice.one_of(&Vec::from_iter(grid_squares(known.size))))
            .map(Answer::Square),
    }
}
