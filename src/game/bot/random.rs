//! The style that tries everything, to shake out faults.

use crate::{
    game::{
        action::{Answer, Direction, PlayerAction},
        event::Prompt,
        perception::Perception,
        playthrough::Playthrough,
        world::grid_squares,
    },
    rules::{Item, Rules, Stat, Verb, eval::Dice},
};

/// Of a hundred actions, how many may be something other than a step.
const NOT_STEPS: u64 = 40;

pub(super) fn choose(game: &mut Playthrough, dice: &mut Dice) -> PlayerAction {
    if let Some(prompt) = game.prompt().cloned() {
        return PlayerAction::Answer(
            answer(&game.rules(), &game.known(), &prompt, dice).unwrap_or(Answer::No),
        );
    }
    let (direction, whim) = (Direction::ALL[dice.below(8) as usize], dice.below(100));
    let deed =
        (whim < NOT_STEPS).then(|| deed(&game.rules(), &game.known(), whim, direction, dice));
    deed.flatten().unwrap_or(PlayerAction::Move(direction))
}

fn deed(
    rules: &Rules,
    known: &Perception,
    whim: u64,
    direction: Direction,
    dice: &mut Dice,
) -> Option<PlayerAction> {
    let here = known.hero.square;
    match whim {
        0..20 if known.square(here).is_some_and(|it| it.item.is_some()) => {
            Some(PlayerAction::PickUp)
        }
        0..30 if known.beyond(rules, here).is_some() => Some(PlayerAction::TakeStairs),
        0..10 if known.offers(rules, Verb::Sit) => Some(PlayerAction::Sit),
        0..10 if known.beside.is_some() => Some(PlayerAction::Quaff),
        10..20 if known.beside.is_some() => {
            dice.one_of(&known.pack).map(|it| PlayerAction::Dip(it.uid))
        }
        30..35 => handle_an_item(rules, known, direction, dice),
        35 => match dice.below(8) {
            0 => Some(PlayerAction::Pray),
            1 => Some(PlayerAction::Donate(known.stat(Stat::Gold))),
            _ => dice.one_of(known.hero.intrinsics.held()).map(|(id, _)| PlayerAction::Power(id)),
        },
        36.. => Some(PlayerAction::Wait),
        _ => None,
    }
}

fn handle_an_item(
    rules: &Rules,
    known: &Perception,
    direction: Direction,
    dice: &mut Dice,
) -> Option<PlayerAction> {
    let (entry, other) = (dice.one_of(&known.pack)?, dice.one_of(&known.pack)?);
    let (def, item) = (&rules.items[entry.item.kind], entry.uid);
    let verbs: Vec<_> = def.on.keys().copied().filter(|verb| verb.is_chosen()).collect();
    Some(match dice.one_of(&verbs) {
        _ if dice.below(8) == 0 => PlayerAction::Drop(item),
        None => PlayerAction::Equip(item),
        Some(_) if def.slot.is_some() && dice.below(2) == 0 => PlayerAction::Equip(item),
        Some(verb) if def.seeks => {
            PlayerAction::Gaze(verb, item, char::from(b' ' + dice.below(95) as u8))
        }
        Some(verb) if def.targets == Some(verb) => PlayerAction::UseOn(verb, item, other.uid),
        Some(Verb::Zap) if def.aims => PlayerAction::Zap(item, direction),
        Some(verb) => PlayerAction::Use(verb, item),
    })
}

fn answer(rules: &Rules, known: &Perception, prompt: &Prompt, dice: &mut Dice) -> Option<Answer> {
    match prompt {
        _ if dice.below(4) == 0 => None,
        Prompt::Confirm(_) => Some(Answer::Yes),
        Prompt::Wish => {
            dice.one_of(&Vec::from_iter(rules.items.values().map(Item::plain))).map(Answer::Wish)
        }
        Prompt::Form(options) => dice.one_of(options).map(Answer::Form),
        Prompt::Square(options) => dice
            .one_of(options)
            .or_else(|| dice.one_of(&Vec::from_iter(grid_squares(known.size))))
            .map(Answer::Square),
    }
}
