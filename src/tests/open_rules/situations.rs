//! Trying an attack, and a verb that is aimed from afar, with `odds` and `sim`.

use super::rules_of;
use crate::{
    game::headless::Trial,
    rules::{Verb, defs::Hook, situation::NamedAction},
    tests::harness::{assert_about, base, chance, counts, trial},
};

#[test]
fn an_attack_has_odds_and_dice_with_the_weapon_named_or_wielded() {
    let rules = rules_of(r#"items: [Patch(id: "mace", accuracy: 5)]"#);
    // A jackal's armour class of 7, and 3 for a hero of level 1, are what the d20 must come under.
    for (weapon, hits, share) in
        [("carry=mace", "9/20", 0.45), ("item=mace", "7/10", 0.7), ("wear=+1 mace", "3/4", 0.75)]
    {
        let settings = ["monster=jackal", weapon];
        assert_eq!(chance(&rules, Hook::Attack, &settings, "attack_hits"), hits);
        let counts = counts(&mut trial(rules.clone(), Hook::Attack, &settings), 1000);
        assert_about(counts.outcomes["attack_hits"] as usize, 1000, share);
    }
}

#[test]
fn what_is_named_stands_on_the_square_aimed_at() {
    let row = |id, when| format!(r#"(id: "{id}", label: "", when: "$distance == 3 and {when}"),"#);
    let rows = [
        ("foe", "foe.is(jackal)"),
        ("urn", "feature.is(urn)"),
        ("pool", "terrain.is(pool)"),
        ("floor", "true"),
    ];
    let rules = rules_of(&format!(
        r#"verbs: [(id: "mark", name: "mark", key: 'Z', takes: [Square], reach: 4, rule: "mark")],
        rules: [(id: "mark", then: [First([{}])])]"#,
        String::from_iter(rows.map(|(id, when)| row(id, when)))
    ));
    for (named, outcome) in [
        ("monster=jackal", "foe"),
        ("feature=urn", "urn"),
        ("terrain=pool", "pool"),
        ("gold=0", "floor"),
    ] {
        assert_eq!(
            chance(&rules, Verb::new("mark"), &[named, "aim=-3,1"], outcome),
            "1",
            "{named}"
        );
    }
    let throw = |aim| {
        chance(&base(), Verb::new("throw"), &["item=mace", "monster=jackal", aim], "throw_hits")
    };
    assert_eq!([throw("aim=0,1"), throw("aim=-4,4")], ["2/5", "1/4"]);
}

#[test]
fn what_could_not_be_aimed_or_swung_is_refused() {
    let try_out = |action, settings: &[&str]| {
        let (rules, settings) = (base(), Vec::from_iter(settings.iter().map(ToString::to_string)));
        let action = NamedAction::parse(&rules, action)?;
        Trial::new(rules.clone(), action.trigger, action.situation(&rules, &settings)?, 0)?.check()
    };
    for (action, settings, cause) in [
        ("quaff", &["aim=1,0"][..], "`aim` would have no effect"),
        ("throw", &["item=mace", "aim=2,1"], "`aim` would have no effect"),
        ("throw", &["item=mace", "aim=0,9"], "`aim` would have no effect"),
        ("throw", &["item=mace", "aim=far"], "such as 3,-1"),
        ("attack", &["item=mace"], "monster=jackal"),
        ("attack", &["item=apple", "monster=jackal"], "`item` would have no effect"),
    ] {
        let error = try_out(action, settings).unwrap_err().to_string();
        assert!(error.contains(cause), "{action} {settings:?}: {error}");
    }
    try_out("throw", &["item=mace", "monster=jackal", "aim=0,8"]).unwrap();
}
