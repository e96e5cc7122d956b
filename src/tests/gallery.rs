//! The Gallery's scenes, played through the real game.

use std::collections::BTreeSet;

use super::harness::{Draft, Game, base, fraction};
use crate::{
    game::{Health, headless::Scene},
    rules::{defs::Bending, odds::OddsRow},
};

#[test]
fn every_outcome_of_the_spoilers_has_a_scene() {
    let both = "snakes nymph demon demon_wish gem gush dry_up town_warning";
    let quaff = "refresh tepid magic_boon self_knowledge foul contaminated curse_items see_invisible detect_monsters bad_breath";
    let dip = "excalibur sword_cursed curse uncurse loss bath coins tingling chill nothing";
    let wetting = "degreased acid_blast doused blanked diluted watered rusted";
    let gaze =
        "blind no_charge too_much confused blinded hallucinate explode useless_vision search";
    let charge = "charge_up charge_full charge_drained charge_nothing";
    let sink = "tap_water sink_potion sink_ring sink_lore sink_bursts sink_polymorph scalded sink_foul sink_rat sink_elemental";
    let throne = "comfortable royal_wish royal_sight ennobled royal_cure royal_insight royal_dread banished dizzied \
                  taxed royal_curse withered royal_shock courtiers throne_vanishes";
    let pray = "rebuked humbled cursed minion smitten heard weapon_blessed healed pack_uncursed gift_of_telepathy \
                gift_of_protection crowned spellbook";
    let expected = [
        ("quaff", both),
        ("quaff", quaff),
        ("dip", both),
        ("dip", dip),
        ("dip", wetting),
        ("gaze", gaze),
        ("hint", "search"),
        ("charge", charge),
        ("sink", sink),
        ("throne", throne),
        ("pray", pray),
        ("offer", "offering_ignored offering_soothes offering_pleases"),
        ("throw", "throw_hits throw_misses"),
        ("gift", "gift_accepted gift_declined"),
        ("hot_spring", "hot_soak tempered hot_scald geyser"),
        ("moon_basin", "moon_smiles moon_dream moonstruck"),
        ("orb", "orb_of_fate"),
        ("black_well", "well_hoard well_grasps well_spawns"),
        ("blade", "stormbringer"),
        ("wild_spring", "wild_fruit wild_friend wild_change wild_swarm"),
    ];
    let expected = expected
        .into_iter()
        .flat_map(|(action, ids)| ids.split(' ').map(move |id| format!("{action}/{id}")));
    let scenes = Scene::all(&base()).into_iter().filter(|scene| scene.row.is_some());
    let (of_charms, others): (BTreeSet<_>, _) =
        scenes.map(|it| it.id).partition(|id| id.contains("_by_"));
    assert_eq!(others, expected.collect());
    for def in base().items.values() {
        let changes_an_outcome = def.bends.iter().any(|it| matches!(it.does, Bending::Instead(_)));
        let has_a_scene = of_charms.iter().any(|id| id.ends_with(&format!("_by_{}", def.id)));
        assert_eq!(has_a_scene, changes_an_outcome, "{}", def.id);
    }
}

#[test]
fn every_scene_reaches_its_outcome_and_has_a_set_piece_of_its_own() {
    let mut pieces = BTreeSet::new();
    for (row, scene) in
        Scene::all(&base()).into_iter().filter_map(|scene| Some((scene.row.clone()?, scene)))
    {
        let piece = scene
            .main_animation(&base())
            .unwrap_or_else(|| panic!("{} has no set piece", scene.id));
        pieces.insert((piece, row.id));
        for seed in 1..4 {
            let mut game = Game::start(base(), scene.game(&base(), seed), &[]);
            assert!(game.act(scene.actions[0].clone()).came_up(row.id.as_str()), "{}", scene.id);
            // A level hint shows whichever place the dice pick.
            let places = base().floors.values().filter_map(|it| it.vision).collect::<Vec<_>>();
            let is_a_place = |id: &str| places.contains(&id.into());
            assert!(
                is_a_place(piece) && places.iter().any(|it| game.showed(it.as_str()))
                    || game.showed(piece)
                    || game.act(scene.answer.clone()).showed(piece),
                "{}",
                scene.id
            );
            assert!(game.hero::<Health>().hp > 0, "{}", scene.id);
        }
    }
    let shared = pieces.iter().zip(pieces.iter().skip(1)).filter(|(a, b)| a.0 == b.0);
    assert_eq!(Vec::from_iter(shared), []);
}

#[test]
fn a_row_added_to_a_table_gets_a_scene() {
    let table = r#"(id: "quaff_plain", then: [Roll(["#;
    let row = r#"(id: "lucky", label: "Lucky", when: "luck > 5", example: ["luck=6"], then: [Show("heal")]),"#;
    let scenes =
        Scene::all(&Draft::new().edit("rules/quaff.ron", table, &format!("{table}{row}")).rules());
    let lucky: Vec<&OddsRow> =
        scenes.iter().filter(|it| it.id == "quaff/lucky").flat_map(|it| &it.row).collect();
    assert_eq!(lucky[0].chance, Some(fraction("1/31")));
}

#[test]
fn in_each_intrinsics_scene_it_is_gained_and_then_matters() {
    for scene in Scene::all(&base()) {
        let Some(id) = scene.id.strip_prefix("intrinsic/") else { continue };
        let piece = scene.main_animation(&base()).unwrap_or_else(|| panic!("{id} makes no point"));
        let mut game = Game::start(base(), scene.game(&base(), 7), &[]);
        assert!(!game.has(id));
        let (mut held, mut shown) = (false, false);
        for action in scene.actions.iter().flat_map(|action| [action, &scene.answer]) {
            held |= game.act(action.clone()).has(id);
            shown |= held && game.showed(piece);
        }
        assert!(shown && game.hp() > 0, "{id}");
    }
}
