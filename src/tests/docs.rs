//! The manual against the product.

use strum::VariantArray;

use super::{
    harness::{Draft, Game, Mod, base, chance},
    ron_grammar::{Row, Step},
};
use crate::{
    game::{Direction, Health, NewGame, headless::Scene},
    rules::{
        Verb,
        defs::{
            Ability, AcousticsDef, Ambience, AnimationDef, AnimationPart, Appearance, Ask,
            AskOption, Attack, AttackRange, AttributeDef, Barrier, Bend, Bending, CameraPart,
            ClassDef, ColorDef, CounterDef, CounterOwner, DemoDef, DemoStep, ExhibitDef, FUNCTIONS,
            FeatureDef, Flood, FloorDef, Footing, FormulaDef, Gait, HallTableDef, Hook, HungerDef,
            IntrinsicDef, ItemDef, ItemQuestion, Keep, LabelDef, LevelDef, LightDef, MessageDef,
            MonsterDef, PartKind, ParticlesPart, PerTargetParts, PlaceAt, Placed, Placement,
            PosePart, RaysPart, Reaction, ReelDef, RegionDef, Report, RingPart, RoleDef, RuleDef,
            RuleEvent, SoundDef, SoundLayer, SpawnTableDef, SpriteDef, SpritePart, SquareDef,
            StateDef, TerrainArt, TerrainDef, Timbre, TipDef, TourGoal, TourStopDef, Var, VerbDef,
            VerbMenu, VerbTarget, Wanted,
        },
    },
};

const REFERENCE: &str = include_str!("../../docs/rules-reference.md");

fn examples(page: &str) -> Vec<&str> {
    page.split("```ron").skip(1).map(|block| block.split("```").next().unwrap()).collect()
}

fn tutorial_and_recipes() -> (&'static str, &'static str) {
    include_str!("../../docs/modding.md").split_once("## Recipes").unwrap()
}

#[test]
fn the_readmes_first_mod_is_one_weight_in_the_assets() {
    let readme = include_str!("../../README.md");
    let (before, after) = (r#"label: "Water demon", tone: Bad, weight: 1,"#, "weight: 29");
    assert!(readme.contains(before) && readme.contains(after) && readme.contains("50%"));
    let rules =
        Draft::new().edit("rules/quaff.ron", before, &before.replace("weight: 1", after)).rules();
    assert_eq!(chance(&rules, Verb::Quaff, &[], "demon"), "1/2");
}

#[test]
fn the_readmes_pack_works() {
    let rules = Mod::new(examples(include_str!("../../README.md"))[0]).rules();
    assert_eq!(chance(&rules, Verb::Quaff, &[], "lucky"), "1/4");
}

#[test]
fn the_tutorials_pack_works_at_every_step() {
    let steps = examples(tutorial_and_recipes().0);
    let pack = Mod::new(steps[0]);
    assert_eq!(chance(&pack.rules(), Verb::Quaff, &[], "gem"), "31/60");
    let nymph = &base().sprites["water_nymph".into()].picture.strip.clone();
    nymph.save(pack.write("art/water_nymph.png", "").path.join("art/water_nymph.png")).unwrap();
    pack.write("glug.ogg", include_bytes!("../../tests/data/tone.ogg"));
    for (nth, step) in steps.iter().enumerate().skip(1) {
        pack.write(&format!("{nth}.ron"), step).rules();
    }
    let rules = pack.rules();
    assert_eq!(chance(&rules, Verb::Quaff, &["feature=honey_spring"], "swarm"), "1/4");
    assert!(
        Scene::all(&rules).iter().any(|scene| scene.id == "honey/swarm")
            && Scene::missing(&rules).is_empty()
    );

    let mut game = Game::start(rules, NewGame::hall(1), &["hp=50"]);
    game.quaff("contaminated").step(Direction::NorthWest).quaff("honeyed");
    let hp = game.hero::<Health>().hp;
    assert!(game.wait(10).hero::<Health>().hp >= (hp + 8).min(50));
}

#[test]
fn every_recipe_is_a_sound_pack_by_itself() {
    let recipes = examples(tutorial_and_recipes().1);
    assert!(recipes.len() >= 7);
    for recipe in recipes {
        let pack = Mod::new(recipe);
        pack.write("sheet.png", include_bytes!("../../assets/packs/garden/sheet.png"));
        let rules = pack.rules();
        let warnings = [rules.warnings().to_vec(), Scene::missing(&rules)].concat();
        assert!(warnings.is_empty(), "{}", warnings[0]);
    }
}

/// The fields or the variants that a file may give for a `T`, as its reader lists them.
fn names_read_by<T: serde::de::DeserializeOwned>() -> Vec<String> {
    let listed = |text| match ron::from_str::<T>(text).err()?.code {
        ron::Error::NoSuchStructField { expected, .. }
        | ron::Error::NoSuchEnumVariant { expected, .. } => Some(expected),
        _ => None,
    };
    let names = ["(nonesuch: 0)", "Nonesuch"].into_iter().find_map(listed).unwrap();
    names.iter().map(|&name| name.to_owned()).collect()
}

#[track_caller]
fn assert_in_the_reference(names: impl IntoIterator<Item = String>) {
    let code = REFERENCE.split('`').skip(1).step_by(2);
    let words: Vec<_> =
        code.flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && !"_.".contains(c))).collect();
    let is_listed =
        |name: &str| words.contains(&name) || words.contains(&name.rsplit('.').next().unwrap());
    let missing: Vec<_> = names.into_iter().filter(|name| !is_listed(name)).collect();
    assert!(missing.is_empty(), "{missing:?} are not documented");
}

#[test]
fn every_name_that_a_pack_can_write_is_in_the_reference() {
    macro_rules! names_of {
        ($($read:ty),*) => { [$(names_read_by::<$read>()),*].concat() };
    }
    assert_in_the_reference(names_of![
        Step,
        Row,
        Report,
        Flood,
        PartKind,
        Ability,
        AttackRange,
        Placement,
        Footing,
        TerrainArt,
        RuleDef,
        FormulaDef,
        MessageDef,
        ClassDef,
        AttributeDef,
        HungerDef,
        CounterDef,
        IntrinsicDef,
        RoleDef,
        ItemDef,
        ItemQuestion,
        Appearance,
        MonsterDef,
        Attack,
        FeatureDef,
        Barrier,
        TerrainDef,
        LevelDef,
        SquareDef,
        ExhibitDef,
        DemoDef,
        DemoStep,
        FloorDef,
        RegionDef,
        SpawnTableDef,
        TipDef,
        ColorDef,
        SpriteDef,
        LightDef,
        AnimationDef,
        PerTargetParts,
        AnimationPart,
        SpritePart,
        ParticlesPart,
        RingPart,
        RaysPart,
        PosePart,
        StateDef,
        Ambience,
        Gait,
        LabelDef,
        CameraPart,
        HallTableDef,
        ReelDef,
        TourGoal,
        TourStopDef,
        SoundDef,
        SoundLayer,
        Timbre,
        AcousticsDef,
        VerbDef,
        VerbTarget,
        VerbMenu,
        Ask,
        AskOption,
        Wanted,
        Bend,
        Bending,
        Keep,
        Reaction,
        RuleEvent,
        Placed,
        PlaceAt,
        CounterOwner
    ]);
    assert_in_the_reference(Hook::VARIANTS.iter().map(|hook| format!("{hook:?}")));
    assert_in_the_reference(Var::names().chain(FUNCTIONS.iter().map(|&name| name.to_owned())));
}

#[test]
fn every_source_file_that_the_manual_or_a_comment_names_exists() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = ["docs", "src", "README.md", "CONTRIBUTING.md"]
        .map(|it| walkdir::WalkDir::new(root.join(it)));
    let texts = files
        .into_iter()
        .flatten()
        .filter_map(|file| std::fs::read_to_string(file.unwrap().path()).ok());
    let mut count = 0;
    for text in texts {
        let is_a_path = |it: &&str| {
            ["src/", "assets/", "examples/", "tests/"].iter().any(|top| it.starts_with(top))
        };
        for path in text.split('`').filter(is_a_path).filter(|it| !it.contains([' ', '*', '{'])) {
            assert!(root.join(path).exists(), "{path}");
            count += 1;
        }
    }
    assert!(count > 40, "{count}");
}
