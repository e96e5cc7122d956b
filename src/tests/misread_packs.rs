//! A pack means what it says, and it is plain which packs are in force.

use std::fs;

use super::harness::{Mod, fraction, trial};
use crate::rules::Verb;

fn tepid(weight: u32) -> String {
    format!(r#"(rules: [Patch(id: "quaff_plain", rows: [Patch(id: "tepid", weight: {weight})])])"#)
}

#[test]
fn odd_spaces_and_files_of_only_comments_read_as_clean_ones() {
    let pack = Mod::new(
        &tepid(39)
            .replace(' ', "\u{a0}\u{200b}\u{3000}")
            .replace("39", "39, label: \"No\u{a0}taste\""),
    );
    pack.write("later.ron", "// Nothing yet.\n/* (rules: []) */");
    let odds = trial(pack.rules(), Verb::Quaff, &[]).odds().unwrap();
    let row = odds.rows.iter().find(|row| row.id.as_str() == "tepid").unwrap();
    assert_eq!(
        (row.label.as_deref(), &row.chance),
        (Some("No\u{a0}taste"), &Some(fraction("13/20")))
    );
    assert!(Mod::new("// To do.").load().is_ok());
}

#[test]
fn a_file_that_would_go_unread_is_named() {
    for name in ["rules.ron.txt", "more/Rules.RON.rtf"] {
        let report = Mod::new("()").write(name, tepid(1)).report();
        assert!(report.contains(name) && report.contains("rename it"), "{report}");
    }
    let pack = Mod::new("()");
    assert!(
        pack.write("rules.ron.new", "()").rules().warnings()[0].message().contains("rules.ron.new")
    );
    fs::rename(pack.path.join("pack.ron"), pack.path.join("pack.ron.txt")).unwrap();
    assert!(pack.report().contains("pack.ron.txt") && !pack.report().contains("new-mod"));
}

#[test]
#[cfg(unix)]
fn a_linked_folder_or_a_link_to_nothing_is_named() {
    let elsewhere = Mod::new("()");
    for (target, cause) in
        [(elsewhere.path.clone(), "link to a folder"), ("gone.ron".into(), "link to nothing")]
    {
        let pack = Mod::new("()");
        std::os::unix::fs::symlink(target, pack.path.join("linked")).unwrap();
        assert!(pack.report().contains(&format!("linked is a {cause}")), "{}", pack.report());
    }
}
