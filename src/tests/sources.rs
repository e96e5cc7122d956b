//! Every source of every intrinsic, gained in play.

use std::collections::BTreeSet;

use super::harness::{Game, HERO, Mod, base, chance, fraction};
use crate::{
    game::{
        Action, Aim, Control, Direction, NewGame, PlayerAction,
        headless::IntrinsicWay,
        world::{Experience, Nutrition, Purse},
    },
    rules::{Verb, defs::Trigger, odds::Chance, situation::NamedAction, text::Named},
};

#[derive(Debug)]
pub(super) struct Source {
    intrinsic: &'static str,
    kind: &'static str,
    chance: Chance,
    action: &'static str,
    pub what: &'static str,
    pub situation: Vec<&'static str>,
    turns: &'static str,
    message: &'static str,
}

pub(super) fn sources() -> Vec<Source> {
    let lines =
        include_str!("../../tests/data/sources.txt").lines().filter(|line| !line.starts_with('#'));
    let source = |line: &'static str| {
        let [intrinsic, kind, chance, action, what, situation, turns, message] =
            line.split('|').map(str::trim).collect::<Vec<_>>()[..]
        else {
            panic!("{line}")
        };
        let (chance, situation) = (fraction(chance), situation.split_whitespace().collect());
        Source { intrinsic, kind, chance, action, what, situation, turns, message }
    };
    lines.map(source).collect()
}

impl Source {
    fn outcome(&self) -> String {
        format!("gain:{}:{}", self.intrinsic, self.kind)
    }

    /// What its chance is the chance of. Prayer gives telepathy by two roads.
    fn event(&self) -> String {
        if self.situation.contains(&"piety=20") { "crowned".to_owned() } else { self.outcome() }
    }

    fn trigger(&self) -> Trigger {
        NamedAction::parse(&base(), self.action).unwrap().trigger
    }

    fn settings(&self) -> Vec<String> {
        let item = (!self.what.is_empty()).then(|| format!("item={}", self.what));
        self.situation.iter().map(|&setting| setting.to_owned()).chain(item).collect()
    }

    /// The player does what it takes. Only what is left to chance is steered.
    fn play(&self, seed: u64) -> Game {
        let mut settings = self.settings();
        settings.extend((self.action == "donate").then(|| "monster=aligned_priest".to_owned()));
        let mut game = Game::room(seed, &settings.iter().map(String::as_str).collect::<Vec<_>>());
        let item = game.inventory().first().map(|(uid, _)| *uid);
        let choice = self.situation.iter().find_map(|setting| setting.strip_prefix("choose="));
        let verb = self.trigger().verb().unwrap();
        let gold = (verb == Verb::Donate).then(|| Aim::Gold(game.hero::<Purse>().0));
        let action = Action { verb, item, aim: choice.map(|it| Aim::Choice(it.into())).or(gold) };
        if verb == Verb::Take {
            game.act(PlayerAction::Drop(item.unwrap()));
        }
        let already = self.situation.contains(&&*format!("has={}", self.intrinsic));
        assert_eq!(game.has(self.intrinsic), already, "{self:?}");
        if self.chance == fraction("1") {
            game.act(action.into());
        } else {
            game.force(action, &self.event());
        }
        game
    }
}

#[test]
fn the_table_is_whole() {
    let sources = sources();
    assert_eq!(
        (sources.len(), BTreeSet::from_iter(sources.iter().map(|it| it.intrinsic)).len()),
        (184, 30)
    );
}

#[test]
fn what_the_hero_does_gives_each_with_its_chance_kind_and_message() {
    for source in sources().iter().filter(|it| !["start", "level", "attacked"].contains(&it.action))
    {
        let settings = source.settings();
        let settings: Vec<_> = settings.iter().map(String::as_str).collect();
        assert_eq!(
            chance(&base(), source.trigger(), &settings, &source.event()),
            source.chance.to_string(),
            "{source:?}"
        );
        let mut game = source.play(1);
        assert!(game.has(source.intrinsic) && game.came_up(&source.outcome()), "{source:?}");
        assert!(game.log().contains(source.message), "{source:?}: {}", game.log());

        if source.kind == "controlled" {
            let item = game.inventory()[0].0;
            assert!(!game.act(PlayerAction::Drop(item)).has(source.intrinsic), "{source:?}");
        } else if let Some((sides, bonus)) =
            source.turns.strip_prefix('d').and_then(|dice| dice.split_once('+'))
        {
            let (sides, bonus): (usize, usize) = (sides.parse().unwrap(), bonus.parse().unwrap());
            // A fast hero gets more actions than turns, so the turns are counted by the food burnt.
            let fed = game.hero::<Nutrition>().0;
            assert!(
                game.wait_until(2 * (sides + bonus), |game| !game.has(source.intrinsic)),
                "{source:?}"
            );
            let lasted = (fed - game.hero::<Nutrition>().0) as usize + 1;
            assert!((bonus..=bonus + sides + 1).contains(&lasted), "{source:?}: {lasted}");
        } else {
            assert!(source.kind == "permanent" && game.wait(1).has(source.intrinsic), "{source:?}");
        }
    }
}

#[test]
fn a_role_brings_each_at_the_start_or_on_earning_its_level() {
    let rules = Mod::new(
        r#"(monsters: [(id: "dummy", like: "jackal", speed: 0, ac: 99, experience: 999999999)])"#,
    )
    .rules();
    for source in sources().iter().filter(|it| ["start", "level"].contains(&it.action)) {
        let level: i64 = source.situation[1].strip_prefix("xl=").unwrap().parse().unwrap();
        let settings = [source.situation[0], &format!("xl={}", (level - 1).max(1)), "feature=sink"];
        let mut game = Game::start(rules.clone(), NewGame::empty_room(1), &settings);
        assert_eq!(game.has(source.intrinsic), level == 1, "{source:?}");
        if level > 1 {
            let at = game.control(Control::Summon("dummy".into())).monsters("dummy")[0];
            let towards = Direction::ALL.into_iter().find(|it| HERO + it.offset() == at).unwrap();
            assert!((0..99).any(|_| game.step(towards).monsters("dummy").is_empty()));
            assert_eq!(game.hero::<Experience>().level, level);
            assert!(game.has(source.intrinsic), "{source:?}");
        }
    }
}

#[test]
fn a_monsters_attack_gives_each_with_its_message() {
    for source in sources().iter().filter(|it| it.action == "attacked") {
        let settings = [&format!("monster={}", source.what), "has=magic_resistance"];
        let mut game = Game::room(1, &settings);
        let gained = (0..2000).any(|_| game.control(Control::Heal).wait(1).has(source.intrinsic));
        assert!(gained && game.log().contains(source.message), "{source:?}: {}", game.log());
    }
}

#[test]
fn the_intrinsics_page_lists_every_source_with_its_odds() {
    for source in sources() {
        let ways = IntrinsicWay::all(&base(), source.intrinsic.into());
        let plain = ["blessed ", "uncursed ", "cursed ", "+1 ", "_beast"]
            .iter()
            .fold(source.what.to_owned(), |it, word| it.replace(word, ""));
        let role = source.situation.iter().find_map(|setting| setting.strip_prefix("role="));
        let is_it = |way: &IntrinsicWay| {
            let named = way.how.to_lowercase().contains(role.unwrap_or(&plain.replace('_', " ")));
            named && way.lasts.name() == source.kind && way.chance.as_ref() == Some(&source.chance)
        };
        let listed: Vec<_> = ways.iter().map(|way| (&way.how, &way.chance)).collect();
        assert!(ways.iter().any(is_it), "{source:?} is not in {listed:?}");
    }
}

#[test]
fn an_eaten_ring_has_its_own_message_and_must_be_of_the_right_stuff() {
    let mut game =
        Game::room(1, &["form=rock_mole", "carry=ring of fire resistance, ring of free action"]);
    game.apply(Verb::Eat, "ring of free action").assert_said("cannot eat");
    let ring = game.item("ring of fire resistance");
    game.force(Action::on(Verb::Eat, ring), "gain:fire_resistance:permanent");
    assert!(!game.log().contains("slight chill"));
    Game::room(1, &["carry=ring of warning"])
        .apply(Verb::Eat, "ring of warning")
        .assert_said("cannot eat");
}

#[test]
fn cannibalism_goes_by_race() {
    for (role, corpse, expected) in [
        ("elf", "human", "0"),
        ("elf", "woodland-elf", "1"),
        ("wizard", "woodland-elf", "0"),
        ("wizard", "wizard of yendor", "1"),
    ] {
        let settings = [&*format!("role={role}"), &format!("item={corpse} corpse")];
        assert_eq!(
            chance(&base(), Verb::Eat, &settings, "gain:aggravate_monster:permanent"),
            expected
        );
    }
}
