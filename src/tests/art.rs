//! Sprites' states and heads, labels, and what the base effects must act out.

use std::sync::Arc;

use image::RgbaImage;

use super::harness::{Game, Mod, base, furnished};
use crate::{
    game::{Direction, GameEvent, NewGame, headless::Scene},
    rules::{
        Id, Rules,
        defs::{AnimationDef, Label, PartKind, Picture},
    },
};

fn state(rules: &Rules, sprite: &str, state: &str) -> Option<Arc<Picture>> {
    Some(rules.sprites[Id::new(sprite)].states.get(&Id::new(state))?.picture.clone())
}

/// A picture as rows of palette keys.
fn rows(rules: &Rules, picture: &Picture) -> Vec<String> {
    use bevy::color::ColorToPacked;
    let key = |pixel: [u8; 4]| {
        rules.colors.values().find(|it| it.color.to_u8_array() == pixel).unwrap().key
    };
    picture.strip.rows().map(|row| row.map(|pixel| key(pixel.0)).collect()).collect()
}

#[test]
fn every_role_and_every_star_has_its_states() {
    let rules = base();
    let heroes = rules
        .roles
        .values()
        .map(|it| (it.sprite.as_str(), "walk strike drink dip gaze eat retch recoil cheer die"));
    let stars = ["water_moccasin", "water_demon", "water_nymph"]
        .map(|it| (it, "walk swim strike recoil die"));
    let others = rules.monsters.values().map(|it| (it.sprite.as_str(), "sleep die"));
    for (sprite, states) in heroes.chain(stars).chain(others) {
        for name in states.split(' ') {
            assert!(state(&rules, sprite, name).is_some(), "{sprite} cannot {name}");
        }
    }
}

#[test]
fn every_state_that_an_effect_plays_is_drawn_somewhere() {
    let rules = base();
    for (effect, part) in
        rules.animations.values().flat_map(|def| parts_of(def).map(move |it| (def.id, it)))
    {
        let played = match part {
            PartKind::Body(body) => body.state,
            PartKind::Sprite(sprite) => sprite.state,
            _ => None,
        };
        assert!(
            played
                .is_none_or(|name| rules.sprites.values().any(|it| it.states.contains_key(&name))),
            "{effect}"
        );
    }
}

fn parts_of(def: &AnimationDef) -> impl Iterator<Item = &PartKind> {
    def.parts.iter().chain(def.each.iter().flat_map(|it| &it.parts)).map(|it| &it.play)
}

#[test]
fn in_every_outcome_somebody_acts_and_nothing_is_written() {
    let rules = base();
    for scene in Scene::all(&rules).into_iter().filter(|it| it.row.is_some()) {
        let def = &rules.animations[Id::new(scene.main_animation(&rules).unwrap())];
        let acts = |part: &PartKind| match part {
            PartKind::Body(body) => body.state.is_some(),
            PartKind::Sprite(sprite) => sprite.state.is_some(),
            _ => false,
        };
        assert!(
            parts_of(def).any(acts) && !parts_of(def).any(|it| matches!(it, PartKind::Text { .. })),
            "{}",
            scene.id
        );
        assert!(def.length <= 2.5, "{}", scene.id);
    }
}

#[test]
fn the_common_outcomes_are_the_shortest() {
    let rules = base();
    let length = |id: Id<AnimationDef>| rules.animations[id].length;
    let takes = |id: &str| rules.animations[Id::new(id)].takes.iter().copied().chain([Id::new(id)]);
    let common =
        ["refresh", "tepid", "nothing"].into_iter().flat_map(takes).map(length).fold(0.0, f32::max);
    assert!(common <= 0.6);
    for scene in Scene::all(&rules).into_iter().filter(|it| it.id.starts_with("quaff/")) {
        let id = scene.main_animation(&rules).unwrap();
        assert!(["refresh", "tepid"].contains(&id) || length(Id::new(id)) > common, "{id}");
    }
}

#[test]
fn a_blow_tells_its_animation_what_share_of_health_it_took() {
    let mut game = Game::room(1, &["hp=200", "fountain=plain"]);
    let harm = |event: &GameEvent| match event {
        GameEvent::Animated(it) if it.id() == "hero_hurt" => Some(it.harm),
        _ => None,
    };
    let shown = game.quaff("contaminated").events.iter().find_map(harm).unwrap();
    assert_eq!(
        shown,
        (200 - game.before_monsters_moved().stat(crate::rules::Stat::Hp)) as f32 / 200.0
    );
    assert!(game.step(Direction::West).events.iter().find_map(harm).is_none());
}

#[test]
fn the_spray_of_a_brawl_flies_away_from_the_attacker() {
    let pair = [(7, 9, r#"monster: "shopkeeper""#), (6, 9, r#"monster: "aligned_priest""#)];
    let mut game =
        Game::start(furnished(&pair), NewGame::empty_room(1), &["has=conflict", "hp=900"]);
    let (mut attacker, mut wounds) = (None, 0);
    for event in (0..10).flat_map(|_| game.wait(1).events.clone()) {
        match event {
            GameEvent::Animated(it) if it.id() == "foe_strikes" => attacker = Some(it.source),
            GameEvent::Animated(it) if it.id() == "foe_hurt" => {
                assert_eq!(Some(it.hero), attacker);
                wounds += 1;
            }
            _ => {}
        }
    }
    assert!(wounds > 0);
}

#[test]
fn states_are_inherited_and_recoloured_but_not_kept_for_other_frames() {
    let rules = Mod::new(r#"(sprites: [
        (id: "imp_a", frames: [["ab"]], states: {"walk": (frames: [["ba"]]), "ill": (swap: ("a", "g"))}),
        (id: "imp_b", like: "imp_a", swap: ("b", "m")),
        (id: "imp_c", like: "imp_a", frames: [["aa"]]),
                (id: "imp_d", frames: [["77"]], states: {"die": (frames: [["7"], ["."]])}),
        (id: "imp_corpse", like: "imp_d", fallen: true),
        Patch(id: "water_nymph", frames: [["7"]]),
    ])"#).rules();
    let drawn = |sprite, name| state(&rules, sprite, name).map(|it| rows(&rules, &it).concat());
    assert_eq!(
        [drawn("imp_b", "walk"), drawn("imp_b", "ill")],
        [Some("ma".into()), Some("gm".into())]
    );
    assert_eq!([drawn("imp_c", "walk"), drawn("imp_c", "ill")], [None, Some("gg".into())]);
    assert_eq!(drawn("water_nymph", "walk"), None);
    let corpse = &rules.sprites[Id::new("imp_corpse")];
    assert!(corpse.states.is_empty() && corpse.picture.strip.pixels().map(|it| it.0[3]).eq([0]));
}

#[test]
fn a_head_goes_over_or_behind_the_body_whose_clothes_alone_are_swapped() {
    let rules = Mod::new(
        r#"(sprites: [
        (id: "doll", frames: [["a..", ".H."], ["a..", ".J."]], head_keys: ("H", "J"),
         heads: [["777", "a7a"]], clothes: ("a", "m")),
    ])"#,
    )
    .rules();
    assert_eq!(rows(&rules, &rules.sprites[Id::new("doll")].picture), ["777m77", "a7aa7a"]);
}

#[test]
fn a_repainted_hero_keeps_her_own_colours_and_a_state_may_be_a_png() {
    let pack = Mod::new(
        r#"(sprites: [
        Patch(id: "wizard", frames: [["bcd"]]),
        Patch(id: "jackal", states: {"walk": (image: "walk.png", size: (3, 2))}),
    ])"#,
    );
    RgbaImage::new(12, 2).save(pack.path.join("walk.png")).unwrap();
    let rules = pack.rules();
    assert_eq!(rows(&rules, &rules.sprites[Id::new("wizard")].picture), ["bcd"]);
    assert_eq!(state(&rules, "jackal", "walk").unwrap().frames(), 4);
    assert!(state(&rules, "jackal", "die").is_some());
}

#[test]
fn a_broken_state_head_apron_or_label_is_named() {
    let cases = [
        (
            r#"sprites: [(id: "x", frames: [["a"]], states: {"walk": (frames: [["a", "aa"]])})]"#,
            "not 1 wide",
        ),
        (
            r#"sprites: [(id: "x", frames: [["a"]], states: {"walk": (fsp: 3)})]"#,
            "did you mean `fps`",
        ),
        (
            r#"sprites: [(id: "x", frames: [["H"]], head_keys: ("H", ""))]"#,
            "no head for the key `H`",
        ),
        (
            r#"sprites: [(id: "x", frames: [["HH"]], head_keys: ("H", ""), heads: [["a"]])]"#,
            "one head at most",
        ),
        (r#"features: [Patch(id: "fountain", apron: "jackal")]"#, "48 × 48"),
        (r#"labels: [Patch(id: "odds_title", text: "If {who} does")]"#, "it has `{verb}`"),
        (r#"labels: [(id: "mine", text: "Mine")]"#, "shows no label"),
        (r#"labels: [Remove("back")]"#, "needs the label `back`"),
    ];
    for (section, cause) in cases {
        let report = Mod::new(&format!("({section})")).report();
        assert!(report.contains(cause), "{report}");
    }
}

#[test]
fn a_label_takes_its_values_in_any_order_and_leaves_their_text_alone() {
    let rules = Mod::new(r#"(labels: [Patch(id: "footnote", text: "{seed} } {place}")])"#).rules();
    assert_eq!(rules.label_with(Label::Footnote, &[&"{turn}", &2, &3]), "3 } {turn}");
}
