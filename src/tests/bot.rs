//! Whole games, played by the bot.

use super::harness::{FLOORS, base, play, playthrough, rules_with, values};
use crate::game::{
    Action, Aim, PlayerAction,
    headless::{Bot, BotStyle, Shunned},
};

const ROLES: [&str; 12] = [
    "archeologist",
    "barbarian",
    "caveman",
    "elf",
    "healer",
    "knight",
    "priest",
    "rogue",
    "samurai",
    "tourist",
    "valkyrie",
    "wizard",
];

#[test]
fn random_play_breaks_no_invariant_in_any_role_pack_or_floor() {
    let mut turns = 0;
    for (shift, packs) in
        [&[][..], &["nethack-3.4.0"], &["nethack-3.6.7"], &["nethack-3.7"], &["frog-king"]]
            .into_iter()
            .enumerate()
    {
        let rules = rules_with(packs);
        for (nth, floor) in FLOORS.into_iter().enumerate() {
            let settings = [
                &*format!("floor={floor}"),
                &format!("role={}", ROLES[(nth + shift) % 12]),
                "hp=400",
            ];
            let seed = (shift * FLOORS.len() + nth) as u64;
            let mut game = playthrough(&rules, seed, &settings);
            play(&mut game, &mut Bot::new(BotStyle::Random, seed), 700);
            turns += game.turn();
        }
    }
    assert!(turns > 15_000, "{turns}");
}

#[test]
fn the_careful_bot_finishes_its_games_and_wins_some() {
    let endings = values(8, |seed| {
        let mut game = playthrough(&base(), seed, &[]);
        play(&mut game, &mut Bot::new(BotStyle::Careful, seed), 20_000);
        game.ending().unwrap_or_else(|| panic!("stuck with seed {seed}")).won
    });
    assert!(endings.contains(&true));
}

#[test]
fn the_abstaining_bot_never_tries_a_fountain_or_a_ball() {
    let mut game = playthrough(&base(), 1, &["xl=6", "carry=crystal ball"]);
    let actions = play(&mut game, &mut Bot::new(BotStyle::Abstain, 1), 900);
    assert!(actions.len() > 200 && game.save().written().contains("tries:0"));
    assert!(
        !actions
            .iter()
            .any(|it| matches!(it, PlayerAction::Do(Action { aim: Some(Aim::Symbol(_)), .. })))
    );
}

#[test]
fn a_bot_does_without_whatever_it_is_told_to() {
    let rules = base();
    let tally = |seed, without: &[Shunned]| {
        let mut game = playthrough(&rules, seed, &["xl=6", "hp=300"]);
        let mut bot = Bot::new(BotStyle::Careful, seed).without(without.iter().copied());
        play(&mut game, &mut bot, 600);
        let kinds = Vec::from_iter(game.known().inventory.iter().map(|it| it.item.kind));
        let has_a_charm = kinds.iter().any(|&it| rules.slot_tag_of(&rules.items[it]).is_some());
        let did = |name| bot.tally.actions.contains_key(name);
        [kinds.contains(&"excalibur".into()), did("gaze"), has_a_charm, did("eat")]
    };
    let all = [Shunned::Excalibur, Shunned::Ball, Shunned::Charms, Shunned::Corpses];
    assert!((0..6).any(|seed| tally(seed, &[]) == [true; 4]));
    assert!((0..6).all(|seed| tally(seed, &all) == [false; 4]));
}
