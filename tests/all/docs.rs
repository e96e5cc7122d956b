//! Every command and pack that the manual shows is run here.

use std::{fs, path::Path};

use tempfile::TempDir;

use crate::command_line::run_in;

/// Each page's text, with plain line ends.
fn pages() -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files =
        [root.to_owned(), root.join("docs")].into_iter().flat_map(|it| fs::read_dir(it).unwrap());
    let pages = files
        .map(|file| file.unwrap().path())
        .filter(|it| it.extension().is_some_and(|it| it == "md"));
    pages.map(|path| fs::read_to_string(path).unwrap().replace('\r', "")).collect()
}

/// The arguments of each command in `page`, but for those with a placeholder such as `DIR`.
fn commands(page: &str) -> Vec<Vec<String>> {
    let code = page.split('`').skip(1).step_by(2).flat_map(str::lines);
    let arguments = |line: &str| {
        let line = line.split(" #").next()?.trim();
        let rest = ["scrywell ", "cargo run -- "].iter().find_map(|it| line.strip_prefix(it));
        let is_an_alias = |it: &&str| it.starts_with("odds ") || it.starts_with("sim ");
        let parts = rest.or(line.strip_prefix("cargo ").filter(is_an_alias))?.split('"');
        let words = parts.enumerate().flat_map(|(nth, part)| match nth % 2 {
            0 => part.split_whitespace().collect(),
            _ => vec![part],
        });
        Some(words.map(str::to_owned).collect::<Vec<_>>())
    };
    let is_a_placeholder =
        |word: &String| word.trim_start_matches('[').starts_with(char::is_uppercase);
    let only_names_it = |words: &[String]| words == ["odds"];
    code.filter_map(arguments)
        .filter(|it| !it.iter().any(is_a_placeholder) && !only_names_it(it))
        .collect()
}

fn examples(page: &str) -> impl Iterator<Item = &str> {
    page.split("```ron").skip(1).map(|block| block.split("```").next().unwrap())
}

/// A folder with the page's examples in the pack that it names, and a picture and a sound for them to use.
fn folder_for(page: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let pack = folder.path().join(if page.contains("lucky/pack.ron") { "lucky" } else { "mine" });
    fs::create_dir_all(pack.join("art")).unwrap();
    let sprite = include_bytes!("../../assets/icon.png");
    let sprite = image::load_from_memory(sprite).unwrap();
    sprite.crop_imm(0, 0, 16, 20).save(pack.join("art/water_nymph.png")).unwrap();
    fs::write(pack.join("glug.ogg"), include_bytes!("../data/tone.ogg")).unwrap();
    fs::write(pack.join("sheet.png"), include_bytes!("../../assets/packs/garden/sheet.png"))
        .unwrap();
    for (nth, example) in examples(page).enumerate() {
        let name = if nth == 0 { "pack.ron".to_owned() } else { format!("{nth:02}.ron") };
        fs::write(pack.join(name), example).unwrap();
        let (code, _, error) = run_in(folder.path(), &["check", pack.to_str().unwrap()]);
        assert!(code == 0 && error.is_empty(), "{example}\n{error}");
    }
    folder
}

/// Runs the commands that are `wanted`, and gives how many there were.
fn run_commands(wanted: impl Fn(&str) -> bool) -> usize {
    let mut count = 0;
    for page in pages() {
        let folder = folder_for(&page);
        for words in commands(&page).iter().filter(|words| wanted(&words[0])) {
            let mut args: Vec<_> = words.iter().map(String::as_str).collect();
            // Hundreds of games would take minutes, and two show that the command is sound.
            if let Some(at) = args.iter().position(|it| *it == "--games") {
                args[at + 1] = "2";
            }
            let empty = TempDir::new().unwrap();
            let place = if matches!(args[0], "new-mod" | "export") { &empty } else { &folder };
            let (code, _, error) = run_in(place.path(), &args);
            // With no display, a command that opens a window gets as far as asking for one.
            let wants_a_display =
                cfg!(target_os = "linux") && error.contains("there is no display");
            assert!(code == 0 || wants_a_display, "{args:?}: {error}");
            count += 1;
        }
    }
    count
}

#[test]
fn every_pack_and_command_in_the_manual_runs() {
    let opens_a_window = |command: &str| ["hall", "play", "gallery"].contains(&command);
    let count =
        run_commands(|it| it != "record" && (cfg!(target_os = "linux") || !opens_a_window(it)));
    assert!(count >= 14, "{count}");
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn every_recording_in_the_manual_runs() {
    assert!(run_commands(|command| command == "record") >= 1);
}
