//! The Hall as a toy: any row of the odds can be made to happen, as a show or for real, and the room can be tidied.

use std::{collections::BTreeSet, sync::Arc};

use bevy::prelude::*;
use num_traits::One;

use super::harness::{Game, Mod, base, rules_with};
use crate::{
    game::{
        Answer, Control, Direction, Ending, GameEvent, Monster, NewGame, PlayerAction, Rulebook,
        headless::IntrinsicWay,
        world::{Attributes, Mind},
    },
    rules::{
        Attribute, Id, Rules, Setting, Situation, Stat, Verb, defs::Outcome, situation::Gamble,
    },
};

const FOUNTAIN: IVec2 = IVec2::new(21, 7);

impl Game {
    fn rules(&self) -> Arc<Rules> {
        self.app.world().resource::<Rulebook>().0.clone()
    }

    /// Picks a row of one of the Hall's tables, and declines any question.
    #[track_caller]
    fn pick(&mut self, table: &str, outcome: &str, is_real: bool) -> &mut Self {
        let gamble = Gamble::of_table(&self.rules(), &self.rules().tables[table.into()]);
        self.control(Control::Stage(
            gamble.trigger.verb().unwrap(),
            gamble.situation(),
            outcome.into(),
            is_real,
        ));
        assert!(self.came_up(outcome), "{table}/{outcome} did not come up: {}", self.log());
        while self.count(|event| matches!(event, GameEvent::Asked(_))) > 0 {
            self.act(PlayerAction::Answer(Answer::No));
        }
        self
    }

    #[track_caller]
    fn show(&mut self, table: &str, outcome: &str) -> &mut Self {
        self.pick(table, outcome, false)
    }

    fn is_over(&self) -> bool {
        self.app.world().contains_resource::<Ending>()
    }
}

#[test]
fn every_row_of_every_table_can_be_shown_one_after_another_in_either_order() {
    for (rules, is_reversed) in
        [(base(), false), (base(), true), (rules_with(&["nethack-3.7"]), false)]
    {
        let mut game = Game::start(rules.clone(), NewGame::hall(1), &["hp=3"]);
        let mut rows: Vec<(&str, Id<Outcome>)> = Vec::new();
        for table in rules.tables.values() {
            let query = game.known().query(&rules, Gamble::of_table(&rules, table)).unwrap();
            let odds = query.weigh(&rules).unwrap().rows.into_iter();
            let shown =
                odds.filter(|row| row.is_listed && (row.is_possible() || row.needs.is_some()));
            rows.extend(shown.map(|row| (table.id.as_str(), row.id)));
        }
        assert!(rows.len() > 80, "{}", rows.len());
        if is_reversed {
            rows.reverse();
        }
        for (table, outcome) in rows {
            // A god gives telepathy only to one who lacks it, which no `example` can say.
            game.control(Control::Revoke("telepathy".into()));
            assert!(!game.show(table, outcome.as_str()).is_over(), "{table}/{outcome}");
        }
    }
}

#[test]
fn what_a_show_summons_does_no_harm_and_leaves_at_the_next_action() {
    for seed in 0..10 {
        let mut game = Game::hall(seed, &[]);
        let before = (game.hp(), game.inventory_names());
        for (outcome, kind) in
            [("demon", "water_demon"), ("snakes", "water_moccasin"), ("nymph", "water_nymph")]
        {
            assert!(!game.show("quaff", outcome).monsters(kind).is_empty());
            assert!(!game.came_up("dry_up"));
        }
        assert!(
            game.monsters("water_demon").is_empty() && game.monsters("water_moccasin").is_empty()
        );
        assert!(game.wait(1).showed("stage_exit") && game.monsters("water_nymph").is_empty());
        assert_eq!((game.wait(10).hp(), game.inventory_names()), before);
    }
}

#[test]
fn a_shows_harm_is_undone_and_its_gifts_are_kept() {
    let mut game = Game::hall(1, &["hp=1", "str=16"]);
    game.show("gaze", "explode").assert_said("It was only a show");
    assert!(game.came_up("death") && !game.is_over() && game.hp() == 1);
    game.control(Control::Set(Setting::Stat(Stat::Hp, 50)));
    assert!(game.show("quaff", "contaminated").hp() < 50);
    assert!(game.show("gaze", "blinded").has("blind"));
    assert_eq!((game.hp(), game.hero::<Attributes>().get(Attribute::Str)), (50, 16));
    assert!(!game.show("eat", "gain:fire_resistance:permanent").has("blind"));
    assert!(game.wait(1).has("fire_resistance"));

    let asleep = |game: &mut Game| game.all::<Mind>().iter().filter(|(_, it)| it.asleep).count();
    let sleepers = asleep(&mut game);
    assert!(sleepers > 0 && asleep(game.show("quaff", "bad_breath")) == 0);
    assert_eq!(asleep(game.control(Control::EndShow(false))), sleepers);
}

#[test]
fn fights_are_real_at_a_switch_and_after_an_honest_quaff() {
    let is_hurt = |game: &mut Game| game.wait_until(10, |game| game.hp() < 900);
    assert!(is_hurt(Game::hall(1, &["hp=900"]).pick("quaff", "demon", true)));
    assert!(is_hurt(
        Game::hall(1, &["hp=900"]).show("quaff", "demon").control(Control::EndShow(true))
    ));

    let only_snakes = r#"(rules: [Patch(id: "quaff_fountain", then: [Roll([
        (id: "snakes", label: "Snakes", then: [Run("snakes")])])])])"#;
    let mut game = Game::start(Mod::new(only_snakes).rules(), NewGame::hall(1), &["hp=900"]);
    assert!(is_hurt(game.show("quaff", "snakes").act(PlayerAction::Quaff)));
}

#[test]
fn a_dry_basin_is_refilled_by_itself_or_by_tidying_which_also_returns_what_was_stolen() {
    let mut game = Game::hall(1, &["hp=900"]);
    assert_eq!(game.show("quaff", "dry_up").feature_at(FOUNTAIN), Some("dry_fountain"));
    assert_eq!(game.control(Control::RefillAt(FOUNTAIN)).feature_at(FOUNTAIN), Some("fountain"));
    game.control(Control::RefillAt(FOUNTAIN + IVec2::Y)).assert_said("can't do that");

    let state = |game: &mut Game| {
        let mut monsters: Vec<_> = game.all::<Monster>().iter().map(|(_, it)| it.kind).collect();
        monsters.sort();
        (monsters, game.pools(), game.features("fountain").len(), game.inventory().len(), game.hp())
    };
    let before = state(&mut game);
    game.pick("quaff", "nymph", true);
    assert!(game.wait_until(30, |game| game.inventory().len() < before.3));
    game.pick("quaff", "gush", true).pick("quaff", "dry_up", true).pick("quaff", "demon", true);
    assert_eq!(state(game.control(Control::Tidy)), before);
}

#[test]
fn a_row_of_a_packs_own_item_can_be_shown_whether_or_not_it_is_carried() {
    let lamp = r#"(items: [(id: "brass_lamp", name: "brass lamp", class: "tool", sprite: "oil_lamp", on: {Apply: [
        Roll([(id: "shines", label: "It shines", weight: 99), (id: "spent", label: "Spent", then: [Add("item.count", -1)])])]})])"#;
    let rules = Mod::new(lamp).rules();
    let mut game = Game::start(rules.clone(), NewGame::hall(1), &["carry=brass lamp"]);
    let things = Situation::parse(&rules, ["item=brass lamp"]).unwrap();
    for is_supplied in [false, true] {
        game.control(Control::Stage(Verb::Apply, things.clone(), "spent".into(), false));
        assert!(game.came_up("spent") && game.log().contains("You receive") == is_supplied);
    }
}

#[test]
fn a_show_takes_the_hero_back_to_the_fountain() {
    let mut game = Game::hall(1, &[]);
    game.step(Direction::South).step(Direction::South);
    assert_eq!(game.show("quaff", "tepid").square(), FOUNTAIN - IVec2::X);
}

#[test]
fn each_sure_way_to_an_intrinsic_gives_it_when_tried_in_the_hall() {
    let (rules, mut tried) = (base(), 0);
    for def in rules.intrinsics.values().filter(|def| def.about.is_some()) {
        for way in IntrinsicWay::all(&rules, def.id) {
            let is_a_fight = way.risks.iter().any(|risk| risk.chance.is_none());
            if way.chance.as_ref().is_some_and(One::is_one) && !is_a_fight {
                let mut game = Game::hall(1, &["role=tourist", "hp=900"]);
                game.control(Control::Try(way.attempt.0, way.attempt.1));
                let holds = |event: &GameEvent| matches!(event, GameEvent::Perceived(known) if known.hero.has(def.id));
                assert!(game.count(holds) > 0 || game.is_over(), "{}: {}", way.how, game.log());
                tried += 1;
            }
        }
    }
    assert!(tried > 100, "{tried}");
}

#[test]
fn no_way_to_an_intrinsic_is_listed_twice() {
    let rules = base();
    for def in rules.intrinsics.values().filter(|def| def.about.is_some()) {
        let mut listed = BTreeSet::new();
        for way in IntrinsicWay::all(&rules, def.id) {
            assert!(
                listed.insert((way.written(&rules), format!("{:?}", way.lasts))),
                "{}: {}",
                def.id,
                way.how
            );
        }
    }
}

#[test]
fn tidying_or_a_show_at_the_fountain_brings_a_floating_hero_down() {
    let mut game = Game::hall(1, &["carry=potion of levitation"]);
    assert!(game.apply(Verb::Quaff, "potion of levitation").has("levitation"));
    assert!(!game.control(Control::Tidy).has("levitation"));
    assert!(!Game::hall(1, &["has=levitation"]).control(Control::Tidy).has("levitation"));
    assert!(!Game::hall(1, &["has=levitation"]).show("quaff", "magic_boon").has("levitation"));
}

#[test]
fn a_glass_shows_the_whole_of_the_hall_and_nothing_more_of_a_descent() {
    for (game, is_filled_in) in [(Game::hall(1, &[]), true), (Game::descent(1, &[]), false)] {
        let mut seen = game.known().clone();
        seen.fill_in_the_level(&base());
        assert_eq!(seen != *game.known(), is_filled_in);
    }
}

#[test]
fn a_flood_spares_what_the_tour_points_at() {
    for seed in 0..20 {
        let mut game = Game::hall(seed, &[]);
        let (traps, items) = (game.features("fire_trap"), game.lying_items());
        let pools = game.show("quaff", "gush").pools();
        assert_eq!(game.features("fire_trap").len(), traps.len());
        let is_of_the_tour = |kind: &str| ["crystal_ball", "red_dragon_corpse"].contains(&kind);
        assert!(
            items
                .iter()
                .all(|(at, item)| !is_of_the_tour(item.kind.as_str()) || !pools.contains(at))
        );
    }
}
