//! A replay is tried, and judged by its checkpoints.

use std::sync::Arc;

use super::{
    harness::{Draft, Game, Mod, base, first_release_packs, play},
    saves::some_way_in,
};
use crate::{
    game::{
        GameEvent, PlayerAction,
        headless::{Bot, BotStyle},
        playthrough::Playthrough,
        rule_reload::NextRules,
        save::{Replay, Save},
    },
    rules::Rules,
};

/// A save or a replay with `from` changed to `to`, and a checksum that fits.
pub(crate) fn altered(file: &str, from: &str, to: &str) -> String {
    let (label, rest) = file.split_once("checksum: ").unwrap();
    let body = rest.split_once("body: ").unwrap().1.trim_end().strip_suffix(')').unwrap();
    assert!(body.contains(from));
    let body = body.replace(from, to);
    let marks: Vec<u8> = body.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    format!("{label}checksum: {}, body: {body})\n", crc32fast::hash(&marks))
}

/// A comment, a sprite, a label and a message are all that differ from the base rules.
fn reworded() -> Draft {
    let draft = Draft::new();
    draft.write(
        "art/terrain/cistern.ron",
        draft.read("art/terrain/cistern.ron") + "// A comment.\n",
    );
    draft.write("extra.ron", r#"(sprites: [(id: "dot", frames: [["7"]])])"#);
    draft.edit("rules/dip.ron", r#"label: "Nothing""#, r#"label: "Naught""#).edit(
        "rules/combat.ron",
        "You strike",
        "You smite",
    );
    draft
}

#[test]
fn a_replay_is_not_spoilt_by_a_comment_a_sprite_a_wording_or_a_version() {
    let written = some_way_in(&base(), &[]).save().replay().written();
    let older = altered(&written, env!("CARGO_PKG_VERSION"), "0.0.1");
    assert_eq!(Replay::read(older.as_bytes()).unwrap().verify(reworded().rules()), Ok(()));
}

#[test]
fn recording_goes_on_through_a_change_of_rules_unless_the_game_would_have_differed() {
    let tougher =
        || Mod::new(r#"(formulas: [Patch(id: "monster_hp", value: 50)])"#).load().unwrap();
    for (next, stops) in [(reworded().load().unwrap(), false), (tougher(), true)] {
        let mut game = Game::descent(1, &["hp=900"]);
        game.wait(10).app.world_mut().resource_mut::<NextRules>().set(next.clone());
        assert_eq!(
            game.update().count(|it| *it == GameEvent::RecordingStopped),
            usize::from(stops)
        );
        let replay = Save::of(game.wait(10).app.world()).unwrap().replay();
        assert_eq!(
            (replay.actions().len(), replay.verify(base())),
            (if stops { 10 } else { 20 }, Ok(()))
        );

        let mut resumed = Playthrough::new(
            Arc::new(next),
            Save::of(Game::descent(1, &[]).wait(10).app.world()).unwrap(),
        );
        resumed.act(PlayerAction::Wait);
        assert_eq!(resumed.save().replay().actions().len(), if stops { 10 } else { 11 });
    }
}

fn first_release() -> Arc<Rules> {
    Arc::new(Rules::load(&first_release_packs()).unwrap())
}

/// Each was written by the first release: never regenerate them.
#[test]
fn a_replay_in_format_one_is_tried_and_judged_by_its_end() {
    // It drinks with so few hit points that the water could kill, which format 1 did not weigh.
    let frail = Replay::read(include_bytes!("../../tests/data/replay-1-frail.ron")).unwrap();
    assert_eq!(frail.verify(first_release()), Ok(()));
    assert!(frail.verify(base()).unwrap_err().to_string().contains("Scrywell 0.1.0"));

    let under_other_rules = Replay::read(include_bytes!("../../tests/data/replay-1.ron")).unwrap();
    assert_eq!(under_other_rules.to_string(), "Seed 1, 300 actions, 306 turns: unfinished");
    assert!(under_other_rules.verify(base()).unwrap_err().to_string().contains("or before"));
}

#[test]
fn a_save_in_format_one_goes_on_being_recorded() {
    let save = Save::read(include_bytes!("../../tests/data/save-1-recorded.ron")).unwrap();
    let before = save.replay().actions().len();
    let mut game = Playthrough::new(first_release(), save);
    play(&mut game, &mut Bot::new(BotStyle::Careful, 1), 20);
    let replay = game.save().replay();
    assert_eq!((replay.actions().len(), replay.verify(first_release())), (before + 20, Ok(())));
}
