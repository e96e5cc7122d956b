//! Packs and base rules that were made with version 0.1.0 still load.

use std::{collections::BTreeSet, fs};

use image::RgbaImage;

use super::harness::{Draft, Mod, base};
use crate::rules::{Id, Rules, defs::Label};

const IDS: &str = include_str!("../rules/load/first_release_ids.txt");
/// Each line is the width and height of a frame in that version, and sprites of that size.
const SIZES: &str = include_str!("../../tests/data/sprite-sizes-1.txt");
const CHANGELOG: &str = include_str!("../../CHANGELOG.md");

#[test]
fn every_id_is_still_defined_but_for_the_stickers_that_the_changelog_lists() {
    let (_, listed) = CHANGELOG.split_once("### Removed sprites").unwrap();
    let listed = listed.split("```").nth(1).unwrap().split_whitespace().skip(1);
    let stickers = BTreeSet::from_iter(listed);
    let patches = IDS.lines().map(|line| {
        let (section, ids) = line.split_once(' ').unwrap();
        let patch = |id| format!("Patch(id: \"{id}\"),");
        format!(
            "({section}: [{}])",
            ids.split(' ').filter(|it| !stickers.contains(it)).map(patch).collect::<String>()
        )
    });
    let pack = Mod::new("()");
    patches.enumerate().for_each(|(nth, text)| _ = pack.write(&format!("{nth}.ron"), text));
    let rules = pack.rules();
    assert!(stickers.iter().all(|id| rules.lacks("sprite", id)));
}

#[test]
fn a_png_that_was_painted_over_any_sprite_still_fits() {
    let (pack, rules) = (Mod::new("()"), base());
    let mut expected = Vec::new();
    for line in SIZES.lines() {
        let mut words = line.split(' ');
        let [width, height] = [(); 2].map(|()| words.next().unwrap().parse::<u32>().unwrap());
        RgbaImage::new(3 * width, height)
            .save(pack.path.join(format!("{width}x{height}.png")))
            .unwrap();
        expected
            .extend(words.filter(|id| !rules.lacks("sprite", id)).map(|id| (id, width, height)));
    }
    let patch = |(id, width, height): &(&str, u32, u32)| {
        format!(r#"Patch(id: "{id}", image: "{width}x{height}.png"),"#)
    };
    let rules = pack
        .write(
            "art.ron",
            format!("(sprites: [{}])", expected.iter().map(patch).collect::<String>()),
        )
        .rules();
    for (id, width, height) in expected {
        let sprite = &rules.sprites[Id::new(id)];
        assert_eq!(
            (sprite.picture.size(), sprite.picture.frames()),
            ((width, height).into(), 3),
            "{id}"
        );
        assert!(
            sprite.states.values().all(|it| it.picture.size() == sprite.picture.size()),
            "{id}"
        );
    }
}

#[test]
fn a_pack_keeps_an_id_that_the_base_has_since_taken() {
    let rules = Mod::new(r#"(effects: [(id: "drink", length: 7)])"#).rules();
    assert_eq!(rules.animations[Id::new("drink")].length, 7.0);
    assert!(rules.warnings()[0].message().contains("takes its place"));
    assert!(
        Mod::new(r#"(effects: [(id: "refresh", length: 7)])"#).report().contains("defined twice")
    );
}

#[test]
fn a_base_with_no_interface_of_its_own_is_given_the_built_in_one() {
    let draft = Draft::new();
    for file in [
        "text/labels.ron",
        "art/interface/skin.ron",
        "art/terrain/bedrock.ron",
        "effects/title.ron",
        "sound/themes.ron",
    ] {
        fs::remove_file(draft.0.path().join(file)).unwrap();
    }
    fs::remove_dir_all(draft.0.path().join("art/title")).unwrap();
    let rules = draft.rules();
    let backdrop = |rules: &Rules| rules.sprites[Id::new("title_backdrop")].picture.clone();
    assert!(rules.label(Label::Back) == "Back" && backdrop(&rules) == backdrop(&base()));
    assert!(!rules.lacks("sound", "title_theme"));
}
