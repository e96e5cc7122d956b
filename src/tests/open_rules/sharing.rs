//! Zipped packs, sheets of sprites, and reskins.

use std::{fs::File, io::Write, path::Path};

use tempfile::TempDir;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{
    rules::{Packs, Rules, Verb},
    tests::harness::{Mod, base, chance, load, quaff_rows, rules_with},
};

const SHEET: &[u8] = include_bytes!("../../../assets/packs/garden/sheet.png");

pub(super) fn zipped(folder: &Path, name: &str, files: &[(&str, &[u8])]) -> String {
    let mut zip = ZipWriter::new(File::create(folder.join(name)).unwrap());
    for (path, bytes) in files {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
    folder.join(name).to_str().unwrap().to_owned()
}

#[test]
fn a_zip_loads_however_it_was_made() {
    let (folder, rows) = (TempDir::new().unwrap(), quaff_rows(r#"Patch(id: "gem", weight: 31)"#));
    let art = br#"(sprites: [Patch(id: "urn", image: "art/sheet.png", rect: (0, 0, 32, 40), size: (32, 40))])"#;
    for (prefix, slash, junk) in [
        ("", "/", "readme.txt"),
        ("gems/", "/", "__MACOSX/gems/._pack.ron"),
        ("gems\\", "\\", "gems\\Thumbs.db"),
        ("a/b/", "/", "a/.DS_Store"),
    ] {
        let paths = ["pack.ron", "art.ron", &format!("art{slash}sheet.png")]
            .map(|it| format!("{prefix}{it}"));
        let files = [
            (&*paths[0], rows.as_bytes()),
            (&paths[1], art),
            (&paths[2], SHEET),
            (junk, b"\0\x05\x16\x07"),
        ];
        let rules = rules_with(&[&zipped(folder.path(), "gems.zip", &files)]);
        assert_eq!(
            (chance(&rules, Verb::Quaff, &[], "gem"), rules.pack_names()),
            ("31/60".to_owned(), vec!["gems".to_owned()])
        );
    }
}

#[test]
fn the_mods_folder_lists_zips_and_packs_a_folder_too_deep_and_no_junk() {
    let mods = Mod::called("mods", "");
    std::fs::remove_file(mods.path.join("pack.ron")).unwrap();
    mods.write("deep/deep/pack.ron", "()").write("__MACOSX/deep/._pack.ron", "\0");
    zipped(&mods.path, "packed.zip", &[("pack.ron", b"()")]);
    let packs = Packs::default().mods_folder(&mods.path);
    let own: Vec<_> =
        packs.offers().into_iter().skip(Packs::default().offers().len()).map(|it| it.key).collect();
    assert_eq!(own, ["deep", "packed"]);
    assert!(Rules::load(&packs.with("deep").with("packed")).is_ok());
}

#[test]
fn a_zip_reaches_nothing_outside_and_unpacks_to_no_more_than_a_folder_holds() {
    let (folder, bomb) = (TempDir::new().unwrap(), vec![b' '; 5 << 20]);
    std::fs::write(folder.path().join("sheet.png"), SHEET).unwrap();
    let peeks = br#"(sprites: [Patch(id: "urn", image: "../sheet.png")])"#;
    for (files, cause) in [
        (&[("pack.ron", &b"()"[..]), ("../evil.ron", b"()")][..], "outside"),
        (&[("pack.ron", peeks)], "sheet.png"),
        (&[("pack.ron", b"()"), ("big.ron", &bomb)], "4 MiB"),
        (&[("a/pack.ron", b"()"), ("b/pack.ron", b"()")], "two packs"),
    ] {
        let report =
            load(&[&zipped(folder.path(), "bad.zip", files)]).map(drop).unwrap_err().to_string();
        assert!(report.contains(cause), "{report}");
    }
    std::fs::write(folder.path().join("cut.zip"), b"PK\x03\x04").unwrap();
    assert!(
        load(&[folder.path().join("cut.zip").to_str().unwrap()])
            .map(drop)
            .unwrap_err()
            .to_string()
            .contains("as a zip")
    );
}

#[test]
fn a_rectangle_must_lie_inside_its_sheet() {
    let pack = Mod::new(
        r#"(sprites: [Patch(id: "urn", image: "sheet.png", rect: (120, 0, 16, 4294967295))])"#,
    );
    let report = pack.write("sheet.png", SHEET).report();
    assert!(report.contains("128") && report.contains("pack.ron:1:"), "{report}");
}

#[test]
fn a_new_fountain_stands_in_for_every_other_drawing_of_it() {
    let pack = Mod::new(
        r#"(sprites: [Patch(id: "fountain", image: "sheet.png", rect: (0, 0, 128, 40), size: (32, 40))])"#,
    );
    let rules = pack.write("sheet.png", SHEET).rules();
    let strip = |rules: &Rules, id: &str| rules.sprites[id.into()].picture.strip.clone();
    for id in ["fountain_trickle", "fountain_drying", "fountain_vanish", "fountain_surge"] {
        assert!(strip(&rules, id) == strip(&rules, "fountain"), "{id}");
    }
    assert!(
        strip(&rules, "fountain_dry") != strip(&base(), "fountain_dry")
            && strip(&rules, "urn") == strip(&base(), "urn")
    );
}
