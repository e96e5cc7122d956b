//! Verbs that are data, among them throwing and offering; and the steps that place things.

use bevy::prelude::*;

use super::{room, rules_of};
use crate::{
    game::{
        Action, Aim, Answer, Direction, GameEvent, Map, NewGame, PlayerAction, Prompt, Save,
        playthrough::Playthrough, world::Mind,
    },
    rules::{Stat, Verb},
    tests::harness::{FOUNTAIN, Game, HERO, base, chance, furnished, lab_pack},
};

fn throw(game: &mut Game, item: &str, way: Direction) -> Action {
    Action::on(Verb::new("throw"), game.item(item)).aimed(Aim::Direction(way))
}

#[test]
fn a_thrown_item_flies_until_something_stops_it() {
    let rules = furnished(&[(10, 6, r#"terrain: "wall""#), (10, 12, r#"monster: "watchman""#)]);
    for (way, lands) in
        [(Direction::West, (2, 9)), (Direction::North, (10, 7)), (Direction::South, (10, 12))]
    {
        let mut game = room(&rules, &["carry=3 apples"]);
        let action = throw(&mut game, "apple", way);
        game.act(action.into()).audit();
        assert_eq!(
            Vec::from_iter(game.lying_items().iter().map(|(at, it)| (*at, it.count))),
            [(lands.into(), 1)]
        );
        assert_eq!(game.inventory_names(), ["2 apples"]);
        assert_eq!(game.all::<Mind>()[0].1.hostile, way == Direction::South);
    }
}

#[test]
fn what_is_worn_or_welded_cannot_be_thrown() {
    for worn in ["helmet", "cursed dagger"] {
        let mut game = Game::room(1, &[&format!("wear={worn}")]);
        let action = throw(&mut game, worn, Direction::West);
        assert!(
            game.act(action.into()).lying_items().is_empty()
                && !game.events.contains(&GameEvent::TimePassed)
        );
    }
}

#[test]
fn a_unicorn_gives_luck_for_a_gem_and_none_for_glass() {
    let rules = furnished(&[(6, 9, r#"monster: "white_unicorn""#)]);
    for (gift, luck) in [("ruby", 2), ("worthless piece of red glass", 0)] {
        let mut game = room(&rules, &[&format!("carry={gift}")]);
        let action = throw(&mut game, gift, Direction::West);
        assert_eq!(game.act(action.into()).known().stat(Stat::Luck), luck);
        assert!(!game.all::<Mind>()[0].1.hostile && game.inventory().is_empty());
    }
}

#[test]
fn any_corpse_can_be_offered_and_nothing_else() {
    let (rules, offer) = (base(), Verb::new("offer"));
    let corpses = rules.items.values().filter(|def| def.id.as_str().ends_with("_corpse"));
    assert!(
        corpses.clone().count() > 50
            && corpses.clone().all(|def| def.tags.contains(&"corpse".into()))
    );
    let pleased = |item| {
        chance(&rules, offer, &["feature=altar", "prayer_timeout=0", item], "offering_pleases")
    };
    assert_eq!([pleased("item=kitten corpse"), pleased("item=apple")], ["5/12", "0"]);
}

#[test]
fn a_verb_that_takes_a_square_asks_for_one_within_reach() {
    let rules = rules_of(
        r#"verbs: [(id: "sow", name: "sow", key: 'S', takes: [Square], reach: 2, rule: "sow")],
        rules: [(id: "sow", then: [Say("Sown at {$distance}."), Place(what: Feature("fern"))])]"#,
    );
    let mut game = room(&rules, &[]);
    game.act(Action::new(Verb::new("sow")).into());
    assert!(game.events.iter().any(
        |it| matches!(it, GameEvent::Asked(Prompt::Target(_, squares)) if squares.len() == 25)
    ));
    let pick = |x| PlayerAction::Answer(Answer::Square(HERO + IVec2::new(x, 1)));
    assert!(game.act(pick(-3)).features("fern").is_empty());
    assert_eq!(
        game.act(pick(-2)).assert_said("Sown at 2.").features("fern"),
        [HERO + IVec2::new(-2, 1)]
    );
}

#[test]
fn placing_never_buries_a_feature_or_walls_the_hero_in() {
    let rules = rules_of(
        r#"verbs: [(id: "build", name: "build", key: 'B', rule: "build")],
        rules: [(id: "failed", then: [Add("gold", 1)]), (id: "build", then: [
            Place(what: Terrain("wall"), at: Hero, report: (otherwise: "failed")),
            Place(what: Feature("statue"), at: Hero, x: 1, report: (otherwise: "failed")),
            Place(what: Terrain("floor"), at: Hero, x: -10, report: (otherwise: "failed")),
            Place(what: Item("apple"), at: Hero, x: 900, report: (otherwise: "failed")),
            Place(what: Terrain("wall"), at: Hero, y: 1),
            Place(what: Item("apple"), at: Hero, y: -1, report: (say: "There is {thing}.")),
        ])]"#,
    );
    let mut game = room(&rules, &[]);
    game.act(Action::new(Verb::new("build")).into()).assert_said("There is an apple.").audit();
    assert_eq!((game.known().stat(Stat::Gold), game.feature_at(FOUNTAIN)), (4, Some("fountain")));
    assert_eq!(game.app.world().resource::<Map>().terrain(HERO + IVec2::Y), Some("wall".into()));
}

#[test]
fn a_packs_verb_is_saved_and_replayed() {
    let more = r#"verbs: [(id: "sing_out", name: "sing", key: 'S', rule: "sing")], rules: [(id: "sing", then: [Add("gold", "d1000")])]"#;
    let rules = lab_pack(&["###", "#@#", "###"], &[], more).rules();
    let mut game = Playthrough::new(rules.clone(), NewGame::descent(1));
    game.act(Action::new(Verb::new("sing_out")).into());
    let written = game.save().written();
    assert!(written.contains("SingOut") && game.known().stat(Stat::Gold) > 20);
    let save = Save::read(written.as_bytes()).unwrap();
    assert!(save.replay().verify(rules.clone()).is_ok());
    assert_eq!(Playthrough::new(rules, save).save().written(), written);
}

#[test]
fn a_monster_is_seen_in_a_trial_and_can_leave() {
    let rules = rules_of(
        r#"monsters: [Patch(id: "shopkeeper", on: {Sit: [First([(id: "seen", label: "Seen", when: "foe.seen")]), FoeLeaves(say: "Bye.")]})]"#,
    );
    assert_eq!(chance(&rules, Verb::Sit, &["monster=shopkeeper"], "seen"), "1");
    let mut game = room(&rules, &["monster=shopkeeper"]);
    assert!(
        game.act(Action::new(Verb::Sit).into())
            .assert_said("Bye.")
            .audit()
            .monsters("shopkeeper")
            .is_empty()
    );
}

#[test]
fn the_hall_sets_an_items_counter_to_what_a_row_needs() {
    let rules = rules_of(
        r#"counters: [(id: "water", of: Item, range: (0, 3))], items: [Patch(id: "mirror", on: {Apply: [
            First([(id: "poured", label: "Poured", when: "item.water", needs: "water", example: ["water=3"])]),
        ]})]"#,
    );
    let situation = crate::rules::Situation::parse(&rules, ["item=mirror"]).unwrap();
    let stage = crate::game::Control::Stage(Verb::Apply, situation, "poured".into(), false);
    assert!(room(&rules, &["carry=mirror, apple"]).control(stage).came_up("poured"));
}
