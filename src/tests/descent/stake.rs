//! The pearls at stake in a fountain, and the charms that they buy.

use super::{beside, choose};
use crate::{
    game::{Action, Answer, Direction, GameEvent, PlayerAction, Prompt, Rulebook},
    rules::{Reply, Stat, Verb},
    tests::harness::{Game, Lab, base, fraction},
};

/// A fountain that does nothing, and dries once `dries` holds.
fn tame_fountain(dries: &str, settings: &[&str]) -> Game {
    let rules = format!(
        r#"rules: [Replace(id: "quaff_plain", then: []), Replace(id: "quaff_magic", then: []),
            Replace(id: "drying", then: [If(when: "{dries}", then: [Run("lose_stake")], else: [Run("raise_stake")])])]"#
    );
    beside("fountain", &rules, 1, &[&["pearls_held=0"], settings].concat())
}

fn stake(game: &Game) -> i64 {
    let rules = game.app.world().resource::<Rulebook>();
    game.known().tokens_beside(rules).map(|(.., count)| count).sum()
}

fn offered(game: &Game) -> Vec<&'static str> {
    let replies = game.events.iter().find_map(|it| match it {
        GameEvent::Asked(Prompt::Question(it)) => Some(it.replies()),
        _ => None,
    });
    let name = |reply| if let Reply::Choice(id) = reply { id.as_str() } else { "" };
    replies.unwrap_or_default().into_iter().map(name).collect()
}

fn claim() -> PlayerAction {
    Action::new(Verb::new("claim")).into()
}

#[test]
fn each_sip_raises_the_stake_and_stepping_away_keeps_it_once() {
    let mut game = tame_fountain("false", &["offers_taken=20"]);
    let stakes = [(); 3].map(|()| stake(game.act(PlayerAction::Quaff)));
    assert!(0 < stakes[0] && stakes[0] < stakes[1] && stakes[1] < stakes[2]);
    assert_eq!(game.step(Direction::North).counter("pearls_held"), 0);
    assert_eq!(game.step(Direction::East).counter("pearls_held"), stakes[2]);
    assert_eq!(stake(game.step(Direction::West).act(PlayerAction::Quaff)), 0);
}

#[test]
fn changing_places_with_a_pet_is_stepping_away() {
    let map = ["######", "#{@d.#", "######"];
    let legend = [('{', r#"feature: "fountain""#), ('d', r#"monster: "dog", tame: true"#)];
    let mut lab = Lab::new(&map, &legend, "", &["pearls_held=0", "pearls_at_stake=3"]);
    lab.step(Direction::East).assert_said("You step away with 3 pearls");
}

#[test]
fn a_fountain_that_dries_takes_most_of_the_stake_and_less_from_the_wise() {
    let [foolish, wise] = ["wis=4", "wis=18"].map(|wisdom| {
        let mut game = tame_fountain("feature.pearls_at_stake >= 8", &["offers_taken=20", wisdom]);
        (0..3).for_each(|_| _ = game.act(PlayerAction::Quaff));
        assert_eq!(stake(&game), 8);
        game.act(PlayerAction::Quaff).assert_said("rattle away").counter("pearls_held")
    });
    assert_eq!((foolish, wise), (0, 4));
}

#[test]
fn a_ticket_saves_the_whole_stake_and_says_what_that_cost() {
    let settings = ["offers_taken=20", "wis=4", "gold=500", "carry=return ticket"];
    let mut game = tame_fountain("feature.pearls_at_stake >= 8", &settings);
    (0..4).for_each(|_| _ = game.act(PlayerAction::Quaff));
    assert_eq!(game.assert_said("all 8 pearls").assert_said("200 gold").counter("pearls_held"), 8);
}

#[test]
fn a_stake_does_not_change_the_documents_odds() {
    let mut game = beside("fountain", "", 1, &["role=samurai", "luck=-1", "hp=500"]);
    let charm = game.item("whetstone");
    game.act(PlayerAction::Drop(charm));
    let odds = game.known().odds(&base(), Verb::Quaff, None).unwrap().unwrap();
    let chances = ["tepid", "snakes", "dry_up", "demon_wish"].map(|id| odds.chance(id).unwrap());
    assert_eq!(chances, ["3/10", "1/30", "1/3", "19/3000"].map(fraction));
}

#[test]
fn pearls_buy_one_charm_of_three_and_asking_again_offers_the_same_three() {
    let mut game = beside("fountain", "", 1, &["pearls_held=5"]);
    let first = offered(game.act(claim()));
    assert_eq!(first[3..], ["vigour", "ball"]);
    assert!(!first.contains(&"raven_feather"), "the Valkyrie has that already");
    assert_eq!(game.act(PlayerAction::Answer(Answer::No)).counter("pearls_held"), 5);
    assert_eq!(offered(game.wait(3).act(claim())), first);
    assert_eq!(game.act(choose(first[1])).counter("pearls_held"), 1);
    assert!(game.inventory().iter().any(|(_, it)| it.kind.as_str() == first[1]));
    game.act(claim()).assert_said("takes 6 pearls");
}

#[test]
fn a_sixth_charm_takes_the_place_of_one_and_backing_out_costs_nothing() {
    let four = "carry=cork, rosary, whetstone, loaded die";
    let mut game = beside("fountain", "", 1, &["pearls_held=4", four]);
    let (before, charm) = (game.inventory(), offered(game.act(claim()))[0]);
    game.act(choose(charm)).act(PlayerAction::Answer(Answer::No));
    assert_eq!((game.inventory(), game.counter("pearls_held")), (before.clone(), 4));

    let (_, cork) = before.iter().find(|(_, it)| it.kind.as_str() == "cork_stopper").unwrap();
    game.act(claim())
        .act(choose(charm))
        .act(PlayerAction::Answer(Answer::Reply(Reply::Item(*cork))));
    let kinds = Vec::from_iter(game.inventory().iter().map(|(_, it)| it.kind.as_str()));
    assert!(
        kinds.len() == before.len() && kinds.contains(&charm) && !kinds.contains(&"cork_stopper")
    );
}

#[test]
fn a_charm_that_was_put_down_cannot_be_picked_up_as_a_sixth() {
    let mut game =
        beside("fountain", "", 1, &["pearls_held=4", "carry=cork, rosary, whetstone, loaded die"]);
    let cork = game.item("cork");
    let charm = offered(game.act(PlayerAction::Drop(cork)).act(claim()))[0];
    let held = game.act(choose(charm)).inventory();
    assert_eq!(game.act(Action::new(Verb::Take).into()).inventory(), held);
}

#[test]
fn a_charm_that_lessens_a_sips_healing_does_so_and_tainted_water_heals_nothing() {
    let healed = |more, carry| {
        let rules = format!(
            r#"rules: [Replace(id: "quaff_plain", then: []), Replace(id: "quaff_magic", then: []),
                Replace(id: "taste_the_threat", then: []), Replace(id: "descent_turn", then: [Set("hp", 10)])], {more}"#
        );
        let mut game = beside("fountain", &rules, 1, &["hp=60", carry]);
        let before = game.wait(2).hp();
        game.act(PlayerAction::Quaff).before_monsters_moved().stat(Stat::Hp) - before
    };
    let tainted = r#"formulas: [Replace(id: "water_is_tainted", value: 1)]"#;
    assert_eq!((healed("", "carry=apple"), healed(tainted, "carry=apple")), (9, 0));
    for charm in
        ["carry=jar of leeches", "carry=lamprey's tooth", "carry=cork", "carry=camel's bell"]
    {
        assert_eq!((healed("", charm), healed(tainted, charm)), (6, 0), "{charm}");
    }
}
