//! The small built-in packs, each played for what it is there to show.

use super::{reply, room};
use crate::{
    game::{
        Action, Aim, Answer, Direction, NewGame, PlayerAction,
        headless::{Bot, BotStyle, Scene},
    },
    rules::{Reply, Stat, Verb},
    tests::harness::{Game, base, chance, play, playthrough, rules_with},
    view::intent::taken_keys,
};

const PACKS: [&str; 7] =
    ["sink-kicking", "forge", "wishing-well", "alchemy", "lava-fountain", "drowned-king", "garden"];

#[test]
fn they_are_sound_together_and_each_has_scenes_and_sounds() {
    let rules = rules_with(&PACKS);
    let warnings = [rules.warnings().to_vec(), Scene::missing(&rules), taken_keys(&rules)].concat();
    assert!(warnings.is_empty(), "{}", warnings[0]);
    let scenes = Scene::all(&base()).len();
    for pack in PACKS {
        let rules = rules_with(&[pack]);
        assert!(
            Scene::all(&rules).len() >= scenes + 3
                && rules.sounds.values().count() > base().sounds.values().count(),
            "{pack}"
        );
    }
    for seed in 0..4 {
        let mut game = playthrough(
            &rules,
            seed,
            &["floor=sunken_court", "role=diver", "hp=300", "feature=wishing_well"],
        );
        assert!(play(&mut game, &mut Bot::new(BotStyle::Random, seed), 600).len() > 50);
        assert!(game.save().replay().verify(rules.clone()).is_ok());
    }
}

#[test]
fn a_sink_remembers_its_dents() {
    let (rules, kick) = (rules_with(&["sink-kicking"]), Verb::new("kick"));
    assert_eq!(
        ["dents=0", "dents=2"].map(|it| chance(&rules, kick, &["feature=sink", it], "kick_burst")),
        ["0", "1/6"]
    );
    let mut game = room(&rules, &["feature=sink"]);
    assert_eq!(
        game.force(Action::new(kick), "kick_klunk")
            .force(Action::new(kick), "kick_burst")
            .features("fountain")
            .len(),
        1
    );
}

#[test]
fn the_forge_melts_one_item_into_another() {
    let (rules, forge) = (rules_with(&["forge"]), Verb::new("forge"));
    let shatters = |it| {
        chance(&rules, forge, &["feature=forge", "item=mace", "with=dagger", it], "forge_shatters")
    };
    assert_eq!(["folds=0", "folds=1", "wear=gloves"].map(shatters), ["1/10", "1/4", "1/100"]);
    let mut game = room(&rules, &["feature=forge", "carry=mace, +2 dagger"]);
    let both = Action::on(forge, game.item("dagger")).aimed(Aim::Item(game.item("mace")));
    assert_eq!(game.force(both, "forge_tempered").inventory_names(), ["+2 mace"]);
}

#[test]
fn the_well_asks_how_much_and_remembers() {
    let (rules, wish) = (rules_with(&["wishing-well"]), Verb::new("wish"));
    let granted = |it| {
        chance(&rules, wish, &["feature=wishing_well", "gold=100", "choose=100", it], "well_wish")
    };
    assert_eq!(["coins=99", "coins=100"].map(granted), ["0", "1/14"]);
    let mut game = room(&rules, &["feature=wishing_well", "gold=100"]);
    game.act(Action::new(wish).into()).act(reply(Reply::Number(7))).assert_said("now holds 7 gold");
    assert_eq!(game.known().stat(Stat::Gold), 93);
}

#[test]
fn any_two_potions_mix() {
    let (rules, mix) = (rules_with(&["alchemy"]), Verb::new("mix"));
    let brews = |it| chance(&rules, mix, &["item=potion of healing", it], "mix_brew");
    assert_eq!(
        ["with=potion of speed", "with=potion of water", "with=apple"].map(brews),
        ["4/5", "1/10", "0"]
    );
    let mut game =
        room(&rules, &["carry=alchemist's notebook, potion of healing, potion of speed"]);
    let both = Action::on(mix, game.item("potion of speed"))
        .aimed(Aim::Item(game.item("potion of healing")));
    assert_eq!(
        game.force(both, "mix_brew").assert_said("recipe").inventory_names()[1..],
        ["potion of gain ability"]
    );
}

#[test]
fn lava_burns_and_rusts_nothing() {
    let rules = rules_with(&["lava-fountain"]);
    assert_eq!(chance(&rules, Verb::Quaff, &["feature=lava_fountain"], "lava_blessing"), "1/10");
    let mut game =
        room(&rules, &["terrain=lava", "carry=long sword, scroll of charging", "luck=-5"]);
    let is_lava = |way: &Direction| {
        game.known().terrain_at(game.known().hero.square + way.offset()) == Some("lava".into())
    };
    let way = Direction::ALL.into_iter().find(is_lava).unwrap();
    game.step(way).act(PlayerAction::Answer(Answer::Yes)).assert_said("smoking");
    assert!(game.hp() < 1000 && !game.log().contains("water"));
    assert_eq!(game.inventory_names(), ["long sword"]);
}

#[test]
fn the_king_must_be_killed_twice_and_his_floor_serves_him_until_then() {
    let rules = rules_with(&["drowned-king"]);
    assert_eq!(
        chance(&rules, Verb::new("challenge"), &["monster=drowned_king", "foe.hp=9"], "king_bows"),
        "3/5"
    );
    let mut game = Game::start(
        rules.clone(),
        NewGame::descent(1),
        &["role=diver", "floor=sunken_court", "hp=900", "xl=30"],
    );
    let demon = |game: &mut Game| {
        let fountain = game.features("fountain")[0];
        game.place_hero(fountain - Direction::East.offset()).wait(1);
        let odds = game.known().odds(&rules, Verb::Quaff, None).unwrap().unwrap();
        Vec::from_iter(odds.row("demon".into()).unwrap().causes.iter().map(|it| it.name.clone()))
    };
    assert_eq!(demon(&mut game), ["The Sunken Court"]);
    let mut log = String::new();
    while let [king] = game.monsters("drowned_king")[..] {
        log += &game.place_hero(king - Direction::East.offset()).step(Direction::East).log();
        assert!(log.len() < 10_000);
    }
    assert_eq!(log.matches("in a fury").count(), 1);
    assert!(
        demon(&mut game).is_empty()
            && game.lying_items().iter().any(|(_, it)| it.kind == "kings_pearl".into())
    );
}

#[test]
fn the_garden_changes_pictures_and_no_odds() {
    let rules = rules_with(&["garden"]);
    assert_eq!(
        chance(&rules, Verb::Quaff, &[], "snakes"),
        chance(&base(), Verb::Quaff, &[], "snakes")
    );
    for id in ["fountain", "fountain_drying", "fx_snakes", "torch"] {
        assert!(
            rules.sprites[id.into()].picture.strip != base().sprites[id.into()].picture.strip,
            "{id}"
        );
    }
}
