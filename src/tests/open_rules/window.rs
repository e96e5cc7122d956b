//! A pack's verbs, questions and bends in the whole view. Run these with `cargo window-tests`.

use bevy::prelude::*;

use super::sharing::zipped;
use crate::{
    game::{NewGame, Rulebook},
    rules::Stat,
    tests::harness::{Mod, Stage},
    view::{files::HotReload, playback::Shown},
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
    assert!(
        stage.says("Bent by: pair of leather gloves")
            && stage.says("10.0% →")
            && stage.says("1.0%")
    );
    assert_eq!(stage.play("Enter").world().resource::<Shown>().stat(Stat::Turn), 1);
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
