//! The menus and messages that stand between a key and its action. Run the ignored ones with `cargo window-tests`.

use bevy::input::keyboard::Key;

use super::harness::{Stage, base, lab_pack};
use crate::{
    game::NewGame,
    view::{
        intent::Dialog,
        settings::Settings,
        state::{DialogStack, MessageLog},
    },
};

fn open(stage: &mut Stage) -> Option<Dialog> {
    stage.world().resource::<DialogStack>().top().cloned()
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_key_asks_when_several_things_would_do_and_says_so_when_none_would() {
    let legend = [
        ('{', r#"feature: "fountain""#),
        ('N', r#"feature: "sink""#),
        ('x', r#"items: ["wand of fire", "cockatrice corpse"]"#),
        ('v', r#"feature: "mine_shaft""#),
    ];
    let map = ["#########", "#.N.....#", "#{@.x..>#", "#......v#", "#########"];
    let pack = lab_pack(&map, &legend, r#"floors: [Patch(id: "mines", above: "first")]"#);
    let mut stage = Stage::new(&[pack.key()]);
    stage.begin(NewGame::descent, &["carry=scroll of charging, crystal ball"]);

    assert!(stage.play("q").says("Quaff where?") && stage.says("Sink") && stage.says("Fountain"));
    assert!(stage.play("Esc d").says("Dip what?") && stage.says("long sword"));
    assert!(stage.play("Esc r Enter").says("crystal ball") && !stage.says("food ration"));
    assert!(stage.play("Esc Esc l d").says("no running fountain") && open(&mut stage).is_none());
    assert!(stage.play("l g").says("could kill you") && open(&mut stage) == Some(Dialog::Pile));
    assert!(stage.play("g Enter").says("You take the wand of fire"));
    assert_eq!(open(stage.play("g")), Some(Dialog::Pile));
    assert!(stage.play("Esc >").says("The Mines") && stage.says("The Middle Cistern"));
    assert!(stage.play("2").tick(20).play(">").says("Picks ring"));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn the_reason_for_a_stop_is_logged_after_what_came_before_it() {
    let pack = lab_pack(&["####", "#@x#", "####"], &[('x', r#"monster: "newt""#)], "");
    let mut stage = Stage::new(&[pack.key()]);
    stage.begin(NewGame::descent, &["xl=20"]).play("");
    (0..2).for_each(|_| stage.press(Key::Character("f".into())));
    let log = stage.tick(10).world().resource::<MessageLog>();
    let last: Vec<_> = log.entries.iter().rev().take(2).map(|it| it.written()).collect();
    assert_eq!(last, ["No enemy is in sight.", "The newt falls."]);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn the_panel_tells_the_stake_previews_a_charm_and_keeps_five_on_one_page() {
    let mut stage = Stage::new(&[]);
    let charms = "carry=bone flute, demon's contract, silk ribbon, mermaid's comb";
    stage.begin(NewGame::descent, &["feature=fountain", charms, "pearls_held=9"]).play("");
    for phrase in ["Unless it dries: 2 pearls", "Tame snakes", "Then it dries up"] {
        assert!(stage.says(phrase), "{phrase}");
    }
    assert!(!stage.says("Page 1"));
    assert!(stage.play("p c").says("For 4 pearls") && stage.says("If you quaff"));
    assert!(stage.play("Enter").says("In place of which?"));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn the_first_row_of_an_item_menu_is_the_one_that_a_hasty_player_means() {
    let legend = [
        ('{', r#"feature: "dry_fountain""#),
        ('x', r#"items: ["yeti corpse"]"#),
        ('L', r#"feature: "last_fountain""#),
    ];
    let pack = lab_pack(&["#######", "#{@x.L#", "#######"], &legend, "");
    let mut stage = Stage::new(&[pack.key()]);
    stage.begin(NewGame::descent, &["carry=Amulet of Yendor", "hp=500"]);
    assert!(stage.play("q").says("Dry basin") && stage.says("2 potions of healing"));
    assert!(stage.play("Space q").says("2 potions of healing"), "it has not been drunk");
    assert!(stage.play("Esc l e").says("yeti corpse") && stage.says("pick up"));
    assert!(matches!(open(stage.play("Esc l d Enter").tick(300)), Some(Dialog::End(..))));
    assert_eq!(open(stage.play("r")), Some(Dialog::Roles(None)));
    assert!(matches!(open(stage.play("Esc")), Some(Dialog::End(..))));
}

#[test]
fn every_command_that_a_tip_names_has_a_key() {
    let (rules, settings) = (base(), Settings::default());
    let commands = Vec::from_iter(settings.keymap(&rules).bindings().map(|it| it.id));
    let parts = rules.tips.values().flat_map(|it| it.text.split('[').skip(1));
    let named = Vec::from_iter(parts.map(|it| it.split(']').next().unwrap()));
    assert!(named.len() > 10);
    for name in named {
        assert!(commands.iter().any(|it| it == name), "[{name}]");
    }
}
