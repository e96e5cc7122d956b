//! The merge rule, the order of packs, and sprites from paint programs.

use super::harness::{Game, Mod, base, chance, fraction, load, quaff_rows, rules_with, trial};
use crate::{
    game::{
        Action, Control, GameEvent, Intrinsics, NewGame, PlayerAction, headless::Scene,
        rule_reload::NextRules,
    },
    rules::{Packs, Rules, Verb, defs::Hook},
};

#[test]
fn rows_are_added_replaced_patched_and_removed_by_id() {
    let rows = r#"Patch(id: "tepid", weight: 4), Remove("demon"), Replace(id: "gem", label: "Pebble", weight: 2),
                  (id: "fizz", label: "Fizz", weight: 5, after: "refresh")"#;
    let odds = trial(Mod::new(&quaff_rows(rows)).rules(), Verb::Quaff, &[]).odds().unwrap();
    let listed: Vec<_> = odds
        .possible()
        .map(|row| (row.label.as_deref(), row.chance.as_ref().unwrap().to_string()))
        .collect();
    let first = [("Refreshing", "3/10"), ("Fizz", "1/6"), ("Tasteless", "2/15")];
    assert_eq!(listed[..3], first.map(|(label, chance)| (Some(label), chance.to_owned())));
    assert!(listed.contains(&(Some("Pebble"), "1/15".to_owned())));
    assert_eq!(odds.chance("demon").unwrap(), fraction("0"));
}

#[test]
fn one_rule_serves_every_kind_of_definition() {
    let pack = Mod::new(
        r##"(
        items: [Patch(id: "ruby", name: "carbuncle"), Patch(id: "dagger", tags: Append(["written"])), Remove("jade")],
        monsters: [Patch(id: "water_moccasin", name: "eel", attacks: Prepend([(say: "{foe} tickles.")]))],
        intrinsics: [Patch(id: "see_invisible", gained: "Όλα φαίνονται. Всё видно.")],
        roles: [Patch(id: "valkyrie", intrinsics: {"stealth": Remove, "jumping": 1})],
        messages: [Replace(id: "nothing_here", text: "Bare stone.")],
        features: [Patch(id: "fountain", on: {Dip: Append([Say("Plop.")])})],
        levels: [Patch(id: "trial", squares: {(3, 3): (terrain: "pool")})],
        effects: [Replace(id: "tepid", length: 0.1)],
        colors: [Patch(id: "water4", hex: "#ff0000")],
    )"##,
    );
    let rules = pack.rules();
    assert!(rules.parse_item("jade").is_err());
    assert_eq!(chance(&rules, Verb::Dip, &["item=dagger"], "blanked"), "1");
    let settings = ["role=valkyrie", "item=carbuncle", "town=true"];
    let mut game = Game::start(rules, NewGame::empty_room(1), &settings);
    let held = game.hero::<Intrinsics>();
    assert!(held.has("jumping") && held.has("cold_resistance") && !held.has("stealth"));
    assert_eq!(game.pools(), [(3, 3).into()]);
    game.act(PlayerAction::Do(Action::new(Verb::Take)))
        .assert_said("Bare stone.")
        .dip("chill")
        .assert_said("Plop.");
    game.quaff("see_invisible").assert_said("Όλα φαίνονται. Всё видно.");
    game.control(Control::Summon("water_moccasin".into()));
    assert!((0..20).any(|_| game.wait(1).log().contains("The eel tickles.")));
}

#[test]
fn a_patch_alters_its_own_copy_of_what_is_inherited() {
    let rules = Mod::new(
        r#"(features: [
            (id: "spring", like: "fountain", name: "spring"),
            Patch(id: "spring", rows: [Patch(id: "magic", weight: 6)]),
        ])"#,
    )
    .rules();
    assert_eq!(chance(&rules, Hook::Generate, &["feature=spring"], "magic"), "1/2");
    assert_eq!(chance(&rules, Hook::Generate, &[], "magic"), "1/7");
}

#[test]
fn a_later_pack_wins_and_a_clash_is_reported() {
    let weighing = |name, weight| {
        Mod::called(name, &quaff_rows(&format!(r#"Patch(id: "tepid", weight: {weight})"#)))
    };
    let (light, heavy) = (weighing("light", 3), weighing("heavy", 39));
    for (order, expected) in [([&light, &heavy], "13/20"), ([&heavy, &light], "1/8")] {
        let rules = rules_with(&order.map(Mod::key));
        assert_eq!(chance(&rules, Verb::Quaff, &[], "tepid"), expected);
        let [clash] = rules.warnings() else { panic!("{:?}", rules.warnings()) };
        assert!(
            clash
                .message()
                .contains("both change `weight` of row `tepid` of the rule `quaff_plain`")
        );
    }
    let other_field = Mod::new(&quaff_rows(r#"Patch(id: "tepid", label: "Flat")"#));
    assert_eq!(rules_with(&[light.key(), other_field.key()]).warnings(), []);
    let whole = Mod::new(r#"(rules: [Replace(id: "quaff_plain", then: [])])"#);
    assert_eq!(rules_with(&[light.key(), whole.key()]).warnings().len(), 1);
}

#[test]
fn a_required_pack_goes_first_and_is_no_clash() {
    let under = Mod::called(
        "under",
        &quaff_rows(r#"(id: "fizz", label: "Fizz"), Patch(id: "tepid", weight: 1)"#),
    );
    let rows = quaff_rows(r#"Patch(id: "fizz", weight: 9), Patch(id: "tepid", weight: 0)"#);
    let over = Mod::called("over", &rows.replacen('(', r#"(requires: ["under"], "#, 1));
    let shelved = Packs::default().mods_folder(under.path.parent().unwrap()).with(over.key());
    for rules in
        [rules_with(&[over.key(), under.key(), over.key()]), Rules::load(&shelved).unwrap().into()]
    {
        assert_eq!(
            (chance(&rules, Verb::Quaff, &[], "fizz"), rules.warnings()),
            ("3/10".to_owned(), &[][..])
        );
    }
    assert!(
        over.report().contains("requires the pack `under`")
            && over.load().unwrap_err().iter().len() == 1
    );
    under.write("pack.ron", r#"(requires: ["over"])"#);
    assert!(load(&[over.key(), under.key()]).unwrap_err().to_string().contains("requires itself"));
}

#[test]
fn a_game_survives_its_pack_being_switched_off() {
    let settings = ["feature=frog_fountain"];
    for scene in Scene::all(&rules_with(&["frog-king"]))
        .iter()
        .filter(|it| it.id.starts_with("frog"))
        .take(12)
    {
        let mut game = Game::start(rules_with(&["frog-king"]), scene.game(&base(), 1), &settings);
        assert!(
            game.act(scene.actions[0].clone()).came_up(scene.row.as_ref().unwrap().id.as_str()),
            "{}",
            scene.id
        );
        game.act(scene.answer.clone())
            .app
            .world_mut()
            .resource_mut::<NextRules>()
            .set((*base()).clone());
        game.update().assert_said("reloaded");
        for action in
            [PlayerAction::Quaff, PlayerAction::Wait, PlayerAction::Control(Control::Restart)]
        {
            assert_eq!(game.act(action).count(|event| matches!(event, GameEvent::Faulted(_))), 0);
        }
    }
}
