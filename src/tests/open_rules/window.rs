//! A pack's verbs, questions and bends in the whole view. Run these with `cargo window-tests`.

use bevy::{input::keyboard::Key, prelude::*};

use super::sharing::zipped;
use crate::{
    game::{NewGame, Rulebook},
    rules::Stat,
    tests::harness::{Mod, Stage},
    view::{
        files::HotReload,
        intent::{Dialog, Intent},
        playback::Shown,
        state::{DialogStack, OddsPart},
    },
};

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_new_verb_has_a_key_a_button_help_and_the_odds_of_each_answer() {
    let mut stage = Stage::new(&["wishing-well"]);
    stage.begin(NewGame::empty_room, &["feature=wishing_well", "gold=100"]).play("");
    assert!(stage.says("Wish") && stage.says("If you wish") && stage.says("Answer: 1"));
    assert!(stage.play("W").says("Throw in how much?") && stage.says("90.7%"));
    assert!(stage.play("Up").says("76.9%"));
    stage.play("4 2 Enter");
    assert!(stage.says("Plop") && stage.world().resource::<Shown>().stat(Stat::Gold) == 58);
    assert!(stage.play("4").says("Why that happened") && stage.says("→ 42"));
    assert!(stage.play("Esc ? Up Up Up Up Up").says("Throw gold in the well"));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn two_items_are_picked_in_turn_and_a_bend_is_named_beside_the_old_figure() {
    let mut stage = Stage::new(&["forge"]);
    stage.begin(NewGame::empty_room, &["feature=forge", "carry=mace, dagger", "wear=gloves"]);
    assert!(stage.play("F").says("Forge what?") && stage.play("Enter").says("With what?"));
    assert!(stage.says("Pair of leather gloves") && stage.says("The better of two rolls"));
    assert_eq!(words_of_row(&mut stage, "forge_shatters").unwrap()[2..], ["10.0% →", "1.0%"]);
    assert!(stage.says("60.0% →"));
    assert_eq!(stage.play("Enter").world().resource::<Shown>().stat(Stat::Turn), 1);
}

/// Charms with a bend of each kind, and five verbs, of which a throne answers four.
pub(in crate::tests) const CHARMS_AND_VERBS: &str = r#"(
    items: [
        (id: "charm", template: true, class: "amulet", sprite: "gem_green"),
        (id: "cup", like: "charm", name: "cup", bends: [(row: "gem", does: Weigh("2 * $weight"))]),
        (id: "sieve", like: "charm", name: "sieve", bends: [(row: "gem", does: Also([Add("gold", 1)]))]),
        (id: "flute", like: "charm", name: "flute", bends: [(row: "snakes", does: Strike)]),
        (id: "veil", like: "charm", name: "veil", bends: [(row: "nymph", label: "A kiss", does: Instead([Add("hp", 1)]))]),
        (id: "plug", like: "charm", name: "plug", bends: [(row: "dry_up", when: "chance(1, 2)", label: "It holds", does: Instead([]))]),
        (id: "paw", like: "charm", name: "paw", bends: [(row: "foul", does: RollTwice(Better))]),
        (id: "thorn", like: "charm", name: "thorn", bends: [(every: Bad, does: Weigh("2 * $weight"))]),
    ],
    rules: [(id: "humming", then: [Say("La la la.")])],
    verbs: [
        (id: "hum", name: "hum", key: 'H', rule: "humming"),
        (id: "polish", name: "polish", key: 'P', takes: [Feature]),
        (id: "rap", name: "rap", key: 'R', takes: [Feature]),
        (id: "sniff", name: "sniff", key: 'S', takes: [Feature]),
        (id: "weigh", name: "weigh", key: 'W', takes: [Feature]),
    ],
    features: [Patch(id: "throne", on: {Polish: [Say("It gleams.")], Rap: [Say("Knock.")], Sniff: [Say("Dust.")], Weigh: [Say("Heavy.")]})],
)"#;

/// The words on the odds panel's row for `outcome`, if it has one.
fn words_of_row(stage: &mut Stage, outcome: &str) -> Option<Vec<String>> {
    fn words(world: &World, node: Entity) -> Vec<String> {
        let own = world.get::<Text>(node).map(|it| it.0.clone()).filter(|it| !it.is_empty());
        let children = world.get::<Children>(node).into_iter().flatten();
        own.into_iter().chain(children.flat_map(|&it| words(world, it))).collect()
    }
    let world = stage.world();
    let mut parts = world.query::<(Entity, &OddsPart)>();
    let (row, _) = parts.iter(world).find(|(_, part)| **part == OddsPart::Row(outcome.into()))?;
    Some(words(world, row))
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn each_bent_row_has_its_own_causes_beside_its_old_figure() {
    let pack = Mod::new(CHARMS_AND_VERBS);
    let mut stage = Stage::new(&[pack.key()]);
    stage.begin(NewGame::hall, &["carry=cup, sieve, flute, veil"]).play("");
    let mut row = |outcome| words_of_row(&mut stage, outcome).map(|words| words[1..].join("|"));
    assert_eq!(row("gem").unwrap(), "A gem|5.7%|Cup|was 2.9%|Sieve");
    assert_eq!(row("snakes").unwrap(), "Moccasins|0.0%|Flute|was 2.9%");
    assert_eq!(row("nymph_by_veil").unwrap(), "A kiss|2.9%|Veil|was Water nymph");
    assert_eq!(row("nymph"), None);

    stage.begin(NewGame::hall, &["carry=plug"]).play("");
    let mut row = |outcome| words_of_row(&mut stage, outcome).unwrap().join("|");
    assert_eq!(row("dry_up"), "Then it dries up|16.7%|Plug|was 33.3%");
    assert_eq!(row("dry_up_by_plug"), "It holds|16.7%|Plug|new");

    // Every row is on some page, however many are bent.
    stage.settings().interface_scale = 125;
    stage.begin(NewGame::hall, &["carry=cup, sieve, flute, veil, paw, thorn"]).play("");
    let mut unseen = vec!["gem", "snakes", "nymph_by_veil", "demon", "foul", "gush", "dry_up"];
    assert!(stage.says("Page 1 of"));
    for _ in 0..6 {
        unseen.retain(|outcome| words_of_row(&mut stage, outcome).is_none());
        stage.press(Key::F6);
        stage.play("");
    }
    assert_eq!(unseen, [""; 0]);
}

/// What the bar's buttons for added verbs do.
fn added_buttons(stage: &mut Stage) -> Vec<String> {
    let world = stage.world();
    let mut buttons = world.query_filtered::<&Intent, With<Node>>();
    let added = buttons.iter(world).filter_map(|intent| match intent {
        Intent::Verb(verb) if !verb.is_required() => Some(verb.id().to_owned()),
        Intent::Open(Dialog::MoreVerbs) => Some("more".to_owned()),
        _ => None,
    });
    let mut added: Vec<_> = added.collect();
    added.sort();
    added
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn every_added_verb_has_a_button_on_the_bar_or_behind_more() {
    let mut stage = Stage::new(&["wishing-well"]);
    stage.begin(NewGame::empty_room, &[]).play("");
    assert_eq!(added_buttons(&mut stage), ["offer", "throw", "wish"]);
    stage.settings().interface_scale = 125;
    assert_eq!(added_buttons(stage.play("")), ["more"]);

    let pack = Mod::new(CHARMS_AND_VERBS);
    let mut stage = Stage::new(&[pack.key()]);
    stage.begin(NewGame::empty_room, &["feature=throne"]).play("");
    assert_eq!(added_buttons(&mut stage), ["more", "sniff", "weigh"]);
    for (keys, answer) in [("Enter", "It gleams."), ("Down Enter", "Knock."), ("H", "La la la.")] {
        stage.world().resource_mut::<DialogStack>().open(Dialog::MoreVerbs);
        assert!(stage.play("").says("More to do") && stage.says("Offer"));
        assert!(stage.play(keys).says(answer), "{keys}");
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn any_items_table_has_a_panel_whose_rows_can_be_made_to_happen() {
    let pack = Mod::new(
        r#"(items: [(id: "kazoo", name: "kazoo", class: "tool", sprite: "oil_lamp", on: {Apply: [Roll([
            (id: "honk", label: "A honk", then: [Say("Parp.")]), (id: "hush", label: "A hush", weight: 999),
        ])]})])"#,
    );
    let mut stage = Stage::new(&[pack.key()]);
    stage.begin(NewGame::empty_room, &["carry=kazoo"]);
    assert!(stage.play("a").says("A honk") && stage.play("Esc Enter Enter").says("Parp."));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_zip_that_is_dropped_on_the_window_is_switched_on() {
    let folder = tempfile::tempdir().unwrap();
    let zip = zipped(
        folder.path(),
        "dare.zip",
        &[("pack.ron", br#"(labels: [Patch(id: "odds_title", text: "Dare you?")])"#)],
    );
    let mut stage = Stage::new(&[]);
    stage.begin(NewGame::hall, &[]);
    for path in [folder.path().join("photo.jpg"), zip.clone().into(), zip.into()] {
        stage.world().write_message(FileDragAndDrop::DroppedFile {
            window: Entity::PLACEHOLDER,
            path_buf: path,
        });
        while stage.tick(2).world().resource::<HotReload>().is_loading() {}
    }
    assert!(stage.play("").says("Dare you?"));
    assert_eq!(stage.world().resource::<Rulebook>().pack_names(), ["dare"]);
}
