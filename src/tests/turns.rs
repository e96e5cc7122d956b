//! Time, determinism, intrinsics, and what must hold whatever the player does.

use std::collections::HashSet;

use bevy::prelude::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::harness::{Game, Mod, base, values};
use crate::{
    game::{
        Action, Aim, Answer, CarriedBy, Control, Direction, GameEvent, Health, Intrinsics, NewGame,
        PlayerAction, Position,
        world::{Attributes, Nutrition},
    },
    rules::{Attribute, ItemStack, Magic, Setting, Stat, Verb},
};

#[test]
fn a_free_or_refused_action_takes_no_time_and_no_roll() {
    for seed in 0..20 {
        let play = |dither: bool| {
            let mut game = Game::room(seed, &["wear=ring of levitation", "carry=blank paper"]);
            let [ring, paper] = [0, 1].map(|nth| game.inventory()[nth].0);
            let idle = [
                PlayerAction::Quaff,
                PlayerAction::Do(Action::on(Verb::Dip, paper)),
                PlayerAction::Move(Direction::East),
                PlayerAction::Do(Action::new(Verb::Take)),
                PlayerAction::Do(Action::on(Verb::Read, paper)),
                PlayerAction::Do(Action::on(Verb::Eat, ring)),
                PlayerAction::Answer(Answer::Yes),
                PlayerAction::Control(Control::Force(Action::new(Verb::Quaff), "gush".into())),
            ];
            for action in idle.into_iter().filter(|_| dither) {
                assert!(!game.act(action).events.contains(&GameEvent::TimePassed));
            }
            game.act(PlayerAction::Do(Action::on(Verb::Equip, ring)))
                .act(PlayerAction::Quaff)
                .events
                .clone()
        };
        assert_eq!(play(true), play(false));
    }
}

#[test]
fn one_source_of_an_intrinsic_can_end_while_another_holds() {
    let mut game = Game::room(1, &["wear=ring of levitation", "carry=potion of levitation"]);
    let [ring, potion] = [0, 1].map(|nth| game.inventory()[nth].0);
    assert_eq!(game.act(PlayerAction::Do(Action::on(Verb::Quaff, potion))).log(), "");
    assert!(!game.act(PlayerAction::Do(Action::on(Verb::Equip, ring))).log().contains("floor"));
    let lasted = (3..200).find(|_| !game.wait(1).hero::<Intrinsics>().has("levitation")).unwrap();
    assert!((10..=149).contains(&lasted));
    game.assert_said("floor");
}

#[test]
fn exercise_shows_on_turn_six_hundred() {
    let constitution = values(12, |seed| {
        let mut game = Game::room(seed, &[]);
        assert_eq!(game.wait(599).hero::<Attributes>().get(Attribute::Con), 10);
        game.wait(1).hero::<Attributes>().get(Attribute::Con)
    });
    assert_eq!(constitution, [10, 11].into());
}

#[test]
fn a_hero_who_never_eats_starves() {
    let mut game = Game::room(1, &["nutrition=60"]);
    let died =
        |game: &mut Game| game.wait(1).events.contains(&GameEvent::Died("starvation".to_owned()));
    assert!((0..500).any(|_| died(&mut game)));
    assert_eq!(game.hero::<Nutrition>().0, -401);
}

fn any_action(game: &mut Game, dice: &mut Xoshiro256PlusPlus) -> PlayerAction {
    use PlayerAction::*;
    let pack = game.inventory();
    let mut item = || pack.choose(dice).map(|(uid, _)| *uid);
    let (Some(item), Some(other)) = (item(), item()) else {
        return Control(crate::game::Control::Restart);
    };
    let verb = *[Verb::Quaff, Verb::Apply, Verb::Read, Verb::Eat].choose(dice).unwrap();
    let gift = base()
        .parse_item(
            ["potion of acid", "ring of levitation", "towel", "mirror", "cursed long sword"]
                .choose(dice)
                .unwrap(),
        )
        .unwrap();
    let outcome = (*["snakes", "nymph", "gush", "demon_wish", "excalibur", "no such row"]
        .choose(dice)
        .unwrap())
    .into();
    let control = {
        use crate::game::Control::*;
        let forced = *[Action::new(Verb::Quaff), Action::on(Verb::Dip, item)].choose(dice).unwrap();
        let settings = [
            Setting::Town(dice.random()),
            Setting::Carry(gift),
            Setting::Stat(Stat::Xl, dice.random()),
        ];
        let set = Set(settings.choose(dice).unwrap().clone());
        [
            Force(forced, outcome),
            set,
            Refill(Magic::Unknown),
            Heal,
            Amulet(true),
            Summon("nobody".into()),
        ]
        .choose(dice)
        .unwrap()
        .clone()
    };
    let reply =
        [crate::game::Answer::Yes, crate::game::Answer::No, crate::game::Answer::Wish(gift)]
            .choose(dice)
            .unwrap()
            .clone();
    let step = Move(*Direction::ALL.choose(dice).unwrap());
    let actions = [
        step,
        PlayerAction::Quaff,
        Do(Action::on(Verb::Dip, item)),
        Do(Action::on(verb, item)),
        Do(Action::on(verb, item).aimed(Aim::Item(other))),
        Do(Action::new(Verb::Take)),
        Drop(item),
        Do(Action::on(Verb::Equip, item)),
        Answer(reply),
        Control(control),
    ];
    actions.choose(dice).unwrap().clone()
}

fn play_at_random(seed: u64, mut after_each: impl FnMut(&mut Game)) {
    let (mut game, mut dice) = (Game::hall(seed, &[]), Xoshiro256PlusPlus::seed_from_u64(seed));
    for nth in 0..1200 {
        let over = game.hero::<Health>().hp == 0 || nth % 100 == 99;
        let action = if over {
            PlayerAction::Control(Control::Restart)
        } else {
            any_action(&mut game, &mut dice)
        };
        after_each(game.act(action));
    }
}

#[test]
fn random_play_keeps_one_actor_to_a_square_and_each_item_in_one_place() {
    for seed in 0..5 {
        play_at_random(seed, |game| {
            assert_eq!(
                game.count(|event| matches!(event, GameEvent::Faulted(_))),
                0,
                "{:?}",
                game.events
            );
            assert!(!game.log().contains(['{', '}']), "{}", game.log());
            let actors = game.all::<Health>();
            assert_eq!(
                actors.iter().map(|(at, _)| *at).collect::<HashSet<_>>().len(),
                actors.len()
            );
            let world = game.app.world_mut();
            let mut items = world.query::<(&ItemStack, Has<Position>, Has<CarriedBy>)>();
            assert!(
                items.iter(world).all(|(item, lying, carried)| item.count > 0 && lying != carried)
            );
        });
    }
}

#[test]
fn the_same_seed_and_actions_give_the_same_game() {
    let story = || {
        let mut story = Vec::new();
        play_at_random(9, |game| story.push((game.log(), game.all::<Health>())));
        story
    };
    assert_eq!(story(), story());
}

#[test]
fn an_item_that_kills_is_named_by_its_kind_alone() {
    let rules = Mod::new(
        r#"(items: [
            (id: "thorn", like: "apple", name: "thorn", on: {Eat: [Damage(1000)]}),
            (id: "ill_wand", like: "wand_of_polymorph", name: "ill wand", on: {Zap: [Die]}),
        ])"#,
    )
    .rules();
    for (verb, item, cause) in [
        (Verb::Eat, "3 cursed thorns", "a thorn"),
        (Verb::Zap, "blessed ill wand (3)", "an ill wand"),
    ] {
        let mut game =
            Game::start(rules.clone(), NewGame::empty_room(1), &[&format!("carry={item}")]);
        game.apply(verb, item);
        assert!(game.events.contains(&GameEvent::Died(cause.to_owned())), "{}", game.log());
    }
}
