//! A figure is right, or it is not given.

use std::sync::Arc;

use scrywell::{game::*, rules::*};
use serde_json::json;

use crate::{
    command_line::{json, run},
    harness::*,
    odds::assert_dice_agree_with_odds,
};

fn quaffing(steps: &str) -> Mod {
    Mod::new(&format!(r#"(rules: [Patch(id: "quaff_fountain", then: [{steps}])])"#))
}

#[track_caller]
fn assert_until_dry(rules: Arc<Rules>, verb: Verb, settings: &[&str], expected: &[(&str, &str)]) {
    const TRIALS: usize = 2000;
    let (mut trial, mut counts) = (trial(rules, verb, settings), Counts::default());
    let odds = trial.odds_until_dry().unwrap();
    (0..TRIALS).for_each(|_| trial.run_until_dry(&mut counts).unwrap());
    for (id, chance) in expected {
        assert_eq!(odds.chance(id), Some(fraction(chance)), "{id}");
        let chance = num_traits::ToPrimitive::to_f64(&fraction(chance)).unwrap();
        assert_about(counts.outcomes.get(*id).copied().unwrap_or(0) as usize, TRIALS, chance);
    }
}

#[test]
fn repeating_follows_the_item_as_it_rusts_dilutes_and_is_used_up() {
    let sword = ["item=long sword", "xl=5"];
    assert_until_dry(
        rules_with(&["nethack-3.6.7"]),
        Verb::Dip,
        &sword,
        &[("excalibur", "60761/124416")],
    );
    assert_until_dry(
        base(),
        Verb::Dip,
        &["item=potion of healing"],
        &[("diluted", "1"), ("watered", "2/3")],
    );
    // The first dip washes off the grease, if the fountain lasts to see the second.
    assert_until_dry(
        base(),
        Verb::Dip,
        &["item=greased potion of acid"],
        &[("acid_blast", "2/3"), ("dry_up", "1/3")],
    );
    // A try that can only be refused is the last.
    let refusals = r#"Roll([(id: "a", label: "A", then: [Refuse("No.")]), (id: "b", label: "B", then: [Refuse("No.")])])"#;
    assert_until_dry(quaffing(refusals).rules(), Verb::Quaff, &[], &[("a", "1/2"), ("b", "1/2")]);
    // Each of two charges fails half the time, and a fifth of failures explode.
    let ball = ["item=crystal ball", "charges=2"];
    assert_until_dry(base(), Verb::Apply, &ball, &[("explode", "19/100"), ("no_charge", "81/100")]);
    assert_until_dry(
        base(),
        Verb::Eat,
        &["item=2 yeti corpses"],
        &[("gain:cold_resistance:permanent", "5/9")],
    );
}

#[test]
fn repeating_says_what_is_held_fixed_and_whether_it_ever_ends() {
    for command in ["odds", "sim"] {
        assert!(run(&[command, "quaff", "--until-dry"]).1.contains("Held fixed: the hero"));
    }
    let odds = json(&["odds", "quaff", "--until-dry"]);
    assert_eq!((&odds["tries"], &odds["endless"]), (&json!("3"), &json!("0")));
    let counts = json(&["sim", "quaff", "--until-dry", "--trials", "900"]);
    assert_about(counts["amounts"]["tries"]["1"].as_u64().unwrap() as usize, 900, 1.0 / 3.0);

    let endless = quaffing(r#"Roll([(id: "a", label: "A"), (id: "b", label: "B", weight: 9)])"#);
    for command in ["odds", "sim"] {
        let (code, table, _) = run(&[command, "quaff", "--until-dry", "--mod", endless.key()]);
        assert!(code == 0 && table.contains("never dries") && table.contains("100.0%"), "{table}");
    }
    let gaze = json(&["odds", "gaze", "item=crystal ball", "charges=1", "--until-dry"]);
    assert_eq!((&gaze["tries"], &gaze["endless"]), (&json!(null), &json!("9/10")));
}

#[test]
fn death_has_its_exact_chance_and_nothing_is_counted_after_it() {
    let cases: [(Verb, &[&str], &[(&str, &str)]); 7] = [
        (
            Verb::Apply,
            &["item=cursed crystal ball", "hp=5"],
            &[("death", "13/75"), ("gain:trance:temporary", "62/75")],
        ),
        // One face of a d10, in one row of thirty.
        (Verb::Quaff, &["hp=10"], &[("death", "1/300"), ("dry_up", "299/900")]),
        // System shock at 9/20, for d30.
        (Verb::Eat, &["item=chameleon corpse", "hp=10"], &[("death", "63/200")]),
        (Verb::Eat, &["item=cockatrice corpse"], &[("death", "1")]),
        (Verb::Zap, &["item=wand of death"], &[("death", "1")]),
        (Verb::Zap, &["item=wand of magic missile", "hp=11"], &[("death", "1/12")]),
        (Verb::Apply, &["item=cursed crystal ball", "hp=5", "form=jackal"], &[("death", "0")]),
    ];
    for (verb, settings, expected) in cases {
        for (id, exact) in expected {
            assert_eq!(chance(&base(), verb, settings, id), *exact, "{id} with {settings:?}");
        }
        assert_dice_agree_with_odds(trial(base(), verb, settings), 3000);
    }
    // Each point of Strength below 3 costs dice of its own.
    assert_dice_agree_with_odds(
        trial(rules_with(&["nethack-3.7"]), Verb::Quaff, &["hp=25", "str=3"]),
        9000,
    );
}

#[test]
fn the_luck_of_a_game_counts_nothing_after_its_death() {
    let rules = quaffing(r#"Die, First([(id: "late", label: "Late")])"#).rules();
    let mut game = Game::start(rules, NewGame::descent(1), &["feature=fountain"]);
    game.act(PlayerAction::Quaff);
    let fortune = game.app.world().resource::<Fortune>();
    assert!(fortune.tries == 1 && fortune.draws.is_empty(), "{fortune:?}");
}

#[test]
fn a_row_is_marked_if_any_of_its_branches_can_kill() {
    let rows = r#"Roll([
        (id: "drain", label: "", then: [Add("hp", -5000)]),
        (id: "inverse", label: "", then: [Damage("30 - d30")]),
        (id: "outer", label: "", then: [Roll([(id: "inner", label: "", then: [Die]), (id: "spared", label: "")])]),
        (id: "drained_first", label: "", then: [Add("hp", "-d14"), Damage(1)]),
        (id: "healed_first", label: "", then: [Damage(14), Add("hp", 14), Damage(14)]),
    ])"#;
    let odds = trial(quaffing(rows).rules(), Verb::Quaff, &["hp=15"]).odds().unwrap();
    let deadly: Vec<_> =
        odds.rows.iter().filter(|row| row.deadly).map(|row| row.id.as_str()).collect();
    assert_eq!(deadly, ["inverse", "outer", "inner", "drained_first", "death"]);
    assert_eq!(odds.chance("death"), Some(fraction("3/14")));
}

#[test]
fn a_role_brings_its_alignment_unless_one_is_given() {
    let sword = |more: &[&str]| {
        chance(&base(), Verb::Dip, &[&["item=long sword", "xl=5"], more].concat(), "excalibur")
    };
    assert_eq!(
        [sword(&["role=rogue"]), sword(&["align=lawful", "role=rogue"]), sword(&["role=knight"])],
        ["0", "1/6", "1/6"]
    );
}

#[test]
fn dice_that_led_to_a_refusal_are_spent() {
    let pack = Mod::new(
        r#"(rules: [Patch(id: "quaff_plain", rows: [(id: "cold", label: "Cold", weight: 30, then: [Refuse("Too cold.")])])])"#,
    );
    assert_eq!(chance(&pack.rules(), Verb::Quaff, &[], "cold"), "1/2");
    assert_dice_agree_with_odds(trial(pack.rules(), Verb::Quaff, &[]), 3000);
    assert!(
        run(&["odds", "quaff", "--mod", pack.key()])
            .1
            .contains("may be refused (50.0%): Too cold.")
    );

    for seed in 0..10 {
        let mut game = Game::start(pack.rules(), NewGame::empty_room(seed), &[]);
        assert!(
            (0..30).any(
                |_| game.act(PlayerAction::Quaff).count(|it| *it == GameEvent::TimePassed) == 1
            )
        );
    }
}

fn generating(steps: &str) -> Mod {
    Mod::new(&format!(r#"(features: [Patch(id: "fountain", on: {{Generate: [{steps}]}})])"#))
}

#[test]
fn an_untried_fountain_is_weighed_as_it_is_generated() {
    // 120 of the million falls of three hundred-sided dice come to 10 or less.
    let rules = generating(
        r#"Set("fountain.magic", "3d100 > 10"), Set("fountain.looted", "chance(1, 4)")"#,
    )
    .rules();
    let game = Game::start(rules.clone(), NewGame::empty_room(1), &["fountain=unknown"]);
    assert_eq!(game.known().magic_chance(), Some(&fraction("24997/25000")));
    assert_eq!(chance(&rules, Verb::Dip, &["item=ruby", "fountain=unknown"], "coins"), "1/40");
    assert_eq!(
        chance(&rules, Verb::Dip, &["item=ruby", "looted=false", "fountain=unknown"], "coins"),
        "1/30"
    );
}

#[test]
fn what_cannot_be_weighed_says_so_and_is_never_zero() {
    let unknown_magic = generating(r#"Set("fountain.magic", "d300 + d300 > 20")"#);
    let game = Game::start(unknown_magic.rules(), NewGame::empty_room(1), &["fountain=unknown"]);
    let odds = game.known().odds(&unknown_magic.rules(), Verb::Quaff, None).unwrap().unwrap();
    assert_eq!((game.known().magic_chance(), odds.chance("magic_boon")), (None, None));
    assert_eq!(odds.chance("refresh"), Some(fraction("3/10")));

    let intricate = quaffing(r#"First([(id: "high", label: "High", when: "d300 + d300 > 2")])"#);
    let by_the_map = quaffing(r#"ClimbOut, First([(id: "out", label: "Out")])"#);
    for (pack, outcome) in
        [(&unknown_magic, "magic_boon"), (&intricate, "high"), (&by_the_map, "out")]
    {
        let ask = |command: &[&str]| {
            run(&[command, &["quaff", "fountain=unknown", "--mod", pack.key()]].concat())
        };
        let (code, out, error) = ask(&["odds", "--json"]);
        assert!(
            code == 1
                && error.contains("cannot be weighed")
                && !out.contains(&format!("\"{outcome}\":")),
            "{out}{error}"
        );
        assert_eq!(ask(&["odds", "--until-dry"]).0, 1);

        let (code, table, _) = ask(&["sim", "--trials", "50"]);
        let row = table.lines().find(|line| line.contains(outcome)).unwrap();
        assert!(code == 0 && row.contains('?') && table.contains("cannot be weighed"), "{table}");

        let (code, _, warnings) = run(&["check", pack.key()]);
        assert!(
            code == 0 && warnings.contains("the feature `fountain` cannot be weighed"),
            "{warnings}"
        );
    }
}

#[test]
fn a_chance_is_never_rounded_to_never_or_always() {
    let pack = quaffing(
        r#"Roll([(id: "rare", label: ""), (id: "usual", label: "", weight: 1000000000)])"#,
    );
    let table = run(&["odds", "quaff", "--mod", pack.key()]).1;
    assert!(table.contains("<0.000001%") && table.contains(">99.9%"), "{table}");
}

#[test]
fn a_key_or_a_flag_that_would_be_ignored_is_refused() {
    let cases: [(&[&str], &str); 19] = [
        (&["odds", "generate", "--until-dry"], "--until-dry"),
        (&["sim", "pray", "--until-dry"], "--until-dry"),
        (&["odds", "quaff", "floor=minetown"], "`floor`"),
        (&["hall", "floor=minetown"], "`floor`"),
        (&["hall", "seek=d"], "`seek`"),
        (&["odds", "quaff", "seek=d"], "`seek`"),
        (&["odds", "dip", "item=dagger", "choose=permanent"], "`choose`"),
        (&["odds", "dip", "item=dagger", "with=towel"], "`with`"),
        (&["odds", "quaff", "charges=2"], "`charges`"),
        (&["odds", "pray", "item=dagger"], "`item`"),
        (&["odds", "dip", "item=gold piece"], "`item`"),
        (&["odds", "quaff", "feature=sink", "fountain=magic"], "`fountain`"),
        (&["bot", "looted=true"], "`looted`"),
        (&["odds", "quaff", "monster=kraken"], "`monster`"),
        (&["odds", "quaff", "luck=1", "luck=2"], "`luck` is given twice"),
        (&["odds", "quaff", "depth=5", "deepest=2"], "`deepest`"),
        (&["odds", "quaff", "wear=dagger, mace"], "`wear`"),
        (&["play", "--role", "wizard", "role=knight"], "`role` is given twice"),
        (&["--assets", "a", "check", "--assets", "b"], "`--assets` is given twice"),
    ];
    for (args, cause) in cases {
        let (code, out, error) = run(args);
        assert!(code == 2 && out.is_empty() && error.contains(cause), "{args:?}: {code} {error}");
    }
}

#[test]
fn packs_before_and_after_the_command_all_apply_in_order() {
    let row = |change: &str| {
        Mod::new(&format!(r#"(rules: [Patch(id: "quaff_plain", rows: [{change}])])"#))
    };
    let (first, second) =
        (row(r#"(id: "fizz", label: "Fizz")"#), row(r#"Patch(id: "fizz", weight: 30)"#));
    let odds = json(&["--mod", first.key(), "odds", "quaff", "--mod", second.key()]);
    assert_eq!(odds["outcomes"]["fizz"], "1/2");
    assert_eq!(run(&["check", first.key(), "--mod", second.key()]).0, 0);
    assert_eq!(run(&["gallery", "quaff/gem", "--list"]).1, "quaff/gem\n");
}

#[test]
fn a_situation_that_is_left_to_chance_or_is_fatal_has_no_odds() {
    let gains = [
        (r#"If(when: "chance(1, 1000)", then: [Add("luck", 5)])"#, "left to chance"),
        ("Die", "the game ends as the situation is set up"),
    ];
    for (gain, why) in gains {
        let pack = Mod::new(&format!(
            r#"(intrinsics: [(id: "fey", name: "Fey", on: {{Gain: [{gain}]}})])"#
        ));
        let (code, out, error) = run(&["odds", "quaff", "has=fey", "--mod", pack.key()]);
        assert!(code == 1 && out.is_empty() && error.contains(why), "{error}");
    }
}
