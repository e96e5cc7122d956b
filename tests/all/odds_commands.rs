//! `odds` and `sim` say what they cannot weigh, and refuse what they would ignore.

use serde_json::json;

use crate::{
    command_line::{json, run},
    folders::Mod,
};

fn quaffing(steps: &str) -> Mod {
    Mod::new(&format!(r#"(rules: [Patch(id: "quaff_fountain", then: [{steps}])])"#))
}

#[test]
fn repeating_says_what_is_held_fixed_and_whether_it_ever_ends() {
    for command in ["odds", "sim"] {
        assert!(run(&[command, "quaff", "--until-dry"]).1.contains("Held fixed: the hero"));
    }
    let odds = json(&["odds", "quaff", "--until-dry"]);
    assert_eq!((&odds["tries"], &odds["endless"]), (&json!("3"), &json!("0")));
    let counts = json(&["sim", "quaff", "--until-dry", "--trials", "900"]);
    // A third of 900, give or take five standard deviations.
    assert!((230..=370).contains(&counts["amounts"]["tries"]["1"].as_u64().unwrap()));

    let endless = quaffing(r#"Roll([(id: "a", label: "A"), (id: "b", label: "B", weight: 9)])"#);
    for command in ["odds", "sim"] {
        let (code, table, _) = run(&[command, "quaff", "--until-dry", "--mod", endless.key()]);
        assert!(code == 0 && table.contains("never dries") && table.contains("100.0%"), "{table}");
    }
    let gaze = json(&["odds", "gaze", "item=crystal ball", "charges=1", "--until-dry"]);
    assert_eq!((&gaze["tries"], &gaze["endless"]), (&json!(null), &json!("9/10")));
}

#[test]
fn odds_say_how_often_a_try_is_refused() {
    let pack = quaffing(r#"Roll([(id: "warm"), (id: "cold", then: [Refuse("Too cold.")])])"#);
    assert!(
        run(&["odds", "quaff", "--mod", pack.key()])
            .1
            .contains("may be refused (50.0%): Too cold.")
    );
}

#[test]
fn what_cannot_be_weighed_says_so_and_is_never_zero() {
    let unknown_magic = Mod::new(
        r#"(features: [Patch(id: "fountain", on: {Generate: [Set("fountain.magic", "d300 + d300 > 20")]})])"#,
    );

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
    let cases: [(&[&str], &str); 18] = [
        (&["odds", "generate", "--until-dry"], "--until-dry"),
        (&["sim", "pray", "--until-dry"], "--until-dry"),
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

#[test]
fn until_gives_the_tries_and_the_fountains_and_sim_counts_both() {
    let sword = ["dip", "item=long sword", "xl=5", "--until", "excalibur"];
    let odds = json(&[&["odds"], &sword[..]].concat());
    assert_eq!(
        [&odds["tries"], &odds["fountains"], &odds["outcomes"]["demon"]],
        ["6", "8/3", "1/7"]
    );
    let counts = json(&[&["sim", "--trials", "800"], &sword[..]].concat());
    assert_eq!(counts["outcomes"]["excalibur"], 800);
    // Three eighths of 800, give or take five standard deviations.
    assert!((232..=368).contains(&counts["amounts"]["fountains"]["1"].as_u64().unwrap()));
}

#[test]
fn compare_sets_two_versions_side_by_side() {
    let args = ["odds", "dip", "item=long sword", "xl=5", "--compare", "nethack-3.7"];
    let odds = json(&args);
    assert_eq!(
        [&odds["outcomes"]["excalibur"], &odds["compare"]["outcomes"]["excalibur"]],
        ["1/6", "1/30"]
    );
    let table = run(&args).1;
    let has_both =
        |line: &str| ["Excalibur", "1/6", "1/30", "▼"].iter().all(|it| line.contains(it));
    assert!(table.lines().any(has_both) && table.contains("With nethack-3.7"), "{table}");
    assert_eq!(json(&[&args[..], &["--until", "excalibur"]].concat())["compare"]["tries"], "30");
}

#[test]
fn ways_and_odds_name_what_is_gained_and_where_the_rest_went() {
    let ways = json(&["ways", "Poison resistance"]);
    let bee = json!({"how": "Eat a killer bee corpse", "needs": null, "lasts": "permanent", "chance": "3/10", "risks": {"poisoned": "4/5"}});
    assert!(ways["ways"].as_array().unwrap().contains(&bee), "{ways}");
    let table = run(&["odds", "eat", "item=yeti corpse"]).1;
    let has_line =
        |name, chance| table.lines().any(|it| it.starts_with(name) && it.contains(chance));
    assert!(has_line("Cold resistance", "1/3") && has_line("(None of these)", "2/3"), "{table}");
}

#[test]
fn a_goal_or_a_pack_or_an_intrinsic_that_cannot_be_is_refused_with_its_cause() {
    let cases: [(&[&str], &str); 11] = [
        (&["odds", "quaff", "--until", "demn"], "did you mean `demon`"),
        (&["odds", "quaff", "--until", ""], "unknown outcome"),
        (
            &["odds", "quaff", "--until", "magic_boon"],
            "never come in this situation: it needs a fountain",
        ),
        (&["sim", "dip", "item=dagger", "--until", "excalibur"], "can never come"),
        (&["sim", "quaff", "has=levitation", "--until", "gem"], "floating too high"),
        (&["odds", "quaff", "--until", "death"], "can never come"),
        (&["odds", "quaff", "--until", "gem", "--until-dry"], "cannot be used with"),
        (&["odds", "generate", "--until", "magic"], "happens once"),
        (&["odds", "quaff", "--compare", "nethack-3.8"], "nethack-3.7"),
        (
            &["odds", "quaff", "--compare", "nethack-3.7", "--mod", "nethack-3.7"],
            "in force already",
        ),
        (&["ways", "poison_resistence"], "did you mean `poison_resistance`"),
    ];
    for (args, cause) in cases {
        let (code, _, error) = run(args);
        assert!(code == 2 && error.contains(cause), "{args:?}: {code} {error}");
    }
}
