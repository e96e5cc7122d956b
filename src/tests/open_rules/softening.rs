//! Reactions to damage that is about to land, and the step `Soften`.

use std::sync::Arc;

use super::{reply, room, rules_of};
use crate::{
    game::{Action, GameEvent, NewGame},
    rules::{Reply, Rules, Stat, Verb, defs::Hook, harm::Harm, script_id::ScriptId},
    tests::harness::{Game, Lab, assert_about, chance, counts, lab_pack, trial},
};

/// Pays for half of any damage in gold.
const MISER: &str =
    r#"Set("$part", "min(gold, $value / 2)"), Soften("$part"), Add("gold", "-$part")"#;

/// A fountain with these steps, and an apple and a dagger that meet damage with those.
fn with_shields(quaff: &str, apple: &str, dagger: &str) -> Arc<Rules> {
    rules_of(&format!(
        r#"features: [Patch(id: "fountain", on: {{Quaff: [First([(id: "ow", label: "Ow", then: [{quaff}])])]}})],
        items: [Patch(id: "apple", reactions: [(to: IncomingDamage, then: [{apple}]), (to: Damaged, then: [Say("Took {{$value}}.")])]),
                Patch(id: "dagger", reactions: [(to: IncomingDamage, then: [{dagger}])])]"#
    ))
}

#[test]
fn gold_buys_off_a_blow_that_would_have_killed() {
    let rules = with_shields("Damage(10)", MISER, "");
    let mut game = room(&rules, &["carry=apple", "hp=8", "gold=100"]);
    game.quaff("ow").assert_said("Took 5.");
    assert_eq!((game.hp(), game.known().stat(Stat::Gold)), (3, 95));
}

#[test]
fn the_odds_of_death_and_the_dice_allow_for_it() {
    let rules = with_shields(r#"Damage("d10")"#, MISER, "");
    for (gold, death, share) in
        [("gold=0", "7/10", 0.7), ("gold=2", "1/2", 0.5), ("gold=9", "2/5", 0.4)]
    {
        let settings = ["carry=apple", "hp=4", gold];
        assert_eq!(chance(&rules, Verb::Quaff, &settings, "death"), death);
        let counts = counts(&mut trial(rules.clone(), Verb::Quaff, &settings), 2000);
        assert_about(counts.outcomes["death"] as usize, 2000, share);
    }
}

#[test]
fn each_reaction_meets_what_is_left_and_none_meets_nothing() {
    let rules = with_shields(
        "Damage(5)",
        r#"Say("Apple {$value}."), Soften(99)"#,
        r#"Say("Dagger {$value}."), Soften(2)"#,
    );
    for (carried, said) in
        [("carry=dagger, apple", "Dagger 5. Apple 3."), ("carry=apple, dagger", "Apple 5.")]
    {
        let mut game = room(&rules, &[carried, "hp=1"]);
        assert_eq!((game.quaff("ow").log().as_str(), game.hp()), (said, 1));
    }
}

#[test]
fn a_life_saver_reads_the_hit_points_that_earlier_steps_have_left() {
    let saver =
        r#"If(when: "$value >= hp", then: [Soften("$value - hp + 1"), Set("self.count", 0)])"#;
    for (blows, death) in [(2, "0"), (3, "1")] {
        let rules = with_shields(&"Damage(3),".repeat(blows), "", saver);
        let settings = ["carry=dagger", "hp=5"];
        assert_eq!(chance(&rules, Verb::Quaff, &settings, "death"), death);
        let counts = counts(&mut trial(rules, Verb::Quaff, &settings), 1);
        assert_eq!(counts.outcomes.contains_key("death"), death == "1");
    }
}

#[test]
fn a_monsters_blow_and_lost_strength_are_met_too() {
    let rules = with_shields("Lose(Str, 5)", r#"Say("Tink."), Soften("$value")"#, "");
    let mut game = room(&rules, &["carry=apple", "hp=9", "monster=jackal"]);
    let log = String::from_iter((0..20).map(|_| game.wait(1).log()));
    assert!(log.contains("Tink.") && game.hp() == 9, "{log}");
    for (carried, death) in [("carry=apple", "0"), ("carry=mace", "1")] {
        assert_eq!(chance(&rules, Verb::Quaff, &[carried, "hp=2", "str=3"], "death"), death);
    }
}

#[test]
fn thorns_prick_only_an_attacker_and_may_kill_it_before_its_venom_works() {
    let rules = rules_of(
        r#"monsters: [Patch(id: "jackal", attacks: [(damage: 2, then: [Say("Venom.")])], on: {Struck: [Damage(2)]})],
        items: [Patch(id: "apple", reactions: [(to: IncomingDamage, then: [
            If(when: "foe.attacking", then: [Say("Prick."), Hurt(99)], else: [Say("No thorns.")])])])]"#,
    );
    let settings = ["carry=apple", "monster=jackal", "foe.hp=50"];
    let (_, said) = trial(rules.clone(), Hook::Struck, &settings).trace().unwrap();
    assert_eq!(said, ["No thorns."]);
    let mut game = room(&rules, &settings);
    let log = String::from_iter((0..20).map(|_| game.wait(1).audit().log()));
    assert!(log.contains("Prick.") && !log.contains("Venom."), "{log}");
    assert_eq!(game.monsters("jackal"), []);
}

#[test]
fn damage_that_a_reaction_does_lands_as_it_is_and_is_foreseen() {
    let rules = with_shields("Damage(4)", "", r#"Damage("$value")"#);
    let mut game = room(&rules, &["carry=dagger", "hp=20"]);
    let quaff = ScriptId::Feature("fountain".into(), Verb::Quaff.into());
    assert_eq!(Harm::of(&rules, quaff, game.known().facts.clone()).damage, 8);
    assert_eq!(game.quaff("ow").count(|it| matches!(it, GameEvent::Faulted(_))), 0);
    assert_eq!(game.hp(), 12);
}

#[test]
fn a_death_that_hangs_on_what_the_odds_cannot_follow_is_not_given_a_chance() {
    let rules = with_shields(r#"Summon(monster: "jackal", count: 1), Damage(6)"#, MISER, "");
    let death = |hp| {
        trial(rules.clone(), Verb::Quaff, &["carry=apple", "gold=9", hp])
            .odds()
            .unwrap()
            .chance("death")
    };
    assert_eq!(
        [death("hp=5"), death("hp=7")].map(|it| it.map(|it| it.to_string())),
        [None, Some("0".to_owned())]
    );
}

#[test]
fn damage_waits_for_the_answer_to_a_question_through_a_save() {
    let ask = r#"Ask(text: "Pay how much?", for: Number(0, "$value"), else: []), Soften("$value")"#;
    let sections = format!(
        r#"features: [Patch(id: "fountain", on: {{Quaff: [Damage(9), Add("hero.piety", 1)]}})],
        items: [Patch(id: "apple", reactions: [(to: IncomingDamage, then: [{ask}])])]"#
    );
    let pack = lab_pack(&["####", "#@{#", "####"], &[('{', r#"feature: "fountain""#)], &sections);
    let mut game =
        Lab::of(Game::start(pack.rules(), NewGame::descent(1), &["carry=apple", "hp=5"]));
    game.act(Action::new(Verb::Quaff).into());
    assert_eq!(game.hp(), 5);
    game.reopen().act(reply(Reply::Number(7)));
    assert_eq!(game.hp(), 3);
}
