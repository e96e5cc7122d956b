//! Past each stated limit comes a clear refusal.

use super::harness::{Game, Mod, chance, counts, fraction, trial};
use crate::{
    game::{GameEvent, NewGame, PlayerAction, headless::TrialCounts},
    rules::Verb,
};

fn many(count: usize, entry: impl Fn(usize) -> String) -> String {
    (0..count).map(entry).collect::<Vec<_>>().join(",")
}

fn quaffing(steps: &str, more_rules: &str) -> String {
    format!(r#"(rules: [Patch(id: "quaff_fountain", then: [{steps}]), {more_rules}])"#)
}

#[test]
fn a_pack_past_a_limit_is_refused() {
    let row = format!("{:?}", ".".repeat(129));
    let chain = many(40, |n| format!(r#"(id: "t{}", like: "t{n}")"#, n + 1));
    let bulk = many(4000, |_| "Restore".into());
    let copies = many(2000, |n| format!(r#"(id: "r{n}", like: "bulk")"#));
    for (text, cause) in [
        (format!("(){}", " ".repeat(5 << 20)), "at most 4 MiB"),
        (quaffing(&("If(when: 1, then: [".repeat(200) + &"])".repeat(200)), ""), "nested too deep"),
        (quaffing(&many(5001, |_| "Stop".into()), ""), "at most 5000 entries"),
        (format!("(name: {:?})", "x".repeat(2001)), "at most 2000 characters"),
        (format!(r#"(tags: [(id: "t0"), {chain}])"#), "at most 32 long"),
        (format!(r#"(rules: [(id: "bulk", then: [{bulk}]), {copies}])"#), "pass 5000000 values"),
        (format!(r#"(levels: [Patch(id: "trial", map: [{row}])])"#), "128 squares a side"),
        (format!(r#"(sprites: [(id: "big", frames: [[{row}], [{row}]])])"#), "128 pixels a side"),
        (
            format!(r#"(sprites: [(id: "big", frames: [[{:?}]])])"#, ".".repeat(641)),
            "one of up to 640",
        ),
        (r#"(sprites: [(id: "big", image: "big.png")])"#.to_owned(), "128 pixels a side"),
        (
            quaffing(r#"Flood(terrain: "pool", reach: [33], when: 1, wets: "wet")"#, ""),
            "at most 32 squares",
        ),
    ] {
        let pack = Mod::new(&text);
        image::GrayImage::new(8, 5000).save(pack.path.join("big.png")).unwrap();
        assert!(pack.report().contains(cause), "{cause}: {}", pack.report());
    }
}

#[test]
fn a_runaway_rule_is_cut_short_and_the_game_goes_on() {
    let doubling =
        many(30, |n| format!(r#"(id: "r{n}", then: [Run("r{0}"), Run("r{0}")])"#, n + 1));
    let nested = many(30, |n| format!(r#"(id: "r{n}", then: [EachCarried("r{}")])"#, n + 1));
    let last = r#"(id: "r30", then: [])"#;
    for (text, cause) in [
        (quaffing(r#"Damage("1001d6")"#, ""), "cannot roll"),
        (quaffing(r#"Damage("pow(10, 40)")"#, ""), "out of range"),
        (quaffing(&many(300, |_| r#"Tally("x", "1000d6")"#.into()), ""), "200000 operations"),
        (quaffing(r#"Run("r0")"#, &format!("{doubling}, {last}")), "10000 steps"),
        (quaffing(r#"Run("r0")"#, &format!("{nested}, {last}")), "cut short"),
    ] {
        let mut game =
            Game::start(Mod::new(&text).rules(), NewGame::empty_room(1), &["carry=ruby, dagger"]);
        let is_it = |event: &GameEvent| matches!(event, GameEvent::Faulted(it) if it.message().contains(cause));
        assert_eq!(game.act(PlayerAction::Quaff).count(is_it), 1, "{cause}");
        assert_eq!(game.wait(1).count(|event| *event == GameEvent::TimePassed), 1);
    }
}

#[test]
fn a_summons_stops_at_two_hundred() {
    let rules = Mod::new(&quaffing(
        r#"Summon(monster: "jackal", count: 1000000, report: (tally: "came"))"#,
        "",
    ))
    .rules();
    assert_eq!(counts(&mut trial(rules, Verb::Quaff, &[]), 1).amounts["came"], [(200, 1)].into());
}

#[test]
fn a_rule_too_intricate_to_weigh_still_plays() {
    let rules =
        Mod::new(&quaffing(r#"If(when: "d1000 + d1000 > 1", then: [Say("Yes.")])"#, "")).rules();
    assert!(
        trial(rules.clone(), Verb::Quaff, &[])
            .odds()
            .unwrap_err()
            .message()
            .contains("too many ways")
    );
    Game::start(rules, NewGame::empty_room(1), &[]).act(PlayerAction::Quaff).assert_said("Yes.");
}

#[test]
fn a_rule_within_the_stated_limits_is_weighed() {
    let forks = |count| {
        let rows = many(count, |n| {
            format!(r#"(id: "z{n}", label: "Z", when: "chance(1, {})")"#, 999_999_000 + n)
        });
        trial(Mod::new(&quaffing(&format!("First([{rows}])"), "")).rules(), Verb::Quaff, &[]).odds()
    };
    assert_eq!(forks(100).unwrap().chance("z0"), Some(fraction("1/999999000")));
    assert!(forks(101).unwrap_err().to_string().contains("100 forks"));

    let wide = quaffing(r#"First([(id: "z", label: "Z", when: "d250 == d200")])"#, "");
    assert_eq!(chance(&Mod::new(&wide).rules(), Verb::Quaff, &[], "z"), "1/250");
}

#[test]
fn a_table_can_be_patched_up_to_the_length_of_a_list() {
    let row = |n| format!(r#"(id: "z{n}", label: "Z", then: [Add("gold", {n})])"#);
    let patch = |rows: &str| format!(r#"Patch(id: "quaff_plain", rows: [{rows}])"#);
    let rules = |patches: String| Mod::new(&format!("(rules: [{patches}])")).rules();
    assert_eq!(chance(&rules(patch(&many(970, row))), Verb::Quaff, &[], "z969"), "1/1000");
    for patches in [patch(&many(4970, row)), many(4970, |n| patch(&row(n)))] {
        let (mut trial, mut counts) =
            (trial(rules(patches), Verb::Quaff, &[]), TrialCounts::default());
        (0..500).for_each(|_| trial.run(&mut counts).unwrap());
        let last_rows = (4000..4970).filter(|n| counts.outcomes.contains_key(&format!("z{n}")));
        assert!(last_rows.count() > 50);
    }
}
