//! Steps, doors, blows, things handled, intrinsics gained, and the themes.

use bevy::prelude::*;

use crate::{
    game::{Action, Direction, NewGame, PlayerAction, Uid},
    rules::Verb,
    tests::harness::{Ear, Mod, base, furnished},
    view::{Shown, screen::Screen},
};

fn first_item(ear: &mut Ear) -> Uid {
    ear.world().resource::<Shown>().inventory[0].uid
}

#[test]
fn a_step_sounds_as_the_ground_and_the_hero_make_it() {
    let step = |terrain: &str, settings: &[&str]| {
        let rules = furnished(&[(9, 9, &format!("terrain: {terrain:?}"))]);
        Ear::room(rules, settings).step(Direction::West)
    };
    let plain = step("floor", &[]).cue("step").unwrap();
    assert!(step("planks", &[]).has("step_wood"));
    assert!(step("floor", &["has=stealth"]).cue("step").unwrap().gain < plain.gain / 2.0);
    let floating = step("floor", &["has=levitation"]);
    assert!(floating.has("waft") && !floating.has("step"));
    assert!(!step("wall", &[]).has("step"));
}

#[test]
fn a_door_is_heard_as_it_opens_and_only_then() {
    let mut ear = Ear::room(furnished(&[(9, 9, r#"terrain: "door""#)]), &[]);
    assert!(ear.step(Direction::West).has("door"));
    ear.step(Direction::West);
    ear.hear(1.0);
    assert!(!ear.step(Direction::East).has("door"));
}

#[test]
fn blows_are_heard_both_ways() {
    let mut ear = Ear::room(furnished(&[(9, 9, r#"monster: "water_demon""#)]), &["xl=10"]);
    let fight: Vec<_> = (0..12).map(|_| ear.step(Direction::West)).collect();
    for sound in ["swing", "hit", "hurt"] {
        assert!(fight.iter().any(|it| it.has(sound)), "{sound}");
    }
}

#[test]
fn handling_a_thing_is_heard() {
    let mut ear = Ear::room(base(), &["carry=dagger"]);
    let dagger = first_item(&mut ear);
    assert!(ear.act(Action::on(Verb::Equip, dagger)).has("equip"));
    assert!(ear.act(PlayerAction::Drop(dagger)).has("put_down"));
    assert!(ear.act(Action::new(Verb::Take)).has("take"));

    let mut ear = Ear::room(base(), &["carry=potion of speed"]);
    let potion = first_item(&mut ear);
    let heard = ear.act(Action::on(Verb::Quaff, potion));
    assert!(heard.has("gulp") && heard.has("boon"));
}

#[test]
fn a_packs_intrinsic_is_heard_by_its_tone_or_its_own_sound() {
    let rules = Mod::new(
        r#"(intrinsics: [
            (id: "itch", name: "Itch", tone: Bad, icon: "emblem_sick"),
            (id: "ringing", like: "itch", sound: "gong"),
        ], items: [
            Patch(id: "apple", on: {Eat: [Grant("itch")]}), Patch(id: "dagger", on: {Apply: [Grant("ringing")]}),
        ])"#,
    )
    .rules();
    for (item, verb, sound) in [("apple", Verb::Eat, "bane"), ("dagger", Verb::Apply, "gong")] {
        let mut ear = Ear::room(rules.clone(), &[&format!("carry={item}")]);
        let action = Action::on(verb, first_item(&mut ear));
        assert!(ear.act(action).has(sound), "{sound}");
    }
}

#[test]
fn the_title_has_a_theme_that_ends_with_it() {
    let mut ear = Ear::start(base(), NewGame::hall(1), &[]);
    let mut go_to = |screen| {
        ear.world().resource_mut::<NextState<Screen>>().set(screen);
        ear.hear(0.1)
    };
    assert!(go_to(Screen::Title).has("title_theme"));
    assert!(!go_to(Screen::Play).has("title_theme"));
}

#[test]
fn a_death_and_a_win_have_themes() {
    let mut ear = Ear::room(base(), &["hp=1"]);
    ear.act(Ear::forced_quaff("contaminated"));
    assert!(ear.hear(0.5).has("death_theme"));

    let pack = Mod::new(r#"(items: [Patch(id: "apple", on: {Eat: [Win]})])"#);
    let mut ear = Ear::start(pack.rules(), NewGame::descent(1), &["carry=apple"]);
    let inventory = ear.world().resource::<Shown>().inventory.clone();
    let apple = inventory.iter().find(|it| it.item.kind.as_str() == "apple").unwrap().uid;
    ear.act(Action::on(Verb::Eat, apple));
    let heard = ear.hear(0.5);
    assert!(heard.has("win_theme") && !heard.has("death_theme"));
}
