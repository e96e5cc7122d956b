//! Hangs a marker on every hook and verb of every kind of definition. Each must fire in play, or `check` must object.

use std::sync::Arc;

use bevy::prelude::*;
use strum::VariantArray;

use super::{room, rules_of};
use crate::{
    game::{
        Action, Aim, Answer, Control, Direction, PlayerAction,
        world::{Monster, Position},
    },
    rules::{
        Rules, Setting, Verb,
        defs::{Hook, Trigger},
    },
    tests::harness::{Game, HERO, base},
};

/// A verb for each way of taking targets that the base lacks.
const NEW_VERBS: [(&str, &str); 6] = [
    ("shout", ""),
    ("point", "Direction"),
    ("mark", "Square"),
    ("lob", "Item, Square"),
    ("join", "Item, SecondItem"),
    ("weld", "Item, SecondItem, Feature"),
];

/// The section, the fields of a plain definition, and the steps that bring `#` into play.
const KINDS: [(&str, &str, &str); 7] = [
    ("features", r#"sprite: "urn""#, r##"Place(what: Feature("#"), at: Hero, x: -1)"##),
    (
        "features",
        r#"sprite: "urn", blocks: true"#,
        r##"Place(what: Feature("#"), at: Hero, x: -1)"##,
    ),
    (
        "items",
        r#"sprite: "urn", class: "tool", slot: "finger""#,
        r##"Give("#"), Place(what: Item("#"), at: Hero)"##,
    ),
    (
        "monsters",
        r#"sprite: "jackal", class: "canine", level: 0, hp: 4, speed: 12, ac: 99, experience: 0, attacks: [], peaceful: true, tags: ["stationed"]"#,
        r##"Summon(monster: "#")"##,
    ),
    (
        "terrains",
        r#"footing: Firm, art: Ground(tiles: "floor")"#,
        r##"Place(what: Terrain("#"), at: Hero, x: -1)"##,
    ),
    (
        "terrains",
        r#"footing: Water, art: Ground(tiles: "floor")"#,
        r##"Place(what: Terrain("#"), at: Hero, x: -1), Place(what: Item("apple"), at: Hero, x: -1)"##,
    ),
    ("intrinsics", r#"power: "Try""#, r##"GrantFor("#", 3)"##),
];

/// A harmless monster that follows the hero over anything.
const MOTH: &str =
    r#"(id: "moth", name: "moth", like: "jackal", hp: 999, attacks: [], abilities: [Airborne])"#;

/// Every way in which a player might set off `trigger`, each a list of actions.
fn attempts(game: &mut Game, trigger: Trigger, id: &str) -> Vec<Vec<PlayerAction>> {
    let Some(verb) = trigger.verb() else {
        let bump = |way| {
            [
                PlayerAction::Move(way),
                PlayerAction::Answer(Answer::Yes),
                PlayerAction::Wait,
                PlayerAction::Wait,
            ]
        };
        return Direction::ALL.map(|way| bump(way).into_iter().cycle().take(32).collect()).into();
    };
    let carried: Vec<_> = game.inventory().into_iter().rev().take(2).map(|(uid, _)| uid).collect();
    let aims = Direction::ALL
        .into_iter()
        .flat_map(|way| [Aim::Direction(way), Aim::Square(HERO + way.offset())]);
    let aims = aims
        .chain(carried.iter().copied().map(Aim::Item))
        .chain([Aim::Gold(1)])
        .chain((verb == Verb::Invoke).then(|| Aim::Intrinsic(id.into())));
    let items = || carried.iter().copied().map(Some).chain([None]);
    let actions = [None]
        .into_iter()
        .chain(aims.map(Some))
        .flat_map(|aim| items().map(move |item| Action { verb, item, aim }));
    actions.map(|action| vec![action.into()]).collect()
}

fn fires(rules: &Arc<Rules>, section: &str, trigger: Trigger, id: &str) -> bool {
    let begin = || {
        // An item needs a feature to be dipped in or offered at, and nothing else may have a rival for the verb.
        let beside = match trigger.verb().map(Verb::id) {
            Some("dip") if section == "items" => "feature=fountain",
            Some("offer") if section == "items" => "feature=altar",
            _ => "feature=dry_fountain",
        };
        let mut game =
            room(rules, &[beside, "gold=9", &format!("carry=maker of {id}, mirror, dagger")]);
        game.apply(Verb::Apply, &format!("maker of {id}"));
        if trigger == Hook::Trodden.into() {
            game.control(Control::Set(Setting::Monster("moth".into())));
            // The marked square then lies between it and the hero.
            let (level, world) = (game.hero::<Position>().level, game.app.world_mut());
            let moth = world
                .query::<(Entity, &Monster)>()
                .iter(world)
                .find(|(_, it)| it.kind == "moth".into())
                .unwrap()
                .0;
            world.entity_mut(moth).insert(Position { level, square: HERO - 2 * IVec2::X });
        }
        game
    };
    attempts(&mut begin(), trigger, id).into_iter().any(|actions| {
        // Only a hero in the air can stay on water.
        let afloat = [false, true].into_iter().filter(|&it| !it || trigger.verb().is_none());
        afloat.into_iter().any(|is_afloat| {
            let mut game = begin();
            if is_afloat {
                game.control(Control::Set(Setting::Has("levitation".into())));
            }
            actions.iter().for_each(|action| _ = game.act(action.clone()));
            game.known().facts.hero.counter(&rules.counters["fired".into()]) > 0
        })
    })
}

#[test]
fn a_marker_on_any_hook_of_anything_fires_or_is_reported() {
    let verbs = base()
        .all_verbs()
        .chain(NEW_VERBS.map(|(id, _)| Verb::new(id)))
        .map(Trigger::from)
        .collect::<Vec<_>>();
    let triggers: Vec<_> =
        Hook::VARIANTS.iter().map(|&it| Trigger::from(it)).chain(verbs).collect();
    let verbs =
        String::from_iter(NEW_VERBS.map(|(id, takes)| {
            format!(r#"(id: "{id}", name: "{id}", key: 'Z', takes: [{takes}]),"#)
        }));
    let (mut fired, mut reported, mut silent) = (0, 0, Vec::new());
    for (section, fields, maker) in KINDS {
        let id_of = |trigger: &Trigger| format!("x{}", trigger.spelling().to_lowercase());
        let each = |entry: &dyn Fn(&str, &str) -> String| {
            String::from_iter(triggers.iter().map(|it| entry(&id_of(it), it.spelling())))
        };
        let marked = each(&|id, on| {
            format!(
                "(id: \"{id}\", name: \"{id}\", {fields}, on: {{{on}: [Add(\"game.fired\", 1)]}}),\n"
            )
        });
        let makers = each(&|id, _| {
            let steps = maker.replace('#', id);
            format!(
                r#"(id: "make_{id}", name: "maker of {id}", class: "tool", sprite: "urn", on: {{Apply: [{steps}]}}),"#
            )
        });
        let rules = rules_of(&format!(
            r#"verbs: [{verbs}], counters: [(id: "fired", of: Game, range: (0, 9))], items: [{makers}], monsters: [{MOTH}], {section}: [{marked}]"#
        ));
        for trigger in &triggers {
            let id = id_of(trigger);
            let is_reported = rules
                .warnings()
                .iter()
                .any(|it| it.message().contains(&format!("`{id}` never run")));
            match (is_reported, fires(&rules, section, *trigger, &id)) {
                (true, false) => reported += 1,
                (false, true) => fired += 1,
                (is_reported, _) => silent.push(format!("{section} ({fields}) on {trigger:?}: reported is {is_reported}, and so is fired")),
            }
        }
    }
    assert!(silent.is_empty(), "{silent:#?}");
    assert!(fired > 100 && reported > 50, "{fired} fired, and {reported} were reported");
}
