//! How monsters take the hero.

use bevy::math::IVec2;

use super::{asleep, compare, is_hurt, monster, walled_in};
use crate::{
    game::{
        Action, Control, Direction, Monster, NewGame, PlayerAction,
        world::{Luck, Mind, Purse},
    },
    rules::Verb,
    tests::harness::{Game, HERO, base, furnished},
};

#[test]
fn invisibility_spoils_attacks_and_shuts_shops() {
    let hits = |kind: &'static str| {
        move |game: &mut Game| {
            (0..100).filter(|_| game.control(Control::Heal).wait(1).log().contains(kind)).count()
        }
    };
    let [seen, unseen] = compare("invisibility", &base(), &["monster=jackal"], hits("snaps"));
    assert!(seen > 85 && unseen < 50, "{seen}, {unseen}");
    assert_eq!(
        compare("invisibility", &base(), &["monster=stalker"], hits("rakes")).map(|hits| hits > 95),
        [true; 2]
    );
    let enter = |game: &mut Game| game.step(Direction::NorthEast).square() != HERO;
    assert_eq!(
        compare("invisibility", &furnished(&[(11, 8, r#"feature: "shop_mat""#)]), &[], enter),
        [true, false]
    );
}

#[test]
fn a_shop_takes_payment() {
    let rules =
        furnished(&[(9, 9, r#"items: ["dagger"], price: 30"#), (8, 8, &monster("shopkeeper"))]);
    let buy = |gold| {
        let mut game = Game::start(rules.clone(), NewGame::empty_room(1), &[gold]);
        (
            game.step(Direction::West)
                .act(PlayerAction::Do(Action::new(Verb::Take)))
                .inventory_names(),
            game.hero::<Purse>().0,
        )
    };
    assert_eq!([buy("gold=29"), buy("gold=31")], [(vec![], 29), (vec!["dagger".to_owned()], 1)]);
}

fn wakes(game: &mut Game) -> bool {
    game.wait_until(60, |game| !game.all::<Mind>()[0].1.asleep)
}

#[test]
fn stealth_lets_sleepers_lie_and_loses_pets() {
    assert_eq!(
        compare("stealth", &furnished(&[(8, 9, &asleep("jackal"))]), &[], wakes),
        [true, false]
    );
    let lag = |game: &mut Game| (game.wait(8).monsters("jackal")[0] - HERO).abs().max_element();
    let [close, far] =
        compare("stealth", &furnished(&[(1, 1, r#"monster: "jackal", tame: true"#)]), &[], lag);
    assert!(close <= 2 && far > 2, "{close}, {far}");
}

#[test]
fn aggravation_wakes_and_draws_monsters_that_cannot_see_you() {
    assert_eq!(
        compare("aggravate_monster", &walled_in(&asleep("jackal")), &[], wakes),
        [false, true]
    );
    let mut squares: Vec<_> = (1..17).map(|y| (5, y, r#"terrain: "wall""#)).collect();
    squares.push((2, 2, r#"monster: "jackal""#));
    assert_eq!(
        compare("aggravate_monster", &furnished(&squares), &[], |game| game
            .wait_until(30, |game| game.hp() < 1000)),
        [false, true]
    );
}

#[test]
fn conflict_sets_peaceful_monsters_on_each_other_and_on_you() {
    let pair = furnished(&[(7, 9, &monster("shopkeeper")), (6, 9, &monster("aligned_priest"))]);
    let outcome = |game: &mut Game| (game.wait(40).all::<Monster>().len(), game.hero::<Luck>().0);
    assert_eq!(compare("conflict", &pair, &[], outcome), [(2, 0), (1, 0)]);
    assert_eq!(compare("conflict", &base(), &["monster=shopkeeper"], is_hurt), [false, true]);
}

#[test]
fn a_pet_fights_for_you_and_steps_aside() {
    let rules =
        furnished(&[(9, 9, r#"monster: "wolf", tame: true"#), (10, 8, &asleep("blue_jelly"))]);
    let mut game = Game::start(rules, NewGame::empty_room(1), &[]);
    assert_eq!(game.step(Direction::West).assert_said("change places").square(), IVec2::new(9, 9));
    assert!(
        game.wait_until(60, |game| game.monsters("blue_jelly").is_empty()) && game.hp() == 1000
    );
}
