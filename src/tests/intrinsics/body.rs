//! Changes of shape, stoning and luck.

use super::{asleep, compare, monster};
use crate::{
    game::{
        Action, Aim, Answer, Direction, NewGame, PlayerAction,
        world::{Form, Luck, Mind},
    },
    rules::Verb,
    tests::harness::{Game, base, chance, furnished},
};

fn form(game: &mut Game) -> Option<&'static str> {
    game.all::<Form>().pop().map(|(_, form)| form.kind.as_str())
}

#[test]
fn polymorph_changes_you_now_and_then_and_control_picks_the_form() {
    assert_eq!(
        compare("polymorph", &base(), &["con=19"], |game| game
            .wait_until(800, |game| form(game).is_some())),
        [false, true]
    );
    let choose = |game: &mut Game| {
        form(
            game.apply(Verb::Zap, "wand of polymorph")
                .act(PlayerAction::Answer(Answer::Form("xorn".into()))),
        ) == Some("xorn")
    };
    assert_eq!(
        compare("polymorph_control", &base(), &["carry=wand of polymorph"], choose),
        [false, true]
    );
}

#[test]
fn a_form_has_its_own_health_and_intrinsics_until_it_ends() {
    let become_a_yeti = || {
        let mut game =
            Game::room(1, &["has=polymorph_control", "carry=wand of polymorph, wand of fire (99)"]);
        game.apply(Verb::Zap, "wand of polymorph")
            .act(PlayerAction::Answer(Answer::Form("yeti".into())));
        assert!(game.hp() <= 40 && game.has("cold_resistance"));
        game
    };
    let (mut burnt, mut patient) = (become_a_yeti(), become_a_yeti());
    assert!((0..9).any(|_| form(burnt.apply(Verb::Zap, "wand of fire")).is_none()));
    assert!(patient.wait_until(300, |game| form(game).is_none()));
    for game in [&mut burnt, &mut patient] {
        assert!(game.hp() == 1000 && !game.has("cold_resistance"));
    }
}

#[test]
fn lycanthropy_makes_you_the_beast_that_infected_you_and_brings_its_kin() {
    assert_eq!(
        compare("lycanthropy", &base(), &[], |game| game
            .wait_until(600, |game| form(game).is_some())),
        [false, true]
    );
    let mut game = Game::room(1, &["carry=wererat corpse", "has=poison_resistance"]);
    let (corpse, call) = (
        game.item("wererat corpse"),
        PlayerAction::Do(Action::new(Verb::Invoke).aimed(Aim::Intrinsic("lycanthropy".into()))),
    );
    game.force(Action::on(Verb::Eat, corpse), "gain:lycanthropy:permanent");
    assert!(game.act(call.clone()).monsters("sewer_rat").is_empty());
    assert!(game.wait_until(600, |game| form(game) == Some("wererat_beast")));
    assert!(
        (1..=5).contains(&game.act(call).monsters("sewer_rat").len())
            && game.all::<Mind>().iter().all(|(_, it)| it.tame)
    );
}

#[test]
fn stoning_kills_in_two_moves() {
    assert_eq!(compare("stoning", &base(), &[], |game| game.wait(3).hp()), [1000, 0]);
    for pace in ["gold=0", "form=rock_mole", "wear=speed boots"] {
        let mut game = Game::room(1, &["carry=cockatrice egg", pace]);
        game.apply(Verb::Eat, "cockatrice egg").assert_said("You are slowing down.");
        assert_eq!(game.wait(1).assert_said("Your limbs are stiffening.").hp(), 1000, "{pace}");
        assert_eq!(game.wait(1).hp(), 0, "{pace}");
    }
}

#[test]
fn cockatrices_and_medusa_stone_at_once_unless_you_take_care() {
    for corpse in ["cockatrice corpse", "medusa corpse"] {
        assert_eq!(Game::room(1, &[&format!("carry={corpse}")]).apply(Verb::Eat, corpse).hp(), 0);
    }
    let survives = |square: &str, settings: &[&str], actions: &[PlayerAction]| {
        let mut game = Game::start(
            furnished(&[(9, 9, square)]),
            NewGame::empty_room(1),
            &[settings, &["luck=20"]].concat(),
        );
        actions.iter().all(|action| game.act(action.clone()).hp() > 0)
    };
    let (west, gloves) = (PlayerAction::Move(Direction::West), ["wear=gloves"]);
    for (square, actions) in [
        (asleep("cockatrice"), vec![west.clone()]),
        (
            r#"items: ["cockatrice corpse"]"#.into(),
            vec![west, PlayerAction::Do(Action::new(Verb::Take))],
        ),
    ] {
        assert_eq!(
            [survives(&square, &[], &actions), survives(&square, &gloves, &actions)],
            [false, true]
        );
    }
    assert!(!survives(
        &asleep("cockatrice"),
        &["wear=dagger", "form=yeti"],
        &[PlayerAction::Move(Direction::West)]
    ));
    let gazed = |settings: &[&str]| survives(&monster("medusa"), settings, &[PlayerAction::Wait]);
    assert_eq!(
        [gazed(&[]), gazed(&["has=blind"]), gazed(&["has=reflection"])],
        [false, true, true]
    );
}

#[test]
fn luck_drifts_to_the_moon_unless_a_luckstone_holds_it() {
    let drifted = |luck: &str, more: &str| Game::room(1, &[luck, more]).wait(600).hero::<Luck>().0;
    for (more, good, bad) in [
        ("gold=0", 1, -1),
        ("carry=luckstone", 2, -2),
        ("carry=blessed luckstone", 2, -1),
        ("carry=cursed luckstone", 1, -2),
    ] {
        assert_eq!([drifted("luck=2", more), drifted("luck=-2", more)], [good, bad], "{more}");
    }
    assert_eq!(
        [
            drifted("luck=0", "moon=full"),
            drifted("luck=0", "moon=new"),
            drifted("luck=-1", "moon=full")
        ],
        [1, -1, 1]
    );
    let boon =
        |stone| chance(&base(), Verb::Quaff, &["fountain=magic", "luck=-1", stone], "magic_boon");
    assert_eq!([boon("carry=luckstone"), boon("carry=cursed luckstone")], ["7/10", "0"]);
}
