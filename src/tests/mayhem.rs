//! Random play in the Hall, with everything in the rules thrown in.

use bevy::math::IVec2;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::harness::{Game, rules_with};
use crate::{
    game::{
        Action, Aim, Answer, Control, Direction, GameEvent, NewGame, PlayerAction, audit::audit,
    },
    rules::{Id, Item, Setting, Verb},
};

#[test]
fn nothing_that_a_player_does_breaks_the_game() {
    for (seed, packs) in (0..).zip([&[][..], &["nethack-3.4.0"], &["nethack-3.7", "frog-king"]]) {
        let (rules, dice) = (rules_with(packs), &mut Xoshiro256PlusPlus::seed_from_u64(seed));
        let (monsters, intrinsics) =
            (Vec::from_iter(rules.monsters.names()), Vec::from_iter(rules.intrinsics.names()));
        let items = Vec::from_iter(rules.items.values().map(Item::plain));
        let mut game =
            Game::start(rules.clone(), NewGame::hall(seed), &["hp=300", "xl=14", "gold=9000"]);
        for step in 0..2500 {
            let (direction, intrinsic) =
                (*Direction::ALL.choose(dice).unwrap(), Id::new(intrinsics.choose(dice).unwrap()));
            let monster = Id::new(monsters.choose(dice).unwrap());
            let gift = *items.choose(dice).unwrap();
            let item = game.inventory().choose(dice).map(|(uid, _)| *uid);
            let verb = *[Verb::Eat, Verb::Quaff, Verb::Zap, Verb::Invoke, Verb::Apply]
                .choose(dice)
                .unwrap();
            let square = IVec2::new(dice.random_range(-2..46), dice.random_range(-2..33));
            let feature = Id::new(["sink", "throne", "fountain"].choose(dice).unwrap());
            let control = PlayerAction::Control;
            let action = match (dice.random_range(0..40), item) {
                _ if game.hp() == 0 || step % 250 == 0 => control(Control::Restart),
                (0, _) => control(Control::Summon(monster)),
                (1, _) => control(Control::Set(Setting::Has(intrinsic))),
                (2, _) => control(Control::Revoke(intrinsic)),
                (3, _) => control(Control::Set(Setting::Feature(feature))),
                (4..8, _) => control(Control::Set(Setting::Carry(gift))),
                (8, _) => {
                    PlayerAction::Do(Action::new(Verb::Invoke).aimed(Aim::Intrinsic(intrinsic)))
                }
                (9, _) => [
                    PlayerAction::Do(Action::new(Verb::Pray)),
                    PlayerAction::Do(Action::new(Verb::Donate).aimed(Aim::Gold(3000))),
                    PlayerAction::Do(Action::new(Verb::Take)),
                ]
                .choose(dice)
                .unwrap()
                .clone(),
                (10..12, _) => PlayerAction::Quaff,
                (12, _) => PlayerAction::Do(Action::new(Verb::Sit)),
                (13..17, _) => PlayerAction::Answer(
                    [Answer::Yes, Answer::No, Answer::Form(monster), Answer::Square(square)]
                        .choose(dice)
                        .unwrap()
                        .clone(),
                ),
                (17, Some(item)) => {
                    PlayerAction::Do(Action::on(Verb::Zap, item).aimed(Aim::Direction(direction)))
                }
                (18, Some(item)) => PlayerAction::Do(Action::on(Verb::Dip, item)),
                (19, Some(item)) => PlayerAction::Drop(item),
                (20..23, Some(item)) => PlayerAction::Do(Action::on(Verb::Equip, item)),
                (23..32, Some(item)) => PlayerAction::Do(Action::on(verb, item)),
                _ => PlayerAction::Move(direction),
            };
            let fault = game
                .act(action.clone())
                .events
                .iter()
                .find(|event| matches!(event, GameEvent::Faulted(_)));
            assert_eq!(fault, None, "{packs:?}, step {step}: {action:?}");
            assert_eq!(audit(game.app.world_mut()), Ok(()), "{packs:?}, step {step}: {action:?}");
        }
    }
}
